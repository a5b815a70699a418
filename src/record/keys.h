/* The keys of a YAML document: the record's own, those that a schema adds, and unknown ones. */
#ifndef BACKRANK_RECORD_KEYS_H
#define BACKRANK_RECORD_KEYS_H

#include "record/draft.h"
#include "record/other_keys.h"

/* Whether a line that begins with this key shows that a file is YAML. */
bool keys_know(const char *key, const struct reader_options *options);

/* Checks a document's keys, and keeps those that are not the record's own or the caller's. */
void keys_read(struct draft *draft, const struct yaml_value *document);

/* Keeps a PDN tag as the key that the schema has for it. Returns false where it has none, or the
 * record has that key already. */
bool keys_read_tag(struct draft *draft, const char *name, const char *value, struct place place);

/* Checks the values of the schema's keys, once the game is known. */
void keys_check_values(struct draft *draft);

/* Reports each of a map's keys that is not among `known`: in a plain game, as a warning. */
void keys_check(struct draft *draft, const struct yaml_value *map, const char *const known[]);

/* Reports an unknown key as `keys_check` does, and any other error as one. */
void keys_report(struct draft *draft, const struct error *error);

/* Keeps a map's pair at `end`, the last link of a list. Returns the link that is then the last. */
struct other_key **keys_keep(struct other_key **end, const struct yaml_value *map, size_t index);

/* Gives the last move those of its entry's keys that are not among `known`. */
void keys_keep_for_move(struct draft *draft, const struct yaml_value *map,
                        const char *const known[]);

#endif
