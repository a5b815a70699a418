#include "base/file.h"
#include "base/machine.h"
#include "base/random.h"
#include "base/words.h"
#include "games/games.h"
#include "train/train.h"

#include <signal.h>
#include <string.h>

enum {
    STATUS_FAILED = 2
};

static const struct task_command *const commands[] = {
    &selfplay_command, &fit_command,  &tune_command,      &mine_command,
    &audit_command,    &book_command, &check_book_command};

static const struct option_spec common_options[] = {
    {.name = "game", .value = "GAME", .help = "breakthrough or checkers; required"},
    {.name = "seed", .value = "N", .help = "repeat the random choices of an earlier run"},
    {.name = "threads", .value = "N", .help = "how many to use; every core by default"},
    {0},
};

static void write_help(FILE *stream)
{
    (void)fputs("Usage: backrank-train COMMAND [OPTION]...\n\n", stream);
    options_write_help(stream, common_options);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const struct task_command *command = commands[i];
        (void)fprintf(stream, "\n%s %s\n  %s.\n", command->name, command->operands,
                      command->summary);
        options_write_help(stream, command->options);
    }
}

static bool run(const struct task_command *command, int count, char **words, struct error *error)
{
    struct train_task task = {.options.tables = {common_options, command->options},
                              .seed = random_fresh_seed(),
                              .threads = machine_cores()};
    if (!options_parse(&task.options, count, words, error) ||
        !options_count(&task.options, "seed", 0, UINT64_MAX, &task.seed, error) ||
        !options_int(&task.options, "threads", 1, MAX_PARALLEL_THREADS, &task.threads, error))
        return false;
    const char *name = options_text(&task.options, "game");
    task.game = name != NULL ? games_find(name) : NULL;
    if (task.game == NULL)
        return error_set(error, "usage", "Name one of the games with --game.");
    return command->run(&task, error);
}

int main(int argc, char **argv)
{
    file_hold_standard_streams();
    (void)signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; argc > 1 && i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i]->name) != 0)
            continue;
        struct error error;
        if (run(commands[i], argc - 2, argv + 2, &error))
            return 0;
        (void)fprintf(stderr, "backrank-train: error: %s\n", error.message);
        return STATUS_FAILED;
    }
    const bool asked = argc == 2 && strcmp(argv[1], "--help") == 0;
    write_help(asked ? stdout : stderr);
    return asked ? 0 : STATUS_FAILED;
}
