/* What any game is: one constant table, grouped by the code that uses it. */
#ifndef BACKRANK_CORE_GAME_H
#define BACKRANK_CORE_GAME_H

#include "base/embed.h"
#include "base/error.h"
#include "core/position.h"

#include <stddef.h>

enum {
    SQUARE_TEXT_SIZE = 4,
    MOVE_TEXT_SIZE = 48,
    POSITION_TEXT_SIZE = 128
};

struct route;

/* ---- Rules and notation ---- */

struct game_rules {
    struct position start;
    uint64_t squares;         /* where a piece may stand on the full board */
    const char *squares_name; /* what a player calls those */
    bool has_kings;           /* whether `position.kings` is used */
    bool must_capture;        /* whether capturing is compulsory */
    int repetition_limit;     /* drawn when a position stands this often; 0 for no such rule */
    int quiet_limit;          /* drawn after this many reversible plies; 0 for no such rule */

    /* Lists the legal moves: none once the game is won. Draws by rule are the line's concern. */
    void (*generate)(const struct position *position, struct move_list *list);
    /* Whether a move that captures nothing, and is legal in some position, is legal in this one.
     * It spares a reader the whole list. May be NULL. */
    bool (*allows_step)(const struct position *position, struct move move);
    /* Writes the position after a legal move. `after` and `before` are different objects. */
    void (*play)(const struct position *before, struct move move, struct position *after);
    /* The square of the piece that one leap of a move takes. NULL in a game with no leaps. */
    int (*jumped_square)(int from, int to);
    /* Who has won, if anyone. Where `why` is not NULL, a win sets it to a clause about the winner,
     * such as "reached the far row". */
    enum result (*outcome)(const struct position *position, const char **why);
    /* Whether the position before this move could ever stand again. */
    bool (*reversible)(const struct position *before, struct move move);
    /* Refuses an impossible position with the code "bad-position" and its cause. */
    bool (*validate)(const struct position *position, struct error *error);
    /* Writes the start on a board of this size, or refuses the size. */
    bool (*start_sized)(int files, int ranks, struct position *position, struct error *error);
    /* Writes the twin of a position that has the same value for the side to move: the mirror
     * image, or where the rules have none, the board turned round with the colours swapped. */
    void (*mirror)(const struct position *position, struct position *twin);
};

struct game_notation {
    bool numbered;                      /* whether squares are written as numbers */
    int longest_route;                  /* the most squares that a move can name */
    const char *move_example;           /* a legal first move */
    int pdn_type;                       /* the PDN GameType, or 0 where the standard has none */
    const char *side_aliases[SIDES][3]; /* further names of each side, ending with NULL */

    /* Reads a square at the start of `text`, and returns the bytes it took: 0 if there is none. */
    size_t (*read_square)(const struct position *position, const char *text, size_t length,
                          int *square);
    void (*write_square)(int square, char text[SQUARE_TEXT_SIZE]);
    /* Whether `text` has the shape of this game's positions, right or wrong. */
    bool (*resembles_position)(const char *text);
    /* Reads and validates a position. The code is "bad-position", or "other-game" where it
     * belongs to a related game that Backrank does not play. */
    bool (*read_position)(const char *text, struct position *position, struct error *error);
    void (*write_position)(const struct position *position, char text[POSITION_TEXT_SIZE]);
    /* Says why the mover's piece cannot follow a route that fits no legal move, with the code
     * "unreachable" or "occupied". */
    void (*refuse)(const struct position *position, const struct route *route, struct error *error);
};

/* ---- What the search knows ---- */

/* How pressing a position is for the side to move. */
enum tension {
    TENSION_CALM,
    TENSION_THREATENED, /* the opponent is about to take something */
    TENSION_FORCED      /* the mover must respond, so no evaluation holds */
};

struct assessment {
    enum tension tension;
    int win_in; /* exact plies to the end, negative for a loss; 0 where it is not evident */
};

/* How boldly the search prunes. Margins are scores, and reductions are in 256ths of a ply. A move's
 * merit is what orders the moves; the members count it in 256s. A margin of 0 turns its device off.
 */
struct search_tuning {
    int aspiration;       /* the first window's reach on each side of the last score */
    int capture_gain;     /* delta pruning: the most that an optional capture is expected to gain */
    int reverse_futility; /* for each ply of depth, a lead over beta that ends a node */
    int razoring;         /* for each ply of depth, a lag behind alpha that ends a node */
    int probcut_margin;   /* a lead over beta that a shallow search may confirm */
    int futility;         /* for each ply of depth, a lag behind alpha that ends the quiet moves */
    int late_moves;       /* late move pruning spares this many, and the depth squared */
    int threat_doubt;     /* half plies of reverse futility that a threatened mover adds */
    int threat_margin;    /* this near the window, quiescence search answers a threat */
    int singular_margin;  /* a move this far ahead of the others is searched deeper, */
    int singular_depth;   /* from this depth on, */
    int singular_share;   /* as shown by a search of so many sixteenths of the depth */
    int iir_depth;        /* internal iterative reduction begins here */
    int reduction_depth;  /* and late move reduction here */
    int reduction_base;
    int reduction_slope;    /* grows with the logarithms of the depth and of the move's place */
    int pv_relief;          /* less where the window is open */
    int forcing_relief;     /* less for a move that forces the reply */
    int cut_node_reduction; /* more at a node that was expected to cut off */
    int lag_reduction;      /* more for each point that a move's evaluation lies below alpha */
    int lead_reduction;     /* of a whole node, for each point that it stands above beta */
    int history_per_part;   /* the history that spares a move one 256th of a ply */
    int history_depth;      /* a cutoff counts in the history as if it were so much deeper */
    int least_depth;        /* what late move reduction must leave */
    int policy_weight;      /* the merit lost for each logit below the best; 0 ignores any policy */
    int policy_pruning;     /* with a policy, a move is skipped whose merit is this far below 0, */
    int policy_pruning_slope; /* and so much further for each ply of depth */
    int killer_merit;         /* at 512 the killer comes right after the captures */
    bool trusts_bounds;  /* whether pruning goes by a shallow hash score, and returns all it can */
    bool forced_is_free; /* whether no forced move costs depth; a lone one never does */
    bool quiescence_uses_tt;
};

enum {
    FEATURE_WORDS = 2, /* of 64 binary features each */
    DUAL_WORDS = 6,
    POLICY_MOVES = 3 * BOARD_SQUARES,
    POLICY_ONE = 256 /* 1.0 in a logit */
};

struct game_evaluation {
    /* What is evident without search. The game is not over on the board, except by a last move
     * that won, for which `tension` is forced and `candidates` lists nothing. */
    struct assessment (*assess)(const struct position *position);
    /* Lists the legal moves less any that are proven to lose sooner than all that are listed.
     * With `tactical`, a position that is not forced gives only its captures. */
    void (*candidates)(const struct position *position, bool tactical, struct move_list *list);
    /* Which of a quiet position's moves force the opponent to capture, as a bit for each place in
     * the list. NULL in a game where none does. */
    uint64_t (*offers)(const struct position *position, const struct move_list *list);
    /* The hand-written evaluation, in hundredths of a piece for the side to move. */
    int (*classic)(const struct position *position);
    /* The inputs of a shallow or a deep network, as the side to move sees them. */
    void (*features)(const struct position *position, uint64_t features[FEATURE_WORDS]);
    /* Those of a dual network, as White sees them: pairs of sets of squares, White's and Black's.
     * Black sees each pair exchanged, and each square xor `black_view`. A small board is spread
     * over the full one, so that this holds there too. */
    void (*dual_features)(const struct position *position, uint64_t features[DUAL_WORDS]);
    int black_view;
    /* Each listed move's output in the network's policy: its first square as the mover sees it,
     * plus 64 times a kind below 3 that does not depend on the file. */
    void (*number_moves)(const struct position *position, const struct move_list *list,
                         uint8_t numbers[MAX_MOVES]);
    const unsigned char *weights; /* the built-in network, for the full board */
    const unsigned char *weights_end;
    struct embedded_file small_weights; /* one for all the smaller boards, in a game that has any */
    int odds_scale;                     /* the score that multiplies the odds of winning by e */
    int chances_scale; /* likewise between people, who spoil more wins than the engine does */
    struct search_tuning classic_tuning; /* on which the strength of the named levels rests */
    struct search_tuning network_tuning;
};

/* ---- Levels ---- */

enum {
    LOWEST_LEVEL = 1,
    TOP_LEVEL = 20 /* the expert */
};

/* How the computer plays on a level below the top. A weak one errs by what it overlooks: its noise,
 * but for that of the easy level, is less than a piece. */
struct level_rules {
    uint32_t nodes;
    int noise;     /* in hundredths of the odds scale */
    int haste;     /* for each legal move, the chance in 1,000 that it looks at no reply */
    int oversight; /* the chance in 100 that a move of its own does not occur to it */
};

struct game_ladder {
    int easy, medium, hard; /* where those levels stand; the levels above use the network */
    struct level_rules levels[TOP_LEVEL]; /* by number */
};

/* ---- Lessons and puzzles ---- */

struct game_lesson {
    const char *pitch; /* what the game is about, in a line of at most 55 columns */
    /* One screen: at most 22 lines of 79 columns, where what to type is `quoted`. For a narrow
     * window, a tab that takes no room parts two columns, and a diagram's lines are indented. */
    const char *rules;
    struct embedded_file course;         /* a file of lessons */
    const struct embedded_file *puzzles; /* files of them, at least one, ending with `{0}` */
};

/* ---- Openings ---- */

/* Here and in a ballot, the moves are from the usual start, with a space between them. */
struct opening_name {
    const char *name;
    const char *moves;
};

/* An opening that tournaments draw by lot. Its number is its place in the list, from 1. */
struct ballot {
    const char *moves;
    bool barred; /* it loses, and so is not in the deck */
};

struct game_theory {
    const struct opening_name *names;
    int name_count;
    const struct ballot *ballots;
    int ballot_count;

    struct embedded_file book; /* in the format that opening/ reads */
    int book_positions;        /* the fewest that it is to hold */
    int book_plies;  /* and how far its best line runs from each ballot, or else each first move */
    int book_margin; /* the score within which early moves count as about equally good */
    int book_ply_cost; /* the loss of score that counts as much as a ply, when the book is grown */
};

/* ---- The whole table ---- */

struct game {
    const char *name;  /* as typed and stored */
    const char *title; /* as shown */
    const char *alias; /* another name that is read, or NULL */
    struct game_rules rules;
    struct game_notation notation;
    const struct game_evaluation *evaluation;
    const struct game_ladder *ladder;
    const struct game_lesson *lesson;
    const struct game_proof *proof;       /* proof.h */
    const struct game_endgames *endgames; /* endgames.h; NULL in a game with no tables */
    const struct game_advice *advice;     /* advice.h */
    const struct game_theory *theory;
};

/* The position after a legal move. */
static inline struct position game_after(const struct game *game, const struct position *position,
                                         struct move move)
{
    struct position after;
    game->rules.play(position, move, &after);
    return after;
}

/* Reads a side's name, or one of the game's own names for it, in any letter case. */
bool game_parse_side(const struct game *game, const char *text, enum side *side);

/* Counts the move sequences of exactly `depth` plies, ignoring draws by rule. */
uint64_t game_perft(const struct game *game, const struct position *position, int depth);

/* ---- Counting material ----
 *
 * Counting pieces, now and once the captures have run out. That count is quick and asks no
 * evaluation, but it is no proof: it looks only so far, and is blind to a game that is won
 * meanwhile. The solver's CLAIM_LEAD proves a lead. */

/* Whether a legal move makes a king of a man. */
bool material_crowns(const struct game *game, const struct position *position, struct move move);

/* The pieces that the mover takes, less those it loses, when both sides only capture and do it
 * best. Where capturing is optional either side may stop, so the answer is never negative. */
int material_at_stake(const struct game *game, const struct position *position);

/* The same count for the mover, when it begins with this move. */
int material_after_move(const struct game *game, const struct position *position, struct move move);

/* The squares of the pieces that a legal move takes. */
uint64_t material_taken(const struct game *game, const struct position *position, struct move move);

/* Lists the mover's captures. */
void material_captures(const struct game *game, const struct position *position,
                       struct move_list *list);

#endif
