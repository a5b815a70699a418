#include "core/line.h"

#include "base/memory.h"
#include "core/notation.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 128
};

static void reserve(struct line *line, int steps)
{
    if (steps <= line->capacity)
        return;
    line->capacity = steps < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * steps;
    line->steps = xrealloc(line->steps, (size_t)line->capacity * sizeof *line->steps);
}

void line_begin(struct line *line, const struct game *game, const struct position *start)
{
    assert((start->pieces[SIDE_WHITE] & start->pieces[SIDE_BLACK]) == 0);
    assert((start->kings & ~position_occupied(start)) == 0);
    const struct line_step first = {.position = *start};
    reserve(line, 1);
    line->game = game;
    line->plies = 0;
    line->steps[0] = first;
}

void line_copy(struct line *copy, const struct line *line)
{
    assert(copy != line);
    reserve(copy, line->plies + 1);
    copy->game = line->game;
    copy->plies = line->plies;
    memcpy(copy->steps, line->steps, (size_t)(line->plies + 1) * sizeof *line->steps);
}

void line_free(struct line *line)
{
    free(line->steps);
    *line = (struct line){0};
}

void line_play(struct line *line, struct move move)
{
    assert(line->plies < line->capacity);
    assert(bits_has(line_position(line)->pieces[line_position(line)->turn], move.from));
    reserve(line, line->plies + 2);
    const struct game_rules *rules = &line->game->rules;
    const struct line_step *last = &line->steps[line->plies];
    struct line_step *next = &line->steps[++line->plies];
    rules->play(&last->position, move, &next->position);
    assert((next->position.pieces[SIDE_WHITE] & next->position.pieces[SIDE_BLACK]) == 0);
    next->move = move;
    next->quiet_plies = rules->reversible(&last->position, move) ? last->quiet_plies + 1 : 0;
}

void line_rewind(struct line *line, int plies)
{
    if (plies < line->plies)
        line->plies = plies < 0 ? 0 : plies;
}

int line_repetitions(const struct line *line)
{
    assert(line_quiet_plies(line) <= line->plies);
    int count = 1;
    for (int back = 2; back <= line_quiet_plies(line); back += 2)
        count += position_equal(&line->steps[line->plies - back].position, line_position(line));
    return count;
}

enum ending line_ending(const struct line *line)
{
    const struct game_rules *rules = &line->game->rules;
    if (rules->outcome(line_position(line), NULL) != RESULT_UNFINISHED)
        return ENDING_ON_BOARD;
    if (rules->repetition_limit > 0 && line_repetitions(line) >= rules->repetition_limit)
        return ENDING_REPETITION;
    if (rules->quiet_limit > 0 && line_quiet_plies(line) >= rules->quiet_limit)
        return ENDING_QUIET_LIMIT;
    return ENDING_NONE;
}

enum result line_result(const struct line *line)
{
    const enum ending ending = line_ending(line);
    if (ending == ENDING_ON_BOARD)
        return line->game->rules.outcome(line_position(line), NULL);
    return ending == ENDING_NONE ? RESULT_UNFINISHED : RESULT_DRAW;
}

void line_describe_ending(const struct line *line, char *text, size_t size)
{
    const struct game_rules *rules = &line->game->rules;
    const char *why = "";
    const bool white_won = rules->outcome(line_position(line), &why) == RESULT_WHITE;
    switch (line_ending(line)) {
    case ENDING_NONE:
        text[0] = '\0';
        break;
    case ENDING_ON_BOARD:
        (void)snprintf(text, size, "%s wins: %s", side_title(white_won ? SIDE_WHITE : SIDE_BLACK),
                       why);
        break;
    case ENDING_REPETITION:
        (void)snprintf(text, size, "Draw: the same position stood %d times",
                       rules->repetition_limit);
        break;
    case ENDING_QUIET_LIMIT:
        (void)snprintf(text, size, "Draw: %d moves each with no capture and no man moved",
                       rules->quiet_limit / 2);
        break;
    }
}

struct move line_random_move(const struct line *line, struct random *random)
{
    struct move_list list;
    line->game->rules.generate(line_position(line), &list);
    assert(list.count > 0);
    return list.moves[random_below(random, (uint32_t)list.count)];
}

void line_play_random(struct line *line, int plies, struct random *random)
{
    while (line->plies < plies && line_ending(line) == ENDING_NONE)
        line_play(line, line_random_move(line, random));
}

bool line_read_move(const struct line *line, const char *text, size_t length, struct move *move,
                    struct error *error)
{
    const bool legal = move_read(line->game, line_position(line), text, length, move, error);
    if (line_ending(line) == ENDING_NONE || (!legal && error_is(error, "bad-notation")))
        return legal;
    char ending[ERROR_MESSAGE_SIZE];
    line_describe_ending(line, ending, sizeof ending);
    return error_set(error, "game-over", "The game is over. %s.", ending);
}
