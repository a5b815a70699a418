/* What the fixed display keeps between screens: the messages so far, the place that the player has
 * scrolled to, the line being typed, and what stands on the terminal. */
#ifndef BACKRANK_VIEW_FIXED_H
#define BACKRANK_VIEW_FIXED_H

#include "view/screen.h"

enum target_kind {
    TARGET_NONE,
    TARGET_SQUARE,     /* the value is the square */
    TARGET_MOVES,      /* the list of moves; the value is the ply of the one there, or 0 */
    TARGET_LIST,       /* the scene's; the value is a row's index, or as list.h has it */
    TARGET_NEXT_MOVES, /* likewise */
    TARGET_GRAPH,      /* of a review; the value is a ply of the main line */
    TARGET_WORDS,      /* something that can be typed */
    TARGET_ANSWER,     /* to the question at the prompt; the value is 1 for yes */
    TARGET_MORE        /* the note that the text goes on */
};

/* What a place in the window stands for. */
struct target {
    enum target_kind kind;
    int value;
};

/* The line at the prompt. A zeroed one is not open. */
struct typing {
    const char *prompt;
    const char *text;
    size_t point; /* the bytes of the text before the cursor */
};

struct fixed_view *fixed_view_new(void);

/* Accepts NULL. */
void fixed_view_free(struct fixed_view *view);

/* Says what the next screens show at the prompt. The texts are borrowed until the next call. */
void fixed_view_set_typing(struct fixed_view *view, struct typing typing, bool clickable);

/* Makes the messages so far old ones, and closes any long text. */
void fixed_view_turn_page(struct fixed_view *view);

/* Whether a text is on show that does not fit the room for messages. */
bool fixed_view_is_reading(const struct fixed_view *view);

/* Scrolls the messages forward, or back for a negative count. False if they go no further. */
bool fixed_view_scroll_rows(struct fixed_view *view, int rows);
bool fixed_view_scroll_pages(struct fixed_view *view, int pages);

/* The width that a long reply would have had on the last screen. */
int fixed_view_page_columns(const struct fixed_view *view);

/* Has the next screen drawn whole, since the terminal may show anything. */
void fixed_view_forget(struct fixed_view *view);

/* What the last screen has at a place, counted from 0. */
struct target fixed_view_target(const struct fixed_view *view, int row, int column);

/* The whole of the TARGET_WORDS at a place. */
struct sentence fixed_view_words(const struct fixed_view *view, int row, int column);

/* Prints the last screen as ordinary lines, without its prompt. */
void fixed_view_print(const struct fixed_view *view, FILE *out);

#endif
