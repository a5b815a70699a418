/* Text for a person: emphasis, and lines that break between words. */
#ifndef BACKRANK_VIEW_STYLE_H
#define BACKRANK_VIEW_STYLE_H

#include "base/memory.h"

#include <stdbool.h>
#include <stdio.h>

enum {
    SCREEN_COLUMNS = 80
};

/* These suit a dark terminal and a light one alike. */
enum style {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_BAD,
    STYLE_TYPED /* something that the reader can type */
};

/* The escape sequence that begins a style, or "" without colour. STYLE_PLAIN ends any. */
const char *style_code(bool colour, enum style style);

/* Prints `text` and a newline, breaking lines between words to fit `columns`, or not at all where
 * that is 0. With colour, words between `backquotes` show in STYLE_TYPED, without the quotes. */
void style_print(FILE *out, bool colour, enum style style, int columns, const char *text);

/* Which lines of a text that was laid out by hand are kept as they are. */
enum layout_use {
    LAYOUT_WHOLE,    /* all, for a wide window */
    LAYOUT_DIAGRAMS, /* those that begin with a space, while the others are joined into paragraphs
                      */
    LAYOUT_NONE      /* and diagrams are left out */
};

/* Adds a text that was laid out for SCREEN_COLUMNS, in which a tab parts two columns and takes no
 * room. Unless it is kept whole, the left column comes before the right. */
void style_unfold(struct buffer *unfolded, const char *text, enum layout_use use);

#endif
