/* All that there is to show at the prompt, as one value. Commands fill it, and a display draws it.
 * It tells what is to be seen, and never where. */
#ifndef BACKRANK_VIEW_SCREEN_H
#define BACKRANK_VIEW_SCREEN_H

#include "base/words.h"
#include "core/notation.h"
#include "record/record.h"
#include "view/board.h"
#include "view/style.h"

enum {
    PANEL_ROWS = 8,
    PANEL_ROW_SIZE = 128,
    OUTLOOK_LINES = 5
};

/* A few words about the activity, such as a puzzle's goal. */
struct panel_row {
    bool has_side; /* the row is about one side, whose piece leads it */
    enum side side;
    char text[PANEL_ROW_SIZE];
};

struct clock_face {
    bool shown;
    bool running;
    double seconds; /* that are left; 0 once the flag has fallen */
};

struct outlook_line {
    char score[32];             /* as it is to be shown */
    char moves[PANEL_ROW_SIZE]; /* with spaces between them; the display cuts them to fit */
};

/* What a search makes of the position. */
struct outlook {
    bool shown;
    double white_chances;         /* from 0 to 1, for the bar */
    char heading[PANEL_ROW_SIZE]; /* a few words, such as the depth */
    int line_count;
    struct outlook_line lines[OUTLOOK_LINES]; /* the best first */
};

struct list;

/* What stands on the board and around it. Its pointers are borrowed until the screen is cleared. */
struct scene {
    const struct game *game;     /* NULL while there is no board */
    struct position position;    /* with any piece in hand where it has got to */
    enum side bottom;            /* whose home is nearest */
    uint64_t marks[BOARD_MARKS]; /* the squares that bear each mark */

    const char *players[SIDES]; /* NULL where the activity has no players */
    struct clock_face clocks[SIDES];
    struct panel_row panel[PANEL_ROWS];
    int panel_rows;
    struct outlook outlook;
    const char *buttons;     /* the commands to click, as "hint|undo"; or NULL */
    bool unsaved;            /* as a row of the panel says, where there is room for one */
    bool samples;            /* with no board: both kinds of piece are on show */
    struct list *list;       /* to choose from, or NULL; a display keeps its place in it */
    struct list *next_moves; /* what others played here, likewise */

    const struct record *record;
    struct node *const *nodes; /* the current line by ply, from the root */
    int plies;                 /* in that line, of which the board may show fewer */
    const struct line *played; /* from the start to the board */

    struct sentence status; /* whose turn it is or how the game ended, and the like */
};

enum message_role {
    MESSAGE_REPLY,   /* answers a command, and needs no board */
    MESSAGE_CAPTION, /* tells of the board, and belongs with it */
    MESSAGE_REFUSAL  /* says why a line was not carried out, and comes last */
};

/* Prose is safe to show and not yet wrapped, and its `backquotes` mark what can be typed. A page,
 * such as a review, is whole lines that are to be shown as they stand. */
struct message {
    enum message_role role;
    enum style style; /* of prose */
    bool is_page;
    char *text;
};

/* A move that is suggested. */
struct hint {
    bool given;
    struct move move;
};

/* It points into itself, and so is not to be moved. */
struct screen {
    struct scene scene;
    bool board_due;           /* the board has changed, or was asked for */
    bool board_new;           /* it is of another game or exercise, so old messages go */
    struct hint hint;         /* whose piece is in hand until the next board */
    bool outlook_due;         /* it is worth printing even where the board is not */
    bool pieces_due;          /* the player has asked where the pieces stand */
    bool replay_due;          /* the last move is not the player's, and is to be seen happening */
    struct message *messages; /* since the screen was last cleared, the earliest first */
    size_t message_count;

    size_t capacity;
    FILE *page; /* gathers the text of the last message, while that is an open page */
    char *page_text;
    size_t page_length;
    bool page_open;
};

void screen_begin(struct screen *screen);

void screen_free(struct screen *screen);

/* Empties the screen, once it has been drawn. */
void screen_clear(struct screen *screen);

/* Whether there is anything to show that has not been shown. */
static inline bool screen_has_news(const struct screen *screen)
{
    return screen->board_due || screen->outlook_due || screen->message_count > 0;
}

/* Each adds a message of prose. A caption also makes the board due. */
void screen_reply(struct screen *screen, enum style style, const char *format, ...)
    PRINTF_LIKE(3, 4);
void screen_caption(struct screen *screen, enum style style, const char *format, ...)
    PRINTF_LIKE(3, 4);
void screen_refuse(struct screen *screen, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds a page, and returns the stream to write it to until another message is added. */
FILE *screen_open_page(struct screen *screen, enum message_role role);

/* Completes any open page, so that the screen can be drawn. */
void screen_close_page(struct screen *screen);

/* The time on a clock: "4:59", "1:05:00", or in the last ten seconds "0:09.4". */
struct word clock_face_name(const struct clock_face *clock);

/* The columns of the widest score. */
int outlook_score_width(const struct outlook *outlook);

/* Adds a row to the panel, which has room for it. */
struct panel_row *scene_add_row(struct scene *scene, const char *format, ...) PRINTF_LIKE(2, 3);

/* A kind of display: what turns a screen into text on a terminal or in a pipe. */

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

/* Prints a paragraph of prose, unless it is empty. */
void surface_print(const struct surface *surface, enum style style, const char *text);

/* The three displays. Each shows a screen that has no page open, and gets each message once. */

/* Keeps everything in its place in the window. The surface has a `fixed` view. */
void fixed_draw(const struct screen *screen, const struct surface *surface);

/* Draws nothing, and says how things stand. */
void spoken_draw(const struct screen *screen, const struct surface *surface);

/* Prints each screen below the last, and the board only when it is due. */
void scroll_draw(const struct screen *screen, const struct surface *surface);

/* The board in words, for a screen reader. */

/* What a move does, to follow a subject: "a man from 22 to 15, taking 18". */
struct sentence spoken_move(const struct game *game, const struct position *before,
                            struct move move);

/* A line for each side, which says where its pieces stand. */
struct sentence spoken_pieces(const struct game *game, const struct position *position);

#endif
