#include "backrank/format.h"

#include <string.h>
#include <strings.h>

const char *format_name(enum format format)
{
    static const char *const names[] = {
        [FORMAT_YAML] = "yaml", [FORMAT_PDN] = "pdn", [FORMAT_LINES] = "lines"};
    return names[format];
}

bool format_parse(const char *text, enum format *format)
{
    for (enum format known = FORMAT_YAML; known <= FORMAT_LINES; known++) {
        if (strcasecmp(text, format_name(known)) == 0) {
            *format = known;
            return true;
        }
    }
    return false;
}

enum format format_for_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    const char *extension = dot != NULL ? dot + 1 : "";
    enum format format = FORMAT_YAML;
    if (strcasecmp(extension, "pgn") == 0)
        return FORMAT_PDN;
    if (strcasecmp(extension, "txt") == 0)
        return FORMAT_LINES;
    format_parse(extension, &format);
    return format;
}
