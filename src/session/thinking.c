/* The mid-end's one analyst, lent out within the limits that each question needs. */
#include "base/machine.h"
#include "opening/book.h"
#include "session/background.h"
#include "session/midend.h"

#include <assert.h>

#define PONDER_SECONDS 4.0

/* Tables take memory and perhaps a thread, so those of another game are let go. */
static void turn_to(struct midend *midend, const struct game *game)
{
    if (!midend->tables || midend->tables->game == game)
        return;
    midend_stop_background(midend);
    analyst_free(&midend->analyst);
    endgames_close(midend->tables);
    midend->tables = NULL;
}

struct endgames *midend_tables(struct midend *midend, const struct game *game)
{
    turn_to(midend, game);
    if (!midend->tables)
        midend->tables = endgames_open(game);
    return midend->tables;
}

struct analyst *midend_analyst(struct midend *midend, const struct game *game,
                               struct analyst_limits limits, struct error *error)
{
    const bool wants_tables = limits.tables != TABLES_NONE || limits.proof_tables;
    midend_stop_background(midend);
    turn_to(midend, game);
    struct endgames *tables = wants_tables ? midend_tables(midend, game) : NULL;
    limits.stop = midend->stop;
    return analyst_prepare(&midend->analyst, game, tables, &limits, error) ? &midend->analyst
                                                                           : NULL;
}

struct analyst *midend_expert(struct midend *midend, double seconds, struct error *error)
{
    const struct analyst_limits limits = {.seconds = seconds,
                                          .threads = machine_cores(),
                                          .megabytes = DEFAULT_HASH_MEGABYTES,
                                          .tables = TABLES_ALL};
    return midend_analyst(midend, session_game(midend->board), limits, error);
}

struct analyst *midend_coach(struct midend *midend, struct analyst_limits search,
                             struct error *error)
{
    const struct game *game = session_game(midend->board);
    const int pieces = bits_count(position_occupied(session_position(midend->board)));
    if (pieces <= game->advice->endgame_pieces)
        endgames_wait(midend_tables(midend, game));
    return midend_analyst(midend, game, coach_limits(search), error);
}

bool midend_start_background(struct midend *midend, int lines, double seconds, struct error *error)
{
    const struct line *line = &midend->board->line;
    if (background_is_for(midend->background, line, lines, seconds))
        return true;
    const struct analyst *analyst = midend_expert(midend, seconds, error);
    if (!analyst)
        return false;
    struct search_request request = analyst_request(analyst);
    request.lines = lines;
    if (request.threads > 1)
        request.threads--; /* a core is left for the player */
    midend->background = background_begin(analyst->engine, line, &request, error);
    return midend->background != NULL;
}

void midend_stop_background(struct midend *midend)
{
    background_end(midend->background);
    midend->background = NULL;
}

bool midend_background_is_running(const struct midend *midend)
{
    return background_is_running(midend->background);
}

bool midend_background_result(const struct midend *midend, struct search_result *result)
{
    return background_latest(midend->background, &midend->board->line, result);
}

/* A level below expert sets its own limits, and starts afresh so that a seed repeats it. */
static struct analyst *lower_level(struct midend *midend, struct error *error)
{
    const struct analyst_limits limits = {.megabytes = DEFAULT_HASH_MEGABYTES};
    struct analyst *analyst = midend_analyst(midend, session_game(midend->board), limits, error);
    if (analyst)
        engine_clear(analyst->engine);
    return analyst;
}

struct move_search {
    struct engine *engine;
    const struct line *line;
    struct search_request request;
    struct search_result result;
};

static void search_move(void *context)
{
    struct move_search *search = context;
    engine_search(search->engine, search->line, &search->request, &search->result);
}

bool midend_has_book_move(const struct midend *midend)
{
    const struct session *board = midend->board;
    const struct book book = book_built_in(session_game(board));
    return midend->settings.book && !board->bot &&
           book_serves(&book, &board->line, board->computer.level);
}

bool midend_choose_move(struct midend *midend, const struct waiting *waiting,
                        struct search_line *choice, struct error *error)
{
    const struct session *board = midend->board;
    if (board->bot)
        return midend_ask_bot(midend, waiting, choice, error);
    struct analyst *analyst = board->computer.level == LEVEL_EXPERT
                                  ? midend_expert(midend, midend->settings.seconds, error)
                                  : lower_level(midend, error);
    if (!analyst)
        return false;
    struct move_search search = {
        .engine = analyst->engine, .line = &board->line, .request = analyst_request(analyst)};
    search.request.level = board->computer.level;
    search.request.playing = true;
    search.request.seed = random_next(&midend->random);
    if (board->clock.running) {
        search.request.seconds = 0;
        time_control_limit(&board->clock.left[board->clock.side], &search.request);
    }
    const struct book book = book_built_in(session_game(board));
    if (!midend->settings.book || !book_answer(&book, search.line, &search.request, &search.result))
        background_await(search_move, &search, waiting);
    assert(search.result.line_count > 0);
    *choice = search.result.lines[0];
    return true;
}

/* It searches all of the person's moves, and so spends most on the likeliest. Nothing is lost if it
 * cannot start. */
void midend_ponder(struct midend *midend)
{
    const struct session *board = midend->board;
    struct error ignored;
    if (board->computer.plays && board->computer.level == LEVEL_EXPERT && !session_is_over(board))
        midend_start_background(midend, 1, PONDER_SECONDS, &ignored);
}
