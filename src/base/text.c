#include "base/text.h"

#include <ctype.h>
#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

size_t text_decode(const char *text, uint32_t *code)
{
    *code = (unsigned char)text[0];
    if (*code < 0x80)
        return 1;
    utf8proc_int32_t decoded = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(
        (const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, TEXT_MAX_BYTES), &decoded);
    if (length < 0)
        return 0;
    *code = (uint32_t)decoded;
    return (size_t)length;
}

bool text_is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0) ||
           (code >= 0x2028 && code <= 0x202e) || /* line breaks and changes of direction */
           (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

void text_scrub(char *text)
{
    while (*text != '\0') {
        uint32_t code = 0;
        const size_t length = text_decode(text, &code);
        if (length == 0 || text_is_control(code))
            *text++ = '?';
        else
            text += length;
    }
}

struct safe_text text_safe(const char *text)
{
    struct safe_text safe;
    snprintf(safe.text, sizeof safe.text, "%s", text);
    text_scrub(safe.text);
    return safe;
}

void buffer_add_code(struct buffer *buffer, uint32_t code)
{
    utf8proc_uint8_t bytes[TEXT_MAX_BYTES];
    const bool exists = utf8proc_codepoint_valid((utf8proc_int32_t)code);
    const utf8proc_ssize_t length =
        utf8proc_encode_char(exists ? (utf8proc_int32_t)code : TEXT_REPLACEMENT, bytes);
    buffer_add(buffer, (const char *)bytes, (size_t)length);
}

/* What stands for a control character: a space for one that parts words, or the replacement. */
static uint32_t stand_in(uint32_t code)
{
    const bool parts_words =
        (code >= '\v' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
    return parts_words ? ' ' : TEXT_REPLACEMENT;
}

void buffer_add_scrubbed(struct buffer *buffer, const char *text, size_t length)
{
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code = 0;
        const size_t taken = text_decode(text + at, &code);
        const size_t next = at + (taken > 0 ? taken : 1);
        if (taken == 0 || (text_is_control(code) && code != '\t' && code != '\n')) {
            buffer_add(buffer, text + kept, at - kept);
            buffer_add_code(buffer, taken > 0 ? stand_in(code) : TEXT_REPLACEMENT);
            kept = next;
        }
        at = next;
    }
    if (kept < length)
        buffer_add(buffer, text + kept, length - kept);
}

void text_keep_ascii_case(void)
{
    if (setlocale(LC_CTYPE, "") != NULL && tolower('I') != 'i') {
        const char *all = getenv("LC_ALL");
        setenv(all != NULL && *all != '\0' ? "LC_ALL" : "LC_CTYPE",
               strcmp(nl_langinfo(CODESET), "UTF-8") == 0 ? "C.UTF-8" : "C", true);
    }
    setlocale(LC_CTYPE, "C");
}

static bool is_space(uint32_t code)
{
    return code == ' ' || code == '\t' || code == '\n' || code == 0xa0 ||
           (code >= 0x2000 && code <= 0x200b) || code == 0x202f || code == 0x205f ||
           code == 0x3000 || code == 0xfeff;
}

size_t text_space(const char *text)
{
    uint32_t code = 0;
    const size_t length = text_decode(text, &code);
    return is_space(code) ? length : 0;
}

const char *text_skip_spaces(const char *text)
{
    for (size_t length; (length = text_space(text)) > 0;)
        text += length;
    return text;
}

size_t text_trim(const char *text, size_t length)
{
    while (length > 0) {
        size_t last = length - 1;
        while (last > 0 && text_is_continuation(text[last]))
            last--;
        if (text_space(text + last) == 0)
            break;
        length = last;
    }
    return length;
}

size_t text_characters(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += !text_is_continuation(text[i]);
    return count;
}

size_t text_prefix(const char *text, size_t characters)
{
    size_t length = 0;
    while (text[length] != '\0' && (text_is_continuation(text[length]) || characters-- > 0))
        length++;
    return length;
}

/* Steps past one character and returns its columns. A byte that is not valid takes one. */
static int take_width(const char **text)
{
    uint32_t code = 0;
    const size_t length = text_decode(*text, &code);
    *text += length > 0 ? length : 1;
    return length > 0 ? utf8proc_charwidth((utf8proc_int32_t)code) : 1;
}

int text_width(const char *text, size_t length)
{
    int width = 0;
    for (const char *end = text + length; text < end;)
        width += take_width(&text);
    return width;
}

size_t text_fit(const char *text, int columns)
{
    const char *end = text;
    for (const char *next = text; *next != '\0' && (columns -= take_width(&next)) >= 0;)
        end = next;
    return (size_t)(end - text);
}

/* Unicode takes these for letters of their own, with no accent to strip, but someone whose keyboard
 * lacks one types the letter that it is built on. */
static utf8proc_int32_t plain_letter(utf8proc_int32_t code, void *unused)
{
    static const struct {
        utf8proc_int32_t code;
        char letter;
    } letters[] = {{U'æ', 'a'}, {U'ð', 'd'}, {U'đ', 'd'}, {U'ħ', 'h'}, {U'ı', 'i'},
                   {U'ĸ', 'k'}, {U'ł', 'l'}, {U'ŀ', 'l'}, {U'ŋ', 'n'}, {U'ø', 'o'},
                   {U'œ', 'o'}, {U'þ', 't'}, {U'ŧ', 't'}};
    (void)unused;
    const utf8proc_int32_t small = utf8proc_tolower(code);
    for (size_t i = 0; i < sizeof letters / sizeof *letters; i++)
        if (letters[i].code == small)
            return letters[i].letter;
    return is_space((uint32_t)code) ? ' ' : code;
}

/* The caller frees the result, which is NULL where the text is not valid or memory ran out. */
static char *fold(const char *text)
{
    utf8proc_uint8_t *folded = NULL;
    utf8proc_map_custom((const utf8proc_uint8_t *)text, 0, &folded,
                        UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                            UTF8PROC_STRIPMARK | UTF8PROC_IGNORE,
                        plain_letter, NULL);
    return (char *)folded;
}

static bool is_printable_ascii(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return *text == '\0';
}

static bool contains_ascii(const char *text, const char *part)
{
    for (const size_t length = strlen(part); strncasecmp(text, part, length) != 0; text++)
        if (*text == '\0')
            return false;
    return true;
}

bool text_contains(const char *text, const char *part)
{
    /* An archive asks this of every game, and few names need folding. */
    if (is_printable_ascii(text) && is_printable_ascii(part))
        return contains_ascii(text, part);
    char *whole = fold(text);
    char *wanted = fold(part);
    const bool found = whole && wanted && strstr(whole, wanted);
    free(whole);
    free(wanted);
    return found;
}

void buffer_add_folded(struct buffer *buffer, const char *text)
{
    const size_t start = buffer->length;
    if (is_printable_ascii(text)) {
        buffer_add(buffer, text, strlen(text));
    } else {
        char *folded = fold(text);
        buffer_add(buffer, folded ? folded : "", folded ? strlen(folded) : 0);
        free(folded);
    }
    for (size_t i = start; i < buffer->length; i++)
        if (text_is_letter(buffer->bytes[i]))
            buffer->bytes[i] |= 'a' - 'A';
}
