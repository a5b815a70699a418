#include "base/yaml_mask.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The stand-ins are U+FDD0 and those after it, which Unicode sets aside for a program's own use:
 * one for each sign, and then one for nothing. */
#define SIGNS "!?*"
#define STAND_IN_START "\xef\xb7"
#define HEX "0123456789abcdefABCDEF"

enum {
    FIRST_STAND_IN = 0xfdd0,
    FIRST_LAST_BYTE = 0x90,
    STAND_IN_BYTES = 3,
    NOTHING = sizeof SIGNS - 1,
    ESCAPE_BYTES = sizeof "\\ud83d" - 1,
    HIGH_SURROGATES = 0xd800,
    LOW_SURROGATES = 0xdc00,
    SURROGATE_BITS = 10,
    FIRST_ASTRAL = 0x10000
};

static const char signs[] = SIGNS;

/* Which stand-in begins the text, or -1. */
static int stand_in_at(const char *text)
{
    if (strncmp(text, STAND_IN_START, strlen(STAND_IN_START)) != 0)
        return -1;
    const int index = (unsigned char)text[2] - FIRST_LAST_BYTE;
    return index >= 0 && index <= NOTHING ? index : -1;
}

/* Whether a word of signs alone begins here, as in `mark: !?` or `result: *`. */
static bool begins_signs(const char *text, const char *at)
{
    const size_t length = strspn(at, SIGNS);
    if (length == 0 || at == text || strchr(" \t[,", at[-1]) == NULL ||
        strchr(" \t\n,]}", at[length]) == NULL)
        return false;
    /* Anywhere but after a key, a lone question mark announces one. */
    const char *before = at - 1;
    while (before > text && *before == ' ')
        before--;
    return length > 1 || *at != '?' || *before == ':';
}

/* The bits of a surrogate of this half, written as an escape; or -1. */
static long surrogate_at(const char *text, long first)
{
    char digits[sizeof "d83d"] = "";
    if (strncmp(text, "\\u", 2) != 0 || strspn(text + 2, HEX) < sizeof digits - 1)
        return -1;
    const long bits = strtol(memcpy(digits, text + 2, sizeof digits - 1), NULL, 16) - first;
    return bits >= 0 && bits < 1 << SURROGATE_BITS ? bits : -1;
}

/* JSON writes a character beyond the first 65,536 as two escapes, and YAML as one. */
static bool add_pair(struct buffer *masked, const char *kept, const char *at)
{
    const long high = surrogate_at(at, HIGH_SURROGATES);
    const long low = high >= 0 ? surrogate_at(at + ESCAPE_BYTES, LOW_SURROGATES) : -1;
    if (low < 0)
        return false;
    char escape[sizeof "\\U0001f600"];
    snprintf(escape, sizeof escape, "\\U%08x",
             (unsigned)(FIRST_ASTRAL + (high << SURROGATE_BITS) + low));
    buffer_add(masked, kept, (size_t)(at - kept));
    buffer_add(masked, escape, strlen(escape));
    for (size_t length = strlen(escape); length < 2 * ESCAPE_BYTES; length++)
        buffer_add_code(masked, FIRST_STAND_IN + NOTHING);
    return true;
}

static bool has_stand_in(const char *text)
{
    while ((text = strstr(text, STAND_IN_START)) != NULL && stand_in_at(text) < 0)
        text++;
    return text != NULL;
}

bool yaml_mask(const char *text, struct buffer *masked)
{
    /* Only in JSON is every backslash known to be an escape. */
    const char first = text[strspn(text, " \t\n")];
    const bool json = first == '{' || first == '[';
    const char *kept = text;
    if (has_stand_in(text))
        return false;
    for (const char *at = text; (at = strpbrk(at, SIGNS "\\")) != NULL; at++) {
        if (*at != '\\' && begins_signs(text, at)) {
            buffer_add(masked, kept, (size_t)(at - kept));
            for (kept = at; *kept != '\0' && strchr(SIGNS, *kept) != NULL; kept++)
                buffer_add_code(masked, FIRST_STAND_IN + (uint32_t)(strchr(signs, *kept) - signs));
            at = kept - 1;
        } else if (*at == '\\' && json && add_pair(masked, kept, at)) {
            kept = at + 2 * ESCAPE_BYTES;
            at = kept - 1;
        } else if (*at == '\\' && at[1] == '\\') {
            at++;
        }
    }
    if (kept != text)
        buffer_add(masked, kept, strlen(kept));
    return kept != text;
}

void yaml_unmask(struct buffer *scalar)
{
    size_t length = 0;
    for (size_t at = 0; at < scalar->length;) {
        const int index = stand_in_at(scalar->bytes + at);
        if (index < 0)
            scalar->bytes[length++] = scalar->bytes[at];
        else if (index < NOTHING)
            scalar->bytes[length++] = signs[index];
        at += index < 0 ? 1 : STAND_IN_BYTES;
    }
    buffer_cut(scalar, length);
}
