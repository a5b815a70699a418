/* The tree of moves. */
#include "base/memory.h"
#include "base/words.h"
#include "record/record.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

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
