/* A puzzle's hints and its solution. */
#include "base/buffer.h"
#include "practice/theme.h"
#include "repl/activities/puzzling.h"

#include <assert.h>
#include <string.h>

enum hint_step {
    HINT_IDEA,
    HINT_PIECE,
    HINT_MOVE
};

/* The next moves. The stored solution counts only if its next move is sound. */
static bool find_play(const struct puzzling *state, struct analyst *judge, struct proof_line *play,
                      struct error *error)
{
    const struct line *line = &state->board->line;
    const struct proof_line *stored = &state->puzzle->solution;
    struct ruling ruling = {.kind = RULING_UNKNOWN};
    if (attempt_follows_solution(state->puzzle, line) &&
        !attempt_judge(judge, state->puzzle, line, stored->moves[line->plies], &ruling))
        return false;
    if (ruling.kind == RULING_KEPT) {
        play->length = stored->length - line->plies;
        memcpy(play->moves, stored->moves + line->plies,
               (size_t)play->length * sizeof *play->moves);
    } else {
        attempt_survey(judge, state->puzzle, line, &ruling);
        *play = ruling.line;
    }
    assert(play->length > 0);
    return puzzling_expect_decided(judge, error);
}

/* What the player must hold against, which is the first thing to see. */
static struct sentence threat_of(const struct puzzling *state, struct analyst *judge)
{
    const struct puzzle *puzzle = state->puzzle;
    const struct line *line = &state->board->line;
    struct sentence words = {""};
    struct proof threat = {.status = PROOF_OPEN};
    if (puzzle->goal.kind == GOAL_HOLD)
        puzzle_find_threat(judge, puzzle, line_position(line), attempt_moves_made(puzzle, line),
                           &threat);
    if (threat.status == PROOF_HOLDS && threat.line.length > 0)
        sentence_add(&words, "Look for a defence: %s threatens to %s, beginning with %s.",
                     side_title(side_other(puzzle->goal.side)),
                     puzzle->goal.pieces > 0 ? "come out ahead" : "win",
                     move_name(puzzle->game, threat.line.moves[0]).text);
    else
        sentence_add(&words, "%s", theme_phrase(THEME_DEFENCE));
    return words;
}

static bool is_at_start(const struct puzzling *state)
{
    return attempt_moves_made(state->puzzle, &state->board->line) == 0;
}

/* The theme of the play to come. */
static struct sentence idea_of(const struct puzzling *state, struct analyst *judge,
                               const struct proof_line *play)
{
    const struct puzzle *puzzle = state->puzzle;
    if (goal_is_defensive(&puzzle->goal))
        return threat_of(state, judge);
    uint64_t themes =
        themes_of_line(puzzle->game, session_position(state->board), play->moves, play->length);
    if (is_at_start(state) && puzzle_has_theme(puzzle, theme_name(THEME_TEMPO)))
        themes |= bit(THEME_TEMPO);
    struct sentence idea = {""};
    if (themes != 0)
        sentence_add(&idea, "%s", theme_phrase((enum theme)bits_first(themes)));
    else
        sentence_add(&idea, "%s",
                     play->moves[0].captures > 0 ? "Look at your captures."
                                                 : "The move is not a capture.");
    return idea;
}

static enum hint_step take_hint_step(struct effort *effort, const struct position *position)
{
    if (!position_equal(&effort->hinted, position))
        effort->hints = 0;
    effort->hinted = *position;
    effort->helped = true;
    return effort->hints < HINT_MOVE ? (enum hint_step)effort->hints++ : HINT_MOVE;
}

bool puzzling_give_hint(struct puzzling *state, struct error *error)
{
    assert(puzzling_is_players_turn(state));
    const struct game *game = state->puzzle->game;
    struct screen *screen = &state->repl->screen;
    struct proof_line play;
    struct analyst *judge = puzzling_judge(state, error);
    if (!judge || !find_play(state, judge, &play, error))
        return false;
    const struct move move = play.moves[0];
    switch (take_hint_step(&state->effort, session_position(state->board))) {
    case HINT_IDEA:
        screen_reply(screen, STYLE_PLAIN, "%s Another `hint` shows the piece.",
                     state->puzzle->hint && is_at_start(state) ? state->puzzle->hint
                                                               : idea_of(state, judge, &play).text);
        break;
    case HINT_PIECE:
        screen->scene.marks[BOARD_NOTED] = bit(move.from);
        screen_caption(screen, STYLE_PLAIN, "Move the piece on %s. Another `hint` shows the move.",
                       square_name(game, move.from).text);
        break;
    case HINT_MOVE:
        board_mark_offered(screen->scene.marks, move);
        screen_caption(screen, STYLE_PLAIN, "%s `%s`.", state->effort.unproven ? "Try" : "Play",
                       move_name(game, move).text);
        break;
    }
    return true;
}

/* Records the best play after the cursor, which stays where it is. */
static bool lay_out(const struct puzzling *state, struct analyst *judge, struct proof_line *play,
                    bool *reaches_goal, struct error *error)
{
    struct session *board = state->board;
    struct node *start = board->cursor;
    if (!session_expect_live(board, error) ||
        !attempt_finish(judge, state->puzzle, &board->line, play, error) ||
        !puzzling_expect_decided(judge, error))
        return false;
    for (int i = 0; i < play->length; i++)
        if (!session_play(board, play->moves[i], error))
            return false;
    *reaches_goal = attempt_is_solved(judge, state->puzzle, &board->line);
    return session_visit(board, start);
}

/* The ply of the player's first move. */
static int first_ply(const struct puzzle *puzzle)
{
    return puzzle->position.turn != puzzle->goal.side;
}

/* Steps back to where the player is to move, or to the start once there is nothing left to find. */
static bool rewind_for_solution(struct puzzling *state, struct error *error)
{
    const int first = first_ply(state->puzzle);
    int ply = state->board->cursor->ply - !puzzling_is_players_turn(state);
    if (state->effort.finished || session_is_over(state->board) || ply < first)
        ply = first;
    return session_visit_ply(state->board, ply, error);
}

/* A line may be too long for one sentence. */
static void caption_line(struct screen *screen, const char *title, const struct game *game,
                         const struct proof_line *play)
{
    struct buffer text = {0};
    for (int i = 0; i < play->length; i++) {
        const struct move_name name = move_name(game, play->moves[i]);
        buffer_add(&text, " ", 1);
        buffer_add(&text, name.text, strlen(name.text));
    }
    screen_caption(screen, STYLE_STRONG, "%s:%s", title, text.failed ? "" : text.bytes);
    buffer_free(&text);
}

static void tell_solution(const struct puzzling *state, const struct proof_line *play,
                          bool reaches_goal)
{
    struct screen *screen = &state->repl->screen;
    if (!reaches_goal)
        screen_caption(screen, STYLE_WARNING, "No line is known that reaches the goal.");
    if (play->length == 0)
        return;
    const char *title = !reaches_goal            ? "The best try"
                        : state->effort.unproven ? "Solution (not proven)"
                                                 : "Solution";
    board_mark_offered(screen->scene.marks, play->moves[0]);
    caption_line(screen, title, state->puzzle->game, play);
    screen_caption(screen, STYLE_PLAIN, "`next` and `back` step through it.");
}

bool puzzling_show_solution(struct puzzling *state, struct error *error)
{
    struct proof_line play;
    bool reaches_goal = false;
    state->repl->screen.board_due = true;
    struct analyst *judge = puzzling_judge(state, error);
    if (!judge || !rewind_for_solution(state, error) ||
        !lay_out(state, judge, &play, &reaches_goal, error))
        return false;
    /* The player's own moves may have left no way, as by using up the 40-move rule. */
    if (!reaches_goal && !is_at_start(state) &&
        !(session_visit_ply(state->board, first_ply(state->puzzle), error) &&
          lay_out(state, judge, &play, &reaches_goal, error)))
        return false;
    tell_solution(state, &play, reaches_goal);
    state->effort.helped = true;
    return state->effort.finished || puzzling_finish(state, PUZZLE_GIVEN_UP);
}
