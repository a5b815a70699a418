/* The display in words: what has happened, and then how things stand. */
#include "view/spoken.h"

#include "base/text.h"
#include "core/material.h"
#include "core/notation.h"
#include "view/renderer.h"

#include <assert.h>
#include <math.h>
#include <string.h>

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

static void say(const struct surface *surface, const struct sentence *words)
{
    if (!sentence_is_empty(words))
        style_print(surface->out, surface->colour, STYLE_PLAIN, surface->prose_columns,
                    words->text);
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
    say(surface, &words);
    words = spoken_pieces(scene->game, &scene->position);
    say(surface, &words);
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
    say(surface, &words);
}

static void say_outlook(const struct outlook *outlook, const struct surface *surface)
{
    struct sentence words = {""};
    sentence_add(&words, "White's chances are %ld%%. %s", lround(100 * outlook->white_chances),
                 outlook->heading);
    say(surface, &words);
    for (int i = 0; i < outlook->line_count; i++) {
        words = (struct sentence){""};
        sentence_add(&words, "%s: %s", outlook->lines[i].score, outlook->lines[i].moves);
        say(surface, &words);
    }
}

static void draw(const struct screen *screen, const struct surface *surface)
{
    const struct scene *scene = &screen->scene;
    assert(!screen->page_open);
    screen_print_messages(screen, MESSAGE_REPLY, surface);
    screen_print_messages(screen, MESSAGE_CAPTION, surface);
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
    screen_print_messages(screen, MESSAGE_REFUSAL, surface);
}

const struct renderer spoken_renderer = {.draw = draw};
