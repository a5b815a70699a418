#include "games/breakthrough/breakthrough.h"

#include "core/notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

void breakthrough_write_square(int square, char text[SQUARE_TEXT_SIZE])
{
    text[0] = (char)('a' + square_file(square));
    text[1] = (char)('1' + square_rank(square));
    text[2] = '\0';
}

/* It takes two slashes in a row of ranks, since the result 1/2-1/2 begins with one. */
bool breakthrough_resembles_position(const char *text)
{
    text += strspn(text, spaces);
    int slashes = 0;
    for (; isalnum((unsigned char)*text) || *text == '/'; text++)
        slashes += *text == '/';
    return slashes >= 2;
}

/* Reads one rank into the position's first, and returns its width, or -1. */
static int read_rank(const char **text, struct position *position, struct error *error)
{
    int file = 0;
    for (; **text != '/' && strchr(spaces, **text) == NULL; ++*text) {
        const char cell = **text;
        if (cell >= '1' && cell <= '9') {
            file += cell - '0';
        } else if (cell == 'P' || cell == 'p') {
            position->pieces[cell == 'P' ? SIDE_WHITE : SIDE_BLACK] |= bit(file++);
        } else {
            error_set(error, "bad-position",
                      "'%c' has no meaning in a Breakthrough position. Write P for White, p for "
                      "Black and a digit for empty squares.",
                      cell);
            return -1;
        }
        if (file > BOARD_WIDTH) {
            error_set(error, "bad-position", "A rank has more than %d squares.", BOARD_WIDTH);
            return -1;
        }
    }
    return file;
}

static bool read_ranks(const char **text, struct position *position, struct error *error)
{
    for (;; ++*text) {
        if (++position->ranks > BOARD_WIDTH)
            return error_set(error, "bad-position", "The board has more than %d ranks.",
                             BOARD_WIDTH);
        position->pieces[SIDE_WHITE] <<= BOARD_WIDTH;
        position->pieces[SIDE_BLACK] <<= BOARD_WIDTH;
        const int width = read_rank(text, position, error);
        if (width < 0)
            return false;
        if (position->ranks > 1 && width != position->files)
            return error_set(error, "bad-position",
                             "Row %d from the top has %d squares, but the top row has %d.",
                             position->ranks, width, position->files);
        position->files = (uint8_t)width;
        if (**text != '/')
            return true;
    }
}

bool breakthrough_read_position(const char *text, struct position *position, struct error *error)
{
    struct position read = {0};
    text += strspn(text, spaces);
    if (!read_ranks(&text, &read, error))
        return false;

    text += strspn(text, spaces);
    const int turn = tolower((unsigned char)*text);
    if ((turn != 'w' && turn != 'b') || strcspn(text, spaces) != 1)
        return error_set(error, "bad-position",
                         "After the ranks, a position needs w or b for the side to move.");
    read.turn = turn == 'w' ? SIDE_WHITE : SIDE_BLACK;

    text += 1 + strspn(text + 1, " \t\r\n-0123456789");
    if (*text != '\0')
        return error_set(error, "bad-position", "'%.20s' does not belong after the position.",
                         text);
    if (!breakthrough_validate(&read, error))
        return false;
    *position = read;
    return true;
}

static char *write_rank(const struct position *position, int rank, char *text)
{
    int gap = 0;
    for (int file = 0; file < position->files; file++) {
        const int square = square_at(file, rank);
        if (!bits_has(position_occupied(position), square)) {
            gap++;
            continue;
        }
        if (gap > 0)
            *text++ = (char)('0' + gap);
        gap = 0;
        *text++ = bits_has(position->pieces[SIDE_WHITE], square) ? 'P' : 'p';
    }
    if (gap > 0)
        *text++ = (char)('0' + gap);
    return text;
}

void breakthrough_write_position(const struct position *position, char text[POSITION_TEXT_SIZE])
{
    char *end = text;
    for (int rank = position->ranks - 1; rank >= 0; rank--) {
        end = write_rank(position, rank, end);
        *end++ = rank > 0 ? '/' : ' ';
    }
    *end++ = position->turn == SIDE_WHITE ? 'w' : 'b';
    *end = '\0';
}

void breakthrough_refuse(const struct position *position, const struct route *route,
                         struct error *error)
{
    const int from = route->squares[0];
    const int to = route->squares[1];
    const int rows =
        (square_rank(to) - square_rank(from)) * (position->turn == SIDE_WHITE ? 1 : -1);
    char target[SQUARE_TEXT_SIZE];
    breakthrough_write_square(to, target);
    if (rows != 1 || abs(square_file(to) - square_file(from)) > 1)
        error_set(error, "unreachable", "A piece steps one row forward, straight or diagonally.");
    else if (bits_has(position->pieces[position->turn], to))
        error_set(error, "occupied", "Your own piece is on %s.", target);
    else
        error_set(error, "occupied",
                  "The piece on %s blocks yours, which captures only diagonally.", target);
}
