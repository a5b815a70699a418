/* What Backrank's documents hold besides a game: a scenario's keys, a puzzle's, `computer`,
 * `shared`, and a review's chances. */
#ifndef BACKRANK_RECORD_DOCUMENT_H
#define BACKRANK_RECORD_DOCUMENT_H

#include "engine/engine.h"
#include "record/read/reader.h"

/* For `reader_options.schema`, wherever a user's file is read. */
extern const struct schema document_schema;

/* By its keys: `steps` makes a scenario, `exercises` a lesson, and `goal` a puzzle. */
enum document_kind {
    DOCUMENT_GAME,
    DOCUMENT_SCENARIO,
    DOCUMENT_LESSON,
    DOCUMENT_PUZZLE
};

enum document_kind document_kind(const struct reading *reading);

/* The key `computer`: whom a game was played against. */
struct computer {
    bool plays; /* false between friends, and the rest then means nothing */
    enum level level;
    enum side side;
};

struct computer document_computer(const struct record *record);

void document_set_computer(struct record *record, struct computer computer);

#define SHARING_KEY "shared"

enum offer {
    OFFER_DRAW,
    OFFER_TAKEBACK
};

enum {
    OFFERS = OFFER_TAKEBACK + 1,
    NOT_OFFERED = -1
};

/* That key: all that passes between two players of a shared game, besides its moves and result. */
struct sharing {
    uint32_t id;                /* of the game; 0 where there is no such key */
    uint32_t holders[SIDES];    /* who has each seat; 0 while it is free */
    int takebacks;              /* that have been granted */
    int offered[SIDES][OFFERS]; /* the plies there were when each was last made, or NOT_OFFERED */
};

struct sharing document_sharing(const struct record *record);

void document_set_sharing(struct record *record, const struct sharing *sharing);

/* Whether the record is a position with a result that is still to be earned, and no moves. */
bool document_is_problem(const struct record *record);

/* The course of a reviewed game is kept in one tag: White's chances in percent after each ply of
 * the main line, and a hash of those moves, so that an edit of them outdates it. */

#define CHANCES_TAG "Chances"

/* Stores a value from 0 to 1 for each ply of the main line, that of ply 1 first. */
void chances_store(struct record *record, const double *white);

/* Returns how many plies of the record's main line have a value. `white` gets them, and has room
 * for the whole line. */
int chances_read(const struct record *record, const struct line *main_line, double *white);

#endif
