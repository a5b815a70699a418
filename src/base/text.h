/* Text in UTF-8, whatever the locale. */
#ifndef BACKRANK_BASE_TEXT_H
#define BACKRANK_BASE_TEXT_H

#include "base/memory.h"

#include <stdint.h>

enum {
    TEXT_MAX_BYTES = 4,       /* of one character */
    TEXT_REPLACEMENT = 0xfffd /* stands for a character that cannot be kept */
};

/* Reads the character at the start of a string and returns its bytes: 0 if it is not valid. */
size_t text_decode(const char *text, uint32_t *code);

/* Whether a terminal or a YAML reader would take the character for anything but text. */
bool text_is_control(uint32_t code);

/* Makes a string safe to show: each control character, and each byte that is not valid UTF-8,
 * becomes a question mark. */
void text_scrub(char *text);

/* A copy of a string, such as a file's name, that `text_scrub` has made safe to show. */
struct safe_text {
    char text[1 << 12];
};
struct safe_text text_safe(const char *text);

/* Adds a character in UTF-8. One that cannot exist becomes the replacement. */
void buffer_add_code(struct buffer *buffer, uint32_t code);

/* Adds UTF-8 text with each control character but a tab or a new line made harmless. */
void buffer_add_scrubbed(struct buffer *buffer, const char *text, size_t length);

/* `strcasecmp` and `tolower` follow the locale, which Readline sets from the environment. Where I
 * is not the capital of i there, as in Turkish, this names a locale in which it is. Call it before
 * any thread begins. */
void text_keep_ascii_case(void);

/* The bytes of the space at the start of a string, of any width, breaking or not; or 0. */
size_t text_space(const char *text);

/* The string after its leading spaces. */
const char *text_skip_spaces(const char *text);

/* The first `length` bytes less the spaces at their end. */
size_t text_trim(const char *text, size_t length);

/* The characters in the first `length` bytes. */
size_t text_characters(const char *text, size_t length);

/* The bytes of the first `characters`, or of the whole string if it has fewer. */
size_t text_prefix(const char *text, size_t characters);

/* The columns that the first `length` bytes take on a terminal. */
int text_width(const char *text, size_t length);

/* The bytes of as much of a string as fits in `columns`. A letter keeps its combining marks. */
size_t text_fit(const char *text, int columns);

/* Whether `part` stands in `text`, ignoring letter case, accents however they are spelt, and the
 * kind of space. Nothing stands in a text that is not valid. */
bool text_contains(const char *text, const char *part);

/* Adds a text in the form in which `text_contains` compares it, which is in lower case. One that is
 * not valid adds nothing. */
void buffer_add_folded(struct buffer *buffer, const char *text);

static inline bool text_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* From a to z, in either case. */
static inline bool text_is_letter(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

/* Whether the byte goes on a character that began before it. */
static inline bool text_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

#endif
