/* The line that a person types, through Readline, with its keys, the mouse and Tab. Its state is
 * the process's, as Readline's is. */
#ifndef BACKRANK_REPL_TERMINAL_H
#define BACKRANK_REPL_TERMINAL_H

#include "view/fixed.h"

#include <stdbool.h>

enum event_kind {
    EVENT_NONE,
    EVENT_TIME_UP,
    EVENT_EDIT,    /* the line or the window has changed */
    EVENT_LINES,   /* were entered; there are several after a paste */
    EVENT_STEP,    /* a key that stands for a command, which has ended the line */
    EVENT_CANCEL,  /* Ctrl-C has ended the line */
    EVENT_END,     /* of the input: Ctrl-D, a hang-up or a signal */
    EVENT_MATCHES, /* for Tab, in the fixed display */
    EVENT_REPAINT, /* is asked for */
    EVENT_PAGE,
    EVENT_ROWS, /* a key that moves the cursor of a list */
    EVENT_WHEEL,
    EVENT_PRESS, /* of the first button */
    EVENT_RELEASE
};

struct event {
    enum event_kind kind;
    char *text;    /* of lines, a step or matches, for the receiver to free */
    int direction; /* of a page or the wheel: 1 for down, and -1 for up; of rows, how many */
    int row;       /* of the mouse, from 0 */
    int column;
};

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
    bool fixed;      /* the display draws the line, from `terminal_typing` */
    bool list;       /* keys move the cursor of one */
    bool rows_above; /* that cursor, or else Up recalls a line as usual */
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
