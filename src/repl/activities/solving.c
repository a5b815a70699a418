/* Posing one puzzle, and answering the player's moves. */
#include "base/words.h"
#include "repl/activities/puzzling.h"
#include "repl/narration.h"
#include "repl/storage.h"

#include <assert.h>

enum {
    PATIENT_NODES = 2000000, /* a proof that takes longer would keep the player waiting */
    LARGER_TABLES_SECONDS = 1,
    PLIES_SHOWN = 8
};

static const char slipped[] = "The goal has slipped away. Type `undo` or `retry`.";

struct analyst *puzzling_judge(const struct puzzling *state, struct error *error)
{
    struct analyst_limits limits = analyst_repeatable_limits();
    limits.proof_nodes = PATIENT_NODES;
    limits.proof_seconds = LARGER_TABLES_SECONDS;
    return midend_analyst(&state->repl->midend, state->puzzle->game, limits, error);
}

bool puzzling_expect_decided(const struct analyst *judge, struct error *error)
{
    return !analyst_is_stopped(judge) ||
           error_set(error, "stopped", "Interrupted. Nothing was decided.");
}

void puzzling_check_progress(struct puzzling *state)
{
    struct error *unsaved = &state->queue.unsaved;
    if (!unsaved->code)
        return;
    storage_warn(state->repl, unsaved);
    unsaved->code = NULL;
}

bool puzzling_finish(struct puzzling *state, enum puzzle_outcome outcome)
{
    assert(!state->effort.finished && state->puzzle == state->queue.current);
    state->effort.finished = true;
    puzzle_queue_note(&state->queue, outcome);
    puzzling_check_progress(state);
    screen_caption(
        &state->repl->screen, STYLE_PLAIN, "You have solved %zu of %zu. `puzzle` gives the next.",
        puzzle_queue_count(&state->queue, true), puzzle_queue_count(&state->queue, false));
    return true;
}

void puzzling_caption_goal(const struct puzzling *state)
{
    const struct puzzle *puzzle = state->puzzle;
    struct sentence holding = {""};
    if (puzzle->goal.kind == GOAL_DRAW)
        sentence_add(&holding, ": hold it for %d move%s", attempt_draw_moves(puzzle),
                     words_plural((uint64_t)attempt_draw_moves(puzzle)));
    screen_caption(&state->repl->screen, STYLE_STRONG, "%s: %s to play and %s%s.",
                   puzzle->name ? puzzle->name : "A problem", side_title(puzzle->goal.side),
                   goal_name(&puzzle->goal).text, holding.text);
}

static struct sentence beginning_of(const struct game *game, const struct proof_line *line)
{
    struct sentence text = {""};
    const bool fits = line->length <= PLIES_SHOWN;
    sentence_add_line(&text, game, line->moves, fits ? line->length : PLIES_SHOWN);
    sentence_add(&text, "%s", fits ? "" : " and so on");
    return text;
}

/* Tells the player whenever the solver can no longer rule. */
static void note_proof(struct puzzling *state, const struct analyst *judge,
                       const struct ruling *ruling)
{
    const bool is_news = !ruling->proven && !state->effort.unproven;
    state->effort.unproven = !ruling->proven;
    if (!is_news)
        return;
    struct screen *screen = &state->repl->screen;
    screen_caption(screen, STYLE_WARNING, "This position is beyond proof, so %s.",
                   attempt_follows_solution(state->puzzle, &state->board->line)
                       ? "the setter's solution is trusted"
                       : "no move can be called right. Play it out against the expert level: "
                         "only reaching the goal counts");
    const int pieces = bits_count(position_occupied(session_position(state->board)));
    if (judge->game->endgames && pieces <= judge->game->endgames->max_pieces &&
        pieces > endgames_pieces(judge->tables) && state->puzzle->goal.pieces == 0)
        screen_caption(screen, STYLE_PLAIN, "`backrank endgames build %d` would settle it.",
                       pieces);
}

static bool congratulate(struct puzzling *state)
{
    const char *themes = state->puzzle->themes;
    struct sentence listing = {""};
    for (const char *letter = themes; letter && *letter != '\0'; letter++)
        sentence_add(&listing, "%s%c", *letter == ' ' ? "," : "", *letter);
    screen_caption(&state->repl->screen, STYLE_GOOD, "Solved!%s%s%s%s",
                   state->puzzle->goal.kind == GOAL_HOLD ? " The danger is over." : "",
                   themes ? " The idea: " : "", listing.text, themes ? "." : "");
    return puzzling_finish(state, state->effort.helped ? PUZZLE_HELPED : PUZZLE_CLEAN);
}

static struct sentence verdict_on(const struct move_name *name, const struct ruling *ruling)
{
    struct sentence verdict = {""};
    if (ruling->kind == RULING_UNKNOWN)
        sentence_add(&verdict, "You play %s.", name->text);
    else
        sentence_add(&verdict, "%s is %s.", name->text,
                     ruling->proven ? "right" : "the setter's move");
    return verdict;
}

/* Plays the most stubborn reply to the move that was let through with this ruling. */
static bool defend(struct puzzling *state, struct analyst *judge, const struct ruling *ruling,
                   struct error *error)
{
    const struct puzzle *puzzle = state->puzzle;
    const struct line *line = &state->board->line;
    struct screen *screen = &state->repl->screen;
    const struct move_name name = move_name(puzzle->game, state->board->cursor->move);
    if (attempt_is_solved(judge, puzzle, line)) {
        screen_caption(screen, STYLE_PLAIN, "You play %s.", name.text);
        return congratulate(state);
    }
    struct ruling reply;
    attempt_survey(judge, puzzle, line, &reply);
    if (!session_play(state->board, reply.line.moves[0], error))
        return false;
    screen_caption(screen, STYLE_PLAIN, "%s Backrank answers %s.", verdict_on(&name, ruling).text,
                   move_name(puzzle->game, reply.line.moves[0]).text);
    if (attempt_is_solved(judge, puzzle, line))
        return congratulate(state);
    if (session_is_over(state->board))
        screen_caption(screen, STYLE_BAD, "%s", slipped);
    else
        note_proof(state, judge, &reply);
    return true;
}

static void refute(struct screen *screen, const struct puzzle *puzzle, struct move move,
                   const struct ruling *ruling)
{
    const struct move_name name = move_name(puzzle->game, move);
    const struct goal_name goal = goal_name(&puzzle->goal);
    const struct sentence line = beginning_of(puzzle->game, &ruling->line);
    if (ruling->kind == RULING_LATE)
        screen_caption(screen, STYLE_BAD, "%s is too slow: only captures are left to you.",
                       name.text);
    else if (ruling->kind == RULING_DRAWN)
        screen_caption(screen, STYLE_BAD, "%s%s%s draws the game by rule.", name.text,
                       ruling->line.length > 0 ? " " : "", line.text);
    else if (ruling->line.length == 0)
        screen_caption(screen, STYLE_BAD, "%s does not %s.", name.text, goal.text);
    else
        screen_caption(screen, STYLE_BAD, "%s is refuted by %s%s.", name.text, line.text,
                       ruling->proven ? "" : ", as the expert level judges");
    if (ruling->kind == RULING_REFUTED && ruling->line.length == 0)
        screen_caption(screen, STYLE_PLAIN, "Try again, or type `hint`.");
    else
        screen_caption(screen, STYLE_PLAIN, "Try again to %s, or type `hint`.", goal.text);
}

/* Whether an earlier move, which could not be judged, has proven to be wrong. */
static bool has_slipped(const struct puzzling *state, struct analyst *judge)
{
    const struct line *line = &state->board->line;
    struct proof proof;
    puzzle_ask(judge, state->puzzle, line_position(line), attempt_moves_made(state->puzzle, line),
               &proof);
    return proof.status == PROOF_FAILS;
}

bool puzzling_take_move(struct puzzling *state, struct move move, struct error *error)
{
    if (state->effort.finished)
        return narrate_move(state->repl, move, false, error);
    if (!puzzling_is_players_turn(state))
        return error_set(error, "not-your-piece", "That is Backrank's move. `next` shows it.");
    struct analyst *judge = puzzling_judge(state, error);
    struct ruling ruling;
    if (!judge || !attempt_judge(judge, state->puzzle, &state->board->line, move, &ruling) ||
        !puzzling_expect_decided(judge, error))
        return false;
    if (ruling.kind == RULING_UNKNOWN && ruling.line.length > 0) {
        screen_caption(&state->repl->screen, STYLE_WARNING,
                       "%s can be neither proven nor refuted, so it does not count either way. "
                       "Look for the move that is known to work, or type `hint`.",
                       move_name(state->puzzle->game, move).text);
        return true;
    }
    if (ruling.kind != RULING_KEPT && ruling.kind != RULING_UNKNOWN) {
        state->effort.helped = true;
        if (state->effort.unproven && has_slipped(state, judge))
            screen_caption(&state->repl->screen, STYLE_BAD, "%s", slipped);
        else
            refute(&state->repl->screen, state->puzzle, move, &ruling);
        return true;
    }
    return session_play(state->board, move, error) && defend(state, judge, &ruling, error);
}

static bool set_board(struct puzzling *state)
{
    const struct puzzle *puzzle = state->queue.current;
    struct midend *midend = &state->repl->midend;
    struct settings settings = midend->settings;
    settings.friend = true; /* the activity answers the moves, where a game's computer would */
    settings.side = (int)puzzle->goal.side;
    struct session session;
    session_begin(&session, puzzle->game, &puzzle->position, &settings);
    midend_set_game_aside(midend, &session);
    state->board = midend->board;
    state->effort = (struct effort){.helped = puzzle == state->puzzle && state->effort.helped};
    state->puzzle = puzzle;
    return true;
}

bool puzzling_pose(struct puzzling *state, struct error *error)
{
    struct analyst *judge = set_board(state) ? puzzling_judge(state, error) : NULL;
    if (!judge)
        return false;
    const struct puzzle *puzzle = state->puzzle;
    struct screen *screen = &state->repl->screen;
    /* The built-in puzzles are proven, and need not wait for the tables. */
    struct ruling ruling = {.kind = RULING_KEPT, .proven = true};
    if (!state->queue.built_in)
        attempt_survey(judge, puzzle, &state->board->line, &ruling);
    if (!puzzling_is_players_turn(state)) {
        if (!session_play(state->board, ruling.line.moves[0], error))
            return false;
        screen_caption(screen, STYLE_PLAIN, "Backrank moves first, and plays %s.",
                       move_name(puzzle->game, ruling.line.moves[0]).text);
    }
    puzzling_caption_goal(state);
    note_proof(state, judge, &ruling);
    if (ruling.kind == RULING_REFUTED) {
        screen_caption(screen, STYLE_WARNING,
                       "This puzzle is wrong: the goal is proven to be out of reach, as in %s. "
                       "The board is yours to explore.",
                       beginning_of(puzzle->game, &ruling.line).text);
        state->effort.finished = true;
    }
    return true;
}
