#include "../support/support.h"

#include <stdlib.h>
#include <sys/stat.h>

#define train(...)                                                                                 \
    run_program(NULL, (const char *const[]){built_path("backrank-train"), __VA_ARGS__, NULL})

static long samples_in(const char *path)
{
    struct stat status;
    ck_assert_int_eq(stat(path, &status), 0);
    ck_assert_int_eq(status.st_size % 32, 0);
    return status.st_size / 32;
}

static struct run play(const char *positions)
{
    return train("selfplay", "--game=breakthrough", "--classic", "--nodes=30", "--seed=1",
                 "--threads=2", "--positions", positions, "samples");
}

TEST(self_play_resumes_after_a_cut)
{
    assert_status(play("300"), 0);
    assert_status(shell("head -c 3210 samples > cut && cp cut samples"), 0);
    assert_status(play("600"), 0);
    ck_assert_int_ge(samples_in("samples"), 600);
    assert_status(shell("cmp -n 3200 samples cut"), 0);

    const long held = samples_in("samples");
    assert_status(play("600"), 0);
    ck_assert_int_eq(samples_in("samples"), held);
}

TEST(a_fit_learns_and_its_weights_play)
{
    assert_status(play("12k"), 0);
    const struct run fit = train("fit", "--game=breakthrough", "--hidden=64", "--epochs=16",
                                 "--rate=0.03", "--seed=1", "-o", "weights", "samples");
    assert_status(fit, 0);
    const double first = strtod(strstr(fit.out, "epoch 1: error") + strlen("epoch 1: error"), NULL);
    const double last =
        strtod(strstr(fit.out, "epoch 16: error") + strlen("epoch 16: error"), NULL);
    ck_assert_double_lt(last, 0.8 * first);
    assert_status(train("selfplay", "--game=breakthrough", "--weights=weights", "--nodes=30",
                        "--positions=50", "more"),
                  0);

    const struct run wrong = train("fit", "--game=checkers", "-o", "weights", "samples");
    assert_status(wrong, 2);
    assert_contains(wrong.err, "is not from checkers");
}
