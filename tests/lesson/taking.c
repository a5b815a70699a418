/* Taking a lesson at the prompt. */
#include "../puzzle/common.h"

static const char *take(const char *game, const char *lesson, const char *lines)
{
    share_tables();
    const struct run run = backrank(lines, "learn", game, lesson, "--display", "words");
    assert_status(run, 0);
    return run.out;
}

TEST(a_win_is_not_left_unawares_for_a_move_that_is_beyond_proof)
{
    const char *out = take("checkers", "16", "skip\n11-7\n11-7\n");
    ck_assert_int_eq(occurrences(out, "Backrank cannot tell whether 11-7 keeps the win."), 1);
    ck_assert_int_eq(occurrences(out, "11-7 may do: it is neither proven nor refuted."), 1);
}
