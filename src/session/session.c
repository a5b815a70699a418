/* The game in play: its players, its clocks, its moves and how it ends. */
#include "session/session.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "record/edit.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

/* Beginning */

static void set_date(struct record *record)
{
    const time_t now = time(NULL);
    struct tm today;
    char date[sizeof "2000-01-01"];
    if (localtime_r(&now, &today) && strftime(date, sizeof date, "%Y-%m-%d", &today) > 0)
        record_set_tag(record, "Date", date);
}

void session_begin(struct session *session, const struct game *game, const struct position *start,
                   const struct settings *settings)
{
    struct record record;
    record_begin(&record, game, start);
    session_adopt(session, record);
    session->computer.level = settings->level;
    if (settings->level == LEVEL_AUTO) /* the mid-end chooses, as the game comes into play */
        session->computer.level = settings_default().level;
    session->side_chosen = settings->side != SIDE_TO_MOVE;
    if (session->side_chosen)
        session->computer.side = side_other((enum side)settings->side);
    set_date(&session->record);
    memcpy(session->own_name, settings->name, sizeof session->own_name);
    session_seat(session, !settings->friend);
    session->record.result = line_result(&session->line);
}

void session_adopt(struct session *session, struct record record)
{
    const struct computer computer = document_computer(&record);
    *session = (struct session){
        .record = record,
        .nodes = xmalloc((RECORD_MAX_PLIES + 1) * sizeof(struct node *)),
        .tip = record.root,
        .cursor = record.root,
        .computer = computer,
        .own_level = computer.plays,
        .rating.counts_as =
            record.result == RESULT_UNFINISHED ? COUNTS_AS_RATED : COUNTS_AS_NOTHING,
        .bottom = computer.plays ? side_other(computer.side) : SIDE_WHITE,
    };
    session->nodes[0] = record.root;
    line_begin(&session->line, record.game, &record.start);
    session_visit(session, node_last(record.root));
}

void session_free(struct session *session)
{
    session_forget_history(session);
    session_drop_review(session);
    free(session->own_time_control);
    home_free(&session->home);
    record_free(&session->record);
    line_free(&session->line);
    free(session->nodes);
    *session = (struct session){0};
}

static bool is_own_name(const struct session *session, const char *player)
{
    return player && session->own_name[0] != '\0' && strcmp(player, session->own_name) == 0;
}

/* Whether there is more in it than `new` puts there. */
static bool has_heading(const struct session *session)
{
    const struct record *record = &session->record;
    const struct computer computer = document_computer(record);
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        if (record->players[side] && !is_own_name(session, record->players[side]) &&
            !(computer.plays && computer.side == side))
            return true;
    for (size_t i = 0; i < record->tag_count; i++)
        if (words_choice("Date|TimeControl", record->tags[i].name) < 0)
            return true;
    return false;
}

bool session_is_blank(const struct session *session)
{
    const struct record *record = &session->record;
    if (session->home.path || session->past || session->edited || has_heading(session))
        return false;
    struct position start = record->game->rules.start;
    struct error no_such_size;
    record->game->rules.start_sized(record->start.files, record->start.ranks, &start,
                                    &no_such_size);
    return !record->root->next && !record->root->comment && record->result == RESULT_UNFINISHED &&
           position_equal(&record->start, &start);
}

/* Whether it is rated */

void session_forgo_rating(struct session *session)
{
    if (session->rating.counts_as == COUNTS_AS_RATED)
        session->rating.counts_as = COUNTS_AS_UNRATED;
}

enum counts_as session_counts_as(const struct session *session)
{
    const struct rating_state *rating = &session->rating;
    const bool unbroken = !session->in_variation && session->tip->ply == rating->plies &&
                          record_has_usual_start(&session->record);
    return rating->counts_as == COUNTS_AS_RATED && !unbroken ? COUNTS_AS_UNRATED
                                                             : rating->counts_as;
}

/* Who plays which side from here on, and who the record says has played */

#define COMPUTER_NAME "Backrank ("

bool session_awaits_computer(const struct session *session)
{
    return session->cursor == session->tip && !session_is_over(session) &&
           session_computer_has(session, session_position(session)->turn);
}

static bool shows_who_has_played(const struct session *session)
{
    return session->computer.plays && session_at_end_of_main_line(session) &&
           session_is_over(session);
}

struct computer session_shown_computer(const struct session *session)
{
    return shows_who_has_played(session) ? document_computer(&session->record) : session->computer;
}

bool session_names_bot(const char *player)
{
    const size_t mark = strlen(SESSION_BOT_MARK);
    return player && strlen(player) > mark &&
           strcmp(player + strlen(player) - mark, SESSION_BOT_MARK) == 0;
}

/* The bot that the record has in the computer's seat, or NULL. */
static const char *recorded_bot(const struct record *record)
{
    const struct computer computer = document_computer(record);
    return computer.plays && session_names_bot(record->players[computer.side])
               ? record->players[computer.side]
               : NULL;
}

const char *session_shown_bot(const struct session *session)
{
    return shows_who_has_played(session) ? recorded_bot(&session->record) : session->bot;
}

static bool is_same_opponent(struct computer now, struct computer was)
{
    return now.plays == was.plays &&
           (!now.plays || (now.level == was.level && now.side == was.side));
}

/* A person's name is never replaced, though the one from the setting goes with their side. */
static void write_players(struct session *session)
{
    if (session->tip->ply >= SIDES &&
        (session->bot || recorded_bot(&session->record) ||
         !is_same_opponent(session->computer, document_computer(&session->record))))
        session_forgo_rating(session);
    struct sentence name = {""};
    if (session->bot)
        sentence_add(&name, "%s", session->bot);
    else
        sentence_add(&name, COMPUTER_NAME "%s)", level_title(session->computer.level).text);
    for (int side = 0; side < SIDES; side++) {
        char **player = &session->record.players[side];
        const bool is_person = *player &&
                               strncmp(*player, COMPUTER_NAME, strlen(COMPUTER_NAME)) != 0 &&
                               !session_names_bot(*player) && !is_own_name(session, *player);
        const bool is_computer = session_computer_has(session, (enum side)side);
        const bool is_own = side != (int)session->computer.side && session->own_name[0] != '\0';
        if (!is_person)
            record_set_text(player, is_computer ? name.text : is_own ? session->own_name : NULL);
    }
    document_set_computer(&session->record, session->computer);
}

void session_record_players(struct session *session)
{
    const struct computer now = session->computer;
    const struct computer was = document_computer(&session->record);
    const char *bot = recorded_bot(&session->record);
    const bool same_bot =
        bot && session->bot ? strcmp(bot, session->bot) == 0 : bot == session->bot;
    const bool same = is_same_opponent(now, was) && (!now.plays || same_bot);
    if (!same)
        write_players(session);
}

static void seat_computer(struct session *session, bool plays, enum side side)
{
    if (session_has_shared_seat(session) && plays)
        return;
    if (plays)
        session->seat = (struct seat){0};
    session->computer.plays = plays;
    session->computer.side = side;
    session->offers.result = RESULT_UNFINISHED;
    const bool finished = session->record.result != RESULT_UNFINISHED || session->result_undone;
    /* The moves so far were played by those whom the record names. */
    const bool new_kind =
        session->record.root->next && plays != document_computer(&session->record).plays;
    if (!finished && !new_kind)
        write_players(session);
}

void session_seat(struct session *session, bool against_computer)
{
    const enum side human =
        session->side_chosen ? side_other(session->computer.side) : session_position(session)->turn;
    if (against_computer || !session->record.root->next)
        session->bottom = human;
    seat_computer(session, against_computer, side_other(human));
}

void session_set_own_name(struct session *session, const char *name)
{
    for (int side = 0; side < SIDES; side++)
        if (is_own_name(session, session->record.players[side]))
            record_set_text(&session->record.players[side], NULL);
    snprintf(session->own_name, sizeof session->own_name, "%s", name);
    write_players(session);
}

void session_set_side(struct session *session, enum side human)
{
    session->side_chosen = true;
    session->bottom = human;
    seat_computer(session, session->computer.plays, side_other(human));
}

void session_set_level(struct session *session, enum level level)
{
    session->computer.level = level;
    session->own_level = false;
    if (session->computer.plays)
        seat_computer(session, true, session->computer.side);
}

void session_set_bot(struct session *session, const char *name)
{
    assert(session_names_bot(name));
    session->bot = name;
    if (session->computer.plays)
        seat_computer(session, true, session->computer.side);
}

void session_swap_sides(struct session *session)
{
    const enum side mover = session_position(session)->turn;
    assert(session_computer_has(session, side_other(mover)));
    session->side_chosen = false;
    session->bottom = side_other(mover);
    seat_computer(session, true, mover);
}

enum result session_pose_problem(struct session *session)
{
    struct record *record = &session->record;
    const enum result goal = document_is_problem(record) ? record->result : RESULT_UNFINISHED;
    if (goal == RESULT_UNFINISHED)
        return goal;
    const enum side mover = record->start.turn;
    session->bottom = goal == result_win_for(side_other(mover)) ? side_other(mover) : mover;
    record->result = RESULT_UNFINISHED;
    /* Only the file still has the goal. */
    home_free(&session->home);
    memset(session->claims, 0, sizeof session->claims);
    seat_computer(session, true, side_other(session->bottom));
    return goal;
}

/* The clocks */

#define TIME_CONTROL_TAG "TimeControl"

static void record_clock(struct session *session)
{
    const struct game_clock *clock = &session->clock;
    if (game_clock_is_set(clock))
        record_set_tag(&session->record, TIME_CONTROL_TAG, time_control_tag(&clock->control).text);
}

/* The tag goes with the clock that set it, and any that the record had before returns. That one
 * gives way only once a move is timed. A finished game keeps the one under which it was played. */
void session_set_clock(struct session *session, struct time_control control)
{
    struct record *record = &session->record;
    if (session_is_shared(session))
        return;
    const char *tag = record_tag(record, TIME_CONTROL_TAG);
    const bool is_the_clocks = game_clock_is_set(&session->clock) && tag &&
                               strcmp(tag, time_control_tag(&session->clock.control).text) == 0;
    if (!is_the_clocks)
        record_set_text(&session->own_time_control, tag);
    session->clock = (struct game_clock){.control = control, .left = {control, control}};
    if (record->result != RESULT_UNFINISHED)
        return;
    session->changes++;
    if (session->own_time_control) {
        record_set_tag(record, TIME_CONTROL_TAG, session->own_time_control);
    } else {
        record_drop_tag(record, TIME_CONTROL_TAG);
        record_clock(session);
    }
}

bool session_clock_is_live(const struct session *session)
{
    const struct time_control *left = session->clock.left;
    return left[SIDE_WHITE].seconds > 0 && left[SIDE_BLACK].seconds > 0 && !session->in_variation &&
           session->record.result == RESULT_UNFINISHED && !session_is_over(session);
}

enum side session_side_on_clock(const struct session *session)
{
    const enum side first = session->record.start.turn;
    return session->tip->ply % SIDES == 0 ? first : side_other(first);
}

void session_start_clock(struct session *session, double now)
{
    struct game_clock *clock = &session->clock;
    assert(!clock->running);
    clock->running = session_clock_is_live(session);
    clock->side = session_side_on_clock(session);
    clock->started = now;
}

bool session_stop_clock(struct session *session, double now)
{
    struct game_clock *clock = &session->clock;
    const bool counts = clock->running && session_clock_is_live(session);
    clock->running = false;
    if (!counts)
        return false;
    assert(now >= clock->started);
    double *left = &clock->left[clock->side].seconds;
    *left = fmax(0, *left - (now - clock->started));
    return *left == 0;
}

void session_hold_clock(struct session *session)
{
    session->clock.running = false;
}

/* Holds the clock, and gives its increment to a side that is making its move in a timed game. */
static void press_clock(struct session *session, enum side mover)
{
    session_hold_clock(session);
    if (session_clock_is_live(session))
        session->clock.left[mover].seconds += session->clock.control.increment;
}

/* Whether the game has ended, and how */

/* With no win on the board a win is a resignation, unless the Termination tag says otherwise: in
 * one of PGN's words, or as `match` does, by telling what the loser did wrong. */
static void describe_stated_result(const struct record *record, struct sentence *words)
{
    assert(record->result != RESULT_UNFINISHED);
    const char *how = record_tag(record, TERMINATION_TAG);
    const bool normal =
        !how || how[0] == '\0' || strcasecmp(how, "normal") == 0 || text_contains(how, "resign");
    const bool adjudicated = !normal && text_contains(how, "adjudicat");
    if (record->result == RESULT_DRAW) {
        sentence_add(words, "Draw: %s", adjudicated ? "by adjudication" : "agreed by the players");
        return;
    }
    const enum side loser = record->result == RESULT_WHITE ? SIDE_BLACK : SIDE_WHITE;
    sentence_add(words, "%s wins: ", side_title(side_other(loser)));
    if (normal)
        sentence_add(words, "%s resigned", side_title(loser));
    else if (adjudicated)
        sentence_add(words, "by adjudication");
    else if (strcasecmp(how, TERMINATION_ON_TIME) == 0)
        sentence_add(words, "%s ran out of time", side_title(loser));
    else
        sentence_add(words, "%s forfeited (%.300s)", side_title(loser), how);
    text_scrub(words->text);
}

struct sentence session_ending(const struct session *session)
{
    struct sentence words = {""};
    if (!session_is_over(session))
        return words;
    if (line_ending(&session->line) != ENDING_NONE)
        line_describe_ending(&session->line, words.text, sizeof words.text);
    else
        describe_stated_result(&session->record, &words);
    return words;
}

bool session_expect_live(const struct session *session, struct error *error)
{
    return !session_is_over(session) ||
           error_set(error, "game-over",
                     "The game is over. %s. Type `new` for another, or `undo` to play on.",
                     session_ending(session).text);
}

bool session_expect_end(const struct session *session, const char *action, struct error *error)
{
    return session_expect_live(session, error) &&
           (session_at_end_of_main_line(session) ||
            error_set(error, "not-at-end", "%s at the end of the main line: type %s`last` first.",
                      action, session->in_variation ? "`mainline` and " : ""));
}

bool session_expect_turn(const struct session *session, struct error *error)
{
    const enum side mover = session_position(session)->turn;
    if (!session_is_shared(session))
        return session_expect_live(session, error);
    return session_expect_end(session, "A shared game is played", error) &&
           (mover == session->seat.side ||
            error_set(error, "not-your-turn", "It is %s's move, and you play %s.",
                      side_title(mover), side_title(session->seat.side)));
}

bool session_expect_draws(const struct session *session, struct error *error)
{
    const struct game *game = session_game(session);
    return game->rules.repetition_limit > 0 || game->rules.quiet_limit > 0 ||
           error_set(error, "no-draws", "%s has no draws: one side always wins.", game->title);
}

/* Playing */

static bool begins_with(struct move move, const struct route *route)
{
    uint8_t squares[MAX_MOVE_SQUARES];
    return move_squares(move, squares) >= route->count &&
           memcmp(squares, route->squares, (size_t)route->count) == 0;
}

void session_moves(const struct session *session, const struct route *route, struct move_list *list)
{
    list->count = 0;
    if (session_is_over(session))
        return;
    session_game(session)->rules.generate(session_position(session), list);
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (!route || begins_with(list->moves[i], route))
            list->moves[kept++] = list->moves[i];
    list->count = kept;
    moves_sort(session_game(session), list);
}

/* The game goes on from the end of its main line, so how it once ended no longer holds. */
static void play_on(struct session *session)
{
    assert(session_at_end_of_main_line(session));
    session->rating.counts_as = session_counts_as(session);
    record_drop_tag(&session->record, TERMINATION_TAG);
    session->offers.result = RESULT_UNFINISHED;
    session_record_players(session);
    record_clock(session);
}

/* A timed game tells how it ended, since a flag might have fallen. */
static void set_result(struct session *session, enum result result)
{
    session->record.result = result;
    session->rating.plies = session->tip->ply;
    session->rating.ended = result != RESULT_UNFINISHED;
    if (result != RESULT_UNFINISHED && game_clock_is_set(&session->clock))
        record_set_tag(&session->record, TERMINATION_TAG, "normal");
}

static bool add_move(struct session *session, struct patch *patch, struct move move,
                     struct error *error)
{
    const bool extends_game = session_at_end_of_main_line(session);
    if (extends_game)
        play_on(session);
    struct node *node = patch_add(patch, session->cursor, move, error);
    if (!node)
        return false;
    if (extends_game)
        press_clock(session, session_position(session)->turn);
    session_visit(session, node);
    if (extends_game)
        set_result(session, line_result(&session->line));
    return true;
}

bool session_play(struct session *session, struct move move, struct error *error)
{
    struct node *node = node_find(session->cursor, move);
    if (node) {
        session_visit(session, node);
        return true;
    }
    struct patch *patch = session_expect_turn(session, error) ? session_begin_play(session) : NULL;
    return patch && session_end_change(session, add_move(session, patch, move, error));
}

/* `how` is the tag's value, where the end was not a normal one. */
static void state_result(struct session *session, enum result result, const char *how)
{
    assert(result != RESULT_UNFINISHED && !session_is_over(session));
    session_begin_play(session);
    play_on(session);
    set_result(session, result);
    if (how)
        record_set_tag(&session->record, TERMINATION_TAG, how);
    session_end_change(session, true);
}

void session_state_result(struct session *session, enum result result)
{
    state_result(session, result, NULL);
}

void session_lose_on_time(struct session *session)
{
    const enum side loser = session->clock.side;
    assert(session->clock.left[loser].seconds == 0 && !session->in_variation);
    session->held.count = 0;
    session_visit(session, session->tip);
    /* A loaded record may end in a draw by rule that it does not state. */
    if (!session_is_over(session))
        state_result(session, result_win_for(side_other(loser)), TERMINATION_ON_TIME);
}

bool session_resign(struct session *session, struct error *error)
{
    const enum side mover = session_position(session)->turn;
    const enum side loser = session->seat.kind != SEAT_NONE ? session->seat.side : mover;
    const enum side winner = session->computer.plays ? session->computer.side : side_other(loser);
    if (!session_expect_end(session, "A game is resigned", error))
        return false;
    session_state_result(session, result_win_for(winner));
    return true;
}

bool session_accept_offer(struct session *session, struct error *error)
{
    if (!session_expect_live(session, error))
        return false;
    if (session->offers.result == RESULT_UNFINISHED)
        return error_set(error, "no-offer", "Nothing is on offer.");
    if (!session_expect_end(session, "An offer is accepted", error))
        return false;
    session_state_result(session, session->offers.result);
    return true;
}
