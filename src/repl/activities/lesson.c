/* The lesson activity: its table, and the command that opens it. */
#include "base/memory.h"
#include "base/text.h"
#include "games/games.h"
#include "practice/attempt.h"
#include "repl/activities/learning.h"
#include "repl/command.h"
#include "repl/display.h"
#include "repl/games.h"
#include "repl/storage.h"
#include "session/lesson_progress.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static bool take_move(struct repl *repl, struct move move, struct error *error)
{
    return learning_take_move(repl->activity_state, move, error);
}

static void describe_goal(const struct learning *state, struct scene *scene)
{
    const struct puzzle *puzzle = &state->exercise->puzzle;
    const int made = (state->board->tip->ply - state->exercise->prelude.length + 1) / 2;
    const int allowed =
        puzzle->goal.kind == GOAL_DRAW ? attempt_draw_moves(puzzle) : puzzle->goal.within;
    struct goal goal = puzzle->goal;
    goal.within = 0;
    struct panel_row *row = scene_add_row(
        scene, "You: %s",
        state->exercise->kind == EXERCISE_GOAL ? goal_name(&goal).text : "find the move");
    row->has_side = true;
    row->side = goal.side;
    if (allowed > 1 && made < allowed)
        scene_add_row(scene, "Move %d of %d", made + 1, allowed);
}

static void describe(const struct repl *repl, struct scene *scene)
{
    struct learning *state = repl->activity_state;
    const struct exercise *exercise = state->exercise;
    scene_add_row(scene, "Lesson %zu, part %d of %d", learning_lesson_number(state),
                  learning_exercise_index(state) + 1, state->lesson->exercise_count);
    scene_add_row(scene, "%s", state->lesson->name);
    if (state->asking)
        describe_goal(state, scene);
    /* Picking a piece up, or stepping away, puts the real board back. */
    if (state->board->held.count > 0 || state->board->cursor != state->board->tip)
        state->plies_shown = 0;
    if (state->plies_shown > 0)
        learning_draw_refutation(state, scene);
    else if (state->board->cursor->ply == exercise->prelude.length)
        scene->marks[BOARD_NOTED] |= exercise->marks;
}

static void leave(void *context)
{
    struct learning *state = context;
    course_free(&state->course);
    line_free(&state->line);
    free(state);
}

static const struct activity lesson_activity = {
    .take_move = take_move,
    .describe = describe,
    .commands = &pacing_commands,
    .enter = "next",
    .leave = leave,
};

static struct learning *open_state(const struct repl *repl)
{
    return repl->activity == &lesson_activity ? repl->activity_state : NULL;
}

static const struct game *likely_game(const struct repl *repl)
{
    if (!midend_is_choosing(&repl->midend))
        return session_game(repl->midend.board);
    const struct game *last = repl_is_script(repl) ? NULL : lesson_progress_game();
    return last ? last : games_at(0);
}

static bool open_course(struct repl *repl, const struct lesson_request *request,
                        struct course *course, struct error *error)
{
    const struct game *game = request->game || request->path ? request->game : likely_game(repl);
    struct error unread;
    if (!course_read(course, game, request->path, request->encoding, error))
        return false;
    if (!repl_is_script(repl) && !lesson_progress_load(course, &unread))
        storage_warn(repl, &unread);
    return true;
}

static bool choose_lesson(const struct course *course, size_t number, size_t *index,
                          struct error *error)
{
    *index = number > 0 ? number - 1 : course_next(course);
    return *index < course->count ||
           error_set(error, "usage", "The lessons are numbered from 1 to %zu.", course->count);
}

/* The course on the board stays unless the new one can be begun. */
static bool enter_course(struct repl *repl, const struct lesson_request *request, size_t *index,
                         struct error *error)
{
    struct learning *state = xcalloc(1, sizeof *state);
    if (!state)
        return out_of_memory();
    state->repl = repl;
    if (!open_course(repl, request, &state->course, error) ||
        !choose_lesson(&state->course, request->number, index, error)) {
        leave(state);
        return false;
    }
    repl_enter(repl, &lesson_activity, state);
    return true;
}

bool repl_learn(struct repl *repl, const struct lesson_request *request, struct error *error)
{
    const struct learning *open = open_state(repl);
    const bool named = request->game || request->path;
    const bool guessed = !named && midend_is_choosing(&repl->midend);
    size_t index = 0;
    if (open && !named ? !choose_lesson(&open->course, request->number, &index, error)
                       : !enter_course(repl, request, &index, error))
        return false;
    struct learning *state = open_state(repl);
    for (int i = 0; guessed && i < GAME_COUNT; i++)
        if (games_at(i) != state->course.lessons->game)
            screen_caption(&repl->screen, STYLE_FAINT, "`learn %s` teaches that game instead.",
                           games_at(i)->name);
    if (learning_begin_lesson(state, index, error))
        return true;
    repl_return_to_play(repl);
    return false;
}

static bool list_lessons(struct repl *repl, const struct lesson_request *request,
                         struct error *error)
{
    const struct learning *open = request->game || request->path ? NULL : open_state(repl);
    struct course course = {0};
    if (!open && !open_course(repl, request, &course, error))
        return false;
    course_print(display_open_page(repl, MESSAGE_REPLY).out, open ? &open->course : &course);
    course_free(&course);
    return true;
}

static bool read_operand(const struct call *call, const char *word, struct lesson_request *request,
                         char path[FILE_PATH_SIZE])
{
    if (strpbrk(word, "./")) {
        request->path = path;
        return call_read_path(call, word, path);
    }
    if (!text_is_digit(word[0]))
        return call_read_game(call, word, &request->game);
    int number = 0;
    if (!words_int(word, 1, INT_MAX, &number, call->error))
        return error_set(call->error, "usage", "The lessons are numbered from 1.");
    request->number = (size_t)number;
    return true;
}

static bool run_learn(const struct call *call)
{
    struct lesson_request request = {0};
    char path[FILE_PATH_SIZE];
    bool listing = false;
    for (int i = 0; i < call->count; i++) {
        if (words_choice("list|--list", call->words[i]) >= 0)
            listing = true;
        else if (!read_operand(call, call->words[i], &request, path))
            return false;
    }
    if ((listing ? list_lessons : repl_learn)(call->repl, &request, call->error))
        return true;
    if (request.path && !error_is(call->error, "usage"))
        error_name_file(call->error, path);
    return false;
}

static const struct prompt_command commands[] = {
    {.name = "learn",
     .alias = "lesson",
     .operands = "[GAME] [N]",
     .most = 2,
     .help = "Teaches the game by playing it, from your first open lesson or number N. `learn "
             "list` shows the course, and `learn FILE` opens a teacher's. Your game waits until "
             "you type `resume`.",
     .completion = COMPLETE_GAMES,
     .run = run_learn},
    {0},
};

const struct command_group lesson_commands = {"Study", commands};
