#include "record/reader.h"

#include "base/memory.h"
#include "base/words.h"
#include "record/judge.h"
#include "record/read_ahead.h"

#include <stdlib.h>

enum {
    GAMES_BEFORE_THREAD = 64 /* a short file is not worth one */
};

struct reader {
    struct drafter drafter;
    struct read_ahead *ahead; /* or NULL while the drafter runs in this thread */
    struct judge judge;
    struct draft *draft; /* the last one: `own`, or one that was read ahead */
    struct draft own;
    size_t games;
    unsigned losses;
    bool ended;
};

static struct reader *reader_new(struct source *source, const struct reader_options *options,
                                 struct error *error)
{
    if (source == NULL)
        return NULL;
    struct reader *reader = xcalloc(1, sizeof *reader);
    reader->draft = &reader->own;
    if (drafter_open(&reader->drafter, source, options, error)) {
        reader->own.form = source_form(source);
        return reader;
    }
    reader_close(reader);
    return NULL;
}

struct reader *reader_open(const char *path, const struct reader_options *options,
                           struct error *error)
{
    return reader_new(source_open(path, error), options, error);
}

struct reader *reader_open_memory(const void *bytes, size_t length,
                                  const struct reader_options *options, struct error *error)
{
    return reader_new(source_open_memory(bytes, length), options, error);
}

void reader_close(struct reader *reader)
{
    if (reader == NULL)
        return;
    read_ahead_stop(reader->ahead);
    draft_free(&reader->own);
    drafter_close(&reader->drafter);
    free(reader);
}

/* A YAML game points into its stream, and a pipe may keep a thread waiting for ever. */
static bool can_read_ahead(const struct reader *reader)
{
    const struct draft *draft = reader->draft;
    return draft->options.reads_ahead && draft->reading.format != FORMAT_YAML &&
           draft->progress > 0;
}

struct reading *reader_next(struct reader *reader)
{
    if (reader->ended)
        return NULL;
    if (reader->games == GAMES_BEFORE_THREAD && can_read_ahead(reader))
        reader->ahead = read_ahead_start(&reader->drafter);
    /* One line's memory serves every draft. */
    const struct line line = reader->draft->reading.main_line;
    reader->draft->reading.main_line = (struct line){0};
    reader->ended = reader->ahead != NULL ? !read_ahead_next(reader->ahead, &reader->draft)
                                          : !drafter_next(&reader->drafter, reader->draft);
    struct reading *reading = &reader->draft->reading;
    reading->main_line = line;
    if (!reader->ended) {
        reader->games++;
        judge_draft(&reader->judge, reader->draft);
    }
    reader->losses |= reading->losses;
    return reader->ended ? NULL : reading;
}

unsigned reader_losses(const struct reader *reader)
{
    return reader->losses;
}

struct source_form reader_form(const struct reader *reader)
{
    return reader->draft->form;
}

void losses_append(struct error *error, unsigned losses)
{
    static const char *const names[] = {
        "a title or other text",
        "`%` or `#` comments",
        "unknown keys",
        "an unreadable game",
        "the moves from an illegal one on",
        "an overruled result",
        "control characters or stray bytes",
        "its own move numbers",
        "letters in an encoding that was guessed",
    };
    _Static_assert(LOSS_ENCODING == 1 << (COUNT_OF(names) - 1), "each loss has a name");
    int named = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if ((losses >> i & 1) != 0)
            error_append(error, "%s%s", words_joint(named++, bits_count(losses), " and "),
                         names[i]);
}

bool reader_failed(const struct reader *reader, struct error *error)
{
    return reader->ended && drafter_failed(&reader->drafter, reader->draft, error);
}

double reader_progress(const struct reader *reader)
{
    return reader->draft->progress;
}

struct reading *reader_seek(struct reader *reader, size_t number, struct error *error)
{
    for (struct reading *reading; (reading = reader_next(reader)) != NULL;)
        if (reading->number == number)
            return reading;
    const size_t count = reader->games;
    if (!reader_failed(reader, error))
        error_set(error, "no-game", "there is no game %zu; the file holds %zu game%s", number,
                  count, words_plural(count));
    return NULL;
}

struct record reading_take(struct reading *reading)
{
    const struct record record = reading->record;
    reading->record = (struct record){.game = record.game};
    return record;
}

bool reading_accept(const struct reading *reading, struct error *error)
{
    if (reading->status != READING_LEGAL)
        *error = fault_describe(&reading->errors.faults[0]);
    return reading->status == READING_LEGAL;
}

struct error fault_describe(const struct fault *fault)
{
    struct error error = fault->error;
    if (fault->ply > 0) {
        error.message[0] = '\0';
        error_append(&error, "ply %d, %s: %s", fault->ply, fault->move, fault->error.message);
    }
    return error;
}
