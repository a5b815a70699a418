#include "base/buffer.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void *array_grow(void *items, size_t *capacity, size_t count, size_t size)
{
    const size_t wanted = count + count / 2;
    if (count > SIZE_MAX / 2 / size)
        out_of_memory();
    *capacity = wanted;
    return xrealloc(items, wanted * size);
}

void buffer_add(struct buffer *buffer, const char *bytes, size_t length)
{
    char *room = array_reserve(buffer->bytes, &buffer->capacity, buffer->length + length + 1, 1);
    buffer->bytes = room;
    memcpy(room + buffer->length, bytes, length);
    buffer->length += length;
    room[buffer->length] = '\0';
}

void buffer_add_code(struct buffer *buffer, uint32_t code)
{
    char bytes[TEXT_MAX_BYTES];
    buffer_add(buffer, bytes, text_encode(code, bytes));
}

/* What stands for a control character: a space for one that parts words, or the replacement. */
static uint32_t stand_in(uint32_t code)
{
    const bool parts_words =
        (code >= '\v' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
    return parts_words ? ' ' : TEXT_REPLACEMENT;
}

void buffer_add_scrubbed(struct buffer *buffer, const char *text, size_t length)
{
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code = 0;
        const size_t taken = text_decode(text + at, &code);
        const size_t next = at + (taken > 0 ? taken : 1);
        if (taken == 0 || (text_is_control(code) && code != '\t' && code != '\n')) {
            buffer_add(buffer, text + kept, at - kept);
            buffer_add_code(buffer, taken > 0 ? stand_in(code) : TEXT_REPLACEMENT);
            kept = next;
        }
        at = next;
    }
    if (kept < length)
        buffer_add(buffer, text + kept, length - kept);
}

void buffer_cut(struct buffer *buffer, size_t length)
{
    if (length < buffer->length) {
        buffer->length = length;
        buffer->bytes[length] = '\0';
    }
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
