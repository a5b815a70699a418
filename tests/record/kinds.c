/* Each kind of file in as-written, with other contents and in both games; and its near misses. */
#include "read.h"

#define BT "[Variant \"Breakthrough\"]\n"
#define SMALL "1p1p/4/1P2/P3"

struct sample {
    const char *text;
    const char *outline;
};

static const struct sample samples[] = {
    /* Numbers that part and join games */
    {"0. e2-e3 e7-e6\n1. d2-d3 d7-d6\n0. a2-a3 a7-a6\n1. b2-b3",
     "e2-e3 e7-e6 d2-d3 d7-d6 | a2-a3 a7-a6 b2-b3"},
    {"1. 9-13 22-18 2. 6-9 1. 11-15 23-19", "9-13 22-18 6-9 | 11-15 23-19"},
    {"1. 9-13 22-18 2. 6-9 (1. 11-15) 25-22", "9-13 22-18 6-9 25-22 ~move-number"},
    {"1 e2-e3 e7-e6 2 d2-d3 1 a2-a3", "e2-e3 e7-e6 d2-d3 | a2-a3"},
    /* Numbers that count games */
    {"1. 9-13 21-17 5-9\n2. 9-13 21-17 6-9\n3. 10-14 22-18 11-15",
     "9-13 21-17 5-9 ~layout | 9-13 21-17 6-9 | 10-14 22-18 11-15"},
    {"id,moves,result\n1001,\"e2-e3 e7-e6 d2-d3\",1-0\n1002,\"a2-a3\",*",
     "e2-e3 e7-e6 d2-d3 =white ~title ~layout | a2-a3"},
    {"g1\tAda\t9-13 22-18 6-9\ng2\tBen\t9-14 22-18\ng3\tCy\t9-14 9-13",
     "9-13 22-18 6-9 ~layout | 9-14 22-18 | 9-14 !no-piece@3:12"},
    {"9-13 21-17 5-9\n2,9-13 21-17 6-9", "9-13 21-17 5-9 ~layout | 9-13 21-17 6-9"},
    {"1) 9-13 22-18\n\n2) 11-15 23-19 8-11", "9-13 22-18 ~layout | 11-15 23-19 8-11"},
    {"1. 11-15 23-19 8-11 22-17\n2. 9-13 17-14", "11-15 23-19 8-11 22-17 9-13 17-14 ~move-number"},
    {"1. a2-a3 a7-a6 b2-b3 b7-b6\n3. c2-c3 c7-c6", "a2-a3 a7-a6 b2-b3 b7-b6 c2-c3 c7-c6"},
    {"1. 9-13 22-18\n2. 9-14 22-17", "9-13 22-18 !no-piece@2:4"},
    /* Numbers that are wrong, and those that only count in another way */
    {"1. e2-e3 e7-e6 3. d2-d3 d7-d6 4. a2-a3", "e2-e3 e7-e6 d2-d3 d7-d6 a2-a3 ~move-number"},
    {"1. e2-e3 e7-e6 8. d2-d3 d7-d6 3. a2-a3", "e2-e3 e7-e6 d2-d3 d7-d6 a2-a3 ~move-number"},
    {"5. 11-15 23-19", "11-15 23-19 ~move-number"},
    {"1. e2-e3 2. e7-e6 3. d2-d3 4. d7-d6", "e2-e3 e7-e6 d2-d3 d7-d6"},
    {"[FEN \"W:W22,30:B1,5\"] 1. 22-18 5-9 2. 30-26", "22-18 5-9 30-26"},
    {"[FEN \"W:W22,30:B1,5\"] 45... 22-18 46. 5-9 30-26", "22-18 5-9 30-26"},
    /* Numbers that order the moves */
    {"1. a2-a3 a7-a6   3. a4-a5 b7-b6 1-0\n2. a3-a4 h7-h6",
     "a2-a3 a7-a6 a3-a4 h7-h6 a4-a5 b7-b6 =white ~layout"},
    {"1. a2-a3 a7-a6\t3. b2-b3 b7-b6\t5. c2-c3\n2. a3-a4 h7-h6\t4. b3-b4 h6-h5\n\n1. e2-e3",
     "a2-a3 a7-a6 a3-a4 h7-h6 b2-b3 b7-b6 b3-b4 h6-h5 c2-c3 ~layout | e2-e3"},
    {"1. a2-a3 a7-a6 3. a3-a4 h7-h6 2. a4-a5",
     "a2-a3 a7-a6 a3-a4 h7-h6 a4-a5 ~move-number ~move-number"},
    /* Tables */
    {BT "1 e2-e3 e7-e6 2 d2-d3 (2 a2-a3 a7-a6 3 b2-b3) d7-d6", "e2-e3 e7-e6 d2-d3 d7-d6"},
    {"1. 11-15 22 18-14", "11-15 !bad-notation@1:10"},
    {"No\tWhite\tBlack\n1\te2-e3\te7-e6\n2\td2-d3\t\n", "e2-e3 e7-e6 d2-d3 ~title"},
    {"\"no\";\"w\";\"b\"\n\"1\";\"e2-e3\";\"e7-e6\"\n\"2\";\"d2-d3\";\"\"\n;;\n",
     "e2-e3 e7-e6 d2-d3 ~title"},
    {"1 ; 9-13 ; 22-18\n2 ; 6-9 ; 1-0", "9-13 22-18 6-9 =black"},
    {"1,\"9-13\",\"22-18\"\n3,6-9,25-22\n4,,\n", "9-13 22-18 6-9 25-22 ~move-number"},
    {"1,9-13,22-18,1-0\n\nno,black,white\n1,11-15,23-19", "9-13 22-18 =black ~title | 11-15 23-19"},
    {",1.0,9-13,22-18\n,2.0,6-9,\n", "9-13 22-18 6-9"},
    {"1,Nov-15,22-18", "none !bad-notation@1:3"},
    /* Blocks with no numbers */
    {"e2-e3\ne7-e6\nd2-d3\n\na2-a3\na7-a6\n1-0\n",
     "e2-e3 e7-e6 d2-d3 ~layout | a2-a3 a7-a6 =white ~layout"},
    {"9-13\n\n22-18\n\n6-9\n", "9-13 22-18 6-9 ~layout"},
    {"9-13\n10-14\n11-15", "9-13 | 10-14 | 11-15"},
    {"a2-a3\th7-h6\tb3-b4 1-0\na7-a6\tb2-b3\na3-a4\th6-h5\nGame two\ne2-e3 e7-e6",
     "a2-a3 a7-a6 a3-a4 h7-h6 b2-b3 h6-h5 b3-b4 =white ~title ~layout | e2-e3 e7-e6"},
    {"11-15 15x22\n22-18 25x18", "11-15 22-18 15x22 25x18 ~layout"},
    {"11-15  22-18  15x22\n25x18  8-11", "11-15 22-18 15x22 25x18 8-11 ~layout"},
    {"11-15 22-18\n22-18 11-15", "11-15 22-18 | none !not-your-piece@2:1"},
    {"11-15   8-11\n23-19-A 22-17\n\nA-Or 22-18.\n", "11-15 23-19 8-11 22-17 ~unplayed ~layout"},
    {"e2e3e7e6 d2d3d7d6\na2a3a7a6", "e2-e3 e7-e6 d2-d3 d7-d6 | a2-a3 a7-a6"},
    {"[FEN \"W:W29:B1,11,18,25\"] a1c3e5g7", "29x22x15x8"},
    /* Labels */
    {"Round 1, Ada v Ben: e2-e3 e7-e6\nRound 2: d2-d3", "e2-e3 e7-e6 ~prose | d2-d3 ~prose"},
    {"Game 1: 1. 9-13 22-18\n2. 6-9\nGame 2: 1. 11-15 0-1\nGame 3: 1. 9-14",
     "9-13 22-18 6-9 ~prose | 11-15 =white ~prose | 9-14 ~prose"},
    {"Opening: 11-15 23-19\n1. 11-15 23-19 2. 8-11", "11-15 23-19 8-11 ~unplayed"},
    {"solution: 11-15 23-19\ngame: checkers\nname: x\ngoal: draw", "none"},
    {"Ballot 1: 11-15\n12: 9-13 22-18", "11-15 ~prose | 9-13 22-18 ~prose"},
    {"Score: 3-2\n11-15", "11-15 ~unplayed"},
    /* Positions */
    {SMALL " w\n1. b2-b3 d4-d3\n\n" SMALL " b\nBlack to play\n1... b4-a3",
     "b2-b3 d4-d3 | b4-a3 ~prose"},
    {"Problem 1: W:W22,30:B1,5\nSolution: 1. 22-18 5-9\n", "22-18 5-9 ~prose ~prose"},
    {"B:W22,30:B1,10\n10-14", "none | 10-14 ~layout"},
    {"B:W22,30:B1,10 |\n10-14", "none | 10-14"},
    {"White: a2, b3 and c4.\nBlack: c7, h8\nBlack to move and win in 9.\n1... c7-c6 2. c4-c5",
     "c7-c6 c4-c5"},
    {"White to play. Red men on 1 5, kings on 14; White 21 K30. 1. 21-17 14x21\n\n"
     "No. 2: Black - 9. White - K1, 30. Black to play\n9-14",
     "21-17 14x21 | 9-14 ~prose"},
    {"Black: 1, 5. White: 21\n1. 21-17", "21-17"},
    {"Black 3, White 2\n1. 11-15", "11-15 ~unplayed"},
    {"Black: 1, 5. White: 5, 21. White to play", "unreadable !bad-position@1:1"},
    {"W: Ben\n1. 11-15", "unreadable !bad-position@1:1 | 11-15"},
    {BT "/FEN \"" SMALL " b\"/ 1... b4-a3 *\n/FEN \"W:W22:B1\"/ 22-18", "b4-a3 | 22-18"},
    {"1. 11-15 /FEN \"W:W22:B1\"/ 22-18", "unreadable !bad-position@1:10"},
    {"[FEN \"" SMALL " ?\"] b4-a3", "b4-a3"},
    {"[FEN \"?:W22:B1\"] 1-5", "1-5"},
    {"[FEN \"?:W22:B1\"] *", "unreadable !bad-position@1:1"},
    {"W:W22:B1:H3:F40. | 22-18", "22-18"},
    {"[FEN \"W:B3,K9.\"] *", "none =black ~position"},
    {"W:W22:B1 bm 22-18; c0 \"only\";\n" SMALL " w;\n" SMALL " w; | b2-b3",
     "none ~unplayed | none | b2-b3"},
    {SMALL " w b2-b3;", "unreadable !bad-position@1:1"},
    /* Who begins */
    {"1. a7-a6 a2-a3 2. b7-b6 b2-b3", "a7-a6 a2-a3 b7-b6 b2-b3 ~first-mover"},
    {"a7-a6 a2-a3 b7-b6", "none !not-your-piece@1:1"},
    {"[GameType \"21,W\"][FEN \"W:W1,5:B22,30\"] 5-9 22-18", "5-9 22-18 ~first-mover"},
    {"[GameType \"21,W\"][FEN \"W:W9:B22\"] 9-13 22-18", "9-13 22-18 ~first-mover"},
    {"[GameType \"21,W\"][FEN \"W:W22:B9\"] 22-18", "22-18 ~first-mover"},
    /* A GameType's board */
    {"[GameType \"21,B,8,8,N0,1\"] 9-13", "9-13"},
    {"[GameType \"21,B,8,8,A0,0\"] c3-d4", "11-15 ~turned"},
    {"[GameType \"21,B,8,8,N2,0\"] 9-13", "9-13"},
    {"[GameType \"21,B,8,8,N2,0\"] 22-18", "unreadable !other-game@1:1"},
    {"[GameType \"21,B,8,8,N0,0\"] 9-13", "unreadable !other-game@1:1"},
    {"[GameType \"21,B,8,8,N3,1\"][FEN \"B:WK1:BK32\"] 32-27", "unreadable !other-game@1:1"},
    {"[GameType \"21,B,10,10,N1,0\"] 9-13", "unreadable !other-game@1:1"},
    /* Results */
    {BT "1. e2-e3 {White has resigned.} 1-0", "e2-e3 =white ~result"},
    {"[Black \"Ada Lee\"][Termination \"Lee won on time\"] 11-15 0-1", "11-15 =white ~result"},
    {"1. 11-15 {Red wins} 1-0", "11-15 =black"},
    {"1. 11-15 {White wins} 23-19 1-0", "11-15 23-19 =black"},
    {"[Result \"White\"] 1. c3-d4 {Black resigns}", "11-15 =black ~turned"},
    {BT "1. e2-e3 0-0", "e2-e3 ~result"},
    {"[Site \"Breakthrough club\"] 1-0\n[Event \"Checkers night\"] 1-0",
     "none =white | none =black"},
    /* Text among the moves */
    {"1. e2-e3 ; not e2-d3\n; nor this\ne7-e6; 2. d2-d3", "e2-e3 e7-e6 d2-d3 ~unplayed"},
    {"1. e2-e3 e7-e6\nWhite should now try d2-d3.\n2. a2-a3\nGame of 3 May\n",
     "e2-e3 e7-e6 a2-a3 ~unplayed ~prose"},
    {"1. 9-13 22-18 2. 6-9 25-22 though 1-6 wins\n3. 2-6",
     "9-13 22-18 6-9 25-22 2-6 ~prose ~unplayed"},
    {"[Event \"x\"]\nWith 9-13 for once\n1. 9-13 Old\nEdinburgh 22-18",
     "9-13 22-18 ~unplayed ~prose"},
    {"1. e2-e3 [White is\nbetter] e7-e6 [2 or d7-d6]\n[Black resigns]\n",
     "e2-e3 e7-e6 ~prose ~prose ~unplayed ~prose"},
    {"1. 9-13 22-18\nWell-known: 6-9 is second-best\n2. 5-9", "9-13 22-18 5-9 ~unplayed"},
    {"[White \"Ada\"] 1. e2-e3 [White is better] e7-e6", "e2-e3 e7-e6 ~prose"},
    {"e2-e3 [diagram] e7-e6", "e2-e3 e7-e6 ~prose"},
    {"1. e2-e3 [see\n[Event \"x\"] 9-13", "unreadable ~prose !bad-comment@1:10 | 9-13"},
    {"1. e2-e3 {as in\n[A \"1\"]\n[B \"2\"]} e7-e6", "e2-e3 e7-e6 ~unplayed"},
    {"1. e2-e3 {open\n[A \"1\"]\n1. 9-13 {shut}", "unreadable !bad-comment@1:10 | 9-13"},
    {"1. e2-e3 (a) e7-e6 B 1-0\n\n(a) Or\nd2-d3 first.\nB) Fine.", "e2-e3 e7-e6 =white ~unplayed"},
    {"1. e2-e3 C e7-e6 A quiet move", "e2-e3 e7-e6 ~prose ~prose"},
    {"11-15, 23-19--A, 8-11\nA--Or 22-18.\n9-13", "11-15 23-19 8-11 ~unplayed | 9-13"},
    {"1. e2-e3\u00b1 e7-e6 -/+ 2. *d2-d3!= \u221e", "e2-e3 e7-e6 d2-d3"},
    {"1. 9-13 22-18\n--------\n1. 9-14", "9-13 22-18 ~title | 9-14"},
    {"\u202a1.\u202c \u2066e2\u200e-e3\u2069 \u200fe7-e6", "e2-e3 e7-e6"},
    {"\u200e[FEN \"\u200eW:W22:B1\"]\n22-18", "22-18"},
    /* Tags */
    {BT "[Round \"1\"]\n" BT "1. e2-e3", "e2-e3"},
    {"[A \"1\"]\n[B \"1\"]\n\n[B \"2\"]\n9-13", "none | 9-13"},
    {"[Event One]\n1. e2-e3\n\n[White Ada]\n1. 9-13 *\n[Event Three]\n9-14", "e2-e3 | 9-13 | 9-14"},
    {"[My openings]\n9-13\n9-14", "9-13 ~title | 9-14"},
    /* Other formats */
    {"{\n\n  players: {white: Ada},\n  game: breakthrough, moves: [e2-e3]}", "e2-e3"},
    {"{\"event\": \"x\", \"game\": \"breakthrough\"}", "none ~unknown-key"},
    {"{Note: a comment}\n1. 9-13", "9-13"},
    {"(;FF[4]GM[40]C[\n1. 11-15\n])", "!no-game"},
    {"<html><pre>\n1. 11-15 *\n</pre>", "11-15 ~title ~title"},
    {"1. e4 e5 2. Nf3", "unreadable !other-game@1:13"},
};

TEST_EACH(each_kind_is_read, COUNT_OF(samples))
{
    ck_assert_str_eq(outline(samples[row].text), samples[row].outline);
}

static const struct sample records[] = {
    {BT "[P1 \"Ada\"][P2 \"Ben\"] e2-e3", "{white: \"Ada\", black: \"Ben\"}"},
    {"[Light \"Ben\"][Dark \"Ada\"] 9-13", "{black: \"Ada\", white: \"Ben\"}"},
    {"[P1 \"Ada\"][P2 \"Ben\"] c3-d4", "{black: \"Ada\", white: \"Ben\"}"},
    {"[Red \"Ada\"][White \"Ben\"] c3-d4", "{black: \"Ada\", white: \"Ben\"}"},
    {"[White \"Ada\"][Black \"Ben\"][GameType \"21,W\"] c3-d4", "{black: \"Ada\", white: \"Ben\"}"},
    {"[White \"Ben\"][Black \"Ada\"][GameType \"21,W\"][FEN \"W:W22:B9\"] 22-18",
     "{black: \"Ada\", white: \"Ben\"}"},
    {"[White \"\u200fAda\"] 9-13", "white: \"\u200fAda\""},
    {"1. \u200e9-13 {one\n\u200ftwo}", "one\\n\u200ftwo"},
    {"1. *e2-e3 e7-e6", "move: e2-e3\n    mark: \"*\""},
    {"1. e2-e3 +/- e7-e6", "mark: \"+/-\""},
    {"1. e2-e3 A e7-e6\nA. One\ntwo B\n\nB. Three",
     "move: e2-e3\n    comment: \"One two B\\nB. Three\""},
    {"1. e2-e3 (d2-d3) {Then} e7-e6", "preface: \"Then\""},
    {"1. e2-e3 (d2-d3) {Last}", "comment: \"Last\""},
    {"First: e2-e3 e7-e6", "comment: \"First:\""},
    {SMALL " w id \"4\";", "Operations: \"id \\\"4\\\";\""},
};

TEST_EACH(each_kind_keeps_what_it_says, COUNT_OF(records))
{
    assert_contains(rewritten(records[row].text, FORMAT_YAML), records[row].outline);
}

static const struct sample strict_samples[] = {
    {"1. e2-e3 e7-e6 3. d2-d3", "unreadable !move-number@1:19"},
    {"1. a7-a6 a2-a3 2. b7-b6 b2-b3", "none !not-your-piece@1:4"},
    {"1. 9-13 [see figure] 22-18", "9-13 !bad-notation@1:9"},
    {"[FEN \"W:B3\"]", "unreadable !bad-position@1:1"},
    {"1. 9-13 ; fine\n22-18 =", "9-13 22-18"},
};

TEST_EACH(a_strict_reading_does_not_guess, COUNT_OF(strict_samples))
{
    const char *text = strict_samples[row].text;
    ck_assert_str_eq(outline_bytes(text, strlen(text), &(struct reader_options){.strict = true}),
                     strict_samples[row].outline);
}

static const struct sample literal_samples[] = {
    {"9-13\n22-18", "9-13 | none !not-your-piece@2:1"},
    {"W:W22:B1\n1. 9-13", "none | 9-13"},
    {"1. 9-13 5. 22-18 ; 6-9", "9-13 22-18 6-9"},
    {"a7-a6 a2-a3 b7-b6 b2-b3", "none !not-your-piece@1:1"},
    {"e2e3e7e6", "none !bad-notation@1:1"},
    {"9-13 = 22-18", "9-13 !bad-notation@1:6"},
    {"B:W14", "unreadable !bad-position@1:1"},
};

TEST_EACH(from_lines_makes_none_of_these_allowances, COUNT_OF(literal_samples))
{
    const char *text = literal_samples[row].text;
    const struct reader_options options = {.format = FORMAT_LINES};
    ck_assert_str_eq(outline_bytes(text, strlen(text), &options), literal_samples[row].outline);
}

static const struct sample messages[] = {
    {"(;GM[1])", "the file is SGF"},
    {"<?xml version=\"1.0\"?>\n<games/>", "the file is XML"},
    {"\x89PNG\r\n", "a PNG picture"},
    {"Moves\nfirst 11-15, then 22-18", "In line 2, '11-15"},
    {"1,15-Nov,22-18", "spreadsheet"},
    {"[FEN \"?:W22:B1\"]", "does not give the side to move"},
    {"1. e4 e5 2. Nf3", "chess"},
    {"<description>\n11-15 is common.\n<setup>\nblack_first\n<moves>\n11-15;\n", "Raven"},
    {"<setup>\nwhite_first\n<moves>\n22-18;\n", "Raven"},
    {"[GameType \"21,B,8,8,N2,0\"] 22-18", "another corner (N2)"},
    {"1. 11-15 (/FEN \"B:W22:B1\"/ 1-5)", "a new position within the game"},
};

TEST_EACH(a_refusal_names_its_cause, COUNT_OF(messages))
{
    assert_contains(first_error(messages[row].text), messages[row].outline);
}
