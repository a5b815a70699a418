/* A game from a YAML document. */
#include "base/text.h"
#include "base/words.h"
#include "games/games.h"
#include "record/board.h"
#include "record/detect.h"
#include "record/formats.h"
#include "record/identify.h"
#include "record/keys.h"
#include "record/lexeme.h"

#include <string.h>

static struct place place_of(const struct yaml_value *value)
{
    return (struct place){value->line, value->column};
}

/* The key's value if it is there and of this kind. One of another kind is an error. */
static const struct yaml_value *optional(struct draft *draft, const struct yaml_value *map,
                                         const char *key, enum yaml_kind kind)
{
    const struct yaml_value *value = yaml_find(map, key);
    struct error error;
    if (yaml_is_null(value))
        return NULL;
    return yaml_expect(value, kind, key, &error) || draft_fail(draft, &error) ? value : NULL;
}

static bool read_game(struct draft *draft, const struct yaml_value *document)
{
    const struct yaml_value *name = optional(draft, document, "game", YAML_TEXT);
    const struct game *game = name != NULL ? games_find(name->text) : draft->options.game;
    draft->reading.record.game = game;
    draft->game_stated = true;
    if (game != NULL)
        return true;
    if (name != NULL && identify_is_other_name(name->text)) {
        identify_refuse(draft, place_of(name), "`game` names one");
        return false;
    }
    struct error error;
    error_set(&error, name != NULL ? "bad-value" : "missing-key", "`game` must be ");
    games_append_names(&error, "", "");
    if (name == NULL)
        error_append(&error, ", and is missing");
    else
        error_append(&error, ", not '%.*s'", quoted_length(name->text, SIZE_MAX), name->text);
    return draft_fail_at(draft, place_of(name != NULL ? name : document), &error);
}

static void read_players(struct draft *draft, const struct yaml_value *players)
{
    struct record *record = &draft->reading.record;
    struct other_key **end = &record->other_players;
    for (size_t i = 0; i < players->count; i++) {
        const struct yaml_value *key = players->keys[i];
        const struct yaml_value *name = players->items[i];
        enum side side = SIDE_WHITE;
        struct error error;
        if (!game_parse_side(record->game, key->text, &side)) {
            yaml_check_key(players, i, (const char *const[]){"white", "black", NULL}, &error);
            keys_report(draft, &error);
            end = keys_keep(end, players, i);
        } else if (record->players[side] != NULL) {
            draft_error(draft, place_of(key), "duplicate-key", "%s is named twice",
                        side_title(side));
        } else if (!yaml_expect(name, YAML_TEXT, key->text, &error)) {
            draft_fail(draft, &error);
        } else if (!yaml_is_null(name)) {
            draft_set_player(draft, side, name->text);
        }
    }
}

static void read_tags(struct draft *draft, const struct yaml_value *tags)
{
    for (size_t i = 0; i < tags->count && draft_readable(draft); i++) {
        const struct yaml_value *key = tags->keys[i];
        struct error error;
        if (record_tag(&draft->reading.record, key->text) != NULL)
            draft_error(draft, place_of(key), "duplicate-key", "the tag `%.*s` is given twice",
                        quoted_length(key->text, SIZE_MAX), key->text);
        else if (strpbrk(key->text, "\t\n") != NULL)
            draft_error(draft, place_of(key), "bad-value", "a tag's name must be on one line");
        else if (!yaml_expect(tags->items[i], YAML_TEXT, key->text, &error))
            draft_fail(draft, &error);
        else
            draft_set_tag(draft, key->text, tags->items[i]->text, place_of(key));
    }
}

static void read_start(struct draft *draft, const struct yaml_value *document)
{
    struct record *record = &draft->reading.record;
    const struct yaml_value *position = optional(draft, document, "position", YAML_TEXT);
    const struct yaml_value *board = optional(draft, document, "board", YAML_TEXT);
    const struct yaml_value *turn = optional(draft, document, "turn", YAML_TEXT);
    enum side side = SIDE_WHITE;
    struct error error;
    record->start = record->game->rules.start;
    draft->has_start = true;
    if (turn != NULL && !game_parse_side(record->game, turn->text, &side))
        draft_error(draft, place_of(turn), "bad-value", "`turn` must be white or black");
    else if (board != NULL && position != NULL)
        draft_error(draft, place_of(board), "bad-value", "give `position` or `board`, not both");
    else if (board != NULL && turn == NULL)
        draft_error(draft, place_of(board), "missing-key",
                    "a `board` needs `turn`, white or black");
    else if (board != NULL && !board_read(record->game, board, side, &record->start, &error))
        draft_fail(draft, &error);
    else if (position != NULL)
        draft_set_start(draft, position->text, place_of(position));
    if (turn != NULL && draft_readable(draft) && record->start.turn != side)
        draft_error(draft, place_of(turn), "bad-value",
                    "%s is to move in this position; `turn` goes with `board`",
                    side_title(side_other(side)));
}

static void read_result(struct draft *draft, const struct yaml_value *value)
{
    struct record *record = &draft->reading.record;
    const char *standard = "*";
    enum side side = SIDE_WHITE;
    draft->result_place = place_of(value);
    if (result_parse(value->text, &record->result))
        return;
    if (game_parse_side(record->game, value->text, &side))
        record->result = result_win_for(side);
    else if (strcmp(value->text, "*") == 0 || value->text[lex_result(value->text, &standard)] == 0)
        record->result = result_from_pdn(record->game, standard);
    else
        draft_error(draft, place_of(value), "bad-value",
                    "`result` must be white, black, draw or unfinished");
}

static void read_move_number(struct draft *draft, const struct yaml_value *value)
{
    struct error error;
    if (!yaml_integer(value, "move_number", 1, RECORD_MAX_NUMBER,
                      &draft->reading.record.first_number, &error))
        draft_fail(draft, &error);
}

static void read_note(struct draft *draft, const struct yaml_value *map, const char *key,
                      enum token_kind kind)
{
    const struct yaml_value *note = optional(draft, map, key, YAML_TEXT);
    if (note != NULL && note->text[0] != '\0')
        draft_add(draft, kind, note->text, strlen(note->text), place_of(note));
}

static void read_moves(struct scanner *scanner, const struct yaml_value *moves);

static void read_annotated_move(struct scanner *scanner, const struct yaml_value *map)
{
    static const char *const keys[] = {"move", "mark", "comment", "preface", "variations", NULL};
    struct draft *draft = scanner->draft;
    keys_check(draft, map, keys);
    const struct yaml_value *move = optional(draft, map, "move", YAML_TEXT);
    const size_t before = draft->moves[draft->depth];
    read_note(draft, map, "preface", TOKEN_PREFACE);
    if (move != NULL)
        read_moves(scanner, move);
    if (draft->moves[draft->depth] == before && draft_readable(draft))
        draft_error(draft, place_of(map), "missing-key", "this entry needs a `move`");
    keys_keep_for_move(draft, map, keys);
    read_note(draft, map, "mark", TOKEN_MARK);
    read_note(draft, map, "comment", TOKEN_COMMENT);
    const struct yaml_value *variations = yaml_find(map, "variations");
    for (size_t i = 0; variations != NULL && i < yaml_length(variations); i++) {
        const struct yaml_value *variation = yaml_item(variations, i);
        draft_open(draft, place_of(variation));
        read_moves(scanner, variation);
        draft_close(draft, place_of(variation));
        scanner->line_ended = false;
    }
}

static void read_moves(struct scanner *scanner, const struct yaml_value *moves)
{
    struct draft *draft = scanner->draft;
    if (yaml_is_null(moves) || !draft_readable(draft))
        return;
    if (moves->kind == YAML_MAP) {
        read_annotated_move(scanner, moves);
    } else if (moves->kind == YAML_LIST) {
        for (size_t i = 0; i < moves->count; i++)
            read_moves(scanner, moves->items[i]);
    } else {
        scanner->outer_depth = draft->depth;
        scanner_point_yaml(scanner, moves);
        scanner_run(scanner);
        scanner_finish(scanner);
    }
}

static void read_document(struct draft *draft, const struct yaml_value *document)
{
    struct error error;
    if (document->kind != YAML_MAP) {
        draft_error(draft, place_of(document), "bad-value",
                    "a game must be a map of keys and values, such as `game: checkers`");
        return;
    }
    draft->reading.document = document;
    if (!yaml_check_format(document, RECORD_FORMAT, &error)) {
        draft_fail(draft, &error);
        return;
    }
    keys_read(draft, document);
    if (!read_game(draft, document))
        return;
    static const struct {
        const char *key;
        enum yaml_kind kind;
        void (*read)(struct draft *draft, const struct yaml_value *value);
    } parts[] = {
        {"players", YAML_MAP, read_players},
        {"tags", YAML_MAP, read_tags},
        {"result", YAML_TEXT, read_result},
        {"move_number", YAML_TEXT, read_move_number},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const struct yaml_value *value = optional(draft, document, parts[i].key, parts[i].kind);
        if (value != NULL)
            parts[i].read(draft, value);
    }
    keys_check_values(draft);
    read_start(draft, document);
    read_note(draft, document, "comment", TOKEN_COMMENT);
    read_moves(&(struct scanner){.draft = draft}, yaml_find(document, "moves"));
}

/* A title such as "Game: Ada v Ben" makes any file look like YAML. */
static void suggest_format(struct draft *draft, const char *text)
{
    for (; (text = strchr(text, '\n')) != NULL; text++) {
        const enum format format =
            text_space(text + 1) > 0 ? FORMAT_UNKNOWN : detect_line(text + 1, &draft->options);
        if (format == FORMAT_PDN || format == FORMAT_LINES) {
            draft_suggest(draft, format);
            return;
        }
    }
}

bool read_yaml(struct yaml_stream *stream, struct draft *draft)
{
    const struct yaml_value *document = NULL;
    struct error error;
    const enum yaml_outcome outcome = yaml_stream_next(stream, &document, &error);
    const struct yaml_dropped dropped = yaml_stream_dropped(stream);
    if (dropped.comment)
        draft_lose(draft, LOSS_COMMENT);
    if (outcome == YAML_END)
        return false;
    if (dropped.tagged != NULL) {
        draft_warn(draft, place_of(dropped.tagged), "yaml-tag",
                   "YAML takes a word that begins with ! for a tag, and it was left out; put the "
                   "text in quotes to keep it");
        draft_lose(draft, LOSS_TEXT);
    }
    draft->reading.span = yaml_stream_span(stream);
    draft->reading.line = yaml_stream_line(stream);
    draft_note_guess(draft, yaml_stream_guessed_line(stream));
    if (outcome == YAML_FAULT)
        draft_fail(draft, &error);
    else
        read_document(draft, document);
    if (!draft_readable(draft) && draft->reading.record.game == NULL)
        suggest_format(draft, yaml_stream_text(stream));
    return true;
}
