/* What HTML and SVG have in common. */
#ifndef BACKRANK_VIEW_MARKUP_H
#define BACKRANK_VIEW_MARKUP_H

#include <stdio.h>

/* Writes text so that it is text in an element or in an attribute's quotes. */
void markup_text(FILE *stream, const char *text);

/* The same for the first `length` bytes, which end with a whole character. */
void markup_part(FILE *stream, const char *text, size_t length);

/* Writes an element of this class round the text, unless that is NULL or empty. The text's own
 * letters decide which way it runs. */
void markup_element(FILE *stream, const char *name, const char *class, const char *text);

#endif
