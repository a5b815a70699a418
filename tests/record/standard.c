/* What is written as PDN follows version 3.0, and suits CheckerBoard. */
#include "read.h"

#include "record/write/writer.h"

static const char *with_tag(const char *name, const char *yaml_value)
{
    return rewritten(formatted("game: checkers\ntags: {%s: %s}", name, yaml_value), FORMAT_PDN);
}

TEST(a_game_ends_with_a_star_and_keeps_its_result)
{
    const char *pdn = rewritten("1. 11-15 1-0\n1. 9-13 1/2-1/2\n1. e2-e3 0-1", FORMAT_PDN);
    ck_assert_int_eq(occurrences(pdn, " *\n"), 3);
    ck_assert_str_eq(outline(pdn), "11-15 =black | 9-13 =draw | e2-e3 =black");
}

static const struct {
    const char *given;
    const char *written;
    bool whole;
} dates[] = {
    {"2026-03-14", "2026.03.14", true},
    {"2026.03.14", "2026.03.14", true},
    {"2026/3/4", "2026.03.04", true},
    {"1905-?\?-??", "1905.??.??", true},
    {"1905", "1905.??.??", true},
    {"2026-03", "2026.03.??", true},
    {"?", "????.??.??", true},
    {"????.03.14", "????.03.14", true},
    {"14.03.2026", "2026.03.14", true},
    {"3/14/2026", "2026.03.14", true},
    {"14 March 2026", "2026.03.14", true},
    {"Sept. 4, 1905", "1905.09.04", true},
    {"May 1905", "1905.05.??", true},
    {"", "", true},
    {"03/04/2026", "2026.??.??", false},
    {"1905-06", "1905.??.??", false},
    {"1847-1849", "1847.??.??", false},
    {"about 1900", "1900.??.??", false},
    {"2026-13-01", "2026.??.??", false},
    {"2026-03-14 19:30", "2026.03.14", false},
    {"14.03.26", "????.??.??", false},
    {"Easter", "????.??.??", false},
};

TEST_EACH(a_date_has_the_standard_form_and_loses_nothing, COUNT_OF(dates))
{
    const char *pdn = with_tag("Date", formatted("\"%s\"", dates[row].given));
    const char *kept = dates[row].whole ? "" : formatted("[StatedDate \"%s\"]\n", dates[row].given);
    assert_contains(pdn,
                    formatted("[Date \"%s\"]\n[Result \"*\"]\n%s[Game", dates[row].written, kept));
    if (!dates[row].whole)
        assert_contains(rewritten(pdn, FORMAT_YAML), formatted("{Date: \"%s\"}", dates[row].given));
    ck_assert_str_eq(rewritten(pdn, FORMAT_PDN), pdn);
}

static const char *const time_controls[][2] = {
    {"300+3", "300+3"}, {"40/7200:*60:600", "40/7200:*60:600"},
    {"-", "-"},         {"10+0.1", "?"},
    {"0.5", "?"},       {"5 min", "?"},
    {"60:", "?"},       {"*60+1", "?"},
};

TEST_EACH(a_time_control_has_the_standard_form_and_loses_nothing, COUNT_OF(time_controls))
{
    const char *given = time_controls[row][0];
    const char *pdn = with_tag("TimeControl", formatted("\"%s\"", given));
    assert_contains(pdn, formatted("[TimeControl \"%s\"]", time_controls[row][1]));
    assert_contains(rewritten(pdn, FORMAT_YAML), formatted("{TimeControl: \"%s\"}", given));
}

TEST(a_stated_text_that_no_longer_fits_its_tag_stays_apart)
{
    assert_contains(rewritten("[Date \"1901.??.??\"][StatedDate \"about 1900\"] 9-13", FORMAT_YAML),
                    "{Date: \"1901.??.??\", StatedDate: \"about 1900\"}");
}

TEST(the_seven_tags_come_first_in_their_order)
{
    ck_assert_str_eq(rewritten("[Annotator \"Eve\"][Black \"Ann\"][round \"2\"][White \"Bo\"]"
                               "[Opening \"x\"][Site \"Ayr\"][Event \"Club\"] 1. 11-15 1-0",
                               FORMAT_PDN),
                     "[Event \"Club\"]\n[Site \"Ayr\"]\n[Round \"2\"]\n[White \"Bo\"]\n"
                     "[Black \"Ann\"]\n[Result \"1-0\"]\n[Annotator \"Eve\"]\n[Opening \"x\"]\n"
                     "[GameType \"21\"]\n1. 11-15 *\n");
}

static const struct {
    const char *mark, *written, *shown;
} marks[] = {
    {"$4", " $4", "??"},        {"? $17", "? $17", "? -/+"}, {"$14", " $14", " +="},
    {"! +-", "! $18", "! +-"},  {"\u00b1", " $16", " +/-"},  {"*", " $7", "*"},
    {"$200", " $200", " $200"}, {"! ?", "! $2", "! ?"},      {"! N", "! {N}", "! N"},
};

TEST_EACH(a_mark_is_written_as_a_glyph_and_shown_as_a_sign, COUNT_OF(marks))
{
    const char *yaml =
        formatted("game: checkers\nmoves: [{move: 9-13, mark: \"%s\"}]", marks[row].mark);
    assert_contains(rewritten(yaml, FORMAT_PDN), formatted("9-13%s *", marks[row].written));
    const struct sentence signs = mark_signs(marks[row].mark);
    ck_assert_str_eq(signs.text, marks[row].shown);
}

TEST(the_prompt_shows_signs_and_says_what_a_line_lacks)
{
    write_file("f.pdn", "1. 11-15 23-19 2. 9-13 $4 22-18 *");
    const char *out =
        backrank("load f.pdn\nback\nsave f.txt\n", "play", "checkers", "--friend").out;
    assert_contains(out, "2. 9-13??\n");
    assert_contains(out, "without its notes and variations.");
}

TEST(every_tag_of_a_date_has_that_form)
{
    assert_contains(with_tag("eventDate", "2026-03-14"), "[EventDate \"2026.03.14\"]");
    assert_contains(with_tag("Update", "2026-03-14"), "[Update \"2026-03-14\"]");
    assert_contains(with_tag("Date", "Easter, StatedDate: x"), "[StatedDate_1 \"Easter\"]");
}

static const struct {
    const char *value;
    const char *written;
} backslashes[] = {
    {"C:\\games\\a", "C:\\games\\a"},
    {"C:\\", "C:\\ "},
    {"a\\ ", "a\\\\ "},
    {"\\\\host", "\\\\\\host"},
    {"a\\\"b\"", "a\\\\\\\"b\\\""},
};

TEST_EACH(a_backslash_is_doubled_only_where_it_must_be, COUNT_OF(backslashes))
{
    const char *yaml = formatted("game: checkers\ntags: {Site: '%s'}", backslashes[row].value);
    const char *pdn = rewritten(yaml, FORMAT_PDN);
    assert_contains(pdn, formatted("[Site \"%s\"]\n", backslashes[row].written));
    ck_assert_str_eq(rewritten(pdn, FORMAT_YAML), rewritten(yaml, FORMAT_YAML));
}

TEST(what_the_first_release_wrote_reads_as_it_did)
{
    assert_contains(rewritten("[Site \"C:\\\\a\\\\\"]\n[Date \"2026-03-14\"]\n[Result \"1-0\"]\n"
                              "[GameType \"21\"]\n1. 11-15 1-0\n",
                              FORMAT_YAML),
                    "tags: {Site: \"C:\\\\a\\\\\", Date: \"2026-03-14\"}\nmoves: [11-15]\n"
                    "result: black\n");
}

TEST(a_game_keeps_the_number_of_its_first_move)
{
    const char *pdn =
        rewritten("[FEN \"W:W22,32:B1,2\"]\n45... 22-18 46. 1-5 (46. 1-6) *", FORMAT_PDN);
    assert_contains(pdn, "\n45... 22-18 46. 1-5 (46. 1-6) *\n");
    const char *yaml = rewritten(pdn, FORMAT_YAML);
    assert_contains(yaml, "move_number: 45\n");
    ck_assert_str_eq(rewritten(yaml, FORMAT_PDN), pdn);
}

static void assert_reads_back_whole(const char *pdn)
{
    struct error error;
    struct reader *reader = reader_open_memory(pdn, strlen(pdn), NULL, &error);
    ck_assert_uint_eq(reader_next(reader)->warnings.count, 0);
    ck_assert_ptr_null(reader_next(reader));
    ck_assert_uint_eq(reader_losses(reader), 0);
    reader_close(reader);
    ck_assert_str_eq(rewritten(pdn, FORMAT_PDN), pdn);
}

TEST(a_variation_is_opened_again_after_each_closing_bracket_within_it)
{
    const char *pdn = rewritten(
        "1. 11-15 {(a)} (1. 9-13 22-18 (1... 21-17) 2. 10-14 {(b)} 18x9) 23-19", FORMAT_PDN);
    assert_contains(pdn, "1. 11-15 {(a)} (1. 9-13 22-18 (1... 21-17)\n% for CheckerBoard: (\n"
                         "2. 10-14 {(b)}\n% for CheckerBoard: (\n2... 18x9)\n"
                         "% for CheckerBoard: {(a)}\n1... 23-19 *\n");
    assert_reads_back_whole(pdn);
}

TEST(an_odd_quote_in_a_tag_is_given_a_partner)
{
    assert_contains(with_tag("Event", "'5\" men'"), "men\"]\n% for CheckerBoard: \"]\n[Result");
    assert_contains(with_tag("Event", "A \u2013 B"), "B\"]\n% for CheckerBoard: \"]\n[Result");
    assert_lacks(with_tag("Event", "'The \"Cup\"'"), "%");
    assert_reads_back_whole(with_tag("Event", "A \u2013 B"));
}
