#include "arena/entrant.h"

#include <assert.h>
#include <strings.h>

bool entrant_parse(const char *text, struct entrant *entrant, struct error *error)
{
    *entrant = (struct entrant){.name = text,
                                .kind = ENTRANT_LEVEL,
                                .level = LEVEL_EXPERT,
                                .classic = strcasecmp(text, "classic") == 0,
                                .command = bot_command(text),
                                .threads = 1,
                                .endgame_pieces = ANY_ENDGAME_PIECES};
    if (entrant->command)
        entrant->kind = ENTRANT_BOT;
    else if (strcasecmp(text, "random") == 0)
        entrant->kind = ENTRANT_RANDOM;
    else if (!entrant->classic && !level_parse(text, &entrant->level))
        return error_set(error, "usage",
                         "'%s' is not a player; choose easy, medium, hard, expert, a level from 1 "
                         "to 20, classic, random or " BOT_PREFIX "COMMAND",
                         text);
    return true;
}

struct bot *entrant_new_bot(const struct entrant *entrant, struct bot_setup setup)
{
    assert(entrant->kind == ENTRANT_BOT);
    setup.command = entrant->command;
    struct bot *bot = bot_new(&setup);
    if (!bot)
        return NULL;
    if (entrant->threads > 1)
        bot_add_option(bot, "Threads=%d", entrant->threads);
    if (entrant->weights)
        bot_add_option(bot, "EvalFile=%s", entrant->weights);
    if (entrant->endgame_pieces != ANY_ENDGAME_PIECES)
        bot_add_option(bot, "EndgamePieces=%d", entrant->endgame_pieces);
    if (entrant->book)
        bot_add_option(bot, "OwnBook=true");
    for (int i = 0; i < entrant->option_count; i++)
        bot_add_option(bot, "%s", entrant->options[i]);
    return bot;
}

bool entrant_blame(const struct entrant *entrant, struct error *error)
{
    const struct error cause = *error;
    return error_set(error, cause.code, "%.200s %s", entrant->name, cause.message);
}
