/* The scene, as the mid-end and the activity have it. */
#ifndef BACKRANK_REPL_COMPOSE_H
#define BACKRANK_REPL_COMPOSE_H

#include "repl/prompt.h"

/* Fills in a scene, which keeps any marks that a command has put on it. */
void compose_scene(const struct repl *repl, struct scene *scene);

/* Takes a composed scene back to some hops before the end of the last move, which has as many. */
void compose_replay(const struct repl *repl, int hops_left, struct scene *scene);

#endif
