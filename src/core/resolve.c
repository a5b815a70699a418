/* Finding the legal move that a route stands for, or the reason why there is none. */
#include "base/words.h"
#include "core/notation.h"

#include <string.h>

enum {
    MOST_MOVES_LISTED = 12,
    MOST_TEXT_QUOTED = 40
};

/* How a route relates to a legal move from the same square. */
enum fit {
    FIT_NONE,
    FIT_EXACT,
    FIT_SHORT,     /* the same ends, with some landings left out */
    FIT_BEGINNING, /* it stops at a landing before the last */
    FIT_OVERRUN    /* it spells the move and goes on */
};

static enum fit fit_of(const struct route *route, struct move move)
{
    if (move.from != route->squares[0])
        return FIT_NONE;
    uint8_t squares[MAX_MOVE_SQUARES];
    const int count = move_squares(move, squares);
    int shared = 1;
    while (shared < count && shared < route->count && squares[shared] == route->squares[shared])
        shared++;
    if (shared == count)
        return count == route->count ? FIT_EXACT : FIT_OVERRUN;

    int found = 1;
    for (int i = 1; i < count - 1 && found < route->count; i++)
        found += squares[i] == route->squares[found];
    if (found >= route->count - 1 && move.to == route->squares[route->count - 1])
        return FIT_SHORT;
    return found == route->count ? FIT_BEGINNING : FIT_NONE;
}

static bool select_moves(const struct move_list *legal, const struct route *route, enum fit fit,
                         struct move_list *selected)
{
    selected->count = 0;
    for (int i = 0; i < legal->count; i++)
        if (fit_of(route, legal->moves[i]) == fit)
            selected->moves[selected->count++] = legal->moves[i];
    return selected->count > 0;
}

static void select_matches(const struct move_list *legal, const struct route *route,
                           struct move_list *matches)
{
    matches->count = 0;
    if (route->count > 1 && !select_moves(legal, route, FIT_EXACT, matches))
        select_moves(legal, route, FIT_SHORT, matches);
}

void route_matches(const struct game *game, const struct position *position,
                   const struct route *route, struct move_list *matches)
{
    struct move_list legal;
    game->rules.generate(position, &legal);
    select_matches(&legal, route, matches);
}

/* Ends the message with a list such as "9-13, 9-14 or 10-14." */
static void append_moves(const struct game *game, struct move_list *list, struct error *error)
{
    moves_sort(game, list);
    const int shown = list->count > MOST_MOVES_LISTED ? MOST_MOVES_LISTED - 2 : list->count;
    for (int i = 0; i < shown; i++)
        error_append(error, "%s%s", words_joint(i, list->count, " or "),
                     move_name(game, list->moves[i]).text);
    if (shown < list->count)
        error_append(error, " and %d more", list->count - shown);
    error_append(error, ".");
}

/* Ends the message with the moves of the piece on `square`, or with all where it has none. */
static void append_choices(const struct game *game, const struct position *position,
                           struct move_list *legal, int square, struct error *error)
{
    struct move_list own = {0};
    for (int i = 0; i < legal->count; i++)
        if (legal->moves[i].from == square)
            own.moves[own.count++] = legal->moves[i];
    if (own.count > 0)
        error_append(error, " From %s you can play ", square_name(game, square).text);
    else
        error_append(error, " %s can play ", side_title(position->turn));
    append_moves(game, own.count > 0 ? &own : legal, error);
}

static void refuse_finished(const struct game *game, const struct position *position,
                            struct error *error)
{
    const char *why = "";
    const bool white_won = game->rules.outcome(position, &why) == RESULT_WHITE;
    error_set(error, "game-over", "The game is over. %s wins: %s.",
              side_title(white_won ? SIDE_WHITE : SIDE_BLACK), why);
}

static void refuse_piece(const struct game *game, const struct position *position, int square,
                         struct error *error)
{
    if (bits_has(position_occupied(position), square))
        error_set(error, "not-your-piece", "The piece on %s is %s's, and it is %s's turn.",
                  square_name(game, square).text, side_title(side_other(position->turn)),
                  side_title(position->turn));
    else
        error_set(error, "no-piece", "There is no piece on %s.", square_name(game, square).text);
}

/* Gives the reasons that concern captures, if one applies. */
static bool refuse_capture(const struct game *game, const struct route *route,
                           struct move_list *legal, struct error *error)
{
    struct move_list fitting;
    struct move_list *listed = &fitting;
    if (select_moves(legal, route, FIT_SHORT, &fitting)) {
        error_set(error, "ambiguous", "That capture can go more than one way. Name each landing: ");
    } else if (select_moves(legal, route, FIT_BEGINNING, &fitting)) {
        error_set(error, "jump-unfinished", "The jump must go on while it can: ");
    } else if (game->rules.must_capture && legal->moves[0].captures > 0) {
        if (select_moves(legal, route, FIT_OVERRUN, &fitting))
            error_set(error, "capture-required", "That jump ends on %s. You must capture: ",
                      square_name(game, fitting.moves[0].to).text);
        else
            error_set(error, "capture-required", "You must capture: ");
        listed = legal;
    } else {
        return false;
    }
    append_moves(game, listed, error);
    return true;
}

static bool refuse_notation(const struct game *game, const struct position *position,
                            const char *text, size_t length, struct error *error)
{
    struct move_list legal;
    game->rules.generate(position, &legal);
    moves_sort(game, &legal);
    const bool cut = length > MOST_TEXT_QUOTED;
    return error_set(
        error, "bad-notation",
        "'%.*s%s' is not a move on this board. Write where it starts and where it lands, like %s.",
        cut ? MOST_TEXT_QUOTED : (int)length, text, cut ? "..." : "",
        legal.count > 0 ? move_name(game, legal.moves[0]).text : game->notation.move_example);
}

bool route_resolve(const struct game *game, const struct position *position,
                   const struct route *route, struct move *move, struct error *error)
{
    struct move_list legal;
    struct move_list matches;
    game->rules.generate(position, &legal);
    select_matches(&legal, route, &matches);
    if (matches.count == 1) {
        *move = matches.moves[0];
        return true;
    }

    const int from = route->squares[0];
    if (route->count < 2) {
        const struct square_name name = square_name(game, from);
        refuse_notation(game, position, name.text, strlen(name.text), error);
    } else if (legal.count == 0) {
        refuse_finished(game, position, error);
    } else if (!bits_has(position->pieces[position->turn], from)) {
        refuse_piece(game, position, from, error);
        append_choices(game, position, &legal, from, error);
    } else if (!refuse_capture(game, route, &legal, error)) {
        game->notation.refuse(position, route, error);
        append_choices(game, position, &legal, from, error);
    }
    return false;
}

bool move_read(const struct game *game, const struct position *position, const char *text,
               size_t length, struct move *move, struct error *error)
{
    struct route route;
    if (!route_parse(game, position, text, length, &route))
        return refuse_notation(game, position, text, length, error);
    return route_resolve(game, position, &route, move, error);
}
