#include "record/read_ahead.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    BUNDLES = 4,
    BUNDLE_GAMES = 32,      /* so that the threads seldom meet */
    BUNDLE_BYTES = 1 << 16, /* of the file; with large games a bundle has fewer */
};

struct bundle {
    struct draft drafts[BUNDLE_GAMES];
    size_t count;
    bool is_last; /* its last draft is the one that tells of the end */
};

struct read_ahead {
    struct drafter *drafter;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t filled, emptied; /* bundles so far; under the lock, as `stopping` is */
    bool stopping;
    size_t taken; /* drafts, of the bundle that is being emptied */
    struct bundle bundles[BUNDLES];
};

static void fill(struct drafter *drafter, struct bundle *bundle)
{
    /* Only a large game can have ended the bundle early, and its memory must not pile up. */
    if (bundle->count > 0 && bundle->drafts[bundle->count - 1].text.capacity > BUNDLE_BYTES)
        draft_free(&bundle->drafts[bundle->count - 1]);
    bundle->count = 0;
    for (size_t bytes = 0;
         bundle->count < BUNDLE_GAMES && bytes < BUNDLE_BYTES && !bundle->is_last;) {
        struct draft *draft = &bundle->drafts[bundle->count++];
        bundle->is_last = !drafter_next(drafter, draft);
        bytes += draft->reading.span.end - draft->reading.span.start;
    }
}

/* Counts a bundle as filled, and waits for room. Returns false to stop. */
static bool hand_over(struct read_ahead *ahead, bool is_last)
{
    pthread_mutex_lock(&ahead->lock);
    ahead->filled++;
    pthread_cond_signal(&ahead->changed);
    while (!is_last && !ahead->stopping && ahead->filled - ahead->emptied == BUNDLES)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    const bool goes_on = !is_last && !ahead->stopping;
    pthread_mutex_unlock(&ahead->lock);
    return goes_on;
}

static void *run(void *context)
{
    struct read_ahead *ahead = context;
    struct bundle *bundle = NULL;
    do {
        bundle = &ahead->bundles[ahead->filled % BUNDLES];
        fill(ahead->drafter, bundle);
    } while (hand_over(ahead, bundle->is_last));
    return NULL;
}

struct read_ahead *read_ahead_start(struct drafter *drafter)
{
    struct read_ahead *ahead = xcalloc(1, sizeof *ahead);
    ahead->drafter = drafter;
    pthread_mutex_init(&ahead->lock, NULL);
    pthread_cond_init(&ahead->changed, NULL);
    if (pthread_create(&ahead->thread, NULL, run, ahead) == 0)
        return ahead;
    free(ahead);
    return NULL;
}

bool read_ahead_next(struct read_ahead *ahead, struct draft **draft)
{
    struct bundle *bundle = &ahead->bundles[ahead->emptied % BUNDLES];
    if (ahead->taken == 0 || ahead->taken == bundle->count) {
        pthread_mutex_lock(&ahead->lock);
        ahead->emptied += ahead->taken > 0;
        pthread_cond_signal(&ahead->changed);
        while (ahead->filled == ahead->emptied)
            pthread_cond_wait(&ahead->changed, &ahead->lock);
        pthread_mutex_unlock(&ahead->lock);
        bundle = &ahead->bundles[ahead->emptied % BUNDLES];
        ahead->taken = 0;
    }
    *draft = &bundle->drafts[ahead->taken++];
    return !bundle->is_last || ahead->taken < bundle->count;
}

void read_ahead_stop(struct read_ahead *ahead)
{
    if (ahead == NULL)
        return;
    pthread_mutex_lock(&ahead->lock);
    ahead->stopping = true;
    pthread_cond_signal(&ahead->changed);
    pthread_mutex_unlock(&ahead->lock);
    pthread_join(ahead->thread, NULL);
    pthread_cond_destroy(&ahead->changed);
    pthread_mutex_destroy(&ahead->lock);
    for (struct bundle *bundle = ahead->bundles; bundle < ahead->bundles + BUNDLES; bundle++)
        for (size_t i = 0; i < BUNDLE_GAMES; i++)
            draft_free(&bundle->drafts[i]);
    free(ahead);
}
