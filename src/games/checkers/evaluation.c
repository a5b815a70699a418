/* What the search knows about checkers. */
#include "base/embed.h"
#include "engine/score.h"
#include "games/checkers/checkers.h"

EMBED_FILE(checkers_weights, "src/games/checkers/weights.bin");

#define CENTRE UINT64_C(0x00003c3c3c3c0000)
#define EDGE UINT64_C(0xff818181818181ff)

enum {
    BLACK_VIEW = BOARD_SQUARES - 1, /* turns the board round */
    KING_BONUS = 35,
    BACK_ROW_BONUS = 8, /* for a man at home, while the opponent has men to crown */
    CENTRE_BONUS = 4,
    EDGE_KING_PENALTY = 8,
    ADVANCE_BONUS = 3,  /* for a man in the opponent's half, and again in its last quarter */
    TRADE_WEIGHT = 250, /* times the lead in pieces, over the pieces left */
    CHASE_PIECES = 10,  /* from here down, the kings of the side ahead close in */
    CHASE_PENALTY = 3   /* for each step between such a king and the nearest enemy */
};

static struct assessment assess(const struct position *position)
{
    const enum side mover = position->turn;
    if (checkers_jumpers(position, mover) != 0 || checkers_steppers(position, mover) == 0)
        return (struct assessment){TENSION_FORCED, 0};
    const bool threatened = checkers_jumpers(position, side_other(mover)) != 0;
    return (struct assessment){threatened ? TENSION_THREATENED : TENSION_CALM, 0};
}

static void candidates(const struct position *position, bool tactical, struct move_list *list)
{
    if (tactical && checkers_jumpers(position, position->turn) == 0)
        list->count = 0;
    else
        checkers_generate(position, list);
}

static uint64_t offers(const struct position *position, const struct move_list *list)
{
    const enum side other = side_other(position->turn);
    const uint64_t rising = checkers_rising(position, other);
    const uint64_t falling = checkers_falling(position, other);
    uint64_t places = 0;
    for (int i = 0; i < list->count; i++) {
        const uint64_t step = bit(list->moves[i].from) | bit(list->moves[i].to);
        const uint64_t jumpers =
            checkers_leapers(rising, falling, position->pieces[position->turn] ^ step,
                             checkers_empty(position) ^ step);
        places |= (uint64_t)(jumpers != 0) << i;
    }
    return places;
}

static int side_value(const struct position *position, enum side side)
{
    const enum side other = side_other(side);
    const uint64_t own = position->pieces[side];
    const uint64_t kings = own & position->kings;
    const uint64_t men = own & ~kings;
    const uint64_t upright = side == SIDE_WHITE ? men : __builtin_bswap64(men);
    const bool guarding = (position->pieces[other] & ~position->kings) != 0;
    return SCORE_PIECE * bits_count(own) + KING_BONUS * bits_count(kings) +
           CENTRE_BONUS * bits_count(own & CENTRE) - EDGE_KING_PENALTY * bits_count(kings & EDGE) +
           ADVANCE_BONUS * (bits_count(upright >> 32) + bits_count(upright >> 48)) +
           (guarding ? BACK_ROW_BONUS * bits_count(upright & rank_squares(0)) : 0);
}

/* The steps from each of the side's kings to the nearest enemy, added up. */
static int chase_distance(const struct position *position, enum side side)
{
    uint64_t waiting = position->pieces[side] & position->kings;
    uint64_t near = position->pieces[side_other(side)];
    int total = 0;
    while (waiting != 0 && near != 0) {
        near |= (near << 7 | near << 9 | near >> 7 | near >> 9) & CHECKERS_DARK;
        waiting &= ~near;
        total += bits_count(waiting);
    }
    return total;
}

static int classic(const struct position *position)
{
    const int white = bits_count(position->pieces[SIDE_WHITE]);
    const int black = bits_count(position->pieces[SIDE_BLACK]);
    int lead = side_value(position, SIDE_WHITE) - side_value(position, SIDE_BLACK) +
               TRADE_WEIGHT * (white - black) / (white + black);
    if (white + black <= CHASE_PIECES && white != black)
        lead += CHASE_PENALTY * (white > black ? -chase_distance(position, SIDE_WHITE)
                                               : chase_distance(position, SIDE_BLACK));
    return position->turn == SIDE_WHITE ? lead : -lead;
}

/* A man is the bit of its square, and a king the bit of the light square beside it. */
static uint64_t piece_word(const struct position *position, enum side side)
{
    const uint64_t even_bits = UINT64_C(0x5555555555555555);
    const uint64_t kings = position->pieces[side] & position->kings;
    return (position->pieces[side] ^ kings) | (kings & even_bits) << 1 | (kings & ~even_bits) >> 1;
}

/* A word for each side, the mover's first, turned so that the mover is at the bottom. */
static void features(const struct position *position, uint64_t words[FEATURE_WORDS])
{
    for (int i = 0; i < SIDES; i++) {
        const uint64_t word = piece_word(position, (enum side)(position->turn ^ i));
        words[i] = position->turn == SIDE_WHITE ? word : bits_reverse(word);
    }
}

/* The pieces, those that can jump, and those that cannot step. */
static void dual_features(const struct position *position, uint64_t words[DUAL_WORDS])
{
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++) {
        words[side] = piece_word(position, side);
        words[SIDES + side] = checkers_jumpers(position, side);
        words[2 * SIDES + side] = position->pieces[side] & ~checkers_steppers(position, side);
    }
}

/* The kinds are to the left and to the right. A move backwards takes the light square beside its
 * own, as a king's feature does. */
static void number_moves(const struct position *position, const struct move_list *list,
                         uint8_t numbers[MAX_MOVES])
{
    const int view = position->turn == SIDE_WHITE ? 0 : BLACK_VIEW;
    for (int i = 0; i < list->count; i++) {
        const int from = list->moves[i].from ^ view;
        const int to = list->moves[i].to ^ view;
        const int kind = square_file(to) > square_file(from);
        numbers[i] = (uint8_t)(kind * BOARD_SQUARES + (from ^ (to < from)));
    }
}

const struct game_evaluation checkers_evaluation = {
    .assess = assess,
    .candidates = candidates,
    .offers = offers,
    .classic = classic,
    .features = features,
    .dual_features = dual_features,
    .black_view = BLACK_VIEW,
    .number_moves = number_moves,
    .weights = checkers_weights,
    .weights_end = checkers_weights_end,
    .odds_scale = 50,
    .chances_scale = 50,
    .classic_tuning = {.aspiration = 6,
                       .reverse_futility = 17,
                       .probcut_margin = 47,
                       .futility = 28,
                       .late_moves = 24,
                       .threat_doubt = 12,
                       .threat_margin = 45,
                       .singular_margin = 11,
                       .singular_depth = 7,
                       .singular_share = 8,
                       .iir_depth = 6,
                       .reduction_depth = 3,
                       .reduction_base = 204,
                       .reduction_slope = 30,
                       .pv_relief = 256,
                       .forcing_relief = 86,
                       .lag_reduction = 9,
                       .lead_reduction = 15,
                       .history_per_part = 43,
                       .killer_merit = 512,
                       .trusts_bounds = true,
                       .forced_is_free = true,
                       .quiescence_uses_tt = true},
    .network_tuning = {.aspiration = 9,
                       .reverse_futility = 21,
                       .razoring = 70,
                       .probcut_margin = 45,
                       .futility = 20,
                       .late_moves = 24,
                       .threat_doubt = 11,
                       .threat_margin = 70,
                       .singular_margin = 6,
                       .singular_depth = 6,
                       .singular_share = 5,
                       .iir_depth = 4,
                       .reduction_depth = 2,
                       .reduction_base = 230,
                       .reduction_slope = 33,
                       .pv_relief = 512,
                       .cut_node_reduction = 150,
                       .lag_reduction = 10,
                       .lead_reduction = 8,
                       .history_per_part = 60,
                       .history_depth = 4,
                       .least_depth = 1,
                       .forced_is_free = true,
                       .quiescence_uses_tt = true},
};
