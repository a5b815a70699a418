/* What the coach says of wins. */
#include "coach/evidence.h"
#include "fixture.h"

#include "base/random.h"
#include "coach/review.h"

#define TWO_KINGS_AGAINST_ONE "W:WK29,K30:BK1"

enum {
    FAR_PLIES = 21
};

/* Plays kings' moves that repeat no position and keep the tables' win far off. */
static bool dawdle(struct fixture *fixture, struct random *random, int plies)
{
    struct line *line = &fixture->line;
    const int before = line->plies;
    for (int try = 0; try < 8 && line->plies < plies; try++) {
        line_play(line, line_random_move(line, random));
        if (line_repetitions(line) > 1 ||
            endgames_probe(fixture->tables, line_position(line)).plies < FAR_PLIES ||
            !dawdle(fixture, random, plies))
            line_rewind(line, before);
    }
    return line->plies == plies;
}

static const int quiet_runs[] = {20, 56, 70, 78};

TEST_EACH(no_win_is_claimed_that_the_40_move_rule_takes_away, COUNT_OF(quiet_runs))
{
    struct fixture fixture = fixture_open(TWO_KINGS_AGAINST_ONE, "");
    ck_assert(dawdle(&fixture, &(struct random){1}, quiet_runs[row]));
    /* With one piece to take, the quickest win is also the first capture. */
    const int plies = endgames_probe(fixture.tables, line_position(&fixture.line)).plies;
    const bool in_time = quiet_runs[row] + plies <= fixture.line.game->rules.quiet_limit;
    struct reason reason;
    struct explanation explanation;
    coach_hint(&fixture.coach, &fixture.line, &reason);
    coach_explain(&fixture.coach, &fixture.line, &explanation);
    ck_assert_int_eq(reason.promise.kind == PROMISE_WIN, in_time);
    assert_contains(reason.effect.text, in_time ? "wins by force" : "the 40-move rule");
    assert_contains(explanation.findings[0].words.text,
                    in_time ? "wins by force" : "the 40-move rule");
    fixture_close(&fixture);
}

TEST(a_review_charges_no_move_with_a_win_that_was_gone_already)
{
    struct fixture fixture = fixture_open(TWO_KINGS_AGAINST_ONE, "");
    ck_assert(dawdle(&fixture, &(struct random){1}, 80));
    const struct review_job job = {.limits.nodes = 200, .tables = fixture.tables, .jobs = 1};
    struct review review;
    struct error error;
    ck_assert(review_line(&review, &fixture.line, &job, &error));
    ck_assert_int_gt(review.turning_point, 0);
    ck_assert_int_eq(review_mover(&review, review.turning_point), SIDE_WHITE);
    for (int ply = 80 - FAR_PLIES + 2; ply <= 80; ply++)
        ck_assert_int_eq(review_at(&review, ply)->better.best.score, 0);
    review_free(&review);
    fixture_close(&fixture);
}

TEST(only_the_shortest_length_of_a_win_is_given)
{
    struct fixture fixture = fixture_open("ppp5/8/P1P5/8/8/7p/8/5PPP w", "");
    const struct position *position = line_position(&fixture.line);
    ck_assert_int_eq(wins_length(&fixture.coach, position, SCORE_WIN - 5), 5);
    ck_assert_int_eq(wins_length(&fixture.coach, position, SCORE_WIN - 9), 0);
    struct search_line slow = {.score = SCORE_WIN - 9};
    wins_hasten(&fixture.coach, fixture.line.steps, &slow);
    ck_assert_int_eq(score_win_in(slow.score), 5);
    ck_assert_int_gt(slow.length, 0);
    fixture_close(&fixture);
}

static const char *const won[] = {"6p1/1p4p1/1p1p1pp1/4p1P1/P2PPPP1/8/8/1PP5 w",
                                  "W:WK10,20,21,22,27:B12,16", "B:WK21:BK1,K9"};

TEST_EACH(a_counted_win_comes_nearer_with_each_move_of_its_line, COUNT_OF(won))
{
    struct fixture fixture = fixture_open(won[row], "");
    int last = INT32_MAX;
    while (line_ending(&fixture.line) == ENDING_NONE) {
        struct reason reason;
        coach_hint(&fixture.coach, &fixture.line, &reason);
        ck_assert_int_lt(reason.win_plies, last);
        last = reason.win_plies > 0 ? reason.win_plies : last;
        for (int ply = 0; ply < SIDES && ply < reason.best.length; ply++)
            line_play(&fixture.line, reason.best.moves[ply]);
    }
    ck_assert_int_eq(last, 1);
    fixture_close(&fixture);
}

/* In each, a capture wins the game: at once, for the side not to move, and by leaving a runner. */
static const char *const deadly[] = {"pppppppp/3P4/8/8/8/8/8/PPPPPPPP w",
                                     "pppppppp/3P4/8/8/8/8/8/PPPPPPPP b",
                                     "6pp/1p6/2P5/8/8/8/8/PPPP4 w"};

TEST_EACH(a_move_that_wins_the_game_is_not_said_to_win_a_piece, COUNT_OF(deadly))
{
    struct fixture fixture = fixture_open(deadly[row], "");
    struct explanation explanation;
    coach_explain(&fixture.coach, &fixture.line, &explanation);
    ck_assert_int_gt(explanation.count, 0);
    for (int i = 0; i < explanation.count; i++)
        if (explanation.promises[i].side == SIDE_WHITE)
            ck_assert_int_ne(explanation.promises[i].kind, PROMISE_LEAD);
    fixture_close(&fixture);
}
