/* What the scanner's own files share. Each `scan_` function reads at `scanner->at`. */
#ifndef BACKRANK_RECORD_MOVETEXT_PARTS_H
#define BACKRANK_RECORD_MOVETEXT_PARTS_H

#include "record/movetext.h"

static inline void scanner_take(struct scanner *scanner, enum token_kind kind, size_t length)
{
    draft_add(scanner->draft, kind, scanner->at, length, scanner_place(scanner));
    scanner->at += length;
}

/* Whether a result has ended the game or the open variation. */
static inline bool scanner_after_end(const struct scanner *scanner)
{
    return (scanner->draft->ending != NULL && !scanner->resumed) || scanner->line_ended;
}

/* Gives the number to the next move. */
static inline void note_number(struct scanner *scanner, int number)
{
    struct draft *draft = scanner->draft;
    struct seen_numbers *seen = &scanner->numbers;
    draft->next_number = seen->recent = number;
    seen->highest = number > seen->highest ? number : seen->highest;
    scanner->after_number = true;
    if (draft->depth > 0 || (seen->count > 0 && number == seen->last))
        return;
    if (seen->count++ == 0)
        seen->first = number;
    else if (number < seen->last)
        draft->numbers_fall = true;
    seen->last = number;
    seen->moves_before = draft->moves[0];
}

/* movetext_plain.c */

/* Reads on for as long as the words are like "12." and "22x15x8". */
void scan_plain_words(struct scanner *scanner);

/* movetext_numbers.c */

/* The bytes of the move number that stands here, or 0. */
size_t number_length(const struct scanner *scanner);

/* Returns false, and reads nothing, where the number begins the next game. */
bool scan_number(struct scanner *scanner, size_t length);

/* movetext_notes.c */

/* Reads from an opening brace or square bracket on. */
void open_comment(struct scanner *scanner);

/* Reads what the string has of an open comment, less the spaces at the comment's two ends. */
void scan_comment(struct scanner *scanner);

/* Read "!?", "*" and "+-"; "(!)"; and "$14". Each returns whether there was any. */
bool scan_marks(struct scanner *scanner);
bool scan_bracketed_mark(struct scanner *scanner);
bool scan_glyph(struct scanner *scanner);

/* It begins a comment, as in chess files, or else parts two moves. */
void scan_semicolon(struct scanner *scanner);

/* Warns that this text is kept as a comment, though it is not written as one. */
void scanner_warn_of_prose(struct scanner *scanner, const char *text, size_t length,
                           struct place place);

/* footnotes.c */

/* Reads the letter that points from the last move to a note, and returns whether there is one. */
bool footnotes_point(struct scanner *scanner);

/* Warns of the letters that have had no note. */
void footnotes_finish(struct scanner *scanner);

#endif
