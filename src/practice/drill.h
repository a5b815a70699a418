/* A drill: a repertoire, and which of its lines the player is asked next. */
#ifndef BACKRANK_PRACTICE_DRILL_H
#define BACKRANK_PRACTICE_DRILL_H

#include "opening/repertoire.h"
#include "practice/progress.h"

struct drill_request {
    const char *subject;     /* a file, a game, what `catalogue_narrow` takes, or "" for the book */
    const char *encoding;    /* of a file, or NULL */
    const char *side;        /* the player's, as typed; or NULL for the side to move */
    const struct game *game; /* that it has to be of, or NULL */
    const struct game *likeliest; /* where nothing else tells; or NULL */
};

/* A zeroed one may be freed. */
struct drill {
    struct repertoire repertoire;
    bool from_file;
    struct drill_progress progress;
    bool lasting;         /* the progress is read and written */
    struct error unsaved; /* has a code where that has a fault, for the caller to tell and clear */
};

/* Fails with the code "usage", or else for a fault of the file, with its place there. Even then,
 * call `drill_free`. */
bool drill_open(struct drill *drill, const struct drill_request *request, bool lasting,
                struct error *error);

void drill_free(struct drill *drill);

/* The node of the missed position that has been due longest, other than `except`; or NO_PLACE.
 */
int drill_due_node(const struct drill *drill, int except);

/* The root, and the other side's move, that lead to what the player knows least. There is no move
 * where the repertoire ends. */
int drill_choose_root(const struct drill *drill, struct random *random);
bool drill_choose_reply(const struct drill *drill, const struct position *position,
                        struct random *random, struct move *reply);

/* Counts the player's first answer in a position, and stores the progress. */
void drill_note(struct drill *drill, const struct position *position, bool right);

/* Of the positions in which the player has a move to find. */
struct drill_tally {
    int asked;  /* all of them */
    int known;  /* the last answer was right */
    int missed; /* it was wrong */
};

struct drill_tally drill_count(const struct drill *drill);

#endif
