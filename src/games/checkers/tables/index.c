#include "games/checkers/tables/index.h"

#include <stdlib.h>

#define CHOOSE_0(n) 1
#define CHOOSE_1(n) (n)
#define CHOOSE_2(n) (CHOOSE_1(n) * ((n)-1) / 2)
#define CHOOSE_3(n) (CHOOSE_2(n) * ((n)-2) / 3)
#define CHOOSE_4(n) (CHOOSE_3(n) * ((n)-3) / 4)
#define CHOOSE_5(n) (CHOOSE_4(n) * ((n)-4) / 5)
#define CHOOSE_6(n) (CHOOSE_5(n) * ((n)-5) / 6)
#define FOUR(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define SIXTEEN(f, n) FOUR(f, n), FOUR(f, (n) + 4), FOUR(f, (n) + 8), FOUR(f, (n) + 12)
#define ROW(f) SIXTEEN(f, 0), SIXTEEN(f, 16), f(32)

const uint32_t binomials[MAX_GROUP + 1][CHECKERS_SQUARES + 1] = {
    {ROW(CHOOSE_0)}, {ROW(CHOOSE_1)}, {ROW(CHOOSE_2)}, {ROW(CHOOSE_3)},
    {ROW(CHOOSE_4)}, {ROW(CHOOSE_5)}, {ROW(CHOOSE_6)}};

struct table_layout layout_of(struct force mover, struct force other)
{
    struct table_layout layout = {.pieces = {mover.men, other.men, other.kings, mover.kings},
                                  .cells = 1};
    for (int group = 0; group < GROUPS; group++) {
        const bool men = group == MOVER_MEN || group == OTHER_MEN;
        assert(layout.pieces[group] <= MAX_GROUP);
        layout.sets[group] = binomials[layout.pieces[group]][men ? MAN_SQUARES : CHECKERS_SQUARES];
        layout.cells *= layout.sets[group];
    }
    return layout;
}

int layout_pieces(const struct table_layout *layout)
{
    int pieces = 0;
    for (int group = 0; group < GROUPS; group++)
        pieces += layout->pieces[group];
    return pieces;
}

/* The inverse of `set_number`, for White. */
static uint64_t set_squares(uint32_t number, int size)
{
    assert(number < binomials[size][CHECKERS_SQUARES]);
    uint64_t squares = 0;
    for (int place = CHECKERS_SQUARES - 1; size > 0; place--) {
        if (binomials[size][place] > number)
            continue;
        number -= binomials[size--][place];
        squares |= bit(2 * place + square_rank(2 * place) % 2);
    }
    return squares;
}

/* Writes the steps of White's kings on these squares, and returns how many there are. */
static uint32_t list_steps(uint64_t kings, uint32_t steps[])
{
    uint32_t count = 0;
    for (uint64_t left = kings; left;) {
        const uint64_t from = bit(bits_pop(&left));
        uint64_t targets = steps_around(from) & ~kings;
        while (targets)
            steps[count++] = set_number(kings ^ from ^ bit(bits_pop(&targets)), SIDE_WHITE).number;
    }
    return count;
}

static bool list_all_steps(struct set_list *list, int size)
{
    const size_t count = binomials[size][CHECKERS_SQUARES];
    list->first_step = calloc(count + 1, sizeof(uint32_t));
    list->steps = calloc(count * (size_t)size * KING_DIRECTIONS + 1, sizeof(uint32_t));
    if (!list->first_step || !list->steps)
        return false;
    for (uint32_t number = 0; number < count; number++) {
        const uint32_t first = list->first_step[number];
        list->first_step[number + 1] =
            first + list_steps(list->squares[SIDE_WHITE][number], list->steps + first);
    }
    return true;
}

static bool make_list(struct set_list *list, int size)
{
    const size_t count = binomials[size][CHECKERS_SQUARES];
    list->squares[SIDE_WHITE] = calloc(count, sizeof(uint64_t));
    list->squares[SIDE_BLACK] = calloc(count, sizeof(uint64_t));
    if (!list->squares[SIDE_WHITE] || !list->squares[SIDE_BLACK])
        return false;
    for (uint32_t number = 0; number < count; number++) {
        list->squares[SIDE_WHITE][number] = set_squares(number, size);
        list->squares[SIDE_BLACK][number] = bits_reverse(list->squares[SIDE_WHITE][number]);
    }
    return size > MAX_COUNTED_GROUP || list_all_steps(list, size);
}

bool set_lists_make(struct set_lists *lists, int pieces, struct error *error)
{
    assert(pieces <= MAX_GROUP + 1);
    *lists = (struct set_lists){0};
    for (int size = 0; size < pieces; size++)
        if (!make_list(&lists->of_size[size], size))
            return error_no_memory(error);
    return true;
}

void set_lists_free(struct set_lists *lists)
{
    for (int size = 0; size <= MAX_GROUP; size++) {
        const struct set_list *list = &lists->of_size[size];
        free(list->squares[SIDE_WHITE]);
        free(list->squares[SIDE_BLACK]);
        free(list->first_step);
        free(list->steps);
    }
}

struct index_walk walk_from(const struct table_layout *layout, const struct set_lists *lists,
                            uint32_t index)
{
    assert(index < layout->cells);
    struct index_walk walk = {.layout = layout};
    for (int group = GROUPS - 1; group >= 0; group--) {
        const bool mover = group == MOVER_MEN || group == MOVER_KINGS;
        const struct set_list *list = &lists->of_size[layout->pieces[group]];
        walk.squares[group] = list->squares[mover ? SIDE_WHITE : SIDE_BLACK];
        walk.numbers[group] = index % layout->sets[group];
        index /= layout->sets[group];
    }
    return walk;
}
