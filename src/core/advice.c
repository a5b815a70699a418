#include "core/advice.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

const char *finding_kind_name(enum finding_kind kind)
{
    static const char *const names[FINDING_KINDS] = {
        [FINDING_EXACT] = "exact",       [FINDING_CAPTURE] = "capture",
        [FINDING_THREAT] = "threat",     [FINDING_SHOT] = "shot",
        [FINDING_RUNNER] = "runner",     [FINDING_HANGING] = "hanging",
        [FINDING_EXCHANGE] = "exchange", [FINDING_TEMPO] = "tempo",
        [FINDING_TRADE] = "trade",       [FINDING_WING] = "wing",
        [FINDING_HOME_ROW] = "home-row", [FINDING_BACK_ROW] = "back-row",
        [FINDING_CENTRE] = "centre",
    };
    return names[kind];
}

struct proposal *advice_propose(struct proposals *proposals, enum finding_kind kind, enum side side,
                                uint64_t squares)
{
    struct proposal *proposal = &proposals->list[proposals->count];
    proposals->count += proposals->count < MAX_PROPOSALS;
    *proposal = (struct proposal){.finding = {.kind = kind, .side = side, .squares = squares}};
    return proposal;
}

int advice_runner(const struct game *game, const struct position *position, enum side side)
{
    int runner = -1;
    int fewest = BOARD_WIDTH;
    for (uint64_t rest = position->pieces[side]; rest != 0;) {
        const int square = bits_pop(&rest);
        const int moves = game->advice->run_length(position, square);
        if (moves > 0 && moves < fewest) {
            fewest = moves;
            runner = square;
        }
    }
    return runner;
}

/* ---- What a move does ---- */

const char *motive_name(enum motive motive)
{
    static const char *const names[MOTIVE_COUNT] = {
        [MOTIVE_WIN] = "win",
        [MOTIVE_GAIN] = "gain",
        [MOTIVE_FORCED] = "forced",
        [MOTIVE_DRAW] = "draw",
        [MOTIVE_RESISTANCE] = "resistance",
        [MOTIVE_RECAPTURE] = "recapture",
        [MOTIVE_DEFENCE] = "defence",
        [MOTIVE_THREAT] = "threat",
        [MOTIVE_PREVENTION] = "prevention",
        [MOTIVE_PREPARATION] = "preparation",
        [MOTIVE_SAFETY] = "safety",
        [MOTIVE_TEMPO] = "tempo",
        [MOTIVE_EXCHANGE] = "exchange",
        [MOTIVE_RUNNER] = "runner",
        [MOTIVE_SUPPORT] = "support",
        [MOTIVE_WING] = "wing",
        [MOTIVE_ADVANCE] = "advance",
        [MOTIVE_PURSUIT] = "pursuit",
        [MOTIVE_PHALANX] = "phalanx",
        [MOTIVE_CENTRE] = "centre",
        [MOTIVE_DEVELOPMENT] = "development",
        [MOTIVE_HOME_ROW] = "home-row",
        [MOTIVE_BACK_ROW] = "back-row",
    };
    assert((int)motive < MOTIVE_COUNT);
    return names[motive];
}

void aspects_find(struct aspects *aspects, const struct game *game, const struct position *position,
                  struct move move)
{
    aspects->game = game;
    aspects->before = *position;
    aspects->move = move;
    aspects->after = game_after(game, position, move);
    aspects->merits.count = aspects->flaws.count = 0;
    aspects->merits.motives = aspects->flaws.motives = 0;
    game->advice->describe(aspects);
}

void aspect_add(struct aspect_list *list, enum motive motive, const char *format, ...)
{
    if (list->motives & motive_bit(motive))
        return;
    assert(list->count < MOTIVE_COUNT);
    struct aspect *aspect = &list->aspects[list->count++];
    list->motives |= motive_bit(motive);
    aspect->motive = motive;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(aspect->words.text, sizeof aspect->words.text, format, values);
    va_end(values);
}

void aspect_add_flaw(struct aspects *aspects, enum motive motive, const char *before, int square,
                     const char *after)
{
    struct aspect_list *flaws = &aspects->flaws;
    if (flaws->motives & motive_bit(motive))
        return;
    aspect_add(flaws, motive, "%s%s%s", before, square_name(aspects->game, square).text, after);
    flaws->aspects[flaws->count - 1].square = square;
}

const struct aspect *aspect_first_beyond(const struct aspect_list *list, uint64_t motives)
{
    for (int i = 0; i < list->count; i++)
        if ((motives & motive_bit(list->aspects[i].motive)) == 0)
            return &list->aspects[i];
    return NULL;
}

struct aspect aspect_beyond_rival(const struct game *game, const struct position *position,
                                  struct move move, struct move rival)
{
    struct aspects own;
    struct aspects others;
    aspects_find(&own, game, position, move);
    aspects_find(&others, game, position, rival);
    const struct aspect *merit = aspect_first_beyond(&own.merits, others.merits.motives);
    return merit != NULL ? *merit : (struct aspect){0};
}
