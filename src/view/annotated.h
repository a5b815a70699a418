/* A whole game as a book prints it: tags, moves, comments and variations. */
#ifndef BACKRANK_VIEW_ANNOTATED_H
#define BACKRANK_VIEW_ANNOTATED_H

#include "record/record.h"

#include <stdio.h>

/* Prints the players and the other tags, one to a line. Returns how many there are. */
size_t annotated_print_tags(FILE *out, int columns, const struct record *record);

/* Prints those, and then all the moves, wrapped to `columns`, and the result. Comments are in
 * braces, each variation is indented in parentheses, and the move `cursor` is in brackets. */
void annotated_print(FILE *out, bool colour, int columns, const struct record *record,
                     const struct node *cursor);

#endif
