#include "session/puzzle_progress.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/state_file.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    POINTS_A_LEVEL = 3,
    MOST_POINTS = POINTS_A_LEVEL * MAX_DIFFICULTY - 1,
    GIVING_UP_COST = 2
};

static int index_of(const struct game *game)
{
    int index = 0;
    while (index < GAME_COUNT - 1 && games_at(index) != game)
        index++;
    assert(games_at(index) == game);
    return index;
}

static bool add_solved(struct puzzle_progress *progress, const char *position)
{
    struct position_name *room = array_reserve(progress->solved, &progress->capacity,
                                               progress->solved_count + 1, sizeof *room);
    if (!room)
        return out_of_memory();
    progress->solved = room;
    snprintf(room[progress->solved_count++].text, sizeof room->text, "%s", position);
    return true;
}

static bool has_solved(const struct puzzle_progress *progress, size_t count, const char *position)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(progress->solved[i].text, position) == 0)
            return true;
    return false;
}

static bool read_progress(void *state, const struct yaml_value *map, struct error *error)
{
    static const char *const keys[] = {"format", "game", "points", "solved", NULL};
    struct puzzle_progress *progress = state;
    if (!yaml_check_keys(map, "progress", keys, error))
        return false;
    const struct yaml_value *game = yaml_find(map, "game");
    progress->game = game ? games_find(game->text) : progress->game;
    for (int i = 0; i < GAME_COUNT; i++) {
        const struct yaml_value *value = yaml_find(yaml_find(map, "points"), games_at(i)->name);
        int points = 0;
        if (value && !yaml_integer(value, "points", 0, MOST_POINTS, &points, error))
            return false;
        progress->points[i] = points > progress->points[i] ? points : progress->points[i];
    }
    const struct yaml_value *solved = yaml_find(map, "solved");
    const size_t earlier = progress->solved_count;
    for (size_t i = 0; !yaml_is_null(solved) && i < yaml_length(solved); i++) {
        const struct yaml_value *position = yaml_item(solved, i);
        if (!yaml_expect(position, YAML_TEXT, "solved", error) ||
            !(has_solved(progress, earlier, position->text) ||
              add_solved(progress, position->text)))
            return false;
    }
    return true;
}

static void write_progress(FILE *stream, const void *state)
{
    const struct puzzle_progress *progress = state;
    if (progress->game)
        fprintf(stream, "game: %s\n", progress->game->name);
    fputs("points:\n", stream);
    for (int i = 0; i < GAME_COUNT; i++)
        fprintf(stream, "  %s: %d\n", games_at(i)->name, progress->points[i]);
    fputs("solved:\n", stream);
    for (size_t i = 0; i < progress->solved_count; i++) {
        state_file_begin_item(stream, "solved", i);
        yaml_write_text(stream, progress->solved[i].text);
        fputc('\n', stream);
    }
}

static void clear_progress(void *state)
{
    puzzle_progress_free(state);
}

static const struct state_file progress_file = {
    .find_folder = file_state_folder,
    .name = "puzzles.yaml",
    .format = PUZZLE_PROGRESS_FORMAT,
    .spare = "puzzles.new.yaml",
    .clear = clear_progress,
    .read = read_progress,
    .write = write_progress,
};

bool puzzle_progress_load(struct puzzle_progress *progress, struct error *error)
{
    return state_file_load(&progress_file, progress, error);
}

void puzzle_progress_free(struct puzzle_progress *progress)
{
    free(progress->solved);
    *progress = (struct puzzle_progress){0};
}

bool puzzle_progress_has_solved(const struct puzzle_progress *progress, const struct puzzle *puzzle)
{
    return has_solved(progress, progress->solved_count,
                      position_name(puzzle->game, &puzzle->position).text);
}

/* Only what is news counts: a clean solution at the fitting level or above, or a defeat at it or
 * below. */
static void adjust_points(struct puzzle_progress *progress, const struct puzzle *puzzle,
                          enum puzzle_outcome outcome)
{
    int *points = &progress->points[index_of(puzzle->game)];
    const int fitting = puzzle_progress_difficulty(progress, puzzle->game);
    if (outcome == PUZZLE_CLEAN && puzzle->difficulty >= fitting && *points < MOST_POINTS)
        ++*points;
    if (outcome == PUZZLE_GIVEN_UP && puzzle->difficulty > 0 && puzzle->difficulty <= fitting)
        *points = *points > GIVING_UP_COST ? *points - GIVING_UP_COST : 0;
}

bool puzzle_progress_note(struct puzzle_progress *progress, const struct puzzle *puzzle,
                          enum puzzle_outcome outcome)
{
    progress->game = puzzle->game;
    if (puzzle_progress_has_solved(progress, puzzle))
        return true;
    adjust_points(progress, puzzle, outcome);
    return outcome == PUZZLE_GIVEN_UP ||
           add_solved(progress, position_name(puzzle->game, &puzzle->position).text);
}

struct attempt {
    const struct puzzle *puzzle;
    enum puzzle_outcome outcome;
};

static bool note_attempt(void *state, const void *context, struct error *error)
{
    (void)error;
    const struct attempt *attempt = context;
    return puzzle_progress_note(state, attempt->puzzle, attempt->outcome);
}

bool puzzle_progress_store(struct puzzle_progress *progress, const struct puzzle *puzzle,
                           enum puzzle_outcome outcome, struct error *warning)
{
    return state_file_change(&progress_file, progress, note_attempt,
                             &(struct attempt){puzzle, outcome}, warning);
}

int puzzle_progress_difficulty(const struct puzzle_progress *progress, const struct game *game)
{
    return 1 + progress->points[index_of(game)] / POINTS_A_LEVEL;
}
