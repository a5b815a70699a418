#include "../support/support.h"

#include "base/machine.h"

#include <limits.h>

static const struct {
    const char *groups;
    const char *files; /* a shell command, run in sys/fs/cgroup */
    int cores;
} quotas[] = {
    {"0::/\n", "echo 150000 100000 >cpu.max", 2},
    {"0::/\n", "echo 5000 100000 >cpu.max", 1},
    {"0::/\n", "echo max 100000 >cpu.max", INT_MAX},
    {"0::/a/b\n", "mkdir -p a/b; echo 300 100 >a/cpu.max; echo 800 100 >a/b/cpu.max", 3},
    {"0::/a/b\n", "mkdir -p a/b a/c; echo 100 100 >a/c/cpu.max; echo 800 100 >a/b/cpu.max", 8},
    {"5:memory:/x\n4:cpu,cpuacct:/docker/1f\n0::/\n",
     "mkdir cpu,cpuacct; cd cpu*; echo 400 >cpu.cfs_quota_us; echo 100 >cpu.cfs_period_us", 4},
    {"1:cpu:/\n", "mkdir cpu; cd cpu; echo -1 >cpu.cfs_quota_us; echo 100 >cpu.cfs_period_us",
     INT_MAX},
    {"nonsense\n0::/\n", "echo 100 0 >cpu.max", INT_MAX},
};

TEST_EACH(a_containers_quota_is_read, COUNT_OF(quotas))
{
    ck_assert_int_eq(machine_quota("."), INT_MAX);
    const char *make = "mkdir -p proc/self sys/fs/cgroup && cd sys/fs/cgroup";
    assert_status(shell(formatted("%s && %s", make, quotas[row].files)), 0);
    write_file("proc/self/cgroup", quotas[row].groups);
    ck_assert_int_eq(machine_quota("."), quotas[row].cores);
}

TEST(free_memory_is_the_least_of_the_machines_and_a_containers)
{
    ck_assert_uint_gt(machine_memory("."), 1000000);
    assert_status(shell("mkdir -p proc/self sys/fs/cgroup/a sys/fs/cgroup/memory"), 0);
    write_file("proc/meminfo", "MemTotal: 900 kB\nMemFree: 100 kB\nMemAvailable:    500 kB\n");
    write_file("proc/self/cgroup", "4:memory:/\n0::/a\n");
    write_file("sys/fs/cgroup/a/memory.max", "max\n");
    ck_assert_uint_eq(machine_memory("."), 512000);
    write_file("sys/fs/cgroup/memory.max", "400000\n");
    ck_assert_uint_eq(machine_memory("."), 400000);
    write_file("sys/fs/cgroup/memory/memory.limit_in_bytes", "300000\n");
    ck_assert_uint_eq(machine_memory("."), 300000);
}

static void *fill_four_megabytes(void *sum)
{
    volatile char bytes[4 << 20];
    for (size_t left = sizeof bytes; left > 0; left -= 1024) {
        bytes[left - 1] = 1;
        *(int *)sum += bytes[left - 1];
    }
    return NULL;
}

TEST(a_thread_has_a_deep_stack)
{
    pthread_t thread;
    int sum = 0;
    ck_assert(parallel_start(&thread, fill_four_megabytes, &sum));
    pthread_join(thread, NULL);
    ck_assert_int_eq(sum, 4096);
}
