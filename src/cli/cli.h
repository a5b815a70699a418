/* What a command is, and what the commands share. */
#ifndef BACKRANK_CLI_CLI_H
#define BACKRANK_CLI_CLI_H

#include "base/options.h"
#include "core/endgames.h"

#include <limits.h>
#include <stdatomic.h>

/* The exit status. Of several, the highest counts. */
enum status {
    STATUS_OK,
    STATUS_BAD_INPUT, /* an illegal move, an unreadable record, a failed scenario */
    STATUS_FAILED     /* bad usage, or a file that cannot be opened or written */
};

/* One run of a command, with the options that every command takes already read. */
struct cli {
    const struct command *command;
    struct options options;  /* with the operands, whose number is already checked */
    const struct game *game; /* --game, or NULL */
    const char *encoding;    /* --encoding, where the command has it; or NULL */
    uint64_t seed;           /* --seed, or a fresh one */
    bool colour;             /* whether to colour standard output */
};

/* One row gives dispatch, help, the manual page and completion. */
struct command {
    const char *name;
    const char *operands; /* as help shows them, such as "FILE..." or "[GAME|FILE]"; or NULL */
    int min_operands;
    int max_operands;                  /* INT_MAX for no limit */
    const char *summary;               /* up to 64 columns, with a capital and no final stop */
    const char *details;               /* lines of up to 80 columns, each ended; or NULL */
    const struct option_spec *options; /* beside --game, --seed, --color and --help; or NULL */
    /* `main` flushes standard output afterwards, and reports a failed write. */
    enum status (*run)(const struct cli *cli);
};

/* Rows that several commands have. */
/* clang-format off */
#define OPTION_JSON {.name = "json", .help = "print one JSON object a line"}
#define OPTION_ENCODING {.name = "encoding", .value = "NAME", .help = "read files in this encoding, such as WINDOWS-1251"}
#define OPTION_POSITION {.name = "position", .value = "POSITION", .help = "start from this position"}
#define OPTION_SIZE {.name = "size", .value = "SIZE", .help = "a smaller board, as files x ranks: 5x6"}
/* clang-format on */

/* Each file src/cli/NAME.c defines NAME_command. */
extern const struct command play_command, replay_command, learn_command, puzzle_command,
    check_command, convert_command, find_command, moves_command, perft_command, analyze_command,
    solve_command, explain_command, hint_command, review_command, run_command, endgames_command,
    engine_command, match_command, tournament_command, bench_command, opening_command,
    drill_command, stats_command, resume_command; /* run when no command is named */

/* Prints `FILE:LINE:COLUMN: error: MESSAGE` on standard error, leaving out what is not known.
 * `file` is NULL for a fault that is in no file. */
void cli_error(const char *file, const struct error *error);

/* The same, with `warning:`. */
void cli_warning(const char *file, const struct error *warning);

/* Prints an error that is in no file, with a pointer to --help if its code is "usage". Returns
 * STATUS_BAD_INPUT for a position that was refused, and otherwise STATUS_FAILED. */
enum status cli_fail(const struct cli *cli, const struct error *error);

/* The status for a fault of a file: STATUS_FAILED where it could not be read at all. */
enum status cli_file_status(const struct error *error);

/* Prints a fault of a file, and returns its status. */
enum status cli_refuse_file(const char *path, const struct error *error);

/* `cli_refuse_file` for an operand GAME|FILE, which may be a game's name that was mistyped. */
enum status cli_refuse_game_or_file(const char *operand, const struct error *error);

/* Reads a game's name. Fails with the code "usage". */
bool cli_parse_game(const char *text, const struct game **game, struct error *error);

/* Finds the game and the position that --game, --position and --size stand for: the game's start
 * where they give no position. Fails if none of them tells the game. */
bool cli_position(const struct cli *cli, const struct game **game, struct position *position,
                  struct error *error);

/* Prints any warning that the tables hold, and closes them. Accepts NULL. */
void cli_close_endgames(struct endgames *tables);

/* The stream for `progress_begin`: standard error if it is a terminal, or else NULL. */
FILE *cli_progress_stream(void);

/* From now on, Ctrl-C and SIGTERM set the returned flag. A second one ends the program. */
atomic_bool *cli_catch_interrupt(void);

#endif
