/* Where in its file the scanner stands. */
#include "base/text.h"
#include "record/movetext.h"

void scanner_point(struct scanner *scanner, const char *text, struct place place)
{
    scanner->at = scanner->counted = text;
    scanner->first = text_skip_spaces(text);
    scanner->place = place;
    scanner->written = NULL;
}

void scanner_point_yaml(struct scanner *scanner, const struct yaml_value *value)
{
    scanner_point(scanner, value->text, (struct place){value->line, value->column});
    scanner->written = value->written;
    scanner->written_end = value->written_end;
}

static void pass_written(struct scanner *scanner)
{
    const char byte = *scanner->written++;
    if (byte == '\n')
        scanner->place = (struct place){scanner->place.line + 1, 1};
    else
        scanner->place.column += !text_is_continuation(byte);
}

/* YAML drops quotes and folds spaces, but leaves every other byte in its order. */
static void follow_written(struct scanner *scanner)
{
    for (;; scanner->counted++) {
        const char byte = *scanner->counted;
        const bool visible = (unsigned char)byte > ' ';
        while (visible && scanner->written < scanner->written_end && *scanner->written != byte)
            pass_written(scanner);
        if (scanner->counted == scanner->at)
            return;
        if (visible && scanner->written < scanner->written_end)
            pass_written(scanner);
    }
}

struct place scanner_place(struct scanner *scanner)
{
    if (scanner->written != NULL)
        follow_written(scanner);
    for (; scanner->counted < scanner->at; scanner->counted++)
        scanner->place.column += !text_is_continuation(*scanner->counted);
    return scanner->place;
}
