#include "train/book_graph.h"

#include "base/file.h"
#include "engine/score.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNVALUED = -SCORE_INFINITE
};

void book_graph_free(struct book_graph *graph)
{
    free(graph->nodes);
    free(graph->order);
    key_index_free(&graph->index);
    *graph = (struct book_graph){.game = graph->game};
}

int book_graph_find(const struct book_graph *graph, const struct position *position)
{
    return key_index_find(&graph->index, book_key(graph->game, position));
}

void book_graph_links(const struct book_graph *graph, int node, struct book_links *links)
{
    assert(node >= 0 && node < graph->count);
    const struct position *position = &graph->nodes[node].position;
    graph->game->rules.generate(position, &links->list);
    book_keys_after(graph->game, position, &links->list, links->keys);
    for (int i = 0; i < links->list.count; i++)
        links->nodes[i] = key_index_find(&graph->index, links->keys[i]);
}

/* Only a king's move can be taken back, so play goes in no circle until both sides have one. */
bool book_graph_admits(const struct book_graph *graph, const struct position *position)
{
    return graph->game->rules.outcome(position, NULL) == RESULT_UNFINISHED &&
           !((position->kings & position->pieces[SIDE_WHITE]) &&
             (position->kings & position->pieces[SIDE_BLACK]));
}

static bool add_node(struct book_graph *graph, const struct position *position, struct error *error)
{
    struct book_node *nodes =
        array_reserve(graph->nodes, &graph->capacity, (size_t)graph->count + 1, sizeof *nodes);
    if (!nodes)
        return error_no_memory(error);
    graph->nodes = nodes;
    key_index_add(&graph->index, book_key(graph->game, position), graph->count);
    nodes[graph->count++] = (struct book_node){.position = *position};
    return true;
}

bool book_graph_add(struct book_graph *graph, struct position position, struct error *error)
{
    while (book_graph_admits(graph, &position) && book_graph_find(graph, &position) == NO_PLACE) {
        struct move_list list;
        if (!add_node(graph, &position, error))
            return false;
        graph->game->rules.generate(&position, &list);
        if (list.count == 1)
            position = game_after(graph->game, &position, list.moves[0]);
    }
    return true;
}

bool book_graph_is_stale(const struct book_graph *graph, int node)
{
    const struct book_node *here = &graph->nodes[node];
    if (here->outside != OUTSIDE_FOUND)
        return here->outside == OUTSIDE_UNKNOWN;
    const struct position after = game_after(graph->game, &here->position, here->outside_move);
    return book_graph_find(graph, &after) != NO_PLACE;
}

static int evaluate(struct book_graph *graph, int node, int *ordered)
{
    struct book_node *here = &graph->nodes[node];
    if (here->value != UNVALUED)
        return here->value;
    assert(here->outside != OUTSIDE_UNKNOWN);
    struct book_links links;
    book_graph_links(graph, node, &links);
    int best = here->outside == OUTSIDE_FOUND ? here->outside_score : UNVALUED;
    for (int i = 0; i < links.list.count; i++) {
        if (links.nodes[i] == NO_PLACE)
            continue;
        const int score = book_score_before(evaluate(graph, links.nodes[i], ordered));
        best = score > best ? score : best;
    }
    assert(best != UNVALUED && *ordered < graph->count);
    graph->order[(*ordered)++] = node;
    here->value = best;
    return best;
}

bool book_graph_back_up(struct book_graph *graph, struct error *error)
{
    assert(graph->count > 0);
    int *order = realloc(graph->order, (size_t)graph->count * sizeof *order);
    if (!order)
        return error_no_memory(error);
    graph->order = order;
    for (int i = 0; i < graph->count; i++)
        graph->nodes[i].value = UNVALUED;
    int ordered = 0;
    evaluate(graph, 0, &ordered);
    assert(ordered == graph->count);
    return true;
}

/* Takes the node's outside move from its entry, and adds the stored positions that it leads to. */
static bool load_node(struct book_graph *graph, int node, const struct book *book,
                      struct error *error)
{
    const struct position position = graph->nodes[node].position;
    struct book_entry entry;
    if (!book_find(book, book_key(graph->game, &position), &entry))
        return true;
    struct book_links links;
    book_graph_links(graph, node, &links);
    bool leads_outside = false;
    for (int i = 0; i < links.list.count; i++) {
        const struct position after = game_after(graph->game, &position, links.list.moves[i]);
        struct book_entry next;
        if (book_find(book, links.keys[i], &next) && book_graph_admits(graph, &after)) {
            if (book_graph_find(graph, &after) == NO_PLACE && !add_node(graph, &after, error))
                return false;
            continue;
        }
        leads_outside = true;
        if (book_rank(links.keys, links.list.count, i) == entry.outside_rank &&
            abs(entry.outside_score) <= SCORE_WIN)
            graph->nodes[node] = (struct book_node){position, OUTSIDE_FOUND, links.list.moves[i],
                                                    entry.outside_score, entry.value};
    }
    if (!leads_outside)
        graph->nodes[node].outside = OUTSIDE_NONE;
    return true;
}

bool book_graph_load(struct book_graph *graph, const struct book *book, struct error *error)
{
    assert(graph->count == 0 && graph->game == book->game);
    bool sound = add_node(graph, &graph->game->rules.start, error);
    size_t whole = 0;
    for (int node = 0; sound && node < graph->count; node++) {
        sound = load_node(graph, node, book, error);
        whole += graph->nodes[node].outside != OUTSIDE_UNKNOWN;
    }
    if (sound && (whole != book->count || whole != (size_t)graph->count))
        return error_set(error, "bad-book", "the book is damaged: %zu of its %zu positions hold",
                         whole, book->count);
    return sound;
}

static struct book_entry make_entry(const struct book_graph *graph, int node)
{
    const struct book_node *here = &graph->nodes[node];
    struct book_entry entry = {book_key(graph->game, &here->position), here->value, NO_OUTSIDE_MOVE,
                               0};
    if (here->outside == OUTSIDE_FOUND) {
        struct book_links links;
        book_graph_links(graph, node, &links);
        entry.outside_rank = book_rank(links.keys, links.list.count,
                                       move_list_find(&links.list, here->outside_move));
        entry.outside_score = here->outside_score;
    }
    return entry;
}

bool book_graph_save(const struct book_graph *graph, uint64_t nodes, const char *path,
                     struct error *error)
{
    const struct book book = {graph->game, nodes, book_network(graph->game), (size_t)graph->count,
                              NULL};
    struct book_entry *entries = calloc(book.count, sizeof *entries);
    if (!entries)
        return error_no_memory(error);
    for (int node = 0; node < graph->count; node++)
        entries[node] = make_entry(graph, node);
    struct new_file draft;
    const bool begun = file_begin(&draft, path, error);
    if (begun)
        book_write(draft.stream, &book, entries);
    free(entries);
    return begun && file_commit(&draft, error);
}

bool book_read(struct book *book, const struct game *game, const char *path, struct buffer *bytes,
               struct error *error)
{
    FILE *stream = fopen(path, "rb");
    char block[BUFSIZ];
    while (stream && !feof(stream) && !ferror(stream) && !bytes->failed)
        buffer_add(bytes, block, fread(block, 1, sizeof block, stream));
    const bool read = stream && !ferror(stream);
    if (!read)
        error_set(error, "cannot-read", "cannot read %s: %s", path, strerror(errno));
    if (stream)
        (void)fclose(stream);
    if (!read || bytes->failed)
        return read && error_no_memory(error);
    struct error cause;
    return book_open(book, game, (const unsigned char *)buffer_text(bytes), bytes->length,
                     &cause) ||
           error_set(error, cause.code, "%s: %s", path, cause.message);
}
