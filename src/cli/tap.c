#include "cli/tap.h"

#include "base/source.h"
#include "base/text.h"
#include "cli/cli.h"
#include "core/notation.h"
#include "view/board.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A bare # would begin a directive, and "# TODO" would turn a failure into a pass. */
static void print_point(size_t *count, const char *status, const char *name)
{
    const struct safe_text safe = text_safe(name);
    printf("%s %zu - ", status, ++*count);
    for (const char *letter = safe.text; *letter != '\0'; letter++) {
        if (*letter == '#' || *letter == '\\')
            putchar('\\');
        putchar(*letter);
    }
}

void tap_pass(size_t *count, const char *name)
{
    print_point(count, "ok", name);
    putchar('\n');
}

void tap_skip(size_t *count, const char *name, const char *why)
{
    print_point(count, "ok", name);
    printf(" # SKIP %s\n", why);
}

static void write_field(FILE *stream, const char *label, const char *text)
{
    if (text[0] != '\0')
        fprintf(stream, "  %-11s %s\n", label, text);
}

static void write_failure(FILE *stream, const char *path, const struct game *game,
                          const struct failure *failure)
{
    const struct error *error = &failure->error;
    fputs(path && !source_error_names_file(error) ? text_safe(path).text : "backrank", stream);
    if (error->line > 0)
        fprintf(stream, ":%zu:%zu", error->line, error->column > 0 ? error->column : 1);
    fprintf(stream, ": error: %s\n", error->message);
    write_field(stream, "expected:", failure->expected.text);
    write_field(stream, "found:", failure->found.text);
    write_field(stream,
                error_is(error, "refuted") ? "refutation:" : "best play:", failure->play.text);
    if (failure->has_position) {
        write_field(stream, "position:", position_name(game, &failure->position).text);
        board_draw(stream, game, &failure->position, &(struct board_view){.small = true});
    }
}

void tap_fail(size_t *count, const char *name, const char *path, const struct game *game,
              const struct failure *failure)
{
    print_point(count, "not ok", name);
    putchar('\n');
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream) {
        write_failure(stream, path, game, failure);
        fclose(stream);
    }
    char *rest = NULL;
    for (const char *line = text ? strtok_r(text, "\n", &rest) : NULL; line;
         line = strtok_r(NULL, "\n", &rest))
        printf("# %s\n", line);
    free(text);
    /* A harness hides the comments, but passes standard error on. */
    if (!isatty(STDOUT_FILENO)) {
        fflush(stdout);
        cli_error(path, &failure->error);
    }
}

void tap_end(size_t count)
{
    printf("1..%zu\n", count);
}
