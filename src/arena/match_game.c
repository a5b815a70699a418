#include "arena/match_game.h"

#include "base/machine.h"
#include "base/memory.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* The fewest repeats in a row that end a test, since players who vary also repeat by chance. */
    LEAST_REPEATED_PAIRS = 32
};

const struct line *match_opening(const struct match_plan *plan, const struct fixture *fixture)
{
    assert(plan->openings->count > 0);
    return &plan->openings->lines[fixture->round % plan->openings->count];
}

enum side match_first_side(const struct match_plan *plan, const struct fixture *fixture)
{
    const enum side first_mover = match_opening(plan, fixture)->game->rules.start.turn;
    return fixture->swapped ? side_other(first_mover) : first_mover;
}

const struct entrant *match_entrant(const struct match_plan *plan, const struct fixture *fixture,
                                    enum side side)
{
    return &plan->entrants[fixture->entrants[side != match_first_side(plan, fixture)]];
}

static int seat_of(const struct match_game *game, enum side side)
{
    return side != game->first_side;
}

static void time_used_add(struct time_used *total, const struct time_used *part)
{
    total->moves += part->moves;
    total->seconds += part->seconds;
    total->longest = fmax(total->longest, part->longest);
}

/* Turns a player's failure into a lost game where it is one, and otherwise fails. */
static bool judge_failure(const struct player *player, enum side side, struct match_game *game,
                          struct error *error)
{
    const bool late = error_is(error, "flagged");
    if (player->bot || late)
        entrant_blame(player->entrant, error);
    if (!late && !bot_is_at_fault(error))
        return false;
    game->forfeit = *error;
    game->evidence = player->bot ? bot_evidence(player->bot, &game->line) : NULL;
    game->result = result_win_for(side_other(side));
    return true;
}

static bool is_on_clock(const struct entrant *entrant)
{
    return entrant->clock.seconds > 0 &&
           (entrant->kind == ENTRANT_BOT || entrant_is_expert(entrant));
}

/* Gets a move and charges its time. An overdraft within the margin is carried forward. */
static bool timed_move(struct player *player, struct match_game *game,
                       struct time_control clocks[SIDES], struct move *move, struct error *error)
{
    const enum side turn = line_position(&game->line)->turn;
    const bool clocked = is_on_clock(player->entrant);
    const double started = machine_seconds();
    const bool moved = player_move(player, &game->line, clocked ? clocks : NULL, move, error);
    const double seconds = machine_seconds() - started;
    if (*player->stop)
        return error_set(error, "stopped", "was stopped");
    if (clocked && seconds >= clocks[turn].seconds + player->plan->margin &&
        (moved || error_is(error, "hung")))
        return error_set(error, "flagged", "lost on time: it used up the %.3f s on its clock",
                         fmax(0, clocks[turn].seconds));
    if (!moved)
        return false;
    if (clocked)
        clocks[turn].seconds += clocks[turn].increment - seconds;
    time_used_add(&game->used[seat_of(game, turn)], &(struct time_used){1, seconds, seconds});
    return true;
}

static bool play_moves(struct player players[SEATS], struct match_game *game, struct error *error)
{
    struct time_control clocks[SIDES];
    for (int side = 0; side < SIDES; side++) {
        /* UCI wants both clocks, so a player with none is shown with the other's. */
        const int seat = seat_of(game, (enum side)side);
        clocks[side] =
            players[players[seat].entrant->clock.seconds > 0 ? seat : !seat].entrant->clock;
    }
    struct line *line = &game->line;
    while (line_ending(line) == ENDING_NONE && line->plies < RECORD_MAX_PLIES) {
        const enum side turn = line_position(line)->turn;
        struct player *player = &players[seat_of(game, turn)];
        struct move move;
        if (!timed_move(player, game, clocks, &move, error))
            return judge_failure(player, turn, game, error);
        line_play(line, move);
    }
    game->result = line_ending(line) == ENDING_NONE ? RESULT_DRAW : line_result(line);
    return true;
}

static bool play_fixture(struct player players[SEATS], struct match_game *game, struct error *error)
{
    const struct match_plan *plan = players[0].plan;
    const struct fixture *fixture = &game->fixture;
    assert(fixture->number > 0 && fixture->number <= schedule_last_number(&plan->schedule));
    game->first_side = match_first_side(plan, fixture);
    line_copy(&game->line, match_opening(plan, fixture));
    const enum side first_mover = game->line.game->rules.start.turn;
    for (int i = 0; i < SIDES; i++) {
        const enum side side = i == 0 ? first_mover : side_other(first_mover);
        struct player *player = &players[seat_of(game, side)];
        const uint64_t seed =
            bits_mix(bits_mix(plan->seed) + (uint64_t)(fixture->number * SIDES + i));
        if (!player_new_game(player, fixture, side, seed, error))
            return judge_failure(player, side, game, error);
    }
    return play_moves(players, game, error);
}

struct match_game *match_game_play(struct player players[SEATS], int number, struct error *error)
{
    struct match_game *game = xcalloc(1, sizeof *game);
    if (!game) {
        out_of_memory();
        return NULL;
    }
    schedule_fixture(&players[0].plan->schedule, number, &game->fixture);
    if (play_fixture(players, game, error))
        return game;
    match_game_free(game);
    return NULL;
}

void match_game_free(struct match_game *game)
{
    if (!game)
        return;
    line_free(&game->line);
    free(game->evidence);
    free(game);
}

bool match_record(const struct match_plan *plan, const struct match_game *game,
                  struct record *record, struct error *error)
{
    char number[sizeof "-2147483648"];
    snprintf(number, sizeof number, "%d", game->fixture.number);
    if (!record_from_line(record, &game->line, error))
        return false;
    record->result = game->result;
    bool sound =
        record_set_tag(record, MATCH_NUMBER_TAG, number) &&
        (!game->forfeit.code || record_set_tag(record, MATCH_FORFEIT_TAG, game->forfeit.message));
    for (int side = 0; sound && side < SIDES; side++)
        sound = record_set_text(&record->players[side],
                                match_entrant(plan, &game->fixture, (enum side)side)->name);
    if (!sound)
        record_free(record);
    return sound;
}

/* The opening's own moves are left out, since two openings may transpose. */
bool match_count(struct crosstable *table, const struct match_plan *plan,
                 const struct fixture *fixture, const struct line *line, enum result result,
                 bool forfeited)
{
    assert(result != RESULT_UNFINISHED);
    const bool won = result == result_win_for(match_first_side(plan, fixture));
    uint64_t moves = 0;
    for (int ply = match_opening(plan, fixture)->plies; ply <= line->plies; ply++)
        moves = bits_mix(moves + position_key(&line->steps[ply].position));
    return crosstable_add(table, fixture, result == RESULT_DRAW ? 1 : 2 * won, forfeited, moves);
}

bool match_totals_begin(struct match_totals *totals, const struct match_plan *plan)
{
    *totals = (struct match_totals){0};
    struct key_index seen = {0};
    bool sound = crosstable_begin(&totals->table, &plan->schedule);
    for (int round = 0; sound && round < plan->openings->count; round++) {
        const uint64_t key = position_key(line_position(&plan->openings->lines[round]));
        if (key_index_find(&seen, key) == NO_PLACE) {
            sound = key_index_add(&seen, key, round);
            totals->openings++;
            totals->first_rounds = round + 1;
        }
    }
    key_index_free(&seen);
    return sound;
}

bool match_totals_add(struct match_totals *totals, const struct match_plan *plan,
                      const struct match_game *game)
{
    struct crosstable *table = &totals->table;
    assert(game->fixture.pairing == 0 && game->fixture.number > table->games);
    const int known = standings_games(table->evidence);
    match_count(table, plan, &game->fixture, &game->line, game->result, game->forfeit.code != NULL);
    if (standings_games(table->evidence) > known)
        totals->last_news = game->fixture.round;
    totals->plies += game->line.plies;
    for (int seat = 0; seat < SEATS; seat++)
        time_used_add(&totals->used[seat], &game->used[seat]);
    return true;
}

bool match_is_exhausted(const struct match_totals *totals)
{
    const int rounds = totals->table.games / 2;
    const int repeats = rounds - totals->last_news - 1;
    return rounds >= totals->first_rounds && repeats >= totals->openings &&
           repeats >= LEAST_REPEATED_PAIRS;
}
