#include "view/markup.h"

#include "base/text.h"

#include <string.h>

enum {
    FIRST_NONCHARACTER = 0xfffe /* XML has no way to hold this and the next */
};

void markup_part(FILE *stream, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        uint32_t code = 0;
        const size_t taken = text_decode(text, &code);
        if (*text == '\n' || *text == '\t')
            fputc(*text, stream);
        else if (taken == 0 || text_is_control(code) || (code & ~1U) == FIRST_NONCHARACTER)
            fputs("\ufffd", stream);
        else if (strchr("&<>\"'", *text) != NULL)
            fprintf(stream, "&#%d;", *text);
        else
            fwrite(text, 1, taken, stream);
        text += taken > 0 ? taken : 1;
    }
}

void markup_text(FILE *stream, const char *text)
{
    markup_part(stream, text, strlen(text));
}

void markup_element(FILE *stream, const char *name, const char *class, const char *text)
{
    if (text == NULL || *text == '\0')
        return;
    fprintf(stream, "<%s class=\"%s\" dir=\"auto\">", name, class);
    markup_text(stream, text);
    fprintf(stream, "</%s>\n", name);
}
