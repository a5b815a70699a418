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

TEST(threads_of_neighbouring_seeds_play_different_games)
{
    for (const char *const *seed = (const char *const[]){"1", "2", NULL}; *seed != NULL; seed++)
        assert_status(train("selfplay", "--game=breakthrough", "--classic", "--nodes=30",
                            "--threads=2", "--positions=1", "--seed", *seed, *seed),
                      0);
    ck_assert_int_gt(samples_in("1"), 0);
    ck_assert_str_eq(shell("od -v -An -w32 -tx8 1 2 | sort | uniq -d").out, "");
}

TEST(a_fit_counts_each_position_once)
{
    assert_status(play("4k"), 0);
    const struct run once = train("fit", "--game=breakthrough", "--epochs=1", "-o", "a", "samples");
    const struct run twice =
        train("fit", "--game=breakthrough", "--epochs=1", "-o", "b", "samples", "samples");
    ck_assert_int_gt(strtol(once.out, NULL, 10), 3000);
    ck_assert_int_eq(strtol(once.out, NULL, 10), strtol(twice.out, NULL, 10));
}

static double number_after(const char *text, const char *label)
{
    assert_contains(text, label);
    return strtod(strstr(text, label) + strlen(label), NULL);
}

TEST_EACH(a_fit_learns_and_its_weights_play, 3)
{
    /* Breakthrough needs a policy, which only the dual network has. */
    const char *game = row == 2 ? "--game=breakthrough" : "--game=checkers";
    const char *other = row == 2 ? "--game=checkers" : "--game=breakthrough";
    /* On one thread the samples, and so the errors, are the same every time. */
    assert_status(train("selfplay", game, "--classic", "--nodes=30", "--seed=1", "--threads=1",
                        "--positions=25k", "samples"),
                  0);
    const struct run fit = train("fit", game, row == 2 ? "--hidden=128" : "--hidden=64",
                                 "--epochs=16", "--rate=0.03", "--seed=1", "-o", "weights",
                                 "samples", ((const char *[]){NULL, "--deep", "--dual"})[row]);
    assert_status(fit, 0);
    ck_assert_double_lt(number_after(fit.out, "epoch 16: error"),
                        0.8 * number_after(fit.out, "epoch 1: error"));
    /* The held-out error is the integer network's, so this shows that the rounding is right. */
    ck_assert_double_lt(number_after(strstr(fit.out, "epoch 16:"), "held out"),
                        0.9 * number_after(fit.out, "held-out error"));
    assert_status(
        train("selfplay", game, "--weights=weights", "--nodes=30", "--positions=50", "more"), 0);

    const struct run wrong = train("fit", other, "-o", "weights", "samples");
    assert_status(wrong, 2);
    assert_contains(wrong.err, row == 2 ? "is not from checkers" : "is not from breakthrough");
}

TEST(a_fit_can_leave_the_endings_as_they_were)
{
    assert_status(shell(formatted("cat '%s' >old", source_path("src/games/checkers/weights.bin"))),
                  0);
    assert_status(train("selfplay", "--game=checkers", "--nodes=10", "--seed=1", "--threads=1",
                        "--positions=8k", "samples"),
                  0);
    assert_status(
        train("fit", "--game=checkers", "--weights=old", "--rate=0.2", "-o", "all", "samples"), 0);
    assert_status(train("fit", "--game=checkers", "--weights=old", "--rate=0.2", "--keep-endings",
                        "-o", "kept", "samples"),
                  0);

    /* The endings have the first fifth of the file. */
    assert_status(shell("cmp -n $(($(wc -c <old) / 5)) old kept"), 0);
    assert_status(shell("cmp -n $(($(wc -c <old) / 5)) old all"), 1);
    assert_status(shell("cmp old kept"), 1);
    assert_contains(
        train("fit", "--game=checkers", "--deep", "--keep-endings", "-o", "new", "samples").err,
        "needs --weights");
}

TEST(weights_from_small_boards_play_on_those_alone)
{
    assert_status(train("selfplay", "--game=breakthrough", "--size=small", "--size=5x6",
                        "--nodes=5", "--opening-plies=8", "--random-one-in=3", "--positions=5k",
                        "samples"),
                  0);
    assert_status(train("fit", "--game=breakthrough", "--epochs=1", "-o", "weights", "samples"), 0);
    assert_status(train("selfplay", "--game=breakthrough", "--weights=weights", "--size=7x8",
                        "--nodes=5", "--positions=5", "more"),
                  0);
    const struct run full = train("selfplay", "--game=breakthrough", "--weights=weights", "more");
    assert_status(full, 2);
    assert_contains(full.err, "not for the 8x8 board");
    assert_contains(train("selfplay", "--game=checkers", "--size=small", "none").err,
                    "Checkers has no small boards");
    assert_status(train("selfplay", "--game=breakthrough", "--nodes=5", "--positions=5", "8x8"), 0);
    assert_contains(train("fit", "--game=breakthrough", "-o", "mixed", "samples", "8x8").err,
                    "not both");
}

TEST(the_trainer_leaves_other_files_whole)
{
    assert_status(shell("seq 100 > notes && cp notes copy"), 0);
    const struct run played = train("selfplay", "--game=breakthrough", "--positions=50", "notes");
    assert_status(played, 2);
    assert_contains(played.err, "notes does not hold samples");
    const struct run fit = train("fit", "--game=breakthrough", "-o", "./notes", "notes");
    assert_status(fit, 2);
    assert_contains(fit.err, "Name another file");
    assert_status(shell("cmp notes copy"), 0);
}

TEST_EACH(tuning_moves_the_margins_that_are_in_use, 2)
{
    const struct run run = train("tune", "--game", row == 0 ? "breakthrough" : "checkers",
                                 "--pairs=40", "--nodes=60", "--threads=1", "--seed=1");
    assert_status(run, 0);
    assert_contains(run.out, "40 pairs:");
    ck_assert_double_ne(number_after(run.out, ".reduction_base = "),
                        number_after(strstr(run.out, "40 pairs:"), ".reduction_base = "));
    ck_assert_int_eq(strstr(run.out, "capture_gain") != NULL, row == 0);
}
