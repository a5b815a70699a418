/* The formats of games, and what reading and writing them share. */
#ifndef BACKRANK_RECORD_FORMAT_H
#define BACKRANK_RECORD_FORMAT_H

#include "base/yaml.h"
#include "core/game.h"
#include "core/notation.h"
#include "record/record.h"

enum format {
    FORMAT_UNKNOWN, /* to a reader: let the content tell */
    FORMAT_YAML,
    FORMAT_PDN,
    FORMAT_LINES
};

/* "yaml", "pdn" or "lines", for a format that is known. */
const char *format_name(enum format format);

/* The format that a name's ending stands for, in any letter case: YAML for .yaml and .yml, PDN for
 * .pdn and .pgn, lines for .txt and .lines, and otherwise FORMAT_UNKNOWN. */
enum format format_of_ending(const char *path);

/* The format to save under this name: that of its ending, or else YAML. */
enum format format_for_path(const char *path);

/* What a name's ending promises that is none of these formats, such as "a picture"; or NULL. */
const char *format_foreign_ending(const char *path);

/* The first sign of a move's mark, such as "?", "+-" or "$14". */
struct mark_part {
    int glyph;        /* its number in PDN; -1 for other text, which takes all that is left */
    const char *rest; /* of the mark, after any spaces */
};

struct mark_part mark_part(const char *mark);

/* A mark as books print it right after its move: "??" for "$4", and " +=" for "$14". NULL gives "".
 */
struct sentence mark_signs(const char *mark);

/* PDN */

/* What PDN cannot hold, and what is written and read in its place. */
#define PDN_CLOSING_BRACE "\uff5d"       /* within a comment */
#define PDN_GUARD "% for CheckerBoard: " /* begins a line that holds nothing of the game */
#define PDN_STAR "$7"                    /* the mark of a forced move */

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

const char *pdn_tag_name(enum known_tag tag);

/* The known tag with this name in any letter case, or KNOWN_TAGS. */
enum known_tag pdn_tag_find(const char *name);

/* What a result in PDN's form means: the first number is the first mover's. */
enum result result_from_pdn(const struct game *game, const char *standard);
const char *result_to_pdn(const struct game *game, enum result result);

/* PDN prescribes YYYY.MM.DD for a date, with question marks for what is not known, and whole
 * seconds for a time control. */

/* Before a tag's name, it names a second tag with the text that the form could not hold. */
#define PDN_STATED "Stated"

struct pdn_form {
    char text[sizeof "YYYY.MM.DD"]; /* empty where the value stands as it is */
    bool whole;                     /* it says all that the original did */
};

/* As much of a date, however it is written, as is certain. */
struct pdn_form pdn_date_of(const char *text);

/* Any tag's value as the standard wants it. */
struct pdn_form pdn_form_of(const struct tag *tag);

static inline const char *pdn_form_text(const struct pdn_form *form, const struct tag *tag)
{
    return *form->text != '\0' ? form->text : tag->value;
}

/* A position drawn as rows of cells, as YAML's `board` has it */

/* Reads and validates the position. On failure `start` is left alone. */
bool board_read(const struct game *game, const struct yaml_value *board, enum side turn,
                struct position *start, struct error *error);

/* Writes a position as the YAML keys `turn` and `board`. */
void board_write(FILE *stream, const struct position *position);

#endif
