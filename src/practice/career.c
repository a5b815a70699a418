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
} wordings[MISTAKE_KINDS] = {
    [MISTAKE_SHOT] = {"walking into a shot",
                      "Before you move, ask what you could be forced to capture next."},
    [MISTAKE_LOST_PIECE] = {"leaving a piece to be won",
                            "Before you move, look at each capture that could answer it."},
    [MISTAKE_LOST_GAME] = {"allowing a forced win",
                           "Ask what your opponent would do if it were their move."},
    [MISTAKE_MISSED_WIN] = {"missing a forced win",
                            "Look first at the moves that leave your opponent no choice."},
    [MISTAKE_MISSED_GAIN] = {"missing a piece that could be won",
                             "Look at your own captures and threats before any quiet move."},
    [MISTAKE_POSITIONAL] = {"weakening the position",
                            "Ask what a piece guards before you move it away."},
};

bool mistakes_share_position(const struct mistake *a, const struct mistake *b)
{
    return a->game == b->game && position_equal(&a->position, &b->position);
}

const char *mistake_kind_phrase(enum mistake_kind kind)
{
    assert((int)kind < MISTAKE_KINDS);
    return wordings[kind].phrase;
}

const char *mistake_kind_advice(enum mistake_kind kind)
{
    assert((int)kind < MISTAKE_KINDS);
    return wordings[kind].advice;
}

/* The lists */

#define PLAYER_RESULT_CHOICES "loss|draw|win"
#define TRUTH_CHOICES "false|true"

static void add_past_game(struct career *career, struct past_game past)
{
    career->games =
        array_reserve(career->games, &career->game_capacity, career->game_count + 1, sizeof past);
    career->games[career->game_count++] = past;
}

/* One of the first `among` that has the same position stands for it, and may become solved. */
static void add_mistake(struct career *career, const struct mistake *mistake, size_t among)
{
    for (size_t i = 0; i < among; i++) {
        if (mistakes_share_position(&career->mistakes[i], mistake)) {
            career->mistakes[i].solved = career->mistakes[i].solved || mistake->solved;
            return;
        }
    }
    career->mistakes = array_reserve(career->mistakes, &career->mistake_capacity,
                                     career->mistake_count + 1, sizeof *mistake);
    career->mistakes[career->mistake_count++] = *mistake;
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

static bool read_past_game(const struct yaml_value *entry, struct past_game *past,
                           struct error *error)
{
    static const char *const keys[] = {"game", "level", "result", "rated", NULL};
    int result = 0;
    int rated = 0;
    const bool good = check_entry(entry, "results", keys, error) &&
                      read_game(entry, &past->game, error) &&
                      yaml_integer(yaml_find(entry, "level"), "level", LOWEST_LEVEL, TOP_LEVEL,
                                   &past->level, error) &&
                      read_choice(entry, "result", PLAYER_RESULT_CHOICES, &result, error) &&
                      read_choice(entry, "rated", TRUTH_CHOICES, &rated, error);
    past->result = good ? (enum player_result)result : PLAYER_LOSS;
    past->rated = rated == 1;
    return good;
}

static bool read_move(const struct mistake *mistake, const struct yaml_value *value,
                      struct move *move, struct error *error)
{
    return move_read(mistake->game, &mistake->position, value->text, strlen(value->text), move,
                     error) ||
           yaml_place(error, value);
}

static bool read_mistake(const struct yaml_value *entry, struct mistake *mistake,
                         struct error *error)
{
    static const char *const keys[] = {"game", "position", "played", "better",
                                       "kind", "solved",   NULL};
    if (!check_entry(entry, "mistakes", keys, error) || !read_game(entry, &mistake->game, error))
        return false;
    const struct yaml_value *position = yaml_find(entry, "position");
    if (!mistake->game->notation.read_position(position->text, &mistake->position, error))
        return yaml_place(error, position);
    int kind = 0;
    int solved = 0;
    const bool good = read_move(mistake, yaml_find(entry, "played"), &mistake->played, error) &&
                      read_move(mistake, yaml_find(entry, "better"), &mistake->better, error) &&
                      read_choice(entry, "kind", MISTAKE_KIND_CHOICES, &kind, error) &&
                      read_choice(entry, "solved", TRUTH_CHOICES, &solved, error);
    mistake->kind = good ? (enum mistake_kind)kind : MISTAKE_POSITIONAL;
    mistake->solved = solved == 1;
    return good;
}

static bool read_career(void *state, const struct yaml_value *map, struct error *error)
{
    static const char *const keys[] = {"format", "results", "mistakes", NULL};
    struct career *career = state;
    const struct yaml_value *results = yaml_find(map, "results");
    const struct yaml_value *mistakes = yaml_find(map, "mistakes");
    /* A document with no format goes on with the list of the one before, and so repeats nothing. */
    const size_t earlier = yaml_find(map, "format") ? career->mistake_count : 0;
    bool good = yaml_check_keys(map, "a career", keys, error);
    for (size_t i = 0; good && !yaml_is_null(results) && i < yaml_length(results); i++) {
        struct past_game past;
        good = read_past_game(yaml_item(results, i), &past, error);
        if (good)
            add_past_game(career, past);
    }
    for (size_t i = 0; good && !yaml_is_null(mistakes) && i < yaml_length(mistakes); i++) {
        struct mistake mistake;
        good = read_mistake(yaml_item(mistakes, i), &mistake, error);
        if (good)
            add_mistake(career, &mistake, earlier);
    }
    return good;
}

static void write_mistake(FILE *stream, const struct mistake *mistake)
{
    fprintf(stream, "{game: %s, position: ", mistake->game->name);
    yaml_write_text(stream, position_name(mistake->game, &mistake->position).text);
    fprintf(stream, ", played: \"%s\", better: \"%s\", kind: %s, solved: %s}\n",
            move_name(mistake->game, mistake->played).text,
            move_name(mistake->game, mistake->better).text,
            words_choice_name(MISTAKE_KIND_CHOICES, (int)mistake->kind).text,
            words_choice_name(TRUTH_CHOICES, mistake->solved).text);
}

static void write_career(FILE *stream, const void *state)
{
    const struct career *career = state;
    fputs("results:\n", stream);
    for (size_t i = 0; i < career->game_count; i++) {
        const struct past_game *past = &career->games[i];
        state_file_begin_item(stream, "results", i);
        fprintf(stream, "{game: %s, level: %d, result: %s, rated: %s}\n", past->game->name,
                past->level, words_choice_name(PLAYER_RESULT_CHOICES, (int)past->result).text,
                words_choice_name(TRUTH_CHOICES, past->rated).text);
    }
    fputs("mistakes:\n", stream);
    for (size_t i = 0; i < career->mistake_count; i++) {
        state_file_begin_item(stream, "mistakes", i);
        write_mistake(stream, &career->mistakes[i]);
    }
}

static void clear_career(void *state)
{
    struct career *career = state;
    career->game_count = career->mistake_count = 0;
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
    for (size_t i = 0; i < news->game_count; i++)
        add_past_game(career, news->games[i]);
    for (size_t i = 0; i < news->mistake_count; i++)
        add_mistake(career, &news->mistakes[i], career->mistake_count);
    return true;
}

void career_free(struct career *career)
{
    if (career->unsaved)
        career_free(career->unsaved);
    free(career->unsaved);
    free(career->games);
    free(career->mistakes);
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

void career_add_past_game(struct career *career, struct past_game past)
{
    take_news(career, &(struct career){.games = &past, .game_count = 1});
}

void career_add_mistakes(struct career *career, struct mistake *mistakes, size_t count)
{
    take_news(career, &(struct career){.mistakes = mistakes, .mistake_count = count});
}

void career_solve_mistake(struct career *career, const struct mistake *mistake)
{
    struct mistake solved = *mistake;
    solved.solved = true;
    career_add_mistakes(career, &solved, 1);
}
