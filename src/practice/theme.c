/* A line has each theme that describes it:
 *
 *   defence    begins with the one move that holds or draws (only a puzzle's goal tells this)
 *   shot       gives pieces to compulsory captures, and takes more
 *   block      ends with enemy pieces that cannot move
 *   sacrifice  begins by offering a piece that the captures do not win back
 *   exchange   begins a trade that loses nothing
 *   tempo      begins with a move that threatens nothing, yet every reply loses a piece; or is a
 *              zugzwang, which `puzzle_is_zugzwang` proves
 *   wing       wins on one wing, where one defender at most faces it and an army stands elsewhere
 *   runner     has, within three moves, a piece that nothing can stop
 *   crowning   crowns a man within three moves
 *   endgame    is played with few pieces
 *
 * Most depend on the first move alone, so that two equally good lines agree on them. */
#include "practice/theme.h"

#include "core/game.h"

#include <assert.h>
#include <strings.h>

enum {
    EARLY_PLIES = 5,   /* three moves of the first side */
    WING_EIGHTHS = 3,  /* of the board's width */
    WING_RUN = 3,      /* the fewest moves of an attack that is more than the last steps */
    ARMY_ELSEWHERE = 6 /* defenders off the wing: with fewer, the whole board is open */
};

static const struct {
    const char *name;
    const char *phrase;
} themes[THEME_COUNT] = {
    [THEME_DEFENCE] = {"defence", "Think of defence: first find what the other side is after."},
    [THEME_SHOT] = {"shot", "Look for a shot: give a piece so that you can take more."},
    [THEME_BLOCK] = {"block", "Look for a block: leave the other side with no move."},
    [THEME_SACRIFICE] = {"sacrifice", "Look for a sacrifice: a piece is worth giving up here."},
    [THEME_EXCHANGE] = {"exchange", "Look for an exchange that leaves you better placed."},
    [THEME_TEMPO] = {"tempo", "Think of tempo: leave the other side with no safe move."},
    [THEME_WING] = {"wing",
                    "Look for a thin wing, which the other defenders cannot reach in time."},
    [THEME_RUNNER] = {"runner", "Look for a runner: a piece that nothing can stop in time."},
    [THEME_CROWNING] = {"crowning", "Look for a way to the crowning row."},
    [THEME_ENDGAME] = {"endgame", "This is an endgame: with so few pieces, count every move."},
};

const char *theme_name(enum theme theme)
{
    assert((int)theme < THEME_COUNT);
    return themes[theme].name;
}

const char *theme_phrase(enum theme theme)
{
    return themes[theme].phrase;
}

bool theme_parse(const char *text, enum theme *theme)
{
    for (int i = 0; i < THEME_COUNT; i++) {
        if (strcasecmp(text, themes[i].name) == 0) {
            *theme = (enum theme)i;
            return true;
        }
    }
    return false;
}

/* Whether the first side comes out ahead from a run in which every reply is a capture. */
static bool is_shot(const struct game *game, struct position position, const struct move *moves,
                    int length)
{
    int gained = 0;
    for (int ply = 0; ply < length; ply++) {
        const struct move move = moves[ply];
        if (ply % 2 == 1 && move.captures == 0)
            return false;
        if (ply % 2 == 0 && ply > 0 && gained + material_after_move(game, &position, move) > 0)
            return true;
        gained += ply % 2 == 0 ? move.captures : -move.captures;
        position = game_after(game, &position, move);
    }
    return false;
}

/* The theme of a move that can be answered by a capture, as a set. Where capturing is optional,
 * only the capture of the piece that moved counts. */
static uint64_t offer_theme(const struct game *game, const struct position *start, struct move move)
{
    const struct position after = game_after(game, start, move);
    struct move_list replies;
    material_captures(game, &after, &replies);
    uint64_t found = 0;
    for (int i = 0; i < replies.count; i++) {
        if (!game->rules.must_capture && replies.moves[i].to != move.to)
            continue;
        if (material_after_move(game, &after, replies.moves[i]) > move.captures)
            return bit(THEME_SACRIFICE);
        found = bit(THEME_EXCHANGE);
    }
    return found;
}

static bool is_tempo(const struct game *game, const struct position *start, struct move move)
{
    const struct position after = game_after(game, start, move);
    const struct position passed = position_passed(&after);
    if (move.captures > 0 || material_at_stake(game, &passed) > 0)
        return false;
    struct move_list replies;
    game->rules.generate(&after, &replies);
    for (int i = 0; i < replies.count; i++)
        if (replies.moves[i].captures > 0 ||
            material_after_move(game, &after, replies.moves[i]) >= 0)
            return false;
    return replies.count > 0;
}

/* The squares of the wing on which a square lies, or none for one in the centre. */
static uint64_t wing_of(const struct position *position, int square)
{
    const int width = position->files * WING_EIGHTHS / BOARD_WIDTH;
    const uint64_t left = (bit(width) - 1) * file_squares(0);
    const uint64_t right = left << (position->files - width);
    return bits_has(left, square) ? left : bits_has(right, square) ? right : 0;
}

/* The squares of the ranks that lie beyond a move's first square. */
static uint64_t ranks_beyond(struct move move)
{
    const int shift = square_rank(move.to) * BOARD_WIDTH;
    return move.to > move.from ? UINT64_MAX << shift
                               : UINT64_MAX >> (BOARD_SQUARES - BOARD_WIDTH - shift);
}

uint64_t theme_thin_wing(const struct position *position, struct move move)
{
    const uint64_t wing = wing_of(position, move.to);
    const uint64_t defenders = position->pieces[side_other(position->turn)];
    const bool thin = !bits_several(defenders & wing & ranks_beyond(move)) &&
                      bits_count(defenders & ~wing) >= ARMY_ELSEWHERE;
    return thin ? wing : 0;
}

/* Whether the first side wins by moves on a thin wing. Its later captures may be anywhere. */
static bool is_wing_attack(const struct game *game, struct position position,
                           const struct move *moves, int length)
{
    const enum side side = position.turn;
    const uint64_t wing = theme_thin_wing(&position, moves[0]);
    if (wing == 0)
        return false;
    int run = 0;
    for (int ply = 0; ply < length; ply++) {
        const bool own = position.turn == side;
        position = game_after(game, &position, moves[ply]);
        if (own && bits_has(wing, moves[ply].to))
            run++;
        else if (own && moves[ply].captures == 0)
            return false;
    }
    if (game->rules.outcome(&position, NULL) != RESULT_UNFINISHED)
        return position.turn != side && bits_has(wing, moves[length - 1].to) && run >= WING_RUN;
    const int runner = advice_runner(game, &position, side);
    return runner >= 0 && bits_has(wing, runner) &&
           run + game->advice->run_length(&position, runner) >= WING_RUN;
}

/* The themes that only playing the line shows. */
static uint64_t later_themes(const struct game *game, struct position position,
                             const struct move *moves, int length)
{
    const enum side side = position.turn;
    uint64_t found = 0;
    for (int ply = 0; ply < length; ply++) {
        const bool crowns = material_crowns(game, &position, moves[ply]);
        position = game_after(game, &position, moves[ply]);
        if (ply >= EARLY_PLIES || ply % 2 == 1)
            continue;
        if (crowns)
            found |= bit(THEME_CROWNING);
        if (bits_has(game->advice->themes, THEME_RUNNER) &&
            (game->rules.outcome(&position, NULL) == result_win_for(side) ||
             advice_runner(game, &position, side) >= 0))
            found |= bit(THEME_RUNNER);
    }
    if (game->rules.outcome(&position, NULL) == result_win_for(side) &&
        position.pieces[side_other(side)] != 0)
        found |= bit(THEME_BLOCK);
    return found;
}

uint64_t themes_of_line(const struct game *game, const struct position *start,
                        const struct move *moves, int length)
{
    if (length == 0)
        return 0;
    uint64_t found = later_themes(game, *start, moves, length);
    if (game->rules.must_capture && is_shot(game, *start, moves, length))
        found |= bit(THEME_SHOT);
    else
        found |= offer_theme(game, start, moves[0]);
    if (is_tempo(game, start, moves[0]))
        found |= bit(THEME_TEMPO);
    if (bits_has(game->advice->themes, THEME_WING) && is_wing_attack(game, *start, moves, length))
        found |= bit(THEME_WING);
    if (bits_count(position_occupied(start)) <= game->advice->endgame_pieces)
        found |= bit(THEME_ENDGAME);
    return found & game->advice->themes;
}
