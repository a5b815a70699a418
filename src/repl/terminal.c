#include "repl/terminal.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/memory.h"
#include "repl/tab.h"
#include "repl/tty.h"

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

enum {
    HISTORY_LINES = 1000
};

enum line_state {
    LINE_CLOSED,
    LINE_SHOWN,
    LINE_HIDDEN
};

/* Readline's callbacks take no context. */
static struct {
    enum line_state state;
    struct sentence prompt;
    bool fixed;          /* the display draws the line, and Readline only edits it */
    bool hung_up;        /* there will be no more keys */
    char *entry;         /* that closed the line */
    char *draft;         /* of a line that was set aside */
    struct buffer macro; /* the keys that one had yet to type when the line closed */
    FILE *nowhere;       /* for what Readline would print on the fixed display */
} input;
static char history_path[FILE_PATH_SIZE]; /* empty where there is no such file */

static void open_history(void)
{
    char folder[FILE_PATH_SIZE];
    struct error error;
    const int file =
        file_state_folder(folder, &error) && file_join(history_path, folder, "history", &error)
            ? open(history_path, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)
            : -1;
    using_history();
    if (file < 0) {
        history_path[0] = '\0';
        return;
    }
    close(file);
    read_history(history_path);
    if (history_length > 2 * HISTORY_LINES)
        history_truncate_file(history_path, HISTORY_LINES);
}

/* Readline would take a hang-up for Enter, and so run half a line. */
static int read_key(FILE *stream)
{
    const int key = rl_getc(stream);
    input.hung_up = input.hung_up || key < 0;
    return key;
}

void terminal_open(const struct repl *repl)
{
    tty_open();
    rl_readline_name = "backrank";
    rl_catch_signals = rl_catch_sigwinch = 0;
    rl_getc_function = read_key;
    tab_serve(repl);
    keys_initialize();
    open_history();
}

void terminal_close(void)
{
    assert(input.state == LINE_CLOSED);
    free(input.draft);
    input.draft = NULL;
    buffer_free(&input.macro);
    rl_outstream = stdout;
    if (input.nowhere)
        fclose(input.nowhere);
    input.nowhere = NULL;
    clear_history();
    tab_serve(NULL);
    tty_close();
}

/* Readline would go on with a macro at once, though there is no line to take it. */
static void hold_back_macro(void)
{
    RL_SETSTATE(RL_STATE_MOREINPUT); /* with which it ends a macro at its last key */
    while (RL_ISSTATE(RL_STATE_MACROINPUT)) {
        const char key = (char)rl_read_key();
        buffer_add(&input.macro, &key, 1);
    }
    RL_UNSETSTATE((unsigned long)RL_STATE_MOREINPUT);
}

static void close_line(char *entry)
{
    hold_back_macro();
    input.entry = entry;
    input.state = LINE_CLOSED;
    rl_callback_handler_remove();
    tty_attend(false);
}

static void draw_nothing(void)
{
}

static void open_line(const struct line_request *request, const char *prompt)
{
    input.fixed = request->fixed;
    if (request->fixed && !input.nowhere)
        input.nowhere = fopen("/dev/null", "w");
    rl_outstream = request->fixed && input.nowhere ? input.nowhere : stdout;
    rl_redisplay_function = request->fixed ? draw_nothing : rl_redisplay;
    keys_expect(request->fixed, request->steps);
    tab_keep_matches(request->fixed);
    tty_attend(true);
    rl_callback_handler_install(prompt, close_line);
    if (!input.draft || request->question)
        return;
    rl_insert_text(input.draft);
    rl_redisplay_function();
    free(input.draft);
    input.draft = NULL;
}

void terminal_show_line(const struct line_request *request)
{
    struct sentence prompt = {""};
    if (request->colour && !request->fixed && !request->question)
        sentence_add(&prompt, "\001%s\002%s\001%s\002 ", style_code(true, STYLE_STRONG),
                     request->prompt, style_code(true, STYLE_PLAIN));
    else
        sentence_add(&prompt, "%s ", request->prompt);
    /* A new prompt must not disguise a search of the history. */
    if (input.state != LINE_CLOSED && strcmp(prompt.text, input.prompt.text) != 0)
        terminal_set_line_aside();
    input.prompt = prompt;
    if (input.state == LINE_CLOSED)
        open_line(request, prompt.text);
    else if (input.state == LINE_HIDDEN)
        rl_forced_update_display();
    input.state = LINE_SHOWN;
}

void terminal_hide_line(void)
{
    if (input.state != LINE_SHOWN)
        return;
    if (!input.fixed)
        rl_clear_visible_line();
    input.state = LINE_HIDDEN;
}

struct typing terminal_typing(void)
{
    if (input.state == LINE_CLOSED)
        return (struct typing){0};
    return (struct typing){rl_display_prompt, rl_line_buffer, (size_t)rl_point};
}

/* Leaves any search too. */
static void abandon_line(void)
{
    rl_free_line_state();
    rl_callback_sigcleanup();
    rl_replace_line("", 1);
    close_line(NULL);
}

void terminal_set_line_aside(void)
{
    assert(input.state != LINE_CLOSED);
    if (!input.draft && rl_end > 0)
        input.draft = xstrdup(rl_line_buffer);
    abandon_line();
}

static struct event take_key(void)
{
    if (input.macro.bytes)
        rl_push_macro_input(input.macro.bytes); /* which takes them over */
    input.macro = (struct buffer){0};
    rl_callback_read_char();
    struct event event = keys_take();
    if (input.state == LINE_CLOSED) {
        event.text = input.entry;
        event.kind = !event.text || input.hung_up ? EVENT_END
                     : event.kind == EVENT_STEP   ? EVENT_STEP
                                                  : EVENT_LINES;
    } else if (input.hung_up) {
        abandon_line();
        event.kind = EVENT_END;
    } else if (event.kind == EVENT_NONE) {
        event.text = tab_take_matches();
        event.kind = event.text ? EVENT_MATCHES : EVENT_EDIT;
    }
    return event;
}

static void stop(void)
{
    rl_crlf();
    rl_deprep_terminal();
    tty_stop();
    rl_prep_terminal(1);
    rl_forced_update_display();
}

struct event terminal_read(double deadline)
{
    assert(input.state == LINE_SHOWN);
    switch (tty_wait(input.macro.bytes ? 0 : deadline)) {
    case TTY_TIME_UP:
        return input.macro.bytes ? take_key() : (struct event){.kind = EVENT_TIME_UP};
    case TTY_KEY:
        return take_key();
    case TTY_INTERRUPT:
        rl_crlf();
        buffer_free(&input.macro);
        abandon_line();
        return (struct event){.kind = EVENT_CANCEL};
    case TTY_END:
        abandon_line();
        return (struct event){.kind = EVENT_END};
    case TTY_STOP:
        stop();
        break;
    case TTY_RESIZE:
        rl_resize_terminal();
        break;
    }
    return (struct event){.kind = EVENT_EDIT};
}

void terminal_remember(const char *line)
{
    const HIST_ENTRY *last = history_get(history_base + history_length - 1);
    if (line[0] == '\0' || (last && strcmp(last->line, line) == 0))
        return;
    add_history(line);
    if (history_path[0] != '\0')
        append_history(1, history_path);
}
