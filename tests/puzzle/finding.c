/* Listing puzzles, and opening them by name. */
#include "../support/terminal.h"
#include "common.h"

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
