/* The colours of the board, and what stands for them on a terminal that has few. */
#ifndef BACKRANK_VIEW_PALETTE_H
#define BACKRANK_VIEW_PALETTE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    BASIC_COLOURS = 8,
    FULL_PALETTE = 256
};

/* Numbers in the full palette. Those above 15 look the same under every theme. */
enum {
    INK_BLACK = 16,
    INK_WHITE = 231,
    INK_LABEL = 234,
    INK_CROWN_ON_BLACK = 220,
    INK_CROWN_ON_WHITE = 160,
    PAPER_DARK = 137,
    PAPER_LIGHT = 180,
    PAPER_FRAME = 238,
    PAPER_TRAIL = 185,
    PAPER_TRAIL_DARK = 143, /* these two are softer, for larger squares */
    PAPER_TRAIL_LIGHT = 186,
    PAPER_TAKEN = 131,
    PAPER_MOVABLE = 73,
    PAPER_NOTED = 140,
    PAPER_STEP = 71,
    PAPER_CAPTURE = 167,
    PAPER_SELECTED = 68,
    PAPER_BAR_WHITE = 253,
    PAPER_BAR_BLACK = 239
};

/* Says how many colours standard output has, for the whole process. Until then it has all. */
void palette_set_size(int colours);

/* Otherwise some marks share a tint, and need their signs. */
bool palette_is_full(void);

/* Prints ";" and the parameters of an escape sequence for each colour that is not 0, the usual one.
 */
void palette_print(FILE *out, uint8_t ink, uint8_t paper);

/* Whether bold leaves this ink as it is. With few colours, it often makes black grey. */
bool palette_bears_bold(uint8_t ink);

/* Reads the next number of an escape sequence, with its semicolon. */
int palette_read_parameter(const char **text);

/* Where a parameter that has been read sets a colour, reads any rest of it and sets that one. */
void palette_follow(int parameter, const char **rest, uint8_t *ink, uint8_t *paper);

#endif
