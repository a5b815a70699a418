/* Searching games by their moves and their headings, and counting what was played next. */
#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/key_index.h"
#include "core/notation.h"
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

static bool same_move(const struct sequel *a, const struct sequel *b)
{
    return a->game == b->game && a->mover == b->mover && move_equal(a->move, b->move);
}

void sequels_count(struct sequels *sequels, const struct sequel *sequel, enum result result)
{
    struct sequel *items =
        array_reserve(sequels->items, &sequels->capacity, sequels->count + 1, sizeof *items);
    sequels->items = items;
    size_t index = 0;
    while (index < sequels->count && !same_move(&items[index], sequel))
        index++;
    if (index == sequels->count)
        items[sequels->count++] =
            (struct sequel){.game = sequel->game, .mover = sequel->mover, .move = sequel->move};
    items[index].games++;
    items[index].results[result]++;
    for (; index > 0 && items[index - 1].games < items[index].games; index--) {
        const struct sequel passed = items[index - 1];
        items[index - 1] = items[index];
        items[index] = passed;
    }
}

void sequels_add(struct sequels *sequels, const struct line *main_line, int ply, enum result result)
{
    if (ply >= main_line->plies)
        return;
    const struct sequel sequel = {.game = main_line->game,
                                  .mover = main_line->steps[ply].position.turn,
                                  .move = main_line->steps[ply + 1].move};
    sequels_count(sequels, &sequel, result);
}

void sequels_print(FILE *stream, const struct sequels *sequels)
{
    fprintf(stream, "%-14s %7s %7s %7s %7s %6s\n", "Next move", "Games", "Won", "Drawn", "Lost",
            "Score");
    for (size_t i = 0; i < sequels->count; i++) {
        const struct sequel *sequel = &sequels->items[i];
        fprintf(stream, "%-14s %7zu %7zu %7zu %7zu", move_name(sequel->game, sequel->move).text,
                sequel->games, sequel->results[result_win_for(sequel->mover)],
                sequel->results[RESULT_DRAW],
                sequel->results[result_win_for(side_other(sequel->mover))]);
        if (sequel_score(sequel) >= 0)
            fprintf(stream, " %5.0f%%\n", 100 * sequel_score(sequel));
        else
            fprintf(stream, " %6s\n", "-");
    }
    fputs("Results are for the side that makes the move.\n", stream);
}

void sequels_free(struct sequels *sequels)
{
    free(sequels->items);
    *sequels = (struct sequels){0};
}

double sequel_score(const struct sequel *sequel)
{
    const size_t finished = sequel->games - sequel->results[RESULT_UNFINISHED];
    const double points = (double)sequel->results[result_win_for(sequel->mover)] +
                          (double)sequel->results[RESULT_DRAW] / 2;
    return finished > 0 ? points / (double)finished : -1;
}
