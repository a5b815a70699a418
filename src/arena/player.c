#include "arena/player.h"

#include "engine/network.h"
#include "opening/book.h"

#include <assert.h>

static bool make_engine(struct player *player, const struct game *game, struct error *error)
{
    const struct entrant *entrant = player->entrant;
    if (entrant->weights && !(player->network = network_load(entrant->weights, error)))
        return false;
    player->engine = engine_new(game, DEFAULT_HASH_MEGABYTES, error);
    if (!player->engine)
        return false;
    engine_use_network(player->engine, player->network);
    if (entrant->endgame_pieces > 0)
        engine_use_endgames(player->engine, player->plan->tables, entrant->endgame_pieces);
    return true;
}

static bool ready_bot(struct player *player, const struct fixture *fixture, enum side side,
                      struct error *error)
{
    const struct match_plan *plan = player->plan;
    const struct bot_setup setup = {
        .timeout = plan->timeout, .log = plan->log, .stop = player->stop};
    if (!player->bot && !(player->bot = entrant_new_bot(player->entrant, setup)))
        return false;
    bot_set_label(player->bot, "game %d %s %s", fixture->number, side_name(side),
                  player->entrant->name);
    return bot_new_game(player->bot, match_opening(plan, fixture),
                        random_below(&player->random, INT32_MAX), error);
}

bool player_new_game(struct player *player, const struct fixture *fixture, enum side side,
                     uint64_t seed, struct error *error)
{
    const struct entrant *entrant = match_entrant(player->plan, fixture, side);
    if (entrant != player->entrant)
        player_leave(player);
    player->entrant = entrant;
    player->random = (struct random){seed};
    if (entrant->kind == ENTRANT_BOT)
        return ready_bot(player, fixture, side, error);
    if (entrant->kind == ENTRANT_RANDOM)
        return true;
    if (!player->engine && !make_engine(player, match_opening(player->plan, fixture)->game, error))
        return false;
    engine_clear(player->engine);
    return true;
}

static struct move searched_move(struct player *player, const struct line *line,
                                 const struct time_control *clocks)
{
    const struct entrant *entrant = player->entrant;
    const bool limited = entrant_is_expert(entrant);
    struct search_request request = {.level = entrant->level,
                                     .seconds = limited ? entrant->seconds : 0,
                                     .nodes = limited ? entrant->nodes : 0,
                                     .threads = entrant->threads,
                                     .seed = random_next(&player->random),
                                     .playing = true,
                                     .classic = entrant->classic,
                                     .stop = player->stop};
    if (clocks)
        time_control_limit(&clocks[line_position(line)->turn], &request);
    struct search_result result;
    const struct book book = book_built_in(line->game);
    if (!entrant->book || !book_answer(&book, line, &request, &result))
        engine_search(player->engine, line, &request, &result);
    assert(result.line_count > 0);
    return result.lines[0].moves[0];
}

bool player_move(struct player *player, const struct line *line, const struct time_control *clocks,
                 struct move *move, struct error *error)
{
    const struct entrant *entrant = player->entrant;
    assert(line_ending(line) == ENDING_NONE);
    if (entrant->kind == ENTRANT_BOT) {
        const struct move_limits limits = {entrant->seconds, entrant->nodes, clocks,
                                           player->plan->margin};
        return bot_move(player->bot, line, &limits, move, error);
    }
    *move = entrant->kind == ENTRANT_RANDOM ? line_random_move(line, &player->random)
                                            : searched_move(player, line, clocks);
    return true;
}

void player_leave(struct player *player)
{
    bot_free(player->bot);
    engine_free(player->engine);
    network_free(player->network);
    *player = (struct player){.plan = player->plan, .stop = player->stop};
}
