/* What Backrank's documents hold besides a game: a scenario's keys, a puzzle's, and `computer`. */
#ifndef BACKRANK_RECORD_DOCUMENT_H
#define BACKRANK_RECORD_DOCUMENT_H

#include "engine/engine.h"
#include "record/reader.h"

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

bool document_set_computer(struct record *record, struct computer computer);

/* Whether the record is a position with a result that is still to be earned, and no moves. */
bool document_is_problem(const struct record *record);

#endif
