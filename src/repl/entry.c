#include "repl/entry.h"

#include "base/words.h"
#include "repl/drawing.h"

#include <assert.h>
#include <string.h>

static bool take_route(struct repl *repl, const struct route *route, struct error *error)
{
    struct session *board = repl->midend.board;
    struct move move;
    if (!route_resolve(session_game(board), session_position(board), route, &move, error))
        return false;
    board->held.count = 0;
    return repl->activity->take_move(repl, move, error);
}

/* The squares that the moves go to next, as "`15` or `16`". */
static struct sentence list_landings(const struct game *game, const struct route *route,
                                     const struct move_list *moves)
{
    int landings[MAX_MOVES];
    int count = 0;
    for (int i = 0; i < moves->count; i++) {
        uint8_t squares[MAX_MOVE_SQUARES];
        move_squares(moves->moves[i], squares);
        /* The moves are sorted, so those that share a landing stand together. */
        if (count == 0 || landings[count - 1] != squares[route->count])
            landings[count++] = squares[route->count];
    }
    struct sentence listing = {""};
    for (int i = 0; i < count; i++)
        sentence_add(&listing, "%s`%s`", words_joint(i, count, " or "),
                     square_name(game, landings[i]).text);
    return listing;
}

/* Takes the piece in hand along a route that begins each of `moves` and ends none. */
static void hold_piece(struct repl *repl, const struct route *route, const struct move_list *moves)
{
    const struct game *game = session_game(repl->midend.board);
    repl->midend.board->held = *route;
    screen_caption(&repl->screen, STYLE_PLAIN, "%s %s. %s where it %s: %s.",
                   route->count > 1 ? "The jump goes on from" : "You hold the piece on",
                   square_name(game, route->squares[route->count - 1]).text,
                   drawing_takes_clicks(repl) ? "Click" : "Type",
                   moves->moves[0].jumps > 0 ? "lands" : "goes",
                   list_landings(game, route, moves).text);
}

/* Says why the piece on a square, if there is one, cannot be picked up. Returns false. */
static bool refuse_square(const struct session *board, int square, struct error *error)
{
    const struct game *game = session_game(board);
    const struct route nowhere = {.count = 2, .squares = {(uint8_t)square, (uint8_t)square}};
    struct move move;
    route_resolve(game, session_position(board), &nowhere, &move, error);
    if (error_is(error, "unreachable") || error_is(error, "occupied"))
        error_set(error, "occupied",
                  "The piece on %s is blocked. Type `moves` to see what can be played.",
                  square_name(game, square).text);
    return false;
}

bool entry_take_square(struct repl *repl, int square, struct error *error)
{
    const struct session *board = repl->midend.board;
    const struct position *position = session_position(board);
    if (repl->activity->take_square)
        return repl->activity->take_square(repl, square, error);
    if (!session_expect_live(board, error))
        return false;
    struct route route = board->held;
    struct move_list moves;
    assert(route.count < MAX_MOVE_SQUARES);
    route.squares[route.count++] = (uint8_t)square;
    session_moves(board, &route, &moves);
    if (moves.count == 0 && bits_has(position->pieces[position->turn], square)) {
        route = (struct route){.count = 1, .squares = {(uint8_t)square}};
        session_moves(board, &route, &moves);
    }
    if (moves.count == 0 && route.count == 1)
        return refuse_square(board, square, error);
    uint8_t squares[MAX_MOVE_SQUARES];
    if (moves.count == 0 || move_squares(moves.moves[0], squares) == route.count)
        return take_route(repl, &route, error);
    hold_piece(repl, &route, &moves);
    return true;
}

bool entry_take_click(struct repl *repl, int square, struct error *error)
{
    struct route *held = &repl->midend.board->held;
    if (held->count != 1 || held->squares[0] != square)
        return entry_take_square(repl, square, error);
    held->count = 0;
    repl->screen.board_due = true;
    return true;
}

bool entry_take_text(struct repl *repl, const char *text, struct error *error)
{
    struct session *board = repl->midend.board;
    const struct game *game = session_game(board);
    struct route route;
    struct move unread;
    if (!route_parse(game, session_position(board), text, strlen(text), &route))
        return move_read(game, session_position(board), text, strlen(text), &unread, error);
    if (route.count == 1)
        return entry_take_square(repl, route.squares[0], error);
    if (!session_expect_live(board, error))
        return false;
    board->held.count = 0;
    return take_route(repl, &route, error);
}

void entry_drop_piece(struct repl *repl)
{
    struct route *held = &repl->midend.board->held;
    /* A person has seen the piece part of the way through its jump. */
    if (held->count > 1 && !repl_is_script(repl))
        repl->screen.board_due = true;
    held->count = 0;
}
