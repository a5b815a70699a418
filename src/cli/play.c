/* The commands that open a game: `play` and `replay`. */
#include "cli/batch.h"
#include "cli/bots.h"
#include "games/games.h"
#include "repl/repl.h"
#include "view/board.h"
#include "view/scoresheet.h"

#include <string.h>
#include <unistd.h>

/* `backrank play`, and `backrank` alone */

/* The set-up that the options ask for, read before anything is changed. */
struct play_request {
    enum level level;
    double seconds;
    struct player bot; /* with no command where there is none */
    struct time_control clock;
};

static bool read_bot(const struct options *options, struct player *bot, struct error *error)
{
    const char *opponent = options_text(options, "opponent");
    if (opponent && !bot_command(opponent))
        return error_set(error, "usage", "--opponent needs " BOT_PREFIX "COMMAND, not '%s'",
                         opponent);
    if (opponent && (options_has(options, "level") || options_has(options, "friend")))
        return error_set(error, "usage", "--opponent cannot go with --level or --friend");
    return (!opponent || player_parse(opponent, bot, error)) &&
           bot_options_read(options, bot, 1, error);
}

static bool seat_bot(const struct player *bot, struct midend *midend, struct error *error)
{
    if (!midend->has_game)
        return error_set(error, "usage", "--opponent needs a GAME or a FILE");
    if (!midend_seat_bot(midend, bot, error))
        return false;
    bot_options_check(bot, midend_bot(midend));
    return true;
}

static bool read_play_request(const struct cli *cli, struct play_request *request,
                              struct error *error)
{
    const char *level = options_text(&cli->options, "level");
    if (level && !level_parse_or_auto(level, &request->level))
        return error_set(error, "usage", "--level: choose auto, " LEVEL_CHOICES);
    const char *clock = options_text(&cli->options, "clock");
    if (clock && !time_control_parse_or_off(clock, &request->clock, error))
        return error_set(error, "usage",
                         "--clock: '%.40s' is not a clock such as 5m+3s, 10m or off", clock);
    return options_time(&cli->options, "time", &request->seconds, error) &&
           read_bot(&cli->options, &request->bot, error);
}

/* Asking for a level or a side is asking for the computer, unless --friend is there too. */
static bool apply_request(const struct cli *cli, const struct play_request *request,
                          struct midend *midend, struct error *error)
{
    const bool level = options_has(&cli->options, "level");
    const bool friend = options_has(&cli->options, "friend");
    const char *side_text = options_text(&cli->options, "side");
    if (options_has(&cli->options, "time"))
        midend->settings.seconds = request->seconds;
    if (options_has(&cli->options, "clock"))
        session_set_clock(&midend->game, request->clock);
    if (level)
        midend_set_level(midend, request->level);
    if (side_text) {
        enum side side = SIDE_WHITE;
        if (!game_parse_side(session_game(&midend->game), side_text, &side))
            return error_set(error, "usage", "--side: choose white or black");
        midend_set_side(midend, side);
    }
    if (request->bot.command && !seat_bot(&request->bot, midend, error))
        return false;
    if (request->bot.command || friend || level || side_text)
        midend_set_friend(midend, friend);
    return true;
}

/* Plays the moves of the line that the game on the board has yet to come to. */
static enum status catch_up(const struct cli *cli, const struct line *line, struct session *game)
{
    struct error error;
    for (int ply = game->cursor->ply + 1; ply <= line->plies; ply++) {
        session_forgo_rating(game);
        if (!session_play(game, line->steps[ply].move, &error))
            return cli_refuse_file(cli->file, &error);
    }
    return STATUS_OK;
}

static enum status start_game(const struct cli *cli, struct repl *repl)
{
    struct session *game = &repl_midend(repl)->game;
    struct line line = {0};
    struct error error;
    enum status status = cli_read_line(cli, &line);
    if (status == STATUS_OK && !cli_default_line(cli, &line, &error))
        status = cli_fail(cli, &error);
    if (status == STATUS_OK) {
        repl_start(repl, line.game, &line.steps[0].position);
        status = catch_up(cli, &line, game);
    }
    if (status == STATUS_OK && line.plies > 0)
        session_seat(game, game->computer.plays);
    line_free(&line);
    return status;
}

/* In `play --ballot checkers`, the word is the game. */
static enum status start_ballot(const struct cli *cli, struct repl *repl)
{
    const char *text = options_text(&cli->options, "ballot");
    const struct game *game = games_find(text) ? games_find(text) : cli->game;
    struct error error;
    if (cli_has_start(cli))
        error_set(&error, "usage", "--ballot cannot go with a file, --position, --size or --after");
    else if (repl_start_ballot(repl, game, games_find(text) ? "" : text, &error))
        return STATUS_OK;
    return cli_fail(cli, &error);
}

/* Goes to --ply of the game that was loaded, and on by --after. */
static enum status find_place(const struct cli *cli, int ply, struct midend *midend)
{
    struct session *game = &midend->game;
    struct error error;
    if (midend->board != game)
        return cli_usage(cli, "--ply and --after are for games, and not for puzzles or lessons");
    session_visit(game, node_last(game->record.root));
    if (ply >= 0 && !session_visit_ply(game, ply, &error))
        return cli_refuse_file(cli->file, &error);
    struct line line = {0};
    line_copy(&line, &game->line);
    enum status status = cli_read_after(cli, &line);
    if (status == STATUS_OK)
        status = catch_up(cli, &line, game);
    line_free(&line);
    return status;
}

static enum status load_game(const struct cli *cli, struct repl *repl)
{
    const struct options *options = &cli->options;
    struct error error;
    struct game_source source = {.path = cli->file};
    int number = 1;
    int ply = -1;
    if (options_has(options, "position") || options_has(options, "size"))
        return cli_usage(cli, FILE_GIVES_START);
    if (!options_int(options, "number", 1, INT_MAX, &number, &error) ||
        !options_int(options, "ply", 0, RECORD_MAX_PLIES, &ply, &error) ||
        !batch_read_options(cli, &source.options, &error))
        return cli_fail(cli, &error);
    source.number = (size_t)number;
    if (!repl_load(repl, &source, &error))
        return cli_refuse_game_or_file(cli->file, &error);
    return ply >= 0 || options_has(options, "after") ? find_place(cli, ply, repl_midend(repl))
                                                     : STATUS_OK;
}

static enum status choose_game(const struct cli *cli, struct repl *repl)
{
    const bool ballot = options_has(&cli->options, "ballot");
    const bool starts = cli->game || cli_has_start(cli) || ballot;
    struct midend *midend = repl_midend(repl);
    if (!starts)
        repl_resume(repl);
    if (midend->has_game)
        return STATUS_OK;
    /* Unless the last game goes on, the command line alone says who plays whom. */
    midend->settings.friend = false;
    midend->settings.side = SIDE_TO_MOVE;
    if (ballot)
        return start_ballot(cli, repl);
    if (cli->file)
        return load_game(cli, repl);
    return starts ? start_game(cli, repl) : STATUS_OK;
}

static bool note_kind(int number, const struct session *session, time_t played, void *game)
{
    (void)number;
    (void)played;
    *(const struct game **)game = session_game(session);
    return false;
}

/* Starts the game that the options ask for, or else one of the last game's kind. */
static enum status start_game_to_share(const struct cli *cli, struct repl *repl)
{
    struct cli fresh = *cli;
    fresh.file = NULL;
    if (!fresh.game && !cli_has_start(&fresh)) {
        fresh.game = games_at(0);
        saved_games_browse(repl_midend(repl)->saved, note_kind, (void *)&fresh.game);
    }
    return start_game(&fresh, repl);
}

/* A game is started only where there is neither a file nor the player's copy of one. */
static enum status share_game(const struct cli *cli, struct repl *repl)
{
    static const char *const others[] = {"level", "opponent", "clock", "ballot", "number", "ply"};
    const char *side_text = options_text(&cli->options, "side");
    enum side side = SIDE_WHITE;
    struct error error;
    if (!cli->file)
        return cli_usage(cli, "--share needs a FILE; --game names the game of a new one");
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (options_has(&cli->options, others[i]))
            return cli_usage(cli, "--share cannot go with --%s", others[i]);
    if (side_text && !game_parse_side(cli->game ? cli->game : games_at(0), side_text, &side))
        return cli_usage(cli, "--side: choose white or black");
    const int asked = side_text ? (int)side : SIDE_TO_MOVE;
    if (repl_share(repl, cli->file, asked, &error))
        return STATUS_OK;
    if (!error_is(&error, "no-file"))
        return cli_fail(cli, &error);
    const enum status status = start_game_to_share(cli, repl);
    return status != STATUS_OK || repl_share(repl, cli->file, asked, &error)
               ? status
               : cli_fail(cli, &error);
}

static enum status set_up_play(const struct cli *cli, struct repl *repl)
{
    struct error error;
    struct play_request request = {0};
    if (!read_play_request(cli, &request, &error))
        return cli_fail(cli, &error);
    if (options_has(&cli->options, "share"))
        return share_game(cli, repl);
    const enum status status = choose_game(cli, repl);
    if (status == STATUS_OK && !apply_request(cli, &request, repl_midend(repl), &error))
        return cli_fail(cli, &error);
    return status;
}

static enum status run_play(const struct cli *cli)
{
    return cli_open_prompt(cli, set_up_play);
}

static const struct option_spec play_options[] = {
    {.name = "level", .value = "LEVEL", .help = "easy, medium, hard, expert, 1 to 20, or auto"},
    {.name = "side", .value = "white|black", .help = "your side; otherwise you move first"},
    {.name = "friend", .help = "two people play"},
    {.name = "share", .help = "play a friend who is elsewhere, through the FILE"},
    {.name = "opponent", .value = "uci:COMMAND", .help = "play this bot, in place of a level"},
    OPTION_BOT_OPTION,
    OPTIONS_OF_LINE,
    {.name = "ballot",
     .value = "[NUMBER|NAME]",
     .help = "start from a three-move opening, drawn by lot if none is named",
     .implied = ""},
    {.name = "time",
     .value = "TIME",
     .help = "for a move of the expert or a bot, and for a hint (1s)"},
    {.name = "clock", .value = "CLOCK", .help = "each side's time and increment, as 5m+3s, or off"},
    OPTION_FROM,
    OPTION_DISPLAY,
    OPTION_KEEP_GOING,
    {0},
};

const struct command play_command = {
    .name = "play",
    .start = START_IS_OPTIONAL,
    .summary = "Play against the computer or a friend",
    .details = "Starts a new game, or plays on from one in a file. With neither, it takes up the\n"
               "last game. Every move is saved as it is played. At the prompt, 'help' lists the\n"
               "commands and 'rules' teaches the game.\n"
               "\n"
               "When standard input is not a terminal its lines are a script, and the saved\n"
               "state is left alone. The first refused line ends the script with status 1.\n",
    .options = play_options,
    .run = run_play,
};

const struct command resume_command = {
    .name = "backrank",
    .summary = "Take up the last game",
    .options = (const struct option_spec[]){OPTION_DISPLAY, {0}},
    .run = run_play,
};

/* `backrank replay` */

struct replay_request {
    struct game_source source; /* the first game */
    size_t last;
    int ply;
};

static bool read_replay_request(const struct cli *cli, struct replay_request *request,
                                struct error *error)
{
    *request = (struct replay_request){.source = {.path = cli->options.operands[0], .number = 1},
                                       .last = 1};
    return cli_number_range(cli, &request->source.number, &request->last, error) &&
           options_int(&cli->options, "ply", 0, RECORD_MAX_PLIES, &request->ply, error) &&
           batch_read_options(cli, &request->source.options, error);
}

static enum status set_up_replay(const struct cli *cli, struct repl *repl)
{
    struct replay_request request;
    struct error error;
    if (!read_replay_request(cli, &request, &error))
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

static enum status run_replay(const struct cli *cli)
{
    struct replay_request request;
    struct error error;
    if (!read_replay_request(cli, &request, &error))
        return cli_fail(cli, &error);
    if (isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && strcmp(request.source.path, "-") != 0)
        return cli_open_prompt(cli, set_up_replay);
    return print_games(cli, &request);
}

static const struct option_spec replay_options[] = {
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
    .options = replay_options,
    .run = run_replay,
};
