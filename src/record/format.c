#include "record/format.h"

#include "base/text.h"
#include "base/words.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *format_name(enum format format)
{
    static const char *const names[] = {
        [FORMAT_YAML] = "yaml", [FORMAT_PDN] = "pdn", [FORMAT_LINES] = "lines"};
    assert(format != FORMAT_UNKNOWN);
    return names[format];
}

enum format format_of_ending(const char *path)
{
    static const struct {
        const char *text;
        enum format format;
    } endings[] = {
        {".yaml", FORMAT_YAML}, {".yml", FORMAT_YAML},  {".pdn", FORMAT_PDN},
        {".pgn", FORMAT_PDN},   {".txt", FORMAT_LINES}, {".lines", FORMAT_LINES},
    };
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot != NULL && i < COUNT_OF(endings); i++)
        if (strcasecmp(dot, endings[i].text) == 0)
            return endings[i].format;
    return FORMAT_UNKNOWN;
}

enum format format_for_path(const char *path)
{
    const enum format format = format_of_ending(path);
    return format != FORMAT_UNKNOWN ? format : FORMAT_YAML;
}

const char *format_foreign_ending(const char *path)
{
    static const struct {
        const char *endings;
        const char *promise;
    } foreign[] = {
        {"png|jpg|jpeg|gif|svg|bmp|webp|tif|tiff|ico|eps|avif|heic", "a picture"},
        {"mp4|webm|mov|avi|mp3|wav", "a recording"},
        {"pdf|ps|doc|docx|odt|rtf|tex|epub|md|ppt|pptx", "a document"},
        {"html|htm", "a web page"},
        {"csv|tsv|xls|xlsx|ods", "a spreadsheet"},
        {"zip|gz|tgz|bz2|xz|zst|tar|7z|rar", "a compressed file"},
        {"json|jsonl|ndjson", "JSON"},
        {"xml|toml|ini|db|sqlite", "another kind of data"},
        {"sgf|fen|epd|cbh|cbv", "another game format"},
    };
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot != NULL && i < COUNT_OF(foreign); i++)
        if (words_choice(foreign[i].endings, dot + 1) >= 0)
            return foreign[i].promise;
    return NULL;
}

enum {
    LAST_STRENGTH = 7, /* the glyphs up to this one judge the move, and are printed touching it */
    GLYPH_DIGITS = 3
};

/* PDN's numbered glyphs. The first sign of each is the one that is shown. */
static const struct {
    int number;
    const char *sign;
} glyphs[] = {
    {1, "!"},       {2, "?"},    {3, "!!"},      {4, "??"},   {5, "!?"},      {6, "?!"},
    {7, "*"},       {10, "="},   {13, "\u221e"}, {14, "+="},  {14, "+/="},    {14, "\u2a72"},
    {15, "=+"},     {15, "=/+"}, {15, "\u2a71"}, {16, "+/-"}, {16, "\u00b1"}, {17, "-/+"},
    {17, "\u2213"}, {18, "+-"},  {19, "-+"},
};

struct mark_part mark_part(const char *mark)
{
    const size_t digits = *mark == '$' ? strspn(mark + 1, "0123456789") : 0;
    if (digits > 0 && digits <= GLYPH_DIGITS)
        return (struct mark_part){(int)strtol(mark + 1, NULL, 10),
                                  text_skip_spaces(mark + 1 + digits)};
    const size_t length = *mark == '*'                   ? 1
                          : *mark == '!' || *mark == '?' ? strspn(mark, "!?")
                                                         : strcspn(mark, " !?*$");
    for (size_t i = 0; i < COUNT_OF(glyphs); i++)
        if (strlen(glyphs[i].sign) == length && strncmp(mark, glyphs[i].sign, length) == 0)
            return (struct mark_part){glyphs[i].number, text_skip_spaces(mark + length)};
    return (struct mark_part){-1, mark + strlen(mark)};
}

struct sentence mark_signs(const char *mark)
{
    struct sentence signs = {""};
    for (struct mark_part part; mark != NULL && *mark != '\0'; mark = part.rest) {
        part = mark_part(mark);
        size_t i = 0;
        while (i < COUNT_OF(glyphs) && glyphs[i].number != part.glyph)
            i++;
        const bool touches =
            sentence_is_empty(&signs) && part.glyph != 0 && part.glyph <= LAST_STRENGTH;
        if (i < COUNT_OF(glyphs) || part.glyph < 0)
            sentence_add(&signs, "%s%s", touches ? "" : " ",
                         part.glyph < 0 ? mark : glyphs[i].sign);
        else
            sentence_add(&signs, " $%d", part.glyph);
    }
    return signs;
}
