/* Where in a file's bytes a game's text goes, and in what shape. */
#ifndef BACKRANK_RECORD_SITE_H
#define BACKRANK_RECORD_SITE_H

#include "base/buffer.h"
#include "record/reader.h"

/* Part of a file that reads the same without the rest. */
struct excerpt {
    struct span span;
    size_t games_before;
};

/* A short excerpt with the game of this number, or for 0 the last, and the beginning of any next.
 * It skims PDN at many times the speed of reading. Of any other format it takes the whole file. */
struct excerpt site_excerpt(const struct buffer *file, const struct reader_options *options,
                            size_t number);

/* Whether the text is one game in PDN's own layout, with nothing that is odd in any way. */
bool site_is_plain_game(const char *text, size_t length);

/* What a reader has told of a game's place. With no game, only the first two are set. */
struct whereabouts {
    enum format format;
    const char *encoding;
    struct span span;    /* in YAML, of the whole document, which may be a list of games */
    size_t line, column; /* of a YAML game's map, or 0 */
};

struct site {
    struct span span;   /* the bytes that give way; empty where a game is added */
    struct span alone;  /* those bytes, with what it takes to read them apart from the others */
    bool braces;        /* YAML is to be written as JSON, on one line */
    size_t margin;      /* spaces before each line but the first */
    const char *before; /* these two are written round the game, with no margin */
    const char *after;
    const char *before_next; /* `before` for a further game, if this one ends the file; or NULL */
    bool is_item;            /* the first line has the margin too, with a dash at `dash` in it */
    size_t dash;
};

/* The bytes as lines. The encoding may be NULL. Returns NULL on failure. */
struct source *site_open_lines(const struct buffer *file, const char *encoding,
                               struct error *error);

/* The site of this game. */
bool site_of_game(const struct buffer *file, const struct whereabouts *game, struct site *site,
                  struct error *error);

/* The site of one more game, given the last. */
bool site_after_last(const struct buffer *file, const struct whereabouts *last, struct site *site,
                     struct error *error);

#endif
