#include "repl/complete.h"

#include "games/games.h"
#include "repl/command.h"

#include <string.h>
#include <strings.h>

static void offer_part(struct matches *matches, const char *word, size_t length)
{
    const size_t typed = strlen(matches->typed);
    if (matches->count < MAX_MATCHES && typed <= length &&
        strncasecmp(word, matches->typed, typed) == 0)
        snprintf(matches->words[matches->count++], MOVE_TEXT_SIZE, "%.*s", (int)length, word);
}

static void offer(struct matches *matches, const char *word)
{
    offer_part(matches, word, strlen(word));
}

static void offer_choices(struct matches *matches, const char *choices)
{
    while (choices && *choices != '\0') {
        const size_t length = strcspn(choices, "|");
        offer_part(matches, choices, length);
        choices += length + (choices[length] == '|');
    }
}

static void offer_commands(const struct repl *repl, struct matches *matches)
{
    for (int i = 0; repl->groups[i]; i++)
        for (const struct prompt_command *row = repl->groups[i]->commands; row->name; row++)
            offer(matches, row->name);
}

static void offer_games(struct matches *matches)
{
    for (int i = 0; i < GAME_COUNT; i++)
        offer(matches, games_at(i)->name);
}

/* Offers the legal moves, or only the squares that they start from. */
static void offer_moves(const struct repl *repl, bool whole, struct matches *matches)
{
    const struct game *game = session_game(repl->midend.board);
    struct move_list list;
    session_moves(repl->midend.board, NULL, &list);
    for (int i = 0; i < list.count; i++) {
        if (whole)
            offer(matches, move_name(game, list.moves[i]).text);
        else if (i == 0 || list.moves[i].from != list.moves[i - 1].from)
            offer(matches, square_name(game, list.moves[i].from).text);
    }
}

static void complete_first_word(const struct repl *repl, struct matches *matches)
{
    if (midend_is_choosing(&repl->midend))
        offer_games(matches);
    else
        offer_moves(repl, true, matches);
    /* On an empty line the moves alone are more use than a screenful of everything. */
    if (matches->typed[0] != '\0' || matches->count == 0)
        offer_commands(repl, matches);
}

void complete_word(const struct repl *repl, const char *line, size_t start, const char *word,
                   struct matches *matches)
{
    matches->typed = word;
    matches->files = false;
    matches->count = 0;
    const size_t indent = strspn(line, " \t");
    if (start <= indent) {
        complete_first_word(repl, matches);
        return;
    }
    char name[MOVE_TEXT_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(line + indent, " \t"), line + indent);
    const struct prompt_command *command = prompt_command_find(repl, name);
    if (!command)
        return;
    offer_choices(matches, command->choices);
    matches->files = command->completion == COMPLETE_FILES;
    if (command->completion == COMPLETE_COMMANDS)
        offer_commands(repl, matches);
    else if (command->completion == COMPLETE_GAMES)
        offer_games(matches);
    else if (command->completion == COMPLETE_SQUARES)
        offer_moves(repl, false, matches);
}
