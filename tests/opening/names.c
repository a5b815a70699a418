/* The named openings and the ballots. */
#include "../support/games.h"
#include "../support/terminal.h"

#include "core/game.h"
#include "games/games.h"
#include "opening/catalogue.h"

/* The names of openings, wherever they are shown or asked for. */

static struct opening_title title_after(const char *moves)
{
    struct line line = line_from("checkers");
    line_add(&line, moves);
    const struct opening_title title = opening_title_of(&line);
    line_free(&line);
    return title;
}

TEST(every_name_and_ballot_is_known_by_its_moves)
{
    const struct game_theory *theory = games_find("checkers")->theory;
    int deck = 0;
    for (int i = 0; i < theory->name_count; i++)
        ck_assert_str_eq(title_after(theory->names[i].moves).name, theory->names[i].name);
    for (int i = 0; i < theory->ballot_count; i++) {
        ck_assert_int_eq(title_after(theory->ballots[i].moves).ballot, i + 1);
        deck += !theory->ballots[i].barred;
    }
    ck_assert_int_eq(deck, 156);
}

static const char *const titles[][2] = {
    {"--game checkers", "{\"name\":null,\"ballot\":null,\"book\":[{\"move\":"},
    {"--after 11-15", "{\"name\":\"Old Faithful\",\"ballot\":null,"},
    {"--after '1. 11-15 23-19 2. 8-11 22-17 3. 4-8 25-22'", "\"Old Fourteenth\",\"ballot\":126,"},
    {"--after '11-15 22-17 8-11 23-19 4-8'", "\"Old Fourteenth\""},
    {"--after '10-14 22-17 9-13'", "\"Black Hole\",\"ballot\":60,"},
    {"--after '10-14 22-18 9-13'", "\"Inferno\",\"ballot\":6,"},
    {"--position B:W18,21,23-32:B1-10,12,15", "\"Single Corner\",\"ballot\":null"},
    {"--position B:W21-32:B1-12 --after 9-13", "\"Edinburgh\""},
    {"--position W:W22:B11", "{\"name\":null,\"ballot\":null,\"book\":[]}\n"},
    {"--after e2-e3", "{\"name\":null,\"ballot\":null,\"book\":[{\"move\":"},
};

TEST_EACH(an_opening_is_named_by_any_order_of_moves, COUNT_OF(titles))
{
    const struct run run = shell(formatted("backrank opening --json %s", titles[row][0]));
    assert_status(run, 0);
    assert_contains(run.out, titles[row][1]);
}

TEST(the_command_refuses_what_it_cannot_read)
{
    assert_status(shell("backrank opening"), 2);
    const struct run run = shell("backrank opening --after '11-15 23-20'");
    assert_status(run, 1);
    assert_contains(run.err, "--after: ");
}

static const struct {
    const char *text;
    int count;
    const char *told; /* the first name, or with no opening the error */
} narrowings[] = {
    {"cross", 1, "Cross"},
    {" the OLD fourteenth", 1, "Old Fourteenth"},
    {"will o’ the wisp", 1, "Will-o'-the-Wisp"},
    {"Wilderness I", 1, "Wilderness I"},
    {"wilderness", 2, "Wilderness I"},
    {"octopus", 2, "Octopus"},
    {"060", 1, "Black Hole"},
    {"1.10-14 22-18, 2. 9-13", 1, "Inferno"},
    {"175", 0, "from 1 to 174"},
    {"0", 0, "from 1 to 174"},
    {"Glasgw", 0, "Did you mean Glasgow?"},
    {"?", 0, "No opening is called"},
    {"11-15 23-20", 0, "23"},
    {"9-13 21-17 5-9 25-21 1-5 29-25 12-16 24-19 8-12 28-24 4-8", 0, "limited to 10 plies"},
};

TEST_EACH(an_opening_is_found_as_people_write_it, COUNT_OF(narrowings))
{
    struct catalogue catalogue;
    struct error error;
    catalogue_fill(&catalogue, games_find("checkers"));
    const bool found = catalogue_narrow(&catalogue, narrowings[row].text, &error);
    ck_assert_int_eq(found ? catalogue.count : 0, narrowings[row].count);
    if (found)
        ck_assert_str_eq(catalogue.openings[0].name, narrowings[row].told);
    else
        assert_contains(error.message, narrowings[row].told);
}

static void write_archive(void)
{
    write_file("games.txt", "11-15 23-19 8-11 22-17 4-8 25-22\n"
                            "11-15 22-17 8-11 23-19 4-8 17-13\n"
                            "11-15 23-18 8-11\n"
                            "10-15 23-18 7-10\n"
                            "e2-e3 e7-e6\n");
}

static const char *const searches[][2] = {
    {"'old fourteenth'", "ply 6 was 17-13\n\n2 of 5 games"},
    {"'Old Faithful'", "3 of 5 games"},
    {"cross", "game 3: Black v White, unfinished; ply 3 was 8-11\n\n1 of 5 games"},
    {"126", "ply 4 was 22-17\n\n1 of 5 games"},
    {"fourteenth --after '11-15 22-17'", "ply 3 was 8-11\n\n1 of 5 games"},
    {"Dundee", "0 of 5 games"},
};

TEST_EACH(find_takes_a_name_or_a_number, COUNT_OF(searches))
{
    write_archive();
    const struct run run =
        shell(formatted("backrank find games.txt --opening %s", searches[row][0]));
    assert_contains(run.out, searches[row][1]);
}

TEST(find_refuses_an_opening_that_does_not_exist)
{
    write_archive();
    const struct run run = shell("backrank find games.txt --opening Sicilian");
    assert_status(run, 2);
    assert_contains(run.err, "--opening: No opening is called 'Sicilian'");
    assert_contains(shell("backrank find games.txt --opening 3 --game breakthrough").err,
                    "no names or numbers");
}

/* Games from three-move ballots. */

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
