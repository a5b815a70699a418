/* The commands that explore a game: its mistakes, live analysis, and what others played. */
#include "base/words.h"
#include "engine/score.h"
#include "opening/book.h"
#include "record/edit.h"
#include "repl/commands/collection.h"
#include "repl/display.h"
#include "repl/play.h"

#include <string.h>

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

/* An exercise would be given away, and a shared game has no help before its end. */
static bool may_help(const struct midend *midend)
{
    return midend->has_game && midend->board == &midend->game && !session_is_shared(midend->board);
}

/* Ends a sentence that says that some help is on. */
static const char *when_it_helps(const struct call *call, const char *now)
{
    return call->board != &call->midend->game ? " for your game, and not for exercises"
           : session_is_shared(call->board)   ? " once this shared game is over"
                                              : now;
}

/* A game that was resigned is still worth a look. */
static bool is_wanted(const struct repl *repl)
{
    const struct midend *midend = &repl->midend;
    return repl->analysis.on && may_help(midend) &&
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
    request.analysing = true;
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
                       when_it_helps(call, ", until `analysis off`"));
    return true;
}

/* What was played here in a collection of archives */

enum move_column {
    COLUMN_MOVE,
    COLUMN_CHOOSER,
    COLUMN_GAMES,
    COLUMN_WON,
    COLUMN_DRAWN,
    COLUMN_LOST,
    COLUMN_SCORE,
    COLUMN_BOOK
};

static const struct list_column move_columns[] = {
    [COLUMN_MOVE] = {"Next move", .brief = "Move"},
    [COLUMN_CHOOSER] = {"By", .least = 8, .names = true},
    [COLUMN_GAMES] = {"Games", .right = true},
    [COLUMN_WON] = {"Won", .rank = 2, .right = true},
    [COLUMN_DRAWN] = {"Drawn", .rank = 2, .right = true},
    [COLUMN_LOST] = {"Lost", .rank = 2, .right = true},
    [COLUMN_SCORE] = {"Score", .right = true},
    [COLUMN_BOOK] = {"Book", .rank = 1, .right = true},
};

/* The book knows the value of more moves than it recommends. */
static void set_book_value(struct list_row *row, const struct selection *selection,
                           struct move move)
{
    const struct game *game = selection->game;
    const struct book book = book_built_in(game);
    const struct position after = game_after(game, &selection->position, move);
    struct book_moves listed;
    struct book_entry entry;
    book_list(&book, &selection->position, &listed);
    const int place = book_moves_find(&listed, move);
    if (place < 0 && !book_find(&book, book_key(game, &after), &entry))
        return;
    struct score_name score =
        score_name(game, place >= 0 ? listed.moves[place].score : book_score_before(entry.value));
    char *chances = strstr(score.text, " (");
    if (chances)
        *chances = '\0';
    list_cell(row, COLUMN_BOOK, "%s", score.text);
}

static void add_next_move(struct list *list, const struct selection *selection,
                          const struct next_move *next, const char *player)
{
    struct list_row *row = list_add(list);
    const size_t *results = next->results;
    snprintf(row->choice, sizeof row->choice, "%s", move_name(next->game, next->move).text);
    list_cell(row, COLUMN_MOVE, "%s", row->choice);
    if (player)
        list_cell(row, COLUMN_CHOOSER, "%s",
                  next->chooser == CHOOSER_PLAYER     ? player
                  : next->chooser == CHOOSER_OPPONENT ? "opponent"
                                                      : "others");
    list_cell(row, COLUMN_GAMES, "%zu", next->games);
    list_cell(row, COLUMN_WON, "%zu", results[result_win_for(next->mover)]);
    list_cell(row, COLUMN_DRAWN, "%zu", results[RESULT_DRAW]);
    list_cell(row, COLUMN_LOST, "%zu", results[result_win_for(side_other(next->mover))]);
    if (next_move_score(next) >= 0)
        list_cell(row, COLUMN_SCORE, "%.0f%%", 100 * next_move_score(next));
    else
        list_cell(row, COLUMN_SCORE, "-");
    set_book_value(row, selection, next->move);
}

static void head_list(struct list *list, const struct explorer *explorer,
                      const struct selection *selection)
{
    const size_t count = selection->games.count;
    const size_t all = explorer->narrowed ? explorer->found.games.count
                                          : collection_size(selection->collection).games;
    const char *found = explorer->narrowed ? "found " : "";
    sentence_add(&list->title, "%s %sgame%s here", count > 0 ? words_count_name(count).text : "No",
                 found, words_plural(count));
    sentence_add(&list->heading, "%s of %s %sgame%s reached this position.",
                 words_count_name(count).text, words_count_name(all).text, found,
                 words_plural(all));
}

/* The moves of whoever is to move in the game on the board come first, where that is an opponent of
 * the player who was named. */
static void list_moves(struct list *list, const struct repl *repl,
                       const struct selection *selection)
{
    const struct next_moves *next_moves = &selection->games.next_moves;
    const char *player = selection_player(selection);
    const unsigned waiting = side_bit(side_other(selection->position.turn));
    size_t first = 0;
    if (player && record_sides_named(&repl->midend.board->record, player) == waiting)
        while (first < next_moves->count && next_moves->items[first].chooser == CHOOSER_PLAYER)
            first++;
    list_begin(list, move_columns, COUNT_OF(move_columns));
    head_list(list, repl->explorer, selection);
    for (size_t i = 0; i < next_moves->count; i++)
        add_next_move(list, selection, &next_moves->items[(first + i) % next_moves->count], player);
}

static void show_moves(const struct call *call, const struct explorer *explorer)
{
    struct list *list = &call->repl->list;
    list_moves(list, call->repl, &explorer->explored);
    if (list->count > 0)
        sentence_add(&list->footing, "Results are for the side that makes the move.");
    if (explorer->explored.games.count > 0 && !repl_is_script(call->repl))
        sentence_add(&list->footing,
                     "%s`explore games` lists them, and `explore next` opens one after another.",
                     list->count > 0 ? "\n" : "");
    display_list(call->repl, MESSAGE_REPLY, SIZE_MAX);
}

static void list_games(const struct call *call, const struct explorer *explorer, size_t limit)
{
    struct list *list = repl_list_games(call->repl, USE_EXPLORE);
    head_list(list, explorer, &explorer->explored);
    if (list->count > 0)
        sentence_add(&list->footing, "`explore 1` opens the first at this position.%s",
                     list->count > limit ? " `explore games all` lists the rest too." : "");
    display_list(call->repl, MESSAGE_REPLY, limit);
}

/* Looking at the files is left to the lines that could have changed them, so that a step is quick
 * however many they are. */
static void follow_board(struct repl *repl)
{
    const struct midend *midend = &repl->midend;
    struct explorer *explorer = repl->explorer;
    struct list *table = &repl->next_moves;
    struct error error;
    table->place = LIST_CLOSED;
    if (!repl->exploring || !may_help(midend))
        return;
    const bool may_be_stale =
        screen_has_news(&repl->screen) && repl->last_command && !repl->last_command->repeats;
    if ((may_be_stale || !explorer->followed.collection) &&
        !repl_explorer(repl, USE_EXPLORE, &error)) {
        repl->exploring = false;
        display_warning(repl, &error);
        return;
    }
    const bool changed = explorer_look(explorer, &explorer->followed, session_game(midend->board),
                                       session_position(midend->board));
    if (changed || repl->screen.board_due)
        list_moves(table, repl, &explorer->followed);
    table->place = LIST_ASIDE;
    if (!repl->drawing.fixed && repl->screen.board_due) {
        const struct surface page = display_open_page(repl, MESSAGE_CAPTION);
        list_print(&page, table, SIZE_MAX);
    }
}

const struct task explorer_task = {.prepare = follow_board};

static bool switch_explorer(const struct call *call, bool on)
{
    if (on && !repl_explorer(call->repl, USE_EXPLORE, call->error))
        return false;
    call->repl->exploring = on;
    if (!on) /* which is no help, and leaves the game rated */
        call->repl->last_command = NULL;
    if (!on || midend_is_choosing(call->midend))
        screen_reply(call->screen, STYLE_PLAIN, "The explorer is %s.", on ? "on" : "off");
    else
        screen_caption(call->screen, STYLE_PLAIN, "The explorer is on%s.", when_it_helps(call, ""));
    return true;
}

static bool run_explore(const struct call *call)
{
    const int on = words_choice("off|on", call->rest);
    if (on >= 0)
        return switch_explorer(call, on == 1);
    struct explorer *explorer =
        call_expect_game(call) ? repl_explorer(call->repl, USE_EXPLORE, call->error) : NULL;
    if (!explorer)
        return false;
    const int listing = words_choice("games|games all", call->rest);
    const bool opens = call->count > 0 && listing < 0;
    /* The games to open stay those of the position explored last, wherever the player has stepped.
     */
    if (!opens || !explorer->explored.game)
        explorer_look(explorer, &explorer->explored, session_game(call->board),
                      session_position(call->board));
    if (opens)
        return call_open_listed(call, USE_EXPLORE, call->rest);
    if (listing < 0)
        show_moves(call, explorer);
    else
        list_games(call, explorer, listing == 0 ? GAMES_LISTED : SIZE_MAX);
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
    {.name = "explore",
     .operands = "[on|off|games|N]",
     .most = 2,
     .help = "Shows what was played from this position in the collection, by any order of moves: "
             "each move with its games, its score for the side that played it, and its value in "
             "the book. `explore on` keeps that beside the board. After a `find` it counts only "
             "the games found. `explore games` lists the games, `explore N` opens one at this "
             "position, and `explore next` and `explore back` go from one to another.",
     .choices = "on|off|games|next|back",
     .helps = true,
     .run = run_explore},
    {0},
};

const struct command_group explore_commands = {"Explore", explore_rows};
