/* A few sentences about a game, built piece by piece. What does not fit is cut off. */
#ifndef BACKRANK_CORE_SENTENCE_H
#define BACKRANK_CORE_SENTENCE_H

#include "core/game.h"

enum {
    SENTENCE_SIZE = 640
};

/* A zeroed one is empty. */
struct sentence {
    char text[SENTENCE_SIZE];
};

static inline bool sentence_is_empty(const struct sentence *sentence)
{
    return sentence->text[0] == '\0';
}

void sentence_add(struct sentence *sentence, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds "c3, d4 and e5". */
void sentence_add_squares(struct sentence *sentence, const struct game *game, uint64_t squares);

/* Adds "c1xd2 or e1xd2". */
void sentence_add_choices(struct sentence *sentence, const struct game *game,
                          const struct move_list *moves);

/* Adds moves that follow each other, with spaces between them. */
void sentence_add_line(struct sentence *sentence, const struct game *game, const struct move *moves,
                       int length);

/* Adds "one move" or "three moves". The noun is given in the singular, and may be "man". */
void sentence_add_count(struct sentence *sentence, int count, const char *noun);

/* "no", "one", "two" and so on, or "many" past the size of an army. */
const char *sentence_number(int count);

/* What to call this position's pieces: "man" where they could be kings and none is, or "piece". */
const char *sentence_piece_noun(const struct game *game, const struct position *position);

#endif
