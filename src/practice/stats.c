#include "practice/stats.h"

#include "practice/progress.h"
#include "practice/theme.h"

#include <math.h>
#include <string.h>

static void count_result(struct results_row *row, enum player_result result)
{
    row->wins += result == PLAYER_WIN;
    row->losses += result == PLAYER_LOSS;
    row->draws += result == PLAYER_DRAW;
}

static void gather_results(struct stats *stats, const struct career *career)
{
    struct rating rating = rating_of_newcomer();
    for (size_t i = 0; i < career->game_count; i++) {
        const struct past_game *past = &career->games[i];
        if (past->game != stats->game)
            continue;
        count_result(&stats->results, past->result);
        count_result(&stats->by_level[past->level], past->result);
        if (!past->rated)
            continue;
        rating_add(&rating, past->level, past->result);
        stats->rated++;
        stats->rating = rating_value(&rating);
        if (stats->course_count == COURSE_GAMES)
            memmove(stats->course, stats->course + 1,
                    (size_t)--stats->course_count * sizeof *stats->course);
        stats->course[stats->course_count++] = stats->rating;
    }
}

/* Of kinds that are equally common, the one that came last is named. */
static void gather_mistakes(struct stats *stats, const struct career *career)
{
    int counts[MISTAKE_KINDS] = {0};
    for (size_t i = 0; i < career->mistake_count; i++) {
        const struct mistake *mistake = &career->mistakes[i];
        if (mistake->game != stats->game)
            continue;
        stats->mistakes++;
        stats->unsolved_mistakes += !mistake->solved;
        if (++counts[mistake->kind] < stats->commonest.count)
            continue;
        stats->commonest.count = counts[mistake->kind];
        stats->commonest.kind = words_choice_name(MISTAKE_KIND_CHOICES, (int)mistake->kind);
        stats->commonest.phrase = mistake_kind_phrase(mistake->kind);
        stats->commonest.advice = mistake_kind_advice(mistake->kind);
    }
}

void stats_gather(struct stats *stats, const struct game *game, const struct career *career)
{
    *stats = (struct stats){
        .game = game, .rating = NAN, .fitting_level = rating_fitting_level(career, game)};
    gather_results(stats, career);
    gather_mistakes(stats, career);
}

/* `theme` is NULL for all. */
static struct puzzles_row count_puzzles(const struct puzzle_set *set,
                                        const struct puzzle_progress *progress, const char *theme)
{
    struct puzzles_row row = {.theme = theme};
    for (size_t i = 0; i < set->count; i++) {
        if (theme && !puzzle_has_theme(&set->puzzles[i], theme))
            continue;
        row.total++;
        row.solved += puzzle_progress_has_solved(progress, &set->puzzles[i]);
    }
    return row;
}

static bool gather_puzzles(struct stats *stats, bool lasting, struct error *error)
{
    struct puzzle_set set = {0};
    struct puzzle_progress progress = {0};
    const bool good = puzzle_set_collect(&set, stats->game, error) &&
                      (!lasting || puzzle_progress_load(&progress, error));
    stats->puzzles = count_puzzles(&set, &progress, NULL);
    for (int theme = 0; theme < THEME_COUNT; theme++) {
        const struct puzzles_row row =
            count_puzzles(&set, &progress, theme_name((enum theme)theme));
        if (row.total > 0)
            stats->by_theme[stats->theme_count++] = row;
    }
    puzzle_progress_free(&progress);
    puzzle_set_free(&set);
    return good;
}

static bool gather_lessons(struct stats *stats, bool lasting, struct error *error)
{
    struct course course;
    if (!course_read(&course, stats->game, NULL, NULL, error))
        return false;
    const bool good = !lasting || lesson_progress_load(&course, error);
    stats->lessons = (int)course.count;
    stats->lessons_done = (int)course_count_done(&course);
    course_free(&course);
    return good;
}

bool stats_gather_studies(struct stats *stats, bool lasting, struct error *error)
{
    const bool lessons_read = gather_lessons(stats, lasting, error);
    return gather_puzzles(stats, lasting, error) && lessons_read;
}
