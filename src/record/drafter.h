/* The first half of reading: from a source's text to drafts, in whatever format it has. It plays no
 * move, so it can run ahead of the second half in a thread of its own. */
#ifndef BACKRANK_RECORD_DRAFTER_H
#define BACKRANK_RECORD_DRAFTER_H

#include "record/formats.h"

struct drafter {
    struct reader_options options;
    struct source *source;
    struct yaml_stream *yaml;
    struct pdn_reader pdn;
    enum format format;
    struct landmark landmark;       /* the last so far */
    bool was_readable;              /* the last game */
    size_t games;                   /* so far */
    const struct game *game_before; /* of the last that had one, or NULL */
    const char *foreign; /* the format that the file begins like, if Backrank reads no such */
};

/* Takes over the source, even where it fails. `drafter` is zeroed, and stays where it is. */
bool drafter_open(struct drafter *drafter, struct source *source,
                  const struct reader_options *options, struct error *error);

/* Fills in a draft, which is zeroed or was used before, and gives it its game. At the end it
 * returns false, and the draft tells only of the text that followed the last game. */
bool drafter_next(struct drafter *drafter, struct draft *draft);

/* After the end, and given its last draft: as `reader_failed`. */
bool drafter_failed(const struct drafter *drafter, const struct draft *last, struct error *error);

void drafter_close(struct drafter *drafter);

#endif
