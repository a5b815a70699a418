/* The formats that games are read from and written in, and the marks that they put on moves. */
#ifndef BACKRANK_RECORD_FORMAT_H
#define BACKRANK_RECORD_FORMAT_H

#include "core/sentence.h"

enum format {
    FORMAT_UNKNOWN, /* to a reader: let the content tell */
    FORMAT_YAML,
    FORMAT_PDN,
    FORMAT_LINES
};

/* "yaml", "pdn" or "lines", for a format that is known. */
const char *format_name(enum format format);

/* The format that a name's ending stands for, in any letter case: YAML for .yaml and .yml, PDN for
 * .pdn and .pgn, lines for .txt and .lines, and otherwise FORMAT_UNKNOWN. */
enum format format_of_ending(const char *path);

/* The format to save under this name: that of its ending, or else YAML. */
enum format format_for_path(const char *path);

/* What a name's ending promises that is none of these formats, such as "a picture"; or NULL. */
const char *format_foreign_ending(const char *path);

/* The first sign of a move's mark, such as "?", "+-" or "$14". */
struct mark_part {
    int glyph;        /* its number in PDN; -1 for other text, which takes all that is left */
    const char *rest; /* of the mark, after any spaces */
};

struct mark_part mark_part(const char *mark);

/* A mark as books print it right after its move: "??" for "$4", and " +=" for "$14". NULL gives "".
 */
struct sentence mark_signs(const char *mark);

#endif
