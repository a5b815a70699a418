/* Tells a file's format from its content. */
#ifndef BACKRANK_RECORD_DETECT_H
#define BACKRANK_RECORD_DETECT_H

#include "record/draft.h"

/* The format that a line begins like, or FORMAT_UNKNOWN for a title, a comment or a blank line. */
enum format detect_line(const char *line, const struct reader_options *options);

/* Whether a line begins like a position of some game, whatever kind of spaces it has. */
bool detect_position(const char *line);

/* The same, but not for a date, or a name such as "W: Ben". */
bool begins_position(const char *line);

/* Whether a line is blank or a code fence, and so passed over without a word. */
bool detect_is_filler(const char *line);

/* Reads up to the first line of a game, which is left to be read again, and warns of each title.
 * Returns the format, or FORMAT_UNKNOWN where there is no game. `yaml` is primed with any unknown
 * keys that stand right above the first known one. `*foreign` is set to the name of a format that
 * Backrank does not read, if the file begins like one. */
enum format detect_format(struct source *source, struct draft *draft, struct yaml_stream *yaml,
                          const char **foreign);

#endif
