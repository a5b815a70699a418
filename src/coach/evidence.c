#include "coach/evidence.h"

#include "coach/wins.h"
#include "core/material.h"

#include <assert.h>
#include <string.h>

enum {
    HASH_MEGABYTES = 8,
    SOLVER_MEGABYTES = 2,
    GLANCE_NODES = 12000,
    EXTENSION_NODES = 1000,
    PROOF_NODES = 20000,
    BLOW_PLIES = 7,       /* a win that is further away is no simple threat */
    GAIN_PLIES = 7,       /* a gain that takes longer is no simple reason */
    SHOT_PLIES = 11,      /* unless every reply is a capture */
    KEEP_PLIES = 4,       /* how long a gain must then last */
    REGAIN_MOVES = 3,     /* in which the other side must have no way to win it back */
    LONGEST_WON_LINE = 40 /* plies */
};

struct analyst_limits coach_limits(struct analyst_limits search)
{
    assert(search.seconds > 0 || search.nodes > 0);
    search.megabytes = HASH_MEGABYTES;
    search.tables = TABLES_ALL;
    search.proof_nodes = PROOF_NODES;
    search.proof_megabytes = SOLVER_MEGABYTES;
    return search;
}

void evidence_begin(struct analyst *analyst)
{
    if (analyst->limits.nodes > 0)
        engine_clear(analyst->engine);
}

static struct search_line search(struct analyst *analyst, const struct line *line,
                                 struct search_request request)
{
    assert(line->game == analyst->game);
    request.level = LEVEL_EXPERT;
    request.stop = analyst->limits.stop;
    struct search_result result;
    engine_search(analyst->engine, line, &request, &result);
    return result.line_count > 0 ? result.lines[0] : (struct search_line){0};
}

struct search_line evidence_search(struct analyst *analyst, const struct line *line,
                                   const struct move_list *only, double share)
{
    const struct analyst_limits *limits = &analyst->limits;
    const uint64_t nodes = (uint64_t)((double)limits->nodes * share) + (limits->nodes > 0);
    struct search_line best = search(analyst, line,
                                     (struct search_request){.seconds = limits->seconds * share,
                                                             .nodes = nodes,
                                                             .threads = limits->threads,
                                                             .only = only});
    wins_uphold(analyst, step_last(line), only == NULL, &best);
    return best;
}

/* A line of no moves, in the caller's memory. */
static struct line line_at(const struct game *game, struct line_step *start)
{
    return (struct line){.game = game, .steps = start, .capacity = 1};
}

static struct search_line search_position(struct analyst *analyst, const struct position *position,
                                          const struct move_list *only, uint64_t nodes)
{
    struct line_step start = {.position = *position};
    const struct line line = line_at(analyst->game, &start);
    return search(analyst, &line, (struct search_request){.nodes = nodes, .only = only});
}

struct search_line evidence_glance(struct analyst *analyst, const struct line_step *from,
                                   const struct move_list *only)
{
    /* A glance is no longer than the main search, nor shorter than the extension of its line. */
    uint64_t nodes = analyst->limits.nodes;
    if (nodes == 0 || nodes > GLANCE_NODES)
        nodes = GLANCE_NODES;
    if (nodes < EXTENSION_NODES)
        nodes = EXTENSION_NODES;
    struct search_line line = search_position(analyst, &from->position, only, nodes);
    wins_uphold(analyst, from, only == NULL, &line);
    evidence_extend(analyst, &from->position, &line);
    return line;
}

void evidence_keep_natural(struct analyst *analyst, const struct position *position,
                           struct move_list *moves, int most)
{
    if (moves->count == 0)
        return;
    struct line_step start = {.position = *position};
    const struct line line = line_at(analyst->game, &start);
    const struct search_request request = {
        .level = LEVEL_EXPERT, .classic = true, .depth = 1, .lines = most, .only = moves};
    struct search_result result;
    engine_search(analyst->engine, &line, &request, &result);
    moves->count = result.line_count;
    for (int i = 0; i < moves->count; i++)
        moves->moves[i] = result.lines[i].moves[0];
}

void evidence_extend(struct analyst *analyst, const struct position *start,
                     struct search_line *line)
{
    const bool won = wins_within(line->score, LONGEST_WON_LINE);
    const int wanted = won ? score_win_in(line->score) : SHOT_PLIES;
    struct position position = *start;
    for (int ply = 0; ply < wanted; ply++) {
        if (ply == line->length) {
            const struct search_line more =
                search_position(analyst, &position, NULL, EXTENSION_NODES);
            const bool strays = won && ply % 2 == 0 && !wins_within(more.score, wanted - ply);
            if (more.length == 0 || strays)
                return;
            assert(line->length < MAX_SEARCH_PLIES);
            line->moves[line->length++] = more.moves[0];
        }
        position = game_after(analyst->game, &position, line->moves[ply]);
    }
}

/* The first gain that stands at a pause in the captures, if the pauses after it still show it. */
static struct gain gain_in_line(const struct game *game, struct position position,
                                const struct search_line *line)
{
    struct gain running = {.takes_first = line->length > 0 && line->moves[0].captures > 0};
    struct gain found = {0};
    int horizon = SHOT_PLIES;
    for (int ply = 0; ply < line->length; ply++) {
        if (ply % 2 == 1 && line->moves[ply].captures == 0)
            horizon = GAIN_PLIES;
        if (ply >= (found.plies > 0 ? found.plies + KEEP_PLIES : horizon))
            break;
        *(ply % 2 == 0 ? &running.taken : &running.given) += line->moves[ply].captures;
        running.plies++;
        position = game_after(game, &position, line->moves[ply]);
        const int net = running.taken - running.given;
        const bool captures_on = ply + 1 < line->length && line->moves[ply + 1].captures > 0;
        if (captures_on || material_at_stake(game, &position) != 0)
            continue;
        if (found.plies == 0 && net > 0)
            found = running;
        else if (found.plies > 0 && net < found.taken - found.given && line->score < SCORE_DECIDED)
            return (struct gain){0};
    }
    return found;
}

static bool is_proven(struct analyst *analyst, const struct position *position, struct claim claim)
{
    struct proof proof;
    analyst_prove(analyst, position, &claim, &proof);
    return proof.status == PROOF_HOLDS;
}

struct gain evidence_gain(struct analyst *analyst, const struct position *start,
                          const struct search_line *line)
{
    struct gain gain = gain_in_line(analyst->game, *start, line);
    if (gain.plies == 0 || score_chances(analyst->game, line->score) < IDLE_GAIN_CHANCES)
        return (struct gain){0};
    const enum side side = start->turn;
    const int lead = position_lead(start, side) + gain.taken - gain.given;
    gain.promise = (struct promise){PROMISE_LEAD, side,
                                    game_after(analyst->game, start, line->moves[0]), lead};
    struct position end = *start;
    for (int ply = 0; ply < gain.plies; ply++)
        end = game_after(analyst->game, &end, line->moves[ply]);
    const struct claim won = {CLAIM_LEAD, side, (gain.plies - 1) / 2, lead};
    const struct claim won_back = {CLAIM_LEAD, side_other(side), REGAIN_MOVES, 1 - lead};
    return is_proven(analyst, &gain.promise.position, won) && !is_proven(analyst, &end, won_back)
               ? gain
               : (struct gain){0};
}

bool evidence_confirm_blow(struct analyst *analyst, const struct position *start, int owed,
                           struct blow *blow)
{
    const int score = blow->line.score;
    blow->gain = evidence_gain(analyst, start, &blow->line);
    const bool gains = blow->gain.taken - blow->gain.given > owed;
    blow->deadly = wins_within(score, BLOW_PLIES) || (gains && score >= SCORE_DECIDED);
    return gains || blow->deadly;
}

bool evidence_blow(struct analyst *analyst, const struct line_step *from, struct blow *blow)
{
    blow->line = evidence_glance(analyst, from, NULL);
    return evidence_confirm_blow(analyst, &from->position, from->move.captures, blow);
}

struct search_line search_line_rest(const struct search_line *line)
{
    assert(line->length > 0);
    const int win_in = score_win_in(line->score);
    struct search_line rest = {.score = -line->score + (win_in < 0) - (win_in > 0),
                               .length = line->length - 1};
    memcpy(rest.moves, line->moves + 1, (size_t)rest.length * sizeof *rest.moves);
    return rest;
}

struct search_line search_line_behind(struct move move, const struct search_line *rest)
{
    const int score = -rest->score;
    struct search_line line = {.score = score - (score > SCORE_COUNTED) + (score < -SCORE_COUNTED),
                               .length = rest->length + (rest->length < MAX_SEARCH_PLIES),
                               .moves = {move}};
    memcpy(line.moves + 1, rest->moves, (size_t)(line.length - 1) * sizeof *line.moves);
    return line;
}

struct line_step step_after(const struct game *game, const struct line_step *from, struct move move)
{
    const bool quiet = game->rules.reversible(&from->position, move);
    return (struct line_step){game_after(game, &from->position, move), move,
                              quiet ? from->quiet_plies + 1 : 0};
}

struct line_step step_for(const struct line_step *step, enum side side)
{
    if (step->position.turn == side)
        return *step;
    return (struct line_step){.position = position_passed(&step->position),
                              .quiet_plies = step->quiet_plies + 1};
}

struct move_list moves_other_than(const struct game *game, const struct position *position,
                                  struct move move)
{
    struct move_list list;
    game->rules.generate(position, &list);
    const int place = move_list_find(&list, move);
    assert(place >= 0);
    list.moves[place] = list.moves[--list.count];
    return list;
}
