/* The engine: its memory, iterative deepening at the root, and the threads of a search. */
#include "base/machine.h"
#include "base/memory.h"
#include "engine/search.h"

#include <assert.h>
#include <stdlib.h>

enum {
    SMALLEST_TABLE_BUCKETS = 1 << 15 /* what one megabyte holds */
};

struct engine {
    const struct game *game;
    struct transposition_table tt;
    struct built_in_networks built_in;
    const struct network *borrowed;
    struct endgames *tables;
    int table_pieces;
    struct worker *workers[MAX_SEARCH_THREADS]; /* each made when it is first needed */
};

static void add_worker(struct engine *engine, int index)
{
    if (engine->workers[index] != NULL)
        return;
    struct worker *worker = aligned_alloc(_Alignof(struct worker), sizeof *worker);
    if (worker == NULL)
        out_of_memory();
    memset(worker, 0, sizeof *worker);
    worker->index = index;
    engine->workers[index] = worker;
}

struct engine *engine_new(const struct game *game, size_t hash_megabytes, struct error *error)
{
    struct engine *engine = xcalloc(1, sizeof *engine);
    add_worker(engine, 0);
    engine->game = game;
    if (!tt_open(&engine->tt, hash_megabytes, error)) {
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
    networks_free(&engine->built_in);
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
    forget(engine, 0);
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

/* ---- The root: iterative deepening with MultiPV ---- */

enum {
    ASPIRATION_DEPTH = 4, /* from here on the window starts narrow */
    REDUCED_FROM = 3,     /* the first root move that may be searched less deep */
    PROOF_MARGIN = 6      /* plies searched beyond a win, in case pruning hid a shorter one */
};

/* Readies the worker for a job, and returns the root's frame. */
static struct frame *worker_begin(struct worker *worker, struct job *job)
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
    worker->keeps_wins = job->request->analysing && job->probe.doubted_plies == 0;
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
    root->pieces = bits_count(position_occupied(&root->position));
    root->quiet_plies = line_quiet_plies(line);
    for (int back = 0; back < FRAMES_BEFORE_ROOT; back++)
        root[-back].move =
            back < line->plies ? line->steps[line->plies - back].move : (struct move){0};
    for (int back = 0; back <= root->quiet_plies && back <= KEYS_BEFORE_ROOT; back++)
        worker->keys[KEYS_BEFORE_ROOT - back] =
            position_hash(&line->steps[line->plies - back].position) ^ job->salt;
    return root;
}

static void copy_line(struct search_line *copy, const struct search_line *line)
{
    copy->score = line->score;
    copy->length = line->length;
    memcpy(copy->moves, line->moves, (size_t)line->length * sizeof *line->moves);
}

/* Moves a root move up to `place`, and keeps the order of the rest. */
static void promote(struct root_move *roots, int from, int place)
{
    assert(place <= from);
    if (from == place)
        return;
    const struct root_move chosen = roots[from];
    for (int i = from; i > place; i--) {
        copy_line(&roots[i].line, &roots[i - 1].line);
        roots[i].noise = roots[i - 1].noise;
        roots[i].merit = roots[i - 1].merit;
        roots[i].pending = roots[i - 1].pending;
    }
    roots[place] = chosen;
}

/* Noise never touches a proven score. */
static int with_noise(int score, int noise)
{
    return score_is_decided(score) ? score : score + noise;
}

/* The score of the move that was just played from the root, noise included. */
static int search_reply(struct worker *worker, struct frame *child, int noise, int alpha, int beta,
                        int depth)
{
    if (worker->job->limits.hasty) {
        child->line_length = 0;
        if (worker->rules->outcome(&child->position, NULL) != RESULT_UNFINISHED)
            return SCORE_WIN - 1;
        return noise - worker_evaluate(worker, child);
    }
    return with_noise(
        -alpha_beta(worker, child, -with_noise(beta, -noise), -with_noise(alpha, -noise), depth),
        noise);
}

static int root_reduction(const struct worker *worker, const struct frame *child, int index)
{
    const bool late = index >= REDUCED_FROM;
    const bool forcing = child->assessment.tension == TENSION_FORCED;
    if (worker->tuning.policy_weight == 0)
        return worker->depth > 2 && late && !forcing && child->move.captures == 0;
    const int plies =
        late - forcing - worker->roots[index].merit / worker->tuning.history_per_part / PLY;
    if (plies < 0)
        return 0;
    return plies < worker->depth ? plies : worker->depth - 1;
}

/* The score of the root move at `index`, which was just played. */
static int search_root_move(struct worker *worker, struct frame *child, int index, bool first,
                            int alpha, int beta)
{
    const int noise = worker->roots[index].noise;
    const int depth = worker->depth;
    if (!first) {
        const int less = root_reduction(worker, child, index);
        child->cut_node = true;
        int score = search_reply(worker, child, noise, alpha, alpha + 1, depth - 1 - less);
        if (score > alpha && less > 0 && !worker->stopped)
            score = search_reply(worker, child, noise, alpha, alpha + 1, depth - 1);
        if (score <= alpha || worker->stopped)
            return score;
    }
    child->cut_node = false;
    return search_reply(worker, child, noise, alpha, beta, depth - 1);
}

/* A search of the root moves from `place` on, which brings the best of them to that place. */
struct window {
    int place;
    int alpha;
    int beta;
    int best;
};

static void accept_score(struct worker *worker, const struct frame *child, struct window *window,
                         int index, int score)
{
    window->best = score > window->best ? score : window->best;
    if (score <= window->alpha)
        return;
    struct search_line *line = &worker->roots[index].line;
    line->score = score;
    line->length = child->line_length + 1;
    memcpy(line->moves + 1, child->line, (size_t)child->line_length * sizeof *line->moves);
    promote(worker->roots, index, window->place);
    window->alpha = score;
    worker->best_depth = worker->depth;
}

/* Searches the pending moves; if `polite`, only the first and those that no other thread is at. */
static void search_pending(struct worker *worker, struct frame *root, struct window *window,
                           bool polite)
{
    struct frame *child = root + 1;
    for (int i = window->place;
         i < worker->job->moves.count && window->alpha < window->beta && !worker->stopped; i++) {
        if (!worker->roots[i].pending)
            continue;
        const bool first = window->best == -SCORE_INFINITE;
        worker_descend(worker, root, worker->roots[i].line.moves[0]);
        if (polite && !first && !worker_claim(worker, child))
            continue;
        worker->roots[i].pending = false;
        const int score = search_root_move(worker, child, i, first, window->alpha, window->beta);
        if (polite && !first)
            worker_release(worker, child);
        if (!worker->stopped)
            accept_score(worker, child, window, i, score);
    }
}

static int search_window(struct worker *worker, struct frame *root, int place, int alpha, int beta)
{
    struct window window = {place, alpha, beta, -SCORE_INFINITE};
    for (int i = place; i < worker->job->moves.count; i++)
        worker->roots[i].pending = true;
    search_pending(worker, root, &window, true);
    search_pending(worker, root, &window, false);
    return window.best;
}

/* An aspiration window: it expects the score to stay near the last one, and widens the window until
 * it holds the score. */
static void search_place(struct worker *worker, struct frame *root, int place)
{
    const int expected = worker->roots[place].line.score;
    const bool narrow = worker->depth >= ASPIRATION_DEPTH && !score_is_decided(expected);
    int width = worker->tuning.aspiration + abs(expected) / 16;
    int alpha = narrow ? expected - width : -SCORE_INFINITE;
    int beta = narrow ? expected + width : SCORE_INFINITE;
    for (;; width *= 2) {
        const int score = search_window(worker, root, place, alpha, beta);
        if (worker->stopped || (score > alpha && score < beta))
            return;
        if (score <= alpha)
            alpha = score_is_decided(score - width) ? -SCORE_INFINITE : score - width;
        else
            beta = score_is_decided(score + width) ? SCORE_INFINITE : score + width;
    }
}

static void copy_root_move(struct search_line *copy, const struct root_move *move)
{
    copy_line(copy, &move->line);
    copy->score = with_noise(move->line.score, -move->noise);
}

static void publish(struct worker *worker, int lines, struct search_result *result)
{
    struct root_move *roots = worker->roots;
    for (int i = 1; i < lines; i++) {
        int place = i;
        while (place > 0 && roots[place - 1].line.score < roots[i].line.score)
            place--;
        promote(roots, i, place);
    }
    if (result == NULL)
        return;
    result->line_count = lines;
    for (int i = 0; i < lines; i++)
        copy_root_move(&result->lines[i], &roots[i]);
    result->nodes = worker_total_nodes(worker);
    result->seconds = machine_seconds() - worker->job->started;
}

static bool has_seen_enough(const struct worker *worker, const struct search_result *result)
{
    const struct job *job = worker->job;
    const int win_in = abs(score_win_in(result->lines[0].score));
    if (job->request->playing &&
        (job->moves.count == 1 || (win_in > 0 && result->depth >= 2 * win_in + PROOF_MARGIN)))
        return true;
    if (job->request->enough_nodes > 0 && result->nodes >= job->request->enough_nodes)
        return true;
    return job->limits.time.soft > 0 && worker_seconds_on_clock(worker) >= job->limits.time.soft;
}

static void list_root_moves(struct worker *worker, const struct frame *root)
{
    const struct job *job = worker->job;
    int32_t merits[MAX_MOVES] = {0};
    if (worker_has_policy(worker, root))
        worker_policy_merits(worker, root, &job->moves, merits);
    struct random random = job->limits.random;
    for (int i = 0; i < job->moves.count; i++) {
        int place = 0;
        for (int other = 0; other < job->moves.count; other++)
            place += merits[other] > merits[i] || (merits[other] == merits[i] && other < i);
        struct root_move *candidate = &worker->roots[place];
        candidate->line.score = 0;
        candidate->line.length = 1;
        candidate->line.moves[0] = job->moves.moves[i];
        candidate->noise = (int)random_below(&random, (uint32_t)job->limits.noise + 1);
        candidate->merit = merits[i];
    }
}

static void drop_noise(struct worker *worker)
{
    for (struct root_move *root = worker->roots; root < worker->roots + worker->job->moves.count;
         root++) {
        root->line.score = with_noise(root->line.score, -root->noise);
        root->noise = 0;
    }
}

/* Searches ever deeper until a limit is reached. Worker 0 fills in the result. */
static void search_root(struct worker *worker, struct job *job, struct search_result *result)
{
    assert(job->moves.count > 0);
    assert((result != NULL) == (worker->index == 0));
    const int lines = job->limits.lines < job->moves.count ? job->limits.lines : job->moves.count;
    struct frame *root = worker_begin(worker, job);
    list_root_moves(worker, root);
    struct sacrifice_search sacrifices = {0};
    for (worker->depth = 1; worker->depth <= job->limits.depth; worker->depth++) {
        for (int place = 0; place < lines && !worker->stopped; place++)
            search_place(worker, root, place);
        /* An unfinished depth can still improve one best move, but would mix up several. */
        if (!worker->stopped || lines == 1)
            publish(worker, lines, result);
        if (worker->stopped)
            return;
        if (job->limits.exact_when_ahead && worker->roots[0].line.score > 0)
            drop_noise(worker);
        if (result == NULL)
            continue;
        result->depth = worker->depth;
        if (job->request->report != NULL)
            job->request->report(result, job->request->context);
        if (has_seen_enough(worker, result))
            return;
        if (job->request->analysing && search_sacrifices(worker, root, &sacrifices))
            worker->depth--; /* the same depth again judges what was found */
    }
}

/* Whether the helper's best move rests on a deeper search, or is better at the same depth. In an
 * analysis no depth outweighs a win, which the deeper thread may have yet to come to. */
static bool knows_more(const struct worker *helper, const struct worker *other)
{
    const int score = helper->roots[0].line.score;
    const int other_score = other->roots[0].line.score;
    const bool one_wins = (score >= SCORE_DECIDED) != (other_score >= SCORE_DECIDED);
    if (helper->best_depth == other->best_depth || (one_wins && helper->keeps_wins))
        return score > other_score;
    return helper->best_depth > other->best_depth;
}

/* Finishes worker 0's result, once all the workers have returned. */
static void search_conclude(struct worker *const workers[], int count, struct search_result *result)
{
    const struct job *job = workers[0]->job;
    struct worker *best = workers[0];
    result->nodes = best->nodes;
    for (int i = 1; i < count; i++) {
        result->nodes += workers[i]->nodes;
        if (workers[0]->stopped && job->limits.lines == 1 && knows_more(workers[i], best))
            best = workers[i];
    }
    if (best != workers[0])
        copy_root_move(&result->lines[0], &best->roots[0]);
    for (int i = 0; i < result->line_count && !job->request->playing; i++)
        probe_extend(&job->probe, line_position(job->line), &result->lines[i]);
}

/* ---- One search, on all its threads ---- */

static void prepare_job(struct engine *engine, struct job *job)
{
    const struct position *position = line_position(job->line);
    const bool expert = job->request->level == LEVEL_EXPERT;
    job->limits = level_limits(job->line, job->request);
    if (job->limits.uses_network)
        job->network =
            engine->borrowed != NULL && engine->borrowed->small == position_is_small(position)
                ? engine->borrowed
                : networks_for(&engine->built_in, engine->game, position);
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

static void *run_helper(void *argument)
{
    struct worker *worker = argument;
    search_root(worker, worker->job, NULL);
    return NULL;
}

/* Returns how many threads are at work, which is fewer than planned if the system refuses more. */
static int start_helpers(struct engine *engine, struct job *job)
{
    int count = 1;
    for (; count < job->limits.threads; count++) {
        add_worker(engine, count);
        struct worker *worker = engine->workers[count];
        worker->job = job;
        if (!parallel_start(&worker->thread, run_helper, worker))
            break;
    }
    return count;
}

/* Lazy SMP, with moves put off as in ABDADA: the threads search the same tree, share out its moves,
 * and meet in the transposition table. */
void engine_search(struct engine *engine, const struct line *line,
                   const struct search_request *request, struct search_result *result)
{
    if (request->analysing)
        endgames_wait(engine->tables);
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
