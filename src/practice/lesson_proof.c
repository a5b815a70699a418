#include "core/notation.h"
#include "practice/attempt.h"
#include "practice/tutor.h"

enum {
    DOUBTING_NODES = 10000, /* for each move of a solution that is beyond proof */
    FIRST_NODES = 30000,
    NODES_GROWTH = 6
};

static bool refuse_move(const struct position *position, const struct game *game, struct move move,
                        const char *code, const char *verdict, struct failure *failure)
{
    failure->has_position = true;
    failure->position = *position;
    return error_set(&failure->error, code, "%s %s", move_name(game, move).text, verdict);
}

static bool has_safe_move(struct analyst *analyst, const struct position *position)
{
    struct move_list legal;
    struct proof_line play;
    analyst->game->rules.generate(position, &legal);
    for (int i = 0; i < legal.count; i++)
        if (tutor_punish(analyst, position, legal.moves[i], &play) == PUNISHMENT_NONE)
            return true;
    return false;
}

static bool prove_answers(struct analyst *analyst, const struct exercise *exercise,
                          struct failure *failure)
{
    const struct position *position = &exercise->puzzle.position;
    for (int i = 0; i < exercise->answers.count; i++) {
        const struct move move = exercise->answers.moves[i];
        struct proof_line play;
        const enum punishment_kind kind = tutor_punish(analyst, position, move, &play);
        if (kind == PUNISHMENT_NONE || !has_safe_move(analyst, position))
            continue;
        sentence_add_line(&failure->play, analyst->game, &move, 1);
        sentence_add(&failure->play, " ");
        sentence_add_line(&failure->play, analyst->game, play.moves, play.length);
        return refuse_move(position, analyst->game, move, "refuted",
                           kind == PUNISHMENT_GAME ? "is an `answer`, yet it loses the game"
                                                   : "is an `answer`, yet it loses a piece",
                           failure);
    }
    return true;
}

/* Whether the tables, or without them a short search, show that the goal is out of reach. */
static bool is_refuted(struct analyst *analyst, const struct puzzle *puzzle,
                       const struct position *position)
{
    const enum proof_status known = tutor_look_up(analyst, puzzle, position);
    if (known != PROOF_OPEN)
        return known == PROOF_FAILS;
    const struct claim claim = puzzle_claim(puzzle, 0);
    struct solver_limits limits = analyst_await_solver(analyst);
    struct proof proof;
    limits.nodes = DOUBTING_NODES;
    solver_prove(analyst->solver, position, &claim, &limits, &proof);
    return proof.status == PROOF_FAILS;
}

static bool look_up_goal(struct analyst *analyst, const struct puzzle *puzzle,
                         struct failure *failure)
{
    struct position position = puzzle->position;
    if (is_refuted(analyst, puzzle, &position))
        return error_set(&failure->error, "refuted", "%s cannot %s", side_title(puzzle->goal.side),
                         goal_name(&puzzle->goal).text);
    for (int ply = 0; ply < puzzle->solution.length; ply++) {
        const struct move move = puzzle->solution.moves[ply];
        const struct position after = game_after(puzzle->game, &position, move);
        if (position.turn == puzzle->goal.side && is_refuted(analyst, puzzle, &after))
            return refuse_move(&position, puzzle->game, move, "refuted",
                               "is in the solution, yet it gives the goal up", failure);
        position = after;
    }
    return true;
}

/* A pupil would never hear the objection to a move that is accepted. */
static bool check_objections(struct analyst *analyst, const struct exercise *exercise,
                             struct failure *failure)
{
    const struct puzzle *puzzle = &exercise->puzzle;
    struct move_list legal;
    struct line line = {0};
    puzzle->game->rules.generate(&puzzle->position, &legal);
    const uint64_t most = analyst->limits.proof_nodes;
    if (exercise->tables > 0)
        analyst->limits.proof_nodes = DOUBTING_NODES;
    bool good = line_begin(&line, puzzle->game, &puzzle->position);
    for (int i = 0; good && i < legal.count; i++) {
        struct marking marking;
        good = !exercise->objections[i].text ||
               (tutor_mark(analyst, exercise, &line, legal.moves[i], &marking) &&
                (marking.kind == MARK_WRONG ||
                 refuse_move(&puzzle->position, puzzle->game, legal.moves[i], "unproven",
                             "is listed as `wrong`, yet it would be accepted", failure)));
    }
    analyst->limits.proof_nodes = most;
    line_free(&line);
    return good;
}

/* The solver spends what is left of its budget on the shortest win, which is of no use here. So the
 * budget starts small. */
static bool prove_goal(struct analyst *analyst, const struct puzzle *puzzle,
                       struct failure *failure)
{
    const uint64_t most = analyst->limits.proof_nodes;
    bool proven = false;
    for (uint64_t nodes = FIRST_NODES; !proven && nodes < most / NODES_GROWTH;
         nodes *= NODES_GROWTH) {
        analyst->limits.proof_nodes = nodes;
        proven = puzzle_prove(analyst, puzzle, &(struct failure){0});
    }
    analyst->limits.proof_nodes = most;
    return proven || puzzle_prove(analyst, puzzle, failure);
}

static bool prove_exercise(struct analyst *analyst, const struct exercise *exercise,
                           struct failure *failure)
{
    const struct puzzle *puzzle = &exercise->puzzle;
    if (exercise->kind == EXERCISE_TALK)
        return true;
    const bool proven = exercise->kind == EXERCISE_ANSWER
                            ? prove_answers(analyst, exercise, failure)
                        : exercise->tables > 0 ? look_up_goal(analyst, puzzle, failure)
                                               : prove_goal(analyst, puzzle, failure);
    return proven && puzzle_check_draw_rules(puzzle, failure) &&
           check_objections(analyst, exercise, failure);
}

bool lesson_prove(struct analyst *analyst, const struct lesson *lesson, int *tables_wanted,
                  struct failure *failure)
{
    *tables_wanted = 0;
    for (int i = 0; i < lesson->exercise_count; i++) {
        const struct exercise *exercise = &lesson->exercises[i];
        if (!prove_exercise(analyst, exercise, failure)) {
            const struct error cause = failure->error;
            return yaml_refuse(&failure->error, exercise->source, cause.code, "exercise %d: %s",
                               i + 1, cause.message);
        }
        if (exercise->tables > endgames_pieces(analyst->tables) &&
            exercise->tables > *tables_wanted)
            *tables_wanted = exercise->tables;
    }
    return true;
}
