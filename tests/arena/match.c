#include "../support/games.h"
#include "../support/support.h"

#include "arena/match.h"

#include <stdlib.h>

static double field(const char *json, const char *name)
{
    const char *key = formatted("\"%s\":", name);
    assert_contains(json, key);
    return strtod(strstr(json, key) + strlen(key), NULL);
}

TEST(the_stronger_player_wins_and_the_games_are_legal)
{
    write_file("games.pdn", "old text, to be replaced");
    const struct run run = shell("backrank match expert random --game breakthrough --nodes 500 "
                                 "--games 7 --jobs 3 --seed 1 --json -o games.pdn");
    assert_status(run, 0);
    assert_contains(run.out, "\"games\":7,\"wins\":7,\"losses\":0,\"draws\":0");
    ck_assert(field(run.out, "elo_low") > 0 && field(run.out, "mean_plies") > 10);
    ck_assert(field(run.out, "mean_seconds") > 0);
    const char *games = read_file("games.pdn");
    assert_lacks(games, "old text");
    ck_assert_int_eq(occurrences(games, "[White \"expert\"]"), 4);
    ck_assert_int_eq(occurrences(games, "[Black \"expert\"]"), 3);
    ck_assert_int_eq(occurrences(shell("backrank check --json games.pdn").out, "\"legal\""), 7);
}

TEST(a_seed_gives_the_same_games_however_many_run_at_once)
{
    const char *command = "backrank match easy random --game checkers --games 6 -o -";
    const char *games = shell(formatted("%s --seed 5 --jobs 1", command)).out;
    ck_assert_int_eq(occurrences(games, "Round"), 6);
    ck_assert(strcmp(shell(formatted("%s --seed 5 --jobs 4", command)).out, games) == 0);
    ck_assert(strcmp(shell(formatted("%s --seed 6 --jobs 1", command)).out, games) != 0);
}

TEST(each_opening_of_a_file_is_played_with_both_colours)
{
    /* White is to win at once in the first, and Black in the second. */
    write_file("openings.txt", "W:W22:B11,18 |\nW:W23:B14 | 23-18\n");
    const struct run run = shell("backrank match random easy --openings openings.txt -o out.txt");
    assert_status(run, 0);
    assert_contains(run.out, "4 games of Checkers\nGames  2 won, 2 lost, 0 drawn; 1.5 plies");
    assert_contains(run.out, "Elo    +0 (");
    ck_assert_int_eq(occurrences(read_file("out.txt"), "23-18 14x23"), 2);
    assert_contains(
        shell("backrank match easy easy --openings openings.txt --shuffle --games 9").out,
        "9 games");
}

TEST(a_draw_by_rule_ends_a_game)
{
    const struct run run = shell("backrank match classic classic --nodes 300 --endgame-pieces 0 "
                                 "--position B:WK32:BK1 --games 2 --json");
    assert_contains(run.out, "\"draws\":2");
}

TEST_EACH(backrank_plays_itself_over_uci, 2)
{
    const struct run run =
        shell(formatted("backrank match 'uci:backrank engine' expert --nodes 200 --threads 1,2 "
                        "--endgame-pieces 0 --games 2 --timeout 1h --json --game %s",
                        row ? "checkers" : "breakthrough"));
    assert_status(run, 0);
    assert_contains(run.out, "\"games\":2");
    ck_assert_int_eq(occurrences(run.out, "\"forfeits\":0"), 2);
}

TEST(a_sequential_test_stops_at_its_verdict)
{
    const char *options = "--size 6x6 --nodes 300 --sprt 0,200 --seed 1";
    const char *passed = shell(formatted("backrank match classic random %s --json", options)).out;
    assert_contains(passed, "\"sprt\":\"passed\"");
    ck_assert(field(passed, "games") < 40);
    assert_contains(shell(formatted("backrank match random classic %s", options)).out,
                    "SPRT   failed");
    assert_contains(shell(formatted("backrank match random classic %s --games 2", options)).out,
                    "SPRT   undecided");
}

#define STEADY "backrank match classic classic --nodes 30,10 --openings four.txt "
/* Long enough for the engine to have stopped varying its moves. */
#define LEAD "a2a3 a7a6 b2b3 b7b6 h2h3 h7h6 "
#define FOUR LEAD "c2c3\n" LEAD "d2d3\n" LEAD "e2e3\n" LEAD "f2f3\n"

TEST(games_that_repeat_are_no_new_evidence)
{
    write_file("four.txt", FOUR);
    const char *once = shell(STEADY "--json").out;
    write_file("four.txt", FOUR "c2c3 h7h6 b2b3 b7b6 h2h3 a7a6 a2a3\n");
    const char *often = shell(STEADY "--json --games 23").out;
    ck_assert(field(often, "games") == 23 && field(often, "wins") + field(often, "losses") == 23);
    ck_assert(field(once, "distinct_games") == 8 && field(often, "distinct_games") == 8);
    static const char *const same[] = {"share", "share_low", "elo", "elo_low", "elo_high"};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        ck_assert(field(often, same[i]) == field(once, same[i]));
    assert_contains(shell(STEADY "--games 12").out,
                    "Only 8 of them differ and count below: the other 4");
    assert_lacks(shell(STEADY "--games 8").out, "differ");
}

TEST(a_sequential_test_ends_once_the_games_only_repeat)
{
    write_file("four.txt", FOUR);
    const char *text = shell(STEADY "--sprt 0,50").out;
    assert_contains(text, "72 games");
    assert_contains(text, "SPRT   undecided");
    assert_contains(text, "It ended since the games only repeat.");
    /* A new opening may stand behind many copies of another. */
    assert_status(shell("{ yes " LEAD "c2c3 | head -n 40; echo " LEAD "d2d3; } >four.txt"), 0);
    const char *json = shell(STEADY "--sprt 0,50 --json").out;
    assert_contains(json, "\"distinct_games\":4,");
    assert_contains(json, "\"exhausted\":true");
}

TEST(an_interrupted_match_keeps_its_finished_games)
{
    const struct run run = shell("backrank match easy easy --game breakthrough --games 5000 "
                                 "--json -o games.yaml & "
                                 "while kill -0 $! && ! test -s games.yaml; do sleep 0.01; done; "
                                 "kill -INT $!; wait $!");
    assert_status(run, 2);
    assert_contains(run.err, "interrupted after");
    const int games = occurrences(shell("backrank check --json games.yaml").out, "\"legal\"");
    ck_assert_int_gt(games, 0);
    ck_assert_int_eq(games, (int)field(run.out, "games"));
}

static const struct {
    const char *arguments;
    int status;
    const char *told;
} mistakes[] = {
    {"easy strong --size 5x5", 2, "'strong' is not a player"},
    {"easy easy", 2, "say which game"},
    {"easy easy --size 5x5 --time 1s,never", 2, "--time: 'never'"},
    {"easy easy --size 5x5 --nodes 1,2,3", 2, "--nodes"},
    {"easy easy --size 5x5 --clock 10s+soon", 2, "--clock: '10s+soon' is not a clock"},
    {"easy easy --size 5x5 --clock +1s", 2, "--clock"},
    {"easy easy --size 5x5 --option Hash=1", 2, "no player is uci:COMMAND"},
    {"uci:x easy --size 5x5 --option 2:Hash=1", 2, "that player is not uci:COMMAND"},
    {"uci:x easy --size 5x5 --option =1", 2, "is not NAME=VALUE"},
    {"easy easy --size 5x5 --log a.pdn -o a.pdn", 2, "name the same file"},
    {"easy easy --size 5x5 --log absent/a.log", 2, "cannot write absent/a.log"},
    {"easy easy --size 5x5 --sprt 5", 2, "--sprt"},
    {"easy easy --size 5x5 --weights absent.net", 2, "absent.net"},
    {"easy easy --size 5x5 -o absent/games.yaml", 2, "cannot write absent/games.yaml"},
    {"random random --size 5x5 -o /dev/full", 2, "cannot write /dev/full"},
    {"easy easy --size 5x5 -o - --json", 2, "cannot share"},
    {"easy easy --position W:W5:BK1", 1, "the game is over"},
    {"easy easy --openings absent.txt", 2, "absent.txt"},
    {"easy easy --openings illegal.txt", 1, "illegal.txt:2:7: error:"},
    {"easy easy --openings over.txt", 1, "over.txt:1:1: error: this opening ends the game"},
    {"easy easy --openings over.txt -o over.txt", 2, "overwrite"},
    {"easy easy --openings over.txt --size 5x5", 2, "cannot go with --size"},
};

TEST_EACH(a_match_that_cannot_be_played_says_why, COUNT_OF(mistakes))
{
    write_file("illegal.txt", "11-15\n11-15 11-15\n");
    write_file("over.txt", "W:W22:B11,18 | 22x8\n");
    const struct run run = shell(formatted("backrank match %s", mistakes[row].arguments));
    assert_status(run, mistakes[row].status);
    assert_contains(run.err, mistakes[row].told);
}

TEST(random_openings_differ)
{
    struct line start = line_from("checkers");
    struct openings openings = {0};
    struct error error;
    ck_assert(openings_invent(&openings, start.game, line_position(&start), 4, 200, 1, &error));
    ck_assert_int_eq(openings.count, 200);
    for (int i = 0; i < openings.count; i++) {
        ck_assert_int_eq(openings.lines[i].plies, 4);
        for (int k = 0; k < i; k++)
            require(!position_equal(line_position(&openings.lines[i]),
                                    line_position(&openings.lines[k])),
                    "openings %d and %d are the same", k, i);
    }
    openings_free(&openings);
    line_free(&start);
}
