/* The commands of backrank-train, the program that makes Backrank's weights and puzzles. */
#ifndef BACKRANK_TRAIN_TRAIN_H
#define BACKRANK_TRAIN_TRAIN_H

#include "base/options.h"
#include "core/game.h"

/* One run of a command, with the options that all of them take already read. */
struct train_task {
    struct options options;
    const struct game *game; /* --game */
    uint64_t seed;           /* --seed, or a fresh one */
    int threads;             /* --threads, or every core */
};

struct task_command {
    const char *name;
    const char *operands; /* as help shows them, or "" */
    const char *summary;
    const struct option_spec *options;
    bool (*run)(const struct train_task *task, struct error *error);
};

extern const struct task_command selfplay_command;
extern const struct task_command fit_command;
extern const struct task_command tune_command;
extern const struct task_command mine_command;
extern const struct task_command audit_command;
extern const struct task_command book_command;
extern const struct task_command check_book_command;

#endif
