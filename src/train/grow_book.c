/* `backrank-train book`. Each round searches the nodes that are stale, backs the values up, and
 * adds the next leaves. The file is replaced between rounds, and so is always a whole book. */
#include "base/machine.h"
#include "base/words.h"
#include "core/theory.h"
#include "train/book_expansion.h"
#include "train/book_search.h"
#include "train/train.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define SAVE_SECONDS 10.0

enum {
    DEFAULT_NODES = 200000,
    MOST_POSITIONS = 10000000,
    MOST_PLIES = 40,
    ROUNDS_TO_DOUBLE = 32, /* smaller rounds follow the values more closely, */
    FEWEST_LEAVES = 8,     /* but must keep each thread busy */
    MOST_LEAVES = 256      /* and a round is all that a stop can lose */
};

struct growth {
    const char *path;
    int positions;
    int plies;
    uint64_t nodes;
    double seconds;
    struct catalogue catalogue;
    struct book_graph graph;
    struct book_searchers searchers;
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

static int leaves_to_add(const struct growth *growth)
{
    const int count = growth->graph.count;
    const int threads = growth->searchers.count;
    const double round = fmin(fmax((double)count / ROUNDS_TO_DOUBLE, FEWEST_LEAVES * threads),
                              MOST_LEAVES * threads);
    return (int)fmax(0, fmin(round, growth->positions - count));
}

static bool save(const struct growth *growth, double seconds, const char *state,
                 struct error *error)
{
    if (!book_graph_save(&growth->graph, growth->nodes, growth->path, error))
        return false;
    printf("%s: %s positions after %s, %s\n", growth->path,
           words_count_name((uint64_t)growth->graph.count).text, words_duration_name(seconds).text,
           state);
    (void)fflush(stdout);
    return true;
}

static bool grow(struct growth *growth, struct error *error)
{
    struct book_graph *graph = &growth->graph;
    const double started = machine_seconds();
    for (double due = 0;;) {
        const int count = graph->count;
        parallel_each(growth->searchers.count, (size_t)count, search_if_stale, growth);
        const double seconds = machine_seconds() - started;
        if (!book_graph_back_up(graph, error))
            return false;
        if (seconds >= growth->seconds)
            return save(growth, seconds, "out of time; the same command goes on", error);
        if (seconds >= due) {
            due = seconds + SAVE_SECONDS;
            if (!save(growth, seconds, "growing", error))
                return false;
        }
        if (!book_expand(graph, &growth->catalogue, growth->plies, leaves_to_add(growth), error))
            return false;
        if (graph->count == count)
            return save(growth, seconds, "finished", error);
    }
}

/* Scores from different searches would not compare. */
static bool resume(struct growth *growth, bool nodes_given, struct error *error)
{
    const struct game *game = growth->graph.game;
    struct buffer bytes = {0};
    struct book book;
    bool sound = book_read(&book, game, growth->path, &bytes, error);
    if (sound && book.network != book_network(game))
        sound = error_set(error, "bad-book", "%s was made with another network; name a new file",
                          growth->path);
    if (sound && nodes_given && book.nodes != growth->nodes)
        sound = error_set(error, "bad-book", "%s was made with --nodes %s; name a new file",
                          growth->path, words_count_name(book.nodes).text);
    if (sound)
        growth->nodes = book.nodes;
    sound = sound && book_graph_load(&growth->graph, &book, error);
    buffer_free(&bytes);
    return sound;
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
        (access(growth.path, F_OK) != 0 ||
         resume(&growth, options_has(&task->options, "nodes"), error)) &&
        book_plant(&growth.graph, &growth.catalogue, error) &&
        book_searchers_begin(&growth.searchers, task->game, task->threads, growth.nodes, error) &&
        grow(&growth, error);
    book_searchers_free(&growth.searchers);
    book_graph_free(&growth.graph);
    return sound;
}

static const struct option_spec options[] = {
    {.name = "nodes", .value = "N", .help = "for each search (200k, or as the file was made)"},
    {.name = "positions", .value = "N", .help = "the fewest to hold (the game's own figure)"},
    {.name = "plies",
     .value = "N",
     .help = "how far the best line runs from each ballot or first move (likewise)"},
    {.name = "time", .value = "TIME", .help = "stop with the round that passes this"},
    {0},
};

const struct task_command book_command = {
    .name = "book",
    .operands = "FILE",
    .summary = "Grow an opening book by drop-out expansion, going on from the file if it is there",
    .options = options,
    .run = run_book,
};
