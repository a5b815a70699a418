/* The commands that bring games back. */
#include "base/text.h"
#include "base/words.h"
#include "record/heading.h"
#include "repl/activities/play.h"
#include "repl/command.h"
#include "repl/display.h"
#include "repl/games.h"
#include "repl/narration.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

enum {
    GAMES_LISTED = 15,
    PLAYERS_COLUMNS = 21,
    NAME_COLUMNS = 9,
    HALF_COLUMNS = 40, /* a game takes two of these, side by side where there is room */
    INDENT = 4
};

static bool load_kept(const struct call *call)
{
    int number = 0;
    if (!words_int(call->words[0] + 1, 1, INT_MAX, &number, call->error))
        return error_set(call->error, "usage",
                         "Type a number that `games` lists, as in `load @1`.");
    return repl_take_kept(call->repl, number, call->error);
}

static bool load_file(const struct call *call)
{
    char path[FILE_PATH_SIZE];
    int number = 1;
    int count = call->count;
    const char *encoding = NULL;
    if (count > 2 && strcmp(call->words[count - 2], "--encoding") == 0) {
        encoding = call->words[count - 1];
        count -= 2;
    }
    if (count > 2 || (count > 1 && !words_int(call->words[1], 1, INT_MAX, &number, call->error)))
        return call_refuse_usage(call);
    if (!call_read_path(call, call->words[0], path))
        return false;
    const struct game_source source = {
        .path = path, .number = (size_t)number, .options.encoding = encoding};
    if (repl_load(call->repl, &source, call->error))
        return true;
    error_name_file(call->error, path);
    return false;
}

static bool run_load(const struct call *call)
{
    if (call->count == 0)
        return call_refuse_usage(call);
    const bool kept = call->count == 1 && call->rest[0] == '@';
    return (kept ? load_kept(call) : load_file(call)) &&
           play_computer_reply(call->repl, call->error);
}

static struct sentence describe_players(const struct record *record)
{
    const struct computer computer = document_computer(record);
    struct sentence words = {""};
    for (int i = 0; i < SIDES; i++) {
        const enum side first = record->game->rules.start.turn;
        const enum side side = i == 0 ? first : side_other(first);
        const char *name = record->players[side];
        const struct word level = level_title(computer.level);
        if (computer.plays && computer.side == side && !session_names_bot(name))
            name = level.text;
        else if (!heading_says_something(name))
            name = computer.plays ? "You" : side_title(side);
        sentence_add(&words, "%s%.*s", i > 0 ? " v " : "", (int)text_fit(name, NAME_COLUMNS), name);
    }
    return words;
}

static struct sentence describe_state(const struct record *record)
{
    const struct computer computer = document_computer(record);
    const bool even = node_last(record->root)->ply % 2 == 0;
    const enum side mover = even ? record->start.turn : side_other(record->start.turn);
    const enum side winner = record->result == result_win_for(SIDE_WHITE) ? SIDE_WHITE : SIDE_BLACK;
    struct sentence words = {""};
    if (record->result == RESULT_DRAW)
        sentence_add(&words, "drawn");
    else if (record->result != RESULT_UNFINISHED && computer.plays)
        sentence_add(&words, "you %s", winner == computer.side ? "lost" : "won");
    else if (record->result != RESULT_UNFINISHED)
        sentence_add(&words, "%s won", side_title(winner));
    else if (computer.plays && mover != computer.side)
        sentence_add(&words, "your move");
    else
        sentence_add(&words, "%s to move", side_title(mover));
    return words;
}

/* Its file, or for want of one its length and when it was played. */
static struct sentence describe_place(const struct session *session, time_t played)
{
    const struct record *record = &session->record;
    struct sentence words = {""};
    struct tm local;
    char when[sizeof "2000-01-01"] = "";
    sentence_add(&words, "%s, ", record->game->title);
    if (session->home.path) {
        const int room = HALF_COLUMNS - INDENT - 1 - (int)strlen(words.text);
        sentence_add(&words, "%s", narrate_home(session, room).text);
    } else if (localtime_r(&played, &local) && strftime(when, sizeof when, "%Y-%m-%d", &local)) {
        sentence_add(&words, "move %d, %s", node_last(record->root)->ply / SIDES + 1, when);
    }
    return words;
}

struct game_list {
    struct surface page;
    struct repl *repl;
    int limit;
    int count;
};

static bool list_game(int number, const struct session *session, time_t played, void *context)
{
    struct game_list *list = context;
    list->count = number;
    if (number > list->limit)
        return false;
    if (number == 1)
        list->page = display_open_page(list->repl, MESSAGE_REPLY);
    const struct sentence players = describe_players(&session->record);
    const int padding = PLAYERS_COLUMNS - text_width(players.text, strlen(players.text));
    const bool wide = list->page.columns >= 2 * HALF_COLUMNS;
    fprintf(list->page.out, wide ? "@%-2d %s%*s %-13s  %s\n" : "@%-2d %s%*s %s\n    %s\n", number,
            players.text, padding, "", describe_state(&session->record).text,
            describe_place(session, played).text);
    return true;
}

static bool run_games(const struct call *call)
{
    const bool all = call->count > 0;
    if (all && strcasecmp(call->words[0], "all") != 0)
        return call_refuse_usage(call);
    struct game_list list = {.repl = call->repl, .limit = all ? INT_MAX : GAMES_LISTED};
    saved_games_browse(call->midend->saved, list_game, &list);
    if (list.count == 0)
        screen_reply(call->screen, STYLE_PLAIN,
                     "No earlier game is kept yet. `new` and `load` keep one.");
    else
        screen_reply(call->screen, STYLE_PLAIN, "`load @1` takes up the first.%s",
                     list.count > list.limit ? " `games all` lists the older ones too." : "");
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "load",
     .operands = "FILE [N]",
     .most = 4,
     .help = "Takes up a game from a file in any format: the Nth, where it holds several, with any "
             "changes that you have not saved. `--encoding NAME` may follow. "
             "`load @N` takes up one that `games` lists. The game in play is kept. A scenario is "
             "set up to step through, and a puzzle is posed.",
     .completion = COMPLETE_FILES,
     .run = run_load},
    {.name = "games",
     .operands = "[all]",
     .most = 1,
     .help = "Lists your earlier games, the latest first. `load @N` takes one up.",
     .choices = "all",
     .run = run_games},
    {0},
};

const struct command_group file_commands = {"Files", commands};
