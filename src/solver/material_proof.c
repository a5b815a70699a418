/* The hash table holds how many moves the lead takes, in the way that it holds a win's plies. */
#include "solver/material_proof.h"

#include "core/material.h"
#include "solver/variation.h"

enum {
    LEAD_OF_WINNER = BOARD_SQUARES, /* more than any count of pieces */
    EVIDENT_PLIES = 2,              /* a lead counts for nothing with a loss as near as this */
    MAX_LEAD_MOVES = 100
};

struct hunt {
    struct meter meter;
    const struct game *game;
    enum side side;
    int lead;
};

/* Whether the position needs no more play, and then the side's lead. */
static bool is_final(const struct hunt *hunt, const struct position *position, int *lead)
{
    const struct proof_outlook outlook = hunt->game->proof->look(position);
    const bool won = (outlook.value == VALUE_WIN) == (position->turn == hunt->side);
    *lead = won ? LEAD_OF_WINNER : -LEAD_OF_WINNER;
    return outlook.value != VALUE_UNKNOWN && outlook.plies <= (won ? 0 : EVIDENT_PLIES);
}

/* Whether the side leads by `lead` once the captures have run out. Where the mover gets its way
 * with a capture and could not have by stopping, that capture is written to `move`. Unlike
 * `material_at_stake`, this follows every capture to its end, and a win outweighs any count. */
static bool settles_ahead(struct hunt *hunt, const struct position *position, int lead,
                          struct move *move)
{
    int final_lead;
    if (is_final(hunt, position, &final_lead))
        return final_lead >= lead;
    const bool hunting = position->turn == hunt->side;
    struct move_list list;
    hunt->game->proof->moves(position, &list);
    if (!variation_must_capture(&list) && (position_lead(position, hunt->side) >= lead) == hunting)
        return hunting;
    for (int i = 0; i < list.count; i++) {
        if (!list.moves[i].captures || !meter_count(&hunt->meter, 1))
            continue;
        const struct position after = game_after(hunt->game, position, list.moves[i]);
        struct move reply;
        if (settles_ahead(hunt, &after, lead, &reply) == hunting) {
            *move = list.moves[i];
            return hunting;
        }
    }
    return !hunting;
}

static void list_in_order(const struct hunt *hunt, const struct position *position,
                          struct move_list *list)
{
    int promises[MAX_MOVES];
    hunt->game->proof->moves(position, list);
    for (int i = 0; i < list->count; i++) {
        const struct move move = list->moves[i];
        const struct position after = game_after(hunt->game, position, move);
        const int promise = hunt->game->proof->guess(&after);
        int place = i;
        for (; place > 0 && promises[place - 1] > promise; place--) {
            promises[place] = promises[place - 1];
            list->moves[place] = list->moves[place - 1];
        }
        promises[place] = promise;
        list->moves[place] = move;
    }
}

static bool forces(struct hunt *hunt, const struct position *position, int moves);

/* Whether some move gets the mover its way. Writes that move, or else the most promising. */
static bool find_move(struct hunt *hunt, const struct position *position, int moves,
                      struct move *move)
{
    const bool hunting = position->turn == hunt->side;
    struct move_list list;
    list_in_order(hunt, position, &list);
    *move = list.moves[0];
    for (int i = 0; i < list.count && meter_count(&hunt->meter, 1); i++) {
        const struct position after = game_after(hunt->game, position, list.moves[i]);
        if (forces(hunt, &after, moves - hunting) == hunting) {
            *move = list.moves[i];
            return true;
        }
    }
    return false;
}

/* Whether the side forces its lead in so many moves. Meaningless once the search has halted. */
static bool forces(struct hunt *hunt, const struct position *position, int moves)
{
    struct budget *budget = hunt->meter.budget;
    const bool hunting = position->turn == hunt->side;
    struct move move;
    int lead;
    if (is_final(hunt, position, &lead))
        return lead >= hunt->lead;
    if ((moves == 0 || !hunting) && settles_ahead(hunt, position, hunt->lead, &move))
        return true;
    if (moves == 0)
        return false;
    const struct key key = budget_key(budget, position);
    const int target = WORTH_WON - moves;
    struct bounds bounds = bounds_unknown();
    proof_table_read(&budget->solver->table, key, &bounds);
    if (bounds.low >= target || bounds.high < target)
        return bounds.low >= target;
    const bool holds = find_move(hunt, position, moves, &move) == hunting;
    bounds.effort = (uint8_t)(moves < MAX_EFFORT ? moves : MAX_EFFORT);
    *(holds ? &bounds.low : &bounds.high) = holds ? target : target - 1;
    if (!budget->halt)
        proof_table_write(&budget->solver->table, key, bounds);
    return holds;
}

/* The fewest moves that force the lead, or one more than `most`. */
static int moves_needed(struct hunt *hunt, const struct position *position, int most)
{
    int moves = 0;
    while (moves <= most && !hunt->meter.budget->halt && !forces(hunt, position, moves))
        moves++;
    return moves;
}

/* Finds the capture that serves the mover best, unless it does as well to stop. */
static bool find_capture(struct hunt *hunt, const struct position *position, struct move *move)
{
    struct move_list list;
    hunt->game->proof->moves(position, &list);
    *move = variation_must_capture(&list) ? list.moves[0] : (struct move){0};
    struct move ignored;
    int lead = -LEAD_OF_WINNER;
    while (lead < LEAD_OF_WINNER && settles_ahead(hunt, position, lead + 1, &ignored))
        lead++;
    settles_ahead(hunt, position, lead + (position->turn != hunt->side), move);
    return move->captures > 0;
}

static void follow_lead(struct hunt *hunt, struct position position, int moves,
                        struct proof_line *line)
{
    for (bool going = hunt->game->rules.outcome(&position, NULL) == RESULT_UNFINISHED; going;) {
        const bool hunting = position.turn == hunt->side;
        const int needed = moves_needed(hunt, &position, moves);
        struct move move;
        moves = needed < moves ? needed : moves;
        /* The most stubborn defence is the one that would refute a move less. */
        if (moves > 0)
            find_move(hunt, &position, moves - (!hunting && needed == moves && moves > 1), &move);
        else if (!find_capture(hunt, &position, &move))
            return;
        moves -= hunting && moves > 0;
        going = !hunt->meter.budget->halt && variation_move(hunt->game, &position, move, line);
    }
}

void material_prove(struct budget *budget, const struct position *position,
                    const struct claim *claim, struct proof *proof)
{
    struct hunt hunt = {{.budget = budget}, budget->game, claim->side, claim->lead};
    const bool bounded = claim->moves >= 0 && claim->moves <= MAX_LEAD_MOVES;
    const int most = bounded ? claim->moves : MAX_LEAD_MOVES;
    const int needed = moves_needed(&hunt, position, most);
    const bool answered = !budget->halt && (bounded || needed <= most);
    meter_hand_in(&hunt.meter);
    if (!answered)
        return;
    proof->status = needed <= most ? PROOF_HOLDS : PROOF_FAILS;
    budget_extend(budget, VARIATION_NODES + budget->nodes);
    follow_lead(&hunt, *position, most, &proof->line);
    meter_hand_in(&hunt.meter);
}
