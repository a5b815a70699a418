/* What a person types or pastes at a prompt, read as a file's text would be. */
#include "base/memory.h"
#include "base/text.h"
#include "core/notation.h"
#include "games/games.h"
#include "record/read/lexer.h"
#include "record/read/parse.h"
#include "record/read/reader.h"

#include <assert.h>
#include <string.h>

bool typed_is_game(const char *text)
{
    text += strspn(text, " \t\r\n");
    if (begins_tag(text) || *text == '{')
        return true;
    const size_t number = move_number_length(text);
    if (number != strlen("1.") || *text != '1' || !begins_numbered_move(text))
        return false;
    const char *move = text_skip_spaces(text + number);
    const char *after = move + strcspn(move, " \t\r\n");
    return after[strspn(after, " \t\r\n")] != '\0';
}

static bool take_only_game(struct reader *reader, struct typed_game *typed, struct error *error)
{
    struct reading *reading = reader_next(reader);
    if (reading == NULL)
        return error_set(error, "no-game", "There is no move in that.");
    if (!reading_accept(reading, error))
        return false;
    if (reading->warnings.count > 0)
        typed->warning = fault_describe(&reading->warnings.faults[0]);
    typed->record = reading_take(reading);
    if (reader_next(reader) == NULL)
        return true;
    record_free(&typed->record);
    return error_set(error, "many-games",
                     "That is more than one game. Give one at a time, or `load` them from a file.");
}

/* `start` is a position's text, or NULL. */
static bool read_game(const char *start, const char *moves, struct reader_options options,
                      struct typed_game *typed, struct error *error)
{
    *typed = (struct typed_game){0};
    struct buffer text = {0};
    const char *const parts[] = {"[FEN \"", start, "\"]\n", moves};
    for (size_t i = start != NULL ? 0 : COUNT_OF(parts) - 1; i < COUNT_OF(parts); i++)
        buffer_add(&text, parts[i], strlen(parts[i]));
    options.format = FORMAT_PDN;
    struct reader *reader = reader_open_memory(buffer_text(&text), text.length, &options, error);
    const bool read = reader != NULL && take_only_game(reader, typed, error);
    reader_close(reader);
    buffer_free(&text);
    return read;
}

bool typed_game(const char *text, struct reader_options options, const struct position *start,
                struct typed_game *typed, struct error *error)
{
    if (start == NULL)
        return read_game(NULL, text, options, typed, error);
    assert(options.game != NULL);
    if (!read_game(position_name(options.game, start).text, text, options, typed, error))
        return false;
    if (typed->record.game == options.game && position_equal(&typed->record.start, start))
        return true;
    record_free(&typed->record);
    return error_set(error, "bad-position", "Those moves do not begin at this position.");
}

/* Names the first word that a listing cannot have. Returns false. */
static bool refuse_listing(const char *text, struct error *error)
{
    struct buffer words = {0};
    const char *word = text_skip_spaces(text);
    for (const char *end; *word != '\0'; word = text_skip_spaces(end)) {
        end = word + strcspn(word, " \t");
        buffer_add(&words, word, (size_t)(end - word));
        buffer_add(&words, " ", 1);
        if (listing_read(&(struct listing){0}, buffer_text(&words)) == NULL &&
            strncmp(word, "to ", strlen("to ")) != 0)
            break;
    }
    buffer_free(&words);
    return error_set(error, "bad-position",
                     "'%.*s' is not a side, a square or a word such as king. A side comes before "
                     "its squares.",
                     quoted_length(word, strcspn(word, " \t")), word);
}

static bool place_piece(const struct listed_piece *piece, const struct game *game,
                        struct position *position, struct error *error)
{
    const size_t length = strlen(piece->square);
    int square = 0;
    if (game->notation.read_square(position, piece->square, length, &square) != length ||
        !bits_has(game->rules.squares, square))
        return error_set(error, "bad-position", "No piece can stand on %s.", piece->square);
    if (piece->king && !game->rules.has_kings)
        return error_set(error, "bad-position", "%s has no kings.", game->title);
    position->pieces[piece->side] |= bit(square);
    position->pieces[side_other(piece->side)] &= ~bit(square);
    position->kings = piece->king ? position->kings | bit(square) : position->kings & ~bit(square);
    return true;
}

static bool read_listing(const struct listing *listing, const char *moves, const struct game *game,
                         struct typed_game *typed, struct error *error)
{
    struct buffer start = {0};
    listing_write(listing, game, &start);
    const bool read = read_game(start.bytes, moves, (struct reader_options){0}, typed, error);
    buffer_free(&start);
    return read;
}

/* What does not fit a board of letters is read as checkers, whose refusal would then mislead. */
static void blame_piece(const struct listing *listing, const struct game *game, struct error *error)
{
    struct position position = game->rules.start;
    position.pieces[SIDE_WHITE] = position.pieces[SIDE_BLACK] = 0;
    for (size_t i = 0; i < listing->count; i++) {
        const struct listed_piece *piece = &listing->pieces[i];
        if (!text_is_letter(*piece->square) || !place_piece(piece, game, &position, error))
            return;
        if (bits_count(position_occupied(&position)) <= (int)i) {
            error_set(error, "bad-position", "Square %s is used twice.", piece->square);
            return;
        }
    }
}

bool typed_position(const char *text, const struct game *likely, struct typed_game *typed,
                    struct error *error)
{
    if (begins_position(text) || begins_tag(text))
        return read_game(NULL, text, (struct reader_options){0}, typed, error);
    struct listing listing = {0};
    const char *moves = listing_read(&listing, text);
    if (moves == NULL)
        return refuse_listing(text, error);
    if (!listing_is_whole(&listing) || (!listing.has_turn && *moves == '\0'))
        return error_set(error, "bad-position",
                         "Give the squares of both sides, and then `White to play` or `Black to "
                         "play`.");
    struct error second;
    if (read_listing(&listing, moves, likely, typed, error) ||
        read_listing(&listing, moves, NULL, typed, &second))
        return true;
    if (!likely->notation.numbered)
        blame_piece(&listing, likely, error);
    return false;
}

bool typed_pieces(const char *text, const struct game *game, struct position *position,
                  struct error *error)
{
    struct listing listing = {0};
    const char *rest = listing_read(&listing, text);
    if (rest == NULL)
        return refuse_listing(text, error);
    if (*rest != '\0' || listing.wants_piece || (listing.count == 0 && !listing.has_turn))
        return error_set(error, "bad-position", "Give a side, and then its squares one by one.");
    struct position placed = *position;
    for (size_t i = 0; i < listing.count; i++)
        if (!place_piece(&listing.pieces[i], game, &placed, error))
            return false;
    if (listing.has_turn)
        placed.turn = (uint8_t)listing.turn;
    *position = placed;
    return true;
}

bool typed_result(const char *text, const struct game *game, enum result *result)
{
    enum side winner = SIDE_WHITE;
    const char *standard = "*";
    if (game_parse_side(game, text, &winner))
        *result = result_win_for(winner);
    else if (strcmp(text, standard) == 0 || lex_result(text, &standard) == strlen(text))
        *result = result_from_pdn(game, standard);
    else
        return result_parse(text, result);
    return true;
}
