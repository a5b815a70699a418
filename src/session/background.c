#include "session/background.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <signal.h>
#include <stdlib.h>
#include <time.h>

enum {
    NANOSECONDS = 1000000000,
    TICK_NANOSECONDS = NANOSECONDS / 10
};

struct background {
    struct engine *engine;
    struct line line;
    struct search_request request;
    pthread_t thread;
    atomic_bool stop;
    atomic_bool running;
    pthread_mutex_t lock; /* guards `latest` */
    struct search_result latest;
};

static void keep_depth(const struct search_result *result, void *context)
{
    struct background *search = context;
    pthread_mutex_lock(&search->lock);
    search->latest = *result;
    pthread_mutex_unlock(&search->lock);
}

static void *run_search(void *context)
{
    struct background *search = context;
    struct search_result result;
    engine_search(search->engine, &search->line, &search->request, &result);
    search->running = false;
    return NULL;
}

/* A signal has to wake the thread that waits for a key, so these threads take none but
 * the bus error of an endgame table that was cut short, which would kill if it were blocked. */
static bool start_thread(pthread_t *thread, void *(*run)(void *context), void *context)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool started = parallel_start(thread, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void free_search(struct background *search)
{
    pthread_mutex_destroy(&search->lock);
    line_free(&search->line);
    free(search);
}

struct background *background_begin(struct engine *engine, const struct line *line,
                                    const struct search_request *request, struct error *error)
{
    struct background *search = xcalloc(1, sizeof *search);
    if (!search || pthread_mutex_init(&search->lock, NULL) != 0) {
        free(search);
        out_of_memory();
        return NULL;
    }
    search->engine = engine;
    search->request = *request;
    search->request.stop = &search->stop;
    search->request.report = keep_depth;
    search->request.context = search;
    search->running = true;
    if (line_copy(&search->line, line) &&
        (start_thread(&search->thread, run_search, search) ||
         error_set(error, "no-thread", "cannot start a thread to think on")))
        return search;
    free_search(search);
    return NULL;
}

void background_end(struct background *search)
{
    if (!search)
        return;
    search->stop = true;
    pthread_join(search->thread, NULL);
    free_search(search);
}

bool background_is_running(const struct background *search)
{
    return search && search->running;
}

static bool is_on(const struct background *search, const struct line *line)
{
    return search && search->line.game == line->game && search->line.plies == line->plies &&
           position_equal(line_position(&search->line), line_position(line));
}

bool background_latest(struct background *search, const struct line *line,
                       struct search_result *result)
{
    if (!is_on(search, line))
        return false;
    pthread_mutex_lock(&search->lock);
    *result = search->latest;
    pthread_mutex_unlock(&search->lock);
    return result->depth > 0;
}

bool background_is_for(const struct background *search, const struct line *line, int lines,
                       double seconds)
{
    return is_on(search, line) && search->request.lines == lines &&
           search->request.seconds == seconds;
}

struct errand {
    void (*work)(void *context);
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool done;
};

static void *run_errand(void *context)
{
    struct errand *errand = context;
    errand->work(errand->context);
    pthread_mutex_lock(&errand->lock);
    errand->done = true;
    pthread_cond_signal(&errand->ended);
    pthread_mutex_unlock(&errand->lock);
    return NULL;
}

static bool ends_within_a_tick(struct errand *errand)
{
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_nsec += TICK_NANOSECONDS;
    limit.tv_sec += limit.tv_nsec / NANOSECONDS;
    limit.tv_nsec %= NANOSECONDS;
    pthread_mutex_lock(&errand->lock);
    for (int status = 0; status == 0 && !errand->done;)
        status = pthread_cond_timedwait(&errand->ended, &errand->lock, &limit);
    const bool done = errand->done;
    pthread_mutex_unlock(&errand->lock);
    return done;
}

void background_await(void (*work)(void *context), void *context, const struct waiting *waiting)
{
    struct errand errand = {work, context, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                            false};
    pthread_t thread;
    if (!waiting || !start_thread(&thread, run_errand, &errand)) {
        work(context);
        return;
    }
    while (!ends_within_a_tick(&errand))
        waiting->tick(waiting->context);
    pthread_join(thread, NULL);
    pthread_cond_destroy(&errand.ended);
    pthread_mutex_destroy(&errand.lock);
}
