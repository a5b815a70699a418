/* The tags at the head of a PDN game. */
#ifndef BACKRANK_RECORD_PDN_TAGS_H
#define BACKRANK_RECORD_PDN_TAGS_H

#include "record/movetext.h"

/* The tags that are more than text to the reader. */
enum known_tag {
    TAG_GAME_TYPE,
    TAG_VARIANT,
    TAG_FEN,
    TAG_RESULT,
    TAG_WHITE,
    TAG_BLACK,
    KNOWN_TAGS
};

/* One game's tags so far. A zeroed one has none. */
struct pdn_tags {
    struct buffer name, value; /* of the last */
    struct buffer first_name;
    bool unquoted;    /* some value had no quotes */
    bool broken;      /* by a blank line */
    bool after_blank; /* the last line stood below one */
    char *values[KNOWN_TAGS];
    struct place places[KNOWN_TAGS];
};

const char *pdn_tag_name(enum known_tag tag);

/* The known tag with this name in any letter case, or KNOWN_TAGS. */
enum known_tag pdn_tag_find(const char *name);

/* Whether the tag at the start of the text is one that most games have, such as Event or White. */
bool pdn_tag_is_usual(const char *text);

/* Whether the text is one pair of square brackets and no more. */
bool pdn_tag_is_alone(const char *text);

/* Whether a bracket and a name, after the moves, are the next game's tag and not an aside.
 * `is_apart` says that they begin a line below a blank one. */
bool pdn_tags_begin_game(const struct pdn_tags *tags, const char *text, bool is_apart);

/* Gives the start, as the FEN tag does. */
void pdn_tags_set_start(struct pdn_tags *tags, const char *text, size_t length, struct place place);

/* Reads the tag at the scanner. Returns false and reads nothing where it shows, by standing for the
 * second time after a position or a blank line, that the next game has begun. */
bool pdn_tags_read(struct pdn_tags *tags, struct scanner *scanner);

/* Puts what the known tags say into the draft, and leaves `tags` ready for the next game. */
void pdn_tags_finish(struct pdn_tags *tags, struct draft *draft);

void pdn_tags_free(struct pdn_tags *tags);

#endif
