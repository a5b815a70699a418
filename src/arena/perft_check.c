#include "arena/perft_check.h"

#include <assert.h>
#include <string.h>

#define SLOWEST_LEAVES_A_SECOND 1e4

enum {
    LAST_PLIES = 4,
    LAST_PLIES_ODDS = 3 /* one sample in this many is from them */
};

bool perft_sample(struct line *line, struct random *random)
{
    line_rewind(line, 0);
    while (line_ending(line) == ENDING_NONE)
        if (!line_play(line, line_random_move(line, random)))
            return false;
    /* A bot may rightly see no moves after a draw by rule. */
    const int last = line->plies - (line_ending(line) != ENDING_ON_BOARD);
    const bool near_end = last >= LAST_PLIES && random_below(random, LAST_PLIES_ODDS) == 0;
    assert(last >= 0);
    line_rewind(line, last - (int)random_below(random, near_end ? LAST_PLIES : (uint32_t)last + 1));
    return true;
}

/* Backrank's own answer to `go perft`. */
struct true_division {
    struct move_list legal;
    uint64_t leaves[MAX_MOVES];
    uint64_t total;
};

static void divide_truly(const struct line *line, int depth, struct true_division *truth)
{
    const struct game *game = line->game;
    game->rules.generate(line_position(line), &truth->legal);
    moves_sort(game, &truth->legal);
    truth->total = 0;
    for (int i = 0; i < truth->legal.count; i++) {
        const struct position after = game_after(game, line_position(line), truth->legal.moves[i]);
        truth->leaves[i] = game_perft(game, &after, depth - 1);
        truth->total += truth->leaves[i];
    }
}

/* Notes the missing and extra moves, and gives each legal move's row in the answer, or -1. */
static void match_moves(const struct move_list *legal, const struct division *answer,
                        int rows[MAX_MOVES], struct perft_difference *difference)
{
    const struct line *line = &difference->line;
    difference->missing.count = 0;
    difference->extra.count = 0;
    for (int i = 0; i < legal->count; i++)
        rows[i] = -1;
    for (int row = 0; row < answer->count; row++) {
        const char *text = answer->rows[row].move;
        struct move move;
        struct error ignored;
        const int place =
            move_read(line->game, line_position(line), text, strlen(text), &move, &ignored)
                ? move_list_find(legal, move)
                : -1;
        if (place >= 0 && rows[place] < 0)
            rows[place] = row;
        else
            difference->extra.rows[difference->extra.count++] = answer->rows[row];
    }
    for (int i = 0; i < legal->count; i++)
        if (rows[i] < 0)
            difference->missing.moves[difference->missing.count++] = legal->moves[i];
}

static enum perft_fault judge_answer(const struct true_division *truth,
                                     const struct division *answer,
                                     struct perft_difference *difference)
{
    int rows[MAX_MOVES];
    const bool total_only = answer->count == 0 && answer->total > 0;
    difference->leaves = truth->total;
    difference->bot_leaves = answer->total;
    if (!total_only) {
        match_moves(&truth->legal, answer, rows, difference);
        if (difference->missing.count > 0 || difference->extra.count > 0)
            return PERFT_MOVES;
    }
    for (int i = 0; i < truth->legal.count && !total_only; i++) {
        if (answer->rows[rows[i]].leaves != truth->leaves[i]) {
            difference->move = truth->legal.moves[i];
            difference->leaves = truth->leaves[i];
            difference->bot_leaves = answer->rows[rows[i]].leaves;
            return PERFT_BRANCH;
        }
    }
    return answer->total == truth->total ? PERFT_AGREES : PERFT_TOTAL;
}

static bool compare_once(struct bot *bot, int depth, double seconds,
                         struct perft_difference *difference, struct error *error)
{
    assert(depth >= 1);
    struct true_division truth;
    struct division answer;
    divide_truly(&difference->line, depth, &truth);
    if (seconds == 0)
        seconds = BOT_USUAL_TIMEOUT + (double)truth.total / SLOWEST_LEAVES_A_SECOND;
    if (!bot_perft(bot, &difference->line, depth, seconds, &answer, error))
        return false;
    difference->depth = depth;
    difference->missing.count = 0;
    difference->extra.count = 0;
    difference->fault = judge_answer(&truth, &answer, difference);
    return true;
}

/* Follows wrong counts down, for as long as the bot is wrong when it is asked there too. */
static bool descend(struct bot *bot, double seconds, struct perft_difference *difference,
                    struct error *error)
{
    while (difference->fault == PERFT_BRANCH && difference->depth > 1) {
        const int depth = difference->depth;
        line_play(&difference->line, difference->move);
        struct perft_difference below = *difference;
        if (!compare_once(bot, depth - 1, seconds, &below, error))
            return false;
        if (below.fault == PERFT_AGREES) {
            line_rewind(&difference->line, difference->line.plies - 1);
            break;
        }
        *difference = below;
    }
    return true;
}

/* A move that the bot plays wrongly spoils all that follows, so the first position counts. */
static bool go_back(struct bot *bot, double seconds, struct perft_difference *difference,
                    struct error *error)
{
    for (int plies = 0; plies < difference->line.plies; plies++) {
        struct perft_difference earlier = *difference;
        line_rewind(&earlier.line, plies);
        const bool asked = compare_once(bot, 1, seconds, &earlier, error);
        if (!asked || earlier.fault == PERFT_MOVES) {
            *difference = earlier;
            return asked;
        }
    }
    return true;
}

bool perft_compare(struct bot *bot, int depth, double seconds, struct perft_difference *difference,
                   struct error *error)
{
    return compare_once(bot, depth, seconds, difference, error) &&
           descend(bot, seconds, difference, error) &&
           (difference->fault != PERFT_MOVES || go_back(bot, seconds, difference, error));
}
