/* One game as someone sits at it: the record, a cursor in it, the opponent, and all else that lasts
 * for just that game. A function that refuses leaves the game as it was. */
#ifndef BACKRANK_SESSION_SESSION_H
#define BACKRANK_SESSION_SESSION_H

#include "coach/coach.h"
#include "core/notation.h"
#include "record/document.h"
#include "record/edit.h"
#include "session/clock.h"
#include "session/conduct.h"
#include "session/home.h"
#include "session/settings.h"

#define SESSION_BOT_MARK " (bot)" /* ends the name of a bot, to tell it from a person's */

struct offers {
    enum result result;       /* that is on offer, or RESULT_UNFINISHED */
    bool draw_offered;        /* by the computer, which does so once in a game */
    bool resignation_offered; /* likewise, though that offer is renewed in silence */
};

struct held_review;
struct revision;

/* It may be moved by assignment. A zeroed one may be freed. */
struct session {
    struct record record;

    struct node **nodes; /* the current line by ply, from the root to the tip */
    struct node *tip;    /* the end of the current line */
    struct node *cursor; /* the last move on the board, which is on that line */
    struct line line;    /* from the start to the cursor */
    bool in_variation;   /* the current line leaves the main line */

    struct computer computer; /* that plays from here on; the record says who has played */
    const char *bot;          /* the name of a bot that has its seat, or NULL; the mid-end's */
    bool own_level;           /* a file gave the level, which the setting then does not decide */
    bool side_chosen;         /* the human chose the side that `computer` leaves them */

    struct game_clock clock;
    char *own_time_control; /* the tag that the record had before the clock was set, or NULL */
    struct offers offers;
    struct conduct conduct;

    enum side bottom;  /* whose home is shown nearest */
    struct route held; /* the piece in hand and its landings; `count` 0 if none */
    struct warning_memory ignored[SIDES]; /* the coach's last warning that each side played past */

    struct revision *past;    /* what `undo` takes back, the latest first; see history.c */
    struct revision *future;  /* what `redo` brings back */
    struct revision *pending; /* the one that is being made, or NULL */
    bool result_undone;       /* the future includes the end of the game */
    uint64_t changes;         /* grows whenever the record changes */

    struct held_review *review; /* that has yet to join the record, or NULL */
    bool edited;                /* in an earlier run, though it has no move to show for it */

    struct home home;
    uint64_t
        claims[SESSION_CLAIMS]; /* digests of files that held just this game, the latest first */
};

static inline const struct game *session_game(const struct session *session)
{
    return session->record.game;
}

static inline const struct position *session_position(const struct session *session)
{
    return line_position(&session->line);
}

static inline bool session_at_end_of_main_line(const struct session *session)
{
    return session->cursor == session->tip && !session->in_variation;
}

static inline bool session_computer_has(const struct session *session, enum side side)
{
    return session->computer.plays && session->computer.side == side;
}

/* Beginning and playing: session.c */

/* Begins a session on a new game, at the usual start where `start` is NULL, and seats the players
 * as the settings say. */
bool session_begin(struct session *session, const struct game *game, const struct position *start,
                   const struct settings *settings);

/* Begins a session at the end of a record's main line, with the opponent that it names. It takes
 * the record over, also on failure. */
bool session_adopt(struct session *session, struct record record);

void session_free(struct session *session);

/* Whether there is nothing to keep: the game has no home, and is as `new` would give it. */
bool session_is_blank(const struct session *session);

/* The legal moves that begin with the route's squares, or all for NULL, in the order in which they
 * are shown. There are none once the game is over. */
void session_moves(const struct session *session, const struct route *route,
                   struct move_list *list);

/* Plays a legal move. One that is recorded here is followed, and any other is added: as a
 * variation where the line went on. */
bool session_play(struct session *session, struct move move, struct error *error);

/* Ends a game that is live at the end of its main line with a result that is not on the board. */
bool session_state_result(struct session *session, enum result result, struct error *error);

/* Goes to the end of the main line, and ends the game against the side whose flag has fallen. */
bool session_lose_on_time(struct session *session, struct error *error);

/* Gives the game up for the human, or between friends for the side to move. */
bool session_resign(struct session *session, struct error *error);

/* Stepping: cursor.c. Along the current line, a step costs only the plies that it passes. */

/* Makes the current line the one through `node`. Where the cursor is not on it, the cursor goes
 * back to where the two lines part. Call it too after changing the tree beyond the cursor. */
void session_follow(struct session *session, struct node *node);

/* Puts the cursor on a move of the record. The current line stays if it passes through there. */
bool session_visit(struct session *session, struct node *node);

/* Puts the cursor at this ply of the current line, or refuses it as "no-ply". */
bool session_visit_ply(struct session *session, int ply, struct error *error);

/* Leaves the variation, for the place in the main line where it began. */
void session_visit_main_line(struct session *session);

/* The end of the game: ending.c */

/* Whether the game has ended at the cursor, on the board or by its stated result. */
bool session_is_over(const struct session *session);

/* The result at the cursor. */
enum result session_result(const struct session *session);

/* How the game ended at the cursor, with no final stop; empty where it goes on. */
struct sentence session_ending(const struct session *session);

/* Refuses a game that is over, as "game-over". */
bool session_expect_live(const struct session *session, struct error *error);

/* Also refuses any place but the end of the main line, for a `deed` such as "A draw is agreed". */
bool session_expect_end(const struct session *session, const char *deed, struct error *error);

/* Taking moves back: history.c. Edits are in the same history; see edit.h. */

/* How many moves after the cursor `session_undo` would remove from the current line. */
int session_moves_at_stake(const struct session *session);

/* Takes back a stated result; or else the move at the cursor and all that follows it, and against
 * the computer as far as the human's own move. */
bool session_undo(struct session *session, struct error *error);

/* Reverses the last `session_undo`, unless an edit was taken back since. What comes back is the
 * moves after `*from`, up to the tip. */
bool session_redo(struct session *session, const struct node **from, struct error *error);

void session_forget_history(struct session *session);

/* The opponent: opponent.c. A change of level or side reaches an unfinished record at once. A
 * finished game keeps its players until its main line is played on, and so does one that changes
 * between a friend and the computer. */

/* Whether the computer is to move at the end of the current line. */
bool session_awaits_computer(const struct session *session);

/* The opponent to show at the cursor: the one that played the game, where it is over. */
struct computer session_shown_computer(const struct session *session);

/* Whether a player's name, which may be NULL, is that of a bot. */
bool session_names_bot(const char *player);

/* The name of the bot that is shown in that seat, or NULL where Backrank has it. */
const char *session_shown_bot(const struct session *session);

/* Gives the computer's seat to a bot, whose name outlives the session. */
bool session_set_bot(struct session *session, const char *name);

/* Seats the players, with the human at the bottom: on their chosen side, or else the one to move.
 */
bool session_seat(struct session *session, bool against_computer);

bool session_set_side(struct session *session, enum side human);
bool session_set_level(struct session *session, enum level level);

/* Gives the side to move to the computer, which plays the other. */
bool session_swap_sides(struct session *session);

/* Brings the record's players up to date, as its main line is about to go on. */
bool session_record_players(struct session *session);

/* Where the record is a problem (a position, a result and no moves), makes it a game against the
 * computer in which the human has that result to earn, and tells it. Otherwise `*goal` is
 * RESULT_UNFINISHED. */
bool session_pose_problem(struct session *session, enum result *goal);

#endif
