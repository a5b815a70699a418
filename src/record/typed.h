/* What a person types or pastes at a prompt, read as a file's text would be. */
#ifndef BACKRANK_RECORD_TYPED_H
#define BACKRANK_RECORD_TYPED_H

#include "record/reader.h"

/* Whether the text begins as only PDN does: with a tag, a comment, or several moves from "1.". */
bool typed_is_game(const char *text);

/* A game, and the first of the repairs that it needed; that has no code where there was none. */
struct typed_game {
    struct record record;
    struct error warning;
};

/* Reads the text as one legal game in PDN. It goes on from `start` where that is not NULL, which
 * needs `options.game`. On failure there is nothing to free. */
bool typed_game(const char *text, struct reader_options options, const struct position *start,
                struct typed_game *typed, struct error *error);

/* Reads a position in words or in its game's notation, with any moves that follow it. `likely` is
 * taken for its game where the text fits that. */
bool typed_position(const char *text, const struct game *likely, struct typed_game *typed,
                    struct error *error);

/* Puts on a position the pieces that words such as "White 12, king 28" list, and gives it any turn
 * that they name. It need not become a possible one. On failure it stays as it was. */
bool typed_pieces(const char *text, const struct game *game, struct position *position,
                  struct error *error);

/* Reads a result: by its name, by the side that won, or as PDN has it. */
bool typed_result(const char *text, const struct game *game, enum result *result);

#endif
