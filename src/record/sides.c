#include "record/sides.h"

#include "core/notation.h"
#include "record/identify.h"

static void settle_open_turn(struct draft *draft)
{
    struct record *record = &draft->reading.record;
    const size_t first = next_move_token(draft, 0);
    const struct token *move = first < draft->token_count ? &draft->tokens[first] : NULL;
    struct route route;
    if (move != NULL &&
        route_parse(record->game, &record->start, draft_text(draft, move), move->length, &route) &&
        bits_has(position_occupied(&record->start), route.squares[0]))
        record->start.turn =
            bits_has(record->start.pieces[SIDE_WHITE], route.squares[0]) ? SIDE_WHITE : SIDE_BLACK;
    else
        draft_error(draft, draft->open_turn, "bad-position",
                    "the position does not give the side to move, and %s",
                    move == NULL ? "no move follows to tell it"
                                 : "the first move is of no piece in it");
}

/* Makes `other` the start if at least so many plies are legal from it, and more than now. */
static bool prefer_start(struct draft *draft, struct move_cache *cache, struct position other,
                         size_t plies)
{
    struct record *record = &draft->reading.record;
    struct interpreter interpreter = interpreter_for(draft, cache);
    const size_t run = legal_run(&interpreter, other, 0);
    if (run < plies || run <= legal_run(&interpreter, record->start, 0))
        return false;
    record->start = other;
    return true;
}

/* Where the other side begins in checkers, it is another kind of draughts. */
static void let_other_side_begin(struct draft *draft, struct move_cache *cache)
{
    struct position other = draft->reading.record.start;
    other.turn = (uint8_t)side_other(other.turn);
    if (prefer_start(draft, cache, other, CONVINCING_PLIES))
        draft_warn(draft, draft->tokens[next_move_token(draft, 0)].place, "first-mover",
                   "%s moves first here, so the game was read as starting with %s to move",
                   side_title(other.turn), side_title(other.turn));
}

/* A position may have the colours that the GameType says, or the usual ones in spite of it. */
static void settle_colours(struct draft *draft, struct move_cache *cache)
{
    const struct record *record = &draft->reading.record;
    struct position other = record->start;
    other.pieces[SIDE_WHITE] = record->start.pieces[SIDE_BLACK];
    other.pieces[SIDE_BLACK] = record->start.pieces[SIDE_WHITE];
    other.turn = (uint8_t)side_other(other.turn);
    struct error error;
    draft->colours_swapped =
        draft->colours_swapped || !draft->has_start ||
        (record->game->rules.validate(&other, &error) && prefer_start(draft, cache, other, 1));
    draft_warn(draft, draft->white_first, "first-mover",
               "the GameType calls the first mover White, which is Black here; %s",
               draft->colours_swapped ? "the colours were swapped"
                                      : "the position was read with the usual colours");
}

/* Fills in players from tags such as Red, and returns whether there were any. */
static bool read_aliases(struct draft *draft)
{
    const struct record *record = &draft->reading.record;
    bool found = false;
    for (const struct tag *tag = record->tags; tag < record->tags + record->tag_count; tag++) {
        enum side side = SIDE_WHITE;
        if (game_parse_side(record->game, tag->name, &side) && record->players[side] == NULL) {
            draft_set_player(draft, side, tag->value);
            found = true;
        }
    }
    return found;
}

static void read_turn_order(struct draft *draft)
{
    const struct record *record = &draft->reading.record;
    const enum side first = record->game->rules.start.turn;
    if (record_tag(record, "P1") != NULL)
        draft_set_player(draft, first, record_tag(record, "P1"));
    if (record_tag(record, "P2") != NULL)
        draft_set_player(draft, side_other(first), record_tag(record, "P2"));
}

static void seat_players(struct draft *draft, struct move_cache *cache)
{
    struct record *record = &draft->reading.record;
    char **players = record->players;
    const bool has_both = players[SIDE_WHITE] != NULL && players[SIDE_BLACK] != NULL;
    const bool has_alias = !has_both && record->tag_count > 0 && read_aliases(draft);
    /* On a board that is turned round White is at the bottom and begins, but Red always begins. */
    if (!has_alias && interpreter_for(draft, cache).turned)
        draft->colours_swapped = true;
    if (players[SIDE_WHITE] == NULL && players[SIDE_BLACK] == NULL) {
        read_turn_order(draft);
    } else if (draft->colours_swapped) {
        char *white = players[SIDE_WHITE];
        players[SIDE_WHITE] = players[SIDE_BLACK];
        players[SIDE_BLACK] = white;
    }
    if (draft->colours_swapped && draft->result_names_side)
        record->result = result_win_for(record->result == RESULT_WHITE ? SIDE_BLACK : SIDE_WHITE);
}

void sides_settle(struct draft *draft, struct move_cache *cache)
{
    if (draft->open_turn.line != 0)
        settle_open_turn(draft);
    else if (!draft->has_start && !draft->reading.record.game->notation.numbered &&
             draft_repairs(draft))
        let_other_side_begin(draft, cache);
    if (draft->white_first.line != 0 && draft_readable(draft))
        settle_colours(draft, cache);
    if (draft->reading.format == FORMAT_PDN && draft_readable(draft))
        seat_players(draft, cache);
}
