#include "record/layout.h"

#include "base/text.h"
#include "core/notation.h"
#include "record/detect.h"
#include "record/identify.h"
#include "record/lexeme.h"
#include "record/listing.h"

#include <string.h>

enum {
    LINES_AHEAD = 100, /* so that a file is not read over and over */
    LISTING_LINES = 10,
    LIST_ROWS = 10 /* that are enough to tell a list */
};

bool layout_is_position(const char *text, struct diagram *diagram)
{
    *diagram = (struct diagram){.label = begins_position(text) ? 0 : lex_label(text)};
    return begins_position(text + diagram->label);
}

bool layout_is_listing(struct source *source, const char *text, struct diagram *diagram)
{
    enum side side = SIDE_WHITE;
    *diagram = (struct diagram){.label = lex_side(text, &side) > 0 ? 0 : lex_label(text)};
    text += diagram->label;
    if (lex_side(text, &side) == 0)
        return false;
    struct listing listing = {0};
    bool found = false;
    for (size_t ahead = 0; text != NULL && ahead < LISTING_LINES;) {
        const char *rest = listing_read(&listing, text);
        if (rest == NULL)
            break;
        if (rest > text_skip_spaces(text) && listing_is_whole(&listing)) {
            found = true;
            diagram->more_lines = ahead;
        }
        text = *rest == '\0' ? source_peek(source, ++ahead) : NULL;
    }
    return found;
}

/* A word that has letters, and is none of the moves. */
static bool is_text(const char *word)
{
    size_t letters = 0;
    return lex_prose(word, &letters) > 0 && letters > 1 && !is_resignation(word, letters);
}

size_t layout_label(const char *text)
{
    const size_t label = lex_label(text);
    const char *moves = text + label;
    const char *standard = NULL;
    if (label == 0 || lex_result(moves, &standard) > 0 ||
        !(begins_move(moves) || begins_numbered_move(moves)))
        return 0;
    const char *word = find_word(moves, is_text);
    return word == NULL || memchr(moves, '{', (size_t)(word - moves)) != NULL ? label : 0;
}

/* The next line that begins like a game, or NULL. */
static const char *peek_at_game(struct source *source, const struct reader_options *options,
                                bool takes_labels)
{
    const char *text = NULL;
    for (size_t ahead = 1; ahead <= LINES_AHEAD && (text = source_peek(source, ahead)) != NULL;
         ahead++) {
        const char *start = text_skip_spaces(text);
        const size_t label = takes_labels ? layout_label(start) : 0;
        if (label > 0 ||
            (detect_line(text, options) != FORMAT_UNKNOWN && (*start != '{' || !takes_labels)))
            return start + label;
        if (*start == '{' && strchr(start, '}') != NULL &&
            begins_numbered_move(text_skip_spaces(strchr(start, '}') + 1)))
            return text_skip_spaces(strchr(start, '}') + 1);
    }
    return NULL;
}

bool layout_label_is_title(struct source *source, const struct reader_options *options)
{
    const char *next = peek_at_game(source, options, false);
    return next != NULL && (begins_tag(next) || begins_first_number(next) ||
                            detect_line(next, options) == FORMAT_YAML);
}

bool layout_numbers_follow(struct source *source, const struct reader_options *options)
{
    const char *next = peek_at_game(source, options, true);
    return next != NULL && (begins_numbered_move(next) || begins_row(next));
}

/* A row of a block. */
struct block_row {
    size_t moves;
    int sides[2]; /* whose piece its first two moves lift, in the usual start; -1 for nobody's */
    bool aligned; /* more than a space parts two of its moves */
};

static int side_of(const char *move, size_t length, const struct game *game)
{
    const struct position *start = &game->rules.start;
    int square = 0;
    if (game->notation.read_square(start, move, length, &square) == 0 ||
        !bits_has(position_occupied(start), square))
        return -1;
    return bits_has(start->pieces[SIDE_WHITE], square) ? SIDE_WHITE : SIDE_BLACK;
}

static struct block_row read_row(const char *text, const struct game *game)
{
    struct block_row row = {.sides = {-1, -1}};
    const char *standard = NULL;
    for (text = text_skip_spaces(text); (text = find_word(text, begins_move)) != NULL;) {
        int squares = 0;
        const size_t length = lex_squares(text, &squares);
        if (lex_result(text, &standard) == 0 && row.moves++ < 2)
            row.sides[row.moves - 1] = side_of(text, length, game);
        const char *end = text + length + lex_word(text + length);
        text = end > text ? text_skip_spaces(end) : text + 1;
        row.aligned = row.aligned || (*text != '\0' && (*end == '\t' || text > end + 1));
    }
    return row;
}

/* Whether the first two rows could be neither two games, nor one that is read across. */
static bool goes_down(struct block_row first, struct block_row second, const struct game *game,
                      bool turns)
{
    if (first.sides[0] < 0 || second.sides[0] != (int)side_other((enum side)first.sides[0]) ||
        (first.sides[0] != game->rules.start.turn && !turns))
        return false;
    return first.moves == 1 || first.aligned || first.sides[1] != second.sides[0];
}

bool layout_is_block(struct source *source, const char *text, const struct reader_options *options,
                     size_t *spacing)
{
    if (!begins_move(text))
        return false;
    const char *next = NULL;
    size_t ahead = 0;
    do
        next = ++ahead <= 2 ? source_peek(source, ahead) : NULL;
    while (next != NULL && *text_skip_spaces(next) == '\0');
    if (next == NULL || !begins_move(text_skip_spaces(next)))
        return false;
    *spacing = ahead - 1;
    const struct game *game = options->game != NULL ? options->game : identify_by_move(text);
    if (game == NULL)
        return false;
    const struct block_row first = read_row(text, game);
    if (!goes_down(first, read_row(next, game), game,
                   game->notation.numbered && text_is_letter(*text)))
        return false;
    /* The columns are filled from the left, so no row is longer than the one above it. */
    for (size_t most = first.moves; next != NULL && ahead < LINES_AHEAD;
         next = source_peek(source, ++ahead)) {
        if (*spacing > 0 && *text_skip_spaces(next) == '\0')
            continue;
        if (!begins_move(text_skip_spaces(next)))
            break;
        const size_t moves = read_row(next, game).moves;
        if (moves > most)
            return false;
        most = moves;
    }
    return true;
}

size_t layout_row_head(const char *text)
{
    if (begins_numbered_move(text))
        return (size_t)(text_skip_spaces(text + move_number_length(text)) - text);
    const char *moves = find_word(text, begins_played_move);
    if (moves == NULL || strchr("#%", *text) != NULL || begins_position(text) ||
        strcspn(text, "{[|") < (size_t)(moves - text))
        return 0;
    const size_t length = (size_t)(moves - text);
    return begins_row(text) || strcspn(text, ",;\t") < length ? length : 0;
}

/* Plays the moves that follow one another from the start of the text, and counts them all. Returns
 * how many were legal. */
static size_t play_row(const char *text, const struct game *game, struct position *position,
                       size_t *count)
{
    size_t legal = 0;
    for (*count = 0; begins_played_move(text); ++*count) {
        int squares = 0;
        const size_t length = lex_squares(text, &squares);
        struct move move;
        struct error error;
        if (legal == *count && move_read(game, position, text, length, &move, &error)) {
            *position = game_after(game, position, move);
            legal++;
        }
        text += length + lex_word(text + length);
        text = text_skip_spaces(text + strspn(text, ",;\""));
    }
    return legal;
}

/* Most rows open a game, one does with more than a numbered pair, and they make no game together.
 */
bool layout_is_list(struct source *source, const char *text, const struct reader_options *options)
{
    const size_t head = layout_row_head(text);
    const struct game *game = options->game != NULL ? options->game : identify_by_move(text + head);
    if (game == NULL)
        return false;
    struct position together = game->rules.start;
    size_t rows = 0;
    size_t openings = 0;
    bool has_head = false; /* a game that was saved into the list has none */
    bool has_long_row = false;
    bool is_one_game = true;
    for (size_t ahead = 1; text != NULL && ahead <= LIST_ROWS;
         text = source_peek(source, ahead++)) {
        text = text_skip_spaces(text);
        if (*text == '\0')
            continue;
        const char *start = text;
        text += layout_row_head(text);
        struct position alone = game->rules.start;
        size_t count = 0;
        const size_t legal = play_row(text, game, &alone, &count);
        if (count == 0)
            break;
        rows++;
        has_head = has_head || text > start;
        openings += legal >= 2 || legal == count;
        has_long_row = has_long_row || legal > 2;
        is_one_game = is_one_game && play_row(text, game, &together, &count) == count;
    }
    return rows > 1 && 2 * openings > rows && has_head && has_long_row && !is_one_game;
}

bool layout_comment_closes(struct source *source, const char *text)
{
    for (size_t ahead = 1; text != NULL; text = source_peek(source, ahead++))
        if (strpbrk(text, "{}") != NULL)
            return *strpbrk(text, "{}") == '}';
    return false;
}
