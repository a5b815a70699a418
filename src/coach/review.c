/* A review works back from the end of the game. Only the moves that were not played are searched:
 * the played one is worth what the position after it is, which is known by then. So the chances
 * after a move are those before the next, and every fall is charged to a move. */
#include "coach/review.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "coach/judge.h"

#include <math.h>
#include <stdlib.h>

/* A move that seems to give up chances is looked at again, since the other move may only hide the
 * same fall from a short search. */
static const struct {
    double loss;  /* that calls for this look */
    double share; /* of the limits */
} looks[] = {{0, 0.5}, {0.04, 2}, {0.08, 8}, {INFINITY, 24}};

enum {
    LOOKS = COUNT_OF(looks),
    LONG_LOOK = 2,          /* its index */
    LONG_LOOKS = 4,         /* a game gets so many of those, */
    PLIES_A_LONG_LOOK = 16, /* and one more for so many of its plies */
    INQUEST_SHARES = 120    /* of the limits, for a defeat that no mistake accounts for */
};

static const double clear_lead = 0.7; /* of the chances */
static const double least_slip = 0.02;

/* What is known of the position after so many plies. */
struct station {
    struct search_line other; /* the best of the moves not played; of length 0 where none is */
    int looks;                /* that it has had */
};

struct jury {
    struct review *review;
    const struct review_job *job;
    struct station *stations; /* one more than the plies */
    int *due;                 /* the stations to work on next */
    int due_count;
    int long_looks; /* that are left */
    double inquest; /* likewise, in shares */
    int begun;      /* pieces of work, before those that are due */
    int threads;
    struct analyst analysts[MAX_PARALLEL_THREADS];
};

static bool is_stopped(const struct review_job *job)
{
    return job->limits.stop != NULL && *job->limits.stop;
}

/* How much work follows the first looks is not known, so the count only nears the total. */
static void report(const struct jury *jury, int begun)
{
    const int64_t plies = jury->review->line->plies;
    if (jury->job->report != NULL)
        jury->job->report((int)(plies * begun / (begun + plies / 2 + 1)), (int)plies,
                          jury->job->context);
}

static void look(void *context, size_t item, int thread)
{
    struct jury *jury = context;
    const struct line *whole = jury->review->line;
    struct line line = *whole;
    line.plies = jury->due[item];
    struct station *station = &jury->stations[line.plies];
    if (is_stopped(jury->job))
        return;
    if (thread == 0)
        report(jury, jury->begun + (int)item);
    struct move_list others = {0};
    const bool last = line.plies == whole->plies;
    if (!last)
        others =
            moves_other_than(line.game, line_position(&line), whole->steps[line.plies + 1].move);
    const double share = looks[station->looks++].share;
    if (last ? line_ending(&line) != ENDING_NONE : others.count == 0)
        return;
    evidence_begin(&jury->analysts[thread]);
    station->other = evidence_search(&jury->analysts[thread], &line, last ? NULL : &others, share);
}

static void grade_backward(struct jury *jury)
{
    const struct line *line = jury->review->line;
    struct search_line end = jury->stations[line->plies].other;
    if (line_ending(line) == ENDING_ON_BOARD)
        end.score =
            line_result(line) == result_win_for(line_position(line)->turn) ? SCORE_WIN : -SCORE_WIN;
    const struct search_line *rest = &end;
    for (int ply = line->plies; ply > 0; ply--) {
        struct judgement *judgement = &jury->review->judgements[ply - 1];
        const struct search_line played = search_line_behind(line->steps[ply].move, rest);
        judgement_grade(judgement, line->game, &played, &jury->stations[ply - 1].other);
        rest = &judgement->better.best;
    }
}

/* 1 where the score of the ply's mover has White clearly ahead, -1 for Black, or else 0. */
static int leader(const struct review *review, int ply, int score)
{
    const double white =
        score_chances(review->line->game, review_mover(review, ply) == SIDE_WHITE ? score : -score);
    return (white >= clear_lead) - (white <= 1 - clear_lead);
}

/* Whether the ply's mover is the side that such a leader leaves behind. */
static bool is_loser(const struct review *review, int ply, int leading)
{
    return leading == (review_mover(review, ply) == SIDE_WHITE ? -1 : 1);
}

static bool wants_look(const struct jury *jury, int station, int look)
{
    return jury->stations[station].looks == look &&
           jury->review->judgements[station].loss >= looks[look].loss;
}

/* Lists the stations that want a second look, or else the greatest loss of each side that wants
 * a long one. */
static void choose_due(struct jury *jury)
{
    const struct judgement *judgements = jury->review->judgements;
    int greatest[SIDES] = {-1, -1};
    jury->due_count = 0;
    for (int station = jury->review->line->plies - 1; station >= 0; station--) {
        int *rival = &greatest[review_mover(jury->review, station + 1)];
        if (wants_look(jury, station, 1))
            jury->due[jury->due_count++] = station;
        else if (wants_look(jury, station, LONG_LOOK) &&
                 (*rival < 0 || judgements[station].loss > judgements[*rival].loss))
            *rival = station;
    }
    if (jury->due_count > 0 || jury->long_looks <= 0)
        return;
    for (int side = 0; side < SIDES; side++)
        if (greatest[side] >= 0)
            jury->due[jury->due_count++] = greatest[side];
    jury->long_looks -= jury->due_count;
}

/* Where best play draws, a defeat takes a mistake. While the loser has none, this lists the slip of
 * that side which is greatest for the cost of its next look. Slips that were made in a position
 * lost already then prove to be none, and their losses gather on the move that did it. */
static void choose_for_inquest(struct jury *jury)
{
    const struct review *review = jury->review;
    const int last = review->line->plies;
    const int outcome = leader(review, last, review_at(review, last)->score);
    if (outcome == 0 || review->line->game->rules.repetition_limit == 0)
        return;
    int chosen = -1;
    double most = 0;
    for (int station = 0; station < last; station++) {
        const struct judgement *judgement = &review->judgements[station];
        const int look = jury->stations[station].looks;
        if (!is_loser(review, station + 1, outcome))
            continue;
        if (judgement->verdict >= VERDICT_MISTAKE)
            return;
        if (look < LOOKS && looks[look].share <= jury->inquest && judgement->loss >= least_slip &&
            judgement->loss / looks[look].share > most) {
            most = judgement->loss / looks[look].share;
            chosen = station;
        }
    }
    if (chosen < 0)
        return;
    jury->inquest -= looks[jury->stations[chosen].looks].share;
    jury->due[jury->due_count++] = chosen;
}

static void find_reasons(void *context, size_t item, int thread)
{
    struct jury *jury = context;
    struct judgement *judgement = &jury->review->judgements[item];
    if (is_stopped(jury->job) || move_equal(judgement->move, judgement->better.best.moves[0]))
        return;
    evidence_begin(&jury->analysts[thread]);
    judgement_find_reasons(&jury->analysts[thread], &jury->review->line->steps[item], judgement);
}

static void deliberate(struct jury *jury)
{
    const int plies = jury->review->line->plies;
    jury->long_looks = LONG_LOOKS + plies / PLIES_A_LONG_LOOK;
    jury->inquest = INQUEST_SHARES;
    /* All rests on the last position, and no hindsight helps there. */
    jury->stations[plies].looks = LONG_LOOK;
    for (int station = plies; station >= 0; station--)
        jury->due[jury->due_count++] = station;
    while (jury->due_count > 0 && !is_stopped(jury->job)) {
        parallel_each(jury->threads, (size_t)jury->due_count, look, jury);
        jury->begun += jury->due_count;
        grade_backward(jury);
        choose_due(jury);
        if (jury->due_count == 0)
            choose_for_inquest(jury);
    }
    parallel_each(jury->threads, (size_t)plies, find_reasons, jury);
}

/* The last mistake that made the game what it was in the end. Where the game slid there by lesser
 * faults it is the loser's greatest since, and otherwise the greatest of all. */
static int find_turning_point(const struct review *review)
{
    const int last = review->line->plies;
    int greatest = 0;
    int losers = 0;
    for (int ply = last; ply > 0; ply--) {
        const struct judgement *judgement = review_at(review, ply);
        const int outcome = leader(review, last, review_at(review, last)->score);
        const bool turns = leader(review, ply, judgement->score) == outcome &&
                           leader(review, ply, judgement->better.best.score) != outcome;
        if (judgement->verdict < VERDICT_MISTAKE) {
            if (turns && losers > 0)
                return losers;
            continue;
        }
        if (turns)
            return ply;
        if (greatest == 0 || judgement->loss > review_at(review, greatest)->loss)
            greatest = ply;
        if (is_loser(review, ply, outcome) &&
            (losers == 0 || judgement->loss > review_at(review, losers)->loss))
            losers = ply;
    }
    return greatest;
}

static bool judge_all(struct jury *jury, struct error *error)
{
    const struct line *line = jury->review->line;
    const struct review_job *job = jury->job;
    const struct analyst_limits limits = coach_limits(job->limits);
    jury->threads = parallel_threads(job->jobs < line->plies ? job->jobs : line->plies);
    jury->stations = xcalloc((size_t)line->plies + 1, sizeof *jury->stations);
    jury->due = xcalloc((size_t)line->plies + 1, sizeof *jury->due);
    bool ready = jury->stations != NULL && jury->due != NULL;
    if (!ready)
        out_of_memory();
    for (int i = 0; ready && i < jury->threads; i++)
        ready = analyst_prepare(&jury->analysts[i], line->game, job->tables, &limits, error);
    if (ready && line->plies > 0)
        deliberate(jury);
    for (int i = 0; i < jury->threads; i++)
        analyst_free(&jury->analysts[i]);
    free(jury->stations);
    free(jury->due);
    return ready &&
           (!is_stopped(job) || error_set(error, "interrupted", "The review was stopped."));
}

bool review_line(struct review *review, const struct line *line, const struct review_job *job,
                 struct error *error)
{
    *review = (struct review){
        .line = line, .judgements = xcalloc((size_t)line->plies + 1, sizeof *review->judgements)};
    if (review->judgements == NULL)
        return out_of_memory();
    if (!judge_all(&(struct jury){.review = review, .job = job}, error)) {
        review_free(review);
        return false;
    }
    review->turning_point = find_turning_point(review);
    return true;
}

void review_free(struct review *review)
{
    free(review->judgements);
    *review = (struct review){0};
}

double review_white_chances(const struct review *review, int ply)
{
    const double chances = score_chances(review->line->game, review_at(review, ply)->score);
    return review_mover(review, ply) == SIDE_WHITE ? chances : 1 - chances;
}
