/* `explain`, `hint` and `review`, as programs. */
#include "fixture.h"

/* Black leaves an intruder alone, and loses at once. */
#define START "pppppppp/3P4/8/8/8/8/8/PPPPPPPP b"
#define GAME                                                                                       \
    "game: breakthrough\nposition: \"" START "\"\nmoves:\n"                                        \
    "  - {move: a8-a7, comment: \"Mine.\", variations: [[h8-h7]]}\n"                               \
    "  - {move: d7xc8, mark: \"!\"}\n"
#define ILLEGAL "game: checkers\nmoves: [11-19]\n"
#define OPENING "game: checkers\nmoves: [11-15]\n"

TEST(explain_marks_the_squares_it_speaks_of)
{
    const struct run run = backrank(NULL, "explain", "--position", START);
    assert_status(run, 0);
    assert_contains(run.out, "!(w)!");
    assert_contains(run.out, "Black to move.\n");
    assert_contains(run.out, "White has an intruder on d7");
}

TEST(explain_has_json)
{
    share_tables();
    const struct run run = backrank(NULL, "explain", "--position", SHOT, "--json");
    assert_status(run, 0);
    assert_contains(run.out, "{\"kind\":\"shot\",\"side\":\"black\",\"squares\":[\"16\",\"11\"],"
                             "\"text\":\"Black has a shot.");
    ck_assert_int_eq(occurrences(run.out, "\n"), 1);
}

TEST(explain_invents_nothing)
{
    assert_contains(backrank(NULL, "explain", "--game", "breakthrough", "--time", NO_TIME).out,
                    "Nothing stands out. Play may go ");
    assert_contains(backrank(NULL, "explain", "--position", "P7/7p/8/8/8/8/8/8 b").out,
                    "White wins");
    assert_status(backrank(NULL, "explain", "--position", "W:W1:B1"), 1);
    assert_status(backrank(NULL, "explain"), 2);
}

TEST(hint_gives_a_move_and_its_reason)
{
    share_tables();
    ck_assert_str_eq(backrank(NULL, "hint", "--position", SHOT, "--nodes=20k").out,
                     "11-16 gives one man and takes two: 20x11 8x15x24. Idea: shot.\n");
    const struct run run = backrank(NULL, "hint", "--position", SHOT, "--nodes=20k", "--json");
    assert_status(run, 0);
    assert_contains(run.out, "\"move\":\"11-16\",\"ideas\":[\"gain\",\"shot\"],\"text\":\"11-16 ");
}

TEST(hint_has_no_move_for_a_finished_game_and_refuses_bad_input)
{
    const struct run run = backrank(NULL, "hint", "--position", "P7/7p/8/8/8/8/8/8 b", "--json");
    assert_contains(run.out, "\"move\":null,\"ideas\":[],\"text\":\"White wins");
    assert_status(backrank(NULL, "hint", "--position", "W:W1:B1"), 1);
    assert_status(backrank(NULL, "hint", "--game=breakthrough", "--nodes=0"), 2);
    assert_status(backrank(NULL, "hint"), 2);
}

TEST(review_names_the_turning_point)
{
    const struct run run = backrank(GAME, "review", "-", "--nodes", "5k");
    assert_status(run, 0);
    assert_contains(run.out, "1... a8-a7??  blunder, and the turning point\n");
    assert_contains(run.out, "to a forced loss. It allows d7");
    assert_contains(run.out, "White wins |######\n");
    assert_contains(run.out, "Black: 0 good, 0 inaccuracies, 0 mistakes, 1 blunder.\n");
}

TEST(review_has_json_that_repeats_on_any_number_of_jobs)
{
    const struct run run = backrank(GAME, "review", "-", "--nodes=5k", "--json", "--jobs=1");
    assert_contains(run.out, "\"turning_point\":1,\"moves\":[{\"ply\":1,\"side\":\"black\","
                             "\"move\":\"a8-a7\",\"score\":-29998,\"win_in\":-2,\"best\":\"");
    ck_assert_int_eq(occurrences(run.out, "\"verdict\":\"blunder\""), 1);
    ck_assert_int_eq(occurrences(run.out, "\"verdict\":\"good\""), 1);
    ck_assert_str_eq(backrank(GAME, "review", "-", "--nodes=5k", "--json", "--jobs=2").out,
                     run.out);
}

TEST(review_does_not_repeat_itself)
{
    const struct run run =
        backrank("pppppppp/pp1ppppp/2p5/1P6/8/8/P1PPPPPP/PPPPPPPP b | h7-h6 h2-h3 g7-g6\n",
                 "review", "-", "--nodes=20k", "--json");
    ck_assert_int_eq(occurrences(run.out, "Better was c6xb5"), 1);
    assert_contains(run.out, "c6xb5 was still better.");
}

TEST_EACH(annotating_keeps_what_was_there, 2)
{
    const char *path = row == 0 ? "out.yaml" : "out.pdn";
    assert_status(backrank(GAME, "review", "-", "--nodes=5k", "-o", path), 0);
    const char *once = backrank(NULL, "convert", path, "--to", "yaml").out;
    assert_contains(once, "Mine. Review: blunder, and the turning point.");
    assert_contains(once, "mark: \"??\"");
    assert_contains(once, "mark: \"!\"");
    assert_contains(once, "h8-h7");
    assert_contains(once, "xd7");
    assert_status(backrank(NULL, "review", path, "--nodes=5k", "-o", path), 0);
    ck_assert_str_eq(backrank(NULL, "convert", path, "--to", "yaml").out, once);
}

static const char *reviewed(const char *game, const char *nodes, const char *format)
{
    const struct run run = backrank(game, "review", "-", "--nodes", nodes, "--to", format);
    assert_status(run, 0);
    return run.out;
}

TEST_EACH(a_new_review_replaces_the_old_one, 2)
{
    share_tables();
    const char *format = row == 0 ? "yaml" : "pdn";
    const char *game =
        "9-13 22-18 13-17 21x14 10x17 23-19 7-10 26-23 10-14 18x9 5x14 25-21 6-10 23-18\n";
    const char *shallow = reviewed(game, "20", format);
    const char *deep = reviewed(game, "2k", format);
    ck_assert_str_ne(shallow, deep);
    ck_assert_str_eq(reviewed(shallow, "2k", format), deep);
    ck_assert_str_eq(reviewed(deep, "20", format), shallow);
}

#define VERDICT "Review: mistake. White's chances fall from 50% to 30%. "
#define REMEDY "It allows d7-d6. Better was a2-a3, when play may go a7-a6."
#define LINE_END "{The review gives White 50%.}"

/* The notes of a move that is no mistake, before and after a review. */
static const char *const old_notes[][2] = {
    {"? {" VERDICT REMEDY "} (1. a2-a3 a7-a6 " LINE_END ")", ""},
    {"? {Mine. " VERDICT REMEDY " It was late.}", " {Mine. It was late.}"},
    {"? {Review: mistake. White's chances\nfall from 50% to 30%. a2-a3 was\nstill better.}", ""},
    {"? {" VERDICT "The position and the move repeat 3... a2-a3. Oh.}", " {Oh.}"},
    {"? {" VERDICT "It looks fine to me.}", " {It looks fine to me.}"},
    {"? {Review: ask Bo.}", "? {Review: ask Bo.}"},
    {"!? {" VERDICT REMEDY "}", "!?"},
    {"? {Review: mistake, as marked. White's chances fall from 50% to 30%. " REMEDY "}", "?"},
    {"? {" VERDICT REMEDY "} (1. a2-a3 a7-a6)", " (1. a2-a3 a7-a6)"},
    {"? {" VERDICT REMEDY "} (1. a2-a3! a7-a6 " LINE_END ")", " (1. a2-a3! a7-a6 " LINE_END ")"},
    {"? {" VERDICT REMEDY "} (1. a2-a3 " LINE_END " a7-a6)", " (1. a2-a3 " LINE_END " a7-a6)"},
};

TEST_EACH(a_new_review_keeps_what_a_person_wrote, COUNT_OF(old_notes))
{
    const char *head = "[Variant \"Breakthrough\"]\n1. c2-d3";
    const char *before = formatted("%s%s *\n", head, old_notes[row][0]);
    const char *after = formatted("%s%s *\n", head, old_notes[row][1]);
    ck_assert_str_eq(strstr(reviewed(before, "2k", "yaml"), "moves:"),
                     strstr(backrank(after, "convert", "-", "--to", "yaml").out, "moves:"));
}

TEST(a_mark_that_a_review_agrees_with_stays_the_players)
{
    const char *game =
        "game: breakthrough\nposition: \"" START "\"\nmoves: [{move: a8-a7, mark: \"??\"}]\n";
    assert_contains(reviewed(reviewed(game, "2k", "yaml"), "2k", "yaml"),
                    "Review: blunder, as marked");
}

TEST(checkerboard_is_given_the_comment_after_the_better_line)
{
    const char *pdn = reviewed(GAME, "2k", "pdn");
    const char *again = strstr(pdn, ")\n% for CheckerBoard: {Mine. Review: blunder");
    ck_assert_ptr_nonnull(again);
    assert_lacks(again, "(");
    ck_assert_str_eq(backrank(pdn, "convert", "-", "--to", "pdn").out, pdn);
}

TEST(annotating_in_place_loses_no_game)
{
    write_file("all.yaml", OPENING "---\n" GAME "---\n" OPENING);
    assert_status(shell("backrank review all.yaml --number 2 --nodes 5k -o all.yaml"), 0);
    ck_assert_int_eq(occurrences(read_file("all.yaml"), "11-15"), 2);
    ck_assert_int_eq(occurrences(read_file("all.yaml"), "Review:"), 1);

    write_file("bad.yaml", GAME "---\n" ILLEGAL);
    assert_status(shell("backrank review bad.yaml --number 1 --nodes 5k -o bad.yaml"), 1);
    ck_assert_str_eq(read_file("bad.yaml"), GAME "---\n" ILLEGAL);
}

TEST(review_goes_through_an_archive)
{
    share_tables();
    write_file("all.yaml", ILLEGAL "---\n" GAME "---\n" OPENING "---\ngame: checkers\n");
    const struct run run = shell("backrank review all.yaml --nodes 5k");
    assert_status(run, 1);
    assert_contains(run.err, "all.yaml:2:");
    assert_contains(run.out, "Game 2: Breakthrough");
    assert_contains(run.out, "There was no turning point");
    assert_contains(run.out, "There is no move to review.");

    const struct run chosen = shell("backrank review all.yaml --nodes 5k --number 2 --to pdn");
    assert_status(chosen, 0);
    assert_contains(chosen.out, "a8-a7??");
    assert_lacks(chosen.out, "level +");
}

TEST(review_refuses_what_it_cannot_do)
{
    const struct run run = backrank(GAME, "review", "-", "--number", "2");
    assert_status(run, 1);
    assert_contains(run.err, "there is no game 2");
    assert_status(backrank(NULL, "review", "absent.pdn"), 2);
    assert_status(backrank(GAME, "review", "-", "--time", "soon"), 2);
    assert_status(backrank(GAME, "review", "-", "--json", "--to", "pdn"), 2);
    assert_status(backrank(GAME, "review", "-", "-o", "absent/out.pdn"), 2);
}
