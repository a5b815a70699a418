/* The loop: read a line, find out what it is, do it, save, show. */
#include "repl/repl.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "games/games.h"
#include "record/read/reader.h"
#include "repl/commands/tables.h"
#include "repl/display.h"
#include "repl/play.h"
#include "repl/share.h"
#include "repl/terminal.h"
#include "repl/tty.h"
#include "repl/welcome.h"
#include "session/explorer.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Every group of commands and every task. Other files find them in `struct repl`. */

extern const struct command_group play_commands;
extern const struct command_group look_commands;
extern const struct command_group setup_commands;
extern const struct command_group file_commands;
extern const struct command_group share_commands;
extern const struct command_group step_commands;
extern const struct command_group study_commands;
extern const struct command_group review_commands;
extern const struct command_group puzzle_commands;
extern const struct command_group lesson_commands;
extern const struct command_group stats_commands;
extern const struct command_group help_commands;
extern const struct command_group edit_commands;
extern const struct command_group editor_commands;
extern const struct command_group explore_commands;
extern const struct command_group collection_commands;
extern const struct command_group tables_commands;
extern const struct command_group opening_commands;
extern const struct command_group drill_commands;

extern const struct task tables_task;
extern const struct task analysis_task;
extern const struct task opening_task;
extern const struct task explorer_task;
extern const struct task games_task;
extern const struct task review_task;

/* Those after `help_commands` are no use to a newcomer, and only `help all` lists them. */
static const struct command_group *const command_groups[] = {
    &play_commands,       &look_commands,   &setup_commands,   &file_commands,   &share_commands,
    &step_commands,       &review_commands, &study_commands,   &lesson_commands, &puzzle_commands,
    &stats_commands,      &help_commands,   &edit_commands,    &editor_commands, &explore_commands,
    &collection_commands, &tables_commands, &opening_commands, &drill_commands,  NULL,
};

static const struct task *const prompt_tasks[] = {&sharing_task,  &clocks_task,  &tables_task,
                                                  &analysis_task, &opening_task, &explorer_task,
                                                  &games_task,    &review_task,  NULL};

/* A line, split into words as a shell would: with quotes, backslashes and a final # comment */

/* It points into itself, and so is not to be moved. */
struct arguments {
    const char *name; /* the first word; empty on a blank line */
    int count;        /* of the words after it */
    const char *words[MAX_OPERANDS];
    char line[LINE_SIZE]; /* as typed, less the comment and the spaces at either end */
    const char *rest;     /* `line` after the first word */
    char storage[LINE_SIZE];
};

/* Copies a word without its quoting to `*to`, and returns its end, or NULL at an unclosed quote. An
 * apostrophe within a word is no quote, as in Payne's.pdn. */
static const char *copy_word(const char *text, char **to)
{
    const char *start = text;
    char quote = '\0';
    for (; *text != '\0' && (quote || text_space(text) == 0); text++) {
        if (*text == quote)
            quote = '\0';
        else if (!quote && (*text == '"' || (*text == '\'' && text == start)))
            quote = *text;
        else if (*text == '\\' && quote != '\'' && text[1] != '\0')
            *(*to)++ = *++text;
        else
            *(*to)++ = *text;
    }
    *(*to)++ = '\0';
    return quote ? NULL : text;
}

/* Adds a word as it was typed to the line, and returns where it begins there. */
static const char *append_typed(char *line, const char *word, const char *end)
{
    char *to = line + strlen(line);
    if (to != line)
        *to++ = ' ';
    memcpy(to, word, (size_t)(end - word));
    to[end - word] = '\0';
    return to;
}

/* The first `operands` words after the name may be an id such as #36, and then no comment. */
static bool split_arguments(const char *line, int operands, struct arguments *arguments,
                            struct error *error)
{
    arguments->name = arguments->rest = "";
    arguments->count = 0;
    arguments->line[0] = '\0';
    line = text_skip_spaces(line);
    if (*line != '#' && strlen(line) >= LINE_SIZE)
        return error_set(error, "limit", "A line is limited to %d bytes.", LINE_SIZE - 1);
    for (char *to = arguments->storage; *line != '\0';) {
        if (*line == '#' && !(text_is_digit(line[1]) && arguments->count < operands))
            break;
        const char *word = to;
        const char *end = copy_word(line, &to);
        if (!end)
            return error_set(error, "usage", "A quote is not closed.");
        if (arguments->count == MAX_OPERANDS)
            return error_set(error, "limit", "A line is limited to %d words.", MAX_OPERANDS + 1);
        const char *typed = append_typed(arguments->line, line, end);
        if (word == arguments->storage)
            arguments->name = word;
        else
            arguments->words[arguments->count++] = word;
        if (arguments->count == 1)
            arguments->rest = typed;
        line = text_skip_spaces(end);
    }
    return true;
}

/* Entering a move, whole or square by square. Once it is complete, the activity has it. */

static bool take_route(struct repl *repl, const struct route *route, struct error *error)
{
    struct session *board = repl->midend.board;
    struct move move;
    if (!route_resolve(session_game(board), session_position(board), route, &move, error))
        return false;
    board->held.count = 0;
    return repl->activity->take_move(repl, move, error);
}

/* The squares that the moves go to next, as "`15` or `16`". */
static struct sentence list_landings(const struct game *game, const struct route *route,
                                     const struct move_list *moves)
{
    int landings[MAX_MOVES];
    int count = 0;
    for (int i = 0; i < moves->count; i++) {
        uint8_t squares[MAX_MOVE_SQUARES];
        move_squares(moves->moves[i], squares);
        /* The moves are sorted, so those that share a landing stand together. */
        if (count == 0 || landings[count - 1] != squares[route->count])
            landings[count++] = squares[route->count];
    }
    struct sentence listing = {""};
    for (int i = 0; i < count; i++)
        sentence_add(&listing, "%s`%s`", words_joint(i, count, " or "),
                     square_name(game, landings[i]).text);
    return listing;
}

/* Takes the piece in hand along a route that begins each of `moves` and ends none. */
static void hold_piece(struct repl *repl, const struct route *route, const struct move_list *moves)
{
    const struct game *game = session_game(repl->midend.board);
    repl->midend.board->held = *route;
    screen_caption(&repl->screen, STYLE_PLAIN, "%s %s. %s where it %s: %s.",
                   route->count > 1 ? "The jump goes on from" : "You hold the piece on",
                   square_name(game, route->squares[route->count - 1]).text,
                   display_takes_clicks(repl) ? "Click" : "Type",
                   moves->moves[0].jumps > 0 ? "lands" : "goes",
                   list_landings(game, route, moves).text);
}

/* Says why the piece on a square, if there is one, cannot be picked up. Returns false. */
static bool refuse_square(const struct session *board, int square, struct error *error)
{
    const struct game *game = session_game(board);
    const struct route nowhere = {.count = 2, .squares = {(uint8_t)square, (uint8_t)square}};
    struct move move;
    route_resolve(game, session_position(board), &nowhere, &move, error);
    if (error_is(error, "unreachable") || error_is(error, "occupied"))
        error_set(error, "occupied",
                  "The piece on %s is blocked. Type `moves` to see what can be played.",
                  square_name(game, square).text);
    return false;
}

/* Picks up the piece on a square, or lands the piece in hand there. */
static bool enter_square(struct repl *repl, int square, struct error *error)
{
    const struct session *board = repl->midend.board;
    const struct position *position = session_position(board);
    if (repl->activity->take_square)
        return repl->activity->take_square(repl, square, error);
    if (!session_expect_turn(board, error))
        return false;
    struct route route = board->held;
    struct move_list moves;
    if (route.count == 0 && repl->hint.given) {
        route.count = move_squares(repl->hint.move, route.squares);
        if (square == repl->hint.move.to)
            return take_route(repl, &route, error);
        route.count = !bits_has(position->pieces[position->turn], square);
    }
    assert(route.count < MAX_MOVE_SQUARES);
    route.squares[route.count++] = (uint8_t)square;
    session_moves(board, &route, &moves);
    if (moves.count == 0 && bits_has(position->pieces[position->turn], square)) {
        route = (struct route){.count = 1, .squares = {(uint8_t)square}};
        session_moves(board, &route, &moves);
    }
    if (moves.count == 0 && route.count == 1)
        return refuse_square(board, square, error);
    uint8_t squares[MAX_MOVE_SQUARES];
    if (moves.count == 0 || move_squares(moves.moves[0], squares) == route.count)
        return take_route(repl, &route, error);
    hold_piece(repl, &route, &moves);
    return true;
}

/* The same for a click, which also puts down a piece that has not moved. */
static bool enter_click(struct repl *repl, int square, struct error *error)
{
    struct route *held = &repl->midend.board->held;
    if (held->count != 1 || held->squares[0] != square)
        return enter_square(repl, square, error);
    held->count = 0;
    repl->screen.board_due = true;
    return true;
}

/* Takes a text as a move, or as one square. */
static bool enter_text(struct repl *repl, const char *text, struct error *error)
{
    struct session *board = repl->midend.board;
    const struct game *game = session_game(board);
    struct route route;
    struct move unread;
    if (!route_parse(game, session_position(board), text, strlen(text), &route))
        return move_read(game, session_position(board), text, strlen(text), &unread, error);
    if (route.count == 1)
        return enter_square(repl, route.squares[0], error);
    if (!session_expect_turn(board, error))
        return false;
    board->held.count = 0;
    return take_route(repl, &route, error);
}

/* Puts any piece in hand back. */
static void drop_piece(struct repl *repl)
{
    struct route *held = &repl->midend.board->held;
    /* A person has seen the piece part of the way through its jump. */
    if (held->count > 1 && !repl_is_script(repl))
        repl->screen.board_due = true;
    held->count = 0;
}

/* What a line turns out to be: a command, a whole game, the choice of a game, or a move */

/* Takes up a text in PDN: as more of a game that the player has, or as a game of its own. */
static bool paste_game(struct repl *repl, const char *text, struct error *error)
{
    const struct reader_options options = {.schema = &document_schema};
    struct typed_game typed;
    repl->last_command = NULL;
    if (!typed_game(text, options, NULL, &typed, error))
        return false;
    if (!typed.record.root->next && record_has_usual_start(&typed.record)) {
        record_free(&typed.record);
        return error_set(error, "no-game", "That game has no moves. Paste all of it at once.");
    }
    const bool done = sharing_take_line(repl, &typed.record, error);
    record_free(&typed.record);
    if (done && typed.warning.code)
        display_warning(repl, &typed.warning);
    return done;
}

static bool is_own_command(const struct activity *activity, const struct prompt_command *command)
{
    for (const struct prompt_command *own = activity->commands->commands; own->name; own++)
        if (own == command)
            return true;
    return false;
}

static bool run_command(struct repl *repl, const struct prompt_command *command,
                        const struct arguments *arguments, struct error *error)
{
    const struct activity *activity = repl->activity;
    if (activity->outlasts && !is_own_command(activity, command) &&
        words_choice(activity->outlasts, command->name) < 0)
        repl_return_to_play(repl);
    command = sharing_command(repl, command);
    const struct call call = {
        .command = command,
        .count = arguments->count,
        .words = arguments->words,
        .rest = arguments->rest,
        .repl = repl,
        .midend = &repl->midend,
        .board = repl->midend.board,
        .screen = &repl->screen,
        .error = error,
    };
    repl->last_command = command;
    drop_piece(repl);
    const bool fits = command->most == FREE_TEXT || call.count <= command->most;
    return fits ? command->run(&call) : call_refuse_usage(&call);
}

/* The command that a line begins with, or NULL; and what follows its name. */
static const struct prompt_command *leading_command(const struct repl *repl, const char *line,
                                                    const char **rest)
{
    const char *start = text_skip_spaces(line);
    const char *end = start;
    while (*end != '\0' && text_space(end) == 0 && !strchr("\r\n", *end))
        end++;
    struct word name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)(end - start), start);
    *rest = text_skip_spaces(end);
    return prompt_command_find(repl, name.text);
}

static bool run_with_text(struct repl *repl, const struct prompt_command *command, const char *text,
                          struct error *error)
{
    struct arguments arguments = {.rest = arguments.line};
    if (strlen(text) >= sizeof arguments.line)
        return error_set(error, "limit", "A line is limited to %d bytes.", LINE_SIZE - 1);
    memcpy(arguments.line, text, text_trim(text, strlen(text)));
    return run_command(repl, command, &arguments, error);
}

/* An activity that takes text leaves only these to the rest of the prompt. */
static bool is_for_activity(const struct repl *repl, const struct prompt_command *command)
{
    if (is_own_command(repl->activity, command))
        return false;
    return !command || words_choice("board|flip|display|pieces|numbers|mouse|rules|help|quit",
                                    command->name) < 0;
}

static const struct game *game_opened_by(const char *line)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        const struct game *game = games_at(i);
        struct move move;
        struct error illegal;
        if (move_read(game, &game->rules.start, line, strlen(line), &move, &illegal))
            return game;
    }
    return NULL;
}

/* A first move chooses its game too. */
static bool run_move(struct repl *repl, const struct arguments *arguments, struct error *error)
{
    if (!strpbrk(arguments->name, "0123456789"))
        return prompt_command_unknown(repl, arguments->name, error);
    if (midend_is_choosing(&repl->midend)) {
        const struct game *game = game_opened_by(arguments->line);
        if (!game && !repl_is_script(repl))
            return prompt_refuse_gameless(error);
        if (game)
            repl_start(repl, game, NULL);
    }
    return enter_text(repl, arguments->line, error);
}

static bool run_words(struct repl *repl, const char *typed, struct error *error)
{
    char plain[LINE_SIZE];
    const char *line = prompt_translate(repl, typed, plain);
    const char *rest = NULL;
    const struct prompt_command *named = leading_command(repl, line, &rest);
    struct arguments arguments;
    if (!split_arguments(line, named && named->takes_ids ? named->most : 0, &arguments, error))
        return false;
    if (welcome_answer(repl, arguments.line))
        return true;
    if (arguments.line[0] == '\0') {
        const char *enter = repl->activity->enter;
        const struct prompt_command *last =
            enter ? prompt_command_find(repl, enter) : repl->last_command;
        const bool repeat =
            last && (enter || last->repeats) && line[0] == '\0' && !repl_is_script(repl);
        return !repeat || run_command(repl, last, &arguments, error);
    }
    const struct game *game = games_find(arguments.line);
    if (!game && midend_is_choosing(&repl->midend))
        game = welcome_game(arguments.line);
    const struct prompt_command *command = game ? NULL : prompt_command_find(repl, arguments.name);
    repl->last_command = NULL;
    if (repl->activity->take_text && is_for_activity(repl, command))
        return repl->activity->take_text(repl, arguments.line, error);
    if (command)
        return run_command(repl, command, &arguments, error);
    return game ? repl_open_play(repl, game, NULL, error) : run_move(repl, &arguments, error);
}

static bool run_any(struct repl *repl, const char *line, struct error *error)
{
    const char *rest = NULL;
    const struct prompt_command *command = leading_command(repl, line, &rest);
    if (repl->activity->take_text)
        return run_words(repl, line, error);
    if (command && command->most == FREE_TEXT)
        return run_with_text(repl, command, rest, error);
    if (repl_is_script(repl))
        return run_words(repl, line, error);
    if (typed_is_game(line))
        return paste_game(repl, line, error);
    /* Any other numbered moves go on from the board. */
    const size_t number = move_number_length(text_skip_spaces(line));
    if (number > 0 && *text_skip_spaces(text_skip_spaces(line) + number) != '\0')
        return run_with_text(repl, prompt_command_find(repl, "line"), line, error);
    return run_words(repl, line, error);
}

/* Does what one line says, and leaves the outcome on the screen to be shown. */
static bool dispatch_line(struct repl *repl, const char *line, struct error *error)
{
    return run_any(repl, line, error) && analysis_serve_script(repl, error);
}

/* Whether the lines of a paste belong together, as a game's do, and go to `dispatch_line` as one.
 */
static bool dispatch_takes_whole(const struct repl *repl, const char *lines)
{
    const char *rest = NULL;
    const struct prompt_command *command = leading_command(repl, lines, &rest);
    if (repl->activity->take_text)
        return false;
    if (!command || words_choice("line|setup", command->name) < 0)
        return typed_is_game(lines);
    for (const char *line = strpbrk(lines, "\r\n"); line; line = strpbrk(line + 1, "\r\n"))
        if (leading_command(repl, line + 1, &rest))
            return false;
    return true;
}

/* The loop */

#define TICK_SECONDS 0.1

struct repl *repl_new(const struct repl_options *options)
{
    struct repl *repl = xmalloc(sizeof *repl);
    *repl = (struct repl){.options = *options,
                          .groups = command_groups,
                          .tasks = prompt_tasks,
                          .activity = &play_activity};
    const atomic_bool *stop = repl_is_script(repl) ? NULL : tty_interrupt();
    screen_begin(&repl->screen);
    midend_begin(&repl->midend, options->seed, stop);
    if (!repl_is_script(repl)) {
        storage_open(repl);
        terminal_open(repl);
    }
    return repl;
}

void repl_free(struct repl *repl)
{
    if (!repl)
        return;
    const bool at_terminal = !repl_is_script(repl);
    display_close(repl);
    repl_enter(repl, &play_activity, NULL);
    tables_close(repl);
    explorer_free(repl->explorer);
    list_free(&repl->list);
    list_free(&repl->next_moves);
    midend_free(&repl->midend);
    screen_free(&repl->screen);
    free(repl);
    if (at_terminal)
        terminal_close(); /* last, since it may end the process */
}

struct midend *repl_midend(struct repl *repl)
{
    return &repl->midend;
}

/* Saves before it shows, so that what is on the screen is never lost. Returns `done`. */
static bool conclude(struct repl *repl, bool save_game, bool done, const struct error *error)
{
    update_rating(repl);
    storage_save_settings(repl);
    sharing_update(repl);
    if (save_game)
        storage_save_game(repl, false);
    storage_check_tables(repl);
    if (done)
        display_show(repl);
    else
        display_refusal(repl, error);
    return done;
}

static bool run_line(struct repl *repl, const char *line)
{
    struct midend *midend = &repl->midend;
    struct error error;
    const bool done = dispatch_line(repl, line, &error);
    /* Whoever asks to see the stand-in has chosen it. */
    if (midend_is_choosing(midend) && repl->screen.board_due)
        midend->has_game = true;
    return conclude(repl, true, done, &error);
}

/* Reads as much of a line as is needed to refuse it for its length. False at the end. */
static bool read_script_line(FILE *script, char line[LINE_SIZE + 1])
{
    size_t length = 0;
    int byte = getc(script);
    if (byte == EOF)
        return false;
    for (; byte != EOF && byte != '\n' && byte != '\r'; byte = getc(script))
        if (length < LINE_SIZE)
            line[length++] = (char)(byte == '\0' ? '?' : byte);
    if (byte == '\r' && (byte = getc(script)) != '\n')
        ungetc(byte, script);
    line[length] = '\0';
    return true;
}

static bool expect_no_jump_pending(struct repl *repl)
{
    const struct session *board = repl->midend.board;
    if (board->held.count < 2)
        return true;
    struct move_list ways;
    struct error error;
    session_moves(board, &board->held, &ways);
    error_set(&error, "jump-unfinished", "The input ends in the middle of a jump, such as %s.",
              move_name(session_game(board), ways.moves[0]).text);
    display_refusal(repl, &error);
    return false;
}

static bool run_script(struct repl *repl)
{
    char line[LINE_SIZE + 1];
    bool all_done = true;
    while (!repl->leaving && !ferror(repl->options.out) &&
           read_script_line(repl->options.script, line)) {
        repl->line_number++;
        sharing_update(repl);
        clocks_update(repl);
        all_done = run_line(repl, line) && all_done;
        clocks_update(repl);
        if (!all_done && !repl->options.keep_going)
            return false;
    }
    return expect_no_jump_pending(repl) && all_done;
}

/* The lines of a paste depend on each other, so those after a refused one are left out. */
static void run_lines(struct repl *repl, char *lines)
{
    if (dispatch_takes_whole(repl, lines)) {
        if (!strpbrk(lines, "\r\n"))
            terminal_remember(lines);
        run_line(repl, lines);
        return;
    }
    for (char *line = lines, *rest; !repl->leaving; line = rest) {
        rest = line + strcspn(line, "\r\n");
        const size_t breaks = strspn(rest, "\r\n");
        *rest = '\0';
        rest += breaks;
        terminal_remember(line);
        const bool done = run_line(repl, line);
        if (*rest == '\0')
            return;
        if (!done) {
            screen_reply(&repl->screen, STYLE_WARNING,
                         "The pasted lines after '%.40s' were left out.", line);
            display_show(repl);
            return;
        }
    }
}

static struct word name_prompt(const struct repl *repl)
{
    const struct session *board = repl->midend.board;
    const bool nobody =
        midend_is_choosing(&repl->midend) || session_is_over(board) || repl->activity->take_text;
    struct word prompt;
    snprintf(prompt.text, sizeof prompt.text, "%s>",
             nobody ? "" : side_title(session_position(board)->turn));
    return prompt;
}

/* Returns whether any task is running. */
static bool tick_tasks(struct repl *repl)
{
    bool running = false;
    for (const struct task *const *task = repl->tasks; *task; task++)
        running = ((*task)->tick && (*task)->tick(repl)) || running;
    if (screen_has_news(&repl->screen)) {
        terminal_hide_line();
        conclude(repl, true, true, NULL);
    }
    return running;
}

static void pause_tasks(struct repl *repl)
{
    for (const struct task *const *task = repl->tasks; *task; task++)
        if ((*task)->pause)
            (*task)->pause(repl);
}

/* The tasks run meanwhile. */
static struct input await_input(struct repl *repl)
{
    struct input input = {0};
    while (input.kind == INPUT_NONE) {
        const double deadline = tick_tasks(repl) ? machine_seconds() + TICK_SECONDS : INFINITY;
        input = display_await_input(repl, name_prompt(repl).text, deadline);
    }
    pause_tasks(repl);
    return input;
}

/* Picking a piece up changes nothing that is saved. */
static void run_click(struct repl *repl, int square)
{
    struct error error;
    repl->last_command = NULL;
    const bool done = enter_click(repl, square, &error);
    conclude(repl, repl->midend.board->held.count == 0, done, &error);
}

static void run_terminal(struct repl *repl)
{
    while (!repl->leaving) {
        const struct input input = await_input(repl);
        if (input.kind == INPUT_LINES)
            run_lines(repl, input.text);
        else if (input.kind == INPUT_COMMAND)
            run_line(repl, input.text);
        else if (input.kind == INPUT_SQUARE)
            run_click(repl, input.square);
        else
            repl->leaving = true;
        if (repl->leaving && repl->activity->may_leave)
            repl->leaving = repl->activity->may_leave(repl);
        free(input.text);
        repl->leaving = repl->leaving && storage_may_leave(repl);
    }
    const struct sentence notice = repl_unsaved_notice(repl);
    if (!sentence_is_empty(&notice))
        screen_caption(&repl->screen, STYLE_WARNING, "%s", notice.text);
    conclude(repl, true, true, NULL);
}

/* A script is not shown the game that it starts with, but it is shown a puzzle. */
static bool show_first_screen(struct repl *repl)
{
    const bool choosing = midend_is_choosing(&repl->midend);
    const bool playing = repl->activity == &play_activity;
    if (repl_is_script(repl) && playing)
        screen_clear(&repl->screen);
    else if (choosing)
        welcome_begin(repl);
    struct error error;
    bool replied = true;
    if (playing && !choosing) {
        sharing_update(repl);
        replied = play_computer_reply(repl, &error);
        narrate_how_to_move(repl);
        offer_auto_level(repl);
    }
    sharing_tell_of_waiting(repl);
    /* The first prompt does not wait for the disk unless there is something to lose. */
    return conclude(repl, !session_is_blank(&repl->midend.game), replied, &error);
}

bool repl_run(struct repl *repl)
{
    const bool begun = show_first_screen(repl);
    if (repl_is_script(repl))
        return begun && run_script(repl);
    run_terminal(repl);
    return true;
}
