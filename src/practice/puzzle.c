#include "practice/puzzle.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "core/game.h"
#include "core/notation.h"
#include "practice/theme.h"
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

/* Reading */

bool reading_is_puzzle(const struct reading *reading)
{
    const enum document_kind kind = document_kind(reading);
    if (kind != DOCUMENT_GAME)
        return kind == DOCUMENT_PUZZLE;
    return reading->status == READING_LEGAL && document_is_problem(&reading->record);
}

bool reading_is_solved_problem(const struct reading *reading)
{
    const struct record *record = &reading->record;
    if (reading->status != READING_LEGAL || document_kind(reading) != DOCUMENT_GAME)
        return false;
    struct position usual;
    const bool is_set = !record->game->rules.start_sized(record->start.files, record->start.ranks,
                                                         &usual, &(struct error){0}) ||
                        !position_equal(&usual, &record->start);
    return is_set && record->result != RESULT_UNFINISHED && !document_computer(record).plays &&
           reading->main_line.plies > 0 && reading->main_line.plies <= MAX_PROOF_PLIES;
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
    if (yaml_is_null(value))
        return true;
    if (!yaml_expect(value, YAML_TEXT, key, error))
        return false;
    record_set_text(text, value->text);
    return true;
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
        if (!yaml_expect(theme, YAML_TEXT, "themes", error))
            return false;
        record_add_text(&puzzle->themes, theme->text);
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
        puzzle->position = reading->record.start;
        puzzle->is_whole = true;
        for (int ply = 1; ply <= reading->main_line.plies; ply++)
            puzzle->solution.moves[puzzle->solution.length++] = reading->main_line.steps[ply].move;
        puzzle->goal = goal_of_problem(&reading->record);
        record_set_text(&puzzle->name, reading_name(reading));
        return true;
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

/* Describing and writing */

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

static void write_themes(FILE *stream, const char *themes)
{
    fputs("themes: [", stream);
    for (const char *letter = themes; *letter != '\0'; letter++) {
        if (*letter == ' ')
            fputc(',', stream);
        fputc(*letter, stream);
    }
    fputs("]\n", stream);
}

static void write_solution(FILE *stream, const struct puzzle *puzzle)
{
    for (int i = 0; i < puzzle->solution.length; i++)
        fprintf(stream, "%s%s", i == 0 ? "solution: [" : ", ",
                move_name(puzzle->game, puzzle->solution.moves[i]).text);
    fputs("]\n", stream);
}

void puzzle_write(FILE *stream, const struct puzzle *puzzle)
{
    const struct goal *goal = &puzzle->goal;
    fprintf(stream, "format: %d\ngame: %s\n", RECORD_FORMAT, puzzle->game->name);
    yaml_write_field(stream, "name", puzzle->name);
    yaml_write_field(stream, "position", position_name(puzzle->game, &puzzle->position).text);
    fprintf(stream, "goal: %s\n", goal_word(goal));
    if (goal->pieces > 0)
        fprintf(stream, "pieces: %d\n", goal->pieces);
    if (goal->within > 0)
        fprintf(stream, "within: %d\n", goal->within);
    if (puzzle->solution.length > 0)
        write_solution(stream, puzzle);
    if (puzzle->themes)
        write_themes(stream, puzzle->themes);
    if (puzzle->difficulty > 0)
        fprintf(stream, "difficulty: %d\n", puzzle->difficulty);
}

/* Zero stands for none. */
static void add_number(struct json *json, const char *key, int number)
{
    if (number > 0)
        json_integer(json, key, number);
    else
        json_null(json, key);
}

void puzzle_add_json(struct json *json, const struct puzzle *puzzle)
{
    json_string(json, "position", position_name(puzzle->game, &puzzle->position).text);
    json_string(json, "side", side_name(puzzle->goal.side));
    json_string(json, "goal", goal_word(&puzzle->goal));
    add_number(json, "pieces", puzzle->goal.pieces);
    add_number(json, "within", puzzle->goal.within);
    json_open_array(json, "themes");
    for (const char *word = puzzle->themes; word && *(word += strspn(word, " ")) != '\0';) {
        struct sentence theme = {""};
        const size_t length = strcspn(word, " ");
        sentence_add(&theme, "%.*s", (int)length, word);
        json_string(json, NULL, theme.text);
        word += length;
    }
    json_close_array(json);
    add_number(json, "difficulty", puzzle->difficulty);
    json_string(json, "source", puzzle->source);
}

/* Themes and difficulty. They rest on the solution and the rules, not on a search. */

enum {
    MANY_MOVES = 25,
    MANY_PIECES = 13,
    LONG_SOLUTION = 9, /* plies */
    PLAIN_THREAT = 3,  /* moves in which a win is threatened; for a piece it is one */
    DEEPEST_THREAT = 2 /* points */
};

static int count_moves(const struct game *game, const struct position *position)
{
    struct move_list list;
    game->rules.generate(position, &list);
    return list.count;
}

static bool is_forced(const struct game *game, const struct position *position, struct move move)
{
    return count_moves(game, position) == 1 ||
           (move.captures > 0 && game->evaluation->assess(position).tension == TENSION_FORCED);
}

/* The player's moves after the first, less those that are forced or that only cash in. */
static int later_finds(const struct puzzle *puzzle)
{
    const int evident_plies = puzzle->goal.kind == GOAL_WIN ? 4 : 2;
    struct position position = puzzle->position;
    int finds = 0;
    for (int ply = 0; ply + evident_plies < puzzle->solution.length; ply++) {
        const struct move move = puzzle->solution.moves[ply];
        finds += ply > 0 && position.turn == puzzle->goal.side &&
                 !is_forced(puzzle->game, &position, move);
        position = game_after(puzzle->game, &position, move);
    }
    return finds;
}

uint64_t puzzle_shown_themes(const struct puzzle *puzzle)
{
    const struct proof_line *solution = &puzzle->solution;
    const uint64_t themes =
        themes_of_line(puzzle->game, &puzzle->position, solution->moves, solution->length);
    /* The others tell how something is won. */
    if (goal_is_defensive(&puzzle->goal))
        return bit(THEME_DEFENCE) | (themes & bit(THEME_ENDGAME));
    if ((themes & ~(bit(THEME_CROWNING) | bit(THEME_ENDGAME))) == 0)
        return themes;
    /* Beside another idea, it is by the way that the last jump lands on the crowning row. */
    const uint64_t earlier =
        themes_of_line(puzzle->game, &puzzle->position, solution->moves, solution->length - 1);
    return themes & (earlier | ~bit(THEME_CROWNING));
}

/* The points for a first move that is hard to think of. */
static int surprise(const struct puzzle *puzzle)
{
    const struct goal *goal = &puzzle->goal;
    if (goal->kind == GOAL_HOLD) {
        const int depth = goal->within - (goal->pieces > 0 ? 1 : PLAIN_THREAT);
        return depth < 0 ? 0 : depth < DEEPEST_THREAT ? depth : DEEPEST_THREAT;
    }
    return goal->kind == GOAL_DRAW || puzzle_has_theme(puzzle, theme_name(THEME_SACRIFICE)) ||
           puzzle_has_theme(puzzle, theme_name(THEME_TEMPO));
}

/* The difficulty is 1, with a point more for each of these, up to MAX_DIFFICULTY:
 * - each later move that the player must find, which an only move, a forced capture and the last
 *   move (in a win, the last two) are not;
 * - a first move that is a sacrifice or a tempo move, or that saves a draw;
 * - each move, up to two, by which a threat lies deeper than a win in three or a gain in one;
 * - many first moves to choose from;
 * - a long solution among many pieces. */
int puzzle_rate(const struct puzzle *puzzle)
{
    const struct position *start = &puzzle->position;
    const struct proof_line *solution = &puzzle->solution;
    const bool wide = count_moves(puzzle->game, start) >= MANY_MOVES;
    const bool tangled =
        solution->length >= LONG_SOLUTION && bits_count(position_occupied(start)) >= MANY_PIECES;
    const int points = 1 + later_finds(puzzle) + surprise(puzzle) + wide + tangled;
    return points < MAX_DIFFICULTY ? points : MAX_DIFFICULTY;
}

/* Sets */

enum {
    NAMES_OFFERED = 3
};

static const struct reader_options options = {.schema = &document_schema};

void puzzle_set_add(struct puzzle_set *set, struct puzzle *puzzle)
{
    set->puzzles = array_reserve(set->puzzles, &set->capacity, set->count + 1, sizeof *puzzle);
    set->puzzles[set->count++] = *puzzle;
}

static bool take(struct puzzle_set *set, const struct reading *reading, struct error *error)
{
    if (!reading_accept(reading, error))
        return false;
    if (!reading_is_puzzle(reading) && !reading_is_solved_problem(reading))
        return true;
    struct puzzle puzzle;
    if (!puzzle_read(&puzzle, reading, error))
        return false;
    puzzle_set_add(set, &puzzle);
    return true;
}

/* Closes the reader, which is NULL where it could not be opened. With no `complain`, the first bad
 * puzzle is a failure. */
static bool take_all(struct puzzle_set *set, struct reader *reader, puzzle_complaint *complain,
                     void *context, struct error *error)
{
    bool good = reader != NULL;
    for (const struct reading *reading; good && (reading = reader_next(reader)) != NULL;) {
        if (take(set, reading, error))
            continue;
        if (complain)
            complain(error, context);
        else
            good = false;
    }
    good = good && !reader_failed(reader, error);
    reader_close(reader);
    return good;
}

bool puzzle_set_read(struct puzzle_set *set, const char *path, const char *encoding,
                     puzzle_complaint *complain, void *context, struct error *error)
{
    const size_t before = set->count;
    struct reader_options chosen = options;
    chosen.encoding = encoding;
    if (!take_all(set, reader_open(path, &chosen, error), complain, context, error))
        return false;
    return set->count > before ||
           error_set(error, "no-game",
                     "no puzzle found: a puzzle has a `goal`, and a problem is a position with a "
                     "result");
}

bool puzzle_set_collect(struct puzzle_set *set, const struct game *game, struct error *error)
{
    for (const struct embedded_file *file = game->lesson->puzzles; file->start; file++) {
        const size_t length = (size_t)(file->end - file->start);
        if (!take_all(set, reader_open_memory(file->start, length, &options, error), NULL, NULL,
                      error))
            return false;
    }
    for (size_t i = 0; i < set->count; i++)
        set->puzzles[i].number = i + 1;
    return true;
}

/* How well a puzzle's name fits what was typed, from the worst to the best. */
enum fit {
    FIT_NONE,
    FIT_PART,
    FIT_NUMBER, /* so that "#4" is not "#4A" where there are both */
    FIT_WHOLE
};

/* Whether the text holds the part, and not just before a digit: "#3" is no part of "#36". */
static bool holds(const char *text, const char *part)
{
    if (!text_contains(text, part))
        return false;
    struct sentence longer = {0};
    sentence_add(&longer, "%s0", part);
    char *last = strchr(longer.text, '\0') - 1;
    if (last > longer.text && text_is_digit(last[-1]))
        for (*last = '0'; *last <= '9'; ++*last)
            if (text_contains(text, longer.text))
                return false;
    return true;
}

static enum fit fit_of(const struct puzzle *puzzle, const char *name)
{
    if (!puzzle->name || !holds(puzzle->name, name))
        return FIT_NONE;
    if (text_contains(name, puzzle->name))
        return FIT_WHOLE;
    const char *number = strrchr(puzzle->name, '#');
    return number && text_contains(name, number) ? FIT_NUMBER : FIT_PART;
}

static enum fit best_fit(const struct puzzle_set *set, const char *name)
{
    enum fit best = FIT_NONE;
    for (size_t i = 0; i < set->count; i++) {
        const enum fit fit = fit_of(&set->puzzles[i], name);
        best = fit > best ? fit : best;
    }
    return best;
}

bool puzzle_set_has_name(const struct puzzle_set *set, const char *name)
{
    return best_fit(set, name) != FIT_NONE;
}

const struct puzzle *puzzle_set_find_name(const struct puzzle_set *set, const char *name,
                                          struct error *error)
{
    const enum fit best = best_fit(set, name);
    size_t count = 0;
    for (size_t i = 0; best != FIT_NONE && i < set->count; i++)
        count += fit_of(&set->puzzles[i], name) == best;
    if (count == 0)
        error_set(error, "usage", "No puzzle here is named '%s'", name);
    else if (count > 1)
        error_set(error, "usage", "'%s' fits %zu puzzles:", name, count);
    for (size_t i = 0, offered = 0; i < set->count && offered < count && offered < NAMES_OFFERED;
         i++) {
        const struct puzzle *puzzle = &set->puzzles[i];
        if (fit_of(puzzle, name) != best)
            continue;
        if (count == 1)
            return puzzle;
        error_append(error, "%s number %zu (%s)", offered++ > 0 ? "," : "", puzzle->number,
                     puzzle->name);
    }
    error_append(error, "%s.", count > NAMES_OFFERED ? " and more" : "");
    return NULL;
}

void puzzle_set_free(struct puzzle_set *set)
{
    for (size_t i = 0; i < set->count; i++)
        puzzle_free(&set->puzzles[i]);
    free(set->puzzles);
    *set = (struct puzzle_set){0};
}
