/* Practice at lessons: a teacher's words and exercises, one after another. */
#include "base/text.h"
#include "games/games.h"
#include "practice/attempt.h"
#include "practice/progress.h"
#include "practice/tutor.h"
#include "repl/activities/practice.h"
#include "repl/commands/tables.h"
#include "repl/display.h"
#include "repl/play.h"
#include "view/report.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

enum {
    TUTOR_NODES = 1000000 /* a proof that takes longer would keep the pupil waiting */
};

struct lesson_practice {
    struct practice base;
    struct course course;
    struct lesson *lesson;
    const struct exercise *exercise;
    uint64_t passed; /* the lesson's exercises, by index, since it was begun */
    bool offered;    /* larger tables, likewise */

    bool asking;         /* the exercise waits for a move */
    struct move doubted; /* the last one that the pupil was advised against; or zeroed */
    struct line line;    /* the board's, from where the pupil took over */

    /* A wrong move never enters the record. It is only drawn, with so many plies of its
     * refutation, so that the next move that is typed is another try. */
    struct proof_line refutation;
    int plies_shown;
};

static int exercise_index(const struct lesson_practice *state)
{
    return (int)(state->exercise - state->lesson->exercises);
}

static size_t lesson_number(const struct lesson_practice *state)
{
    return (size_t)(state->lesson - state->course.lessons) + 1;
}

/* Showing what is wrong with a move */

/* Says a teacher's text, unless it is NULL. */
static void quote(const struct lesson_practice *state, const char *text)
{
    const int length = text ? (int)text_trim(text, strlen(text)) : 0;
    if (length > 0)
        screen_caption(state->base.screen, STYLE_PLAIN, "%.*s", length, text);
}

/* Two plies at a time, so that the pupil's side is always the one to move. */
static void show_more(struct lesson_practice *state)
{
    const int left = state->refutation.length - state->plies_shown;
    state->plies_shown += left > 1 ? 2 : left;
    screen_caption(state->base.screen, STYLE_FAINT, "%s",
                   left > 2 ? "Enter or `next` shows more, or type another move."
                            : "Enter or `next` takes it back, to try again.");
}

/* Shows more of a refutation that has begun and not ended. */
static void step_refutation(struct lesson_practice *state)
{
    const struct proof_line *line = &state->refutation;
    const enum side side = state->exercise->puzzle.goal.side;
    const int shown = state->plies_shown;
    assert(shown > 0 && shown < line->length);
    struct sentence words = {""};
    sentence_add(&words, "%s play %s", shown + 1 < line->length ? "If you" : "You",
                 move_name(state->lesson->game, line->moves[shown]).text);
    if (shown + 1 < line->length)
        sentence_add(&words, ", %s answers %s", side_title(side_other(side)),
                     move_name(state->lesson->game, line->moves[shown + 1]).text);
    screen_caption(state->base.screen, STYLE_PLAIN, "%s.", words.text);
    show_more(state);
}

/* Puts the part of the refutation that is shown into the scene. */
static void draw_refutation(const struct lesson_practice *state, struct scene *scene)
{
    const struct game *game = state->lesson->game;
    scene->position = *session_position(state->base.board);
    for (int ply = 0; ply < state->plies_shown; ply++) {
        memset(scene->marks, 0, sizeof scene->marks);
        board_mark_played(scene->marks, game, &scene->position, state->refutation.moves[ply]);
        scene->position = game_after(game, &scene->position, state->refutation.moves[ply]);
    }
    scene->status = (struct sentence){""};
    sentence_add(&scene->status, "What %s allows | White %d, Black %d",
                 move_name(game, state->refutation.moves[0]).text,
                 bits_count(scene->position.pieces[SIDE_WHITE]),
                 bits_count(scene->position.pieces[SIDE_BLACK]));
}

/* Says what is wrong, and begins to show any refutation. */
static void correct(struct lesson_practice *state, const struct marking *marking)
{
    screen_caption(state->base.screen, STYLE_BAD, "%s", marking->words.text);
    quote(state, marking->objection);
    state->refutation = marking->refutation;
    if (state->refutation.length > 1)
        show_more(state);
    else
        screen_caption(state->base.screen, STYLE_FAINT,
                       "Try again. Enter repeats the task, and `hint` helps.");
}

/* Posing an exercise */

/* Brings `state->line` up to date with the board. */
static void follow_board(struct lesson_practice *state)
{
    const struct line *whole = &state->base.board->line;
    const struct exercise *exercise = state->exercise;
    assert(whole->plies >= exercise->prelude.length);
    line_begin(&state->line, whole->game, &exercise->puzzle.position);
    for (int ply = exercise->prelude.length + 1; ply <= whole->plies; ply++)
        line_play(&state->line, whole->steps[ply].move);
}

static bool play_move(struct lesson_practice *state, struct move move, struct error *error)
{
    if (!session_play(state->base.board, move, error))
        return false;
    follow_board(state);
    state->base.hints = 0;
    return true;
}

/* The tutor's analyst, where a move is due; or NULL with the error set. */
static struct analyst *call_tutor(struct lesson_practice *state, struct error *error)
{
    const char *refusal = !state->asking ? "No move is asked for here. Enter or `next` goes on."
                          : state->base.board->cursor != state->base.board->tip
                              ? "This is an earlier position. `last` returns to the exercise."
                          : session_is_over(state->base.board) ? "Type `undo` or `retry`."
                                                               : NULL;
    if (refusal) {
        error_set(error, "usage", "%s", refusal);
        return NULL;
    }
    follow_board(state);
    return practice_analyst(&state->base, TUTOR_NODES, error);
}

static void record_lesson(struct lesson_practice *state)
{
    struct error unsaved;
    state->lesson->done = true;
    if (!repl_is_script(state->base.repl) &&
        !lesson_progress_add(&state->course, state->lesson, &unsaved))
        storage_warn(state->base.repl, &unsaved);
}

static void pass_exercise(struct lesson_practice *state)
{
    const int index = exercise_index(state);
    const int count = state->lesson->exercise_count;
    const size_t number = lesson_number(state);
    struct screen *screen = state->base.screen;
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

/* Says what is asked in the position on the board. */
static void ask(struct lesson_practice *state)
{
    const struct exercise *exercise = state->exercise;
    const bool begun = state->base.board->cursor->ply > exercise->prelude.length;
    if (begun)
        follow_board(state);
    int place = begun ? tutor_place(exercise, &state->line) : 0;
    while (place > 0 && !exercise->remarks[place])
        place--;
    state->plies_shown = 0;
    quote(state, place > 0 ? exercise->remarks[place] : place == 0 ? exercise->say : "Your move.");
}

/* In mid-exercise a remark alone may not say what is wanted. */
static void repeat_task(struct lesson_practice *state)
{
    if (state->base.board->cursor->ply > state->exercise->prelude.length) {
        screen_caption(state->base.screen, STYLE_FAINT, "The task, from the first position:");
        quote(state, state->exercise->say);
    }
    ask(state);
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

static const struct practice_kind lesson_kind;

static bool answer_from_tables(struct repl *repl, const struct position *asked, bool again)
{
    (void)asked;
    (void)again;
    if (practice_current(repl, &lesson_kind))
        screen_reply(&repl->screen, STYLE_PLAIN, "Every move here is now judged exactly.");
    return false;
}

static void offer_tables(struct lesson_practice *state)
{
    const int pieces = state->exercise->tables;
    tables_offer(state->base.repl,
                 (struct table_need){pieces, "judge every move here", answer_from_tables});
    state->offered |= pieces > 0;
}

static bool pose(struct practice *practice, struct error *error)
{
    struct lesson_practice *state = (struct lesson_practice *)practice;
    const struct exercise *exercise = state->exercise;
    practice_set_board(practice, state->lesson->game, &exercise->start,
                       pupils_side(state->lesson, exercise_index(state)));
    state->asking = true;
    state->doubted = (struct move){0};
    practice->hints = 0;
    for (int ply = 0; ply < exercise->prelude.length; ply++)
        if (!session_play(practice->board, exercise->prelude.moves[ply], error))
            return false;
    ask(state);
    practice->screen->board_due = practice->screen->pieces_due = true;
    if (exercise->marks != 0 && display_in_use(practice->repl) == DISPLAY_WORDS) {
        struct sentence squares = {""};
        sentence_add_squares(&squares, state->lesson->game, exercise->marks);
        screen_caption(practice->screen, STYLE_PLAIN, "Marked: %s.", squares.text);
    }
    if (exercise->kind == EXERCISE_TALK)
        pass_exercise(state);
    else if (!state->offered)
        offer_tables(state);
    return true;
}

static bool pose_exercise(struct lesson_practice *state, int index, struct error *error)
{
    assert(index >= 0 && index < state->lesson->exercise_count);
    state->exercise = &state->lesson->exercises[index];
    return pose(&state->base, error);
}

/* Answering the pupil's moves */

/* The teacher's remark on the position that the last move has led to, or NULL. */
static const char *remark_here(const struct lesson_practice *state)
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
static bool advise_against(struct lesson_practice *state, struct move move)
{
    const struct exercise *exercise = state->exercise;
    const int place = tutor_place(exercise, &state->line);
    if (exercise->puzzle.goal.kind != GOAL_WIN || place < 0 ||
        place == exercise->puzzle.solution.length || move_equal(move, state->doubted))
        return false;
    state->doubted = move;
    screen_caption(state->base.screen, STYLE_WARNING,
                   "Backrank cannot tell whether %s keeps the win. The lesson has another move, "
                   "which `hint` helps to find. Or play yours again, to go your own way.",
                   move_name(state->lesson->game, move).text);
    offer_tables(state);
    return true;
}

/* Plays a move that was not marked wrong, and says so. */
static bool approve(struct lesson_practice *state, struct move move, const struct marking *marking,
                    struct sentence *words, struct error *error)
{
    const struct move_name name = move_name(state->lesson->game, move);
    if (!play_move(state, move, error))
        return false;
    if (session_result(state->base.board) == result_win_for(state->exercise->puzzle.goal.side))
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

static bool defend(struct lesson_practice *state, struct analyst *tutor, struct sentence *words,
                   struct error *error)
{
    const enum side side = session_position(state->base.board)->turn;
    const struct move reply = tutor_move(tutor, state->exercise, &state->line);
    sentence_add(words, " %s answers %s.", side_title(side),
                 move_name(state->lesson->game, reply).text);
    state->base.screen->replay_due = true;
    return play_move(state, reply, error);
}

static bool take_move(struct practice *practice, struct move move, struct error *error)
{
    struct lesson_practice *state = (struct lesson_practice *)practice;
    const struct exercise *exercise = state->exercise;
    struct analyst *tutor = call_tutor(state, error);
    if (!tutor)
        return false;
    struct marking marking;
    tutor_mark(tutor, exercise, &state->line, move, &marking);
    if (analyst_is_stopped(tutor))
        return error_set(error, "stopped", "Interrupted. Your move was not played.");
    state->plies_shown = 0;
    if (marking.kind == MARK_WRONG) {
        correct(state, &marking);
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
    const bool answers = !satisfied && !session_is_over(practice->board);
    if (answers && !defend(state, tutor, &words, error))
        return false;
    satisfied = satisfied || tutor_is_satisfied(tutor, exercise, &state->line);
    screen_caption(practice->screen, satisfied ? STYLE_GOOD : STYLE_STRONG, "%s", words.text);
    quote(state, on_move);
    quote(state, answers ? remark_here(state) : NULL);
    if (satisfied) {
        quote(state, exercise->done);
        pass_exercise(state);
    } else if (session_is_over(practice->board)) {
        screen_caption(practice->screen, STYLE_BAD, GOAL_SLIPPED);
    } else if (place >= 0 && has_remarks_after(exercise, place) &&
               tutor_place(exercise, &state->line) < 0) {
        screen_caption(practice->screen, STYLE_PLAIN,
                       "The lesson takes another way, to which `undo` returns.");
    }
    return true;
}

/* Hints */

static bool find_play(struct practice *practice, struct proof_line *play, struct error *error)
{
    struct lesson_practice *state = (struct lesson_practice *)practice;
    struct analyst *tutor = call_tutor(state, error);
    if (!tutor)
        return false;
    play->length = 1;
    play->moves[0] = tutor_move(tutor, state->exercise, &state->line);
    state->plies_shown = 0;
    return true;
}

static void give_idea(struct practice *practice, const struct proof_line *play)
{
    const struct lesson_practice *state = (struct lesson_practice *)practice;
    if (state->line.plies == 0 && state->exercise->hint)
        quote(state, state->exercise->hint);
    else
        screen_caption(practice->screen, STYLE_PLAIN, "Look at the piece on %s.",
                       square_name(state->lesson->game, play->moves[0].from).text);
    screen_caption(practice->screen, STYLE_FAINT, "Another `hint` shows the move.");
}

static bool run_solution(const struct call *call)
{
    struct practice *practice = call->repl->activity_state;
    struct proof_line play;
    if (!find_play(practice, &play, call->error))
        return false;
    practice_offer_move(practice, play.moves[0]);
    return true;
}

/* Moving through the course */

/* Makes the lesson's first exercise the current one. */
static void turn_to_lesson(struct lesson_practice *state, size_t index)
{
    state->lesson = &state->course.lessons[index];
    state->exercise = state->lesson->exercises;
    state->passed = 0;
    state->offered = false;
    screen_caption(state->base.screen, STYLE_STRONG, "Lesson %zu: %s", index + 1,
                   state->lesson->name);
}

static void end_course(const struct lesson_practice *state)
{
    const struct course *course = &state->course;
    struct screen *screen = state->base.screen;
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
    struct lesson_practice *state = call->repl->activity_state;
    const int next = exercise_index(state) + 1;
    if (next < state->lesson->exercise_count)
        return pose_exercise(state, next, call->error);
    if (lesson_number(state) < state->course.count) {
        turn_to_lesson(state, lesson_number(state));
        return pose(&state->base, call->error);
    }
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
    struct lesson_practice *state = call->repl->activity_state;
    if (state->plies_shown > 0 && state->plies_shown < state->refutation.length) {
        step_refutation(state);
    } else if (state->plies_shown > 0) {
        ask(state);
    } else if (call->board->cursor != call->board->tip) {
        return step_board(call, 1);
    } else if (state->asking) {
        call->screen->board_new = true;
        repeat_task(state);
        screen_caption(call->screen, STYLE_FAINT, "`hint` helps, and `skip` leaves this one out.");
    } else {
        return run_skip(call);
    }
    return true;
}

static bool run_back(const struct call *call)
{
    struct lesson_practice *state = call->repl->activity_state;
    if (state->plies_shown > 0) {
        ask(state);
        return true;
    }
    if (call->board->cursor->ply > 0)
        return step_board(call, -1);
    if (exercise_index(state) == 0)
        return error_set(call->error, "usage", "This is the start of the lesson.");
    return pose_exercise(state, exercise_index(state) - 1, call->error);
}

static bool run_undo(const struct call *call)
{
    struct lesson_practice *state = call->repl->activity_state;
    struct session *board = call->board;
    if (state->plies_shown > 0)
        return run_back(call);
    if (board->tip->ply <= state->exercise->prelude.length)
        return error_set(call->error, "usage", "You have made no move in this exercise.");
    session_visit(board, board->tip);
    bool good;
    do
        good = session_undo(board, call->error);
    while (good && !practice_is_players_turn(&state->base));
    state->asking = true;
    state->base.hints = 0;
    ask(state);
    return good;
}

static const struct prompt_command own_commands[] = {
    {.name = "next", .alias = "n", .help = "Goes on, as Enter does.", .run = run_next},
    {.name = "back",
     .alias = "b",
     .help = "Steps back through the moves, and then to the exercise before.",
     .run = run_back},
    {.name = "hint", .help = "Gives a clue, and then the move.", .run = practice_hint},
    {.name = "solution", .help = "Gives the move at once.", .run = run_solution},
    {.name = "undo", .help = "Takes back your move and the answer.", .run = run_undo},
    {.name = "retry", .help = "Starts the exercise again.", .run = practice_retry},
    {.name = "skip",
     .help = "Leaves the exercise out. The lesson then stays open.",
     .run = run_skip},
    {.name = "resume", .help = "Leaves the lessons, for your game.", .run = practice_resume},
    PRACTICE_REFUSALS,
    {0},
};

/* The kind's table */

static void describe_goal(const struct lesson_practice *state, struct scene *scene)
{
    const struct puzzle *puzzle = &state->exercise->puzzle;
    const int made = (state->base.board->tip->ply - state->exercise->prelude.length + 1) / 2;
    const int allowed =
        puzzle->goal.kind == GOAL_DRAW ? attempt_draw_moves(puzzle) : puzzle->goal.within;
    struct goal goal = puzzle->goal;
    goal.within = 0;
    practice_mark_player(&state->base, scene_add_row(scene, "You: %s",
                                                     state->exercise->kind == EXERCISE_GOAL
                                                         ? goal_name(&goal).text
                                                         : "find the move"));
    if (allowed > 1 && made < allowed)
        scene_add_row(scene, "Move %d of %d", made + 1, allowed);
}

static void describe(struct practice *practice, struct scene *scene)
{
    struct lesson_practice *state = (struct lesson_practice *)practice;
    const struct exercise *exercise = state->exercise;
    scene_add_row(scene, "Lesson %zu, part %d of %d", lesson_number(state),
                  exercise_index(state) + 1, state->lesson->exercise_count);
    scene_add_row(scene, "%s", state->lesson->name);
    if (state->asking)
        describe_goal(state, scene);
    scene->buttons =
        state->asking && state->plies_shown == 0 ? "hint|undo|skip|resume" : "next|retry|resume";
    /* Picking a piece up, or stepping away, puts the real board back. */
    if (practice->board->held.count > 0 || practice->board->cursor != practice->board->tip)
        state->plies_shown = 0;
    if (state->plies_shown > 0)
        draw_refutation(state, scene);
    else if (practice->board->cursor->ply == exercise->prelude.length)
        scene->marks[BOARD_NOTED] |= exercise->marks;
}

static void clear(struct practice *practice)
{
    struct lesson_practice *state = (struct lesson_practice *)practice;
    course_free(&state->course);
    line_free(&state->line);
}

static const struct practice_kind lesson_kind = {
    .commands = {"Lesson", own_commands},
    .enter = "next",
    .pose = pose,
    .take_move = take_move,
    .describe = describe,
    .clear = clear,
    .hints = {HINT_IDEA, HINT_MOVE},
    .find_play = find_play,
    .give_idea = give_idea,
};

/* The command `learn` */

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
    struct lesson_practice *state = practice_new(repl, &lesson_kind, sizeof *state);
    if (!open_course(repl, request, &state->course, error) ||
        !choose_lesson(&state->course, request->number, index, error)) {
        practice_free(state);
        return false;
    }
    practice_enter(&state->base);
    return true;
}

bool repl_learn(struct repl *repl, const struct lesson_request *request, struct error *error)
{
    const struct lesson_practice *open = practice_current(repl, &lesson_kind);
    const bool named = request->game || request->path;
    const bool guessed = !named && midend_is_choosing(&repl->midend);
    size_t index = 0;
    if (open && !named ? !choose_lesson(&open->course, request->number, &index, error)
                       : !enter_course(repl, request, &index, error))
        return false;
    struct lesson_practice *state = practice_current(repl, &lesson_kind);
    for (int i = 0; guessed && i < GAME_COUNT; i++)
        if (games_at(i) != state->course.lessons->game)
            screen_caption(&repl->screen, STYLE_FAINT, "`learn %s` teaches that game instead.",
                           games_at(i)->name);
    turn_to_lesson(state, index);
    return practice_start(&state->base, false, error);
}

static bool list_lessons(struct repl *repl, const struct lesson_request *request,
                         struct error *error)
{
    const struct lesson_practice *open =
        request->game || request->path ? NULL : practice_current(repl, &lesson_kind);
    struct course course = {0};
    if (!open && !open_course(repl, request, &course, error))
        return false;
    course_listing_fill(&repl->list, open ? &open->course : &course);
    list_add_to_command(&repl->list, "learn");
    if (!open)
        list_add_to_command(&repl->list,
                            request->path ? request->path : course.lessons->game->name);
    display_list(repl, MESSAGE_REPLY, SIZE_MAX);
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
