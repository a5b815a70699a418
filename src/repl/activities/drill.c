/* Practice at openings: the player finds their side's moves in a repertoire, a line at a time. */
#include "base/words.h"
#include "repl/activities/practice.h"
#include "repl/display.h"
#include "repl/play.h"
#include "repl/prompt.h"
#include "view/scoresheet.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#define SIDE_OPTION "--side"

struct drill_practice {
    struct practice base;
    struct drill drill;
    char subject[FILE_PATH_SIZE];

    /* Of the line on the board: */
    int unanswered; /* the missed node that it began at, until that is answered; or NO_PLACE */
    int answers;
    int right;
    bool noted; /* the position at its tip has had its first answer */
};

static const char *source_name(const struct drill_practice *state)
{
    return state->drill.from_file ? "your file" : "the book";
}

/* Posing a line and answering moves */

/* Shows what the file says of a move from the position at this ply, and returns that, or NULL. */
static const char *show_comment(const struct drill_practice *state, int ply, struct move move)
{
    const struct position *position = &state->base.board->line.steps[ply].position;
    const char *comment = repertoire_comment(&state->drill.repertoire, position, move);
    if (comment) {
        const struct surface page = display_open_page(state->base.repl, MESSAGE_CAPTION);
        scoresheet_print_comment(page.out, comment, page.prose_columns);
    }
    return comment;
}

/* The same for the move just played, which keeps it for whoever steps back. */
static void annotate_move(const struct drill_practice *state)
{
    struct node *node = state->base.board->cursor;
    record_set_text(&node->comment, show_comment(state, node->ply - 1, node->move));
}

static void finish_line(struct drill_practice *state)
{
    struct repl *repl = state->base.repl;
    state->base.finished = true;
    screen_caption(&repl->screen, state->right == state->answers ? STYLE_GOOD : STYLE_PLAIN,
                   "The line ends here, with %d of %d right. %s gives the next.", state->right,
                   state->answers, repl_is_script(repl) ? "`drill`" : "Enter or `drill`");
    repl->last_command = prompt_command_find(repl, "drill");
}

/* Plays the other side's move if it is due, and ends the line where there is no more to ask. */
static bool go_on(struct drill_practice *state, struct error *error)
{
    struct midend *midend = &state->base.repl->midend;
    const struct session *board = midend->board;
    const struct repertoire *repertoire = &state->drill.repertoire;
    struct move reply;
    state->noted = false;
    if (session_position(board)->turn != repertoire->side && !session_is_over(board) &&
        drill_choose_reply(&state->drill, session_position(board), &midend->random, &reply)) {
        if (!narrate_move(state->base.repl, reply, true, error))
            return false;
        annotate_move(state);
    }
    if (!repertoire_asks(repertoire, session_position(board)) || session_is_over(board) ||
        line_repetitions(&board->line) > 1)
        finish_line(state);
    return true;
}

static bool set_board(struct drill_practice *state, int node, struct error *error)
{
    const struct repertoire *repertoire = &state->drill.repertoire;
    struct line line = {0};
    struct record record;
    struct session session;
    repertoire_line(repertoire, node, &line);
    const bool made = record_from_line(&record, &line, error);
    line_free(&line);
    if (!made)
        return false;
    session_adopt(&session, record);
    practice_adopt_board(&state->base, &session, repertoire->side);
    return true;
}

/* Begins a line: at a missed position that is due, or else at the least known root. */
static bool pose(struct practice *practice, struct error *error)
{
    struct drill_practice *state = (struct drill_practice *)practice;
    struct repl *repl = practice->repl;
    const int due = drill_due_node(&state->drill, state->unanswered);
    if (!set_board(state,
                   due != NO_PLACE ? due : drill_choose_root(&state->drill, &repl->midend.random),
                   error))
        return false;
    state->unanswered = due;
    state->answers = state->right = 0;
    screen_caption(&repl->screen, STYLE_STRONG, "%sFind %s's moves in %s.",
                   due != NO_PLACE ? "You missed this position before. " : "",
                   side_title(state->drill.repertoire.side), source_name(state));
    return go_on(state, error);
}

/* Only the first answer in a position counts. */
static void note_answer(struct drill_practice *state, bool right)
{
    if (state->noted)
        return;
    state->noted = true;
    state->unanswered = NO_PLACE;
    state->answers++;
    state->right += right;
    drill_note(&state->drill, session_position(state->base.board), right);
    practice_warn(&state->base, &state->drill.unsaved);
}

/* Lists the right moves, or refuses where nothing is being asked. */
static bool find_answers(const struct drill_practice *state, struct move_list *answers,
                         struct error *error)
{
    const struct session *board = state->base.board;
    repertoire_moves(&state->drill.repertoire, session_position(board), answers);
    if (state->base.finished)
        return error_set(error, "usage", "This line is over. `drill` gives the next.");
    if (board->cursor != board->tip)
        return error_set(error, "usage", "The drill goes on at the end of the line: type `last`.");
    assert(repertoire_asks(&state->drill.repertoire, session_position(board)));
    return true;
}

static void show_answers(struct drill_practice *state, const struct move_list *answers)
{
    struct screen *screen = state->base.screen;
    struct sentence listing = {""};
    sentence_add_choices(&listing, state->drill.repertoire.game, answers);
    board_mark_offered(screen->scene.marks, answers->moves[0]);
    screen_caption(screen, STYLE_PLAIN, "Play %s to go on. This position will come back.",
                   listing.text);
}

static bool take_move(struct practice *practice, struct move move, struct error *error)
{
    struct drill_practice *state = (struct drill_practice *)practice;
    const struct move_name name = move_name(state->drill.repertoire.game, move);
    struct move_list answers;
    if (!find_answers(state, &answers, error))
        return false;
    const bool right = move_list_find(&answers, move) >= 0;
    note_answer(state, right);
    if (!right) {
        screen_caption(practice->screen, STYLE_BAD, "%s is not the move in %s.", name.text,
                       source_name(state));
        show_comment(state, practice->board->cursor->ply, move);
        show_answers(state, &answers);
        return true;
    }
    screen_caption(practice->screen, STYLE_GOOD, "%s is right.", name.text);
    if (!session_play(practice->board, move, error))
        return false;
    annotate_move(state);
    return go_on(state, error);
}

/* Asking for help counts as a miss. */
static bool find_play(struct practice *practice, struct proof_line *play, struct error *error)
{
    struct drill_practice *state = (struct drill_practice *)practice;
    struct move_list answers;
    if (!find_answers(state, &answers, error))
        return false;
    note_answer(state, false);
    play->length = 1;
    play->moves[0] = answers.moves[0];
    return true;
}

static bool run_solution(const struct call *call)
{
    struct drill_practice *state = call->repl->activity_state;
    struct move_list answers;
    if (!find_answers(state, &answers, call->error))
        return false;
    note_answer(state, false);
    show_answers(state, &answers);
    return true;
}

/* The kind's table */

static const struct prompt_command own_commands[] = {
    {.name = "hint",
     .help = "Shows the piece to move, and counts as a miss.",
     .run = practice_hint},
    {.name = "solution", .help = "Shows the move, and counts as a miss.", .run = run_solution},
    {.name = "resume", .help = "Leaves the drill, for your game.", .run = practice_resume},
    PRACTICE_REFUSAL("undo"),
    PRACTICE_REFUSALS,
    {0},
};

static void describe(struct practice *practice, struct scene *scene)
{
    const struct drill_practice *state = (const struct drill_practice *)practice;
    const struct drill_tally tally = drill_count(&state->drill);
    const char *name = opening_title_of(&practice->board->line).name;
    practice_mark_player(practice, scene_add_row(scene, "Drill of %s", source_name(state)));
    if (name)
        scene_add_row(scene, "%s", name);
    scene_add_row(scene, "Known %s of %s", words_count_name((uint64_t)tally.known).text,
                  words_count_name((uint64_t)tally.asked).text);
    if (tally.missed > 0)
        scene_add_row(scene, "Missed %d", tally.missed);
}

static void clear(struct practice *practice)
{
    drill_free(&((struct drill_practice *)practice)->drill);
}

static const struct practice_kind drill_kind = {
    .commands = {"Drill", own_commands},
    .invitation = "Type your move, or `hint`, `drill` for another line, `resume` to stop.",
    .pose = pose,
    .take_move = take_move,
    .describe = describe,
    .clear = clear,
    .hints = {HINT_PIECE},
    .find_play = find_play,
    .before_piece = "Move the piece on ",
    .after_piece = ". `solution` shows where.",
};

/* The command `drill` */

bool repl_open_drill(struct repl *repl, const struct drill_request *request, struct error *error)
{
    struct drill_practice *state = practice_new(repl, &drill_kind, sizeof *state);
    if (!drill_open(&state->drill, request, !repl_is_script(repl), error)) {
        practice_free(state);
        return false;
    }
    state->unanswered = NO_PLACE;
    snprintf(state->subject, sizeof state->subject, "%s", request->subject);
    practice_enter(&state->base);
    practice_warn(&state->base, &state->drill.unsaved);
    return practice_start(&state->base, true, error);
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
    struct drill_practice *open = practice_current(repl, &drill_kind);
    char subject[FILE_PATH_SIZE];
    struct drill_request request = {
        .subject = subject,
        .likeliest = midend_is_choosing(call->midend) ? NULL : session_game(call->board)};
    repl->last_command = NULL; /* Enter repeats it only at the end of a line */
    if (open && call->count == 0)
        return pose(&open->base, call->error);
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
