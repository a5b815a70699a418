/* The loop: read a line, dispatch it, save, show. */
#include "base/machine.h"
#include "base/memory.h"
#include "base/words.h"
#include "repl/activities/play.h"
#include "repl/arguments.h"
#include "repl/dispatch.h"
#include "repl/display.h"
#include "repl/drawing.h"
#include "repl/entry.h"
#include "repl/games.h"
#include "repl/groups.h"
#include "repl/input.h"
#include "repl/narration.h"
#include "repl/standing.h"
#include "repl/storage.h"
#include "repl/terminal.h"
#include "repl/timekeeping.h"
#include "repl/tty.h"
#include "session/explorer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TICK_SECONDS 0.1

static void free_parts(struct repl *repl)
{
    repl_enter(repl, &play_activity, NULL);
    explorer_free(repl->explorer);
    midend_free(&repl->midend);
    screen_free(&repl->screen);
    free(repl);
}

struct repl *repl_new(const struct repl_options *options)
{
    struct repl *repl = xmalloc(sizeof *repl);
    if (!repl) {
        out_of_memory();
        return NULL;
    }
    *repl = (struct repl){.options = *options,
                          .groups = command_groups,
                          .tasks = prompt_tasks,
                          .activity = &play_activity};
    const atomic_bool *stop = repl_is_script(repl) ? NULL : tty_interrupt();
    if (!screen_begin(&repl->screen) || !midend_begin(&repl->midend, options->seed, stop)) {
        free_parts(repl);
        return NULL;
    }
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
    drawing_close(repl);
    free_parts(repl);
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
    standing_update(repl);
    storage_save_settings(repl);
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
        timekeeping_update(repl);
        all_done = run_line(repl, line) && all_done;
        timekeeping_update(repl);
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
        input = input_await(repl, name_prompt(repl).text, deadline);
    }
    pause_tasks(repl);
    return input;
}

/* Picking a piece up changes nothing that is saved. */
static void run_click(struct repl *repl, int square)
{
    struct error error;
    repl->last_command = NULL;
    const bool done = entry_take_click(repl, square, &error);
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
        repl_offer_games(repl);
    struct error error;
    bool replied = true;
    if (playing && !choosing) {
        replied = play_computer_reply(repl, &error);
        narrate_how_to_move(repl);
        standing_offer_auto(repl);
    }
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
