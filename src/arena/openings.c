#include "arena/openings.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/random.h"
#include "opening/catalogue.h"
#include "record/document.h"
#include "record/reader.h"

#include <assert.h>
#include <stdlib.h>

enum {
    SEEN_WORDS = 1 << 14, /* a bit for each hash; a collision only costs another try */
    TRIES_FOR_NEW = 50,
    TRIES_FOR_ANY = 10000
};

static bool add(struct openings *openings, const struct line *line)
{
    assert(line_ending(line) == ENDING_NONE);
    assert(openings->count == 0 || line->game == openings->lines[0].game);
    struct line *lines = array_reserve(openings->lines, &openings->capacity,
                                       (size_t)openings->count + 1, sizeof *lines);
    if (!lines)
        return out_of_memory();
    openings->lines = lines;
    openings->lines[openings->count] = (struct line){0};
    line_copy(&openings->lines[openings->count], line);
    openings->count++;
    return true;
}

static bool add_reading(struct openings *openings, const struct reading *reading,
                        const struct game *game, struct error *error)
{
    if (!reading_accept(reading, error))
        return false;
    const struct line *line = &reading->main_line;
    if (game && line->game != game)
        error_set(error, "other-game", "this opening is of %s, and the match is of %s",
                  line->game->name, game->name);
    else if (line_ending(line) != ENDING_NONE)
        error_set(error, "game-over", "this opening ends the game, so nothing is left to play");
    else
        return add(openings, line);
    error->line = reading->line;
    error->column = 1;
    return false;
}

bool openings_read(struct openings *openings, const char *path, const char *encoding,
                   const struct game *game, struct error *error)
{
    struct reader *reader = reader_open(
        path,
        &(struct reader_options){.game = game, .encoding = encoding, .schema = &document_schema},
        error);
    bool sound = reader != NULL;
    for (const struct reading *reading; sound && (reading = reader_next(reader)) != NULL;)
        sound =
            add_reading(openings, reading, openings->count ? openings->lines[0].game : game, error);
    sound = sound && !reader_failed(reader, error);
    reader_close(reader);
    return sound;
}

bool openings_deal(struct openings *openings, const struct game *game, struct error *error)
{
    struct catalogue catalogue;
    catalogue_fill(&catalogue, game);
    struct line line = {0};
    bool sound = true;
    for (int i = 0; sound && i < catalogue.count; i++)
        if (catalogue.openings[i].in_deck)
            sound = known_opening_line(&catalogue.openings[i], game, &line) && add(openings, &line);
    line_free(&line);
    return sound &&
           (openings->count > 0 || error_set(error, "usage", "%s has no ballots", game->title));
}

static bool play_at_random(struct line *line, int plies, struct random *random)
{
    line_rewind(line, 0);
    while (line->plies < plies && line_ending(line) == ENDING_NONE)
        if (!line_play(line, line_random_move(line, random)))
            return false;
    return true;
}

static bool invent(struct line *line, int plies, uint64_t seen[SEEN_WORDS], struct random *random,
                   struct error *error)
{
    for (int tries = 0; tries < TRIES_FOR_ANY; tries++) {
        play_at_random(line, plies, random);
        const uint64_t hash = position_hash(line_position(line));
        uint64_t *word = &seen[hash / 64 % SEEN_WORDS];
        const uint64_t mark = bit((int)(hash % 64));
        if (line_ending(line) == ENDING_NONE && (!(*word & mark) || tries >= TRIES_FOR_NEW)) {
            *word |= mark;
            return true;
        }
    }
    return error_set(error, "bad-position", "the game is over within the %d plies of an opening",
                     plies);
}

bool openings_invent(struct openings *openings, const struct game *game,
                     const struct position *start, int plies, int count, uint64_t seed,
                     struct error *error)
{
    uint64_t *seen = xcalloc(SEEN_WORDS, sizeof *seen);
    if (!seen)
        return out_of_memory();
    struct random random = {seed};
    struct line line = {0};
    bool sound = line_begin(&line, game, start);
    for (int i = 0; sound && i < count; i++)
        sound = invent(&line, plies, seen, &random, error) && add(openings, &line);
    line_free(&line);
    free(seen);
    return sound;
}

void openings_shuffle(struct openings *openings, uint64_t seed)
{
    struct random random = {seed};
    for (int i = openings->count - 1; i > 0; i--) {
        struct line *other = &openings->lines[random_below(&random, (uint32_t)i + 1)];
        const struct line held = *other;
        *other = openings->lines[i];
        openings->lines[i] = held;
    }
}

void openings_free(struct openings *openings)
{
    for (int i = 0; i < openings->count; i++)
        line_free(&openings->lines[i]);
    free(openings->lines);
    *openings = (struct openings){0};
}
