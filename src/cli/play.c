/* `backrank play`, and `backrank` alone. */
#include "cli/batch.h"
#include "cli/bot_options.h"
#include "cli/open_prompt.h"
#include "games/games.h"

/* The set-up that the options ask for, read before anything is changed. */
struct wishes {
    enum level level;
    double seconds;
    struct entrant bot; /* with no command where there is none */
    struct time_control clock;
};

static bool read_bot(const struct options *options, struct entrant *bot, struct error *error)
{
    const char *opponent = options_text(options, "opponent");
    if (opponent && !bot_command(opponent))
        return error_set(error, "usage", "--opponent needs " BOT_PREFIX "COMMAND, not '%s'",
                         opponent);
    if (opponent && (options_has(options, "level") || options_has(options, "friend")))
        return error_set(error, "usage", "--opponent cannot go with --level or --friend");
    return (!opponent || entrant_parse(opponent, bot, error)) &&
           bot_options_read(options, bot, 1, error);
}

static bool seat_bot(const struct entrant *bot, struct midend *midend, struct error *error)
{
    if (!midend->has_game)
        return error_set(error, "usage", "--opponent needs a GAME or a FILE");
    if (!midend_seat_bot(midend, bot, error))
        return false;
    bot_options_check(bot, midend_bot(midend));
    return true;
}

static bool read_wishes(const struct cli *cli, struct wishes *wishes, struct error *error)
{
    const char *level = options_text(&cli->options, "level");
    if (level && !level_parse_or_auto(level, &wishes->level))
        return error_set(error, "usage", "--level: choose auto, " LEVEL_CHOICES);
    const char *clock = options_text(&cli->options, "clock");
    if (clock && !time_control_parse_or_off(clock, &wishes->clock, error))
        return error_set(error, "usage",
                         "--clock: '%.40s' is not a clock such as 5m+3s, 10m or off", clock);
    return options_time(&cli->options, "time", &wishes->seconds, error) &&
           read_bot(&cli->options, &wishes->bot, error);
}

static bool read_side(const struct cli *cli, const struct game *game, enum side *side,
                      struct error *error)
{
    return game_parse_side(game, options_text(&cli->options, "side"), side) ||
           error_set(error, "usage", "--side: choose white or black");
}

/* Asking for a level or a side is asking for the computer, unless --friend is there too. */
static bool grant_wishes(const struct cli *cli, const struct wishes *wishes, struct midend *midend,
                         struct error *error)
{
    const bool level = options_has(&cli->options, "level");
    const bool sided = options_has(&cli->options, "side");
    const bool friend = options_has(&cli->options, "friend");
    enum side side = SIDE_WHITE;
    if (options_has(&cli->options, "time"))
        midend->settings.seconds = wishes->seconds;
    if (options_has(&cli->options, "clock") && !session_set_clock(&midend->game, wishes->clock))
        return false;
    if (level && !midend_set_level(midend, wishes->level))
        return false;
    if (sided && (!read_side(cli, session_game(&midend->game), &side, error) ||
                  !midend_set_side(midend, side)))
        return false;
    if (wishes->bot.command)
        return seat_bot(&wishes->bot, midend, error) && midend_set_friend(midend, false);
    return !(friend || level || sided) || midend_set_friend(midend, friend);
}

static bool has_start(const struct cli *cli)
{
    return options_has(&cli->options, "position") || options_has(&cli->options, "size");
}

static enum status start_game(const struct cli *cli, const struct game *named, struct repl *repl)
{
    struct error error;
    struct cli asked = *cli;
    asked.game = named ? named : cli->game;
    if (cli->game && asked.game != cli->game) {
        error_set(&error, "usage", "--game %s contradicts %s", cli->game->name, asked.game->name);
        return cli_fail(cli, &error);
    }
    const struct game *game = NULL;
    struct position start;
    if (!cli_position(&asked, &game, &start, &error) || !repl_start(repl, game, &start, &error))
        return cli_fail(cli, &error);
    return STATUS_OK;
}

/* In `play --ballot checkers`, the word is the game. */
static enum status start_ballot(const struct cli *cli, const char *operand, struct repl *repl)
{
    const char *text = options_text(&cli->options, "ballot");
    const char *name = operand ? operand : text;
    const struct game *game = games_find(name) ? games_find(name) : cli->game;
    struct error error;
    if (has_start(cli) || (operand && !games_find(operand)))
        error_set(&error, "usage", "--ballot cannot go with a file, --position or --size");
    else if (repl_start_ballot(repl, game, games_find(text) ? "" : text, &error))
        return STATUS_OK;
    return cli_fail(cli, &error);
}

static enum status load_game(const struct cli *cli, const char *path, struct repl *repl)
{
    struct error error;
    struct game_source source = {.path = path};
    int number = 1;
    if (has_start(cli)) {
        error_set(&error, "usage", "a file gives its own start; leave out --position and --size");
        return cli_fail(cli, &error);
    }
    if (!options_int(&cli->options, "number", 1, INT_MAX, &number, &error) ||
        !batch_read_options(cli, &source.options, &error))
        return cli_fail(cli, &error);
    source.number = (size_t)number;
    return repl_load(repl, &source, &error) ? STATUS_OK : cli_refuse_game_or_file(path, &error);
}

static enum status choose_game(const struct cli *cli, struct repl *repl)
{
    const char *operand = cli->options.operand_count > 0 ? cli->options.operands[0] : NULL;
    const struct game *named = operand ? games_find(operand) : NULL;
    const bool starts =
        named || cli->game || has_start(cli) || options_has(&cli->options, "ballot");
    struct midend *midend = repl_midend(repl);
    if (!operand && !starts)
        repl_resume(repl);
    if (midend->has_game)
        return STATUS_OK;
    /* Unless the last game goes on, the command line alone says who plays whom. */
    midend->settings.friend = false;
    midend->settings.side = SIDE_TO_MOVE;
    if (options_has(&cli->options, "ballot"))
        return start_ballot(cli, operand, repl);
    if (operand && !named)
        return load_game(cli, operand, repl);
    return starts ? start_game(cli, named, repl) : STATUS_OK;
}

static enum status set_up(const struct cli *cli, struct repl *repl)
{
    struct error error;
    struct wishes wishes = {0};
    if (!read_wishes(cli, &wishes, &error))
        return cli_fail(cli, &error);
    const enum status status = choose_game(cli, repl);
    if (status == STATUS_OK && !grant_wishes(cli, &wishes, repl_midend(repl), &error))
        return cli_fail(cli, &error);
    return status;
}

static enum status run(const struct cli *cli)
{
    return open_prompt(cli, set_up);
}

static const struct option_spec options[] = {
    {.name = "level", .value = "LEVEL", .help = "easy, medium, hard, expert, 1 to 20, or auto"},
    {.name = "side", .value = "white|black", .help = "your side; otherwise you move first"},
    {.name = "friend", .help = "two people play"},
    {.name = "opponent", .value = "uci:COMMAND", .help = "play this bot, in place of a level"},
    OPTION_BOT_OPTION,
    OPTION_POSITION,
    OPTION_SIZE,
    {.name = "ballot",
     .value = "[NUMBER|NAME]",
     .help = "start from a three-move opening, drawn by lot if none is named",
     .implied = ""},
    {.name = "time",
     .value = "TIME",
     .help = "for a move of the expert or a bot, and for a hint (1s)"},
    {.name = "clock", .value = "CLOCK", .help = "each side's time and increment, as 5m+3s, or off"},
    {.name = "number", .value = "N", .help = "the game to take from the file, from 1"},
    OPTION_FROM,
    OPTION_DISPLAY,
    OPTION_KEEP_GOING,
    {0},
};

const struct command play_command = {
    .name = "play",
    .operands = "[GAME|FILE]",
    .max_operands = 1,
    .summary = "Play against the computer or a friend",
    .details = "Starts a new game, or plays on from one in a file. With neither, it takes up the\n"
               "last game. Every move is saved as it is played. At the prompt, 'help' lists the\n"
               "commands and 'rules' teaches the game.\n"
               "\n"
               "When standard input is not a terminal its lines are a script, and the saved\n"
               "state is left alone. The first refused line ends the script with status 1.\n",
    .options = options,
    .run = run,
};

const struct command resume_command = {
    .name = "backrank",
    .summary = "Take up the last game",
    .options = (const struct option_spec[]){OPTION_DISPLAY, {0}},
    .run = run,
};
