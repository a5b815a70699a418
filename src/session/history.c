/* The cursor in the record, and the history of the record's changes.
 *
 * One history for moves, results and edits. Each is a patch, which passes between the past and the
 * future as it is swapped with the record.
 *
 * `undo` also removes moves that the history does not end with, such as those of a loaded game.
 * Such a removal goes straight to the future. While it is there, the record is not as the past left
 * it, so the past is out of reach; and if play goes on from there, the past is forgotten. */
#include "session/session.h"

#include "base/memory.h"
#include "coach/review.h"

#include <assert.h>
#include <stdlib.h>

/* The current line, and the cursor on it */

static bool is_on_line(const struct session *session, const struct node *node)
{
    return node->ply <= session->tip->ply && session->nodes[node->ply] == node;
}

static void step_back(struct session *session, int ply)
{
    if (ply >= session->cursor->ply)
        return;
    session->cursor = session->nodes[ply];
    line_rewind(&session->line, ply);
}

static void lay_line(struct session *session, struct node *node)
{
    struct node *tip = node_last(node);
    assert(tip->ply <= RECORD_MAX_PLIES);
    for (node = tip; !is_on_line(session, node); node = node->parent)
        session->nodes[node->ply] = node;
    step_back(session, node->ply);
    session->tip = tip;
}

void session_follow(struct session *session, struct node *node)
{
    lay_line(session, node);
    session->in_variation = node_depth(session->tip) > 0;
}

void session_visit(struct session *session, struct node *node)
{
    if (node == session->tip->next) /* a line that merely grows is spared the walk */
        lay_line(session, node);
    else if (!is_on_line(session, node))
        session_follow(session, node);
    step_back(session, node->ply);
    while (session->cursor != node) {
        struct node *next = session->nodes[session->cursor->ply + 1];
        assert(next->parent == session->cursor);
        line_play(&session->line, next->move);
        session->cursor = next;
    }
    assert(session->line.plies == node->ply && !session->tip->next);
}

bool session_visit_ply(struct session *session, int ply, struct error *error)
{
    if (ply < 0 || ply > session->tip->ply)
        return error_set(error, "no-ply", "there is no ply %d: the game has %d", ply,
                         session->tip->ply);
    session_visit(session, session->nodes[ply]);
    return true;
}

void session_visit_main_line(struct session *session)
{
    step_back(session, node_branch_point(session->cursor)->ply);
    session_follow(session, session->cursor);
    assert(!session->in_variation);
}

/* Revisions */

enum revision_kind {
    REVISION_PLAY, /* a move, or a stated result */
    REVISION_EDIT,
    REVISION_REMOVAL
};

struct revision {
    struct revision *next; /* further from the present */
    enum revision_kind kind;
    const char *name; /* of an edit */
    struct patch patch;
    struct node *cursor, *tip; /* in the state that the patch holds */
    struct node *played;       /* the move, or the one after which the result was stated */
    bool is_result;
    bool unseats;   /* the edit made it a game between people */
    bool redo_more; /* in the future: the same `undo` took the next one too */

    /* While it is being made */
    int depth; /* how many moves within it are being played */
    int plies; /* that the main line had, where a tag counts them */
};

static void push(struct revision **list, struct revision *revision)
{
    revision->next = *list;
    *list = revision;
}

static struct revision *pop(struct revision **list)
{
    struct revision *revision = *list;
    *list = revision->next;
    revision->next = NULL;
    return revision;
}

static void forget(struct revision **list)
{
    while (*list) {
        struct revision *revision = pop(list);
        patch_free(&revision->patch);
        free(revision);
    }
}

void session_forget_history(struct session *session)
{
    forget(&session->future);
    forget(&session->past);
    session->result_undone = false;
}

/* The revision that made the record what it is, or NULL. */
static struct revision *latest(const struct session *session)
{
    return session->future && session->future->kind == REVISION_REMOVAL ? NULL : session->past;
}

/* The current line is then stale, though all its moves still live. */
static void swap(struct session *session, struct revision *revision)
{
    session->changes++;
    session->offers.result = RESULT_UNFINISHED;
    patch_swap(&revision->patch, &session->record);
}

static void return_to(struct session *session, struct node *cursor, struct node *tip)
{
    session_follow(session, tip);
    session_visit(session, cursor);
}

/* Making a revision */

static int counted_plies(const struct record *record)
{
    return record_tag(record, PLY_COUNT_TAG) ? node_last(record->root)->ply : -1;
}

static struct patch *begin(struct session *session, enum revision_kind kind, const char *name)
{
    assert(!session->pending);
    struct revision *revision = xmalloc(sizeof *revision);
    *revision = (struct revision){.kind = kind,
                                  .name = name,
                                  .cursor = session->cursor,
                                  .tip = session->tip,
                                  .unseats = session->computer.plays,
                                  .plies = counted_plies(&session->record)};
    patch_open(&revision->patch, &session->record);
    session->pending = revision;
    return &revision->patch;
}

/* Returns the revision, or NULL after taking back what there was of it. */
static struct revision *finish(struct session *session, bool done)
{
    struct revision *revision = pop(&session->pending);
    struct record *record = &session->record;
    if (done && revision->plies >= 0 && revision->plies != counted_plies(record))
        record_count_plies(record);
    patch_close(&revision->patch, record);
    revision->unseats = revision->unseats && !session->computer.plays;
    if (done) {
        session->changes++;
        if (revision->kind != REVISION_PLAY)
            session->offers.result = RESULT_UNFINISHED;
        return revision;
    }
    patch_swap(&revision->patch, record);
    session->computer.plays = session->computer.plays || revision->unseats;
    return_to(session, revision->cursor, revision->tip);
    forget(&revision);
    return NULL;
}

struct patch *session_begin_edit(struct session *session, const char *name)
{
    return begin(session, REVISION_EDIT, name);
}

struct patch *session_begin_play(struct session *session)
{
    if (!session->pending)
        return begin(session, REVISION_PLAY, NULL);
    session->pending->depth++;
    return &session->pending->patch;
}

bool session_end_change(struct session *session, bool done)
{
    if (session->pending->depth > 0) {
        session->pending->depth--;
        return done;
    }
    struct revision *revision = finish(session, done);
    if (!revision)
        return false;
    if (revision->kind == REVISION_EDIT && !revision->name) {
        /* The history can do without it, unless it may speak of a move that is now gone. */
        if (patch_removes_moves(&revision->patch))
            session_forget_history(session);
        forget(&revision);
        return true;
    }
    if (!latest(session))
        forget(&session->past);
    forget(&session->future);
    session->result_undone = false;
    revision->played = session->cursor;
    revision->is_result = revision->played == revision->cursor;
    push(&session->past, revision);
    return true;
}

/* Edits */

/* The last move of the current line that is still in the tree. */
static struct node *last_move_left(const struct session *session)
{
    int ply = 0;
    for (; ply < session->tip->ply; ply++) {
        const struct node *node = session->nodes[ply]->next;
        while (node && node != session->nodes[ply + 1])
            node = node->alternative;
        if (!node)
            break;
    }
    return session->nodes[ply];
}

bool session_replace_record(struct session *session, const char *name, const struct record *other,
                            struct error *error)
{
    struct patch *patch = session_begin_edit(session, name);
    const bool replaced = patch_assign(patch, &session->record, other, error);
    session_follow(session, last_move_left(session));
    return session_end_change(session, replaced);
}

static const char *edit_name(const struct revision *revision)
{
    return revision ? revision->name : NULL;
}

const char *session_edit_to_undo(const struct session *session)
{
    return edit_name(latest(session));
}

const char *session_edit_to_redo(const struct session *session)
{
    return edit_name(session->future);
}

static void swap_edit(struct session *session, struct revision **from, struct revision **to)
{
    struct revision *revision = pop(from);
    push(to, revision);
    if (revision->unseats)
        session->computer.plays = to == &session->future;
    struct node *cursor = revision->cursor;
    struct node *tip = revision->tip;
    revision->cursor = session->cursor;
    revision->tip = session->tip;
    swap(session, revision);
    return_to(session, cursor, tip);
}

void session_undo_edit(struct session *session)
{
    assert(session_edit_to_undo(session));
    swap_edit(session, &session->past, &session->future);
}

void session_redo_edit(struct session *session)
{
    assert(session_edit_to_redo(session));
    swap_edit(session, &session->future, &session->past);
}

/* Moves and results */

/* The earliest move that `undo` takes back, or the root where there is none. */
static struct node *first_to_go(const struct session *session)
{
    struct node *node = session->cursor;
    while (node->parent &&
           session_computer_has(session, session->line.steps[node->ply - 1].position.turn))
        node = node->parent;
    return node;
}

int session_moves_at_stake(const struct session *session)
{
    const bool can_undo = first_to_go(session) != session->record.root;
    return can_undo ? session->tip->ply - session->cursor->ply : 0;
}

/* Whether this is the play that `node` or a later move came by, or with NULL the stated result. */
static bool goes_with(const struct revision *revision, const struct node *node)
{
    if (!revision || revision->kind != REVISION_PLAY)
        return false;
    return node ? revision->played->ply >= node->ply && node_at(revision->played, node->ply) == node
                : revision->is_result;
}

/* Without its move, the main line ends earlier or goes on through a variation. */
static void remove_move(struct session *session, struct patch *patch, struct node *node)
{
    struct record *record = &session->record;
    const bool in_main_line = !node || node_depth(node) == 0;
    if (node != NULL)
        patch_delete(patch, node);
    if (in_main_line) {
        record_drop_tag(record, TERMINATION_TAG);
        record_result_by_rule(record, &record->result);
    }
}

/* The future gets the plays that brought what is to go, and a removal for any that is left. */
static void take_back(struct session *session, struct node *node)
{
    const struct revision *older = session->future;
    struct node *cursor = session->cursor;
    struct node *tip = session->tip;
    for (bool gone = false; !gone;) {
        struct revision *revision = NULL;
        if (goes_with(latest(session), node)) {
            revision = pop(&session->past);
            gone = !node || (revision->played == node && !revision->is_result);
            swap(session, revision);
        } else {
            session_follow(session, node ? node : tip);
            struct patch *patch = begin(session, REVISION_REMOVAL, NULL);
            remove_move(session, patch, node);
            revision = finish(session, true);
            revision->played = node ? node : tip;
            revision->is_result = !node;
            gone = true;
        }
        revision->cursor = cursor;
        revision->tip = tip;
        revision->redo_more = session->future != older;
        push(&session->future, revision);
    }
}

bool session_undo(struct session *session, struct error *error)
{
    const bool stated = session_is_over(session) && line_ending(&session->line) == ENDING_NONE;
    struct node *node = stated ? NULL : first_to_go(session);
    if (node == session->record.root)
        return error_set(error, "nothing-to-undo", "There is no move %sto take back.",
                         session->cursor->parent ? "of yours " : "");
    const bool ends_result =
        session->record.result != RESULT_UNFINISHED && (!node || node_depth(node) == 0);
    session->result_undone = session->result_undone || ends_result;
    take_back(session, node);
    if (node)
        session_follow(session, node->parent);
    return true;
}

bool session_redo(struct session *session, const struct node **from, struct error *error)
{
    const struct revision *first = session->future;
    if (!first || first->kind == REVISION_EDIT)
        return error_set(error, "nothing-to-redo", "There is nothing to redo.");
    *from = first->is_result ? first->played : first->played->parent;
    struct node *cursor = first->cursor;
    struct node *tip = first->tip;
    for (bool more = true; more;) {
        struct revision *revision = pop(&session->future);
        more = revision->redo_more;
        swap(session, revision);
        if (revision->kind == REVISION_REMOVAL)
            forget(&revision);
        else
            push(&session->past, revision);
    }
    return_to(session, cursor, tip);
    return true;
}

/* The last review, and its notes as an edit */

struct held_review {
    struct line line;
    struct review review;
    bool due; /* its notes have yet to join the record */
};

void session_hold_review(struct session *session, struct review *review)
{
    session_drop_review(session);
    struct held_review *held = xcalloc(1, sizeof *held);
    line_copy(&held->line, review->line);
    held->review = *review;
    held->review.line = &held->line;
    held->due = true;
    *review = (struct review){0};
    session->review = held;
}

const struct review *session_recall_review(struct session *session)
{
    struct held_review *held = session->review;
    if (!held)
        return NULL;
    struct line line = {0};
    record_line(&session->record, session->tip, &line);
    const bool current = line_digest(&line) == line_digest(&held->line);
    line_free(&line);
    held->due = held->due || current;
    return current ? &held->review : NULL;
}

/* Where the notes are the same, there is nothing for `undo`. */
static bool take_notes(struct session *session, const char *name, const struct record *annotated,
                       struct error *error)
{
    return record_digest(annotated) == record_digest(&session->record) ||
           session_replace_record(session, name, annotated, error);
}

bool session_keep_review(struct session *session, bool undoable, struct error *error)
{
    if (!session->review || !session->review->due)
        return true;
    struct record annotated = {0};
    session->review->due = false;
    const bool kept =
        record_copy(&annotated, &session->record, error) &&
        review_annotate(&session->review->review, &annotated, error) &&
        take_notes(session, undoable ? "the review's notes" : NULL, &annotated, error);
    record_free(&annotated);
    return kept;
}

bool session_clear_review(struct session *session, struct error *error)
{
    struct record bare = {0};
    if (!record_copy(&bare, &session->record, error))
        return false;
    review_clear(&bare);
    const bool cleared = take_notes(session, "the removal of the review's notes", &bare, error);
    record_free(&bare);
    return cleared;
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
