/* A game clock with Fischer's increment. */
#ifndef BACKRANK_ARENA_TIME_CONTROL_H
#define BACKRANK_ARENA_TIME_CONTROL_H

#include "base/words.h"

struct search_request;

struct time_control {
    double seconds;   /* for the whole game, or in play, what is left of it */
    double increment; /* added after each move */
};

/* Reads "10s+100ms", "3m+0" or "5m". Fails with the code "bad-value". */
bool time_control_parse(const char *text, struct time_control *control, struct error *error);

/* The same, or "off", which gives a zeroed control. */
bool time_control_parse_or_off(const char *text, struct time_control *control, struct error *error);

/* As PGN's TimeControl tag has it, and as it is read: "300+3" or "300". */
struct word time_control_tag(const struct time_control *control);

/* Has a search budget its time from what is left on the mover's clock. */
void time_control_limit(const struct time_control *left, struct search_request *request);

#endif
