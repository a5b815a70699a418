/* Which move to try next: the hash move, then captures, the killer move and the rest
 * by the history heuristic. A network's policy takes the place of all but the first and the last.
 */
#ifndef BACKRANK_ENGINE_ORDERING_H
#define BACKRANK_ENGINE_ORDERING_H

#include "engine/tt.h"

#include <assert.h>

enum {
    MOVE_CODES = 2 * 8 * BOARD_SQUARES,
    HISTORY_LIMIT = 16384,
    HISTORY_KINDS = 3,
    MERIT_UNIT = 256,                   /* in which the tuning counts */
    MERIT_CAPTURE = 16 * HISTORY_LIMIT, /* for each piece; beyond a killer with the best history */
    MERIT_TT_MOVE = 16 * MERIT_CAPTURE
};

/* The main history, and two continuation histories. */
struct history {
    int16_t plain[SIDES][MOVE_CODES];
    int16_t counter_move[SIDES][BOARD_SQUARES][MOVE_CODES]; /* by where the opponent just landed */
    int16_t follow_up[SIDES][BOARD_SQUARES][MOVE_CODES];    /* by where the mover last landed */
};

/* The parts of the history that apply at a node. */
struct history_rows {
    int16_t *kinds[HISTORY_KINDS];
};

/* What else is known about a node's moves. */
struct picker_hints {
    struct tt_entry tt_entry;
    struct move killer;
    int killer_merit;
    uint64_t offers; /* the places in the list of the moves that force the opponent to capture */
};

struct move_picker {
    struct move_list list; /* those before `next` have been handed out, in that order */
    int32_t merits[MAX_MOVES];
    uint16_t codes[MAX_MOVES];
    int next;
    int rated; /* how many moves have their merits; with a policy, the hash move goes first alone */
    struct history_rows rows;
};

/* The first square, and enough of the last to tell the directions apart. A move has another
 * history where it offers a piece. */
static inline uint16_t move_code(struct move move, bool offers)
{
    return (uint16_t)((offers ? MOVE_CODES / 2 : 0) + move.from * 8 + (move.to & 3) +
                      (move.to > move.from ? 4 : 0));
}

static inline int picker_history(const struct move_picker *picker, int place)
{
    int16_t *const *kinds = picker->rows.kinds;
    const int code = picker->codes[place];
    return kinds[0][code] + kinds[1][code] + kinds[2][code];
}

static inline bool is_tt_move(struct move move, struct tt_entry entry)
{
    return move.from == entry.from && move.to == entry.to;
}

/* Rates the moves that are in the list. */
static inline void picker_begin(struct move_picker *picker, struct history_rows rows,
                                struct picker_hints hints)
{
    picker->rows = rows;
    picker->next = 0;
    picker->rated = picker->list.count;
    if (picker->list.count == 1) { /* as most captures are, and the history is slow to fetch */
        picker->codes[0] = move_code(picker->list.moves[0], hints.offers & 1);
        picker->merits[0] = 0;
        return;
    }
    for (int i = 0; i < picker->list.count; i++, hints.offers >>= 1) {
        const struct move move = picker->list.moves[i];
        picker->codes[i] = move_code(move, hints.offers & 1);
        int merit = picker_history(picker, i) + move.captures * MERIT_CAPTURE;
        merit +=
            (move.from == hints.killer.from && move.to == hints.killer.to) * hints.killer_merit;
        picker->merits[i] = is_tt_move(move, hints.tt_entry) ? MERIT_TT_MOVE : merit;
    }
}

/* Rates only the hash move, if it is listed. It often cuts off, which spares the policy's work. */
static inline void picker_begin_lazily(struct move_picker *picker, struct history_rows rows,
                                       struct tt_entry entry)
{
    picker->rows = rows;
    picker->next = 0;
    picker->rated = 0;
    for (int i = 0; entry.from != entry.to && i < picker->list.count; i++) {
        const struct move move = picker->list.moves[i];
        if (is_tt_move(move, entry)) {
            picker->list.moves[i] = picker->list.moves[0];
            picker->list.moves[0] = move;
            picker->codes[0] = move_code(move, move.captures > 0);
            picker->merits[0] = MERIT_TT_MOVE;
            picker->rated = 1;
            return;
        }
    }
}

/* Rates the rest, once the policy's merits are in. A capture has a history of its own. */
static inline void picker_add_history(struct move_picker *picker, struct move killer,
                                      int killer_merit)
{
    for (int i = picker->rated; i < picker->list.count; i++) {
        const struct move move = picker->list.moves[i];
        picker->codes[i] = move_code(move, move.captures > 0);
        picker->merits[i] += picker_history(picker, i) +
                             (move.from == killer.from && move.to == killer.to) * killer_merit;
    }
    picker->rated = picker->list.count;
}

/* Hands out the best of the rated moves that are left. There is at least one. */
static inline struct move picker_take(struct move_picker *picker)
{
    /* With its index in the low bits, the best merit is found without a branch. */
    assert(picker->next < picker->rated);
    const int first = picker->next++;
    int32_t top = INT32_MIN;
    for (int i = first; i < picker->rated; i++) {
        const int32_t tagged = picker->merits[i] * MAX_MOVES + i;
        top = tagged > top ? tagged : top;
    }
    const int best = top & (MAX_MOVES - 1);
    const struct move move = picker->list.moves[best];
    const uint16_t code = picker->codes[best];
    picker->codes[best] = picker->codes[first];
    picker->codes[first] = code;
    picker->list.moves[best] = picker->list.moves[first];
    picker->merits[best] = picker->merits[first];
    picker->merits[first] = (top - best) / MAX_MOVES;
    picker->list.moves[first] = move;
    return move;
}

/* The pull toward the limit weakens as a value nears it, so that old lessons fade. */
static inline void history_add(const struct move_picker *picker, int place, int bonus)
{
    for (int kind = 0; kind < HISTORY_KINDS; kind++) {
        int16_t *value = &picker->rows.kinds[kind][picker->codes[place]];
        *value = (int16_t)(*value + bonus - *value * (bonus < 0 ? -bonus : bonus) / HISTORY_LIMIT);
    }
}

/* Credits the move at `place` with a cutoff, at the cost of those before it. */
static inline void history_update(const struct move_picker *picker, int place, int depth)
{
    const int bonus = depth > 10 ? 2000 : 200 * depth;
    const struct move best = picker->list.moves[place];
    history_add(picker, place, bonus);
    for (int i = 0; i < place; i++)
        if (best.captures == 0 || picker->list.moves[i].captures > 0)
            history_add(picker, i, -bonus);
}

#endif
