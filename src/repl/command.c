/* Finding a command among the prompt's rows, and reading its operands. */
#include "repl/prompt.h"

#include "base/words.h"
#include "games/games.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct prompt_command *find_in(const struct command_group *group, const char *name)
{
    for (const struct prompt_command *row = group->commands; row->name; row++)
        if (strcasecmp(name, row->name) == 0 || (row->alias && strcasecmp(name, row->alias) == 0))
            return row;
    return NULL;
}

const struct prompt_command *prompt_command_find(const struct repl *repl, const char *name)
{
    const struct command_group *own = repl->activity->commands;
    const struct prompt_command *row = own ? find_in(own, name) : NULL;
    if (row)
        return row;
    for (int i = 0; !row && repl->groups[i]; i++)
        row = find_in(repl->groups[i], name);
    /* An activity that replaces a command replaces it under its alias too. */
    const struct prompt_command *replacement = own && row ? find_in(own, row->name) : NULL;
    return replacement ? replacement : row;
}

bool prompt_command_unknown(const struct repl *repl, const char *word, struct error *error)
{
    struct nearest nearest = {.typed = word};
    const struct prompt_command *taker = NULL; /* of which the word is an operand */
    for (int i = 0; repl->groups[i]; i++) {
        for (const struct prompt_command *row = repl->groups[i]->commands; row->name; row++) {
            nearest_offer(&nearest, row->name);
            if (!taker && row->choices && words_choice(row->choices, word) >= 0)
                taker = row;
        }
    }
    games_offer(&nearest);
    error_set(error, "unknown-command", "'%.40s' is not a command.", word);
    if (taker)
        error_append(error, " Did you mean `%s %s`?", taker->name, word);
    else if (nearest.best)
        error_append(error, " Did you mean `%s`?", nearest.best);
    else
        error_append(error, " Type `help` for the list.");
    return false;
}

bool call_refuse_usage(const struct call *call)
{
    const struct prompt_command *command = call->command;
    if (!command->operands)
        return error_set(call->error, "usage", "Type `%s` alone.", command->name);
    return error_set(call->error, "usage", "Type it as `%s %s`.%s", command->name,
                     command->operands,
                     command->completion == COMPLETE_FILES ? " Quote a name that has spaces." : "");
}

bool call_read_switch(const struct call *call, bool *on)
{
    const int choice = call->count == 1 ? words_choice("off|on", call->words[0]) : -1;
    if (choice < 0)
        return call_refuse_usage(call);
    *on = choice == 1;
    return true;
}

bool call_read_time(const struct call *call, double *seconds)
{
    return call->count == 0 || words_time(call->words[0], seconds, call->error);
}

bool call_read_game(const struct call *call, const char *word, const struct game **game)
{
    *game = games_find(word);
    if (*game)
        return true;
    error_set(call->error, "usage", "'%.40s' is not a game. Choose ", word);
    games_append_names(call->error, "`", "`");
    error_append(call->error, ".");
    return false;
}

/* A lone dash is a name like any other, since standard input is taken. */
bool call_read_path(const struct call *call, const char *word, char path[FILE_PATH_SIZE])
{
    const char *home = getenv("HOME");
    if (home && strncmp(word, "~/", 2) == 0)
        return file_join(path, home, word + 2, call->error);
    snprintf(path, FILE_PATH_SIZE, "%s", strcmp(word, "-") == 0 ? "./-" : word);
    return true;
}

bool call_expect_game(const struct call *call)
{
    return !midend_is_choosing(call->midend) || repl_is_script(call->repl) ||
           error_set(call->error, "usage", "First choose a game, by its number or its name.");
}

bool call_begin_editing(const struct call *call)
{
    struct midend *midend = call->midend;
    if (call->board != &midend->game)
        return error_set(call->error, "usage", "`%s` is for games. `resume` returns to yours.",
                         call->command->name);
    if (!call_expect_game(call))
        return false;
    midend->has_game = true;
    return session_keep_review(call->board, true, call->error);
}
