/* Writes games in any format. The stream's owner notices a failure to write. */
#ifndef BACKRANK_RECORD_WRITE_WRITER_H
#define BACKRANK_RECORD_WRITE_WRITER_H

#include "record/format.h"

#include <stdio.h>

/* Writes one game. In YAML that is a map of whole lines, so further keys may be written after it.
 */
void record_write(FILE *stream, const struct record *record, enum format format);

/* YAML may be written as the part of it that is JSON. */
enum layout {
    LAYOUT_USUAL,
    LAYOUT_JSON_LINES, /* an object a line */
    LAYOUT_JSON_ARRAY
};

/* Writes games one after another. Set `stream` and `format`; the rest may stay zero. */
struct writer {
    FILE *stream;
    enum format format;
    enum layout layout;
    bool crlf;    /* end lines as Windows does */
    size_t count; /* of games written */
};

/* Adds a game. Writes nothing and fails with the code "limit" where it could not be read back. */
bool writer_add(struct writer *writer, const struct record *record, struct error *error);

/* Ends what the layout has left open. */
void writer_finish(struct writer *writer);

/* What the format cannot hold of this record, as a phrase such as "comments, marks and variations",
 * or NULL where nothing is lost. */
const char *record_loss(const struct record *record, enum format format);

#endif
