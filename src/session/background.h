/* A search on a thread of its own, which the thread that started it may watch and end. */
#ifndef BACKRANK_SESSION_BACKGROUND_H
#define BACKRANK_SESSION_BACKGROUND_H

#include "session/midend.h"

/* Begins to search a copy of the line. The engine is the search's until `background_end`, and the
 * request's `stop` and `report` are not used. Returns NULL with the error set on failure. */
struct background *background_begin(struct engine *engine, const struct line *line,
                                    const struct search_request *request, struct error *error);

/* Stops the search, waits for its thread and frees it. This and those below accept NULL. */
void background_end(struct background *search);

/* Whether it has yet to reach its limits. */
bool background_is_running(const struct background *search);

/* Copies the last depth that it finished, if it has finished one and is a search of this line. */
bool background_latest(struct background *search, const struct line *line,
                       struct search_result *result);

/* Whether it is a search of this line, for so many of the best moves and so long. */
bool background_is_for(const struct background *search, const struct line *line, int lines,
                       double seconds);

/* Does some work, and returns when it is done. Unless `waiting` is NULL the work has a thread of
 * its own, and the caller's ticks meanwhile. */
void background_await(void (*work)(void *context), void *context, const struct waiting *waiting);

#endif
