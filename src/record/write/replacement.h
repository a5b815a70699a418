/* The one place that decides how games replace a file:
 *
 * - Only complete output replaces it.
 * - A file that was also read keeps its format, unless another is asked for.
 * - Such a file stays as FILE.~N~, unless the new one is read back and seen to hold all that it
 * held.
 * - Any other file stays as FILE~, unless it is empty or the same as the new one. */
#ifndef BACKRANK_RECORD_WRITE_REPLACEMENT_H
#define BACKRANK_RECORD_WRITE_REPLACEMENT_H

#include "base/file.h"
#include "record/read/reader.h"
#include "record/write/writer.h"

struct destination {
    const char *path;
    enum format format; /* FORMAT_UNKNOWN for the file's own, or else that of its ending */
    bool was_read;      /* the file is one that games come from, and not a mere output */
    struct reader_options options; /* how it was read */
};

/* What there is to tell of a file that was written. */
struct receipt {
    enum format format;
    struct error warning; /* names any backup, and what is missing; its code is NULL if none */
};

/* A file that is being replaced. It must not be moved. */
struct replacement {
    struct new_file file;
    struct writer writer;
    size_t latest; /* the caller's to set: the number of the last game that it took from the file */

    bool was_read;
    struct reader_options options;
};

/* Chooses the format and begins the file. After success, commit or abandon it. */
bool replacement_begin(struct replacement *replacement, const struct destination *destination,
                       struct error *error);

/* Adds a game, as `writer_add` does. */
bool replacement_add(struct replacement *replacement, const struct record *record,
                     struct error *error);

/* Puts the file in place, once it has every game that it was meant to have. Games that another
 * program has added meanwhile to a file that was read go at its end. On failure it is abandoned. */
bool replacement_commit(struct replacement *replacement, struct receipt *receipt,
                        struct error *error);

/* All that differs between two files. */
struct exchange {
    const struct buffer *old; /* bytes of the old file, which the destination's options can read */
    const struct buffer *new; /* the game that takes their place, in UTF-8 */
    const char *also;         /* anything else that the new file lacks, or NULL */
};

/* The same for a copy of the old file with one exchange, so that only this need be compared. */
bool replacement_commit_exchange(struct replacement *replacement, const struct exchange *exchange,
                                 struct receipt *receipt, struct error *error);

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

/* Changing one game of a file, or adding one, while every other byte stays as it is (splice.c).
 * The game is written in the file's own format, encoding and line ends. Programs that do this to
 * one file at once take turns. */

/* One game of a file, as that file once was. */
struct bookmark {
    size_t number;   /* from 1 */
    uint64_t digest; /* from `file_digest`, taken before the game was read */
};

/* Both read the file with the destination's options, and ignore the rest of it. Where the file's
 * encoding cannot hold the game, it becomes UTF-8. Where its layout cannot, all its games are
 * written anew, or if one has a fault they fail with the code "layout". `record_loss` tells what
 * its format has left out. After success the bookmark is that of the game in the new file. */

/* Puts the record in the place of the bookmark's game. Fails with the code "changed" unless the
 * file is still what it was. The old file stays as a backup unless the new text of that game holds
 * all that its old text did.
 *
 * With the number 0 it adds the record after the last game, under the same condition. The digest 0
 * then stands for a file that is absent or empty. */
bool splice_replace(const struct destination *destination, const struct record *record,
                    struct bookmark *bookmark, struct receipt *receipt, struct error *error);

/* Adds the record after the last game. A file that is absent or empty gets its name's format. */
bool splice_append(const struct destination *destination, const struct record *record,
                   struct bookmark *bookmark, struct receipt *receipt, struct error *error);

/* Writes games one by one as they are played, each at once and whole, so that they outlast a killed
 * run. Whatever another program makes of the file meanwhile, the next game is added to that. */
struct appender;

/* The path "-" is standard output. A file that `was_read` is added to, and any other is replaced
 * when the first game comes. Refuses a name as `replacement_check` does. Returns NULL on failure.
 */
struct appender *appender_open(const struct destination *destination, struct error *error);

/* Whether the games go to standard output, by any name. Accepts NULL. */
bool appender_prints(const struct appender *appender);

bool appender_add(struct appender *appender, const struct record *record, struct receipt *receipt,
                  struct error *error);

/* Accepts NULL. */
void appender_close(struct appender *appender);

/* Part of a file that reads the same without the rest. */
struct excerpt {
    struct span span;
    size_t games_before;
};

/* A short excerpt with the game of this number, or for 0 the last, and the beginning of any next.
 * It skims PDN at many times the speed of reading. Of any other format it takes the whole file. */
struct excerpt splice_excerpt(const struct buffer *file, const struct reader_options *options,
                              size_t number);

#endif
