/* YAML and JSON as people and programs write them. */
#include "read.h"

#define CHECKERS "game: checkers\n"

static const struct {
    const char *text;
    const char *outline;
    const char *written; /* a part of it, as YAML */
} habits[] = {
    /* Signs that YAML has its own use for */
    {CHECKERS "moves:\n- move: 11-15\n  mark: !?\n", "11-15", "mark: \"!?\""},
    {CHECKERS "moves:\n- mark: !! # best\n  move: 11-15\n", "11-15", "mark: \"!!\""},
    {CHECKERS "moves:\n- move: 11-15\n  mark: ?", "11-15", "mark: \"?\""},
    {CHECKERS "moves: [{move: 11-15, mark: !}, {mark: ?!, move: 22-18}, {move: 15x22, mark: *}]",
     "11-15 22-18 15x22", "mark: \"?!\""},
    {CHECKERS "moves: [11-15?, 22-18 !?, 15x22!]\nresult: *", "11-15 22-18 15x22", "mark: \"!?\""},
    {CHECKERS "tags: {Round: ?, Site: *}", "none", "{Round: \"?\", Site: \"*\"}"},
    {CHECKERS "comment: ! then ? \\ud83d\\ude00", "none", "\"! then ? \\\\ud83d\\\\ude00\""},
    {CHECKERS "comment: |\n  mark: ! or ?\n", "none", "\"mark: ! or ?\\n\""},
    {CHECKERS "comment: \"\xef\xb7\x90 ! \"", "none", "\"\xef\xb7\x90 ! \""},
    {CHECKERS "moves: [{move: 11-15, mark: !!}, 9-13]", "11-15 !not-your-piece@2:34", NULL},
    {CHECKERS "comment: !!str 12", "none", "comment: \"12\""},
    {CHECKERS "comment: !important move", "none", "comment: \"!important move\""},
    {CHECKERS "comment: !!great\n  shot ?", "none", "comment: \"!!great shot ?\""},
    {CHECKERS "comment: !?risky", "none", "comment: \"!?risky\""},
    {CHECKERS "moves: [{comment: !100%25, move: 11-15}]", "11-15", "!100%25"},
    {CHECKERS "comment: !mine \"quoted\"", "none ~yaml-tag", "comment: \"quoted\""},
    {CHECKERS "moves: !mine [11-15]", "11-15 ~yaml-tag", NULL},
    /* Tabs of any usual width */
    {CHECKERS "moves:\n\t- move: 11-15\n\t\tcomment: a\n\t- 22-18", "11-15 22-18",
     "comment: \"a\""},
    {CHECKERS "moves:\n  - move: 11-15\n\tcomment: a", "11-15", "comment: \"a\""},
    /* JSON and YAML in braces */
    {"{\n  game: breakthrough,\n  moves: [e2-e3,\n    d7-d6]\n}\n", "e2-e3 d7-d6", NULL},
    {"{\n\t\"id\": 7,\n\t\"game\": \"checkers\",\n\t\"moves\": \"9-13\"\n}", "9-13 ~unknown-key",
     NULL},
    {"{\"game\":\"checkers\",\"moves\":[\"9-13\"]}\n{\"game\":\"breakthrough\"}\n", "9-13 | none",
     NULL},
    {"{\n \"game\": \"checkers\"\n}\n\n{\n \"game\": \"checkers\", \"moves\": [\"1-5\"]\n}\n",
     "none | none !occupied@6:33", NULL},
    {"[\n {\"game\": \"checkers\", \"moves\": [\"9-13\"]},\n {\"game\": \"breakthrough\"}, 7\n]",
     "9-13 | none | unreadable !bad-value@3:28", NULL},
    {"- game: checkers\n  moves: [9-13]\n- game: checkers\n---\n" CHECKERS, "9-13 | none | none",
     NULL},
    {"{\"game\": \"checkers\", \"comment\": \"\\ud83d\\ude00 \\u00e9 \\/ \\\\ud83d\\\\ude00\"}",
     "none", "\"\U0001f600 \u00e9 / \\\\ud83d\\\\ude00\""},
    {"{\"game\": \"checkers\", \"comment\": \"\\ud83d\\ude00\", \"moves\": \"1-5\"}",
     "none !occupied@1:59", NULL},
};

TEST_EACH(each_habit_is_read, COUNT_OF(habits))
{
    ck_assert_str_eq(outline(habits[row].text), habits[row].outline);
    if (habits[row].written != NULL)
        assert_contains(rewritten(habits[row].text, FORMAT_YAML), habits[row].written);
}

static const struct {
    const char *text;
    bool has_comment;
} remarks[] = {
    {CHECKERS "comment: \"# 1\"\ntags: {A: 'b # c', D: e#f}\n", false},
    {"%YAML 1.1\n---\n" CHECKERS "comment: |\n  # 1\n...\n", false},
    {"game: checkers # ours\nmoves: []", true},
    {CHECKERS "comment: Game #3", true},
    {CHECKERS "comment: | # ours\n  text", true},
    {CHECKERS "moves: [11-15, # ours\n 22-18]", true},
    {"--- # ours\n" CHECKERS, true},
    {CHECKERS "---\n# ours\n" CHECKERS, true},
    {CHECKERS "---\n~ # ours\n", true},
    {CHECKERS "...\n# the end\n", true},
    {"- game: checkers\n- game: checkers # ours", true},
};

TEST_EACH(a_comment_is_noticed_wherever_it_stands, COUNT_OF(remarks))
{
    struct error error;
    const char *text = remarks[row].text;
    struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;)
        ck_assert_int_eq(reading->status, READING_LEGAL);
    ck_assert_uint_eq(reader_losses(reader), remarks[row].has_comment ? LOSS_COMMENT : 0);
    reader_close(reader);
}

TEST(unknown_keys_are_kept_at_every_level)
{
    const char *text = "format: 1\n" CHECKERS "players: {black: \"Ada\", referee: \"Cy Young\"}\n"
                       "moves:\n  - move: 11-15\n    clock: {left: 1.5, flag: false}\n"
                       "    variations:\n      - - move: 9-13\n          seen:\n"
                       "            - {by: Ben}\n"
                       "result: unfinished\ncomputer: {level: easy, side: white, book: off}\n"
                       "\"my key\": [-3, \"010\", null]\n";
    ck_assert_str_eq(rewritten(text, FORMAT_YAML), text);
}

TEST(a_long_unknown_key_is_kept)
{
    const char *key = repeated("", "k", 2000, "");
    const char *yaml = rewritten(
        formatted(CHECKERS "? %s\n: 1\nmoves: [{move: 11-15, ? %s: 2}]", key, key), FORMAT_YAML);
    ck_assert_int_eq(occurrences(yaml, key), 2);
    ck_assert_str_eq(rewritten(yaml, FORMAT_YAML), yaml);
}
