/* The scrolling display: replies, then the board with its panel and status, then its captions. */
#include "base/text.h"
#include "view/renderer.h"
#include "view/scoresheet.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGE_BOARD_ROWS = 22, /* with the status line, the caption and the prompt */
    LARGE_BOARD_COLUMNS = 52,
    PANEL_COLUMNS = 24,
    PANEL_MOVES = 6,
    NAME_COLUMNS = 20,
    BAR_COLUMNS = 20
};

static void print_player(FILE *out, const struct board_view *view, enum side side,
                         const char *player)
{
    struct sentence name = {""};
    sentence_add(&name, "%s", player);
    text_scrub(name.text);
    board_print_piece(out, side, view);
    fprintf(out, " %.*s\n", (int)text_fit(name.text, NAME_COLUMNS), name.text);
}

static void print_row(FILE *out, const struct board_view *view, const struct panel_row *row)
{
    if (row->has_side) {
        board_print_piece(out, row->side, view);
        fputc(' ', out);
    }
    fprintf(out, "%s\n", row->text);
}

static void print_panel(FILE *out, const struct scene *scene, const struct board_view *view)
{
    style_print(out, view->colour, STYLE_STRONG, 0, scene->game->title);
    fputc('\n', out);
    const enum side downwards[SIDES] = {side_other(scene->bottom), scene->bottom};
    for (int i = 0; i < SIDES; i++)
        if (scene->players[downwards[i]])
            print_player(out, view, downwards[i], scene->players[downwards[i]]);
    for (int i = 0; i < scene->panel_rows; i++)
        print_row(out, view, &scene->panel[i]);
    fputc('\n', out);
    if (!view->small && scene->played->plies > 0) {
        scoresheet_print_latest(out, scene->played, PANEL_MOVES, PANEL_COLUMNS);
        fputc('\n', out);
    }
    board_print_legend(out, view);
}

/* The caller frees the text, which is NULL where memory ran out. */
static char *write_panel(const struct scene *scene, const struct board_view *view)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return NULL;
    print_panel(out, scene, view);
    fclose(out);
    while (text && length > 0 && text[length - 1] == '\n')
        text[--length] = '\0';
    return text;
}

static void draw_scene(const struct scene *scene, const struct surface *surface)
{
    struct board_view view = {
        .colour = surface->colour,
        .small = surface->rows < LARGE_BOARD_ROWS || surface->columns < LARGE_BOARD_COLUMNS,
        .unicode = surface->unicode,
        .unnumbered = surface->unnumbered,
        .bottom = scene->bottom,
    };
    for (int mark = 0; mark < BOARD_MARKS; mark++)
        view.marks[mark] = scene->marks[mark];
    char *panel = surface->columns >= SCREEN_COLUMNS ? write_panel(scene, &view) : NULL;
    view.beside = panel;
    fputc('\n', surface->out);
    board_draw(surface->out, scene->game, &scene->position, &view);
    free(panel);
    style_print(surface->out, surface->colour, STYLE_STRONG, surface->prose_columns,
                scene->status.text);
    if (scene->clocks[SIDE_WHITE].shown)
        fprintf(surface->out, "Clocks: White %s, Black %s\n",
                clock_face_name(&scene->clocks[SIDE_WHITE]).text,
                clock_face_name(&scene->clocks[SIDE_BLACK]).text);
}

static void print_outlook(const struct outlook *outlook, const struct surface *surface)
{
    FILE *out = surface->out;
    const long white = lround(outlook->white_chances * BAR_COLUMNS);
    fputs("White ", out);
    for (int i = 0; i < BAR_COLUMNS; i++)
        fputc(i < white ? '=' : '.', out);
    fprintf(out, " %ld%%\n", lround(100 * outlook->white_chances));
    style_print(out, surface->colour, STYLE_FAINT, surface->prose_columns, outlook->heading);
    const int score_width = outlook_score_width(outlook);
    for (int i = 0; i < outlook->line_count; i++) {
        const char *moves = outlook->lines[i].moves;
        size_t length = text_fit(moves, surface->columns - score_width - (int)strlen("     "));
        while (length > 0 && moves[length] != ' ' && moves[length] != '\0')
            length--;
        fprintf(out, "  %-*s  %.*s\n", score_width, outlook->lines[i].score, (int)length, moves);
    }
}

void screen_print_messages(const struct screen *screen, enum message_role role,
                           const struct surface *surface)
{
    for (size_t i = 0; i < screen->message_count; i++) {
        const struct message *message = &screen->messages[i];
        if (message->role != role)
            continue;
        if (message->is_page)
            fputs(message->text, surface->out);
        else
            style_print(surface->out, surface->colour, message->style, surface->prose_columns,
                        message->text);
    }
}

static void draw(const struct screen *screen, const struct surface *surface)
{
    assert(!screen->page_open);
    screen_print_messages(screen, MESSAGE_REPLY, surface);
    if (screen->board_due && screen->scene.game)
        draw_scene(&screen->scene, surface);
    screen_print_messages(screen, MESSAGE_CAPTION, surface);
    if (screen->scene.outlook.shown && screen->scene.outlook.line_count > 0 &&
        (screen->board_due || screen->outlook_due))
        print_outlook(&screen->scene.outlook, surface);
    screen_print_messages(screen, MESSAGE_REFUSAL, surface);
}

const struct renderer scroll_renderer = {.draw = draw};
