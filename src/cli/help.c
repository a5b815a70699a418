#include "cli/help.h"

#include "base/words.h"
#include "games/games.h"

#include <string.h>

static const struct command *const commands[] = {
    &play_command,   &replay_command,     &learn_command,   &puzzle_command, &drill_command,
    &stats_command,  &check_command,      &convert_command, &find_command,   &run_command,
    &review_command, &analyze_command,    &explain_command, &hint_command,   &opening_command,
    &solve_command,  &endgames_command,   &moves_command,   &perft_command,  &engine_command,
    &match_command,  &tournament_command, &bench_command,
};

const struct option_spec common_options[] = {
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

const struct command *command_find(const char *name, struct error *error)
{
    struct nearest nearest = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        nearest_offer(&nearest, commands[i]->name);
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
          "Play and study Breakthrough and checkers. With no command, resume the last game.\n"
          "\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-12s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nOptions of every command:\n", stream);
    options_write_help(stream, common_options);
    fputs("\n'backrank COMMAND --help' tells more. A FILE may be - for standard input.\n"
          "Exit status: 0 all well, 1 the input is wrong, 2 the work could not be done.\n",
          stream);
}

void help_write(FILE *stream, const struct command *command)
{
    if (!command) {
        write_overview(stream);
        return;
    }
    fprintf(stream, "Usage: backrank %s %s%s[OPTION]...\n%s.\n", command->name,
            command->operands ? command->operands : "", command->operands ? " " : "",
            command->summary);
    if (command->details)
        fprintf(stream, "\n%s", command->details);
    fputs("\nOptions:\n", stream);
    options_write_help(stream, command->options);
    options_write_help(stream, common_options);
}
