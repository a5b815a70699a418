/* Changing one game of a file, or adding one, while every other byte stays as it is.
 *
 * The game is written in the file's own format, encoding and line ends. Programs that do this to
 * one file at once take turns. */
#ifndef BACKRANK_RECORD_SPLICE_H
#define BACKRANK_RECORD_SPLICE_H

#include "record/replacement.h"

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

#endif
