/* Reads moves and notes, as PDN has them, into a draft. Every format's moves go through here. */
#ifndef BACKRANK_RECORD_MOVETEXT_H
#define BACKRANK_RECORD_MOVETEXT_H

#include "record/draft.h"

/* What PDN cannot hold, and what is written and read in its place. */
#define PDN_CLOSING_BRACE "\uff5d"       /* within a comment */
#define PDN_GUARD "% for CheckerBoard: " /* begins a line that holds nothing of the game */
#define PDN_STAR "$7"                    /* the mark of a forced move */

enum {
    FOOTNOTE_LETTERS = 26
};

/* The comment that holds a note's letter until its text is found. */
struct footnote {
    bool awaited;
    uint32_t token, start; /* its index, and its text's */
};

/* The move numbers so far. But for `recent` and `highest`, those of the main line. */
struct seen_numbers {
    int count, first, last, recent, highest;
    size_t moves_before;  /* the main line's, when `last` came */
    bool bare;            /* they have no dots */
    bool semicolon_cells; /* they begin rows whose cells are parted so */
};

/* The state of one game's scan. Set `draft` and `many_games`, and leave the rest zero. */
struct scanner {
    struct draft *draft;
    bool many_games; /* a tag or a new beginning stops the scan, and is no fault */
    int outer_depth; /* variations that are open round the text, and not its to close */

    const char *first;   /* the string's first byte that is no space */
    const char *at;      /* the next byte to read */
    const char *counted; /* the byte at `place` */
    struct place place;
    const char *written, *written_end; /* where YAML has the text in another layout; or NULL */

    bool in_comment;
    bool in_aside;       /* the comment is in square brackets */
    bool comment_closes; /* it is known to, further down */
    bool comment_has_text;
    size_t comment_breaks; /* line ends since the comment's last text */
    struct place comment_place;
    bool in_prose;     /* the last word was prose */
    bool after_number; /* the last word was a move number */
    bool cut_move;     /* the last line ended at a move's separator */
    bool line_ended;   /* a result stood in the open variation */
    bool resumed;      /* the moves go on after the result, which ended another column */
    struct seen_numbers numbers;

    bool has_footnotes;
    struct footnote footnotes[FOOTNOTE_LETTERS], last_note;
};

/* Points the scanner at a string that begins at `place`. */
void scanner_point(struct scanner *scanner, const char *text, struct place place);

/* Points the scanner at a YAML text. */
void scanner_point_yaml(struct scanner *scanner, const struct yaml_value *value);

/* The place of the next byte. */
struct place scanner_place(struct scanner *scanner);

/* Reads to the end of the string, or with `many_games` up to the next game's first word, or what
 * may be a tag or PDN's /FEN command. */
void scanner_run(struct scanner *scanner);

/* Keeps so many bytes as a comment, with a warning. */
void scanner_prose(struct scanner *scanner, size_t length);

/* Reads text in square brackets as a comment, and returns false where it cannot be one. */
bool scanner_aside(struct scanner *scanner);

/* Whether the line is a note that a letter among the moves points to, or, if it `goes_on` from the
 * line above, more of one. If so, point the scanner at it and call `footnotes_read`. */
bool footnotes_want(struct scanner *scanner, const char *line, bool goes_on);
void footnotes_read(struct scanner *scanner);

/* Refuses a comment that is still open, or a variation that the text opened. */
void scanner_finish(struct scanner *scanner);

#endif
