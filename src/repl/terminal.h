/* The line that a person types, through Readline. Its state is the process's, as Readline's is. */
#ifndef BACKRANK_REPL_TERMINAL_H
#define BACKRANK_REPL_TERMINAL_H

#include "repl/keys.h"
#include "view/fixed.h"

struct repl;

/* Reads the history, and catches signals from now on. Tab completes for `repl`. */
void terminal_open(const struct repl *repl);

/* Where a signal has ended the input, this ends the process by it. */
void terminal_close(void);

struct line_request {
    const char *prompt;
    bool question; /* the line is an answer, and no command */
    bool steps;    /* keys may step through the game */
    bool colour;
    bool fixed; /* the display draws the line, from `terminal_typing` */
};

/* Opens a line, or brings back one that is hidden. */
void terminal_show_line(const struct line_request *request);

/* Wipes any open line, to make way for other output and another prompt. */
void terminal_hide_line(void);

/* Closes the line. What has been typed comes back in the next that takes a command. */
void terminal_set_line_aside(void);

/* Holds until the next key. */
struct typing terminal_typing(void);

/* Waits for something to happen on a line that is shown, until a time by `machine_seconds`. */
struct event terminal_read(double deadline);

/* Adds a line to the history of this run and of later ones. */
void terminal_remember(const char *line);

#endif
