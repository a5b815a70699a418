#include "record/edit.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "record/format.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    DETACHED = -1 /* the rank of a move that is out of the tree */
};

/* One place in the record, and what stands there in the other state. */
struct change {
    enum {
        CHANGE_NOTE,
        CHANGE_RANK,
        CHANGE_TAG,
        CHANGE_RESULT
    } kind;
    union {
        struct {
            char **field;
            char *text;
        } note;
        struct {
            struct node *node;
            int rank;
            bool held; /* the move is out of the tree now, and the change owns it */
        } move;
        struct {
            char *name;
            char *value; /* NULL for no such tag */
            size_t index;
        } tag;
        enum result result;
    };
};

static bool same_text(const char *a, const char *b)
{
    return a != NULL && b != NULL ? strcmp(a, b) == 0 : a == b;
}

static void swap_texts(char **a, char **b)
{
    char *text = *a;
    *a = *b;
    *b = text;
}

/* The head of a record: all but its tree */

static void copy_key(struct other_key **link, const struct other_key *key)
{
    *link = other_key_new(key->name, key->value);
    (*link)->spec = key->spec;
}

static void copy_keys(struct other_key **link, const struct other_key *key)
{
    for (; key != NULL; key = key->next, link = &(*link)->next)
        copy_key(link, key);
}

/* Begins `head` as a record with no tree. */
static void copy_head(struct record *head, const struct record *record)
{
    *head = (struct record){.game = record->game,
                            .start = record->start,
                            .first_number = record->first_number,
                            .result = record->result,
                            .extension = record->extension};
    copy_keys(&head->other_keys, record->other_keys);
    copy_keys(&head->other_players, record->other_players);
    for (int side = 0; side < SIDES; side++)
        record_set_text(&head->players[side], record->players[side]);
    for (size_t i = 0; i < record->tag_count; i++)
        record_set_tag(head, record->tags[i].name, record->tags[i].value);
}

static bool same_value(const struct yaml_value *a, const struct yaml_value *b)
{
    bool same = a->kind == b->kind && a->count == b->count && a->quoted == b->quoted &&
                same_text(a->text, b->text);
    for (size_t i = 0; same && i < a->count; i++)
        same = same_value(a->items[i], b->items[i]) &&
               (a->kind != YAML_MAP || same_value(a->keys[i], b->keys[i]));
    return same;
}

static bool same_keys(const struct other_key *a, const struct other_key *b)
{
    for (; a != NULL && b != NULL; a = a->next, b = b->next)
        if (!same_text(a->name, b->name) || !same_value(a->value, b->value))
            return false;
    return a == b;
}

static bool same_players_and_keys(const struct record *a, const struct record *b)
{
    return a->first_number == b->first_number &&
           same_text(a->players[SIDE_WHITE], b->players[SIDE_WHITE]) &&
           same_text(a->players[SIDE_BLACK], b->players[SIDE_BLACK]) &&
           same_keys(a->other_keys, b->other_keys) && same_keys(a->other_players, b->other_players);
}

/* They go together, since a key tells which player is the computer. */
static void swap_players_and_keys(struct record *head, struct record *record)
{
    const struct record old = *record;
    *record = *head;
    *head = old;
    head->tags = NULL;
    head->tag_count = 0;
    head->root = NULL;
    record->tags = old.tags;
    record->tag_count = old.tag_count;
    record->root = old.root;
    record->result = old.result;
}

static void free_head(struct patch *patch)
{
    if (patch->head != NULL)
        record_free(patch->head);
    free(patch->head);
    patch->head = NULL;
}

/* Patches */

static void free_change(struct change *change)
{
    if (change->kind == CHANGE_NOTE)
        free(change->note.text);
    if (change->kind == CHANGE_RANK && change->move.held)
        node_free(change->move.node);
    if (change->kind == CHANGE_TAG) {
        free(change->tag.name);
        free(change->tag.value);
    }
}

/* With no patch, the other state is let go. */
static void add_change(struct patch *patch, struct change change)
{
    if (patch == NULL) {
        free_change(&change);
        return;
    }
    patch->changes =
        array_reserve(patch->changes, &patch->capacity, patch->count + 1, sizeof change);
    patch->changes[patch->count++] = change;
}

static void swap_rank(struct change *change)
{
    const int rank = change->move.rank;
    change->move.rank = change->move.held ? DETACHED : node_detach(change->move.node);
    change->move.held = rank == DETACHED;
    if (rank != DETACHED)
        node_attach(change->move.node, rank);
}

/* Tags are swapped one by one, so that those which a clock has set meanwhile stay. */
static void swap_tag(struct change *change, struct record *record)
{
    const char *name = change->tag.name;
    const size_t index = record_tag_index(record, name);
    if (index < record->tag_count) {
        swap_texts(&change->tag.value, &record->tags[index].value);
        change->tag.index = index;
        if (record->tags[index].value == NULL)
            record_drop_tag(record, name);
        return;
    }
    if (change->tag.value == NULL)
        return;
    record_set_tag(record, name, change->tag.value);
    const struct tag added = record->tags[index];
    size_t at = index;
    for (; at > change->tag.index; at--)
        record->tags[at] = record->tags[at - 1];
    record->tags[at] = added;
    record_set_text(&change->tag.value, NULL);
}

static void swap_change(struct change *change, struct record *record)
{
    if (change->kind == CHANGE_NOTE)
        swap_texts(change->note.field, &change->note.text);
    if (change->kind == CHANGE_RANK)
        swap_rank(change);
    if (change->kind == CHANGE_RESULT) {
        const enum result result = record->result;
        record->result = change->result;
        change->result = result;
    }
    if (change->kind == CHANGE_TAG)
        swap_tag(change, record);
}

void patch_open(struct patch *patch, const struct record *record)
{
    *patch = (struct patch){.head = xmalloc(sizeof *patch->head)};
    copy_head(patch->head, record);
}

static void note_old_tag(struct patch *patch, const char *name, const char *value, size_t index)
{
    struct change change = {.kind = CHANGE_TAG, .tag = {.index = index}};
    record_set_text(&change.tag.name, name);
    record_set_text(&change.tag.value, value);
    add_change(patch, change);
}

/* Changes are swapped from the last: so new tags go first, and then old ones return in order. */
static void note_old_tags(struct patch *patch, const struct record *record)
{
    const struct record *old = patch->head;
    for (size_t i = old->tag_count; i-- > 0;)
        if (!same_text(old->tags[i].value, record_tag(record, old->tags[i].name)))
            note_old_tag(patch, old->tags[i].name, old->tags[i].value, i);
    for (size_t i = 0; i < record->tag_count; i++)
        if (record_tag(old, record->tags[i].name) == NULL)
            note_old_tag(patch, record->tags[i].name, NULL, i);
}

void patch_close(struct patch *patch, struct record *record)
{
    struct record *old = patch->head;
    note_old_tags(patch, record);
    if (old->result != record->result)
        add_change(patch, (struct change){.kind = CHANGE_RESULT, .result = old->result});
    while (old->tag_count > 0)
        record_drop_tag(old, old->tags[old->tag_count - 1].name);
    free(old->tags);
    old->tags = NULL;
    if (same_players_and_keys(old, record))
        free_head(patch);
}

void patch_swap(struct patch *patch, struct record *record)
{
    for (size_t i = patch->count; i-- > 0;)
        swap_change(&patch->changes[i], record);
    for (size_t low = 0, high = patch->count; low + 1 < high; low++, high--) {
        const struct change change = patch->changes[low];
        patch->changes[low] = patch->changes[high - 1];
        patch->changes[high - 1] = change;
    }
    if (patch->head != NULL)
        swap_players_and_keys(patch->head, record);
}

bool patch_removes_moves(const struct patch *patch)
{
    for (size_t i = 0; i < patch->count; i++)
        if (patch->changes[i].kind == CHANGE_RANK && patch->changes[i].move.held)
            return true;
    return false;
}

void patch_free(struct patch *patch)
{
    for (size_t i = 0; i < patch->count; i++)
        free_change(&patch->changes[i]);
    free(patch->changes);
    free_head(patch);
    *patch = (struct patch){0};
}

void patch_set_note(struct patch *patch, char **note, const char *text)
{
    if (same_text(*note, text))
        return;
    struct change change = {.kind = CHANGE_NOTE, .note = {.field = note}};
    record_set_text(&change.note.text, text);
    swap_texts(note, &change.note.text);
    add_change(patch, change);
}

static struct node *note_added(struct patch *patch, struct node *node)
{
    if (node != NULL)
        add_change(patch, (struct change){.kind = CHANGE_RANK, .move = {node, DETACHED, false}});
    return node;
}

struct node *patch_add(struct patch *patch, struct node *parent, struct move move,
                       struct error *error)
{
    return note_added(patch, node_add(parent, move, error));
}

static void set_rank(struct patch *patch, struct node *node, int rank)
{
    struct change change = {.kind = CHANGE_RANK, .move = {node, rank, false}};
    swap_rank(&change);
    add_change(patch, change);
}

/* Joining notes */

/* How notes are joined, and where that is noted. */
struct joiner {
    struct patch *patch;
    bool versions; /* they are of one game, so a comment may have been added to in mid-sentence */
    struct error *error;
};

/* Sets a note to a text, which is then freed. */
static void set_built_note(struct patch *patch, char **note, struct buffer *text)
{
    patch_set_note(patch, note, text->bytes);
    buffer_free(text);
}

static void add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

/* One of the comments that a note is joined from. */
struct part {
    const char *text; /* NULL after the last */
    size_t length;
};

static struct part part_at(const char *text)
{
    const char *end = text != NULL ? strchr(text, RECORD_NOTE_JOINT[1]) : NULL;
    while (end != NULL &&
           (end == text || strncmp(end - 1, RECORD_NOTE_JOINT, strlen(RECORD_NOTE_JOINT)) != 0))
        end = strchr(end + 1, RECORD_NOTE_JOINT[1]);
    return (struct part){text, end != NULL ? (size_t)(end - 1 - text) : text ? strlen(text) : 0};
}

static struct part part_after(struct part part)
{
    const char *end = part.text + part.length;
    return part_at(*end != '\0' ? end + strlen(RECORD_NOTE_JOINT) : NULL);
}

/* Whether `part` is `start`, or goes on from it. One that merely contains it may say the opposite,
 * as "not good" does. */
static bool begins_with(const struct joiner *joiner, struct part part, struct part start)
{
    if (start.length > part.length || memcmp(part.text, start.text, start.length) != 0)
        return false;
    if (start.length == part.length || start.length == 0)
        return true;
    const char next = part.text[start.length];
    if (joiner->versions)
        return strchr(" .,;:!?", next) != NULL;
    return next == ' ' && strchr(".!?", start.text[start.length - 1]) != NULL;
}

static bool holds_part(const struct joiner *joiner, const char *note, struct part part)
{
    for (struct part held = part_at(note); held.text != NULL; held = part_after(held))
        if (begins_with(joiner, held, part))
            return true;
    return false;
}

/* The part takes the place of one that it goes on from, or else comes last. */
static void add_part(const struct joiner *joiner, char **note, struct part part)
{
    struct part shorter = part_at(*note);
    while (shorter.text != NULL && !begins_with(joiner, part, shorter))
        shorter = part_after(shorter);
    struct buffer text = {0};
    if (shorter.text != NULL) {
        buffer_add(&text, *note, (size_t)(shorter.text - *note));
    } else if (*note != NULL) {
        add_text(&text, *note);
        add_text(&text, RECORD_NOTE_JOINT);
    }
    buffer_add(&text, part.text, part.length);
    if (shorter.text != NULL)
        add_text(&text, shorter.text + shorter.length);
    set_built_note(joiner->patch, note, &text);
}

/* Adds to a note the parts of `text` that neither it nor `nearby` holds. */
static void join_text(const struct joiner *joiner, char **note, const char *nearby,
                      const char *text)
{
    if (*note == NULL && nearby == NULL) {
        patch_set_note(joiner->patch, note, text);
        return;
    }
    for (struct part part = part_at(text); part.text != NULL; part = part_after(part))
        if (!holds_part(joiner, *note, part) && !holds_part(joiner, nearby, part))
            add_part(joiner, note, part);
}

/* The first word of a mark. PDN gives a move one strength, so "??" is told by its glyph, "$4". */
static struct part read_glyph(const char **mark)
{
    static const char *const glyphs[][2] = {{"!", "$1"},  {"?", "$2"},  {"!!", "$3"},
                                            {"??", "$4"}, {"!?", "$5"}, {"?!", "$6"}};
    const struct part word = {*mark, strcspn(*mark, " ")};
    *mark += word.length + strspn(*mark + word.length, " ");
    for (size_t i = 0; i < COUNT_OF(glyphs); i++)
        if (strlen(glyphs[i][0]) == word.length && !memcmp(glyphs[i][0], word.text, word.length))
            return part_at(glyphs[i][1]);
    return word;
}

static bool holds_glyph(const char *mark, struct part glyph)
{
    while (*mark != '\0') {
        const struct part held = read_glyph(&mark);
        if (held.length == glyph.length && memcmp(held.text, glyph.text, glyph.length) == 0)
            return true;
    }
    return false;
}

static void join_mark(const struct joiner *joiner, struct node *node, const char *mark)
{
    if (node->mark == NULL) {
        patch_set_note(joiner->patch, &node->mark, mark);
        return;
    }
    while (mark != NULL && *mark != '\0') {
        const struct part glyph = read_glyph(&mark);
        if (glyph.length == 0 || holds_glyph(node->mark, glyph))
            continue;
        struct buffer text = {0};
        add_text(&text, node->mark);
        add_text(&text, " ");
        buffer_add(&text, glyph.text, glyph.length);
        set_built_note(joiner->patch, &node->mark, &text);
    }
}

/* Only a variation has text before its move: within a line, PDN would give that to the move before.
 * So a move that comes to continue a line takes its opening words into its own comment. */
static void settle_preface(struct patch *patch, struct node *node)
{
    if (node == NULL || node->preface == NULL)
        return;
    struct buffer text = {0};
    add_text(&text, node->preface);
    if (node->comment != NULL) {
        add_text(&text, RECORD_NOTE_JOINT);
        add_text(&text, node->comment);
    }
    set_built_note(patch, &node->comment, &text);
    patch_set_note(patch, &node->preface, NULL);
}

/* Changing the tree */

static void join_notes(const struct joiner *joiner, struct node *node, const struct node *from)
{
    const bool heads_variation = node->parent != NULL && node->parent->next != node;
    if (!node_has_notes(from))
        return;
    join_mark(joiner, node, from->mark);
    if (heads_variation)
        join_text(joiner, &node->preface, node->comment, from->preface);
    else
        join_text(joiner, &node->comment, node->preface, from->preface);
    join_text(joiner, &node->comment, node->preface, from->comment);
    if (node->other_keys == NULL)
        patch_set_note(joiner->patch, &node->other_keys, from->other_keys);
}

static struct node *graft_move(const struct joiner *joiner, struct node *parent, struct move move)
{
    struct node *node = node_find(parent, move);
    return node != NULL ? node : patch_add(joiner->patch, parent, move, joiner->error);
}

/* Here and below, only a variation takes a level of the stack. */
static struct node *graft(const struct joiner *joiner, struct node *onto, const struct node *from)
{
    while (onto != NULL) {
        join_notes(joiner, onto, from);
        if (from->next == NULL)
            return onto;
        from = from->next;
        struct node *next = graft_move(joiner, onto, from->move);
        for (const struct node *other = from->alternative; next != NULL && other != NULL;
             other = other->alternative)
            if (graft(joiner, graft_move(joiner, onto, other->move), other) == NULL)
                return NULL;
        onto = next;
    }
    return NULL;
}

struct node *patch_graft(struct patch *patch, struct node *onto, const struct node *from,
                         struct error *error)
{
    return graft(&(struct joiner){.patch = patch, .error = error}, onto, from);
}

void patch_delete(struct patch *patch, struct node *node)
{
    struct node *heir = node->parent->next == node ? node->alternative : NULL;
    set_rank(patch, node, DETACHED);
    settle_preface(patch, heir);
}

static bool fits_depth(const struct node *node, int depth)
{
    for (; depth <= RECORD_MAX_DEPTH && node->next != NULL; node = node->next)
        for (const struct node *other = node->next->alternative; other != NULL;
             other = other->alternative)
            if (!fits_depth(other, depth + 1))
                return false;
    return depth <= RECORD_MAX_DEPTH;
}

bool patch_promote(struct patch *patch, struct node *node, struct error *error)
{
    for (; node->parent != NULL; node = node->parent) {
        if (node->parent->next != node) {
            set_rank(patch, node, 0);
            settle_preface(patch, node);
        }
    }
    return fits_depth(node, 0) ||
           error_set(error, "limit", "variations are limited to %d deep", RECORD_MAX_DEPTH);
}

/* Gives a move this rank, right after `previous`, and adds it if it is not among the later ones. */
static struct node *place_move(struct patch *patch, struct node *parent, struct node *previous,
                               int rank, struct move move, struct error *error)
{
    struct node *const *link = previous != NULL ? &previous->alternative : &parent->next;
    struct node *node = *link;
    while (node != NULL && !move_equal(node->move, move))
        node = node->alternative;
    struct node *neighbour = previous != NULL ? previous : parent->next;
    if (node == NULL && neighbour == NULL)
        node = patch_add(patch, parent, move, error);
    else if (node == NULL)
        node = note_added(patch, node_add_beside(neighbour, move));
    if (node != NULL && node != *link)
        set_rank(patch, node, rank);
    return node;
}

static void assign_notes(struct patch *patch, struct node *node, const struct node *model)
{
    patch_set_note(patch, &node->mark, model->mark);
    patch_set_note(patch, &node->comment, model->comment);
    patch_set_note(patch, &node->preface, model->preface);
    patch_set_note(patch, &node->other_keys, model->other_keys);
}

static bool assign_line(struct patch *patch, struct node *node, const struct node *model,
                        struct error *error)
{
    for (; model != NULL; node = node->next, model = model->next) {
        assign_notes(patch, node, model);
        struct node *last = NULL;
        int rank = 0;
        for (const struct node *wanted = model->next; wanted != NULL;
             wanted = wanted->alternative, rank++) {
            last = place_move(patch, node, last, rank, wanted->move, error);
            if (last == NULL || (rank > 0 && !assign_line(patch, last, wanted, error)))
                return false;
        }
        for (struct node *const *rest = last != NULL ? &last->alternative : &node->next;
             *rest != NULL;)
            set_rank(patch, *rest, DETACHED);
    }
    return true;
}

/* Whole records */

static bool expect_same_start(const struct record *record, const struct record *other,
                              struct error *error)
{
    return (record->game == other->game && position_equal(&record->start, &other->start)) ||
           error_set(error, "changed", "The other version starts from another position.");
}

bool patch_assign(struct patch *patch, struct record *record, const struct record *model,
                  struct error *error)
{
    if (!expect_same_start(record, model, error))
        return false;
    struct record old = *record;
    struct record head;
    copy_head(&head, model);
    head.root = old.root;
    *record = head;
    old.root = NULL;
    record_free(&old);
    return assign_line(patch, record->root, model->root, error);
}

bool record_copy(struct record *copy, const struct record *record, struct error *error)
{
    record_begin(copy, record->game, &record->start);
    const bool copied = patch_assign(NULL, copy, record, error);
    if (!copied)
        record_free(copy);
    return copied;
}

void record_count_plies(struct record *record)
{
    if (record_tag(record, PLY_COUNT_TAG) == NULL)
        return;
    struct word count;
    snprintf(count.text, sizeof count.text, "%d", node_last(record->root)->ply);
    record_set_tag(record, PLY_COUNT_TAG, count.text);
}

/* Keeps a value for which the record has no place, in a comment. */
static void tell_of_value(struct node *node, const char *name, const char *value)
{
    struct buffer text = {0};
    add_text(&text, "Another version has ");
    add_text(&text, name);
    add_text(&text, " \"");
    add_text(&text, value);
    add_text(&text, "\".");
    join_text(&(struct joiner){0}, &node->comment, NULL, text.bytes);
    buffer_free(&text);
}

/* PDN writes what is not known as "?", or for a date as "????.??.??". */
static bool is_unknown(const char *value)
{
    return value == NULL || value[strspn(value, "?.-")] == '\0';
}

static void join_value(struct record *record, const char *name, char **held, const char *value)
{
    if (*held == NULL || (is_unknown(*held) && !is_unknown(value)))
        record_set_text(held, value);
    else if (!is_unknown(value) && !same_text(*held, value))
        tell_of_value(record->root, name, value);
}

static void join_tag(struct record *record, const char *name, const char *value)
{
    const size_t index = record_tag_index(record, name);
    if (index == record->tag_count)
        record_set_tag(record, name, value);
    else
        join_value(record, name, &record->tags[index].value, value);
}

/* Tells how a version ended, at the move where it did. */
static void tell_of_ending(struct node *end, const struct record *version)
{
    const char *how = record_tag(version, TERMINATION_TAG);
    if (version->result != RESULT_UNFINISHED)
        tell_of_value(end, "Result", result_name(version->result));
    if (how != NULL)
        tell_of_value(end, TERMINATION_TAG, how);
}

/* The result is that of a version which ends where the main line now does. */
static void join_endings(struct record *record, struct node *own_end, const struct record *other,
                         struct node *other_end)
{
    const struct node *end = node_last(record->root);
    const enum result offered = other_end == end ? other->result : RESULT_UNFINISHED;
    if (own_end != end || (record->result == RESULT_UNFINISHED && offered != RESULT_UNFINISHED)) {
        tell_of_ending(own_end, record);
        record_drop_tag(record, TERMINATION_TAG);
        record->result = offered;
    }
    const char *how = record_tag(other, TERMINATION_TAG);
    if (other_end != end || other->result != record->result)
        tell_of_ending(other_end, other);
    else if (how != NULL)
        join_tag(record, TERMINATION_TAG, how);
}

static void join_keys(struct other_key **keys, const struct other_key *key)
{
    struct other_key **end = keys;
    for (; key != NULL; key = key->next) {
        while (*end != NULL)
            end = &(*end)->next;
        if (other_keys_find(*keys, key->name) == NULL)
            copy_key(end, key);
    }
}

bool record_join(struct record *record, const struct record *other, struct error *error)
{
    if (!expect_same_start(record, other, error))
        return false;
    struct node *own_end = node_last(record->root);
    struct node *other_end =
        graft(&(struct joiner){.versions = true, .error = error}, record->root, other->root);
    if (other_end == NULL)
        return false;
    join_endings(record, own_end, other, other_end);
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        join_value(record, side_title(side), &record->players[side], other->players[side]);
    for (size_t i = 0; i < other->tag_count; i++) {
        const struct tag *tag = &other->tags[i];
        if (strcasecmp(tag->name, PLY_COUNT_TAG) == 0) /* to be counted anew */
            record_set_tag(record, tag->name, tag->value);
        else if (strcasecmp(tag->name, TERMINATION_TAG) != 0)
            join_tag(record, tag->name, tag->value);
    }
    if (record->extension == NULL)
        record->extension = other->extension;
    join_keys(&record->other_keys, other->other_keys);
    join_keys(&record->other_players, other->other_players);
    record_count_plies(record);
    return true;
}
static bool is_tag_name(const char *name)
{
    const char *at = name;
    while (text_is_letter(*at) || (at > name && (text_is_digit(*at) || *at == '_')))
        at++;
    return at > name && *at == '\0';
}

bool record_edit_tag(struct record *record, const char *name, const char *value,
                     struct error *error)
{
    if (value == NULL && record_tag(record, name) == NULL)
        return error_set(error, "bad-tag", "The game has no tag %.40s to clear.", name);
    if (value == NULL) {
        record_drop_tag(record, name);
        return true;
    }
    if (record_tag(record, name) != NULL) {
        record_set_tag(record, name, value);
        return true;
    }
    struct word title;
    if (!is_tag_name(name) || strlen(name) >= sizeof title.text)
        return error_set(error, "bad-tag",
                         "A tag's name is one word such as Event, of up to %zu letters from A to "
                         "Z, digits and underscores.",
                         sizeof title.text - 1);
    if (pdn_tag_find(name) != KNOWN_TAGS ||
        strncasecmp(name, SCHEMA_TAG_PREFIX, strlen(SCHEMA_TAG_PREFIX)) == 0)
        return error_set(error, "bad-tag", "Backrank writes the tag %s itself.", name);
    snprintf(title.text, sizeof title.text, "%c%s", toupper((unsigned char)*name), name + 1);
    record_set_tag(record, title.text, value);
    return true;
}
