/* The course of a reviewed game, kept in one tag: White's chances in percent after each ply of the
 * main line, and a hash of those moves, so that an edit of them outdates it. */
#ifndef BACKRANK_RECORD_CHANCES_H
#define BACKRANK_RECORD_CHANCES_H

#include "record/record.h"

#define CHANCES_TAG "Chances"

/* Stores a value from 0 to 1 for each ply of the main line, that of ply 1 first. */
bool chances_store(struct record *record, const double *white);

/* Returns how many plies of the record's main line have a value. `white` gets them, and has room
 * for the whole line. */
int chances_read(const struct record *record, const struct line *main_line, double *white);

#endif
