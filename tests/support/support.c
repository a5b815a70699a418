#include "support.h"

#include <stdarg.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SHOWN = 1500, /* bytes of a text in a failure; Check refuses long messages */
    SIGNALLED = 128,
    NOT_STARTED = 127
};

/* Texts stay reachable from here, so that the leak checker passes over them. */
static struct kept {
    struct kept *next;
    char text[];
} * kept_texts;

static char *new_text(size_t length)
{
    struct kept *kept = calloc(1, sizeof *kept + length + 1);
    if (!kept)
        abort();
    kept->next = kept_texts;
    kept_texts = kept;
    return kept->text;
}

const char *formatted(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *text = new_text(length);
    va_start(values, format);
    vsnprintf(text, length + 1, format, values);
    va_end(values);
    return text;
}

int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (text = strstr(text, part); text; text = strstr(text + strlen(part), part))
        count++;
    return count;
}

void support_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    ck_assert_msg((strstr(text, part) != NULL) == wanted, "%s:%d: \"%.*s\" is %s in:\n%.*s", file,
                  line, SHOWN, part, wanted ? "not" : "unwanted", SHOWN, text);
}

void support_status(struct run run, int wanted, const char *file, int line)
{
    ck_assert_msg(run.status == wanted, "%s:%d: the status is %d, not %d:\n%.*s%.*s", file, line,
                  run.status, wanted, SHOWN, run.out, SHOWN, run.err);
}

const char *source_path(const char *relative)
{
    return formatted("%s/%s", SOURCE_FOLDER, relative);
}

const char *built_path(const char *relative)
{
    return formatted("%s/%s", BUILD_FOLDER, relative);
}

void share_tables(void)
{
    setenv("XDG_CACHE_HOME", built_path("tests/cache"), 1);
}

void write_file(const char *path, const char *text)
{
    FILE *stream = fopen(path, "w");
    ck_assert_msg(stream && fputs(text, stream) >= 0 && fclose(stream) == 0, "cannot write %s",
                  path);
}

const char *read_back(FILE *stream)
{
    ck_assert_int_eq(fseek(stream, 0, SEEK_END), 0);
    const size_t length = (size_t)ftell(stream);
    char *text = new_text(length);
    rewind(stream);
    ck_assert_uint_eq(fread(text, 1, length, stream), length);
    fclose(stream);
    return text;
}

const char *read_file(const char *path)
{
    FILE *stream = fopen(path, "r");
    ck_assert_msg(stream, "cannot open %s", path);
    return read_back(stream);
}

struct run run_program(const char *input, const char *const *words)
{
    FILE *streams[] = {tmpfile(), tmpfile(), tmpfile()};
    ck_assert(streams[STDIN_FILENO] && streams[STDOUT_FILENO] && streams[STDERR_FILENO]);
    fputs(input ? input : "", streams[STDIN_FILENO]);
    rewind(streams[STDIN_FILENO]);

    const pid_t child = fork();
    if (child == 0) {
        for (int i = STDIN_FILENO; i <= STDERR_FILENO; i++)
            dup2(fileno(streams[i]), i);
        execvp(words[0], (char *const *)words);
        _exit(NOT_STARTED);
    }
    int status = 0;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    fclose(streams[STDIN_FILENO]);
    const struct run run = {
        .status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status),
        .out = read_back(streams[STDOUT_FILENO]),
        .err = read_back(streams[STDERR_FILENO]),
    };
    /* A sanitizer exits with 1, which many tests expect. */
    assert_lacks(run.err, "Sanitizer");
    assert_lacks(run.err, "runtime error:");
    return run;
}
