#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "core/lesson.h"
#include "core/sentence.h"
#include "practice/puzzle.h"
#include "record/document.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAMES_OFFERED = 3
};

static const struct reader_options options = {.schema = &document_schema};

/* Whom to tell of a bad puzzle. */
struct intake {
    puzzle_complaint *complain; /* NULL to fail at the first */
    void *context;
};

bool puzzle_set_add(struct puzzle_set *set, struct puzzle *puzzle)
{
    struct puzzle *room = array_reserve(set->puzzles, &set->capacity, set->count + 1, sizeof *room);
    if (!room) {
        puzzle_free(puzzle);
        return out_of_memory();
    }
    set->puzzles = room;
    set->puzzles[set->count++] = *puzzle;
    return true;
}

static bool take(struct puzzle_set *set, const struct reading *reading, const struct intake *intake,
                 struct error *error)
{
    struct puzzle puzzle;
    if (reading_accept(reading, error)) {
        if (!reading_is_puzzle(reading))
            return true;
        if (puzzle_read(&puzzle, reading, error))
            return puzzle_set_add(set, &puzzle);
    }
    if (intake->complain)
        intake->complain(error, intake->context);
    return intake->complain != NULL;
}

/* Closes the reader, which is NULL where it could not be opened. */
static bool take_all(struct puzzle_set *set, struct reader *reader, const struct intake *intake,
                     struct error *error)
{
    bool good = reader != NULL;
    for (const struct reading *reading; good && (reading = reader_next(reader)) != NULL;)
        good = take(set, reading, intake, error);
    good = good && !reader_failed(reader, error);
    reader_close(reader);
    return good;
}

bool puzzle_set_read(struct puzzle_set *set, const char *path, const char *encoding,
                     puzzle_complaint *complain, void *context, struct error *error)
{
    const struct intake intake = {.complain = complain, .context = context};
    const size_t before = set->count;
    struct reader_options chosen = options;
    chosen.encoding = encoding;
    if (!take_all(set, reader_open(path, &chosen, error), &intake, error))
        return false;
    return set->count > before ||
           error_set(error, "no-game",
                     "no puzzle found: a puzzle has a `goal`, and a problem is a position with a "
                     "result and no moves");
}

bool puzzle_set_collect(struct puzzle_set *set, const struct game *game, struct error *error)
{
    for (const struct embedded_file *file = game->lesson->puzzles; file->start; file++) {
        const size_t length = (size_t)(file->end - file->start);
        if (!take_all(set, reader_open_memory(file->start, length, &options, error),
                      &(struct intake){0}, error))
            return false;
    }
    for (size_t i = 0; i < set->count; i++)
        set->puzzles[i].number = i + 1;
    return true;
}

/* How well a puzzle's name fits what was typed, from the worst to the best. */
enum fit {
    FIT_NONE,
    FIT_PART,
    FIT_NUMBER, /* so that "#4" is not "#4A" where there are both */
    FIT_WHOLE
};

/* Whether the text holds the part, and not just before a digit: "#3" is no part of "#36". */
static bool holds(const char *text, const char *part)
{
    if (!text_contains(text, part))
        return false;
    struct sentence longer = {0};
    sentence_add(&longer, "%s0", part);
    char *last = strchr(longer.text, '\0') - 1;
    if (last > longer.text && text_is_digit(last[-1]))
        for (*last = '0'; *last <= '9'; ++*last)
            if (text_contains(text, longer.text))
                return false;
    return true;
}

static enum fit fit_of(const struct puzzle *puzzle, const char *name)
{
    if (!puzzle->name || !holds(puzzle->name, name))
        return FIT_NONE;
    if (text_contains(name, puzzle->name))
        return FIT_WHOLE;
    const char *number = strrchr(puzzle->name, '#');
    return number && text_contains(name, number) ? FIT_NUMBER : FIT_PART;
}

static enum fit best_fit(const struct puzzle_set *set, const char *name)
{
    enum fit best = FIT_NONE;
    for (size_t i = 0; i < set->count; i++) {
        const enum fit fit = fit_of(&set->puzzles[i], name);
        best = fit > best ? fit : best;
    }
    return best;
}

bool puzzle_set_has_name(const struct puzzle_set *set, const char *name)
{
    return best_fit(set, name) != FIT_NONE;
}

const struct puzzle *puzzle_set_find_name(const struct puzzle_set *set, const char *name,
                                          struct error *error)
{
    const enum fit best = best_fit(set, name);
    size_t count = 0;
    for (size_t i = 0; best != FIT_NONE && i < set->count; i++)
        count += fit_of(&set->puzzles[i], name) == best;
    if (count == 0)
        error_set(error, "usage", "No puzzle here is named '%s'", name);
    else if (count > 1)
        error_set(error, "usage", "'%s' fits %zu puzzles:", name, count);
    for (size_t i = 0, offered = 0; i < set->count && offered < count && offered < NAMES_OFFERED;
         i++) {
        const struct puzzle *puzzle = &set->puzzles[i];
        if (fit_of(puzzle, name) != best)
            continue;
        if (count == 1)
            return puzzle;
        error_append(error, "%s number %zu (%s)", offered++ > 0 ? "," : "", puzzle->number,
                     puzzle->name);
    }
    error_append(error, "%s.", count > NAMES_OFFERED ? " and more" : "");
    return NULL;
}

void puzzle_set_free(struct puzzle_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        puzzle_free(&set->puzzles[i]);
    free(set->puzzles);
    *set = (struct puzzle_set){0};
}
