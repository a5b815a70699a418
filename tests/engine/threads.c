#include "common.h"

static void stop_at_depth_eight(const struct search_result *result, void *context)
{
    if (result->depth == 8)
        atomic_store((atomic_bool *)context, true);
}

TEST_EACH(threads_stop_when_told_and_give_a_legal_line, GAME_COUNT)
{
    atomic_bool stop = false;
    struct line line = line_of(games_at(row)->name, "");
    const struct search_result *result =
        search(&line, (struct search_request){.level = LEVEL_EXPERT,
                                              .threads = 3,
                                              .stop = &stop,
                                              .report = stop_at_depth_eight,
                                              .context = &stop});
    ck_assert_int_ge(result->depth, 8);
    ck_assert_int_lt(result->depth, MAX_SEARCH_DEPTH);
    struct position position = *line_position(&line);
    for (int i = 0; i < result->lines[0].length; i++) {
        struct move_list legal;
        line.game->rules.generate(&position, &legal);
        ck_assert_int_ge(move_list_find(&legal, result->lines[0].moves[i]), 0);
        position = game_after(line.game, &position, result->lines[0].moves[i]);
    }
    line_free(&line);
}

TEST(a_search_that_is_stopped_before_it_begins_still_has_a_move)
{
    const atomic_bool stop = true;
    struct line line = line_of("4p3/3P4/8/p7/8/8/8/6PP b", "");
    ck_assert_str_eq(
        best_move(&line,
                  (struct search_request){.level = LEVEL_EXPERT, .threads = 2, .stop = &stop}),
        "e8xd7");
    line_free(&line);
}
