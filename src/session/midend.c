#include "session/midend.h"

#include "arena/match.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/words.h"
#include "coach/review.h"
#include "core/game.h"
#include "games/games.h"
#include "opening/book.h"
#include "opening/catalogue.h"
#include "practice/puzzle.h"
#include "practice/scenario.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Working on another thread */

enum {
    NANOSECONDS = 1000000000,
    TICK_NANOSECONDS = NANOSECONDS / 10
};

struct job {
    void (*work)(void *context);
    void *context;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool done;
};

static void *run_job(void *context)
{
    struct job *job = context;
    job->work(job->context);
    pthread_mutex_lock(&job->lock);
    job->done = true;
    pthread_cond_signal(&job->ended);
    pthread_mutex_unlock(&job->lock);
    return NULL;
}

static bool ends_within_a_tick(struct job *job)
{
    struct timespec limit;
    clock_gettime(CLOCK_REALTIME, &limit);
    limit.tv_nsec += TICK_NANOSECONDS;
    limit.tv_sec += limit.tv_nsec / NANOSECONDS;
    limit.tv_nsec %= NANOSECONDS;
    pthread_mutex_lock(&job->lock);
    for (int status = 0; status == 0 && !job->done;)
        status = pthread_cond_timedwait(&job->ended, &job->lock, &limit);
    const bool done = job->done;
    pthread_mutex_unlock(&job->lock);
    return done;
}

/* Does some work, and returns when it is done. Unless `waiting` is NULL the work has a thread of
 * its own, and the caller's ticks meanwhile. */
static void await_work(void (*work)(void *context), void *context, const struct waiting *waiting)
{
    struct job job = {work, context, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, false};
    pthread_t thread;
    if (!waiting || !parallel_start_aside(&thread, run_job, &job)) {
        work(context);
        return;
    }
    while (!ends_within_a_tick(&job))
        waiting->tick(waiting->context);
    pthread_join(thread, NULL);
    pthread_cond_destroy(&job.ended);
    pthread_mutex_destroy(&job.lock);
}

/* The one analyst, lent out within the limits that each question needs */

static void close_tables(struct midend *midend)
{
    midend_stop_background(midend);
    analyst_free(&midend->analyst);
    endgames_close(midend->tables);
    midend->tables = NULL;
}

void midend_renew_tables(struct midend *midend)
{
    if (!midend->tables)
        return;
    const struct game *game = midend->tables->game;
    close_tables(midend);
    endgames_wait(midend_tables(midend, game));
}

/* Tables take memory and perhaps a thread, so those of another game are let go. */
static void turn_to(struct midend *midend, const struct game *game)
{
    if (midend->tables && midend->tables->game != game)
        close_tables(midend);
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

/* Thinking in the background */

struct background {
    struct engine *engine; /* the search's own, until it is stopped */
    struct line line;      /* a copy of the board's */
    struct search_request request;
    pthread_t thread;
    atomic_bool stop;
    atomic_bool running;
    pthread_mutex_t lock; /* guards `latest` */
    struct search_result latest;
};

static void keep_depth(const struct search_result *result, void *context)
{
    struct background *search = context;
    pthread_mutex_lock(&search->lock);
    search->latest = *result;
    pthread_mutex_unlock(&search->lock);
}

static void *run_search(void *context)
{
    struct background *search = context;
    struct search_result result;
    engine_search(search->engine, &search->line, &search->request, &result);
    search->running = false;
    return NULL;
}

static void free_search(struct background *search)
{
    pthread_mutex_destroy(&search->lock);
    line_free(&search->line);
    free(search);
}

void midend_stop_background(struct midend *midend)
{
    struct background *search = midend->background;
    if (!search)
        return;
    search->stop = true;
    pthread_join(search->thread, NULL);
    free_search(search);
    midend->background = NULL;
}

static bool is_on(const struct background *search, const struct line *line)
{
    return search && search->line.game == line->game && search->line.plies == line->plies &&
           position_equal(line_position(&search->line), line_position(line));
}

bool midend_background_result(const struct midend *midend, struct search_result *result)
{
    struct background *search = midend->background;
    if (!is_on(search, &midend->board->line))
        return false;
    pthread_mutex_lock(&search->lock);
    *result = search->latest;
    pthread_mutex_unlock(&search->lock);
    return result->depth > 0;
}

bool midend_start_background(struct midend *midend, int lines, double seconds, struct error *error)
{
    const struct line *line = &midend->board->line;
    const struct background *last = midend->background;
    if (is_on(last, line) && last->request.lines == lines && last->request.seconds == seconds)
        return true;
    const struct analyst *analyst = midend_expert(midend, seconds, error);
    if (!analyst)
        return false;
    struct background *search = xcalloc(1, sizeof *search);
    if (pthread_mutex_init(&search->lock, NULL) != 0)
        out_of_memory();
    search->engine = analyst->engine;
    line_copy(&search->line, line);
    search->request = analyst_request(analyst);
    search->request.lines = lines;
    search->request.analysing = lines > 1;
    if (search->request.threads > 1)
        search->request.threads--; /* a core is left for the player */
    search->request.stop = &search->stop;
    search->request.report = keep_depth;
    search->request.context = search;
    search->running = true;
    if (!parallel_start_aside(&search->thread, run_search, search)) {
        free_search(search);
        return error_set(error, "no-thread", "cannot start a thread to think on");
    }
    midend->background = search;
    return true;
}

bool midend_background_is_running(const struct midend *midend)
{
    return midend->background && midend->background->running;
}

/* A bot in the computer's seat. Only the command line brings one in: a record holds its name, and
 * never its command. */

struct bot_seat {
    struct bot *bot;
    char name[BOT_NAME_SIZE + sizeof SESSION_BOT_MARK];
    bool knows_game; /* it has been made ready for the game in play */
};

static void free_seat(struct bot_seat *seat)
{
    if (seat)
        bot_free(seat->bot);
    free(seat);
}

static bool make_ready(struct midend *midend, struct bot_seat *seat, struct error *error)
{
    if (!seat->knows_game || !bot_is_running(seat->bot))
        seat->knows_game = bot_new_game(seat->bot, &midend->game.line,
                                        random_below(&midend->random, INT32_MAX), error);
    return seat->knows_game;
}

bool midend_seat_bot(struct midend *midend, const struct player *player, struct error *error)
{
    assert(midend->has_game && !midend->bot);
    const struct bot_setup setup = {.timeout = BOT_USUAL_TIMEOUT, .stop = midend->stop};
    struct bot_seat *seat = xcalloc(1, sizeof *seat);
    seat->bot = player_new_bot(player, setup);
    if (!make_ready(midend, seat, error)) {
        free_seat(seat);
        return player_blame(player, error);
    }
    const char *name = bot_name(seat->bot);
    snprintf(seat->name, sizeof seat->name, "%s" SESSION_BOT_MARK, *name ? name : "Nameless");
    midend->bot = seat;
    session_set_bot(&midend->game, seat->name);
    return true;
}

static void dismiss_bot(struct midend *midend)
{
    midend->game.bot = NULL;
    free_seat(midend->bot);
    midend->bot = NULL;
}

/* Seats any bot in a game that is coming into play. */
static void bring_bot(struct midend *midend, struct session *session)
{
    session->bot = NULL;
    if (!midend->bot)
        return;
    midend->bot->knows_game = false;
    session_set_bot(session, midend->bot->name);
}

struct question {
    struct bot *bot;
    const struct line *line;
    struct move_limits limits;
    struct move *move;
    struct error *error;
    bool answered;
};

static void put_question(void *context)
{
    struct question *question = context;
    question->answered =
        bot_move(question->bot, question->line, &question->limits, question->move, question->error);
}

/* A bot that has died is started again. */
static bool ask_bot(struct midend *midend, const struct waiting *waiting,
                    struct search_line *choice, struct error *error)
{
    struct bot_seat *seat = midend->bot;
    assert(seat && midend->board == &midend->game);
    const struct game_clock clock = midend->game.clock; /* the game's own runs on meanwhile */
    struct question question = {
        .bot = seat->bot, .line = &midend->game.line, .move = choice->moves, .error = error};
    if (clock.running)
        question.limits.clocks = clock.left;
    else
        question.limits.seconds = midend->settings.seconds;
    *choice = (struct search_line){.length = 1};
    if (make_ready(midend, seat, error))
        await_work(put_question, &question, waiting);
    return question.answered || player_blame(&(struct player){.name = seat->name}, error);
}

struct bot *midend_bot(const struct midend *midend)
{
    return midend->bot ? midend->bot->bot : NULL;
}

/* The computer's move */

#define PONDER_SECONDS 4.0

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

/* A level below expert ignores the seconds and the threads. */
static struct search_request move_request(const struct midend *midend)
{
    const struct session *board = midend->board;
    struct search_request request = {.level = board->computer.level,
                                     .seconds = board->clock.running ? 0 : midend->settings.seconds,
                                     .threads = machine_cores(),
                                     .playing = true};
    if (board->clock.running)
        time_control_limit(&board->clock.left[board->clock.side], &request);
    return request;
}

bool midend_has_book_move(const struct midend *midend)
{
    const struct session *board = midend->board;
    const struct book book = book_built_in(session_game(board));
    const struct search_request request = move_request(midend);
    return midend->settings.book && !board->bot && book_serves(&book, &board->line, &request);
}

bool midend_choose_move(struct midend *midend, const struct waiting *waiting,
                        struct search_line *choice, struct error *error)
{
    const struct session *board = midend->board;
    if (board->bot)
        return ask_bot(midend, waiting, choice, error);
    struct analyst *analyst = board->computer.level == LEVEL_EXPERT
                                  ? midend_expert(midend, midend->settings.seconds, error)
                                  : lower_level(midend, error);
    if (!analyst)
        return false;
    struct move_search search = {
        .engine = analyst->engine, .line = &board->line, .request = move_request(midend)};
    search.request.stop = analyst->limits.stop;
    search.request.seed = random_next(&midend->random);
    const struct book book = book_built_in(session_game(board));
    if (!midend->settings.book || !book_answer(&book, search.line, &search.request, &search.result))
        await_work(search_move, &search, waiting);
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

/* Offers */

/* The share of the point from which the computer plays on, and below which it is glad to draw. */
#define HOPEFUL_CHANCES 0.6
#define GLOOMY_CHANCES 0.3

enum {
    JUDGING_NODES = 200000,
    LONG_QUIET_PLIES = 20,
    ENDING_SHARE = 3 /* an ending has at most one in so many of the pieces left */
};

static bool is_ending(const struct session *board)
{
    return ENDING_SHARE * bits_count(position_occupied(session_position(board))) <=
           bits_count(position_occupied(&session_game(board)->rules.start));
}

static bool is_stalled(const struct session *board)
{
    return line_quiet_plies(&board->line) >= LONG_QUIET_PLIES;
}

/* Every level judges as the expert does. A search that is cut short gives nothing away. */
static bool weigh_chances(struct midend *midend, double *chances, struct error *error)
{
    const struct session *board = midend->board;
    struct analyst *judge =
        midend_coach(midend, (struct analyst_limits){.nodes = JUDGING_NODES}, error);
    if (!judge)
        return false;
    const int score = analyst_best_line(judge, &board->line, LEVEL_EXPERT, NULL).score;
    const bool to_move = session_computer_has(board, session_position(board)->turn);
    *chances = analyst_is_stopped(judge)
                   ? 1
                   : score_chances(session_game(board), to_move ? score : -score);
    return true;
}

static bool ask_computer(struct midend *midend, enum draw_answer *answer, struct error *error)
{
    double chances = 0;
    if (!weigh_chances(midend, &chances, error))
        return false;
    if (chances >= HOPEFUL_CHANCES)
        *answer = DRAW_DECLINED;
    else if (chances < GLOOMY_CHANCES || is_ending(midend->board) || is_stalled(midend->board))
        *answer = DRAW_AGREED;
    else
        *answer = DRAW_TOO_EARLY;
    return true;
}

bool midend_offer_draw(struct midend *midend, enum draw_answer *answer, struct error *error)
{
    struct session *board = midend->board;
    if (!session_expect_draws(board, error) ||
        !session_expect_end(board, "A draw is agreed", error))
        return false;
    if (board->computer.plays && board->bot)
        return error_set(error, "no-offer", "UCI has no way to offer a bot a draw.");
    if (board->offers.result == RESULT_DRAW) {
        *answer = DRAW_AGREED;
    } else if (!board->computer.plays) {
        *answer = DRAW_PENDING;
        board->offers.result = RESULT_DRAW;
    } else if (!ask_computer(midend, answer, error)) {
        return false;
    }
    if (*answer == DRAW_AGREED)
        session_state_result(board, RESULT_DRAW);
    return true;
}

static bool consider_draw(struct midend *midend, enum result *news, struct error *error)
{
    struct session *board = midend->board;
    double chances = 0;
    if (board->offers.draw_offered || !session_expect_draws(board, &(struct error){0}) ||
        !is_ending(board) || !is_stalled(board))
        return true;
    if (!weigh_chances(midend, &chances, error))
        return false;
    if (chances < HOPEFUL_CHANCES && chances > 1 - HOPEFUL_CHANCES) {
        board->offers.draw_offered = true;
        *news = board->offers.result = RESULT_DRAW;
    }
    return true;
}

bool midend_consider_offer(struct midend *midend, int score, enum result *news, struct error *error)
{
    struct session *board = midend->board;
    struct offers *offers = &board->offers;
    *news = RESULT_UNFINISHED;
    if (!board->computer.plays || !session_at_end_of_main_line(board) || session_is_over(board))
        return true;
    assert(!session_awaits_computer(board));
    if (score > -SCORE_DECIDED)
        return consider_draw(midend, news, error);
    if (level_number(session_game(board), board->computer.level) <
        session_game(board)->ladder->hard)
        return true;
    offers->result = result_win_for(side_other(board->computer.side));
    if (!offers->resignation_offered)
        *news = offers->result;
    offers->resignation_offered = true;
    return true;
}

/* The games and the settings */

void midend_begin(struct midend *midend, uint64_t seed, const atomic_bool *stop)
{
    *midend = (struct midend){.settings = settings_default(),
                              .stored = settings_default(),
                              .board = &midend->game,
                              .saved = saved_games_new(),
                              .random = {seed},
                              .stop = stop};
    session_begin(&midend->game, games_at(0), NULL, &midend->settings);
}

void midend_free(struct midend *midend)
{
    midend_stop_background(midend);
    dismiss_bot(midend);
    analyst_free(&midend->analyst);
    endgames_close(midend->tables);
    saved_games_free(midend->saved);
    career_free(&midend->career);
    session_free(&midend->temporary);
    session_free(&midend->game);
}

/* The level for a new game: that of the settings, or for LEVEL_AUTO the one that fits. */
static enum level level_for(struct midend *midend, const struct game *game)
{
    if (midend->settings.level != LEVEL_AUTO)
        return midend->settings.level;
    career_refresh(&midend->career);
    return (enum level)rating_fitting_level(&midend->career, game);
}

bool midend_load_settings(struct midend *midend, struct error *error)
{
    assert(!midend->has_game);
    bool read = true;
    if (settings_are_stored()) {
        read = settings_load(&midend->settings, error);
        midend->stored = midend->settings;
    } else {
        saved_games_read_old_settings(midend->saved, &midend->settings);
    }
    midend->lasting = true;
    midend->career.lasting = true;
    struct session *game = &midend->game;
    session_set_level(game, level_for(midend, session_game(game)));
    return read;
}

bool midend_store_settings(struct midend *midend, struct error *error)
{
    if (!midend->lasting || settings_equal(&midend->settings, &midend->stored))
        return true;
    if (!settings_store(&midend->settings, &midend->stored, error))
        return false;
    midend->stored = midend->settings;
    return true;
}

bool midend_autosave(struct midend *midend, bool urgent, struct error *error)
{
    return !midend->has_game || saved_games_save(midend->saved, &midend->game, urgent, error);
}

/* Under `level auto`, a game that was kept goes on at the level at which it began. */
static void settle_level(struct midend *midend, struct session *session, bool was_kept)
{
    if (session->own_level)
        return;
    const struct computer recorded = document_computer(&session->record);
    const enum level level = level_for(midend, session_game(session));
    if (midend->settings.level != LEVEL_AUTO || was_kept) {
        const bool stays = midend->settings.level == LEVEL_AUTO && recorded.plays;
        session->computer.level = stays ? recorded.level : level;
        return;
    }
    session_set_level(session, level);
}

void midend_replace_game(struct midend *midend, struct session *session, struct saved_ticket ticket)
{
    assert(session != &midend->game && session != &midend->temporary);
    const bool was_kept = ticket.slot != 0 || ticket.text;
    settle_level(midend, session, was_kept);
    bring_bot(midend, session);
    /* Seating the players, as after a ballot's moves, is no change of opponent. */
    if (!was_kept && session->rating.counts_as == COUNTS_AS_UNRATED)
        session->rating.counts_as = COUNTS_AS_RATED;
    saved_games_switch(midend->saved, &midend->game, session, ticket);
    session_free(&midend->game);
    midend->game = *session;
    midend->has_game = true;
    midend_bring_game_back(midend);
}

enum resumption midend_resume(struct midend *midend, struct error *error)
{
    struct session session;
    struct saved_ticket ticket;
    const enum resumption outcome = saved_games_fetch_last(midend->saved, &session, &ticket, error);
    if (outcome == RESUMED_NOTHING || outcome == RESUME_FAILED)
        return outcome;
    midend_replace_game(midend, &session, ticket);
    return outcome;
}

bool midend_take_kept(struct midend *midend, int number, struct error *error)
{
    struct session session;
    struct saved_ticket ticket;
    if (!saved_games_fetch(midend->saved, number, &session, &ticket, error))
        return false;
    midend_replace_game(midend, &session, ticket);
    return true;
}

void midend_set_game_aside(struct midend *midend, struct session *session)
{
    assert(session != &midend->game && session != &midend->temporary);
    session_free(&midend->temporary);
    midend->temporary = *session;
    midend->board = &midend->temporary;
    midend->game.held.count = 0;
}

void midend_bring_game_back(struct midend *midend)
{
    session_free(&midend->temporary);
    midend->board = &midend->game;
}

void midend_set_next_level(struct midend *midend, enum level level)
{
    dismiss_bot(midend);
    midend->settings.level = level;
}

void midend_set_level(struct midend *midend, enum level level)
{
    midend_set_next_level(midend, level);
    struct session *game = &midend->game;
    session_set_level(game, level_for(midend, session_game(game)));
}

void midend_set_side(struct midend *midend, enum side human)
{
    midend->settings.side = (int)human;
    session_set_side(&midend->game, human);
}

void midend_set_friend(struct midend *midend, bool friend)
{
    midend->settings.friend = friend;
    if (friend == midend->game.computer.plays)
        session_seat(&midend->game, !friend);
}

void midend_swap_sides(struct midend *midend)
{
    midend->settings.side = SIDE_TO_MOVE;
    session_swap_sides(&midend->game);
}

/* Reading a game from one of the player's files */

/* Where a step does not hold, the record stops there and `failed` says why. */
static bool run_scenario(struct midend *midend, struct reading *reading, struct error *failed,
                         struct error *error)
{
    struct record *record = &reading->record;
    const char *name = reading_name(reading);
    struct analyst *analyst =
        midend_analyst(midend, record->game, analyst_repeatable_limits(), error);
    if (!analyst)
        return false;
    if (name)
        record_set_tag(record, "Event", name);
    struct failure failure;
    if (!scenario_run(analyst, reading, &failure)) {
        *failed = failure.error;
        if (!sentence_is_empty(&failure.expected))
            error_append(failed, " (expected %s; found %s)", failure.expected.text,
                         failure.found.text);
    }
    /* The steps have become the record's moves, and must not be saved beside them. */
    record_drop_keys(record);
    document_set_computer(record, (struct computer){0});
    return true;
}

static bool take_reading(struct midend *midend, struct reading *reading, struct loaded *loaded,
                         struct error *error)
{
    if (!reading_accept(reading, error))
        return false;
    const int first_step = reading->main_line.plies;
    loaded->kind = document_kind(reading);
    const bool is_scenario = loaded->kind == DOCUMENT_SCENARIO;
    if (is_scenario && !run_scenario(midend, reading, &loaded->failed, error))
        return false;
    loaded->warning_count = reading->warnings.count + reading->warnings.omitted;
    for (size_t i = 0; i < reading->warnings.count && i < LOADED_WARNINGS; i++)
        loaded->warnings[i] = fault_describe(&reading->warnings.faults[i]);
    struct session *session = &loaded->session;
    session_adopt(session, reading_take(reading));
    /* An autosave may be loaded like any game, and the next one must not have the key twice. */
    record_drop_key(&session->record, "resume");
    if (!session->own_level)
        session->computer.level = level_for(midend, session_game(session));
    return !is_scenario || session_visit_ply(session, first_step, error);
}

static bool is_at_end(struct reader *reader)
{
    struct error failure;
    return !reader_next(reader) && !reader_failed(reader, &failure);
}

bool midend_read_game(struct midend *midend, const struct game_source *source,
                      struct loaded *loaded, struct error *error)
{
    *loaded = (struct loaded){0};
    struct reader_options options = source->options;
    options.schema = &document_schema;
    options.stop = midend->stop;
    const struct bookmark bookmark = {source->number, file_digest(source->path)};
    struct reader *reader = reader_open(source->path, &options, error);
    struct reading *reading = reader ? reader_seek(reader, source->number, error) : NULL;
    const bool read = reading && take_reading(midend, reading, loaded, error);
    /* Any other document holds more than its record does. */
    if (read && loaded->kind == DOCUMENT_GAME)
        session_set_home(&loaded->session, source->path, options, bookmark);
    /* A file whose name belies its format is not replaced unasked. */
    const bool claimable = read && loaded->kind != DOCUMENT_SCENARIO &&
                           reading->format == format_for_path(source->path);
    loaded->alone = read && source->number == 1 && is_at_end(reader);
    reader_close(reader);
    if (!read)
        session_free(&loaded->session);
    else if (loaded->alone && claimable)
        session_claim(&loaded->session, source->path);
    return read;
}

struct session *midend_find_copy(struct midend *midend, struct loaded *loaded,
                                 struct saved_ticket *ticket)
{
    struct session *original = &loaded->session;
    struct session copy;
    if (!midend->lasting || !original->home.path)
        return NULL;
    if (session_same_home(&midend->game, original))
        return &midend->game;
    if (!saved_games_fetch_copy(midend->saved, original, &copy, ticket))
        return NULL;
    session_free(original);
    *original = copy;
    return original;
}

/* Ballots */

#define BALLOT_TAG "Ballot"
#define ROUND_TAG "Round"
#define FIRST_ROUND "1"
#define RETURN_ROUND "2"

static bool begin_ballot(struct session *session, const struct game *game,
                         const struct known_opening *ballot, const struct settings *settings,
                         const char *round, struct error *error)
{
    session_begin(session, game, NULL, settings);
    for (int ply = 0; ply < ballot->plies; ply++) {
        if (!session_play(session, ballot->moves[ply], error)) {
            session_free(session);
            return false;
        }
    }
    session_seat(session, !settings->friend);
    session_record_players(session);
    record_set_tag(&session->record, BALLOT_TAG, words_count_name((uint64_t)ballot->ballot).text);
    record_set_tag(&session->record, ROUND_TAG, round);
    return true;
}

bool session_begin_ballot(struct session *session, struct midend *midend, const struct game *game,
                          const char *text, struct error *error)
{
    struct known_opening ballot;
    return ballot_draw(game, text, &midend->random, &ballot, error) &&
           begin_ballot(session, game, &ballot, &midend->settings, FIRST_ROUND, error);
}

static int tagged_ballot(const struct session *session)
{
    const char *tag = record_tag(&session->record, BALLOT_TAG);
    int number = 0;
    struct error other_use;
    if (tag)
        words_int(tag, 0, session_game(session)->theory->ballot_count, &number, &other_use);
    return number;
}

bool session_begin_return(struct session *session, struct midend *midend, struct error *error)
{
    const struct session *first = &midend->game;
    const int number = tagged_ballot(first);
    if (number == 0)
        return error_set(error, "usage", "This game began with no ballot. `ballot` draws one.");
    struct catalogue catalogue;
    catalogue_fill(&catalogue, session_game(first));
    struct settings settings = midend->settings;
    settings.friend = !first->computer.plays;
    settings.side = (int)(settings.friend ? side_other(first->bottom) : first->computer.side);
    if (!begin_ballot(session, catalogue.game, &catalogue.openings[number - 1], &settings,
                      RETURN_ROUND, error))
        return false;
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        if (!session_computer_has(first, side))
            record_set_text(&session->record.players[side_other(side)],
                            first->record.players[side]);
    return true;
}

int session_ballot(const struct session *session)
{
    const int number = tagged_ballot(session);
    return number > 0 && opening_title_of(&session->line).ballot == number ? number : 0;
}

bool session_awaits_return(const struct session *session)
{
    const char *round = record_tag(&session->record, ROUND_TAG);
    return round && strcmp(round, FIRST_ROUND) == 0 && session_ballot(session) > 0;
}

/* The player's career */

static enum player_result result_against(enum side opponent, enum result result)
{
    if (result == RESULT_DRAW)
        return PLAYER_DRAW;
    return result == result_win_for(opponent) ? PLAYER_LOSS : PLAYER_WIN;
}

bool midend_enter_result(struct midend *midend)
{
    struct session *game = &midend->game;
    const enum counts_as counts_as = session_counts_as(game);
    const bool ended = game->rating.ended && game->record.result != RESULT_UNFINISHED;
    game->rating.counts_as = ended ? COUNTS_AS_NOTHING : counts_as;
    game->rating.ended = false;
    const struct computer computer = document_computer(&game->record);
    if (!ended || counts_as == COUNTS_AS_NOTHING || !computer.plays || game->bot)
        return false;
    career_add_past_game(
        &midend->career,
        (struct past_game){.game = session_game(game),
                           .level = level_number(session_game(game), computer.level),
                           .result = result_against(computer.side, game->record.result),
                           .rated = counts_as == COUNTS_AS_RATED});
    return true;
}

int midend_enter_review(struct midend *midend, const struct review *review)
{
    const struct computer computer = document_computer(&midend->game.record);
    if (!computer.plays)
        return 0;
    struct mistake *mistakes = xcalloc((size_t)review->line->plies + 1, sizeof *mistakes);
    int count = 0;
    for (int ply = 1; ply <= review->line->plies; ply++)
        count += review_mover(review, ply) != computer.side &&
                 mistake_from_review(review, ply, &mistakes[count]);
    if (count > 0)
        career_add_mistakes(&midend->career, mistakes, (size_t)count);
    free(mistakes);
    return count;
}
