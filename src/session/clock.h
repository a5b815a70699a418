/* A game's two clocks. They are told the time, in seconds since any fixed moment, and never look it
 * up. A clock belongs to the end of the main line: stepping back leaves it running, and it stands
 * still in a variation. */
#ifndef BACKRANK_SESSION_CLOCK_H
#define BACKRANK_SESSION_CLOCK_H

#include "arena/time_control.h"
#include "core/position.h"

#define TERMINATION_ON_TIME "time forfeit"

struct session;

/* It is zero in a game with no clock. */
struct game_clock {
    struct time_control control;     /* that each side began with */
    struct time_control left[SIDES]; /* 0 seconds once a flag has fallen, which stops both */
    bool running;
    enum side side; /* whose is running */
    double started;
};

static inline bool game_clock_is_set(const struct game_clock *clock)
{
    return clock->control.seconds > 0;
}

/* Gives both sides this time afresh, or with a zeroed control takes the clocks away. */
bool session_set_clock(struct session *session, struct time_control control);

/* Writes the TimeControl tag of a game that has a clock. */
bool session_record_clock(struct session *session);

/* Whether a timed game is under way. */
bool session_clock_is_live(const struct session *session);

/* The side that is to move at the end of the current line. */
enum side session_side_on_clock(const struct session *session);

/* Starts that side's clock, if a timed game is under way. The clocks are standing. */
void session_start_clock(struct session *session, double now);

/* Stops any running clock and takes the time off it. Returns whether that made its flag fall. */
bool session_stop_clock(struct session *session, double now);

/* Stops any running clock as if it had not been started. */
void session_hold_clock(struct session *session);

/* Holds the clock, and gives its increment to a side that is making its move in a timed game. */
void session_press_clock(struct session *session, enum side mover);

#endif
