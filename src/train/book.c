/* Growing an opening book. No move comes from an archive or another program: the names and ballots
 * only say where to begin. */
#include "base/words.h"
#include "train/book_graph.h"
#include "train/train.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* ---- Where it grows next ----
 * Drop-out expansion (Lincke, 2000). A line costs the more, the less likely it is to be played: for
 * what each move loses against the best, and for each good move beside it. The cheapest leaves are
 * expanded, so that a line of only moves is followed deeply and worse lines drop out. Costs count
 * in powers of e. */

#define UNREACHED INFINITY
#define PLY_COST 0.25 /* of any choice, since a move that is not yet known may be played */
#define OWN_ERROR 3.0 /* the book's side avoids errors, so its own cost this many times more */
#define CALM_COST 3.0 /* of a level leaf against a sharp one, whose value decides more games */

/* Of the cheapest way to a node: where the book plays for the side to move, and for the other. */
struct line_cost {
    double mover;
    double other;
};

struct leaf {
    double cost;
    int node;
};

/* Adds what every book holds: the start, each first move, and each named opening and ballot. */
static void book_plant(struct book_graph *graph, const struct catalogue *catalogue)
{
    const struct game *game = graph->game;
    struct move_list first;
    game->rules.generate(&game->rules.start, &first);
    book_graph_add(graph, game->rules.start);
    for (int i = 0; i < first.count; i++)
        book_graph_add(graph, game_after(game, &game->rules.start, first.moves[i]));
    for (int i = 0; i < catalogue->count; i++) {
        struct position position = game->rules.start;
        for (int ply = 0; ply < catalogue->openings[i].plies; ply++) {
            position = game_after(game, &position, catalogue->openings[i].moves[ply]);
            book_graph_add(graph, position);
        }
    }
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
        const double cost = opening->plies;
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

static double loss_cost(const struct book_graph *graph, int node, int score)
{
    assert(score <= graph->nodes[node].value);
    return (double)(graph->nodes[node].value - score) / graph->game->theory->book_ply_cost;
}

/* The cost of the node's best move, which shares its likelihood with the others. A forced one is
 * free. */
static double choice_cost(const struct book_graph *graph, int node, const struct book_links *links)
{
    const struct book_node *here = &graph->nodes[node];
    double sum =
        here->outside == OUTSIDE_FOUND ? exp(-loss_cost(graph, node, here->outside_score)) : 0;
    for (int i = 0; i < links->list.count; i++)
        if (links->nodes[i] != NO_PLACE)
            sum += exp(
                -loss_cost(graph, node, book_score_before(graph->nodes[links->nodes[i]].value)));
    return links->list.count > 1 ? PLY_COST + log(sum) : 0;
}

static struct line_cost cost_after(struct line_cost before, double choice, double loss)
{
    return (struct line_cost){.mover = before.other + choice + loss,
                              .other = before.mover + choice + OWN_ERROR * loss};
}

/* Passes the node's cost on to those that it leads to, and returns that of its outside move. */
static double price_moves(const struct book_graph *graph, int node, struct line_cost *costs)
{
    const struct book_node *here = &graph->nodes[node];
    struct book_links links;
    book_graph_links(graph, node, &links);
    const double choice = choice_cost(graph, node, &links);
    for (int i = 0; i < links.list.count; i++) {
        const int next = links.nodes[i];
        if (next == NO_PLACE)
            continue;
        const double loss = loss_cost(graph, node, book_score_before(graph->nodes[next].value));
        const struct line_cost cost = cost_after(costs[node], choice, loss);
        costs[next] = (struct line_cost){fmin(cost.mover, costs[next].mover),
                                         fmin(cost.other, costs[next].other)};
    }
    if (here->outside != OUTSIDE_FOUND || score_is_decided(here->outside_score))
        return UNREACHED;
    const struct position after = outside_position(graph, node);
    if (!book_graph_admits(graph, &after))
        return UNREACHED;
    const struct line_cost cost =
        cost_after(costs[node], choice, loss_cost(graph, node, here->outside_score));
    const int sharp = book_sharp_score(graph->game);
    const double calm = sharp > 0 ? (double)abs(abs(here->outside_score) - sharp) / sharp : 0;
    return fmin(cost.mover, cost.other) + CALM_COST * calm;
}

static int compare_leaves(const void *a, const void *b)
{
    const struct leaf *first = a;
    const struct leaf *second = b;
    const int order = (first->cost > second->cost) - (first->cost < second->cost);
    return order != 0 ? order : first->node - second->node;
}

/* Lists every node by the cost of its outside move, the cheapest first. */
static void rank_leaves(const struct book_graph *graph, const struct catalogue *catalogue,
                        struct leaf *leaves)
{
    struct line_cost *costs = xcalloc((size_t)graph->count, sizeof *costs);
    price_roots(graph, catalogue, costs);
    for (int i = graph->count - 1; i >= 0; i--)
        leaves[i] = (struct leaf){price_moves(graph, graph->order[i], costs), graph->order[i]};
    qsort(leaves, (size_t)graph->count, sizeof *leaves, compare_leaves);
    free(costs);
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

/* ---- `backrank-train book` ----
 * Each round adds the next leaves, searches the nodes that are stale, and backs the values up.
 * The file is replaced between rounds, and so is always a whole book.
 *
 * In a game that can be drawn, the likeliest leaves are first played out in quick games. One that
 * is lost enters the book whole and is searched from its end, which shows whether the loser had a
 * better move on the way or has to avoid the leaf. */

#define SAVE_SECONDS 10.0

enum {
    DEFAULT_NODES = 200000,
    MOST_POSITIONS = 10000000,
    MOST_PLIES = 40,
    ROUNDS_TO_DOUBLE = 64, /* smaller rounds follow the values more closely, */
    FEWEST_LEAVES = 8,     /* but must keep each thread busy */
    MOST_LEAVES = 256,     /* and a round is all that a stop can lose */
    LEAVES_A_GAME = 16,
    GAME_HASTE = 8, /* how many times shorter a game's searches are than the book's */
    LOST_LEAD = 2,  /* times the sharp score; and so many times less is a draw */
    MOST_GAME_PLIES = 24
};

/* A node's outside move and perhaps more, on their way into the book. */
struct shoot {
    int node;
    int plies;
    struct position positions[MOST_GAME_PLIES];
    int first_node; /* of those that it added */
    int end_node;
};

struct growth {
    const char *path;
    int positions;
    int plies;
    uint64_t nodes;
    double seconds;
    bool outdated; /* whether the scores that were loaded are to be searched again */
    struct catalogue catalogue;
    struct book_graph graph;
    struct book_searchers searchers;
    struct shoot *shoots; /* of this round */
    int games;
    int lost_games;
};

/* The moves that lead to nodes have their values, so only the others are searched. */
static void search_if_stale(void *context, size_t node, int thread)
{
    struct growth *growth = context;
    if (!book_graph_is_stale(&growth->graph, (int)node))
        return;
    struct book_node *here = &growth->graph.nodes[node];
    struct book_links links;
    book_graph_links(&growth->graph, (int)node, &links);
    struct move_list outside = {0};
    for (int i = 0; i < links.list.count; i++)
        if (links.nodes[i] == NO_PLACE)
            outside.moves[outside.count++] = links.list.moves[i];
    here->outside = outside.count > 0 ? OUTSIDE_FOUND : OUTSIDE_NONE;
    if (outside.count == 0)
        return;
    const struct search_line best =
        book_search(&growth->searchers, thread, &here->position, &outside);
    here->outside_move = best.moves[0];
    here->outside_score = best.score;
}

/* A search has most use of those before it when they were of the positions that follow. */
static void search_shoot(void *context, size_t item, int thread)
{
    const struct shoot *shoot = &((struct growth *)context)->shoots[item];
    for (int node = shoot->end_node - 1; node >= shoot->first_node; node--)
        search_if_stale(context, (size_t)node, thread);
    if (shoot->end_node > shoot->first_node)
        search_if_stale(context, (size_t)shoot->node, thread);
}

static void search_again(void *context, size_t place, int thread)
{
    struct book_graph *graph = &((struct growth *)context)->graph;
    graph->nodes[graph->order[place]].outside = OUTSIDE_UNKNOWN;
    search_if_stale(context, (size_t)graph->order[place], thread);
}

/* Lengthens the shoot by a game, if one side loses it. */
static void play_out(void *context, size_t item, int thread)
{
    struct growth *growth = context;
    struct shoot *shoot = &growth->shoots[item];
    const int sharp = book_sharp_score(growth->graph.game);
    const struct search_request request = {.level = LEVEL_EXPERT,
                                           .nodes = growth->nodes / GAME_HASTE + 1};
    struct line line = {0};
    line_begin(&line, growth->graph.game, &shoot->positions[0]);
    while (line.plies < MOST_GAME_PLIES &&
           book_graph_admits(&growth->graph, line_position(&line))) {
        struct search_result result;
        engine_search(growth->searchers.engines[thread], &line, &request, &result);
        shoot->positions[line.plies] = *line_position(&line);
        const int lead = abs(result.lines[0].score);
        if (lead >= sharp * LOST_LEAD)
            shoot->plies = line.plies + 1;
        if (lead >= sharp * LOST_LEAD || lead < sharp / LOST_LEAD)
            break;
        line_play(&line, result.lines[0].moves[0]);
    }
    line_free(&line);
}

static int leaves_to_add(const struct growth *growth)
{
    const int count = growth->graph.count;
    const int threads = growth->searchers.count;
    const double round = fmin(fmax((double)count / ROUNDS_TO_DOUBLE, FEWEST_LEAVES * threads),
                              MOST_LEAVES * threads);
    return (int)fmax(0, fmin(fmin(round, count), growth->positions - count));
}

static struct shoot shoot_from(const struct book_graph *graph, int node)
{
    return (struct shoot){.node = node, .plies = 1, .positions = {outside_position(graph, node)}};
}

/* Lists the cheapest leaves, of which the first are played out, and the end of each root's best
 * line that is too short. Returns how many shoots there are. */
static int choose_shoots(struct growth *growth)
{
    const struct book_graph *graph = &growth->graph;
    const int leaves = leaves_to_add(growth);
    growth->shoots =
        xrealloc(growth->shoots, (size_t)(leaves + MAX_KNOWN_OPENINGS) * sizeof *growth->shoots);
    struct leaf *ranked = xcalloc((size_t)graph->count, sizeof *ranked);
    rank_leaves(graph, &growth->catalogue, ranked);
    int count = 0;
    for (; count < leaves && ranked[count].cost < UNREACHED; count++)
        growth->shoots[count] = shoot_from(graph, ranked[count].node);
    free(ranked);

    const int games = book_sharp_score(graph->game) > 0 ? count / LEAVES_A_GAME : 0;
    parallel_each(growth->searchers.count, (size_t)games, play_out, growth);
    growth->games += games;
    for (int i = 0; i < games; i++)
        growth->lost_games += growth->shoots[i].plies > 1;

    struct book_root roots[MAX_KNOWN_OPENINGS];
    for (int i = book_roots(&growth->catalogue, roots) - 1; i >= 0; i--) {
        const int end = early_end(graph, &roots[i], growth->plies);
        if (end != NO_PLACE)
            growth->shoots[count++] = shoot_from(graph, end);
    }
    return count;
}

static void expand(struct growth *growth)
{
    struct book_graph *graph = &growth->graph;
    const int count = choose_shoots(growth);
    for (struct shoot *shoot = growth->shoots; shoot < growth->shoots + count; shoot++) {
        shoot->first_node = graph->count;
        for (int ply = 0; ply < shoot->plies; ply++)
            book_graph_add(graph, shoot->positions[ply]);
        shoot->end_node = graph->count;
    }
    parallel_each(growth->searchers.count, (size_t)count, search_shoot, growth);
}

static bool save(const struct growth *growth, double seconds, const char *state,
                 struct error *error)
{
    if (!book_graph_save(&growth->graph, growth->nodes, growth->path, error))
        return false;
    printf("%s: %s positions after %s, ", growth->path,
           words_count_name((uint64_t)growth->graph.count).text, words_duration_name(seconds).text);
    if (growth->games > 0)
        printf("with %d lost games of %d, ", growth->lost_games, growth->games);
    puts(state);
    (void)fflush(stdout);
    return true;
}

static bool grow(struct growth *growth, struct error *error)
{
    struct book_graph *graph = &growth->graph;
    const double started = machine_seconds();
    if (growth->outdated) {
        book_graph_back_up(graph);
        parallel_each(growth->searchers.count, (size_t)graph->count, search_again, growth);
    }
    book_plant(graph, &growth->catalogue);
    for (double due = 0;;) {
        const int count = graph->count;
        parallel_each(growth->searchers.count, (size_t)count, search_if_stale, growth);
        const double seconds = machine_seconds() - started;
        book_graph_back_up(graph);
        if (seconds >= growth->seconds)
            return save(growth, seconds, "out of time; the same command goes on", error);
        if (seconds >= due) {
            due = seconds + SAVE_SECONDS;
            if (!save(growth, seconds, "growing", error))
                return false;
        }
        expand(growth);
        if (graph->count == count)
            return save(growth, seconds, "finished", error);
    }
}

/* Another network's scores need not compare with this one's, and shorter searches would spoil the
 * book. */
static bool resume(struct growth *growth, const struct options *options, struct error *error)
{
    const struct game *game = growth->graph.game;
    struct buffer bytes = {0};
    struct book book;
    const bool sound = book_read(&book, game, growth->path, &bytes, error) &&
                       book_graph_load(&growth->graph, &book, error);
    buffer_free(&bytes);
    if (!sound)
        return false;
    if (!options_has(options, "nodes"))
        growth->nodes = book.nodes;
    growth->outdated = !options_has(options, "keep-scores") &&
                       (book.network != book_network(game) || book.nodes < growth->nodes);
    return book.nodes <= growth->nodes ||
           error_set(error, "bad-book", "%s was made with --nodes %s; for fewer, name a new file",
                     growth->path, words_count_name(book.nodes).text);
}

static bool read_options(const struct options *options, struct growth *growth, struct error *error)
{
    if (options->operand_count != 1)
        return error_set(error, "usage", "Name the one file that holds the book.");
    growth->path = options->operands[0];
    return options_int(options, "positions", 1, MOST_POSITIONS, &growth->positions, error) &&
           options_int(options, "plies", 0, MOST_PLIES, &growth->plies, error) &&
           options_count(options, "nodes", 1, UINT32_MAX, &growth->nodes, error) &&
           options_time(options, "time", &growth->seconds, error);
}

static bool run_book(const struct train_task *task, struct error *error)
{
    const struct game_theory *theory = task->game->theory;
    struct growth growth = {.positions = theory->book_positions,
                            .plies = theory->book_plies,
                            .nodes = DEFAULT_NODES,
                            .seconds = INFINITY,
                            .graph.game = task->game};
    catalogue_fill(&growth.catalogue, task->game);
    const bool sound =
        read_options(&task->options, &growth, error) &&
        (access(growth.path, F_OK) != 0 || resume(&growth, &task->options, error)) &&
        book_searchers_begin(&growth.searchers, task->game, task->threads, growth.nodes, error) &&
        grow(&growth, error);
    book_searchers_free(&growth.searchers);
    book_graph_free(&growth.graph);
    free(growth.shoots);
    return sound;
}

static const struct option_spec book_options[] = {
    {.name = "nodes", .value = "N", .help = "for each search (200k, or as the file was made)"},
    {.name = "positions", .value = "N", .help = "the fewest to hold (the game's own figure)"},
    {.name = "plies",
     .value = "N",
     .help = "how far the best line runs from each ballot or first move (likewise)"},
    {.name = "keep-scores",
     .help = "of another network or fewer nodes, and do not search them again"},
    {.name = "time", .value = "TIME", .help = "stop with the round that passes this"},
    {0},
};

const struct task_command book_command = {
    .name = "book",
    .operands = "FILE",
    .summary = "Grow an opening book by drop-out expansion, going on from the file if it is there",
    .options = book_options,
    .run = run_book,
};
