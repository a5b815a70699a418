/* The commands with which a pupil moves through a course. */
#include "repl/activities/guest.h"
#include "repl/activities/learning.h"

bool learning_begin_lesson(struct learning *state, size_t index, struct error *error)
{
    state->lesson = &state->course.lessons[index];
    state->passed = 0;
    screen_caption(&state->repl->screen, STYLE_STRONG, "Lesson %zu: %s", index + 1,
                   state->lesson->name);
    return learning_pose(state, 0, error);
}

static void end_course(const struct learning *state)
{
    const struct course *course = &state->course;
    struct screen *screen = &state->repl->screen;
    if (course_count_done(course) < course->count)
        screen_reply(screen, STYLE_PLAIN,
                     "That was the last lesson, and you have done %zu of %zu. `learn` takes up the "
                     "first that is open.",
                     course_count_done(course), course->count);
    else
        screen_reply(screen, STYLE_GOOD,
                     "You have done the whole course. `new %s` starts a game, and `puzzle` gives "
                     "more to practise on.",
                     state->lesson->game->name);
}

static bool run_skip(const struct call *call)
{
    struct learning *state = call->repl->activity_state;
    const int next = learning_exercise_index(state) + 1;
    if (next < state->lesson->exercise_count)
        return learning_pose(state, next, call->error);
    if (learning_lesson_number(state) < state->course.count)
        return learning_begin_lesson(state, learning_lesson_number(state), call->error);
    end_course(state);
    return true;
}

static bool step_board(const struct call *call, int plies)
{
    call->screen->board_due = true;
    return session_visit_ply(call->board, call->board->cursor->ply + plies, call->error);
}

static bool run_next(const struct call *call)
{
    struct learning *state = call->repl->activity_state;
    if (state->plies_shown > 0 && state->plies_shown < state->refutation.length) {
        learning_step_refutation(state);
    } else if (state->plies_shown > 0) {
        learning_ask(state);
    } else if (call->board->cursor != call->board->tip) {
        return step_board(call, 1);
    } else if (state->asking) {
        learning_ask(state);
        screen_caption(call->screen, STYLE_FAINT, "`hint` helps, and `skip` leaves this one out.");
    } else {
        return run_skip(call);
    }
    return true;
}

static bool run_back(const struct call *call)
{
    struct learning *state = call->repl->activity_state;
    if (state->plies_shown > 0) {
        learning_ask(state);
        return true;
    }
    if (call->board->cursor->ply > 0)
        return step_board(call, -1);
    if (learning_exercise_index(state) == 0)
        return error_set(call->error, "usage", "This is the start of the lesson.");
    return learning_pose(state, learning_exercise_index(state) - 1, call->error);
}

static bool run_undo(const struct call *call)
{
    struct learning *state = call->repl->activity_state;
    struct session *board = call->board;
    if (state->plies_shown > 0)
        return run_back(call);
    if (board->tip->ply <= state->exercise->prelude.length)
        return error_set(call->error, "usage", "You have made no move in this exercise.");
    bool good = session_visit(board, board->tip);
    do
        good = good && session_undo(board, call->error);
    while (good && session_position(board)->turn != state->exercise->puzzle.goal.side);
    state->asking = true;
    state->hinted_ply = -1;
    learning_ask(state);
    return good;
}

static bool run_retry(const struct call *call)
{
    struct learning *state = call->repl->activity_state;
    return learning_pose(state, learning_exercise_index(state), call->error);
}

static bool run_hint(const struct call *call)
{
    return learning_hint(call->repl->activity_state, false, call->error);
}

static bool run_solution(const struct call *call)
{
    return learning_hint(call->repl->activity_state, true, call->error);
}

static const struct prompt_command commands[] = {
    {.name = "next", .alias = "n", .help = "Goes on, as Enter does.", .run = run_next},
    {.name = "back",
     .alias = "b",
     .help = "Steps back through the moves, and then to the exercise before.",
     .run = run_back},
    {.name = "hint", .help = "Gives a clue, and then the move.", .run = run_hint},
    {.name = "solution", .help = "Gives the move at once.", .run = run_solution},
    {.name = "undo", .help = "Takes back your move and the answer.", .run = run_undo},
    {.name = "retry", .help = "Starts the exercise again.", .run = run_retry},
    {.name = "skip",
     .help = "Leaves the exercise out. The lesson then stays open.",
     .run = run_skip},
    {.name = "resume", .help = "Leaves the lessons, for your game.", .run = guest_resume},
    GUEST_REFUSALS,
    {0},
};

const struct command_group pacing_commands = {"Lesson", commands};
