/* Squares, and why a piece cannot go somewhere. */
#include "games/checkers/notation.h"

#include "core/notation.h"
#include "games/checkers/rules.h"

#include <stdlib.h>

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
