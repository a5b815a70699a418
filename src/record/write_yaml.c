/* A game as a YAML document. */
#include "core/notation.h"
#include "record/formats.h"
#include "record/other_keys.h"

#include <string.h>

enum {
    LINE_WIDTH = 96,
    INDENT = 2
};

/* The first of a line's moves stands beside others only as a variation of its parent's line. */
static bool has_variations(const struct node *node)
{
    return node->alternative != NULL && node->parent->next == node;
}

static bool is_plain(const struct node *node)
{
    return !node_has_notes(node) && !has_variations(node);
}

static bool is_plain_line(const struct node *node)
{
    while (node != NULL && is_plain(node))
        node = node->next;
    return node == NULL;
}

/* Writes a list in brackets that begins at `column`. */
static void write_plain_line(FILE *stream, const struct game *game, const struct node *first,
                             int column)
{
    int used = column + 1;
    fputc('[', stream);
    for (const struct node *node = first; node != NULL; node = node->next) {
        const struct move_name name = move_name(game, node->move);
        const int length = (int)strlen(name.text);
        if (node != first && used + length > LINE_WIDTH && used > 2 * column) {
            fprintf(stream, ",\n%*s", column + 1, "");
            used = column + 1;
        } else if (node != first) {
            fputs(", ", stream);
        }
        fputs(name.text, stream);
        used += length + 2;
    }
    fputs("]\n", stream);
}

static void write_note(FILE *stream, int column, const char *key, const char *text)
{
    if (text != NULL) {
        fprintf(stream, "%*s", column, "");
        yaml_write_field(stream, key, text);
    }
}

static void write_line(FILE *stream, const struct game *game, const struct node *first, int column);

/* Writes what follows a move's dash, at `column`. */
static void write_move(FILE *stream, const struct game *game, const struct node *node, int column)
{
    fprintf(stream, "%s%s\n", is_plain(node) ? "" : "move: ", move_name(game, node->move).text);
    write_note(stream, column, "mark", node->mark);
    write_note(stream, column, "preface", node->preface);
    write_note(stream, column, "comment", node->comment);
    for (const char *line = node->other_keys; line != NULL && *line != '\0';) {
        const int length = (int)strcspn(line, "\n");
        fprintf(stream, "%*s%.*s\n", column, "", length, line);
        line += length + (line[length] == '\n');
    }
    if (!has_variations(node))
        return;
    fprintf(stream, "%*svariations:\n", column, "");
    for (const struct node *other = node->alternative; other != NULL; other = other->alternative) {
        fprintf(stream, "%*s- ", column + INDENT, "");
        write_line(stream, game, other, column + 2 * INDENT);
    }
}

/* Writes a list that begins at `column`, where the stream already stands. */
static void write_line(FILE *stream, const struct game *game, const struct node *first, int column)
{
    if (is_plain_line(first)) {
        write_plain_line(stream, game, first, column);
        return;
    }
    for (const struct node *node = first; node != NULL; node = node->next) {
        fprintf(stream, "%*s- ", node == first ? 0 : column, "");
        write_move(stream, game, node, column + INDENT);
    }
}

/* Begins one pair of a map in braces, with the map's own key before the first. */
static void begin_member(FILE *stream, const char *map, size_t index, const char *key)
{
    if (index == 0)
        fprintf(stream, "%s: {", map);
    else
        fputs(", ", stream);
    yaml_write_key(stream, key);
}

static void write_players(FILE *stream, const struct record *record)
{
    const enum side first = record->game->rules.start.turn;
    const enum side sides[SIDES] = {first, side_other(first)};
    size_t named = 0;
    for (int i = 0; i < SIDES; i++) {
        if (record->players[sides[i]] != NULL) {
            begin_member(stream, "players", named++, side_name(sides[i]));
            yaml_write_text(stream, record->players[sides[i]]);
        }
    }
    for (const struct other_key *key = record->other_players; key != NULL; key = key->next) {
        begin_member(stream, "players", named++, key->name);
        yaml_write_value(stream, key->value);
    }
    fputs(named > 0 ? "}\n" : "", stream);
}

static void write_heading(FILE *stream, const struct record *record)
{
    write_players(stream, record);
    for (size_t i = 0; i < record->tag_count; i++) {
        begin_member(stream, "tags", i, record->tags[i].name);
        yaml_write_text(stream, record->tags[i].value);
    }
    fputs(record->tag_count > 0 ? "}\n" : "", stream);
    if (!record_has_usual_start(record))
        yaml_write_field(stream, "position", position_name(record->game, &record->start).text);
    if (record->first_number > 1)
        fprintf(stream, "move_number: %d\n", record->first_number);
    write_note(stream, 0, "comment", record->root->comment);
}

void write_yaml(FILE *stream, const struct record *record)
{
    fprintf(stream, "format: %d\ngame: %s\n", RECORD_FORMAT, record->game->name);
    write_heading(stream, record);
    const struct node *first = record->root->next;
    /* A document that is more than a game is edited by hand, and is spared the keys that say
     * nothing. */
    const bool brief = record->extension != NULL;
    if (first != NULL || !brief) {
        const char *key = is_plain_line(first) ? "moves: " : "moves:\n  ";
        fputs(key, stream);
        write_line(stream, record->game, first, is_plain_line(first) ? (int)strlen(key) : INDENT);
    }
    if (record->result != RESULT_UNFINISHED || !brief)
        fprintf(stream, "result: %s\n", result_name(record->result));
    for (const struct other_key *key = record->other_keys; key != NULL; key = key->next)
        yaml_write_entry(stream, key->name, key->value);
}
