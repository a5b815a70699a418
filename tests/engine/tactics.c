/* What the engine claims as proven, held against plain minimax. */
#include "common.h"

#include <stdlib.h>

static const char *const starts[] = {"pppp/pppp/4/4/PPPP/PPPP w", "ppp/3/3/3/PPP w",
                                     "2pp1p2/3pp3/8/8/8/8/2P1P3/1P1PP3 b", "B:W21,22,K8:B9,10,K19"};

/* Calls `check` on the positions of random games, and adds up what it returns. */
static int over_random_games(const char *start, int games,
                             int (*check)(const struct game *, const struct position *))
{
    struct line line = line_of(start, "");
    struct random random = {7};
    int total = 0;
    for (int i = 0; i < games; i++) {
        struct position position = *line_position(&line);
        for (int ply = 0; ply < 60 && wander(line.game, &position, &random); ply++)
            if (line.game->rules.outcome(&position, NULL) == RESULT_UNFINISHED)
                total += check(line.game, &position);
    }
    line_free(&line);
    return total;
}

static int check_assessment(const struct game *game, const struct position *position)
{
    const int win_in = game->evaluation->assess(position).win_in;
    if (win_in != 0) {
        require(plain_win_in(game, position, 4) == win_in, "%s",
                position_name(game, position).text);
        return 1;
    }
    struct move_list legal;
    struct move_list kept;
    game->rules.generate(position, &legal);
    game->evaluation->candidates(position, false, &kept);
    require(kept.count > 0, "%s has no candidate", position_name(game, position).text);
    for (int i = 0; i < legal.count; i++) {
        const struct position after = game_after(game, position, legal.moves[i]);
        require(move_list_find(&kept, legal.moves[i]) >= 0 || plain_win_in(game, &after, 3) > 0,
                "%s drops %s", position_name(game, position).text,
                move_name(game, legal.moves[i]).text);
    }
    return 0;
}

TEST_EACH(evident_endings_are_exact_and_dropped_moves_lose, 3)
{
    ck_assert_int_gt(over_random_games(starts[row], 300, check_assessment), 300);
}

static int check_offers(const struct game *game, const struct position *position)
{
    if (game->evaluation->assess(position).tension == TENSION_FORCED)
        return 0;
    struct move_list legal;
    game->rules.generate(position, &legal);
    uint64_t expected = 0;
    for (int i = 0; i < legal.count; i++) {
        const struct position after = game_after(game, position, legal.moves[i]);
        struct move_list replies;
        game->rules.generate(&after, &replies);
        expected |= replies.count > 0 && replies.moves[0].captures > 0 ? bit(i) : 0;
    }
    require(game->evaluation->offers(position, &legal) == expected, "%s",
            position_name(game, position).text);
    return bits_count(expected);
}

TEST(offers_are_the_moves_that_force_a_capture)
{
    ck_assert_int_gt(over_random_games("checkers", 100, check_offers), 1000);
}

static int check_search_by(int threads, const struct game *game, const struct position *position)
{
    const int truth = plain_win_in(game, position, 5);
    struct line line = line_of(position_name(game, position).text, "");
    const struct search_request request = {
        .level = LEVEL_EXPERT, .depth = truth != 0 ? 16 : 4, .threads = threads};
    const struct search_line best = search(&line, request)->lines[0];
    line_free(&line);
    const int claim = score_win_in(best.score);
    if (truth == 0) {
        require(claim == 0 || abs(claim) > 5, "%s", position_name(game, position).text);
        return 0;
    }
    require(claim == truth, "%s: %d, not %d", position_name(game, position).text, claim, truth);
    struct position end = *position;
    for (int i = 0; i < best.length; i++)
        end = game_after(game, &end, best.moves[i]);
    require(best.length == abs(truth) && game->rules.outcome(&end, NULL) != RESULT_UNFINISHED,
            "%s: the line stops short", position_name(game, position).text);
    return 1;
}

static int check_search(const struct game *game, const struct position *position)
{
    return check_search_by(1, game, position);
}

static int check_shared_search(const struct game *game, const struct position *position)
{
    return check_search_by(3, game, position);
}

TEST_EACH(threads_that_share_moves_miss_no_win_and_no_defence, COUNT_OF(starts))
{
    ck_assert_int_gt(over_random_games(starts[row], 6, check_shared_search), 3);
}

TEST_EACH(the_search_wins_soonest_and_loses_latest, COUNT_OF(starts))
{
    ck_assert_int_gt(over_random_games(starts[row], 12, check_search), 10);
}

/* The main search alone misses this one for more than fifteen million nodes. */
TEST(a_long_analysis_finds_a_win_by_sacrifices_and_plays_it_out)
{
    struct line line = line_of("W:W9,10,19,20,22,24,25,29,30:B4,12,14,23,26,27,K31,K32", "");
    const struct search_request request = {
        .level = LEVEL_EXPERT, .nodes = 1200000, .lines = 3, .analysing = true};
    const struct search_line *best = &search(&line, request)->lines[0];
    ck_assert_str_eq(move_name(line.game, best->moves[0]).text, "19-16");
    ck_assert_int_eq(score_win_in(best->score), best->length);
    for (int ply = 0; ply < best->length; ply++)
        line_play(&line, best->moves[ply]);
    ck_assert_int_eq(line_result(&line), result_win_for(SIDE_WHITE));
    line_free(&line);
}

TEST(an_analysis_waits_for_tables_that_are_still_being_built)
{
    struct line line = line_of("W:WK19,K23:B12,K28", "");
    struct error error;
    struct engine *engine = engine_new(line.game, 1, &error);
    struct endgames *tables = endgames_open(line.game);
    engine_use_endgames(engine, tables, BOARD_SQUARES);
    const struct search_request request = {.level = LEVEL_EXPERT, .depth = 1, .analysing = true};
    struct search_result result;
    engine_search(engine, &line, &request, &result);
    ck_assert_int_eq(score_win_in(result.lines[0].score), 61);
    engine_free(engine);
    endgames_close(tables);
    line_free(&line);
}

TEST(the_side_behind_takes_a_third_repetition)
{
    struct line line = line_of("W:WK32,K31,K30:BK1", "32-28 1-6 28-32");
    const struct search_request request = {.level = LEVEL_EXPERT, .depth = 8, .classic = true};
    ck_assert_int_lt(search(&line, request)->lines[0].score, -SCORE_PIECE);
    line_free(&line);

    line = line_of("W:WK32,K31,K30:BK1", "32-28 1-5 28-32 5-1 32-28 1-6 28-32");
    ck_assert_str_eq(best_move(&line, request), "6-1");
    ck_assert_int_eq(search(&line, request)->lines[0].score, 0);
    line_free(&line);
}

/* No short list of moves leads to 79 quiet plies, so the count is set by hand. */
static struct line line_before_the_limit(const char *position)
{
    struct line line = line_of(position, "");
    const struct line_step start = line.steps[0];
    struct move_list legal;
    line.game->rules.generate(&start.position, &legal);
    for (int ply = 1; ply <= 79; ply++) {
        line_play(&line, legal.moves[0]);
        line.steps[ply] = start;
        line.steps[ply].quiet_plies = ply;
    }
    return line;
}

TEST(the_side_ahead_moves_a_man_rather_than_reach_the_limit)
{
    struct line line = line_before_the_limit("W:WK29,K30,K31,28:BK1");
    ck_assert_str_eq(best_move(&line, (struct search_request){.level = LEVEL_EXPERT, .depth = 6}),
                     "28-24");
    line_free(&line);
}

TEST(a_win_on_the_last_ply_before_the_limit_is_a_win)
{
    struct line line = line_before_the_limit("B:W5:BK6");
    const struct search_request request = {.level = LEVEL_EXPERT, .depth = 4};
    ck_assert_int_eq(score_win_in(search(&line, request)->lines[0].score), 1);
    line_free(&line);
}
