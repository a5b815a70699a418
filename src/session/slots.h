/* The folder of saved games. Each game has a numbered file of its own. A program locks the slot of
 * its game, so that no other writes there; but a working copy is shared, and written in turns. */
#ifndef BACKRANK_SESSION_SLOTS_H
#define BACKRANK_SESSION_SLOTS_H

#include "base/file.h"

#include <time.h>

struct slots {
    char folder[FILE_PATH_SIZE];
    int locks; /* a file in which byte N is locked while slot N is in use; -1 when closed */
};

struct slot {
    int number; /* from 1 */
    struct stat file;
};

struct slot_path {
    char text[FILE_PATH_SIZE + 64];
};

/* Opens the folder under the saved state, making it where it is missing. */
bool slots_open(struct slots *slots, struct error *error);

/* Gives up every lock. */
void slots_close(struct slots *slots);

struct slot_path slots_path(const struct slots *slots, int number);

/* The slots that have a file, the latest written first. The caller frees the array. */
struct slot *slots_list(const struct slots *slots, size_t *count);

/* False where another program has the slot. */
bool slots_lock(const struct slots *slots, int number);

void slots_unlock(const struct slots *slots, int number);

/* Locks a slot that has no file, and returns its number. */
int slots_lock_new(const struct slots *slots);

/* Between these, no other program takes a turn. */
void slots_take_turn(const struct slots *slots);
void slots_end_turn(const struct slots *slots);

/* Renames a locked slot's file to a name that is not in use. Returns where the file then is. */
struct slot_path slots_set_aside(const struct slots *slots, int number);

#endif
