/* Which encoding a file is in. Turning it into UTF-8 is iconv's job. */
#ifndef BACKRANK_BASE_ENCODING_H
#define BACKRANK_BASE_ENCODING_H

#include "base/buffer.h"
#include "base/error.h"

#include <iconv.h>

/* How an encoding writes ASCII: all that must be known to find the ends of lines. */
struct units {
    const char *name; /* of the Unicode encoding that has them */
    size_t size;      /* 1, 2 or 4 bytes */
    size_t low;       /* which of those holds the character; the others are zero */
    const char *mark; /* the byte-order mark */
    size_t mark_length;
};

struct encoding {
    const struct units *units;
    const char *name;  /* or NULL while the file has shown nothing but ASCII */
    iconv_t converter; /* to UTF-8, once there is a name */
};

#define ENCODING_UNDECIDED ((struct encoding){.units = &encoding_units[0]})

extern const struct units encoding_units[];

/* Makes it the encoding of this name, which must outlive it. Fails with the code "usage". */
bool encoding_choose(struct encoding *encoding, const char *name, struct error *error);

void encoding_free(struct encoding *encoding);

/* Adds the bytes as UTF-8 until `text` is `most` long, and returns how many it took. A unit that
 * makes no sense becomes U+FFFD, and sets `*broken`. */
size_t encoding_decode(const struct encoding *encoding, char *bytes, size_t length, size_t most,
                       struct buffer *text, bool *broken);

/* The character in a unit where that is ASCII, and otherwise one that is not. */
static inline char encoding_ascii(const struct units *units, const char *unit)
{
    if (units->size == 1)
        return *unit;
    for (size_t i = 0; i < units->size; i++)
        if (i != units->low && unit[i] != '\0')
            return '\x80';
    return unit[units->low];
}

/* The encoding that a file's first bytes declare, or NULL. */
const char *encoding_declared(const char *bytes, size_t length);

/* What a file that begins so is in place of text, as "a PDF document", or NULL. */
const char *encoding_foreign(const char *bytes, size_t length);

#endif
