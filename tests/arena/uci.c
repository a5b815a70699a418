#include "../support/terminal.h"

#include "base/machine.h"
#include "base/random.h"

#include <stdlib.h>

#define CHECKERS "setoption name EndgamePieces value 0\nsetoption name UCI_Variant value checkers\n"
#define RUNNER "position fen 7p/p7/3P4/8/8/8/8/8"

static const char *answer(const char *commands)
{
    const struct run run = backrank(commands, "engine");
    assert_status(run, 0);
    ck_assert_str_eq(run.err, "");
    return run.out;
}

static const char *const talks[][2] = {
    {"uci\n", "option name UCI_Variant type combo default breakthrough var breakthrough var check"},
    {"uci\r\nisready", "uciok\nreadyok\n"},
    {"go depth 3\n", "info depth 3 multipv 1 score cp "},
    {"setoption name multipv value 3\nsetoption name Hash value 1\ngo depth 2\n", "multipv 3"},
    {"position startpos moves e2d3\ngo depth 2 searchmoves h7h6 h7h6\n", "bestmove h7h6\n"},
    {RUNNER " w - - 0 1\ngo mate 2\n", "score mate 2 "},
    {RUNNER " w moves d6d7\ngo depth 4\n", "score mate -1 "},
    {RUNNER " w moves d6d7 a7a6 d7d8\ngo depth 4\n", "bestmove (none)\n"},
    {CHECKERS "position fen W:W22:B11,18\ngo nodes 100\n", "bestmove 22x15x8\n"},
    {CHECKERS "position fen W:W23:B14 moves 23-18\ngo movetime 1\n", "bestmove 14x23\n"},
    {"position startpos moves e2e4\n", "info string illegal move e2e4 at ply 1 (unreachable)"},
    {"position startpos moves e2e4\ngo depth 1\n", "bestmove (none)\n"},
    {"position fen nonsense\ngo infinite\n", "bestmove (none)\n"},
    {"position\nposition startpos\ngo depth 1 searchmoves a2a3\n", "bestmove a2a3\n"},
    {"setoption name Hash value lots\n", "info string Hash: 'lots' is not"},
    {"setoption name Level value grandmaster\n", "info string unknown level"},
    {"setoption name UCI_Variant value chess\n", "info string unknown variant"},
    {"setoption name EvalFile value no such.net\n", "no such.net"},
    {"setoption name Own Book value true\n", "info string unknown option 'Own Book'"},
    {"go depth x depth 1\n", "info string depth: 'x' is not a number"},
    {"uci\n", "option name Ponder type check default false\n"},
    {"setoption name Ponder value maybe\n", "info string Ponder: 'maybe' is not true or false"},
    {RUNNER " w moves d6d7 a7a6 d7d8\ngo\n",
     "info string White wins: reached the far row\ninfo depth 0 score mate 0\nbestmove (none)\n"},
    {CHECKERS "position fen B:WK32:BK1 moves 1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32\ngo depth 1\n",
     "info string Draw"},
    {"uci\n", " var breakthrough5 var breakthrough6 var breakthrough7\n"},
    {"setoption name UCI_Variant value breakthrough5\ngo perft 1\n", "Nodes searched: 13\n"},
    {"setoption name UCI_Variant value Breakthrough6\nposition startpos moves a2a3\ngo perft 1\n",
     "f5f4: 1\n\nNodes searched: 16\n"},
    {"setoption name UCI_Variant value breakthrough3x7\ngo perft 1\n", "Nodes searched: 7\n"},
    {"setoption name UCI_Variant value checkers6\n", "info string unknown variant"},
    {"go perft 0\n", "Nodes searched: 1\n"},
    {"go perft many\n", "info string perft: 'many' is not a whole number"},
    {"xyzzy plugh \n", "info string unknown command 'xyzzy'"},
    {"joho isready\n", "readyok\n"},
    {" a\tb  position startpos moves e2d3\ngoo go depth 1 searchmoves h7h6\n", "bestmove h7h6\n"},
    {"go depth 60\nnow stop\n", "bestmove "},
    {"setoption name quit\nisready\n", "unknown option 'quit'\nreadyok\n"},
};

TEST_EACH(the_engine_answers, COUNT_OF(talks))
{
    assert_contains(answer(talks[row][0]), talks[row][1]);
}

static const char *const searches[] = {
    "go infinite\n",
    "go infinite\nstop\nstop\n",
    "go ponder wtime 9000000 btime 9000000\nponderhit\nstop\n",
    "go movetime 9000000\nquit\ngo depth 1\n",
    "setoption name Threads value 3\ngo depth 99\nstop\n",
    "go wtime 50 btime 9000000 winc 1 binc 9000000 movestogo 5\n",
    "position startpos moves a2a3\ngo wtime 9000000 btime -20\n",
    "go movetime 0\n",
    "go nodes 0\nucinewgame\n",
};

TEST_EACH(a_search_ends_with_one_move, COUNT_OF(searches))
{
    const char *out = answer(searches[row]);
    ck_assert_int_eq(occurrences(out, "bestmove "), 1);
    assert_lacks(out, "(none)");
}

TEST(isready_is_answered_while_the_move_is_held_back)
{
    const char *out = answer(RUNNER " w\ngo infinite\nisready\nstop\n");
    assert_contains(out, "readyok\n");
    assert_contains(strstr(out, "readyok\n"), "bestmove d6");
}

static const char *easy_move(int seed)
{
    return strstr(answer(formatted(
                      "setoption name Level value easy\nsetoption name Seed value %d\ngo\n", seed)),
                  "bestmove");
}

TEST(a_seed_repeats_the_lower_levels)
{
    const char *first = easy_move(0);
    int others = 0;
    ck_assert(strcmp(easy_move(0), first) == 0);
    for (int seed = 1; seed < 20 && others == 0; seed++)
        others += strcmp(easy_move(seed), first) != 0;
    ck_assert_int_eq(others, 1);
}

TEST(no_jumble_of_words_upsets_the_engine)
{
    static const char *const words[] = {
        "\nposition",
        "\nposition startpos moves",
        "\nposition fen",
        "\nsetoption",
        "\nsetoption name",
        "\ngo infinite",
        "\nstop",
        "\nucinewgame",
        "\nisready",
        "\nsetoption name UCI_Variant value",
        "checkers",
        "breakthrough",
        "value",
        "MultiPV",
        "Level",
        "easy",
        "moves",
        "searchmoves",
        "depth",
        "wtime",
        "movestogo",
        "nodes",
        "e2e3",
        "11-15",
        "W:W22:B11,18",
        "pp/2/2/PP w",
        "-1",
        "1e300",
        "nan",
        "\xff\033",
        "%s%n",
    };
    struct random random = {3};
    FILE *stream = tmpfile();
    fputs(CHECKERS, stream);
    for (int i = 0; i < 1500; i++)
        fprintf(stream, " %s", words[random_below(&random, COUNT_OF(words))]);
    const char *commands = read_back(stream);
    const char *out = answer(commands);
    ck_assert_int_eq(occurrences(out, "\nbestmove "), occurrences(commands, "\ngo "));
    assert_lacks(out, "\033");
}

#define HOURS "movetime 9000000"

/* Without the answer each of these would take hours, and the test would be ended as hung. */
static const struct {
    const char *commands;
    int moves;
} impatient[] = {
    {"go " HOURS "\nposition startpos\nstop\n", 1},
    {"go " HOURS "\nsetoption name Hash value 1\nucinewgame\nuci\nquit\n", 1},
    {"go " HOURS "\nposition startpos moves a2a3\ngo " HOURS "\ngo infinite\nstop\n", 3},
    {"go ponder " HOURS "\nponderhit\nposition startpos\nquit\n", 1},
    {"go perft 60\nstop\n", 0},
};

TEST_EACH(no_command_keeps_a_stop_or_a_quit_waiting, COUNT_OF(impatient))
{
    const char *out = answer(impatient[row].commands);
    ck_assert_int_eq(occurrences(out, "bestmove "), impatient[row].moves);
    assert_lacks(out, "Nodes searched");
}

TEST(a_stop_leaves_later_searches_alone)
{
    const char *out = answer("go " HOURS "\nstop\ngo depth 5 searchmoves h2h3\n");
    assert_contains(strstr(out, "bestmove"), "info depth 5 ");
}

TEST(a_thousand_waiting_commands_are_obeyed_in_order)
{
    const struct run run = shell("{ echo go " HOURS "; yes ucinewgame | head -n 3; "
                                 "yes position startpos | head -n 1000; echo isready; echo stop; "
                                 "echo position fen W; echo go perft 1; } | backrank engine");
    assert_contains(strstr(run.out, "readyok\n"), "bestmove ");
    assert_contains(strstr(run.out, "bestmove "), "perft: there is no position");
}

static struct terminal converse(const char *commands)
{
    struct terminal terminal = terminal_start("engine");
    terminal_type(&terminal, commands);
    return terminal;
}

TEST(isready_is_answered_past_a_waiting_command)
{
    struct terminal terminal = converse("go " HOURS "\nposition startpos moves a2a3\nisready\n");
    assert_lacks(terminal_expect(&terminal, "readyok"), "bestmove");
    terminal_type(&terminal, "stop\ngo depth 1 searchmoves h7h6\n");
    terminal_expect(&terminal, "bestmove h7h6");
    terminal_type(&terminal, "quit\n");
    ck_assert_int_eq(terminal_wait(&terminal), 0);
}

TEST(a_ponderhit_goes_on_with_the_search)
{
    const char *out = answer("setoption name Ponder value true\ngo ponder depth 7\nponderhit\n");
    assert_contains(out, "info depth 7 ");
    ck_assert_int_eq(occurrences(out, "info depth 1 "), 1);
    assert_contains(strstr(out, "bestmove "), " ponder ");
    assert_lacks(answer("go depth 3\n"), " ponder ");
}

TEST(pondering_has_no_end_until_the_ponderhit)
{
    struct terminal terminal = converse("go ponder movetime 1\n");
    assert_lacks(terminal_expect(&terminal, "info depth 10 "), "bestmove");
    terminal_type(&terminal, "ponderhit\n");
    terminal_expect(&terminal, "bestmove ");

    terminal_type(&terminal, "go ponder depth 1\n");
    terminal_expect(&terminal, "info depth 1 ");
    terminal_type(&terminal, "isready\n");
    assert_lacks(terminal_expect(&terminal, "readyok"), "bestmove");
    terminal_type(&terminal, "ponderhit\n");
    terminal_expect(&terminal, "bestmove ");
    terminal_type(&terminal, "quit\n");
    ck_assert_int_eq(terminal_wait(&terminal), 0);
}

#ifdef __linux__
/* More would keep the one that watches the clock from running, and the search would be late. */
TEST(a_timed_search_starts_no_more_threads_than_there_are_cores)
{
    enum {
        OTHER_THREADS = 2
    }; /* the reader, and a sanitizer's */
    struct terminal terminal = converse("setoption name Threads value 64\ngo " HOURS "\n");
    terminal_expect(&terminal, "info depth 3 ");
    const char *tasks = shell(formatted("ls /proc/%d/task", (int)terminal.process)).out;
    ck_assert_int_ge(occurrences(tasks, "\n"), 2);
    ck_assert_int_le(occurrences(tasks, "\n"), machine_cores() + OTHER_THREADS);
    terminal_type(&terminal, "quit\n");
    ck_assert_int_eq(terminal_wait(&terminal), 0);
}
#endif

static long nodes_of_last_search(const char *commands)
{
    const char *last = NULL;
    for (const char *at = answer(commands); (at = strstr(at + 1, " nodes ")) != NULL;)
        last = at;
    ck_assert_ptr_nonnull(last);
    return strtol(last + strlen(" nodes "), NULL, 10);
}

/* Emptying it would cost each answer milliseconds. */
TEST(the_hash_table_is_kept_until_a_new_game)
{
    const long fresh = nodes_of_last_search("go depth 7\n");
    ck_assert_int_ne(nodes_of_last_search("go depth 7\nisready\ngo depth 7\n"), fresh);
    ck_assert_int_eq(nodes_of_last_search("go depth 7\nucinewgame\ngo depth 7\n"), fresh);
}

TEST(go_perft_counts_in_stockfishs_format)
{
    ck_assert_str_eq(answer(CHECKERS "position fen B:W32:B1,4\ngo perft 2\nisready\nquit\n"),
                     "1-5: 2\n1-6: 2\n4-8: 2\n\nNodes searched: 6\n\nreadyok\n");
    assert_contains(answer("go perft 5\nquit\n"), "\n\nNodes searched: 6182818\n\n");
}
