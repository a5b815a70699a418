/* The commands that explore a game: its mistakes, live analysis, and what others played. */
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "engine/score.h"
#include "record/edit.h"
#include "repl/display.h"
#include "repl/play.h"
#include "session/explorer.h"
#include "view/scoresheet.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* Stepping from one marked mistake to the next */

static bool run_mistake(const struct call *call)
{
    struct session *board = call->board;
    const int way = call->count > 0 ? words_choice("next|back", call->words[0]) : 0;
    if (way < 0)
        return call_refuse_usage(call);
    if (!call_begin_editing(call))
        return false;
    struct node *node = way == 0 ? session_next_mistake(board) : session_previous_mistake(board);
    const bool wraps = !node && way == 0;
    if (wraps)
        node = session_first_mistake(board);
    if (!node) {
        screen_reply(call->screen, STYLE_PLAIN, "%s",
                     way == 0 ? "No move is marked as a mistake. `review` looks for them."
                              : "No earlier move is marked as a mistake.");
        return true;
    }
    if (wraps && board->cursor != board->tip)
        screen_caption(call->screen, STYLE_FAINT, "That was the last. This is the first again.");
    session_visit(board, node);
    narrate_notes(call->repl);
    if (node->alternative && !repl_is_script(call->repl))
        screen_caption(call->screen, STYLE_FAINT,
                       "`back` and then `%s` follows the other line. Enter goes to the next.",
                       move_name(session_game(board), node->alternative->move).text);
    return true;
}

/* Live analysis: the best lines beside the board */

enum {
    LIVE_LINES = 3,
    LIVE_PLIES = 12,   /* of each, which is more than any panel shows */
    LIVE_SECONDS = 300 /* so that a forgotten window does not keep every core busy */
};

static const double settling_seconds = 0.4;

/* A puzzle would be given away. A game that was resigned is still worth a look. */
static bool is_wanted(const struct repl *repl)
{
    const struct midend *midend = &repl->midend;
    return repl->analysis.on && midend->has_game && midend->board == &midend->game &&
           line_ending(&midend->board->line) == ENDING_NONE;
}

static void fill_outlook(const struct line *line, const struct search_result *result,
                         struct outlook *outlook)
{
    const enum side mover = line_position(line)->turn;
    const double chances = score_chances(line->game, result->lines[0].score);
    *outlook = (struct outlook){.shown = true,
                                .white_chances = mover == SIDE_WHITE ? chances : 1 - chances,
                                .line_count = result->line_count};
    snprintf(outlook->heading, sizeof outlook->heading, "Best for %s, depth %d", side_title(mover),
             result->depth);
    for (int i = 0; i < result->line_count; i++) {
        const struct search_line *found = &result->lines[i];
        struct outlook_line *shown = &outlook->lines[i];
        struct sentence moves = {""};
        sentence_add_line(&moves, line->game, found->moves,
                          found->length < LIVE_PLIES ? found->length : LIVE_PLIES);
        snprintf(shown->score, sizeof shown->score, "%s",
                 score_name(line->game, found->score).text);
        snprintf(shown->moves, sizeof shown->moves, "%.*s", (int)sizeof shown->moves - 1,
                 moves.text);
    }
}

bool analysis_serve_script(struct repl *repl, struct error *error)
{
    if (!repl_is_script(repl) || !repl->screen.board_due || !is_wanted(repl))
        return true;
    struct analyst *analyst = midend_expert(&repl->midend, repl->midend.settings.seconds, error);
    if (!analyst)
        return false;
    const struct line *line = &repl->midend.board->line;
    struct search_request request = analyst_request(analyst);
    struct search_result result;
    request.lines = LIVE_LINES;
    engine_search(analyst->engine, line, &request, &result);
    fill_outlook(line, &result, &repl->screen.scene.outlook);
    return true;
}

static bool tick_analysis(struct repl *repl)
{
    struct midend *midend = &repl->midend;
    struct live_analysis *live = &repl->analysis;
    if (!is_wanted(repl)) {
        if (live->searching)
            midend_stop_background(midend);
        live->searching = false;
        return false;
    }
    struct error error;
    live->on = live->searching = midend_start_background(midend, LIVE_LINES, LIVE_SECONDS, &error);
    if (!live->on) {
        display_warning(repl, &error);
        return false;
    }
    const bool running = midend_background_is_running(midend);
    const uint64_t position = position_hash(session_position(midend->board));
    struct search_result result;
    if (live->told != position && midend_background_result(midend, &result) &&
        (!running || result.seconds >= settling_seconds)) {
        live->told = position;
        repl->screen.outlook_due = true;
    }
    return running;
}

static void describe_analysis(const struct repl *repl, struct scene *scene)
{
    struct search_result result;
    if (!repl->analysis.searching || !is_wanted(repl))
        return;
    if (midend_background_result(&repl->midend, &result))
        fill_outlook(&repl->midend.board->line, &result, &scene->outlook);
    else if (repl->drawing.fixed) /* or the panel would jump at each step */
        scene->outlook = (struct outlook){
            .shown = true, .white_chances = 0.5, .heading = "Thinking", .line_count = LIVE_LINES};
}

const struct task analysis_task = {.tick = tick_analysis, .describe = describe_analysis};

static bool run_analysis(const struct call *call)
{
    struct live_analysis *live = &call->repl->analysis;
    if (call->count > 0 && !call_read_switch(call, &live->on))
        return false;
    live->told = 0;
    if (!live->on || midend_is_choosing(call->midend))
        screen_reply(call->screen, STYLE_PLAIN, "Analysis is %s.", live->on ? "on" : "off");
    else
        screen_caption(call->screen, STYLE_PLAIN, "Analysis is on%s.",
                       call->board == &call->midend->game ? ", until `analysis off`"
                                                          : " for your game, and not for puzzles");
    return true;
}

/* What was played here in a collection of archives */

enum {
    HITS_LISTED = 15,
    PLAYER_COLUMNS = 16,
    NEXT_MOVE_COLUMNS = 8
};

/* A script remembers no collection. */
static struct explorer *find_explorer(const struct call *call)
{
    struct repl *repl = call->repl;
    if (repl->explorer)
        return repl->explorer;
    repl->explorer = xcalloc(1, sizeof *repl->explorer);
    struct error damage;
    if (!repl_is_script(repl) && !explorer_load(repl->explorer, &damage))
        display_warning(repl, &damage);
    return repl->explorer;
}

/* The explorer with its files read as they now are, or NULL with the error set. */
static struct explorer *ready_explorer(const struct call *call)
{
    struct explorer *explorer = find_explorer(call);
    if (explorer->files.count == 0) {
        error_set(call->error, "no-collection",
                  "No collection is open. `collection FILE...` opens files of games.");
        return NULL;
    }
    if (!explorer_must_read(explorer) ||
        explorer_open(explorer, &explorer->files, call->midend->stop, call->error))
        return explorer;
    if (!error_is(call->error, "interrupted"))
        error_append(call->error, ". `collection FILE...` opens other files.");
    return NULL;
}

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
    const struct explorer *explorer = ready_explorer(call);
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
    struct explorer *explorer = find_explorer(call);
    struct file_list list = {0};
    bool opened = true;
    for (int i = 0; opened && !closes && i < call->count; i++)
        opened = add_files(call, call->words[i], &list);
    opened = opened && explorer_open(explorer, &list, call->midend->stop, call->error);
    file_list_free(&list);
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
    if (explorer->found.next_moves.count > 0)
        next_moves_print(display_open_page(call->repl, MESSAGE_REPLY).out,
                         &explorer->found.next_moves);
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
    if (explorer->game)
        explorer_look(explorer, explorer->game, explorer->position);
    else
        explorer_look(explorer, session_game(call->board), *session_position(call->board));
    const size_t before = explorer->opened > 0 ? explorer->opened - 1 : 0;
    return open_hit(call, explorer,
                    way < 0    ? (size_t)number
                    : way == 0 ? explorer->opened + 1
                               : before);
}

static bool run_explore(const struct call *call)
{
    if (!call_expect_game(call))
        return false;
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

static const struct prompt_command explore_rows[] = {
    {.name = "mistake",
     .alias = "mistakes",
     .operands = "[back]",
     .most = 1,
     .help = "Steps to the next move that `review` or anyone else has marked ?!, ? or ??, or with "
             "`back` to the one before. Enter then steps to the next.",
     .choices = "back",
     .repeats = true,
     .run = run_mistake},
    {.name = "analysis",
     .operands = "on|off",
     .most = 1,
     .help = "Keeps the best lines and a bar of the chances beside the board. They deepen while "
             "you step or think. A script gets them with each board, after thinking for `time`.",
     .choices = "on|off",
     .run = run_analysis},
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

const struct command_group explore_commands = {"Explore", explore_rows};
