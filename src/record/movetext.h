/* Reads moves and notes, as PDN has them, into a draft. Every format's moves go through here. */
#ifndef BACKRANK_RECORD_MOVETEXT_H
#define BACKRANK_RECORD_MOVETEXT_H

#include "draft.h"

/* What PDN cannot hold, and what is written and read in its place. */
#define PDN_CLOSING_BRACE "\uff5d" /* within a comment */
#define PDN_STAR "$7"              /* the mark of a forced move */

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
    bool comment_has_text;
    size_t comment_breaks; /* line ends since the comment's last text */
    struct place comment_place;
    bool in_prose;     /* the last word was prose */
    bool after_number; /* the last word was a move number */
    bool cut_move;     /* the last line ended at a move's separator */
    bool line_ended;   /* a result stood in the open variation */
    unsigned long highest_number;
};

/* Points the scanner at a string that begins at `place`. */
void scanner_point(struct scanner *scanner, const char *text, struct place place);

/* Points the scanner at a YAML text. */
void scanner_point_yaml(struct scanner *scanner, const struct yaml_value *value);

/* The place of the next byte. */
struct place scanner_place(struct scanner *scanner);

/* Reads to the end of the string, or with `many_games` up to a tag or the next game's first word.
 */
void scanner_run(struct scanner *scanner);

/* Refuses a comment that is still open, or a variation that the text opened. */
void scanner_finish(struct scanner *scanner);

#endif
