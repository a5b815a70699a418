/* A position drawn as rows of cells, as YAML's `board` has it. */
#ifndef BACKRANK_RECORD_BOARD_H
#define BACKRANK_RECORD_BOARD_H

#include "base/yaml.h"
#include "core/game.h"

/* Reads and validates the position. On failure `start` is left alone. */
bool board_read(const struct game *game, const struct yaml_value *board, enum side turn,
                struct position *start, struct error *error);

#endif
