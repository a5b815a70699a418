/* How a higher folder tells the reader of the keys that it adds to a game. The record carries
 * their values, and gives them no meaning. */
#ifndef BACKRANK_RECORD_SCHEMA_H
#define BACKRANK_RECORD_SCHEMA_H

#include "record/record.h"

/* The start of every PDN tag that holds a key. */
#define SCHEMA_TAG_PREFIX "Backrank"

/* A key that any game may have, whose value is a map of single words. */
struct key_spec {
    const char *name;
    const char *const *members; /* ending with NULL */
    const char *tag;            /* the PDN tag that holds the members' values, parted by spaces */

    /* Refuses a map that makes no sense in this game. */
    bool (*check)(const struct game *game, const struct yaml_value *map, struct error *error);
};

/* Each list ends with NULL. */
struct schema {
    const struct key_spec *const *keys;
    const char *const *telling; /* a line that begins with one of these shows a file to be YAML */

    /* The further keys of a document that is more than a game, or NULL for a plain game. In such
     * a document an unknown key is an error. */
    const char *const *(*keys_of)(const struct yaml_value *document);
    const char *title; /* of such keys in a message, as "the keys of a lesson" */
};

/* Whether the record itself gives this key a meaning, as it does `moves`. */
bool schema_is_record_key(const char *name);

/* Sets such a key from its members' values, parted by spaces. */
void schema_set_words(struct record *record, const struct key_spec *spec, const char *words);

#endif
