#include "session/session.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#define TIME_CONTROL_TAG "TimeControl"

bool session_record_clock(struct session *session)
{
    const struct game_clock *clock = &session->clock;
    return !game_clock_is_set(clock) || record_set_tag(&session->record, TIME_CONTROL_TAG,
                                                       time_control_tag(&clock->control).text);
}

/* The tag goes with the clock that set it, and any that the record had before returns. That one
 * gives way only once a move is timed. A finished game keeps the one under which it was played. */
bool session_set_clock(struct session *session, struct time_control control)
{
    struct record *record = &session->record;
    const char *tag = record_tag(record, TIME_CONTROL_TAG);
    const bool is_the_clocks = game_clock_is_set(&session->clock) && tag &&
                               strcmp(tag, time_control_tag(&session->clock.control).text) == 0;
    if (!is_the_clocks && !record_set_text(&session->own_time_control, tag))
        return false;
    session->clock = (struct game_clock){.control = control, .left = {control, control}};
    if (record->result != RESULT_UNFINISHED)
        return true;
    session->changes++;
    if (session->own_time_control)
        return record_set_tag(record, TIME_CONTROL_TAG, session->own_time_control);
    record_drop_tag(record, TIME_CONTROL_TAG);
    return session_record_clock(session);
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

void session_press_clock(struct session *session, enum side mover)
{
    session_hold_clock(session);
    if (session_clock_is_live(session))
        session->clock.left[mover].seconds += session->clock.control.increment;
}
