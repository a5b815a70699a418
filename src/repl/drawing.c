#include "repl/drawing.h"

#include "base/machine.h"
#include "repl/compose.h"
#include "repl/terminal.h"
#include "repl/tty.h"

#include <math.h>
#include <stdlib.h>

#define HOP_SECONDS 0.4

enum {
    SCRIPT_ROWS = 24,
    WIDEST_PROSE = 100 /* longer lines are hard to read */
};

enum display drawing_display(const struct repl *repl)
{
    const enum display wanted = repl->midend.settings.display;
    const bool can_fix = !repl_is_script(repl) && tty_can_fix();
    return wanted == DISPLAY_FIXED && !can_fix ? DISPLAY_SCROLL : wanted;
}

bool drawing_takes_clicks(const struct repl *repl)
{
    return repl->midend.settings.mouse && drawing_display(repl) == DISPLAY_FIXED;
}

static struct surface measure_window(const struct repl *repl)
{
    const struct settings *settings = &repl->midend.settings;
    const enum display display = drawing_display(repl);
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
struct surface drawing_page_surface(const struct repl *repl)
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
    const bool wanted = drawing_display(repl) == DISPLAY_FIXED;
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
    surface.out = open_memstream(&frame, &length);
    if (!surface.out)
        return;
    fixed_renderer.draw(&repl->screen, &surface);
    if (fclose(surface.out) == 0)
        tty_write(frame);
    free(frame);
}

void drawing_show(struct repl *repl)
{
    const bool fixed = follow_settings(repl);
    const struct surface surface = measure_window(repl);
    screen_close_page(&repl->screen);
    if (fixed)
        recall_board(repl);
    compose_scene(repl, &repl->screen.scene);
    if (fixed)
        draw_fixed(repl, surface);
    else
        (surface.spoken ? spoken_renderer : scroll_renderer).draw(&repl->screen, &surface);
    fflush(surface.out);
    screen_clear(&repl->screen);
}

double drawing_replay_due(const struct repl *repl)
{
    return repl->drawing.hops_left > 0 ? repl->drawing.next_hop : INFINITY;
}

void drawing_advance_replay(struct repl *repl)
{
    repl->drawing.hops_left -= repl->drawing.hops_left > 0;
    repl->drawing.next_hop = machine_seconds() + HOP_SECONDS;
}

void drawing_turn_page(struct repl *repl)
{
    repl->drawing.hops_left = 0;
    if (repl->drawing.fixed)
        fixed_view_turn_page(repl->drawing.fixed);
}

void drawing_close(struct repl *repl)
{
    if (!repl->drawing.fixed)
        return;
    repl->drawing.hops_left = 0;
    if (fixed_view_is_reading(repl->drawing.fixed))
        drawing_turn_page(repl);
    drawing_show(repl);
    tty_unfix();
    if (!midend_is_choosing(&repl->midend))
        fixed_view_print(repl->drawing.fixed, repl->options.out);
    leave_fixed(repl);
}
