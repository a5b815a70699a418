/* `save`: under a name, back where the game came from, or at the end of a collection. */
#include "base/words.h"
#include "record/writer.h"
#include "repl/command.h"
#include "repl/display.h"
#include "repl/drafts.h"
#include "repl/games.h"
#include "session/edit.h"
#include "view/publish.h"

#include <string.h>
#include <unistd.h>

/* In the order of their options, after the first. */
enum save_kind {
    SAVE_GAME,
    SAVE_SCENARIO,
    SAVE_PUZZLE,
    SAVE_APPENDED
};

struct save_request {
    char path[FILE_PATH_SIZE];
    bool force;
    enum save_kind kind;
};

static bool read_request(const struct call *call, struct save_request *request)
{
    const char *name = NULL;
    *request = (struct save_request){.kind = SAVE_GAME};
    for (int i = 0; i < call->count; i++) {
        const char *word = call->words[i];
        const int option = words_choice("--scenario|--puzzle|--append", word);
        if (strcmp(word, "--force") == 0 || strcmp(word, "-f") == 0)
            request->force = true;
        else if (request->kind == SAVE_GAME && option >= 0)
            request->kind = (enum save_kind)(option + 1);
        else if (name || word[0] == '-' || word[0] == '\0')
            return call_refuse_usage(call);
        else
            name = word;
    }
    return name ? call_read_path(call, name, request->path) : call_refuse_usage(call);
}

/* `number` is the game's among others in the file, or 0. */
static void confirm(const struct call *call, const char *path, size_t number,
                    const struct receipt *receipt)
{
    const char *loss = record_loss(&call->board->record, receipt->format);
    struct sentence place = {""};
    if (number > 0)
        sentence_add(&place, "as game %zu of ", number);
    screen_reply(call->screen, STYLE_PLAIN, "Saved %s%s%s%s.", place.text, path,
                 loss ? ", without its " : "", loss ? loss : "");
}

static bool save_home(const struct call *call, struct receipt *receipt)
{
    const struct home *home = &call->board->home;
    enum home_news news = HOME_UNCHANGED;
    if (!home->path)
        return call_refuse_usage(call);
    const bool saved = session_save_home(call->board, &news, receipt, call->error);
    if (news != HOME_GONE)
        repl_tell_home_news(call->repl, news);
    else if (saved)
        screen_reply(call->screen, STYLE_WARNING, "%s no longer had this game, so it is added.",
                     home_name(home));
    if (saved)
        confirm(call, home_name(home),
                session_may_overwrite(call->board, home->path) ? 0 : home->bookmark.number,
                receipt);
    return saved;
}

static bool append(const struct call *call, const char *path, struct receipt *receipt)
{
    size_t number = 0;
    if (!session_append(call->board, path, &number, receipt, call->error))
        return false;
    confirm(call, path, number, receipt);
    return true;
}

static bool ask_to_replace(const struct call *call, const char *path)
{
    if (repl_is_script(call->repl))
        return error_set(call->error, "exists",
                         "%s holds something other than this game. `save --force` replaces it.",
                         path);
    screen_reply(call->screen, STYLE_WARNING,
                 "%s holds something other than just this game, and all of that would be lost.",
                 path);
    if (home_is_at(&call->board->home, path))
        screen_reply(call->screen, STYLE_PLAIN, "`save` alone changes only this game in it.");
    return display_confirm(call->repl, "Replace it?") ||
           error_set(call->error, "exists", "Not saved. The file is as it was.");
}

static bool replace(const struct call *call, const struct save_request *request,
                    struct receipt *receipt)
{
    const char *path = request->path;
    const bool is_game = request->kind == SAVE_GAME;
    struct destination destination = session_destination(call->board, path);
    if (!is_game)
        destination.format = FORMAT_YAML;
    if (!replacement_check(&destination, call->error))
        return false;
    const bool harmless =
        is_game ? session_may_overwrite(call->board, path) : access(path, F_OK) != 0;
    if (!request->force && !harmless && !ask_to_replace(call, path))
        return false;
    if (!is_game)
        return (request->kind == SAVE_PUZZLE ? draft_puzzle : draft_scenario)(call, &destination,
                                                                              receipt);
    if (!session_save(call->board, &destination, receipt, call->error))
        return false;
    saved_games_disown(call->midend->saved, path);
    confirm(call, path, 0, receipt);
    return true;
}

/* Backrank reads neither back, so the file does not become the game's home. */
static bool publish(const struct call *call, const struct save_request *request,
                    struct receipt *receipt)
{
    struct session *board = call->board;
    const char *path = request->path;
    if (!(request->force || session_may_overwrite(board, path) || ask_to_replace(call, path)) ||
        !publish_save(path, &board->record, board->cursor, board->bottom, receipt, call->error))
        return false;
    session_claim(board, path);
    screen_reply(call->screen, STYLE_PLAIN, "Saved %s, %s.", path,
                 medium_of_ending(path) == MEDIUM_SVG ? "a diagram of this position"
                                                      : "a page for any browser");
    return true;
}

static bool save_as(const struct call *call, struct receipt *receipt)
{
    struct save_request request;
    if (!read_request(call, &request))
        return false;
    if (request.kind == SAVE_GAME && medium_of_ending(request.path) != MEDIUM_NONE)
        return publish(call, &request, receipt);
    return request.kind == SAVE_APPENDED ? append(call, request.path, receipt)
                                         : replace(call, &request, receipt);
}

static bool run_save(const struct call *call)
{
    struct receipt receipt = {0};
    if (!session_keep_review(call->board, false, call->error) ||
        !(call->count == 0 ? save_home(call, &receipt) : save_as(call, &receipt)))
        return false;
    if (receipt.warning.code)
        display_warning(call->repl, &receipt.warning);
    return true;
}

static bool run_revert(const struct call *call)
{
    const struct home *home = &call->board->home;
    if (!home->path)
        return error_set(call->error, "no-file", "This game has no file to return to.");
    const uint64_t changes = call->board->changes;
    if (!session_revert(call->board, call->error))
        return false;
    screen_caption(call->screen, STYLE_PLAIN, "This is the game as %s has it.%s", home_name(home),
                   call->board->changes != changes ? " `undo` brings your changes back." : "");
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "save",
     .operands = "FILE",
     .most = 3,
     .help =
         "Saves the game: as PDN under a name that ends in .pdn, as a list of moves under .txt, "
         "as a web page under .html, and otherwise as YAML. Under .svg it draws the position. "
         "It asks before it replaces any file but one that holds just "
         "this game, and `save --force FILE` does not ask. `save` alone writes the game back "
         "where it came from, also among other games, joined with any changes that it has there. "
         "`save --append FILE` adds it to a file. "
         "`save --scenario FILE` and `save --puzzle FILE` write one of those, to edit further.",
     .completion = COMPLETE_FILES,
     .run = run_save},
    {.name = "revert",
     .help = "Returns to the game as its file has it. `undo` brings your changes back.",
     .run = run_revert},
    {0},
};

const struct command_group save_commands = {"Files", commands};
