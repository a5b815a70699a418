/* What the search knows about Breakthrough. */
#include "base/embed.h"
#include "engine/score.h"
#include "games/breakthrough/breakthrough.h"

EMBED_FILE(breakthrough_weights, "src/games/breakthrough/weights.bin");
EMBED_FILE(breakthrough_small_weights, "src/games/breakthrough/small-weights.bin");

enum {
    BLACK_VIEW = BOARD_SQUARES - BOARD_WIDTH, /* turns the board upside down */
    HOME_SQUARES = 3 * BOARD_WIDTH,           /* a side's first three rows */
    UNDEFENDED_PENALTY = 30,                  /* for a piece that is attacked and has no defender */
    GUARD_BONUS = 22,                         /* for a piece on the home row */
    INNER_GUARD_BONUS = 14,                   /* and more for one that is not in a corner */
    SUPPORT_BONUS = 4,                        /* for a piece with a defender */
    TEMPO_BONUS = 8
};

/* ---- Races that need no search ---- */

/* The squares of the side's last row but one that it can enter without being taken. */
static inline uint64_t safe_entries(const struct position *position, enum side side)
{
    const enum side other = side_other(side);
    const uint64_t near = position->pieces[side] & breakthrough_row(position, other, 2);
    if (near == 0)
        return 0;
    return breakthrough_reach(position, side, near) &
           ~breakthrough_attacks(other, position->pieces[other]);
}

/* The side's pieces that stand one step from winning. */
static inline uint64_t intruders(const struct position *position, enum side side)
{
    return position->pieces[side] & breakthrough_row(position, side_other(side), 1);
}

/* Where the mover must land to last longer against an opponent who has these safe entries: on a
 * piece that could enter, in its way, or one step from winning first. */
static inline uint64_t defences(const struct position *position, uint64_t entries)
{
    const enum side mover = position->turn;
    const uint64_t origins = breakthrough_ahead(mover, entries | breakthrough_beside(entries));
    return entries | (origins & position->pieces[side_other(mover)]) |
           breakthrough_row(position, side_other(mover), 1);
}

/* The short races below assume that taking the last piece cannot end the game sooner. */
static inline bool races_are_exact(const struct position *position)
{
    return bits_several(position->pieces[SIDE_WHITE]) && bits_several(position->pieces[SIDE_BLACK]);
}

static inline __attribute__((always_inline)) struct assessment
assess_for(enum side mover, const struct position *position)
{
    const enum side other = side_other(mover);
    if (breakthrough_is_over(position))
        return (struct assessment){TENSION_FORCED, 0};
    if (intruders(position, mover) != 0)
        return (struct assessment){TENSION_FORCED, 1};
    const uint64_t inside = intruders(position, other);
    if (inside != 0) {
        const uint64_t takeable = breakthrough_attacks(mover, position->pieces[mover]);
        const bool lost = bits_several(inside) || (inside & takeable) == 0;
        return (struct assessment){TENSION_FORCED, lost && races_are_exact(position) ? -2 : 0};
    }
    if (!races_are_exact(position))
        return (struct assessment){TENSION_CALM, 0};
    if (safe_entries(position, mover) != 0)
        return (struct assessment){TENSION_FORCED, 3};
    const uint64_t entries = safe_entries(position, other);
    if (entries == 0)
        return (struct assessment){TENSION_CALM, 0};
    const uint64_t reach = breakthrough_reach(position, mover, position->pieces[mover]);
    return (struct assessment){TENSION_FORCED, (reach & defences(position, entries)) == 0 ? -4 : 0};
}

static struct assessment assess(const struct position *position)
{
    return position->turn == SIDE_WHITE ? assess_for(SIDE_WHITE, position)
                                        : assess_for(SIDE_BLACK, position);
}

/* Where the mover's candidates land, in a position with no evident ending. */
static uint64_t candidate_targets(const struct position *position, bool tactical)
{
    const enum side other = side_other(position->turn);
    const uint64_t inside = intruders(position, other);
    const bool exact = races_are_exact(position);
    if (inside != 0)
        return exact ? inside : UINT64_MAX;
    const uint64_t entries = exact ? safe_entries(position, other) : 0;
    if (entries != 0)
        return defences(position, entries);
    return tactical ? position->pieces[other] : UINT64_MAX;
}

static void candidates(const struct position *position, bool tactical, struct move_list *list)
{
    if (breakthrough_is_over(position))
        list->count = 0;
    else
        breakthrough_generate_onto(
            position, candidate_targets(position, tactical) & breakthrough_board(position), list);
}

/* ---- The classic evaluation ---- */

/* How far the pieces have come: a point a row, and more in the opponent's half. `pieces` are
 * turned so that they move up, with the far row as the top one. */
static inline int advancement(uint64_t pieces)
{
    static const uint64_t row_values = UINT64_C(0x000204080d142000); /* top byte: the first row */
    uint64_t counts = pieces - (pieces >> 1 & UINT64_C(0x5555555555555555));
    counts = (counts & UINT64_C(0x3333333333333333)) + (counts >> 2 & UINT64_C(0x3333333333333333));
    counts = (counts + (counts >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    /* Multiplying sums count times value in the top lane; lanes of 16 bits leave room for it. */
    const uint64_t lanes = UINT64_C(0x00ff00ff00ff00ff);
    const uint64_t even = (counts & lanes) * (row_values >> 8 & lanes);
    const uint64_t odd = (counts >> 8 & lanes) * (row_values & lanes);
    return (int)((even >> 48) + (odd >> 48));
}

static inline __attribute__((always_inline)) int side_value(const struct position *position,
                                                            enum side side)
{
    const enum side other = side_other(side);
    const uint64_t own = position->pieces[side];
    const uint64_t defended = own & breakthrough_attacks(side, own);
    const uint64_t undefended =
        own & ~defended & breakthrough_attacks(other, position->pieces[other]);
    const uint64_t guards = own & breakthrough_row(position, side, 0);
    const uint64_t corners = file_squares(0) | file_squares(position->files - 1);
    const uint64_t upright = side == SIDE_WHITE
                                 ? own << (BOARD_WIDTH - position->ranks) * BOARD_WIDTH
                                 : __builtin_bswap64(own);
    return SCORE_PIECE * bits_count(own) + advancement(upright) +
           SUPPORT_BONUS * bits_count(defended) - UNDEFENDED_PENALTY * bits_count(undefended) +
           GUARD_BONUS * bits_count(guards) + INNER_GUARD_BONUS * bits_count(guards & ~corners);
}

static int classic(const struct position *position)
{
    const int lead = side_value(position, SIDE_WHITE) - side_value(position, SIDE_BLACK);
    return TEMPO_BONUS + (position->turn == SIDE_WHITE ? lead : -lead);
}

/* ---- The networks' inputs and outputs ---- */

/* Where the pairs of words begin that follow the pieces. */
enum {
    DISPUTED = SIDES,
    STUCK = 2 * SIDES
};

#define LOWER_HALF UINT64_C(0xffffffff)

/* The mover's pieces and the opponent's, with the mover at the bottom. */
static void features(const struct position *position, uint64_t words[FEATURE_WORDS])
{
    const uint64_t white = position->pieces[SIDE_WHITE];
    const uint64_t black = position->pieces[SIDE_BLACK];
    words[0] = position->turn == SIDE_WHITE ? white : __builtin_bswap64(black);
    words[1] = position->turn == SIDE_WHITE ? black : __builtin_bswap64(white);
}

/* How often a side's pieces attack or defend each square of the full board. */
struct cover {
    uint64_t once; /* at least */
    uint64_t twice;
};

static inline struct cover cover_of(const struct position *position, enum side side)
{
    const uint64_t ahead = breakthrough_ahead(side, position->pieces[side]);
    const uint64_t left = (ahead & ~file_squares(0)) >> 1;
    const uint64_t right = (ahead & ~file_squares(BOARD_WIDTH - 1)) << 1;
    return (struct cover){left | right, left & right};
}

/* The squares that the first side covers more often than the second. */
static inline uint64_t cover_outnumbers(struct cover first, struct cover second)
{
    return (first.once & ~second.once) | (first.twice & ~second.twice);
}

/* The side's first three rows on the full board. */
static inline uint64_t home_squares(enum side side)
{
    return ~(side == SIDE_WHITE ? UINT64_MAX << HOME_SQUARES : UINT64_MAX >> HOME_SQUARES);
}

static inline __attribute__((always_inline)) void side_features(const struct position *position,
                                                                enum side side, uint64_t board,
                                                                uint64_t words[DUAL_WORDS])
{
    const enum side other = side_other(side);
    const struct cover own = cover_of(position, side);
    const struct cover enemy = cover_of(position, other);
    const uint64_t outnumbered = cover_outnumbers(own, enemy);
    /* A piece that steps diagonally no longer defends the square that it lands on. */
    const uint64_t safe_diagonally = (~enemy.once | outnumbered) & ~position->pieces[side];
    const uint64_t safe_straight =
        (~enemy.once | (own.once & ~enemy.twice) | own.twice) & ~position_occupied(position);
    const uint64_t mobile = breakthrough_ahead(
        other, (safe_straight | breakthrough_beside(safe_diagonally & board)) & board);
    words[side] = position->pieces[side];
    words[DISPUTED + side] = outnumbered & (enemy.once | position->pieces[other]) & board;
    words[STUCK + side] = position->pieces[side] & ~mobile;
}

/* The network sees the four rows at each end of the board, which overlap on a short one. So the
 * goal rows are always in the same place, and what it knows of them serves every size. */
static inline uint64_t both_ends(uint64_t squares, int missing_ranks)
{
    return (squares & LOWER_HALF) | (squares << missing_ranks * BOARD_WIDTH & ~LOWER_HALF);
}

/* The inputs that the home rows leave free give the size: a row for each rank that is missing, and
 * a square for each file. */
static void small_board_features(const struct position *position, uint64_t words[DUAL_WORDS])
{
    const int missing = BOARD_WIDTH - position->ranks;
    const uint64_t board = breakthrough_board(position);
    side_features(position, SIDE_WHITE, board, words);
    side_features(position, SIDE_BLACK, board, words);
    for (int word = 0; word < DUAL_WORDS; word++)
        words[word] = both_ends(words[word], missing) &
                      (word < SIDES ? UINT64_MAX : ~home_squares((enum side)(word % SIDES)));
    const uint64_t rows = bit(missing * BOARD_WIDTH) - 1;
    const uint64_t first = rows & home_squares(SIDE_WHITE);
    const uint64_t second = (rows >> HOME_SQUARES << BOARD_WIDTH) | (rank_squares(0) & ~board);
    words[STUCK + SIDE_WHITE] |= first;
    words[STUCK + SIDE_BLACK] |= __builtin_bswap64(first);
    words[DISPUTED + SIDE_WHITE] |= second;
    words[DISPUTED + SIDE_BLACK] |= __builtin_bswap64(second);
}

/* A side's pieces; and beyond its first three rows, the disputed squares that it covers more often
 * than the opponent, and its pieces that have no safe step. A network could work these out, but
 * they tell it more than twice the neurons would. */
static void dual_features(const struct position *position, uint64_t words[DUAL_WORDS])
{
    if (position_is_small(position)) {
        small_board_features(position, words);
        return;
    }
    side_features(position, SIDE_WHITE, UINT64_MAX, words);
    side_features(position, SIDE_BLACK, UINT64_MAX, words);
#pragma GCC unroll 4
    for (int word = SIDES; word < DUAL_WORDS; word++)
        words[word] &= ~home_squares((enum side)(word % SIDES));
}

/* The kinds are left, straight on and right. On a short board a move counts at the nearer end. */
static void number_moves(const struct position *position, const struct move_list *list,
                         uint8_t numbers[MAX_MOVES])
{
    const unsigned missing = (BOARD_WIDTH - (unsigned)position->ranks) * BOARD_WIDTH;
    const unsigned far_half = position->ranks / 2U * BOARD_WIDTH;
    const unsigned view = position->turn == SIDE_WHITE ? 0 : BLACK_VIEW;
    const unsigned below = position->turn == SIDE_WHITE ? 0 : missing;
    for (int i = 0, count = list->count; i < count; i++) {
        const struct move move = list->moves[i];
        const unsigned kind = (move.to - move.from + 1U) % BOARD_WIDTH;
        const unsigned from = (move.from ^ view) - below;
        numbers[i] = (uint8_t)(kind * BOARD_SQUARES + from + (from >= far_half ? missing : 0));
    }
}

const struct game_evaluation breakthrough_evaluation = {
    .assess = assess,
    .candidates = candidates,
    .classic = classic,
    .features = features,
    .dual_features = dual_features,
    .black_view = BLACK_VIEW,
    .number_moves = number_moves,
    .weights = breakthrough_weights,
    .weights_end = breakthrough_weights_end,
    .small_weights = {breakthrough_small_weights, breakthrough_small_weights_end},
    .odds_scale = 100,
    .chances_scale = 135, /* fitted to the results of games on Little Golem */
    .classic_tuning = {.aspiration = 16,
                       .capture_gain = 276,
                       .reverse_futility = 24,
                       .futility = 55,
                       .late_moves = 2,
                       .threat_doubt = 6,
                       .iir_depth = 4,
                       .reduction_depth = 2,
                       .reduction_base = 230,
                       .reduction_slope = 15,
                       .pv_relief = 256,
                       .forcing_relief = 440,
                       .history_per_part = 60,
                       .killer_merit = 512,
                       .trusts_bounds = true},
    .network_tuning = {.aspiration = 17,
                       .capture_gain = 97,
                       .reverse_futility = 31,
                       .razoring = 105,
                       .futility = 73,
                       .late_moves = 2,
                       .singular_margin = 23,
                       .singular_depth = 6,
                       .singular_share = 8,
                       .iir_depth = 5,
                       .reduction_depth = 2,
                       .reduction_base = 15,
                       .reduction_slope = 24,
                       .pv_relief = 256,
                       .forcing_relief = 350,
                       .cut_node_reduction = 50,
                       .history_per_part = 104,
                       .policy_weight = 52,
                       .policy_pruning = -47,
                       .policy_pruning_slope = 51,
                       .killer_merit = 55,
                       .trusts_bounds = true},
};
