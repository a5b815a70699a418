#include "cli/cli.h"

#include "arena/bot.h"
#include "base/memory.h"
#include "base/source.h"
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "games/games.h"
#include "record/document.h"
#include "repl/repl.h"
#include "view/style.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Errors */

static void diagnose(const char *file, const char *kind, const struct error *error)
{
    /* Where both streams go to one place, keep them in order. */
    fflush(stdout);
    const struct safe_text name = text_safe(file ? file : "backrank");
    if (file && error->line && error->column)
        fprintf(stderr, "%s:%zu:%zu: %s: %s\n", name.text, error->line, error->column, kind,
                error->message);
    else if (file && error->line)
        fprintf(stderr, "%s:%zu: %s: %s\n", name.text, error->line, kind, error->message);
    else
        fprintf(stderr, "%s: %s: %s\n", name.text, kind, error->message);
}

void cli_error(const char *file, const struct error *error)
{
    diagnose(source_error_names_file(error) ? NULL : file, "error", error);
}

void cli_warning(const char *file, const struct error *warning)
{
    diagnose(file, "warning", warning);
}

enum status cli_fail(const struct cli *cli, const struct error *error)
{
    cli_error(NULL, error);
    if (error_is(error, "usage")) {
        const bool named = cli->command && cli->command != &resume_command;
        fprintf(stderr, "Try 'backrank %s%s--help'.\n", named ? cli->command->name : "",
                named ? " " : "");
    }
    return error_is(error, "bad-position") || error_is(error, "other-game") ? STATUS_BAD_INPUT
                                                                            : STATUS_FAILED;
}

enum status cli_usage(const struct cli *cli, const char *format, ...)
{
    struct error error;
    va_list arguments;
    va_start(arguments, format);
    error_set_list(&error, "usage", format, arguments);
    va_end(arguments);
    return cli_fail(cli, &error);
}

enum status cli_file_status(const struct error *error)
{
    const bool unread = error_is(error, "cannot-read") || error_is(error, "no-memory");
    return unread ? STATUS_FAILED : STATUS_BAD_INPUT;
}

enum status cli_refuse_file(const char *path, const struct error *error)
{
    cli_error(path, error);
    return cli_file_status(error);
}

enum status cli_refuse_game_or_file(const char *operand, const struct error *error)
{
    struct error refusal = *error;
    struct nearest nearest = {.typed = operand};
    games_offer(&nearest);
    if (nearest.best && error_is(error, "cannot-read"))
        error_append(&refusal, "; did you mean the game '%s'?", nearest.best);
    return cli_refuse_file(operand, &refusal);
}

/* Games, positions, ranges and moves on the command line */

bool cli_parse_game(const char *text, const struct game **game, struct error *error)
{
    *game = games_find(text);
    if (*game)
        return true;
    error_set(error, "usage", "'%s' is not a game; choose ", text);
    games_append_names(error, "", "");
    return false;
}

static bool read_position(const char *text, const struct game **game, struct position *position,
                          struct error *error)
{
    const struct game *fitting = games_for_position(text);
    if (*game && fitting && fitting != *game)
        return error_set(error, "bad-position", "that is a position of %s, not of %s",
                         fitting->name, (*game)->name);
    if (!*game)
        *game = fitting;
    if (*game)
        return (*game)->notation.read_position(text, position, error);
    error_set(error, "bad-position", "'%.80s' is not a position; write one like ", text);
    for (int i = 0; i < GAME_COUNT; i++)
        error_append(error, "%s'%s'", words_joint(i, GAME_COUNT, " or "),
                     position_name(games_at(i), &games_at(i)->rules.start).text);
    return false;
}

/* Without a game, takes the first that has a board of this size. */
static bool read_size(const char *text, const struct game **game, struct position *position,
                      struct error *error)
{
    int files = 0;
    int ranks = 0;
    if (!words_size(text, &files, &ranks, error))
        return false;
    if (*game)
        return (*game)->rules.start_sized(files, ranks, position, error);
    for (int i = 0; i < GAME_COUNT; i++) {
        struct error later;
        *game = games_at(i);
        if ((*game)->rules.start_sized(files, ranks, position, i == 0 ? error : &later))
            return true;
    }
    return false;
}

bool cli_number_range(const struct cli *cli, size_t *first, size_t *last, struct error *error)
{
    const char *text = options_text(&cli->options, "number");
    if (!text)
        return true;
    int low = 0;
    int high = 0;
    if (!words_range(text, INT_MAX, &low, &high))
        return error_set(error, "usage",
                         "--number: write a game's number from 1, or a range like 10-20");
    *first = (size_t)low;
    *last = (size_t)high;
    return true;
}

static const char *shift_operand(struct options *options)
{
    options->operand_count--;
    return *options->operands++;
}

/* Among operands of other kinds, such as players, a file shows by its ending or by being spare. */
static bool begins_with_file(const struct cli *cli)
{
    const char *word = cli->options.operands[0];
    const int most = cli->command->max_operands;
    const bool spare = cli->options.operand_count > most;
    return most == 0 || (format_of_ending(word) != FORMAT_UNKNOWN && !bot_command(word)) ||
           (spare && (strcmp(word, "-") == 0 || access(word, F_OK) == 0));
}

bool cli_take_start(struct cli *cli, struct error *error)
{
    struct options *options = &cli->options;
    const bool searches = cli->command->start == START_IS_SEARCHED;
    if (cli->command->start == START_IS_UNUSED || options->operand_count == 0)
        return true;
    const struct game *named = games_find(options->operands[0]);
    if (named && !(searches && access(options->operands[0], F_OK) == 0)) {
        if (cli->game && cli->game != named)
            return error_set(error, "usage", "--game %s contradicts %s", cli->game->name,
                             named->name);
        cli->game = named;
        shift_operand(options);
    }
    if (options->operand_count == 0)
        return true;
    if (!searches && begins_with_file(cli))
        cli->file = shift_operand(options);
    if (searches && (options_has(options, "number") || options_has(options, "ply")))
        cli->file = options->operands[0];
    return !(searches && cli->file && strcmp(cli->file, "-") == 0) ||
           error_set(error, "usage", "--number and --ply need a file, which is read twice");
}

bool cli_has_start(const struct cli *cli)
{
    static const char *const names[] = {"position", "size", "number", "ply", "after"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (options_has(&cli->options, names[i]))
            return true;
    return cli->file != NULL;
}

static bool read_recorded_line(const struct cli *cli, int number, int ply, struct line *line,
                               struct error *error)
{
    const struct reader_options options = {.game = cli->game,
                                           .encoding = cli->encoding,
                                           .main_line_only = true,
                                           .schema = &document_schema};
    struct reader *reader = reader_open(cli->file, &options, error);
    const struct reading *reading = reader ? reader_seek(reader, (size_t)number, error) : NULL;
    const bool read = reading && reading_accept(reading, error) &&
                      (ply <= reading->main_line.plies ||
                       error_set(error, "no-ply", "there is no ply %d: the game has %d", ply,
                                 reading->main_line.plies));
    if (read)
        line_copy(line, &reading->main_line);
    if (read && ply >= 0)
        line_rewind(line, ply);
    reader_close(reader);
    return read;
}

enum status cli_read_start(const struct cli *cli, struct line *line)
{
    const struct options *options = &cli->options;
    const char *text = options_text(options, "position");
    const char *size = options_text(options, "size");
    struct error error;
    int number = 1;
    int ply = -1;
    if (text && size)
        return cli_usage(cli, "a position gives its own size; leave out --size");
    if (cli->file && (text || size))
        return cli_usage(cli, FILE_GIVES_START);
    if (!cli->file && (options_has(options, "number") || options_has(options, "ply")))
        return cli_usage(cli, "--number and --ply go with a FILE");
    if (!options_int(options, "number", 1, INT_MAX, &number, &error) ||
        !options_int(options, "ply", 0, RECORD_MAX_PLIES, &ply, &error))
        return cli_fail(cli, &error);
    if (cli->file && !read_recorded_line(cli, number, ply, line, &error))
        return cli_refuse_game_or_file(cli->file, &error);
    const struct game *game = cli->game;
    struct position position;
    if ((text && !read_position(text, &game, &position, &error)) ||
        (size && !read_size(size, &game, &position, &error) && !options_blame("size", &error)))
        return cli_fail(cli, &error);
    if (text || size)
        line_begin(line, game, &position);
    return STATUS_OK;
}

/* Reads the moves as a file's would be read, so that a line can be pasted from one. */
static bool add_moves(const struct game *game, const char *moves, struct line *line,
                      struct error *error)
{
    const struct position_name start =
        line->game ? position_name(line->game, line_position(line)) : (struct position_name){""};
    struct buffer text = {0};
    buffer_add(&text, start.text, strlen(start.text));
    buffer_add(&text, " | ", strlen(" | "));
    buffer_add(&text, moves, strlen(moves));
    for (char *end = text.bytes; (end = strpbrk(end, "\r\n")) != NULL;)
        *end = ' ';
    const struct reader_options options = {.game = line->game ? line->game : game, .referee = true};
    struct reader *reader = reader_open_memory(buffer_text(&text), text.length, &options, error);
    const struct reading *reading = reader != NULL ? reader_seek(reader, 1, error) : NULL;
    bool read = reading != NULL && reading_accept(reading, error);
    if (read && !line->game)
        line_begin(line, reading->record.game, &reading->record.start);
    read = read && (position_equal(line_position(line), &reading->record.start) ||
                    error_set(error, "not-your-piece", "it is %s's turn",
                              side_title(line_position(line)->turn)));
    for (int ply = 1; read && ply <= reading->main_line.plies; ply++)
        line_play(line, reading->main_line.steps[ply].move);
    reader_close(reader);
    buffer_free(&text);
    return read;
}

enum status cli_read_after(const struct cli *cli, struct line *line)
{
    const char *moves = options_text(&cli->options, "after");
    struct error cause;
    struct error error;
    if (!moves || *text_skip_spaces(moves) == '\0' || add_moves(cli->game, moves, line, &cause))
        return STATUS_OK;
    error_set(&error, "bad-position", "--after: %s", cause.message);
    return cli_fail(cli, &error);
}

enum status cli_read_line(const struct cli *cli, struct line *line)
{
    const enum status status = cli_read_start(cli, line);
    return status == STATUS_OK ? cli_read_after(cli, line) : status;
}

bool cli_default_line(const struct cli *cli, struct line *line, struct error *error)
{
    if (!line->game && cli->game)
        line_begin(line, cli->game, &cli->game->rules.start);
    if (line->game)
        return true;
    error_set(error, "usage", "say which game, with ");
    games_append_names(error, "--game ", "");
    return false;
}

/* Output, the prompt and Ctrl-C */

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

enum status cli_open_prompt(const struct cli *cli, prompt_setup *set_up)
{
    const bool terminal = isatty(STDIN_FILENO);
    const char *color = options_text(&cli->options, "color");
    const struct repl_options options = {
        .script = terminal ? NULL : stdin,
        .out = stdout,
        .diagnostics = stderr,
        .colour = cli->colour && (terminal || (color && strcasecmp(color, "auto") != 0)),
        .keep_going = options_has(&cli->options, "keep-going"),
        .seed = cli->seed,
    };
    struct error error;
    int display = -1;
    if (!options_choice(&cli->options, "display", &display, &error))
        return cli_fail(cli, &error);
    struct repl *repl = repl_new(&options);
    if (display >= 0)
        repl_midend(repl)->settings.display = (enum display)display;
    enum status status = set_up(cli, repl);
    if (status == STATUS_OK && !repl_run(repl))
        status = STATUS_BAD_INPUT;
    repl_free(repl);
    return status;
}

void cli_close_endgames(struct endgames *tables)
{
    struct error warning;
    while (endgames_take_warning(tables, &warning))
        cli_warning(NULL, &warning);
    endgames_close(tables);
}

struct surface cli_surface(const struct cli *cli)
{
    return (struct surface){.out = stdout,
                            .colour = cli->colour,
                            .columns = SCREEN_COLUMNS,
                            .prose_columns = SCREEN_COLUMNS};
}

FILE *cli_progress_stream(void)
{
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0) ? stderr : NULL;
}

static atomic_bool interrupted;

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    interrupted = true;
}

atomic_bool *cli_catch_interrupt(void)
{
    const struct sigaction action = {.sa_handler = note_interrupt,
                                     .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &interrupted;
}
