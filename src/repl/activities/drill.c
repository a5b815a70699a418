/* The drill activity: the player finds their side's moves in a repertoire, a line at a time. */
#include "base/memory.h"
#include "base/words.h"
#include "repl/activities/guest.h"
#include "repl/arguments.h"
#include "repl/command.h"
#include "repl/display.h"
#include "repl/games.h"
#include "repl/narration.h"
#include "repl/storage.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SIDE_OPTION "--side"

struct drilling {
    struct repl *repl;
    struct drill drill;
    char subject[FILE_PATH_SIZE];

    /* Of the line on the board: */
    int unanswered; /* the missed station that it began at, until that is answered; or NO_PLACE */
    int answers;
    int right;
    bool noted;    /* the position at its tip has had its first answer */
    bool finished; /* the board is now free to explore */
};

static const char *source_name(const struct drilling *state)
{
    return state->drill.from_file ? "your file" : "the book";
}

static void check_progress(struct drilling *state)
{
    struct error *unsaved = &state->drill.unsaved;
    if (!unsaved->code)
        return;
    storage_warn(state->repl, unsaved);
    unsaved->code = NULL;
}

static void finish_line(struct drilling *state)
{
    struct repl *repl = state->repl;
    state->finished = true;
    screen_caption(&repl->screen, state->right == state->answers ? STYLE_GOOD : STYLE_PLAIN,
                   "The line ends here, with %d of %d right. %s gives the next.", state->right,
                   state->answers, repl_is_script(repl) ? "`drill`" : "Enter or `drill`");
    repl->last_command = prompt_command_find(repl, "drill");
}

/* Plays the other side's move if it is due, and ends the line where there is no more to ask. */
static bool go_on(struct drilling *state, struct error *error)
{
    struct midend *midend = &state->repl->midend;
    const struct session *board = midend->board;
    const struct repertoire *repertoire = &state->drill.repertoire;
    struct move reply;
    state->noted = false;
    if (session_position(board)->turn != repertoire->side && !session_is_over(board) &&
        drill_choose_reply(&state->drill, session_position(board), &midend->random, &reply) &&
        !narrate_move(state->repl, reply, true, error))
        return false;
    if (!repertoire_asks(repertoire, session_position(board)) || session_is_over(board) ||
        line_repetitions(&board->line) > 1)
        finish_line(state);
    return true;
}

static bool set_board(struct drilling *state, int station, struct error *error)
{
    const struct repertoire *repertoire = &state->drill.repertoire;
    struct midend *midend = &state->repl->midend;
    struct line line = {0};
    struct record record;
    struct session session;
    const bool made = repertoire_line(repertoire, station, &line) &&
                      record_from_line(&record, &line, error) && session_adopt(&session, record);
    line_free(&line);
    if (!made)
        return false;
    session.bottom = repertoire->side;
    midend_set_game_aside(midend, &session);
    return true;
}

static bool begin_line(struct drilling *state, struct error *error)
{
    struct repl *repl = state->repl;
    const int due = drill_due_station(&state->drill, state->unanswered);
    if (!set_board(state,
                   due != NO_PLACE ? due : drill_choose_root(&state->drill, &repl->midend.random),
                   error))
        return false;
    state->unanswered = due;
    state->answers = state->right = 0;
    state->finished = false;
    screen_caption(&repl->screen, STYLE_STRONG, "%sFind %s's moves in %s.",
                   due != NO_PLACE ? "You missed this position before. " : "",
                   side_title(state->drill.repertoire.side), source_name(state));
    return go_on(state, error);
}

/* Only the first answer in a position counts. */
static bool note_answer(struct drilling *state, bool right)
{
    if (state->noted)
        return true;
    state->noted = true;
    state->unanswered = NO_PLACE;
    state->answers++;
    state->right += right;
    drill_note(&state->drill, session_position(state->repl->midend.board), right);
    check_progress(state);
    return true;
}

/* Lists the right moves, or refuses where nothing is being asked. */
static bool find_answers(const struct drilling *state, struct move_list *answers,
                         struct error *error)
{
    const struct session *board = state->repl->midend.board;
    repertoire_moves(&state->drill.repertoire, session_position(board), answers);
    if (state->finished)
        return error_set(error, "usage", "This line is over. `drill` gives the next.");
    if (board->cursor != board->tip)
        return error_set(error, "usage", "The drill goes on at the end of the line: type `last`.");
    assert(repertoire_asks(&state->drill.repertoire, session_position(board)));
    return true;
}

static void show_answers(struct drilling *state, const struct move_list *answers)
{
    struct screen *screen = &state->repl->screen;
    struct sentence listing = {""};
    sentence_add_choices(&listing, state->drill.repertoire.game, answers);
    board_mark_offered(screen->scene.marks, answers->moves[0]);
    screen_caption(screen, STYLE_PLAIN, "Play %s to go on. This position will come back.",
                   listing.text);
}

static bool take_move(struct repl *repl, struct move move, struct error *error)
{
    struct drilling *state = repl->activity_state;
    const struct move_name name = move_name(state->drill.repertoire.game, move);
    struct move_list answers;
    if (state->finished)
        return narrate_move(repl, move, false, error);
    if (!find_answers(state, &answers, error))
        return false;
    const bool right = move_list_find(&answers, move) >= 0;
    note_answer(state, right);
    if (!right) {
        screen_caption(&repl->screen, STYLE_BAD, "%s is not the move in %s.", name.text,
                       source_name(state));
        show_answers(state, &answers);
        return true;
    }
    screen_caption(&repl->screen, STYLE_GOOD, "%s is right.", name.text);
    return session_play(repl->midend.board, move, error) && go_on(state, error);
}

static bool run_hint(const struct call *call)
{
    struct drilling *state = call->repl->activity_state;
    struct move_list answers;
    if (!find_answers(state, &answers, call->error) || !note_answer(state, false))
        return false;
    call->screen->scene.marks[BOARD_NOTED] = bit(answers.moves[0].from);
    screen_caption(call->screen, STYLE_PLAIN, "Move the piece on %s. `solution` shows where.",
                   square_name(session_game(call->board), answers.moves[0].from).text);
    return true;
}

static bool run_solution(const struct call *call)
{
    struct drilling *state = call->repl->activity_state;
    struct move_list answers;
    if (!find_answers(state, &answers, call->error) || !note_answer(state, false))
        return false;
    show_answers(state, &answers);
    return true;
}

static const struct prompt_command own_commands[] = {
    {.name = "hint", .help = "Shows the piece to move, and counts as a miss.", .run = run_hint},
    {.name = "solution", .help = "Shows the move, and counts as a miss.", .run = run_solution},
    {.name = "resume", .help = "Leaves the drill, for your game.", .run = guest_resume},
    GUEST_REFUSAL("undo"),
    GUEST_REFUSALS,
    {0},
};

static void describe(const struct repl *repl, struct scene *scene)
{
    const struct drilling *state = repl->activity_state;
    const struct drill_tally tally = drill_count(&state->drill);
    const char *name = opening_title_of(&repl->midend.board->line).name;
    struct panel_row *player = scene_add_row(scene, "Drill of %s", source_name(state));
    player->has_side = true;
    player->side = state->drill.repertoire.side;
    if (name)
        scene_add_row(scene, "%s", name);
    scene_add_row(scene, "Known %s of %s", words_count_name((uint64_t)tally.known).text,
                  words_count_name((uint64_t)tally.asked).text);
    if (tally.missed > 0)
        scene_add_row(scene, "Missed %d", tally.missed);
}

static void leave(void *state)
{
    drill_free(&((struct drilling *)state)->drill);
    free(state);
}

static const struct activity drill_activity = {
    .take_move = take_move,
    .describe = describe,
    .commands = &(const struct command_group){"Drill", own_commands},
    .leave = leave,
};

bool repl_open_drill(struct repl *repl, const struct drill_request *request, struct error *error)
{
    struct drilling *state = xcalloc(1, sizeof *state);
    if (!state)
        return out_of_memory();
    if (!drill_open(&state->drill, request, !repl_is_script(repl), error)) {
        leave(state);
        return false;
    }
    state->repl = repl;
    state->unanswered = NO_PLACE;
    snprintf(state->subject, sizeof state->subject, "%s", request->subject);
    repl_enter(repl, &drill_activity, state);
    check_progress(state);
    if (!begin_line(state, error)) {
        repl_return_to_play(repl);
        return false;
    }
    if (!repl_is_script(repl))
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "Type your move, or `hint`, `drill` for another line, `resume` to stop.");
    return true;
}

/* Joins the words that are not the side's. */
static bool read_operands(const struct call *call, char subject[FILE_PATH_SIZE], const char **side)
{
    struct buffer words = {0};
    for (int i = 0; i < call->count; i++) {
        const char *word = call->words[i];
        if (strcasecmp(word, SIDE_OPTION) == 0) {
            *side = ++i < call->count ? call->words[i] : "";
        } else if (strncasecmp(word, SIDE_OPTION "=", strlen(SIDE_OPTION "=")) == 0) {
            *side = word + strlen(SIDE_OPTION "=");
        } else {
            buffer_add(&words, " ", words.length > 0);
            buffer_add(&words, word, strlen(word));
        }
    }
    const bool read = call_read_path(call, buffer_text(&words), subject);
    buffer_free(&words);
    return read && (!*side || **side != '\0' || call_refuse_usage(call));
}

static bool run_drill(const struct call *call)
{
    struct repl *repl = call->repl;
    struct drilling *open = repl->activity == &drill_activity ? repl->activity_state : NULL;
    char subject[FILE_PATH_SIZE];
    struct drill_request request = {
        .subject = subject,
        .likeliest = midend_is_choosing(call->midend) ? NULL : session_game(call->board)};
    repl->last_command = NULL; /* Enter repeats it only at the end of a line */
    if (open && call->count == 0)
        return begin_line(open, call->error);
    if (!read_operands(call, subject, &request.side))
        return false;
    if (open && *subject == '\0')
        memcpy(subject, open->subject, sizeof subject);
    if (repl_open_drill(repl, &request, call->error))
        return true;
    if (!error_is(call->error, "usage"))
        error_name_file(call->error, subject);
    return false;
}

static const struct prompt_command commands[] = {
    {.name = "drill",
     .operands = "[OPENING|FILE] [--side SIDE]",
     .most = MAX_OPERANDS,
     .help = "Has you find your side's moves in the book, or in a file of your own variations, "
             "while Backrank plays the other side's. OPENING is a name, a ballot's number or some "
             "first moves. What you miss comes back sooner. Your game waits until you type "
             "`resume`.",
     .completion = COMPLETE_FILES,
     .repeats = true,
     .run = run_drill},
    {0},
};

const struct command_group drill_commands = {"Openings", commands};
