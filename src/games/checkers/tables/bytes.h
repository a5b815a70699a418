/* Numbers and checksums as the tables' files hold them. */
#ifndef BACKRANK_GAMES_CHECKERS_TABLES_BYTES_H
#define BACKRANK_GAMES_CHECKERS_TABLES_BYTES_H

#include "base/bits.h"

#include <stddef.h>

/* The widths of numbers. */
enum {
    SHORT = 4,
    LONG = 8
};

/* Some bytes of a file. */
struct image {
    uint8_t *bytes;
    size_t size;
};

static inline uint64_t bytes_get(const uint8_t *bytes, size_t width)
{
    uint64_t number = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < width; i++)
        number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

static inline void bytes_put(uint8_t *bytes, size_t width, uint64_t number)
{
    for (size_t i = 0; i < width; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

/* The seed ties bytes to their place, so that sound ones in the wrong place are refused too. */
static inline uint64_t bytes_checksum(uint64_t seed, struct image image)
{
    uint64_t sum = bits_mix(seed) + image.size;
    for (; image.size >= LONG; image.size -= LONG, image.bytes += LONG)
        sum = bits_mix(sum ^ bytes_get(image.bytes, LONG));
    return bits_mix(sum ^ bytes_get(image.bytes, image.size));
}

#endif
