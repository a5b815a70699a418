/* Spreads a match's games over threads, and reports them in order, so that the outcome does not
 * depend on which thread was quicker. */
#include "arena/match_game.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <assert.h>
#include <stdlib.h>
#include <time.h>

enum {
    WAIT_NANOSECONDS = 100 * 1000 * 1000,
    NANOSECONDS = 1000 * 1000 * 1000
};

struct due_game {
    int number;
    struct match_game *game; /* NULL until it is played */
};

struct match {
    const struct match_plan *plan;
    const struct match_observer *observer;
    int count;        /* of the games that are due */
    atomic_bool halt; /* tells the workers to drop their games */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    struct due_game *due;
    int started;        /* games handed to workers */
    int working;        /* workers that have not left */
    struct error error; /* the first failure; the code is NULL while there is none */
};

/* The lock is held. */
static void fail(struct match *match, const struct error *error)
{
    if (!match->error.code && !error_is(error, "stopped"))
        match->error = *error;
    match->halt = true;
}

static void *work(void *context)
{
    struct match *match = context;
    struct player players[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        players[seat] = (struct player){.plan = match->plan, .stop = &match->halt};

    pthread_mutex_lock(&match->lock);
    while (!match->halt && match->started < match->count) {
        struct due_game *due = &match->due[match->started++];
        pthread_mutex_unlock(&match->lock);
        struct error error;
        struct match_game *game = match_game_play(players, due->number, &error);
        pthread_mutex_lock(&match->lock);
        due->game = game;
        if (!game)
            fail(match, &error);
        pthread_cond_signal(&match->changed);
    }
    assert(match->working > 0);
    match->working--;
    pthread_cond_signal(&match->changed);
    pthread_mutex_unlock(&match->lock);

    for (int seat = 0; seat < SEATS; seat++)
        player_leave(&players[seat]);
    return NULL;
}

/* Returns whether more games are wanted. The lock is not held. */
static bool report(struct match *match, const struct match_game *game)
{
    const struct match_observer *observer = match->observer;
    struct error error;
    if (!game || observer->finished(game, observer->context, &error))
        return observer->waiting(observer->context);
    pthread_mutex_lock(&match->lock);
    fail(match, &error);
    pthread_mutex_unlock(&match->lock);
    return false;
}

/* Waits a moment for the game at `index`. Returns false once it is certain never to come. */
static bool take_game(struct match *match, int index, struct match_game **game)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += WAIT_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;

    pthread_mutex_lock(&match->lock);
    if (!match->due[index].game && match->working > 0)
        pthread_cond_timedwait(&match->changed, &match->lock, &until);
    *game = match->due[index].game;
    const bool may_come = match->working > 0;
    pthread_mutex_unlock(&match->lock);
    return may_come;
}

static void report_games(struct match *match)
{
    const atomic_bool *stop = match->plan->stop;
    bool wanted = true;
    for (int index = 0; index < match->count;) {
        if (!wanted || (stop && *stop))
            match->halt = true;
        struct match_game *game;
        if (!take_game(match, index, &game) || game)
            index++;
        wanted = wanted && report(match, game);
        match_game_free(game);
    }
}

static void run_workers(struct match *match, pthread_t *threads, int jobs)
{
    int count = 0;
    pthread_mutex_lock(&match->lock);
    while (count < jobs && parallel_start(&threads[count], work, match))
        count++;
    match->working = count;
    if (count == 0 && jobs > 0)
        error_set(&match->error, "no-memory", "cannot start a thread");
    pthread_mutex_unlock(&match->lock);
    report_games(match);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static void list_due_games(struct match *match)
{
    const struct match_plan *plan = match->plan;
    struct fixture fixture;
    for (int number = 1; number <= schedule_last_number(&plan->schedule); number++)
        if (schedule_fixture(&plan->schedule, number, &fixture) &&
            !(plan->played && plan->played[number]))
            match->due[match->count++].number = number;
    assert(match->count <= schedule_games(&plan->schedule));
}

bool match_play(const struct match_plan *plan, const struct match_observer *observer,
                struct error *error)
{
    assert(plan->jobs > 0);
    pthread_t *threads = xcalloc((size_t)plan->jobs, sizeof *threads);
    struct match match = {.plan = plan,
                          .observer = observer,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .changed = PTHREAD_COND_INITIALIZER,
                          .due =
                              xcalloc((size_t)schedule_games(&plan->schedule), sizeof *match.due)};
    if (threads && match.due) {
        list_due_games(&match);
        run_workers(&match, threads, plan->jobs < match.count ? plan->jobs : match.count);
    } else {
        out_of_memory();
    }
    free(match.due);
    free(threads);
    *error = match.error;
    return !error->code;
}
