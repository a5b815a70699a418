/* The review of a game: a grade for each move, and the turning point. */
#ifndef BACKRANK_COACH_REVIEW_H
#define BACKRANK_COACH_REVIEW_H

#include "coach/coach.h"
#include "practice/career.h"
#include "record/record.h"
#include "view/screen.h"

#include <stdio.h>

#define REVIEW_SECONDS 0.1 /* for each move, by default */

struct review_job {
    struct analyst_limits limits; /* for each move, as `coach_limits` takes them */
    struct endgames *tables;      /* or NULL */
    int jobs;                     /* moves to judge at a time */
    bool grades_only; /* no reasons are looked for, which saves much of a quick review's time */
    /* Unless NULL, told on the caller's thread how far the work has come, in moves. */
    void (*report)(int done, int total, void *context);
    void *context;
};

/* A zeroed one may be freed. */
struct review {
    const struct line *line;      /* borrowed */
    struct judgement *judgements; /* that of ply 1 first */
    int ballot_plies;  /* the first, which make up a ballot of the deck: they count as good */
    int turning_point; /* the ply that decided the game, or 0 where no mistake did */
};

/* Judges every move of the line, so that the score after one is the best score before the next.
 * Fails with the code "interrupted" when it is stopped. */
bool review_line(struct review *review, const struct line *line, const struct review_job *job,
                 struct error *error);

void review_free(struct review *review);

static inline const struct judgement *review_at(const struct review *review, int ply)
{
    return &review->judgements[ply - 1];
}

/* The side that played this ply. */
static inline enum side review_mover(const struct review *review, int ply)
{
    return review->line->steps[ply - 1].position.turn;
}

/* What there is to say of a move. What was said of the side's last fault, or in the same position,
 * is not said again. */
struct sentence review_comment(const struct review *review, int ply);

/* A faulty move, to be played out on a board. */
struct review_moment {
    struct search_line punishment; /* from the position after it, until the cost shows; or empty */
    struct search_line better;     /* from the position before it, until its point shows */
    struct sentence cost;          /* one short sentence, with no moves in it */
    uint64_t squares;              /* where the cost shows, at the end of the punishment */
};

struct review_moment review_moment(const struct review *review, int ply);

/* Gives each faulty move of the line reviewed, as far as the record has that line, a mark, a
 * comment and the better line as a variation. A review of the main line also leaves its chances.
 * These replace an earlier review's, and what a person wrote or changed stays. */
bool review_annotate(const struct review *review, struct record *record, struct error *error);

/* Takes what reviews left out of every line of the record. What a person wrote or changed stays. */
void review_clear(struct record *record);

/* Whether the move bears a review's comment. */
bool review_has_faulted(const struct node *node);

/* Counts the side's moves by their verdicts. */
void review_tally(const struct review *review, enum side side, int counts[VERDICTS]);

/* "2 inaccuracies". */
struct word verdict_count_name(enum verdict verdict, int count);

/* Prints the faulty moves, the graph and a summary. */
void review_print(const struct surface *surface, const struct review *review);

/* Fills in what was played at this ply, and returns whether it is bad enough to practise. */
bool mistake_from_review(const struct review *review, int ply, struct mistake *mistake);

#endif
