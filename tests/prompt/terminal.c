/* A person at the keyboard. */
#include "helpers.h"

#include "games/games.h"

#include <sys/stat.h>

TEST_EACH(a_game_is_played_to_its_end_against_the_computer, GAME_COUNT)
{
    struct terminal terminal =
        at_prompt("play", games_at(row)->name, "--level", "easy", "--seed", "3");
    const char *screen = "";
    while (!strstr(screen, "`new` plays again")) {
        const char *moves = strchr(terminal_enter(&terminal, "moves"), '\n') + 1;
        screen = terminal_enter(&terminal, formatted("%.*s", (int)strcspn(moves, " \n"), moves));
        assert_contains(screen, "You play ");
    }
    ck_assert(strstr(screen, " wins: ") || strstr(screen, "Draw: "));
    assert_contains(terminal_enter(&terminal, "undo"), "Took back");
    terminal_type(&terminal, "quit\r");
    ck_assert_int_eq(terminal_wait(&terminal), 0);
}

TEST(the_first_question_need_not_be_answered)
{
    struct terminal terminal = terminal_start(NULL);
    assert_contains(terminal_prompt(&terminal), "Are you new here?");
    assert_contains(terminal_enter(&terminal, "7"), "First choose a game");
    assert_contains(terminal_enter(&terminal, "chekers"), "Did you mean `checkers`?");
    assert_lacks(terminal_enter(&terminal, "level easy"), "to move");
    assert_contains(terminal_enter(&terminal, "2"),
                    "Black to move | White 12, Black 12 | level easy");
    terminal_leave(&terminal);
}

TEST_EACH(the_start_of_a_name_chooses_a_game, 2)
{
    struct terminal terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, row == 0 ? "b" : "B\t"), "White to move | White 16");
    terminal_leave(&terminal);
}

static const struct {
    const char *keys;
    const char *outcome;
} completions[] = {
    {"histo\t", "No move has been played yet."},
    {"level ex\t", "The level is expert."},
    {"help mainl\t", "Leaves a variation"},
    {"new br\t", "White 16, Black 16"},
    {"moves 9\t", "9-13 9-14"},
    {"12\t", "Black plays 12-16."},
    {"load my\t", "Loaded my game.yaml."},
    {"load \"my g\t", "Loaded my game.yaml."},
    {"load my\\ g\t", "Loaded my game.yaml."},
    {"load old\t\t", "Loaded old games/Payne's \"draw\" #1.yaml."},
    {"load two\tb\t", "Loaded two words b.yaml."},
    {"level my\t", "The levels are"},
    {"nothing my\t", "'nothing' is not a command"},
};

TEST_EACH(tab_completes, COUNT_OF(completions))
{
    mkdir("old games", S_IRWXU);
    const char *const names[] = {"my game.yaml", "old games/Payne's \"draw\" #1.yaml",
                                 "two words a.yaml", "two words b.yaml"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        write_file(names[i], "game: checkers\n");
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    assert_contains(terminal_enter(&terminal, completions[row].keys), completions[row].outcome);
    terminal_leave(&terminal);
}

TEST(tab_on_an_empty_line_lists_the_legal_moves)
{
    struct terminal terminal = at_prompt("play", "checkers");
    terminal_type(&terminal, "\t");
    const char *listing = terminal_expect(&terminal, "Black> ");
    ck_assert_int_eq(occurrences(listing, "-1"), 7);
    assert_lacks(listing, "undo");
    terminal_leave(&terminal);
}

TEST(ctrl_c_clears_the_line)
{
    struct terminal terminal = at_prompt("play", "checkers");
    terminal_type(&terminal, "resi");
    terminal_expect(&terminal, "resi");
    terminal_type(&terminal, CTRL_C);
    terminal_prompt(&terminal);
    assert_contains(terminal_enter(&terminal, "moves 9"), "9-13 9-14");
    terminal_leave(&terminal);
}

TEST(ctrl_c_leaves_a_search_of_the_history)
{
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    terminal_enter(&terminal, "resign");
    terminal_enter(&terminal, "undo");
    terminal_type(&terminal, CTRL_R "res");
    terminal_expect(&terminal, "s': ");
    terminal_type(&terminal, CTRL_C);
    terminal_prompt(&terminal);
    assert_lacks(terminal_enter(&terminal, ""), "resigned");
    assert_contains(terminal_enter(&terminal, "moves 9"), "9-13 9-14");
    terminal_leave(&terminal);
}

TEST(ctrl_c_answers_a_question_with_no)
{
    write_file("notes", "mine");
    struct terminal terminal = at_prompt("play", "checkers");
    terminal_enter(&terminal, "save notes");
    terminal_type(&terminal, "y");
    terminal_expect(&terminal, "] y");
    terminal_type(&terminal, CTRL_C);
    terminal_expect(&terminal, "Not saved.");
    terminal_prompt(&terminal);
    ck_assert_str_eq(read_file("notes"), "mine");
    terminal_leave(&terminal);
}

TEST(ctrl_c_makes_the_computer_move)
{
    struct terminal terminal = at_prompt("play", "--size=8x7", "--level", "expert", "--time", "2h");
    terminal_type(&terminal, "e2-e3\r");
    terminal_expect(&terminal, "Thinking");
    terminal_type(&terminal, CTRL_C);
    assert_contains(terminal_prompt(&terminal), "Backrank plays");
    terminal_leave(&terminal);
}

#define PASTE(text) "\033[200~" text "\033[201~"

TEST(a_paste_runs_line_by_line_up_to_a_refusal)
{
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    assert_contains(terminal_enter(&terminal, PASTE("9-13\r\n22-18\n\n10-15\n")), "plays 10-15");
    assert_contains(terminal_enter(&terminal, PASTE("1-2\nresign")), "were left out");
    const char *history = terminal_enter(&terminal, "history");
    assert_contains(history, "  1. 9-13      22-18       2. 10-15\nWhite> ");
    terminal_leave(&terminal);
}

TEST(typed_lines_come_back_in_the_next_run)
{
    struct terminal terminal = at_prompt("play", "checkers");
    terminal_enter(&terminal, "moves 11");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "\033[A"), "11-15 11-16");
    terminal_leave(&terminal);
}

TEST(a_terminal_has_colour_unless_it_is_turned_off)
{
    struct terminal terminal = terminal_start("play", "checkers", "--color=always");
    assert_contains(terminal_prompt(&terminal), "48;5;");
    terminal_leave(&terminal);
    terminal = terminal_start("play", "checkers");
    assert_lacks(terminal_prompt(&terminal), "\033");
    terminal_leave(&terminal);
}
