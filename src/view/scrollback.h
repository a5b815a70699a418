/* The messages that the fixed display has been given, which it wraps as it paints them. */
#ifndef BACKRANK_VIEW_SCROLLBACK_H
#define BACKRANK_VIEW_SCROLLBACK_H

#include "view/canvas.h"

enum {
    SCROLLBACK_PASSAGES = 256
};

enum passage_life {
    PASSAGE_LASTING,  /* once old, it stays in sight above the new ones */
    PASSAGE_FILED,    /* once old, it is found by scrolling back */
    PASSAGE_FLEETING, /* once old, it is dropped */
    PASSAGE_STANDING  /* it stays new until it is withdrawn */
};

struct passage {
    struct message message;
    enum passage_life life;
    int columns; /* for which `rows` was counted; or 0 */
    int rows;
};

/* A zeroed one is empty. The oldest passages make way for new ones. */
struct scrollback {
    struct passage passages[SCROLLBACK_PASSAGES];
    int count;
    int old_count; /* those at the start that answered earlier lines */
    bool colour;
};

void scrollback_free(struct scrollback *scrollback);

/* Adds a copy of a message. */
void scrollback_add(struct scrollback *scrollback, const struct message *message,
                    enum passage_life life);

/* Makes every passage an old one. With `file`, none that was new stays in sight. */
void scrollback_age(struct scrollback *scrollback, bool file);

void scrollback_withdraw_standing(struct scrollback *scrollback);

/* The rows that the old passages take at this width, and the new. */
int scrollback_old_rows(struct scrollback *scrollback, int columns);
int scrollback_new_rows(struct scrollback *scrollback, int columns);

/* Paints the new passages, which fit, below a few of the old if those do. They end at the bottom.
 */
void scrollback_paint_latest(struct scrollback *scrollback, struct canvas *canvas,
                             struct area area);

/* Fills an area, from a row that is counted from the first new one. */
void scrollback_paint_from(struct scrollback *scrollback, struct canvas *canvas, struct area area,
                           int first_row);

#endif
