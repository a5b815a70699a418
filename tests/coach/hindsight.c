/* A review works back from the end. */
#include "fixture.h"

#include "base/random.h"
#include "coach/review.h"

#include <math.h>

static struct review review_of(const struct line *line, uint64_t nodes, int jobs)
{
    const struct review_job job = {.limits.nodes = nodes, .jobs = jobs};
    struct review review;
    struct error error;
    require(review_line(&review, line, &job, &error), "%s", error.message);
    return review;
}

TEST_EACH(the_chances_after_a_move_are_those_before_the_next, 2)
{
    struct line line = line_from(row == 0 ? "checkers" : "breakthrough");
    struct random random = {3};
    while (line_ending(&line) == ENDING_NONE && line.plies < 30)
        line_play(&line, line_random_move(&line, &random));
    struct review review = review_of(&line, 300, 1);
    struct review shared = review_of(&line, 300, 3);
    for (int ply = 1; ply < line.plies; ply++) {
        const double after = score_chances(line.game, review_at(&review, ply)->score);
        const double next =
            score_chances(line.game, review_at(&review, ply + 1)->better.best.score);
        ck_assert(fabs(after + next - 1) < 1e-9);
        const struct sentence alone = review_comment(&review, ply);
        const struct sentence together = review_comment(&shared, ply);
        ck_assert_str_eq(alone.text, together.text);
    }
    review_free(&review);
    review_free(&shared);
    line_free(&line);
}

TEST(a_fall_that_the_search_sees_only_later_is_charged_to_the_move)
{
    struct line line = line_from(BEFORE_SHOT);
    line_add(&line, "24-20 11-16 20x11 8x15x24");
    struct review review = review_of(&line, 1, 1);
    ck_assert_int_ge(review_at(&review, 1)->verdict, VERDICT_MISTAKE);
    ck_assert_int_eq(review.turning_point, 1);
    review_free(&review);
    line_free(&line);
}

TEST(a_repeated_position_is_explained_once)
{
    struct line line = line_from("B:W19,20,29,30,K27:BK5,4,8,11,12");
    line_add(&line, "5-1 27-31 1-5 31-27 5-1");
    struct review review = review_of(&line, 10000, 1);
    const struct sentence first = review_comment(&review, 1);
    const struct sentence second = review_comment(&review, 5);
    assert_contains(first.text, "Better was 11-16");
    assert_contains(second.text, "The position and the move repeat 1. 5-1.");
    assert_lacks(second.text, "11-16");
    review_free(&review);
    line_free(&line);
}

/* White leaves an intruder alone, Black lets the chance go, and White then loses for good. */
TEST(the_turning_point_is_no_mistake_that_was_forgiven)
{
    struct line line = line_from("pppppppp/8/8/8/8/8/3p4/PPPPPPPP w");
    line_add(&line, "a1-a2 a8-a7 b1-b2 d2xe1");
    struct review review = review_of(&line, 2000, 1);
    ck_assert_int_eq(review_at(&review, 1)->verdict, VERDICT_BLUNDER);
    ck_assert_int_eq(review.turning_point, 3);
    review_free(&review);
    line_free(&line);
}
