/* The engine's side of UCI, in Fairy-Stockfish's dialect. */
#ifndef BACKRANK_ARENA_UCI_H
#define BACKRANK_ARENA_UCI_H

#include "base/words.h"
#include "core/game.h"
#include "core/line.h"
#include "core/notation.h"

#include <stdio.h>

/* Answers commands until `quit` or the end of the input, where a bounded search is finished first.
 * `game` and `seed` hold until options change them. Bad input is reported in an `info string`;
 * it fails only where no thread can be started. */
bool uci_serve(FILE *in, FILE *out, const struct game *game, uint64_t seed, struct error *error);

/* What both ends of UCI share: its variants, words, moves and positions. */

#define DIALECT_SPACES " \t\r\n"
#define DIALECT_PERFT_TOTAL "Nodes searched:"

/* What the option UCI_Variant chooses: a game, and the board that `startpos` stands for. */
struct variant {
    const struct game *game;
    struct position start;
};

/* The game on its full board. */
struct variant variant_usual(const struct game *game);

/* The game on the board of a position. */
struct variant variant_of(const struct game *game, const struct position *position);

/* The game's name, with the size of a small board: "breakthrough6" as Fairy-Stockfish has it, or
 * where the board is not square, "breakthrough5x6". */
struct word variant_name(const struct variant *variant);

/* Reads such a name, in any letter case. */
bool variant_parse(const char *name, struct variant *variant);

/* Cuts the next word out of a line and steps past it. At the end the word is empty. */
char *dialect_word(char **rest);

/* Whether this is the first word of the text. */
bool dialect_begins(const char *text, const char *word);

/* Cuts out all up to the word `marker`, or to the end, and steps past the marker. The text has no
 * spaces at either end. */
char *dialect_until(char **rest, const char *marker);

/* A move as UCI writes it: "e2d3" where squares are algebraic, and otherwise as usual. */
struct move_name dialect_move_name(const struct game *game, struct move move);

/* Writes the `position` command for a line of play, with its newline. */
void dialect_write_position(FILE *stream, const struct variant *variant, const struct line *line);

/* Reads the words that follow `position`. On failure the line holds what came before the fault. */
bool dialect_read_position(const struct variant *variant, char *words, struct line *line,
                           struct error *error);

#endif
