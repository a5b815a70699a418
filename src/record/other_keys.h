/* Lists of the keys that a document has and the record gives no meaning. */
#ifndef BACKRANK_RECORD_OTHER_KEYS_H
#define BACKRANK_RECORD_OTHER_KEYS_H

#include "record/record.h"
#include "record/schema.h"

struct other_key {
    struct other_key *next;
    const struct key_spec *spec; /* NULL unless a schema describes it */
    struct yaml_value *value;
    char name[];
};

/* A list of one key, with a copy of the value. */
struct other_key *other_key_new(const char *name, const struct yaml_value *value);

/* The first key of this name in any letter case, or NULL. */
const struct other_key *other_keys_find(const struct other_key *key, const char *name);

/* Whether PDN has a tag that holds all of its value. */
bool other_key_fits_tag(const struct other_key *key);

/* Frees a whole list. Accepts NULL. */
void other_keys_free(struct other_key *key);

#endif
