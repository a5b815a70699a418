/* What a line is to its game, where that depends on the lines below it. Each function is about the
 * source's last line, whose `text` it is given, and only peeks at those that follow. */
#ifndef BACKRANK_RECORD_LAYOUT_H
#define BACKRANK_RECORD_LAYOUT_H

#include "record/draft.h"

/* A position that stands on lines of its own, perhaps after a label. */
struct diagram {
    size_t label;      /* its bytes */
    size_t more_lines; /* that a position in words takes */
};

/* Whether a position begins the line: in a game's notation, or in words. */
bool layout_is_position(const char *text, struct diagram *diagram);
bool layout_is_listing(struct source *source, const char *text, struct diagram *diagram);

/* The bytes of a label such as "Game 1: " that has nothing but moves after it; or 0. */
size_t layout_label(const char *text);

/* Whether a labelled line heads the game below it, as "Opening: 11-15 23-19" may. */
bool layout_label_is_title(struct source *source, const struct reader_options *options);

/* Whether the next line that has anything of a game begins with a move number. */
bool layout_numbers_follow(struct source *source, const struct reader_options *options);

/* Whether the line is the first row of a block: one game with no numbers, in one column or more.
 * Sets how many blank lines stand between two rows. */
bool layout_is_block(struct source *source, const char *text, const struct reader_options *options,
                     size_t *spacing);

/* The bytes before the moves in a row of a list, such as "12. " or "g12,Ada,Ben,"; or 0. */
size_t layout_row_head(const char *text);

/* Whether the line is the first row of a list of games, whose numbers count games and not moves. */
bool layout_is_list(struct source *source, const char *text, const struct reader_options *options);

/* Whether the comment that is open on this line is closed before another is opened. */
bool layout_comment_closes(struct source *source, const char *text);

#endif
