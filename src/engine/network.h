/* The learned evaluation, an efficiently updatable neural network (NNUE): from binary features
 * to the logarithm of the odds that the side to move wins, in integers.
 *
 * A hidden value is its bias plus its weights for the features that are set, clipped to the range
 * from 0 to 1. What follows depends on the network's kind.
 *
 * A shallow network's neurons are the squares of those values, and its output is their weighted
 * sum. The number of pieces picks one of several sets of output weights.
 *
 * A deep network forms several such sums. Each adds to the output twice: as it is, and clipped and
 * squared. It is really a number of whole networks, its branches, of which the pieces that the two
 * sides have left pick one. So it knows much more, at the price of one.
 *
 * A dual network applies the same hidden weights to both sides' views of the board. Its neurons are
 * products of two hidden values, the mover's first, and it goes on from them as a deep one does.
 * It also has a policy: a move's logit is its bias plus a weighted sum of the neurons. */
#ifndef BACKRANK_ENGINE_NETWORK_H
#define BACKRANK_ENGINE_NETWORK_H

#include "base/machine.h"
#include "core/game.h"

#include <stdio.h>

enum network_kind {
    NETWORK_SHALLOW,
    NETWORK_DEEP,
    NETWORK_DUAL
};

enum {
    NETWORK_KINDS = 3,
    NETWORK_INPUTS = 128,
    NETWORK_BLOCK = 64, /* the hidden layer's size is a multiple of this */
    NETWORK_MAX_HIDDEN = 1024,
    NETWORK_HIDDEN_ONE = 255, /* 1.0 in the hidden layer, its weights and its biases */

    SHALLOW_SETS = 8,
    SHALLOW_ONE = 256,   /* 1.0 in an output weight or bias */
    SHALLOW_LIMIT = 127, /* keeps a neuron times its weight within 16 bits */

    DEEP_BRANCHES = 15,
    DEEP_STAGE_BRANCHES = 3, /* behind, level and ahead; the first stage is the endings' */
    DEEP_SUMS = 16,
    DEEP_SQUARE_SHIFT = 4,  /* the bits that a hidden neuron's square drops */
    DEEP_WEIGHT_SHIFT = 10, /* the bits after the point in a weight */
    DEEP_SUM_SHIFT = 12,    /* and in a sum or a bias */

    DUAL_BLOCK = 2 * NETWORK_BLOCK, /* hidden values, whose two halves are multiplied */
    DUAL_PLIES = 16,                /* after so many, the accumulators are used again */
    DUAL_INPUTS = DUAL_WORDS * BOARD_SQUARES,
    DUAL_PRODUCT_SHIFT = 9, /* the bits that a product drops, which leaves it 7 */
    DUAL_SUM_SHIFT = 2,     /* and that a weighted sum drops */
    DUAL_POLICY_SHIFT = 4   /* and that a move's sum drops */
};

/* What ends a deep network's branch, or follows a dual network's hidden biases, counted from its
 * `tail`. */
enum {
    DEEP_SUM_BIASES = 0,
    DEEP_PLAIN_WEIGHTS = DEEP_SUMS,
    DEEP_SQUARE_WEIGHTS = 2 * DEEP_SUMS,
    DEEP_OUTPUT_BIAS = 3 * DEEP_SUMS,
    DEEP_TAIL = 4 * DEEP_SUMS /* with zeros that keep what follows aligned */
};

struct network_shape {
    int hidden; /* the number of hidden values, and of neurons */
    enum network_kind kind;
};

struct network {
    struct network_shape shape;
    int16_t *values;     /* branch after branch; only a deep network has several */
    int8_t *bytes;       /* a dual network's weights of neurons: for the sums, then for the moves */
    enum vectors kernel; /* the instructions that run it */
    bool small;          /* whether it knows the smaller boards, rather than the full one */
};

/* A game's built-in networks, each decoded when it is first needed. A zeroed one is ready. */
struct built_in_networks {
    struct network *full;
    struct network *small;
};

/* Where the weights for one position begin. A row has `hidden` of them. */
struct network_part {
    int branch;
    int inputs;  /* a row for each feature, then the row of biases */
    int outputs; /* a row for each sum */
    int tail;    /* a shallow network's output bias, or the end of a deep one's branch */
};

/* One side's view. It holds the hidden sums of the last position that each branch evaluated, from
 * which the next one's follow by the few features that differ. */
struct accumulator {
    _Alignas(64) int16_t sums[DEEP_BRANCHES * NETWORK_MAX_HIDDEN];
    uint64_t features[DEEP_BRANCHES][FEATURE_WORDS];
};

/* Both views of a dual network, and the neurons that come of them. */
struct dual_accumulator {
    _Alignas(64) int16_t sums[SIDES * NETWORK_MAX_HIDDEN];
    uint8_t neurons[NETWORK_MAX_HIDDEN]; /* the mover's first */
    uint64_t features[DUAL_WORDS];
    int mover; /* a side, or -1 while there are no neurons */
};

/* A network as one thread uses it. */
struct evaluator {
    union {
        struct accumulator views[SIDES];
        struct dual_accumulator plies[DUAL_PLIES];
    };
    const struct network *network;
    const struct game_evaluation *game;
};

static inline int network_branches(struct network_shape shape)
{
    return shape.kind == NETWORK_DEEP ? DEEP_BRANCHES : 1;
}

/* Where a dual network's policy begins: its biases among the values, and its rows among the bytes.
 */
static inline int network_policy_biases(struct network_shape shape)
{
    return (DUAL_INPUTS + 1) * shape.hidden + DEEP_TAIL;
}

static inline int network_policy_rows(struct network_shape shape)
{
    return DEEP_SUMS * shape.hidden;
}

static inline int network_branch_size(struct network_shape shape)
{
    if (shape.kind == NETWORK_DUAL)
        return network_policy_biases(shape) + POLICY_MOVES;
    return shape.kind == NETWORK_DEEP
               ? (NETWORK_INPUTS + 1 + DEEP_SUMS) * shape.hidden + DEEP_TAIL
               : (NETWORK_INPUTS + 1 + SHALLOW_SETS) * shape.hidden + SHALLOW_SETS;
}

static inline size_t network_value_count(struct network_shape shape)
{
    return (size_t)network_branches(shape) * (size_t)network_branch_size(shape);
}

static inline size_t network_byte_count(struct network_shape shape)
{
    return shape.kind == NETWORK_DUAL
               ? (size_t)(network_policy_rows(shape) + POLICY_MOVES * shape.hidden)
               : 0;
}

static inline bool network_has_policy(const struct network *network)
{
    return network->shape.kind == NETWORK_DUAL;
}

/* Whether the game's search is made for a network that has a policy. */
static inline bool game_needs_policy(const struct game *game)
{
    return game->evaluation->network_tuning.policy_weight > 0;
}

/* The margins that the search takes with this network, or with NULL, the classic evaluation. */
static inline const struct search_tuning *network_tuning(const struct network *network,
                                                         const struct game *game)
{
    return network != NULL ? &game->evaluation->network_tuning : &game->evaluation->classic_tuning;
}

/* For a shallow or a deep network. A deep network's branch goes by who has more pieces, and by how
 * many the other side has. */
static inline struct network_part network_part(struct network_shape shape,
                                               const uint64_t features[FEATURE_WORDS])
{
    const int own = bits_count(features[0]);
    const int other = bits_count(features[1]);
    const int outputs = (NETWORK_INPUTS + 1) * shape.hidden;
    if (shape.kind == NETWORK_SHALLOW) {
        const int set = (own + other - 1) / 4 & (SHALLOW_SETS - 1);
        return (struct network_part){.outputs = outputs + set * shape.hidden,
                                     .tail = outputs + SHALLOW_SETS * shape.hidden + set};
    }
    const int fewer = own < other ? own : other;
    const int stage = (fewer > 3) + (fewer > 4) + (fewer > 6) + (fewer > 8);
    const int branch = DEEP_STAGE_BRANCHES * stage + (own >= other) + (own > other);
    const int start = branch * network_branch_size(shape);
    return (struct network_part){branch, start, start + outputs,
                                 start + outputs + DEEP_SUMS * shape.hidden};
}

/* A network of zeros. Like the next two, it returns NULL with the error set on failure. */
struct network *network_new(struct network_shape shape, struct error *error);

struct network *network_built_in(const struct game *game, struct error *error);

/* Reads a weights file. */
struct network *network_load(const char *path, struct error *error);

/* Refuses, as "bad-weights", a kind of network that the game cannot use. */
bool network_suits(const struct network *network, const struct game *game, struct error *error);

/* The built-in network that knows the position's board. It lasts until `networks_free`. */
const struct network *networks_for(struct built_in_networks *networks, const struct game *game,
                                   const struct position *position);

void networks_free(struct built_in_networks *networks);

/* Writes a weights file. The caller checks the stream. */
void network_write(const struct network *network, FILE *stream);

/* Accepts NULL. */
void network_free(struct network *network);

/* Such as "avx2" or "neon": the kernel that runs a new network here. */
const char *network_kernel_name(void);

/* Must be called again whenever the weights change. */
void evaluator_begin(struct evaluator *evaluator, const struct network *network,
                     const struct game *game);

/* The log odds for the side to move, times `scale`. Here and below the result is the same with
 * every kernel, and at any `ply`: that only tells where in a search similar positions were seen. */
int evaluator_odds(struct evaluator *evaluator, const struct position *position, int ply,
                   int scale);

/* Writes the logit of each listed move, by a network that has a policy. */
void evaluator_policy(struct evaluator *evaluator, const struct position *position, int ply,
                      const struct move_list *list, int32_t logits[MAX_MOVES]);

#endif
