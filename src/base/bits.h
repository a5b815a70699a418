/* Sets of up to 64 things, as the bits of a word. */
#ifndef BACKRANK_BASE_BITS_H
#define BACKRANK_BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

/* The set that holds only `index`. */
static inline uint64_t bit(int index)
{
    return UINT64_C(1) << index;
}

static inline bool bits_has(uint64_t bits, int index)
{
    return (bits >> index & 1) != 0;
}

/* Whether the set has two members or more. */
static inline bool bits_several(uint64_t bits)
{
    return (bits & (bits - 1)) != 0;
}

/* The lowest member of a set that is not empty. */
static inline int bits_first(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

/* The highest member of a set that is not empty. */
static inline int bits_last(uint64_t bits)
{
    return 63 - __builtin_clzll(bits);
}

/* Removes the lowest member of a set that is not empty, and returns it. */
static inline int bits_pop(uint64_t *bits)
{
    const int index = bits_first(*bits);
    *bits &= *bits - 1;
    return index;
}

static inline int bits_count(uint64_t bits)
{
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* Without the instruction, the built-in is a call into libgcc. */
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (int)(bits * UINT64_C(0x0101010101010101) >> 56);
#else
    return __builtin_popcountll(bits);
#endif
}

/* Reverses the bits within each byte. */
static inline uint64_t bits_reverse_in_bytes(uint64_t bits)
{
    bits = (bits >> 1 & UINT64_C(0x5555555555555555)) | (bits & UINT64_C(0x5555555555555555)) << 1;
    bits = (bits >> 2 & UINT64_C(0x3333333333333333)) | (bits & UINT64_C(0x3333333333333333)) << 2;
    return (bits >> 4 & UINT64_C(0x0f0f0f0f0f0f0f0f)) | (bits & UINT64_C(0x0f0f0f0f0f0f0f0f)) << 4;
}

/* Turns each member `index` into 63 - `index`. */
static inline uint64_t bits_reverse(uint64_t bits)
{
    return __builtin_bswap64(bits_reverse_in_bytes(bits));
}

/* Scrambles a word so that every bit of it affects every bit of the result. No two words collide.
 */
static inline uint64_t bits_mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

#endif
