#include "session/offers.h"

#include <assert.h>

/* The share of the point from which the computer plays on, and below which it is glad to draw. */
#define HOPEFUL_CHANCES 0.6
#define GLOOMY_CHANCES 0.3

enum {
    JUDGING_NODES = 200000,
    LONG_QUIET_PLIES = 20,
    ENDING_SHARE = 3 /* an ending has at most one in so many of the pieces left */
};

static bool has_draws(const struct game *game)
{
    return game->rules.repetition_limit > 0 || game->rules.quiet_limit > 0;
}

static bool is_ending(const struct session *board)
{
    return ENDING_SHARE * bits_count(position_occupied(session_position(board))) <=
           bits_count(position_occupied(&session_game(board)->rules.start));
}

static bool is_stalled(const struct session *board)
{
    return line_quiet_plies(&board->line) >= LONG_QUIET_PLIES;
}

/* Every level judges as the expert does. A search that is cut short gives nothing away. */
static bool weigh_chances(struct midend *midend, double *chances, struct error *error)
{
    const struct session *board = midend->board;
    struct analyst *judge =
        midend_coach(midend, (struct analyst_limits){.nodes = JUDGING_NODES}, error);
    if (!judge)
        return false;
    const int score = analyst_best_line(judge, &board->line, LEVEL_EXPERT, NULL).score;
    const bool to_move = session_computer_has(board, session_position(board)->turn);
    *chances = analyst_is_stopped(judge)
                   ? 1
                   : score_chances(session_game(board), to_move ? score : -score);
    return true;
}

static bool ask_computer(struct midend *midend, enum draw_answer *answer, struct error *error)
{
    double chances = 0;
    if (!weigh_chances(midend, &chances, error))
        return false;
    if (chances >= HOPEFUL_CHANCES)
        *answer = DRAW_DECLINED;
    else if (chances < GLOOMY_CHANCES || is_ending(midend->board) || is_stalled(midend->board))
        *answer = DRAW_AGREED;
    else
        *answer = DRAW_TOO_EARLY;
    return true;
}

bool midend_offer_draw(struct midend *midend, enum draw_answer *answer, struct error *error)
{
    struct session *board = midend->board;
    if (!has_draws(session_game(board)))
        return error_set(error, "no-draws", "%s has no draws: one side always wins.",
                         session_game(board)->title);
    if (!session_expect_end(board, "A draw is agreed", error))
        return false;
    if (board->computer.plays && board->bot)
        return error_set(error, "no-offer", "UCI has no way to offer a bot a draw.");
    if (board->offers.result == RESULT_DRAW) {
        *answer = DRAW_AGREED;
    } else if (!board->computer.plays) {
        *answer = DRAW_PENDING;
        board->offers.result = RESULT_DRAW;
    } else if (!ask_computer(midend, answer, error)) {
        return false;
    }
    return *answer != DRAW_AGREED || session_state_result(board, RESULT_DRAW, error);
}

static bool consider_draw(struct midend *midend, enum result *news, struct error *error)
{
    struct session *board = midend->board;
    double chances = 0;
    if (board->offers.draw_offered || !has_draws(session_game(board)) || !is_ending(board) ||
        !is_stalled(board))
        return true;
    if (!weigh_chances(midend, &chances, error))
        return false;
    if (chances < HOPEFUL_CHANCES && chances > 1 - HOPEFUL_CHANCES) {
        board->offers.draw_offered = true;
        *news = board->offers.result = RESULT_DRAW;
    }
    return true;
}

bool midend_consider_offer(struct midend *midend, int score, enum result *news, struct error *error)
{
    struct session *board = midend->board;
    struct offers *offers = &board->offers;
    *news = RESULT_UNFINISHED;
    if (!board->computer.plays || !session_at_end_of_main_line(board) || session_is_over(board))
        return true;
    assert(!session_awaits_computer(board));
    if (score > -SCORE_DECIDED)
        return consider_draw(midend, news, error);
    if (level_rung(session_game(board), board->computer.level) < session_game(board)->ladder->hard)
        return true;
    offers->result = result_win_for(side_other(board->computer.side));
    if (!offers->resignation_offered)
        *news = offers->result;
    offers->resignation_offered = true;
    return true;
}

bool session_accept_offer(struct session *session, struct error *error)
{
    if (!session_expect_live(session, error))
        return false;
    if (session->offers.result == RESULT_UNFINISHED)
        return error_set(error, "no-offer", "Nothing is on offer.");
    return session_expect_end(session, "An offer is accepted", error) &&
           session_state_result(session, session->offers.result, error);
}
