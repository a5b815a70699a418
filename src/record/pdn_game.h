/* A game of PDN while it is being read. */
#ifndef BACKRANK_RECORD_PDN_GAME_H
#define BACKRANK_RECORD_PDN_GAME_H

#include "record/layout.h"
#include "record/pdn_tags.h"

struct pdn_game {
    struct source *source;
    struct draft *draft;
    struct scanner scanner;
    struct pdn_tags *tags;
    size_t size;        /* bytes so far */
    size_t blank_lines; /* right above this line */
    size_t spacing;     /* blank lines between the rows of a block */

    struct diagram diagram; /* of this line */
};

enum line_use {
    LINE_SKIPPED,
    LINE_NEXT_GAME,
    LINE_MOVES, /* or tags, after the label in `diagram` if there is one */
    LINE_POSITION,
    LINE_LISTING,
    LINE_NOTE,
    LINE_SENTENCE
};

/* What the source's last line is to the game. Warns of text that is skipped. */
enum line_use pdn_line_use(struct pdn_game *game, const struct source_line *line);

/* Whether the game has had anything that tags must come before. */
static inline bool pdn_is_past_tags(const struct pdn_game *game)
{
    const struct draft *draft = game->draft;
    return draft->moves[0] > 0 || draft->ending != NULL || draft->depth > 0;
}

#endif
