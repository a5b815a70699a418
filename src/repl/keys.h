/* The keys that mean more at this prompt than in Readline, and the mouse, which speaks in keys. */
#ifndef BACKRANK_REPL_KEYS_H
#define BACKRANK_REPL_KEYS_H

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
    EVENT_WHEEL,
    EVENT_PRESS, /* of the first button */
    EVENT_RELEASE
};

struct event {
    enum event_kind kind;
    char *text;    /* of lines, a step or matches, for the receiver to free */
    int direction; /* of a page or the wheel: 1 for down, and -1 for up */
    int row;       /* of the mouse, from 0 */
    int column;
};

/* Initializes Readline, with every key bound to which the person's `inputrc` gives no other use. */
void keys_initialize(void);

/* Says whether the line is one of the fixed display, and whether keys may step. */
void keys_expect(bool fixed, bool steps);

/* What the last key meant, if it was one of these. A step has yet to get its text from the line. */
struct event keys_take(void);

#endif
