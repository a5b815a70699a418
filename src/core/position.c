#include "core/position.h"

#include "base/memory.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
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

/* ---- Finding positions again ---- */

enum {
    FIRST_SIZE = 64
};

struct key_slot {
    uint64_t key;
    int place;
    bool used;
};

static struct key_slot *find_slot(const struct key_index *index, uint64_t key)
{
    size_t at = key & (index->size - 1);
    while (index->slots[at].used && index->slots[at].key != key)
        at = (at + 1) & (index->size - 1);
    return &index->slots[at];
}

int key_index_find(const struct key_index *index, uint64_t key)
{
    const struct key_slot *slot = index->size > 0 ? find_slot(index, key) : NULL;
    return slot && slot->used ? slot->place : NO_PLACE;
}

static void grow(struct key_index *index)
{
    struct key_index larger = {.size = index->size > 0 ? 2 * index->size : FIRST_SIZE,
                               .count = index->count};
    larger.slots = xcalloc(larger.size, sizeof *larger.slots);
    for (size_t i = 0; i < index->size; i++)
        if (index->slots[i].used)
            *find_slot(&larger, index->slots[i].key) = index->slots[i];
    free(index->slots);
    *index = larger;
}

void key_index_add(struct key_index *index, uint64_t key, int place)
{
    assert(place >= 0 && key_index_find(index, key) == NO_PLACE);
    if (2 * index->count >= index->size)
        grow(index);
    *find_slot(index, key) = (struct key_slot){key, place, true};
    index->count++;
}

void key_index_free(struct key_index *index)
{
    free(index->slots);
    *index = (struct key_index){0};
}
