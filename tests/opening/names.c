/* The names of openings, wherever they are shown or asked for. */
#include "../support/games.h"
#include "../support/support.h"

#include "core/theory.h"
#include "games/games.h"
#include "opening/catalogue.h"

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
