#include "train/samples.h"

#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct sample sample_make(const struct position *position, struct move best, double chances)
{
    return (struct sample){{position->pieces[SIDE_WHITE], position->pieces[SIDE_BLACK]},
                           position->kings,
                           position->turn & 1U,
                           (unsigned)(BOARD_WIDTH - position->files) & 7U,
                           (unsigned)(BOARD_WIDTH - position->ranks) & 7U,
                           best.from,
                           best.to,
                           best.captures,
                           (float)chances};
}

struct position sample_position(const struct game *game, const struct sample *sample)
{
    struct position position = game->rules.start;
    memcpy(position.pieces, sample->pieces, sizeof position.pieces);
    position.kings = sample->kings;
    position.turn = sample->turn;
    position.files -= sample->missing_files;
    position.ranks -= sample->missing_ranks;
    return position;
}

/* Opens a file and counts its whole samples. */
static FILE *open_counted(const char *path, const char *mode, uint64_t *count, struct error *error)
{
    struct stat status;
    FILE *stream = fopen(path, mode);
    if (stream != NULL && fstat(fileno(stream), &status) == 0) {
        *count = (uint64_t)status.st_size / sizeof(struct sample);
        return stream;
    }
    error_set(error, "cannot-open", "Cannot open %s: %s.", path, strerror(errno));
    if (stream != NULL)
        (void)fclose(stream);
    return NULL;
}

static bool is_sound(const struct game *game, const struct sample *sample)
{
    struct error ignored;
    const struct position position = sample_position(game, sample);
    return sample->turn < SIDES && sample->from < BOARD_SQUARES && sample->to < BOARD_SQUARES &&
           sample->chances >= 0 && sample->chances <= 1 &&
           game->rules.validate(&position, &ignored);
}

bool samples_load(struct samples *samples, const struct game *game, const char *path,
                  struct error *error)
{
    uint64_t count = 0;
    FILE *stream = open_counted(path, "rb", &count, error);
    if (stream == NULL)
        return false;
    const size_t first = samples->count;
    struct sample *grown = realloc(samples->items, (first + count + 1) * sizeof *grown);
    if (grown != NULL) {
        samples->items = grown;
        samples->count += fread(grown + first, sizeof *grown, count, stream);
    }
    (void)fclose(stream);
    if (grown == NULL)
        return error_no_memory(error);
    for (size_t i = first; i < samples->count; i++)
        if (!is_sound(game, &grown[i]))
            return error_set(error, "bad-samples", "Sample %zu of %s is not from %s.",
                             i - first + 1, path, game->name);
    return true;
}

void samples_drop_captures(struct samples *samples)
{
    size_t kept = 0;
    for (size_t i = 0; i < samples->count; i++)
        if (samples->items[i].captures == 0)
            samples->items[kept++] = samples->items[i];
    samples->count = kept;
}

bool samples_merge(struct samples *samples, const struct game *game, struct error *error)
{
    const size_t room = 2 * samples->count + 1;
    struct sample **firsts = large_alloc(room * sizeof(struct sample *));
    if (firsts == NULL)
        return error_no_memory(error);
    size_t kept = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const struct sample sample = samples->items[i];
        const struct position position = sample_position(game, &sample);
        size_t slot = position_key(&position) % room;
        while (firsts[slot] != NULL &&
               memcmp(firsts[slot], &sample, offsetof(struct sample, from)) != 0)
            slot = (slot + 1) % room;
        if (firsts[slot] == NULL) {
            firsts[slot] = &samples->items[kept++];
            *firsts[slot] = sample;
        }
        const float chances = (firsts[slot]->chances + sample.chances) / 2;
        *firsts[slot] = sample;
        firsts[slot]->chances = chances;
    }
    samples->count = kept;
    large_free(firsts);
    return true;
}

FILE *samples_extend(const struct game *game, const char *path, uint64_t *count,
                     struct error *error)
{
    FILE *stream = open_counted(path, "a+b", count, error);
    if (stream == NULL)
        return NULL;
    struct sample first;
    rewind(stream);
    const size_t length = fread(&first, 1, sizeof first, stream);
    if (length > 0 && (length < sizeof first || !is_sound(game, &first)))
        error_set(error, "bad-samples", "%s does not hold samples of %s.", path, game->name);
    else if (ftruncate(fileno(stream), (off_t)(*count * sizeof first)) == 0 &&
             fseek(stream, 0, SEEK_END) == 0)
        return stream;
    else
        error_set(error, "cannot-write", "Cannot write %s: %s.", path, strerror(errno));
    (void)fclose(stream);
    return NULL;
}
