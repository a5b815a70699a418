/* A game's moves, numbered as on a scoresheet. */
#ifndef BACKRANK_VIEW_SCORESHEET_H
#define BACKRANK_VIEW_SCORESHEET_H

#include "practice/attempt.h"
#include "record/record.h"

#include <stdio.h>

struct numbered_move {
    char text[MOVE_TEXT_SIZE + 24];
};

/* A recorded move with its number and its mark: "12. 11-15" or "12... 23-19?!". */
struct numbered_move scoresheet_name(const struct record *record, const struct node *node);

/* The same for a move of a line, with this mark. */
struct numbered_move scoresheet_name_ply(const struct line *line, int ply, const char *mark);

/* A move of a puzzle's answer. In a long one it has any number that is due, and an only move has a
 * star. */
struct numbered_move scoresheet_name_in_answer(const struct answer *answer, int ply);

/* The number that the move at this ply of a line bears. */
int scoresheet_number(const struct line *line, int ply);

/* Where a ply falls on the sheet: 0 and 1 are the two halves of move 1. */
int scoresheet_half(const struct record *record, int ply);

/* A move with no number, as a list shows it. A jump of more than `columns` keeps only its ends, and
 * a move that has variations is followed by a plus. */
struct numbered_move scoresheet_entry(const struct record *record, const struct node *node,
                                      int columns);

/* How a game ended, for a list of games: "White won", "Black won", "drawn" or "unfinished". */
const char *scoresheet_result(enum result result);

/* Prints a comment, unless it is NULL, wrapped to `columns` unless that is 0. */
void scoresheet_print_comment(FILE *out, const char *comment, int columns);

/* Prints a move with its comments, or for the root the game's comment, wrapped to `columns` unless
 * that is 0. */
void scoresheet_print_notes(FILE *out, const struct record *record, const struct node *node,
                            int columns);

/* Prints the last rows of a line, a move of each side to a row, cut to `columns`. */
void scoresheet_print_latest(FILE *out, const struct line *line, int rows, int columns);

/* Prints a line, whose moves are `nodes[1]` to `nodes[plies]`, in columns. The move at the ply
 * `cursor` is in brackets unless it is the last, and one that has variations is followed by a plus.
 */
void scoresheet_print(FILE *out, const struct record *record, struct node *const *nodes, int plies,
                      int cursor, int columns);

/* A whole game as a book prints it: tags, moves, comments and variations. */

/* Prints the players and the other tags, one to a line. Returns how many there are. */
size_t annotated_print_tags(FILE *out, int columns, const struct record *record);

/* Prints a move and all that follows it on one unended line, as `line` reads them. The move that
 * continues a line brings the variations that replace it. */
void annotated_print_rest(FILE *out, const struct record *record, const struct node *node);

/* Prints the tags, and then all the moves, wrapped to `columns`, and the result. Comments are in
 * braces, each variation is indented in parentheses, and the move `cursor` is in brackets. */
void annotated_print(FILE *out, bool colour, int columns, const struct record *record,
                     const struct node *cursor);

#endif
