/* Searching by heading, finding duplicates, and merging games. */
#include "read.h"

static const char club[] =
    "[Event \"Café Cup\"][Date \"1990.05.01\"][Black \"Ada\"][White \"Ben\"][Result \"1-0\"]\n"
    "1. 11-15 23-19 *\n"
    "[Event \"Open\"][Date \"2 March 1995\"][Black \"Ben\"][White \"Ada\"][Result \"1/2-1/2\"]\n"
    "1. 11-15 22-18 *\n"
    "[Event \"Open\"][Date \"19??.??.??\"][Black \"Ada\"][White \"Cy\"]\n"
    "1. 9-13 *\n"
    "[Black \"Cy\"][Date \"1996\"]\n"
    "1. 11-15 23-19 *\n";

/* The numbers of the games that `find` lists. */
static const char *found(const char *options)
{
    const struct run run = shell(formatted(
        "backrank find f.pdn %s >list && sed -n 's/^[^ ]* game \\([0-9]*\\):.*/\\1/p' list | xargs",
        options));
    assert_status(run, 0);
    return run.out;
}

static const char *const searches[][2] = {
    {"--white ada", "2"},
    {"--black ADA", "1 3"},
    {"--black ada --white cy", "3"},
    {"--player ada --player ben", "1 2"},
    {"--player ben --player cy", ""},
    {"--event cafe", "1"},
    {"--year 1995", "2"},
    {"--year 1990-1995", "1 2"},
    {"--year 1-9999", "1 2 4"},
    {"--duplicates", "4"},
    {"--duplicates --player ada", ""},
    {"--duplicates --player cy", "4"},
};

TEST_EACH(find_meets_every_condition, COUNT_OF(searches))
{
    write_file("f.pdn", club);
    ck_assert_str_eq(found(searches[row][0]), formatted("%s\n", searches[row][1]));
}

static const char *const misuses[][2] = {
    {"find --year 1995-1990", "--year"},
    {"find --year nineties", "--year"},
    {"find --summary --to pdn", "add -o FILE"},
    {"convert --plies 3 --to pdn", "--merge"},
};

TEST_EACH(options_that_make_no_sense_are_refused, COUNT_OF(misuses))
{
    write_file("f.pdn", club);
    const struct run run = shell(formatted("backrank %s f.pdn", misuses[row][0]));
    assert_status(run, 2);
    assert_contains(run.err, misuses[row][1]);
}

TEST(a_summary_is_the_table_alone)
{
    write_file("f.pdn", club);
    ck_assert_str_eq(backrank(NULL, "find", "f.pdn", "--summary").out,
                     "Next move        Games     Won   Drawn    Lost  Score\n"
                     "11-15                3       1       1       0    75%\n"
                     "9-13                 1       0       0       0      -\n"
                     "Results are for the side that makes the move.\n");
    ck_assert_str_eq(backrank(NULL, "find", "f.pdn", "--summary", "--white", "Di").out,
                     "0 of 4 games matched.\n");
    const char *json = backrank(NULL, "find", "f.pdn", "--summary", "--json").out;
    ck_assert_int_eq(occurrences(json, "\n"), 2);
    assert_contains(json, "\"move\":\"11-15\",\"games\":3,\"won\":1,\"drawn\":1,\"lost\":0,"
                          "\"score\":0.75");
    assert_contains(json, "\"score\":null");
}

TEST(a_duplicate_names_the_first_game_with_its_moves)
{
    write_file("a.txt", "9-13\n9-14 22-18\n9-14 22-17\n10-14\n");
    assert_status(shell("for i in $(seq 40); do echo \"B:W32:BK$((i % 28 + 1)) |\"; done >>a.txt"),
                  0);
    write_file("b.txt", "9-14 22-17\n9-14\n");
    const char *list = backrank(NULL, "find", "a.txt", "b.txt", "--duplicates").out;
    assert_contains(list, "game 33: Black v White, unfinished; repeats game 5\n");
    assert_contains(list, "b.txt:1: game 1: Black v White, unfinished; repeats game 3 of a.txt\n");
    assert_contains(list, "\n13 of 46 games matched.\n");
    assert_contains(backrank(NULL, "find", "a.txt", "b.txt", "--duplicates", "--json").out,
                    "\"repeats\":{\"file\":\"a.txt\",\"number\":3,\"line\":3}}");
}

#define FULL                                                                                       \
    "[Event \"Match, game 10\"][Black \"Ada\"][Result \"1-0\"]\n"                                  \
    "1. 11-15! {best} 23-19 (1... 22-18 2. 15x22) *\n"

static const struct {
    const char *game;
    bool adds;
} seconds[] = {
    {FULL, false},
    {"[event \"Match, game 10\"][White \"?\"][Date \"????.??.??\"] 1. 11-15 23-19 *", false},
    {"1. 11-15 {best} 23-19 (1... 22-18) *", false},
    {"[Event \"Match, game 1\"] 1. 11-15 23-19 *", true},
    {"[White \"Ada\"] 1. 11-15 23-19 *", true},
    {"1. 11-15 23-19 0-1", true},
    {"1. 11-15 23-19 {best} *", true},
    {"1. 11-15? 23-19 *", true},
    {"1. 11-15 23-19 (1... 22-18 2. 15x22 25x18) *", true},
    {"1. 11-15 *", true},
};

TEST_EACH(unique_leaves_out_only_what_adds_nothing, COUNT_OF(seconds))
{
    write_file("f.pdn", formatted(FULL "\n%s\n\n%s\n", seconds[row].game, seconds[row].game));
    const struct run run = backrank(NULL, "convert", "f.pdn", "--unique", "--to", "yaml");
    assert_status(run, 0);
    ck_assert_int_eq(occurrences(run.out, "game: checkers"), 1 + seconds[row].adds);
    assert_contains(run.err, formatted("%d left out", 2 - seconds[row].adds));
}

TEST(a_game_and_its_converted_copies_are_one)
{
    write_file("f.pdn", "[Date \"1990-03-04\"][EventDate \"about 1990\"][TimeControl \"1+0.1\"]\n"
                        "1. 11-15?? +- 23-19 $1 *\n");
    assert_status(shell("backrank convert f.pdn -o g.pdn && backrank convert g.pdn -o h.yaml"), 0);
    write_file("i.pdn", "[Date \"4 March 1990\"] 1. 11-15 $4 $18 23-19! *\n");
    assert_contains(
        backrank(NULL, "convert", "f.pdn", "g.pdn", "h.yaml", "i.pdn", "--unique", "--to", "pdn")
            .err,
        "3 left out, 0 kept");
}

TEST(a_game_with_no_moves_repeats_only_its_like)
{
    write_file("f.pdn", "[White \"Ann\"][Black \"Bo\"] 0-1\n[White \"Ann\"] 0-1\n"
                        "[White \"Ann\"][Black \"Cy\"] 0-1\n[Black \"Bo\"][White \"Ann\"] 0-1\n");
    ck_assert_str_eq(found("--duplicates"), "4\n");
    assert_contains(backrank(NULL, "convert", "f.pdn", "--unique", "--to", "pdn").err,
                    "1 left out, 0 kept");
}

TEST(unique_heeds_unknown_keys_and_keeps_forfeits)
{
    write_file("f.yaml", "game: checkers\nresult: white\n---\ngame: checkers\n");
    for (int i = 0; i < 3; i++)
        write_file("f.yaml",
                   formatted("%s---\ngame: checkers\nmoves: [9-13]\nclub: {boards: [1, %d]}\n",
                             read_file("f.yaml"), i % 2));
    const struct run run = backrank(NULL, "convert", "f.yaml", "--unique", "-o", "f.yaml");
    assert_contains(run.err, "1 left out, 1 kept");
    assert_contains(run.err, "f.yaml.~1~");
    ck_assert_int_eq(occurrences(read_file("f.yaml"), "game: checkers"), 4);
}

TEST(merge_makes_a_tree_for_each_start)
{
    write_file("f.pdn", formatted("%s{A trap.} 1. 11-15! 23-19 {solid} (1... 24-20) 2. 8-11 *\n"
                                  "[Variant \"Breakthrough\"] 1. a2-a3 *\n",
                                  club));
    const struct run run = backrank(NULL, "convert", "f.pdn", "--merge", "-o", "tree.pdn");
    assert_status(run, 0);
    ck_assert_str_eq(outline(read_file("tree.pdn")), "11-15 23-19 8-11 | a2-a3");
    assert_contains(shell("tr '\\n' ' ' <tree.pdn").out,
                    "1. 11-15! (1. 9-13 {Ada v Cy, Open.}) 1... 23-19 "
                    "{Ada v Ben, Café Cup, 1990, Black won. | Cy v White, 1996. | solid} "
                    "(1... 22-18 {Ben v Ada, Open, 1995, drawn.}) (1... 24-20) ");
    assert_contains(read_file("tree.pdn"), "\n2. 8-11 {A trap.} *");
    assert_contains(
        backrank(NULL, "convert", "f.pdn", "--merge", "--plies", "1", "--to", "pdn").out,
        "\n1. 11-15! (1. 9-13 {Ada v Cy, Open.}) *\n");
    assert_contains(backrank(NULL, "convert", "f.pdn", "--merge", "--to", "lines").err,
                    "leaves out");
}

TEST(a_tree_that_is_too_large_is_not_written)
{
    write_file("f.pdn", repeated("1. 11-15 {", "word ", 500000, "} *\n"));
    write_file("g.pdn", repeated("1. 9-14 {", "more ", 500000, "} *\n"));
    const struct run run = backrank(NULL, "convert", "f.pdn", "g.pdn", "--merge", "-o", "tree.pdn");
    assert_status(run, 1);
    assert_contains(run.err, "--plies");
    assert_contains(run.err, "tree.pdn was not written");
}
