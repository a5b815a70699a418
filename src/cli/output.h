/* Where `convert`, `find` and `review` write games: standard output, or a file. */
#ifndef BACKRANK_CLI_OUTPUT_H
#define BACKRANK_CLI_OUTPUT_H

#include "cli/batch.h"
#include "record/replacement.h"
#include "view/page.h"

/* clang-format off */
#define OPTION_TO {.name = "to", .value = "yaml|pdn|lines|html", .help = "write the games in this format"}
#define OPTION_GAMES_OUTPUT {.name = "output", .letter = 'o', .value = "FILE", .help = "write them to this file, whose ending can tell the format"}
/* clang-format on */

/* It must not be moved. */
struct output {
    const char *path;      /* NULL for standard output */
    struct writer *writer; /* one of the two below; NULL without --to and --output */
    struct writer standard;
    struct replacement replacement;
    struct web_page page; /* where it has a stream, the writer's, it takes the games instead */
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
