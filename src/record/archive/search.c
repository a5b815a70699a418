/* Searching games by their moves and their headings, and counting what was played next. */
#include "base/memory.h"
#include "base/text.h"
#include "core/notation.h"
#include "core/position.h"
#include "record/archive/archive.h"

#include <assert.h>
#include <stdlib.h>

static bool has_part(const char *name, const char *part)
{
    return part == NULL || (name != NULL && text_contains(name, part));
}

static bool has_players(const struct query *query, const struct record *record)
{
    const char *white = record->players[SIDE_WHITE];
    const char *black = record->players[SIDE_BLACK];
    for (const char *const *part = query->either; part != NULL && *part != NULL; part++)
        if (!has_part(white, *part) && !has_part(black, *part))
            return false;
    return has_part(white, query->players[SIDE_WHITE]) &&
           has_part(black, query->players[SIDE_BLACK]);
}

static bool has_year(const struct query *query, const struct record *record)
{
    const int year = query->last_year > 0 ? record_year(record) : 0;
    return year >= query->first_year && year <= query->last_year;
}

static bool stands_at(const struct line *wanted, const struct line *played, int ply)
{
    assert(ply + wanted->plies <= played->plies);
    for (int i = 0; i <= wanted->plies; i++)
        if (!position_equal(&wanted->steps[i].position, &played->steps[ply + i].position))
            return false;
    return true;
}

int query_match(const struct query *query, const struct record *record,
                const struct line *main_line)
{
    if ((query->game != NULL && query->game != record->game) ||
        (query->has_result && query->result != record->result) || !has_year(query, record) ||
        !has_players(query, record) ||
        (query->event != NULL && !has_part(record_tag(record, "Event"), query->event)))
        return -1;
    if (query->line == NULL)
        return 0;
    const int last = main_line->plies - query->line->plies;
    for (int ply = 0; ply <= last && (ply == 0 || query->anywhere); ply++)
        if (stands_at(query->line, main_line, ply))
            return ply + query->line->plies;
    return -1;
}

static bool same_move(const struct next_move *a, const struct next_move *b)
{
    return a->game == b->game && a->mover == b->mover && move_equal(a->move, b->move);
}

void next_moves_count(struct next_moves *next_moves, const struct next_move *next_move,
                      enum result result)
{
    struct next_move *items = array_reserve(next_moves->items, &next_moves->capacity,
                                            next_moves->count + 1, sizeof *items);
    next_moves->items = items;
    size_t index = 0;
    while (index < next_moves->count && !same_move(&items[index], next_move))
        index++;
    if (index == next_moves->count)
        items[next_moves->count++] = (struct next_move){
            .game = next_move->game, .mover = next_move->mover, .move = next_move->move};
    items[index].games++;
    items[index].results[result]++;
    for (; index > 0 && items[index - 1].games < items[index].games; index--) {
        const struct next_move passed = items[index - 1];
        items[index - 1] = items[index];
        items[index] = passed;
    }
}

void next_moves_add(struct next_moves *next_moves, const struct line *main_line, int ply,
                    enum result result)
{
    if (ply >= main_line->plies)
        return;
    const struct next_move next_move = {.game = main_line->game,
                                        .mover = main_line->steps[ply].position.turn,
                                        .move = main_line->steps[ply + 1].move};
    next_moves_count(next_moves, &next_move, result);
}

void next_moves_print(FILE *stream, const struct next_moves *next_moves)
{
    fprintf(stream, "%-14s %7s %7s %7s %7s %6s\n", "Next move", "Games", "Won", "Drawn", "Lost",
            "Score");
    for (size_t i = 0; i < next_moves->count; i++) {
        const struct next_move *next_move = &next_moves->items[i];
        fprintf(stream, "%-14s %7zu %7zu %7zu %7zu",
                move_name(next_move->game, next_move->move).text, next_move->games,
                next_move->results[result_win_for(next_move->mover)],
                next_move->results[RESULT_DRAW],
                next_move->results[result_win_for(side_other(next_move->mover))]);
        if (next_move_score(next_move) >= 0)
            fprintf(stream, " %5.0f%%\n", 100 * next_move_score(next_move));
        else
            fprintf(stream, " %6s\n", "-");
    }
    fputs("Results are for the side that makes the move.\n", stream);
}

void next_moves_free(struct next_moves *next_moves)
{
    free(next_moves->items);
    *next_moves = (struct next_moves){0};
}

double next_move_score(const struct next_move *next_move)
{
    const size_t finished = next_move->games - next_move->results[RESULT_UNFINISHED];
    const double points = (double)next_move->results[result_win_for(next_move->mover)] +
                          (double)next_move->results[RESULT_DRAW] / 2;
    return finished > 0 ? points / (double)finished : -1;
}
