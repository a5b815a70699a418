/* Text and arrays that grow. */
#ifndef BACKRANK_BASE_BUFFER_H
#define BACKRANK_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A zeroed buffer is empty. */
struct buffer {
    char *bytes; /* NULL, or `length` bytes and a NUL */
    size_t length;
    size_t capacity;
    bool failed;
};

void buffer_add(struct buffer *buffer, const char *bytes, size_t length);

/* Adds a character in UTF-8. */
void buffer_add_code(struct buffer *buffer, uint32_t code);

/* Adds UTF-8 text with each control character but a tab or a new line made harmless. */
void buffer_add_scrubbed(struct buffer *buffer, const char *text, size_t length);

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

#endif
