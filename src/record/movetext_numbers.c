/* Move numbers as the scanner meets them, and what they tell of where a game ends. */
#include "base/text.h"
#include "core/notation.h"
#include "record/lexeme.h"
#include "record/movetext_parts.h"

#include <string.h>

enum {
    LARGE_NUMBER = 100,        /* a move with its separator left out may look like one */
    LARGEST_NUMBER = 100000000 /* stands for any that is larger */
};

static int number_value(const char *text)
{
    int number = 0;
    for (; text_is_digit(*text); text++)
        number = number < LARGEST_NUMBER / 10 ? number * 10 + *text - '0' : LARGEST_NUMBER;
    return number;
}

/* Within a variation, the parenthesis of "12)" closes it, and is no part of a number. */
static size_t dotted_length(const struct scanner *scanner)
{
    const size_t length = move_number_length(scanner->at);
    if (length == 0 || scanner->at[length - 1] != ')' ||
        scanner->draft->depth == scanner->outer_depth)
        return length;
    return text_is_digit(scanner->at[length - 2]) ? 0 : length - 1;
}

static bool is_due(const struct scanner *scanner, int number)
{
    const struct seen_numbers *seen = &scanner->numbers;
    const size_t moves = scanner->draft->moves[0];
    if (seen->count == 0)
        return moves == 0 || (size_t)number == moves / 2 + 1;
    return number == seen->last || number == seen->last + 1 || number == seen->recent + 1;
}

/* Once a game is known to be numbered without dots, a wrong number is a number too, and a row of a
 * table may have a number and no move. */
static size_t bare_length(const struct scanner *scanner)
{
    const size_t length = draft_is_literal(scanner->draft) ? 0 : lex_bare_number(scanner->at);
    if (length == 0)
        return 0;
    const char *next = scanner->at + length;
    const bool due = is_due(scanner, number_value(scanner->at));
    const bool before_move = begins_move(next + (*next == '*')) || begins_mangled_move(next);
    if (scanner->numbers.bare)
        return before_move || (due && scanner->at <= scanner->first + 1) ? length : 0;
    return before_move && due ? length : 0;
}

size_t number_length(const struct scanner *scanner)
{
    const size_t length = bare_length(scanner);
    return length > 0 ? length : dotted_length(scanner);
}

static bool restarts(const struct scanner *scanner, int number, size_t length)
{
    const struct draft *draft = scanner->draft;
    const struct seen_numbers *seen = &scanner->numbers;
    if (number > 1 || draft->depth > 0 || (seen->count > 0 && number > seen->last))
        return false;
    if (scanner->at <= scanner->first + (*scanner->first == '"') && draft->moves[0] >= 2)
        return true;
    return seen->count > 0 && number < seen->last &&
           (begins_numbered_move(scanner->at) || begins_move(scanner->at + length));
}

/* In two columns, the first goes on below the row in which the second has ended the game. */
static bool fills_gap(const struct scanner *scanner, int number)
{
    const struct seen_numbers *seen = &scanner->numbers;
    return (scanner->draft->numbers_fall || seen->count == 2) && scanner->draft->depth == 0 &&
           number > seen->first && number < seen->highest &&
           seen->count <= seen->highest - seen->first;
}

bool scan_number(struct scanner *scanner, size_t length)
{
    const struct draft *draft = scanner->draft;
    struct seen_numbers *seen = &scanner->numbers;
    const int number = number_value(scanner->at);
    if (scanner->many_games && scanner_after_end(scanner)) {
        if (!fills_gap(scanner, number))
            return false;
        scanner->resumed = true;
    } else if (scanner->many_games && restarts(scanner, number, length)) {
        return false;
    }
    const bool bare = bare_length(scanner) > 0;
    if (!bare && number >= LARGE_NUMBER && draft->moves[0] > 0 &&
        (size_t)number > (size_t)seen->highest + draft->moves[0]) {
        scanner_take(scanner, TOKEN_MOVE, length);
        return true;
    }
    seen->bare = seen->bare || bare;
    seen->semicolon_cells = seen->semicolon_cells || memchr(scanner->at, ';', length) != NULL;
    note_number(scanner, number);
    scanner->at += length;
    return true;
}
