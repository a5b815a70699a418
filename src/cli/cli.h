/* What a command is, and what the commands share. */
#ifndef BACKRANK_CLI_CLI_H
#define BACKRANK_CLI_CLI_H

#include "base/options.h"
#include "core/endgames.h"
#include "record/read/reader.h"
#include "view/screen.h"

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
    const struct game *game; /* --game or the first word, or NULL */
    const char *file;        /* the first word, where that is the game to start from; or NULL */
    struct line line;        /* to the position, with START_IS_READ */
    const char *encoding;    /* --encoding, where the command has it; or NULL */
    uint64_t seed;           /* --seed, or a fresh one */
    bool colour;             /* whether to colour standard output */
    bool json;               /* --json, where the command has it */
};

/* How a command takes a position. With any but the first, its first word may be a game's name. */
enum start_use {
    START_IS_UNUSED,
    START_IS_READ,     /* before it runs; the first word may also be a file */
    START_IS_OPTIONAL, /* the same words, which the command reads itself if it needs them */
    START_IS_SEARCHED  /* its operands are files, in the first of which --number and --ply point */
};

/* One row gives dispatch, help, the manual page and completion. */
struct command {
    const char *name;
    const char *operands; /* as help shows them, such as "FILE..." or "[GAME|FILE]"; or NULL */
    int min_operands;
    int max_operands;     /* INT_MAX for no limit */
    enum start_use start; /* its words come before the operands, and are not among them */
    const char *summary;  /* up to 64 columns, with a capital and no final stop */
    const char *details;  /* lines of up to 80 columns, each ended; or NULL */
    const struct option_spec *options; /* beside --game, --seed, --color and --help; or NULL */
    /* `main` flushes standard output afterwards, and reports a failed write. */
    enum status (*run)(const struct cli *cli);
};

/* Rows that several commands have. */
/* clang-format off */
#define OPTION_JSON {.name = "json", .help = "print one JSON object a line"}
#define OPTION_ENCODING {.name = "encoding", .value = "NAME", .help = "read files in this encoding, such as WINDOWS-1251"}
#define OPTIONS_IN_FILE \
    {.name = "number", .value = "N", .help = "the game of FILE to take the position from (1)"}, \
    {.name = "ply", .value = "N", .help = "take it after this many plies, not at the end"}
#define OPTIONS_OF_LINE \
    {.name = "position", .value = "POSITION", .help = "start from this position"}, \
    {.name = "size", .value = "SIZE", .help = "a smaller board, as files x ranks: 5x6"}, \
    OPTIONS_IN_FILE, \
    {.name = "after", .value = "MOVES", .help = "play these first, from there or from the start"}
#define OPTIONS_OF_START OPTIONS_OF_LINE, OPTION_ENCODING
#define OPTION_KEEP_GOING {.name = "keep-going", .help = "in a script, go on after a refused line"}
#define OPTION_DISPLAY {.name = "display", .value = DISPLAY_CHOICES, .help = "keep the board in place, scroll, or use words"}
/* clang-format on */

/* The commands, by their files. `resume_command` is run when none is named. */
extern const struct command play_command, resume_command, replay_command; /* play.c */
extern const struct command learn_command, puzzle_command, drill_command,
    stats_command;                                                        /* practice.c */
extern const struct command check_command, convert_command, find_command; /* records.c */
extern const struct command analyze_command, explain_command, hint_command, opening_command,
    review_command;                                        /* analyze.c */
extern const struct command moves_command, perft_command;  /* perft.c */
extern const struct command engine_command, bench_command; /* engine.c */
extern const struct command solve_command, endgames_command, run_command, match_command,
    tournament_command; /* a file each */

/* Errors */

/* Prints `FILE:LINE:COLUMN: error: MESSAGE` on standard error, leaving out what is not known.
 * `file` is NULL for a fault that is in no file. */
void cli_error(const char *file, const struct error *error);

/* The same, with `warning:`. */
void cli_warning(const char *file, const struct error *warning);

/* Prints an error that is in no file, with a pointer to --help if its code is "usage". Returns
 * STATUS_BAD_INPUT for a position that was refused, and otherwise STATUS_FAILED. */
enum status cli_fail(const struct cli *cli, const struct error *error);

/* `cli_fail` for a fault of usage. */
enum status cli_usage(const struct cli *cli, const char *format, ...) PRINTF_LIKE(2, 3);

/* The status for a fault of a file: STATUS_FAILED where it could not be read at all. */
enum status cli_file_status(const struct error *error);

/* Prints a fault of a file, and returns its status. */
enum status cli_refuse_file(const char *path, const struct error *error);

/* `cli_refuse_file` for an operand GAME|FILE, which may be a game's name that was mistyped. */
enum status cli_refuse_game_or_file(const char *operand, const struct error *error);

/* Games, positions, ranges and moves on the command line */

/* Reads a game's name. Fails with the code "usage". */
bool cli_parse_game(const char *text, const struct game **game, struct error *error);

/* Takes a game's name and a file off the front of the operands, as the command's `start` allows. */
bool cli_take_start(struct cli *cli, struct error *error);

#define FILE_GIVES_START "a file gives its own start; leave out --position and --size"

/* Whether a position is given, by a file or by any of OPTIONS_OF_LINE. */
bool cli_has_start(const struct cli *cli);

/* Reads that position into a zeroed line, with the moves that led to it. The line stays so where
 * none is given. A fault is printed. */
enum status cli_read_line(const struct cli *cli, struct line *line);

/* The two halves of that: all but --after; and --after, which goes on from any line that is begun.
 */
enum status cli_read_start(const struct cli *cli, struct line *line);
enum status cli_read_after(const struct cli *cli, struct line *line);

/* Begins a line that is still zeroed at the game's start. Fails if nothing tells the game. */
bool cli_default_line(const struct cli *cli, struct line *line, struct error *error);

/* Reads --number, as "12" or "10-20". Without it the results are left alone. */
bool cli_number_range(const struct cli *cli, size_t *first, size_t *last, struct error *error);

/* Output, the prompt and Ctrl-C */

/* Prints a line that names a readable game and its players. */
void cli_print_heading(const struct cli *cli, const struct reading *reading);

struct repl;

/* Gives the prompt its game, or prints why it cannot. */
typedef enum status prompt_setup(const struct cli *cli, struct repl *repl);

/* Runs the prompt: on the terminal, or else on standard input as a script. */
enum status cli_open_prompt(const struct cli *cli, prompt_setup *set_up);

/* Prints any warning that the tables hold, and closes them. Accepts NULL. */
void cli_close_endgames(struct endgames *tables);

/* Standard output, as a screen of the usual width. */
struct surface cli_surface(const struct cli *cli);

/* The stream for `progress_begin`: standard error if it is a terminal, or else NULL. */
FILE *cli_progress_stream(void);

/* From now on, Ctrl-C and SIGTERM set the returned flag. A second one ends the program. */
atomic_bool *cli_catch_interrupt(void);

#endif
