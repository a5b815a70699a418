/* One search, and the state of each thread that works on it. */
#ifndef ENGINE_WORKER_H
#define ENGINE_WORKER_H

#include "backrank/engine.h"
#include "backrank/network.h"
#include "oracle.h"
#include "ordering.h"
#include "plan.h"

#include <pthread.h>

enum {
    FRAMES_BEFORE_ROOT = 2, /* so that every node can look two plies back */
    KEYS_BEFORE_ROOT = 100  /* more than any game's limit of reversible plies */
};

/* What the threads of one search share. Only the atomic members change while they run. */
struct job {
    const struct line *line;
    const struct search_request *request;
    const struct network *network; /* NULL for the classic evaluation */
    struct plan plan;
    struct memo memo;
    struct oracle oracle;
    struct move_list moves; /* to choose from at the root */
    uint64_t salt;          /* keeps apart the hash keys of other boards and evaluations */
    double started;
    _Alignas(64) atomic_bool finished;
    _Atomic uint64_t nodes; /* lags a little behind the workers' own counts */
};

/* A node on the path from the root. */
struct frame {
    struct position position;
    struct assessment assessment;
    struct move move;   /* that led here */
    struct move killer; /* the last quiet move that caused a cutoff at this ply */
    int ply;
    int quiet_plies;
    int evaluation; /* or NO_EVALUATION */
    int line_length;
    struct move line[MAX_SEARCH_PLIES]; /* the best play from here */
};

struct root_move {
    struct search_line line; /* its score includes `whim` */
    int whim;                /* a liking for this move, which varies play */
};

struct worker {
    struct accumulator accumulators[SIDES]; /* by the side to move */
    const struct network *network; /* that they belong to, or NULL */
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
    bool stopped;
    uint64_t keys[KEYS_BEFORE_ROOT + MAX_SEARCH_PLIES]; /* of the game's end and the path */
    struct frame frames[FRAMES_BEFORE_ROOT + MAX_SEARCH_PLIES];
    struct root_move roots[MAX_MOVES];
    struct history history;
};

/* Readies the worker for a job, and returns the root's frame. */
struct frame *worker_begin(struct worker *worker, struct job *job);

/* Sets `stopped` if the search should end. */
void worker_check_limits(struct worker *worker);

/* The nodes of all threads, as far as this one knows. */
uint64_t worker_total_nodes(const struct worker *worker);

/* Plays a move into the next frame. */
static inline void worker_descend(struct worker *worker, struct frame *frame, struct move move)
{
    struct frame *child = frame + 1;
    const struct game_rules *rules = worker->rules;
    rules->play(&frame->position, move, &child->position);
    const uint64_t key = position_hash(&child->position) ^ worker->job->salt;
    __builtin_prefetch(memo_bucket(&worker->job->memo, key));
    worker->keys[KEYS_BEFORE_ROOT + child->ply] = key;
    child->move = move;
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

/* The static evaluation of the frame's position. */
int worker_evaluate(struct worker *worker, const struct frame *frame);

/* Whether the search should count the frame's position as drawn by rule. */
bool worker_is_draw(const struct worker *worker, const struct frame *frame);

/* The score of the frame's position, searched `depth` plies deep. It is a bound where it lies
 * outside the window, and meaningless once the worker is stopped. */
int search_node(struct worker *worker, struct frame *frame, int alpha, int beta, int depth);

/* Searches ever deeper until a limit is reached. Worker 0 fills in the result. */
void search_root(struct worker *worker, struct job *job, struct search_result *result);

#endif
