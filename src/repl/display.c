#include "repl/display.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/words.h"
#include "repl/terminal.h"
#include "repl/tty.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The scene, as the mid-end and the activity have it */

enum {
    DRAW_NOTICE_MOVES = 15
};

/* Shows the piece in hand where its jump has got to, and lifts those that it has passed. */
static void carry_piece(const struct route *route, struct scene *scene)
{
    uint64_t *marks = scene->marks;
    struct position *position = &scene->position;
    const uint64_t from = bit(route->squares[0]);
    const uint64_t here = bit(route->squares[route->count - 1]);
    assert(position->pieces[position->turn] & from);
    assert(scene->game->rules.jumped_square); /* only a jump has a part of the way */
    marks[BOARD_TRAIL] = marks[BOARD_TAKEN] = 0;
    for (int i = 1; i < route->count; i++) {
        marks[BOARD_TRAIL] |= bit(route->squares[i - 1]);
        marks[BOARD_TAKEN] |=
            bit(scene->game->rules.jumped_square(route->squares[i - 1], route->squares[i]));
    }
    marks[BOARD_CAPTURE] &= ~(marks[BOARD_TRAIL] & ~from);
    marks[BOARD_SELECTED] = here;
    position->pieces[position->turn] ^= from ^ here;
    position->pieces[side_other(position->turn)] &= ~marks[BOARD_TAKEN];
    if (position->kings & from)
        position->kings ^= from ^ here;
}

static void mark_board(const struct session *board, bool highlight, struct scene *scene)
{
    const struct line *line = &board->line;
    if (line->plies > 0)
        board_mark_played(scene->marks, line->game, &line->steps[line->plies - 1].position,
                          line->steps[line->plies].move);
    struct move_list moves;
    session_moves(board, &board->held, &moves);
    for (int i = 0; i < moves.count; i++) {
        if (board->held.count > 0)
            board_mark_offered(scene->marks, moves.moves[i]);
        else if (highlight)
            scene->marks[BOARD_MOVABLE] |= bit(moves.moves[i].from);
    }
    if (board->held.count > 1)
        carry_piece(&board->held, scene);
}

static struct sentence describe_turn(const struct session *board)
{
    struct move_list moves;
    session_moves(board, NULL, &moves);
    assert(moves.count > 0);
    const bool forced = session_game(board)->rules.must_capture && moves.moves[0].captures > 0;
    struct sentence words = {""};
    sentence_add(&words, "%s %s", side_title(session_position(board)->turn),
                 forced ? "must capture" : "to move");
    return words;
}

static void add_draw_notice(struct sentence *status, const struct line *line)
{
    const struct game_rules *rules = &line->game->rules;
    const int moves_left = (rules->quiet_limit - line_quiet_plies(line) + 1) / 2;
    if (rules->repetition_limit > 0 && line_repetitions(line) == rules->repetition_limit - 1)
        sentence_add(status, " | draw if repeated again");
    if (rules->quiet_limit > 0 && moves_left > 0 && moves_left <= DRAW_NOTICE_MOVES)
        sentence_add(status, " | draw in %d move%s", moves_left,
                     words_plural((uint64_t)moves_left));
}

static struct sentence describe_status(const struct session *board)
{
    const struct position *position = session_position(board);
    const struct computer computer = session_shown_computer(board);
    const bool over = session_is_over(board);
    struct sentence status = over ? session_ending(board) : describe_turn(board);
    sentence_add(&status, " | White %d, Black %d", bits_count(position->pieces[SIDE_WHITE]),
                 bits_count(position->pieces[SIDE_BLACK]));
    if (computer.plays && !session_shown_bot(board))
        sentence_add(&status, " | level %s", level_name(computer.level));
    if (board->cursor != board->tip)
        sentence_add(&status, " | step %d of %d", board->cursor->ply, board->tip->ply);
    if (board->in_variation)
        sentence_add(&status, " | variation");
    if (!over)
        add_draw_notice(&status, &board->line);
    return status;
}

/* Fills in a scene, which keeps any marks that a command has put on it. */
static void compose_scene(const struct repl *repl, struct scene *scene)
{
    const struct session *board = repl->midend.board;
    if (midend_is_choosing(&repl->midend)) {
        scene->samples = repl->welcome.question == ASKING_FOR_PIECES;
        return;
    }
    scene->game = session_game(board);
    scene->position = *session_position(board);
    scene->bottom = board->bottom;
    mark_board(board, repl->midend.settings.highlight, scene);
    scene->record = &board->record;
    scene->nodes = board->nodes;
    scene->plies = board->tip->ply;
    scene->played = &board->line;
    scene->status = describe_status(board);
    repl->activity->describe(repl, scene);
    for (const struct task *const *task = repl->tasks; *task; task++)
        if ((*task)->describe)
            (*task)->describe(repl, scene);
}

/* Takes a composed scene back to some hops before the end of the last move, which has as many. */
static void compose_replay(const struct repl *repl, int hops_left, struct scene *scene)
{
    const struct line *line = &repl->midend.board->line;
    assert(line->plies > 0 && hops_left <= line->steps[line->plies].move.jumps);
    struct route route = {0};
    route.count = move_squares(line->steps[line->plies].move, route.squares) - hops_left;
    scene->position = line->steps[line->plies - 1].position;
    memset(scene->marks, 0, sizeof scene->marks);
    carry_piece(&route, scene);
}

/* Drawing, by the renderer that the settings and the terminal choose */

#define HOP_SECONDS 0.4

enum {
    SCRIPT_ROWS = 24,
    WIDEST_PROSE = 100 /* longer lines are hard to read */
};

enum display display_in_use(const struct repl *repl)
{
    const enum display wanted = repl->midend.settings.display;
    const bool can_fix = !repl_is_script(repl) && tty_can_fix();
    return wanted == DISPLAY_FIXED && !can_fix ? DISPLAY_SCROLL : wanted;
}

bool display_takes_clicks(const struct repl *repl)
{
    return repl->midend.settings.mouse && display_in_use(repl) == DISPLAY_FIXED;
}

static struct surface measure_window(const struct repl *repl)
{
    const struct settings *settings = &repl->midend.settings;
    const enum display display = display_in_use(repl);
    struct surface surface = {.out = repl->options.out,
                              .colour = repl->options.colour,
                              .rows = SCRIPT_ROWS,
                              .columns = SCREEN_COLUMNS,
                              .unicode = settings->pieces == PIECES_UNICODE,
                              .unnumbered = !settings->numbers,
                              .spoken = display == DISPLAY_WORDS,
                              .fixed = repl->drawing.fixed};
    if (repl_is_script(repl))
        return surface;
    const struct window_size size = tty_size();
    surface.rows = size.rows;
    surface.columns = size.columns;
    /* The fixed display wraps text itself, anew after each resize. */
    if (display != DISPLAY_FIXED)
        surface.prose_columns = size.columns < WIDEST_PROSE ? size.columns : WIDEST_PROSE;
    return surface;
}

/* Pages leave a window's last column empty, for which the fixed display has no need. */
struct surface display_page_surface(const struct repl *repl)
{
    struct surface surface = measure_window(repl);
    if (surface.fixed && fixed_view_page_columns(surface.fixed) < surface.columns)
        surface.columns = fixed_view_page_columns(surface.fixed) + 1;
    return surface;
}

static void leave_fixed(struct repl *repl)
{
    tty_unfix();
    fixed_view_free(repl->drawing.fixed);
    repl->drawing.fixed = NULL;
}

/* Returns whether the fixed display is on the terminal. */
static bool follow_settings(struct repl *repl)
{
    struct drawing_state *state = &repl->drawing;
    const bool wanted = display_in_use(repl) == DISPLAY_FIXED;
    if (wanted && !state->fixed)
        state->fixed = fixed_view_new();
    else if (!wanted && state->fixed)
        leave_fixed(repl);
    if (state->fixed)
        tty_fix(repl->midend.settings.mouse);
    return state->fixed != NULL;
}

/* The fixed display draws the board each time, and so needs again what a command said of it once.
 */
static void recall_board(struct repl *repl)
{
    struct drawing_state *state = &repl->drawing;
    struct screen *screen = &repl->screen;
    for (int mark = 0; mark < BOARD_MARKS; mark++) {
        if (screen->board_due)
            state->marks[mark] = screen->scene.marks[mark];
        screen->scene.marks[mark] |= state->marks[mark];
    }
    if (!screen->board_due)
        return;
    const struct line *line = &repl->midend.board->line;
    const int jumps =
        screen->replay_due && line->plies > 0 ? line->steps[line->plies].move.jumps : 0;
    state->hops_left = jumps > 1 ? jumps : 0;
    state->next_hop = machine_seconds() + HOP_SECONDS;
}

/* The terminal gets a frame in one piece. */
static void draw_fixed(struct repl *repl, struct surface surface)
{
    if (repl->drawing.hops_left > 0)
        compose_replay(repl, repl->drawing.hops_left, &repl->screen.scene);
    if (tty_take_disturbance())
        fixed_view_forget(surface.fixed);
    fixed_view_set_typing(surface.fixed, terminal_typing(), repl->midend.settings.mouse);
    char *frame = NULL;
    size_t length = 0;
    surface.out = memory_stream_open(&frame, &length);
    fixed_draw(&repl->screen, &surface);
    memory_stream_close(surface.out);
    tty_write(frame);
    free(frame);
}

void display_show(struct repl *repl)
{
    const bool fixed = follow_settings(repl);
    const struct surface surface = measure_window(repl);
    for (const struct task *const *task = repl->tasks; *task; task++)
        if ((*task)->prepare)
            (*task)->prepare(repl);
    screen_close_page(&repl->screen);
    if (repl->screen.board_due)
        repl->hint = repl->screen.hint;
    repl->screen.scene.list = repl->list.place != LIST_CLOSED ? &repl->list : NULL;
    repl->screen.scene.next_moves =
        repl->next_moves.place != LIST_CLOSED ? &repl->next_moves : NULL;
    if (fixed)
        recall_board(repl);
    compose_scene(repl, &repl->screen.scene);
    if (fixed)
        draw_fixed(repl, surface);
    else
        (surface.spoken ? spoken_draw : scroll_draw)(&repl->screen, &surface);
    fflush(surface.out);
    screen_clear(&repl->screen);
}

/* When, by `machine_seconds`, a jump that is being replayed goes on; or infinity. */
static double replay_due(const struct repl *repl)
{
    return repl->drawing.hops_left > 0 ? repl->drawing.next_hop : INFINITY;
}

/* Takes that jump one landing further, for the next screen. */
static void advance_replay(struct repl *repl)
{
    repl->drawing.hops_left -= repl->drawing.hops_left > 0;
    repl->drawing.next_hop = machine_seconds() + HOP_SECONDS;
}

/* The player has acted, so what is on show is no longer news. */
static void turn_page(struct repl *repl)
{
    repl->drawing.hops_left = 0;
    if (repl->list.place == LIST_IN_FRONT)
        repl->list.place = repl->list.stays ? LIST_ASIDE : LIST_CLOSED;
    if (repl->drawing.fixed)
        fixed_view_turn_page(repl->drawing.fixed);
}

void display_close(struct repl *repl)
{
    if (!repl->drawing.fixed)
        return;
    repl->drawing.hops_left = 0;
    if (fixed_view_is_reading(repl->drawing.fixed))
        turn_page(repl);
    display_show(repl);
    tty_unfix();
    if (!midend_is_choosing(&repl->midend))
        fixed_view_print(repl->drawing.fixed, repl->options.out);
    leave_fixed(repl);
}

/* Waiting for the player, while editing, scrolling and resizing are seen to */

enum {
    WHEEL_ROWS = 3
};

static struct input command_input(const char *command)
{
    return (struct input){.kind = INPUT_COMMAND, .text = xstrdup(command)};
}

/* Turns to the rest of a long text. False where there is none. */
static bool read_on(const struct repl *repl)
{
    struct fixed_view *view = repl->drawing.fixed;
    return view && fixed_view_is_reading(view) && fixed_view_scroll_pages(view, 1);
}

/* The list that has the keys, or NULL. */
static struct list *list_in_front(struct repl *repl)
{
    const struct fixed_view *view = repl->drawing.fixed;
    return view && !fixed_view_is_reading(view) && repl->list.place == LIST_IN_FRONT &&
                   repl->list.count > 0
               ? &repl->list
               : NULL;
}

static struct input choose_row(struct list *list, size_t index)
{
    return (struct input){.kind = INPUT_COMMAND, .text = list_choose(list, index)};
}

/* A click on the title of a list that is aside brings it to the front. */
static struct input take_list_mouse(struct repl *repl, const struct event *event,
                                    struct target target)
{
    struct list *list = target.kind == TARGET_LIST ? &repl->list : &repl->next_moves;
    if (event->kind == EVENT_WHEEL)
        list_scroll(list, (long)event->direction * (list->room > WHEEL_ROWS ? WHEEL_ROWS : 1));
    if (event->kind != EVENT_PRESS || list->place == LIST_CLOSED)
        return (struct input){0};
    /* A second click may come before the list that it was meant for is drawn again. */
    if (target.value >= 0 && (size_t)target.value < list->count)
        return choose_row(list, (size_t)target.value);
    if (target.kind == TARGET_NEXT_MOVES && target.value != LIST_BLANK)
        return command_input(target.value == LIST_CLOSE ? "explore off" : "explore games");
    if (target.value == LIST_CLOSE || target.value == LIST_TITLE)
        list->place = target.value == LIST_CLOSE ? LIST_CLOSED : LIST_IN_FRONT;
    return (struct input){0};
}

static struct input take_press(struct repl *repl, struct target target)
{
    repl->drawing.pressed = target;
    if (target.kind == TARGET_SQUARE)
        return (struct input){.kind = INPUT_SQUARE, .square = target.value};
    if (target.kind == TARGET_MORE && !read_on(repl))
        return command_input("");
    if ((target.kind != TARGET_MOVES && target.kind != TARGET_GRAPH) || target.value == 0)
        return (struct input){0};
    struct word command;
    snprintf(command.text, sizeof command.text, "%s %d",
             target.kind == TARGET_GRAPH ? "mainline" : "goto", target.value);
    return command_input(command.text);
}

/* Words wait for the release, so that no report of it reaches the shell after `quit`. A piece that
 * is let go on another square has been dragged there. */
static struct input take_release(struct repl *repl, struct target target, const struct event *event)
{
    const struct target pressed = repl->drawing.pressed;
    const struct route *held = &repl->midend.board->held;
    repl->drawing.pressed = (struct target){0};
    if (target.kind != pressed.kind)
        return (struct input){0};
    if (target.kind == TARGET_WORDS)
        return command_input(fixed_view_words(repl->drawing.fixed, event->row, event->column).text);
    if (target.kind == TARGET_SQUARE && target.value != pressed.value && held->count > 0 &&
        held->squares[held->count - 1] == pressed.value)
        return (struct input){.kind = INPUT_SQUARE, .square = target.value};
    return (struct input){0};
}

/* A question takes no click but its answers. */
static struct input take_mouse(struct repl *repl, const struct event *event, bool asking)
{
    struct fixed_view *view = repl->drawing.fixed;
    const struct target target = fixed_view_target(view, event->row, event->column);
    struct input input = {0};
    if (!repl->midend.settings.mouse)
        return input;
    if ((target.kind == TARGET_LIST || target.kind == TARGET_NEXT_MOVES) && !asking)
        input = take_list_mouse(repl, event, target);
    else if (event->kind == EVENT_WHEEL && target.kind == TARGET_MOVES && !asking)
        input = command_input(event->direction > 0 ? "next" : "back");
    else if (event->kind == EVENT_WHEEL)
        fixed_view_scroll_rows(view, event->direction * WHEEL_ROWS);
    else if (event->kind == EVENT_PRESS && target.kind == TARGET_ANSWER)
        input = command_input(target.value ? "y" : "n");
    else if (event->kind == EVENT_PRESS && asking && target.kind == TARGET_MORE)
        read_on(repl);
    else if (!asking)
        input = event->kind == EVENT_PRESS ? take_press(repl, target)
                                           : take_release(repl, target, event);
    if (input.kind != INPUT_NONE)
        terminal_set_line_aside();
    return input;
}

/* Takes the event's text over. */
static struct input take_event(struct repl *repl, struct event event, bool asking)
{
    struct fixed_view *view = repl->drawing.fixed;
    struct list *list = asking ? NULL : list_in_front(repl);
    switch (event.kind) {
    case EVENT_LINES:
        if (event.text[0] == '\0' && read_on(repl))
            break;
        if (event.text[0] != '\0' || !list)
            return (struct input){.kind = INPUT_LINES, .text = event.text};
        free(event.text);
        return choose_row(list, list->cursor);
    case EVENT_STEP:
        return (struct input){.kind = INPUT_COMMAND, .text = event.text};
    case EVENT_END:
        if (!view)
            fputc('\n', repl->options.out);
        return (struct input){.kind = INPUT_END, .text = event.text};
    case EVENT_CANCEL:
        if (asking)
            return command_input("");
        turn_page(repl);
        break;
    case EVENT_MATCHES:
        turn_page(repl);
        screen_reply(&repl->screen, STYLE_PLAIN, "%s", event.text);
        break;
    case EVENT_REPAINT:
        fixed_view_forget(view);
        break;
    case EVENT_PAGE:
        if (list)
            list_move_cursor(list, (long)event.direction * list->room);
        else
            fixed_view_scroll_pages(view, event.direction);
        break;
    case EVENT_ROWS:
        list_move_cursor(&repl->list, event.direction);
        break;
    case EVENT_WHEEL:
    case EVENT_PRESS:
    case EVENT_RELEASE:
        return take_mouse(repl, &event, asking);
    default:
        break;
    }
    free(event.text);
    return (struct input){0};
}

/* Keys that are waiting are all taken before the next frame is drawn. */
static struct event await_event(struct repl *repl, double deadline)
{
    if (repl->drawing.fixed) {
        const struct event event = terminal_read(0);
        if (event.kind != EVENT_TIME_UP)
            return event;
        display_show(repl);
    }
    return terminal_read(fmin(deadline, replay_due(repl)));
}

static struct input await(struct repl *repl, const char *prompt, bool asking, double deadline)
{
    struct line_request request = {prompt,
                                   asking,
                                   !asking && !repl->activity->take_text &&
                                       !midend_is_choosing(&repl->midend),
                                   repl->options.colour,
                                   repl->drawing.fixed != NULL,
                                   false,
                                   false};
    struct input input = {0};
    do {
        request.list = !asking && list_in_front(repl);
        request.rows_above = repl->list.cursor > 0;
        terminal_show_line(&request);
        input = take_event(repl, await_event(repl, deadline), asking);
        if (screen_has_news(&repl->screen))
            display_show(repl);
        if (machine_seconds() >= replay_due(repl))
            advance_replay(repl);
    } while (input.kind == INPUT_NONE && machine_seconds() < deadline);
    if (input.kind != INPUT_NONE && input.kind != INPUT_END)
        turn_page(repl);
    return input;
}

struct input display_await_input(struct repl *repl, const char *prompt, double deadline)
{
    return await(repl, prompt, false, deadline);
}

/* Waits for the answer to a question, which Ctrl-C leaves empty. It is NULL at the end of the
 * input. The caller frees it. */
static char *ask(struct repl *repl, const char *question)
{
    struct input input = await(repl, question, true, INFINITY);
    if (input.kind != INPUT_END)
        return input.text;
    free(input.text);
    return NULL;
}

/* Pages, warnings and questions */

struct surface display_open_page(struct repl *repl, enum message_role role)
{
    struct surface page = display_page_surface(repl);
    page.out = screen_open_page(&repl->screen, role);
    return page;
}

void display_list(struct repl *repl, enum message_role role, size_t limit)
{
    struct list *list = &repl->list;
    if (display_in_use(repl) == DISPLAY_FIXED && list->count > 0) {
        list->place = LIST_IN_FRONT;
        return;
    }
    const struct surface page = display_open_page(repl, role);
    list_print(&page, list, limit);
}

static void diagnose(const struct repl *repl, const char *kind, const struct error *error)
{
    FILE *stream = repl->options.diagnostics;
    if (repl->line_number > 0)
        fprintf(stream, "<stdin>:%zu:1: ", repl->line_number);
    else
        fputs("backrank: ", stream);
    fprintf(stream, "%s: %s [%s]\n", kind, error->message, error->code);
}

void display_refusal(struct repl *repl, const struct error *error)
{
    if (!repl_is_script(repl))
        screen_refuse(&repl->screen, "%s", error->message);
    display_show(repl);
    if (repl_is_script(repl))
        diagnose(repl, "error", error);
}

void display_warning(struct repl *repl, const struct error *warning)
{
    if (repl_is_script(repl))
        diagnose(repl, "warning", warning);
    else if (repl->screen.board_due)
        screen_caption(&repl->screen, STYLE_WARNING, "Warning: %s", warning->message);
    else
        screen_reply(&repl->screen, STYLE_WARNING, "Warning: %s", warning->message);
}

static bool confirm(struct repl *repl, const char *question, bool unanswered)
{
    display_show(repl);
    if (repl_is_script(repl))
        return unanswered;
    struct sentence prompt = {""};
    sentence_add(&prompt, "%s [y/N]", question);
    char *answer = ask(repl, prompt.text);
    const bool yes = answer ? words_choice("y|yes", answer) >= 0 : unanswered;
    free(answer);
    return yes;
}

bool display_confirm(struct repl *repl, const char *question)
{
    return confirm(repl, question, false);
}

bool display_confirm_leaving(struct repl *repl)
{
    return confirm(repl, "Leave all the same?", true);
}

struct progress display_progress(const struct repl *repl)
{
    return progress_begin(repl_is_script(repl) ? NULL : repl->options.out);
}

void error_name_file(struct error *error, const char *path)
{
    const struct error fault = *error;
    if (fault.line > 0)
        error_set(error, fault.code, "%s:%zu:%zu: %s", path, fault.line,
                  fault.column > 0 ? fault.column : 1, fault.message);
    else if (!source_error_names_file(&fault))
        error_set(error, fault.code, "%s: %s", path, fault.message);
}
