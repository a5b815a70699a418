#include "core/advice.h"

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
