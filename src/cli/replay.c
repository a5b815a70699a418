/* `backrank replay`. */
#include "cli/batch.h"
#include "cli/open_prompt.h"
#include "cli/reading.h"
#include "view/board.h"
#include "view/scoresheet.h"

#include <string.h>
#include <unistd.h>

struct replay_request {
    struct game_source source; /* the first game */
    size_t last;
    int ply;
};

static bool read_request(const struct cli *cli, struct replay_request *request, struct error *error)
{
    *request = (struct replay_request){.source = {.path = cli->options.operands[0], .number = 1},
                                       .last = 1};
    return cli_number_range(cli, &request->source.number, &request->last, error) &&
           options_int(&cli->options, "ply", 0, RECORD_MAX_PLIES, &request->ply, error) &&
           batch_read_options(cli, &request->source.options, error);
}

static enum status set_up(const struct cli *cli, struct repl *repl)
{
    struct replay_request request;
    struct error error;
    if (!read_request(cli, &request, &error))
        return cli_fail(cli, &error);
    if (!repl_replay(repl, &request.source, request.ply, &error))
        return cli_refuse_file(request.source.path, &error);
    return STATUS_OK;
}

static void print_ply(const struct cli *cli, const struct record *record, const struct line *line,
                      const struct node *node)
{
    const struct line_step *step = &line->steps[node->ply];
    struct board_view view = {.colour = cli->colour};
    putchar('\n');
    scoresheet_print_notes(stdout, record, node, 0);
    if (node->ply > 0)
        board_mark_played(view.marks, line->game, &step[-1].position, step->move);
    board_draw(stdout, line->game, &step->position, &view);
}

static bool print_moves(const struct cli *cli, struct reading *reading, int ply,
                        struct error *error)
{
    struct session session;
    session_adopt(&session, reading_take(reading));
    const struct sentence ending = session_ending(&session);
    const bool found = session_visit_ply(&session, ply, error);
    for (const struct node *node = session.cursor; found && node; node = node->next)
        print_ply(cli, &session.record, &reading->main_line, node);
    if (found && !sentence_is_empty(&ending) && reading->status == READING_LEGAL)
        printf("\n%s.\n", ending.text);
    session_free(&session);
    return found;
}

/* A game with a refused move is shown as far as that move. */
static enum status print_game(const struct cli *cli, const struct replay_request *request,
                              struct reading *reading)
{
    struct error error;
    for (size_t i = 0; i < reading->warnings.count; i++) {
        error = fault_describe(&reading->warnings.faults[i]);
        cli_warning(request->source.path, &error);
    }
    if (reading->status != READING_UNREADABLE) {
        cli_print_heading(cli, reading);
        if (!print_moves(cli, reading, request->ply, &error))
            return cli_refuse_file(request->source.path, &error);
    }
    return reading_accept(reading, &error) ? STATUS_OK
                                           : cli_refuse_file(request->source.path, &error);
}

static enum status print_games(const struct cli *cli, const struct replay_request *request)
{
    const char *path = request->source.path;
    struct error error;
    struct reader *reader = reader_open(path, &request->source.options, &error);
    struct reading *reading = reader ? reader_seek(reader, request->source.number, &error) : NULL;
    enum status status = reading ? STATUS_OK : cli_refuse_file(path, &error);
    for (; reading && reading->number <= request->last; reading = reader_next(reader)) {
        if (reading->number > request->source.number)
            putchar('\n');
        const enum status outcome = print_game(cli, request, reading);
        status = outcome > status ? outcome : status;
    }
    if (reading && !options_has(&cli->options, "number")) {
        error_set(&error, "more-games", "only the first game is shown; --number chooses others");
        cli_warning(path, &error);
    } else if (!reading && status == STATUS_OK && reader_failed(reader, &error)) {
        status = cli_refuse_file(path, &error);
    }
    reader_close(reader);
    return status;
}

static enum status run(const struct cli *cli)
{
    struct replay_request request;
    struct error error;
    if (!read_request(cli, &request, &error))
        return cli_fail(cli, &error);
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && strcmp(request.source.path, "-") != 0)
        return open_prompt(cli, set_up);
    return print_games(cli, &request);
}

static const struct option_spec options[] = {
    {.name = "number", .value = "N", .help = "the game, from 1, or a range to print: 10-20"},
    {.name = "ply", .value = "N", .help = "begin after this many plies"},
    OPTION_FROM,
    OPTION_DISPLAY,
    {0},
};

const struct command replay_command = {
    .name = "replay",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Step through a recorded game",
    .details = "On a terminal it opens the prompt on the game, with no computer opponent: Enter\n"
               "steps forward. Otherwise it prints each move of the main line with its board.\n",
    .options = options,
    .run = run,
};
