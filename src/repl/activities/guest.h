/* Commands for any activity that answers the moves itself, while the game in play waits. */
#ifndef BACKRANK_REPL_ACTIVITIES_GUEST_H
#define BACKRANK_REPL_ACTIVITIES_GUEST_H

#include "repl/command.h"

/* `resume`: returns to the game in play, or else to the one that was saved last. */
bool guest_resume(const struct call *call);

/* Refuses a command that only a game has a use for. */
bool guest_refuse(const struct call *call);

/* The rows that shut those commands out. */
/* clang-format off */
#define GUEST_REFUSAL(word) {.name = (word), .most = FREE_TEXT, .run = guest_refuse}
#define GUEST_REFUSALS                                                                             \
    GUEST_REFUSAL("go"), GUEST_REFUSAL("redo"), GUEST_REFUSAL("resign"), GUEST_REFUSAL("draw"),    \
    GUEST_REFUSAL("accept"), GUEST_REFUSAL("clock"), GUEST_REFUSAL("side"),                        \
    GUEST_REFUSAL("opponent")
/* clang-format on */

#endif
