/* The built program on a pseudo-terminal of 80 by 24, driven as a person would. That is a VT100,
 * which gets the scrolling display. A wait that is not met fails the test with what was printed. */
#ifndef BACKRANK_TESTS_TERMINAL_H
#define BACKRANK_TESTS_TERMINAL_H

#include "support.h"

#include <sys/types.h>

#define CTRL_C "\003"
#define CTRL_D "\004"
#define CTRL_R "\022"
#define CTRL_Z "\032"

struct terminal {
    pid_t process;
    int master;
    char *output; /* all that was printed, less carriage returns and padding */
    size_t length;
    size_t seen; /* the bytes that waits have used up */
};

/* Starts the program. `words` ends with NULL. It prints no colour unless it is told to. */
struct terminal terminal_spawn(const char *const *words);

/* The same as a user with these numbers, who needs no account. Where the tests do not run as root,
 * it is their own user. */
struct terminal terminal_spawn_as(uid_t user, gid_t group, const char *const *words);

/* `terminal_start("play", "checkers")`. For no arguments, pass NULL. */
#define terminal_start(...)                                                                        \
    terminal_spawn((const char *const[]){built_path("backrank"), __VA_ARGS__, NULL})

/* Presses keys. */
void terminal_type(struct terminal *terminal, const char *keys);

/* Waits for `text`, and returns what was printed since the last wait, up to its end. */
const char *terminal_expect(struct terminal *terminal, const char *text);

/* `terminal_expect` for the next prompt. */
const char *terminal_prompt(struct terminal *terminal);

/* At a prompt that has been waited for: types a line, and waits for the next prompt. */
const char *terminal_enter(struct terminal *terminal, const char *line);

/* Waits for the program to end, and returns its exit status, or 128 plus the signal. */
int terminal_wait(struct terminal *terminal);

/* At a prompt: presses Ctrl-D, and fails the test unless the program then ends well. */
void terminal_leave(struct terminal *terminal);

#endif
