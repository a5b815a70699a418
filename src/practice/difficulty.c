/* A puzzle's themes and difficulty. They rest on the solution and the rules, not on a search. */
#include "practice/puzzle.h"
#include "practice/theme.h"

enum {
    MANY_MOVES = 25,
    MANY_PIECES = 13,
    LONG_SOLUTION = 9, /* plies */
    PLAIN_THREAT = 3,  /* moves in which a win is threatened; for a piece it is one */
    DEEPEST_THREAT = 2 /* points */
};

static int count_moves(const struct game *game, const struct position *position)
{
    struct move_list list;
    game->rules.generate(position, &list);
    return list.count;
}

static bool is_forced(const struct game *game, const struct position *position, struct move move)
{
    return count_moves(game, position) == 1 ||
           (move.captures > 0 && game->evaluation->assess(position).tension == TENSION_FORCED);
}

/* The player's moves after the first, less those that are forced or that only cash in. */
static int later_finds(const struct puzzle *puzzle)
{
    const int evident_plies = puzzle->goal.kind == GOAL_WIN ? 4 : 2;
    struct position position = puzzle->position;
    int finds = 0;
    for (int ply = 0; ply + evident_plies < puzzle->solution.length; ply++) {
        const struct move move = puzzle->solution.moves[ply];
        finds += ply > 0 && position.turn == puzzle->goal.side &&
                 !is_forced(puzzle->game, &position, move);
        position = game_after(puzzle->game, &position, move);
    }
    return finds;
}

uint64_t puzzle_shown_themes(const struct puzzle *puzzle)
{
    const struct proof_line *solution = &puzzle->solution;
    const uint64_t themes =
        themes_of_line(puzzle->game, &puzzle->position, solution->moves, solution->length);
    /* The others tell how something is won. */
    if (goal_is_defensive(&puzzle->goal))
        return bit(THEME_DEFENCE) | (themes & bit(THEME_ENDGAME));
    if ((themes & ~(bit(THEME_CROWNING) | bit(THEME_ENDGAME))) == 0)
        return themes;
    /* Beside another idea, it is by the way that the last jump lands on the crowning row. */
    const uint64_t earlier =
        themes_of_line(puzzle->game, &puzzle->position, solution->moves, solution->length - 1);
    return themes & (earlier | ~bit(THEME_CROWNING));
}

/* The points for a first move that is hard to think of. */
static int surprise(const struct puzzle *puzzle)
{
    const struct goal *goal = &puzzle->goal;
    if (goal->kind == GOAL_HOLD) {
        const int depth = goal->within - (goal->pieces > 0 ? 1 : PLAIN_THREAT);
        return depth < 0 ? 0 : depth < DEEPEST_THREAT ? depth : DEEPEST_THREAT;
    }
    return goal->kind == GOAL_DRAW || puzzle_has_theme(puzzle, theme_name(THEME_SACRIFICE)) ||
           puzzle_has_theme(puzzle, theme_name(THEME_TEMPO));
}

int puzzle_rate(const struct puzzle *puzzle)
{
    const struct position *start = &puzzle->position;
    const struct proof_line *solution = &puzzle->solution;
    const bool wide = count_moves(puzzle->game, start) >= MANY_MOVES;
    const bool tangled =
        solution->length >= LONG_SOLUTION && bits_count(position_occupied(start)) >= MANY_PIECES;
    const int points = 1 + later_finds(puzzle) + surprise(puzzle) + wide + tangled;
    return points < MAX_DIFFICULTY ? points : MAX_DIFFICULTY;
}
