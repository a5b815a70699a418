/* Allocation. A small one cannot fail: without memory the program says so and exits with 2. Hash
 * tables, endgame tables and networks are large, and fail softly. */
#ifndef BACKRANK_BASE_MEMORY_H
#define BACKRANK_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* As their namesakes, but never NULL. */
void *xmalloc(size_t size) __attribute__((malloc, returns_nonnull));
void *xcalloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *xrealloc(void *block, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *text) __attribute__((malloc, returns_nonnull));
char *xstrndup(const char *text, size_t length) __attribute__((malloc, returns_nonnull));

/* `open_memstream`, and the `fclose` after which `*text` is whole. */
FILE *memory_stream_open(char **text, size_t *length) __attribute__((returns_nonnull));
void memory_stream_close(FILE *stream);

/* Ends the program, for a library that has run out. */
_Noreturn bool out_of_memory(void);

/* Has `restore` called before that is said, to put the terminal back. */
void memory_on_exhaustion(void (*restore)(void));

/* For a large block that is read at random: zeroed memory that starts on a cache line and costs
 * nothing until it is touched, in huge pages where the system has them. NULL when memory ran out.
 */
void *large_alloc(size_t size);

/* Accepts NULL. */
void large_free(void *block);

#endif
