/* Training data. A file is an array of samples in this machine's byte order, with no header, so
 * files can be joined and cut freely. It is working data, not a format that lasts. */
#ifndef BACKRANK_TRAIN_SAMPLES_H
#define BACKRANK_TRAIN_SAMPLES_H

#include "core/game.h"

#include <stdio.h>

struct sample {
    uint64_t pieces[SIDES];
    uint64_t kings;
    uint8_t turn : 2;
    uint8_t missing_files : 3; /* of the full board */
    uint8_t missing_ranks : 3;
    uint8_t from; /* with `to`, the move that the search chose; both 0 for none */
    uint8_t to;
    uint8_t captures; /* of that move */
    float chances;    /* the share of the point that the side to move can expect */
};

struct samples {
    struct sample *items;
    size_t count;
};

struct sample sample_make(const struct position *position, struct move best, double chances);
struct position sample_position(const struct game *game, const struct sample *sample);

/* Adds a file's samples, and refuses any that is no position of the game. Free `items` after. */
bool samples_load(struct samples *samples, const struct game *game, const char *path,
                  struct error *error);

/* Drops the samples whose best move is a capture. */
void samples_drop_captures(struct samples *samples);

/* Leaves one sample of each position, where the first stood, with a mean of their labels in which
 * the later ones weigh more, and the last one's move. Otherwise a network would learn the common
 * openings by heart. */
bool samples_merge(struct samples *samples, const struct game *game, struct error *error);

/* Opens a file to add to, dropping a last sample that was cut short, and counts those it holds. A
 * file that holds anything else is refused. */
FILE *samples_extend(const struct game *game, const char *path, uint64_t *count,
                     struct error *error);

#endif
