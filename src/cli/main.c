/* The table of commands, the help that is drawn from it, and `main`. */
#include "base/file.h"
#include "base/random.h"
#include "base/source.h"
#include "base/text.h"
#include "base/words.h"
#include "cli/cli.h"
#include "games/games.h"
#include "repl/tty.h"
#include "view/palette.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GROUP_SIZE = 8
};

/* In the order of help. A group's commands end with NULL. */
static const struct group {
    const char *title;
    const struct command *commands[GROUP_SIZE];
} groups[] = {
    {"Playing", {&play_command, &replay_command, &stats_command}},
    {"Practising", {&learn_command, &puzzle_command, &drill_command}},
    {"Studying a game or a position",
     {&review_command, &hint_command, &explain_command, &analyze_command, &opening_command,
      &solve_command, &endgames_command}},
    {"Files of games", {&find_command, &check_command, &convert_command, &run_command}},
    {"For the authors of engines",
     {&moves_command, &perft_command, &engine_command, &match_command, &tournament_command,
      &bench_command}},
};

/* The options that every command takes. */
static const struct option_spec common_options[] = {
    {.name = "game", .value = "GAME", .help = "breakthrough or checkers, where nothing else tells"},
    {.name = "seed", .value = "N", .help = "make the computer's choices repeatable"},
    {.name = "color",
     .value = "auto|always|never",
     .help = "when to use colour; NO_COLOR turns auto off",
     .implied = "always"},
    {.name = "help", .help = "show this help", .letter = 'h'},
    {.name = "version", .help = "show the version"},
    {0},
};

/* The command of this name, or NULL with the error set. */
static const struct command *command_named(const char *name, struct error *error)
{
    struct nearest nearest = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const struct command *const *row = groups[i].commands; *row; row++) {
            if (strcmp((*row)->name, name) == 0)
                return *row;
            nearest_offer(&nearest, (*row)->name);
        }
    }
    error_set(error, "usage", "unknown command '%s'", name);
    if (games_find(name))
        error_append(error, "; did you mean 'play %s'?", name);
    else if (nearest.best)
        error_append(error, "; did you mean '%s'?", nearest.best);
    return NULL;
}

static void write_overview(FILE *stream)
{
    fputs("Usage: backrank [COMMAND] [OPTION]...\n"
          "Play and study Breakthrough and checkers. With no command, resume the last game.\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        fprintf(stream, "\n%s:\n", groups[i].title);
        for (const struct command *const *row = groups[i].commands; *row; row++)
            fprintf(stream, "  %-12s%s\n", (*row)->name, (*row)->summary);
    }
    fputs("\nOptions of every command:\n", stream);
    options_write_help(stream, common_options);
    fputs("\n'backrank COMMAND --help' tells more. A FILE may be - for standard input.\n"
          "Exit status: 0 all well, 1 the input is wrong, 2 the work could not be done.\n",
          stream);
}

/* Writes the help for a command, or with NULL, for the program. */
static void write_help(FILE *stream, const struct command *command)
{
    if (!command) {
        write_overview(stream);
        return;
    }
    const char *start = command->start == START_IS_UNUSED     ? ""
                        : command->start == START_IS_SEARCHED ? "[GAME] "
                                                              : "[GAME|FILE] ";
    fprintf(stream, "Usage: backrank %s %s%s%s[OPTION]...\n%s.\n", command->name, start,
            command->operands ? command->operands : "", command->operands ? " " : "",
            command->summary);
    if (command->details)
        fprintf(stream, "\n%s", command->details);
    fputs("\nOptions:\n", stream);
    options_write_help(stream, command->options);
    options_write_help(stream, common_options);
}

/* Reading the command line, and running the command */

/* In the order of the words of --color. */
enum color_choice {
    COLOR_AUTO,
    COLOR_ALWAYS,
    COLOR_NEVER
};

static bool terminal_wants_color(int colours)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && colours >= BASIC_COLOURS && !(no_color && *no_color) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool read_common_options(struct cli *cli, struct error *error)
{
    const char *game = options_text(&cli->options, "game");
    int color = COLOR_AUTO;
    cli->seed = random_fresh_seed();
    cli->json = options_has(&cli->options, "json");
    cli->encoding = options_text(&cli->options, "encoding");
    if (!source_check_encoding(cli->encoding, error) ||
        (game && !cli_parse_game(game, &cli->game, error)) ||
        !options_count(&cli->options, "seed", 0, UINT64_MAX, &cli->seed, error) ||
        !options_choice(&cli->options, "color", &color, error))
        return false;
    const int colours = tty_colours();
    palette_set_size(colours >= BASIC_COLOURS ? colours : FULL_PALETTE); /* for --color=always */
    cli->colour = color == COLOR_AUTO ? terminal_wants_color(colours) : color == COLOR_ALWAYS;
    return true;
}

static bool check_operands(const struct cli *cli, struct error *error)
{
    const struct command *command = cli->command;
    if (cli->options.operand_count < command->min_operands)
        return error_set(error, "usage", "%s needs %s", command->name, command->operands);
    if (cli->options.operand_count > command->max_operands)
        return error_set(error, "usage", "unexpected argument '%s'",
                         cli->options.operands[command->max_operands]);
    return true;
}

/* A command that added to a file as it read it would never reach the end. */
static bool check_inputs(const struct cli *cli, struct error *error)
{
    const char *operands = cli->command->operands;
    const bool reads =
        cli->command->start != START_IS_UNUSED || (operands && strstr(operands, "FILE"));
    for (int i = 0; i < cli->options.operand_count && reads; i++) {
        const char *path = cli->options.operands[i];
        struct stat output;
        for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
            if (file_is_open_as(path, stream) && fstat(stream, &output) == 0 && output.st_size > 0)
                return error_set(error, "cannot-write",
                                 "%s is both the input and where the output goes; to rewrite a "
                                 "file, name it with -o",
                                 strcmp(path, "-") == 0 ? "one file" : path);
    }
    return true;
}

/* Sets the command, unless none is named, and its options and operands. */
static bool read_command_line(struct cli *cli, int count, char **words, bool *help,
                              struct error *error)
{
    const int place = options_first_operand(common_options, count, words);
    *help = place < count && strcmp(words[place], "help") == 0;
    const int named = place + *help;
    if (named < count && !(cli->command = command_named(words[named], error)))
        return false;
    const struct command *command = cli->command ? cli->command : &resume_command;
    cli->options = (struct options){.tables = {command->options, common_options}};
    if (!options_parse(&cli->options, count, words, error))
        return false;
    *help = *help || options_has(&cli->options, "help");
    if (cli->command) {
        cli->options.operands++;
        cli->options.operand_count--;
    }
    return true;
}

/* A position that the game's history has drawn is still worth a look, and so is taken alone. */
static enum status read_start(struct cli *cli)
{
    struct error error;
    const enum status status = cli_read_line(cli, &cli->line);
    if (status != STATUS_OK)
        return status;
    if (!cli_default_line(cli, &cli->line, &error))
        return cli_fail(cli, &error);
    const struct position position = *line_position(&cli->line);
    if (line_result(&cli->line) == RESULT_DRAW)
        line_begin(&cli->line, cli->line.game, &position);
    return STATUS_OK;
}

static enum status run(int count, char **words)
{
    struct cli cli = {0};
    struct error error;
    bool help = false;
    if (!read_command_line(&cli, count, words, &help, &error))
        return cli_fail(&cli, &error);
    if (options_has(&cli.options, "version")) {
        puts("backrank " PACKAGE_VERSION "\n"
             "Copyright (C) 2026-2027 the Backrank authors\n"
             "License GPLv3+: GNU GPL version 3 or later <https://gnu.org/licenses/gpl.html>.\n"
             "This is free software: you are free to change and redistribute it.\n"
             "There is NO WARRANTY, to the extent permitted by law.");
        return STATUS_OK;
    }
    if (help) {
        write_help(stdout, cli.command);
        return STATUS_OK;
    }
    if (!cli.command)
        cli.command = &resume_command;
    if (!read_common_options(&cli, &error) || !check_inputs(&cli, &error) ||
        !cli_take_start(&cli, &error) || !check_operands(&cli, &error))
        return cli_fail(&cli, &error);
    enum status status = cli.command->start == START_IS_READ ? read_start(&cli) : STATUS_OK;
    if (status == STATUS_OK)
        status = cli.command->run(&cli);
    line_free(&cli.line);
    return status;
}

static bool flush_output(struct error *error)
{
    if (fflush(stdout) != 0)
        return error_set(error, "io", "cannot write to standard output: %s", strerror(errno));
    return !ferror(stdout) || error_set(error, "io", "cannot write to standard output");
}

int main(int argc, char **argv)
{
    file_hold_standard_streams();
    text_keep_ascii_case();
    /* A file that outgrows its limit is then a failed write, which every writer handles. */
    signal(SIGXFSZ, SIG_IGN);
    const enum status status = run(argc - 1, argv + 1);
    struct error error;
    if (flush_output(&error))
        return (int)status;
    cli_error(NULL, &error);
    return STATUS_FAILED;
}
