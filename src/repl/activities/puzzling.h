/* What the files of the puzzle activity share. */
#ifndef BACKRANK_REPL_ACTIVITIES_PUZZLING_H
#define BACKRANK_REPL_ACTIVITIES_PUZZLING_H

#include "practice/attempt.h"
#include "repl/prompt.h"

/* How the puzzle on the board is going. */
struct effort {
    int hints;     /* asked for in `hinted` */
    bool helped;   /* by a hint, a second try or the solution */
    bool finished; /* solved or shown: the board is now free to explore */
    bool unproven; /* the position on the board is beyond proof */
    struct position hinted;
};

/* The activity's state. */
struct puzzling {
    struct repl *repl;
    struct session *board; /* the mid-end's guest, which begins at the puzzle's position */
    struct puzzle_queue queue;
    const struct puzzle *puzzle; /* on the board */
    struct effort effort;
};

static inline bool puzzling_is_players_turn(const struct puzzling *state)
{
    return session_position(state->board)->turn == state->puzzle->goal.side;
}

/* Posing a puzzle and answering moves: solving.c */

/* Puts the queue's current puzzle on the board, with the defender's move if that comes first. */
bool puzzling_pose(struct puzzling *state, struct error *error);

/* Rules on the player's move, and answers it. */
bool puzzling_take_move(struct puzzling *state, struct move move, struct error *error);

/* Notes how the puzzle ended, and tells where the player now stands. */
bool puzzling_finish(struct puzzling *state, enum puzzle_outcome outcome);

/* Says what is asked of the player. */
void puzzling_caption_goal(const struct puzzling *state);

/* Warns, once, that the progress is not being kept, if that is so. */
void puzzling_check_progress(struct puzzling *state);

/* The analyst that judges the puzzle, or NULL with the error set. */
struct analyst *puzzling_judge(const struct puzzling *state, struct error *error);

/* Refuses, where Ctrl-C has cut the judge's work short. */
bool puzzling_expect_decided(const struct analyst *judge, struct error *error);

/* Helping: clues.c */

/* Gives the idea, and when asked again the piece, and then the move. The player is to move. */
bool puzzling_give_hint(struct puzzling *state, struct error *error);

/* Lays the solution out to be stepped through, which gives the puzzle up. */
bool puzzling_show_solution(struct puzzling *state, struct error *error);

#endif
