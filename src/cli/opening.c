/* `backrank opening`. */
#include "view/opening.h"
#include "base/json.h"
#include "cli/reading.h"
#include "core/notation.h"
#include "opening/book.h"

static void print_json(const struct line *line)
{
    const struct book book = book_built_in(line->game);
    struct book_moves list;
    book_list(&book, line_position(line), &list);
    struct json json = json_begin(stdout);
    opening_add_title(&json, "name", line);
    json_open_array(&json, "book");
    for (int i = 0; i < list.count; i++) {
        json_open_object(&json, NULL);
        json_string(&json, "move", move_name(line->game, list.moves[i].move).text);
        json_integer(&json, "score", list.moves[i].score);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_end(&json);
}

static bool read_line(const struct cli *cli, struct line *line, struct error *error)
{
    const struct game *game = NULL;
    struct position start;
    return cli_read_line(cli, line, error) &&
           (line->game ||
            (cli_position(cli, &game, &start, error) && line_begin(line, game, &start)));
}

static enum status run_opening(const struct cli *cli)
{
    const struct surface surface = {.out = stdout,
                                    .colour = cli->colour,
                                    .columns = SCREEN_COLUMNS,
                                    .prose_columns = SCREEN_COLUMNS};
    struct line line = {0};
    struct error error;
    const bool read = read_line(cli, &line, &error);
    if (read && options_has(&cli->options, "json"))
        print_json(&line);
    else if (read)
        opening_print(&surface, &line);
    line_free(&line);
    return read ? STATUS_OK : cli_fail(cli, &error);
}

static const struct option_spec options[] = {
    {.name = "after", .value = "MOVES", .help = "played from the start, or from --position"},
    OPTION_POSITION,
    OPTION_JSON,
    {0},
};

const struct command opening_command = {
    .name = "opening",
    .summary = "Name an opening, and show the book's moves",
    .details = "The book's moves come best first, each with its score for the side to move.\n",
    .options = options,
    .run = run_opening,
};
