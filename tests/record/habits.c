/* The habits of real PDN files and move lists. */
#include "read.h"

#include "games/games.h"

#define FORK "[FEN \"B:W14,15,22,23:B10\"]\n"
#define DOUBLE_JUMP "[FEN \"W:W22,32:B1,11,18\"]\n"
#define SHUFFLE "[FEN \"B:WK32:BK1\"]\n1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32\n"

struct sample {
    const char *text;
    const char *outline;
};

static const struct sample samples[] = {
    /* Moves and their numbers */
    {"1.11-15 22-18 2.15x22", "11-15 22-18 15x22"},
    {"1. 11 - 15 22\u201318 2. 15 \u00d7 22 25:18", "11-15 22-18 15x22 25x18"},
    {"1. 09-14 1... 22-18 2\u2026 5- 9", "9-14 22-18 5-9"},
    {"1. 11-15 22-\n18 2. 15\nx22", "11-15 22-18 !bad-notation@2:7"},
    {"1. 11x15 22-18 2. 15-22", "11-15 22-18 15x22 ~separator"},
    {"1. 11-15 22-18 2. 15x22 25x18 3. 811.", "11-15 22-18 15x22 25x18 !bad-notation@1:34"},
    {"1) 11-15 22-18 2)15x22\n2)... 25x18 3.) 8-11", "11-15 22-18 15x22 25x18 8-11"},
    {"1) e2-e3 e7-e6\n\n1) 11-15 0-1\n1) 9-13", "e2-e3 e7-e6 | 11-15 =white | 9-13"},
    {"1) 11-15 (9-13 22-18 2.) 22-18 2) 15x22", "11-15 22-18 15x22"},
    {"1) 11-15 (9-13 2) 22-18", "11-15 22-18 !bad-notation@1:16"},
    {"1) Old Fourteenth\n1) 11-15", "11-15 ~title"},
    {"game: checkers\nmoves: [{move: 1) 11-15, variations: [1) 9-13]}]", "11-15"},
    {"1. 11-1S", "none !bad-notation@1:4"},
    {"1. ll-15", "none !bad-notation@1:4"},
    {"1. 11-15 22-18ab", "11-15 !bad-notation@1:10"},
    {"1. 11-15 2218", "11-15 !bad-notation@1:10"},
    {"1. 11-15 22-33", "11-15 !bad-notation@1:10"},
    {"1. 11-15 {\u00e9\u00e9} 9-13", "11-15 !not-your-piece@1:15"},
    {"1. 11-15 ] $ [", "11-15 !bad-notation@1:10"},
    {"1. 11-15 22-18 1. 15x22", "11-15 22-18 15x22 ~move-number"},
    /* Prose */
    {"1. 11-15\n; in 1864, 9-14\n22-18; 15x22", "11-15 22-18 15x22 ~unplayed"},
    {"1. 11-15 Old Fourteenth, isn't it? 23-19", "11-15 23-19 ~prose"},
    {"1. 11-15sch\u00f6n 23-19 \u043d\u0438\u0447\u044c\u044f", "11-15 23-19 ~prose ~prose"},
    {"1. 11-15 (Black resigns) 0-1", "11-15 =white ~prose"},
    {"1. 11-15 1-0 after 2h30", "11-15 =black ~prose"},
    /* Results */
    {"1. 11-15 \u00bd\u2013\u00bd", "11-15 =draw"},
    {"1. 11-15 2-0", "11-15 =black"},
    {"1. 11-15 1-1", "11-15 =draw"},
    {"1. 11-15 0 - 1 0-1", "11-15 =white"},
    {"1. 11-15 0-1 1-0", "11-15 =white ~result"},
    {"1. e2-e3 1-0", "e2-e3 =white"},
    {"1. e2-e3 e7-e6 2. resign", "e2-e3 e7-e6 =black"},
    {"[Result \"*\"] 1. 11-15 1-0", "11-15 =black"},
    {"[Result \"0-1\"] 1. 11-15 *", "11-15 =white"},
    {"[Result \"0-1\"] 1. 11-15 1-0", "11-15 =white ~result"},
    {"[Result \"Draw\"] 1. 11-15", "11-15 =draw"},
    {"[Result \"adjourned\"] 1. 11-15", "11-15 ~result"},
    {"[FEN \"W:W22:B18\"] 22x15 1-0", "22x15 =white ~result"},
    {"[FEN \"W:W22:B18\"] 22x15", "22x15 =white"},
    {"[FEN \"W:W22:B18\"] 22x15 1-5", "22x15 !game-over@1:25"},
    /* Short captures */
    {FORK "10x26 14-9", "10x19x26 14-9"},
    {FORK "10x26 15-11", "10x17x26 15-11"},
    {FORK "10x26 {which?} (10x17x26) 14-9", "10x19x26 14-9"},
    {FORK "10x26 1-5", "none !ambiguous@2:1"},
    {"[FEN \"B:W14,15,22,23,29:B1,10\"]\n10x26 29-25 1-5 25-21 5-9 15-11",
     "10x17x26 29-25 1-5 25-21 5-9 15-11"},
    {"[FEN \"B:W14,15,22,23,32:BK10\"]\n10x10", "10x17x26x19x10"},
    /* Split jumps */
    {DOUBLE_JUMP "1... 22x15 {on} 2. 15x8 1-5", "22x15x8 1-5 ~split-jump"},
    {"[FEN \"W:W29:B1,11,18,25\"]\n29-22 22-15 15-8 1-5", "29x22x15x8 1-5 ~split-jump"},
    {DOUBLE_JUMP "1... 22x15 2. 1-5", "none !jump-unfinished@2:6"},
    {"1. 11-15 15-19", "11-15 !not-your-piece@1:10"},
    /* Algebraic squares */
    {"1. f6-e5 c3-d4", "11-15 22-18"},
    {"1. C3D4 f6e5", "11-15 22-18 ~turned"},
    {"d2d3 e7e6 d3d4 e6e5 d4e5*", "d2-d3 e7-e6 d3-d4 e6-e5 d4xe5"},
    /* Draws by rule */
    {SHUFFLE "1-6 32-27", "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32 1-6 32-27 ~past-draw"},
    {SHUFFLE "1/2-1/2", "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32 =draw"},
    /* Variations */
    {"1. 11-15 (1. 9-13 9-14 (22-18)) (10-19) 22-18",
     "11-15 22-18 !no-piece@1:19 !unreachable@1:34"},
    {"1. 11-15 (9-13 1-0) 22-18", "11-15 22-18"},
    {"1. (9-13) 11-15", "unreadable !bad-variation@1:4"},
    {"1. 11-15 ) 22-18", "unreadable !bad-variation@1:10"},
    /* Where one game ends and the next begins */
    {"1. 11-15 22-18\n1. 9-13", "11-15 22-18 | 9-13"},
    {"1. 11-15 * 9-13 * ll-15", "11-15 | 9-13 | none !bad-notation@1:19"},
    {"[A \"1\"] 11-15 [A \"2\"] 9-13", "11-15 | 9-13"},
    {"[A \"1\"]\n[FEN \"W:W22:B1\"]\n\n[A \"2\"]\n[FEN \"W:W22:B2\"]", "none | none"},
    {"[A \"1\"][FEN \"W:W22:B1\"][FEN \"W:W22:B2\"]", "none | none"},
    {"1. 11-15 1-0\n\nRound 2, 14-03-2026\n14-03-2026\n[A \"2\"] 9-13",
     "11-15 =black ~title ~title | 9-13"},
    {"1. 11-15 *\n{the next} 1. 9-13 *\n{the end}", "11-15 | 9-13"},
    {"1. 11-15 {open\n[A \"2\"]\n1. 9-13", "unreadable !bad-comment@1:10 | 9-13"},
    {"1. 11-15 (9-13\n[A \"2\"]\n1. 9-13", "unreadable !bad-variation@1:10 | 9-13"},
    {"1. 11-15 (9-13 1-0\n1. 9-14", "unreadable !bad-variation@1:10 | 9-14"},
    {"[A \"open\n1. 11-15 *\n[A \"2\"] 9-13", "unreadable !bad-tag@1:1 | 9-13"},
    {"[A \"1\"][B \"1\"][B \"1\"][B \"2\"] 11-15", "11-15 ~duplicate-tag"},
    /* Other games */
    {"[GameType \"25\"] 1. c3-d4", "unreadable !other-game@1:1"},
    {"[GameType \"21,B,8,8,N1,0\"] 1. 11-15", "11-15"},
    {"[Variant \"Russian\"] 1. c3-d4", "unreadable !other-game@1:1"},
    {"[FEN \"W:W31-50:B1-20\"] *", "unreadable !other-game@1:1"},
    {"1. 32-28 19-23", "unreadable !other-game@1:4"},
    {"1. 17-21 34-29 21-26 39-34", "unreadable !other-game@1:4"},
    {"1. 21-17 12-15 2. 23-19 11-14", "unreadable !other-game@1:4"},
    {"1. 22-18 11-15", "none !not-your-piece@1:4"},
    {"[GameType \"21\"][FEN \"pp/2/2/PP w\"]", "unreadable !bad-position@1:16"},
    {"[FEN \"start\"]", "unreadable !bad-position@1:1"},
    /* Lines */
    {"# deck\n11-15\n\n# more\ne2e3\nW:W22:B18\nW:W22:B18 | 22x15",
     "11-15 | e2-e3 | none | 22x15 =white"},
    {"11-15\nSecond part\n9-13\nBristol: 11-16", "11-15 ~title | 9-13 | 11-16 ~prose"},
    {"11-15 * 22-18", "unreadable !bad-result@1:9"},
    {"11-15\nW:W1:B9 | 1-5\nll-15",
     "11-15 | unreadable !bad-position@2:1 | none !bad-notation@3:1"},
    /* Titles */
    {"2026/03/14\n14.03.2026\n1974-75\n1. Openings\nSource: a book\n1. 11-15",
     "11-15 ~title ~title ~title ~title ~title"},
    {"% a note\n{a comment}\n[A \"1\"] 11-15", "11-15"},
    {"", "!no-game"},
    {"Dear Ada,\nno games today.\n", "!no-game"},
    {"\x1f\x8b\x08 1. 11-15", "!no-game"},
};

TEST_EACH(each_habit_is_read, COUNT_OF(samples))
{
    ck_assert_str_eq(outline(samples[row].text), samples[row].outline);
}

static const struct sample strict_samples[] = {
    {"1. 11-15 22-18 2. 15-22", "11-15 22-18 15x22 ~separator"},
    {"1. 11-15 fine", "11-15 !bad-notation@1:10"},
    {"1. 11-15fine", "none !bad-notation@1:4"},
    {"1. c3-d4", "none !not-your-piece@1:4"},
    {FORK "10x26 14-9", "none !ambiguous@2:1"},
    {DOUBLE_JUMP "22x15 15x8", "none !jump-unfinished@2:1"},
    {SHUFFLE "1-6", "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32 !game-over@3:1"},
};

TEST_EACH(strict_reading_repairs_nothing, COUNT_OF(strict_samples))
{
    const char *text = strict_samples[row].text;
    ck_assert_str_eq(outline_bytes(text, strlen(text), &(struct reader_options){.strict = true}),
                     strict_samples[row].outline);
}

TEST(a_referee_answers_every_line)
{
    const char *text = "e2e3\n\nhello\n# note\nW:W22:B11,18 | 22x15 15x8\n32-28\n";
    ck_assert_str_eq(outline_bytes(text, strlen(text), &(struct reader_options){.referee = true}),
                     "e2-e3 | none | none !bad-notation@3:1 | none ~prose !bad-notation@4:1 | "
                     "none !jump-unfinished@5:16 | none !not-your-piece@6:1");
}

TEST(options_tell_the_format_and_the_game)
{
    const char *text = "Game: Ada v Ben\n11-15\n22-18";
    const struct reader_options pdn = {.format = FORMAT_PDN};
    const struct reader_options other = {.game = games_find("breakthrough")};
    ck_assert_str_eq(outline_bytes(text, strlen(text), &pdn), "11-15 22-18 ~title");
    ck_assert_str_eq(outline_bytes("f6-e5", strlen("f6-e5"), &other), "none !no-piece@1:1");
}

TEST(an_error_suggests_the_format_that_fits)
{
    assert_contains(first_error("11-15 22-18\n15x22 25x18"), "--from pdn");
    assert_contains(first_error("11-15\n[Event \"Next\"]"), "--from pdn");
    assert_contains(first_error("Game: Ada v Ben\n[Event \"Club\"]\n1. 11-15"), "--from pdn");
    assert_contains(first_error("1. 11-15\n9-13 22-18"), "--from lines");
    assert_lacks(first_error("11-15 22-18\n1-5"), "--from");
}

TEST(an_error_names_the_ply_the_move_and_what_is_legal)
{
    ck_assert_str_eq(first_error("1. 11-15 22-18 2. 9-13"),
                     "ply 3, 9-13: You must capture: 15x22.");
    assert_contains(first_error("1. c3-d4 f6-e5 2. a3-b4"), "another kind of draughts");
}

static const struct sample tags[] = {
    {"[White \"Joe \"Kid\" Lee\"]", "white: \"Joe \\\"Kid\\\" Lee\""},
    {"[White \"a \\\" b \\\\ c\\d\"]", "white: \"a \\\" b \\\\ c\\\\d\""},
    {"[White \"C:\\\"]", "white: \"C:\\\\\""},
    {"[ white\t\u201cAda\u201d ]", "white: \"Ada\""},
    {"[White 'O'Neil']", "white: \"O'Neil\""},
    {"[A \"1\"][White Ada Lee ]", "white: \"Ada Lee\""},
    {"[White \"Ada\"\n", "white: \"Ada\""},
    {"[Ann\u00e9e \"2005\"]", "{\"Ann\u00e9e\": \"2005\"}"},
    {"[GameType \"club\"]", "StatedGameType: \"club\""},
};

TEST_EACH(a_tag_keeps_its_text, COUNT_OF(tags))
{
    assert_contains(rewritten(tags[row].text, FORMAT_YAML), tags[row].outline);
}
