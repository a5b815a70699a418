#include "session/drill_progress.h"

#include "base/memory.h"
#include "base/state_file.h"
#include "base/words.h"
#include "core/notation.h"
#include "games/games.h"

#include <stdlib.h>

enum {
    MOST_ANSWERS = 1000000000
};

/* The answers until a missed position comes back, by how often it has been right since. */
static const int intervals[] = {0, 10, 40};

void drill_progress_free(struct drill_progress *progress)
{
    free(progress->cards);
    key_index_free(&progress->index);
    *progress = (struct drill_progress){0};
}

const struct drill_card *drill_progress_find(const struct drill_progress *progress,
                                             const struct position *position)
{
    const int place = key_index_find(&progress->index, position_key(position));
    return place == NO_PLACE ? NULL : &progress->cards[place];
}

/* The position's card, old or new, or NULL with the error set. */
static struct drill_card *take_card(struct drill_progress *progress, const struct game *game,
                                    const struct position *position)
{
    const int place = key_index_find(&progress->index, position_key(position));
    if (place != NO_PLACE)
        return &progress->cards[place];
    struct drill_card *cards = array_reserve(progress->cards, &progress->capacity,
                                             (size_t)progress->count + 1, sizeof *cards);
    if (!cards) {
        out_of_memory();
        return NULL;
    }
    progress->cards = cards;
    key_index_add(&progress->index, position_key(position), progress->count);
    cards[progress->count] = (struct drill_card){game, *position, 0, NEVER_DUE};
    return &cards[progress->count++];
}

static bool read_count(const struct yaml_value *map, const char *key, int *count,
                       struct error *error)
{
    const struct yaml_value *value = yaml_find(map, key);
    return !value || yaml_integer(value, key, 0, 2 * MOST_ANSWERS, count, error);
}

/* Its time is counted from `earlier` answers. */
static bool read_card(struct drill_progress *progress, const struct yaml_value *map, int earlier,
                      struct error *error)
{
    static const char *const keys[] = {"position", "right", "due", NULL};
    if (!yaml_check_keys(map, "each of `positions`", keys, error))
        return false;
    const struct yaml_value *text = yaml_find(map, "position");
    const struct game *game = text ? games_for_position(text->text) : NULL;
    struct position position;
    if (!game)
        return yaml_refuse(error, map, "bad-value", "`position` must be a position");
    if (!game->notation.read_position(text->text, &position, error))
        return yaml_place(error, text);
    struct drill_card *card = take_card(progress, game, &position);
    int due = NEVER_DUE;
    if (!card || !read_count(map, "right", &card->right, error) ||
        !read_count(map, "due", &due, error))
        return false;
    card->due = due == NEVER_DUE || due > MOST_ANSWERS ? due : earlier + due;
    return true;
}

static bool read_progress(void *state, const struct yaml_value *map, struct error *error)
{
    static const char *const keys[] = {"format", "answers", "positions", NULL};
    struct drill_progress *progress = state;
    int answers = 0;
    if (!yaml_check_keys(map, "progress", keys, error) ||
        !read_count(map, "answers", &answers, error))
        return false;
    /* A document with no answers of its own goes on with the list of the one before. */
    const int earlier = answers > 0 ? progress->answers : 0;
    progress->answers =
        answers < MOST_ANSWERS - progress->answers ? progress->answers + answers : MOST_ANSWERS;
    const struct yaml_value *positions = yaml_find(map, "positions");
    for (size_t i = 0; !yaml_is_null(positions) && i < yaml_length(positions); i++)
        if (!read_card(progress, yaml_item(positions, i), earlier, error))
            return false;
    return true;
}

static void write_progress(FILE *stream, const void *state)
{
    const struct drill_progress *progress = state;
    fprintf(stream, "answers: %d\npositions:\n", progress->answers);
    for (int i = 0; i < progress->count; i++) {
        const struct drill_card *card = &progress->cards[i];
        state_file_begin_item(stream, "positions", (size_t)i);
        fputs("{position: ", stream);
        yaml_write_text(stream, position_name(card->game, &card->position).text);
        fprintf(stream, ", right: %d", card->right);
        if (card->due != NEVER_DUE)
            fprintf(stream, ", due: %d", card->due);
        fputs("}\n", stream);
    }
}

static void clear_progress(void *state)
{
    drill_progress_free(state);
}

static const struct state_file progress_file = {
    .find_folder = file_state_folder,
    .name = "drills.yaml",
    .format = DRILL_PROGRESS_FORMAT,
    .spare = "drills.new.yaml",
    .clear = clear_progress,
    .read = read_progress,
    .write = write_progress,
};

bool drill_progress_load(struct drill_progress *progress, struct error *error)
{
    return state_file_load(&progress_file, progress, error);
}

bool drill_progress_note(struct drill_progress *progress, const struct game *game,
                         const struct position *position, bool right)
{
    struct drill_card *card = take_card(progress, game, position);
    if (!card)
        return false;
    progress->answers += progress->answers < MOST_ANSWERS;
    card->right = right ? card->right + (card->right < MOST_ANSWERS) : 0;
    const bool relearning = !right || card->due != NEVER_DUE;
    card->due = relearning && card->right < (int)COUNT_OF(intervals)
                    ? progress->answers + intervals[card->right]
                    : NEVER_DUE;
    return true;
}

struct answer {
    const struct game *game;
    const struct position *position;
    bool right;
};

static bool note_answer(void *state, const void *context, struct error *error)
{
    (void)error;
    const struct answer *answer = context;
    return drill_progress_note(state, answer->game, answer->position, answer->right);
}

bool drill_progress_store(struct drill_progress *progress, const struct game *game,
                          const struct position *position, bool right, struct error *warning)
{
    return state_file_change(&progress_file, progress, note_answer,
                             &(struct answer){game, position, right}, warning);
}
