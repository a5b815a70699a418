/* Builds the tree of one document from libyaml's events. Its own loader has no limits. */
#ifndef BACKRANK_BASE_YAML_TREE_H
#define BACKRANK_BASE_YAML_TREE_H

#include "base/yaml.h"

/* A zeroed tree is empty. */
struct yaml_tree {
    const struct yaml_value *root; /* NULL for a document with nothing in it */
    struct yaml_dropped dropped;
    struct yaml_block *blocks; /* the memory of every value */
};

/* Replaces the tree with that of `text`, one document in UTF-8 that begins at `first_line` of its
 * file and must outlive the tree. Unless `limited`, it may be as large as its text, and only what
 * aliases add to it is limited. The code is "bad-yaml", "duplicate-key" or "limit". */
bool yaml_tree_parse(struct yaml_tree *tree, const char *text, size_t first_line, bool limited,
                     struct error *error);

void yaml_tree_free(struct yaml_tree *tree);

#endif
