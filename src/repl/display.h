/* Between the screen and whoever reads it: a person at the terminal, or a script's streams. */
#ifndef BACKRANK_REPL_DISPLAY_H
#define BACKRANK_REPL_DISPLAY_H

#include "base/progress.h"
#include "repl/prompt.h"

/* Drawing */

/* The display that is in use: the one that is set, unless that is the fixed one and cannot be. */
enum display display_in_use(const struct repl *repl);

bool display_takes_clicks(const struct repl *repl);

/* What a page is laid out for. */
struct surface display_page_surface(const struct repl *repl);

/* Gives the terminal back, with the last board on it. */
void display_close(struct repl *repl);

/* Pages, warnings and questions */

/* Completes the screen, has it drawn and clears it. The loop does this after each line, so a
 * command needs it only before it keeps the player waiting. */
void display_show(struct repl *repl);

/* Adds a page to the screen, and returns the surface to print it on. */
struct surface display_open_page(struct repl *repl, enum message_role role);

/* Shows the prompt's list: in front in the panel, or else up to `limit` rows of it as a page. */
void display_list(struct repl *repl, enum message_role role, size_t limit);

/* Shows the screen, with the refusal of its line. A script's goes to its diagnostics. */
void display_refusal(struct repl *repl, const struct error *error);

/* Adds a warning to the screen, or to a script's diagnostics. */
void display_warning(struct repl *repl, const struct error *warning);

/* Shows the screen, and asks a question that is answered yes or no. A script answers no. */
bool display_confirm(struct repl *repl, const char *question);

/* Asks whether to leave all the same. The end of the input says yes, so that it is never stuck. */
bool display_confirm_leaving(struct repl *repl);

/* For work that may take over a second. */
struct progress display_progress(const struct repl *repl);

/* Puts a file's name and the error's place there into its message. */
void error_name_file(struct error *error, const char *path);

/* Waiting for the player to do something that matters to the game */

enum input_kind {
    INPUT_NONE,    /* the time is up, and the line is still open */
    INPUT_LINES,   /* were typed or pasted */
    INPUT_COMMAND, /* that a key or a click stands for */
    INPUT_SQUARE,  /* was clicked */
    INPUT_END
};

struct input {
    enum input_kind kind;
    char *text; /* of lines or a command, and otherwise perhaps NULL; the caller frees it */
    int square;
};

/* Waits at a prompt until a time by `machine_seconds`, which may be infinite. */
struct input display_await_input(struct repl *repl, const char *prompt, double deadline);

#endif
