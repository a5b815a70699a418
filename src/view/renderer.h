/* A kind of display: what turns a screen into text on a terminal or in a pipe. */
#ifndef BACKRANK_VIEW_RENDERER_H
#define BACKRANK_VIEW_RENDERER_H

#include "view/screen.h"

struct fixed_view;

/* What is drawn on. */
struct surface {
    FILE *out;
    bool colour;
    int rows;
    int columns;
    int prose_columns;        /* that prose is wrapped to, or 0 for no wrapping */
    bool unicode;             /* pieces are round */
    bool unnumbered;          /* the squares' numbers are hidden */
    bool spoken;              /* it is read aloud, so drawings are of no use */
    struct fixed_view *fixed; /* for the fixed display, what it keeps between screens */
};

static inline enum layout_use surface_layout_use(const struct surface *surface)
{
    if (surface->spoken)
        return LAYOUT_NONE;
    return surface->columns < SCREEN_COLUMNS ? LAYOUT_DIAGRAMS : LAYOUT_WHOLE;
}

struct renderer {
    /* Shows a screen that has no page open. It gets each message once. */
    void (*draw)(const struct screen *screen, const struct surface *surface);
};

/* Prints the messages that have one role, each below the last. */
void screen_print_messages(const struct screen *screen, enum message_role role,
                           const struct surface *surface);

/* Keeps everything in its place in the window. The surface has a `fixed` view. */
extern const struct renderer fixed_renderer;

/* Draws nothing, and says how things stand. */
extern const struct renderer spoken_renderer;

/* Prints each screen below the last, and the board only when it is due. */
extern const struct renderer scroll_renderer;

#endif
