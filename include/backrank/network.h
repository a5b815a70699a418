/* The learned evaluation: 128 binary features, one hidden layer and one output, in integers. */
#ifndef BACKRANK_NETWORK_H
#define BACKRANK_NETWORK_H

#include "backrank/game.h"

struct network;

/* Reads a weights file, or returns NULL with the error set. */
struct network *network_load(const char *path, struct error *error);

/* Accepts NULL. */
void network_free(struct network *network);

#endif
