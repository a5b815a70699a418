/* A list to choose from: games, puzzles, lessons or moves. The fixed display keeps it in the panel,
 * and the others print it. */
#ifndef BACKRANK_VIEW_LIST_H
#define BACKRANK_VIEW_LIST_H

#include "view/paint.h"

enum {
    LIST_COLUMNS = 8,
    LIST_CELL_SIZE = 128
};

/* A column that is empty throughout is left out. */
struct list_column {
    const char *title; /* or "" */
    const char *brief; /* its title in the panel, or NULL for the same */
    int least;         /* the width that it may be cut to, or 0 for none */
    int rank;          /* the highest are the first to go for want of room, and 0 never does */
    bool right;        /* it is aligned so */
    bool names;        /* it holds those, which `list_fit_name` cuts */
};

struct list_row {
    char cells[LIST_COLUMNS][LIST_CELL_SIZE];
    char choice[MOVE_TEXT_SIZE]; /* what to type for it, after the list's command */
};

enum list_place {
    LIST_CLOSED,
    LIST_IN_FRONT, /* it has the whole panel, and the keys */
    LIST_ASIDE     /* it shares the panel with the game */
};

/* A zeroed one is empty and closed. */
struct list {
    struct sentence title;            /* in the panel */
    struct sentence heading, footing; /* above and below it as text; either may be empty */
    struct list_column columns[LIST_COLUMNS];
    int column_count;
    struct buffer command; /* that chooses a row, with any space that must follow it */
    size_t count;

    /* Makes a row of a long list when it is wanted, in a zeroed one; or NULL, for `rows`. */
    void (*fill)(const struct list *list, size_t index, bool brief, struct list_row *row);
    const void *source; /* for `fill` */
    struct list_row *rows;
    size_t capacity;

    enum list_place place;
    bool stays;    /* once the player has acted it is put aside, and not closed */
    bool marked;   /* its cursor is shown even then */
    size_t cursor; /* the row that Enter chooses */
    size_t first;  /* of the rows in sight */
    bool scrolled; /* the cursor may be out of sight */
    int room;      /* for rows, when it was last painted */
};

/* Empties a list, and gives it these columns. */
void list_begin(struct list *list, const struct list_column *columns, int count);

void list_free(struct list *list);

/* Adds a zeroed row. */
struct list_row *list_add(struct list *list);

/* Sets a cell to a text that is safe to show. */
void list_cell(struct list_row *row, int column, const char *format, ...) PRINTF_LIKE(3, 4);

/* The bytes of as much of a name as fits. One that is too long is cut at its comma, or else at a
 * space that is not too early. */
size_t list_fit_name(const char *name, int columns);

/* Adds a word to its command, quoted as the prompt needs. */
void list_add_to_command(struct list *list, const char *word);

/* Puts the cursor on a row, and returns the line that chooses it. The caller frees that. */
char *list_choose(struct list *list, size_t index);

/* Each goes down by so many rows, or up for a negative count, as far as it can. */
void list_move_cursor(struct list *list, long rows);
void list_scroll(struct list *list, long rows);

/* Prints up to `limit` rows. What does not fit beside a row goes below it, and a spoken row is a
 * sentence. */
void list_print(const struct surface *surface, const struct list *list, size_t limit);

/* In the fixed display */

/* What a list's target has as its value, where that is not a row's index. */
enum {
    LIST_BLANK = -1,
    LIST_TITLE = -2,
    LIST_CLOSE = -3
};

/* A list for which there is no room has no rows. */
struct list_areas {
    struct area list;
    struct area next_moves;
    bool alone; /* there is no board, and the list takes the place of all else */
};

/* Takes the room for a scene's lists from the panel, and from any messages below that which the
 * new ones, of so many rows, can spare. */
struct list_areas lists_arrange(struct screen_layout *layout, const struct scene *scene,
                                int message_rows);

void list_paint(struct canvas *canvas, struct area area, struct list *list, enum target_kind kind,
                bool unicode);

#endif
