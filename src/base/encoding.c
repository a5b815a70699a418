#include "base/encoding.h"

#include "base/text.h"
#include "base/words.h"

#include <errno.h>
#include <string.h>

/* UTF-32LE's mark begins with UTF-16LE's, so it comes first. */
const struct units encoding_units[] = {
    {"UTF-8", 1, 0, "\xef\xbb\xbf", 3},    {"UTF-32LE", 4, 0, "\xff\xfe\0\0", 4},
    {"UTF-32BE", 4, 3, "\0\0\xfe\xff", 4}, {"UTF-16LE", 2, 0, "\xff\xfe", 2},
    {"UTF-16BE", 2, 1, "\xfe\xff", 2},
};

static bool open_converter(struct encoding *encoding, const char *name)
{
    /* To iconv, no name is the locale's, and what follows a slash allows it to drop letters. */
    if (*name == '\0' || strchr(name, '/') != NULL)
        return false;
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1)
        return false;
    encoding_free(encoding);
    encoding->name = name;
    encoding->converter = converter;
    return true;
}

/* Whether the encoding ends a line in the units that it has been given. */
static bool has_its_units(const struct encoding *encoding)
{
    char line_end[TEXT_MAX_BYTES] = {0};
    struct buffer text = {0};
    bool broken = false;
    line_end[encoding->units->low] = '\n';
    encoding_decode(encoding, line_end, encoding->units->size, SIZE_MAX, &text, &broken);
    const bool has = text.length == 1 && text.bytes[0] == '\n';
    buffer_free(&text);
    return has;
}

bool encoding_choose(struct encoding *encoding, const char *name, struct error *error)
{
    if (!open_converter(encoding, name))
        return error_set(error, "usage",
                         "there is no encoding '%s'; name one that `iconv -l` lists, such as "
                         "WINDOWS-1251",
                         name);
    for (size_t i = 0; i < COUNT_OF(encoding_units); i++) {
        const struct units *units = encoding->units = &encoding_units[i];
        /* Under a name such as UTF-16, whoever writes into the file would add a second mark. */
        if (has_its_units(encoding) && (units->size == 1 || open_converter(encoding, units->name)))
            return true;
    }
    return error_set(error, "usage", "the encoding %s does not end its lines as ASCII does", name);
}

void encoding_free(struct encoding *encoding)
{
    if (encoding->name != NULL)
        iconv_close(encoding->converter);
    encoding->name = NULL;
}

size_t encoding_decode(const struct encoding *encoding, char *bytes, size_t length, size_t most,
                       struct buffer *text, bool *broken)
{
    size_t left = length;
    iconv(encoding->converter, NULL, NULL, NULL, NULL);
    while (text->length < most && !text->failed) {
        char part[1 << 12];
        char *end = part;
        size_t room = most - text->length < sizeof part ? most - text->length : sizeof part;
        /* A last call with no input gives up a letter that was waiting for an accent. */
        const bool last = left == 0;
        const bool stopped =
            iconv(encoding->converter, last ? NULL : &bytes, &left, &end, &room) == SIZE_MAX;
        const bool full = stopped && errno == E2BIG;
        buffer_add(text, part, (size_t)(end - part));
        if (last || (full && end == part))
            break;
        if (stopped && !full && text->length < most) {
            const size_t skipped = left < encoding->units->size ? left : encoding->units->size;
            buffer_add_code(text, TEXT_REPLACEMENT);
            bytes += skipped;
            left -= skipped;
            *broken = true;
        }
    }
    return length - left;
}

static bool begins(const char *bytes, size_t length, const char *mark, size_t mark_length)
{
    return length >= mark_length && memcmp(bytes, mark, mark_length) == 0;
}

const char *encoding_declared(const char *bytes, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(encoding_units); i++)
        if (begins(bytes, length, encoding_units[i].mark, encoding_units[i].mark_length))
            return encoding_units[i].name;
    /* In no other text is every second byte zero. */
    if (length >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3])
        return bytes[0] != '\0' ? "UTF-16LE" : "UTF-16BE";
    return NULL;
}

const char *encoding_foreign(const char *bytes, size_t length)
{
    static const struct {
        const char *mark;
        const char *kind;
    } kinds[] = {
        {"\x1f\x8b", "packed with gzip"},
        {"PK\3\4", "a zip archive or an office document"},
        {"\x28\xb5\x2f\xfd", "packed with Zstandard"},
        {"\3757zXZ", "packed with xz"},
        {"7z\xbc\xaf", "a 7-Zip archive"},
        {"Rar!\x1a", "a RAR archive"},
        {"\xd0\xcf\x11\xe0", "a Word or Excel document"},
        {"\x89PNG", "a PNG picture"},
        {"\xff\xd8\xff", "a JPEG picture"},
        {"%PDF-", "a PDF document"},
        {"{\\rtf", "an RTF document"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (begins(bytes, length, kinds[i].mark, strlen(kinds[i].mark)))
            return kinds[i].kind;
    return NULL;
}
