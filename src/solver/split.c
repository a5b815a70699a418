/* A proof needs one move of the winner's and every move of the loser's. So the expert names the
 * favourite and its moves, and only what they lead to becomes a job. Where it was wrong, the
 * answers refute a move and the next plan takes another. The join rests on the answers alone. */
#include "solver/split.h"

#include "base/memory.h"
#include "engine/engine.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* ---- The jobs, kept in order ---- */

void jobs_free(struct jobs *jobs)
{
    free(jobs->items);
}

/* Of a position and its mirror image, the one that stands for both. */
static struct job job_of(const struct game *game, const struct position *position)
{
    struct position twin;
    game->rules.mirror(position, &twin);
    const struct job own = {*position, position_hash(position), VALUE_UNKNOWN};
    const struct job other = {twin, position_hash(&twin), VALUE_UNKNOWN};
    return own.hash <= other.hash ? own : other;
}

/* Returns whether the job is there, and writes where it is or belongs. */
static bool find_job(const struct jobs *jobs, struct job job, size_t *place)
{
    *place = 0;
    for (size_t end = jobs->count; *place < end;) {
        const size_t middle = (*place + end) / 2;
        if (jobs->items[middle].hash < job.hash)
            *place = middle + 1;
        else
            end = middle;
    }
    for (; *place < jobs->count && jobs->items[*place].hash == job.hash; ++*place)
        if (position_equal(&jobs->items[*place].position, &job.position))
            return true;
    return false;
}

enum value jobs_add(struct jobs *jobs, const struct position *position, enum value value)
{
    struct job job = job_of(jobs->game, position);
    size_t place;
    if (find_job(jobs, job, &place))
        return jobs->items[place].value;
    jobs->items = array_reserve(jobs->items, &jobs->capacity, jobs->count + 1, sizeof job);
    memmove(&jobs->items[place + 1], &jobs->items[place], (jobs->count++ - place) * sizeof job);
    job.value = value;
    jobs->items[place] = job;
    return value;
}

/* ---- Joining ---- */

/* What a position or a move is worth to the mover. */
struct worth {
    enum value least;
    enum value most;
};

static struct worth worth_of(const struct jobs *answers, const struct position *position, int ply);

static struct worth worth_of_move(const struct jobs *answers, const struct position *position,
                                  struct move move, int ply)
{
    const struct position after = game_after(answers->game, position, move);
    const struct worth reply = worth_of(answers, &after, ply + 1);
    return (struct worth){value_opposite(reply.most), value_opposite(reply.least)};
}

static struct worth worth_of(const struct jobs *answers, const struct position *position, int ply)
{
    const enum result result = answers->game->rules.outcome(position, NULL);
    if (result != RESULT_UNFINISHED) {
        const enum value value = result == result_win_for(position->turn) ? VALUE_WIN : VALUE_LOSS;
        return (struct worth){value, value};
    }
    size_t place;
    if (find_job(answers, job_of(answers->game, position), &place))
        return (struct worth){answers->items[place].value, answers->items[place].value};
    if (ply >= MAX_SPLIT_PLIES)
        return (struct worth){VALUE_LOSS, VALUE_WIN};
    struct worth worth = {VALUE_LOSS, VALUE_LOSS};
    struct move_list list;
    answers->game->rules.generate(position, &list);
    for (int i = 0; i < list.count && worth.least != VALUE_WIN; i++) {
        const struct worth move = worth_of_move(answers, position, list.moves[i], ply);
        worth.least = move.least > worth.least ? move.least : worth.least;
        worth.most = move.most > worth.most ? move.most : worth.most;
    }
    return worth;
}

/* Adds the moves that are known to keep the value. */
static void follow_answers(const struct jobs *answers, const struct position *position,
                           enum value value, struct proof_line *line)
{
    struct move_list list;
    answers->game->rules.generate(position, &list);
    for (int i = 0; i < list.count && line->length < MAX_SPLIT_PLIES; i++) {
        const struct worth worth = worth_of_move(answers, position, list.moves[i], line->length);
        if (worth.least == value && worth.most == value) {
            const struct position after = game_after(answers->game, position, list.moves[i]);
            line->moves[line->length++] = list.moves[i];
            follow_answers(answers, &after, value_opposite(value), line);
            return;
        }
    }
}

void split_join(const struct jobs *answers, const struct position *position,
                struct solution *solution)
{
    const struct worth worth = worth_of(answers, position, 0);
    const bool over = answers->game->rules.outcome(position, NULL) != RESULT_UNFINISHED;
    solution->value = worth.least == worth.most ? worth.least : VALUE_UNKNOWN;
    solution->plies = over ? 0 : PLIES_UNKNOWN;
    solution->line.length = 0;
    solution->tables_wanted = 0;
    if (solution->value != VALUE_UNKNOWN)
        follow_answers(answers, position, solution->value, &solution->line);
}

/* ---- Planning ---- */

struct planner {
    const struct jobs *answers;
    struct jobs *needed;
    int plies;
    uint64_t nodes;
    struct engine *engine;
    struct search_result result;
    enum side favourite;
};

/* Searches afresh, so that a later plan makes the same choice while that is not refuted. */
static const struct search_line *
ask_expert(struct planner *planner, const struct position *position, const struct move_list *moves)
{
    struct line line = {0};
    line_begin(&line, planner->answers->game, position);
    engine_clear(planner->engine);
    engine_search(
        planner->engine, &line,
        &(struct search_request){.level = LEVEL_EXPERT, .nodes = planner->nodes, .only = moves},
        &planner->result);
    line_free(&line);
    return &planner->result.lines[0];
}

static void plan(struct planner *planner, const struct position *position, int ply)
{
    const struct game *game = planner->answers->game;
    const struct worth worth = worth_of(planner->answers, position, ply);
    if (worth.least == worth.most)
        return;
    if (ply == planner->plies) {
        jobs_add(planner->needed, position, VALUE_UNKNOWN);
        return;
    }
    struct move_list open;
    game->rules.generate(position, &open);
    for (int i = open.count - 1; i >= 0; i--)
        if (worth_of_move(planner->answers, position, open.moves[i], ply).most <= worth.least)
            open.moves[i] = open.moves[--open.count];
    assert(open.count > 0);
    if (ply == 0 || position->turn == planner->favourite) {
        const struct search_line *best = ask_expert(planner, position, &open);
        if (ply == 0)
            planner->favourite = best->score > 0 ? position->turn : side_other(position->turn);
        if (position->turn == planner->favourite)
            open = (struct move_list){.count = 1, .moves = {best->moves[0]}};
    }
    for (int i = 0; i < open.count; i++) {
        const struct position after = game_after(game, position, open.moves[i]);
        plan(planner, &after, ply + 1);
    }
}

bool split_plan(const struct jobs *answers, const struct position *position, int plies,
                uint64_t nodes, struct jobs *needed, struct error *error)
{
    assert(plies > 0 && plies <= MAX_SPLIT_PLIES && nodes > 0);
    struct planner planner = {.answers = answers,
                              .needed = needed,
                              .plies = plies,
                              .nodes = nodes,
                              .engine = engine_new(answers->game, DEFAULT_HASH_MEGABYTES, error)};
    if (!planner.engine)
        return false;
    plan(&planner, position, 0);
    engine_free(planner.engine);
    return true;
}
