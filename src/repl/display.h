/* Between the screen and whoever reads it: a person at the terminal, or a script's streams. */
#ifndef BACKRANK_REPL_DISPLAY_H
#define BACKRANK_REPL_DISPLAY_H

#include "base/progress.h"
#include "repl/prompt.h"

/* Completes the screen, has it drawn and clears it. The loop does this after each line, so a
 * command needs it only before it keeps the player waiting. */
void display_show(struct repl *repl);

/* Adds a page to the screen, and returns the surface to print it on. */
struct surface display_open_page(struct repl *repl, enum message_role role);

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

#endif
