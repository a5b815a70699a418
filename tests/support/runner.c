/* The `main` of every test program, and each test's scratch folder. */
#include "support.h"

#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_TESTS = 1024,
    TIMEOUT_SECONDS = 300, /* only there to end a hang, on a busy machine under a sanitizer too */
    OPEN_FOLDERS = 16
};

static struct {
    const TTest *test;
    int count;
} tests[MAX_TESTS];
static int test_count;
static char scratch_root[PATH_MAX];

void support_register(const TTest *test, int count)
{
    if (test_count == MAX_TESTS)
        abort();
    tests[test_count].test = test;
    tests[test_count++].count = count;
}

static void enter_scratch_folder(void)
{
    char folder[PATH_MAX + sizeof "/XXXXXX"];
    snprintf(folder, sizeof folder, "%s/XXXXXX", scratch_root);
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    setenv("HOME", folder, 1);
    setenv("XDG_STATE_HOME", formatted("%s/.local/state", folder), 1);
    setenv("XDG_CACHE_HOME", formatted("%s/.cache", folder), 1);
    setenv("XDG_CONFIG_HOME", formatted("%s/.config", folder), 1);
    setenv("PATH", formatted("%s:%s", built_path("."), getenv("PATH")), 1);
    unsetenv("NO_COLOR");
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* BACKRANK_SHARD=K/N runs every Nth test from the Kth, so that one program can use several cores.
 */
static bool is_in_shard(int index)
{
    const char *shard = getenv("BACKRANK_SHARD");
    char *slash = NULL;
    const long first = shard ? strtol(shard, &slash, 10) : 1;
    const long step = shard && *slash == '/' ? strtol(slash + 1, NULL, 10) : 1;
    return step < 1 || index % step == first - 1;
}

/* Makes one test case of each source file. */
static Suite *gather_tests(const char *name)
{
    Suite *suite = suite_create(name);
    TCase *group = NULL;
    for (int i = 0; i < test_count; i++) {
        const TTest *test = tests[i].test;
        if (i == 0 || strcmp(test->file, tests[i - 1].test->file) != 0) {
            const char *file = base_name(test->file);
            group = tcase_create(formatted("%.*s", (int)strcspn(file, "."), file));
            tcase_set_timeout(group, TIMEOUT_SECONDS);
            tcase_add_checked_fixture(group, enter_scratch_folder, NULL);
            suite_add_tcase(suite, group);
        }
        if (is_in_shard(i))
            tcase_add_loop_test(group, test, 0, tests[i].count);
    }
    return suite;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

/* Under nohup or in the background some are ignored, and the program would inherit that. */
static void restore_signals(void)
{
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                  SIGXFSZ, SIGTSTP, SIGTTIN, SIGTTOU};
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal(signals[i], SIG_DFL);
}

int main(int argc, char **argv)
{
    (void)argc;
    restore_signals();
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch_root, sizeof scratch_root, "%s/backrank-test-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch_root)) {
        perror(scratch_root);
        return EXIT_FAILURE;
    }
    SRunner *runner = srunner_create(gather_tests(base_name(argv[0])));
    srunner_run_all(runner, CK_ENV);
    const int run = srunner_ntests_run(runner);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch_root, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    if (run == 0)
        fputs("No test was run.\n", stderr);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
