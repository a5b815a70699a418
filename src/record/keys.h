/* The keys of a YAML game, a scenario and a puzzle. */
#ifndef BACKRANK_RECORD_KEYS_H
#define BACKRANK_RECORD_KEYS_H

#include "draft.h"

/* Whether a line that begins with this key shows that a file is YAML. */
bool keys_know(const char *key, const struct reader_options *options);

/* Tells the document's kind, checks its keys, and keeps a scenario's or a puzzle's own. */
void keys_read(struct draft *draft, const struct yaml_value *document);

/* Reports each of a map's keys that is not among `known`: in a plain game, as a warning. */
void keys_check(struct draft *draft, const struct yaml_value *map, const char *const known[]);

/* Reports an unknown key as `keys_check` does, and any other error as one. */
void keys_report(struct draft *draft, const struct error *error);

#endif
