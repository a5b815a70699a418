/* The commands that open a collection of games and search it, and the list of the games. */
#include "repl/commands/collection.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "opening/catalogue.h"
#include "repl/display.h"
#include "repl/play.h"
#include "view/scoresheet.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* The games that are searched */

/* A script remembers no collection. */
static struct explorer *find_explorer(struct repl *repl)
{
    if (repl->explorer)
        return repl->explorer;
    repl->explorer = xcalloc(1, sizeof *repl->explorer);
    struct error damage;
    if (!repl_is_script(repl) && !explorer_load(repl->explorer, &damage))
        display_warning(repl, &damage);
    return repl->explorer;
}

static struct explorer *refresh(struct repl *repl, enum explorer_use use, struct error *error)
{
    struct explorer *explorer = find_explorer(repl);
    if (explorer_files(explorer, use)->count == 0) {
        error_set(error, "no-collection",
                  "No collection is open. `collection FILE...` opens files of games.");
        return NULL;
    }
    if (explorer_refresh(explorer, use, repl->midend.stop, error))
        return explorer;
    if (!error_is(error, "interrupted"))
        error_append(error, ". `collection FILE...` opens other files.");
    return NULL;
}

/* With nothing else to search, the file of the game in play will do if it is an archive. */
struct explorer *repl_explorer(struct repl *repl, enum explorer_use use, struct error *error)
{
    struct explorer *explorer = find_explorer(repl);
    const struct home *home = &repl->midend.game.home;
    if (explorer_files(explorer, use)->count == 0 && home->path &&
        !(explorer_take_archive(explorer, home->path,
                                home->encoding[0] != '\0' ? home->encoding : NULL, error) &&
          explorer_refresh(explorer, use, repl->midend.stop, error) &&
          collection_size(explorer->archive).games > 1))
        explorer_forget(explorer);
    return refresh(repl, use, error);
}

/* `collection` */

/* Expands a pattern as a shell would have, unless a file has that very name. */
static bool add_files(const struct call *call, const char *word, struct file_list *list)
{
    char path[FILE_PATH_SIZE];
    glob_t matches;
    if (!call_read_path(call, word, path))
        return false;
    if (access(path, F_OK) == 0 || glob(path, 0, NULL, &matches) != 0)
        return file_list_add(list, path, call->error);
    bool added = true;
    for (size_t i = 0; added && i < matches.gl_pathc; i++)
        added = file_list_add(list, matches.gl_pathv[i], call->error);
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
    const struct explorer *explorer = refresh(call->repl, USE_COLLECTION, call->error);
    if (!explorer)
        return false;
    for (size_t i = 0; i < explorer->files.count; i++)
        screen_reply(call->screen, STYLE_PLAIN, "%s", explorer->files.paths[i]);
    tell_size(call, explorer);
    return true;
}

static bool run_collection(const struct call *call)
{
    if (call->count == 0)
        return show_collection(call);
    const bool closes = strcasecmp(call->rest, "off") == 0;
    struct explorer *explorer = find_explorer(call->repl);
    struct file_list list = {0};
    bool opened = true;
    for (int i = 0; opened && !closes && i < call->count; i++)
        opened = add_files(call, call->words[i], &list);
    opened = opened && explorer_open(explorer, &list, call->midend->stop, call->error);
    file_list_free(&list);
    if (!opened)
        return false;
    call->repl->exploring = call->repl->exploring && !closes;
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

/* The list of games */

enum game_column {
    COLUMN_NUMBER,
    COLUMN_FIRST, /* the player who moves first */
    COLUMN_SECOND,
    COLUMN_YEAR,
    COLUMN_RESULT,
    COLUMN_NEXT,
    COLUMN_EVENT
};

static enum side first_mover(const struct selection *selection)
{
    return selection->games.count > 0 ? selection_game(selection, 0).game->rules.start.turn
                                      : SIDE_WHITE;
}

static const char *brief_result(enum result result, enum side first)
{
    if (result == RESULT_UNFINISHED || result == RESULT_DRAW)
        return result == RESULT_DRAW ? "1/2" : "*";
    return result == result_win_for(first) ? "1-0" : "0-1";
}

static void fill_game(const struct list *list, size_t index, bool brief, struct list_row *row)
{
    const struct selection *selection = list->source;
    const struct collected_game game = selection_game(selection, index);
    const int ply = selection->games.hits[index].ply;
    const enum side first = first_mover(selection);
    snprintf(row->choice, sizeof row->choice, "%zu", index + 1);
    list_cell(row, COLUMN_NUMBER, "%s", row->choice);
    list_cell(row, COLUMN_FIRST, "%s", game.players[first]);
    list_cell(row, COLUMN_SECOND, "%s", game.players[side_other(first)]);
    if (game.year > 0)
        list_cell(row, COLUMN_YEAR, "%d", game.year);
    list_cell(row, COLUMN_RESULT, "%s",
              brief ? brief_result(game.result, first) : scoresheet_result(game.result));
    if (selection->game)
        list_cell(row, COLUMN_NEXT, "%s",
                  ply < game.plies ? move_name(game.game, game.moves[ply]).text : "-");
    list_cell(row, COLUMN_EVENT, "%s", game.event);
}

struct list *repl_list_games(struct repl *repl, enum explorer_use use)
{
    const struct selection *selection =
        use == USE_FIND ? &repl->explorer->found : &repl->explorer->explored;
    const enum side first = first_mover(selection);
    const struct list_column columns[] = {
        [COLUMN_NUMBER] = {"", .right = true},
        [COLUMN_FIRST] = {side_title(first), .least = 7, .names = true},
        [COLUMN_SECOND] = {side_title(side_other(first)), .least = 7, .names = true},
        [COLUMN_YEAR] = {"Year", .rank = 1},
        [COLUMN_RESULT] = {"Result", .brief = ""},
        [COLUMN_NEXT] = {"Next", .rank = 2},
        [COLUMN_EVENT] = {"Event", .least = 15, .rank = 3},
    };
    struct list *list = &repl->list;
    list_begin(list, columns, COUNT_OF(columns));
    list_add_to_command(list, use == USE_FIND ? "load" : "explore");
    list->fill = fill_game;
    list->source = selection;
    list->count = selection->games.count;
    list->stays = true;
    list->cursor = selection->opened - (selection->opened > 0);
    return list;
}

/* The list follows its games as their files change. It stays beside the board for as long as the
 * game there is from the file that it last opened. */
static void follow_games(struct repl *repl)
{
    struct list *list = &repl->list;
    if (list->fill != fill_game || list->place == LIST_CLOSED)
        return;
    const struct selection *selection = list->source;
    const size_t opened = selection->opened;
    list->count = selection->games.count;
    if (list->place == LIST_IN_FRONT)
        return;
    if (!repl->drawing.fixed || opened == 0 || opened > list->count ||
        !home_is_at(&repl->midend.board->home, selection_game(selection, opened - 1).path)) {
        list->place = LIST_CLOSED;
    } else if (list->cursor != opened - 1) {
        list_move_cursor(list, (long)opened - 1 - (long)list->cursor);
    }
    list->marked = true;
}

const struct task games_task = {.prepare = follow_games};

/* `find` */

static void list_found(struct repl *repl, enum message_role role, size_t limit)
{
    const struct explorer *explorer = repl->explorer;
    const size_t games = collection_size(explorer->found.collection).games;
    const char *file =
        explorer->loaded.count > 0 ? strrchr(explorer->loaded.paths[0], '/') + 1 : NULL;
    struct list *list = repl_list_games(repl, USE_FIND);
    if (explorer->narrowed)
        sentence_add(&list->title, "%s of ", words_count_name(list->count).text);
    sentence_add(&list->title, "%s game%s", words_count_name(games).text, words_plural(games));
    sentence_add(&list->heading, "%s in %s%s.", list->title.text,
                 file ? text_safe(file).text : "the collection",
                 explorer->narrowed ? " matched" : "");
    if (list->count > 0)
        sentence_add(&list->footing, "`load 1` opens the first.%s",
                     list->count > limit
                         ? " `find WORDS` narrows the list, and `find --all` has the rest."
                         : "");
    else if (file && explorer->files.count > 0)
        sentence_add(&list->footing, "`find off` returns to the collection.");
    display_list(repl, role, limit);
}

/* A pipe cannot be read twice, and Ctrl-C asks for no list. The game is loaded all the same. */
void repl_list_archive(struct repl *repl, const struct game_source *source)
{
    struct explorer *explorer = find_explorer(repl);
    struct error error;
    if (!explorer_take_archive(explorer, source->path, source->options.encoding, &error) ||
        !explorer_refresh(explorer, USE_FIND, repl->midend.stop, &error)) {
        explorer_forget(explorer);
        return;
    }
    list_found(repl, MESSAGE_CAPTION, GAMES_LISTED);
}

void repl_note_archive(struct repl *repl, const struct game_source *source)
{
    struct explorer *explorer = repl->explorer;
    if (explorer && explorer->loaded.count > 0 &&
        !file_same(explorer->loaded.paths[0], source->path))
        explorer_take_archive(explorer, source->path, source->options.encoding, &(struct error){0});
}

static const struct option_spec find_options[] = {
    OPTIONS_OF_QUERY,
    {.name = "game", .value = "GAME"},
    {.name = "all"},
    {0},
};

/* Reads --position and --after, whose moves tell their own game. */
static bool read_line(const struct call *call, const struct options *options, struct query *query)
{
    const char *position = options_text(options, "position");
    const char *moves = options_text(options, "after");
    struct typed_game start = {0};
    struct typed_game played = {0};
    if (position && !typed_position(position, query->game ? query->game : session_game(call->board),
                                    &start, call->error))
        return options_blame("position", call->error);
    if (position)
        record_line(&start.record, node_last(start.record.root), &query->line);
    record_free(&start.record);
    if (!moves)
        return true;
    const struct reader_options reading = {.game = position ? query->line.game : query->game};
    if (!typed_game(moves, reading, position ? line_position(&query->line) : NULL, &played,
                    call->error))
        return options_blame("after", call->error);
    record_line(&played.record, node_last(played.record.root), &query->line);
    record_free(&played.record);
    return true;
}

static bool read_query(const struct call *call, const struct options *options, struct query *query)
{
    const char *game = options_text(options, "game");
    struct buffer words = {0};
    for (int i = 0; i < options->operand_count; i++) {
        buffer_add(&words, options->operands[i], strlen(options->operands[i]));
        buffer_add(&words, " ", 1);
    }
    const bool good = (!game || call_read_game(call, game, &query->game)) &&
                      read_line(call, options, query) &&
                      query_read(query, options, words.bytes, call->error) &&
                      catalogue_restrict(query, options_text(options, "opening"), call->error);
    buffer_free(&words);
    return good;
}

static bool run_find(const struct call *call)
{
    if (strcasecmp(call->rest, "off") == 0) {
        explorer_forget(find_explorer(call->repl));
        screen_reply(call->screen, STYLE_PLAIN, "The search is forgotten.");
        call->screen->board_due = call->repl->exploring;
        return true;
    }
    char *words[MAX_OPERANDS];
    memcpy((void *)words, (const void *)call->words, (size_t)call->count * sizeof *words);
    struct options options = {.tables = {find_options}};
    struct explorer *explorer = options_parse(&options, call->count, words, call->error)
                                    ? repl_explorer(call->repl, USE_FIND, call->error)
                                    : NULL;
    if (!explorer)
        return false;
    const bool all = options_has(&options, "all");
    if (call->count > all) {
        struct query query = {0};
        if (!read_query(call, &options, &query)) {
            query_free(&query);
            return false;
        }
        explorer_find(explorer, &query);
    }
    list_found(call->repl, MESSAGE_REPLY, all ? SIZE_MAX : GAMES_LISTED);
    return true;
}

static const struct prompt_command rows[] = {
    {.name = "collection",
     .operands = "[FILE...]",
     .most = MAX_OPERANDS,
     .help = "Opens files or folders of games for `find` and `explore`, and remembers them for "
             "next time. Alone, it lists them. `collection off` forgets them.",
     .completion = COMPLETE_FILES,
     .run = run_collection},
    {.name = "find",
     .operands = "[WORDS]",
     .most = MAX_OPERANDS,
     .help =
         "Lists the games that have these words in their names or tags: of the archive that you "
         "loaded, or else of the collection. It also takes the conditions of backrank find, as in "
         "`find tinsley --result lost --opening 57`. `load N` opens one, and `load next` the next. "
         "`find` alone brings the list back, and `find off` forgets the search and that archive.",
     .choices = "off|--player|--white|--black|--event|--year|--result|--opening|--after|--position|"
                "--duplicates|--game|--all",
     .run = run_find},
    {0},
};

const struct command_group collection_commands = {"Explore", rows};
