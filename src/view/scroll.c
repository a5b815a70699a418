/* The two displays that print each screen below the last: with a board, or in words alone. */
#include "view/screen.h"

#include "base/memory.h"
#include "base/text.h"
#include "core/game.h"
#include "core/notation.h"
#include "view/scoresheet.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- With a board ---- */

/* The scrolling display: replies, then the board with its panel and status, then its captions. */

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

/* The caller frees the text. */
static char *write_panel(const struct scene *scene, const struct board_view *view)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = memory_stream_open(&text, &length);
    print_panel(out, scene, view);
    memory_stream_close(out);
    while (length > 0 && text[length - 1] == '\n')
        text[--length] = '\0';
    return text;
}

static void draw_scene(const struct scene *scene, const struct surface *surface)
{
    struct board_view view = {
        .colour = surface->colour,
        .small =
            surface->rows < LARGE_BOARD_ROWS ||
            surface->columns<
                LARGE_BOARD_COLUMNS, .unicode = surface->unicode, .unnumbered = surface->unnumbered,
                .bare_frame = surface->prose_columns> 0, /* a script's board keeps its form */
        .bottom = scene->bottom,
    };
    for (int mark = 0; mark < BOARD_MARKS; mark++)
        view.marks[mark] = scene->marks[mark];
    char *panel = surface->columns >= SCREEN_COLUMNS ? write_panel(scene, &view) : NULL;
    view.beside = panel;
    fputc('\n', surface->out);
    board_draw(surface->out, scene->game, &scene->position, &view);
    free(panel);
    struct sentence status = scene->status;
    if (scene->unsaved && surface->columns < SCREEN_COLUMNS)
        sentence_add(&status, " | unsaved");
    surface_print(surface, STYLE_STRONG, status.text);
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

/* Prints the messages that have one role, each below the last. */
static void print_messages(const struct screen *screen, enum message_role role,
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

void scroll_draw(const struct screen *screen, const struct surface *surface)
{
    assert(!screen->page_open);
    print_messages(screen, MESSAGE_REPLY, surface);
    if (screen->board_due && screen->scene.game)
        draw_scene(&screen->scene, surface);
    print_messages(screen, MESSAGE_CAPTION, surface);
    if (screen->scene.outlook.shown && screen->scene.outlook.line_count > 0 &&
        (screen->board_due || screen->outlook_due))
        print_outlook(&screen->scene.outlook, surface);
    print_messages(screen, MESSAGE_REFUSAL, surface);
}

/* ---- In words, for a screen reader ---- */

/* The display in words: what has happened, and then how things stand. */

struct sentence spoken_move(const struct game *game, const struct position *before,
                            struct move move)
{
    const char *noun = bits_has(before->kings, move.from) ? "king"
                       : game->rules.has_kings            ? "man"
                                                          : "piece";
    uint8_t squares[MAX_MOVE_SQUARES];
    struct sentence words = {""};
    sentence_add(&words, "a %s from %s", noun, square_name(game, move.from).text);
    for (int i = 1, count = move_squares(move, squares); i < count; i++)
        sentence_add(&words, "%s to %s", i > 1 ? ", then" : "", square_name(game, squares[i]).text);
    const enum side other = side_other(before->turn);
    const uint64_t taken = before->pieces[other] & ~game_after(game, before, move).pieces[other];
    if (taken != 0) {
        sentence_add(&words, ", capturing on ");
        sentence_add_squares(&words, game, taken);
    }
    if (material_crowns(game, before, move))
        sentence_add(&words, ", and it is crowned");
    return words;
}

static void add_group(struct sentence *words, const struct game *game, uint64_t squares,
                      const char *noun)
{
    sentence_add_count(words, bits_count(squares), noun);
    sentence_add(words, "%s", squares != 0 ? ", on " : "");
    sentence_add_squares(words, game, squares);
}

struct sentence spoken_pieces(const struct game *game, const struct position *position)
{
    struct sentence words = {""};
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++) {
        const uint64_t kings = position->pieces[side] & position->kings;
        const uint64_t men = position->pieces[side] & ~kings;
        sentence_add(&words, "%s%s has ", side == SIDE_WHITE ? "" : "\n", side_title(side));
        if (men != 0 || kings == 0)
            add_group(&words, game, men, game->rules.has_kings && men != 0 ? "man" : "piece");
        if (kings != 0) {
            sentence_add(&words, "%s", men != 0 ? "; and " : "");
            add_group(&words, game, kings, "king");
        }
        sentence_add(&words, ".");
    }
    return words;
}

static void say_setting(const struct scene *scene, const struct surface *surface)
{
    struct sentence words = {""};
    sentence_add(&words, "%s.", scene->game->title);
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        if (scene->players[side] && strcmp(scene->players[side], side_title(side)) != 0)
            sentence_add(&words, " %s: %s.", side_title(side), scene->players[side]);
    for (int i = 0; i < scene->panel_rows; i++) {
        const struct panel_row *row = &scene->panel[i];
        sentence_add(&words, " %s%s%s.", row->text, row->has_side ? ", as " : "",
                     row->has_side ? side_title(row->side) : "");
    }
    text_scrub(words.text);
    surface_print(surface, STYLE_PLAIN, words.text);
    words = spoken_pieces(scene->game, &scene->position);
    surface_print(surface, STYLE_PLAIN, words.text);
}

/* The counts and the level are said only when asked for, but a warning of a draw always. */
static void say_status(const struct scene *scene, bool whole, const struct surface *surface)
{
    struct sentence words = {""};
    for (const char *part = scene->status.text; *part != '\0'; part += strspn(part, "| ")) {
        const char *end = strstr(part, " | ");
        const int length = end ? (int)(end - part) : (int)strlen(part);
        if (whole || sentence_is_empty(&words) || strncmp(part, "draw", strlen("draw")) == 0)
            sentence_add(&words, "%s%.*s", sentence_is_empty(&words) ? "" : "; ", length, part);
        part += length;
    }
    sentence_add(&words, ".");
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        if (scene->clocks[side].shown)
            sentence_add(&words, " %s has %s left.", side_title(side),
                         words_duration_name(scene->clocks[side].seconds).text);
    if (scene->marks[BOARD_MOVABLE] != 0) {
        sentence_add(&words, " Can move: ");
        sentence_add_squares(&words, scene->game, scene->marks[BOARD_MOVABLE]);
        sentence_add(&words, ".");
    }
    surface_print(surface, STYLE_PLAIN, words.text);
}

static void say_outlook(const struct outlook *outlook, const struct surface *surface)
{
    struct sentence words = {""};
    sentence_add(&words, "White's chances are %ld%%. %s", lround(100 * outlook->white_chances),
                 outlook->heading);
    surface_print(surface, STYLE_PLAIN, words.text);
    for (int i = 0; i < outlook->line_count; i++) {
        words = (struct sentence){""};
        sentence_add(&words, "%s: %s", outlook->lines[i].score, outlook->lines[i].moves);
        surface_print(surface, STYLE_PLAIN, words.text);
    }
}

void spoken_draw(const struct screen *screen, const struct surface *surface)
{
    const struct scene *scene = &screen->scene;
    assert(!screen->page_open);
    print_messages(screen, MESSAGE_REPLY, surface);
    print_messages(screen, MESSAGE_CAPTION, surface);
    if (screen->board_due && scene->game) {
        /* No moves tell how a puzzle or a problem stands. */
        const bool set_up = scene->played && scene->played->plies == 0 &&
                            scene->marks[BOARD_SELECTED] == 0 &&
                            !position_equal(&scene->position, &scene->game->rules.start);
        if (screen->pieces_due || set_up)
            say_setting(scene, surface);
        say_status(scene, screen->pieces_due, surface);
    }
    if (scene->outlook.shown && (screen->outlook_due || screen->pieces_due))
        say_outlook(&scene->outlook, surface);
    print_messages(screen, MESSAGE_REFUSAL, surface);
}
