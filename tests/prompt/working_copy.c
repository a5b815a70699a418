/* A game from a file has one working copy, and saving it loses nothing on either side. */
#include "helpers.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define ONE "[Event \"Post\"]\n[Black \"Ada\"]\n[White \"Bo\"]\n1. 11-15 23-19 *\n\n"
#define TWO "[Event \"Post\"]\n[Black \"Cy\"]\n[White \"Di\"]\n1. 11-15 23-19 *\n\n"
#define THREE "[Event \"Cup\"]\n1. 9-13 22-18 0-1\n\n"
#define ONE_WITH(moves) "[Event \"Post\"]\n[Black \"Ada\"]\n[White \"Bo\"]\n" moves " *\n\n"

static int slot_count(void)
{
    return occurrences(shell("ls " GAMES_FOLDER).out, ".yaml\n");
}

static const char *lines_of(const char *path)
{
    return backrank(NULL, "convert", path, "--to", "lines").out;
}

/* The answer, with no line break inside a sentence. */
static const char *say(struct terminal *terminal, const char *line)
{
    char *text = (char *)formatted("%s", terminal_enter(terminal, line));
    for (char *end = text; (end = strchr(end, '\n')) != NULL;)
        *end = ' ';
    return text;
}

/* Leaves a working copy of the first game, with one more move. */
static void leave_a_move_unsaved(const char *path)
{
    write_file(path, ONE TWO);
    struct terminal terminal = at_prompt("play", path);
    terminal_enter(&terminal, "8-11");
    terminal_leave(&terminal);
}

TEST(loading_a_game_again_brings_the_work_back)
{
    leave_a_move_unsaved("post.pdn");
    struct terminal terminal = at_prompt("play", "checkers");
    for (int i = 0; i < 3; i++) {
        const char *screen = say(&terminal, "load post.pdn");
        assert_contains(screen, "2. 8-11");
        assert_contains(screen, "post.pdn, unsaved");
        assert_contains(screen, "post.pdn lacks some of this");
        assert_lacks(say(&terminal, "load post.pdn 2"), "2. 8-11");
    }
    ck_assert_int_eq(occurrences(say(&terminal, "games"), "Ada v Bo"), 1);
    terminal_leave(&terminal);
    ck_assert_int_eq(slot_count(), 2);
    ck_assert_str_eq(read_file("post.pdn"), ONE TWO);
}

TEST(a_script_gets_the_version_in_the_file)
{
    leave_a_move_unsaved("post.pdn");
    const char *out = with_friend("checkers", "load post.pdn\n9-14\nload post.pdn\nhistory\n");
    ck_assert_str_eq(last_line(out), "  1. 11-15     23-19");
}

TEST(replay_shows_the_working_copy_and_does_not_write_it)
{
    leave_a_move_unsaved("post.pdn");
    const char *before = read_file(GAMES_FOLDER "000001.yaml");
    struct terminal terminal = terminal_start("replay", "post.pdn");
    assert_contains(terminal_prompt(&terminal), "step 0 of 3");
    terminal_enter(&terminal, "next");
    terminal_leave(&terminal);
    ck_assert_str_eq(read_file(GAMES_FOLDER "000001.yaml"), before);
}

TEST(revert_returns_to_the_file_and_undo_takes_that_back)
{
    leave_a_move_unsaved("post.pdn");
    struct terminal terminal = at_prompt(NULL);
    const char *screen = say(&terminal, "revert");
    assert_contains(screen, "post.pdn, saved");
    assert_lacks(screen, "8-11");
    assert_contains(say(&terminal, "undo"), "post.pdn, unsaved");
    assert_contains(say(&terminal, "history"), "8-11");
    terminal_leave(&terminal);
    assert_contains(refusal("checkers", "revert\n"), "[no-file]");
}

TEST(only_leaving_unsaved_changes_is_remarked_on)
{
    write_file("post.pdn", ONE TWO);
    struct terminal terminal = at_prompt("play", "post.pdn");
    assert_lacks(say(&terminal, "load post.pdn 2"), "not saved");
    terminal_enter(&terminal, "comment mine");
    ck_assert_int_eq(occurrences(say(&terminal, "new"), "not saved in post.pdn"), 1);
    terminal_enter(&terminal, "11-15");
    assert_lacks(say(&terminal, "load @1"), "not saved");
    terminal_type(&terminal, CTRL_D);
    terminal_expect(&terminal, "not saved in post.pdn");
    ck_assert_int_eq(terminal_wait(&terminal), 0);
}

TEST(two_games_of_one_file_are_saved_in_turn)
{
    write_file("post.pdn", ONE TWO);
    with_friend("checkers", "load post.pdn 1\n8-11\nsave\nload post.pdn 2\n9-14\nsave\n"
                            "load @1\n22-17\nsave\nload @1\n27-23\nsave\n");
    ck_assert_str_eq(lines_of("post.pdn"), "11-15 23-19 8-11 22-17\n11-15 23-19 9-14 27-23\n");
    ck_assert_int_ne(access("post.pdn.~1~", F_OK), 0);
}

static const struct {
    const char *file; /* as someone else has left it */
    const char *said;
    const char *lines; /* after the save */
} changes[] = {
    {THREE TWO ONE, "Saved as game 3", "9-13 22-18\n11-15 23-19\n11-15 23-19 8-11\n"},
    {ONE THREE, "Saved as game 1", "11-15 23-19 8-11\n9-13 22-18\n"},
    {TWO ONE_WITH("1. 11-15 23-19 2. 8-11 22-17"), "joined",
     "11-15 23-19\n11-15 23-19 8-11 22-17\n"},
    {TWO ONE_WITH("1. 11-15 {theirs} 22-18"), "joined", "11-15 23-19\n11-15 23-19 8-11\n"},
    {"[Event \"Post\"]\n[Black \"Ada L\"]\n[White \"Bo\"]\n1. 11-15 23-19 *\n", "joined",
     "11-15 23-19 8-11\n"},
    {ONE_WITH("1. 9-13 (1. 11-15 23-19) 22-18"), "joined", "11-15 23-19 8-11\n"},
    {TWO, "no longer had this game", "11-15 23-19\n11-15 23-19 8-11\n"},
    {"", "no longer had this game", "11-15 23-19 8-11\n"},
};

TEST_EACH(save_finds_the_game_in_a_file_that_has_changed, COUNT_OF(changes))
{
    write_file("post.pdn", ONE TWO);
    struct terminal terminal = at_prompt("play", "post.pdn");
    terminal_enter(&terminal, "8-11");
    write_file("post.pdn", changes[row].file);
    assert_contains(say(&terminal, "save"), changes[row].said);
    ck_assert_str_eq(lines_of("post.pdn"), changes[row].lines);
    if (strstr(changes[row].file, "{theirs}")) {
        assert_contains(read_file("post.pdn"), "{theirs}");
        assert_contains(read_file("post.pdn"), "22-18");
    }
    assert_lacks(say(&terminal, "board"), "unsaved");
    terminal_leave(&terminal);
}

TEST(the_working_copy_goes_with_its_game_and_not_with_its_number)
{
    leave_a_move_unsaved("post.pdn");
    write_file("post.pdn", TWO THREE ONE_WITH("1. 11-15 {theirs} 23-19"));
    struct terminal terminal = at_prompt("play", "post.pdn");
    assert_lacks(say(&terminal, "history"), "8-11");
    assert_contains(say(&terminal, "load post.pdn 3"), "joined");
    const char *history = say(&terminal, "history all");
    assert_contains(history, "theirs");
    assert_contains(history, "8-11");
    terminal_leave(&terminal);
}

TEST(a_game_with_no_unsaved_changes_follows_its_file)
{
    write_file("post.pdn", ONE_WITH("1. 11-15 {a misteak} 23-19"));
    struct terminal terminal = at_prompt("play", "post.pdn");
    terminal_leave(&terminal);
    write_file("post.pdn", ONE_WITH("1. 11-15 {a mistake} 23-19 2. 9-14"));
    terminal = terminal_start(NULL);
    const char *screen = terminal_prompt(&terminal);
    assert_contains(screen, "2. 9-14");
    assert_contains(screen, "White to move");
    assert_lacks(screen, "unsaved");
    assert_lacks(say(&terminal, "history all"), "misteak");
    terminal_leave(&terminal);
}

TEST_EACH(what_was_deleted_stays_deleted_when_another_game_changes, 2)
{
    const char *path = row ? "new.yaml" : "new.pdn";
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    terminal_enter(&terminal, "line 11-15 {a  note} 23-19");
    terminal_enter(&terminal, formatted("save %s", path));
    with_friend("checkers", formatted("9-13\nsave --append %s\n", path));
    terminal_enter(&terminal, "undo");
    assert_lacks(say(&terminal, "save"), "joined");
    assert_lacks(read_file(path), "23-19");
    assert_contains(read_file(formatted("%s.~1~", path)), "23-19");
    terminal_leave(&terminal);
}

TEST(a_whole_archive_that_is_replaced_in_a_later_run_stays)
{
    write_file("post.pdn", ONE TWO THREE);
    struct terminal terminal = at_prompt("play", "post.pdn", "--number", "2");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_contains(say(&terminal, "save post.pdn"), "would be lost");
    assert_contains(say(&terminal, "y"), "post.pdn.~1~");
    ck_assert_str_eq(read_file("post.pdn.~1~"), ONE TWO THREE);
    terminal_leave(&terminal);
}

TEST(two_programs_share_one_working_copy)
{
    write_file("post.pdn", ONE TWO);
    struct terminal first = at_prompt("play", "post.pdn");
    struct terminal second = at_prompt("play", "post.pdn");
    terminal_enter(&first, "8-11");
    assert_contains(say(&second, "9-14"), "another Backrank");
    assert_contains(say(&first, "board"), "another Backrank");
    terminal_enter(&first, "save");
    assert_contains(read_file("post.pdn"), "8-11");
    assert_contains(read_file("post.pdn"), "9-14");
    terminal_leave(&first);
    terminal_leave(&second);
    ck_assert_int_eq(slot_count(), 1);
}

TEST(the_copies_of_an_earlier_release_become_one)
{
    static const char *const moves[] = {"8-11", "9-14", "9-13"};
    write_file("post.pdn", ONE TWO);
    for (int i = 0; i < 3; i++)
        plant(formatted(GAMES_FOLDER "00000%d.yaml", i + 1),
              formatted("format: 1\ngame: checkers\nplayers: {black: Ada, white: Bo}\n"
                        "tags: {Event: Post}\nmoves: [11-15, 23-19, %s]\nresume:\n  ply: 3\n"
                        "  home: {path: \"post.pdn\", number: 1, digest: \"0123\"}\n",
                        moves[i]));
    struct terminal terminal = at_prompt("play", "post.pdn");
    const char *history = say(&terminal, "history all");
    for (int i = 0; i < 3; i++)
        assert_contains(history, moves[i]);
    terminal_leave(&terminal);
    ck_assert_int_eq(slot_count(), 1);
}

TEST(a_game_that_replaces_a_file_takes_nothing_from_the_game_before)
{
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    terminal_enter(&terminal, "save a.yaml");
    terminal_enter(&terminal, "11-15");
    terminal_enter(&terminal, "new");
    terminal_enter(&terminal, "9-13");
    terminal_enter(&terminal, "save --force a.yaml");
    terminal_leave(&terminal);
    terminal = at_prompt("play", "a.yaml");
    assert_lacks(say(&terminal, "history all"), "11-15");
    assert_contains(say(&terminal, "load @1"), "11-15");
    terminal_leave(&terminal);
}

static const char *const odd_names[] = {"caf\xe9.pdn", "new\nline.pdn", "100% \"mine\".pdn"};

TEST_EACH(a_file_of_any_name_is_found_again, COUNT_OF(odd_names))
{
    leave_a_move_unsaved(odd_names[row]);
    struct terminal terminal = at_prompt(NULL);
    assert_contains(say(&terminal, "save"), "Saved as game 1");
    assert_contains(read_file(odd_names[row]), "8-11");
    terminal_leave(&terminal);
}

TEST(the_encoding_is_remembered)
{
    write_file("a.pdn", "[Black \"\xc8\xe2\xe0\xed\"]\n1. 11-15 *\n");
    struct terminal terminal = at_prompt("play", "checkers");
    assert_contains(say(&terminal, "load a.pdn --encoding windows-1251"), "Иван");
    terminal_enter(&terminal, "23-19");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_lacks(say(&terminal, "save"), "joined");
    terminal_leave(&terminal);
    const char *out =
        backrank(NULL, "convert", "a.pdn", "--encoding", "windows-1251", "--to", "pdn").out;
    assert_contains(out, "Иван");
    assert_contains(out, "23-19");
}

TEST(a_game_of_any_size_that_loads_is_kept)
{
    FILE *stream = fopen("long.pdn", "w");
    fputs("1. 11-15 {", stream);
    for (int i = 0; i < 3 << 20; i++)
        fputc('"', stream); /* which takes two bytes in YAML */
    fputs("} *\n", stream);
    fclose(stream);
    struct terminal terminal = at_prompt("replay", "long.pdn");
    terminal_enter(&terminal, "comment mine");
    terminal_enter(&terminal, "new");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_contains(say(&terminal, "load @1"), "long.pdn, unsaved");
    terminal_leave(&terminal);
}

static const char *const headings[] = {"tag Black Ada", "tag Event Cup", "tag Date 1952"};

TEST_EACH(a_heading_alone_is_worth_keeping, COUNT_OF(headings))
{
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    terminal_enter(&terminal, headings[row]);
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    terminal_enter(&terminal, "new");
    assert_contains(say(&terminal, "games"), "@1");
    terminal_leave(&terminal);
}

TEST(a_game_keeps_its_players_until_it_goes_on)
{
    const char *friends = "11-15\n23-19\nopponent computer\n";
    assert_contains(with_friend("checkers", formatted("%snew\ngames\n", friends)), "Black v White");
    assert_contains(with_friend("checkers", formatted("%s8-11\nnew\ngames\n", friends)),
                    "You v medium");
    assert_contains(with_computer("checkers", "11-15\nopponent friend\nnew\ngames\n"),
                    "You v easy");
}

TEST(games_tells_how_each_stands)
{
    write_file("post.pdn", ONE THREE);
    const char *out = with_computer("checkers", "11-15\nnew\n11-15\nresign\nload post.pdn\n8-11\n"
                                                "load post.pdn 2\nnew\ngames\n");
    assert_contains(out, "@1  Black v White  White won      Checkers, post.pdn 2, saved\n"
                         "@2  Ada v Bo       White to move  Checkers, post.pdn, unsaved\n"
                         "@3  You v easy     you lost       Checkers, move 2, 2");
    assert_contains(out, "@4  You v easy     your move      Checkers, move 2, 2");
}

TEST(a_game_that_was_set_aside_is_written_once_it_can_be)
{
    struct terminal terminal = at_prompt("play", "checkers", "--friend");
    ck_assert_int_eq(rename(GAMES_FOLDER, "away"), 0);
    terminal_enter(&terminal, "9-13");
    terminal_enter(&terminal, "new");
    assert_contains(say(&terminal, "quit"), "1 game could not be written");
    terminal_enter(&terminal, "n");
    ck_assert_int_eq(rename("away", GAMES_FOLDER), 0);
    terminal_enter(&terminal, "11-15");
    kill(terminal.process, SIGKILL);
    terminal_wait(&terminal);
    terminal = terminal_start(NULL);
    assert_contains(terminal_prompt(&terminal), "1. 11-15");
    assert_contains(say(&terminal, "load @1"), "1. 9-13");
    terminal_leave(&terminal);
}
