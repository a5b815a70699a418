/* The coach at the prompt. */
#include "../support/terminal.h"
#include "fixture.h"

#include "coach/coach.h"
#include "games/games.h"
#include "practice/theme.h"
#include "view/report.h"

#include <ctype.h>
#include <stdlib.h>

#define INTRUDER "pppppppp/8/8/8/8/8/3p4/PPPPPPPP w"

TEST(the_coach_stops_a_blunder_and_a_finished_game_offers_a_review)
{
    struct terminal terminal =
        terminal_start("play", "--position", INTRUDER, "--side", "white", "--level", "hard");
    terminal_prompt(&terminal);
    terminal_enter(&terminal, "coach on");
    terminal_type(&terminal, "a1-a2\n");
    assert_contains(terminal_expect(&terminal, "Play it anyway?"), ", which wins at once.");
    assert_contains(terminal_enter(&terminal, "n"), "Taken back.");
    assert_contains(terminal_enter(&terminal, "position"), INTRUDER);
    terminal_leave(&terminal);

    terminal = terminal_start(NULL); /* the coach is still on */
    terminal_prompt(&terminal);
    terminal_type(&terminal, "a1-a2\n");
    terminal_expect(&terminal, "Play it anyway?");
    assert_contains(terminal_enter(&terminal, "y"), "`review`");
    const char *review = terminal_enter(&terminal, "review all " NO_TIME);
    assert_contains(review, "The turning point (^) was White's 1. a1-a2??");
    assert_contains(review, "`goto 0`");
    terminal_leave(&terminal);
}

TEST(a_script_is_warned_and_plays_on)
{
    const char *const script = "coach on\na1-a2\nundo\ne1xd2\nundo\ncoach off\nb1-b2\nposition\n";
    const struct run run = backrank(script, "play", "--friend", "--position", INTRUDER);
    assert_status(run, 0);
    ck_assert_int_eq(occurrences(run.out, "Careful"), 1);
    assert_contains(run.out, "White plays a1-a2.");
    assert_status(backrank("coach maybe\n", "play", "checkers"), 1);
}

TEST(explain_and_hint_speak_of_the_board)
{
    share_tables();
    const struct run run =
        backrank("explain\nhint\n", "play", "--position", SHOT, "--time", NO_TIME);
    assert_contains(run.out, "Black has a shot.");
    assert_contains(run.out, "look here");
    assert_contains(run.out, "Hint: 11-16 gives one man and takes two");
}

static const char *const terms[GAME_COUNT] = {
    "intruder guard home defender attacker contested trade race waiting wing file threat force "
    "line chances inaccuracy mistake blunder turning",
    "captur back centre crown free trade tables safe threat force line chances turning",
};

TEST_EACH(tips_explain_every_term_and_fit_the_screen, GAME_COUNT)
{
    const struct game *game = games_at(row);
    const struct run run = backrank("tips\n", "play", game->name);
    assert_status(run, 0);
    char *lower = strdup(run.out);
    for (char *letter = lower; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    for (uint64_t rest = game->advice->themes; rest != 0;)
        assert_contains(lower, theme_name((enum theme)bits_pop(&rest)));
    for (const char *term = terms[row]; *term != '\0'; term += strspn(term, " ")) {
        assert_contains(lower, formatted("%.*s", (int)strcspn(term, " "), term));
        term += strcspn(term, " ");
    }
    for (const char *line = lower; *line != '\0'; line += strcspn(line, "\n") + 1)
        ck_assert_uint_lt(strcspn(line, "\n"), 81);
    free(lower);
}

TEST_EACH(a_person_is_given_the_tips_a_screen_at_a_time, GAME_COUNT)
{
    const struct game *game = games_at(row);
    struct terminal terminal = terminal_start("play", game->name);
    terminal_prompt(&terminal);
    int tip = 0;
    for (const char *name; (name = tips_name(game, tip)) != NULL; tip++) {
        const char *screen = terminal_enter(&terminal, tip == 0 ? "tips" : "");
        ck_assert_int_lt(occurrences(screen, "\n"), 24);
        assert_contains(screen, formatted("\n%c%s\n", toupper((unsigned char)*name), name + 1));
        assert_contains(screen, tips_name(game, tip + 1) ? "the next tip" : "the last tip");
    }
    ck_assert_int_eq(tip, 8);
    assert_contains(terminal_enter(&terminal, "tips"), " row\n");
    terminal_leave(&terminal);
}

static const int graph_lengths[] = {1, 21, 22, 64, 65, 10000};

TEST_EACH(a_graph_of_any_length_fits_and_keeps_the_heaviest_mark, COUNT_OF(graph_lengths))
{
    const int count = graph_lengths[row];
    struct graph_point *points = calloc((size_t)count, sizeof *points);
    for (int i = 0; i < count; i++)
        points[i] = (struct graph_point){.white = i < count / 2, .number = i / 2 + 1, .mark = '?'};
    points[count / 2].mark = '^';
    points[count / 2].weight = 1;
    FILE *stream = tmpfile();
    graph_draw(stream, false, 80, points, count);
    free(points);
    const char *graph = read_back(stream);
    ck_assert_int_eq(occurrences(graph, "\n"), 11);
    ck_assert_int_eq(occurrences(graph, "^"), 1);
    assert_contains(graph, count > 1 ? "White wins |#" : "Black wins |###\n");
    for (const char *line = graph; *line != '\0'; line += strcspn(line, "\n") + 1)
        ck_assert_uint_lt(strcspn(line, "\n"), 80);
}
