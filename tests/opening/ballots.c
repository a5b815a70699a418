/* Games from three-move ballots. */
#include "../support/terminal.h"

#include "core/theory.h"
#include "games/games.h"
#include "opening/catalogue.h"

static int drawn(const char *text, struct random *random)
{
    struct known_opening ballot = {0};
    struct error error = {0};
    require(ballot_draw(games_find("checkers"), text, random, &ballot, &error), "%s",
            error.message);
    return ballot.ballot;
}

TEST(a_draw_is_from_the_deck_and_within_the_opening_named)
{
    const struct game_theory *theory = games_find("checkers")->theory;
    struct random random = {1};
    bool seen[MAX_KNOWN_OPENINGS] = {false};
    int different = 0;
    for (int i = 0; i < 150; i++) {
        const int number = drawn("", &random);
        require(!theory->ballots[number - 1].barred, "ballot %d is barred", number);
        different += !seen[number];
        seen[number] = true;
    }
    ck_assert_int_gt(different, 80);
    for (int i = 0; i < 20; i++)
        assert_contains(theory->ballots[drawn("Switcher", &random) - 1].moves, "11-15 21-17 ");
    for (int i = 0; i < theory->name_count; i++)
        drawn(theory->names[i].name, &random);
    ck_assert_int_eq(drawn("Old Fourteenth", &random), 126);
    ck_assert_int_eq(drawn("Rattlesnake", &random), 48);
}

static const char *const openers[][2] = {
    {"checkers --ballot 60", "Ballot 60\n"},
    {"--ballot='black hole' checkers", "Black Hole\n"},
    {"--ballot checkers", "Ballot "},
    {"checkers --ballot --level easy", "Ballot "},
    {"--ballot", "Ballot "},
    {"--ballot 60 --side black --level easy", "Black "},
};

TEST_EACH(play_starts_from_a_ballot, COUNT_OF(openers))
{
    const struct run run =
        shell(formatted("echo board | backrank play --seed 2 %s", openers[row][0]));
    assert_status(run, 0);
    assert_contains(run.out, openers[row][1]);
}

TEST(the_return_game_is_offered_once_and_outlasts_the_run)
{
    struct terminal terminal = terminal_start("play", "--ballot", "60", "--level", "easy");
    assert_contains(terminal_prompt(&terminal), "Ballot 60, Black Hole: 10-14 22-17 9-13.");
    terminal_leave(&terminal);

    terminal = terminal_start(NULL);
    terminal_prompt(&terminal);
    assert_contains(terminal_enter(&terminal, "resign"), "ballot return");
    const char *out = terminal_enter(&terminal, "ballot return");
    assert_contains(out, "10-14 22-17 9-13. You play Black.");
    assert_contains(out, "Backrank plays 17x10");
    assert_lacks(terminal_enter(&terminal, "resign"), "ballot return");
    assert_contains(terminal_enter(&terminal, "ballot 3"), "You play White.");
    terminal_leave(&terminal);
}

TEST(a_match_plays_each_ballot_with_both_colours)
{
    const struct run run =
        shell("backrank match random random --openings ballots --seed 1 -o games.txt");
    assert_contains(run.out, "312 games of Checkers");
    const char *pairs = "cut -d' ' -f1-3 games.txt | sort | uniq -c | grep -c ' 2 '";
    ck_assert_str_eq(shell(pairs).out, "156\n");
    write_file("ballots", "e2-e3\n");
    assert_contains(shell("backrank match random random --openings ballots").out,
                    "2 games of Breakthrough");
}
