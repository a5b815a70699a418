/* Checkers as text. */
#include "core/notation.h"
#include "games/checkers/checkers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- Squares, and why a piece cannot go somewhere ---- */

size_t checkers_read_square(const struct position *position, const char *text, size_t length,
                            int *square)
{
    size_t taken = 0;
    int number = 0;
    while (taken < length && text[taken] >= '0' && text[taken] <= '9' && number <= CHECKERS_SQUARES)
        number = number * 10 + text[taken++] - '0';
    if (taken == 0) {
        taken = square_read_algebraic(position, text, length, square);
        return taken > 0 && bits_has(CHECKERS_DARK, *square) ? taken : 0;
    }
    if (number < 1 || number > CHECKERS_SQUARES)
        return 0;
    *square = checkers_square(number);
    return taken;
}

void checkers_write_square(int square, char text[SQUARE_TEXT_SIZE])
{
    const int number = checkers_number(square);
    char *end = text;
    if (number >= 10)
        *end++ = (char)('0' + number / 10);
    *end++ = (char)('0' + number % 10);
    *end = '\0';
}

/* Why the piece could not make this hop even onto an empty square, or NULL if it could. */
static const char *hop_fault(const struct position *position, const struct route *route, int hop)
{
    const int from = route->squares[hop];
    const int to = route->squares[hop + 1];
    const bool king = bits_has(position->kings, route->squares[0]);
    const int rows =
        (square_rank(to) - square_rank(from)) * (position->turn == SIDE_WHITE ? 1 : -1);
    if (abs(rows) != abs(square_file(to) - square_file(from)) || rows == 0 || abs(rows) > 2)
        return king ? "A king moves diagonally, one square at a time."
                    : "A man moves diagonally forward, one square at a time.";
    if (rows < 0 && !king)
        return "Only a king moves or captures backward.";
    if (abs(rows) == 1)
        return route->count > 2 ? "Only a jump can go on. A step ends the turn." : NULL;
    if (!bits_has(position->pieces[side_other(position->turn)], (from + to) / 2))
        return "A piece goes two squares only to jump over an enemy piece.";
    return NULL;
}

/* No capture is legal here, so a route of possible hops fails on its first landing. */
void checkers_refuse(const struct position *position, const struct route *route,
                     struct error *error)
{
    for (int hop = 0; hop + 1 < route->count; hop++) {
        const char *fault = hop_fault(position, route, hop);
        if (fault != NULL) {
            error_set(error, "unreachable", "%s", fault);
            return;
        }
    }
    const int to = route->squares[1];
    if (bits_has(position->pieces[position->turn], to))
        error_set(error, "occupied", "Your own piece is on %d.", checkers_number(to));
    else
        error_set(error, "occupied",
                  "%s has a piece on %d, and a move must end on an empty square.",
                  side_title(side_other(position->turn)), checkers_number(to));
}

/* ---- Positions, as PDN writes them: "W:WK19,K23:B12,K28" ---- */

enum {
    LARGEST_DRAUGHTS_SQUARE = 72 /* of the 12x12 game */
};

struct fen_reader {
    const char *at;
    struct position position;
    struct error *error;
    int repeated; /* the number of a square that was given twice, or 0 */
};

/* The next character that is not a space, in upper case. */
static int peek(struct fen_reader *reader)
{
    reader->at += strspn(reader->at, " \t\r\n");
    return toupper((unsigned char)*reader->at);
}

static bool accept(struct fen_reader *reader, int character)
{
    if (peek(reader) != character)
        return false;
    reader->at++;
    return true;
}

static bool expected(struct fen_reader *reader, const char *what)
{
    error_set(reader->error, "bad-position", "The position needs %s ", what);
    if (peek(reader) == '\0')
        error_append(reader->error, "at its end.");
    else
        error_append(reader->error, "at '%.12s'.", reader->at);
    error_append(reader->error, " It should look like W:WK19,23:B12,K28.");
    return false;
}

static bool read_side(struct fen_reader *reader, enum side *side)
{
    *side = peek(reader) == 'W' ? SIDE_WHITE : SIDE_BLACK;
    return accept(reader, 'W') || accept(reader, 'B');
}

static bool read_number(struct fen_reader *reader, int *number)
{
    if (!isdigit(peek(reader))) {
        int square = 0;
        const size_t taken =
            checkers_read_square(&reader->position, reader->at, strnlen(reader->at, 3), &square);
        reader->at += taken;
        *number = checkers_number(square);
        return taken > 0 || expected(reader, "a square");
    }
    const char *start = reader->at;
    for (*number = 0; isdigit((unsigned char)*reader->at); reader->at++)
        if (*number <= LARGEST_DRAUGHTS_SQUARE)
            *number = *number * 10 + *reader->at - '0';
    if (*number >= 1 && *number <= CHECKERS_SQUARES)
        return true;
    if (*number == 0 || *number > LARGEST_DRAUGHTS_SQUARE)
        return error_set(
            reader->error, "bad-position", "There is no square %.*s. The squares are 1 to %d.",
            reader->at - start > 12 ? 12 : (int)(reader->at - start), start, CHECKERS_SQUARES);
    return error_set(reader->error, "other-game",
                     "There is no square %d in checkers, whose squares are 1 to %d. This looks "
                     "like another kind of draughts, on a larger board.",
                     *number, CHECKERS_SQUARES);
}

/* Reads "12", "K12" or "1-12". */
static bool read_pieces(struct fen_reader *reader, enum side side)
{
    const bool king = accept(reader, 'K');
    int first = 0;
    if (!read_number(reader, &first))
        return false;
    int last = first;
    if (accept(reader, '-') && !read_number(reader, &last))
        return false;
    if (last < first)
        return error_set(reader->error, "bad-position", "The range %d-%d runs backward.", first,
                         last);
    for (int number = first; number <= last; number++) {
        const uint64_t square = bit(checkers_square(number));
        if ((position_occupied(&reader->position) & square) != 0)
            reader->repeated = number;
        reader->position.pieces[side] |= square;
        reader->position.kings |= king ? square : 0;
    }
    return true;
}

static bool read_squares(struct fen_reader *reader, enum side side)
{
    if (strchr(":.", peek(reader)) != NULL)
        return true;
    do {
        if (!read_pieces(reader, side))
            return false;
    } while (accept(reader, ','));
    return true;
}

static bool read_both_sides(struct fen_reader *reader)
{
    enum side first = SIDE_WHITE;
    enum side second = SIDE_WHITE;
    if (!accept(reader, ':'))
        return expected(reader, "a colon");
    if (!read_side(reader, &first))
        return expected(reader, "W or B before a side's squares");
    if (!read_squares(reader, first))
        return false;
    if (!accept(reader, ':'))
        return expected(reader, "a comma, or a colon and the other side's squares,");
    if (peek(reader) == *side_title(first) || !read_side(reader, &second))
        return expected(reader, first == SIDE_WHITE ? "B before Black's squares"
                                                    : "W before White's squares");
    return read_squares(reader, second);
}

bool checkers_resembles_position(const char *text)
{
    struct fen_reader reader = {.at = text};
    enum side side = SIDE_WHITE;
    return (read_side(&reader, &side) || accept(&reader, '?')) && accept(&reader, ':') &&
           read_side(&reader, &side);
}

bool checkers_read_position(const char *text, struct position *position, struct error *error)
{
    struct fen_reader reader = {
        .at = text, .position = {.files = BOARD_WIDTH, .ranks = BOARD_WIDTH}, .error = error};
    enum side turn = SIDE_WHITE;
    if (!read_side(&reader, &turn))
        return expected(&reader, "W or B for the side to move");
    reader.position.turn = (uint8_t)turn;
    if (!read_both_sides(&reader))
        return false;
    accept(&reader, '.');
    if (peek(&reader) != '\0')
        return expected(&reader, "a comma or nothing more");
    if (reader.repeated != 0)
        return error_set(error, "bad-position", "Square %d is used twice.", reader.repeated);
    if (!checkers_validate(&reader.position, error))
        return false;
    *position = reader.position;
    return true;
}

static char *write_side(const struct position *position, enum side side, char *end)
{
    *end++ = ':';
    *end++ = *side_title(side);
    const char *start = end;
    for (int number = 1; number <= CHECKERS_SQUARES; number++) {
        const int square = checkers_square(number);
        if (!bits_has(position->pieces[side], square))
            continue;
        if (end != start)
            *end++ = ',';
        if (bits_has(position->kings, square))
            *end++ = 'K';
        checkers_write_square(square, end);
        end += strlen(end);
    }
    return end;
}

void checkers_write_position(const struct position *position, char text[POSITION_TEXT_SIZE])
{
    text[0] = *side_title(position->turn);
    char *end = write_side(position, SIDE_WHITE, text + 1);
    end = write_side(position, SIDE_BLACK, end);
    *end = '\0';
}
