/* What the commands that take FILE... share: reading games and writing them. */
#ifndef BACKRANK_CLI_BATCH_H
#define BACKRANK_CLI_BATCH_H

#include "base/error.h"
#include "base/file.h"
#include "base/progress.h"
#include "cli/cli.h"
#include "record/archive/archive.h"
#include "record/read/reader.h"
#include "record/write/replacement.h"
#include "view/publish.h"

/* Reading every game of every file */

/* clang-format off */
#define OPTION_FROM {.name = "from", .value = "yaml|pdn|lines", .help = "read this format, whatever the content looks like"}, OPTION_ENCODING
/* clang-format on */

#define DETAILS_OF_FOLDERS "A folder stands for the .yaml, .pdn and .txt files in and below it.\n"

enum {
    MAX_WARNING_KINDS = 16
};

struct warning_kind {
    const char *code;
    size_t count;
};

struct batch;
typedef void batch_visitor(struct batch *batch, struct reading *reading, void *context);

struct batch {
    const struct cli *cli;
    struct reader_options options;
    const atomic_bool *interrupt; /* ends the run once it is set; or NULL */
    size_t first, last;           /* the games of each file that are wanted */
    bool stop;                    /* set this to end the run after the current game */

    batch_visitor *visit;
    void *context; /* for `visit` */

    const char *path; /* of the current file, as given */
    const char *name; /* the same, safe to show */
    enum status status;
    size_t games[READING_UNREADABLE + 1]; /* by enum reading_status */
    struct warning_kind warnings[MAX_WARNING_KINDS];
    struct progress progress;
};

/* Reads --game, and --from and --encoding where the command has them. */
bool batch_read_options(const struct cli *cli, struct reader_options *options, struct error *error);

/* Sets up a batch for the command's operands. */
bool batch_begin(struct batch *batch, const struct cli *cli, struct error *error);

/* Hands each game to `visit`. It reports what is wrong with a file as a whole, and keeps `status`.
 * To a command that takes several files, a folder stands for those in and below it. */
void batch_run(struct batch *batch, batch_visitor *visit, void *context);

/* Prints the game's errors, and its warnings while they are the first few of their kind. */
void batch_report(struct batch *batch, const struct reading *reading);

/* Prints an error that is in no file, and ends the run as failed. */
void batch_abort(struct batch *batch, const struct error *error);

/* All the games that were read, legal or not. */
size_t batch_games(const struct batch *batch);

/* All the warnings that were reported, shown or not. */
size_t batch_warnings(const struct batch *batch);

/* Where `convert`, `find` and `review` write games: standard output, or a file */

/* clang-format off */
#define OPTION_TO {.name = "to", .value = "yaml|pdn|lines|json|html|sheet", .help = "write the games in this format"}
#define OPTION_GAMES_OUTPUT {.name = "output", .letter = 'o', .value = "FILE", .help = "write them to this file, whose ending can tell the format"}
/* clang-format on */

/* It must not be moved. */
struct output {
    const char *path;      /* NULL for standard output */
    struct writer *writer; /* one of the two below; NULL without --to and --output */
    struct writer standard;
    struct replacement replacement;
    struct web_page page; /* where it has a stream, the writer's, it takes the games instead */
    bool is_sheet;        /* on that page, a position with its solution is a puzzle too */
    size_t count;         /* of games written */
    bool in_place;        /* the file is one of the inputs */
    bool warned;          /* of what the format cannot hold */
};

/* Reads --to and --output, and begins the file. After success, call `output_finish`. */
bool output_begin(struct output *output, struct batch *batch, struct error *error);

/* Writes a legal game, or reports why it cannot be written and returns false. */
bool output_add(struct output *output, struct batch *batch, const struct reading *reading);

/* Writes a game that was read from nowhere. */
bool output_add_new(struct output *output, const struct record *record, struct error *error);

/* Puts the file in place, if it is complete. Returns the command's exit status. */
enum status output_finish(struct output *output, const struct batch *batch);

#endif
