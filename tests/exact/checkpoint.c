/* Stopping `solve` and taking it up again. */
#include "common.h"

#include <stdlib.h>

static struct run solve_with(const char *file, const char *position, const char *nodes)
{
    return backrank(NULL, "solve", "--json", "--hash=4", "--checkpoint", file, "--nodes", nodes,
                    "--position", position);
}

#define BOARD_3X7 "ppp/ppp/3/3/3/PPP/PPP w"

/* One for each kind of search. */
static const char *const labours[][2] = {
    {"ppp/ppp/3/3/PPP/PPP w", "\"value\":\"win\""},
    {"1pp2pp1/3p4/1p6/1p2pp2/1P4P1/1PP1P2p/4P3/1P3PP1 w", "\"value\":\"loss\""},
    {"W:WK19,K23,K22:BK1,K28", "\"value\":\"win\""}};

TEST_EACH(runs_that_are_too_short_add_up_to_a_proof, COUNT_OF(labours))
{
    copy_shared_tables();
    const char *position = labours[row][0];
    int nodes = 4000;
    while (strstr(solve_with(formatted("%d", nodes), position, formatted("%d", 3 * nodes / 2)).out,
                  "unknown"))
        nodes = 3 * nodes / 2;
    struct run run = solve_with("work", position, formatted("%d", nodes));
    assert_contains(run.out, "\"value\":\"unknown\"");
    assert_contains(run.err, "The work so far is saved");
    for (int runs = 1; runs < 30 && strstr(run.out, "unknown"); runs++) {
        run = solve_with("work", position, formatted("%d", nodes));
        assert_contains(run.err, "Going on from");
    }
    assert_contains(run.out, labours[row][1]);
}

TEST(an_unknown_value_says_how_far_the_search_came)
{
    const struct run run = backrank(NULL, "solve", "--hash=4", "--nodes=100k", "--size", "5x6");
    assert_contains(run.out, " of 13 moves are proven to lose. A win by ");
    ck_assert_str_eq(run.err, "");
    assert_contains(solve_with("work", BOARD_3X7, "100k").out, "\"progress\":{\"moves\":7,");
}

TEST(the_frozen_checkpoint_is_taken_up)
{
    assert_status(shell(formatted("cat '%s' >work", source_path("tests/frozen/solve.checkpoint"))),
                  0);
    const struct run run = solve_with("work", "ppp/ppp/3/3/PPP/PPP w", "30k");
    assert_contains(run.out, "\"value\":\"win\"");
    assert_contains(solve_with("fresh", "ppp/ppp/3/3/PPP/PPP w", "30k").out, "unknown");
}

TEST(a_frozen_checkpoint_with_advice_is_taken_up)
{
    const char *frozen = source_path("tests/frozen/advice.checkpoint");
    assert_status(shell(formatted("cat '%s' >work", frozen)), 0);
    const struct run run = solve_with("work", "pppp/pppp/4/PPPP/PPPP w", "1M");
    assert_contains(run.err, "Going on from");
    assert_contains(run.out, "\"value\":\"loss\"");
}

/* Writes the frozen checkpoint with what other runs of its release kept: 8,320 weights, and a fact
 * of proof numbers. */
static void write_with_weights(const char *path)
{
    enum {
        RECORD = 9,
        WEIGHT_WORDS = 463 * RECORD,
        NUMBERS = 2
    };
    static uint64_t words[8192];
    FILE *stream = fopen(source_path("tests/frozen/solve.checkpoint"), "rb");
    size_t count = fread(words, sizeof *words, RECORD, stream) + WEIGHT_WORDS;
    const uint64_t numbers[RECORD] = {words[4], words[5], 0, words[7], 12 << 8 | NUMBERS, 900, 70};
    memcpy(words + count, numbers, sizeof numbers);
    count += RECORD;
    count += fread(words + count, sizeof *words, COUNT_OF(words) - count, stream);
    fclose(stream);
    words[RECORD - 1] = 8320 << 8 | 1;
    memset(words + RECORD, 0x3c, WEIGHT_WORDS * sizeof *words);
    uint64_t *checksum = &words[count - RECORD];
    *checksum = 0;
    for (const uint64_t *word = words; word < checksum; word++)
        *checksum = bits_mix(*checksum + *word);
    stream = fopen(path, "wb");
    fwrite(words, sizeof *words, count, stream);
    ck_assert_int_eq(fclose(stream), 0);
}

TEST(a_checkpoint_with_weights_and_proof_numbers_is_taken_up)
{
    write_with_weights("work");
    assert_contains(solve_with("work", "ppp/ppp/3/3/PPP/PPP w", "30k").out, "\"value\":\"win\"");
}

static const char *const mishaps[][2] = {
    {"echo 'my notes' >work", "work is not a checkpoint"},
    {"head -c 200 good >work", "work is damaged or cut short"},
    {"{ cat good; echo; } >work", "work is damaged or cut short"},
    {"{ head -c 80 good; printf X; tail -c +82 good; } >work", "work is damaged or cut short"},
    {"{ head -c 8 good; printf X; tail -c +10 good; } >work", "a format that this release"},
    {"backrank solve --size 3x6 --nodes 9 --hash 1 --checkpoint work", "of another position"}};

TEST_EACH(a_file_that_is_no_fit_checkpoint_is_refused_and_kept, COUNT_OF(mishaps))
{
    solve_with("good", BOARD_3X7, "60k");
    assert_status(shell(formatted("%s && cp work before", mishaps[row][0])), 0);
    const struct run run = solve_with("work", BOARD_3X7, "60k");
    assert_status(run, 2);
    assert_contains(run.err, mishaps[row][1]);
    assert_status(shell("cmp work before"), 0);
}

TEST(a_checkpoint_that_cannot_be_kept_is_refused_before_the_work)
{
    assert_contains(solve_with(".", BOARD_3X7, "1k").err, "is not a regular file");
    const struct run run = solve_with("missing/work", BOARD_3X7, "1k");
    assert_status(run, 2);
    ck_assert_str_eq(run.out, "");
}

TEST(the_cache_is_taken_up_and_cleared_once_the_value_is_known)
{
    const struct position position = position_from("ppp/ppp/3/3/PPP/PPP w");
    const char *folder = formatted("%s/backrank", getenv("XDG_CACHE_HOME"));
    const char *cached = formatted("%s/breakthrough-3x6-%016llx.checkpoint", folder,
                                   (unsigned long long)position_hash(&position));
    const char *solve = "backrank solve --size 3x6 --hash 4 --json --time";
    assert_status(shell(formatted("%s %s", solve, NO_TIME)), 0);
    assert_status(shell(formatted("test ! -e '%s'", cached)), 0);

    assert_status(shell(formatted("mkdir -p '%s' && echo junk >'%s'", folder, cached)), 0);
    assert_contains(shell(formatted("%s %s", solve, NO_TIME)).err, "Starting afresh");

    solve_with(cached, "ppp/ppp/3/3/PPP/PPP w", "20k");
    assert_contains(shell(formatted("%s %s", solve, NO_TIME)).err, "The work so far is saved");
    const struct run run = shell(formatted("%s 10m", solve));
    assert_contains(run.err, "Going on from");
    assert_contains(run.out, "\"value\":\"win\"");
    assert_status(shell(formatted("test ! -e '%s'", cached)), 0);
}
