/* Waits for the player to do something that matters to the game. Editing, scrolling and resizing
 * are seen to meanwhile. */
#ifndef BACKRANK_REPL_INPUT_H
#define BACKRANK_REPL_INPUT_H

#include "repl/prompt.h"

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
struct input input_await(struct repl *repl, const char *prompt, double deadline);

/* Waits for the answer to a question, which Ctrl-C leaves empty. It is NULL at the end of the
 * input. The caller frees it. */
char *input_ask(struct repl *repl, const char *question);

#endif
