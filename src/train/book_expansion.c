/* Drop-out expansion (Lincke, 2000). A line costs something for each move in it, and more for what
 * each move loses against the best. The cheapest leaves are expanded, so that best play is followed
 * deeply and worse lines drop out. */
#include "train/book_expansion.h"

#include "core/theory.h"
#include "engine/score.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

enum {
    OWN_ERROR = 3, /* the book's side avoids errors, so its own cost this many times more */
    UNREACHED = INT_MAX / 2
};

/* Of the cheapest way to a node: where the book plays for the side to move, and for the other. */
struct line_cost {
    int mover;
    int other;
};

struct leaf {
    int cost;
    int node;
};

int book_roots(const struct catalogue *catalogue, struct book_root roots[MAX_KNOWN_OPENINGS])
{
    const struct game *game = catalogue->game;
    int count = 0;
    for (int i = 0; i < catalogue->count; i++) {
        const struct known_opening *opening = &catalogue->openings[i];
        if (opening->in_deck)
            roots[count++] = (struct book_root){opening->position, opening->plies};
    }
    if (count > 0)
        return count;
    struct move_list first;
    game->rules.generate(&game->rules.start, &first);
    for (int i = 0; i < first.count; i++)
        roots[i] = (struct book_root){game_after(game, &game->rules.start, first.moves[i]), 1};
    return first.count;
}

bool book_plant(struct book_graph *graph, const struct catalogue *catalogue, struct error *error)
{
    const struct game *game = graph->game;
    struct move_list first;
    game->rules.generate(&game->rules.start, &first);
    bool sound = book_graph_add(graph, game->rules.start, error);
    for (int i = 0; sound && i < first.count; i++)
        sound = book_graph_add(graph, game_after(game, &game->rules.start, first.moves[i]), error);
    for (int i = 0; i < catalogue->count; i++) {
        struct position position = game->rules.start;
        for (int ply = 0; sound && ply < catalogue->openings[i].plies; ply++) {
            position = game_after(game, &position, catalogue->openings[i].moves[ply]);
            sound = book_graph_add(graph, position, error);
        }
    }
    return sound;
}

static int lower(int a, int b)
{
    return a < b ? a : b;
}

/* The cost after a move that loses so much, among so many legal ones. A forced one is free. */
static struct line_cost cost_after(const struct game *game, struct line_cost before, int loss,
                                   int choices)
{
    assert(loss >= 0);
    const int step = choices > 1 ? game->theory->book_ply_cost : 0;
    return (struct line_cost){.mover = before.other + step + loss,
                              .other = before.mover + step + OWN_ERROR * loss};
}

/* A ballot or a named opening is played whatever it loses, and so costs only its length. */
static void price_roots(const struct book_graph *graph, const struct catalogue *catalogue,
                        struct line_cost *costs)
{
    for (int node = 0; node < graph->count; node++)
        costs[node] = (struct line_cost){UNREACHED, UNREACHED};
    costs[0] = (struct line_cost){0};
    for (int i = 0; i < catalogue->count; i++) {
        const struct known_opening *opening = &catalogue->openings[i];
        const int cost = opening->plies * graph->game->theory->book_ply_cost;
        if (opening->in_deck || opening->name)
            costs[book_graph_find(graph, &opening->position)] = (struct line_cost){cost, cost};
    }
}

static struct position outside_position(const struct book_graph *graph, int node)
{
    const struct book_node *here = &graph->nodes[node];
    assert(here->outside == OUTSIDE_FOUND);
    return game_after(graph->game, &here->position, here->outside_move);
}

/* Passes the node's cost on to those that it leads to, and returns that of its outside move. */
static int price_moves(const struct book_graph *graph, int node, struct line_cost *costs)
{
    const struct book_node *here = &graph->nodes[node];
    struct book_links links;
    book_graph_links(graph, node, &links);
    for (int i = 0; i < links.list.count; i++) {
        const int next = links.nodes[i];
        if (next == NO_PLACE)
            continue;
        const int loss = here->value - book_score_before(graph->nodes[next].value);
        const struct line_cost cost = cost_after(graph->game, costs[node], loss, links.list.count);
        costs[next] = (struct line_cost){lower(cost.mover, costs[next].mover),
                                         lower(cost.other, costs[next].other)};
    }
    if (here->outside != OUTSIDE_FOUND || score_is_decided(here->outside_score))
        return UNREACHED;
    const struct position after = outside_position(graph, node);
    const struct line_cost cost =
        cost_after(graph->game, costs[node], here->value - here->outside_score, links.list.count);
    return book_graph_admits(graph, &after) ? lower(cost.mover, cost.other) : UNREACHED;
}

static int compare_leaves(const void *a, const void *b)
{
    const struct leaf *first = a;
    const struct leaf *second = b;
    return first->cost != second->cost ? first->cost - second->cost : first->node - second->node;
}

/* Lists every node by the cost of its outside move, the cheapest first. */
static bool rank_leaves(const struct book_graph *graph, const struct catalogue *catalogue,
                        struct leaf *leaves, struct error *error)
{
    struct line_cost *costs = calloc((size_t)graph->count, sizeof *costs);
    if (!costs)
        return error_no_memory(error);
    price_roots(graph, catalogue, costs);
    for (int i = graph->count - 1; i >= 0; i--)
        leaves[i] = (struct leaf){price_moves(graph, graph->order[i], costs), graph->order[i]};
    qsort(leaves, (size_t)graph->count, sizeof *leaves, compare_leaves);
    free(costs);
    return true;
}

/* The node after the move that `book_list` puts first, or NO_PLACE for the outside move. */
static int best_successor(const struct book_graph *graph, int node)
{
    struct book_links links;
    book_graph_links(graph, node, &links);
    int best = -1;
    for (int i = 0; i < links.list.count; i++)
        if (links.nodes[i] != NO_PLACE &&
            book_score_before(graph->nodes[links.nodes[i]].value) == graph->nodes[node].value &&
            (best < 0 || links.keys[i] < links.keys[best]))
            best = i;
    return best < 0 ? NO_PLACE : links.nodes[best];
}

/* The node whose outside move ends the root's best line before this ply, or NO_PLACE. */
static int early_end(const struct book_graph *graph, const struct book_root *root, int plies)
{
    int node = book_graph_find(graph, &root->position);
    for (int ply = root->ply + 1; ply < plies; ply++) {
        const int next = best_successor(graph, node);
        if (next == NO_PLACE)
            return node;
        node = next;
    }
    return NO_PLACE;
}

bool book_expand(struct book_graph *graph, const struct catalogue *catalogue, int plies, int leaves,
                 struct error *error)
{
    const int count = graph->count;
    struct book_root roots[MAX_KNOWN_OPENINGS];
    int ends[MAX_KNOWN_OPENINGS];
    const int root_count = book_roots(catalogue, roots);
    for (int i = 0; i < root_count; i++)
        ends[i] = early_end(graph, &roots[i], plies);
    struct leaf *ranked = calloc((size_t)count, sizeof *ranked);
    if (!ranked)
        return error_no_memory(error);
    bool sound = leaves == 0 || rank_leaves(graph, catalogue, ranked, error);
    for (int i = 0; sound && i < count && graph->count < count + leaves; i++)
        if (ranked[i].cost < UNREACHED)
            sound = book_graph_add(graph, outside_position(graph, ranked[i].node), error);
    for (int i = 0; sound && i < root_count; i++)
        if (ends[i] != NO_PLACE)
            sound = book_graph_add(graph, outside_position(graph, ends[i]), error);
    free(ranked);
    return sound;
}
