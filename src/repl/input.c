#include "repl/input.h"

#include "base/machine.h"
#include "base/memory.h"
#include "repl/drawing.h"
#include "repl/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WHEEL_ROWS = 3
};

static struct input command_input(const char *command)
{
    char *text = xstrdup(command);
    return (struct input){.kind = text ? INPUT_COMMAND : INPUT_NONE, .text = text};
}

/* Turns to the rest of a long text. False where there is none. */
static bool read_on(const struct repl *repl)
{
    struct fixed_view *view = repl->drawing.fixed;
    return view && fixed_view_is_reading(view) && fixed_view_scroll_pages(view, 1);
}

static struct input take_press(struct repl *repl, struct target target)
{
    repl->drawing.pressed = target;
    if (target.kind == TARGET_SQUARE)
        return (struct input){.kind = INPUT_SQUARE, .square = target.value};
    if (target.kind == TARGET_MORE && !read_on(repl))
        return command_input("");
    if (target.kind != TARGET_MOVES || target.value == 0)
        return (struct input){0};
    struct word command;
    snprintf(command.text, sizeof command.text, "goto %d", target.value);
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
    if (event->kind == EVENT_WHEEL && target.kind == TARGET_MOVES && !asking)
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
    switch (event.kind) {
    case EVENT_LINES:
        if (event.text[0] == '\0' && read_on(repl))
            break;
        return (struct input){.kind = INPUT_LINES, .text = event.text};
    case EVENT_STEP:
        return (struct input){.kind = INPUT_COMMAND, .text = event.text};
    case EVENT_END:
        if (!view)
            fputc('\n', repl->options.out);
        return (struct input){.kind = INPUT_END, .text = event.text};
    case EVENT_CANCEL:
        if (asking)
            return command_input("");
        drawing_turn_page(repl);
        break;
    case EVENT_MATCHES:
        drawing_turn_page(repl);
        screen_reply(&repl->screen, STYLE_PLAIN, "%s", event.text);
        break;
    case EVENT_REPAINT:
        fixed_view_forget(view);
        break;
    case EVENT_PAGE:
        fixed_view_scroll_pages(view, event.direction);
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
        drawing_show(repl);
    }
    return terminal_read(fmin(deadline, drawing_replay_due(repl)));
}

static struct input await(struct repl *repl, const char *prompt, bool asking, double deadline)
{
    const struct line_request request = {
        prompt, asking, !asking && !repl->activity->take_text && !midend_is_choosing(&repl->midend),
        repl->options.colour, repl->drawing.fixed != NULL};
    struct input input = {0};
    do {
        terminal_show_line(&request);
        input = take_event(repl, await_event(repl, deadline), asking);
        if (screen_has_news(&repl->screen))
            drawing_show(repl);
        if (machine_seconds() >= drawing_replay_due(repl))
            drawing_advance_replay(repl);
    } while (input.kind == INPUT_NONE && machine_seconds() < deadline);
    if (input.kind != INPUT_NONE && input.kind != INPUT_END)
        drawing_turn_page(repl);
    return input;
}

struct input input_await(struct repl *repl, const char *prompt, double deadline)
{
    return await(repl, prompt, false, deadline);
}

char *input_ask(struct repl *repl, const char *question)
{
    struct input input = await(repl, question, true, INFINITY);
    if (input.kind != INPUT_END)
        return input.text;
    free(input.text);
    return NULL;
}
