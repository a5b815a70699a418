#include "record/record.h"

#include "base/memory.h"
#include "base/words.h"
#include "record/format.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void record_begin(struct record *record, const struct game *game, const struct position *start)
{
    *record = (struct record){
        .game = game,
        .start = start != NULL ? *start : game->rules.start,
        .root = xcalloc(1, sizeof *record->root),
    };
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

static void other_keys_free(struct other_key *key)
{
    while (key != NULL) {
        struct other_key *next = key->next;
        free(key->value);
        free(key);
        key = next;
    }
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

void record_set_text(char **field, const char *text)
{
    char *copy = text != NULL ? xstrdup(text) : NULL;
    free(*field);
    *field = copy;
}

void record_add_text(char **field, const char *text)
{
    if (*field == NULL) {
        record_set_text(field, text);
        return;
    }
    const size_t length = strlen(*field);
    char *longer = xrealloc(*field, length + strlen(text) + sizeof " ");
    longer[length] = ' ';
    memcpy(longer + length + 1, text, strlen(text) + 1);
    *field = longer;
}

size_t record_tag_index(const struct record *record, const char *name)
{
    size_t index = 0;
    while (index < record->tag_count && strcasecmp(record->tags[index].name, name) != 0)
        index++;
    return index;
}

static struct tag *find_tag(const struct record *record, const char *name)
{
    const size_t index = record_tag_index(record, name);
    return index < record->tag_count ? &record->tags[index] : NULL;
}

const char *record_tag(const struct record *record, const char *name)
{
    const struct tag *tag = find_tag(record, name);
    return tag != NULL ? tag->value : NULL;
}

void record_set_tag(struct record *record, const char *name, const char *value)
{
    struct tag *known = find_tag(record, name);
    if (known != NULL) {
        record_set_text(&known->value, value);
    } else {
        record->tags = xrealloc(record->tags, (record->tag_count + 1) * sizeof *record->tags);
        record->tags[record->tag_count++] = (struct tag){xstrdup(name), xstrdup(value)};
    }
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

void record_line(const struct record *record, const struct node *node, struct line *line)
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
}

void record_result_by_rule(const struct record *record, enum result *result)
{
    struct line line = {0};
    record_line(record, node_last(record->root), &line);
    *result = line_result(&line);
    line_free(&line);
}

/* The tree of moves */

static bool is_variation(const struct node *node)
{
    return node->parent != NULL && node->parent->next != node;
}

struct node *node_find(const struct node *parent, struct move move)
{
    struct node *node = parent->next;
    while (node != NULL && !move_equal(node->move, move))
        node = node->alternative;
    return node;
}

static struct node *insert(struct node *parent, struct node **link, struct move move)
{
    struct node *node = xmalloc(sizeof *node);
    *node =
        (struct node){.parent = parent, .alternative = *link, .move = move, .ply = parent->ply + 1};
    *link = node;
    return node;
}

struct node *node_add(struct node *parent, struct move move, struct error *error)
{
    if (parent->ply >= RECORD_MAX_PLIES) {
        error_set(error, "limit", "a line of play is limited to %s plies",
                  words_count_name(RECORD_MAX_PLIES).text);
        return NULL;
    }
    if (parent->next != NULL && node_depth(parent) >= RECORD_MAX_DEPTH) {
        error_set(error, "limit", "variations are limited to %d deep", RECORD_MAX_DEPTH);
        return NULL;
    }
    struct node **link = &parent->next;
    while (*link != NULL)
        link = &(*link)->alternative;
    return insert(parent, link, move);
}

struct node *node_add_beside(struct node *node, struct move move)
{
    assert(node->parent != NULL);
    return insert(node->parent, &node->alternative, move);
}

/* The next strength in a mark, which `*mark` is moved past. */
static enum strength read_strength(const char **mark)
{
    for (const char *at = *mark; at != NULL && (at = strpbrk(at, "!?$")) != NULL; at++) {
        *mark = at + 1 + strspn(at + 1, "!?");
        if (*at == '!')
            return at[1] == '!'   ? STRENGTH_BRILLIANT
                   : at[1] == '?' ? STRENGTH_INTERESTING
                                  : STRENGTH_GOOD;
        if (*at == '?')
            return at[1] == '?'   ? STRENGTH_BLUNDER
                   : at[1] == '!' ? STRENGTH_DUBIOUS
                                  : STRENGTH_MISTAKE;
        const long glyph = strtol(at + 1, NULL, 10);
        if (glyph >= STRENGTH_GOOD && glyph <= STRENGTH_DUBIOUS)
            return (enum strength)glyph;
    }
    return STRENGTH_UNMARKED;
}

enum strength node_strength(const struct node *node)
{
    const char *mark = node->mark;
    return read_strength(&mark);
}

bool node_is_marked_bad(const struct node *node)
{
    const char *mark = node->mark;
    for (enum strength strength; (strength = read_strength(&mark)) != STRENGTH_UNMARKED;)
        if (strength == STRENGTH_MISTAKE || strength == STRENGTH_BLUNDER)
            return true;
    return false;
}

bool node_has_notes(const struct node *node)
{
    return node->mark != NULL || node->comment != NULL || node->preface != NULL ||
           node->other_keys != NULL;
}

int node_detach(struct node *node)
{
    assert(node->parent != NULL);
    int rank = 0;
    struct node **link = &node->parent->next;
    for (; *link != node; link = &(*link)->alternative)
        rank++;
    *link = node->alternative;
    node->alternative = NULL;
    return rank;
}

void node_attach(struct node *node, int rank)
{
    assert(node->parent != NULL && node->alternative == NULL);
    struct node **link = &node->parent->next;
    for (; rank > 0 && *link != NULL; rank--)
        link = &(*link)->alternative;
    node->alternative = *link;
    *link = node;
}

void node_free(struct node *node)
{
    /* Rotating each variation into the line ahead of its move needs no stack. */
    while (node != NULL) {
        struct node *variation = node->alternative;
        if (variation != NULL) {
            node->alternative = variation->next;
            variation->next = node;
            node = variation;
            continue;
        }
        struct node *next = node->next;
        free(node->mark);
        free(node->comment);
        free(node->preface);
        free(node->other_keys);
        free(node);
        node = next;
    }
}

struct node *node_last(struct node *node)
{
    while (node->next != NULL)
        node = node->next;
    return node;
}

struct node *node_at(struct node *node, int ply)
{
    while (node != NULL && node->ply != ply)
        node = node->ply < ply ? node->next : node->parent;
    return node;
}

int node_depth(const struct node *node)
{
    int depth = 0;
    for (; node != NULL; node = node->parent)
        depth += is_variation(node);
    return depth;
}

struct node *node_branch_point(struct node *node)
{
    struct node *point = node;
    for (; node != NULL; node = node->parent)
        if (is_variation(node))
            point = node->parent;
    return point;
}

/* Keys that a record carries for others */

enum {
    MAX_MEMBERS = 8
};

struct other_key *other_key_new(const char *name, const struct yaml_value *value)
{
    const size_t size = strlen(name) + 1;
    struct other_key *key = xmalloc(sizeof *key + size);
    *key = (struct other_key){.value = yaml_copy(value)};
    memcpy(key->name, name, size);
    return key;
}

const struct other_key *other_keys_find(const struct other_key *key, const char *name)
{
    while (key != NULL && strcasecmp(key->name, name) != 0)
        key = key->next;
    return key;
}

/* The link that holds the key of this name, or else the one at the end. */
static struct other_key **link_to(struct record *record, const char *name)
{
    struct other_key **link = &record->other_keys;
    while (*link != NULL && strcasecmp((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

const struct yaml_value *record_key(const struct record *record, const char *name)
{
    const struct other_key *key = other_keys_find(record->other_keys, name);
    return key != NULL ? key->value : NULL;
}

static void unlink_key(struct other_key **link)
{
    struct other_key *key = *link;
    if (key != NULL) {
        *link = key->next;
        key->next = NULL;
        other_keys_free(key);
    }
}

void record_drop_key(struct record *record, const char *name)
{
    unlink_key(link_to(record, name));
}

void record_drop_keys(struct record *record)
{
    other_keys_free(record->other_keys);
    record->other_keys = NULL;
    record->extension = NULL;
}

void schema_set_words(struct record *record, const struct key_spec *spec, const char *words)
{
    struct yaml_value texts[2 * MAX_MEMBERS];
    const struct yaml_value *keys[MAX_MEMBERS];
    const struct yaml_value *items[MAX_MEMBERS];
    struct yaml_value map = {.kind = YAML_MAP, .text = "", .keys = keys, .items = items};
    char *copy = xstrdup(words);
    for (char *rest = copy; rest != NULL && spec->members[map.count] != NULL; map.count++) {
        const size_t i = map.count;
        assert(i < MAX_MEMBERS);
        const bool last = spec->members[i + 1] == NULL;
        texts[2 * i] = (struct yaml_value){.text = spec->members[i]};
        texts[2 * i + 1] = (struct yaml_value){.text = last ? rest : strsep(&rest, " ")};
        keys[i] = &texts[2 * i];
        items[i] = &texts[2 * i + 1];
    }
    assert(!schema_is_record_key(spec->name));
    struct other_key *key = other_key_new(spec->name, &map);
    struct other_key **link = link_to(record, spec->name);
    unlink_key(link);
    key->spec = spec;
    key->next = *link;
    *link = key;
    free(copy);
}

bool other_key_fits_tag(const struct other_key *key)
{
    for (size_t i = 0; key->spec != NULL && i < key->value->count; i++)
        if (!yaml_is_among(key->value->keys[i]->text, key->spec->members))
            return false;
    return key->spec != NULL;
}

/* Who played, where and when */

bool heading_says_something(const char *text)
{
    return text != NULL && text[strspn(text, "?.- ")] != '\0';
}

const char *heading_tag(const struct record *record, const char *name)
{
    const char *value = record_tag(record, name);
    return heading_says_something(value) ? value : NULL;
}

bool heading_names_a_player(const struct record *record)
{
    return heading_says_something(record->players[SIDE_WHITE]) ||
           heading_says_something(record->players[SIDE_BLACK]);
}

static void add_player(struct buffer *text, const struct record *record, enum side side)
{
    const char *name =
        heading_says_something(record->players[side]) ? record->players[side] : side_title(side);
    buffer_add(text, name, strlen(name));
}

bool heading_add_players(struct buffer *text, const struct record *record)
{
    const enum side first = record->game->rules.start.turn;
    if (!heading_names_a_player(record))
        return false;
    add_player(text, record, first);
    buffer_add(text, " v ", strlen(" v "));
    add_player(text, record, side_other(first));
    return true;
}

int record_year(const struct record *record)
{
    const char *date = record_tag(record, "Date");
    if (date == NULL)
        return 0;
    const struct pdn_form standard = pdn_date_of(date);
    char *end = NULL;
    const long year = strtol(standard.text, &end, 10);
    return *end == '.' ? (int)year : 0;
}
