/* Checking an opening book, through the calls that play uses. */
#include "base/words.h"
#include "core/notation.h"
#include "train/book_graph.h"
#include "train/train.h"

#include <limits.h>
#include <stdlib.h>

enum {
    DEFAULT_SAMPLE = 300,
    MOST_SAMPLED = 1000000,
    LONGER = 10, /* than the book's own searches */
    BAD_LOSS = SCORE_PIECE / 2,
    GAMES = 100,
    GAME_PLIES = 8,
    FEWEST_FIRST_MOVES = 4,
    FEWEST_POSITIONS = 60
};

struct sampled_move {
    struct position position;
    struct move move;
    int loss;
};

struct book_check {
    struct book book;
    struct random random;
    struct book_searchers searchers;
    struct sampled_move *sample;
    int sample_size;
    int failures;
};

static const char *verdict(struct book_check *check, bool passed)
{
    check->failures += !passed;
    return passed ? "ok" : "FAILED";
}

static int best_line_end(const struct book *book, struct book_root root)
{
    for (;; root.ply++) {
        struct book_moves list;
        book_list(book, &root.position, &list);
        if (list.count == 0)
            return root.ply;
        root.position = game_after(book->game, &root.position, list.moves[0].move);
    }
}

static void check_extent(struct book_check *check)
{
    const struct book *book = &check->book;
    const struct game_theory *theory = book->game->theory;
    struct catalogue catalogue;
    struct book_root roots[MAX_KNOWN_OPENINGS];
    catalogue_fill(&catalogue, book->game);
    const int count = book_roots(&catalogue, roots);
    int shortest = INT_MAX;
    double mean = 0;
    for (int i = 0; i < count; i++) {
        const int end = best_line_end(book, roots[i]);
        shortest = end < shortest ? end : shortest;
        mean += (double)end / count;
    }
    printf("Search   %s nodes, with %s network\n", words_count_name(book->nodes).text,
           book->network == book_network(book->game) ? "the built-in" : "another");
    printf("Size     %s positions: %s\n", words_count_name(book->count).text,
           verdict(check, book->count >= (size_t)theory->book_positions));
    printf("Depth    the best lines from %d %s reach ply %d or more, %.1f on average: %s\n", count,
           theory->ballot_count > 0 ? "ballots" : "first moves", shortest, mean,
           verdict(check, shortest >= theory->book_plies));
}

/* The expert has both sides, and a game that runs out of book counts as standing there. */
static void play_opening(struct book_check *check, struct line *line)
{
    const struct game *game = check->book.game;
    line_begin(line, game, &game->rules.start);
    while (line->plies < GAME_PLIES) {
        const struct search_request request = {.level = LEVEL_EXPERT,
                                               .seed = random_next(&check->random)};
        struct search_result result;
        if (!book_answer(&check->book, line, &request, &result))
            break;
        line_play(line, result.lines[0].moves[0]);
    }
}

/* Returns how many different positions there are, and tells how often the commonest stands. */
static int count_kinds(const struct position positions[GAMES], int *commonest)
{
    int kinds = 0;
    *commonest = 0;
    for (int i = 0; i < GAMES; i++) {
        int seen = 0;
        for (int earlier = 0; earlier <= i; earlier++)
            seen += position_equal(&positions[earlier], &positions[i]);
        kinds += seen == 1;
        *commonest = seen > *commonest ? seen : *commonest;
    }
    return kinds;
}

static void check_variety(struct book_check *check)
{
    struct position firsts[GAMES];
    struct position lasts[GAMES];
    struct line line = {0};
    for (int played = 0; played < GAMES; played++) {
        play_opening(check, &line);
        firsts[played] = line.steps[1].position;
        lasts[played] = *line_position(&line);
    }
    line_free(&line);

    int commonest = 0;
    const int positions = count_kinds(lasts, &commonest);
    const int moves = count_kinds(firsts, &commonest);
    printf(
        "Variety  in %d games, %d first moves, the commonest in %d; %d positions at ply %d: %s\n",
        GAMES, moves, commonest, positions, GAME_PLIES,
        verdict(check, moves >= FEWEST_FIRST_MOVES && commonest <= GAMES / 2 &&
                           positions >= FEWEST_POSITIONS));
}

/* Every listed move that is not forced is as likely as another. Returns how many were drawn. */
static int draw_sample(struct book_check *check, const struct book_graph *graph)
{
    int seen = 0;
    for (int node = 0; node < graph->count; node++) {
        const struct position *position = &graph->nodes[node].position;
        struct move_list legal;
        struct book_moves list;
        graph->game->rules.generate(position, &legal);
        book_list(&check->book, position, &list);
        for (int i = 0; legal.count > 1 && i < list.count; i++, seen++) {
            const int place = seen < check->sample_size
                                  ? seen
                                  : (int)random_below(&check->random, (uint32_t)seen + 1);
            if (place < check->sample_size)
                check->sample[place] = (struct sampled_move){*position, list.moves[i].move, 0};
        }
    }
    return seen < check->sample_size ? seen : check->sample_size;
}

static void judge_move(void *context, size_t item, int thread)
{
    struct book_check *check = context;
    struct sampled_move *sampled = &check->sample[item];
    const struct move_list only = {1, {sampled->move}};
    engine_clear(check->searchers.engines[thread]);
    const struct search_line best =
        book_search(&check->searchers, thread, &sampled->position, NULL);
    if (move_equal(best.moves[0], sampled->move))
        return;
    const int score = book_search(&check->searchers, thread, &sampled->position, &only).score;
    sampled->loss = best.score > score ? best.score - score : 0;
}

static void report_losses(struct book_check *check, int count)
{
    const struct game *game = check->book.game;
    int bad = 0;
    int worst = 0;
    double mean = 0;
    for (const struct sampled_move *move = check->sample; move < check->sample + count; move++) {
        worst = move->loss > worst ? move->loss : worst;
        mean += (double)move->loss / count;
        if (move->loss < BAD_LOSS)
            continue;
        bad++;
        printf("         %s loses %d in %s\n", move_name(game, move->move).text, move->loss,
               position_name(game, &move->position).text);
    }
    printf("Moves    at %s nodes, %d of %d lose half a piece; %.1f on average, %d at most: %s\n",
           words_count_name(check->searchers.nodes).text, bad, count, mean, worst,
           verdict(check, bad == 0));
}

static bool check_moves(struct book_check *check, const struct book_graph *graph, int threads,
                        struct error *error)
{
    if (!book_searchers_begin(&check->searchers, graph->game, threads, LONGER * check->book.nodes,
                              error))
        return false;
    check->sample = xcalloc((size_t)check->sample_size, sizeof *check->sample);
    const int count = draw_sample(check, graph);
    (void)fflush(stdout);
    parallel_each(check->searchers.count, (size_t)count, judge_move, check);
    report_losses(check, count);
    free(check->sample);
    return true;
}

static bool run_checks(struct book_check *check, int threads, struct error *error)
{
    const struct book *book = &check->book;
    struct book_graph graph = {.game = book->game};
    bool sound = book_graph_load(&graph, book, error);
    if (sound) {
        check_extent(check);
        check_variety(check);
        sound = check->sample_size == 0 || check_moves(check, &graph, threads, error);
    }
    book_searchers_free(&check->searchers);
    book_graph_free(&graph);
    return sound;
}

static bool run_check_book(const struct train_task *task, struct error *error)
{
    const struct options *options = &task->options;
    struct book_check check = {
        .book = book_built_in(task->game), .random = {task->seed}, .sample_size = DEFAULT_SAMPLE};
    struct buffer bytes = {0};
    if (options->operand_count > 1)
        return error_set(error, "usage", "Name one book, or none for the built-in one.");
    const bool sound = options_int(options, "sample", 0, MOST_SAMPLED, &check.sample_size, error) &&
                       (options->operand_count == 0 ||
                        book_read(&check.book, task->game, options->operands[0], &bytes, error)) &&
                       run_checks(&check, task->threads, error);
    buffer_free(&bytes);
    return sound && (check.failures == 0 ||
                     error_set(error, "bad-book", "The book failed %d check%s.", check.failures,
                               words_plural((uint64_t)check.failures)));
}

const struct task_command check_book_command = {
    .name = "check-book",
    .operands = "[FILE]",
    .summary = "Measure a book's size, depth and variety, and search a sample of its moves again",
    .options =
        (const struct option_spec[]){
            {.name = "sample", .value = "N", .help = "moves to search ten times as long (300)"},
            {0}},
    .run = run_check_book,
};
