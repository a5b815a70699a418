/* Offers to draw and to resign, and the question before `undo`. */
#include "helpers.h"

#include "games/games.h"
#include "session/midend.h"

#include <stdlib.h>

#define TWO_KINGS_EACH "B:WK28,K32:BK1,K5"
#define RACE "7p/8/8/8/2P5/8/8/8 b" /* which Black, to move, has lost */

static struct error error;

static const struct {
    const char *position;
    const char *answer;
} offers[] = {
    {CHECKERS_START, "declines the draw: there is plenty of play left"},
    {"B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9", "it likes its position"},
    {"B:W24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12", "Draw: agreed"},
    {"B:WK28,K32:BK1", "it likes its position"},
    {TWO_KINGS_EACH, "Draw: agreed"},
};

TEST_EACH(the_computer_draws_when_it_has_nothing_to_play_for, COUNT_OF(offers))
{
    share_tables();
    const char *script = formatted("position %s\ndraw\n", offers[row].position);
    assert_contains(with_computer("checkers", script), offers[row].answer);
}

/* Plays a move that keeps the ending drawn, captures nothing and repeats no position. */
static void shuffle(struct midend *midend)
{
    struct session *board = midend->board;
    struct endgames *tables = midend_tables(midend, session_game(board));
    struct move_list moves;
    struct move_list replies;
    endgames_wait(tables);
    session_moves(board, NULL, &moves);
    for (int i = 0; i < moves.count; i++) {
        ck_assert(session_play(board, moves.moves[i], &error));
        session_moves(board, NULL, &replies);
        if (line_repetitions(&board->line) == 1 && replies.moves[0].captures == 0 &&
            endgames_probe(tables, session_position(board)).value == VALUE_DRAW)
            return;
        board->computer.plays = false;
        ck_assert(session_undo(board, &error));
        board->computer.plays = true;
    }
    ck_abort_msg("no quiet move at ply %d", board->line.plies);
}

TEST(a_long_dead_drawn_ending_brings_one_offer)
{
    const struct game *game = games_find("checkers");
    struct midend midend;
    struct session session;
    struct position start;
    share_tables();
    midend_begin(&midend, 1, NULL);
    ck_assert(game->notation.read_position(TWO_KINGS_EACH, &start, &error));
    session_begin(&session, game, &start, &midend.settings);
    midend_replace_game(&midend, &session, (struct saved_ticket){0});
    for (int move = 1; move <= 12; move++) {
        enum result news = RESULT_UNFINISHED;
        shuffle(&midend);
        shuffle(&midend);
        ck_assert(midend_consider_offer(&midend, 0, &news, &error));
        ck_assert_int_eq(news, move == 10 ? RESULT_DRAW : RESULT_UNFINISHED);
        ck_assert_int_eq(midend.game.offers.result, news);
    }
    midend_free(&midend);
}

TEST(in_a_proven_loss_the_hard_level_offers_to_resign)
{
    struct terminal terminal =
        terminal_start("play", "--position", RACE, "--side", "white", "--level", "hard");
    assert_contains(terminal_prompt(&terminal), "offers to resign");
    assert_lacks(terminal_enter(&terminal, "c4-c5"), "resign");
    const char *screen = terminal_enter(&terminal, "accept");
    assert_contains(screen, "White wins: Black resigned");
    assert_contains(screen, "You win.");
    terminal_leave(&terminal);
}

TEST(no_offer_is_made_in_a_script_or_by_a_lower_level)
{
    const struct run run =
        backrank("accept\n", "play", "--position", RACE, "--side", "white", "--level", "hard");
    assert_lacks(run.out, "resign");
    assert_contains(run.err, "[no-offer]");
    struct terminal terminal =
        terminal_start("play", "--position", RACE, "--side", "white", "--level", "medium");
    assert_lacks(terminal_prompt(&terminal), "resign");
    terminal_leave(&terminal);
}

static const char *answer_undo(struct terminal *terminal, const char *answer)
{
    terminal_type(terminal, "undo\r");
    terminal_expect(terminal, "Also remove the 2 moves that follow? [y/N] ");
    return terminal_enter(terminal, answer);
}

TEST(undo_asks_before_it_removes_the_moves_that_follow)
{
    write_file("game.txt", "11-15 23-19 8-11 22-17\n");
    struct terminal terminal = at_prompt("replay", "game.txt");
    assert_contains(terminal_enter(&terminal, "undo"), "There is no move to take back.");
    terminal_enter(&terminal, "goto 2");
    assert_contains(answer_undo(&terminal, ""), "Nothing was taken back.");
    assert_contains(answer_undo(&terminal, "y"), "Took back 3 moves");
    assert_contains(terminal_enter(&terminal, "undo"), "Took back 1. 11-15.");
    terminal_leave(&terminal);
    assert_contains(with_friend("checkers", "load game.txt\ngoto 2\nundo\n"), "Took back 3 moves");
}
