/* The one place that decides how games replace a file:
 *
 * - Only complete output replaces it.
 * - A file that was also read keeps its format, unless another is asked for.
 * - If the new text lacks something that such a file held, the file stays as a numbered backup. */
#ifndef BACKRANK_RECORD_REPLACEMENT_H
#define BACKRANK_RECORD_REPLACEMENT_H

#include "backrank/base/file.h"
#include "backrank/record/reader.h"
#include "backrank/record/writer.h"

/* What the file at a path has been to this run of the program. */
enum acquaintance {
    FILE_UNREAD,  /* nothing, so it is simply replaced */
    FILE_WRITTEN, /* this game was saved there; what the player has taken back since is no loss */
    FILE_READ     /* an input */
};

struct destination {
    const char *path;
    enum format format; /* FORMAT_UNKNOWN for the file's own, or else that of its ending */
    bool was_read;      /* the file is one that games come from, and not a mere output */
    enum acquaintance acquaintance; /* FILE_READ counts as `was_read` */
    struct reader_options options;  /* how it was read */
};

/* What there is to tell of a file that was written. */
struct receipt {
    enum format format;
    struct error warning; /* names the backup and what is missing; its code is NULL if none */
};

/* A file that is being replaced. It must not be moved. */
struct replacement {
    struct file_draft file;
    struct writer writer;

    /* Of the old file, where it was read: */
    size_t games;
    size_t kept;          /* of those games; the caller counts each that it has added */
    unsigned losses;      /* what it holds and its records do not */
    unsigned lacks;       /* what its record holds and the new one does not */
    const char *left_out; /* what its records hold and the new format cannot, or NULL */
    bool read;
};

/* Chooses the format and begins the file. After success, commit or abandon it. */
bool replacement_begin(struct replacement *replacement, const struct destination *destination,
                       struct error *error);

/* Adds a game, as `writer_add` does. */
bool replacement_add(struct replacement *replacement, const struct record *record,
                     struct error *error);

/* Puts the file in place, once it has every game that it was meant to have. On failure it is
 * abandoned. */
bool replacement_commit(struct replacement *replacement, struct receipt *receipt,
                        struct error *error);

/* Leaves the old file as it was. Does nothing after a commit, or to a zeroed replacement. */
void replacement_abandon(struct replacement *replacement);

/* Refuses, as "bad-ending", a name that promises what would not be written, such as a picture. */
bool replacement_check(const struct destination *destination, struct error *error);

/* Checks the name and replaces the file with this one game, or leaves it as it was. */
bool replacement_save(const struct destination *destination, const struct record *record,
                      struct receipt *receipt, struct error *error);

/* The same for a YAML document that is no game, such as a puzzle, which `write` writes. */
bool replacement_save_document(const struct destination *destination,
                               void (*write)(FILE *stream, const void *document),
                               const void *document, struct receipt *receipt, struct error *error);

#endif
