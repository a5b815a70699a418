/* The activity that poses exercises and answers the moves itself, while the game in play waits. It
 * has the board, the hints and the common commands; a table for each kind of exercise has the rest:
 * puzzles, lessons, drills and the player's own mistakes. */
#ifndef BACKRANK_REPL_ACTIVITIES_PRACTICE_H
#define BACKRANK_REPL_ACTIVITIES_PRACTICE_H

#include "repl/prompt.h"

/* What one hint shows. */
enum hint_step {
    HINT_NONE,
    HINT_IDEA,
    HINT_PIECE,
    HINT_MOVE
};

/* A kind's own state begins with this, so its functions cast the pointer that they are given. */
struct practice {
    const struct practice_kind *kind;
    struct activity activity; /* made from the kind */
    struct repl *repl;
    struct screen *screen;
    struct session *board; /* the mid-end's, which begins at the exercise's start */

    /* Of the exercise on the board: */
    enum side side; /* the player's */
    bool finished;  /* solved or shown: the board is now free to explore */
    bool helped;    /* by a hint, a second try or the solution */
    bool unproven;  /* the position is beyond proof */
    int hints;      /* how many were given in `hinted` */
    struct position hinted;
};

struct practice_kind {
    struct command_group commands;
    const char *enter;      /* the command that an empty line runs, or NULL */
    const char *outlasts;   /* as an activity's */
    const char *invitation; /* tells a newcomer what to type; or NULL */

    /* Puts the current exercise on the board, and says what is asked. */
    bool (*pose)(struct practice *practice, struct error *error);
    /* Judges a legal move in an exercise that is not finished, and answers it. */
    bool (*take_move)(struct practice *practice, struct move move, struct error *error);
    /* Fills in the scene's panel. */
    void (*describe)(struct practice *practice, struct scene *scene);
    /* Frees what the state owns; or NULL. */
    void (*clear)(struct practice *practice);

    /* The hints in one position, of which the last repeats. They end with HINT_NONE. */
    enum hint_step hints[HINT_MOVE + 1];
    /* Finds the right move and any play after it, or refuses where no move is asked for. */
    bool (*find_play)(struct practice *practice, struct proof_line *play, struct error *error);
    /* For HINT_IDEA. */
    void (*give_idea)(struct practice *practice, const struct proof_line *play);
    /* For HINT_PIECE: the words around its square. */
    const char *before_piece, *after_piece;
    bool coach_helps; /* where no move is asked for, `hint` is the coach's, as in a game */
};

#define PUZZLE_INVITATION                                                                          \
    "Type your move, or `hint`, `solution`, `puzzle` for another, `resume` to stop."
#define GOAL_SLIPPED "The goal has slipped away. Type `undo` or `retry`."

/* Beginning and ending */

/* A kind's state of this size, zeroed but for its `struct practice`. */
void *practice_new(struct repl *repl, const struct practice_kind *kind, size_t size);

void practice_free(void *state);

/* Ends the activity before, and makes this the prompt's, which then owns it. */
void practice_enter(struct practice *practice);

/* The state of the activity, if it is of this kind; or else NULL. */
void *practice_current(const struct repl *repl, const struct practice_kind *kind);

/* Poses the current exercise. On failure the activity ends, and its state is freed. */
bool practice_start(struct practice *practice, bool invites, struct error *error);

/* For the kinds' functions */

/* Takes the session over as the board. The player has `side`, which is drawn at the bottom. */
void practice_adopt_board(struct practice *practice, struct session *board, enum side side);

/* The same for a position with no moves before it. */
void practice_set_board(struct practice *practice, const struct game *game,
                        const struct position *position, enum side side);

bool practice_is_players_turn(const struct practice *practice);

/* An analyst that gives up on a proof after so many nodes, or NULL with the error set. */
struct analyst *practice_analyst(const struct practice *practice, uint64_t nodes,
                                 struct error *error);

/* Shows the move on the board and in words, as the last hint does. */
void practice_offer_move(struct practice *practice, struct move move);

/* Warns of progress that is not being kept, if the error has a code, and clears that. */
void practice_warn(struct practice *practice, struct error *unsaved);

/* Gives a row of the panel the player's colour. */
void practice_mark_player(const struct practice *practice, struct panel_row *row);

/* For the kinds' command rows */

bool practice_hint(const struct call *call);
bool practice_retry(const struct call *call);

/* Returns to the game in play, or else to the one that was saved last. */
bool practice_resume(const struct call *call);

/* Refuses a command that only a game has a use for. */
bool practice_refuse(const struct call *call);

/* clang-format off */
#define PRACTICE_REFUSAL(word) {.name = (word), .most = FREE_TEXT, .run = practice_refuse}
#define PRACTICE_REFUSALS                                                                          \
    PRACTICE_REFUSAL("go"), PRACTICE_REFUSAL("redo"), PRACTICE_REFUSAL("resign"),                  \
    PRACTICE_REFUSAL("draw"), PRACTICE_REFUSAL("accept"), PRACTICE_REFUSAL("clock"),               \
    PRACTICE_REFUSAL("side"), PRACTICE_REFUSAL("opponent")
/* clang-format on */

/* `puzzle mine`, and a review on the board: mistakes.c */

#define OWN_MISTAKES_WORD "mine"

extern const struct practice_kind own_mistake_kind;

/* Poses the next position in which the player went wrong: of this game, or for NULL of any. */
bool repl_pose_mistake(struct repl *repl, const struct game *game, struct error *error);

/* Gives the verdict of a review of the game in play, and poses the first of its worst moments. */
bool repl_open_review(struct repl *repl, const struct review *review, struct error *error);

#endif
