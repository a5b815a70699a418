/* Drills, mostly from files, whose moves do not change with the book. */
#include "../support/games.h"
#include "../support/terminal.h"

#include "core/notation.h"
#include "games/games.h"
#include "opening/book.h"
#include "practice/drill.h"

#define PROGRESS ".local/state/backrank/drills.yaml"
#define ONE_LINE "1. 11-15 23-19 2. 8-11 22-17 3. 4-8 *\n"

static struct run drill(const char *variations, const char *script)
{
    write_file("mine.pdn", variations);
    return backrank(script, "drill", "mine.pdn", "--seed", "1");
}

TEST(a_wrong_move_is_shown_the_right_one_and_comes_back_first)
{
    const struct run run =
        drill(ONE_LINE, "11-15\n9-14\n9-13\n8-11\n4-8\ndrill\n8-11\n4-8\ndrill\n");
    assert_status(run, 0);
    assert_contains(run.out, "11-15 is right.\nBackrank plays 23-19.");
    assert_contains(run.out, "9-14 is not the move in your file.\nPlay 8-11 to go on.");
    assert_contains(run.out, "2 of 3 right");
    ck_assert_int_eq(occurrences(run.out, "You missed this position before"), 1);
    assert_contains(run.out, "2 of 2 right");
    assert_contains(run.out, "Known 3 of 3");
    assert_status(shell("test -e " PROGRESS), 1);
}

TEST(every_variation_comes_up_and_orders_of_moves_meet)
{
    const char *variations = "1. 11-15 23-19 (22-17 2. 8-11 23-19) 2. 8-11 22-17 3. 4-8 *\n\n"
                             "1. 11-15 24-20 2. 8-11 28-24 3. 4-8 *\n";
    const char *line = "11-15\n8-11\n4-8\ndrill\n";
    const struct run run = drill(variations, formatted("%s%s%s", line, line, line));
    assert_status(run, 0);
    ck_assert_int_eq(occurrences(run.out, "3 of 3 right"), 3);
    assert_contains(run.out, "Known 6 of 6");
}

TEST_EACH(a_mistake_in_one_game_is_one_in_all, 2)
{
    const char *marked = "1. 11-15 23-19 2. 8-11 (2. 10-14?) 22-17 *\n\n";
    const char *plain = "1. 11-15 23-19 2. 10-14 19x10 3. 6x15 *\n\n";
    const char *out =
        drill(formatted("%s%s", row ? marked : plain, row ? plain : marked), "11-15\n10-14\n8-11\n")
            .out;
    assert_contains(out, "10-14 is not the move in your file.\nPlay 8-11 to go on.");
    assert_contains(out, "Known 1 of 2");
}

TEST(the_side_and_the_start_are_the_players_own)
{
    const char *out = drill(ONE_LINE, "drill --side white\n23-19\n22-17\n").out;
    assert_contains(out, "Find White's moves in your file.\nBackrank plays 11-15.");
    assert_contains(out, "Backrank plays 4-8.\nThe line ends here, with 2 of 2 right");
    out = drill("[FEN \"W:WK32:BK1\"]\n32-28 1-5 28-32 5-1 *\n", "32-28\n28-32\n32-27\n").out;
    assert_contains(out, "2 of 2 right");
    assert_contains(out, "White plays 32-27");
}

static const char *const subjects[][3] = {
    {"", "checkers", ""},
    {"breakthrough", "breakthrough", ""},
    {"e2-e3", "breakthrough", "e2-e3"},
    {"Old Fourteenth", "checkers", "11-15 23-19 8-11 22-17 4-8"},
    {"60", "checkers", "10-14 22-17 9-13"},
};

TEST_EACH(the_books_move_is_right_and_the_game_waits, COUNT_OF(subjects))
{
    struct line line = line_from(subjects[row][1]);
    line_add(&line, subjects[row][2]);
    const struct book book = book_built_in(line.game);
    struct book_moves list;
    book_list(&book, line_position(&line), &list);
    ck_assert_int_gt(list.count, 0);
    const struct move_name move = move_name(line.game, list.moves[list.count - 1].move);
    const char *script =
        formatted("9-14\ndrill %s\nhint\n%s\nresume\nhistory\n", subjects[row][0], move.text);
    const struct run run = backrank(script, "play", "checkers", "--friend");
    assert_status(run, 0);
    assert_contains(run.out, "Move the piece on ");
    assert_contains(run.out, formatted("%s is right.", move.text));
    assert_contains(strstr(run.out, "Back to your game"), "9-14");
    line_free(&line);
}

TEST(a_missed_position_returns_at_growing_intervals)
{
    const struct game *game = games_find("checkers");
    struct drill_progress progress = {0};
    const struct {
        bool right;
        int due;
    } answers[] = {{true, NEVER_DUE}, {false, 2}, {true, 13}, {true, 44}, {true, NEVER_DUE}};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        drill_progress_note(&progress, game, &game->rules.start, answers[i].right);
        ck_assert_int_eq(drill_progress_find(&progress, &game->rules.start)->due, answers[i].due);
    }
    drill_progress_free(&progress);
}

static void store_progress(const char *text)
{
    assert_status(shell("mkdir -p .local/state/backrank"), 0);
    write_file(PROGRESS, text);
    write_file("mine.pdn", ONE_LINE);
}

TEST(the_frozen_progress_opens_and_is_added_to)
{
    store_progress(read_file(source_path("tests/frozen/drills.yaml")));
    struct terminal terminal = terminal_start("drill", "mine.pdn");
    assert_contains(terminal_prompt(&terminal), "You missed this position before");
    assert_contains(terminal_enter(&terminal, "8-11"), "8-11 is right");
    assert_lacks(terminal_enter(&terminal, ""), "Find Black's moves");
    assert_contains(terminal_enter(&terminal, "4-8"), "2 of 2 right");
    assert_contains(terminal_enter(&terminal, ""), "Find Black's moves");
    terminal_leave(&terminal);
    const char *stored = read_file(PROGRESS);
    assert_contains(stored, "format: 1\nanswers: 5\n");
    assert_contains(stored, "12,15\", right: 1, due: 14}");
    assert_contains(stored, "w\", right: 1, due: 13}");
}

static const char *const bad_progress[] = {
    "format: 2\n",
    "positions: [",
    "positions:\n  - {right: 1}\n",
    "positions:\n  - {position: \"W:W10:B10\"}\n",
    "positions:\n  - {position: \"W:W22:B10\", due: soon}\n",
};

TEST_EACH(progress_that_cannot_be_read_is_left_alone, COUNT_OF(bad_progress))
{
    store_progress(bad_progress[row]);
    struct terminal terminal = terminal_start("drill", "mine.pdn");
    assert_contains(terminal_prompt(&terminal), "drills.yaml:");
    assert_contains(terminal_enter(&terminal, "11-15"), "11-15 is right");
    terminal_leave(&terminal);
    ck_assert_str_eq(read_file(PROGRESS), bad_progress[row]);
}
