/* Reads games of any format one at a time, in constant memory, checking every move.
 *
 *     struct reader *reader = reader_open(path, &options, &error);
 *     for (struct reading *reading; (reading = reader_next(reader)) != NULL;)
 *         ...
 *     if (reader_failed(reader, &error))
 *         ...
 *     reader_close(reader);
 */
#ifndef BACKRANK_RECORD_READ_READER_H
#define BACKRANK_RECORD_READ_READER_H

#include "base/yaml.h"
#include "record/format.h"

struct schema;

/* A line from which a game can be read without those before it. */
struct checkpoint {
    size_t number; /* of that game, or 0 for none */
    size_t line, offset;
    enum format format;
};

/* All zero is the usual way to read, and so is NULL in place of the options. */
struct reader_options {
    enum format format;
    const struct game *game; /* for games that do not tell their own, or NULL */
    const char *encoding;    /* as iconv names it, for a file with no byte-order mark; or NULL */
    const atomic_bool *stop; /* once it is set, reading fails as "interrupted"; or NULL */
    struct checkpoint from;  /* where to begin, by an earlier reading of the same bytes */
    bool unlimited;          /* a YAML game may be of any size: for what Backrank keeps itself */
    bool strict;             /* make no repairs, and refuse a move after a draw */
    bool referee;     /* with FORMAT_LINES: every line is a game, and split jumps are not joined */
    bool reads_ahead; /* a second thread may take the text of a long file apart meanwhile */
    bool main_line_only; /* the caller reads no tree, so the record may come without its moves */
    const struct schema *schema; /* the keys that higher folders add, or NULL for none */
    /* Further keys that a YAML game may have, ending with NULL, for the caller to look up in
     * `reading.document`. The record does not carry them. */
    const char *const *own_keys;
};

enum {
    FAULT_MOVE_SIZE = 64,
    MAX_FAULTS = 100 /* errors kept for one game, and warnings likewise */
};

/* An error or a warning, with its place. */
struct fault {
    struct error error;
    int ply;                    /* of a refused move, from 1; otherwise 0 */
    char move[FAULT_MOVE_SIZE]; /* a refused move as it was written */
};

struct fault_list {
    struct fault *faults;
    size_t count;
    size_t omitted; /* how many more there were, past MAX_FAULTS */
};

enum reading_status {
    READING_LEGAL,
    READING_ILLEGAL,   /* a move was refused; each line of the record stops before its fault */
    READING_UNREADABLE /* any other fault; of the record only `game` counts, and may be NULL */
};

/* What a file held and its records do not. A set of these is an `unsigned`. */
enum loss {
    LOSS_TEXT = 1 << 0,      /* a title, or other text that is part of no game */
    LOSS_COMMENT = 1 << 1,   /* after `%` or `#` */
    LOSS_KEY = 1 << 2,       /* an unknown one, in YAML */
    LOSS_GAME = 1 << 3,      /* one that is unreadable */
    LOSS_MOVES = 1 << 4,     /* a refused move, and all that follows it */
    LOSS_RESULT = 1 << 5,    /* one that another overruled */
    LOSS_CHARACTER = 1 << 6, /* a control character or a stray byte, read as U+FFFD */
    LOSS_NUMBERS = 1 << 7,   /* move numbers that are not the ones due */
    LOSS_ENCODING = 1 << 8   /* letters that may be others, since Windows-1252 was assumed */
};

/* Adds a set's names to the message, as in "a title or other text and `%` or `#` comments". */
void losses_append(struct error *error, unsigned losses);

/* One game of a file. It belongs to the reader and holds until the next is read. */
struct reading {
    size_t number;    /* from 1 */
    size_t line;      /* where the game begins */
    struct span span; /* from its first byte to its last, without a title or the last line's end */
    struct checkpoint checkpoint; /* the last one at or before this game */
    unsigned losses; /* in it, and in the text that was passed over before or after it */
    enum format format;
    enum reading_status status;
    struct record record;
    struct line main_line;             /* the record's main line, played out */
    const struct yaml_value *document; /* the map that a YAML game was read from, or NULL */
    struct fault_list errors;          /* at least one unless the game is legal */
    struct fault_list warnings;
};

struct reader;

/* Opens a file, or standard input for "-". Returns NULL on failure, with the code "cannot-read",
 * or "usage" for an unknown encoding. */
struct reader *reader_open(const char *path, const struct reader_options *options,
                           struct error *error);

/* Reads `bytes`, which must outlive the reader. */
struct reader *reader_open_memory(const void *bytes, size_t length,
                                  const struct reader_options *options, struct error *error);

/* The next game, also after one with faults, or NULL at the end. */
struct reading *reader_next(struct reader *reader);

/* After the end: whether the input could not be read through ("cannot-read", "interrupted") or held
 * no game at all ("no-game"). */
bool reader_failed(const struct reader *reader, struct error *error);

/* The losses of all that has been read, which after the end is the whole file. */
unsigned reader_losses(const struct reader *reader);

/* The encoding and the line ends of all that has been read. */
struct source_form reader_form(const struct reader *reader);

/* The share of the input that has been read, from 0 to 1; 0 where its size is unknown. */
double reader_progress(const struct reader *reader);

/* Accepts NULL. */
void reader_close(struct reader *reader);

/* Moves the record out of the reading. The caller frees it. */
struct record reading_take(struct reading *reading);

/* Whether the game is legal. If not, gives its first error, as `fault_describe` words it. */
bool reading_accept(const struct reading *reading, struct error *error);

/* The fault as one error, whose message begins with the ply and the move where it has them. */
struct error fault_describe(const struct fault *fault);

/* Reads on to the game with this number and returns it, legal or not. Returns NULL where
 * `reader_failed`, or with the code "no-game" and the count where the file has fewer. */
struct reading *reader_seek(struct reader *reader, size_t number, struct error *error);

/* What a person types or pastes at a prompt, read as a file's text would be */

/* Whether the text begins as only PDN does: with a tag, a comment, or several moves from "1.". */
bool typed_is_game(const char *text);

/* A game, and the first of the repairs that it needed; that has no code where there was none. */
struct typed_game {
    struct record record;
    struct error warning;
};

/* Reads the text as one legal game in PDN. It goes on from `start` where that is not NULL, which
 * needs `options.game`. On failure there is nothing to free. */
bool typed_game(const char *text, struct reader_options options, const struct position *start,
                struct typed_game *typed, struct error *error);

/* Reads a position in words or in its game's notation, with any moves that follow it. `likely` is
 * taken for its game where the text fits that. */
bool typed_position(const char *text, const struct game *likely, struct typed_game *typed,
                    struct error *error);

/* Puts on a position the pieces that words such as "White 12, king 28" list, and gives it any turn
 * that they name. It need not become a possible one. On failure it stays as it was. */
bool typed_pieces(const char *text, const struct game *game, struct position *position,
                  struct error *error);

/* Reads a result: by its name, by the side that won, or as PDN has it. */
bool typed_result(const char *text, const struct game *game, enum result *result);

#endif
