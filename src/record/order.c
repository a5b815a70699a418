#include "record/order.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Tokens that stay together, and their number or their column. */
struct numbered_group {
    size_t begin, end;
    int key;
};

/* Returns how many there are. `groups` has room for one a move. */
static size_t find_groups(const struct draft *draft, struct numbered_group *groups)
{
    size_t count = 0;
    for (size_t i = next_move_token(draft, 0); i < draft->token_count;
         i = next_move_token(draft, i + 1)) {
        const struct token *move = &draft->tokens[i];
        struct numbered_group *last = count > 0 ? &groups[count - 1] : NULL;
        int key = move->number;
        if (draft->is_block) {
            const bool in_row =
                last != NULL && draft->tokens[last->begin].place.line == move->place.line;
            key = in_row ? last->key + 1 : 0;
        } else if (key == NO_NUMBER || (last != NULL && key == last->key)) {
            continue;
        }
        if (last != NULL)
            last->end = i;
        groups[count++] = (struct numbered_group){i, draft->token_count, key};
    }
    return count;
}

static int compare_groups(const void *first, const void *second)
{
    const struct numbered_group *a = first;
    const struct numbered_group *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->begin < b->begin ? -1 : a->begin > b->begin;
}

static bool is_unbroken(const struct numbered_group *groups, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (groups[i].key != groups[i - 1].key + 1)
            return false;
    return true;
}

static size_t legal_plies(const struct draft *draft, struct move_cache *cache)
{
    struct interpreter interpreter = interpreter_for(draft, cache);
    return legal_run(&interpreter, draft->reading.record.start, 0);
}

/* Returns whether the order has changed. `spare` has room for all the tokens. */
static bool sort(struct draft *draft, struct move_cache *cache, struct numbered_group *groups,
                 struct token *spare)
{
    const size_t count = find_groups(draft, groups);
    if (count < 2)
        return false;
    size_t next = groups[0].begin;
    qsort(groups, count, sizeof *groups, compare_groups);
    if (draft->is_block ? groups[count - 1].key == 0 : !is_unbroken(groups, count))
        return false;
    const size_t legal_before = legal_plies(draft, cache);
    memcpy(spare, draft->tokens, draft->token_count * sizeof *spare);
    for (const struct numbered_group *group = groups; group < groups + count; group++)
        for (size_t i = group->begin; i < group->end; i++)
            draft->tokens[next++] = spare[i];
    if (legal_plies(draft, cache) >= legal_before)
        return true;
    memcpy(draft->tokens, spare, draft->token_count * sizeof *spare);
    return false;
}

void order_moves(struct draft *draft, struct move_cache *cache)
{
    if (draft->moves[0] < 2 || !(draft->is_block || (draft->numbers_fall && draft_repairs(draft))))
        return;
    struct numbered_group *groups = xcalloc(draft->moves[0], sizeof *groups);
    struct token *spare = xcalloc(draft->token_count, sizeof *spare);
    const struct place place = draft->tokens[next_move_token(draft, 0)].place;
    if (sort(draft, cache, groups, spare))
        draft_warn(draft, place, "layout", "the moves were read %s",
                   draft->is_block ? "down each column, as one game; for one game a line, give "
                                     "--from lines"
                                   : "in the order of their numbers");
    else if (draft->is_block)
        draft_warn(draft, place, "layout",
                   "the sides take turns from line to line, so these lines were read as one game; "
                   "for one game a line, give --from lines");
    free(groups);
    free(spare);
}
