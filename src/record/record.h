/* The record of a game: who played, where it started, and a tree of moves. */
#ifndef BACKRANK_RECORD_RECORD_H
#define BACKRANK_RECORD_RECORD_H

#include "base/yaml.h"
#include "core/line.h"

enum {
    RECORD_FORMAT = 1,        /* the version of the YAML format */
    RECORD_MAX_PLIES = 10000, /* in one line of play */
    RECORD_MAX_NUMBER = 9999, /* of the first move */
    RECORD_MAX_DEPTH = 32     /* variations within variations */
};

/* A move in the tree. A node keeps its address for as long as it lives, so a cursor is a pointer to
 * one. Its texts are NULL where absent; set them with `record_set_text`. */
struct node {
    struct node *parent;      /* NULL at the root, which stands for the start and has no move */
    struct node *next;        /* the move that continues this line, or NULL */
    struct node *alternative; /* the next variation that replaces this move, or NULL */
    struct move move;
    int ply;          /* 0 at the root */
    char *mark;       /* such as "?!", "*" or "$14" */
    char *comment;    /* follows the move; at the root, it is about the whole game */
    char *preface;    /* comes before the move, as at the head of a variation */
    char *other_keys; /* of its entry in YAML, as whole lines */
};

struct tag {
    char *name;
    char *value;
};

/* A record owns all that it points to, and may be moved by assignment. A zeroed one may be freed.
 */
struct record {
    const struct game *game;
    struct position start;
    int first_number;     /* of the first move, where the game is taken up midway; otherwise 0 */
    char *players[SIDES]; /* NULL where unknown */
    struct tag *tags;     /* all but the players, the result, the game and the start */
    size_t tag_count;
    enum result result; /* as stated. With no win on the board, a win is a resignation. */
    struct node *root;
    struct other_key *other_keys;    /* the document's keys that the record gives no meaning */
    struct other_key *other_players; /* those of `players` that name no side */
    const char
        *extension; /* where those keys make it more than a game, the schema's title for them */
};

/* Begins a record with no moves, at the game's usual start where `start` is NULL. Whatever `record`
 * held is not freed. */
bool record_begin(struct record *record, const struct game *game, const struct position *start);

/* Begins a record with a line's moves, and the result that the rules give at its end. */
bool record_from_line(struct record *record, const struct line *line, struct error *error);

/* Frees the memory and zeroes the record. */
void record_free(struct record *record);

/* Replaces one of a record's texts (a player, a comment, a mark...) with a copy of `text`, or with
 * NULL. */
bool record_set_text(char **field, const char *text);

/* Adds to one of a record's texts, after a space if it has some already. */
bool record_add_text(char **field, const char *text);

/* The value of the tag with this name in any letter case, or NULL. */
const char *record_tag(const struct record *record, const char *name);

/* Sets or replaces a tag. */
bool record_set_tag(struct record *record, const char *name, const char *value);

/* Removes a tag, if it is there. */
void record_drop_tag(struct record *record, const char *name);

/* The value of one of the document's other keys, in any letter case, or NULL. */
const struct yaml_value *record_key(const struct record *record, const char *name);

/* Sets or replaces such a key, with a copy of the value. */
void record_set_key(struct record *record, const char *name, const struct yaml_value *value);

/* Remove one such key, if it is there, or all of them. */
void record_drop_key(struct record *record, const char *name);
void record_drop_keys(struct record *record);

/* Whether the game begins at the usual start on the full board. */
bool record_has_usual_start(const struct record *record);

/* Makes `line`, which is zeroed or was begun before, the play from the start up to `node`. */
bool record_line(const struct record *record, const struct node *node, struct line *line);

/* The result that the rules give at the end of the main line. */
bool record_result_by_rule(const struct record *record, enum result *result);

/* The recorded move that follows `parent`, in its line or as a variation, or NULL. */
struct node *node_find(const struct node *parent, struct move move);

/* Adds a legal move after `parent`: as its continuation if it has none, and otherwise as the last
 * variation. Returns NULL and changes nothing, with the code "limit" where
 * the record could not be read back. */
struct node *node_add(struct node *parent, struct move move, struct error *error);

/* Adds a legal move as the variation right after `node`, in constant time. It is the caller who
 * keeps within RECORD_MAX_DEPTH. */
struct node *node_add_beside(struct node *node, struct move move);

/* How good a mark says that a move is. The values are those of PDN's glyphs $1 to $6. */
enum strength {
    STRENGTH_UNMARKED,
    STRENGTH_GOOD,
    STRENGTH_MISTAKE,
    STRENGTH_BRILLIANT,
    STRENGTH_BLUNDER,
    STRENGTH_INTERESTING,
    STRENGTH_DUBIOUS
};

/* The first strength in the move's mark, as signs or as a glyph, whatever else stands there. */
enum strength node_strength(const struct node *node);

/* Whether any is ? or ??. A move that came from several games may have more than one. */
bool node_is_marked_bad(const struct node *node);

/* Whether the move has a mark, a comment, a preface or other keys. */
bool node_has_notes(const struct node *node);

/* Takes a move and all that follows it out of the tree; the first variation, if any, takes its
 * place. Returns the rank it had among the moves after its parent, 0 for the continuation. The
 * caller then owns it, to attach again or to free. `node->parent` stays set. */
int node_detach(struct node *node);

/* Puts a detached move back after its parent, at this rank or else last. */
void node_attach(struct node *node, int rank);

/* Frees a detached move and all that follows it. Accepts NULL. */
void node_free(struct node *node);

/* The last move of the line that goes on from `node`, which is `node` where nothing follows. */
struct node *node_last(struct node *node);

/* The move at `ply` in the line through `node`, before or after it, or NULL where there is none. */
struct node *node_at(struct node *node, int ply);

/* How many variations deep the move lies: 0 in the main line. */
int node_depth(const struct node *node);

/* The last move of the main line that leads to `node`, which is `node` in the main line. */
struct node *node_branch_point(struct node *node);

#endif
