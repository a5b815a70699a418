/* Writing squares and moves, and reading the squares that a written move names. */
#include "core/notation.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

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
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++) {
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
