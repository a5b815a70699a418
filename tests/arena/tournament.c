#include "example.h"

#include "base/text.h"

#define FIVE                                                                                       \
    "backrank tournament easy random classic uci:./bot 'uci:backrank engine' --size 6x6 "          \
    "--nodes 200 --games 6 " PATIENT
#define THREE "backrank tournament random random random --size 3x4 --opening-plies 0 --games 2 "

static const char *fake(const char *fault)
{
    return formatted("\"uci:exec '%s' %s\"", source_path("tests/arena/fake-engine.sh"), fault);
}

static int games_in(const char *path)
{
    const struct run run = backrank(NULL, "check", "--json", path);
    assert_status(run, 0);
    return occurrences(run.out, "\"legal\"");
}

TEST(all_play_all_and_the_best_comes_first)
{
    build_example("bot", "");
    const struct run run = shell("backrank tournament random uci:./bot expert --size 6x6 --games 4 "
                                 "--nodes 9,500,5000 --seed 1" PATIENT);
    assert_status(run, 0);
    assert_contains(run.out, "3 players, 12 games of Breakthrough\n\n"
                             "    Player    Elo    95% interval   Score   Won  Lost Drawn\n"
                             "  1 expert   +");
    assert_contains(run.out, "100.0%     8     0     0\n  2 Example    +0   -");
    assert_contains(run.out, "Points v.      1    2    3\n"
                             "  1 expert     .    4    4\n"
                             "  2 Example    0    .    4\n"
                             "  3 random     0    0    .\n");
}

TEST(a_gauntlet_leaves_the_others_apart)
{
    const struct run run =
        shell("backrank tournament classic random random --gauntlet --games 3 "
              "--game checkers --nodes 300,1 --endgame-pieces 0 --seed 1 --json");
    assert_status(run, 0);
    assert_contains(run.out, "{\"name\":\"classic\",\"wins\":6,\"losses\":0,\"draws\":0,\"elo\":");
    assert_contains(run.out,
                    "\n{\"name\":\"random (2)\",\"wins\":0,\"losses\":3,\"draws\":0,\"elo\":-");
    ck_assert_int_eq(occurrences(run.out, "\"against\":[{\"name\":\"classic\",\"wins\":0,"
                                          "\"losses\":3,\"draws\":0}]}\n"),
                     2);
}

TEST(faulty_bots_forfeit_and_the_tournament_goes_on)
{
    const char *command =
        formatted("backrank tournament random %s %s %s %s --gauntlet --game breakthrough --games 2 "
                  "--opening-plies 0 --clock 9h,9h,9h,20ms,9h -o games.pdn",
                  fake("crash"), fake("garbage"), fake("babble"), fake("stillborn"));
    const struct run run = shell(command);
    assert_status(run, 0);
    assert_contains(run.err, "Fake crashed: killed by signal 9");
    assert_contains(run.err, "Fake (2) played the illegal move");
    assert_contains(run.err, "Fake (3) lost on time");
    assert_contains(run.out, "stillborn forfeited 2 games.");
    ck_assert_int_eq(occurrences(run.out, "forfeited 2 games."), 4);
    ck_assert_str_eq(shell(command).out, run.out);
}

/* At its eighth start, in the second of three rounds, the bot waits for half of the games to be
 * written, and kills its parent, the tournament. */
TEST_EACH(a_killed_tournament_goes_on_to_the_same_table, 2)
{
    const char *file = row ? "games.pdn" : "games.yaml";
    build_example("real", "");
    write_file("bot", "#!/bin/sh\nexec ./real\n");
    assert_status(shell("chmod +x bot"), 0);
    const struct run whole = shell(formatted(FIVE "--seed 3 --jobs 1 -o whole-%s", file));
    assert_status(whole, 0);

    write_file("bot", formatted("#!/bin/sh\n"
                                "echo >>starts\n"
                                "[ $(wc -l <starts) -gt 7 ] || exec ./real\n"
                                "until [ $(grep -c Round %s) -ge 30 ]; do sleep 0.01; done\n"
                                "kill -KILL $PPID\n",
                                file));
    assert_status(shell(formatted(FIVE "--seed 3 --jobs 1 -o %s", file)), 128 + 9);
    ck_assert(games_in(file) >= 30 && games_in(file) < 60);

    write_file("bot", "#!/bin/sh\nexec ./real\n");
    const struct run resumed = shell(formatted(FIVE "--jobs 3 -o %s", file));
    assert_status(resumed, 0);
    assert_contains(resumed.err, "of the 60 games already");
    ck_assert_str_eq(resumed.out, whole.out);
    assert_status(shell(formatted("cmp %s whole-%s", file, file)), 0);
}

TEST_EACH(a_file_that_ends_anywhere_is_taken_up, 2)
{
    const char *file = row ? "games.pdn" : "games.yaml";
    const char *command = formatted(THREE "--seed 2 --json -o %s", file);
    const char *table = shell(command).out;
    const char *text = read_file(file);
    const char *second = strstr(strstr(text, "Round") + 1, "Round");
    const char *third = strstr(second + 1, "Round");
    /* At every byte where one game ends and the next begins, and at some before that. */
    for (const char *end = second; end < third; end += third - end < 60 ? 1 : 7) {
        write_file(file, formatted("%.*s", (int)(end - text), text));
        const struct run run = shell(command);
        require(strcmp(run.out, table) == 0 && strcmp(read_file(file), text) == 0,
                "cut after %d bytes: %s%s", (int)(end - text), run.err, read_file(file));
    }
}

TEST(a_full_disk_loses_no_finished_game)
{
    const char *table = shell(THREE "--seed 2 --games 10").out;
    const struct run full = shell("export GCOV_PREFIX=/dev/null; ulimit -f 2; " THREE
                                  "--seed 2 --games 10 -o games.yaml >/dev/null");
    assert_status(full, 2);
    assert_contains(full.err, "cannot write games.yaml");
    const int finished = occurrences(read_file("games.yaml"), "result: ");
    ck_assert_int_gt(finished, 0);
    const struct run run = shell(THREE "--games 10 -o games.yaml");
    assert_contains(run.err, formatted("has %d of the 30 games", finished));
    ck_assert_str_eq(run.out, table);
}

TEST(missing_games_are_filled_in_and_more_may_be_added)
{
    const char *table = shell(THREE "--seed 2 --games 5").out;
    assert_status(shell(THREE "--seed 2 --games 3 -o all.pdn"), 0);
    assert_status(shell("awk 'BEGIN { RS = \"\"; ORS = \"\\n\\n\" } NR != 2' all.pdn >games.pdn"),
                  0);
    const struct run run = shell(THREE "--games 5 -o games.pdn");
    assert_contains(run.err, "games.pdn has 8 of the 15 games already");
    ck_assert_str_eq(run.out, table);
    ck_assert_int_eq(games_in("games.pdn"), 15);
}

TEST(repeated_games_leave_the_ratings_alone_also_after_a_restart)
{
    const char *command = "backrank tournament classic classic classic --nodes 9,40,200 --seed 1 "
                          "--position 'ppppp/ppppp/5/PPPPP/PPPP1 w' --opening-plies 0";
    const char *once = shell(formatted("%s --games 2 --json", command)).out;
    assert_contains(shell(formatted("%s --games 3 -o games.pdn", command)).out,
                    "Only 6 of them differ and count for Elo: the other 3 repeat those.");
    const char *often = shell(formatted("%s --games 8 -o games.pdn --json", command)).out;
    ck_assert_int_eq(games_in("games.pdn"), 24);
    ck_assert_int_eq(occurrences(often, "\"distinct_games\":4,"), 3);
    for (const char *rating = once; (rating = strstr(rating + 1, "\"elo\":")) != NULL;)
        assert_contains(often,
                        formatted("%.*s", (int)(strstr(rating, "forfeits") - rating), rating));
}

static const char *const other_games[][2] = {
    {THREE "--seed 3", "games.pdn:1:1: error: this game was played with --seed 2"},
    {THREE "--nodes 5", "this game was played with the usual limits, and this run has --nodes 5"},
    {THREE "--games 1", "these players and --games give no game 2"},
    {THREE "easy", "in game 5 was random (2), and would now be random"},
    {THREE "--size 4x4", "game 1 would now have another opening"},
    {"cat games.pdn games.pdn >a; mv a games.pdn; cp games.pdn old; " THREE,
     "game 1 is here twice"},
    {"echo '1. 11-15 *' | tee -a games.pdn >>old; " THREE, "not a finished game of a tournament"},
    {"sed 's/^1\\. ../1. a4/' old >games.pdn; cp games.pdn old; " THREE, ":4: error: ply 1, a4"},
    {"echo 'Dear diary' | tee games.pdn >old; " THREE, "games.pdn"},
};

TEST_EACH(a_file_of_other_games_is_refused_and_kept, COUNT_OF(other_games))
{
    assert_status(shell(THREE "--seed 2 -o games.pdn && cp games.pdn old"), 0);
    const struct run run = shell(formatted("%s -o games.pdn", other_games[row][0]));
    assert_status(run, 2);
    assert_contains(run.err, other_games[row][1]);
    assert_contains(run.err, "or name a new file");
    ck_assert_str_eq(read_file("games.pdn"), read_file("old"));
}

TEST(an_interrupted_tournament_gives_its_table_and_keeps_others_out)
{
    const char *command =
        "backrank tournament easy easy easy --size 8x8 --games 99999 -o games.yaml";
    const struct run run =
        shell(formatted("%s & while kill -0 $! && ! test -s games.yaml; do sleep 0.01; done; "
                        "%s; kill -INT $!; wait $!",
                        command, command));
    assert_status(run, 2);
    assert_contains(run.err, "another tournament is writing games.yaml");
    assert_contains(run.err, "the same command goes on from there");
    assert_contains(run.out, formatted("3 players, %d game", games_in("games.yaml")));
}

TEST(a_large_field_with_long_names_fits_the_screen)
{
    build_example("bot",
                  "s/id name Example/id name 将棋 \\\\033[2J and a very long name indeed v1.2/");
    const struct run run =
        shell("backrank tournament uci:./bot uci:./bot $(yes random | head -n 18) "
              "--size 5x5 --games 1 --nodes 1 --jobs 1" PATIENT);
    assert_status(run, 0);
    assert_contains(run.out, " 将棋 ?[2J a..ed v1.2 (2) ");
    ck_assert_int_eq(occurrences(run.out, "Points v."), 2);
    for (const char *line = run.out; *line; line += strcspn(line, "\n") + 1)
        ck_assert_int_le(text_width(line, strcspn(line, "\n")), 80);
}

static const char *const mistakes[][2] = {
    {"easy", "tournament needs PLAYER..."},
    {"easy easy easy easy --nodes 1,2,3", "--nodes has 3 values for 4 players"},
    {"easy easy uci:./absent -o games.pdn", "uci:./absent could not be started"},
    {"easy easy -o games.txt", "end the name in .yaml or .pdn"},
    {"easy easy -o absent/games.pdn", "cannot write absent/games.pdn"},
    {"easy easy -o /dev/full", "cannot write /dev/full"},
    {"easy easy -o - --json", "cannot share"},
    {"easy easy easy --games 1M", "--games"},
};

TEST_EACH(a_tournament_that_cannot_be_played_says_why, COUNT_OF(mistakes))
{
    const struct run run = shell(formatted("backrank tournament --size 5x5 %s", mistakes[row][0]));
    assert_status(run, 2);
    assert_contains(run.err, mistakes[row][1]);
    ck_assert_str_eq(shell("ls").out, "");
}
