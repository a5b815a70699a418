#include "oracle.h"

#include "backrank/score.h"

void oracle_begin(struct oracle *oracle, const struct line *line, struct endgames *tables,
                  int max_pieces)
{
    const int available = tables != NULL ? line->game->endgames->pieces(tables) : 0;
    *oracle = (struct oracle){line->game, tables, available < max_pieces ? available : max_pieces};
}

void oracle_choose(const struct oracle *oracle, const struct line *line, struct move_list *moves)
{
    (void)oracle;
    (void)line;
    (void)moves;
}

struct oracle_answer oracle_ask(const struct oracle *oracle, const struct position *position,
                                int ply, int quiet_plies)
{
    (void)quiet_plies;
    const struct exact_value exact = oracle->game->endgames->probe(oracle->tables, position);
    if (exact.value == VALUE_UNKNOWN || exact.value == VALUE_DRAW)
        return (struct oracle_answer){.final = exact.value == VALUE_DRAW};
    const int sign = exact.value == VALUE_WIN ? 1 : -1;
    if (exact.plies == PLIES_UNKNOWN)
        return (struct oracle_answer){.score = sign * SCORE_TABLE_WIN};
    return (struct oracle_answer){.final = true, .score = sign * (SCORE_WIN - ply - exact.plies)};
}
