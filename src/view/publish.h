/* Games for people who have no Backrank: a web page, or the diagram of one position. */
#ifndef BACKRANK_VIEW_PUBLISH_H
#define BACKRANK_VIEW_PUBLISH_H

#include "record/replacement.h"

enum medium {
    MEDIUM_NONE,
    MEDIUM_HTML,
    MEDIUM_SVG
};

/* What a name's ending asks for, in any letter case: .html or .htm, .svg, or neither. */
enum medium medium_of_ending(const char *path);

/* Replaces the file, whose name has a medium, with the game's page or with the diagram of the
 * position after `node`. `bottom` is the side at the foot of the board. Backrank reads neither
 * back, so this does not count as saving the game. */
bool publish_save(const char *path, const struct record *record, const struct node *node,
                  enum side bottom, struct receipt *receipt, struct error *error);

#endif
