#include "cli/reading.h"

#include "base/buffer.h"
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "view/style.h"

#include <string.h>

bool cli_read_range(const char *text, int most, int *low, int *high)
{
    const char *dash = strchr(text, '-');
    struct word start;
    struct error error;
    snprintf(start.text, sizeof start.text, "%.*s", (int)strcspn(text, "-"), text);
    return words_int(start.text, 1, most, low, &error) &&
           words_int(dash ? dash + 1 : text, *low, most, high, &error);
}

bool cli_number_range(const struct cli *cli, size_t *first, size_t *last, struct error *error)
{
    const char *text = options_text(&cli->options, "number");
    if (!text)
        return true;
    int low = 0;
    int high = 0;
    if (!cli_read_range(text, INT_MAX, &low, &high))
        return error_set(error, "usage",
                         "--number: write a game's number from 1, or a range like 10-20");
    *first = (size_t)low;
    *last = (size_t)high;
    return true;
}

/* Reads the moves as a file's would be read, so that a line can be pasted from one. */
static bool read_moves(const struct game *game, const char *position, const char *moves,
                       struct line *line, struct error *error)
{
    struct buffer text = {0};
    buffer_add(&text, position, strlen(position));
    buffer_add(&text, " | ", strlen(" | "));
    buffer_add(&text, moves, strlen(moves));
    for (char *end = text.bytes; end != NULL && (end = strpbrk(end, "\r\n")) != NULL;)
        *end = ' ';
    const struct reader_options options = {.game = game, .referee = true};
    struct reader *reader = reader_open_memory(buffer_text(&text), text.length, &options, error);
    const struct reading *reading = reader != NULL ? reader_seek(reader, 1, error) : NULL;
    const bool read =
        reading != NULL && reading_accept(reading, error) && line_copy(line, &reading->main_line);
    reader_close(reader);
    buffer_free(&text);
    return read;
}

bool cli_read_line(const struct cli *cli, struct line *line, struct error *error)
{
    const char *moves = options_text(&cli->options, "after");
    const struct game *game = cli->game;
    struct position_name start = {""};
    struct position position;
    if (options_has(&cli->options, "position")) {
        if (!cli_position(cli, &game, &position, error))
            return false;
        start = position_name(game, &position);
    } else if (moves == NULL || *text_skip_spaces(moves) == '\0') {
        return true;
    }
    if (read_moves(game, start.text, moves != NULL ? moves : "", line, error))
        return true;
    const struct error cause = *error;
    return error_set(error, "bad-position", "--after: %s", cause.message);
}

void cli_print_heading(const struct cli *cli, const struct reading *reading)
{
    const struct record *record = &reading->record;
    const enum side first = record->game->rules.start.turn;
    const char *event = record_tag(record, "Event");
    struct error heading;
    error_set(&heading, "", "Game %zu: %s", reading->number, record->game->title);
    for (int i = 0; i < SIDES; i++) {
        const enum side side = i == 0 ? first : side_other(first);
        if (record->players[side])
            error_append(&heading, ", %s (%s)", record->players[side], side_title(side));
    }
    if (event)
        error_append(&heading, ", %s", event);
    style_print(stdout, cli->colour, STYLE_STRONG, 0, heading.message);
}
