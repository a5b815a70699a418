/* Saving among other games, and exploring them. */
#include "helpers.h"

#include <sys/stat.h>
#include <unistd.h>

#define FIRST                                                                                      \
    "[Event \"One\"]\n[Black \"Ada\"]\n[White \"Bo\"]\n1.11-15   23-19 2.8-11 22-17 1-0\n\n"
#define SECOND "[Event \"Two\"]\n[Date \"1952\"]\n1. 11-15 22-17 2. 8-11 23-19 3. 4-8 1/2-1/2"
#define THIRD "\n\n[Event \"Three\"]\n1. 9-13 22-18 0-1\n"

TEST(save_writes_back_just_this_game)
{
    write_file("all.pdn", FIRST SECOND THIRD);
    const char *out = with_friend("checkers", "load all.pdn 2\ncomment one\nsave\nsave copy.pdn\n"
                                              "comment two\nsave\n");
    ck_assert_int_eq(occurrences(out, "Saved as game 2 of all.pdn."), 2);
    const char *file = read_file("all.pdn");
    ck_assert_mem_eq(file, FIRST, strlen(FIRST));
    ck_assert_str_eq(file + strlen(file) - strlen(THIRD), THIRD);
    assert_contains(file, "4-8 {two}");
}

TEST(the_next_run_knows_where_the_game_came_from)
{
    write_file("all.pdn", FIRST SECOND THIRD);
    struct terminal terminal = at_prompt("replay", "all.pdn", "--number", "2");
    terminal_enter(&terminal, "comment later");
    terminal_leave(&terminal);
    ck_assert(mkdir("elsewhere", 0700) == 0 && chdir("elsewhere") == 0);
    terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "save"), "Saved as game 2 of");
    assert_contains(read_file("../all.pdn"), "{later}");
    terminal_leave(&terminal);
}

TEST(explore_counts_as_find_does)
{
    write_file("a.pdn", FIRST SECOND);
    write_file("b.pdn", THIRD "\n1. 11-15 11-16 *\n");
    const char *out = with_friend("checkers", "collection *.pdn a.pdn\n11-15\nexplore\n");
    assert_contains(out, "3 games in 2 files");
    assert_contains(out, "Left out: 1 game");
    assert_contains(out, "2 of 3 games reached this position.");
    const char *position = last_line(with_friend("checkers", "11-15\nposition\n"));
    const char *found = backrank(NULL, "find", "a.pdn", "--position", position).out;
    assert_contains(out, strstr(found, "Next move"));
}

TEST(explore_opens_games_by_any_order_of_moves)
{
    write_file("all.pdn", FIRST SECOND THIRD);
    const char *listed = "collection all.pdn\nline 11-15 23-19 8-11 22-17\nexplore games\n";
    const char *out =
        with_friend("checkers", formatted("%sexplore 1\nfirst\nexplore next\n", listed));
    assert_contains(out,
                    "    1  Ada              Bo                     Black won  -        One\n"
                    "    2  ?                ?                1952  drawn      4-8      Two\n");
    assert_contains(last_screen(out), "ply 4 of 5");
    assert_contains(last_screen(out), "This is game 2 of the 2");
    assert_contains(with_friend("checkers", formatted("%sexplore 2\nexplore back\n", listed)),
                    "This is game 1 of the 2");
    assert_contains(refusal("checkers", formatted("%sexplore 2\nexplore next\n", listed)),
                    "no further game");
    assert_contains(refusal("checkers", formatted("%sexplore soon\n", listed)), "[usage]");
    assert_contains(refusal("breakthrough", "collection all.pdn\nexplore next\n"), "No game of");
}

TEST(a_collection_is_remembered_but_not_by_a_script)
{
    write_file("all.pdn", FIRST SECOND);
    write_file("empty.pdn", "");
    struct terminal terminal = at_prompt("play", "checkers");
    terminal_enter(&terminal, "collection all.pdn");
    assert_contains(terminal_enter(&terminal, "collection absent.pdn"), "absent.pdn");
    assert_contains(terminal_enter(&terminal, "collection empty.pdn"), "empty.pdn");
    terminal_leave(&terminal);
    assert_contains(refusal("checkers", "explore\n"), "[no-collection]");
    terminal = at_prompt("play", "checkers");
    assert_contains(terminal_enter(&terminal, "explore"), "2 of 2 games");
    assert_contains(terminal_enter(&terminal, "collection"), "/all.pdn");
    terminal_enter(&terminal, "collection off");
    terminal_leave(&terminal);
    terminal = at_prompt("play", "checkers");
    assert_contains(terminal_enter(&terminal, "explore"), "No collection is open.");
    terminal_leave(&terminal);
}

TEST(the_frozen_collection_and_home_open)
{
    assert_status(shell("mkdir -p \"$XDG_CONFIG_HOME/backrank\" " GAMES_FOLDER), 0);
    write_file(".config/backrank/collection.yaml",
               read_file(source_path("tests/frozen/collection.yaml")));
    write_file(GAMES_FOLDER "000001.yaml",
               read_file(source_path("tests/frozen/autosave-home.yaml")));
    write_file("all.pdn", FIRST SECOND THIRD);
    struct terminal terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "collection"), "3 games in 1 file");
    assert_contains(terminal_enter(&terminal, "save"), "Saved as game 2 of all.pdn.");
    terminal_leave(&terminal);
}

TEST(a_page_or_a_diagram_replaces_no_other_file_unasked)
{
    write_file("other.html", "mine");
    with_friend("checkers", "save a.html\nsave a.svg\n11-15\ncomment 1 < 2\nsave a.html\n");
    assert_contains(read_file("a.html"), "1 &#60; 2");
    assert_contains(read_file("a.svg"), "<svg");
    assert_contains(refusal("checkers", "save a.html --force\nsave\n"), "`save FILE`");
    assert_contains(refusal("checkers", "save other.html\n"), "[exists]");
    assert_contains(refusal("checkers", "save --append new.html\n"), "[bad-ending]");
}

TEST(the_manual_takes_a_scoresheet_to_a_page)
{
    const char *lines = formatted("sed -n '/^```text/,/^```$/p' '%s' | grep -v '^```' | "
                                  "sed 's/^review$/& " NO_TIME "/'",
                                  source_path("doc/annotating.md"));
    const struct run run = backrank(shell(lines).out, "play", "checkers", "--friend");
    assert_status(run, 0);
    ck_assert_str_eq(run.err, "");
    assert_contains(read_file("mine.pdn"), "{I looked at this first.}");
    assert_contains(read_file("club-night.html"), "which we both knew.");
}
