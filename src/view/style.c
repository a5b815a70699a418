#include "view/style.h"

#include "base/text.h"

#include <assert.h>
#include <string.h>

const char *style_code(bool colour, enum style style)
{
    assert(style <= STYLE_TYPED);
    static const char *const codes[] = {
        [STYLE_PLAIN] = "\033[0m",      [STYLE_STRONG] = "\033[0;1m",   [STYLE_FAINT] = "\033[0;2m",
        [STYLE_GOOD] = "\033[0;1;32m",  [STYLE_WARNING] = "\033[0;33m", [STYLE_BAD] = "\033[0;31m",
        [STYLE_TYPED] = "\033[0;1;36m",
    };
    return colour ? codes[style] : "";
}

struct pen {
    FILE *out;
    bool colour;
    enum style style;
    bool quoting; /* between backquotes */
    int column;
};

static int word_width(const struct pen *pen, const char *word, size_t length)
{
    int width = text_width(word, length);
    for (size_t i = 0; pen->colour && i < length; i++)
        width -= word[i] == '`';
    return width;
}

static void put_word(struct pen *pen, const char *word, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (pen->colour && word[i] == '`') {
            pen->quoting = !pen->quoting;
            fputs(style_code(true, pen->quoting ? STYLE_TYPED : pen->style), pen->out);
        } else {
            fputc(word[i], pen->out);
        }
    }
    pen->column += word_width(pen, word, length);
}

static void break_line(struct pen *pen)
{
    fputc('\n', pen->out);
    pen->column = 0;
}

void style_print(FILE *out, bool colour, enum style style, int columns, const char *text)
{
    struct pen pen = {.out = out, .colour = colour, .style = style};
    fputs(style_code(colour && style != STYLE_PLAIN, style), out);
    while (*text != '\0') {
        if (*text == '\n') {
            break_line(&pen);
            text++;
            continue;
        }
        const size_t gap = strspn(text, " ");
        const size_t length = gap + strcspn(text + gap, " \n");
        const bool overflows =
            columns > 0 && pen.column > 0 && pen.column + word_width(&pen, text, length) >= columns;
        if (overflows)
            break_line(&pen);
        const size_t skipped = overflows ? gap : 0;
        put_word(&pen, text + skipped, length - skipped);
        text += length;
    }
    fprintf(out, "%s\n", style_code(colour && (style != STYLE_PLAIN || pen.quoting), STYLE_PLAIN));
}

/* Adds a line, which goes on a paragraph if that is open. Returns whether it is open then. */
static bool unfold_line(struct buffer *unfolded, const char *line, size_t length, bool open,
                        enum layout_use use)
{
    length = text_trim(line, length);
    const bool prose = length > 0 && line[0] != ' ';
    const bool parted =
        unfolded->length < 2 || strcmp(buffer_text(unfolded) + unfolded->length - 2, "\n\n") == 0;
    if (length == 0 ? parted : !prose && use == LAYOUT_NONE)
        return open;
    if (open && prose)
        unfolded->bytes[unfolded->length - 1] = ' ';
    buffer_add(unfolded, line, length);
    buffer_add(unfolded, "\n", 1);
    return prose;
}

/* Adds one column of the lines that have two, and returns the text after those. */
static const char *unfold_column(struct buffer *unfolded, const char *text, bool right,
                                 enum layout_use use)
{
    bool open = false;
    while (text[strcspn(text, "\t\n")] == '\t') {
        const char *cell = right ? strchr(text, '\t') + 1 : text;
        open = unfold_line(unfolded, cell, strcspn(cell, "\t\n"), open, use);
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    unfold_line(unfolded, "", 0, open, use);
    return text;
}

void style_unfold(struct buffer *unfolded, const char *text, enum layout_use use)
{
    for (bool open = false; *text != '\0';) {
        const size_t length = strcspn(text, "\t\n");
        if (use == LAYOUT_WHOLE) {
            buffer_add(unfolded, text, length + (text[length] == '\n'));
        } else if (text[length] == '\t') {
            unfold_column(unfolded, text, false, use);
            text = unfold_column(unfolded, text, true, use);
            open = false;
            continue;
        } else {
            open = unfold_line(unfolded, text, length, open, use);
        }
        text += length + (text[length] != '\0');
    }
    if (unfolded->length > 0 && unfolded->bytes[unfolded->length - 1] == '\n')
        buffer_cut(unfolded, unfolded->length - 1);
}
