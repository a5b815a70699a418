/* The commands that ask a collection of archives what was played here. */
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "record/edit.h"
#include "repl/arguments.h"
#include "repl/command.h"
#include "repl/display.h"
#include "repl/storage.h"
#include "session/explorer.h"
#include "view/scoresheet.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    HITS_LISTED = 15,
    PLAYER_COLUMNS = 16,
    NEXT_MOVE_COLUMNS = 8
};

/* NULL with the error set. A script remembers no collection. */
static struct explorer *find_explorer(const struct call *call)
{
    struct repl *repl = call->repl;
    if (repl->explorer)
        return repl->explorer;
    repl->explorer = xcalloc(1, sizeof *repl->explorer);
    struct error damage;
    if (!repl->explorer)
        out_of_memory();
    else if (!repl_is_script(repl) && !explorer_load(repl->explorer, &damage))
        display_warning(repl, &damage);
    return repl->explorer;
}

/* The explorer with its files read as they now are, or NULL with the error set. */
static struct explorer *ready_explorer(const struct call *call)
{
    struct explorer *explorer = find_explorer(call);
    if (!explorer)
        return NULL;
    if (explorer->shelf.count == 0) {
        error_set(call->error, "no-collection",
                  "No collection is open. `collection FILE...` opens files of games.");
        return NULL;
    }
    if (!explorer_must_read(explorer) ||
        explorer_open(explorer, &explorer->shelf, call->midend->stop, call->error))
        return explorer;
    if (!error_is(call->error, "interrupted"))
        error_append(call->error, ". `collection FILE...` opens other files.");
    return NULL;
}

/* Expands a pattern as a shell would have, unless a file has that very name. */
static bool shelve_word(const struct call *call, const char *word, struct shelf *shelf)
{
    char path[FILE_PATH_SIZE];
    glob_t matches;
    if (!call_read_path(call, word, path))
        return false;
    if (access(path, F_OK) == 0 || glob(path, 0, NULL, &matches) != 0)
        return shelf_add(shelf, path, call->error);
    bool added = true;
    for (size_t i = 0; added && i < matches.gl_pathc; i++)
        added = shelf_add(shelf, matches.gl_pathv[i], call->error);
    globfree(&matches);
    return added;
}

static void tell_size(const struct call *call, const struct explorer *explorer)
{
    const struct collection_size size = collection_size(explorer->collection);
    screen_reply(
        call->screen, STYLE_PLAIN,
        "The collection has %s game%s in %zu file%s. `explore` shows what was played here.",
        words_count_name(size.games).text, words_plural(size.games), size.files,
        words_plural(size.files));
    if (size.left_out > 0)
        screen_reply(call->screen, STYLE_WARNING,
                     "Left out: %s game%s with a fault, which backrank check lists.",
                     words_count_name(size.left_out).text, words_plural(size.left_out));
}

static bool show_collection(const struct call *call)
{
    const struct explorer *explorer = ready_explorer(call);
    if (!explorer)
        return false;
    for (size_t i = 0; i < explorer->shelf.count; i++)
        screen_reply(call->screen, STYLE_PLAIN, "%s", explorer->shelf.paths[i]);
    tell_size(call, explorer);
    return true;
}

static bool run_collection(const struct call *call)
{
    if (call->count == 0)
        return show_collection(call);
    const bool closes = strcasecmp(call->rest, "off") == 0;
    struct explorer *explorer = find_explorer(call);
    struct shelf shelf = {0};
    bool opened = explorer != NULL;
    for (int i = 0; opened && !closes && i < call->count; i++)
        opened = shelve_word(call, call->words[i], &shelf);
    opened = opened && explorer_open(explorer, &shelf, call->midend->stop, call->error);
    shelf_free(&shelf);
    if (!opened)
        return false;
    if (closes)
        screen_reply(call->screen, STYLE_PLAIN, "The collection is closed.");
    else
        tell_size(call, explorer);
    struct error error;
    if (!repl_is_script(call->repl) && !explorer_store(explorer, &error)) {
        error_append(&error, ". The collection lasts only until you leave.");
        storage_warn(call->repl, &error);
    }
    return true;
}

static void tell_count(const struct call *call, const struct explorer *explorer)
{
    const size_t games = collection_size(explorer->collection).games;
    screen_reply(call->screen, STYLE_STRONG, "%s of %s game%s reached this position.",
                 words_count_name(explorer->found.count).text, words_count_name(games).text,
                 words_plural(games));
}

static void show_moves(const struct call *call, const struct explorer *explorer)
{
    tell_count(call, explorer);
    if (explorer->found.sequels.count > 0)
        sequels_print(display_open_page(call->repl, MESSAGE_REPLY).out, &explorer->found.sequels);
    if (explorer->found.count > 0 && !repl_is_script(call->repl))
        screen_reply(call->screen, STYLE_FAINT,
                     "`explore games` lists them, and `explore next` opens one after another.");
}

/* Prints as much of a text as fits, safe to show, and returns the columns that are left. */
static int print_fitted(FILE *out, const char *text, int columns)
{
    struct sentence safe = {""};
    sentence_add(&safe, "%s", text);
    text_scrub(safe.text);
    const size_t length = text_fit(safe.text, columns > 0 ? columns : 0);
    fwrite(safe.text, 1, length, out);
    return columns - text_width(safe.text, length);
}

static void print_hit(const struct surface *page, const struct explorer *explorer, size_t index)
{
    FILE *out = page->out;
    const struct hit hit = explorer->found.hits[index];
    const struct collected_game game = collection_game(explorer->collection, hit.game);
    int column = fprintf(out, "%5zu  ", index + 1);
    enum side side = explorer->game->rules.start.turn;
    for (int i = 0; i < SIDES; i++, side = side_other(side)) {
        const char *name = *game.players[side] != '\0' ? game.players[side] : "?";
        fprintf(out, "%*s", print_fitted(out, name, PLAYER_COLUMNS) + 1, "");
        column += PLAYER_COLUMNS + 1;
    }
    column += game.year > 0 ? fprintf(out, "%4d", game.year) : fprintf(out, "%4s", "");
    column +=
        fprintf(out, "  %-10s %-*s ", scoresheet_result(game.result), NEXT_MOVE_COLUMNS,
                hit.ply < game.plies ? move_name(explorer->game, game.moves[hit.ply]).text : "-");
    print_fitted(out, game.event, page->columns - 1 - column);
    fputc('\n', out);
}

static void list_games(const struct call *call, const struct explorer *explorer, size_t limit)
{
    const size_t count = explorer->found.count;
    const enum side first = explorer->game->rules.start.turn;
    tell_count(call, explorer);
    if (count == 0)
        return;
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    fprintf(page.out, "%7s%-*s %-*s Year  %-10s %-*s Event\n", "", PLAYER_COLUMNS,
            side_title(first), PLAYER_COLUMNS, side_title(side_other(first)), "Result",
            NEXT_MOVE_COLUMNS, "Next");
    for (size_t i = 0; i < count && i < limit; i++)
        print_hit(&page, explorer, i);
    screen_reply(call->screen, STYLE_PLAIN, "`explore 1` opens the first at this position.%s",
                 count > limit ? " `explore games all` lists the rest too." : "");
}

static bool open_hit(const struct call *call, struct explorer *explorer, size_t number)
{
    const size_t count = explorer->found.count;
    if (count == 0)
        return error_set(call->error, "no-game", "No game of the collection reached the position.");
    if (number < 1 || number > count)
        return error_set(call->error, "no-game", "There is no %s game: %s reached the position.",
                         number < 1 ? "earlier" : "further", words_count_name(count).text);
    const struct hit hit = explorer->found.hits[number - 1];
    const struct collected_game game = collection_game(explorer->collection, hit.game);
    const struct game_source source = {
        .path = game.path, .number = game.number, .options = game.options};
    const enum side bottom = call->board->bottom;
    if (!repl_replay(call->repl, &source, hit.ply, call->error)) {
        error_name_file(call->error, game.path);
        return false;
    }
    struct session *opened = &call->midend->game;
    opened->bottom = bottom;
    explorer->opened = number;
    screen_caption(call->screen, STYLE_PLAIN, "This is game %s of the %s with this position.%s",
                   words_count_name(number).text, words_count_name(count).text,
                   number < count ? " `explore next` opens the next." : "");
    return true;
}

/* The games stay those of the position explored last, wherever the player has stepped since. */
static bool open_game(const struct call *call, struct explorer *explorer)
{
    const int way = words_choice("next|back", call->words[0]);
    int number = 0;
    if (call->count > 1 ||
        (way < 0 && !words_int(call->words[0], 1, INT_MAX, &number, call->error)))
        return call_refuse_usage(call);
    if (explorer->game && !explorer_look(explorer, explorer->game, explorer->position))
        return false;
    if (!explorer->game &&
        !explorer_look(explorer, session_game(call->board), *session_position(call->board)))
        return false;
    const size_t before = explorer->opened > 0 ? explorer->opened - 1 : 0;
    return open_hit(call, explorer,
                    way < 0    ? (size_t)number
                    : way == 0 ? explorer->opened + 1
                               : before);
}

static bool run_explore(const struct call *call)
{
    if (midend_is_choosing(call->midend) && !repl_is_script(call->repl))
        return error_set(call->error, "usage", "First choose a game, by its number or its name.");
    struct explorer *explorer = ready_explorer(call);
    if (!explorer)
        return false;
    const int listing = words_choice("games|games all", call->rest);
    if (call->count > 0 && listing < 0)
        return open_game(call, explorer);
    explorer_look(explorer, session_game(call->board), *session_position(call->board));
    if (listing < 0)
        show_moves(call, explorer);
    else
        list_games(call, explorer, listing == 0 ? HITS_LISTED : SIZE_MAX);
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "collection",
     .operands = "[FILE...]",
     .most = MAX_OPERANDS,
     .help = "Opens files of games for `explore`, and remembers them for next time. Alone, it "
             "lists them. `collection off` forgets them.",
     .completion = COMPLETE_FILES,
     .run = run_collection},
    {.name = "explore",
     .operands = "[games|N|next|back]",
     .most = 2,
     .help = "Shows what was played from this position in the collection, by any order of moves: "
             "each move with its games, and its score for the side that played it. `explore "
             "games` lists the games, `explore N` opens one at this position, and `explore next` "
             "and `explore back` go from one to another.",
     .choices = "games|next|back",
     .helps = true,
     .run = run_explore},
    {0},
};

const struct command_group explore_commands = {"Explore", commands};
