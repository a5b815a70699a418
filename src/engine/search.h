/* One search, and the state of each thread that works on it. Private to the engine. */
#ifndef BACKRANK_ENGINE_SEARCH_H
#define BACKRANK_ENGINE_SEARCH_H

#include "engine/engine.h"
#include "engine/level.h"
#include "engine/network.h"
#include "engine/ordering.h"
#include "engine/probe.h"

#include <assert.h>
#include <pthread.h>

enum {
    FRAMES_BEFORE_ROOT = 2, /* so that every node can look two plies back */
    KEYS_BEFORE_ROOT = 100, /* more than any game's limit of reversible plies */
    PLY = 256,              /* in reductions */
    CLAIMS = 1024,
    EVALUATION_CACHE_SIZE = 1 << 15
};

/* What the threads of one search share. Only the atomic members change while they run. */
struct job {
    const struct line *line;
    const struct search_request *request;
    const struct network *network; /* NULL for the classic evaluation */
    struct search_limits limits;
    struct transposition_table tt;
    struct tablebase_probe probe;
    struct move_list moves; /* to choose from at the root */
    uint64_t salt;          /* keeps apart the hash keys of other boards and evaluations */
    double started;
    double clock_started; /* later than that after pondering; only worker 0 uses it */
    _Alignas(64) atomic_bool finished;
    _Atomic uint64_t nodes;                       /* lags a little behind the workers' own counts */
    _Alignas(64) _Atomic uint64_t claims[CLAIMS]; /* keys of positions that a thread is at */
};

/* A node on the path from the root. */
struct frame {
    struct position position;
    struct assessment assessment;
    struct move move;   /* that led here */
    struct move killer; /* the last quiet move that caused a cutoff at this ply */
    int ply;
    int pieces;
    int quiet_plies;
    int evaluation;     /* or NO_EVALUATION */
    bool facing_threat; /* whether the horizon was pushed back here */
    bool cut_node;      /* whether a cutoff is expected */
    int line_length;
    struct move line[MAX_SEARCH_PLIES]; /* the best play from here */
};

struct root_move {
    struct search_line line; /* its score includes `noise` */
    int noise;               /* a liking for this move, which varies play */
    int merit;               /* by the policy; 0 without one */
    bool pending;            /* whether the current window has yet to search it */
};

struct worker {
    struct evaluator evaluator;
    const struct network *network; /* that it and the evaluation cache belong to, or NULL */
    struct job *job;
    const struct game_rules *rules;
    const struct game_evaluation *evaluation;
    struct search_tuning tuning;
    int index; /* 0 for the thread that watches the limits and gives the result */
    pthread_t thread;
    uint64_t nodes;
    uint64_t nodes_shared; /* how many of them the job has been told of */
    uint64_t next_check;   /* the node count at which to look at the limits again */
    int depth;             /* of the current iteration */
    int best_depth;        /* at which the first root move got its score */
    bool stopped;
    bool keeps_wins; /* whether a proven result in the transposition table serves at any depth */
    uint64_t keys[KEYS_BEFORE_ROOT + MAX_SEARCH_PLIES]; /* of the game's end and the path */
    struct frame frames[FRAMES_BEFORE_ROOT + MAX_SEARCH_PLIES];
    struct root_move roots[MAX_MOVES];
    struct history history;
    uint64_t evaluation_cache[EVALUATION_CACHE_SIZE]; /* by the network: a key, with the score in
                                                         its low bits */
};

/* Sets `stopped` if the search should end. */
void worker_check_limits(struct worker *worker);

/* The time that counts against the limits. For worker 0 alone. */
double worker_seconds_on_clock(const struct worker *worker);

/* The nodes of all threads, as far as this one knows. */
uint64_t worker_total_nodes(const struct worker *worker);

/* Plays a move into the next frame. */
__attribute__((always_inline)) static inline void
worker_descend(struct worker *worker, struct frame *frame, struct move move)
{
    assert(frame->ply < MAX_SEARCH_PLIES - 1);
    struct frame *child = frame + 1;
    const struct game_rules *rules = worker->rules;
    rules->play(&frame->position, move, &child->position);
    const uint64_t key = position_hash(&child->position) ^ worker->job->salt;
    __builtin_prefetch(tt_bucket(&worker->job->tt, key));
    __builtin_prefetch(&worker->evaluation_cache[key % EVALUATION_CACHE_SIZE]);
    worker->keys[KEYS_BEFORE_ROOT + child->ply] = key;
    child->move = move;
    child->pieces = frame->pieces - move.captures;
    child->quiet_plies = rules->quiet_limit > 0 && rules->reversible(&frame->position, move)
                             ? frame->quiet_plies + 1
                             : 0;
    child->assessment = worker->evaluation->assess(&child->position);
    if (++worker->nodes >= worker->next_check)
        worker_check_limits(worker);
}

static inline uint64_t worker_key(const struct worker *worker, const struct frame *frame)
{
    return worker->keys[KEYS_BEFORE_ROOT + frame->ply];
}

static inline struct history_rows worker_rows(struct worker *worker, const struct frame *frame)
{
    struct history *history = &worker->history;
    const enum side side = frame->position.turn;
    return (struct history_rows){{history->plain[side], history->counter_move[side][frame->move.to],
                                  history->follow_up[side][frame[-1].move.to]}};
}

/* Sixteen times the logarithm to base 2, roughly. */
static inline int logarithm(int value)
{
    const int whole = bits_last((uint64_t)value);
    return 16 * whole + (16 * value >> whole) - 16;
}

/* Tells the other threads that this one is at the frame's position, unless one of them is. A claim
 * is only advice, so it does no harm that two may race or that one may overwrite another. */
static inline bool worker_claim(const struct worker *worker, const struct frame *frame)
{
    const uint64_t key = worker_key(worker, frame);
    _Atomic uint64_t *claim = &worker->job->claims[key % CLAIMS];
    if (atomic_load_explicit(claim, memory_order_relaxed) == key)
        return false;
    atomic_store_explicit(claim, key, memory_order_relaxed);
    return true;
}

static inline void worker_release(const struct worker *worker, const struct frame *frame)
{
    atomic_store_explicit(&worker->job->claims[worker_key(worker, frame) % CLAIMS], 0,
                          memory_order_relaxed);
}

/* The static evaluation of the frame's position. */
int worker_evaluate(struct worker *worker, const struct frame *frame);

/* Whether the network's policy orders the moves here. It knows nothing of forced positions. */
static inline bool worker_has_policy(const struct worker *worker, const struct frame *frame)
{
    return worker->tuning.policy_weight > 0 && frame->assessment.tension != TENSION_FORCED;
}

/* Writes each move's merit by the policy, which is 0 for the best. */
void worker_policy_merits(struct worker *worker, const struct frame *frame,
                          const struct move_list *list, int32_t merits[MAX_MOVES]);

/* The score of the frame's position, searched `depth` plies deep. It is a bound where it lies
 * outside the window, and meaningless once the worker is stopped. */
int alpha_beta(struct worker *worker, struct frame *frame, int alpha, int beta, int depth);

/* How far the search for sacrifices has come. It begins as zeros. */
struct sacrifice_search {
    int target;      /* the score that it tries to reach */
    int budget;      /* for each line */
    int check_depth; /* of the main search that must agree where a line ends */
    uint64_t nodes;
    bool found;
};

/* Goes on with that search for its share of worker 0's nodes, between two depths of the main one.
 * Returns whether it has left a line in the transposition table for the main search to judge. */
bool search_sacrifices(struct worker *worker, struct frame *root, struct sacrifice_search *search);

#endif
