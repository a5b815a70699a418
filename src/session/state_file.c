#include "state_file.h"

#include "backrank/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define URI_START "file://"

bool state_file_find(struct state_file *file, folder_finder *find_folder, const char *name,
                     struct error *error)
{
    return find_folder(file->folder, error) && file_join(file->path, file->folder, name, error);
}

bool state_file_read(const char *path, struct yaml_value **root, struct error *error)
{
    *root = NULL;
    if (access(path, F_OK) != 0)
        return true;
    struct source *source = source_open(path, error);
    struct yaml_stream *stream = source ? yaml_stream_open(source, error) : NULL;
    const struct yaml_value *document = NULL;
    const enum yaml_outcome outcome =
        stream ? yaml_stream_next(stream, &document, error) : YAML_FAULT;
    if (outcome == YAML_DOCUMENT)
        *root = yaml_copy(document, error);
    const bool good = outcome == YAML_END ? !source_failed(source, error) : *root != NULL;
    yaml_stream_close(stream);
    source_close(source);
    return good;
}

bool state_file_blame(const char *path, struct error *error)
{
    const struct error cause = *error;
    return error_set(error, cause.code, "%s:%zu: %s", path, cause.line > 0 ? cause.line : 1,
                     cause.message);
}

bool state_file_begin(const struct state_file *file, struct file_draft *draft, struct error *error)
{
    return file_make_folders(file->folder, error) && file_begin(draft, file->path, error);
}

static bool is_uri(const char *text)
{
    return strncmp(text, URI_START, strlen(URI_START)) == 0;
}

static bool is_plain_text(const char *text)
{
    uint32_t code = 0;
    for (size_t length; (length = text_decode(text, &code)) > 0 && !text_is_control(code);)
        text += length;
    return *text == '\0';
}

void state_file_write_path(FILE *stream, const char *path)
{
    if (is_plain_text(path) && !is_uri(path)) {
        yaml_write_text(stream, path);
        return;
    }
    fputs("\"" URI_START, stream);
    for (; *path != '\0'; path++) {
        if (text_is_letter(*path) || text_is_digit(*path) || strchr("/-._~", *path))
            fputc(*path, stream);
        else
            fprintf(stream, "%%%02X", (unsigned char)*path);
    }
    fputc('"', stream);
}

char *state_file_read_path(const char *text)
{
    char *path = strdup(text);
    if (!path || !is_uri(text))
        return path;
    char *end = path;
    for (text += strlen(URI_START); *text != '\0'; text++) {
        const bool escaped =
            *text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        *end++ = (char)(escaped ? strtol((char[]){text[1], text[2], '\0'}, NULL, 16) : *text);
        text += escaped ? 2 : 0;
    }
    *end = '\0';
    return path;
}
