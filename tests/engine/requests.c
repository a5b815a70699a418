/* Levels, limits and the other parts of a request. */
#include "common.h"

#include "engine/level.h"

TEST_EACH(every_level_takes_a_win_in_one, 2 * LAST_LEVEL)
{
    struct line line =
        line_of(row % 2 == 0 ? "p1p5/7P/8/2pp4/2PP4/8/8/PPP5 w" : "B:W5:BK6,11,12,K29", "");
    for (uint64_t seed = 0; seed < 30; seed++) {
        const struct search_request request = {.level = (enum level)(LOWEST_LEVEL + row / 2),
                                               .nodes = 1000,
                                               .seed = seed,
                                               .playing = true};
        const struct position after =
            game_after(line.game, line_position(&line), search(&line, request)->lines[0].moves[0]);
        ck_assert_int_ne(line.game->rules.outcome(&after, NULL), RESULT_UNFINISHED);
    }
    line_free(&line);
}

TEST_EACH(a_level_depends_on_its_seed_and_not_on_earlier_searches, TOP_LEVEL - 1)
{
    static struct search_result result;
    struct error error;
    struct line line = line_of("breakthrough", "e2-e3 d7-d6");
    struct engine *engine = engine_new(line.game, 4, &error);
    engine_search(engine, &line, &(struct search_request){.level = LEVEL_EXPERT, .nodes = 5000},
                  &result);
    const struct search_request request = {.level = (enum level)(LOWEST_LEVEL + row), .seed = 5};
    engine_search(engine, &line, &request, &result);
    const struct search_result *fresh = search(&line, request);
    ck_assert(move_equal(result.lines[0].moves[0], fresh->lines[0].moves[0]));
    ck_assert_int_eq(result.lines[0].score, fresh->lines[0].score);
    ck_assert_uint_eq(result.nodes, fresh->nodes);
    engine_free(engine);
    line_free(&line);
}

TEST_EACH(openings_vary_with_the_seed, GAME_COUNT *LAST_LEVEL)
{
    uint64_t first_end = 0;
    bool varied = false;
    for (uint64_t seed = 0; seed < 10 && !varied; seed++) {
        const struct search_request request = {.level = (enum level)(LOWEST_LEVEL + row / 2),
                                               .nodes = 2000,
                                               .seed = seed,
                                               .playing = true};
        struct line line = line_of(games_at(row % 2)->name, "");
        while (line.plies < 4)
            line_play(&line, search(&line, request)->lines[0].moves[0]);
        const uint64_t end = position_hash(line_position(&line));
        first_end = seed == 0 ? end : first_end;
        varied = end != first_end;
        line_free(&line);
    }
    ck_assert(varied);
}

TEST(limits_on_nodes_and_depth_hold)
{
    struct line line = line_of("checkers", "");
    const struct search_result *result =
        search(&line, (struct search_request){.level = LEVEL_EXPERT, .nodes = 3000});
    ck_assert_uint_ge(result->nodes, 3000);
    ck_assert_uint_lt(result->nodes, 3050);
    result = search(&line, (struct search_request){.level = LEVEL_EXPERT, .depth = 5});
    ck_assert_int_eq(result->depth, 5);
    const uint64_t nodes = result->nodes;
    result =
        search(&line, (struct search_request){.level = LEVEL_EXPERT, .enough_nodes = nodes - 1});
    ck_assert_uint_eq(result->nodes, nodes);
    line_free(&line);
}

TEST(several_lines_come_best_first_and_only_from_the_moves_asked_for)
{
    struct line line = line_of("checkers", "");
    struct move_list only;
    line.game->rules.generate(line_position(&line), &only);
    only.count = 4;
    const struct search_result *result = search(
        &line,
        (struct search_request){.level = LEVEL_EXPERT, .depth = 7, .lines = 9, .only = &only});
    ck_assert_int_eq(result->line_count, 4);
    uint64_t seen = 0;
    for (int i = 0; i < result->line_count; i++) {
        ck_assert_int_le(result->lines[i].score, result->lines[i > 0 ? i - 1 : 0].score);
        seen |= bit(move_list_find(&only, result->lines[i].moves[0]) + 1);
    }
    ck_assert_uint_eq(seen, 0x1e);
    line_free(&line);
}

TEST(a_finished_game_has_no_line)
{
    struct line line = line_of("W:W5:BK1", "");
    ck_assert_int_eq(search(&line, (struct search_request){.level = LEVEL_EXPERT})->line_count, 0);
    line_free(&line);
}

TEST_EACH(a_move_never_takes_the_whole_clock, 4)
{
    static const struct search_request clocks[] = {
        {.clock_seconds = 60},
        {.clock_seconds = 0.005, .increment = 2},
        {.clock_seconds = 1, .moves_to_go = 1},
        {.clock_seconds = 1, .seconds = 5},
    };
    struct line line = line_of("checkers", "");
    struct search_request request = clocks[row];
    request.level = LEVEL_EXPERT;
    const struct search_limits limits = level_limits(&line, &request);
    ck_assert_double_gt(limits.time.hard, 0);
    ck_assert_double_lt(limits.time.hard, request.clock_seconds);
    line_free(&line);
}

TEST(a_lower_level_heeds_a_game_clock_but_no_time_for_a_move)
{
    struct line line = line_of("checkers", "");
    struct search_request request = {.level = LEVEL_HARD, .seconds = 0.001};
    ck_assert_double_eq(level_limits(&line, &request).time.hard, 0);
    request.clock_seconds = 1;
    ck_assert_double_gt(level_limits(&line, &request).time.hard, request.seconds);
    ck_assert_double_lt(level_limits(&line, &request).time.hard, request.clock_seconds);
    line_free(&line);
}

TEST(scores_are_put_in_words)
{
    const struct game *game = games_at(0);
    ck_assert_str_eq(score_name(game, 0).text, "+0.00 (50%)");
    ck_assert_str_eq(score_name(game, -4000).text, "-40.00 (1%)");
    ck_assert_str_eq(score_name(game, SCORE_WIN - 5).text, "wins in 3");
    ck_assert_str_eq(score_name(game, 4 - SCORE_WIN).text, "loses in 2");
    ck_assert_str_eq(score_name(game, SCORE_TABLE_WIN).text, "wins");
}
