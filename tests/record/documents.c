/* Games in YAML. */
#include "read.h"

#include "record/write/writer.h"

#define CHECKERS "game: checkers\n"
#define EMPTY_ROW "  ........\n"
#define SIX_ROWS EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW EMPTY_ROW
#define BOARD "turn: white\nboard: |\n"

static const struct {
    const char *text;
    const char *outline;
} samples[] = {
    {CHECKERS, "none"},
    {"GAME: Draughts\nMoves: 11-15\nRESULT: Red", "11-15 =black"},
    {CHECKERS "moves: [[11-15, 22-18], 2. 15x22!]\nresult: 1/2-1/2", "11-15 22-18 15x22 =draw"},
    {"{\"game\": \"checkers\", \"moves\": [\"11-15\"]}", "11-15"},
    {"%YAML 1.1\n--- # one\n" CHECKERS "...\n---\n---\n--- {game: breakthrough}\n", "none | none"},
    {CHECKERS "moves:\n\t- 11-15\n\t-\t22-18", "11-15 22-18"},
    {CHECKERS "moves: [&a 11-15, {move: 22-18, comment: *a}]", "11-15 22-18"},
    {"name: x\n" CHECKERS "steps: []", "none"},
    {CHECKERS "goal: win\nname: x\nwithin: 2\nthemes: [shot]\nsolution: [11-15]", "none"},
    /* Places */
    {CHECKERS "moves: [11-15, 9-13]", "11-15 !not-your-piece@2:16"},
    {CHECKERS "moves: \"11-15\n   {\u00e9} 9-13\"", "11-15 !not-your-piece@3:8"},
    {CHECKERS "moves: |\n  11-15\n  22-18  9-13", "11-15 22-18 !capture-required@4:10"},
    {CHECKERS "moves:\n- move: 11-15\n  variations: [9-13, [9-14, 1-5]]",
     "11-15 !not-your-piece@4:29"},
    /* Keys */
    {"colour: red\n" CHECKERS "mvoes: [11-15]", "none ~unknown-key ~unknown-key"},
    {CHECKERS "players: {wite: Ada}\nmoves: [{move: 11-15, note: x}]",
     "11-15 ~unknown-key ~unknown-key"},
    {CHECKERS "name: x\nsteps: []\nhint: x", "unreadable !unknown-key@4:1"},
    {CHECKERS "name: x\nstpes: []", "unreadable !unknown-key@3:1"},
    {CHECKERS "moves: []\nmoves: []", "unreadable !duplicate-key@3:1"},
    {CHECKERS "moves: []\nMoves: []", "unreadable !duplicate-key@3:1"},
    {CHECKERS "players: {red: a, black: b}", "unreadable !duplicate-key@2:19"},
    {CHECKERS "tags: {Site: a, SITE: b}", "unreadable !duplicate-key@2:17"},
    {"moves: [11-15]", "unreadable !missing-key@1:1"},
    {CHECKERS "moves: [{comment: x}]", "unreadable !missing-key@2:9"},
    /* Values */
    {"format: 2\ngame: chess\nnew: key", "unreadable !newer-format@1:9"},
    {"format: one\n" CHECKERS, "unreadable !bad-value@1:9"},
    {"game: chess", "unreadable !bad-value@1:7"},
    {"game: Italian draughts", "unreadable !other-game@1:7"},
    {CHECKERS "result: maybe", "unreadable !bad-value@2:9"},
    {CHECKERS "players: [Ada]", "unreadable !bad-value@2:10"},
    {CHECKERS "players: {white: []}\ntags: {A: []}", "unreadable !bad-value@2:18"},
    {CHECKERS "tags: {a b: x, \"a\\nb\": y}", "unreadable !bad-value@2:16"},
    {CHECKERS "tags: {A: []}", "unreadable !bad-value@2:11"},
    {CHECKERS "computer: {level: best, side: white}", "unreadable !bad-value@2:11"},
    {CHECKERS "computer: {level: easy}", "unreadable !bad-value@2:11"},
    {CHECKERS "moves: [{move: 11-15, variations: [\"9-13) (9-14\"]}]",
     "unreadable !bad-variation@2:41"},
    {"---\n- 11-15", "unreadable !bad-value@2:1"},
    /* Broken YAML spoils one game only */
    {CHECKERS "moves: [11-15\nresult: draw\n---\n" CHECKERS, "unreadable !bad-yaml@2:8 | none"},
    {CHECKERS "moves: &a [*a]", "unreadable !bad-yaml@2:12"},
    {CHECKERS "moves: *a", "unreadable !bad-yaml@2:8"},
    {CHECKERS "[a]: b", "unreadable !bad-yaml@2:1"},
    /* Boards */
    {CHECKERS BOARD "  .b......\n" SIX_ROWS "  W . . . . . . .\nmoves: 29-25", "29-25"},
    {"game: breakthrough\n" BOARD "  b.\n  ..\n  ..\n  .w\nmoves: b1-a2", "b1-a2"},
    {CHECKERS BOARD "  b.......\n" SIX_ROWS "  w.......", "unreadable !bad-position@3:8"},
    {CHECKERS BOARD "  .b......\n  ...", "unreadable !bad-position@5:1"},
    {CHECKERS BOARD "  .x......", "unreadable !bad-position@4:1"},
    {CHECKERS BOARD "  .........", "unreadable !bad-position@4:1"},
    {CHECKERS BOARD SIX_ROWS, "unreadable !bad-position@3:8"},
    {CHECKERS BOARD SIX_ROWS SIX_ROWS, "unreadable !bad-position@12:1"},
    {"game: breakthrough\n" BOARD "  B.\n  ..\n  ..\n  .w", "unreadable !bad-position@3:8"},
    {CHECKERS "board: x", "unreadable !missing-key@2:8"},
    {CHECKERS "turn: white", "unreadable !bad-value@2:7"},
    {CHECKERS "turn: mine", "unreadable !bad-value@2:7"},
    {CHECKERS "position: \"W:W22:B1\"\n" BOARD EMPTY_ROW, "unreadable !bad-value@4:8"},
};

TEST_EACH(each_document_is_read, COUNT_OF(samples))
{
    ck_assert_str_eq(outline(samples[row].text), samples[row].outline);
}

TEST(messages_say_what_to_do)
{
    assert_contains(first_error(CHECKERS "name: x\ngoal: win\nwithn: 2"), "did you mean `within`");
    assert_contains(first_error("format: 2\n" CHECKERS), "upgrade");
}

TEST(a_caller_has_its_own_keys)
{
    const char *text = "clock: {running: Yes, left: 12}\n" CHECKERS;
    const struct reader_options options = {.own_keys = (const char *const[]){"clock", NULL}};
    struct error error;
    struct reader *reader = reader_open_memory(text, strlen(text), &options, &error);
    const struct yaml_value *clock = yaml_find(reader_next(reader)->document, "CLOCK");
    int left = 0;
    ck_assert(
        yaml_check_keys(clock, "clock", (const char *const[]){"running", "left", NULL}, &error));
    ck_assert_str_eq(yaml_find(clock, "running")->text, "Yes");
    ck_assert(yaml_integer(yaml_find(clock, "left"), "left", 0, 12, &left, &error) && left == 12);
    ck_assert(!yaml_integer(yaml_find(clock, "left"), "left", 0, 11, &left, &error));
    ck_assert_uint_eq(error.column, 29);
    reader_close(reader);

    text = CHECKERS "clokc: 1";
    ck_assert_str_eq(outline_bytes(text, strlen(text), &options), "none ~unknown-key");
}

TEST(a_scenario_keeps_its_keys)
{
    const char *text = "format: 1\n" CHECKERS "name: \"no\"\nsteps:\n"
                       "  - {play: [11-15, 22-18]}\n"
                       "  - {expect: {position: \"W:W1:B2\", plies: 3, value: null}}\n";
    ck_assert_str_eq(rewritten(text, FORMAT_YAML), text);
}

TEST(a_board_survives_writing)
{
    const char *text = "W:WK19,23:B12,K28";
    struct error error;
    struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
    FILE *stream = tmpfile();
    fputs(CHECKERS, stream);
    board_write(stream, &reader_next(reader)->record.start);
    reader_close(reader);
    const char *drawn = read_back(stream);
    assert_contains(drawn, "\n  . . . . . W . .\n  . . . . w . . .\n  . . . . . . . B\n");
    ck_assert_str_eq(rewritten(drawn, FORMAT_LINES), "W:WK19,23:B12,K28 |\n");
}
