/* Setting up a position: from a book's words, or piece by piece on the board. */
#include "base/memory.h"
#include "base/words.h"
#include "record/edit.h"
#include "record/read/reader.h"
#include "repl/display.h"
#include "repl/play.h"

#include <stdlib.h>
#include <string.h>

/* The position on the way need not be a possible one, so no session ever has it. */
struct editor {
    struct position position;
    struct position earlier[BOARD_SQUARES]; /* for `undo`, the latest last */
    size_t changes;
};

static bool change(struct repl *repl, struct position position)
{
    struct editor *editor = repl->activity_state;
    if (editor->changes == COUNT_OF(editor->earlier))
        memmove(editor->earlier, editor->earlier + 1, --editor->changes * sizeof position);
    editor->earlier[editor->changes++] = editor->position;
    editor->position = position;
    repl->screen.board_due = true;
    return true;
}

static struct position edited(const struct repl *repl)
{
    return ((const struct editor *)repl->activity_state)->position;
}

static void empty_squares(struct position *position, uint64_t squares)
{
    position->pieces[SIDE_WHITE] &= ~squares;
    position->pieces[SIDE_BLACK] &= ~squares;
    position->kings &= ~squares;
}

/* Goes round: a white man, a black man, a white king, a black king, and nothing. */
static bool take_square(struct repl *repl, int square, struct error *error)
{
    const struct game *game = session_game(repl->midend.board);
    if (!bits_has(game->rules.squares, square))
        return error_set(error, "bad-position", "Pieces stand on the %s.",
                         game->rules.squares_name);
    struct position position = edited(repl);
    const bool white = bits_has(position.pieces[SIDE_WHITE], square);
    const bool black = bits_has(position.pieces[SIDE_BLACK], square);
    const bool king = bits_has(position.kings, square);
    empty_squares(&position, bit(square));
    if (!black || (game->rules.has_kings && !king)) {
        position.pieces[white ? SIDE_BLACK : SIDE_WHITE] |= bit(square);
        position.kings |= king || black ? bit(square) : 0;
    }
    return change(repl, position);
}

static bool read_square(const struct repl *repl, const char *text, size_t length, int *square)
{
    const struct position position = edited(repl);
    return session_game(repl->midend.board)
               ->notation.read_square(&position, text, length, square) == length;
}

static bool take_text(struct repl *repl, const char *text, struct error *error)
{
    struct position position = edited(repl);
    int square = 0;
    if (read_square(repl, text, strlen(text), &square))
        return take_square(repl, square, error);
    char name[sizeof(struct word)];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, " "), text);
    if (prompt_command_find(repl, name))
        return error_set(error, "usage",
                         "You are setting up a position. `done` or `cancel` ends that.");
    return typed_pieces(text, session_game(repl->midend.board), &position, error) &&
           change(repl, position);
}

static bool run_clear(const struct call *call)
{
    struct position position = edited(call->repl);
    uint64_t squares = call->count == 0 ? UINT64_MAX : 0;
    for (const char *word = call->rest; *(word += strspn(word, ", ")) != '\0';) {
        const size_t length = strcspn(word, ", ");
        int square = 0;
        if (!read_square(call->repl, word, length, &square))
            return error_set(call->error, "bad-notation", "'%.*s' is not a square on this board.",
                             (int)length, word);
        squares |= bit(square);
        word += length;
    }
    empty_squares(&position, squares);
    return change(call->repl, position);
}

static bool run_start(const struct call *call)
{
    struct position position = edited(call->repl);
    return session_game(call->board)
               ->rules.start_sized(position.files, position.ranks, &position, call->error) &&
           change(call->repl, position);
}

static bool run_turn(const struct call *call)
{
    struct position position = edited(call->repl);
    enum side side = side_other(position.turn);
    if (call->count > 0 && !game_parse_side(session_game(call->board), call->words[0], &side))
        return call_refuse_usage(call);
    position.turn = (uint8_t)side;
    return change(call->repl, position);
}

static bool run_undo(const struct call *call)
{
    struct editor *editor = call->repl->activity_state;
    if (editor->changes == 0)
        return error_set(call->error, "nothing-to-undo", "There is no change to take back.");
    editor->position = editor->earlier[--editor->changes];
    call->screen->board_due = true;
    return true;
}

static bool run_done(const struct call *call)
{
    const struct game *game = session_game(call->board);
    const struct position position = edited(call->repl);
    return game->rules.validate(&position, call->error) &&
           repl_open_play(call->repl, game, &position, call->error);
}

static bool run_cancel(const struct call *call)
{
    repl_return_to_play(call->repl);
    screen_caption(call->screen, STYLE_PLAIN, "Back to your game.");
    return true;
}

static const struct prompt_command own_commands[] = {
    {.name = "clear",
     .operands = "[SQUARE...]",
     .most = MAX_OPERANDS,
     .help = "Takes the pieces off those squares, or off the whole board.",
     .run = run_clear},
    {.name = "start", .help = "Sets the pieces up as for a new game.", .run = run_start},
    {.name = "turn",
     .operands = "[SIDE]",
     .most = 1,
     .help = "Gives the move to that side, or to the other.",
     .choices = "white|black",
     .run = run_turn},
    {.name = "undo", .alias = "u", .help = "Takes back the last change.", .run = run_undo},
    {.name = "done", .help = "Starts a game from this position.", .run = run_done},
    {.name = "cancel",
     .alias = "resume",
     .help = "Drops the position, for the game that you had.",
     .run = run_cancel},
    {0},
};

static void describe(const struct repl *repl, struct scene *scene)
{
    const struct position position = edited(repl);
    scene->position = position;
    scene->buttons = "clear|start|undo|done|cancel";
    memset(scene->marks, 0, sizeof scene->marks);
    scene->status = (struct sentence){""};
    sentence_add(&scene->status, "Setting up | %s to move | White %d, Black %d",
                 side_title(position.turn), bits_count(position.pieces[SIDE_WHITE]),
                 bits_count(position.pieces[SIDE_BLACK]));
    scene_add_row(scene, "white SQUARES");
    scene_add_row(scene, scene->game->rules.has_kings ? "black kings SQUARES" : "black SQUARES");
    scene_add_row(scene, "clear [SQUARES]");
    scene_add_row(scene, "turn, start, undo");
    scene_add_row(scene, "done, cancel");
}

/* No autosave has a position that is being set up. */
static bool may_leave(struct repl *repl)
{
    if (((const struct editor *)repl->activity_state)->changes == 0)
        return true;
    screen_reply(&repl->screen, STYLE_WARNING,
                 "This position would be lost. `done` starts a game from it, which is kept.");
    return display_confirm_leaving(repl);
}

/* No move comes to it, since it takes all text and every square. */
static const struct activity editor_activity = {
    .take_square = take_square,
    .take_text = take_text,
    .describe = describe,
    .commands = &(const struct command_group){"Editor", own_commands},
    .may_leave = may_leave,
    .leave = free,
};

static bool open_editor(const struct call *call)
{
    if (!call_expect_game(call))
        return false;
    const struct game *game = session_game(call->board);
    struct editor *editor = xcalloc(1, sizeof *editor);
    editor->position = *session_position(call->board);
    struct record record;
    struct session session;
    record_begin(&record, game, NULL);
    session_adopt(&session, record);
    session.bottom = call->board->bottom;
    midend_set_game_aside(call->midend, &session);
    repl_enter(call->repl, &editor_activity, editor);
    screen_caption(call->screen, STYLE_PLAIN,
                   "Type a side and its squares, or click or type one square to change its piece. "
                   "`clear` empties the board, and `done` starts the game.");
    return true;
}

/* A book's solution may follow its position, and is then there to step through. */
static bool start_game(const struct call *call, const struct record *typed)
{
    if (!typed->root->next)
        return repl_open_play(call->repl, typed->game, &typed->start, call->error);
    struct record record;
    struct session session;
    if (!record_copy(&record, typed, call->error))
        return false;
    session_adopt(&session, record);
    session_visit_ply(&session, 0, call->error);
    session.bottom = typed->start.turn;
    repl_replace_game(call->repl, &session, (struct saved_ticket){0});
    narrate_how_to_step(call->repl);
    return true;
}

static bool run_setup(const struct call *call)
{
    if (*call->rest == '\0')
        return open_editor(call);
    char text[LINE_SIZE];
    snprintf(text, sizeof text, "%s", call->rest);
    for (char *end = text; (end = strpbrk(end, "\r\n")) != NULL;)
        *end = ' ';
    struct typed_game typed;
    if (!typed_position(text, session_game(call->board), &typed, call->error))
        return false;
    const bool started = start_game(call, &typed.record);
    if (started && typed.warning.code)
        display_warning(call->repl, &typed.warning);
    record_free(&typed.record);
    return started;
}

static const struct prompt_command commands[] = {
    {.name = "setup",
     .operands = "[TEXT]",
     .most = FREE_TEXT,
     .help = "Starts a game from a position as books give it: `setup Black: 12, King 28. White: "
             "Kings 19, 23. White to play`. Alone, it opens an editor on the board.",
     .run = run_setup},
    {0},
};

const struct command_group editor_commands = {"Edit", commands};
