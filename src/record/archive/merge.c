/* Folding games into trees of variations, one for each start. */
#include "base/memory.h"
#include "base/words.h"
#include "record/archive/archive.h"
#include "record/edit.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONG_NOTE = 512 /* bytes */
};

/* Joining two notes costs their length. So where many games have something to say of one move, what
 * has gathered there waits outside the tree until the end. */
struct long_note {
    char **note;
    struct buffer text;
};

static struct record *tree_for(struct merger *merger, const struct record *record)
{
    uint64_t key = position_key(&record->start);
    for (int place; (place = key_index_find(&merger->starts, key)) != NO_PLACE; key++) {
        struct record *tree = &merger->trees[place];
        if (tree->game == record->game && position_equal(&tree->start, &record->start))
            return tree;
    }
    struct record *trees =
        array_reserve(merger->trees, &merger->capacity, merger->count + 1, sizeof *trees);
    merger->trees = trees;
    struct record *tree = &trees[merger->count];
    record_begin(tree, record->game, &record->start);
    tree->first_number = record->first_number;
    key_index_add(&merger->starts, key, (int)merger->count++);
    return tree;
}

/* Leaves `*text` only if the move has not been given it before. */
static void drop_repeat(struct merger *merger, const struct node *node, char **text)
{
    if (*text == NULL)
        return;
    const uint64_t key = digest_text(bits_mix((uintptr_t)node), *text);
    if (key_index_find(&merger->notes, key) == NO_PLACE)
        key_index_add(&merger->notes, key, 0);
    else
        *text = NULL;
}

static void move_out(struct long_note *waiting)
{
    const char *text = *waiting->note;
    if (text == NULL)
        return;
    buffer_add(&waiting->text, RECORD_NOTE_JOINT,
               waiting->text.length > 0 ? strlen(RECORD_NOTE_JOINT) : 0);
    buffer_add(&waiting->text, text, strlen(text));
    record_set_text(waiting->note, NULL);
}

static void keep_short(struct merger *merger, char **note)
{
    if (*note == NULL || strlen(*note) < LONG_NOTE)
        return;
    const uint64_t key = bits_mix((uintptr_t)note);
    int place = key_index_find(&merger->long_places, key);
    if (place == NO_PLACE) {
        struct long_note *all = array_reserve(merger->long_notes, &merger->long_capacity,
                                              merger->long_count + 1, sizeof *all);
        merger->long_notes = all;
        place = (int)merger->long_count++;
        all[place] = (struct long_note){.note = note};
        key_index_add(&merger->long_places, key, place);
    }
    move_out(&merger->long_notes[place]);
}

/* Gives a move the notes of another, whose own move and continuation do not count. */
static void add_notes(struct merger *merger, struct node *node, struct node from)
{
    if (!node_has_notes(&from))
        return;
    from.next = NULL;
    drop_repeat(merger, node, &from.preface);
    drop_repeat(merger, node, &from.comment);
    patch_graft(NULL, node, &from, &(struct error){0});
    keep_short(merger, &node->preface);
    keep_short(merger, &node->comment);
}

static struct node *add_move(struct merger *merger, struct node *parent, const struct node *from,
                             struct error *error)
{
    struct node *node = node_find(parent, from->move);
    if (node == NULL)
        node = node_add(parent, from->move, error);
    if (node != NULL)
        add_notes(merger, node, *from);
    return node;
}

/* Adds all that follows `from` after `onto`, as deep as the trees go. Returns the move at which its
 * line ends or is cut, or NULL after a failure. */
static struct node *add_line(struct merger *merger, struct node *onto, const struct node *from,
                             struct error *error)
{
    while (onto != NULL && from->next != NULL &&
           (merger->plies == 0 || from->ply < merger->plies)) {
        from = from->next;
        struct node *next = add_move(merger, onto, from, error);
        for (const struct node *other = from->alternative; next != NULL && other != NULL;
             other = other->alternative)
            if (add_line(merger, add_move(merger, onto, other, error), other, error) == NULL)
                return NULL;
        onto = next;
    }
    return onto;
}

static void add_part(struct buffer *text, const char *part)
{
    if (part == NULL)
        return;
    buffer_add(text, ", ", text->length > 0 ? strlen(", ") : 0);
    buffer_add(text, part, strlen(part));
}

/* Adds "Ada v Ben, Club night, 1990, drawn.", or nothing where none of that is known. */
static void add_label(struct buffer *text, const struct record *record)
{
    static const char *const results[] = {
        [RESULT_WHITE] = "White won", [RESULT_BLACK] = "Black won", [RESULT_DRAW] = "drawn"};
    const char *event = heading_tag(record, "Event");
    struct word year;
    snprintf(year.text, sizeof year.text, "%d", record_year(record));
    heading_add_players(text, record);
    add_part(text, event);
    if (record_year(record) > 0 && (event == NULL || strstr(event, year.text) == NULL))
        add_part(text, year.text);
    add_part(text, results[record->result]);
    buffer_add(text, ".", text->length > 0);
}

bool merger_add(struct merger *merger, const struct record *record, struct error *error)
{
    struct node *end = add_line(merger, tree_for(merger, record)->root, record->root, error);
    if (end == NULL || end->ply < node_last(record->root)->ply)
        return end != NULL;
    /* What was said of the game as a whole goes with its label. */
    const char *about = record->root->comment;
    struct buffer label = {0};
    add_label(&label, record);
    if (about != NULL) {
        buffer_add(&label, " ", label.length > 0);
        buffer_add(&label, about, strlen(about));
    }
    if (label.length > 0)
        add_notes(merger, end, (struct node){.comment = label.bytes});
    buffer_free(&label);
    return true;
}

void merger_finish(struct merger *merger)
{
    for (size_t i = 0; i < merger->long_count; i++) {
        struct long_note *waiting = &merger->long_notes[i];
        move_out(waiting);
        *waiting->note = waiting->text.bytes;
        waiting->text = (struct buffer){0};
    }
}

void merger_free(struct merger *merger)
{
    for (size_t i = 0; i < merger->count; i++)
        record_free(&merger->trees[i]);
    for (size_t i = 0; i < merger->long_count; i++)
        buffer_free(&merger->long_notes[i].text);
    free(merger->trees);
    free(merger->long_notes);
    key_index_free(&merger->starts);
    key_index_free(&merger->notes);
    key_index_free(&merger->long_places);
    *merger = (struct merger){0};
}
