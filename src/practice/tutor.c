#include "practice/tutor.h"

#include "core/game.h"
#include "core/notation.h"
#include "practice/attempt.h"

#include <assert.h>
#include <string.h>

/* Following the teacher's solution */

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

/* Showing why a move is wrong. Each `refute_by` fills in the marking's words and refutation, or
 * returns false where it has nothing to show. */

/* A refutation must be short enough for a beginner to follow. */
enum {
    WINNING_MOVES = 4,
    GAINING_MOVES = 1,
    REFUTATION_PLIES = 2 * WINNING_MOVES + 1 /* after the wrong move */
};

enum punishment_kind {
    PUNISHMENT_NONE,
    PUNISHMENT_GAME, /* the other side wins within a few moves */
    PUNISHMENT_PIECE /* or gains a piece */
};

/* What a legal move is proven to lose at short range. Unless that is nothing, `play` gets the moves
 * that follow it. */
static enum punishment_kind punish(struct analyst *analyst, const struct position *position,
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

/* By the game or the pieces that the move loses at short range. */
static bool refute_by_loss(struct analyst *analyst, const struct line *line, struct move move,
                           struct marking *marking)
{
    const struct position *start = line_position(line);
    struct proof_line play;
    const enum punishment_kind kind = punish(analyst, start, move, &play);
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

/* By the goal that the move misses. A ruling that has no refutation is given the expert level's. */
static void refute_by_ruling(struct analyst *analyst, const struct puzzle *puzzle,
                             const struct line *line, struct move move, struct ruling *ruling,
                             struct marking *marking)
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

/* By the teacher's own moves. `objection` may be NULL. */
static bool refute_by_objection(const struct objection *objection, const struct line *line,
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

/* Marking a move */

/* What the tables, of any size that is built, say of a draw or of a win at any length. */
static enum proof_status look_up(const struct analyst *analyst, const struct puzzle *puzzle,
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
    const enum proof_status known = look_up(analyst, &exercise->puzzle, &after);
    if (known != PROOF_OPEN)
        return known == PROOF_HOLDS ? MARK_RIGHT : MARK_WRONG;
    return exercise->tables > 0 && find_objection(exercise, line, move) ? MARK_WRONG
                                                                        : MARK_UNPROVEN;
}

void tutor_mark(struct analyst *analyst, const struct exercise *exercise, const struct line *line,
                struct move move, struct marking *marking)
{
    const struct puzzle *puzzle = &exercise->puzzle;
    assert(exercise->kind != EXERCISE_TALK && line_position(line)->turn == puzzle->goal.side);
    const struct move *known = teachers_move(exercise, line);
    struct ruling ruling = {0};
    *marking = (struct marking){.kind = MARK_RIGHT};
    if ((known && move_equal(*known, move)) || move_list_find(&exercise->answers, move) >= 0)
        return;
    const bool has_goal = exercise->kind == EXERCISE_GOAL;
    if (has_goal)
        attempt_judge(analyst, puzzle, line, move, &ruling);
    marking->kind = has_goal ? mark_ruling(analyst, exercise, line, move, &ruling) : MARK_WRONG;
    if (marking->kind == MARK_RIGHT && puzzle->goal.kind == GOAL_WIN)
        tell_delay(analyst, line, move, marking);
    if (marking->kind != MARK_WRONG)
        return;
    const struct objection *objection = find_objection(exercise, line, move);
    if (line->plies == 0)
        marking->objection = objection ? objection->text : exercise->objection.text;
    if (refute_by_objection(objection, line, move, marking) ||
        refute_by_loss(analyst, line, move, marking))
        return;
    if (has_goal)
        refute_by_ruling(analyst, puzzle, line, move, &ruling, marking);
    else
        sentence_add(&marking->words, "%s is not the move here.", move_name(line->game, move).text);
}

/* Proving a lesson */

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
        if (punish(analyst, position, legal.moves[i], &play) == PUNISHMENT_NONE)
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
        const enum punishment_kind kind = punish(analyst, position, move, &play);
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
    const enum proof_status known = look_up(analyst, puzzle, position);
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
    line_begin(&line, puzzle->game, &puzzle->position);
    bool good = true;
    for (int i = 0; good && i < legal.count; i++) {
        if (!exercise->objections[i].text)
            continue;
        struct marking marking;
        tutor_mark(analyst, exercise, &line, legal.moves[i], &marking);
        good = marking.kind == MARK_WRONG ||
               refuse_move(&puzzle->position, puzzle->game, legal.moves[i], "unproven",
                           "is listed as `wrong`, yet it would be accepted", failure);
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
