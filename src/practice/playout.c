/* Playing a puzzle out to its goal, for both sides. */
#include "practice/attempt.h"

enum {
    MOST_GUESSES = 8 /* searches beyond proof, each of which keeps the player waiting */
};

struct playout {
    struct analyst *analyst;
    const struct puzzle *puzzle;
    struct line line;
    struct proof_line *rest; /* the moves that have been added to the line */
    struct error *error;
};

static bool can_go_on(const struct playout *playout)
{
    return line_ending(&playout->line) == ENDING_NONE && playout->rest->length < MAX_PROOF_PLIES &&
           !analyst_is_stopped(playout->analyst);
}

static bool is_wanted(const struct playout *playout)
{
    return can_go_on(playout) &&
           !attempt_is_solved(playout->analyst, playout->puzzle, &playout->line);
}

static bool play(struct playout *playout, struct move move)
{
    playout->rest->moves[playout->rest->length++] = move;
    return line_play(&playout->line, move);
}

/* Stops before a move that loses the goal. Beyond proof, the setter is trusted to the end. */
static bool follow_setter(struct playout *playout)
{
    const struct puzzle *puzzle = playout->puzzle;
    const struct line *line = &playout->line;
    struct ruling ruling = {.kind = RULING_KEPT, .proven = true};
    while (can_go_on(playout) && attempt_follows_solution(puzzle, line)) {
        const struct move move = puzzle->solution.moves[line->plies];
        if (ruling.proven && line_position(line)->turn == puzzle->goal.side &&
            !attempt_judge(playout->analyst, puzzle, line, move, &ruling))
            return false;
        if (ruling.kind != RULING_KEPT)
            return true;
        if (!play(playout, move))
            return false;
    }
    return true;
}

static bool follow_analyst(struct playout *playout)
{
    for (int guesses = 0; guesses < MOST_GUESSES && is_wanted(playout);) {
        struct ruling ruling;
        attempt_survey(playout->analyst, playout->puzzle, &playout->line, &ruling);
        if (ruling.kind != RULING_KEPT)
            return true;
        guesses += !ruling.proven;
        /* The far half of a search's line was hardly looked at. Within the near half nothing asks
         * whether the puzzle is solved, since each time that could take a whole proof's budget. */
        const int length = ruling.proven ? ruling.line.length : (ruling.line.length + 1) / 2;
        for (int i = 0; i < length && can_go_on(playout); i++) {
            if (i > 0 && ruling.proven && !is_wanted(playout))
                return true;
            if (!play(playout, ruling.line.moves[i]))
                return false;
        }
    }
    return true;
}

bool attempt_finish(struct analyst *analyst, const struct puzzle *puzzle, const struct line *line,
                    struct proof_line *rest, struct error *error)
{
    struct playout playout = {.analyst = analyst, .puzzle = puzzle, .rest = rest, .error = error};
    rest->length = 0;
    const bool good =
        line_copy(&playout.line, line) && follow_setter(&playout) && follow_analyst(&playout);
    line_free(&playout.line);
    return good;
}
