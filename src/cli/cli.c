#include "cli/cli.h"

#include "base/source.h"
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "games/games.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void diagnose(const char *file, const char *kind, const struct error *error)
{
    /* Where both streams go to one place, keep them in order. */
    fflush(stdout);
    const struct safe_text name = text_safe(file ? file : "backrank");
    if (file && error->line && error->column)
        fprintf(stderr, "%s:%zu:%zu: %s: %s\n", name.text, error->line, error->column, kind,
                error->message);
    else if (file && error->line)
        fprintf(stderr, "%s:%zu: %s: %s\n", name.text, error->line, kind, error->message);
    else
        fprintf(stderr, "%s: %s: %s\n", name.text, kind, error->message);
}

void cli_error(const char *file, const struct error *error)
{
    diagnose(source_error_names_file(error) ? NULL : file, "error", error);
}

void cli_warning(const char *file, const struct error *warning)
{
    diagnose(file, "warning", warning);
}

enum status cli_fail(const struct cli *cli, const struct error *error)
{
    cli_error(NULL, error);
    if (error_is(error, "usage")) {
        const bool named = cli->command && cli->command != &resume_command;
        fprintf(stderr, "Try 'backrank %s%s--help'.\n", named ? cli->command->name : "",
                named ? " " : "");
    }
    return error_is(error, "bad-position") || error_is(error, "other-game") ? STATUS_BAD_INPUT
                                                                            : STATUS_FAILED;
}

enum status cli_file_status(const struct error *error)
{
    const bool unread = error_is(error, "cannot-read") || error_is(error, "no-memory");
    return unread ? STATUS_FAILED : STATUS_BAD_INPUT;
}

enum status cli_refuse_file(const char *path, const struct error *error)
{
    cli_error(path, error);
    return cli_file_status(error);
}

enum status cli_refuse_game_or_file(const char *operand, const struct error *error)
{
    struct error refusal = *error;
    struct nearest nearest = {.typed = operand};
    games_offer(&nearest);
    if (nearest.best && error_is(error, "cannot-read"))
        error_append(&refusal, "; did you mean the game '%s'?", nearest.best);
    return cli_refuse_file(operand, &refusal);
}

bool cli_parse_game(const char *text, const struct game **game, struct error *error)
{
    *game = games_find(text);
    if (*game)
        return true;
    error_set(error, "usage", "'%s' is not a game; choose ", text);
    games_append_names(error, "", "");
    return false;
}

static bool read_position(const char *text, const struct game **game, struct position *position,
                          struct error *error)
{
    const struct game *fitting = games_for_position(text);
    if (*game && fitting && fitting != *game)
        return error_set(error, "bad-position", "that is a position of %s, not of %s",
                         fitting->name, (*game)->name);
    if (!*game)
        *game = fitting;
    if (*game)
        return (*game)->notation.read_position(text, position, error);
    error_set(error, "bad-position", "'%.80s' is not a position; write one like ", text);
    for (int i = 0; i < GAME_COUNT; i++)
        error_append(error, "%s'%s'", words_joint(i, GAME_COUNT, " or "),
                     position_name(games_at(i), &games_at(i)->rules.start).text);
    return false;
}

/* Without a game, takes the first that has a board of this size. */
static bool read_size(const char *text, const struct game **game, struct position *position,
                      struct error *error)
{
    int files = 0;
    int ranks = 0;
    if (!words_size(text, &files, &ranks, error))
        return false;
    if (*game)
        return (*game)->rules.start_sized(files, ranks, position, error);
    for (int i = 0; i < GAME_COUNT; i++) {
        struct error later;
        *game = games_at(i);
        if ((*game)->rules.start_sized(files, ranks, position, i == 0 ? error : &later))
            return true;
    }
    return false;
}

bool cli_position(const struct cli *cli, const struct game **game, struct position *position,
                  struct error *error)
{
    const char *text = options_text(&cli->options, "position");
    const char *size = options_text(&cli->options, "size");
    *game = cli->game;
    if (text && size)
        return error_set(error, "usage", "a position gives its own size; leave out --size");
    if (text)
        return read_position(text, game, position, error);
    if (size)
        return read_size(size, game, position, error) || options_blame("size", error);
    if (!*game) {
        error_set(error, "usage", "say which game, with ");
        games_append_names(error, "--game ", "");
        return false;
    }
    *position = (*game)->rules.start;
    return true;
}

void cli_close_endgames(struct endgames *tables)
{
    struct error warning;
    while (endgames_take_warning(tables, &warning))
        cli_warning(NULL, &warning);
    endgames_close(tables);
}

FILE *cli_progress_stream(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0) ? stderr : NULL;
}

static atomic_bool interrupted;

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    interrupted = true;
}

atomic_bool *cli_catch_interrupt(void)
{
    const struct sigaction action = {.sa_handler = note_interrupt,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &interrupted;
}
