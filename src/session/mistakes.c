/* A review's way into the record, and the moves that it or anyone else has marked as faulty. */
#include "base/memory.h"
#include "coach/review.h"
#include "session/edit.h"

#include <stdlib.h>

struct held_review {
    struct line line;
    struct review review;
};

bool session_hold_review(struct session *session, struct review *review)
{
    struct held_review *held = xcalloc(1, sizeof *held);
    if (!held || !line_copy(&held->line, review->line)) {
        free(held);
        review_free(review);
        return out_of_memory();
    }
    held->review = *review;
    held->review.line = &held->line;
    *review = (struct review){0};
    session_drop_review(session);
    session->review = held;
    return true;
}

bool session_keep_review(struct session *session, bool undoable, struct error *error)
{
    if (!session->review)
        return true;
    struct record annotated = {0};
    const bool kept =
        record_copy(&annotated, &session->record, error) &&
        review_annotate(&session->review->review, &annotated, error) &&
        session_replace_record(session, undoable ? "the review's notes" : NULL, &annotated, error);
    record_free(&annotated);
    session_drop_review(session);
    return kept;
}

void session_drop_review(struct session *session)
{
    if (!session->review)
        return;
    review_free(&session->review->review);
    line_free(&session->review->line);
    free(session->review);
    session->review = NULL;
}

/* A review leaves a player's own mark alone. */
static bool is_mistake(const struct node *node)
{
    return node_is_marked_bad(node) || node_strength(node) == STRENGTH_DUBIOUS ||
           review_has_faulted(node);
}

static struct node *mistake_after(struct node *node)
{
    do
        node = node->next;
    while (node && !is_mistake(node));
    return node;
}

struct node *session_first_mistake(const struct session *session)
{
    return mistake_after(session->record.root);
}

struct node *session_next_mistake(const struct session *session)
{
    for (int ply = session->cursor->ply + 1; ply <= session->tip->ply; ply++)
        if (is_mistake(session->nodes[ply]))
            return session->nodes[ply];
    struct node *node = node_branch_point(session->cursor);
    /* Whoever is in a variation has seen the move that it replaces. */
    return mistake_after(node == session->cursor ? node : node->next);
}

struct node *session_previous_mistake(const struct session *session)
{
    struct node *node = session->cursor->parent;
    while (node && !is_mistake(node))
        node = node->parent;
    return node;
}
