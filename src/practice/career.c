#include "practice/career.h"

#include "base/memory.h"
#include "base/state_file.h"
#include "core/game.h"
#include "core/notation.h"
#include "games/games.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Kinds of mistake */

static const struct {
    const char *phrase;
    const char *advice;
} wordings[LAPSE_KINDS] = {
    [LAPSE_SHOT] = {"walking into a shot",
                    "Before you move, ask what you could be forced to capture next."},
    [LAPSE_LOST_PIECE] = {"leaving a piece to be won",
                          "Before you move, look at each capture that could answer it."},
    [LAPSE_LOST_GAME] = {"allowing a forced win",
                         "Ask what your opponent would do if it were their move."},
    [LAPSE_MISSED_WIN] = {"missing a forced win",
                          "Look first at the moves that leave your opponent no choice."},
    [LAPSE_MISSED_GAIN] = {"missing a piece that could be won",
                           "Look at your own captures and threats before any quiet move."},
    [LAPSE_POSITIONAL] = {"weakening the position",
                          "Ask what a piece guards before you move it away."},
};

bool lapses_share_position(const struct lapse *a, const struct lapse *b)
{
    return a->game == b->game && position_equal(&a->position, &b->position);
}

const char *lapse_kind_phrase(enum lapse_kind kind)
{
    assert((int)kind < LAPSE_KINDS);
    return wordings[kind].phrase;
}

const char *lapse_kind_advice(enum lapse_kind kind)
{
    assert((int)kind < LAPSE_KINDS);
    return wordings[kind].advice;
}

/* The lists */

#define FORTUNE_CHOICES "loss|draw|win"
#define TRUTH_CHOICES "false|true"

static void add_encounter(struct career *career, struct encounter encounter)
{
    career->encounters = array_reserve(career->encounters, &career->encounter_capacity,
                                       career->encounter_count + 1, sizeof encounter);
    career->encounters[career->encounter_count++] = encounter;
}

/* One of the first `among` that has the same position stands for it, and may become solved. */
static void add_lapse(struct career *career, const struct lapse *lapse, size_t among)
{
    for (size_t i = 0; i < among; i++) {
        if (lapses_share_position(&career->lapses[i], lapse)) {
            career->lapses[i].mended = career->lapses[i].mended || lapse->mended;
            return;
        }
    }
    career->lapses = array_reserve(career->lapses, &career->lapse_capacity, career->lapse_count + 1,
                                   sizeof *lapse);
    career->lapses[career->lapse_count++] = *lapse;
}

/* The file */

/* Refuses an entry that lacks one of these keys, or has another. */
static bool check_entry(const struct yaml_value *entry, const char *what, const char *const keys[],
                        struct error *error)
{
    if (!yaml_check_keys(entry, what, keys, error))
        return false;
    for (; *keys; keys++)
        if (!yaml_find(entry, *keys))
            return yaml_refuse(error, entry, "bad-value", "this entry has no `%s`", *keys);
    return true;
}

static bool read_choice(const struct yaml_value *entry, const char *key, const char *choices,
                        int *choice, struct error *error)
{
    const struct yaml_value *value = yaml_find(entry, key);
    *choice = words_choice(choices, value->text);
    return *choice >= 0 ||
           yaml_refuse(error, value, "bad-value", "`%s` must be one of %s", key, choices);
}

static bool read_game(const struct yaml_value *entry, const struct game **game, struct error *error)
{
    const struct yaml_value *name = yaml_find(entry, "game");
    *game = games_find(name->text);
    if (!*game)
        yaml_refuse(error, name, "bad-value", "unknown game '%.40s'", name->text);
    return *game != NULL;
}

static bool read_encounter(const struct yaml_value *entry, struct encounter *encounter,
                           struct error *error)
{
    static const char *const keys[] = {"game", "level", "result", "rated", NULL};
    int fortune = 0;
    int rated = 0;
    const bool good = check_entry(entry, "results", keys, error) &&
                      read_game(entry, &encounter->game, error) &&
                      yaml_integer(yaml_find(entry, "level"), "level", LOWEST_RUNG, TOP_RUNG,
                                   &encounter->rung, error) &&
                      read_choice(entry, "result", FORTUNE_CHOICES, &fortune, error) &&
                      read_choice(entry, "rated", TRUTH_CHOICES, &rated, error);
    encounter->fortune = good ? (enum fortune)fortune : FORTUNE_LOSS;
    encounter->rated = rated == 1;
    return good;
}

static bool read_move(const struct lapse *lapse, const struct yaml_value *value, struct move *move,
                      struct error *error)
{
    return move_read(lapse->game, &lapse->position, value->text, strlen(value->text), move,
                     error) ||
           yaml_place(error, value);
}

static bool read_lapse(const struct yaml_value *entry, struct lapse *lapse, struct error *error)
{
    static const char *const keys[] = {"game", "position", "played", "better",
                                       "kind", "solved",   NULL};
    if (!check_entry(entry, "mistakes", keys, error) || !read_game(entry, &lapse->game, error))
        return false;
    const struct yaml_value *position = yaml_find(entry, "position");
    if (!lapse->game->notation.read_position(position->text, &lapse->position, error))
        return yaml_place(error, position);
    int kind = 0;
    int solved = 0;
    const bool good = read_move(lapse, yaml_find(entry, "played"), &lapse->played, error) &&
                      read_move(lapse, yaml_find(entry, "better"), &lapse->better, error) &&
                      read_choice(entry, "kind", LAPSE_KIND_CHOICES, &kind, error) &&
                      read_choice(entry, "solved", TRUTH_CHOICES, &solved, error);
    lapse->kind = good ? (enum lapse_kind)kind : LAPSE_POSITIONAL;
    lapse->mended = solved == 1;
    return good;
}

static bool read_career(void *state, const struct yaml_value *map, struct error *error)
{
    static const char *const keys[] = {"format", "results", "mistakes", NULL};
    struct career *career = state;
    const struct yaml_value *results = yaml_find(map, "results");
    const struct yaml_value *mistakes = yaml_find(map, "mistakes");
    /* A document with no format goes on with the list of the one before, and so repeats nothing. */
    const size_t earlier = yaml_find(map, "format") ? career->lapse_count : 0;
    bool good = yaml_check_keys(map, "a career", keys, error);
    for (size_t i = 0; good && !yaml_is_null(results) && i < yaml_length(results); i++) {
        struct encounter encounter;
        good = read_encounter(yaml_item(results, i), &encounter, error);
        if (good)
            add_encounter(career, encounter);
    }
    for (size_t i = 0; good && !yaml_is_null(mistakes) && i < yaml_length(mistakes); i++) {
        struct lapse lapse;
        good = read_lapse(yaml_item(mistakes, i), &lapse, error);
        if (good)
            add_lapse(career, &lapse, earlier);
    }
    return good;
}

static void write_lapse(FILE *stream, const struct lapse *lapse)
{
    fprintf(stream, "{game: %s, position: ", lapse->game->name);
    yaml_write_text(stream, position_name(lapse->game, &lapse->position).text);
    fprintf(stream, ", played: \"%s\", better: \"%s\", kind: %s, solved: %s}\n",
            move_name(lapse->game, lapse->played).text, move_name(lapse->game, lapse->better).text,
            words_choice_name(LAPSE_KIND_CHOICES, (int)lapse->kind).text,
            words_choice_name(TRUTH_CHOICES, lapse->mended).text);
}

static void write_career(FILE *stream, const void *state)
{
    const struct career *career = state;
    fputs("results:\n", stream);
    for (size_t i = 0; i < career->encounter_count; i++) {
        const struct encounter *encounter = &career->encounters[i];
        state_file_begin_item(stream, "results", i);
        fprintf(stream, "{game: %s, level: %d, result: %s, rated: %s}\n", encounter->game->name,
                encounter->rung, words_choice_name(FORTUNE_CHOICES, (int)encounter->fortune).text,
                words_choice_name(TRUTH_CHOICES, encounter->rated).text);
    }
    fputs("mistakes:\n", stream);
    for (size_t i = 0; i < career->lapse_count; i++) {
        state_file_begin_item(stream, "mistakes", i);
        write_lapse(stream, &career->lapses[i]);
    }
}

static void clear_career(void *state)
{
    struct career *career = state;
    career->encounter_count = career->lapse_count = 0;
}

static const struct state_file career_file = {
    .find_folder = file_state_folder,
    .name = "career.yaml",
    .format = CAREER_FORMAT,
    .spare = "career.new.yaml",
    .clear = clear_career,
    .read = read_career,
    .write = write_career,
};

/* Changes */

static bool add_news(void *state, const void *context, struct error *error)
{
    (void)error;
    struct career *career = state;
    const struct career *news = context;
    for (size_t i = 0; i < news->encounter_count; i++)
        add_encounter(career, news->encounters[i]);
    for (size_t i = 0; i < news->lapse_count; i++)
        add_lapse(career, &news->lapses[i], career->lapse_count);
    return true;
}

void career_free(struct career *career)
{
    if (career->unsaved)
        career_free(career->unsaved);
    free(career->unsaved);
    free(career->encounters);
    free(career->lapses);
    *career = (struct career){0};
}

void career_store(struct career *career)
{
    struct career saved = {.lasting = true, .fault = career->fault};
    if (!career->unsaved)
        return;
    if (state_file_change(&career_file, &saved, add_news, career->unsaved, &saved.fault)) {
        career_free(career);
        *career = saved;
    } else {
        career->fault = saved.fault;
        career_free(&saved);
    }
}

void career_refresh(struct career *career)
{
    struct error fault;
    if (career->lasting && !career->unsaved && !state_file_load(&career_file, career, &fault))
        state_file_warn(&career->fault, &fault);
}

static void take_news(struct career *career, const struct career *news)
{
    if (career->lasting && !career->unsaved) {
        career_refresh(career); /* so that it is shown whole, even if it cannot be written */
        career->unsaved = xcalloc(1, sizeof *career->unsaved);
    }
    add_news(career, news, &career->fault);
    if (career->unsaved)
        add_news(career->unsaved, news, &career->fault);
    career_store(career);
}

void career_add_encounter(struct career *career, struct encounter encounter)
{
    take_news(career, &(struct career){.encounters = &encounter, .encounter_count = 1});
}

void career_add_lapses(struct career *career, struct lapse *lapses, size_t count)
{
    take_news(career, &(struct career){.lapses = lapses, .lapse_count = count});
}

void career_mend_lapse(struct career *career, const struct lapse *lapse)
{
    struct lapse mended = *lapse;
    mended.mended = true;
    career_add_lapses(career, &mended, 1);
}
