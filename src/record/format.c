#include "backrank/format.h"

#include <string.h>
#include <strings.h>

const char *format_name(enum format format)
{
    static const char *const names[] = {
        [FORMAT_YAML] = "yaml", [FORMAT_PDN] = "pdn", [FORMAT_LINES] = "lines"};
    return names[format];
}

enum format format_for_path(const char *path)
{
    const char *dot = strrchr(path, '.');
    const char *extension = dot != NULL ? dot + 1 : "";
    if (strcasecmp(extension, "pdn") == 0 || strcasecmp(extension, "pgn") == 0)
        return FORMAT_PDN;
    if (strcasecmp(extension, "lines") == 0 || strcasecmp(extension, "txt") == 0)
        return FORMAT_LINES;
    return FORMAT_YAML;
}
