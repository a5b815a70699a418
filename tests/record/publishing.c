/* Pages and diagrams as text. tests/page has them in a browser. */
#include "read.h"

#include "view/publish.h"

static const char *page_of(const char *games)
{
    const struct run run = backrank(games, "convert", "-", "--to", "html");
    assert_status(run, 0);
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(occurrences(run.out, "</html>\n"), 1);
    return run.out;
}

/* What a reader sees of the page's main part, on one line. */
static const char *words_of(const char *page)
{
    write_file("page", page);
    return shell("tr '\\n' ' ' <page | sed 's/.*<main>//; s/<script>.*//; s/<text[^<]*//g; "
                 "s/<span class=\"number\" hidden>[^<]*//g; s/<[^>]*>//g; s/  */ /g'")
        .out;
}

TEST(a_page_reads_as_a_book_does)
{
    const char *page = page_of(
        "[Event \"Leeds 1990\"][Site \"Leeds\"][Date \"1990.??.??\"][Round \"3\"][Black \"Ada\"]"
        "[Annotator \"Cy\"][Time \"?\"][Result \"1-0\"]\n{An old line.} 1. 11-15 $14 $200 "
        "{[%clk 0:05:00]} 23-19 {Safe [%eval 0.1] [sic].} ({Or} 1... 22-18 2. 15x22) 2. 8-11 22-17 "
        "3. 4-8 17-13? 4. 15-18 *");
    ck_assert_str_eq(words_of(page),
                     " Ada v White Leeds 1990 Round 3 Checkers After 4. 15-18, White to play "
                     "An old line. 1. 11-15 += $200 23-19 Safe [sic]. Or 1... 22-18 2. 15x22 "
                     "2. 8-11 22-17 3. 4-8 17-13? After 3... 17-13, Black to play 4. 15-18 "
                     "Black won Annotator Cy ");
    assert_lacks(page, "class=\"graph\"");
    assert_lacks(page, "src=");
}

TEST(a_game_that_was_set_up_shows_its_start)
{
    assert_contains(words_of(page_of("[FEN \"W:W18:B14\"] 30... 18x9 *")),
                    " Checkers White to play 30... 18x9 White won ");
}

TEST(each_board_is_defined_once)
{
    const char *page = page_of("11-15\n9-13\na2-a3\n");
    ck_assert_int_eq(occurrences(page, "<article"), 3);
    ck_assert_int_eq(occurrences(page, "<g id=\"squares-"), 4);
}

TEST(the_graph_lasts_until_the_reviewed_moves_change)
{
    write_file("f.pdn", "1. 11-15 23-19 2. 15-18? 22x15 *\n");
    assert_status(backrank(NULL, "review", "f.pdn", "--nodes", "500", "-o", "f.yaml"), 0);
    assert_contains(page_of(read_file("f.yaml")), "viewBox=\"0 0 4 100\"");
    const char *tags = shell("backrank convert f.yaml --to pdn | grep '^.Chances'").out;
    assert_contains(page_of(formatted("%s1. 11-15 23-19 2. 15-18 22x15 3. 9-13 *", tags)),
                    "viewBox=\"0 0 4 100\"");
    assert_lacks(page_of(formatted("%s1. 11-15 23-19 2. 8-11 22-17 *", tags)), "class=\"graph\"");
    assert_lacks(page_of(formatted("%s1. 11-15 *", tags)), "Chances");
}

TEST(puzzles_are_a_sheet_with_the_answers_last)
{
    const char *page = page_of(
        "game: checkers\nname: <One>\nsource: Ada\nposition: B:W18:B14\ngoal: win\nwithin: 1\n"
        "solution: [14x23]\nthemes: [shot]\n---\ngame: checkers\nmoves: [9-13]\n---\n"
        "game: checkers\nposition: W:W32:BK23\nresult: black\n");
    const char *words = words_of(page);
    assert_contains(words, " Puzzles 1. Black to play and win within 1 move&#60;One&#62; Ada ");
    assert_contains(words, " 2. White to play, Black to win Answers 14x23 shot ");
    ck_assert_int_eq(occurrences(page, "14x23"), 1);
    ck_assert_int_eq(occurrences(page, "<section"), occurrences(page, "</section>"));
}

TEST(a_broken_puzzle_is_named_and_left_out)
{
    write_file("f.yaml", "game: checkers\nname: x\ngoal: lose\n---\ngame: checkers\n");
    const struct run run = backrank(NULL, "convert", "f.yaml", "-o", "f.HTML");
    assert_status(run, 1);
    assert_contains(run.err, "f.yaml:3:7: error: game 1: `goal` must be");
    ck_assert_int_eq(occurrences(read_file("f.HTML"), "<article"), 1);
}

TEST(a_page_never_costs_the_games_that_it_was_made_of)
{
    write_file("f.html", "1. 11-15 *\n");
    assert_status(backrank(NULL, "convert", "f.html", "-o", "f.html"), 0);
    const char *games = read_file("f.html");
    assert_lacks(games, "<html");
    assert_contains(backrank(NULL, "convert", "f.html", "-o", "f.html", "--to", "html").err,
                    "lacks its game");
    ck_assert_str_eq(read_file("f.html.~1~"), games);
}

TEST(a_diagram_shows_the_position_and_keeps_text_as_text)
{
    const char text[] = "[Variant \"Breakthrough\"] 1. a2-a3 h7-h6 *";
    struct error error;
    struct receipt receipt;
    struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
    struct record *record = &reader_next(reader)->record;
    record_set_text(&record->players[SIDE_WHITE], "<a>&\"\x1b\xef\xbf\xbf\xff");
    ck_assert(publish_save("f.svg", record, record->root->next, SIDE_BLACK, &receipt, &error));
    const char *svg = read_file("f.svg");
    assert_contains(svg, "<title>&#60;a&#62;&#38;&#34;\ufffd\ufffd\ufffd v Black</title>");
    assert_contains(svg, "After 1. a2-a3, Black to play");
    assert_contains(svg, "\"#piece-w\" x=\"336\" y=\"96\"");
    ck_assert_int_eq(occurrences(svg, "\"#piece-"), 32);
    ck_assert(publish_save("f.htm", record, record->root, SIDE_BLACK, &receipt, &error));
    assert_contains(read_file("f.htm"), "\"#squares-breakthrough-8x8-black\"");
    ck_assert(!publish_save("no/f.svg", record, record->root, SIDE_BLACK, &receipt, &error));
    reader_close(reader);
}
