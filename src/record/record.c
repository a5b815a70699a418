#include "record/record.h"

#include "base/memory.h"
#include "record/other_keys.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool record_begin(struct record *record, const struct game *game, const struct position *start)
{
    *record = (struct record){
        .game = game,
        .start = start != NULL ? *start : game->rules.start,
        .root = xcalloc(1, sizeof *record->root),
    };
    return true;
}

bool record_from_line(struct record *record, const struct line *line, struct error *error)
{
    record_begin(record, line->game, &line->steps[0].position);
    record->result = line_result(line);
    struct node *node = record->root;
    for (int ply = 1; node != NULL && ply <= line->plies; ply++)
        node = node_add(node, line->steps[ply].move, error);
    if (node == NULL)
        record_free(record);
    return node != NULL;
}

void record_free(struct record *record)
{
    for (int side = 0; side < SIDES; side++)
        free(record->players[side]);
    for (size_t i = 0; i < record->tag_count; i++) {
        free(record->tags[i].name);
        free(record->tags[i].value);
    }
    free(record->tags);
    record_drop_keys(record);
    other_keys_free(record->other_players);
    node_free(record->root);
    *record = (struct record){0};
}

bool record_set_text(char **field, const char *text)
{
    char *copy = text != NULL ? xstrdup(text) : NULL;
    free(*field);
    *field = copy;
    return true;
}

bool record_add_text(char **field, const char *text)
{
    if (*field == NULL) {
        record_set_text(field, text);
        return true;
    }
    const size_t length = strlen(*field);
    char *longer = xrealloc(*field, length + strlen(text) + sizeof " ");
    longer[length] = ' ';
    memcpy(longer + length + 1, text, strlen(text) + 1);
    *field = longer;
    return true;
}

static struct tag *find_tag(const struct record *record, const char *name)
{
    for (size_t i = 0; i < record->tag_count; i++)
        if (strcasecmp(record->tags[i].name, name) == 0)
            return &record->tags[i];
    return NULL;
}

const char *record_tag(const struct record *record, const char *name)
{
    const struct tag *tag = find_tag(record, name);
    return tag != NULL ? tag->value : NULL;
}

bool record_set_tag(struct record *record, const char *name, const char *value)
{
    struct tag *known = find_tag(record, name);
    if (known != NULL) {
        record_set_text(&known->value, value);
    } else {
        record->tags = xrealloc(record->tags, (record->tag_count + 1) * sizeof *record->tags);
        record->tags[record->tag_count++] = (struct tag){xstrdup(name), xstrdup(value)};
    }
    return true;
}

void record_drop_tag(struct record *record, const char *name)
{
    struct tag *tag = find_tag(record, name);
    if (tag == NULL)
        return;
    free(tag->name);
    free(tag->value);
    record->tag_count--;
    memmove(tag, tag + 1, (size_t)(record->tags + record->tag_count - tag) * sizeof *tag);
}

bool record_has_usual_start(const struct record *record)
{
    return position_equal(&record->start, &record->game->rules.start);
}

bool record_line(const struct record *record, const struct node *node, struct line *line)
{
    assert(node->ply >= 0 && node->ply <= RECORD_MAX_PLIES);
    const int plies = node->ply;
    struct move *moves = xcalloc((size_t)plies + 1, sizeof *moves);
    for (; node->ply > 0; node = node->parent)
        moves[node->ply] = node->move;
    line_begin(line, record->game, &record->start);
    for (int ply = 1; ply <= plies; ply++)
        line_play(line, moves[ply]);
    free(moves);
    return true;
}

bool record_result_by_rule(const struct record *record, enum result *result)
{
    struct line line = {0};
    record_line(record, node_last(record->root), &line);
    *result = line_result(&line);
    line_free(&line);
    return true;
}
