/* Changing a record, in ways that can be taken back. */
#ifndef BACKRANK_RECORD_EDIT_H
#define BACKRANK_RECORD_EDIT_H

#include "record/record.h"

#define RECORD_NOTE_JOINT " | " /* stands between two comments that came to one move */
#define TERMINATION_TAG "Termination"
#define PLY_COUNT_TAG "PlyCount"

/* What one edit changed, and no more. It holds the state that the record is not in, so the one
 * `patch_swap` both takes the edit back and makes it again. No node changes its address, and one
 * that leaves the tree lives as long as the patch. A zeroed one may be freed. */
struct patch {
    struct change *changes;
    size_t count, capacity;
    struct record *head; /* all but the tree; once closed, the players and keys if they changed */
};

/* Between these two, change the tree only through the functions below, and the rest of the record
 * in any way. */
void patch_open(struct patch *patch, const struct record *record);
void patch_close(struct patch *patch, struct record *record);

/* Swaps a closed patch with the record. Patches that came later have been swapped out. */
void patch_swap(struct patch *patch, struct record *record);

/* Whether it took any move out of the tree. */
bool patch_removes_moves(const struct patch *patch);

void patch_free(struct patch *patch);

/* Each of these adds what it does to an open patch, unless that is NULL. A failure may leave part
 * of it done. */

/* As `record_set_text`, for one of a node's texts, and as `node_add`. */
void patch_set_note(struct patch *patch, char **note, const char *text);
struct node *patch_add(struct patch *patch, struct node *parent, struct move move,
                       struct error *error);

/* Removes a move and all that follows it; the first variation, if any, takes its place. */
void patch_delete(struct patch *patch, struct node *node);

/* Makes the line through `node` the main line. Each line that it displaces becomes the first
 * variation there. Fails where variations then lie too deep. */
bool patch_promote(struct patch *patch, struct node *node, struct error *error);

/* Adds the moves that follow `from` after `onto`, which has the same position. A move that is there
 * already is followed, and gains any mark or comment that it lacks. Returns the move at which the
 * line of `from` ends, or NULL. */
struct node *patch_graft(struct patch *patch, struct node *onto, const struct node *from,
                         struct error *error);

/* Makes the record hold just what `model` holds, which has the same game and start. The moves that
 * both have stay where they are in memory. */
bool patch_assign(struct patch *patch, struct record *record, const struct record *model,
                  struct error *error);

/* Begins `copy` with all that the record holds. On failure there is nothing to free. */
bool record_copy(struct record *copy, const struct record *record, struct error *error);

/* Adds all that another version of the same game holds. The record keeps its main line, which the
 * other's may prolong. Of a comment and that comment with more at its end, the longer stays. Where
 * a player, a tag or the result differs, the other's is told in a comment; where a key does, the
 * record's stands. To join a version again changes nothing. A failure may leave part of it done. */
bool record_join(struct record *record, const struct record *other, struct error *error);

/* Makes the tag that counts the main line's plies true, if the record has it. */
void record_count_plies(struct record *record);

/* Sets a tag as a person names it, or with NULL removes it. Refuses, as "bad-tag", a name that PDN
 * cannot hold or gives a meaning of its own. */
bool record_edit_tag(struct record *record, const char *name, const char *value,
                     struct error *error);

#endif
