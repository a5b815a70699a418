/* The shapes of the words among the moves, whatever the game. */
#ifndef BACKRANK_RECORD_READ_LEXER_H
#define BACKRANK_RECORD_READ_LEXER_H

#include "base/memory.h"
#include "base/text.h"
#include "core/game.h"

/* Each `lex_` function returns the bytes that its shape takes at the start of a string, or 0. */

/* A dash, an x, a times sign or a colon, with any spaces round it. */
size_t lex_separator(const char *text);

/* One square or more, as in "22", "22 x 15x8" or "e2d3". */
size_t lex_squares(const char *text, int *count);

/* A result such as "1-0", "2-0" or "½–½", but not "*". Sets `*standard` to its form in PDN. */
size_t lex_result(const char *text, const char **standard);

/* A word of letters alone, with the punctuation of a sentence. Sets how many letters it has. */
size_t lex_prose(const char *text, size_t *letters);

/* Anything up to a space, a bracket, a comma or a semicolon. */
size_t lex_word(const char *text);

/* One of the invisible characters that set the direction of writing. */
size_t lex_direction_mark(const char *text);

/* An evaluation such as "=", "+/-" or "±". */
size_t lex_signs(const char *text);

/* A number with no dot, as in a table, with the spaces, commas, semicolons and quotes after it. */
size_t lex_bare_number(const char *text);

/* A word of four squares or more that is Breakthrough's moves with nothing between: "e2e3e7e6". */
size_t lex_run_of_steps(const char *text);

/* What points from a move to a note: " A", "---A" or "(A)". Sets the letter. */
size_t lex_note_pointer(const char *text, char *letter);

/* What a note begins with: "A. ", "A---" or "(A) ". Sets the letter. */
size_t lex_note_head(const char *text, char *letter);

/* A few words and a colon, such as "Game 1:", with the spaces after it. */
size_t lex_label(const char *text);

/* An opening bracket and a name, with the spaces after each. */
size_t lex_tag_name(const char *text);

/* Whether a tag with its value in quotes begins here. */
bool begins_tag(const char *text);

/* Whether a move begins here, perhaps mistyped as in "ll-15". A date is none. */
bool begins_move(const char *text);

/* The same, but not for a result such as "1-0". */
bool begins_played_move(const char *text);

/* Whether a word is a move that a spreadsheet has taken for a date: "15-Nov" or "Nov-15". */
bool begins_mangled_move(const char *text);

/* Whether a move number begins here, and a move follows it. */
bool begins_numbered_move(const char *text);

/* Whether the number 0 or 1 begins here, with its dot or as that of a table's first row. */
bool begins_first_number(const char *text);

/* Whether a table's row begins here: a number with no dot, perhaps in quotes, and then a move. */
bool begins_row(const char *text);

/* Whether the word, of this length, is "resign" or "resigns". */
bool is_resignation(const char *text, size_t length);

/* Whether PDN's command /FEN "..."/ begins here. */
bool begins_setup(const char *text);

/* The start of the word after this one, or the end of the string. */
const char *next_word(const char *text);

/* The first word from here on that `is_wanted`, or NULL. */
const char *find_word(const char *text, bool (*is_wanted)(const char *word));

/* A position in words, as books give it: "Black: 1, 5, King 14. White: 21, 30. White to play" */

/* What the lines so far have said. A zeroed one has had none. */
struct listing {
    struct listed_piece {
        char square[SQUARE_TEXT_SIZE];
        uint8_t side;
        bool king;
    } pieces[BOARD_SQUARES];
    size_t count;
    bool has_side, has_turn;
    enum side side, turn;
    bool kings;       /* the squares that follow have kings on them */
    bool wants_piece; /* "King" has had no square yet */
};

/* Reads a line, and returns its rest: nothing, or the moves that follow. Returns NULL where it is
 * no part of a position in words. */
const char *listing_read(struct listing *listing, const char *line);

/* Whether it gives both sides, and is more than a score such as "Black 3, White 2". */
bool listing_is_whole(const struct listing *listing);

/* Adds it as a position's text, with a question mark where it gives no turn. `game` may be NULL. */
void listing_write(const struct listing *listing, const struct game *game, struct buffer *text);

/* Whether a side's name and a square begin here. */
bool begins_listing(const char *text);

/* A side's name in any game, as a whole word. Returns its bytes, or 0. */
size_t lex_side(const char *text, enum side *side);

#endif
