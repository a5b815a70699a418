/* Who played a game, where and when, as a person would name it. */
#ifndef BACKRANK_RECORD_HEADING_H
#define BACKRANK_RECORD_HEADING_H

#include "base/buffer.h"
#include "record/record.h"

/* Whether a name or a tag's value, which may be NULL, is more than a blank such as "?" or "-". */
bool heading_says_something(const char *text);

/* The value of a tag if it says something, or NULL. */
const char *heading_tag(const struct record *record, const char *name);

bool heading_names_a_player(const struct record *record);

/* Adds "Ada v Ben", the first mover first, and returns true; unless neither player is named. */
bool heading_add_players(struct buffer *text, const struct record *record);

#endif
