#include "core/notation.h"

#include "base/text.h"
#include "base/words.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* ---- Writing moves ---- */

struct square_name square_name(const struct game *game, int square)
{
    struct square_name name;
    game->notation.write_square(square, name.text);
    return name;
}

struct move_name move_name(const struct game *game, struct move move)
{
    struct move_name name = {""};
    uint8_t squares[MAX_MOVE_SQUARES];
    const int count = move_squares(move, squares);
    char *end = name.text;
    for (int i = 0; i < count; i++) {
        if (i > 0)
            *end++ = move.captures > 0 ? 'x' : '-';
        game->notation.write_square(squares[i], end);
        end += strlen(end);
    }
    return name;
}

struct position_name position_name(const struct game *game, const struct position *position)
{
    struct position_name name;
    game->notation.write_position(position, name.text);
    return name;
}

/* Square by square. A shorter name comes first, so that 9 stands before 10. */
static int compare_moves(const struct game *game, struct move a, struct move b)
{
    uint8_t squares_a[MAX_MOVE_SQUARES];
    uint8_t squares_b[MAX_MOVE_SQUARES];
    const int count_a = move_squares(a, squares_a);
    const int count_b = move_squares(b, squares_b);
    for (int i = 0; i < count_a && i < count_b; i++) {
        if (squares_a[i] == squares_b[i])
            continue;
        const struct square_name name_a = square_name(game, squares_a[i]);
        const struct square_name name_b = square_name(game, squares_b[i]);
        const int longer = (int)strlen(name_a.text) - (int)strlen(name_b.text);
        return longer != 0 ? longer : strcmp(name_a.text, name_b.text);
    }
    return count_a - count_b;
}

void moves_sort(const struct game *game, struct move_list *list)
{
    for (int i = 1; i < list->count; i++) {
        const struct move move = list->moves[i];
        int place = i;
        for (; place > 0 && compare_moves(game, move, list->moves[place - 1]) < 0; place--)
            list->moves[place] = list->moves[place - 1];
        list->moves[place] = move;
    }
}

/* ---- Reading the squares that a written move names ---- */

size_t move_number_length(const char *text)
{
    static const char ellipsis[] = "\u2026";
    size_t digits = 0;
    while (text_is_digit(text[digits]))
        digits++;
    if (digits == 0)
        return 0;
    size_t length = digits;
    while (text[length] == '.' ||
           (text[length] == ellipsis[0] && strncmp(text + length, ellipsis, strlen(ellipsis)) == 0))
        length += text[length] == '.' ? 1 : strlen(ellipsis);
    length += text[length] == ')';
    return length > digits ? length : 0;
}

static const char *skip_spaces(const char *text, const char *end)
{
    while (text < end && (*text == ' ' || *text == '\t'))
        text++;
    return text;
}

/* Passes over one separator, if there is one, and notes its kind in the route. */
static const char *skip_separator(const char *text, const char *end, struct route *route)
{
    static const struct {
        char text[4];
        uint8_t length;
        bool capture;
    } separators[] = {
        {"-", 1, false},      {"x", 1, true},       {"X", 1, true},       {":", 1, true},
        {"\u00d7", 2, true},  {"\u2010", 3, false}, {"\u2011", 3, false}, {"\u2012", 3, false},
        {"\u2013", 3, false}, {"\u2014", 3, false}, {"\u2212", 3, false},
    };
    for (size_t i = 0; i < COUNT_OF(separators); i++) {
        const size_t length = separators[i].length;
        if (*text == separators[i].text[0] && (size_t)(end - text) >= length &&
            (length == 1 || memcmp(text, separators[i].text, length) == 0)) {
            *(separators[i].capture ? &route->marked_capture : &route->marked_step) = true;
            return text + length;
        }
    }
    return text;
}

bool route_parse(const struct game *game, const struct position *position, const char *text,
                 size_t length, struct route *route)
{
    const char *end = text + length;
    while (end > text && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    if (end > text && end[-1] == '*')
        end--;
    text = skip_spaces(text, end);
    *route = (struct route){.algebraic = text < end && !isdigit((unsigned char)*text)};

    while (route->count < game->notation.longest_route) {
        int square = 0;
        const size_t taken =
            game->notation.read_square(position, text, (size_t)(end - text), &square);
        if (taken == 0)
            return false;
        route->squares[route->count++] = (uint8_t)square;
        text = skip_spaces(text + taken, end);
        if (text == end)
            return true;
        text = skip_spaces(skip_separator(text, end, route), end);
    }
    return false;
}

/* ---- Finding the legal move that a route stands for, or why there is none ---- */

enum {
    MOST_MOVES_LISTED = 12,
    MOST_TEXT_QUOTED = 40
};

/* How a route relates to a legal move from the same square. */
enum fit {
    FIT_NONE,
    FIT_EXACT,
    FIT_SHORT,     /* the same ends, with some landings left out */
    FIT_BEGINNING, /* it stops at a landing before the last */
    FIT_OVERRUN    /* it spells the move and goes on */
};

static enum fit fit_of(const struct route *route, struct move move)
{
    if (move.from != route->squares[0])
        return FIT_NONE;
    uint8_t squares[MAX_MOVE_SQUARES];
    const int count = move_squares(move, squares);
    int shared = 1;
    while (shared < count && shared < route->count && squares[shared] == route->squares[shared])
        shared++;
    if (shared == count)
        return count == route->count ? FIT_EXACT : FIT_OVERRUN;

    int found = 1;
    for (int i = 1; i < count - 1 && found < route->count; i++)
        found += squares[i] == route->squares[found];
    if (found >= route->count - 1 && move.to == route->squares[route->count - 1])
        return FIT_SHORT;
    return found == route->count ? FIT_BEGINNING : FIT_NONE;
}

static bool select_moves(const struct move_list *legal, const struct route *route, enum fit fit,
                         struct move_list *selected)
{
    selected->count = 0;
    for (int i = 0; i < legal->count; i++)
        if (fit_of(route, legal->moves[i]) == fit)
            selected->moves[selected->count++] = legal->moves[i];
    return selected->count > 0;
}

static void select_matches(const struct move_list *legal, const struct route *route,
                           struct move_list *matches)
{
    matches->count = 0;
    if (route->count > 1 && !select_moves(legal, route, FIT_EXACT, matches))
        select_moves(legal, route, FIT_SHORT, matches);
}

void route_matches(const struct game *game, const struct position *position,
                   const struct route *route, struct move_list *matches)
{
    struct move_list legal;
    game->rules.generate(position, &legal);
    select_matches(&legal, route, matches);
}

/* Ends the message with a list such as "9-13, 9-14 or 10-14." */
static void append_moves(const struct game *game, struct move_list *list, struct error *error)
{
    moves_sort(game, list);
    const int shown = list->count > MOST_MOVES_LISTED ? MOST_MOVES_LISTED - 2 : list->count;
    for (int i = 0; i < shown; i++)
        error_append(error, "%s%s", words_joint(i, list->count, " or "),
                     move_name(game, list->moves[i]).text);
    if (shown < list->count)
        error_append(error, " and %d more", list->count - shown);
    error_append(error, ".");
}

/* Ends the message with the moves of the piece on `square`, or with all where it has none. */
static void append_choices(const struct game *game, const struct position *position,
                           struct move_list *legal, int square, struct error *error)
{
    struct move_list own = {0};
    for (int i = 0; i < legal->count; i++)
        if (legal->moves[i].from == square)
            own.moves[own.count++] = legal->moves[i];
    if (own.count > 0)
        error_append(error, " From %s you can play ", square_name(game, square).text);
    else
        error_append(error, " %s can play ", side_title(position->turn));
    append_moves(game, own.count > 0 ? &own : legal, error);
}

static void refuse_finished(const struct game *game, const struct position *position,
                            struct error *error)
{
    const char *why = "";
    const bool white_won = game->rules.outcome(position, &why) == RESULT_WHITE;
    error_set(error, "game-over", "The game is over. %s wins: %s.",
              side_title(white_won ? SIDE_WHITE : SIDE_BLACK), why);
}

static void refuse_piece(const struct game *game, const struct position *position, int square,
                         struct error *error)
{
    if (bits_has(position_occupied(position), square))
        error_set(error, "not-your-piece", "The piece on %s is %s's, and it is %s's turn.",
                  square_name(game, square).text, side_title(side_other(position->turn)),
                  side_title(position->turn));
    else
        error_set(error, "no-piece", "There is no piece on %s.", square_name(game, square).text);
}

/* Gives the reasons that concern captures, if one applies. */
static bool refuse_capture(const struct game *game, const struct route *route,
                           struct move_list *legal, struct error *error)
{
    struct move_list fitting;
    struct move_list *listed = &fitting;
    if (select_moves(legal, route, FIT_SHORT, &fitting)) {
        error_set(error, "ambiguous", "That capture can go more than one way. Name each landing: ");
    } else if (select_moves(legal, route, FIT_BEGINNING, &fitting)) {
        error_set(error, "jump-unfinished", "The jump must go on while it can: ");
    } else if (game->rules.must_capture && legal->moves[0].captures > 0) {
        if (select_moves(legal, route, FIT_OVERRUN, &fitting))
            error_set(error, "capture-required", "That jump ends on %s. You must capture: ",
                      square_name(game, fitting.moves[0].to).text);
        else
            error_set(error, "capture-required", "You must capture: ");
        listed = legal;
    } else {
        return false;
    }
    append_moves(game, listed, error);
    return true;
}

static bool refuse_notation(const struct game *game, const struct position *position,
                            const char *text, size_t length, struct error *error)
{
    struct move_list legal;
    game->rules.generate(position, &legal);
    moves_sort(game, &legal);
    const bool cut = length > MOST_TEXT_QUOTED;
    return error_set(
        error, "bad-notation",
        "'%.*s%s' is not a move on this board. Write where it starts and where it lands, like %s.",
        cut ? MOST_TEXT_QUOTED : (int)length, text, cut ? "..." : "",
        legal.count > 0 ? move_name(game, legal.moves[0]).text : game->notation.move_example);
}

bool route_resolve(const struct game *game, const struct position *position,
                   const struct route *route, struct move *move, struct error *error)
{
    struct move_list legal;
    struct move_list matches;
    game->rules.generate(position, &legal);
    select_matches(&legal, route, &matches);
    if (matches.count == 1) {
        *move = matches.moves[0];
        return true;
    }

    const int from = route->squares[0];
    if (route->count < 2) {
        const struct square_name name = square_name(game, from);
        refuse_notation(game, position, name.text, strlen(name.text), error);
    } else if (legal.count == 0) {
        refuse_finished(game, position, error);
    } else if (!bits_has(position->pieces[position->turn], from)) {
        refuse_piece(game, position, from, error);
        append_choices(game, position, &legal, from, error);
    } else if (!refuse_capture(game, route, &legal, error)) {
        game->notation.refuse(position, route, error);
        append_choices(game, position, &legal, from, error);
    }
    return false;
}

bool move_read(const struct game *game, const struct position *position, const char *text,
               size_t length, struct move *move, struct error *error)
{
    struct route route;
    if (!route_parse(game, position, text, length, &route))
        return refuse_notation(game, position, text, length, error);
    return route_resolve(game, position, &route, move, error);
}

/* ---- Sentences ---- */

void sentence_add(struct sentence *sentence, const char *format, ...)
{
    const size_t used = strlen(sentence->text);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(sentence->text + used, sizeof sentence->text - used, format, values);
    va_end(values);
}

void sentence_add_squares(struct sentence *sentence, const struct game *game, uint64_t squares)
{
    /* Numbers run from the top of the board, and ranks from the bottom. */
    const bool from_top = game->notation.numbered;
    int index = 0;
    for (int row = 0; row < BOARD_WIDTH; row++)
        for (uint64_t rest = squares & rank_squares(from_top ? BOARD_WIDTH - 1 - row : row); rest;)
            sentence_add(sentence, "%s%s", words_joint(index++, bits_count(squares), " and "),
                         square_name(game, bits_pop(&rest)).text);
}

void sentence_add_choices(struct sentence *sentence, const struct game *game,
                          const struct move_list *moves)
{
    struct move_list sorted = *moves;
    moves_sort(game, &sorted);
    for (int i = 0; i < sorted.count; i++)
        sentence_add(sentence, "%s%s", words_joint(i, sorted.count, " or "),
                     move_name(game, sorted.moves[i]).text);
}

void sentence_add_line(struct sentence *sentence, const struct game *game, const struct move *moves,
                       int length)
{
    for (int ply = 0; ply < length; ply++)
        sentence_add(sentence, "%s%s", ply > 0 ? " " : "", move_name(game, moves[ply]).text);
}

const char *sentence_number(int count)
{
    static const char *const numbers[] = {
        "no",   "one", "two",    "three",  "four",     "five",     "six",     "seven",  "eight",
        "nine", "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"};
    return (size_t)count < COUNT_OF(numbers) ? numbers[count] : "many";
}

void sentence_add_count(struct sentence *sentence, int count, const char *noun)
{
    if (count != 1 && strcmp(noun, "man") == 0)
        sentence_add(sentence, "%s men", sentence_number(count));
    else
        sentence_add(sentence, "%s %s%s", sentence_number(count), noun,
                     words_plural((uint64_t)count));
}

const char *sentence_piece_noun(const struct game *game, const struct position *position)
{
    return game->rules.has_kings && position->kings == 0 ? "man" : "piece";
}
