/* Reading every game of every file, for the commands that take FILE... */
#ifndef BACKRANK_CLI_BATCH_H
#define BACKRANK_CLI_BATCH_H

#include "base/progress.h"
#include "cli/cli.h"
#include "record/reader.h"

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

struct batch {
    const struct cli *cli;
    struct reader_options options;
    const atomic_bool *interrupt; /* ends the run once it is set; or NULL */
    bool stop;                    /* set this to end the run after the current game */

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

typedef void batch_visitor(struct batch *batch, struct reading *reading, void *context);

/* Hands each game to `visit`. It reports what is wrong with a file as a whole, and keeps `status`.
 * To a command that takes several files, a folder stands for those in and below it. */
void batch_run(struct batch *batch, batch_visitor *visit, void *context);

/* Prints the game's errors, and its warnings while they are the first few of their kind. */
void batch_report(struct batch *batch, const struct reading *reading);

/* Prints an error that is in no file, and ends the run as failed. */
void batch_abort(struct batch *batch, const struct error *error);

/* All the warnings that were reported, shown or not. */
size_t batch_warnings(const struct batch *batch);

#endif
