#include "engine/probe.h"

#include <assert.h>
#include <stdlib.h>

enum {
    LIMIT_IN_SIGHT = 30,  /* plies before the quiet limit from which the search can plan for it */
    REPETITION_PLIES = 4, /* enough to see the opponent repeat a position for the last time */
    PLY_SCORE = 16,       /* of a doubted win */
    ROOM_TURNS = 2        /* of the opponent's, in which it may go wrong */
};

/* A later chance to go wrong only tells apart moves that are equal in the first. */
static const double LATER_ROOM = 1.0 / 1024;

/* How often a position has stood since the last move that cannot be undone. */
static int times_stood(const struct line *line, const struct position *position)
{
    int times = 0;
    for (int ply = line->plies - line_quiet_plies(line); ply <= line->plies; ply++)
        times += position_equal(&line->steps[ply].position, position);
    return times;
}

/* Finds a move after which the game lasts exactly so many plies. */
static bool find_move_lasting(const struct tablebase_probe *probe, const struct position *position,
                              int plies, struct move *move)
{
    struct move_list list;
    probe->game->rules.generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(probe->game, position, list.moves[i]);
        *move = list.moves[i];
        if (endgames_probe(probe->tables, &after).plies == plies)
            return true;
    }
    return false;
}

/* Whether the tables' own line of best play runs into the quiet limit. */
static bool outlasts_limit(const struct tablebase_probe *probe, const struct line *line)
{
    const struct game_rules *rules = &line->game->rules;
    struct position position = *line_position(line);
    int left = probe_covers(probe, &position) ? endgames_probe(probe->tables, &position).plies : 0;
    int quiet = line_quiet_plies(line);
    if (left == PLIES_UNKNOWN || quiet + left <= rules->quiet_limit)
        return false;
    for (struct move move; quiet < rules->quiet_limit; quiet++) {
        if (!find_move_lasting(probe, &position, --left, &move) ||
            !rules->reversible(&position, move))
            return false;
        position = game_after(probe->game, &position, move);
    }
    return true;
}

static int plies_to_doubt(const struct tablebase_probe *probe, const struct line *line)
{
    const struct game_rules *rules = &line->game->rules;
    const int quiet = line_quiet_plies(line);
    if (rules->quiet_limit > 0 &&
        (quiet >= rules->quiet_limit - LIMIT_IN_SIGHT || outlasts_limit(probe, line)))
        return rules->quiet_limit;
    for (int ply = line->plies - quiet; rules->repetition_limit > 0 && ply <= line->plies; ply++)
        if (times_stood(line, &line->steps[ply].position) >= rules->repetition_limit - 1)
            return REPETITION_PLIES;
    return 0;
}

void probe_begin(struct tablebase_probe *probe, const struct line *line, struct endgames *tables,
                 int max_pieces)
{
    const int available = endgames_pieces(tables);
    *probe = (struct tablebase_probe){line->game, tables,
                                      available < max_pieces ? available : max_pieces, 0};
    if (tables)
        probe->doubted_plies = plies_to_doubt(probe, line);
}

/* The value of a position for the side that has just moved. */
static enum value value_left(const struct tablebase_probe *probe, const struct position *position)
{
    return value_opposite(endgames_probe(probe->tables, position).value);
}

/* The chance that an opponent who picks moves at random loses a drawn position. */
static double room_to_err(const struct tablebase_probe *probe, const struct position *position,
                          int turns)
{
    struct move_list replies;
    probe->game->rules.generate(position, &replies);
    double sum = 0;
    for (int i = 0; i < replies.count; i++) {
        const struct position replied = game_after(probe->game, position, replies.moves[i]);
        const bool errs = value_left(probe, &replied) == VALUE_LOSS;
        struct move_list moves = {0};
        if (!errs && turns > 1)
            probe->game->rules.generate(&replied, &moves);
        double later = 0;
        for (int j = 0; j < moves.count; j++) {
            const struct position next = game_after(probe->game, &replied, moves.moves[j]);
            const bool draws = value_left(probe, &next) == VALUE_DRAW;
            const double room = draws ? room_to_err(probe, &next, turns - 1) : 0;
            later = room > later ? room : later;
        }
        sum += errs ? 1 : later * LATER_ROOM;
    }
    return replies.count > 0 ? sum / replies.count : 0;
}

static bool draws_by_rule(const struct line *line, struct move move, const struct position *after)
{
    const struct game_rules *rules = &line->game->rules;
    if (!rules->reversible(line_position(line), move) ||
        rules->outcome(after, NULL) != RESULT_UNFINISHED)
        return false;
    return line_quiet_plies(line) + 1 == rules->quiet_limit ||
           times_stood(line, after) + 1 == rules->repetition_limit;
}

/* The move's value as a number, with a fraction that ranks the draws. */
static double merit(const struct tablebase_probe *probe, const struct line *line, struct move move)
{
    const struct position after = game_after(probe->game, line_position(line), move);
    if (draws_by_rule(line, move, &after))
        return VALUE_DRAW;
    const enum value value = value_left(probe, &after);
    return (int)value + (value == VALUE_DRAW ? room_to_err(probe, &after, ROOM_TURNS) : 0);
}

void probe_choose(const struct tablebase_probe *probe, const struct line *line,
                  struct move_list *moves)
{
    assert(moves->count > 0);
    if (!probe_covers(probe, line_position(line)))
        return;
    double merits[MAX_MOVES];
    double best = VALUE_UNKNOWN;
    for (int i = 0; i < moves->count; i++) {
        merits[i] = merit(probe, line, moves->moves[i]);
        if (merits[i] == VALUE_UNKNOWN)
            return;
        best = merits[i] > best ? merits[i] : best;
    }
    int kept = 0;
    for (int i = 0; i < moves->count; i++)
        if (merits[i] == best)
            moves->moves[kept++] = moves->moves[i];
    moves->count = kept;
}

void probe_extend(const struct tablebase_probe *probe, const struct position *root,
                  struct search_line *line)
{
    const int plies = abs(score_win_in(line->score));
    struct position position = *root;
    for (int ply = 0; ply < plies && ply < MAX_SEARCH_PLIES; ply++) {
        if (ply == line->length) {
            if (!probe_covers(probe, &position) ||
                !find_move_lasting(probe, &position, plies - ply - 1, &line->moves[ply]))
                return;
            line->length++;
        }
        position = game_after(probe->game, &position, line->moves[ply]);
    }
}

static bool is_doubted(const struct tablebase_probe *probe, int plies_left, int ply,
                       int quiet_plies)
{
    if (ply >= probe->doubted_plies || quiet_plies < ply)
        return false;
    return ply < REPETITION_PLIES || quiet_plies + plies_left > probe->game->rules.quiet_limit;
}

struct probe_answer probe_ask(const struct tablebase_probe *probe, const struct position *position,
                              int ply, int quiet_plies)
{
    const struct exact_value exact = probe->game->endgames->probe(probe->tables, position);
    if (exact.value == VALUE_UNKNOWN || exact.value == VALUE_DRAW)
        return (struct probe_answer){.final = exact.value == VALUE_DRAW};
    const int sign = exact.value == VALUE_WIN ? 1 : -1;
    const enum side winner = sign > 0 ? position->turn : side_other(position->turn);
    if (exact.plies == PLIES_UNKNOWN) {
        const int progress = probe->game->endgames->progress(position, winner);
        return (struct probe_answer){.score = sign * (SCORE_TABLE_WIN + progress)};
    }
    if (is_doubted(probe, exact.plies, ply, quiet_plies))
        return (struct probe_answer){.score = sign * (SCORE_TABLE_WIN - PLY_SCORE * exact.plies)};
    return (struct probe_answer){.final = true, .score = sign * (SCORE_WIN - ply - exact.plies)};
}
