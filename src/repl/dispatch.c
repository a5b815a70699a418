#include "repl/dispatch.h"

#include "base/text.h"
#include "games/games.h"
#include "record/typed.h"
#include "repl/arguments.h"
#include "repl/command.h"
#include "repl/commands/analysis.h"
#include "repl/entry.h"
#include "repl/games.h"
#include "repl/paste.h"

#include <string.h>
#include <strings.h>

static bool run_command(struct repl *repl, const struct prompt_command *command,
                        const struct arguments *arguments, struct error *error)
{
    const struct call call = {
        .command = command,
        .count = arguments->count,
        .words = arguments->words,
        .rest = arguments->rest,
        .repl = repl,
        .midend = &repl->midend,
        .board = repl->midend.board,
        .screen = &repl->screen,
        .error = error,
    };
    repl->last_command = command;
    entry_drop_piece(repl);
    const bool fits = command->most == FREE_TEXT || call.count <= command->most;
    return fits ? command->run(&call) : call_refuse_usage(&call);
}

/* The command that a line begins with, or NULL; and what follows its name. */
static const struct prompt_command *leading_command(const struct repl *repl, const char *line,
                                                    const char **rest)
{
    const char *start = text_skip_spaces(line);
    const char *end = start;
    while (*end != '\0' && text_space(end) == 0 && !strchr("\r\n", *end))
        end++;
    struct word name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)(end - start), start);
    *rest = text_skip_spaces(end);
    return prompt_command_find(repl, name.text);
}

static bool run_with_text(struct repl *repl, const struct prompt_command *command, const char *text,
                          struct error *error)
{
    struct arguments arguments = {.rest = arguments.line};
    if (strlen(text) >= sizeof arguments.line)
        return error_set(error, "limit", "A line is limited to %d bytes.", LINE_SIZE - 1);
    memcpy(arguments.line, text, text_trim(text, strlen(text)));
    return run_command(repl, command, &arguments, error);
}

/* An activity that takes text leaves only these to the rest of the prompt. */
static bool is_for_activity(const struct repl *repl, const struct prompt_command *command)
{
    for (const struct prompt_command *own = repl->activity->commands->commands; own->name; own++)
        if (own == command)
            return false;
    return !command || words_choice("board|flip|display|pieces|numbers|mouse|rules|help|quit",
                                    command->name) < 0;
}

/* The game that the welcome's question is answered with, by its number or the start of its name. */
static const struct game *game_offered_as(const char *line)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        const bool numbered = line[0] == '1' + i && line[1] == '\0';
        if (numbered || strncasecmp(line, games_at(i)->name, strlen(line)) == 0)
            return games_at(i);
    }
    return NULL;
}

static const struct game *game_opened_by(const char *line)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        const struct game *game = games_at(i);
        struct move move;
        struct error illegal;
        if (move_read(game, &game->rules.start, line, strlen(line), &move, &illegal))
            return game;
    }
    return NULL;
}

/* A first move chooses its game too. */
static bool run_move(struct repl *repl, const struct arguments *arguments, struct error *error)
{
    if (!strpbrk(arguments->name, "0123456789"))
        return prompt_command_unknown(repl, arguments->name, error);
    if (midend_is_choosing(&repl->midend)) {
        const struct game *game = game_opened_by(arguments->line);
        if (!game && !repl_is_script(repl))
            return error_set(error, "usage", "First choose a game, by its number or its name.");
        if (game && !repl_start(repl, game, NULL, error))
            return false;
    }
    return entry_take_text(repl, arguments->line, error);
}

static bool run_words(struct repl *repl, const char *line, struct error *error)
{
    const char *rest = NULL;
    const struct prompt_command *named = leading_command(repl, line, &rest);
    struct arguments arguments;
    if (!arguments_split(line, named ? named->most : 0, &arguments, error))
        return false;
    if (arguments.line[0] == '\0') {
        const char *enter = repl->activity->enter;
        const struct prompt_command *last =
            enter ? prompt_command_find(repl, enter) : repl->last_command;
        const bool repeat =
            last && (enter || last->repeats) && line[0] == '\0' && !repl_is_script(repl);
        return !repeat || run_command(repl, last, &arguments, error);
    }
    const struct game *game = games_find(arguments.line);
    if (!game && midend_is_choosing(&repl->midend))
        game = game_offered_as(arguments.line);
    const struct prompt_command *command = game ? NULL : prompt_command_find(repl, arguments.name);
    repl->last_command = NULL;
    if (repl->activity->take_text && is_for_activity(repl, command))
        return repl->activity->take_text(repl, arguments.line, error);
    if (command)
        return run_command(repl, command, &arguments, error);
    return game ? repl_open_play(repl, game, NULL, error) : run_move(repl, &arguments, error);
}

static bool run_any(struct repl *repl, const char *line, struct error *error)
{
    const char *rest = NULL;
    const struct prompt_command *command = leading_command(repl, line, &rest);
    if (repl->activity->take_text)
        return run_words(repl, line, error);
    if (command && command->most == FREE_TEXT)
        return run_with_text(repl, command, rest, error);
    if (repl_is_script(repl))
        return run_words(repl, line, error);
    if (typed_is_game(line))
        return paste_game(repl, line, error);
    /* Any other numbered moves go on from the board. */
    const size_t number = move_number_length(text_skip_spaces(line));
    if (number > 0 && *text_skip_spaces(text_skip_spaces(line) + number) != '\0')
        return run_with_text(repl, prompt_command_find(repl, "line"), line, error);
    return run_words(repl, line, error);
}

bool dispatch_line(struct repl *repl, const char *line, struct error *error)
{
    return run_any(repl, line, error) && analysis_serve_script(repl, error);
}

bool dispatch_takes_whole(const struct repl *repl, const char *lines)
{
    const char *rest = NULL;
    const struct prompt_command *command = leading_command(repl, lines, &rest);
    if (repl->activity->take_text)
        return false;
    if (!command || words_choice("line|setup", command->name) < 0)
        return typed_is_game(lines);
    for (const char *line = strpbrk(lines, "\r\n"); line; line = strpbrk(line + 1, "\r\n"))
        if (leading_command(repl, line + 1, &rest))
            return false;
    return true;
}
