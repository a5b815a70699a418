#include "record/heading.h"

#include <string.h>

bool heading_says_something(const char *text)
{
    return text != NULL && text[strspn(text, "?.- ")] != '\0';
}

const char *heading_tag(const struct record *record, const char *name)
{
    const char *value = record_tag(record, name);
    return heading_says_something(value) ? value : NULL;
}

bool heading_names_a_player(const struct record *record)
{
    return heading_says_something(record->players[SIDE_WHITE]) ||
           heading_says_something(record->players[SIDE_BLACK]);
}

static void add_player(struct buffer *text, const struct record *record, enum side side)
{
    const char *name =
        heading_says_something(record->players[side]) ? record->players[side] : side_title(side);
    buffer_add(text, name, strlen(name));
}

bool heading_add_players(struct buffer *text, const struct record *record)
{
    const enum side first = record->game->rules.start.turn;
    if (!heading_names_a_player(record))
        return false;
    add_player(text, record, first);
    buffer_add(text, " v ", strlen(" v "));
    add_player(text, record, side_other(first));
    return true;
}
