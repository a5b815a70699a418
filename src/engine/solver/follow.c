#include "follow.h"

enum {
    FOLLOW_SHARE = 16 /* of the nodes that the proof took, as a divisor */
};

bool follow_move(const struct game *game, struct position *position, struct move move,
                 struct proof_line *line)
{
    line->moves[line->length++] = move;
    *position = game_after(game, position, move);
    return line->length < MAX_PROOF_PLIES &&
           game->rules.outcome(position, NULL) == RESULT_UNFINISHED;
}

bool follow_must_capture(const struct move_list *moves)
{
    for (int i = 0; i < moves->count; i++)
        if (!moves->moves[i].captures)
            return false;
    return true;
}

static bool has_stood(const struct study *study, const struct proof_line *line,
                      const struct position *position)
{
    struct position earlier = study->position;
    for (int ply = 0; ply < line->length; ply++) {
        if (position_equal(&earlier, position))
            return true;
        earlier = game_after(study->inquiry->game, &earlier, line->moves[ply]);
    }
    return false;
}

/* A line with no length to work off ends where it repeats, or comes to rest in the tables. */
static bool has_made_its_point(const struct study *study, const struct proof_line *line,
                               const struct position *position)
{
    struct move_list moves;
    study->inquiry->game->proof->moves(position, &moves);
    const bool known = bits_count(position_occupied(position)) <= study->inquiry->table_pieces;
    return (known && !follow_must_capture(&moves)) || has_stood(study, line, position);
}

void follow_success(const struct study *study, enum side side, struct proof_line *line)
{
    struct inquiry *inquiry = study->inquiry;
    struct position position = study->position;
    int worth = bounds_least(&study->bounds, side);
    const bool exact = worth == bounds_most(&study->bounds, side);
    inquiry_extend(inquiry, FOLLOW_NODES + inquiry->nodes / FOLLOW_SHARE);
    for (bool going = true; going;) {
        const bool counted = worth > WORTH_COUNTED;
        if (!counted && line->length > 0 && has_made_its_point(study, line, &position))
            break;
        /* The longest defence is the move that refutes any quicker win. In a dead draw, each side
         * has its own half of the proof. */
        const bool defying = exact && counted && position.turn != side;
        const struct trial trial = {exact && worth == WORTH_DRAW ? position.turn : side,
                                    worth + defying, counted ? NO_HORIZON : study->horizon};
        struct finding finding = trial_run(inquiry, &position, trial);
        if (finding.answer != (defying ? ANSWER_NO : ANSWER_YES)) {
            if (line->length == 0 && study->has_move)
                line->moves[line->length++] = study->move;
            break;
        }
        worth = worth_after(exact ? worth : finding.worth);
        going = follow_move(inquiry->game, &position, finding.move, line);
    }
}

void follow_failure(const struct study *study, enum side side, int target, struct proof_line *line)
{
    struct inquiry *inquiry = study->inquiry;
    struct position position = study->position;
    inquiry_extend(inquiry, FOLLOW_NODES + inquiry->nodes / FOLLOW_SHARE);
    for (bool going = true; going && (target < WORTH_WON || position.turn != side);
         target = worth_after(target)) {
        const struct finding finding =
            trial_run(inquiry, &position, (struct trial){side, target, NO_HORIZON});
        going = finding.answer == ANSWER_NO &&
                follow_move(inquiry->game, &position, finding.move, line) &&
                !has_stood(study, line, &position);
    }
}
