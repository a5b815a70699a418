/* One history for moves, results and edits; and notes that are joined, not lost. */
#include "helpers.h"

#include "base/memory.h"
#include "record/write/writer.h"
#include "session/session.h"

#include <stdlib.h>
#include <sys/resource.h>

/* PDN on one line. */
static const char *flattened(const char *pdn)
{
    char *text = strdup(pdn);
    for (char *at = text; (at = strchr(at, '\n')) != NULL;)
        *at = ' ';
    const char *flat = formatted("%s", text);
    free(text);
    return flat;
}

/* What a script makes of a game in PDN. */
static const char *edited(const char *pdn, const char *script)
{
    write_file("in.pdn", pdn);
    remove("out.pdn");
    with_friend("checkers", formatted("load in.pdn\n%ssave out.pdn\n", script));
    return flattened(read_file("out.pdn"));
}

#define CLUB                                                                                       \
    "[Event \"Club\"] [Termination \"abandoned\"] [PlyCount \"4\"] [TimeControl \"40/7200\"] "     \
    "[Zone \"2\"]\n1. 11-15! {Sound.} 23-19 ({RISKY:} 1... 24-20 {Sharp.} 2. 8-11) 2. 8-11 22-17 " \
    "*\n"

static const char *const round_trips[] = {
    "4-8\nundo\n",
    "4-8\n17-13\nback\nundo\n",
    "resign\nundo\n",
    "undo\nundo\nundo\nredo\nredo\nredo\n",
    "goto 2\nundo\nredo\n",
    "4-8\ngoto 1\nundo\nredo\nlast\nundo\n",
    "clock 5m\nclock off\n",
    "clock 5m\nclock 2h\nclock off\n",
    "clock 5m\n4-8\nundo\n",
    "clock 5m\n4-8\nclock off\nundo\n",
    "clock 5m\ntag Site Leeds\nclock off\nundo\n",
    "tag Event\ntag Termination\ntag Zone 3\nundo\nundo\nundo\n",
    "comment x\n4-8\nmark ?\n17-13\nresign\nundo\nundo\nundo\nundo\nundo\n",
    "goto 1\n24-20\npromote\ngoto 2\ndelete\nline 22-18 {new}\nundo\nundo\nundo\n",
};

TEST_EACH(what_is_taken_back_leaves_no_trace, COUNT_OF(round_trips))
{
    ck_assert_str_eq(edited(CLUB, round_trips[row]), edited(CLUB, ""));
}

static const struct {
    const char *script, *saved;
} edits[] = {
    {"delete\n", "[PlyCount \"3\"]"},
    {"undo\nundo\n", "[PlyCount \"2\"]"},
    {"4-8\n", "[PlyCount \"5\"]"},
    {"line 4-8 17-13\n", "[PlyCount \"6\"]"},
    {"goto 1\n24-20\npromote\n", "[PlyCount \"3\"]"},
    {"goto 1\n22-18\n", "[PlyCount \"4\"]"},
    {"clock 5m\n4-8\n", "[TimeControl \"300\"]"},
    {"clock 5m\n4-8\nclock off\n", "[TimeControl \"40/7200\"]"},
    {"first\nline 11-15?? {good}\n", "1. 11-15! $4 {Sound. | good}"},
    {"first\nline 11-15?? {ound}\nfirst\nline 11-15 $4 {ound}\n", "11-15! $4 {Sound. | ound} 1..."},
    {"first\nline 11-15! {Sound. Very.}\n", "11-15! {Sound. Very.}"},
    {"goto 1\n24-20\npromote\n", "{Sound.} 1... 24-20 {RISKY: | Sharp.}"},
    {"goto 1\n24-20\npromote\ngoto 1\n23-19\npromote\n",
     "{Sound.} 1... 23-19 (1... 24-20 {RISKY: | Sharp.} 2. 8-11)"},
    {"goto 2\ndelete\n", "{Sound.} 1... 24-20 {RISKY: | Sharp.}"},
    {"goto 2\nundo\n", "{Sound.} 1... 24-20 {RISKY: | Sharp.}"},
};

TEST_EACH(an_edit_keeps_the_notes_and_the_tags_true, COUNT_OF(edits))
{
    assert_contains(edited(CLUB, edits[row].script), edits[row].saved);
}

/* Of the largest program that has ended so far. */
static long peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss / 1024;
}

/* A copy of the game for each edit would take 200 MB. */
TEST(memory_grows_with_the_edits_and_not_with_the_game)
{
    write_file("large.pdn", formatted("{%0*d} 1. 11-15 23-19 *\n", 1 << 20, 0));
    const char *script = "load large.pdn\n";
    with_friend("checkers", script);
    const long unedited = peak_megabytes();
    for (int i = 0; i < 200; i++)
        script = formatted("%scomment Take %d.\n", script, i);
    ck_assert_int_eq(occurrences(with_friend("checkers", script), "Replaced the comment"), 199);
    ck_assert_int_lt(peak_megabytes() - unedited, 50);
}

TEST(the_history_has_no_end)
{
    struct buffer script = {0};
    for (int i = 0; i < 2 * 300; i++) {
        const char *line = i < 300 ? formatted("comment take %d\n", i) : "undo\n";
        buffer_add(&script, line, strlen(line));
    }
    ck_assert_str_eq(edited(CLUB, script.bytes), edited(CLUB, ""));
    buffer_free(&script);
}

static const struct {
    const char *first, *second, *merged;
} merges[] = {
    {"1. 11-15! *", "1. 11-15?? *", "11-15! $4"},
    {"1. 11-15 $14 *", "1. 11-15? $14 $17 *", "11-15 $14 $2 $17 "},
    {"1. 11-15! *", "1. 11-15 $1 *", "11-15! *"},
    {"1. 11-15 {not good} *", "1. 11-15 {good} *", "{not good | good}"},
    {"1. 11-15 {wins} *", "1. 11-15 {wins nothing} *", "{wins | wins nothing}"},
    {"1. 11-15 {a|b} *", "1. 11-15 {a|b} *", "{a|b}"},
    {"[Black \"Jo Ann\"] [White \"Ben\"] 1. 11-15 *", "[Black \"Ann\"] [White \"Ben\"] 1. 11-15 *",
     "{Jo Ann v Ben. | Ann v Ben.}"},
    {"[Black \"A. Long\"] [White \"Cy\"] 1. 11-15 *", "[Black \"Long\"] [White \"Cy\"] 1. 11-15 *",
     "{A. Long v Cy. | Long v Cy.}"},
};

TEST_EACH(a_merge_keeps_every_mark_and_comment, COUNT_OF(merges))
{
    write_file("f.pdn", formatted("%s\n\n%s\n", merges[row].first, merges[row].second));
    const struct run run = backrank(NULL, "convert", "f.pdn", "--merge", "--to", "pdn");
    assert_contains(flattened(run.out), merges[row].merged);
}

static struct record read_game(const char *pdn)
{
    struct error error;
    struct reader *reader = reader_open_memory(pdn, strlen(pdn), NULL, &error);
    struct reading *reading = reader_next(reader);
    require(reading && reading_accept(reading, &error), "%s", error.message);
    const struct record record = reading_take(reading);
    reader_close(reader);
    return record;
}

static const char *as_pdn(const struct record *record)
{
    FILE *stream = tmpfile();
    record_write(stream, record, FORMAT_PDN);
    return flattened(read_back(stream));
}

static const struct {
    const char *own, *other, *joined[2];
} versions[] = {
    {"1. 11-15 23-19 *", "1. 11-15 22-18 *", {"1. 11-15 23-19 (1... 22-18) *"}},
    {"1. 11-15 {Good} *", "1. 11-15 {Good, I think} *", {"{Good, I think}"}},
    {"1. 11-15 {Good for now} *", "1. 11-15 {Good} *", {"{Good for now}"}},
    {"1. 11-15! {not good} *", "1. 11-15?! {good} *", {"11-15! $6 {not good | good}"}},
    {"1. 11-15 {a | b} *", "1. 11-15 {b c | d} *", {"{a | b c | d}"}},
    {"1. 9-13 {Odd:} (1. 11-15) *", "1. 11-15 ({Odd:} 1. 9-13) *", {"1. 9-13 {Odd:} (1. 11-15) %"}},
    {"[PlyCount \"1\"] [Termination \"abandoned\"] 1. 11-15 *",
     "[PlyCount \"2\"] [Termination \"normal\"] 1. 11-15 23-19 1-0",
     {"[Result \"1-0\"] [PlyCount \"2\"] [Termination \"normal\"]",
      "{Another version has Termination \"abandoned\".} 1... 23-19"}},
    {"1. 11-15 1-0",
     "1. 11-15 23-19 *",
     {"1. 11-15 {Another version has Result \"black\".} 1... 23-19 *"}},
    {"1. 11-15 1-0",
     "1. 11-15 0-1",
     {"[Result \"1-0\"]", "1. 11-15 {Another version has Result \"white\".}"}},
    {"1. 11-15 *", "1. 9-13 1-0", {"(1. 9-13 {Another version has Result \"black\".}) *"}},
    {"[Event \"A\"] [Black \"Ann\"] 1. 11-15 *",
     "[Event \"B\"] [Black \"Jo\"] [Site \"C\"] 1. 11-15 *",
     {"[Event \"A\"] [Site \"C\"]",
      "{Another version has Black \"Jo\". | Another version has Event \"B\".}"}},
};

TEST_EACH(two_versions_are_joined_once, COUNT_OF(versions))
{
    struct record record = read_game(versions[row].own);
    struct record other = read_game(versions[row].other);
    struct record own = read_game(versions[row].own);
    struct error error;
    ck_assert(record_join(&record, &other, &error));
    const char *joined = as_pdn(&record);
    for (int i = 0; i < 2 && versions[row].joined[i]; i++)
        assert_contains(joined, versions[row].joined[i]);
    ck_assert(record_join(&record, &other, &error) && record_join(&record, &own, &error));
    ck_assert_str_eq(as_pdn(&record), joined);
    record_free(&record);
    record_free(&other);
    record_free(&own);
}

TEST(a_record_is_replaced_with_the_cursor_on_its_line)
{
    struct record other = read_game("[Site \"Leeds\"] 1. 9-13 (1. 11-15 {x} 23-19 2. 9-14) 1-0");
    struct session session;
    struct error error;
    session_adopt(&session, read_game(CLUB));
    const char *before = as_pdn(&session.record);
    const struct node *shared = session.nodes[2];
    ck_assert(session_visit_ply(&session, 3, &error));
    ck_assert_uint_eq(session.changes, 0);

    ck_assert(session_replace_record(&session, "the revert", &other, &error));
    ck_assert_str_eq(as_pdn(&session.record), as_pdn(&other));
    ck_assert(session.cursor == shared && session.in_variation && session.tip->ply == 3);
    const uint64_t changes = session.changes;
    ck_assert_uint_gt(changes, 0);

    ck_assert_str_eq(session_edit_to_undo(&session), "the revert");
    session_undo_edit(&session);
    ck_assert_str_eq(as_pdn(&session.record), before);
    ck_assert(session.cursor->ply == 3 && !session.in_variation && session.changes > changes);
    session_free(&session);
    record_free(&other);
}

TEST(a_game_from_another_start_is_no_version)
{
    struct record other = read_game("[FEN \"B:W32:B1\"] 1. 1-5 *");
    struct session session;
    struct error error;
    session_adopt(&session, read_game(CLUB));
    const char *before = as_pdn(&session.record);
    ck_assert(!session_replace_record(&session, "the revert", &other, &error));
    ck_assert(!record_join(&session.record, &other, &error));
    assert_contains(error.message, "another position");
    ck_assert_str_eq(as_pdn(&session.record), before);
    ck_assert_ptr_null(session_edit_to_undo(&session));
    session_free(&session);
    record_free(&other);
}
