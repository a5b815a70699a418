/* Allocation, and text and arrays that grow. A small allocation cannot fail: without memory the
 * program says so and exits with 2. Hash tables, endgame tables and networks are large, and fail
 * softly. */
#ifndef BACKRANK_BASE_MEMORY_H
#define BACKRANK_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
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
_Noreturn void out_of_memory(void);

/* Has `restore` called before that is said, to put the terminal back. */
void memory_on_exhaustion(void (*restore)(void));

/* Text and arrays that grow */

/* A zeroed buffer is empty. */
struct buffer {
    char *bytes; /* NULL, or `length` bytes and a NUL */
    size_t length;
    size_t capacity;
};

void buffer_add(struct buffer *buffer, const char *bytes, size_t length);

/* Keeps only the first `length` bytes. */
void buffer_cut(struct buffer *buffer, size_t length);

void buffer_free(struct buffer *buffer);

/* The content as a string. */
static inline const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes != NULL ? buffer->bytes : "";
}

/* The rare half of `array_reserve`. */
void *array_grow(void *items, size_t *capacity, size_t count, size_t size);

/* Returns `items`, perhaps moved, with room for `count` of `size` bytes each, and updates
 * `*capacity`. `count` is at least 1. */
static inline void *array_reserve(void *items, size_t *capacity, size_t count, size_t size)
{
    return count <= *capacity ? items : array_grow(items, capacity, count, size);
}

/* Large blocks */

/* For a large block that is read at random: zeroed memory that starts on a cache line and costs
 * nothing until it is touched, in huge pages where the system has them. NULL when memory ran out.
 */
void *large_alloc(size_t size);

/* Accepts NULL. */
void large_free(void *block);

#endif
