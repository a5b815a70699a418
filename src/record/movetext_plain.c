/* An archive is nearly all plain numbers and moves, which this reads at several times the speed of
 * the scanner's general way. It leaves to that whatever may be a result or begin another game. */
#include "base/text.h"
#include "record/movetext_parts.h"

#include <string.h>

/* The bytes of "22x15x8", whose first square has so many, where a number or the end follows. */
static size_t plain_move_length(const char *text, size_t square)
{
    size_t length = square;
    while ((text[length] == '-' || text[length] == 'x') && text_is_digit(text[length + 1]))
        length += 2U + text_is_digit(text[length + 2]);
    const bool may_be_result = length == strlen("1-0") && text[0] <= '2' && text[2] <= '2';
    const bool ends =
        text[length] == '\0' || (text[length] == ' ' && text_is_digit(text[length + 1]));
    return length > square && !may_be_result && ends ? length : 0;
}

/* Reads "12." before a space or the end, and returns its bytes; or 0. */
static size_t scan_plain_number(struct scanner *scanner, const char *text, size_t digits)
{
    const int number = (text[0] - '0') * (digits == 2 ? 10 : 0) + text[digits - 1] - '0';
    if ((text[digits + 1] != ' ' && text[digits + 1] != '\0') ||
        (number <= 1 && scanner->draft->moves[0] > 0))
        return 0;
    note_number(scanner, number);
    return digits + 1;
}

/* Adds a move whose text is still to come, at `offset` from the end of the draft's. */
static bool add_move(struct scanner *scanner, size_t offset, size_t length)
{
    struct draft *draft = scanner->draft;
    struct token *token = draft_new_token(draft, TOKEN_MOVE);
    if (token == NULL)
        return false;
    token->place = (struct place){scanner->place.line, scanner->place.column + offset};
    token->start += (uint32_t)offset;
    token->length = (uint32_t)length;
    scanner->after_number = false;
    return true;
}

void scan_plain_words(struct scanner *scanner)
{
    struct draft *draft = scanner->draft;
    if (!text_is_digit(*scanner->at) || scanner->written != NULL || scanner->cut_move ||
        scanner->in_prose || scanner_after_end(scanner) || !draft_readable(draft))
        return;
    scanner_place(scanner);
    const char *start = scanner->at;
    const char *text = start;
    while (text_is_digit(*text)) {
        const size_t digits = 1U + text_is_digit(text[1]);
        const bool is_number = text[digits] == '.';
        const size_t length =
            is_number ? scan_plain_number(scanner, text, digits) : plain_move_length(text, digits);
        if (length == 0 || (!is_number && !add_move(scanner, (size_t)(text - start), length)))
            break;
        text += length + (text[length] == ' ');
    }
    buffer_add(&draft->text, start, (size_t)(text - start));
    scanner->at = scanner->counted = text;
    scanner->place.column += (size_t)(text - start);
}
