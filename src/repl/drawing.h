/* Hands the screen to the renderer that the settings and the terminal choose. */
#ifndef BACKRANK_REPL_DRAWING_H
#define BACKRANK_REPL_DRAWING_H

#include "repl/prompt.h"

/* The display that is in use: the one that is set, unless that is the fixed one and cannot be. */
enum display drawing_display(const struct repl *repl);

bool drawing_takes_clicks(const struct repl *repl);

/* What a page is laid out for. */
struct surface drawing_page_surface(const struct repl *repl);

/* Completes the screen, has it drawn and clears it. */
void drawing_show(struct repl *repl);

/* When, by `machine_seconds`, a jump that is being replayed goes on; or infinity. */
double drawing_replay_due(const struct repl *repl);

/* Takes that jump one landing further, for the next screen. */
void drawing_advance_replay(struct repl *repl);

/* The player has acted, so what is on show is no longer news. */
void drawing_turn_page(struct repl *repl);

/* Gives the terminal back, with the last board on it. */
void drawing_close(struct repl *repl);

#endif
