/* Games at the prompt, beyond what the transcripts show. */
#include "helpers.h"

#include "base/text.h"
#include "repl/repl.h"
#include "view/screen.h"

#include <unistd.h>

/* What the commands do to a game. */

TEST(a_jump_is_entered_landing_by_landing)
{
    const char *begun = "position W:W22:B1,10,11,18\n22\n15\n";
    const char *out = with_friend("checkers", formatted("%s8\n", begun));
    assert_contains(out, "The jump goes on from 15. Type where it lands: `6` or `8`.");
    assert_contains(with_friend("breakthrough", "e2\n"), "goes: `d3`, `e3` or `f3`.");
    assert_contains(out, "5 |     :::::     :::::>(w)<:::::     :::::|");
    assert_contains(out, "White plays 22x15x8, taking two.");
    assert_contains(with_friend("checkers", "position W:W22:B1,11,18\n22\n8\n"), "22x15x8");
}

TEST(the_status_line_warns_of_a_repetition_and_then_tells_the_draw)
{
    const char *round = "29-25\n4-8\n25-29\n8-4\n";
    const char *once = formatted("position W:WK29:BK4\n%s", round);
    assert_contains(last_screen(with_friend("checkers", once)), "draw if repeated again");
    const char *twice = formatted("%s%s", once, round);
    assert_contains(with_friend("checkers", twice), "Draw: the same position stood 3 times");
    assert_contains(refusal("checkers", formatted("%s29-25\n", twice)), "[game-over]");
    assert_contains(with_friend("checkers", formatted("%shint\nmoves\n", twice)), "game is over");
}

TEST(the_status_line_counts_down_to_the_forty_move_draw)
{
    /* Tours of 4 and 6 squares take 12 moves each to repeat a position. */
    static const int white[] = {30, 26, 22, 25};
    static const int black[] = {2, 6, 10, 15, 11, 7};
    const char *script = "position W:WK30:BK2,20\n";
    for (int i = 0; i < 23; i++)
        script = formatted("%s%d-%d\n%d-%d\n", script, white[i % 4], white[(i + 1) % 4],
                           black[i % 6], black[(i + 1) % 6]);
    assert_lacks(with_friend("checkers", script), "draw in");
    const char *later = with_friend("checkers", formatted("%s25-29\n7-3\n29-25\n3-8\n", script));
    assert_contains(last_screen(later), "| draw in 15 moves");
}

TEST(undo_takes_a_move_with_its_reply_and_redo_restores_both)
{
    const char *played = last_line(with_computer("checkers", "9-13\nposition\n"));
    ck_assert_str_eq(last_line(with_computer("checkers", "9-13\nundo\nposition\n")),
                     CHECKERS_START);
    const char *out = with_computer("checkers", "9-13\nundo\nredo\nposition\n");
    ck_assert_str_eq(last_line(out), played);
    ck_assert_int_eq(occurrences(out, "Backrank plays"), 1);
}

TEST(the_opponent_and_the_level_change_in_mid_game)
{
    const char *out =
        with_friend("checkers", "9-13\nlevel hard\nopponent computer\n22-18\nsave a.yaml\n");
    assert_contains(out, "You play White against Backrank at the hard level.");
    ck_assert_int_eq(occurrences(out, "Backrank plays"), 1);
    assert_contains(read_file("a.yaml"), "black: \"Backrank (hard)\"");
    out = with_computer("checkers", "opponent friend\n9-13\nsave b.yaml\n");
    assert_lacks(out, "Backrank plays");
    assert_lacks(read_file("b.yaml"), "Backrank");
}

TEST(a_seed_repeats_the_game_whatever_hints_are_asked)
{
    const char *plain =
        with_computer("breakthrough", "level medium\na2-a3\nh2-h3\nb2-b3\nposition\n");
    const char *hinted =
        with_computer("breakthrough", "level medium\ntime " NO_TIME
                                      "\na2-a3\nhint\nh2-h3\nhint\nb2-b3\nposition\n");
    ck_assert_str_eq(last_line(hinted), last_line(plain));
}

TEST(hint_analyze_solve_and_the_expert_find_a_win)
{
    const char *setup = "time " NO_TIME "\nposition 2pp/P3/4/4/3P w\n";
    assert_contains(last_screen(with_friend("breakthrough", formatted("%shint\n", setup))), "a4-");
    assert_contains(with_friend("breakthrough", formatted("%sanalyze\n", setup)), "wins in 1");
    assert_contains(with_friend("breakthrough", formatted("%ssolve\n", setup)), "White wins in 1");
    assert_contains(with_friend("breakthrough", formatted("%slevel expert\ngo\n", setup)),
                    "White wins: reached the far row");
}

TEST(stepping_changes_nothing_and_leaves_the_computer_alone)
{
    const char *out = with_computer("checkers", "9-13\nsave a.yaml\nback\nfirst\nback\nnext\nlast\n"
                                                "next\ngoto 0\n9-13\nsave b.yaml\n");
    ck_assert_int_eq(occurrences(out, "Backrank plays"), 1);
    assert_contains(out, "This is the start of the line.");
    assert_contains(out, "This is the end of the line.");
    assert_contains(last_screen(out), "| step 1 of 2");
    ck_assert_str_eq(read_file("a.yaml"), read_file("b.yaml"));
}

/* What the screen says of a game and its players. */

TEST(a_name_in_a_wide_script_keeps_to_the_panel)
{
    write_file("game.yaml", "game: breakthrough\nplayers:\n"
                            "  white: 山田太郎山田太郎山田太郎山田太郎\n"
                            "  black: E\u0301E\u0301E\u0301E\u0301E\u0301 abcdefghijklmnop\n");
    const char *out = with_friend("checkers", "load game.yaml\n");
    assert_contains(out, "(w) 山田太郎山田太郎山田\n");
    assert_contains(out, "E\u0301 abcdefghijklmn\n");
    for (const char *line = out; *line != '\0'; line = strchr(line, '\n') + 1)
        ck_assert_int_le(text_width(line, strcspn(line, "\n")), SCREEN_COLUMNS);
}

static const char *const spellings[][2] = {
    {"E\u0301lise", "\u00c9lise"}, {"\u00c9lise", "e\u0301lise"}, {"E\u0301lise", "elise"},
    {"Straßer", "STRASSER"},       {"Strasser", "Straßer"},       {"Møller", "MOLLER"},
};

TEST_EACH(a_player_is_found_however_the_name_is_spelt, COUNT_OF(spellings))
{
    write_file("game.pdn", formatted("[Black \"%s\"]\n1. 9-13 *\n", spellings[row][0]));
    assert_contains(backrank("", "find", "game.pdn", "--player", spellings[row][1]).out, "game 1:");
    assert_lacks(backrank("", "find", "game.pdn", "--player", "Élias").out, "game 1:");
}

TEST(a_screen_holds_its_messages_until_a_renderer_places_them)
{
    struct screen screen;
    screen_begin(&screen);
    screen_refuse(&screen, "refusal");
    screen_reply(&screen, STYLE_PLAIN, "one \033two three");
    ck_assert(!screen.board_due);
    fputs("a longer caption\n", screen_open_page(&screen, MESSAGE_CAPTION));
    fputs("`page` as is\n", screen_open_page(&screen, MESSAGE_REPLY));
    screen_close_page(&screen);
    ck_assert(screen.board_due);
    const struct surface surface = {.out = tmpfile(), .prose_columns = 10};
    scroll_draw(&screen, &surface);
    screen_free(&screen);
    ck_assert_str_eq(read_back(surface.out),
                     "one ?two\nthree\n`page` as is\na longer caption\nrefusal\n");
}

TEST(the_place_in_a_long_game_is_saved_on_leaving)
{
    const char *moves = "1-5, 32-28, 5-1, 28-32, ";
    for (int i = 0; i < 10; i++)
        moves = formatted("%s%s", moves, moves);
    write_file("game.yaml",
               formatted("game: checkers\nposition: B:WK32:BK1\nmoves: [%s]\n", moves));
    struct terminal terminal = at_prompt("play", "game.yaml");
    terminal_enter(&terminal, "goto 7");
    assert_contains(read_file(GAMES_FOLDER "000001.yaml"), "  ply: 4096\n");
    terminal_leave(&terminal);
    assert_contains(read_file(GAMES_FOLDER "000001.yaml"), "  ply: 7\n");
}

/* Entering a game, annotating it, and setting up a position. */

#define PASTE(text) "\033[200~" text "\033[201~"

TEST(pasted_text_is_a_game_or_a_position)
{
    struct terminal terminal = at_prompt("play", "breakthrough");
    const char *game = PASTE("[Event \"Pasted\"]\r\r1. 11-15 {two\rlines} 23-19\r2. 8-11 *\r");
    assert_contains(terminal_enter(&terminal, game), "Took that as a game.");
    terminal_enter(&terminal, "2... 22-17 3. 4-8");
    assert_contains(terminal_enter(&terminal, "history all"),
                    "Pasted\n\n1. 11-15 {two lines} 1... 23-19 2. 8-11 22-17 [3. 4-8]\n");
    assert_contains(terminal_enter(&terminal, PASTE("1. 9-13 9-14\r2. 5-9")), "ply 2, 9-14");
    assert_contains(terminal_enter(&terminal, "[Event \"Alone\"]"), "has no moves");
    terminal_enter(&terminal, PASTE("setup Black: 12, 14\rWhite: King 19\rBlack to play"));
    assert_contains(terminal_enter(&terminal, "position"), "B:WK19:B12,14");
    terminal_leave(&terminal);
}

TEST(a_review_stays_in_the_game_and_can_be_taken_back)
{
    struct terminal terminal = at_prompt("play", "breakthrough", "--friend");
    terminal_enter(&terminal, "position 8/8/8/8/8/1p6/P7/7P w");
    terminal_enter(&terminal, "line h1-h2 b3-b2 h2-h3 b2-b1");
    assert_contains(terminal_enter(&terminal, "review all " NO_TIME), "`mistake` steps");
    assert_contains(terminal_enter(&terminal, "mistake"), "1. h1-h2??\nReview: blunder");
    assert_contains(terminal_enter(&terminal, "history all"), "\n  (1. a2xb3");
    assert_contains(terminal_enter(&terminal, "undo"), "Took back the review's notes.");
    assert_lacks(terminal_enter(&terminal, "history all"), "Review");
    terminal_leave(&terminal);
}

TEST(a_review_in_a_script_waits_until_notes_are_asked_for)
{
    const char *reviewed =
        "position 8/8/8/8/8/1p6/P7/7P w\nh1-h2\nb3-b2\nh2-h3\nb2-b1\nreview " NO_TIME "\n";
    assert_contains(with_friend("breakthrough", formatted("%shistory\nundo\n", reviewed)),
                    "  1. h1-h2     b3-b2 ");
    assert_contains(with_friend("breakthrough", formatted("%ssave a.pdn\nundo\n", reviewed)),
                    "Took back 2... b2-b1");
    assert_contains(read_file("a.pdn"), "h1-h2??");
    assert_contains(read_file("a.pdn"), "[Chances ");
    assert_contains(with_friend("breakthrough", formatted("%smistake\n", reviewed)), "1. h1-h2??");
}

TEST(analysis_stands_with_each_board_of_a_script)
{
    const char *out = with_friend("checkers", "time " NO_TIME "\nanalysis on\n11-15\n"
                                              "analysis off\n23-19\n");
    ck_assert_int_eq(occurrences(out, "Best for Black, depth"), 1);
    ck_assert_int_eq(occurrences(out, "Best for White, depth"), 1);
}

TEST(analysis_follows_the_board_at_a_terminal)
{
    struct terminal terminal = at_prompt("play", "breakthrough", "--friend");
    terminal_type(&terminal, "analysis on\n");
    terminal_expect(&terminal, "Best for White, depth");
    terminal_type(&terminal, "e2-e3\n");
    terminal_expect(&terminal, "Best for Black, depth");
    terminal_type(&terminal, "quit\n");
    ck_assert_int_eq(terminal_wait(&terminal), 0);
}

/* Lines on a pipe, and the command line of `play`. */

TEST(a_script_plays_a_whole_game_and_leaves_no_state)
{
    const char *out = with_friend("breakthrough", "# a race\n\na2-a3\nh7 h6\nA3A4\nh6-h5\r\na4-a5\n"
                                                  "h5-h4\na5-a6  # nearly there\nh4-h3\na6xb7\n"
                                                  "h3xg2\nb7xa8\n");
    assert_contains(out, "White wins: reached the far row | White 15, Black 14");
    assert_lacks(out, "White>");
    assert_lacks(out, "\033");
    ck_assert_int_ne(access(".local", F_OK), 0);
}

TEST(a_line_has_limits)
{
    assert_contains(refusal("checkers", formatted("save %05000d\n", 1)), "limited to 4095 bytes");
    const char *words = "save";
    for (int i = 0; i < 70; i++)
        words = formatted("%s a", words);
    assert_contains(refusal("checkers", formatted("%s\n", words)), "limited to 65 words");
    ck_assert_str_eq(with_friend("checkers", formatted("# %05000d\n", 1)), "");
}

TEST(a_script_has_colour_only_when_told)
{
    assert_contains(backrank("board\n", "play", "checkers", "--color=always").out, "\033[");
}

TEST(the_options_set_the_game_up)
{
    const struct run small = backrank("time\nside\nposition\nnew\nposition\n", "play", "--size",
                                      "3x5", "--time", "50ms", "--level", "hard");
    assert_contains(small.out, "think for 50ms");
    assert_contains(small.out, "You play White against Backrank at the hard level.");
    ck_assert_int_eq(occurrences(small.out, "ppp/ppp/3/PPP/PPP w\n"), 2);
    const struct run second = backrank("", "play", "--position", "W:W22:B11,18", "--side", "red");
    assert_contains(second.out, "Backrank plays 22x15x8, taking two.");
}

TEST(the_prompt_runs_on_any_stream)
{
    char script[] = "checkers\nmoves 9\nnone\0such\n";
    const struct repl_options options = {.script = fmemopen(script, sizeof script - 1, "r"),
                                         .out = tmpfile(),
                                         .diagnostics = tmpfile()};
    struct repl *repl = repl_new(&options);
    ck_assert(!repl_run(repl));
    repl_free(repl);
    fclose(options.script);
    ck_assert_str_eq(last_line(read_back(options.out)), "9-13 9-14");
    assert_contains(read_back(options.diagnostics), ":3:1: error: 'none?such' is not a command");
}
