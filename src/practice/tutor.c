#include "practice/tutor.h"

#include "core/notation.h"
#include "practice/attempt.h"
#include "practice/refutation.h"

#include <assert.h>

int tutor_place(const struct exercise *exercise, const struct line *line)
{
    const struct puzzle *puzzle = &exercise->puzzle;
    struct position position = puzzle->position;
    int place = -1;
    for (int ply = 0;; ply++) {
        const bool here = position_equal(&position, line_position(line));
        if (here && ply == line->plies)
            return ply;
        if (here && puzzle->goal.within == 0)
            place = ply;
        if (ply == puzzle->solution.length)
            return place;
        position = game_after(puzzle->game, &position, puzzle->solution.moves[ply]);
    }
}

static const struct move *teachers_move(const struct exercise *exercise, const struct line *line)
{
    const int place = tutor_place(exercise, line);
    const struct proof_line *solution = &exercise->puzzle.solution;
    return place >= 0 && place < solution->length ? &solution->moves[place] : NULL;
}

struct move tutor_move(struct analyst *analyst, const struct exercise *exercise,
                       const struct line *line)
{
    assert(exercise->kind != EXERCISE_TALK);
    if (exercise->kind == EXERCISE_ANSWER)
        return exercise->answers.moves[0];
    const struct move *known = teachers_move(exercise, line);
    if (known)
        return *known;
    struct ruling ruling;
    attempt_survey(analyst, &exercise->puzzle, line, &ruling);
    return ruling.line.moves[0];
}

bool tutor_is_satisfied(struct analyst *analyst, const struct exercise *exercise,
                        const struct line *line)
{
    if (exercise->kind == EXERCISE_GOAL)
        return (exercise->is_stage &&
                tutor_place(exercise, line) == exercise->puzzle.solution.length) ||
               attempt_is_solved(analyst, &exercise->puzzle, line);
    return line->plies > 0;
}

enum proof_status tutor_look_up(const struct analyst *analyst, const struct puzzle *puzzle,
                                const struct position *position)
{
    const struct goal *goal = &puzzle->goal;
    enum value value = endgames_probe(analyst->tables, position).value;
    if (value == VALUE_UNKNOWN ||
        (goal->kind != GOAL_DRAW && (goal->kind != GOAL_WIN || goal->within > 0)))
        return PROOF_OPEN;
    if (position->turn != goal->side)
        value = value_opposite(value);
    return value >= (goal->kind == GOAL_WIN ? VALUE_WIN : VALUE_DRAW) ? PROOF_HOLDS : PROOF_FAILS;
}

/* Only the tables know the length of a win exactly. */
static void tell_delay(struct analyst *analyst, const struct line *line, struct move move,
                       struct marking *marking)
{
    const struct position after = game_after(line->game, line_position(line), move);
    const int best = endgames_probe(analyst->tables, line_position(line)).plies;
    const int rest = endgames_probe(analyst->tables, &after).plies;
    if (best != PLIES_UNKNOWN && rest >= best)
        sentence_add(&marking->words, "%s still wins, but in %d moves where %d would do.",
                     move_name(line->game, move).text, rest / 2 + 1, best / 2 + 1);
}

/* The teacher's objection to this very move, or NULL. */
static const struct objection *find_objection(const struct exercise *exercise,
                                              const struct line *line, struct move move)
{
    struct move_list legal;
    line->game->rules.generate(line_position(line), &legal);
    const struct objection *objection = &exercise->objections[move_list_find(&legal, move)];
    return line->plies == 0 && objection->text ? objection : NULL;
}

/* Where the solver cannot tell, any larger tables decide, and then the teacher's word. */
static enum mark_kind mark_ruling(const struct analyst *analyst, const struct exercise *exercise,
                                  const struct line *line, struct move move,
                                  const struct ruling *ruling)
{
    if (ruling->proven)
        return ruling->kind == RULING_KEPT ? MARK_RIGHT : MARK_WRONG;
    const struct position after = game_after(line->game, line_position(line), move);
    const enum proof_status known = tutor_look_up(analyst, &exercise->puzzle, &after);
    if (known != PROOF_OPEN)
        return known == PROOF_HOLDS ? MARK_RIGHT : MARK_WRONG;
    return exercise->tables > 0 && find_objection(exercise, line, move) ? MARK_WRONG
                                                                        : MARK_UNPROVEN;
}

bool tutor_mark(struct analyst *analyst, const struct exercise *exercise, const struct line *line,
                struct move move, struct marking *marking)
{
    const struct puzzle *puzzle = &exercise->puzzle;
    assert(exercise->kind != EXERCISE_TALK && line_position(line)->turn == puzzle->goal.side);
    const struct move *known = teachers_move(exercise, line);
    struct ruling ruling = {0};
    *marking = (struct marking){.kind = MARK_RIGHT};
    if ((known && move_equal(*known, move)) || move_list_find(&exercise->answers, move) >= 0)
        return true;
    const bool has_goal = exercise->kind == EXERCISE_GOAL;
    if (has_goal && !attempt_judge(analyst, puzzle, line, move, &ruling))
        return false;
    marking->kind = has_goal ? mark_ruling(analyst, exercise, line, move, &ruling) : MARK_WRONG;
    if (marking->kind == MARK_RIGHT && puzzle->goal.kind == GOAL_WIN)
        tell_delay(analyst, line, move, marking);
    if (marking->kind != MARK_WRONG)
        return true;
    const struct objection *objection = find_objection(exercise, line, move);
    if (line->plies == 0)
        marking->objection = objection ? objection->text : exercise->objection.text;
    if (refute_by_objection(objection, line, move, marking) ||
        refute_by_loss(analyst, line, move, marking))
        return true;
    if (has_goal)
        refute_by_ruling(analyst, puzzle, line, move, &ruling, marking);
    else
        sentence_add(&marking->words, "%s is not the move here.", move_name(line->game, move).text);
    return true;
}
