/* The material proof. The hash table holds how many moves the lead takes, in the way that it holds
 * a win's plies. */
#include "core/game.h"
#include "solver/search.h"

enum {
    LEAD_OF_WINNER = BOARD_SQUARES, /* more than any count of pieces */
    EVIDENT_PLIES = 2,              /* a lead counts for nothing with a loss as near as this */
    MAX_LEAD_MOVES = 100
};

struct lead_search {
    struct solver_thread thread;
    const struct game *game;
    enum side side;
    int lead;
};

/* Whether the position needs no more play, and then the side's lead. */
static bool is_final(const struct lead_search *search, const struct position *position, int *lead)
{
    const struct proof_outlook outlook = search->game->proof->look(position);
    const bool won = (outlook.value == VALUE_WIN) == (position->turn == search->side);
    *lead = won ? LEAD_OF_WINNER : -LEAD_OF_WINNER;
    return outlook.value != VALUE_UNKNOWN && outlook.plies <= (won ? 0 : EVIDENT_PLIES);
}

/* Whether the side leads by `lead` once the captures have run out. Where the mover gets its way
 * with a capture and could not have by stopping, that capture is written to `move`. Unlike
 * `material_at_stake`, this follows every capture to its end, and a win outweighs any count. */
static bool settles_ahead(struct lead_search *search, const struct position *position, int lead,
                          struct move *move)
{
    int final_lead;
    if (is_final(search, position, &final_lead))
        return final_lead >= lead;
    const bool gaining = position->turn == search->side;
    struct move_list list;
    search->game->proof->moves(position, &list);
    if (!variation_must_capture(&list) &&
        (position_lead(position, search->side) >= lead) == gaining)
        return gaining;
    for (int i = 0; i < list.count; i++) {
        if (!list.moves[i].captures || !count_nodes(&search->thread, 1))
            continue;
        const struct position after = game_after(search->game, position, list.moves[i]);
        struct move reply;
        if (settles_ahead(search, &after, lead, &reply) == gaining) {
            *move = list.moves[i];
            return gaining;
        }
    }
    return !gaining;
}

static void list_in_order(const struct lead_search *search, const struct position *position,
                          struct move_list *list)
{
    int promises[MAX_MOVES];
    search->game->proof->moves(position, list);
    for (int i = 0; i < list->count; i++) {
        const struct move move = list->moves[i];
        const struct position after = game_after(search->game, position, move);
        const int promise = search->game->proof->guess(&after);
        int place = i;
        for (; place > 0 && promises[place - 1] > promise; place--) {
            promises[place] = promises[place - 1];
            list->moves[place] = list->moves[place - 1];
        }
        promises[place] = promise;
        list->moves[place] = move;
    }
}

static bool forces(struct lead_search *search, const struct position *position, int moves);

/* Whether some move gets the mover its way. Writes that move, or else the most promising. */
static bool find_move(struct lead_search *search, const struct position *position, int moves,
                      struct move *move)
{
    const bool gaining = position->turn == search->side;
    struct move_list list;
    list_in_order(search, position, &list);
    *move = list.moves[0];
    for (int i = 0; i < list.count && count_nodes(&search->thread, 1); i++) {
        const struct position after = game_after(search->game, position, list.moves[i]);
        if (forces(search, &after, moves - gaining) == gaining) {
            *move = list.moves[i];
            return true;
        }
    }
    return false;
}

/* Whether the side forces its lead in so many moves. Meaningless once the search has halted. */
static bool forces(struct lead_search *search, const struct position *position, int moves)
{
    struct budget *budget = search->thread.budget;
    const bool gaining = position->turn == search->side;
    struct move move;
    int lead;
    if (is_final(search, position, &lead))
        return lead >= search->lead;
    if ((moves == 0 || !gaining) && settles_ahead(search, position, search->lead, &move))
        return true;
    if (moves == 0)
        return false;
    const struct key key = budget_key(budget, position);
    const int target = PAYOFF_WON - moves;
    struct bounds bounds = bounds_unknown();
    proof_table_read(&budget->solver->table, key, &bounds);
    if (bounds.low >= target || bounds.high < target)
        return bounds.low >= target;
    const bool holds = find_move(search, position, moves, &move) == gaining;
    bounds.effort = (uint8_t)(moves < MAX_EFFORT ? moves : MAX_EFFORT);
    *(holds ? &bounds.low : &bounds.high) = holds ? target : target - 1;
    if (!budget->halt)
        proof_table_write(&budget->solver->table, key, bounds);
    return holds;
}

/* The fewest moves that force the lead, or one more than `most`. */
static int moves_needed(struct lead_search *search, const struct position *position, int most)
{
    int moves = 0;
    while (moves <= most && !search->thread.budget->halt && !forces(search, position, moves))
        moves++;
    return moves;
}

/* Finds the capture that serves the mover best, unless it does as well to stop. */
static bool find_capture(struct lead_search *search, const struct position *position,
                         struct move *move)
{
    struct move_list list;
    search->game->proof->moves(position, &list);
    *move = variation_must_capture(&list) ? list.moves[0] : (struct move){0};
    struct move ignored;
    int lead = -LEAD_OF_WINNER;
    while (lead < LEAD_OF_WINNER && settles_ahead(search, position, lead + 1, &ignored))
        lead++;
    settles_ahead(search, position, lead + (position->turn != search->side), move);
    return move->captures > 0;
}

static void follow_lead(struct lead_search *search, struct position position, int moves,
                        struct proof_line *line)
{
    for (bool going = search->game->rules.outcome(&position, NULL) == RESULT_UNFINISHED; going;) {
        const bool gaining = position.turn == search->side;
        const int needed = moves_needed(search, &position, moves);
        struct move move;
        moves = needed < moves ? needed : moves;
        /* The most stubborn defence is the one that would refute a move less. */
        if (moves > 0)
            find_move(search, &position, moves - (!gaining && needed == moves && moves > 1), &move);
        else if (!find_capture(search, &position, &move))
            return;
        moves -= gaining && moves > 0;
        going = !search->thread.budget->halt && variation_move(search->game, &position, move, line);
    }
}

void material_prove(struct budget *budget, const struct position *position,
                    const struct claim *claim, struct proof *proof)
{
    struct lead_search search = {{.budget = budget}, budget->game, claim->side, claim->lead};
    const bool bounded = claim->moves >= 0 && claim->moves <= MAX_LEAD_MOVES;
    const int most = bounded ? claim->moves : MAX_LEAD_MOVES;
    const int needed = moves_needed(&search, position, most);
    const bool answered = !budget->halt && (bounded || needed <= most);
    hand_in_nodes(&search.thread);
    if (!answered)
        return;
    proof->status = needed <= most ? PROOF_HOLDS : PROOF_FAILS;
    budget_extend(budget, VARIATION_NODES + budget->nodes);
    follow_lead(&search, *position, most, &proof->line);
    hand_in_nodes(&search.thread);
}
