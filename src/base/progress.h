/* A line on a terminal that shows how long work is getting on. */
#ifndef BACKRANK_BASE_PROGRESS_H
#define BACKRANK_BASE_PROGRESS_H

#include "base/error.h"

#include <stdio.h>

#define PROGRESS_UNKNOWN (-1.0)

/* Used by one thread at a time. */
struct progress {
    FILE *stream;   /* NULL shows nothing */
    double started; /* by `machine_seconds` */
    double due;     /* when the line may next be drawn */
    bool visible;
};

/* Starts the clock. Nothing is shown in the first second. `stream` may be NULL. */
struct progress progress_begin(FILE *stream);

/* Redraws the line, at most a few times a second: the text, then the percentage and the time
 * left. `fraction` is from 0 to 1, or PROGRESS_UNKNOWN. A call that draws nothing is cheap. */
void progress_update(struct progress *progress, double fraction, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Wipes the line: before other output, and at the end. A later update brings it back. */
void progress_clear(struct progress *progress);

#endif
