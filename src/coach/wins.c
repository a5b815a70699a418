#include "coach/wins.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    RACE_NODES = 400000,
    RACE_SLOTS = 1 << 17,
    UNCOUNTED_PLIES = 60, /* the quiet plies allowed for a win whose length no table holds */
    LONGEST_PROVEN = 12   /* moves; the solver could not rule out a longer win */
};

/* A search of the tables' won positions for a way to win before the limit on quiet moves. */
struct race {
    const struct game *game;
    struct endgames *tables;
    int nodes; /* that are left */
    struct race_slot {
        uint32_t key;
        uint8_t wins_below;  /* the win stands after fewer quiet plies than this, */
        uint8_t fails_above; /* and is gone after more than this */
    } * slots;
};

static bool wins_in_time(struct race *race, const struct line_step *step, struct exact_value exact);

/* Whether the winner has a move that is in time, or the loser has none that is not. */
static bool moves_win_in_time(struct race *race, const struct line_step *step,
                              struct exact_value exact)
{
    const bool winning = exact.value == VALUE_WIN;
    struct move_list list;
    race->game->rules.generate(&step->position, &list);
    /* Best play by the tables' lengths is tried first. */
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < list.count; i++) {
            const struct line_step next = step_after(race->game, step, list.moves[i]);
            const struct exact_value left = endgames_probe(race->tables, &next.position);
            const bool first = left.plies == exact.plies - 1 || next.quiet_plies == 0;
            if (first != (pass == 0) || left.value != value_opposite(exact.value))
                continue;
            if (wins_in_time(race, &next, left) == winning)
                return winning;
        }
    }
    return !winning;
}

static bool is_in_good_time(const struct game *game, const struct line_step *step,
                            struct exact_value exact)
{
    const int plies = exact.plies == PLIES_UNKNOWN ? UNCOUNTED_PLIES : exact.plies;
    return step->quiet_plies + plies <= game->rules.quiet_limit;
}

/* Once the nodes have run out, the answer is no. */
static bool wins_in_time(struct race *race, const struct line_step *step, struct exact_value exact)
{
    const int quiet = step->quiet_plies;
    if (is_in_good_time(race->game, step, exact))
        return true;
    if (quiet >= race->game->rules.quiet_limit || race->nodes == 0)
        return false;
    const uint64_t hash = position_hash(&step->position);
    const uint32_t key = (uint32_t)(hash >> 32) | 1;
    struct race_slot *slot = &race->slots[hash % RACE_SLOTS];
    if (slot->key == key && (quiet < slot->wins_below || quiet > slot->fails_above))
        return quiet < slot->wins_below;
    race->nodes--;
    const bool wins = moves_win_in_time(race, step, exact);
    if (slot->key != key)
        *slot = (struct race_slot){key, 0, UINT8_MAX};
    if (wins)
        slot->wins_below = (uint8_t)(quiet + 1);
    else if (quiet > 0)
        slot->fails_above = (uint8_t)(quiet - 1);
    return wins;
}

static enum proof_status run_race(const struct analyst *analyst, const struct line_step *step,
                                  struct exact_value exact)
{
    if (is_in_good_time(analyst->game, step, exact))
        return PROOF_HOLDS;
    struct race race = {analyst->game, analyst->tables, RACE_NODES,
                        xcalloc(RACE_SLOTS, sizeof *race.slots)};
    if (race.slots == NULL)
        return PROOF_OPEN;
    const bool wins = wins_in_time(&race, step, exact);
    free(race.slots);
    if (wins)
        return PROOF_HOLDS;
    return race.nodes == 0 ? PROOF_OPEN : PROOF_FAILS;
}

/* Follows the line into the tables, but at least for so many plies. */
static enum proof_status follow(const struct analyst *analyst, struct line_step step,
                                const struct search_line *line, int least)
{
    const struct game *game = analyst->game;
    for (int ply = 0;; ply++) {
        const struct exact_value exact = endgames_probe(analyst->tables, &step.position);
        if (game->rules.outcome(&step.position, NULL) != RESULT_UNFINISHED)
            return PROOF_HOLDS;
        if (ply >= least && (exact.value == VALUE_WIN || exact.value == VALUE_LOSS))
            return run_race(analyst, &step, exact);
        if (ply > 0 && step.quiet_plies >= game->rules.quiet_limit)
            return PROOF_FAILS;
        if (ply == line->length)
            return PROOF_HOLDS;
        step = step_after(game, &step, line->moves[ply]);
    }
}

void wins_uphold(struct analyst *analyst, const struct line_step *from, bool best_of_all,
                 struct search_line *line)
{
    const int limit = analyst->game->rules.quiet_limit;
    /* A record that plays on past the limit was not played under it. */
    if (!score_is_decided(line->score) || limit == 0 || from->quiet_plies >= limit)
        return;
    /* A win is claimed for its move, and a loss against every move. */
    const enum proof_status status = follow(analyst, *from, line, line->score > 0 || !best_of_all);
    if (status == PROOF_FAILS)
        line->score = 0;
    else if (status == PROOF_OPEN)
        line->score = line->score > 0 ? SCORE_ESTIMATE_LIMIT : -SCORE_ESTIMATE_LIMIT;
}

static enum side winner(const struct position *position, int score)
{
    return score > 0 ? position->turn : side_other(position->turn);
}

/* The winner's own moves, or 0 where the score does not tell. */
static int moves_to_win(int score)
{
    return (abs(score_win_in(score)) + 1) / 2;
}

static bool tables_agree(const struct analyst *analyst, const struct position *position, int score)
{
    return endgames_probe(analyst->tables, position).plies == abs(score_win_in(score));
}

void wins_hasten(struct analyst *analyst, const struct line_step *from, struct search_line *line)
{
    const struct position *position = &from->position;
    /* The solver knows no history, and there is none to heed after a move that cannot be undone. */
    if (from->quiet_plies > 0)
        return;
    for (int moves = moves_to_win(line->score);
         moves > 1 && moves <= LONGEST_PROVEN && !tables_agree(analyst, position, line->score);
         moves--) {
        const struct claim claim = {CLAIM_WIN, winner(position, line->score), moves - 1, 0};
        struct proof proof;
        analyst_prove(analyst, position, &claim, &proof);
        if (proof.status != PROOF_HOLDS || proof.line.length == 0)
            return;
        assert(proof.line.length <= MAX_SEARCH_PLIES);
        line->score += line->score > 0 ? SIDES : -SIDES;
        line->length = proof.line.length;
        memcpy(line->moves, proof.line.moves, (size_t)line->length * sizeof *line->moves);
    }
}

bool wins_ruled_out(struct analyst *analyst, const struct position *position, enum side side,
                    int moves)
{
    if (moves >= LONGEST_PROVEN)
        return false;
    struct proof proof;
    analyst_prove(analyst, position, &(struct claim){CLAIM_WIN, side, moves, 0}, &proof);
    return proof.status == PROOF_FAILS;
}

int wins_length(struct analyst *analyst, const struct position *position, int score)
{
    const int moves = moves_to_win(score);
    const bool shortest = moves <= 1 || tables_agree(analyst, position, score) ||
                          wins_ruled_out(analyst, position, winner(position, score), moves - 1);
    return shortest ? abs(score_win_in(score)) : 0;
}
