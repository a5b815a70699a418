/* Starting threads, and sharing a loop among them. */
#ifndef BACKRANK_BASE_PARALLEL_H
#define BACKRANK_BASE_PARALLEL_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_PARALLEL_THREADS = 256
};

/* Starts a thread that is to be joined. Every thread is started here, since the default stack is
 * too small for a search with musl (128 KB) and on macOS (512 KB). */
bool parallel_start(pthread_t *thread, void *(*run)(void *context), void *context);

/* The number of threads that `parallel_each` uses at most when it is asked for `threads`. */
int parallel_threads(int threads);

/* Calls `work` once for each item below `count`, handing them out in order, and returns when all
 * are done. `thread` numbers the threads from 0, which is the caller's. Where a thread cannot be
 * started, the others do its share. */
void parallel_each(int threads, size_t count, void (*work)(void *context, size_t item, int thread),
                   void *context);

#endif
