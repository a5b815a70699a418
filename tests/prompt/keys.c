/* What a key or a short name stands for: `inputrc`, older mouse reports, and aliases. */
#include "window.h"

#include "repl/prompt.h"

#define CTRL_L "\f"
#define CTRL_O "\017"
#define PAGE_UP "\033[5~"
#define HOME "\033[1~"

#define WITH_INPUTRC(...)                                                                          \
    (const char *const[])                                                                          \
    {                                                                                              \
        "/usr/bin/env", "INPUTRC=keys", built_path("backrank"), __VA_ARGS__, NULL                  \
    }

static struct window *open_with(const char *inputrc)
{
    write_file("keys", inputrc);
    return window_settle(window_spawn(24, 80, WITH_INPUTRC("play", "checkers", "--friend")));
}

static const char *const macros[] = {
    "\"\\C-o\": \"11-15\\n22-18\\n15x22\\n\"\n",
    "set editing-mode vi\n\"\\C-o\": \"11-15\\r22-18\\r15x22\\r\"\n",
    "\"\\C-t\": \"11-15\\n22-\"\n\"\\C-o\": \"\\C-t18\\n15x22\\n\"\n",
    "\"\\C-o\": \"11-15\\n23-19\\n\\e[D22-18\\n15x22\\n\"\n",
};

TEST_EACH(a_macro_types_several_lines, COUNT_OF(macros))
{
    struct window *window = open_with(macros[row]);
    assert_contains(window_press(window, CTRL_O), "Black plays 15x22");
    window_close(window);
}

TEST(a_macro_answers_a_question_and_leaves_half_a_line)
{
    write_file("notes", "mine");
    write_file("keys", "\"\\C-o\": \"11-15\\nsave notes\\ny\\nmoves 2\"\n");
    struct terminal terminal =
        wait_for_prompt(terminal_spawn(WITH_INPUTRC("play", "checkers", "--friend")));
    terminal_type(&terminal, CTRL_O);
    terminal_expect(&terminal, "White> moves 2");
    assert_contains(read_file("notes"), "11-15");
    assert_contains(terminal_enter(&terminal, "2"), "22-17 22-18");
    terminal_leave(&terminal);
}

static const char *const own_keys[][2] = {
    {"\"\\C-l\"", CTRL_L}, {"Control-l", CTRL_L},   {"\"\\e[5~\"", PAGE_UP},
    {"\"\\e[1~\"", HOME},  {"\"\\e[D\"", "\033[D"},
};

TEST_EACH(a_key_keeps_the_use_that_inputrc_gives_it, COUNT_OF(own_keys))
{
    struct window *window = open_with(formatted("%s: \"9-13\\n\"\n", own_keys[row][0]));
    assert_contains(window_press(window, own_keys[row][1]), "Black plays 9-13");
    window_close(window);
}

TEST(a_key_that_inputrc_gives_its_usual_use_still_steps_or_repaints)
{
    struct window *window = open_with("\"\\e[1~\": beginning-of-line\n\"\\C-l\": clear-screen\n");
    assert_contains(window_press(window, "11-15\r" HOME), "Black to move");
    const char rubbish[] = "\033[2;1Hrubbish";
    vterm_input_write(window->emulator, rubbish, strlen(rubbish));
    assert_contains(window_text(window), "rubbish");
    assert_lacks(window_press(window, CTRL_L), "rubbish");
    window_close(window);
}

/* The wide window has columns whose bytes are not ASCII. */
TEST_EACH(a_terminal_without_sgr_reports_takes_clicks, 2)
{
    struct window *window =
        window_open(row == 0 ? 24 : 50, row == 0 ? 80 : 220, "play", "breakthrough", "--friend");
    const char sgr_off[] = "\033[?1006l";
    vterm_input_write(window->emulator, sgr_off, strlen(sgr_off));
    window_click(window, window_square(window, "h2"));
    window_click(window, window_square(window, "h3"));
    assert_contains(window_press(window, ""), "White plays h2-h3.");
    window_button(window, window_square(window, "g7"), 1, true);
    window_button(window, window_square(window, "h6"), 1, false);
    assert_contains(window_press(window, ""), "Black plays g7-h6.");
    window_click(window, window_find(window, "undo"));
    assert_contains(window_press(window, ""), "Took back");
    window_close(window);
}

static const char *const activities[] = {
    "e2-e3\n",
    "learn breakthrough 3\n",
    "puzzle won.yaml\n",
    "drill mine.pdn\n",
    "setup\n",
    "level 7\nposition p7/8/7P/8/8/8/3p4/2P1P1P1 w\ng1-g2\nreview 10ms\npuzzle mine\n",
};

TEST_EACH(an_alias_is_its_command_in_every_activity, COUNT_OF(activities))
{
    write_file("mine.pdn", "1. 11-15 23-19 2. 8-11 22-17 *\n");
    write_file("won.yaml", "game: breakthrough\nname: Won\ngoal: win\n"
                           "position: \"7p/8/3P4/8/8/8/8/8 w\"\n");
    write_file("script", formatted("level easy\nnew breakthrough\n%s", activities[row]));
    const struct repl_options options = {
        .script = fopen("script", "r"), .out = tmpfile(), .diagnostics = stderr};
    struct repl *repl = repl_new(&options);
    ck_assert(repl_run(repl));
    int aliases = 0;
    for (const struct command_group *const *group = repl->groups; *group; group++) {
        for (const struct prompt_command *command = (*group)->commands; command->name; command++) {
            if (!command->alias)
                continue;
            ck_assert_msg(prompt_command_find(repl, command->alias) ==
                              prompt_command_find(repl, command->name),
                          "`%s` is not `%s`", command->alias, command->name);
            aliases++;
        }
    }
    ck_assert_int_gt(aliases, 0);
    repl_free(repl);
    fclose(options.script);
    fclose(options.out);
}

static const char *const comments[][3] = {
    {"comment\t", "Good #1, (or) not", "Good #1, (or) not!"},
    {"COMMENT  \t", "Zo\u00eb's", "Zo\u00eb's!"},
    {"comm\t\t", "'\"Quoted\"'", "'\"Quoted\"'!"},
};

TEST_EACH(tab_brings_the_comment_onto_the_line, COUNT_OF(comments))
{
    struct window *window = window_open(24, 80, "play", "checkers", "--friend");
    window_press(window, formatted("11-15\ncomment %s\n", comments[row][1]));
    window_press(window, formatted("%s!\nsave game.pdn\n", comments[row][0]));
    assert_contains(read_file("game.pdn"), formatted("{%s}", comments[row][2]));
    window_close(window);
}

TEST(the_note_stays_beside_the_analysis)
{
    struct window *window = window_open(24, 80, "play", "checkers", "--friend");
    window_press(window, "line 11-15 {The centre first.} 23-19\nback\nanalysis on\nflip\ntime\n");
    assert_contains(window_await(window, "Best for White"), "1. 11-15 The centre first.");
    ck_assert(!strstr(window_press(window, "next\ntime\n"), "The centre first."));
    window_close(window);
}

TEST(a_position_is_not_broken_beside_the_board)
{
    struct window *window = window_open(36, 120, "play", "checkers", "--friend");
    assert_contains(window_press(window, "position\n"),
                    "\nB:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12");
    window_close(window);
}
