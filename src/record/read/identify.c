/* Which game a record is of, where its file does not say, and whether it is of one that Backrank
 * does not play. */
#include "base/text.h"
#include "base/words.h"
#include "games/games.h"
#include "record/read/parsed_game.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_SQUARE = 72, /* of the 12x12 game */
    OFF_BOARD_SHARE = 5  /* of a larger board's moves, more than one in this many is off ours */
};

/* A side's first move goes from one row to the next, each given by its lowest number. */
struct opening {
    long from, to, row;
};

static const struct opening large_board_opening = {31, 26, 5};
static const struct opening white_opening = {21, 17, 4};
static const struct opening black_opening = {9, 13, 4};

static const struct game *find_game(bool numbered)
{
    int index = 0;
    while (index < GAME_COUNT - 1 && games_at(index)->notation.numbered != numbered)
        index++;
    return games_at(index);
}

const struct game *identify_by_type(long type)
{
    for (int i = 0; i < GAME_COUNT; i++)
        if (type != 0 && games_at(i)->notation.pdn_type == type)
            return games_at(i);
    return NULL;
}

const struct game *identify_by_move(const char *text)
{
    if (text_is_digit(text[0]))
        return find_game(true);
    if (text_is_letter(text[0]) && text_is_digit(text[1]))
        return find_game(text[1] == '3' || text[1] == '6');
    return NULL;
}

/* Little Golem names the game only within its Event. */
static const struct game *game_of_tags(const struct record *record)
{
    for (size_t i = 0; i < record->tag_count; i++)
        for (int game = 0; game < GAME_COUNT; game++)
            if (text_contains(record->tags[i].value, games_at(game)->name))
                return games_at(game);
    return NULL;
}

static const struct game *guess_game(const struct parsed_game *parsed)
{
    const struct game *game = NULL;
    for (size_t i = 0; i < parsed->token_count && game == NULL; i++) {
        const struct token *token = &parsed->tokens[i];
        const char *text = parsed_text(parsed, token);
        if (token->kind == TOKEN_MOVE && (token->length > 1 || text_is_digit(*text)))
            game = identify_by_move(text);
    }
    if (game == NULL)
        game = game_of_tags(&parsed->reading.record);
    if (game == NULL)
        game = parsed->game_before;
    return game != NULL ? game : find_game(true);
}

void identify_game(struct parsed_game *parsed)
{
    struct record *record = &parsed->reading.record;
    if (record->game == NULL)
        record->game = parsed->options.game != NULL ? parsed->options.game : guess_game(parsed);
    if (!parsed->has_start)
        record->start = record->game->rules.start;
}

bool identify_is_other_name(const char *name)
{
    static const char *const kinds[] = {
        "anti",    "argentin",      "armenian", "brazil",  "canadian", "czech",   "dutch",
        "fris",    "frysk",         "german",   "ghana",   "giveaway", "italian", "jamaica",
        "losing",  "international", "polish",   "pool",    "portug",   "russian", "shashki",
        "spanish", "suicide",       "thai",     "turkish", "10x10",    "12x12",   "spantsiret",
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (text_contains(name, kinds[i]))
            return true;
    return false;
}

static void forget_game(struct parsed_game *parsed)
{
    parsed->reading.record.game = NULL;
    parsed->reading.errors.count = parsed->reading.errors.omitted = 0;
}

void identify_refuse(struct parsed_game *parsed, struct place place, const char *evidence)
{
    forget_game(parsed);
    parsed_error(parsed, place, "other-game",
                 "this looks like another kind of draughts: %s. Backrank plays English draughts "
                 "(American checkers)",
                 evidence);
}

/* The numbers at a move's two ends, or 0 for each where it has none. */
static void read_ends(const struct parsed_game *parsed, const struct token *token, long ends[2])
{
    const char *text = parsed_text(parsed, token);
    ends[0] = ends[1] = 0;
    for (uint32_t i = 0, end = 0; i < token->length && ends[end] <= LARGEST_SQUARE; i++) {
        if (text_is_digit(text[i])) {
            ends[end] = ends[end] * 10 + text[i] - '0';
        } else {
            end = 1;
            ends[end] = 0;
        }
    }
}

static bool opens_so(const struct parsed_game *parsed, size_t index, struct opening opening)
{
    long ends[2];
    read_ends(parsed, &parsed->tokens[index], ends);
    return ends[0] >= opening.from && ends[0] < opening.from + opening.row &&
           ends[1] >= opening.to && ends[1] < opening.to + opening.row;
}

/* The field after so many commas, or "". */
static const char *type_field(const char *type, int commas)
{
    for (; commas > 0 && *type != '\0'; type++)
        commas -= *type == ',';
    return text_skip_spaces(type);
}

void identify_board(struct parsed_game *parsed, const char *type, struct place place)
{
    enum {
        WIDTH = 2,
        HEIGHT,
        NOTATION,
        INVERTED
    };
    const struct game *game = parsed->reading.record.game;
    const char *notation = type_field(type, NOTATION);
    if (game == NULL || !text_is_digit(*type_field(type, 0)) || *type_field(type, HEIGHT) == '\0')
        return;
    if (strtol(type_field(type, WIDTH), NULL, 10) != game->rules.start.files ||
        strtol(type_field(type, HEIGHT), NULL, 10) != game->rules.start.ranks) {
        identify_refuse(parsed, place, "its GameType gives another size of board");
        return;
    }
    if (*notation == '\0' || !text_is_digit(notation[1]))
        return;
    /* The corner of the first square, as the first mover sees it: 0 and 1 are near, and 1 and 3 on
     * the right. A board whose colours are inverted is a mirror image, and the same game. */
    const int corner = (notation[1] - '0') ^ (*type_field(type, INVERTED) == '1');
    const bool numeric = *notation == 'N' || *notation == 'n';
    const size_t first = next_move_token(parsed, 0);
    /* Counted from the far side, no game could begin so: it is the tag that is wrong. */
    const bool belied = corner > 1 && !parsed->has_start && first < parsed->token_count &&
                        opens_so(parsed, first, black_opening);
    if (belied || (numeric ? corner == 1 : corner == 0 || corner == 3))
        return;
    forget_game(parsed);
    parsed_error(parsed, place, "other-game",
                 "the GameType counts the squares from another corner (%.2s), and Backrank reads "
                 "only the usual numbers, which are 21,B,8,8,N1,0",
                 notation);
}

/* Counts the main line's moves, and those of them that begin or end on a larger board only. */
static size_t count_moves(const struct parsed_game *parsed, size_t *off_board)
{
    const long squares = bits_count(parsed->reading.record.game->rules.squares);
    size_t moves = 0;
    for (size_t i = next_move_token(parsed, 0); i < parsed->token_count;
         i = next_move_token(parsed, i + 1), moves++) {
        long ends[2];
        read_ends(parsed, &parsed->tokens[i], ends);
        const long highest = ends[0] > ends[1] ? ends[0] : ends[1];
        *off_board += highest > squares && highest <= LARGEST_SQUARE;
    }
    return moves;
}

/* "Nf3", "Bxe5" or "O-O". */
static bool is_chess_move(const struct parsed_game *parsed, const struct token *token)
{
    const char *text = parsed_text(parsed, token);
    if (token->kind != TOKEN_MOVE || token->length < strlen("Nf3"))
        return false;
    const char *square = text + 1 + (text[1] == 'x');
    return strncmp(text, "O-O", strlen("O-O")) == 0 ||
           (strchr("KQRBN", *text) != NULL && *square >= 'a' && *square <= 'h' &&
            text_is_digit(square[1]));
}

static bool refuse_chess(struct parsed_game *parsed)
{
    size_t index = 0;
    while (index < parsed->token_count && !is_chess_move(parsed, &parsed->tokens[index]))
        index++;
    if (index == parsed->token_count || parsed->reading.main_line.plies > 0)
        return false;
    const struct token *move = &parsed->tokens[index];
    forget_game(parsed);
    parsed_error(parsed, move->place, "other-game",
                 "%.*s looks like a move of chess, which Backrank does not play",
                 quoted_length(parsed_text(parsed, move), move->length), parsed_text(parsed, move));
    return true;
}

void identify_other_game(struct parsed_game *parsed)
{
    const struct reading *reading = &parsed->reading;
    if (reading->status == READING_ILLEGAL && !parsed->game_stated &&
        parsed_allows(parsed, REPAIR_HINTS) && refuse_chess(parsed))
        return;
    if (reading->status != READING_ILLEGAL || parsed->game_stated ||
        (parsed->options.game != NULL && reading->format == FORMAT_LINES) ||
        !reading->record.game->notation.numbered || reading->main_line.plies >= CONVINCING_PLIES)
        return;
    const size_t first = next_move_token(parsed, 0);
    const struct place place = parsed->tokens[first].place;
    size_t off_board = 0;
    const size_t moves = count_moves(parsed, &off_board);
    if ((off_board > 1 && off_board * OFF_BOARD_SHARE > moves) ||
        (opens_so(parsed, first, large_board_opening) &&
         (moves > 1 || reading->format == FORMAT_PDN)))
        identify_refuse(parsed, place, "its moves need a larger board");
    else if (moves >= CONVINCING_PLIES && opens_so(parsed, first, white_opening) &&
             opens_so(parsed, next_move_token(parsed, first + 1), black_opening))
        identify_refuse(parsed, place, "White moves first, as in the Italian and Spanish games");
}
