#include "record/interpret.h"

#include "base/text.h"
#include "core/notation.h"

#include <string.h>

enum {
    LOOKAHEAD_BUDGET = 1000000,
    NEAR_FRONT_RANK = 2 /* where the men at the bottom have their front row */
};

size_t next_move_token(const struct draft *draft, size_t index)
{
    for (int depth = 0; index < draft->token_count; index++) {
        const enum token_kind kind = draft->tokens[index].kind;
        if (kind == TOKEN_MOVE && depth == 0)
            break;
        depth += (kind == TOKEN_OPEN) - (kind == TOKEN_CLOSE);
        if (depth < 0)
            return draft->token_count;
    }
    return index;
}

static bool parse(const struct interpreter *interpreter, const struct position *position,
                  size_t index, struct route *route)
{
    const struct token *token = &interpreter->draft->tokens[index];
    if (!route_parse(interpreter->game, position, draft_text(interpreter->draft, token),
                     token->length, route))
        return false;
    for (int i = 0; interpreter->turned && route->algebraic && i < route->count; i++)
        route->squares[i] = (uint8_t)(BOARD_SQUARES - 1 - route->squares[i]);
    return true;
}

struct interpreter interpreter_for(const struct draft *draft, struct move_cache *cache)
{
    const struct record *record = &draft->reading.record;
    struct interpreter interpreter = {.cache = cache, .draft = draft, .game = record->game};
    if (draft->options.strict)
        return interpreter;
    interpreter.joins = !draft->options.referee;
    interpreter.budget = LOOKAHEAD_BUDGET;
    const size_t first = next_move_token(draft, 0);
    struct route route;
    interpreter.turned = record->game->notation.numbered && record_has_usual_start(record) &&
                         first < draft->token_count &&
                         text_is_letter(*draft_text(draft, &draft->tokens[first])) &&
                         parse(&interpreter, &record->start, first, &route) &&
                         square_rank(route.squares[0]) == NEAR_FRONT_RANK;
    return interpreter;
}

/* Adds the next move to a jump that it carries on. */
static bool join_next(const struct interpreter *interpreter, const struct position *position,
                      struct route *route, size_t *last)
{
    const size_t next = next_move_token(interpreter->draft, *last + 1);
    struct route more;
    struct move move;
    struct error error;
    if (next == interpreter->draft->token_count || !parse(interpreter, position, next, &more) ||
        more.count < 2 || more.squares[0] != route->squares[route->count - 1] ||
        route->count + more.count - 1 > MAX_MOVE_SQUARES ||
        route_resolve(interpreter->game, position, route, &move, &error) ||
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
static bool find_paths(const struct interpreter *interpreter, const struct position *position,
                       size_t *last, struct route *route, struct move_list *paths)
{
    if (!parse(interpreter, position, *last, route))
        return false;
    do
        route_matches(interpreter->game, position, route, paths);
    while (paths->count == 0 && interpreter->joins &&
           join_next(interpreter, position, route, last));
    if (paths->count > 1 && !interpreter->draft->options.strict)
        drop_twins(interpreter->game, position, paths);
    return true;
}

/* The longest legal run after any of the paths. Sets `*best` to that path, or to -1 for a tie. */
static size_t longest_run(struct interpreter *interpreter, const struct position *position,
                          const struct move_list *paths, size_t next, int *best)
{
    size_t longest = 0;
    *best = -1;
    for (int i = 0; i < paths->count; i++) {
        const size_t run =
            legal_run(interpreter, game_after(interpreter->game, position, paths->moves[i]), next);
        if (run >= longest)
            *best = run > longest ? i : -1;
        longest = run > longest ? run : longest;
    }
    return longest;
}

size_t legal_run(struct interpreter *interpreter, struct position position, size_t index)
{
    const struct draft *draft = interpreter->draft;
    for (size_t run = 0;; run++, index++) {
        const size_t from = index;
        index = next_move_token(draft, index);
        interpreter->budget -= 1 + (long)(index - from);
        struct route route;
        struct move_list paths;
        int best = 0;
        if (interpreter->budget <= 0 || index == draft->token_count ||
            !find_paths(interpreter, &position, &index, &route, &paths) || paths.count == 0)
            return run;
        if (paths.count > 1)
            return run + 1 + longest_run(interpreter, &position, &paths, index + 1, &best);
        position = game_after(interpreter->game, &position, paths.moves[0]);
    }
}

static bool work_out(struct interpreter *interpreter, const struct position *position, size_t index,
                     struct interpretation *interpretation, struct error *error)
{
    const struct token *token = &interpreter->draft->tokens[index];
    struct route route;
    struct move_list paths;
    if (!find_paths(interpreter, position, &interpretation->last, &route, &paths))
        return move_read(interpreter->game, position, draft_text(interpreter->draft, token),
                         token->length, &interpretation->move, error);
    int best = paths.count == 1 ? 0 : -1;
    if (paths.count > 1)
        longest_run(interpreter, position, &paths, interpretation->last + 1, &best);
    /* A look ahead that was cut short proves nothing. */
    if (best < 0 || (paths.count > 1 && interpreter->budget <= 0))
        return route_resolve(interpreter->game, position, &route, &interpretation->move, error);
    interpretation->move = paths.moves[best];
    interpretation->wrong_separator =
        paths.moves[best].captures > 0 ? route.marked_step : route.marked_capture;
    interpretation->spelled = !interpretation->wrong_separator && interpretation->last == index &&
                              route.count == move_squares(paths.moves[best], route.squares);
    return true;
}

/* The token's bytes and then zeros; or 0 for a text that is not cached. */
static uint64_t cache_key(const struct interpreter *interpreter, const struct token *token)
{
    static const uint8_t masks[2 * sizeof(uint64_t)] = {255, 255, 255, 255, 255, 255, 255, 255};
    const struct draft *draft = interpreter->draft;
    uint64_t key = 0;
    uint64_t mask = 0;
    if (token->length > sizeof key || interpreter->turned)
        return 0;
    if (token->start + sizeof key > draft->text.length) {
        memcpy(&key, draft_text(draft, token), token->length);
        return key;
    }
    /* A copy of a fixed size has no branch that depends on the length. */
    memcpy(&key, draft_text(draft, token), sizeof key);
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

bool interpret(struct interpreter *interpreter, const struct position *position, size_t index,
               struct interpretation *interpretation, struct error *error)
{
    const uint64_t key = cache_key(interpreter, &interpreter->draft->tokens[index]);
    struct cached_move *cached =
        &interpreter->cache->entries[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CACHE_BITS)];
    *interpretation = (struct interpretation){.move = cached->move, .last = index};
    if (cached->key == key && cached->game == interpreter->game &&
        cached->files == position->files && cached->ranks == position->ranks &&
        is_legal(interpreter->game, position, cached->move))
        return true;
    if (!work_out(interpreter, position, index, interpretation, error))
        return false;
    if (key != 0 && interpretation->spelled)
        *cached = (struct cached_move){key, interpreter->game, interpretation->move,
                                       position->files, position->ranks};
    return true;
}
