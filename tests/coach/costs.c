/* What a faulty move is said to cost, and the audit's reading of the coach's words. */
#include "fixture.h"

#include "base/random.h"
#include "coach/review.h"
#include "train/wording.h"

#define EMPTY_C4 "pppppppp/1p2pp1p/1p1p2p1/1p6/1P6/3PP2P/PP3P1P/PPPPPPPP w"
#define LONE_STEP "pppppppp/pp1ppppp/2p5/8/1P6/8/P1PPPPPP/PPPPPPPP w"
#define OPEN_ROW "W:W9,19,20,24,25,30,31:B1,3,5,8,12,14,18"
#define RACE "ppp5/8/P1P5/8/8/7p/8/5PPP w"

static struct review review_of(const struct fixture *fixture, uint64_t nodes)
{
    const struct review_job job = {.limits.nodes = nodes, .tables = fixture->tables, .jobs = 1};
    struct review review;
    struct error error;
    require(review_line(&review, &fixture->line, &job, &error), "%s", error.message);
    return review;
}

static const struct {
    const char *position;
    const char *move;
    const char *cost;
    int plies; /* of the punishment, or 0 for any number */
} costs[] = {
    {BEFORE_SHOT, "24-20", "It loses a man.", 3},
    {LONE_STEP, "b4-b5", "It loses a piece.", 1},
    {"pppppppp/8/8/8/8/8/3p4/PPPPPPPP w", "a1-a2", "It loses the game.", 1},
    {"pppppppp/pp1ppppp/8/2p5/1P6/8/P1PPPPPP/PPPPPPPP w", "b4-a5",
     "It misses a chance to win a piece.", 0},
    {OPEN_ROW, "31-26", "It is likely to ", 0},
};

TEST_EACH(a_moment_has_its_cost_and_the_line_that_shows_it, COUNT_OF(costs))
{
    struct fixture fixture = fixture_open(costs[row].position, costs[row].move);
    struct review review = review_of(&fixture, 5000);
    const struct review_moment moment = review_moment(&review, 1);
    assert_contains(moment.cost.text, costs[row].cost);
    ck_assert(costs[row].plies == 0 || moment.punishment.length == costs[row].plies);
    ck_assert_int_gt(moment.better.length, 0);
    review_free(&review);
    fixture_close(&fixture);
}

static const struct {
    const char *moves;
    int ungraded;
} openings[] = {
    {"9-13 21-17 6-9 25-21", 3},
    {"10-14 22-18 12-16 24-20", 3},
    {"9-13 22-18 11-16 18-14", 3},
    {"9-14 21-17 14x21 22-17", 0}, /* barred */
    {"9-13 21-17", 0},
};

TEST_EACH(the_moves_of_a_ballot_are_not_graded, COUNT_OF(openings))
{
    struct fixture fixture = fixture_open("checkers", openings[row].moves);
    struct review review = review_of(&fixture, 1000);
    ck_assert_int_eq(review.ballot_plies, openings[row].ungraded);
    for (int ply = 1; ply <= review.ballot_plies; ply++) {
        struct mistake mistake;
        const struct sentence comment = review_comment(&review, ply);
        ck_assert(review_at(&review, ply)->loss == 0);
        ck_assert(!mistake_from_review(&review, ply, &mistake));
        assert_contains(comment.text, "part of a ballot");
    }
    review_free(&review);
    fixture_close(&fixture);
}

TEST_EACH(a_winning_line_that_stops_short_says_so, 2)
{
    struct fixture fixture = fixture_open(row == 0 ? RACE : "W:WK29,K30:BK1", "");
    struct reason reason;
    coach_hint(&fixture.coach, &fixture.line, &reason);
    const struct sentence hint = reason_as_hint(fixture.line.game, &reason);
    assert_contains(hint.text, "wins by force");
    ck_assert_int_eq(occurrences(hint.text, ", and so on."), row);
    fixture_close(&fixture);
}

/* Each is a hint, or with a move, an objection to it. */
static const struct {
    bool sound;
    const char *position;
    const char *move;
    const char *words;
} texts[] = {
    {true, SHOT, NULL, "11-16 gives one man and takes two: 20x11 8x15x24. Idea: shot."},
    {false, SHOT, NULL, "11-16 gives one man and takes three: 20x11 8x15x24."},
    {false, SHOT, NULL, "11-16 gives one man and takes two: 20x11 8x15x22."},
    {false, SHOT, NULL, "11-16 is a fine move."},
    {false, SHOT, NULL, "1-5 threatens 5-9, which wins a man."},
    {false, SHOT, NULL, "1-5 is the only move that gives no piece away."},
    {false, SHOT, NULL, "1-5 meets White's threat to win a piece with 29-25."},
    {false, EMPTY_C4, NULL, "b2-c3 attacks c4, which makes it two attackers against one defender."},
    {true, EMPTY_C4, NULL,
     "b2-c3 prepares a step to c4, where a piece would now have one defender against one "
     "attacker."},
    {false, EMPTY_C4, NULL, "b2-c3 defends d3, which had no defender."},
    {true, RACE, NULL, "a6-a7 wins by force within 3 moves: b8xa7 c6-c7, and so on."},
    {false, RACE, NULL, "a6-a7 wins by force within 3 moves: b8xa7 c6-c7."},
    {true, LONE_STEP, "b4-b5",
     "It goes to b5 with no defender, and allows c6xb5, which wins a piece."},
    {false, LONE_STEP, "b4-a5", "It is likely to lose a piece: c6-c5 a2-a3."},
    {false, LONE_STEP, "b4-a5", "It is likely to let a runner through on c5: c6-c5."},
    {false, LONE_STEP, "b4-a5", "It misses a chance to win a piece. Better was a2-a3."},
    {true, OPEN_ROW, "31-26",
     "It opens the back row on 31, and is likely to let Black crown a man on 31: 18-23 19-15 23-27 "
     "24-19 27-31."},
    {true, "W:WK22,27,32:B1,5,14", "22-18", "It is likely to lose a king for a man: 14x23 27x18."},
    {false, "W:W22,27,32:B1,5,14", "22-18", "It is likely to lose a king for a man: 14x23 27x18."},
    {false, OPEN_ROW, "31-26", "It opens the back row on 31. The likely answer is 1-6, then 9x2."},
    {false, OPEN_ROW, "31-26", "It is likely to let Black crown a man on 31: 18-23 19-15 23-27."},
};

TEST_EACH(the_audit_tells_true_words_from_untrue, COUNT_OF(texts))
{
    struct fixture fixture = fixture_open(texts[row].position, "");
    const struct move move =
        texts[row].move != NULL ? fixture_move(&fixture, texts[row].move) : (struct move){0};
    struct wording_tally tally = {0};
    fixture.coach.limits.nodes = 2000;
    ck_assert(freopen("printed", "w", stdout) != NULL);
    const bool concrete =
        wording_check(&fixture.coach, &fixture.line, texts[row].move != NULL ? &move : NULL,
                      texts[row].words, &tally);
    ck_assert_int_eq(tally.contradicted, !texts[row].sound);
    ck_assert_int_eq(concrete, texts[row].sound && texts[row].move != NULL);
    fixture_close(&fixture);
}

/* A review's comments are found again by their words. */
TEST_EACH(whatever_a_review_says_can_be_cleared, 2)
{
    struct fixture fixture = fixture_open(row == 0 ? "checkers" : "breakthrough", "");
    line_play_random(&fixture.line, 24, &(struct random){5});
    struct review review = review_of(&fixture, 500);
    struct record record;
    struct error error;
    record_begin(&record, fixture.line.game, &fixture.line.steps[0].position);
    struct node *node = record.root;
    for (int ply = 1; ply <= fixture.line.plies; ply++)
        node = node_add(node, fixture.line.steps[ply].move, &error);
    ck_assert(review_annotate(&review, &record, &error));
    int faults = 0;
    for (const struct node *at = node; at != record.root; at = at->parent)
        faults += review_has_faulted(at);
    ck_assert_int_gt(faults, 2);
    review_clear(&record);
    for (const struct node *at = node; at != record.root; at = at->parent)
        ck_assert_pstr_eq(at->comment, NULL);
    record_free(&record);
    review_free(&review);
    fixture_close(&fixture);
}
