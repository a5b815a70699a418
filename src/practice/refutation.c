#include "practice/refutation.h"

#include "core/material.h"
#include "core/notation.h"

#include <assert.h>
#include <string.h>

/* A refutation must be short enough for a beginner to follow. */
enum {
    WINNING_MOVES = 4,
    GAINING_MOVES = 1,
    REFUTATION_PLIES = 2 * WINNING_MOVES + 1 /* after the wrong move */
};

enum punishment_kind tutor_punish(struct analyst *analyst, const struct position *position,
                                  struct move move, struct proof_line *play)
{
    const struct position after = game_after(analyst->game, position, move);
    const enum side side = after.turn;
    const struct claim claims[] = {
        [PUNISHMENT_GAME] = {.kind = CLAIM_WIN, .side = side, .moves = WINNING_MOVES},
        [PUNISHMENT_PIECE] = {.kind = CLAIM_LEAD,
                              .side = side,
                              .moves = GAINING_MOVES,
                              .lead = position_lead(position, side) + 1},
    };
    for (enum punishment_kind kind = PUNISHMENT_GAME; kind <= PUNISHMENT_PIECE; kind++) {
        struct proof proof;
        analyst_prove(analyst, &after, &claims[kind], &proof);
        if (proof.status == PROOF_HOLDS && proof.line.length > 0) {
            *play = proof.line;
            return kind;
        }
    }
    return PUNISHMENT_NONE;
}

/* Sets the refutation to the move and so many plies of what follows, and says how it begins. */
static void refute(const struct line *line, struct move move, const struct proof_line *play,
                   int plies, struct marking *marking)
{
    assert(plies <= play->length);
    struct proof_line *shown = &marking->refutation;
    shown->length = 1 + (plies < REFUTATION_PLIES ? plies : REFUTATION_PLIES);
    shown->moves[0] = move;
    memcpy(shown->moves + 1, play->moves, (size_t)(shown->length - 1) * sizeof move);
    if (plies == 0)
        sentence_add(&marking->words, "After %s", move_name(line->game, move).text);
    else
        sentence_add(&marking->words, "%s? %s answers %s", move_name(line->game, move).text,
                     side_title(side_other(line_position(line)->turn)),
                     move_name(line->game, play->moves[0]).text);
}

static struct position end_of(const struct line *line, struct move move,
                              const struct proof_line *play)
{
    struct position end = game_after(line->game, line_position(line), move);
    for (int ply = 0; ply < play->length; ply++)
        end = game_after(line->game, &end, play->moves[ply]);
    return end;
}

bool refute_by_loss(struct analyst *analyst, const struct line *line, struct move move,
                    struct marking *marking)
{
    const struct position *start = line_position(line);
    struct proof_line play;
    const enum punishment_kind kind = tutor_punish(analyst, start, move, &play);
    if (kind == PUNISHMENT_NONE)
        return false;
    refute(line, move, &play, play.length, marking);
    if (kind == PUNISHMENT_GAME) {
        sentence_add(&marking->words, ", and %s.", play.length == 1 ? "has won" : "goes on to win");
        return true;
    }
    const struct position end = end_of(line, move, &play);
    const int lost = position_lead(start, start->turn) - position_lead(&end, start->turn);
    sentence_add(&marking->words, ", and it costs you ");
    sentence_add_count(&marking->words, lost > 1 ? lost : 1, "piece");
    sentence_add(&marking->words, ".");
    return true;
}

/* A long refutation teaches no more than its first move and the captures that follow. */
static int plies_worth_showing(const struct line *line, struct move move,
                               const struct proof_line *play)
{
    const struct position end = end_of(line, move, play);
    const enum result lost = result_win_for(side_other(line_position(line)->turn));
    if (play->length <= REFUTATION_PLIES && line->game->rules.outcome(&end, NULL) == lost)
        return play->length;
    int plies = play->length > 0;
    while (plies < play->length && play->moves[plies].captures > 0)
        plies++;
    return plies;
}

/* What a wrong move has done to the goal, as a clause. */
static struct sentence tell_miss(const struct analyst *analyst, const struct puzzle *puzzle,
                                 const struct position *after, enum ruling_kind kind)
{
    const enum value value = endgames_probe(analyst->tables, after).value;
    struct sentence words = {""};
    if (kind == RULING_DRAWN)
        sentence_add(&words, "the game is drawn by rule");
    else if (puzzle->goal.kind == GOAL_GAIN)
        sentence_add(
            &words, "you do not %s",
            goal_name(&(struct goal){.kind = GOAL_GAIN, .pieces = puzzle->goal.pieces}).text);
    else if (value == VALUE_WIN || puzzle->goal.kind == GOAL_DRAW)
        sentence_add(&words, "in the end you lose");
    else if (value == VALUE_DRAW && puzzle->goal.kind == GOAL_WIN)
        sentence_add(&words, "it is only a draw");
    else if (value == VALUE_LOSS && puzzle->goal.kind == GOAL_WIN)
        sentence_add(&words, "your win takes too long");
    else
        sentence_add(&words, "you can no longer %s", goal_name(&puzzle->goal).text);
    return words;
}

void refute_by_ruling(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                      struct move move, struct ruling *ruling, struct marking *marking)
{
    if (ruling->kind == RULING_UNKNOWN) {
        const struct move_list only = {.count = 1, .moves = {move}};
        const struct search_line best = analyst_best_line(analyst, line, LEVEL_EXPERT, &only);
        ruling->line = (struct proof_line){.length = best.length > 1, .moves = {best.moves[1]}};
    }
    const struct position after = game_after(line->game, line_position(line), move);
    const int plies = plies_worth_showing(line, move, &ruling->line);
    refute(line, move, &ruling->line, plies, marking);
    sentence_add(&marking->words, "%s %s.", plies > 0 ? ", and" : ",",
                 tell_miss(analyst, puzzle, &after, ruling->kind).text);
}

bool refute_by_objection(const struct objection *objection, const struct line *line,
                         struct move move, struct marking *marking)
{
    struct position position = game_after(line->game, line_position(line), move);
    struct proof_line play = {0};
    if (!objection || !objection->play ||
        !proof_line_read(&play, line->game, &position, objection->play, &(struct error){0}) ||
        play.length == 0)
        return false;
    refute(line, move, &play, play.length, marking);
    sentence_add(&marking->words, ".");
    return true;
}
