#include "session/session.h"

#include "base/memory.h"
#include "base/words.h"
#include "record/edit.h"
#include "session/edit.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool set_date(struct record *record)
{
    const time_t now = time(NULL);
    struct tm today;
    char date[sizeof "2000-01-01"];
    if (!localtime_r(&now, &today) || strftime(date, sizeof date, "%Y-%m-%d", &today) == 0)
        return true;
    return record_set_tag(record, "Date", date);
}

bool session_begin(struct session *session, const struct game *game, const struct position *start,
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
    if (!set_date(&session->record) || !session_seat(session, !settings->friend)) {
        session_free(session);
        return false;
    }
    session->record.result = line_result(&session->line);
    return true;
}

bool session_adopt(struct session *session, struct record record)
{
    const struct computer computer = document_computer(&record);
    *session = (struct session){
        .record = record,
        .nodes = xmalloc((RECORD_MAX_PLIES + 1) * sizeof(struct node *)),
        .tip = record.root,
        .cursor = record.root,
        .computer = computer,
        .own_level = computer.plays,
        .conduct.worth = record.result == RESULT_UNFINISHED ? WORTH_RATED : WORTH_NOTHING,
        .bottom = computer.plays ? side_other(computer.side) : SIDE_WHITE,
    };
    if (!session->nodes) {
        session_free(session);
        return out_of_memory();
    }
    session->nodes[0] = record.root;
    if (line_begin(&session->line, record.game, &record.start) &&
        session_visit(session, node_last(record.root)))
        return true;
    session_free(session);
    return false;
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

/* Whether there is more in it than `new` puts there. */
static bool has_heading(const struct record *record)
{
    const struct computer computer = document_computer(record);
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        if (record->players[side] && !(computer.plays && computer.side == side))
            return true;
    for (size_t i = 0; i < record->tag_count; i++)
        if (words_choice("Date|TimeControl", record->tags[i].name) < 0)
            return true;
    return false;
}

bool session_is_blank(const struct session *session)
{
    const struct record *record = &session->record;
    if (session->home.path || session->past || session->edited || has_heading(record))
        return false;
    struct position start = record->game->rules.start;
    struct error no_such_size;
    record->game->rules.start_sized(record->start.files, record->start.ranks, &start,
                                    &no_such_size);
    return !record->root->next && !record->root->comment && record->result == RESULT_UNFINISHED &&
           position_equal(&record->start, &start);
}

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
static bool play_on(struct session *session)
{
    assert(session_at_end_of_main_line(session));
    session->conduct.worth = session_worth(session);
    record_drop_tag(&session->record, TERMINATION_TAG);
    session->offers.result = RESULT_UNFINISHED;
    return session_record_players(session) && session_record_clock(session);
}

/* A timed game tells how it ended, since a flag might have fallen. */
static bool set_result(struct session *session, enum result result)
{
    session->record.result = result;
    session->conduct.plies = session->tip->ply;
    session->conduct.ended = result != RESULT_UNFINISHED;
    return result == RESULT_UNFINISHED || !game_clock_is_set(&session->clock) ||
           record_set_tag(&session->record, TERMINATION_TAG, "normal");
}

static bool add_move(struct session *session, struct patch *patch, struct move move,
                     struct error *error)
{
    const bool extends_game = session_at_end_of_main_line(session);
    if (extends_game && !play_on(session))
        return false;
    struct node *node = patch_add(patch, session->cursor, move, error);
    if (!node)
        return false;
    if (extends_game)
        session_press_clock(session, session_position(session)->turn);
    return session_visit(session, node) &&
           (!extends_game || set_result(session, line_result(&session->line)));
}

bool session_play(struct session *session, struct move move, struct error *error)
{
    struct node *node = node_find(session->cursor, move);
    if (node)
        return session_visit(session, node);
    struct patch *patch = session_expect_live(session, error) ? session_begin_play(session) : NULL;
    return patch && session_end_change(session, add_move(session, patch, move, error), error);
}

/* `how` is the tag's value, where the end was not a normal one. */
static bool state_result(struct session *session, enum result result, const char *how,
                         struct error *error)
{
    assert(result != RESULT_UNFINISHED && !session_is_over(session));
    if (!session_begin_play(session))
        return false;
    const bool stated = play_on(session) && set_result(session, result) &&
                        (!how || record_set_tag(&session->record, TERMINATION_TAG, how));
    return session_end_change(session, stated, error);
}

bool session_state_result(struct session *session, enum result result, struct error *error)
{
    return state_result(session, result, NULL, error);
}

bool session_lose_on_time(struct session *session, struct error *error)
{
    const enum side loser = session->clock.side;
    assert(session->clock.left[loser].seconds == 0 && !session->in_variation);
    session->held.count = 0;
    session_visit(session, session->tip);
    /* A loaded record may end in a draw by rule that it does not state. */
    return session_is_over(session) ||
           state_result(session, result_win_for(side_other(loser)), TERMINATION_ON_TIME, error);
}

bool session_resign(struct session *session, struct error *error)
{
    const enum side mover = session_position(session)->turn;
    const enum side winner = session->computer.plays ? session->computer.side : side_other(mover);
    return session_expect_end(session, "A game is resigned", error) &&
           session_state_result(session, result_win_for(winner), error);
}
