/* The spellings of moves and positions that are read, and the reasons for refusing the rest. */
#include "../support/games.h"
#include "../support/support.h"

#include "core/notation.h"
#include "games/games.h"

#define HEAD_ON "7p/8/8/3pp3/3P4/8/8/P7 w"
#define DOUBLE_JUMP "W:W22:B11,18"
#define TWO_PATHS "B:W14,15,22,23:B10"

static const struct {
    const char *start;
    const char *typed;
    const char *meant;
} spellings[] = {
    {"breakthrough", "e2d3", "e2-d3"},
    {"breakthrough", "E2-D3", "e2-d3"},
    {"breakthrough", "e2xd3", "e2-d3"},
    {"breakthrough", "e2–d3", "e2-d3"},
    {"breakthrough", "e2 d3", "e2-d3"},
    {HEAD_ON, "d4e5*", "d4xe5"},
    {HEAD_ON, "d4:e5", "d4xe5"},
    {HEAD_ON, "d4-e5", "d4xe5"},
    {HEAD_ON, "d4×e5", "d4xe5"},
    {"checkers", "11x15", "11-15"},
    {"checkers", "f6-e5", "11-15"},
    {"checkers", "11 – 15", "11-15"},
    {DOUBLE_JUMP, "22x8", "22x15x8"},
    {DOUBLE_JUMP, "22-15-8", "22x15x8"},
    {DOUBLE_JUMP, "22 15 8", "22x15x8"},
    {DOUBLE_JUMP, "22×15×8", "22x15x8"},
    {TWO_PATHS, "10x19x26", "10x19x26"},
    {"B:W14,15,22,23:BK10", "10x17x26x19x10", "10x17x26x19x10"},
};

TEST_EACH(a_move_is_read_in_every_spelling, COUNT_OF(spellings))
{
    struct line line = line_from(spellings[row].start);
    const char *typed = spellings[row].typed;
    struct move move;
    struct error error;
    ck_assert_msg(line_read_move(&line, typed, strlen(typed), &move, &error), "%s", error.message);
    const struct move_name name = move_name(line.game, move);
    ck_assert_str_eq(name.text, spellings[row].meant);
    line_free(&line);
}

static const struct {
    const char *start;
    const char *typed;
    const char *reason;
    const char *told; /* part of the message */
} refusals[] = {
    {"checkers", "11-33", "bad-notation", "9-13"},
    {"checkers", "11-1S", "bad-notation", "11-1S"},
    {"checkers", "11", "bad-notation", "9-13"},
    {"checkers", "11-15-", "bad-notation", "9-13"},
    {"checkers", "", "bad-notation", "9-13"},
    {"checkers", "a6-b5", "bad-notation", "9-13"},
    {"breakthrough", "h2-i3", "bad-notation", "a2-a3"},
    {"breakthrough", "a2-a3-a4", "bad-notation", "a2-a3"},
    {"ppp/ppp/3/PPP/PPP w", "c2-d3", "bad-notation", "a2-a3"},
    {"W:W5:BK1", "nonsense", "bad-notation", "nonsense"},
    {"W:W5:BK1", "9-6", "game-over", "Black wins"},
    {"P7/8/8/p7/8/8/8/8 b", "a5-a4", "game-over", "White wins"},
    {"checkers", "15-19", "no-piece", "11-15"},
    {DOUBLE_JUMP, "21-17", "no-piece", "22x15x8"},
    {"breakthrough", "e3-e4", "no-piece", "a2-a3"},
    {"checkers", "22-18", "not-your-piece", "Black's turn"},
    {"breakthrough", "e7-e6", "not-your-piece", "White's turn"},
    {TWO_PATHS, "10x26", "ambiguous", "10x17x26 or 10x19x26"},
    {"B:W14,15,22,23:BK10", "10x10", "ambiguous", "10x19x26x17x10"},
    {DOUBLE_JUMP, "22x15", "jump-unfinished", "22x15x8"},
    {"B:W14,15,23:B1,10", "1-5", "capture-required", "10x17 or 10x19x26"},
    {"B:W14,15,23:B1,10", "1-30", "capture-required", "10x17"},
    {"B:W26,27:B22", "22x31x24", "capture-required", "22x31"},
    {"W:WK29,14:B18", "29x15", "unreachable", "29-25"},
    {"W:WK29,14:B18", "14x23", "unreachable", "14-9 or 14-10"},
    {"checkers", "11-18", "unreachable", "11-15"},
    {"checkers", "11-15-18", "unreachable", "11-15"},
    {"checkers", "11-7", "unreachable", "11-15"},
    {HEAD_ON, "d4-d3", "unreachable", "d4-c5 or d4xe5"},
    {HEAD_ON, "a1-a3", "unreachable", "a1-a2"},
    {"8/8/8/p6p/7P/8/8/8 w", "h4-a5", "unreachable", "h4-g5"},
    {"checkers", "7-11", "occupied", "9-13"},
    {"W:W22:B15,18", "22-18", "occupied", "22-17"},
    {"W:W22:B15,18", "22x15", "occupied", "22-17"},
    {HEAD_ON, "d4-d5", "occupied", "d4xe5"},
    {"breakthrough", "a1-b2", "occupied", "a2-a3"},
};

TEST_EACH(a_refused_move_gets_the_first_reason_and_what_is_legal, COUNT_OF(refusals))
{
    struct line line = line_from(refusals[row].start);
    const char *typed = refusals[row].typed;
    struct move move;
    struct error error;
    ck_assert(!line_read_move(&line, typed, strlen(typed), &move, &error));
    ck_assert_str_eq(error.code, refusals[row].reason);
    assert_contains(error.message, refusals[row].told);
    line_free(&line);
}

static const char *const positions[][2] = {
    {"B:W21-24:B1-3", "B:W21,22,23,24:B1,2,3"},
    {"W:BK28,12:WK23,K19", "W:WK19,K23:B12,K28"},
    {" w : W 09 , K10 : B 01 .", "W:W9,K10:B1"},
    {"W:W:B5", "W:W:B5"},
    {"7p/8/8/8/8/8/8/P7 b - - 0 1", "7p/8/8/8/8/8/8/P7 b"},
};

TEST_EACH(a_position_is_written_in_one_way, COUNT_OF(positions))
{
    struct line line = line_from(positions[row][0]);
    const struct position_name name = position_name(line.game, line_position(&line));
    ck_assert_str_eq(name.text, positions[row][1]);
    line_free(&line);
}

static const char *const impossible[][2] = {
    {"W:W10:B10", "twice"},
    {"W:W1:B12", "crown"},
    {"W:W21:B30", "crown"},
    {"W:W20-32:B1", "too many"},
    {"W:W:B", "Neither"},
    {"W:W0:B5", "no square 0"},
    {"W:W31-50:B1-20", "another kind"},
    {"W:W24-21:B1", "backward"},
    {"W:W21", "colon"},
    {"W:W21:W1", "B before"},
    {"W:W21,:B1", "a square"},
    {"W:W21:B1 x", "nothing more"},
    {"P7/8/8/8/8/8/8/p7 w", "Both sides"},
    {"8/8/8/8/8/8/8/8 w", "Neither"},
    {"pp/2/PP/PP/PP w", "too many"},
    {"pp/2/PP w", "ranks"},
    {"p7/8/8/8/8/8/8/8/P7 w", "ranks"},
    {"p8/8/8/8/8/8/8/P7 w", "squares"},
    {"p7/7/8/8/8/8/8/P7 w", "squares"},
    {"k7/8/8/8/8/8/8/P7 w", "'k'"},
    {"p7/8/8/8/8/8/8/P7", "w or b"},
    {"p7/8/8/8/8/8/8/P7 w KQ", "KQ"},
};

TEST_EACH(an_impossible_position_is_refused_with_its_cause, COUNT_OF(impossible))
{
    const struct game *game = games_for_position(impossible[row][0]);
    struct position position;
    struct error error;
    ck_assert(game && !game->notation.read_position(impossible[row][0], &position, &error));
    assert_contains(error.message, impossible[row][1]);
}

TEST(games_and_sides_have_further_names)
{
    const struct game *checkers = games_find("Draughts");
    enum side side = SIDE_WHITE;
    ck_assert_ptr_eq(checkers, games_find("CHECKERS"));
    ck_assert_ptr_null(games_find("chess"));
    ck_assert(game_parse_side(checkers, "Red", &side) && side == SIDE_BLACK);
    ck_assert(game_parse_side(checkers, "light", &side) && side == SIDE_WHITE);
    ck_assert(game_parse_side(checkers, "dark", &side) && side == SIDE_BLACK);
    ck_assert(!game_parse_side(games_find("breakthrough"), "red", &side));
}
