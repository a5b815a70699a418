/* The clock, the processor, the memory and threads. */
#ifndef BACKRANK_BASE_MACHINE_H
#define BACKRANK_BASE_MACHINE_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Seconds since some fixed moment. It never runs backward, and stands still while the machine
 * sleeps. */
double machine_seconds(void);

/* From now on that clock also leaves out any time for which the program is suspended, as by Ctrl-Z.
 * The moment of a stop cannot be known, so it counts from the last reading before. Call this before
 * starting the threads that are timed. */
void machine_skip_suspensions(void);

/* How many cores this program may use, heeding its affinity and a container's CPU quota; at least
 * 1. It reads a few files, so it is not for inner loops. */
int machine_cores(void);

/* The cores' worth of time that Linux's control groups allow, rounded up, or INT_MAX for no limit.
 * `root` is the folder that holds proc and sys: "" but in tests. */
int machine_quota(const char *root);

/* The bytes of memory that this program can expect to get, heeding a container's limit and its own.
 * `root` is as above. */
uint64_t machine_memory(const char *root);

/* Vector instructions. A processor that has one kind has those before it. */
enum vectors {
    VECTORS_NONE,
    VECTORS_128,   /* NEON on ARM, and SSSE3 on x86 */
    VECTORS_AVX2,  /* with FMA */
    VECTORS_AVX512 /* with VNNI */
};

/* The best that the processor has, or none if BACKRANK_PORTABLE is set and not empty. */
enum vectors machine_vectors(void);

/* Threads */

enum {
    MAX_PARALLEL_THREADS = 256
};

/* Starts a thread that is to be joined. Every thread is started here, since the default stack is
 * too small for a search with musl (128 KB) and on macOS (512 KB). */
bool parallel_start(pthread_t *thread, void *(*run)(void *context), void *context);

/* The same for work beside a prompt. A signal has to wake the thread that waits for a key, so this
 * one and those that it starts take none but the bus error of an endgame table that was cut short,
 * which would kill if it were blocked. */
bool parallel_start_aside(pthread_t *thread, void *(*run)(void *context), void *context);

/* The number of threads that `parallel_each` uses at most when it is asked for `threads`. */
int parallel_threads(int threads);

/* Calls `work` once for each item below `count`, handing them out in order, and returns when all
 * are done. `thread` numbers the threads from 0, which is the caller's. Where a thread cannot be
 * started, the others do its share. */
void parallel_each(int threads, size_t count, void (*work)(void *context, size_t item, int thread),
                   void *context);

#endif
