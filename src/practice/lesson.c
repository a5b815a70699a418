#include "practice/lesson.h"

#include "base/memory.h"
#include "base/words.h"
#include "core/game.h"
#include "core/notation.h"
#include "record/document.h"
#include "record/format.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const exercise_keys[] = {
    "position", "board",  "turn",     "play",  "say",   "mark", "answer", "goal", "pieces",
    "within",   "tables", "solution", "until", "wrong", "hint", "done",   NULL};

/* What parts the moves or squares of one text. */
static const char separators[] = " \t\n,";

/* Exercises */

/* The key's value, or NULL where it is absent or left empty. */
static const struct yaml_value *given(const struct yaml_value *map, const char *key)
{
    const struct yaml_value *value = yaml_find(map, key);
    return yaml_is_null(value) ? NULL : value;
}

static bool read_prose(const struct yaml_value *value, const char *what, const char **text,
                       struct error *error)
{
    if (!value || yaml_is_null(value))
        return true;
    if (!yaml_expect(value, YAML_TEXT, what, error))
        return false;
    *text = value->text;
    return true;
}

static bool read_start(const struct yaml_value *map, const struct game *game,
                       struct position *start, struct error *error)
{
    const struct yaml_value *position = given(map, "position");
    const struct yaml_value *board = given(map, "board");
    const struct yaml_value *turn = given(map, "turn");
    enum side side = SIDE_WHITE;
    if (position && board)
        return yaml_refuse(error, board, "bad-value", "give `position` or `board`, not both");
    if (!board != !turn)
        return yaml_refuse(error, board ? board : turn, "missing-key",
                           "`board` and `turn` go together");
    if (position)
        return yaml_expect(position, YAML_TEXT, "position", error) &&
               (game->notation.read_position(position->text, start, error) ||
                yaml_place(error, position));
    if (turn && !game_parse_side(game, turn->text, &side))
        return yaml_refuse(error, turn, "bad-value", "`turn` must be white or black");
    return !board || (yaml_expect(board, YAML_TEXT, "board", error) &&
                      board_read(game, board, side, start, error));
}

static bool read_prelude(const struct yaml_value *moves, struct exercise *exercise,
                         struct error *error)
{
    struct puzzle *puzzle = &exercise->puzzle;
    puzzle->position = exercise->start;
    for (size_t i = 0; moves && i < yaml_length(moves); i++) {
        const struct yaml_value *item = yaml_item(moves, i);
        if (!yaml_expect(item, YAML_TEXT, "play", error) ||
            !proof_line_read(&exercise->prelude, puzzle->game, &puzzle->position, item, error))
            return false;
    }
    puzzle->goal.side = puzzle->position.turn;
    return true;
}

/* Moves `*word` past a word of `*length` bytes to the next one, and returns whether there is one.
 */
static bool next_word(const char **word, size_t *length)
{
    *word += *length;
    *word += strspn(*word, separators);
    *length = strcspn(*word, separators);
    return *length > 0;
}

static bool read_marks(const struct yaml_value *squares, struct exercise *exercise,
                       struct error *error)
{
    const struct game_notation *notation = &exercise->puzzle.game->notation;
    for (size_t i = 0; squares && i < yaml_length(squares); i++) {
        const struct yaml_value *item = yaml_item(squares, i);
        if (!yaml_expect(item, YAML_TEXT, "mark", error))
            return false;
        size_t length = 0;
        for (const char *word = item->text; next_word(&word, &length);) {
            int square = 0;
            if (notation->read_square(&exercise->start, word, length, &square) != length)
                return yaml_refuse(error, item, "bad-value", "`mark` takes squares of the board");
            exercise->marks |= bit(square);
        }
    }
    return true;
}

/* Adds the moves of a text or a list, each of which is legal in the puzzle's position. */
static bool read_choices(const struct yaml_value *moves, const char *what,
                         const struct puzzle *puzzle, struct move_list *list, struct error *error)
{
    for (size_t i = 0; i < yaml_length(moves); i++) {
        const struct yaml_value *item = yaml_item(moves, i);
        if (!yaml_expect(item, YAML_TEXT, what, error))
            return false;
        size_t length = 0;
        for (const char *word = item->text; next_word(&word, &length);) {
            struct move move;
            if (!move_read(puzzle->game, &puzzle->position, word, length, &move, error))
                return yaml_place(error, item);
            if (move_list_find(list, move) < 0)
                list->moves[list->count++] = move;
        }
    }
    return list->count > 0 || yaml_refuse(error, moves, "bad-value", "`%s` needs a move", what);
}

/* Reads what is wrong with each of the moves: a text, or a map with a text and a refutation. */
static bool read_objection(const struct yaml_value *value, const struct move_list *moves,
                           struct exercise *exercise, struct error *error)
{
    const struct puzzle *puzzle = &exercise->puzzle;
    const bool is_map = value->kind == YAML_MAP;
    struct objection objection = {.text = "", .play = given(value, "play")};
    if ((is_map &&
         !yaml_check_keys(value, "wrong", (const char *const[]){"say", "play", NULL}, error)) ||
        !read_prose(is_map ? given(value, "say") : value, "wrong", &objection.text, error) ||
        (objection.play && !yaml_expect(objection.play, YAML_TEXT, "play", error)))
        return false;
    struct move_list legal;
    puzzle->game->rules.generate(&puzzle->position, &legal);
    for (int i = 0; i < moves->count; i++) {
        struct position after = game_after(puzzle->game, &puzzle->position, moves->moves[i]);
        if (objection.play &&
            !proof_line_read(&(struct proof_line){0}, puzzle->game, &after, objection.play, error))
            return false;
        exercise->objections[move_list_find(&legal, moves->moves[i])] = objection;
    }
    return true;
}

static bool read_objections(const struct yaml_value *wrong, struct exercise *exercise,
                            struct error *error)
{
    if (!wrong || wrong->kind != YAML_MAP)
        return read_prose(wrong, "wrong", &exercise->objection.text, error);
    for (size_t i = 0; i < wrong->count; i++) {
        struct move_list moves = {0};
        const bool read =
            strcasecmp(wrong->keys[i]->text, "other") == 0
                ? read_prose(wrong->items[i], "other", &exercise->objection.text, error)
                : read_choices(wrong->keys[i], "wrong", &exercise->puzzle, &moves, error) &&
                      read_objection(wrong->items[i], &moves, exercise, error);
        if (!read)
            return false;
    }
    return true;
}

static bool read_remark(const struct yaml_value *map, struct exercise *exercise,
                        struct error *error)
{
    const int plies = exercise->puzzle.solution.length;
    if (plies == 0 || exercise->remarks[plies])
        return yaml_refuse(error, map, "bad-value", "in a `solution`, each `say` follows a move");
    return yaml_check_keys(map, "solution", (const char *const[]){"say", NULL}, error) &&
           read_prose(yaml_find(map, "say"), "say", &exercise->remarks[plies], error);
}

/* `end` follows the moves. */
static bool read_solution(const struct yaml_value *items, struct exercise *exercise,
                          struct position *end, struct error *error)
{
    struct puzzle *puzzle = &exercise->puzzle;
    for (size_t i = 0; items && i < yaml_length(items); i++) {
        const struct yaml_value *item = yaml_item(items, i);
        const bool read =
            item->kind == YAML_MAP
                ? read_remark(item, exercise, error)
                : yaml_expect(item, YAML_TEXT, "solution", error) &&
                      proof_line_read(&puzzle->solution, puzzle->game, end, item, error);
        if (!read)
            return false;
    }
    return true;
}

static bool read_until(const struct yaml_value *word, struct exercise *exercise,
                       struct error *error)
{
    const int choice = word ? words_choice("goal|solution", word->text) : 0;
    exercise->is_stage = choice == 1;
    if (choice < 0)
        return yaml_refuse(error, word, "bad-value", "`until` must be goal or solution");
    return !exercise->is_stage || exercise->puzzle.solution.length > 0 ||
           yaml_refuse(error, word, "missing-key", "this exercise has no `solution`");
}

static bool read_tables(const struct yaml_value *pieces, struct exercise *exercise,
                        struct error *error)
{
    const struct game *game = exercise->puzzle.game;
    const struct goal *goal = &exercise->puzzle.goal;
    if (!pieces)
        return true;
    if (!game->endgames)
        return yaml_refuse(error, pieces, "bad-value", "%s has no tables", game->title);
    if (goal->kind != GOAL_DRAW && (goal->kind != GOAL_WIN || goal->within > 0))
        return yaml_refuse(error, pieces, "bad-value",
                           "`tables` goes only with a draw, or a win with no `within`");
    if (!yaml_integer(pieces, "tables", game->endgames->default_pieces + 1,
                      game->endgames->max_pieces, &exercise->tables, error))
        return false;
    const int count = bits_count(position_occupied(&exercise->puzzle.position));
    return count <= exercise->tables ||
           yaml_refuse(error, pieces, "bad-value", "the position has %d pieces", count);
}

/* Refuses a key that would be ignored in an exercise of this kind. */
static bool check_kind(const struct exercise *exercise, struct error *error)
{
    static const char *const goal_keys[] = {"pieces",   "within", "tables",
                                            "solution", "until",  NULL};
    static const char *const question_keys[] = {"wrong", "hint", "done", NULL};
    const struct yaml_value *map = exercise->source;
    const struct puzzle *puzzle = &exercise->puzzle;
    if (exercise->kind == EXERCISE_GOAL && given(map, "answer"))
        return yaml_refuse(error, given(map, "answer"), "bad-value",
                           "give `answer` or `goal`, not both");
    for (size_t i = 0; i < map->count; i++) {
        const struct yaml_value *key = map->keys[i];
        if (exercise->kind != EXERCISE_GOAL && yaml_is_among(key->text, goal_keys))
            return yaml_refuse(error, key, "missing-key", "`%s` needs a `goal`", key->text);
        if (exercise->kind == EXERCISE_TALK && yaml_is_among(key->text, question_keys))
            return yaml_refuse(error, key, "missing-key", "`%s` needs an `answer` or a `goal`",
                               key->text);
    }
    if (!exercise->say)
        return yaml_refuse(error, map, "missing-key", "an exercise needs `say`");
    return exercise->kind == EXERCISE_TALK ||
           puzzle->game->rules.outcome(&puzzle->position, NULL) == RESULT_UNFINISHED ||
           yaml_refuse(error, map, "game-over", "the game is over before the exercise begins");
}

/* `position` is where the exercise before this one ended, and becomes where this one does. */
static bool read_exercise(const struct yaml_value *map, const struct game *game,
                          struct position *position, struct exercise *exercise, struct error *error)
{
    struct puzzle *puzzle = &exercise->puzzle;
    const struct yaml_value *answer = given(map, "answer");
    exercise->kind = given(map, "goal") ? EXERCISE_GOAL : answer ? EXERCISE_ANSWER : EXERCISE_TALK;
    exercise->source = map;
    exercise->start = *position;
    puzzle->game = game;
    if (!yaml_check_keys(map, "exercise", exercise_keys, error) ||
        !read_start(map, game, &exercise->start, error) ||
        !read_prelude(given(map, "play"), exercise, error) ||
        !read_marks(given(map, "mark"), exercise, error) ||
        !read_prose(given(map, "say"), "say", &exercise->say, error) ||
        !read_prose(given(map, "hint"), "hint", &exercise->hint, error) ||
        !read_prose(given(map, "done"), "done", &exercise->done, error) ||
        !check_kind(exercise, error) || !read_objections(given(map, "wrong"), exercise, error))
        return false;
    *position = puzzle->position;
    if (exercise->kind == EXERCISE_GOAL)
        return goal_read(map, &puzzle->goal, error) &&
               read_tables(given(map, "tables"), exercise, error) &&
               read_solution(given(map, "solution"), exercise, position, error) &&
               read_until(given(map, "until"), exercise, error);
    if (answer && !read_choices(answer, "answer", puzzle, &exercise->answers, error))
        return false;
    if (answer)
        *position = game_after(game, position, exercise->answers.moves[0]);
    return true;
}

/* Lessons */

static bool read_keys(struct lesson *lesson, struct position position, struct error *error)
{
    const struct yaml_value *map = lesson->document;
    const struct yaml_value *list = given(map, "exercises");
    if (!read_prose(given(map, "name"), "name", &lesson->name, error))
        return false;
    if (!lesson->name || lesson->name[0] == '\0')
        return yaml_refuse(error, map, "missing-key", "a lesson needs a `name`");
    if (strpbrk(lesson->name, "\t\n"))
        return yaml_refuse(error, given(map, "name"), "bad-value", "a `name` must be on one line");
    if (!list || yaml_length(list) == 0 || yaml_length(list) > MAX_EXERCISES)
        return yaml_refuse(error, list ? list : map, "bad-value",
                           "a lesson needs from 1 to %d `exercises`", MAX_EXERCISES);
    lesson->exercise_count = (int)yaml_length(list);
    lesson->exercises = xcalloc(yaml_length(list), sizeof *lesson->exercises);
    for (size_t i = 0; i < yaml_length(list); i++)
        if (!read_exercise(yaml_item(list, i), lesson->game, &position, &lesson->exercises[i],
                           error))
            return false;
    return true;
}

bool lesson_read(struct lesson *lesson, const struct reading *reading, struct error *error)
{
    *lesson =
        (struct lesson){.game = reading->record.game, .document = yaml_copy(reading->document)};
    if (read_keys(lesson, *line_position(&reading->main_line), error))
        return true;
    lesson_free(lesson);
    return false;
}

void lesson_free(struct lesson *lesson)
{
    free(lesson->document);
    free(lesson->exercises);
    *lesson = (struct lesson){0};
}

/* Courses */

/* Progress is kept by name, so no two lessons of a game may share one. */
static bool check_name(const struct course *course, const struct lesson *lesson,
                       struct error *error)
{
    for (const struct lesson *other = course->lessons; other < lesson; other++)
        if (other->game == lesson->game && strcmp(other->name, lesson->name) == 0)
            return yaml_refuse(error, yaml_find(lesson->document, "name"), "duplicate-key",
                               "the lesson on line %zu has the same name", other->document->line);
    return true;
}

static bool add_lesson(struct course *course, const struct reading *reading, struct error *error)
{
    if (!reading_accept(reading, error))
        return false;
    if (document_kind(reading) != DOCUMENT_LESSON)
        return true;
    course->lessons = array_reserve(course->lessons, &course->capacity, course->count + 1,
                                    sizeof *course->lessons);
    struct lesson *lesson = &course->lessons[course->count];
    if (!lesson_read(lesson, reading, error))
        return false;
    course->count++;
    return check_name(course, lesson, error);
}

static struct reader *open_course(const struct game *game, const char *path, const char *encoding,
                                  struct error *error)
{
    const struct reader_options options = {
        .game = game, .encoding = path ? encoding : NULL, .schema = &document_schema};
    if (path)
        return reader_open(path, &options, error);
    const struct embedded_file *file = &game->lesson->course;
    return reader_open_memory(file->start, (size_t)(file->end - file->start), &options, error);
}

bool course_read(struct course *course, const struct game *game, const char *path,
                 const char *encoding, struct error *error)
{
    *course = (struct course){0};
    const char *slash = path ? strrchr(path, '/') : NULL;
    struct reader *reader = open_course(game, path, encoding, error);
    record_set_text(&course->file, slash ? slash + 1 : path);
    bool good = reader != NULL;
    for (const struct reading *reading; good && (reading = reader_next(reader)) != NULL;)
        good = add_lesson(course, reading, error);
    good = good && !reader_failed(reader, error) &&
           (course->count > 0 ||
            error_set(error, "no-game", "no lesson found: a lesson has `exercises`"));
    reader_close(reader);
    if (!good)
        course_free(course);
    return good;
}

void course_free(struct course *course)
{
    for (size_t i = 0; i < course->count; i++)
        lesson_free(&course->lessons[i]);
    free(course->lessons);
    free(course->file);
    *course = (struct course){0};
}

size_t course_next(const struct course *course)
{
    for (size_t i = 0; i < course->count; i++)
        if (!course->lessons[i].done)
            return i;
    return 0;
}

size_t course_count_done(const struct course *course)
{
    size_t done = 0;
    for (size_t i = 0; i < course->count; i++)
        done += course->lessons[i].done;
    return done;
}
