#include "practice/puzzle_queue.h"

#include "base/memory.h"
#include "base/words.h"
#include "practice/theme.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* What counts against offering a puzzle, beside each step from the fitting difficulty. */
enum {
    COST_OFFERED = 10,
    COST_SOLVED = 100,
    COST_CURRENT = 1000
};

static struct puzzle_filter make_filter(const char *theme, int difficulty)
{
    struct puzzle_filter filter = {.difficulty = difficulty};
    snprintf(filter.theme, sizeof filter.theme, "%s", theme ? theme : "");
    return filter;
}

bool puzzle_filter_passes(const struct puzzle_filter *filter, const struct puzzle *puzzle)
{
    return (filter->difficulty == 0 || filter->difficulty == puzzle->difficulty) &&
           (filter->theme[0] == '\0' || puzzle_has_theme(puzzle, filter->theme));
}

static bool has_theme(const struct puzzle_set *set, const char *theme)
{
    const struct puzzle_filter filter = make_filter(theme, 0);
    for (size_t i = 0; i < set->count; i++)
        if (puzzle_filter_passes(&filter, &set->puzzles[i]))
            return true;
    return false;
}

/* "#36" is a part of a name where the set's names have such numbers, and otherwise puzzle 36. */
static size_t number_asked(const struct puzzle_set *set, const struct puzzle_request *request)
{
    struct error no_number;
    int number = 0;
    if (request->name && request->name[0] == '#' && !puzzle_set_has_name(set, "#") &&
        words_int(request->name + 1, 1, INT_MAX, &number, &no_number))
        return (size_t)number;
    return request->number;
}

/* A word that could be either is a theme where the set has it. */
static bool asks_by_name(const struct puzzle_set *set, const struct puzzle_request *request)
{
    return request->name && number_asked(set, request) == request->number &&
           !(request->theme && has_theme(set, request->theme));
}

static bool has_asked_for(const struct puzzle_set *set, const struct puzzle_request *request)
{
    return asks_by_name(set, request) ? puzzle_set_has_name(set, request->name)
                                      : has_theme(set, request->theme);
}

/* Opening a set */

static void note_left_out(const struct error *fault, void *context)
{
    struct puzzle_queue *queue = context;
    if (!queue->left_out.code)
        queue->left_out = *fault;
}

/* Where no game has what is asked for, the first choice stands, and explains the refusal. */
static bool collect_any(struct puzzle_queue *queue, const struct puzzle_request *request,
                        struct error *error)
{
    const struct game *first = request->likely_game ? request->likely_game : queue->progress.game;
    first = first ? first : games_at(0);
    if (!puzzle_set_collect(&queue->set, first, error))
        return false;
    for (int i = 0; i < GAME_COUNT && !has_asked_for(&queue->set, request); i++) {
        struct puzzle_set other = {0};
        const bool good = games_at(i) == first || puzzle_set_collect(&other, games_at(i), error);
        const bool better = good && has_asked_for(&other, request);
        puzzle_set_free(better ? &queue->set : &other);
        if (better)
            queue->set = other;
        if (!good)
            return false;
    }
    return true;
}

static bool fill_set(struct puzzle_queue *queue, const struct puzzle_request *request,
                     struct error *error)
{
    queue->built_in = !request->path;
    if (queue->built_in)
        return request->game ? puzzle_set_collect(&queue->set, request->game, error)
                             : collect_any(queue, request, error);
    queue->path = xstrdup(request->path);
    return puzzle_set_read(&queue->set, queue->path, request->encoding, note_left_out, queue,
                           error);
}

bool puzzle_queue_open(struct puzzle_queue *queue, const struct puzzle_request *request,
                       bool lasting, struct error *error)
{
    *queue = (struct puzzle_queue){.lasting = lasting};
    if (lasting)
        puzzle_progress_load(&queue->progress, &queue->unsaved);
    if (!fill_set(queue, request, error))
        return false;
    assert(queue->set.count > 0);
    queue->offered = xcalloc(queue->set.count, sizeof *queue->offered);
    return true;
}

void puzzle_queue_free(struct puzzle_queue *queue)
{
    puzzle_progress_free(&queue->progress);
    puzzle_set_free(&queue->set);
    free(queue->offered);
    free(queue->path);
}

/* Choosing the next puzzle */

static int cost_of(const struct puzzle_queue *queue, size_t index)
{
    const struct puzzle *puzzle = &queue->set.puzzles[index];
    const int fitting = puzzle_progress_difficulty(&queue->progress, puzzle->game);
    return (puzzle->difficulty > 0 ? abs(puzzle->difficulty - fitting) : 0) +
           COST_OFFERED * queue->offered[index] +
           COST_SOLVED * puzzle_progress_has_solved(&queue->progress, puzzle) +
           COST_CURRENT * (puzzle == queue->current);
}

/* Of equals, the first after the current one. NULL where none passes the filter. */
static const struct puzzle *find_fitting(const struct puzzle_queue *queue,
                                         const struct puzzle_filter *filter)
{
    const struct puzzle_set *set = &queue->set;
    const size_t first = queue->current ? (size_t)(queue->current - set->puzzles) + 1 : 0;
    const struct puzzle *best = NULL;
    int least = INT_MAX;
    for (size_t i = 0; i < set->count; i++) {
        const size_t index = (first + i) % set->count;
        if (puzzle_filter_passes(filter, &set->puzzles[index]) && cost_of(queue, index) < least) {
            best = &set->puzzles[index];
            least = cost_of(queue, index);
        }
    }
    return best;
}

static const struct puzzle *find_number(const struct puzzle_set *set, size_t number)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->puzzles[i].number == number)
            return &set->puzzles[i];
    return NULL;
}

static bool refuse_filter(const struct puzzle_set *set, const struct puzzle_filter *filter,
                          struct error *error)
{
    const bool by_theme = filter->theme[0] != '\0';
    error_set(error, "usage", "No puzzle here has");
    if (by_theme)
        error_append(error, " the theme '%s'%s", filter->theme, filter->difficulty ? " and" : "");
    if (filter->difficulty > 0)
        error_append(error, " difficulty %d", filter->difficulty);
    for (int theme = 0, listed = 0; by_theme && theme < THEME_COUNT; theme++) {
        const char *name = theme_name((enum theme)theme);
        if (has_theme(set, name))
            error_append(error, "%s %s", listed++ > 0 ? "," : ". The themes are", name);
    }
    error_append(error, ".");
    return false;
}

bool puzzle_queue_serves(const struct puzzle_queue *queue, const struct puzzle_request *request)
{
    return !request->game && !request->path &&
           (!queue->built_in || has_asked_for(&queue->set, request));
}

bool puzzle_queue_filter(const struct puzzle_queue *queue, const struct puzzle_request *request,
                         struct puzzle_filter *filter, struct error *error)
{
    *filter = request->theme || request->difficulty > 0
                  ? make_filter(request->theme, request->difficulty)
                  : queue->filter;
    return find_fitting(queue, filter) || refuse_filter(&queue->set, filter, error);
}

static const struct puzzle *choose(const struct puzzle_queue *queue,
                                   const struct puzzle_request *request,
                                   struct puzzle_filter *filter, struct error *error)
{
    const struct puzzle_set *set = &queue->set;
    if (asks_by_name(set, request) && (!request->theme || puzzle_set_has_name(set, request->name)))
        return puzzle_set_find_name(set, request->name, error);
    if (!puzzle_queue_filter(queue, request, filter, error))
        return NULL;
    const size_t number = number_asked(set, request);
    if (number == 0)
        return find_fitting(queue, filter);
    const struct puzzle *puzzle = find_number(set, number);
    if (!puzzle)
        error_set(error, "usage", "There is no puzzle %zu here. The last is %zu.", number,
                  set->puzzles[set->count - 1].number);
    return puzzle;
}

bool puzzle_queue_advance(struct puzzle_queue *queue, const struct puzzle_request *request,
                          struct error *error)
{
    const struct puzzle_set *set = &queue->set;
    struct puzzle_filter filter = queue->filter;
    const struct puzzle *puzzle = choose(queue, request, &filter, error);
    if (!puzzle)
        return false;
    queue->filter = filter;
    queue->current = puzzle;
    queue->offered[puzzle - set->puzzles] = true;
    return true;
}

void puzzle_queue_note(struct puzzle_queue *queue, enum puzzle_outcome outcome)
{
    assert(queue->current);
    if (queue->lasting)
        queue->lasting =
            puzzle_progress_store(&queue->progress, queue->current, outcome, &queue->unsaved);
    else
        puzzle_progress_note(&queue->progress, queue->current, outcome);
}

size_t puzzle_queue_count(const struct puzzle_queue *queue, bool only_solved)
{
    size_t count = 0;
    for (size_t i = 0; i < queue->set.count; i++) {
        const struct puzzle *puzzle = &queue->set.puzzles[i];
        count += puzzle_filter_passes(&queue->filter, puzzle) &&
                 (!only_solved || puzzle_progress_has_solved(&queue->progress, puzzle));
    }
    return count;
}
