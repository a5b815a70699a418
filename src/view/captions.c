#include "view/captions.h"

#include "core/notation.h"
#include "record/heading.h"

#include <stdio.h>
#include <string.h>

void caption_add_title(struct buffer *text, const struct record *record)
{
    const char *event = heading_tag(record, "Event");
    const char *title = event != NULL ? event : record->game->title;
    if (!heading_add_players(text, record))
        buffer_add(text, title, strlen(title));
}

struct caption caption_number(const struct record *record, int ply)
{
    const int half = ply - 1 + (record->start.turn != record->game->rules.start.turn);
    struct caption number;
    snprintf(number.text, sizeof number.text, "%d%s",
             (record->first_number > 0 ? record->first_number : 1) + half / 2,
             half % 2 == 0 ? "." : "...");
    return number;
}

struct caption caption_position(const struct record *record, const struct node *node,
                                const struct position *position)
{
    const struct game *game = record->game;
    const enum result result = game->rules.outcome(position, NULL);
    const bool over = result != RESULT_UNFINISHED;
    const enum side winner = result == RESULT_WHITE ? SIDE_WHITE : SIDE_BLACK;
    struct caption caption;
    const int length =
        node->parent == NULL
            ? 0
            : snprintf(caption.text, sizeof caption.text, "After %.16s %s, ",
                       caption_number(record, node->ply).text, move_name(game, node->move).text);
    snprintf(caption.text + length, sizeof caption.text - (size_t)length, "%s %s",
             side_title(over ? winner : position->turn), over ? "has won" : "to play");
    return caption;
}
