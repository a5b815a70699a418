/* The ladder: its names and numbers, and how its levels err. tests/bench/ladder.sh has their
 * strength. */
#include "common.h"

#include "core/game.h"
#include "engine/level.h"

static enum level parsed(const char *text)
{
    enum level level = LEVEL_AUTO;
    require(level_parse(text, &level), "'%s' is refused", text);
    return level;
}

TEST(a_level_is_a_name_or_a_number_on_the_ladder)
{
    for (int level = LOWEST_LEVEL; level <= LAST_LEVEL; level++)
        ck_assert_int_eq(parsed(level_name((enum level)level)), level);
    ck_assert_int_eq(parsed("20"), LEVEL_EXPERT);
    ck_assert_int_eq(parsed("HARD"), LEVEL_HARD);
    static const char *const others[] = {"", "0", "21", "-3", "7.5", "7x", "1k", "auto"};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        enum level level = LEVEL_EASY;
        require(!level_parse(others[i], &level) && level == LEVEL_EASY, "'%s'", others[i]);
    }
}

/* The first release had these, and a seed must give its moves. */
TEST_EACH(each_name_has_a_number_and_keeps_its_limits, GAME_COUNT)
{
    static const struct level_rules released[] = {{.nodes = 40, .noise = 110, .haste = 20},
                                                  {.nodes = 1500, .noise = 25},
                                                  {.nodes = 150000, .noise = 5}};
    const struct game *game = games_at(row);
    for (enum level level = LEVEL_EASY; level <= LEVEL_HARD; level++) {
        const int number = level_number(game, level);
        ck_assert_int_eq(level_numbered(game, number), level);
        const struct level_rules *now = &game->ladder->levels[number];
        const struct level_rules *then = &released[level - LEVEL_EASY];
        ck_assert(now->nodes == then->nodes && now->noise == then->noise &&
                  now->haste == then->haste && now->oversight == 0);
    }
}

/* Several moves step into a capture, and several are safe. */
static const char *const temptations[] = {"p6p/8/8/2p1p1p1/8/1P1P1P2/8/P6P w",
                                          "B:W18,19,30,31:B4,10,11"};

TEST_EACH(a_piece_is_lost_only_by_an_oversight, GAME_COUNT)
{
    struct line line = line_of(temptations[row], "");
    int lost[TOP_LEVEL] = {0};
    const int medium = line.game->ladder->medium;
    for (int number = LOWEST_LEVEL; number <= medium; number++) {
        for (uint64_t seed = 0; seed < 40; seed++) {
            const struct search_request request = {.level = (enum level)number, .seed = seed};
            const struct search_limits limits = level_limits(&line, &request);
            const struct move move = search(&line, request)->lines[0].moves[0];
            const bool loses = material_after_move(line.game, line_position(&line), move) < 0;
            require(!loses || limits.hasty || number == line.game->ladder->easy,
                    "level %d gives a piece away with seed %d", number, (int)seed);
            lost[number] += loses;
        }
    }
    ck_assert_int_gt(lost[LOWEST_LEVEL], lost[medium]);
    line_free(&line);
}

TEST(the_lowest_level_sometimes_overlooks_an_intruder)
{
    struct line line = line_of("pppppppp/8/8/8/8/8/p7/PPPPPPPP w", "");
    int taken = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        const struct search_request request = {.level = parsed("1"), .seed = seed};
        taken += search(&line, request)->lines[0].moves[0].captures;
    }
    ck_assert_int_gt(taken, 10);
    ck_assert_int_lt(taken, 36);
    line_free(&line);
}

TEST(on_a_small_board_only_the_levels_above_hard_have_the_network_and_more_nodes)
{
    struct line full = line_of("breakthrough", "");
    struct line small = line_of("ppppppp/ppppppp/7/7/7/PPPPPPP/PPPPPPP w", "");
    for (int number = LOWEST_LEVEL; number < TOP_LEVEL; number++) {
        const struct search_request request = {.level = (enum level)number};
        const struct search_limits limits = level_limits(&small, &request);
        const bool above_hard = number > full.game->ladder->hard;
        ck_assert_int_eq(limits.uses_network, above_hard);
        ck_assert_uint_eq(limits.nodes, level_limits(&full, &request).nodes * (above_hard ? 4 : 1));
    }
    line_free(&full);
    line_free(&small);
}

/* Black has won a piece. Noise shows in that some move is listed before a better one. */
TEST_EACH(on_a_small_board_the_expert_varies_its_opening_only_when_behind, SIDES)
{
    struct line line =
        line_of("pppppp/pppppp/6/6/PPPPPP/PPPPPP w",
                row == SIDE_WHITE ? "a2-a3 b5-b4 b2-b3 b4xa3" : "a2-a3 b5-b4 b2-b3 b4xa3 f2-f3");
    bool varied = false;
    for (uint64_t seed = 0; seed < 8; seed++) {
        const struct search_result *result =
            search(&line, (struct search_request){.level = LEVEL_EXPERT,
                                                  .depth = 2,
                                                  .lines = MAX_SEARCH_LINES,
                                                  .seed = seed,
                                                  .playing = true});
        for (int i = 1; i < result->line_count; i++)
            varied |= result->lines[i].score > result->lines[i - 1].score;
    }
    ck_assert_int_eq(varied, row == SIDE_WHITE);
    line_free(&line);
}
