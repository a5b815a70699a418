/* The terminal's modes, and the signals on which they must be put back. This is the process's
 * state. Whatever ends or stops the program, short of SIGKILL, leaves the terminal as it was found.
 */
#ifndef BACKRANK_REPL_TTY_H
#define BACKRANK_REPL_TTY_H

#include <stdatomic.h>
#include <stdbool.h>

/* How many colours standard output has, by terminfo and COLORTERM. A pipe, and a terminal that
 * terminfo does not know, count as having them all. It needs no `tty_open`. */
int tty_colours(void);

/* Catches the signals from now on. */
void tty_open(void);

/* Where a signal has asked for the end, this ends the process by that signal. */
void tty_close(void);

/* Is set by Ctrl-C, until `tty_wait` tells of it or `tty_attend` begins anew. */
const atomic_bool *tty_interrupt(void);

struct window_size {
    int rows;
    int columns;
};

struct window_size tty_size(void);

bool tty_can_fix(void);

/* Goes over to the second screen unless it is there, with no echo, and has clicks reported or not.
 */
void tty_fix(bool mouse);

void tty_unfix(void);

/* Writes to the terminal at once, after whatever standard output holds. */
void tty_write(const char *text);

/* Whether the screen may have been spoilt since this was last asked. */
bool tty_take_disturbance(void);

/* While somebody attends, a signal to end or to stop waits for `tty_wait` to tell of it. Otherwise
 * it takes effect at once. */
void tty_attend(bool attending);

enum tty_news {
    TTY_TIME_UP,
    TTY_KEY,
    TTY_INTERRUPT,
    TTY_RESIZE,
    TTY_STOP, /* to be answered with `tty_stop` */
    TTY_END   /* from now on */
};

/* Waits until a time by `machine_seconds`, which may be infinite. A key comes before the time. */
enum tty_news tty_wait(double deadline);

/* Stops the process as Ctrl-Z does, and returns when it goes on. */
void tty_stop(void);

#endif
