#include "record/numbering.h"

#include <limits.h>

struct numbering numbering_begin(bool any)
{
    const struct offsets due = any ? (struct offsets){INT_MIN, INT_MAX} : (struct offsets){0, 2};
    return (struct numbering){
        .due = due, .former = due, .last_number = NO_NUMBER, .counts_plies = true};
}

/* Keeps of `offsets` those that are `allowed` as well, and returns whether any are. */
static bool narrow(struct offsets *offsets, struct offsets allowed)
{
    if (allowed.low > offsets->high || allowed.high < offsets->low)
        return false;
    offsets->low = allowed.low > offsets->low ? allowed.low : offsets->low;
    offsets->high = allowed.high < offsets->high ? allowed.high : offsets->high;
    return true;
}

static void report(const struct numbering *numbering, struct draft *draft, const struct token *move,
                   int plies)
{
    struct error error;
    error_set(&error, "move-number", "this move is numbered %d, where %d is due; ", move->number,
              (plies + numbering->due.high) / 2);
    error_append(&error, numbering->last_number == NO_NUMBER
                             ? "are the first moves missing, or the position?"
                             : "is a move missing, or the number wrong?");
    if (draft->options.strict) {
        draft_fail_at(draft, move->place, &error);
    } else {
        draft_lose(draft, LOSS_NUMBERS);
        draft_warn(draft, move->place, error.code, "%s", error.message);
    }
}

void numbering_weigh(struct numbering *numbering, struct draft *draft, const struct token *move,
                     int plies)
{
    const struct offsets allowed = {2 * move->number - plies, 2 * move->number - plies + 1};
    const bool is_first = numbering->last_number == NO_NUMBER;
    const int step = plies - numbering->last_ply;
    if (!is_first && (step > 1 || move->number - numbering->last_number != step))
        numbering->counts_plies = false;
    if (narrow(&numbering->due, allowed)) {
        numbering->former = numbering->due;
    } else if (narrow(&numbering->former, allowed)) {
        numbering->due = numbering->former;
    } else {
        if (is_first || !numbering->counts_plies)
            report(numbering, draft, move, plies);
        numbering->former = numbering->due;
        numbering->due = allowed;
    }
    numbering->last_number = move->number;
    numbering->last_ply = plies;
}
