/* The current line, and the cursor on it. */
#include "session/session.h"

#include <assert.h>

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

bool session_visit(struct session *session, struct node *node)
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
    return true;
}

bool session_visit_ply(struct session *session, int ply, struct error *error)
{
    if (ply < 0 || ply > session->tip->ply)
        return error_set(error, "no-ply", "there is no ply %d: the game has %d", ply,
                         session->tip->ply);
    return session_visit(session, session->nodes[ply]);
}

void session_visit_main_line(struct session *session)
{
    step_back(session, node_branch_point(session->cursor)->ply);
    session_follow(session, session->cursor);
    assert(!session->in_variation);
}
