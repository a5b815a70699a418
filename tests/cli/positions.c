/* The commands that take one position: moves, perft, analyze, and bench. */
#include "../support/support.h"

#include <stdlib.h>

#define RUNNER "7p/p7/3P4/8/8/8/8/8 w"

static const char *const outputs[][2] = {
    {"backrank moves --game checkers", "9-13\n9-14\n10-14\n10-15\n11-15\n11-16\n12-16\n"},
    {"backrank moves --size 2x4", "a2xb3\nb2xa3\n"},
    {"backrank moves --position W:W5:BK1", ""},
    {"backrank moves --position W:W22:B11,18 --json",
     "{\"move\":\"22x15x8\",\"position\":\"B:W8:B\"}\n"},
    {"backrank perft 0 --game checkers --divide", "1\n"},
    {"backrank perft 8 --game checkers", "845931\n"},
    {"backrank perft 9 --position W:W22:B11,18", "0\n"},
    {"backrank perft 2 --position B:W32:B1 --divide", "1-5 2\n1-6 2\n4\n"},
    {"backrank perft 3 --game breakthrough --json", "{\"leaves\":11132}\n"},
    {"backrank perft 7 --game checkers --divide | tail -n 1", "179740\n"},
};

TEST_EACH(a_command_prints_just_its_answer, COUNT_OF(outputs))
{
    const struct run run = shell(outputs[row][0]);
    assert_status(run, 0);
    ck_assert_str_eq(run.out, outputs[row][1]);
    ck_assert_str_eq(run.err, "");
}

TEST(analyze_finds_a_win_and_counts_its_plies)
{
    const struct run run = backrank(NULL, "analyze", "--position", RUNNER, "--depth=6", "--json");
    assert_status(run, 0);
    assert_contains(run.out, "{\"move\":\"d6-");
    assert_contains(run.out, "\"win_in\":3");
    ck_assert_int_eq(occurrences(run.out, "\n"), 1);
    assert_contains(backrank(NULL, "analyze", "--position", RUNNER, "--time", NO_TIME).out,
                    "wins in 2");
}

TEST(analyze_gives_the_lines_asked_for)
{
    const struct run run = shell("backrank analyze --game breakthrough --depth 4 --lines 3");
    assert_contains(run.out, "Best for White (depth 4, ");
    ck_assert_int_eq(occurrences(run.out, "%)  "), 3);
    const struct run json = shell("backrank analyze --size 6x6 --nodes 2k --lines 2 --json");
    ck_assert_int_eq(occurrences(json.out, "\"moves\":[\""), 2);
}

TEST(analyze_says_when_the_game_is_over)
{
    const char *won = "--position=P7/8/8/p7/8/8/8/8 b";
    assert_contains(backrank(NULL, "analyze", won).out, "The game is over. White wins");
    assert_contains(backrank(NULL, "analyze", won, "--json").out, "{\"move\":null,\"score\":-");
}

static long bench_nodes(const char *command)
{
    const struct run run = shell(command);
    assert_status(run, 0);
    assert_contains(run.out, "total");
    return strtol(strstr(run.out, "total") + strlen("total"), NULL, 10);
}

TEST(bench_counts_the_same_nodes_on_every_path)
{
    const long nodes = bench_nodes("backrank bench --depth 5");
    ck_assert_int_gt(nodes, 1000);
    ck_assert(bench_nodes("BACKRANK_PORTABLE=1 backrank bench --depth 5") == nodes);
    ck_assert(bench_nodes("backrank bench --depth 5 --classic") != nodes);
    assert_contains(shell("BACKRANK_PORTABLE=1 backrank bench --depth 1 --json").out,
                    "\"vectorised\":false,\"kernel\":\"portable\"");
    const struct run one = shell("backrank bench --depth 2 --game checkers --json");
    assert_contains(one.out, "{\"game\":\"checkers\",\"nodes\":");
    ck_assert_int_eq(occurrences(one.out, "\n"), 1);
}
