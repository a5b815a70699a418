/* Published move counts. The deeper ones are in tests/bench/perft.sh. */
#include "../support/games.h"
#include "../support/support.h"

static const struct {
    const char *start;
    uint64_t leaves[11]; /* by depth; 0 where it is not checked */
} counts[] = {
    {"breakthrough", {1, 22, 484, 11132, 256036, 6182818}},
    {"1p2pp1p/2p2ppp/2P5/8/8/3P2P1/1p1P2PP/1PP1PP1P w",
     {1, 21, 358, 6898, 121264, 2418822, 43303711}},
    {"checkers", {1, 7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564}},
    {"W:WK22,K1,30,31:B9,10,11,17,18,19,K28", {1, 6, [5] = 11543, [9] = 11560217}},
};

TEST_EACH(perft_matches_the_published_counts, COUNT_OF(counts))
{
    struct line line = line_from(counts[row].start);
    for (int depth = 0; depth < (int)COUNT_OF(counts[row].leaves); depth++)
        if (counts[row].leaves[depth])
            ck_assert_uint_eq(game_perft(line.game, line_position(&line), depth),
                              counts[row].leaves[depth]);
    line_free(&line);
}
