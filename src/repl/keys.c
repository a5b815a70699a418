#include "repl/keys.h"

#include "base/text.h"
#include "base/words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <readline/readline.h>

/* The first number of a mouse report. */
enum {
    BUTTON_FIRST = 0,
    BUTTON_RELEASED = 3, /* in the old form, which does not say which one was */
    BUTTON_WHEEL_UP = 64,
    BUTTON_WHEEL_DOWN = 65,
    BUTTON_MODIFIERS = 4 | 8 | 16,
    LARGEST_NUMBER = 100000
};

/* Readline's callbacks take no context. */
static struct event pending;
static bool fixed_display;
static bool stepping;

/* On an empty line the key enters a command, and otherwise it edits as usual. */
static int step_or(const char *command, rl_command_func_t *edit, int count, int key)
{
    if (rl_end > 0 || !stepping)
        return edit(count, key);
    pending.kind = EVENT_STEP;
    rl_insert_text(command);
    rl_redisplay_function();
    return rl_newline(1, '\n');
}

static int on_left(int count, int key)
{
    return step_or("back", rl_backward_char, count, key);
}

static int on_right(int count, int key)
{
    return step_or("next", rl_forward_char, count, key);
}

static int on_home(int count, int key)
{
    return step_or("first", rl_beg_of_line, count, key);
}

static int on_end(int count, int key)
{
    return step_or("last", rl_end_of_line, count, key);
}

static int page_or(int direction, rl_command_func_t *edit, int count, int key)
{
    if (!fixed_display)
        return edit(count, key);
    pending = (struct event){.kind = EVENT_PAGE, .direction = direction};
    return 0;
}

static int on_page_up(int count, int key)
{
    return page_or(-1, rl_history_search_backward, count, key);
}

static int on_page_down(int count, int key)
{
    return page_or(1, rl_history_search_forward, count, key);
}

static int on_space(int count, int key)
{
    return rl_end > 0 ? rl_insert(count, key) : page_or(1, rl_insert, count, key);
}

static int on_clear(int count, int key)
{
    if (!fixed_display)
        return rl_clear_screen(count, key);
    pending.kind = EVENT_REPAINT;
    return 0;
}

/* Returns the key that ends the number. */
static int read_number(int *number)
{
    int key;
    while (text_is_digit((char)(key = rl_read_key())))
        if (*number < LARGEST_NUMBER)
            *number = *number * 10 + key - '0';
    return key;
}

/* The column and the row count from 1. */
static void take_mouse(int button, int column, int row, bool released)
{
    struct event event = {.row = row - 1, .column = column - 1};
    button &= ~BUTTON_MODIFIERS;
    event.direction = button == BUTTON_WHEEL_UP ? -1 : 1;
    if (button == BUTTON_FIRST || button == BUTTON_RELEASED)
        event.kind = released || button == BUTTON_RELEASED ? EVENT_RELEASE : EVENT_PRESS;
    else if (button == BUTTON_WHEEL_UP || button == BUTTON_WHEEL_DOWN)
        event.kind = EVENT_WHEEL;
    if (fixed_display)
        pending = event;
}

/* Reads the rest of "CSI < button ; column ; row M", which ends in m for a release. */
static int on_mouse(int count, int key)
{
    (void)count;
    int button = 0;
    int column = 0;
    int row = 0;
    if (read_number(&button) != ';' || read_number(&column) != ';')
        return 0;
    key = read_number(&row);
    if (key == 'M' || key == 'm')
        take_mouse(button, column, row, key == 'm');
    return 0;
}

/* A terminal that lacks that form sends "CSI M" and three bytes, each a number past the space. */
static int on_old_mouse(int count, int key)
{
    (void)count;
    (void)key;
    const int button = rl_read_key() - ' ';
    const int column = rl_read_key() - ' ';
    const int row = rl_read_key() - ' ';
    take_mouse(button, column, row, false);
    return 0;
}

/* Terminals differ in what a key sends, and so does one terminal from mode to mode. */
static const struct binding {
    const char *keys;
    rl_command_func_t *function;
    rl_command_func_t *usual; /* that the function does too, wherever it has a use; or NULL */
} bindings[] = {
    {"\033[D", on_left, rl_backward_char},
    {"\033OD", on_left, rl_backward_char},
    {"\033[C", on_right, rl_forward_char},
    {"\033OC", on_right, rl_forward_char},
    {"\033[H", on_home, rl_beg_of_line},
    {"\033OH", on_home, rl_beg_of_line},
    {"\033[1~", on_home, rl_beg_of_line},
    {"\033[7~", on_home, rl_beg_of_line},
    {"\033[F", on_end, rl_end_of_line},
    {"\033OF", on_end, rl_end_of_line},
    {"\033[4~", on_end, rl_end_of_line},
    {"\033[8~", on_end, rl_end_of_line},
    {"\033[5~", on_page_up, NULL},
    {"\033[6~", on_page_down, NULL},
    {" ", on_space, rl_insert},
    {"\f", on_clear, rl_clear_screen},
};

/* Without one, Readline reads the system's, which often has a use for the page keys. */
static bool has_own_inputrc(void)
{
    const char *named = getenv("INPUTRC");
    if (named && *named != '\0')
        return strcmp(named, "/etc/inputrc") != 0;
    char *path = tilde_expand("~/.inputrc");
    const bool found = access(path, R_OK) == 0;
    free(path);
    return found;
}

static void bind_keys(Keymap map, bool all)
{
    for (const struct binding *row = bindings; row < bindings + COUNT_OF(bindings); row++)
        if (all || (row->usual && rl_function_of_keyseq(row->keys, map, NULL) == row->usual))
            rl_bind_keyseq_in_map(row->keys, row->function, map);
}

void keys_initialize(void)
{
    const Keymap maps[] = {emacs_standard_keymap, vi_insertion_keymap, vi_movement_keymap};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        rl_bind_keyseq_in_map("\033[<", on_mouse, maps[i]);
        rl_bind_keyseq_in_map("\033[M", on_old_mouse, maps[i]);
    }
    bind_keys(emacs_standard_keymap, true);
    bind_keys(vi_insertion_keymap, true);
    rl_initialize();
    /* Most such files only tell Readline which keys Home and End are. */
    const bool all = !has_own_inputrc();
    bind_keys(emacs_standard_keymap, all);
    bind_keys(vi_insertion_keymap, all);
}

void keys_expect(bool fixed, bool steps)
{
    fixed_display = fixed;
    stepping = steps;
}

struct event keys_take(void)
{
    const struct event event = pending;
    pending = (struct event){0};
    return event;
}
