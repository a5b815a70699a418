/* Listing puzzles, and opening them by name. */
#include "../support/terminal.h"
#include "common.h"

static const struct {
    const char *first, *second, *shown;
} names[] = {
    {"first position", NULL, "First Position: White to play"},
    {"checkers", "THREE KINGS", "Three kings against two: "},
    {"Breakthrough 12", NULL, "Breakthrough 12: "},
    {"set.yaml", "problème 1", "Probleme 1: "},
    {"payne", NULL, "'payne' fits 2 puzzles: number 121 (Payne's single-corner win), number 122"},
    {"set.yaml", "problem", "fits 4 puzzles"},
    {"set.yaml", "problem", " and more."},
    {"breakthrough", "first position", "No puzzle here is named 'first position'."},
};

TEST_EACH(a_puzzle_is_opened_by_its_name, COUNT_OF(names))
{
    share_tables();
    const char *set = "";
    for (int i = 0; i < 4; i++)
        set = formatted("%s---\ngame: breakthrough\nname: Probleme %d\ngoal: win\n"
                        "position: \"7p/8/3P4/8/8/8/8/8 w\"\n",
                        set, i == 0 ? 1 : 10 + i);
    write_file("set.yaml", set);
    const struct run run = backrank("", "puzzle", names[row].first, names[row].second);
    assert_contains(run.status == 0 ? run.out : run.err, names[row].shown);
}

TEST(at_the_prompt_a_name_is_found_in_either_game)
{
    const struct run run =
        backrank("puzzle three kings against two\npuzzle Breakthrough 7\npuzzle name defender\n"
                 "puzzle shot\npuzzle no such thing\n",
                 "play", "breakthrough", "--keep-going");
    assert_contains(run.out, "Three kings against two: ");
    assert_contains(run.out, "Breakthrough 7: ");
    assert_contains(run.out, "First Position, with the defender to move: ");
    assert_contains(run.out, "Checkers 1: ");
    assert_contains(run.err, "No puzzle here is named 'no such thing'.");
}

static const char *const numbers[][2] = {
    {"puzzle #36", "Book #36: "},         {"puzzle Book #36  # a comment", "Book #36: "},
    {"puzzle book.yaml #4", "Book #4: "}, {"puzzle #4a", "Book #4A: "},
    {"puzzle #7", "Book #7B: "},          {"puzzle #3", "No puzzle here is named '#3'."},
    {"puzzle 2", "Book #360: "},          {"puzzle breakthrough #12", "Breakthrough 12: "},
};

TEST_EACH(a_number_sign_finds_a_books_own_number, COUNT_OF(numbers))
{
    const char *const labels[] = {"136", "360", "4A", "36", "4", "7B", "70"};
    const char *set = "";
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        set = formatted("%s---\ngame: breakthrough\nname: \"Book #%s\"\ngoal: win\n"
                        "position: \"7p/8/3P4/8/8/8/8/8 w\"\n",
                        set, labels[i]);
    write_file("book.yaml", set);
    const struct run run = backrank(formatted("%s\n", numbers[row][0]), "puzzle", "book.yaml");
    assert_contains(run.status == 0 ? run.out : run.err, numbers[row][1]);
}

TEST(the_list_marks_what_is_solved)
{
    struct terminal terminal = terminal_start("puzzle", FROZEN_PUZZLES);
    terminal_prompt(&terminal);
    terminal_enter(&terminal, "d6-d7");
    terminal_enter(&terminal, "d7-d8");
    assert_contains(terminal_enter(&terminal, "puzzle list"), "3 puzzles, 1 solved (*).");
    terminal_leave(&terminal);
    ck_assert_str_eq(backrank(NULL, "puzzle", FROZEN_PUZZLES, "--list").out,
                     " No.  Name              Difficulty  Goal         Themes\n"
                     "   1* Three roads                1  win in 2     runner\n"
                     "   2  Two for one                2  gain 1 in 1  shot my-own\n"
                     "   3  Hold on                    -  draw\n"
                     "3 puzzles, 1 solved (*).\n");
    ck_assert_str_eq(
        backrank(NULL, "puzzle", FROZEN_PUZZLES, "--list", "--json", "--difficulty=1").out,
        "{\"game\":\"breakthrough\",\"number\":1,\"name\":\"Three roads\","
        "\"position\":\"7p/p7/3P4/8/8/8/8/P7 w\",\"side\":\"white\",\"goal\":\"win\","
        "\"pieces\":null,\"within\":2,\"themes\":[\"runner\"],\"difficulty\":1,"
        "\"source\":\"Backrank's tests\",\"solved\":true}\n");
}

TEST(the_list_has_each_game_that_has_the_theme)
{
    const char *out = backrank(NULL, "puzzle", "--list", "--theme", "defence").out;
    assert_contains(out, "Breakthrough 1");
    assert_contains(out, "First Position, with the defender to move\n");
    out = backrank(NULL, "puzzle", "--list", "--theme", "shot").out;
    assert_contains(out, "Checkers 1 ");
    assert_lacks(out, "Breakthrough");
    out = backrank("puzzle list wing\nposition\n", "play", "breakthrough").out;
    assert_contains(out, "Breakthrough 53 ");
    assert_contains(out, "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w");
}

static const struct {
    const char *first, *second, *message;
} refusals[] = {
    {"--list", "--theme=fork", "The themes are defence, "},
    {"--list", "--number=3", "--list takes no"},
    {"--list", "missing.yaml", "missing.yaml"},
    {"--json", "checkers", "--json goes with --list"},
    {"first position", "--difficulty=2", "no other way of choosing"},
};

TEST_EACH(a_request_that_makes_no_sense_is_refused, COUNT_OF(refusals))
{
    const struct run run = backrank("", "puzzle", refusals[row].first, refusals[row].second);
    assert_status(run, 2);
    assert_contains(run.err, refusals[row].message);
}
