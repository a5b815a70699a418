/* Runs a drafter in a thread of its own, and hands over its drafts in their order. */
#ifndef BACKRANK_RECORD_READ_AHEAD_H
#define BACKRANK_RECORD_READ_AHEAD_H

#include "record/drafter.h"

struct read_ahead;

/* The drafter is the thread's until its last draft has been taken, or `read_ahead_stop`. Its source
 * must never wait for input. Returns NULL where no thread can be had. */
struct read_ahead *read_ahead_start(struct drafter *drafter);

/* As `drafter_next`, and not to be called again after the end. The draft holds until the next. */
bool read_ahead_next(struct read_ahead *ahead, struct draft **draft);

/* Ends the thread and frees the drafts. Accepts NULL. */
void read_ahead_stop(struct read_ahead *ahead);

#endif
