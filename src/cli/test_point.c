#include "cli/test_point.h"

#include "core/notation.h"
#include "record/document.h"

static const char *kind_name(const struct reading *reading)
{
    if (reading_is_puzzle(reading))
        return "puzzle";
    if (document_kind(reading) == DOCUMENT_GAME)
        return reading->status == READING_UNREADABLE ? NULL : "game";
    return document_kind(reading) == DOCUMENT_SCENARIO ? "scenario" : "lesson";
}

static void add_document(struct json *json, const struct reading *reading)
{
    if (!reading) {
        for (const char *const *key =
                 (const char *const[]){"number", "line", "game", "name", "kind", NULL};
             *key; key++)
            json_null(json, *key);
        return;
    }
    json_count(json, "number", reading->number);
    json_count(json, "line", reading->line);
    json_string(json, "game", reading->record.game ? reading->record.game->name : NULL);
    json_string(json, "name", reading_name(reading));
    json_string(json, "kind", kind_name(reading));
}

static void add_sentence(struct json *json, const char *key, const struct sentence *sentence)
{
    json_string(json, key, sentence_is_empty(sentence) ? NULL : sentence->text);
}

static void add_failure(struct json *json, const struct test_point *point)
{
    const struct failure *failure = &point->failure;
    json_open_object(json, NULL);
    json_string(json, "code", failure->error.code);
    json_count(json, "line", failure->error.line);
    json_count(json, "column", failure->error.column);
    json_string(json, "message", failure->error.message);
    add_sentence(json, "expected", &failure->expected);
    add_sentence(json, "found", &failure->found);
    add_sentence(json, "play", &failure->play);
    if (failure->has_position)
        json_string(json, "position",
                    position_name(point->reading->record.game, &failure->position).text);
    else
        json_null(json, "position");
    json_close_object(json);
}

static void add_moves(struct json *json, const char *key, const struct test_point *point,
                      const struct move_list *list)
{
    if (!point->has_first_moves) {
        json_null(json, key);
        return;
    }
    json_open_array(json, key);
    for (int i = 0; i < list->count; i++)
        json_string(json, NULL, move_name(point->puzzle.game, list->moves[i]).text);
    json_close_array(json);
}

static void add_first_moves(struct json *json, const struct test_point *point)
{
    const struct first_moves *moves = &point->first_moves;
    add_moves(json, "first_moves", point, &moves->proven);
    add_moves(json, "unsettled_moves", point, &moves->open);
    if (point->has_first_moves && (moves->proven.count > 1 || moves->open.count == 0))
        json_bool(json, "unique", moves->proven.count == 1);
    else
        json_null(json, "unique");
}

void test_point_print_json(const struct test_point *point)
{
    struct json json = json_begin(stdout);
    json_string(&json, "file", point->path);
    add_document(&json, point->reading);
    json_bool(&json, "ok", point->passed);
    json_bool(&json, "skipped", point->skipped);
    json_open_array(&json, "errors");
    if (!point->passed)
        add_failure(&json, point);
    json_close_array(&json);
    if (point->tables_wanted > 0)
        json_integer(&json, "tables_wanted", point->tables_wanted);
    if (point->puzzle.game) {
        puzzle_add_json(&json, &point->puzzle);
        add_first_moves(&json, point);
    }
    json_end(&json);
}
