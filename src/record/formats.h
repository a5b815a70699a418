/* The reader and the writer of each format. A reader fills in a draft that was just reset, and
 * returns false where no game is left. */
#ifndef BACKRANK_RECORD_FORMATS_H
#define BACKRANK_RECORD_FORMATS_H

#include "record/pdn_tags.h"

/* Where a PDN file stands between two games. Set `source`, and leave the rest zero. */
struct pdn_reader {
    struct source *source;
    struct pdn_tags tags; /* whose memory serves every game */
    const char *rest;     /* of a line on which the next game begins, or NULL */
    struct place rest_place;
    size_t line_end; /* in the file, of the last line */
    bool guessed;    /* the last line was not UTF-8 */
    bool begun;      /* the first line of a file of lines has been seen */
    bool is_list;    /* each of its lines has a number or other cells before the moves */
    bool in_comment; /* as the next line begins */
    size_t spacing;  /* blank lines between the rows of a block */
    bool in_tags;    /* the game that is past the limit has had no move yet */
    bool skipping;   /* the rest of a game that is past the limit */
};

bool read_pdn(struct pdn_reader *reader, struct draft *draft);
bool read_lines(struct pdn_reader *reader, struct draft *draft); /* some games go on as PDN */
bool read_yaml(struct yaml_stream *stream, struct draft *draft);

/* A source's filter, whose context is the `pdn_reader`. Text that was pasted from a chat has
 * invisible marks of direction, which become spaces of no width outside comments and tags' values.
 */
void blank_direction_marks(char *text, const void *context);

void write_pdn(FILE *stream, const struct record *record);
void write_yaml(FILE *stream, const struct record *record);

#endif
