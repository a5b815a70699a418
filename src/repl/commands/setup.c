/* The commands that set who plays, from where and with what clock. With no operand each tells its
 * setting. */
#include "base/words.h"
#include "games/games.h"
#include "record/write/writer.h"
#include "repl/display.h"
#include "repl/play.h"

#include <strings.h>

/* A change needs no new board, unless it `reseats` the players or the computer has to move. */
static bool confirm(const struct call *call, bool reseats, const struct sentence *words)
{
    const bool changed = call->count > 0 && !midend_is_choosing(call->midend);
    const bool moves = changed && session_awaits_computer(call->board);
    if (moves || (changed && reseats) || call->screen->board_due)
        screen_caption(call->screen, STYLE_PLAIN, "%s", words->text);
    else
        screen_reply(call->screen, STYLE_PLAIN, "%s", words->text);
    return !moves || play_computer_move(call->repl, call->error);
}

static bool confirm_seats(const struct call *call)
{
    const struct computer *computer = &call->board->computer;
    struct sentence words = {""};
    if (computer->plays && call->board->bot)
        sentence_add(&words, "You play %s against %s.", side_title(side_other(computer->side)),
                     call->board->bot);
    else if (computer->plays && !level_has_name(computer->level))
        sentence_add(&words, "You play %s against Backrank at level %s.",
                     side_title(side_other(computer->side)), level_name(computer->level));
    else if (computer->plays)
        sentence_add(&words, "You play %s against Backrank at the %s level.",
                     side_title(side_other(computer->side)), level_name(computer->level));
    else
        sentence_add(&words, "Two people play. Type `opponent computer` to face Backrank.");
    return confirm(call, true, &words);
}

/* A person who asks is shown what else there is, each a click away. */
static bool offer_opponents(const struct call *call)
{
    const struct computer *computer = &call->board->computer;
    if (computer->plays && !repl_is_script(call->repl))
        screen_reply(call->screen, STYLE_PLAIN,
                     "`opponent friend` is for two people, and `side %s` changes sides.",
                     side_name(computer->side));
    return true;
}

static bool run_opponent(const struct call *call)
{
    if (call->count == 0)
        return confirm_seats(call) && offer_opponents(call);
    const int choice = words_choice("computer|friend", call->words[0]);
    if (choice < 0)
        return call_refuse_usage(call);
    midend_set_friend(call->midend, choice == 1);
    return confirm_seats(call);
}

static bool run_side(const struct call *call)
{
    enum side side = SIDE_WHITE;
    if (call->count == 0)
        return confirm_seats(call);
    if (!game_parse_side(session_game(call->board), call->words[0], &side))
        return call_refuse_usage(call);
    midend_set_side(call->midend, side);
    return confirm_seats(call);
}

/* A script is told no more of a named level than its name. */
static struct sentence describe_level(const struct call *call)
{
    const struct session *session = &call->midend->game;
    const struct game *game = session_game(session);
    const enum level level = session->computer.level;
    const enum level set = call->midend->settings.level;
    const enum level named = level_numbered(game, level_number(game, level));
    const bool chosen = !midend_is_choosing(call->midend);
    struct sentence words = {""};
    if (set == LEVEL_AUTO && !session->own_level) {
        sentence_add(&words, "The level follows your results.");
        if (chosen)
            sentence_add(&words, " It is now %d of %d.", level_number(game, level), TOP_LEVEL);
        return words;
    }
    sentence_add(&words, "The level is %s.", level_name(level));
    if (repl_is_script(call->repl))
        return words;
    if (level != set)
        sentence_add(&words, " That is this game's own, and new games are at %s.", level_name(set));
    else if (chosen && level_has_name(level))
        sentence_add(&words, " In %s that is %d of %d.", game->title, level_number(game, level),
                     TOP_LEVEL);
    else if (chosen && level_has_name(named))
        sentence_add(&words, " In %s that is `%s`.", game->title, level_name(named));
    return words;
}

static bool run_level(const struct call *call)
{
    const struct session *game = &call->midend->game;
    enum level level = LEVEL_AUTO;
    if (call->count > 0 && !level_parse_or_auto(call->words[0], &level))
        return error_set(call->error, "usage",
                         "The levels are `easy`, `medium`, `hard` and `expert`, or `1` to `20`. "
                         "`auto` follows your results.");
    if (call->count > 0)
        midend_set_level(call->midend, level);
    struct sentence words = describe_level(call);
    if (call->board == game && !game->computer.plays)
        sentence_add(&words, " Type `opponent computer` to face it.");
    if (call->count == 0 && !repl_is_script(call->repl))
        sentence_add(&words, "\nChoose `level auto`, `level easy`, `level medium`, `level hard` or "
                             "`level expert`.");
    return confirm(call, false, &words);
}

static bool run_time(const struct call *call)
{
    double *seconds = &call->midend->settings.seconds;
    if (!call_read_time(call, seconds))
        return false;
    screen_reply(call->screen, STYLE_PLAIN, "The expert level and `hint` think for %s a move.",
                 words_time_name(*seconds).text);
    return true;
}

/* It is printed as a page, since it is for copying and must not be wrapped. */
static bool run_position(const struct call *call)
{
    const struct game *game = session_game(call->board);
    struct position position = *session_position(call->board);
    const char *text = call->count == 1 ? call->words[0] : call->rest;
    if (call->count == 0) {
        fprintf(display_open_page(call->repl, MESSAGE_REPLY).out, "%s\n",
                position_name(game, &position).text);
        return true;
    }
    if (strcasecmp(text, "board") == 0) {
        board_write(display_open_page(call->repl, MESSAGE_REPLY).out, &position);
        return true;
    }
    if (games_for_position(text))
        game = games_for_position(text);
    return game->notation.read_position(text, &position, call->error) &&
           repl_open_play(call->repl, game, &position, call->error);
}

static struct sentence describe_clock(const struct session *game)
{
    const struct time_control *control = &game->clock.control;
    struct sentence words = {""};
    if (!game_clock_is_set(&game->clock)) {
        sentence_add(&words, "The clock is off.");
        return words;
    }
    sentence_add(&words, "Each side has %s for %s game", words_time_name(control->seconds).text,
                 game->record.result == RESULT_UNFINISHED ? "the" : "the next");
    if (control->increment > 0)
        sentence_add(&words, ", and gains %s a move", words_time_name(control->increment).text);
    sentence_add(&words, ".");
    return words;
}

static bool run_clock(const struct call *call)
{
    struct session *game = call->board;
    struct time_control control = {0};
    if (call->count > 0 && !time_control_parse_or_off(call->rest, &control, call->error))
        return error_set(call->error, "bad-value",
                         "'%.40s' is not a clock. Type `clock 5m+3s` for 5 minutes and 3 seconds "
                         "more with each move, `clock 10m` or `clock off`.",
                         call->rest);
    if (call->count > 0)
        session_set_clock(game, control);
    const bool shows = call->count > 0 || game_clock_is_set(&game->clock);
    if (shows && !midend_is_choosing(call->midend))
        screen_caption(call->screen, STYLE_PLAIN, "%s", describe_clock(game).text);
    else
        screen_reply(call->screen, STYLE_PLAIN, "%s", describe_clock(game).text);
    return true;
}

static const struct prompt_command setup_rows[] = {
    {.name = "level",
     .operands = "LEVEL",
     .most = 1,
     .help = "Sets the computer's strength: `easy`, `medium`, `hard`, `expert`, or a number "
             "from 1 to 20. `level auto` starts gently, and then follows your results.",
     .choices = "auto|easy|medium|hard|expert",
     .run = run_level},
    {.name = "side",
     .operands = "white|black",
     .most = 1,
     .help = "Chooses your side, now and for the games that follow.",
     .choices = "white|black",
     .run = run_side},
    {.name = "opponent",
     .operands = "computer|friend",
     .most = 1,
     .help = "Chooses whom you play. Against the computer you take the side to move, unless you "
             "chose one with `side`.",
     .choices = "computer|friend",
     .run = run_opponent},
    {.name = "time",
     .operands = "TIME",
     .most = 1,
     .help = "Sets how long the expert level and `hint` think: `500ms`, `2s` or `5m`.",
     .run = run_time},
    {.name = "position",
     .operands = "[POSITION|board]",
     .most = MAX_OPERANDS,
     .help = "Prints the position on one line, or starts a game from the one you give. "
             "`position board` prints it as a block to paste into a file.",
     .choices = "board",
     .run = run_position},
    {.name = "clock",
     .operands = "5m+3s|off",
     .most = 5,
     .help = "Gives each side a time for the game, and after the plus what it gains with each "
             "move. Whoever runs out loses. The clocks start at once, `new` winds them again, and "
             "they stand still while Backrank is closed.",
     .choices = "off",
     .run = run_clock},
    {0},
};

const struct command_group setup_commands = {"Set up", setup_rows};
