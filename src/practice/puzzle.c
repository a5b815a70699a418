#include "practice/puzzle.h"

#include "base/words.h"
#include "core/notation.h"
#include "record/document.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_WITHIN = MAX_PROOF_PLIES / 2 - 1,
    MAX_GAIN = 16
};

static const char *const goal_words[] = {
    [GOAL_WIN] = "win", [GOAL_DRAW] = "draw", [GOAL_GAIN] = "gain", [GOAL_HOLD] = "hold"};

bool reading_is_puzzle(const struct reading *reading)
{
    const enum document_kind kind = document_kind(reading);
    if (kind != DOCUMENT_GAME)
        return kind == DOCUMENT_PUZZLE;
    return reading->status == READING_LEGAL && document_is_problem(&reading->record);
}

const char *reading_name(const struct reading *reading)
{
    const struct yaml_value *name = yaml_find(reading->document, "name");
    if (!yaml_is_null(name) && name->text[0] != '\0')
        return name->text;
    return reading->status == READING_UNREADABLE ? NULL : record_tag(&reading->record, "Event");
}

static struct goal goal_of_problem(const struct record *record)
{
    if (record->result == RESULT_DRAW)
        return (struct goal){.kind = GOAL_DRAW, .side = record->start.turn};
    return (struct goal){.kind = GOAL_WIN,
                         .side = record->result == RESULT_WHITE ? SIDE_WHITE : SIDE_BLACK};
}

/* An absent number stays 0. */
static bool read_number(const struct yaml_value *map, const char *key, int most, int *number,
                        struct error *error)
{
    const struct yaml_value *value = yaml_find(map, key);
    return !value || yaml_integer(value, key, 1, most, number, error);
}

static bool read_text(const struct yaml_value *map, const char *key, char **text,
                      struct error *error)
{
    const struct yaml_value *value = yaml_find(map, key);
    return yaml_is_null(value) ||
           (yaml_expect(value, YAML_TEXT, key, error) && record_set_text(text, value->text));
}

static bool read_goal_kind(const struct yaml_value *word, struct goal *goal, struct error *error)
{
    for (goal->kind = GOAL_WIN; goal->kind <= GOAL_HOLD; goal->kind++) {
        if (strcasecmp(word->text, goal_words[goal->kind]) == 0)
            return true;
    }
    return yaml_refuse(error, word, "bad-value", "`goal` must be win, draw, gain or hold");
}

bool goal_read(const struct yaml_value *map, struct goal *goal, struct error *error)
{
    const struct yaml_value *word = yaml_find(map, "goal");
    if (!read_goal_kind(word, goal, error) ||
        !read_number(map, "pieces", MAX_GAIN, &goal->pieces, error) ||
        !read_number(map, "within", MAX_WITHIN, &goal->within, error))
        return false;
    const bool counted = goal->kind == GOAL_GAIN || goal->kind == GOAL_HOLD;
    if (!counted && goal->pieces > 0)
        return yaml_refuse(error, yaml_find(map, "pieces"), "bad-value",
                           "`pieces` goes only with the goal `gain` or `hold`");
    if (goal->kind == GOAL_GAIN && goal->pieces == 0)
        return yaml_refuse(error, word, "missing-key", "the goal `gain` needs `pieces: N`");
    if (counted && goal->within == 0)
        return yaml_refuse(error, word, "missing-key", "the goal `%s` needs `within: N`",
                           goal_word(goal));
    return true;
}

static bool read_themes(const struct yaml_value *themes, struct puzzle *puzzle, struct error *error)
{
    for (size_t i = 0; !yaml_is_null(themes) && i < yaml_length(themes); i++) {
        const struct yaml_value *theme = yaml_item(themes, i);
        if (!yaml_expect(theme, YAML_TEXT, "themes", error) ||
            !record_add_text(&puzzle->themes, theme->text))
            return false;
    }
    return true;
}

bool proof_line_read(struct proof_line *line, const struct game *game, struct position *position,
                     const struct yaml_value *value, struct error *error)
{
    static const char spaces[] = " \t\n";
    for (const char *word = value->text; *(word += strspn(word, spaces)) != '\0';) {
        const size_t number = *word == '.' ? 1 : move_number_length(word);
        if (number > 0) {
            word += number;
            continue;
        }
        const size_t length = strcspn(word, spaces);
        if (line->length == MAX_PROOF_PLIES)
            return yaml_refuse(error, value, "limit", "a solution may have %d plies at most",
                               MAX_PROOF_PLIES);
        if (!move_read(game, position, word, length, &line->moves[line->length], error))
            return yaml_place(error, value);
        *position = game_after(game, position, line->moves[line->length++]);
        word += length;
    }
    return true;
}

static bool read_solution(const struct yaml_value *moves, struct puzzle *puzzle,
                          struct error *error)
{
    struct position position = puzzle->position;
    for (size_t i = 0; !yaml_is_null(moves) && i < yaml_length(moves); i++) {
        const struct yaml_value *item = yaml_item(moves, i);
        if (!yaml_expect(item, YAML_TEXT, "solution", error) ||
            !proof_line_read(&puzzle->solution, puzzle->game, &position, item, error))
            return false;
    }
    return true;
}

static bool read_keys(struct puzzle *puzzle, const struct reading *reading, struct error *error)
{
    const struct yaml_value *map = reading->document;
    if (yaml_is_null(yaml_find(map, "name")))
        return yaml_refuse(error, map, "missing-key", "a puzzle needs a `name`");
    if (line_ending(&reading->main_line) != ENDING_NONE)
        return yaml_refuse(error, map, "game-over", "the game is over before the puzzle begins");
    puzzle->goal.side = puzzle->position.turn;
    return goal_read(map, &puzzle->goal, error) &&
           read_number(map, "difficulty", MAX_DIFFICULTY, &puzzle->difficulty, error) &&
           read_text(map, "name", &puzzle->name, error) &&
           read_text(map, "hint", &puzzle->hint, error) &&
           read_text(map, "source", &puzzle->source, error) &&
           read_themes(yaml_find(map, "themes"), puzzle, error) &&
           read_solution(yaml_find(map, "solution"), puzzle, error);
}

bool puzzle_read(struct puzzle *puzzle, const struct reading *reading, struct error *error)
{
    *puzzle = (struct puzzle){.game = reading->record.game,
                              .position = *line_position(&reading->main_line),
                              .number = reading->number};
    if (document_kind(reading) == DOCUMENT_GAME) {
        puzzle->goal = goal_of_problem(&reading->record);
        return record_set_text(&puzzle->name, reading_name(reading));
    }
    if (read_keys(puzzle, reading, error))
        return true;
    puzzle_free(puzzle);
    return false;
}

void puzzle_free(struct puzzle *puzzle)
{
    free(puzzle->name);
    free(puzzle->hint);
    free(puzzle->themes);
    free(puzzle->source);
    *puzzle = (struct puzzle){0};
}

bool puzzle_has_theme(const struct puzzle *puzzle, const char *theme)
{
    const size_t length = strlen(theme);
    for (const char *word = puzzle->themes; word && *word != '\0'; word += strspn(word, " ")) {
        if (strncasecmp(word, theme, length) == 0 && (word[length] == ' ' || word[length] == '\0'))
            return true;
        word += strcspn(word, " ");
    }
    return false;
}

const char *goal_word(const struct goal *goal)
{
    return goal_words[goal->kind];
}

struct goal_name goal_name(const struct goal *goal)
{
    const bool holds = goal->kind == GOAL_HOLD;
    const char *verb = holds && goal->pieces > 0 ? "avoid losing" : goal_word(goal);
    struct goal_name name;
    int length;
    if (goal->pieces > 1)
        length = snprintf(name.text, sizeof name.text, "%s %d pieces", verb, goal->pieces);
    else
        length = snprintf(name.text, sizeof name.text, "%s%s", verb,
                          goal->pieces > 0 ? " a piece"
                          : holds          ? " out"
                                           : "");
    if (goal->within > 0 && goal->kind != GOAL_DRAW)
        snprintf(name.text + length, sizeof name.text - (size_t)length, " %s %d move%s",
                 holds ? "for" : "within", goal->within, words_plural((uint64_t)goal->within));
    return name;
}
