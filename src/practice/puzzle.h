/* Puzzles: a position and a goal, read from a file or from the built-in collection. */
#ifndef BACKRANK_PRACTICE_PUZZLE_H
#define BACKRANK_PRACTICE_PUZZLE_H

#include "base/json.h"
#include "core/notation.h"
#include "record/read/reader.h"
#include "solver/analyst.h"

enum {
    MAX_DIFFICULTY = 5,
    GOAL_TEXT_SIZE = 80
};

enum goal_kind {
    GOAL_WIN,
    GOAL_DRAW,
    GOAL_GAIN,
    GOAL_HOLD /* to keep the other side from a win, or from a gain of `pieces` */
};

struct goal {
    enum goal_kind kind;
    enum side side; /* the player's; only in a problem may the other side move first */
    int pieces;     /* to gain, or not to lose */
    int within;     /* the player's own moves, or 0 for any number */
};

static inline bool goal_is_defensive(const struct goal *goal)
{
    return goal->kind == GOAL_DRAW || goal->kind == GOAL_HOLD;
}

/* It owns its texts, which are NULL where absent. A zeroed one may be freed. */
struct puzzle {
    const struct game *game;
    struct position position;
    struct goal goal;
    struct proof_line solution; /* perhaps empty */
    bool is_whole;              /* the solution is all of the task, as a book prints it */
    int difficulty;             /* from 1, or 0 where it is not rated */
    size_t number;              /* from 1, in its file or in the collection */
    char *name;
    char *hint;
    char *themes; /* any words, with spaces between them */
    char *source;
};

/* Reading and writing */

/* Whether a game is a puzzle, or a problem: a position and its result with no moves. */
bool reading_is_puzzle(const struct reading *reading);

/* Whether a game can also be taken for a problem with its solution: it has a set position, moves
 * and a result. */
bool reading_is_solved_problem(const struct reading *reading);

/* The `name` of a scenario or puzzle, or else the game's event, or NULL. */
const char *reading_name(const struct reading *reading);

/* Reads a legal game that is a puzzle or a solved problem. On failure there is nothing to free. */
bool puzzle_read(struct puzzle *puzzle, const struct reading *reading, struct error *error);

void puzzle_free(struct puzzle *puzzle);

/* Reads `goal`, which the map has, and the keys that go with it. The side is left alone. */
bool goal_read(const struct yaml_value *map, struct goal *goal, struct error *error);

/* Adds the moves of a text such as "1. 11-15 23-19", which `position` follows. */
bool proof_line_read(struct proof_line *line, const struct game *game, struct position *position,
                     const struct yaml_value *value, struct error *error);

/* Writes a YAML document with all but the hint and the source. The player is to move. */
void puzzle_write(FILE *stream, const struct puzzle *puzzle);

/* Adds the puzzle's position, goal, themes, difficulty and source to an open object. */
void puzzle_add_json(struct json *json, const struct puzzle *puzzle);

/* Whether this is one of the puzzle's themes, in any letter case. */
bool puzzle_has_theme(const struct puzzle *puzzle, const char *theme);

struct goal_name {
    char text[GOAL_TEXT_SIZE];
};

/* The goal as a verb phrase: "win within 3 moves", "draw", "gain a piece within 1 move". */
struct goal_name goal_name(const struct goal *goal);

/* The word that files use, such as "gain". */
const char *goal_word(const struct goal *goal);

/* What the solution shows */

/* The themes, as `bit(theme)`, but for a tempo that only `puzzle_is_zugzwang` can tell. */
uint64_t puzzle_shown_themes(const struct puzzle *puzzle);

/* The difficulty of a puzzle that has its themes. */
int puzzle_rate(const struct puzzle *puzzle);

/* Sets */

/* A zeroed set is empty. */
struct puzzle_set {
    struct puzzle *puzzles;
    size_t count;
    size_t capacity;
};

/* Is told of a game that was meant as a puzzle and cannot be read. */
typedef void puzzle_complaint(const struct error *error, void *context);

/* Takes a puzzle over. */
void puzzle_set_add(struct puzzle_set *set, struct puzzle *puzzle);

/* Adds the puzzles and problems of a file, whose `encoding` may be NULL. Fails where it cannot be
 * read or has none ("no-game").
 */
bool puzzle_set_read(struct puzzle_set *set, const char *path, const char *encoding,
                     puzzle_complaint *complain, void *context, struct error *error);

/* Adds the built-in puzzles of one game. */
bool puzzle_set_collect(struct puzzle_set *set, const struct game *game, struct error *error);

/* Whether any puzzle's name holds this text, whatever the letter case and the accents. A number at
 * its end must be whole there. */
bool puzzle_set_has_name(const struct puzzle_set *set, const char *name);

/* The one puzzle with this name, or else the one whose name holds it. Otherwise NULL, with an error
 * that names any which it could be. */
const struct puzzle *puzzle_set_find_name(const struct puzzle_set *set, const char *name,
                                          struct error *error);

void puzzle_set_free(struct puzzle_set *set);

/* Proving: puzzle_proof.c */

/* Why a scenario, a puzzle or a lesson does not pass. A text that does not apply is empty. */
struct failure {
    struct error error; /* the place, and what is wrong there */
    struct sentence expected;
    struct sentence found;
    struct sentence play; /* moves from `position` that show it */
    bool has_position;
    struct position position;
};

/* What is left to prove once the player has made this many moves. To hold is to disprove a claim of
 * the other side's, which is given as it stands with the player to move. */
struct claim puzzle_claim(const struct puzzle *puzzle, int moves_made);

/* Proves or refutes that the goal is still to be had from a position. */
void puzzle_ask(struct analyst *analyst, const struct puzzle *puzzle,
                const struct position *position, int moves_made, struct proof *proof);

/* Whether a legal first move of the player's keeps the goal. */
enum proof_status puzzle_try_first(struct analyst *analyst, const struct puzzle *puzzle,
                                   struct move move);

/* The player's first moves, less those that are refuted. */
struct first_moves {
    struct move_list proven;
    struct move_list open;
};

/* Tries every first move. The player is to move. */
void puzzle_sort_first_moves(struct analyst *analyst, const struct puzzle *puzzle,
                             struct first_moves *moves);

/* Where the player is to hold and to move, asks what the other side could force after a pass. */
void puzzle_find_threat(struct analyst *analyst, const struct puzzle *puzzle,
                        const struct position *position, int moves_made, struct proof *threat);

/* Whether a quiet first move that reaches a win or a gain does so only because the other side must
 * move: after a pass there is provably no win at all, or no gain even with two moves more. */
bool puzzle_is_zugzwang(struct analyst *analyst, const struct puzzle *puzzle, struct move move);

/* Fails where a solution that has to win or gain runs into a draw by rule, which the solver
 * ignores. */
bool puzzle_check_draw_rules(const struct puzzle *puzzle, struct failure *failure);

/* Whether the goal is proven, and the solution keeps it at each of the player's moves and by the
 * draw rules. The code of a failure is "refuted" or "unproven", and its place is left to the
 * caller. */
bool puzzle_prove(struct analyst *analyst, const struct puzzle *puzzle, struct failure *failure);

/* Gives a puzzle that has only its game and position the best goal that can be proven, with a
 * solution. Where there is none it returns false, and leaves the goal as a win. */
bool puzzle_propose(struct analyst *analyst, struct puzzle *puzzle);

#endif
