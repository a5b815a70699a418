/* Which move to try next: the remembered best, then captures, then by how moves have fared. */
#ifndef ENGINE_ORDERING_H
#define ENGINE_ORDERING_H

#include "memo.h"

enum {
    MOVE_CODES = 8 * BOARD_SQUARES,
    HISTORY_LIMIT = 16384,
    HISTORY_KINDS = 3,
    MERIT_KILLER = 8 * HISTORY_LIMIT, /* beyond any difference between sums of histories */
    MERIT_CAPTURE = 2 * MERIT_KILLER, /* for each piece */
    MERIT_REMEMBERED = 16 * MERIT_CAPTURE
};

struct history {
    int16_t plain[SIDES][MOVE_CODES];
    int16_t reply[SIDES][BOARD_SQUARES][MOVE_CODES];     /* by where the opponent just landed */
    int16_t follow_up[SIDES][BOARD_SQUARES][MOVE_CODES]; /* by where the mover last landed */
};

struct picker {
    struct move_list list; /* those before `next` have been handed out, in that order */
    int32_t merits[MAX_MOVES];
    int next;
    int16_t *rows[HISTORY_KINDS]; /* the parts of the history that apply here */
};

/* The first square, and enough of the last to tell the directions apart. */
static inline int move_code(struct move move)
{
    return move.from * 8 + (move.to & 3) + (move.to > move.from ? 4 : 0);
}

static inline void picker_attach(struct picker *picker, struct history *history, enum side side,
                                 struct move last, struct move before_last)
{
    picker->rows[0] = history->plain[side];
    picker->rows[1] = history->reply[side][last.to];
    picker->rows[2] = history->follow_up[side][before_last.to];
    picker->next = 0;
}

static inline int picker_history(const struct picker *picker, struct move move)
{
    const int code = move_code(move);
    return picker->rows[0][code] + picker->rows[1][code] + picker->rows[2][code];
}

static inline bool is_remembered(struct move move, struct memo_entry entry)
{
    return move.from == entry.from && move.to == entry.to;
}

/* Rates the listed moves. */
static inline void picker_rate(struct picker *picker, struct memo_entry entry, struct move killer)
{
    for (int i = 0; i < picker->list.count; i++) {
        const struct move move = picker->list.moves[i];
        int merit = picker_history(picker, move) + move.captures * MERIT_CAPTURE;
        merit += move.from == killer.from && move.to == killer.to ? MERIT_KILLER : 0;
        merit = is_remembered(move, entry) ? MERIT_REMEMBERED : merit;
        picker->merits[i] = merit;
    }
}

/* Hands out the best of the moves that are left. There is at least one. */
static inline struct move picker_take(struct picker *picker)
{
    /* With its index in the low bits, the best merit is found without a branch. */
    const int first = picker->next++;
    int32_t top = INT32_MIN;
    for (int i = first; i < picker->list.count; i++) {
        const int32_t tagged = picker->merits[i] * MAX_MOVES + i;
        top = tagged > top ? tagged : top;
    }
    const int best = top & (MAX_MOVES - 1);
    const struct move move = picker->list.moves[best];
    picker->list.moves[best] = picker->list.moves[first];
    picker->merits[best] = picker->merits[first];
    picker->list.moves[first] = move;
    return move;
}

/* The pull toward the limit weakens as a value nears it, so that old lessons fade. */
static inline void picker_nudge(const struct picker *picker, struct move move, int bonus)
{
    for (int kind = 0; kind < HISTORY_KINDS; kind++) {
        int16_t *value = &picker->rows[kind][move_code(move)];
        *value = (int16_t)(*value + bonus - *value * (bonus < 0 ? -bonus : bonus) / HISTORY_LIMIT);
    }
}

/* Credits the last move handed out with a cutoff, at the cost of those before it. */
static inline void picker_reward(const struct picker *picker, int depth)
{
    const int bonus = depth > 10 ? 2000 : 200 * depth;
    const struct move best = picker->list.moves[picker->next - 1];
    picker_nudge(picker, best, bonus);
    for (int i = 0; i < picker->next - 1; i++)
        if (best.captures == 0 || picker->list.moves[i].captures > 0)
            picker_nudge(picker, picker->list.moves[i], -bonus);
}

#endif
