/* Which legal move a written one stands for, and what the moves tell of the sides and of their
 * own order. */
#include "base/memory.h"
#include "base/text.h"
#include "core/notation.h"
#include "record/read/replay.h"

#include <stdlib.h>
#include <string.h>

enum {
    LOOKAHEAD_BUDGET = 1000000,
    NEAR_FRONT_RANK = 2 /* where the men at the bottom have their front row */
};

static bool parse_route(const struct resolver *resolver, const struct position *position,
                        size_t index, struct route *route)
{
    const struct token *token = &resolver->parsed->tokens[index];
    if (!route_parse(resolver->game, position, parsed_text(resolver->parsed, token), token->length,
                     route))
        return false;
    for (int i = 0; resolver->turned && route->algebraic && i < route->count; i++)
        route->squares[i] = (uint8_t)(BOARD_SQUARES - 1 - route->squares[i]);
    return true;
}

struct resolver resolver_for(const struct parsed_game *parsed, struct move_cache *cache)
{
    const struct record *record = &parsed->reading.record;
    struct resolver resolver = {.cache = cache, .parsed = parsed, .game = record->game};
    resolver.joins = parsed_allows(parsed, REPAIR_SPLIT_JUMPS);
    resolver.budget = parsed_allows(parsed, REPAIR_SHORT_CAPTURES) ? LOOKAHEAD_BUDGET : 0;
    const size_t first = next_move_token(parsed, 0);
    struct route route;
    resolver.turned = parsed_allows(parsed, REPAIR_TURNED_BOARD) &&
                      record->game->notation.numbered && record_has_usual_start(record) &&
                      first < parsed->token_count &&
                      text_is_letter(*parsed_text(parsed, &parsed->tokens[first])) &&
                      parse_route(&resolver, &record->start, first, &route) &&
                      square_rank(route.squares[0]) == NEAR_FRONT_RANK;
    return resolver;
}

/* Adds the next move to a jump that it carries on. */
static bool join_next(const struct resolver *resolver, const struct position *position,
                      struct route *route, size_t *last)
{
    const size_t next = next_move_token(resolver->parsed, *last + 1);
    struct route more;
    struct move move;
    struct error error;
    if (next == resolver->parsed->token_count || !parse_route(resolver, position, next, &more) ||
        more.count < 2 || more.squares[0] != route->squares[route->count - 1] ||
        route->count + more.count - 1 > MAX_MOVE_SQUARES ||
        route_resolve(resolver->game, position, route, &move, &error) ||
        !error_is(&error, "jump-unfinished"))
        return false;
    memcpy(route->squares + route->count, more.squares + 1, (size_t)more.count - 1);
    route->count += more.count - 1;
    *last = next;
    return true;
}

/* Of paths that give the same position, keeps the first. */
static void drop_twins(const struct game *game, const struct position *position,
                       struct move_list *paths)
{
    int kept = 0;
    for (int i = 0; i < paths->count; i++) {
        const struct position after = game_after(game, position, paths->moves[i]);
        bool twin = false;
        for (int j = 0; j < kept && !twin; j++) {
            const struct position other = game_after(game, position, paths->moves[j]);
            twin = position_equal(&after, &other);
        }
        if (!twin)
            paths->moves[kept++] = paths->moves[i];
    }
    paths->count = kept;
}

/* Lists the moves that the token may stand for. `*last` is its index, and moves on over any parts
 * that are joined. Returns false where it is no route at all. */
static bool find_paths(const struct resolver *resolver, const struct position *position,
                       size_t *last, struct route *route, struct move_list *paths)
{
    if (!parse_route(resolver, position, *last, route))
        return false;
    do
        route_matches(resolver->game, position, route, paths);
    while (paths->count == 0 && resolver->joins && join_next(resolver, position, route, last));
    if (paths->count > 1 && parsed_allows(resolver->parsed, REPAIR_SHORT_CAPTURES))
        drop_twins(resolver->game, position, paths);
    return true;
}

/* The longest legal run after any of the paths. Sets `*best` to that path, or to -1 for a tie. */
static size_t longest_run(struct resolver *resolver, const struct position *position,
                          const struct move_list *paths, size_t next, int *best)
{
    size_t longest = 0;
    *best = -1;
    for (int i = 0; i < paths->count; i++) {
        const size_t run =
            legal_run(resolver, game_after(resolver->game, position, paths->moves[i]), next);
        if (run >= longest)
            *best = run > longest ? i : -1;
        longest = run > longest ? run : longest;
    }
    return longest;
}

size_t legal_run(struct resolver *resolver, struct position position, size_t index)
{
    const struct parsed_game *parsed = resolver->parsed;
    for (size_t run = 0;; run++, index++) {
        const size_t from = index;
        index = next_move_token(parsed, index);
        resolver->budget -= 1 + (long)(index - from);
        struct route route;
        struct move_list paths;
        int best = 0;
        if (resolver->budget <= 0 || index == parsed->token_count ||
            !find_paths(resolver, &position, &index, &route, &paths) || paths.count == 0)
            return run;
        if (paths.count > 1)
            return run + 1 + longest_run(resolver, &position, &paths, index + 1, &best);
        position = game_after(resolver->game, &position, paths.moves[0]);
    }
}

static bool work_out(struct resolver *resolver, const struct position *position, size_t index,
                     struct resolved *resolved, struct error *error)
{
    const struct token *token = &resolver->parsed->tokens[index];
    struct route route;
    struct move_list paths;
    if (!find_paths(resolver, position, &resolved->last, &route, &paths))
        return move_read(resolver->game, position, parsed_text(resolver->parsed, token),
                         token->length, &resolved->move, error);
    int best = paths.count == 1 ? 0 : -1;
    if (paths.count > 1)
        longest_run(resolver, position, &paths, resolved->last + 1, &best);
    /* A look ahead that was cut short proves nothing. */
    if (best < 0 || (paths.count > 1 && resolver->budget <= 0))
        return route_resolve(resolver->game, position, &route, &resolved->move, error);
    resolved->move = paths.moves[best];
    resolved->wrong_separator =
        paths.moves[best].captures > 0 ? route.marked_step : route.marked_capture;
    resolved->spelled = !resolved->wrong_separator && resolved->last == index &&
                        route.count == move_squares(paths.moves[best], route.squares);
    return true;
}

/* The token's bytes and then zeros; or 0 for a text that is not cached. */
static uint64_t cache_key(const struct resolver *resolver, const struct token *token)
{
    static const uint8_t masks[2 * sizeof(uint64_t)] = {255, 255, 255, 255, 255, 255, 255, 255};
    const struct parsed_game *parsed = resolver->parsed;
    uint64_t key = 0;
    uint64_t mask = 0;
    if (token->length > sizeof key || resolver->turned)
        return 0;
    if (token->start + sizeof key > parsed->text.length) {
        memcpy(&key, parsed_text(parsed, token), token->length);
        return key;
    }
    /* A copy of a fixed size has no branch that depends on the length. */
    memcpy(&key, parsed_text(parsed, token), sizeof key);
    memcpy(&mask, masks + sizeof key - token->length, sizeof mask);
    return key & mask;
}

static bool is_legal(const struct game *game, const struct position *position, struct move move)
{
    if (move.captures == 0 && game->rules.allows_step != NULL)
        return game->rules.allows_step(position, move);
    struct move_list legal;
    game->rules.generate(position, &legal);
    bool found = false;
    for (int i = 0; i < legal.count; i++)
        found |= memcmp(&legal.moves[i], &move, sizeof move) == 0;
    return found;
}

bool resolve_move(struct resolver *resolver, const struct position *position, size_t index,
                  struct resolved *resolved, struct error *error)
{
    const uint64_t key = cache_key(resolver, &resolver->parsed->tokens[index]);
    struct cached_move *cached =
        &resolver->cache->entries[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CACHE_BITS)];
    *resolved = (struct resolved){.move = cached->move, .last = index};
    if (cached->key == key && cached->game == resolver->game && cached->files == position->files &&
        cached->ranks == position->ranks && is_legal(resolver->game, position, cached->move))
        return true;
    if (!work_out(resolver, position, index, resolved, error))
        return false;
    if (key != 0 && resolved->spelled)
        *cached = (struct cached_move){key, resolver->game, resolved->move, position->files,
                                       position->ranks};
    return true;
}

/* Who moves first and who has which side, where a file leaves it open or has it the other way */

static void settle_open_turn(struct parsed_game *parsed)
{
    struct record *record = &parsed->reading.record;
    const size_t first = next_move_token(parsed, 0);
    const struct token *move = first < parsed->token_count ? &parsed->tokens[first] : NULL;
    struct route route;
    if (move != NULL &&
        route_parse(record->game, &record->start, parsed_text(parsed, move), move->length,
                    &route) &&
        bits_has(position_occupied(&record->start), route.squares[0]))
        record->start.turn =
            bits_has(record->start.pieces[SIDE_WHITE], route.squares[0]) ? SIDE_WHITE : SIDE_BLACK;
    else
        parsed_error(parsed, parsed->open_turn, "bad-position",
                     "the position does not give the side to move, and %s",
                     move == NULL ? "no move follows to tell it"
                                  : "the first move is of no piece in it");
}

/* Makes `other` the start if at least so many plies are legal from it, and more than now. */
static bool prefer_start(struct parsed_game *parsed, struct move_cache *cache,
                         struct position other, size_t plies)
{
    struct record *record = &parsed->reading.record;
    struct resolver resolver = resolver_for(parsed, cache);
    const size_t run = legal_run(&resolver, other, 0);
    if (run < plies || run <= legal_run(&resolver, record->start, 0))
        return false;
    record->start = other;
    return true;
}

/* Where the other side begins in checkers, it is another kind of draughts. */
static void let_other_side_begin(struct parsed_game *parsed, struct move_cache *cache)
{
    struct position other = parsed->reading.record.start;
    other.turn = (uint8_t)side_other(other.turn);
    if (prefer_start(parsed, cache, other, CONVINCING_PLIES))
        parsed_warn(parsed, parsed->tokens[next_move_token(parsed, 0)].place, "first-mover",
                    "%s moves first here, so the game was read as starting with %s to move",
                    side_title(other.turn), side_title(other.turn));
}

/* A position may have the colours that the GameType says, or the usual ones in spite of it. */
static void settle_colours(struct parsed_game *parsed, struct move_cache *cache)
{
    const struct record *record = &parsed->reading.record;
    struct position other = record->start;
    other.pieces[SIDE_WHITE] = record->start.pieces[SIDE_BLACK];
    other.pieces[SIDE_BLACK] = record->start.pieces[SIDE_WHITE];
    other.turn = (uint8_t)side_other(other.turn);
    struct error error;
    parsed->colours_swapped =
        parsed->colours_swapped || !parsed->has_start ||
        (record->game->rules.validate(&other, &error) && prefer_start(parsed, cache, other, 1));
    parsed_warn(parsed, parsed->white_first, "first-mover",
                "the GameType calls the first mover White, which is Black here; %s",
                parsed->colours_swapped ? "the colours were swapped"
                                        : "the position was read with the usual colours");
}

/* Fills in players from tags such as Red, and returns whether there were any. */
static bool read_aliases(struct parsed_game *parsed)
{
    const struct record *record = &parsed->reading.record;
    bool found = false;
    for (const struct tag *tag = record->tags; tag < record->tags + record->tag_count; tag++) {
        enum side side = SIDE_WHITE;
        if (game_parse_side(record->game, tag->name, &side) && record->players[side] == NULL) {
            parsed_set_player(parsed, side, tag->value);
            found = true;
        }
    }
    return found;
}

static void read_turn_order(struct parsed_game *parsed)
{
    const struct record *record = &parsed->reading.record;
    const enum side first = record->game->rules.start.turn;
    if (record_tag(record, "P1") != NULL)
        parsed_set_player(parsed, first, record_tag(record, "P1"));
    if (record_tag(record, "P2") != NULL)
        parsed_set_player(parsed, side_other(first), record_tag(record, "P2"));
}

static void assign_players(struct parsed_game *parsed, struct move_cache *cache)
{
    struct record *record = &parsed->reading.record;
    char **players = record->players;
    const bool has_both = players[SIDE_WHITE] != NULL && players[SIDE_BLACK] != NULL;
    const bool has_alias = !has_both && record->tag_count > 0 && read_aliases(parsed);
    /* On a board that is turned round White is at the bottom and begins, but Red always begins. */
    if (!has_alias && resolver_for(parsed, cache).turned)
        parsed->colours_swapped = true;
    if (players[SIDE_WHITE] == NULL && players[SIDE_BLACK] == NULL) {
        read_turn_order(parsed);
    } else if (parsed->colours_swapped) {
        char *white = players[SIDE_WHITE];
        players[SIDE_WHITE] = players[SIDE_BLACK];
        players[SIDE_BLACK] = white;
    }
    if (parsed->colours_swapped && parsed->result_names_side)
        record->result = result_win_for(record->result == RESULT_WHITE ? SIDE_BLACK : SIDE_WHITE);
}

void sides_settle(struct parsed_game *parsed, struct move_cache *cache)
{
    if (parsed->open_turn.line != 0)
        settle_open_turn(parsed);
    else if (!parsed->has_start && !parsed->reading.record.game->notation.numbered &&
             parsed_allows(parsed, REPAIR_FIRST_MOVER))
        let_other_side_begin(parsed, cache);
    if (parsed->white_first.line != 0 && parsed_readable(parsed))
        settle_colours(parsed, cache);
    if (parsed->reading.format == FORMAT_PDN && parsed_readable(parsed))
        assign_players(parsed, cache);
}

/* Moves that were printed in columns */

/* Tokens that stay together, and their number or their column. */
struct numbered_group {
    size_t begin, end;
    int key;
};

/* Returns how many there are. `groups` has room for one a move. */
static size_t find_groups(const struct parsed_game *parsed, struct numbered_group *groups)
{
    size_t count = 0;
    for (size_t i = next_move_token(parsed, 0); i < parsed->token_count;
         i = next_move_token(parsed, i + 1)) {
        const struct token *move = &parsed->tokens[i];
        struct numbered_group *last = count > 0 ? &groups[count - 1] : NULL;
        int key = move->number;
        if (parsed->is_block) {
            const bool in_row =
                last != NULL && parsed->tokens[last->begin].place.line == move->place.line;
            key = in_row ? last->key + 1 : 0;
        } else if (key == NO_NUMBER || (last != NULL && key == last->key)) {
            continue;
        }
        if (last != NULL)
            last->end = i;
        groups[count++] = (struct numbered_group){i, parsed->token_count, key};
    }
    return count;
}

static int compare_groups(const void *first, const void *second)
{
    const struct numbered_group *a = first;
    const struct numbered_group *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->begin < b->begin ? -1 : a->begin > b->begin;
}

static bool is_unbroken(const struct numbered_group *groups, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (groups[i].key != groups[i - 1].key + 1)
            return false;
    return true;
}

static size_t legal_plies(const struct parsed_game *parsed, struct move_cache *cache)
{
    struct resolver resolver = resolver_for(parsed, cache);
    return legal_run(&resolver, parsed->reading.record.start, 0);
}

/* Returns whether the order has changed. `spare` has room for all the tokens. */
static bool sort_groups(struct parsed_game *parsed, struct move_cache *cache,
                        struct numbered_group *groups, struct token *spare)
{
    const size_t count = find_groups(parsed, groups);
    if (count < 2)
        return false;
    size_t next = groups[0].begin;
    qsort(groups, count, sizeof *groups, compare_groups);
    if (parsed->is_block ? groups[count - 1].key == 0 : !is_unbroken(groups, count))
        return false;
    const size_t legal_before = legal_plies(parsed, cache);
    memcpy(spare, parsed->tokens, parsed->token_count * sizeof *spare);
    for (const struct numbered_group *group = groups; group < groups + count; group++)
        for (size_t i = group->begin; i < group->end; i++)
            parsed->tokens[next++] = spare[i];
    if (legal_plies(parsed, cache) >= legal_before)
        return true;
    memcpy(parsed->tokens, spare, parsed->token_count * sizeof *spare);
    return false;
}

void order_moves(struct parsed_game *parsed, struct move_cache *cache)
{
    if (parsed->moves[0] < 2 ||
        !(parsed->is_block || (parsed->numbers_fall && parsed_allows(parsed, REPAIR_COLUMNS))))
        return;
    struct numbered_group *groups = xcalloc(parsed->moves[0], sizeof *groups);
    struct token *spare = xcalloc(parsed->token_count, sizeof *spare);
    const struct place place = parsed->tokens[next_move_token(parsed, 0)].place;
    if (sort_groups(parsed, cache, groups, spare))
        parsed_warn(parsed, place, "layout", "the moves were read %s",
                    parsed->is_block ? "down each column, as one game; for one game a line, give "
                                       "--from lines"
                                     : "in the order of their numbers");
    else if (parsed->is_block)
        parsed_warn(parsed, place, "layout",
                    "the sides take turns from line to line, so these lines were read as one game; "
                    "for one game a line, give --from lines");
    free(groups);
    free(spare);
}
