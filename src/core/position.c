#include "core/position.h"

#include <assert.h>
#include <ctype.h>
#include <strings.h>

int move_squares(struct move move, uint8_t squares[MAX_MOVE_SQUARES])
{
    assert(move.jumps < MAX_MOVE_SQUARES);
    squares[0] = move.from;
    if (move.jumps == 0) {
        squares[1] = move.to;
        return 2;
    }
    for (int i = 0; i < move.jumps; i++)
        squares[i + 1] = (uint8_t)(squares[i] + 2 * jump_step(move.path >> 2 * i));
    return move.jumps + 1;
}

size_t square_read_algebraic(const struct position *position, const char *text, size_t length,
                             int *square)
{
    if (length < 2)
        return 0;
    const int file = tolower((unsigned char)text[0]) - 'a';
    const int rank = text[1] - '1';
    if (file < 0 || file >= position->files || rank < 0 || rank >= position->ranks)
        return 0;
    if (length > 2 && isdigit((unsigned char)text[2]))
        return 0;
    *square = square_at(file, rank);
    return 2;
}

int move_list_find(const struct move_list *list, struct move move)
{
    for (int i = 0; i < list->count; i++)
        if (move_equal(list->moves[i], move))
            return i;
    return -1;
}

const char *side_name(enum side side)
{
    return side == SIDE_WHITE ? "white" : "black";
}

const char *side_title(enum side side)
{
    return side == SIDE_WHITE ? "White" : "Black";
}

const char *result_name(enum result result)
{
    assert(result <= RESULT_DRAW);
    static const char *const names[] = {"unfinished", "white", "black", "draw"};
    return names[result];
}

bool result_parse(const char *text, enum result *result)
{
    for (enum result candidate = RESULT_UNFINISHED; candidate <= RESULT_DRAW; candidate++) {
        if (strcasecmp(text, result_name(candidate)) == 0) {
            *result = candidate;
            return true;
        }
    }
    return false;
}
