/* Posing one exercise of a lesson, and answering the pupil's moves. */
#include "repl/activities/learning.h"
#include "repl/drawing.h"
#include "repl/storage.h"
#include "session/lesson_progress.h"

#include <assert.h>

enum {
    TUTOR_NODES = 1000000 /* a proof that takes longer would keep the pupil waiting */
};

/* Brings `state->line` up to date with the board. */
static bool follow_board(struct learning *state)
{
    const struct line *whole = &state->board->line;
    const struct exercise *exercise = state->exercise;
    assert(whole->plies >= exercise->prelude.length);
    bool good = line_begin(&state->line, whole->game, &exercise->puzzle.position);
    for (int ply = exercise->prelude.length + 1; good && ply <= whole->plies; ply++)
        good = line_play(&state->line, whole->steps[ply].move);
    return good;
}

static bool play(struct learning *state, struct move move, struct error *error)
{
    return session_play(state->board, move, error) && follow_board(state);
}

/* The tutor's analyst, where a move is due; or NULL with the error set. */
static struct analyst *call_tutor(struct learning *state, struct error *error)
{
    const char *refusal = !state->asking ? "No move is asked for here. Enter or `next` goes on."
                          : state->board->cursor != state->board->tip
                              ? "This is an earlier position. `last` returns to the exercise."
                          : session_is_over(state->board) ? "Type `undo` or `retry`."
                                                          : NULL;
    if (refusal) {
        error_set(error, "usage", "%s", refusal);
        return NULL;
    }
    struct analyst_limits limits = analyst_repeatable_limits();
    limits.proof_nodes = TUTOR_NODES;
    limits.proof_seconds = 1; /* with any larger tables */
    return follow_board(state)
               ? midend_analyst(&state->repl->midend, state->lesson->game, limits, error)
               : NULL;
}

static void record_lesson(struct learning *state)
{
    struct error unsaved;
    state->lesson->done = true;
    if (!repl_is_script(state->repl) &&
        !lesson_progress_add(&state->course, state->lesson, &unsaved))
        storage_warn(state->repl, &unsaved);
}

static void pass_exercise(struct learning *state)
{
    const int index = learning_exercise_index(state);
    const int count = state->lesson->exercise_count;
    const size_t number = learning_lesson_number(state);
    struct screen *screen = &state->repl->screen;
    state->asking = false;
    state->passed |= bit(index);
    if (index < count - 1) {
        screen_caption(screen, STYLE_FAINT, "Enter or `next` goes on.");
        return;
    }
    const bool whole = bits_count(state->passed) == count;
    if (whole)
        record_lesson(state);
    screen_caption(screen, whole ? STYLE_STRONG : STYLE_PLAIN, "%s %zu%s. Enter or `next` %s.",
                   whole ? "That was lesson" : "You skipped part of lesson", number,
                   whole ? "" : ", so it stays open",
                   number < state->course.count ? "begins another" : "ends the course");
}

void learning_ask(struct learning *state)
{
    const struct exercise *exercise = state->exercise;
    const bool begun = state->board->cursor->ply > exercise->prelude.length;
    int place = begun && follow_board(state) ? tutor_place(exercise, &state->line) : 0;
    while (place > 0 && !exercise->remarks[place])
        place--;
    state->plies_shown = 0;
    learning_quote(state, place > 0    ? exercise->remarks[place]
                          : place == 0 ? exercise->say
                                       : "Your move.");
}

/* The pupil's side in the next exercise that asks for a move, or else in the last that did. */
static enum side pupils_side(const struct lesson *lesson, int index)
{
    enum side side = SIDE_WHITE;
    for (int i = 0; i < lesson->exercise_count; i++) {
        if (lesson->exercises[i].kind == EXERCISE_TALK)
            continue;
        side = lesson->exercises[i].puzzle.goal.side;
        if (i >= index)
            break;
    }
    return side;
}

bool learning_pose(struct learning *state, int index, struct error *error)
{
    assert(index >= 0 && index < state->lesson->exercise_count);
    const struct exercise *exercise = &state->lesson->exercises[index];
    struct midend *midend = &state->repl->midend;
    struct settings settings = midend->settings;
    settings.friend = true; /* the tutor answers the moves */
    struct session session;
    session_begin(&session, state->lesson->game, &exercise->start, &settings);
    session.bottom = pupils_side(state->lesson, index);
    midend_set_game_aside(midend, &session);
    state->board = midend->board;
    state->exercise = exercise;
    state->asking = true;
    state->doubted = (struct move){0};
    state->hinted_ply = -1;
    for (int ply = 0; ply < exercise->prelude.length; ply++)
        if (!session_play(state->board, exercise->prelude.moves[ply], error))
            return false;
    learning_ask(state);
    state->repl->screen.board_due = state->repl->screen.pieces_due = true;
    if (exercise->marks != 0 && drawing_display(state->repl) == DISPLAY_WORDS) {
        struct sentence squares = {""};
        sentence_add_squares(&squares, state->lesson->game, exercise->marks);
        screen_caption(&state->repl->screen, STYLE_PLAIN, "Marked: %s.", squares.text);
    }
    if (exercise->kind == EXERCISE_TALK)
        pass_exercise(state);
    return true;
}

/* The teacher's remark on the position that the last move has led to, or NULL. */
static const char *remark_here(const struct learning *state)
{
    const int place = tutor_place(state->exercise, &state->line);
    return place >= 0 ? state->exercise->remarks[place] : NULL;
}

static bool has_remarks_after(const struct exercise *exercise, int place)
{
    for (int ply = place + 1; ply <= exercise->puzzle.solution.length; ply++)
        if (exercise->remarks[ply])
            return true;
    return false;
}

/* A win is easily lost unnoticed, so the pupil is held back once from leaving the teacher's moves
 * for one that nobody can vouch for. */
static bool advise_against(struct learning *state, struct move move)
{
    const struct exercise *exercise = state->exercise;
    const int place = tutor_place(exercise, &state->line);
    if (exercise->puzzle.goal.kind != GOAL_WIN || place < 0 ||
        place == exercise->puzzle.solution.length || move_equal(move, state->doubted))
        return false;
    state->doubted = move;
    screen_caption(&state->repl->screen, STYLE_WARNING,
                   "Backrank cannot tell whether %s keeps the win. The lesson has another move, "
                   "which `hint` helps to find. Or play yours again, to go your own way.",
                   move_name(state->lesson->game, move).text);
    return true;
}

/* Plays a move that was not marked wrong, and says so. */
static bool approve(struct learning *state, struct move move, const struct marking *marking,
                    struct sentence *words, struct error *error)
{
    const struct move_name name = move_name(state->lesson->game, move);
    if (!play(state, move, error))
        return false;
    if (session_result(state->board) == result_win_for(state->exercise->puzzle.goal.side))
        sentence_add(words, "%s wins the game.", name.text);
    else if (marking->kind == MARK_UNPROVEN)
        sentence_add(words, "%s may do: it is neither proven nor refuted.", name.text);
    else if (!sentence_is_empty(&marking->words))
        *words = marking->words;
    else
        sentence_add(words, "%s is right.", name.text);
    state->doubted = (struct move){0};
    return true;
}

static bool defend(struct learning *state, struct analyst *tutor, struct sentence *words,
                   struct error *error)
{
    const enum side side = session_position(state->board)->turn;
    const struct move reply = tutor_move(tutor, state->exercise, &state->line);
    sentence_add(words, " %s answers %s.", side_title(side),
                 move_name(state->lesson->game, reply).text);
    state->repl->screen.replay_due = true;
    return play(state, reply, error);
}

bool learning_take_move(struct learning *state, struct move move, struct error *error)
{
    const struct exercise *exercise = state->exercise;
    struct analyst *tutor = call_tutor(state, error);
    struct marking marking;
    if (!tutor || !tutor_mark(tutor, exercise, &state->line, move, &marking))
        return false;
    if (analyst_is_stopped(tutor))
        return error_set(error, "stopped", "Interrupted. Your move was not played.");
    state->plies_shown = 0;
    if (marking.kind == MARK_WRONG) {
        learning_correct(state, &marking);
        return true;
    }
    if (marking.kind == MARK_UNPROVEN && advise_against(state, move))
        return true;
    const int place = tutor_place(exercise, &state->line);
    struct sentence words = {""};
    if (!approve(state, move, &marking, &words, error))
        return false;
    const char *on_move = remark_here(state);
    bool satisfied = tutor_is_satisfied(tutor, exercise, &state->line);
    const bool answers = !satisfied && !session_is_over(state->board);
    if (answers && !defend(state, tutor, &words, error))
        return false;
    satisfied = satisfied || tutor_is_satisfied(tutor, exercise, &state->line);
    screen_caption(&state->repl->screen, satisfied ? STYLE_GOOD : STYLE_STRONG, "%s", words.text);
    learning_quote(state, on_move);
    learning_quote(state, answers ? remark_here(state) : NULL);
    if (satisfied) {
        learning_quote(state, exercise->done);
        pass_exercise(state);
    } else if (session_is_over(state->board)) {
        screen_caption(&state->repl->screen, STYLE_BAD,
                       "The goal has slipped away. Type `undo` or `retry`.");
    } else if (place >= 0 && has_remarks_after(exercise, place) &&
               tutor_place(exercise, &state->line) < 0) {
        screen_caption(&state->repl->screen, STYLE_PLAIN,
                       "The lesson takes another way, to which `undo` returns.");
    }
    return true;
}

bool learning_hint(struct learning *state, bool outright, struct error *error)
{
    struct analyst *tutor = call_tutor(state, error);
    if (!tutor)
        return false;
    const struct game *game = state->lesson->game;
    const struct move move = tutor_move(tutor, state->exercise, &state->line);
    struct screen *screen = &state->repl->screen;
    const char *teachers = state->line.plies == 0 ? state->exercise->hint : NULL;
    state->plies_shown = 0;
    if (outright || state->hinted_ply == state->line.plies) {
        board_mark_offered(screen->scene.marks, move);
        screen_caption(screen, STYLE_PLAIN, "Play `%s`.", move_name(game, move).text);
        return true;
    }
    state->hinted_ply = state->line.plies;
    if (teachers)
        learning_quote(state, teachers);
    else
        screen_caption(screen, STYLE_PLAIN, "Look at the piece on %s.",
                       square_name(game, move.from).text);
    screen_caption(screen, STYLE_FAINT, "Another `hint` shows the move.");
    return true;
}
