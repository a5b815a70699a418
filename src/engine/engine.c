/* The engine object: its memory, and the threads of a search. */
#include "base/machine.h"
#include "base/parallel.h"
#include "engine/worker.h"

#include <assert.h>
#include <stdlib.h>

enum {
    SMALLEST_TABLE_BUCKETS = 1 << 15 /* what one megabyte holds */
};

struct engine {
    const struct game *game;
    struct transposition_table tt;
    struct network *built_in;
    const struct network *borrowed;
    struct endgames *tables;
    int table_pieces;
    struct worker *workers[MAX_SEARCH_THREADS]; /* each made when it is first needed */
};

static bool add_worker(struct engine *engine, int index)
{
    if (engine->workers[index] != NULL)
        return true;
    struct worker *worker = aligned_alloc(_Alignof(struct worker), sizeof *worker);
    if (worker == NULL)
        return false;
    memset(worker, 0, sizeof *worker);
    worker->index = index;
    engine->workers[index] = worker;
    return true;
}

struct engine *engine_new(const struct game *game, size_t hash_megabytes, struct error *error)
{
    struct engine *engine = calloc(1, sizeof *engine);
    if (engine == NULL || !add_worker(engine, 0)) {
        free(engine);
        error_no_memory(error);
        return NULL;
    }
    engine->game = game;
    engine->built_in = network_built_in(game, error);
    if (engine->built_in == NULL || !tt_open(&engine->tt, hash_megabytes, error)) {
        engine_free(engine);
        return NULL;
    }
    return engine;
}

void engine_free(struct engine *engine)
{
    if (engine == NULL)
        return;
    for (int i = 0; i < MAX_SEARCH_THREADS; i++)
        free(engine->workers[i]);
    network_free(engine->built_in);
    tt_close(&engine->tt);
    free(engine);
}

static void forget(struct engine *engine, size_t buckets)
{
    tt_restart(&engine->tt, buckets);
    for (int i = 0; i < MAX_SEARCH_THREADS && engine->workers[i] != NULL; i++) {
        memset(&engine->workers[i]->history, 0, sizeof(struct history));
        engine->workers[i]->network = NULL;
    }
}

void engine_clear(struct engine *engine)
{
    forget(engine, SIZE_MAX);
}

void engine_use_endgames(struct engine *engine, struct endgames *tables, int max_pieces)
{
    engine->tables = tables;
    engine->table_pieces = max_pieces;
}

void engine_use_network(struct engine *engine, const struct network *network)
{
    engine_clear(engine);
    engine->borrowed = network;
}

static void prepare_job(struct engine *engine, struct job *job)
{
    const struct position *position = line_position(job->line);
    const bool expert = job->request->level == LEVEL_EXPERT;
    job->limits = level_limits(job->line, job->request);
    if (job->limits.uses_network)
        job->network = engine->borrowed != NULL ? engine->borrowed : engine->built_in;
    job->salt = bits_mix((uint64_t)position->files << 16 | (uint64_t)position->ranks << 8 |
                         (job->network == NULL));

    /* A lower level starts afresh on a table of its own size, so that its move depends on the
     * seed and the game alone. */
    if (expert)
        tt_advance(&engine->tt);
    else
        forget(engine, job->limits.nodes < SMALLEST_TABLE_BUCKETS ? (size_t)job->limits.nodes
                                                                  : SMALLEST_TABLE_BUCKETS);
    job->tt = engine->tt;

    if (job->request->only != NULL)
        job->moves = *job->request->only;
    else
        engine->game->rules.generate(position, &job->moves);
    level_overlook(job->line, &job->limits, &job->moves);
    probe_begin(&job->probe, job->line, expert ? engine->tables : NULL, engine->table_pieces);
    if (job->limits.lines == 1 && job->moves.count > 1)
        probe_choose(&job->probe, job->line, &job->moves);
}

static void *help(void *argument)
{
    struct worker *worker = argument;
    search_root(worker, worker->job, NULL);
    return NULL;
}

/* Returns how many threads are at work, which is fewer than planned if the system refuses more. */
static int start_helpers(struct engine *engine, struct job *job)
{
    int count = 1;
    for (; count < job->limits.threads && add_worker(engine, count); count++) {
        struct worker *worker = engine->workers[count];
        worker->job = job;
        if (!parallel_start(&worker->thread, help, worker))
            break;
    }
    return count;
}

/* Lazy SMP, with moves put off as in ABDADA: the threads search the same tree, share out its moves,
 * and meet in the transposition table. */
void engine_search(struct engine *engine, const struct line *line,
                   const struct search_request *request, struct search_result *result)
{
    struct job job = {.line = line, .request = request, .started = machine_seconds()};
    job.clock_started = job.started;
    prepare_job(engine, &job);
    result->depth = 0;
    result->nodes = 0;
    result->line_count = 0;
    if (job.moves.count > 0) {
        const int threads = start_helpers(engine, &job);
        search_root(engine->workers[0], &job, result);
        atomic_store(&job.finished, true);
        for (int i = 1; i < threads; i++)
            pthread_join(engine->workers[i]->thread, NULL);
        search_conclude(engine->workers, threads, result);
    }
    result->seconds = machine_seconds() - job.started;
}
