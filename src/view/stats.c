#include "view/stats.h"

#include "engine/level.h"

#include <assert.h>
#include <math.h>

enum {
    GRAPH_ROWS = 7, /* at most */
    GRAPH_MARGIN = 8,
    WIDEST_GAME = 3 /* in columns */
};

static void say(const struct surface *surface, enum style style, const struct sentence *words)
{
    style_print(surface->out, surface->colour, style, surface->prose_columns, words->text);
}

/* Each row is worth `step` rungs, and a game's bar reaches the row nearest to its rating. */
struct rating_axis {
    double step;
    long bottom, top; /* in steps */
};

static struct rating_axis fit_axis(const double *course, int count)
{
    double least = course[0];
    double most = course[0];
    for (int i = 1; i < count; i++) {
        least = fmin(least, course[i]);
        most = fmax(most, course[i]);
    }
    struct rating_axis axis = {.step = 0.25};
    do {
        axis.step *= 2;
        axis.bottom = lround(least / axis.step);
        axis.top = lround(most / axis.step);
    } while (axis.top - axis.bottom >= GRAPH_ROWS);
    return axis;
}

static void draw_course(const struct surface *surface, const struct stats *stats)
{
    const int spare = surface->columns - GRAPH_MARGIN - 1;
    const int room = spare < 1 ? 1 : spare < COURSE_GAMES ? spare : COURSE_GAMES;
    const int count = stats->course_count < room ? stats->course_count : room;
    assert(count >= 1);
    const int stretch = room / count < WIDEST_GAME ? room / count : WIDEST_GAME;
    const double *course = stats->course + stats->course_count - count;
    const struct rating_axis axis = fit_axis(course, count);
    for (long row = axis.top; row >= axis.bottom; row--) {
        fprintf(surface->out, "%*.1f |", GRAPH_MARGIN - 2, (double)row * axis.step);
        for (int column = 0, drawn = 0; column < count * stretch; column++)
            if (lround(course[column / stretch] / axis.step) >= row)
                drawn += fprintf(surface->out, "%*s#", column - drawn, "");
        fputc('\n', surface->out);
    }
    fprintf(surface->out, "%s%*srated games %d to %d%s\n", style_code(surface->colour, STYLE_FAINT),
            GRAPH_MARGIN, "", stats->rated - count + 1, stats->rated,
            style_code(surface->colour, STYLE_PLAIN));
}

static void print_rating(const struct surface *surface, const struct stats *stats)
{
    struct sentence words = {""};
    if (stats->rated > 0)
        sentence_add(&words, "%s: rating %.1f of %d", stats->game->title, stats->rating, TOP_RUNG);
    else
        sentence_add(&words, "%s: no rating yet", stats->game->title);
    if (surface->spoken && stats->course_count > 1)
        sentence_add(&words, ", from %.1f over %d games", stats->course[0], stats->course_count);
    say(surface, STYLE_STRONG, &words);
    if (!surface->spoken && stats->course_count > 1)
        draw_course(surface, stats);
}

static void print_results(const struct surface *surface, const struct stats *stats)
{
    const int games = results_row_games(stats->results);
    struct sentence words = {""};
    if (games == 0) {
        sentence_add(&words, "Finish a game against the computer to get one.");
        say(surface, STYLE_PLAIN, &words);
        return;
    }
    sentence_add(&words, "Won %d, lost %d, drawn %d.", stats->results.wins, stats->results.losses,
                 stats->results.draws);
    if (games > stats->rated)
        sentence_add(&words, " Not rated: %d.", games - stats->rated);
    sentence_add(&words, " A fair opponent is `level %d`.", stats->fitting_rung);
    say(surface, STYLE_PLAIN, &words);
    if (!surface->spoken)
        fputs("  Level      Won  Lost  Drawn\n", surface->out);
    for (int rung = LOWEST_RUNG; rung <= TOP_RUNG; rung++) {
        const struct results_row row = stats->by_rung[rung];
        const enum level level = level_on_rung(stats->game, rung);
        if (results_row_games(row) == 0)
            continue;
        if (surface->spoken)
            fprintf(surface->out, "Level %d: won %d, lost %d, drawn %d.\n", rung, row.wins,
                    row.losses, row.draws);
        else
            fprintf(surface->out, "  %2d %-6s %4d %5d %6d\n", rung,
                    level_has_name(level) ? level_name(level) : "", row.wins, row.losses,
                    row.draws);
    }
}

static void print_lessons(const struct surface *surface, const struct stats *stats)
{
    struct sentence words = {""};
    sentence_add(&words, "Lessons done: %d of %d.", stats->lessons_done, stats->lessons);
    say(surface, STYLE_PLAIN, &words);
}

static void print_puzzles(const struct surface *surface, const struct stats *stats)
{
    struct sentence words = {""};
    sentence_add(&words, "Puzzles solved: %d of %d", stats->puzzles.solved, stats->puzzles.total);
    for (int i = 0; stats->puzzles.solved > 0 && i < stats->theme_count; i++)
        sentence_add(&words, "%s %s %d of %d", i == 0 ? ". By theme:" : ",",
                     stats->by_theme[i].theme, stats->by_theme[i].solved, stats->by_theme[i].total);
    sentence_add(&words, ".");
    say(surface, STYLE_PLAIN, &words);
}

static void print_mistakes(const struct surface *surface, const struct stats *stats)
{
    struct sentence words = {""};
    if (stats->mistakes > 0)
        sentence_add(&words, "Your commonest mistake is %s (%d of %d). %s", stats->commonest.phrase,
                     stats->commonest.count, stats->mistakes, stats->commonest.advice);
    else if (results_row_games(stats->results) > 0)
        sentence_add(&words, "Type `review` after a game to have your mistakes counted here.");
    if (stats->unsolved_mistakes > 0)
        sentence_add(&words, " `puzzle mine` has %d to put right.", stats->unsolved_mistakes);
    if (!sentence_is_empty(&words))
        say(surface, STYLE_PLAIN, &words);
}

void stats_print(const struct surface *surface, const struct stats *stats)
{
    print_rating(surface, stats);
    print_results(surface, stats);
    print_lessons(surface, stats);
    print_puzzles(surface, stats);
    print_mistakes(surface, stats);
}
