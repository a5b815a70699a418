#include "cli/open_prompt.h"
#include "games/games.h"
#include "practice/theme.h"
#include "repl/mending.h"
#include "session/puzzle_listing.h"
#include "view/style.h"

#include <string.h>
#include <unistd.h>

/* Whether an operand that is no game or file is to be found among the built-in puzzles' names. */
static bool is_puzzle_name(const char *operand)
{
    bool found = strcmp(operand, MENDING_WORD) == 0;
    for (int i = 0; i < GAME_COUNT && !found; i++) {
        struct puzzle_set set = {0};
        found = puzzle_set_collect(&set, games_at(i), &(struct error){0}) &&
                puzzle_set_has_name(&set, operand);
        puzzle_set_free(&set);
    }
    return found;
}

static bool read_request(const struct cli *cli, struct puzzle_request *request, struct error *error)
{
    const struct options *given = &cli->options;
    const char *first = given->operand_count > 0 ? given->operands[0] : NULL;
    *request =
        (struct puzzle_request){.game = cli->game,
                                .encoding = cli->encoding,
                                .theme = options_text(given, "theme"),
                                .name = given->operand_count > 1 ? given->operands[1] : NULL};
    if (first && games_find(first))
        request->game = games_find(first);
    else if (first && !request->name && access(first, F_OK) != 0 && is_puzzle_name(first))
        request->name = first;
    else
        request->path = first;
    int number = 0;
    if (!options_int(given, "difficulty", 1, MAX_DIFFICULTY, &request->difficulty, error) ||
        !options_int(given, "number", 1, INT_MAX, &number, error))
        return false;
    request->number = (size_t)number;
    if (request->name && (request->theme || request->difficulty > 0 || number > 0))
        return error_set(error, "usage", "a puzzle's name goes with no other way of choosing one");
    return true;
}

static enum status refuse(const struct cli *cli, const struct puzzle_request *request,
                          struct error *error)
{
    if (!request->path || error_is(error, "usage"))
        return cli_fail(cli, error);
    enum theme theme;
    if (error_is(error, "cannot-read") && theme_parse(request->path, &theme))
        error_append(error, "; did you mean --theme %s?", theme_name(theme));
    return cli_refuse_game_or_file(request->path, error);
}

static enum status set_up(const struct cli *cli, struct repl *repl)
{
    struct puzzle_request request;
    struct error error;
    if (!read_request(cli, &request, &error))
        return cli_fail(cli, &error);
    if (request.name && strcmp(request.name, MENDING_WORD) == 0)
        return repl_pose_lapse(repl, request.game, &error) ? STATUS_OK
                                                           : cli_refuse_file(NULL, &error);
    return repl_pose_puzzles(repl, &request, &error) ? STATUS_OK : refuse(cli, &request, &error);
}

/* Lists the request's set, if any of it passes the filter. `sets` counts those that are listed. */
static bool list_set(const struct cli *cli, const struct puzzle_request *request, int *sets,
                     struct error *error)
{
    struct puzzle_queue queue;
    struct puzzle_filter filter;
    const bool good = puzzle_queue_open(&queue, request, true, error) &&
                      puzzle_queue_filter(&queue, request, &filter, error);
    if (queue.left_out.code)
        cli_warning(request->path, &queue.left_out);
    if (good && queue.unsaved.code && *sets == 0)
        cli_warning(NULL, &queue.unsaved);
    if (good && options_has(&cli->options, "json")) {
        puzzle_listing_print_json(stdout, &queue, &filter);
    } else if (good) {
        fputs(*sets > 0 ? "\n" : "", stdout);
        puzzle_listing_print(stdout, SCREEN_COLUMNS, &queue, &filter);
    }
    *sets += good;
    puzzle_queue_free(&queue);
    return good;
}

static enum status list(const struct cli *cli)
{
    struct puzzle_request request;
    struct error error;
    if (!read_request(cli, &request, &error))
        return cli_fail(cli, &error);
    if (request.name || request.number > 0) {
        error_set(&error, "usage", "--list takes no puzzle's name or number");
        return cli_fail(cli, &error);
    }
    int sets = 0;
    const bool every_game = !request.game && !request.path;
    for (int i = 0; i < (every_game ? GAME_COUNT : 1); i++) {
        request.game = every_game ? games_at(i) : request.game;
        if (!list_set(cli, &request, &sets, &error) && !error_is(&error, "usage"))
            return refuse(cli, &request, &error);
    }
    return sets > 0 ? STATUS_OK : cli_fail(cli, &error);
}

static enum status run(const struct cli *cli)
{
    if (options_has(&cli->options, "list"))
        return list(cli);
    if (!options_has(&cli->options, "json"))
        return open_prompt(cli, set_up);
    struct error error;
    error_set(&error, "usage", "--json goes with --list");
    return cli_fail(cli, &error);
}

static const struct option_spec options[] = {
    {.name = "theme", .value = "NAME", .help = "only puzzles with this theme"},
    {.name = "difficulty", .value = "N", .help = "only puzzles of this difficulty, from 1 to 5"},
    {.name = "number", .value = "N", .help = "begin with this puzzle"},
    {.name = "list", .help = "list the puzzles, and mark those that you have solved"},
    OPTION_JSON,
    OPTION_ENCODING,
    OPTION_DISPLAY,
    OPTION_KEEP_GOING,
    {0},
};

const struct command puzzle_command = {
    .name = "puzzle",
    .operands = "[GAME|FILE] [NAME]",
    .max_operands = 2,
    .summary = "Solve puzzles: the built-in ones, or a file's",
    .details = "Any move that keeps the goal is accepted, and a wrong one is refuted. Backrank\n"
               "remembers what you solved and fits the next puzzle to it. Your saved game is\n"
               "left as it is. A file may hold YAML puzzles or PDN problems. NAME is a\n"
               "puzzle to begin with, and any part of it will do that fits no other. The NAME\n"
               "'mine' poses the mistakes that 'review' found in your games at the prompt.\n"
               "\n"
               "The themes are defence, sacrifice, exchange, tempo and endgame; in Breakthrough\n"
               "also runner and wing; and in checkers shot, block and crowning.\n",
    .options = options,
    .run = run,
};
