#include "opening/repertoire.h"

#include "base/memory.h"
#include "base/words.h"
#include "opening/book.h"

#include <assert.h>
#include <stdlib.h>

void repertoire_free(struct repertoire *repertoire)
{
    for (int i = 0; i < repertoire->branch_count; i++)
        free(repertoire->branches[i].comment);
    free(repertoire->nodes);
    free(repertoire->branches);
    key_index_free(&repertoire->index);
    *repertoire = (struct repertoire){0};
}

int repertoire_find(const struct repertoire *repertoire, const struct position *position)
{
    return key_index_find(&repertoire->index, position_key(position));
}

/* Returns the place of the position's node, old or new. */
static int add_node(struct repertoire *repertoire, struct repertoire_node node)
{
    const int known = repertoire_find(repertoire, &node.position);
    const int place = repertoire->node_count;
    if (known != NO_PLACE)
        return known;
    repertoire->nodes = array_reserve(repertoire->nodes, &repertoire->node_capacity,
                                      (size_t)place + 1, sizeof node);
    key_index_add(&repertoire->index, position_key(&node.position), place);
    repertoire->nodes[repertoire->node_count++] = node;
    return place;
}

static int add_start(struct repertoire *repertoire, const struct position *start)
{
    return add_node(
        repertoire,
        (struct repertoire_node){.position = *start, .parent = NO_PLACE, .first_branch = NO_PLACE});
}

static int add_after(struct repertoire *repertoire, int from, struct move move)
{
    const struct position after =
        game_after(repertoire->game, &repertoire->nodes[from].position, move);
    return add_node(repertoire, (struct repertoire_node){after, from, move, NO_PLACE, false});
}

/* What is said of a whole game goes with its first move. */
static void take_notes(struct branch *branch, const struct node *node, bool own)
{
    const bool opens = !node->parent->parent && node->parent->next == node;
    const char *const texts[] = {opens ? node->parent->comment : NULL, node->preface,
                                 node->comment};
    const bool has_comment = branch->comment != NULL;
    branch->is_bad = branch->is_bad || (own && node_is_marked_bad(node));
    for (size_t i = 0; !has_comment && i < COUNT_OF(texts); i++)
        if (texts[i])
            record_add_text(&branch->comment, texts[i]);
}

/* `add_after`, which also makes the move one of the repertoire's. `source` is NULL in the book. */
static int add_branch(struct repertoire *repertoire, int from, struct move move,
                      const struct node *source)
{
    struct branch *branches = array_reserve(repertoire->branches, &repertoire->branch_capacity,
                                            (size_t)repertoire->branch_count + 1, sizeof *branches);

    repertoire->branches = branches;
    int *link = &repertoire->nodes[from].first_branch;
    while (*link != NO_PLACE && !move_equal(branches[*link].move, move))
        link = &branches[*link].next;
    if (*link == NO_PLACE) {
        *link = repertoire->branch_count++;
        branches[*link] = (struct branch){.move = move, .from = from, .next = NO_PLACE};
    }
    if (source)
        take_notes(&branches[*link], source,
                   repertoire->nodes[from].position.turn == repertoire->side);
    return add_after(repertoire, from, move);
}

static void follow_book(struct repertoire *repertoire, const struct book *book, int from, int plies)
{
    if (plies == 0 || repertoire->nodes[from].first_branch != NO_PLACE)
        return;
    struct book_moves list;
    book_list(book, &repertoire->nodes[from].position, &list);
    for (int i = 0; i < list.count; i++) {
        const int next = add_branch(repertoire, from, list.moves[i].move, NULL);
        follow_book(repertoire, book, next, plies - 1);
    }
}

void repertoire_add_book(struct repertoire *repertoire, const struct known_opening *opening)
{
    const struct book book = book_built_in(repertoire->game);
    int root = add_start(repertoire, &repertoire->game->rules.start);
    for (int ply = 0; ply < opening->plies; ply++)
        root = add_after(repertoire, root, opening->moves[ply]);

    repertoire->nodes[root].is_root = true;
    follow_book(repertoire, &book, root, REPERTOIRE_BOOK_PLIES);
}

/* It calls itself only for variations, whose depth is limited. */
static void follow_record(struct repertoire *repertoire, const struct node *node, int from)
{
    for (; node; node = node->next) {
        int onward = NO_PLACE;
        for (const struct node *choice = node; choice; choice = choice->alternative) {
            const int next = add_branch(repertoire, from, choice->move, choice);
            if (choice == node)
                onward = next;
            else
                follow_record(repertoire, choice->next, next);
        }
        from = onward;
    }
}

void repertoire_add_record(struct repertoire *repertoire, const struct record *record)
{
    assert(record->game == repertoire->game);
    const int root = add_start(repertoire, &record->start);

    repertoire->nodes[root].is_root = true;
    follow_record(repertoire, record->root->next, root);
}

/* Drops a node's bad branches, and queues the nodes that the others are the first to reach.
 */
static void keep_good_branches(struct repertoire *repertoire, int from, int *queue, int *queued)
{
    for (int *link = &repertoire->nodes[from].first_branch; *link != NO_PLACE;) {
        struct branch *branch = &repertoire->branches[*link];
        if (branch->is_bad) {
            *link = branch->next;
            continue;
        }
        link = &branch->next;
        const struct position after =
            game_after(repertoire->game, &repertoire->nodes[from].position, branch->move);
        const int next = repertoire_find(repertoire, &after);
        struct repertoire_node *node = &repertoire->nodes[next];
        if (!node->is_root && node->parent == NO_PLACE) {
            node->parent = from;
            node->arrival = branch->move;
            queue[(*queued)++] = next;
        }
    }
}

void repertoire_drop_mistakes(struct repertoire *repertoire)
{
    struct repertoire_node *nodes = repertoire->nodes;
    int *queue = xcalloc((size_t)repertoire->node_count + 1, sizeof *queue);

    int queued = 0;
    for (int i = 0; i < repertoire->node_count; i++) {
        nodes[i].parent = NO_PLACE;
        if (nodes[i].is_root)
            queue[queued++] = i;
    }
    for (int i = 0; i < queued; i++)
        keep_good_branches(repertoire, queue[i], queue, &queued);
    for (int i = 0; i < repertoire->node_count; i++)
        if (!nodes[i].is_root && nodes[i].parent == NO_PLACE)
            nodes[i].first_branch = NO_PLACE;
    free(queue);
}

void repertoire_moves(const struct repertoire *repertoire, const struct position *position,
                      struct move_list *list)
{
    const int node = repertoire_find(repertoire, position);
    list->count = 0;
    for (int at = node == NO_PLACE ? NO_PLACE : repertoire->nodes[node].first_branch;
         at != NO_PLACE; at = repertoire->branches[at].next)
        list->moves[list->count++] = repertoire->branches[at].move;
}

const char *repertoire_comment(const struct repertoire *repertoire, const struct position *position,
                               struct move move)
{
    const int node = repertoire_find(repertoire, position);
    for (int i = 0; i < repertoire->branch_count; i++)
        if (repertoire->branches[i].from == node && move_equal(repertoire->branches[i].move, move))
            return repertoire->branches[i].comment;
    return NULL;
}

bool repertoire_asks(const struct repertoire *repertoire, const struct position *position)
{
    const int node = repertoire_find(repertoire, position);
    return node != NO_PLACE && position->turn == repertoire->side &&
           repertoire->nodes[node].first_branch != NO_PLACE;
}

void repertoire_line(const struct repertoire *repertoire, int node, struct line *line)
{
    assert(node >= 0 && node < repertoire->node_count);
    const struct repertoire_node *nodes = repertoire->nodes;
    int plies = 0;
    int start = node;
    for (; nodes[start].parent != NO_PLACE; plies++)
        start = nodes[start].parent;
    struct move *moves = xcalloc((size_t)plies + 1, sizeof *moves);

    for (int ply = plies, at = node; ply > 0; at = nodes[at].parent)
        moves[--ply] = nodes[at].arrival;
    line_begin(line, repertoire->game, &nodes[start].position);
    for (int ply = 0; ply < plies; ply++)
        line_play(line, moves[ply]);
    free(moves);
}
