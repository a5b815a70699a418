/* A game at a limit is read, and one past it is refused without harm to the next. */
#include "read.h"

#define KINGS "[FEN \"B:WK32:BK1\"]\n"
#define ROUND "1-5 32-28 5-1 28-32\n"
#define NEXT_PDN "\n[Event \"next\"]\n1. 9-13"
#define NEXT_YAML "\n---\ngame: checkers\nmoves: 9-13"

static void assert_refused(const char *text, const char *limit)
{
    const char *games = outline(text);
    assert_contains(games, "!limit@");
    ck_assert_str_eq(strrchr(games, '|'), "| 9-13");
    ck_assert_int_eq(occurrences(games, "|"), 1);
    assert_contains(first_error(text), limit);
}

TEST(plies)
{
    ck_assert_str_eq(first_error(repeated(KINGS, ROUND, RECORD_MAX_PLIES / 4, "")), "");
    const char *text = repeated(KINGS, ROUND, RECORD_MAX_PLIES / 4, "1-5" NEXT_PDN);
    assert_refused(text, "10,000 plies");
    assert_contains(backrank(text, "check", "-").err, "10,000 plies");
}

/* Each variation replaces the second move of the one that holds it. */
static const char *nested(int depth)
{
    FILE *stream = tmpfile();
    static const char *const moves[] = {"1-5", "32-28", "5-1", "28-32"};
    fputs(KINGS "1-5", stream);
    for (int i = 0; i < depth; i++)
        fprintf(stream, " (%s %s", moves[i % 4], moves[(i + 1) % 4]);
    return repeated(read_back(stream), ")", (size_t)depth, NEXT_PDN);
}

TEST(depth_of_variations)
{
    const char *deepest = nested(RECORD_MAX_DEPTH);
    ck_assert_str_eq(rewritten(rewritten(deepest, FORMAT_YAML), FORMAT_PDN),
                     rewritten(deepest, FORMAT_PDN));
    assert_refused(nested(RECORD_MAX_DEPTH + 1), "32 deep");
    assert_refused(repeated("game: checkers\nmoves: ", "[", 100000, NEXT_YAML), "32 deep");
}

TEST_EACH(size, 5)
{
    const size_t lines = SOURCE_LIMIT / 16;
    const char *words = "a long comment. ";
    const char *line = "a long comment.\n";
    if (row == 0)
        ck_assert_str_eq(outline(repeated("1. 11-15 {", line, lines - 1, "}")), "11-15");
    else if (row == 1)
        assert_refused(repeated("1. 11-15 {", line, lines + 9, "}" NEXT_PDN), "4 MiB");
    else if (row == 2)
        assert_refused(repeated("11-15 {", words, lines + 30000, "}\n9-13"), "4 MiB");
    else if (row == 3)
        assert_refused(repeated("game: checkers\ncomment: ", words, lines, NEXT_YAML), "4 MiB");
    else
        assert_refused(repeated("1. 11-15 {", words, lines + 30000, "}" NEXT_PDN), "4 MiB");
}

TEST(an_archive_may_stand_on_one_line)
{
    const char *game = repeated("[Event \"a b\"] 1. 11-15 {", "a long comment. ", 1000, "} * ");
    const char *games = outline(repeated("", game, 300, ""));
    ck_assert_str_eq(games, repeated("11-15", " | 11-15", 299, ""));
}

TEST(aliases)
{
    FILE *stream = tmpfile();
    fputs("game: checkers\nmoves:\n- &a0 [x, x]\n", stream);
    for (int i = 1; i < 40; i++)
        fprintf(stream, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    fputs(NEXT_YAML, stream);
    assert_refused(read_back(stream), "1,000,000 nodes");

    const char *anchor = repeated("game: checkers\nmoves: [&a ", "x", 100000, "");
    assert_refused(repeated(anchor, ", *a", 200, "]" NEXT_YAML), "16 MiB");
}

/* Reading such a word again from each of its parts would take hours. */
TEST(long_words_are_refused_at_once)
{
    assert_contains(outline(repeated("1. ", "11-15.", 400000, "")), "!no-piece");
    assert_contains(outline(repeated("1. ", "11 - ", 400000, "11S")), "!unreachable");
}

TEST(tags)
{
    FILE *stream = tmpfile();
    for (int i = 0; i <= 1000; i++)
        fprintf(stream, "[T%d \"\"]\n", i);
    fputs("*" NEXT_PDN, stream);
    assert_refused(read_back(stream), "1000 tags");
}

TEST(one_move_may_have_very_many_variations_and_faults)
{
    ck_assert_str_eq(outline(repeated("1. 11-15", " {a} (9-13)", 100000, "")), "11-15");
    const char *text = repeated("1. 11-15", " (1-5)", MAX_FAULTS + 1, "");
    ck_assert_int_eq(occurrences(outline(text), "!occupied"), MAX_FAULTS);
    assert_contains(backrank(text, "check", "-").err, "and more in this game");
}
