/* The allowances that the reader makes for how people write, and the ways of reading that do
 * without each. */
#ifndef BACKRANK_RECORD_READ_REPAIRS_H
#define BACKRANK_RECORD_READ_REPAIRS_H

#include "record/read/reader.h"

enum repair {
    REPAIR_PROSE,           /* words among the moves become comments */
    REPAIR_SHORT_CAPTURES,  /* later moves tell which path 22x8 took */
    REPAIR_TURNED_BOARD,    /* squares that are named from the other side */
    REPAIR_WRONG_NUMBERS,   /* a move number that is not due is only a warning */
    REPAIR_PLAY_AFTER_DRAW, /* and so is a move after a draw by rule */
    REPAIR_SPLIT_JUMPS,     /* 22x15 15x8 is one move */
    REPAIR_SENTENCES,       /* a line of prose is a comment, with any moves in it */
    REPAIR_ASIDES,          /* so is text in square brackets */
    REPAIR_FOOTNOTES,       /* a letter after a move points to a note below */
    REPAIR_COLUMNS,         /* moves are sorted by their numbers */
    REPAIR_FIRST_MOVER,     /* the other side may begin */
    REPAIR_MISSING_SIDE,    /* a position need not list a side with no pieces */
    REPAIR_LAYOUT,          /* labels, lists, blocks, and games of several lines */
    REPAIR_CELLS,           /* a spreadsheet's quotes, and numbers with no dot */
    REPAIR_BOOK_SIGNS,      /* +-, a star before a move, and e2e3e7e6 */
    REPAIR_DIRECTION_MARKS, /* invisible characters from a chat */
    REPAIR_LOOSE_POSITION,  /* operations, clocks, swapped colours or no turn */
    REPAIR_DOUBLE_FORFEIT,  /* 0-0 is kept as a tag */
    REPAIR_NUMBERS,         /* move numbers are checked, and the first is kept */
    REPAIR_PREFACES,        /* a comment after a variation leads the next move */
    REPAIR_HINTS,           /* messages guess at what was meant */
    REPAIR_FILLER,          /* blank lines and remarks are no games */
};

static inline bool options_allow(const struct reader_options *options, enum repair repair)
{
    enum {
        STRICT = 1, /* --strict */
        LINES = 2,  /* --from lines, which promises to take each line as it stands */
        REFEREE = 4 /* the same with --json, where a program wants a verdict on every line */
    };
    static const uint8_t forbidden_by[] = {
        [REPAIR_PROSE] = STRICT,
        [REPAIR_SHORT_CAPTURES] = STRICT,
        [REPAIR_TURNED_BOARD] = STRICT,
        [REPAIR_WRONG_NUMBERS] = STRICT,
        [REPAIR_PLAY_AFTER_DRAW] = STRICT,
        [REPAIR_SPLIT_JUMPS] = STRICT | REFEREE,
        [REPAIR_SENTENCES] = STRICT | LINES | REFEREE,
        [REPAIR_ASIDES] = STRICT | LINES | REFEREE,
        [REPAIR_FOOTNOTES] = STRICT | LINES | REFEREE,
        [REPAIR_COLUMNS] = STRICT | LINES | REFEREE,
        [REPAIR_FIRST_MOVER] = STRICT | LINES | REFEREE,
        [REPAIR_MISSING_SIDE] = STRICT | LINES | REFEREE,
        [REPAIR_LAYOUT] = LINES | REFEREE,
        [REPAIR_CELLS] = LINES | REFEREE,
        [REPAIR_BOOK_SIGNS] = LINES | REFEREE,
        [REPAIR_DIRECTION_MARKS] = LINES | REFEREE,
        [REPAIR_LOOSE_POSITION] = LINES | REFEREE,
        [REPAIR_DOUBLE_FORFEIT] = LINES | REFEREE,
        [REPAIR_NUMBERS] = LINES | REFEREE,
        [REPAIR_PREFACES] = LINES | REFEREE,
        [REPAIR_HINTS] = LINES | REFEREE,
        [REPAIR_FILLER] = REFEREE,
    };
    const int modes = forbidden_by[repair];
    return !((modes & STRICT) != 0 && options->strict) &&
           !((modes & LINES) != 0 && options->format == FORMAT_LINES) &&
           !((modes & REFEREE) != 0 && options->referee);
}

#endif
