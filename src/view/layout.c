#include "view/layout.h"

#include <assert.h>

enum {
    TALLEST_TILE = 11,
    FLAT_TILE_COLUMNS = 4, /* of a square that is one row high */
    GAP_COLUMNS = 2,       /* between the board and the panel */
    NARROWEST_PANEL = 22,
    WIDEST_PANEL = 56,
    SHORTEST_PANEL = 9,
    NARROWEST_COLUMN = 34, /* that holds the messages as well as the panel */
    READING_COLUMN = 60,   /* that holds long replies too */
    WIDEST_COLUMN = 84,
    SHORTEST_COLUMN = 22,
    FEWEST_MESSAGE_ROWS = 3,
    ROOMY_MESSAGE_ROWS = 8,
    WELCOME_ROWS = 8,
    WELCOME_COLUMNS = 72
};

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* The rows from `top` to just above `end`. */
static struct area rows_of(struct area area, int top, int end)
{
    return (struct area){top, area.left, end > top ? end - top : 0, area.columns};
}

/* Stacks the status, the messages and the prompt from `top` to the bottom of a column. */
static void place_text(struct screen_layout *layout, struct area column, int top,
                       struct area window)
{
    const int last = window.rows - 1;
    column.columns = least(column.columns, WIDEST_TEXT);
    layout->status = rows_of(column, top, least(top + 1, last));
    layout->messages = layout->long_captions = rows_of(column, top + 1, last);
    layout->prompt = (struct area){last, column.left, 1, window.columns - column.left};
    if (column.columns < SCREEN_COLUMNS - 1) {
        column.columns = least(window.columns, WIDEST_TEXT);
        column.left = (window.columns - column.columns) / 2;
    }
    layout->long_replies = rows_of(column, 0, last);
}

/* The panel and the messages share a column beside the board. */
static bool arrange_side_by_side(struct screen_layout *layout, struct area window)
{
    struct area *board = &layout->board;
    const int gap = GAP_COLUMNS + 1;
    const int width = least(window.columns - board->columns - gap - 2, WIDEST_COLUMN);
    if (width < NARROWEST_COLUMN || window.rows < SHORTEST_COLUMN || board->rows + 2 > window.rows)
        return false;
    board->top = (window.rows - board->rows) / 2;
    board->left = (window.columns - board->columns - gap - width) / 2;
    const struct area column = {0, board->left + board->columns + gap, window.rows, width};
    const int top = least(board->top, 2);
    layout->panel = rows_of(column, top, top + window.rows * 11 / 20);
    place_text(layout, column, top + layout->panel.rows + 1, window);
    layout->long_captions = rows_of(column, top, window.rows - 1);
    if (width >= READING_COLUMN)
        layout->long_replies = layout->long_captions;
    return true;
}

/* The panel is beside the board, and the messages are below both. */
static bool arrange_panel_beside(struct screen_layout *layout, struct area window)
{
    struct area *board = &layout->board;
    const int width = least(window.columns - board->columns - GAP_COLUMNS - 2, WIDEST_PANEL);
    const int height = board->rows > SHORTEST_PANEL ? board->rows : SHORTEST_PANEL;
    const int spare = window.rows - height - FEWEST_MESSAGE_ROWS - 2;
    if (width < NARROWEST_PANEL || spare < (layout->tile_rows > 1))
        return false;
    board->top = spare > 0;
    board->left = (window.columns - board->columns - GAP_COLUMNS - width) / 2;
    const int left = board->left + board->columns + GAP_COLUMNS;
    layout->panel = (struct area){board->top, left, height - (height == board->rows), width};
    const struct area column = {.left = board->left, .columns = window.columns - board->left};
    place_text(layout, column, board->top + height + (spare > 3), window);
    if (layout->messages.rows < ROOMY_MESSAGE_ROWS)
        layout->long_captions = rows_of(layout->panel, 0, window.rows - 1);
    return true;
}

/* Everything is below the board. */
static bool arrange_stacked(struct screen_layout *layout, struct area window)
{
    struct area *board = &layout->board;
    const int spare = window.rows - board->rows - STRIP_ROWS - FEWEST_MESSAGE_ROWS - 2;
    /* The smallest board is better than none, even if it leaves one row for the messages. */
    if (board->columns > window.columns ||
        spare < (layout->tile_rows > 1 ? 1 : 1 - FEWEST_MESSAGE_ROWS))
        return false;
    board->top = spare > 0;
    board->left = (window.columns - board->columns) / 2;
    const int top = board->top + board->rows;
    layout->panel = rows_of(window, top, top + STRIP_ROWS);
    place_text(layout, window, top + STRIP_ROWS, window);
    return true;
}

static struct screen_layout size_board(const struct position *position, int tile_rows)
{
    struct screen_layout layout = {.tile_rows = tile_rows,
                                   .tile_columns =
                                       tile_rows > 1 ? 2 * tile_rows + 1 : FLAT_TILE_COLUMNS};
    layout.board.rows = position->ranks * tile_rows + 1;
    layout.board.columns = 2 * FRAME_COLUMNS + position->files * layout.tile_columns;
    return layout;
}

/* The board's place is taken by a single rank, which spells the program's name. */
static struct screen_layout arrange_welcome(struct area window)
{
    const struct position rank = {.files = BOARD_WIDTH, .ranks = 1};
    const bool roomy = window.columns >= WELCOME_COLUMNS && window.rows >= 2 * WELCOME_ROWS;
    struct screen_layout layout = size_board(&rank, roomy ? 3 : 1);
    struct area column = {.columns = least(window.columns, WELCOME_COLUMNS)};
    column.left = (window.columns - column.columns) / 2;
    layout.board.top = window.rows > 2 * WELCOME_ROWS ? (window.rows - 2 * WELCOME_ROWS) / 2 : 1;
    layout.board.left = roomy ? column.left - FRAME_COLUMNS : 0;
    place_text(&layout, column, layout.board.top + layout.board.rows - 1, window);
    layout.long_captions = layout.long_replies;
    return layout;
}

struct screen_layout layout_window(int rows, int columns, const struct position *position)
{
    assert(rows > 0 && columns > 0);
    const struct area window = {0, 0, rows, columns};
    if (!position)
        return arrange_welcome(window);
    for (int tile_rows = TALLEST_TILE; tile_rows > 0; tile_rows--) {
        struct screen_layout layout = size_board(position, tile_rows);
        const bool wide = columns - layout.board.columns > WIDEST_PANEL + 2 * GAP_COLUMNS;
        if ((wide && arrange_side_by_side(&layout, window)) ||
            arrange_panel_beside(&layout, window) || arrange_side_by_side(&layout, window) ||
            ((tile_rows <= 2 || rows * 2 > columns) && arrange_stacked(&layout, window)))
            return layout;
    }
    struct screen_layout cramped = {0};
    place_text(&cramped, window, 0, window);
    return cramped;
}
