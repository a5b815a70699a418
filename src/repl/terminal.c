#include "repl/terminal.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "core/game.h"
#include "games/games.h"
#include "repl/prompt.h"
#include "repl/tty.h"

#include <assert.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <readline/history.h>
#include <readline/readline.h>

enum line_state {
    LINE_CLOSED,
    LINE_SHOWN,
    LINE_HIDDEN
};

/* Readline's callbacks take no context. */
static struct {
    enum line_state state;
    struct sentence prompt;
    bool fixed;              /* the display draws the line, and Readline only edits it */
    bool steps;              /* keys may step through the game */
    bool list, rows_above;   /* as the request has them */
    struct event pending;    /* what the last key meant, if it was one of ours */
    const struct repl *repl; /* for which Tab completes */
    struct buffer matches;   /* that Tab has listed, in the fixed display */
    bool hung_up;            /* there will be no more keys */
    char *entry;             /* that closed the line */
    char *set_aside;         /* what was typed on a line that was set aside */
    struct buffer macro;     /* the keys that one had yet to type when the line closed */
    FILE *nowhere;           /* for what Readline would print on the fixed display */
} input;

/* The keys that mean more here than in Readline, and the mouse, which speaks in keys */

/* The first number of a mouse report. */
enum {
    BUTTON_FIRST = 0,
    BUTTON_RELEASED = 3, /* in the old form, which does not say which one was */
    BUTTON_WHEEL_UP = 64,
    BUTTON_WHEEL_DOWN = 65,
    BUTTON_MODIFIERS = 4 | 8 | 16,
    LARGEST_NUMBER = 100000
};

/* On an empty line the key enters a command, and otherwise it edits as usual. */
static int step_or(const char *command, rl_command_func_t *edit, int count, int key)
{
    if (rl_end > 0 || !input.steps)
        return edit(count, key);
    input.pending.kind = EVENT_STEP;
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

/* On an empty line the key moves the cursor of any list. Returns whether it did. */
static bool moves_cursor(int rows)
{
    if (rl_end > 0 || !input.list)
        return false;
    input.pending = (struct event){.kind = EVENT_ROWS, .direction = rows};
    return true;
}

static int on_up(int count, int key)
{
    return input.rows_above && moves_cursor(-1) ? 0 : rl_get_previous_history(count, key);
}

static int on_down(int count, int key)
{
    return moves_cursor(1) ? 0 : rl_get_next_history(count, key);
}

static int on_home(int count, int key)
{
    return moves_cursor(-INT_MAX) ? 0 : step_or("first", rl_beg_of_line, count, key);
}

static int on_end(int count, int key)
{
    return moves_cursor(INT_MAX) ? 0 : step_or("last", rl_end_of_line, count, key);
}

static int page_or(int direction, rl_command_func_t *edit, int count, int key)
{
    if (!input.fixed)
        return edit(count, key);
    input.pending = (struct event){.kind = EVENT_PAGE, .direction = direction};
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
    if (!input.fixed)
        return rl_clear_screen(count, key);
    input.pending.kind = EVENT_REPAINT;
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
    if (input.fixed)
        input.pending = event;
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
    {"\033[A", on_up, rl_get_previous_history},
    {"\033OA", on_up, rl_get_previous_history},
    {"\033[B", on_down, rl_get_next_history},
    {"\033OB", on_down, rl_get_next_history},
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

/* Initializes Readline, with every key bound to which the person's `inputrc` gives no other use. */
static void initialize_keys(void)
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

/* What Tab offers */

enum {
    MAX_MATCHES = 2 * MAX_MOVES
};

struct matches {
    const char *typed; /* what each begins with, in any letter case */
    bool files;        /* the word is a file's name, and none are listed here */
    int count;
    char words[MAX_MATCHES][MOVE_TEXT_SIZE];
};

static void offer_part(struct matches *matches, const char *word, size_t length)
{
    const size_t typed = strlen(matches->typed);
    if (matches->count < MAX_MATCHES && typed <= length &&
        strncasecmp(word, matches->typed, typed) == 0)
        snprintf(matches->words[matches->count++], MOVE_TEXT_SIZE, "%.*s", (int)length, word);
}

static void offer(struct matches *matches, const char *word)
{
    offer_part(matches, word, strlen(word));
}

static void offer_choices(struct matches *matches, const char *choices)
{
    while (choices && *choices != '\0') {
        const size_t length = strcspn(choices, "|");
        offer_part(matches, choices, length);
        choices += length + (choices[length] == '|');
    }
}

static void offer_commands(const struct repl *repl, struct matches *matches)
{
    for (int i = 0; repl->groups[i]; i++)
        for (const struct prompt_command *row = repl->groups[i]->commands; row->name; row++)
            offer(matches, row->name);
}

static void offer_games(struct matches *matches)
{
    for (int i = 0; i < GAME_COUNT; i++)
        offer(matches, games_at(i)->name);
}

/* Offers the legal moves, or only the squares that they start from. */
static void offer_moves(const struct repl *repl, bool whole, struct matches *matches)
{
    const struct game *game = session_game(repl->midend.board);
    struct move_list list;
    session_moves(repl->midend.board, NULL, &list);
    for (int i = 0; i < list.count; i++) {
        if (whole)
            offer(matches, move_name(game, list.moves[i]).text);
        else if (i == 0 || list.moves[i].from != list.moves[i - 1].from)
            offer(matches, square_name(game, list.moves[i].from).text);
    }
}

static void complete_first_word(const struct repl *repl, struct matches *matches)
{
    if (midend_is_choosing(&repl->midend))
        offer_games(matches);
    else
        offer_moves(repl, true, matches);
    /* On an empty line the moves alone are more use than a screenful of everything. */
    if (matches->typed[0] != '\0' || matches->count == 0)
        offer_commands(repl, matches);
}

/* Lists what `word` could become, which stands `start` bytes into the line. */
static void complete_word(const struct repl *repl, const char *line, size_t start, const char *word,
                          struct matches *matches)
{
    matches->typed = word;
    matches->files = false;
    matches->count = 0;
    const size_t indent = strspn(line, " \t");
    if (start <= indent) {
        complete_first_word(repl, matches);
        return;
    }
    char name[MOVE_TEXT_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(line + indent, " \t"), line + indent);
    const struct prompt_command *command = prompt_command_find(repl, name);
    if (!command)
        return;
    offer_choices(matches, command->choices);
    matches->files = command->completion == COMPLETE_FILES;
    if (command->completion == COMPLETE_COMMANDS)
        offer_commands(repl, matches);
    else if (command->completion == COMPLETE_GAMES)
        offer_games(matches);
    else if (command->completion == COMPLETE_SQUARES)
        offer_moves(repl, false, matches);
}

/* Tab, as Readline wants it */

/* Readline takes the word to insert first, and then every match. */
static char **list_matches(const struct matches *matches)
{
    if (matches->count == 0)
        return NULL;
    char **list = xcalloc((size_t)matches->count + 2, sizeof *list);
    size_t shared = strlen(matches->words[0]);
    for (int i = 0; i < matches->count; i++) {
        while (strncmp(matches->words[0], matches->words[i], shared) != 0)
            shared--;
        list[i + 1] = matches->count > 1 ? xstrdup(matches->words[i]) : NULL;
    }
    list[0] = xstrndup(matches->words[0], shared);
    return list;
}

/* Where the line is just a command that edits the move's comment: `word` with that comment after
 * it, on one line. Otherwise NULL. */
static char **recall_comment(const struct repl *repl, const char *line, const char *word)
{
    const char *comment = repl->midend.board->cursor->comment;
    struct word name;
    line = text_skip_spaces(line);
    snprintf(name.text, sizeof name.text, "%.*s", (int)text_trim(line, strlen(line)), line);
    const struct prompt_command *command = prompt_command_find(repl, name.text);
    if (!command || command->completion != COMPLETE_COMMENT || !comment || rl_point < rl_end)
        return NULL;
    /* The command takes one pair of quotes off. */
    const char *last = strchr(comment, '\0') - (*comment != '\0');
    const char *quote = *comment == '"' && *last == '"' && !strchr(comment, '\'')    ? "'"
                        : *comment == '\'' && *last == '\'' && !strchr(comment, '"') ? "\""
                                                                                     : "";
    char **list = xcalloc(2, sizeof *list);
    size_t length = 0;
    FILE *stream = memory_stream_open(&list[0], &length);
    fprintf(stream, "%s%s%s%s%s", word, *word != '\0' ? " " : "", quote, comment, quote);
    memory_stream_close(stream);
    for (char *space = list[0]; (space = strpbrk(space, "\t\n")) != NULL;)
        *space = ' ';
    rl_completion_suppress_append = 1;
    return list;
}

static char **complete(const char *word, int start, int end)
{
    (void)end;
    struct matches matches;
    rl_attempted_completion_over = 1;
    char **comment = recall_comment(input.repl, rl_line_buffer, word);
    if (comment)
        return comment;
    complete_word(input.repl, rl_line_buffer, (size_t)start, word, &matches);
    return matches.files ? rl_completion_matches(word, rl_filename_completion_function)
                         : list_matches(&matches);
}

/* Opens a quote, which Readline closes once the name is whole. */
static char *quote_name(char *name, int match_type, char *quote) /* NOLINT: Readline's type */
{
    (void)match_type;
    struct buffer quoted = {0};
    *quote = '"';
    buffer_add(&quoted, quote, 1);
    for (; *name != '\0'; name++) {
        if (*name == '"' || *name == '\\')
            buffer_add(&quoted, "\\", 1);
        buffer_add(&quoted, name, 1);
    }
    return quoted.bytes;
}

static char *unquote_name(char *typed, int quote) /* NOLINT: Readline's type */
{
    (void)quote;
    char *name = xstrdup(typed);
    char *end = name;
    for (; *typed != '\0'; typed++) {
        const bool escaped = *typed == '\\' && typed[1] != '\0';
        typed += escaped;
        if (escaped || *typed != '"')
            *end++ = *typed;
    }
    *end = '\0';
    return name;
}

static int is_escaped(char *line, int index) /* NOLINT: Readline's type */
{
    return index > 0 && line[index - 1] == '\\' && !is_escaped(line, index - 1);
}

static void keep_matches(char **matches, int count, int longest)
{
    (void)longest;
    for (int i = 1; i <= count; i++) {
        const char *slash = strrchr(matches[i], '/');
        const char *name = slash ? slash + 1 : matches[i];
        buffer_add(&input.matches, "  ", i > 1 ? 2 : 0);
        buffer_add(&input.matches, name, strlen(name));
    }
}

static void bind_tab(void)
{
    rl_attempted_completion_function = complete;
    rl_basic_word_break_characters = " \t\n\"";
    rl_completer_quote_characters = "\"";
    rl_filename_quote_characters = " \t#\\\"'";
    rl_filename_quoting_function = quote_name;
    rl_filename_dequoting_function = unquote_name;
    rl_char_is_quoted_p = is_escaped;
    rl_variable_bind("show-all-if-ambiguous", "on");
}

/* The line and its history */

enum {
    HISTORY_LINES = 1000
};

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
    input.repl = repl;
    bind_tab();
    initialize_keys();
    open_history();
}

void terminal_close(void)
{
    assert(input.state == LINE_CLOSED);
    free(input.set_aside);
    input.set_aside = NULL;
    buffer_free(&input.macro);
    rl_outstream = stdout;
    if (input.nowhere)
        fclose(input.nowhere);
    input.nowhere = NULL;
    clear_history();
    input.repl = NULL;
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
    input.steps = request->steps;
    rl_completion_display_matches_hook = request->fixed ? keep_matches : NULL;
    tty_attend(true);
    rl_callback_handler_install(prompt, close_line);
    if (!input.set_aside || request->question)
        return;
    rl_insert_text(input.set_aside);
    rl_redisplay_function();
    free(input.set_aside);
    input.set_aside = NULL;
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
    input.list = request->list;
    input.rows_above = request->rows_above;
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
    if (!input.set_aside && rl_end > 0)
        input.set_aside = xstrdup(rl_line_buffer);
    abandon_line();
}

static struct event take_key(void)
{
    if (input.macro.bytes)
        rl_push_macro_input(input.macro.bytes); /* which takes them over */
    input.macro = (struct buffer){0};
    rl_callback_read_char();
    struct event event = input.pending; /* a step has yet to get its text from the line */
    input.pending = (struct event){0};
    if (input.state == LINE_CLOSED) {
        event.text = input.entry;
        event.kind = !event.text || input.hung_up ? EVENT_END
                     : event.kind == EVENT_STEP   ? EVENT_STEP
                                                  : EVENT_LINES;
    } else if (input.hung_up) {
        abandon_line();
        event.kind = EVENT_END;
    } else if (event.kind == EVENT_NONE) {
        event.text = input.matches.bytes;
        input.matches = (struct buffer){0};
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
