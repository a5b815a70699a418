#include "base/parallel.h"

#include <assert.h>
#include <stdatomic.h>

static const size_t STACK_BYTES = (size_t)8 << 20;

struct loop {
    void (*work)(void *context, size_t item, int thread);
    void *context;
    size_t count;
    atomic_size_t next;
};

struct hand {
    struct loop *loop;
    int number;
    pthread_t thread;
};

bool parallel_start(pthread_t *thread, void *(*run)(void *context), void *context)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    const bool started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                         pthread_create(thread, &attributes, run, context) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void *take_items(void *argument)
{
    const struct hand *hand = argument;
    struct loop *loop = hand->loop;
    for (size_t item; (item = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->work(loop->context, item, hand->number);
    return NULL;
}

int parallel_threads(int threads)
{
    if (threads > MAX_PARALLEL_THREADS)
        return MAX_PARALLEL_THREADS;
    return threads < 1 ? 1 : threads;
}

/* Starts hands 1 to `wanted` - 1, and returns the number of the first that is not running. */
static int start_hands(struct loop *loop, struct hand hands[], int wanted)
{
    assert(wanted >= 1 && wanted <= MAX_PARALLEL_THREADS);
    int started = 1;
    for (; started < wanted; started++) {
        struct hand *hand = &hands[started];
        hand->loop = loop;
        hand->number = started;
        if (!parallel_start(&hand->thread, take_items, hand))
            break;
    }
    return started;
}

void parallel_each(int threads, size_t count, void (*work)(void *context, size_t item, int thread),
                   void *context)
{
    if (count == 0)
        return;
    /* The first item is kept for the caller, so that thread 0 always takes part. */
    struct loop loop = {.work = work, .context = context, .count = count, .next = 1};
    struct hand hands[MAX_PARALLEL_THREADS];
    threads = parallel_threads(threads);
    const int started = start_hands(&loop, hands, count < (size_t)threads ? (int)count : threads);
    work(context, 0, 0);
    take_items(&(struct hand){.loop = &loop});
    for (int i = 1; i < started; i++)
        pthread_join(hands[i].thread, NULL);
}
