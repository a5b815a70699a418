/* A game from a YAML document. */
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "games/games.h"
#include "record/read/lexer.h"
#include "record/read/parse.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Keys: the record's own, those that a schema adds, and unknown ones */

enum {
    MAX_KEYS = 64
};

static const char *const record_keys[] = {"format",   "game",  "players", "tags",
                                          "position", "board", "turn",    "move_number",
                                          "comment",  "moves", "result",  NULL};

bool schema_is_record_key(const char *name)
{
    return yaml_is_among(name, record_keys);
}

static bool is_among(const char *key, const char *const *keys)
{
    return keys != NULL && yaml_is_among(key, keys);
}

bool keys_know(const char *key, const struct reader_options *options)
{
    /* A title is more likely to begin "Source:" or "Name:", and is kept anyway if YAML follows. */
    return is_among(key, (const char *const[]){"format", "game", "moves", "board", "turn",
                                               "position", "tags", NULL}) ||
           (options->schema != NULL && is_among(key, options->schema->telling)) ||
           is_among(key, options->own_keys);
}

static const struct key_spec *const *specs_of(const struct parsed_game *parsed)
{
    static const struct key_spec *const none[] = {NULL};
    return parsed->options.schema != NULL ? parsed->options.schema->keys : none;
}

/* Reports an unknown key as `keys_check` does, and any other error as one. */
static void keys_report(struct parsed_game *parsed, const struct error *error)
{
    if (error_is(error, "unknown-key") && parsed->reading.record.extension == NULL)
        parsed_warn(parsed, (struct place){error->line, error->column}, error->code, "%s",
                    error->message);
    else
        parsed_fail(parsed, error);
}

/* Reports each of a map's keys that is not among `known`: in a plain game, as a warning. */
static void keys_check(struct parsed_game *parsed, const struct yaml_value *map,
                       const char *const known[])
{
    struct error error;
    for (size_t i = 0; i < map->count && parsed->reading.errors.omitted == 0; i++)
        if (!yaml_check_key(map, i, known, &error))
            keys_report(parsed, &error);
}

/* Keeps a map's pair at `end`, the last link of a list. Returns the link that is then the last. */
static struct other_key **keys_keep(struct other_key **end, const struct yaml_value *map,
                                    size_t index)
{
    assert(*end == NULL);
    *end = other_key_new(map->keys[index]->text, map->items[index]);
    return &(*end)->next;
}

/* Gives the last move those of its entry's keys that are not among `known`. */
static void keys_keep_for_move(struct parsed_game *parsed, const struct yaml_value *map,
                               const char *const known[])
{
    size_t first = 0;
    while (first < map->count && yaml_is_among(map->keys[first]->text, known))
        first++;
    if (first == map->count)
        return;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = memory_stream_open(&text, &length);
    for (size_t i = first; i < map->count; i++)
        if (!yaml_is_among(map->keys[i]->text, known))
            yaml_write_pair(stream, map, i);
    memory_stream_close(stream);
    parsed_add(parsed, TOKEN_KEYS, text, length, (struct place){map->line, map->column});
    free(text);
}

static size_t add_keys(const char *known[MAX_KEYS + 1], size_t count, const char *const *keys)
{
    for (; keys != NULL && *keys != NULL; keys++) {
        assert(count < MAX_KEYS);
        known[count++] = *keys;
    }
    known[count] = NULL;
    return count;
}

static void keep_other_keys(struct parsed_game *parsed, const struct yaml_value *document)
{
    struct other_key **end = &parsed->reading.record.other_keys;
    for (size_t i = 0; i < document->count && parsed_readable(parsed); i++) {
        const char *name = document->keys[i]->text;
        const struct key_spec *const *spec = specs_of(parsed);
        while (*spec != NULL && strcasecmp((*spec)->name, name) != 0)
            spec++;
        if (schema_is_record_key(name) || is_among(name, parsed->options.own_keys) ||
            (*spec != NULL && yaml_is_null(document->items[i])))
            continue;
        struct other_key **link = end;
        end = keys_keep(end, document, i);
        (*link)->spec = *spec;
    }
}

/* Checks a document's keys, and keeps those that are not the record's own or the caller's. */
static void keys_read(struct parsed_game *parsed, const struct yaml_value *document)
{
    const struct schema *schema = parsed->options.schema;
    const char *const *further = schema != NULL ? schema->keys_of(document) : NULL;
    const char *known[MAX_KEYS + 1];
    size_t count = add_keys(known, 0, record_keys);
    for (const struct key_spec *const *spec = specs_of(parsed); *spec != NULL; spec++)
        count = add_keys(known, count, (const char *const[]){(*spec)->name, NULL});
    /* The autosave has this one. Whoever does not ask for it finds it among the other keys. */
    count = add_keys(known, count, (const char *const[]){"resume", NULL});
    count = add_keys(known, count, further);
    add_keys(known, count, parsed->options.own_keys);
    parsed->reading.record.extension = further != NULL ? schema->title : NULL;
    keys_check(parsed, document, known);
    keep_other_keys(parsed, document);
}

bool keys_read_tag(struct parsed_game *parsed, const char *name, const char *value,
                   struct place place)
{
    struct record *record = &parsed->reading.record;
    const struct key_spec *const *spec = specs_of(parsed);
    while (*spec != NULL && strcasecmp((*spec)->tag, name) != 0)
        spec++;
    if (*spec == NULL || record_key(record, (*spec)->name) != NULL)
        return false;
    schema_set_words(record, *spec, value);
    struct yaml_value *map = other_keys_find(record->other_keys, (*spec)->name)->value;
    map->line = place.line;
    map->column = place.column;
    return true;
}

void keys_check_values(struct parsed_game *parsed)
{
    const struct record *record = &parsed->reading.record;
    for (const struct other_key *key = record->other_keys; key != NULL; key = key->next) {
        struct error error;
        if (key->spec == NULL)
            continue;
        const bool is_map = yaml_expect(key->value, YAML_MAP, key->spec->name, &error);
        if (is_map)
            keys_check(parsed, key->value, key->spec->members);
        if (!is_map || !key->spec->check(record->game, key->value, &error))
            parsed_fail_at(parsed, (struct place){key->value->line, key->value->column}, &error);
    }
}

/* The document */

static struct place place_of(const struct yaml_value *value)
{
    return (struct place){value->line, value->column};
}

/* The key's value if it is there and of this kind. One of another kind is an error. */
static const struct yaml_value *optional(struct parsed_game *parsed, const struct yaml_value *map,
                                         const char *key, enum yaml_kind kind)
{
    const struct yaml_value *value = yaml_find(map, key);
    struct error error;
    if (yaml_is_null(value))
        return NULL;
    return yaml_expect(value, kind, key, &error) || parsed_fail(parsed, &error) ? value : NULL;
}

static bool read_game(struct parsed_game *parsed, const struct yaml_value *document)
{
    const struct yaml_value *name = optional(parsed, document, "game", YAML_TEXT);
    const struct game *game = name != NULL ? games_find(name->text) : parsed->options.game;
    parsed->reading.record.game = game;
    parsed->game_stated = true;
    if (game != NULL)
        return true;
    if (name != NULL && identify_is_other_name(name->text)) {
        identify_refuse(parsed, place_of(name), "`game` names one");
        return false;
    }
    struct error error;
    error_set(&error, name != NULL ? "bad-value" : "missing-key", "`game` must be ");
    games_append_names(&error, "", "");
    if (name == NULL)
        error_append(&error, ", and is missing");
    else
        error_append(&error, ", not '%.*s'", quoted_length(name->text, SIZE_MAX), name->text);
    return parsed_fail_at(parsed, place_of(name != NULL ? name : document), &error);
}

static void read_players(struct parsed_game *parsed, const struct yaml_value *players)
{
    struct record *record = &parsed->reading.record;
    struct other_key **end = &record->other_players;
    for (size_t i = 0; i < players->count; i++) {
        const struct yaml_value *key = players->keys[i];
        const struct yaml_value *name = players->items[i];
        enum side side = SIDE_WHITE;
        struct error error;
        if (!game_parse_side(record->game, key->text, &side)) {
            yaml_check_key(players, i, (const char *const[]){"white", "black", NULL}, &error);
            keys_report(parsed, &error);
            end = keys_keep(end, players, i);
        } else if (record->players[side] != NULL) {
            parsed_error(parsed, place_of(key), "duplicate-key", "%s is named twice",
                         side_title(side));
        } else if (!yaml_expect(name, YAML_TEXT, key->text, &error)) {
            parsed_fail(parsed, &error);
        } else if (!yaml_is_null(name)) {
            parsed_set_player(parsed, side, name->text);
        }
    }
}

static void read_tags(struct parsed_game *parsed, const struct yaml_value *tags)
{
    for (size_t i = 0; i < tags->count && parsed_readable(parsed); i++) {
        const struct yaml_value *key = tags->keys[i];
        struct error error;
        if (record_tag(&parsed->reading.record, key->text) != NULL)
            parsed_error(parsed, place_of(key), "duplicate-key", "the tag `%.*s` is given twice",
                         quoted_length(key->text, SIZE_MAX), key->text);
        else if (strpbrk(key->text, "\t\n") != NULL)
            parsed_error(parsed, place_of(key), "bad-value", "a tag's name must be on one line");
        else if (!yaml_expect(tags->items[i], YAML_TEXT, key->text, &error))
            parsed_fail(parsed, &error);
        else
            parsed_set_tag(parsed, key->text, tags->items[i]->text, place_of(key));
    }
}

static void read_start(struct parsed_game *parsed, const struct yaml_value *document)
{
    struct record *record = &parsed->reading.record;
    const struct yaml_value *position = optional(parsed, document, "position", YAML_TEXT);
    const struct yaml_value *board = optional(parsed, document, "board", YAML_TEXT);
    const struct yaml_value *turn = optional(parsed, document, "turn", YAML_TEXT);
    enum side side = SIDE_WHITE;
    struct error error;
    record->start = record->game->rules.start;
    parsed->has_start = true;
    if (turn != NULL && !game_parse_side(record->game, turn->text, &side))
        parsed_error(parsed, place_of(turn), "bad-value", "`turn` must be white or black");
    else if (board != NULL && position != NULL)
        parsed_error(parsed, place_of(board), "bad-value", "give `position` or `board`, not both");
    else if (board != NULL && turn == NULL)
        parsed_error(parsed, place_of(board), "missing-key",
                     "a `board` needs `turn`, white or black");
    else if (board != NULL && !board_read(record->game, board, side, &record->start, &error))
        parsed_fail(parsed, &error);
    else if (position != NULL)
        parsed_set_start(parsed, position->text, place_of(position));
    if (turn != NULL && parsed_readable(parsed) && record->start.turn != side)
        parsed_error(parsed, place_of(turn), "bad-value",
                     "%s is to move in this position; `turn` goes with `board`",
                     side_title(side_other(side)));
}

static void read_result(struct parsed_game *parsed, const struct yaml_value *value)
{
    struct record *record = &parsed->reading.record;
    const char *standard = "*";
    enum side side = SIDE_WHITE;
    parsed->result_place = place_of(value);
    if (result_parse(value->text, &record->result))
        return;
    if (game_parse_side(record->game, value->text, &side))
        record->result = result_win_for(side);
    else if (strcmp(value->text, "*") == 0 || value->text[lex_result(value->text, &standard)] == 0)
        record->result = result_from_pdn(record->game, standard);
    else
        parsed_error(parsed, place_of(value), "bad-value",
                     "`result` must be white, black, draw or unfinished");
}

static void read_move_number(struct parsed_game *parsed, const struct yaml_value *value)
{
    struct error error;
    if (!yaml_integer(value, "move_number", 1, RECORD_MAX_NUMBER,
                      &parsed->reading.record.first_number, &error))
        parsed_fail(parsed, &error);
}

static void read_note(struct parsed_game *parsed, const struct yaml_value *map, const char *key,
                      enum token_kind kind)
{
    const struct yaml_value *note = optional(parsed, map, key, YAML_TEXT);
    if (note != NULL && note->text[0] != '\0')
        parsed_add(parsed, kind, note->text, strlen(note->text), place_of(note));
}

static void read_moves(struct scanner *scanner, const struct yaml_value *moves);

static void read_annotated_move(struct scanner *scanner, const struct yaml_value *map)
{
    static const char *const keys[] = {"move", "mark", "comment", "preface", "variations", NULL};
    struct parsed_game *parsed = scanner->parsed;
    keys_check(parsed, map, keys);
    const struct yaml_value *move = optional(parsed, map, "move", YAML_TEXT);
    const size_t before = parsed->moves[parsed->depth];
    read_note(parsed, map, "preface", TOKEN_PREFACE);
    if (move != NULL)
        read_moves(scanner, move);
    if (parsed->moves[parsed->depth] == before && parsed_readable(parsed))
        parsed_error(parsed, place_of(map), "missing-key", "this entry needs a `move`");
    keys_keep_for_move(parsed, map, keys);
    read_note(parsed, map, "mark", TOKEN_MARK);
    read_note(parsed, map, "comment", TOKEN_COMMENT);
    const struct yaml_value *variations = yaml_find(map, "variations");
    for (size_t i = 0; variations != NULL && i < yaml_length(variations); i++) {
        const struct yaml_value *variation = yaml_item(variations, i);
        parsed_open(parsed, place_of(variation));
        read_moves(scanner, variation);
        parsed_close(parsed, place_of(variation));
        scanner->line_ended = false;
    }
}

static void read_moves(struct scanner *scanner, const struct yaml_value *moves)
{
    struct parsed_game *parsed = scanner->parsed;
    if (yaml_is_null(moves) || !parsed_readable(parsed))
        return;
    if (moves->kind == YAML_MAP) {
        read_annotated_move(scanner, moves);
    } else if (moves->kind == YAML_LIST) {
        for (size_t i = 0; i < moves->count; i++)
            read_moves(scanner, moves->items[i]);
    } else {
        scanner->outer_depth = parsed->depth;
        scanner_point_yaml(scanner, moves);
        scanner_run(scanner);
        scanner_finish(scanner);
    }
}

static void read_document(struct parsed_game *parsed, const struct yaml_value *document)
{
    struct error error;
    if (document->kind != YAML_MAP) {
        parsed_error(parsed, place_of(document), "bad-value",
                     "a game must be a map of keys and values, such as `game: checkers`");
        return;
    }
    parsed->reading.document = document;
    if (!yaml_check_format(document, RECORD_FORMAT, &error)) {
        parsed_fail(parsed, &error);
        return;
    }
    keys_read(parsed, document);
    if (!read_game(parsed, document))
        return;
    static const struct {
        const char *key;
        enum yaml_kind kind;
        void (*read)(struct parsed_game *parsed, const struct yaml_value *value);
    } parts[] = {
        {"players", YAML_MAP, read_players},
        {"tags", YAML_MAP, read_tags},
        {"result", YAML_TEXT, read_result},
        {"move_number", YAML_TEXT, read_move_number},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const struct yaml_value *value = optional(parsed, document, parts[i].key, parts[i].kind);
        if (value != NULL)
            parts[i].read(parsed, value);
    }
    keys_check_values(parsed);
    read_start(parsed, document);
    read_note(parsed, document, "comment", TOKEN_COMMENT);
    read_moves(&(struct scanner){.parsed = parsed}, yaml_find(document, "moves"));
}

/* A title such as "Game: Ada v Ben" makes any file look like YAML. */
static void suggest_format(struct parsed_game *parsed, const char *text)
{
    for (; (text = strchr(text, '\n')) != NULL; text++) {
        const enum format format =
            text_space(text + 1) > 0 ? FORMAT_UNKNOWN : detect_line(text + 1, &parsed->options);
        if (format == FORMAT_PDN || format == FORMAT_LINES) {
            parsed_suggest(parsed, format);
            return;
        }
    }
}

bool parse_yaml(struct yaml_stream *stream, struct parsed_game *parsed)
{
    const struct yaml_value *document = NULL;
    struct error error;
    const enum yaml_outcome outcome = yaml_stream_next(stream, &document, &error);
    const struct yaml_dropped dropped = yaml_stream_dropped(stream);
    if (dropped.comment)
        parsed_lose(parsed, LOSS_COMMENT);
    if (outcome == YAML_END)
        return false;
    if (dropped.tagged != NULL) {
        parsed_warn(parsed, place_of(dropped.tagged), "yaml-tag",
                    "YAML takes a word that begins with ! for a tag, and it was left out; put the "
                    "text in quotes to keep it");
        parsed_lose(parsed, LOSS_TEXT);
    }
    parsed->reading.span = yaml_stream_span(stream);
    parsed->reading.line = yaml_stream_line(stream);
    parsed_note_guess(parsed, yaml_stream_guessed_line(stream));
    if (outcome == YAML_FAULT)
        parsed_fail(parsed, &error);
    else
        read_document(parsed, document);
    if (!parsed_readable(parsed) && parsed->reading.record.game == NULL)
        suggest_format(parsed, yaml_stream_text(stream));
    return true;
}
