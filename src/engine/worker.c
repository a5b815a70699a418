#include "engine/worker.h"

#include "base/machine.h"

#include <assert.h>

enum {
    NODES_BETWEEN_CHECKS = 128,
    MOST_POLICY_LAG = 12 * POLICY_ONE
};

struct frame *worker_begin(struct worker *worker, struct job *job)
{
    const struct line *line = job->line;
    worker->job = job;
    worker->rules = &line->game->rules;
    worker->evaluation = line->game->evaluation;
    worker->tuning = *network_tuning(job->network, line->game);
    worker->nodes = 0;
    worker->nodes_shared = 0;
    worker->next_check = 1;
    worker->best_depth = 0;
    worker->stopped = false;
    if (job->network != NULL && job->network != worker->network) {
        worker->network = job->network;
        memset(worker->evaluation_cache, 0, sizeof worker->evaluation_cache);
        evaluator_begin(&worker->evaluator, job->network, line->game);
    }

    for (int i = 0; i < FRAMES_BEFORE_ROOT + MAX_SEARCH_PLIES; i++) {
        struct frame *frame = &worker->frames[i];
        frame->ply = i - FRAMES_BEFORE_ROOT;
        frame->killer = (struct move){0};
        frame->evaluation = NO_EVALUATION;
    }
    struct frame *root = &worker->frames[FRAMES_BEFORE_ROOT];
    root->position = *line_position(line);
    root->assessment = worker->evaluation->assess(&root->position);
    root->quiet_plies = line_quiet_plies(line);
    for (int back = 0; back < FRAMES_BEFORE_ROOT; back++)
        root[-back].move =
            back < line->plies ? line->steps[line->plies - back].move : (struct move){0};
    for (int back = 0; back <= root->quiet_plies && back <= KEYS_BEFORE_ROOT; back++)
        worker->keys[KEYS_BEFORE_ROOT - back] =
            position_hash(&line->steps[line->plies - back].position) ^ job->salt;
    return root;
}

uint64_t worker_total_nodes(const struct worker *worker)
{
    return atomic_load_explicit(&worker->job->nodes, memory_order_relaxed) + worker->nodes -
           worker->nodes_shared;
}

double worker_seconds_on_clock(const struct worker *worker)
{
    assert(worker->index == 0);
    struct job *job = worker->job;
    const double now = machine_seconds();
    if (job->request->pondering != NULL && atomic_load(job->request->pondering))
        job->clock_started = now;
    return now - job->clock_started;
}

static bool limit_reached(const struct worker *worker)
{
    const struct job *job = worker->job;
    const struct search_limits *limits = &job->limits;
    return (job->request->stop != NULL && atomic_load(job->request->stop)) ||
           (limits->nodes > 0 && worker_total_nodes(worker) >= limits->nodes) ||
           (limits->time.hard > 0 && worker_seconds_on_clock(worker) >= limits->time.hard);
}

void worker_check_limits(struct worker *worker)
{
    struct job *job = worker->job;
    atomic_fetch_add_explicit(&job->nodes, worker->nodes - worker->nodes_shared,
                              memory_order_relaxed);
    worker->nodes_shared = worker->nodes;
    worker->next_check = worker->nodes + NODES_BETWEEN_CHECKS;
    if (worker->next_check > job->limits.nodes && job->limits.nodes > worker->nodes)
        worker->next_check = job->limits.nodes;
    if (worker->index > 0)
        worker->stopped = atomic_load_explicit(&job->finished, memory_order_relaxed);
    else if (worker->depth > 1 && limit_reached(worker))
        worker->stopped = true;
}

static int ask_network(struct worker *worker, const struct frame *frame)
{
    const int score = evaluator_odds(&worker->evaluator, &frame->position, frame->ply,
                                     worker->evaluation->odds_scale);
    if (score > SCORE_ESTIMATE_LIMIT)
        return SCORE_ESTIMATE_LIMIT;
    return score < -SCORE_ESTIMATE_LIMIT ? -SCORE_ESTIMATE_LIMIT : score;
}

int worker_evaluate(struct worker *worker, const struct frame *frame)
{
    if (worker->job->network == NULL)
        return worker->evaluation->classic(&frame->position);
    const uint64_t key = worker_key(worker, frame);
    uint64_t *cached = &worker->evaluation_cache[key % EVALUATION_CACHE_SIZE];
    if ((*cached ^ key) > UINT16_MAX)
        *cached = (key & ~(uint64_t)UINT16_MAX) | (uint16_t)ask_network(worker, frame);
    return (int16_t)*cached;
}

void worker_policy_merits(struct worker *worker, const struct frame *frame,
                          const struct move_list *list, int32_t merits[MAX_MOVES])
{
    if (network_has_policy(worker->network))
        evaluator_policy(&worker->evaluator, &frame->position, frame->ply, list, merits);
    else
        worker->evaluation->classic_policy(&frame->position, list, merits);
    int32_t highest = INT32_MIN;
    for (int i = 0; i < list->count; i++)
        highest = merits[i] > highest ? merits[i] : highest;
    for (int i = 0; i < list->count; i++) {
        const int32_t lag = highest - merits[i];
        merits[i] = -(lag < MOST_POLICY_LAG ? lag : MOST_POLICY_LAG) * worker->tuning.policy_weight;
    }
}

/* A position that came round within the search could come round again, so once is enough there.
 * One from before the root must have stood as often as the rule says. */
bool worker_is_draw(const struct worker *worker, const struct frame *frame)
{
    assert(worker->rules->quiet_limit <= KEYS_BEFORE_ROOT);
    const struct game_rules *rules = worker->rules;
    if (frame->quiet_plies >= rules->quiet_limit)
        return rules->outcome(&frame->position, NULL) == RESULT_UNFINISHED;
    const uint64_t *key = &worker->keys[KEYS_BEFORE_ROOT + frame->ply];
    int stood = 1;
    for (int back = 4; back <= frame->quiet_plies; back += 2)
        if (key[-back] == *key && (back <= frame->ply || ++stood >= rules->repetition_limit))
            return true;
    return false;
}
