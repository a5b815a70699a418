/* The first half of reading: from text to a parsed game. It plays no move. */
#ifndef BACKRANK_RECORD_READ_PARSE_H
#define BACKRANK_RECORD_READ_PARSE_H

#include "record/read/parsed_game.h"

/* A file's format, and what each line is to its game (parse_layout.c) */

/* The format that a line begins like, or FORMAT_UNKNOWN for a title, a comment or a blank line. */
enum format detect_line(const char *line, const struct reader_options *options);

/* Whether a line begins like a position of some game, whatever kind of spaces it has. */
bool detect_position(const char *line);

/* The same, but not for a date, or a name such as "W: Ben". */
bool begins_position(const char *line);

/* Whether a line is blank or a code fence, and so passed over without a word. */
bool detect_is_filler(const char *line);

/* Reads up to the first line of a game, which is left to be read again, and warns of each title.
 * Returns the format, or FORMAT_UNKNOWN where there is no game. `yaml` is primed with any unknown
 * keys that stand right above the first known one. `*foreign` is set to the name of a format that
 * Backrank does not read, if the file begins like one. */
enum format detect_format(struct source *source, struct parsed_game *parsed,
                          struct yaml_stream *yaml, const char **foreign);

/* Each `layout_` function is about the source's last line, whose `text` it is given, and only peeks
 * at those that follow. */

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

/* Moves and notes, in every format (parse_movetext.c) */

enum {
    FOOTNOTE_LETTERS = 26
};

/* The comment that holds a note's letter until its text is found. */
struct footnote {
    bool awaited;
    uint32_t token, start; /* its index, and its text's */
};

/* The move numbers so far. But for `recent` and `highest`, those of the main line. */
struct seen_numbers {
    int count, first, last, recent, highest;
    size_t moves_before;  /* the main line's, when `last` came */
    bool bare;            /* they have no dots */
    bool semicolon_cells; /* they begin rows whose cells are parted so */
};

/* The state of one game's scan. Set `parsed` and `many_games`, and leave the rest zero. */
struct scanner {
    struct parsed_game *parsed;
    bool many_games; /* a tag or a new beginning stops the scan, and is no fault */
    int outer_depth; /* variations that are open round the text, and not its to close */

    const char *first;   /* the string's first byte that is no space */
    const char *at;      /* the next byte to read */
    const char *counted; /* the byte at `place` */
    struct place place;
    const char *written, *written_end; /* where YAML has the text in another layout; or NULL */

    bool in_comment;
    bool in_aside;       /* the comment is in square brackets */
    bool comment_closes; /* it is known to, further down */
    bool comment_has_text;
    size_t comment_breaks; /* line ends since the comment's last text */
    struct place comment_place;
    bool in_prose;     /* the last word was prose */
    bool after_number; /* the last word was a move number */
    bool cut_move;     /* the last line ended at a move's separator */
    bool line_ended;   /* a result stood in the open variation */
    bool resumed;      /* the moves go on after the result, which ended another column */
    struct seen_numbers numbers;

    bool has_footnotes;
    struct footnote footnotes[FOOTNOTE_LETTERS], last_note;
};

/* Points the scanner at a string that begins at `place`. */
void scanner_point(struct scanner *scanner, const char *text, struct place place);

/* Points the scanner at a YAML text. */
void scanner_point_yaml(struct scanner *scanner, const struct yaml_value *value);

/* The place of the next byte. */
struct place scanner_place(struct scanner *scanner);

/* Reads to the end of the string, or with `many_games` up to the next game's first word, or what
 * may be a tag or PDN's /FEN command. */
void scanner_run(struct scanner *scanner);

/* Keeps so many bytes as a comment, with a warning. */
void scanner_prose(struct scanner *scanner, size_t length);

/* Reads text in square brackets as a comment, and returns false where it cannot be one. */
bool scanner_aside(struct scanner *scanner);

/* Whether the line is a note that a letter among the moves points to, or, if it `goes_on` from the
 * line above, more of one. If so, point the scanner at it and call `footnotes_read`. */
bool footnotes_want(struct scanner *scanner, const char *line, bool goes_on);
void footnotes_read(struct scanner *scanner);

/* Refuses a comment that is still open, or a variation that the text opened. */
void scanner_finish(struct scanner *scanner);

/* The formats (parse_pdn.c, parse_lines.c and parse_yaml.c) */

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

/* Whether the tag at the start of the text is one that most games have, such as Event or White. */
bool pdn_tag_is_usual(const char *text);

/* Whether the text is one pair of square brackets and no more. */
bool pdn_tag_is_alone(const char *text);

void pdn_tags_free(struct pdn_tags *tags);

/* Each `parse_` function below fills in a parsed game that was just reset, and returns false where
 * no game is left. In a file of lines, some games go on as PDN. */

/* Where a PDN file stands between two games. Set `source`, and leave the rest zero. */
struct pdn_parser {
    struct source *source;
    struct pdn_tags tags; /* whose memory serves every game */
    const char *rest;     /* of a line on which the next game begins, or NULL */
    struct place rest_place;
    size_t line_end; /* in the file, of the last line */
    bool guessed;    /* the last line was not UTF-8 */
    bool begun;      /* the first line of a file of lines has been seen */
    bool is_list;    /* each of its lines has a number or other cells before the moves */
    bool in_comment; /* as the next line begins */
    size_t spacing;  /* blank lines between the rows of a block */
    bool in_tags;    /* the game that is past the limit has had no move yet */
    bool skipping;   /* the rest of a game that is past the limit */
};

bool parse_pdn(struct pdn_parser *parser, struct parsed_game *parsed);
bool parse_lines(struct pdn_parser *parser, struct parsed_game *parsed);
bool parse_yaml(struct yaml_stream *stream, struct parsed_game *parsed);

/* A source's filter, whose context is the `pdn_parser`. Text that was pasted from a chat has
 * invisible marks of direction, which become spaces of no width outside comments and tags' values.
 */
void blank_direction_marks(char *text, const void *context);

/* Whether a line that begins with this key shows that a file is YAML. */
bool keys_know(const char *key, const struct reader_options *options);

/* Keeps a PDN tag as the key that the schema has for it. Returns false where it has none, or the
 * record has that key already. */
bool keys_read_tag(struct parsed_game *parsed, const char *name, const char *value,
                   struct place place);

/* Checks the values of the schema's keys, once the game is known. */
void keys_check_values(struct parsed_game *parsed);

#endif
