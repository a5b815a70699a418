/* For sched_getaffinity. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/machine.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* The clock */

/* On macOS CLOCK_MONOTONIC runs on while the machine sleeps. */
#ifdef __APPLE__
#define WAKING_CLOCK CLOCK_UPTIME_RAW
#else
#define WAKING_CLOCK CLOCK_MONOTONIC
#endif

#define SHORTEST_SUSPENSION 0.001 /* readings that are closer are spared the system calls */

static atomic_bool continued; /* since the clock was last read */

static void note_continuation(int signal_number)
{
    (void)signal_number;
    continued = true;
}

/* A thread that woke before the handler had run in another would see the clock leap. So on Linux
 * the signal stays blocked, until whichever thread next reads the clock takes it. Other systems
 * hold a blocked signal for one thread only. */
static void mask_continuation(int how, sigset_t *before)
{
    sigset_t signals;
    sigemptyset(&signals);
#ifdef __linux__
    sigaddset(&signals, SIGCONT);
#endif
    pthread_sigmask(how, &signals, before);
}

void machine_skip_suspensions(void)
{
    const struct sigaction action = {.sa_handler = note_continuation, .sa_flags = SA_RESTART};
    sigaction(SIGCONT, &action, NULL);
    mask_continuation(SIG_BLOCK, NULL);
}

static bool was_suspended(void)
{
    sigset_t before;
    mask_continuation(SIG_UNBLOCK, &before);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return atomic_exchange(&continued, false);
}

static double waking_seconds(void)
{
    struct timespec now;
    clock_gettime(WAKING_CLOCK, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double machine_seconds(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static double last;
    static double skipped;
    pthread_mutex_lock(&lock);
    const double now = waking_seconds() - skipped;
    if (now - last > SHORTEST_SUSPENSION && was_suspended())
        skipped = waking_seconds() - last; /* afresh, since the stop may have come just now */
    else
        last = fmax(last, now);
    const double seconds = last;
    pthread_mutex_unlock(&lock);
    return seconds;
}

/* Cores and memory */

/* Reads up to two numbers from a control group's file, and returns how many it began with. */
static int read_numbers(const char *folder, const char *name, double *first, double *second)
{
    char path[PATH_MAX + NAME_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *stream = fopen(path, "re");
    if (!stream)
        return 0;
    const int count = fscanf(stream, "%lf %lf", first, second);
    fclose(stream);
    return count;
}

/* No limit is written as "max" in version 2 of the control groups, and as -1 in version 1. */
static double group_cores(const char *folder)
{
    double quota = 0;
    double period = 0;
    double unused;
    if (read_numbers(folder, "cpu.max", &quota, &period) != 2 &&
        read_numbers(folder, "cpu.cfs_quota_us", &quota, &unused) == 1)
        read_numbers(folder, "cpu.cfs_period_us", &period, &unused);
    return quota > 0 && period > 0 ? quota / period : INFINITY;
}

static double group_memory(const char *folder)
{
    double limit = 0;
    double unused;
    if (read_numbers(folder, "memory.max", &limit, &unused) != 1)
        read_numbers(folder, "memory.limit_in_bytes", &limit, &unused);
    return limit > 0 ? limit : INFINITY;
}

/* The tightest quota of a group and those above it. A container often sees its own group at the
 * top, under a path that only the host has. */
static double inherited_quota(const char *root, const char *hierarchy, char *group,
                              double (*read_quota)(const char *folder))
{
    double quota = INFINITY;
    for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
        char folder[PATH_MAX];
        *end = '\0';
        snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, hierarchy, group);
        quota = fmin(quota, read_quota(folder));
    }
    return quota;
}

/* The tightest quota of all the program's groups that have this controller. */
static double own_quota(const char *root, const char *controller,
                        double (*read_quota)(const char *folder))
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *stream = fopen(line, "re");
    if (!stream)
        return INFINITY;
    double quota = INFINITY;
    /* A line is NUMBER:CONTROLLERS:GROUP, with no controllers in version 2. */
    while (fgets(line, sizeof line, stream)) {
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        if (!*controllers || strstr(controllers, controller))
            quota = fmin(quota, inherited_quota(root, controllers, group, read_quota));
    }
    fclose(stream);
    return quota;
}

int machine_quota(const char *root)
{
    return (int)ceil(fmin(own_quota(root, "cpu", group_cores), INT_MAX));
}

/* Linux knows how much it could free; elsewhere, all that there is must do. */
static double available_memory(const char *root)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/meminfo", root);
    FILE *stream = fopen(line, "re");
    double kilobytes = -1;
    while (stream && fgets(line, sizeof line, stream))
        sscanf(line, "MemAvailable: %lf", &kilobytes);
    if (stream)
        fclose(stream);
    return kilobytes >= 0 ? kilobytes * 1024
                          : (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
}

uint64_t machine_memory(const char *root)
{
    double bytes = fmin(available_memory(root), own_quota(root, "memory", group_memory));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return (uint64_t)bytes;
}

static int allowed_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (int)online : 1;
}

int machine_cores(void)
{
    const int cores = (int)fmin(allowed_cores(), machine_quota(""));
    assert(cores >= 1);
    return cores;
}

enum vectors machine_vectors(void)
{
    const char *portable = getenv("BACKRANK_PORTABLE");
    if (portable != NULL && *portable != '\0')
        return VECTORS_NONE;
#ifdef __x86_64__
    if (!__builtin_cpu_supports("ssse3") || !__builtin_cpu_supports("popcnt"))
        return VECTORS_NONE;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
        !__builtin_cpu_supports("fma"))
        return VECTORS_128;
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vnni")
               ? VECTORS_AVX512
               : VECTORS_AVX2;
#elif defined(__AARCH64EL__)
    return VECTORS_128;
#else
    return VECTORS_NONE;
#endif
}

/* Threads */

static const size_t STACK_BYTES = (size_t)8 << 20;

struct loop {
    void (*work)(void *context, size_t item, int thread);
    void *context;
    size_t count;
    atomic_size_t next;
};

struct worker {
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

bool parallel_start_aside(pthread_t *thread, void *(*run)(void *context), void *context)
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

static void *take_items(void *argument)
{
    const struct worker *worker = argument;
    struct loop *loop = worker->loop;
    for (size_t item; (item = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->work(loop->context, item, worker->number);
    return NULL;
}

int parallel_threads(int threads)
{
    if (threads > MAX_PARALLEL_THREADS)
        return MAX_PARALLEL_THREADS;
    return threads < 1 ? 1 : threads;
}

/* Starts workers 1 to `wanted` - 1, and returns the number of the first that is not running. */
static int start_workers(struct loop *loop, struct worker workers[], int wanted)
{
    assert(wanted >= 1 && wanted <= MAX_PARALLEL_THREADS);
    int started = 1;
    for (; started < wanted; started++) {
        struct worker *worker = &workers[started];
        worker->loop = loop;
        worker->number = started;
        if (!parallel_start(&worker->thread, take_items, worker))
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
    struct worker workers[MAX_PARALLEL_THREADS];
    threads = parallel_threads(threads);
    const int started =
        start_workers(&loop, workers, count < (size_t)threads ? (int)count : threads);
    work(context, 0, 0);
    take_items(&(struct worker){.loop = &loop});
    for (int i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
}
