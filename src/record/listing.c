#include "record/listing.h"

#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "games/games.h"
#include "record/lexeme.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    FEWEST_PIECES = 3 /* where no turn is given */
};

/* Copies the letters at the start, and returns how many they are: 0 where they are too many. */
static size_t lex_letters(const char *text, struct word *word)
{
    size_t length = 0;
    for (; text_is_letter(text[length]); length++) {
        if (length == sizeof word->text - 1)
            return 0;
        word->text[length] = text[length];
    }
    word->text[length] = '\0';
    return length;
}

/* One of the words "a|b|c". */
static size_t lex_choice(const char *text, const char *choices)
{
    struct word word;
    const size_t length = lex_letters(text, &word);
    return length > 0 && words_choice(choices, word.text) >= 0 ? length : 0;
}

size_t lex_side(const char *text, enum side *side)
{
    struct word word;
    const size_t length = lex_letters(text, &word);
    for (int i = 0; length > 0 && i < GAME_COUNT; i++)
        if (game_parse_side(games_at(i), word.text, side))
            return length;
    return 0;
}

static const char *skip_punctuation(const char *text)
{
    text = text_skip_spaces(text);
    for (;;) {
        const size_t dash = *text == 'x' || *text == 'X' ? 0 : lex_separator(text);
        if (dash == 0 && (*text == '\0' || strchr(",;.()&!", *text) == NULL))
            return text;
        text = text_skip_spaces(text + (dash > 0 ? dash : 1));
    }
}

/* "to play", and the task that may follow: "and win in 3". */
static size_t lex_turn(const char *text)
{
    const char *verb = text_skip_spaces(text + lex_choice(text, "to"));
    if (lex_choice(verb, verb > text ? "play|move" : "plays|moves") == 0)
        return 0;
    const char *end = verb;
    while (*end != '\0' && strchr(".,;:(", *end) == NULL && !begins_numbered_move(end) &&
           !begins_move(end))
        end = text_is_letter(*end) ? text_skip_spaces(end + strcspn(end, " \t.,;:(")) : end + 1;
    return (size_t)(end - text);
}

static size_t read_side(struct listing *listing, const char *text)
{
    enum side side = SIDE_WHITE;
    const size_t length = lex_side(text, &side);
    if (length == 0 || listing->wants_piece)
        return 0;
    const char *rest = text_skip_spaces(text + length);
    const size_t turn = lex_turn(rest);
    listing->has_side = turn == 0;
    listing->side = side;
    listing->kings = false;
    if (turn > 0) {
        listing->has_turn = true;
        listing->turn = side;
    }
    return (size_t)(rest - text) + turn;
}

static size_t read_piece(struct listing *listing, const char *text)
{
    int squares = 0;
    const bool king = toupper((unsigned char)*text) == 'K';
    const size_t length = lex_squares(text + king, &squares);
    if (squares != 1 || !listing->has_side || listing->count == COUNT_OF(listing->pieces) ||
        text_is_letter(text[king + length]))
        return 0;
    struct listed_piece *piece = &listing->pieces[listing->count++];
    *piece = (struct listed_piece){.side = (uint8_t)listing->side, .king = king || listing->kings};
    memcpy(piece->square, text + king, length);
    listing->wants_piece = false;
    return king + length;
}

static size_t read_word(struct listing *listing, const char *text)
{
    const size_t kings = lex_choice(text, "king|kings|k");
    const size_t men = lex_choice(text, "man|men");
    if (!listing->has_side)
        return 0;
    if (kings + men > 0)
        listing->kings = listing->wants_piece = kings > 0;
    return kings + men + lex_choice(text, "on|at|and|a|piece|pieces|pawn|pawns");
}

const char *listing_read(struct listing *listing, const char *line)
{
    const char *text = text_skip_spaces(line);
    while (*text != '\0' && !begins_numbered_move(text) && !begins_move(text)) {
        size_t length = read_side(listing, text);
        if (length == 0)
            length = read_piece(listing, text);
        if (length == 0)
            length = read_word(listing, text);
        if (length == 0)
            return NULL;
        text = skip_punctuation(text + length);
    }
    return text;
}

bool listing_is_whole(const struct listing *listing)
{
    size_t white = 0;
    for (size_t i = 0; i < listing->count; i++)
        white += listing->pieces[i].side == SIDE_WHITE;
    return white > 0 && white < listing->count && !listing->wants_piece &&
           (listing->has_turn || listing->count >= FEWEST_PIECES);
}

static void write_lists(const struct listing *listing, struct buffer *text)
{
    buffer_add(text, listing->has_turn ? side_title(listing->turn) : "?", 1);
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++) {
        const char *before = side == SIDE_WHITE ? ":W" : ":B";
        for (size_t i = 0; i < listing->count; i++) {
            const struct listed_piece *piece = &listing->pieces[i];
            if (piece->side != side)
                continue;
            buffer_add(text, before, strlen(before));
            buffer_add(text, "K", piece->king);
            buffer_add(text, piece->square, strlen(piece->square));
            before = ",";
        }
    }
}

/* Returns false unless the pieces are men, each on a square of its own on this game's board. */
static bool write_board(const struct listing *listing, const struct game *game, struct buffer *text)
{
    struct position position = game->rules.start;
    position.pieces[SIDE_WHITE] = position.pieces[SIDE_BLACK] = 0;
    position.turn = (uint8_t)listing->turn;
    for (size_t i = 0; i < listing->count; i++) {
        const struct listed_piece *piece = &listing->pieces[i];
        const size_t length = strlen(piece->square);
        int square = 0;
        if (game->notation.read_square(&position, piece->square, length, &square) != length ||
            piece->king || bits_has(position_occupied(&position), square))
            return false;
        position.pieces[piece->side] |= bit(square);
    }
    const struct position_name name = position_name(game, &position);
    buffer_add(text, name.text, strlen(name.text) - !listing->has_turn);
    buffer_add(text, "?", !listing->has_turn);
    return true;
}

void listing_write(const struct listing *listing, const struct game *game, struct buffer *text)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if ((game == NULL || game == games_at(i)) && !games_at(i)->notation.numbered &&
            write_board(listing, games_at(i), text))
            return;
    write_lists(listing, text);
}

bool begins_listing(const char *text)
{
    struct listing listing = {0};
    const size_t side = read_side(&listing, text);
    const char *piece = skip_punctuation(text + side);
    return side > 0 && read_piece(&listing, piece) > 0 && !begins_numbered_move(piece);
}
