/* The mid-end, which stands between the games and any front end. It owns the settings, the game in
 * play, the saved games and the one analyst, and knows nothing of terminals. */
#ifndef BACKRANK_SESSION_MIDEND_H
#define BACKRANK_SESSION_MIDEND_H

#include "base/random.h"
#include "coach/review.h"
#include "session/saved_games.h"

struct background;
struct bot;
struct bot_seat;
struct player;
struct review;

/* It points into itself, and so is not to be moved. */
struct midend {
    struct settings settings; /* those that shape a game are changed by `midend_set_...` */
    struct settings stored;   /* as this run last read or wrote them */
    bool lasting;             /* what changes is written to disk */

    struct session game;      /* in play, and saved as it is played */
    bool has_game;            /* false while `game` is a stand-in that nobody has chosen */
    struct session temporary; /* on the board while `game` is set aside, such as a puzzle */
    struct session *board;    /* one of those two */
    struct saved_games *saved;
    struct career career;

    struct analyst analyst;
    struct background *background; /* has the analyst meanwhile; or NULL */
    struct bot_seat *bot;          /* plays the computer's moves in `game`; or NULL */
    struct endgames *tables;       /* of one game at a time; NULL until wanted */
    struct random random;          /* decides the computer's whims */
    const atomic_bool *stop;       /* cuts any search short; or NULL */
};

/* The games and the settings */

/* Begins with the default settings and no game, and touches no file.  */
void midend_begin(struct midend *midend, uint64_t seed, const atomic_bool *stop);

void midend_free(struct midend *midend);

/* Reads the settings, and from now on has them stored. Where they have no file yet, they come from
 * the last of the saved games. A failure costs only the settings that cannot be read. */
bool midend_load_settings(struct midend *midend, struct error *error);

/* Stores the settings if they have changed. */
bool midend_store_settings(struct midend *midend, struct error *error);

/* `saved_games_save` for the game in play. */
bool midend_autosave(struct midend *midend, bool urgent, struct error *error);

/* The one way in which a game comes into play: the last one is kept, and `session` is put on the
 * board in its place. It takes the session over. */
void midend_replace_game(struct midend *midend, struct session *session,
                         struct saved_ticket ticket);

/* Replaces the game with the one that was saved last, where there is one. */
enum resumption midend_resume(struct midend *midend, struct error *error);

/* Replaces the game with the kept one that has this number. */
bool midend_take_kept(struct midend *midend, int number, struct error *error);

/* Takes a session over and puts it on the board, while the game in play waits. */
void midend_set_game_aside(struct midend *midend, struct session *session);

/* Puts the game in play back on the board. */
void midend_bring_game_back(struct midend *midend);

/* Whether there is nothing on the board yet. */
static inline bool midend_is_choosing(const struct midend *midend)
{
    return !midend->has_game && midend->board == &midend->game;
}

/* These change a setting, and the game in play with it. */
void midend_set_level(struct midend *midend, enum level level);
void midend_set_side(struct midend *midend, enum side human);
void midend_set_friend(struct midend *midend, bool friend);

/* Sets the level for the games to come, and leaves that of the one in play. */
void midend_set_next_level(struct midend *midend, enum level level);

/* Gives the human's side to the computer, and so ends any choice of side. */
void midend_swap_sides(struct midend *midend);

/* Thinking. The analyst and the tables are set up when first wanted, so that the
 * prompt opens at once. Each stays as it is handed out until the next of these calls. */

/* The game's tables, which may still be building, or NULL. */
struct endgames *midend_tables(struct midend *midend, const struct game *game);

/* Opens any tables anew, to take up those that have been built since. The analyst starts afresh. */
void midend_renew_tables(struct midend *midend);

/* The analyst within these limits and the mid-end's `stop`, or NULL with the error set. */
struct analyst *midend_analyst(struct midend *midend, const struct game *game,
                               struct analyst_limits limits, struct error *error);

/* The same for the board's game: at full strength for so long, or as the coach needs it. */
struct analyst *midend_expert(struct midend *midend, double seconds, struct error *error);
struct analyst *midend_coach(struct midend *midend, struct analyst_limits search,
                             struct error *error);

/* What the caller does ten times a second while the computer thinks. It must not use the analyst or
 * change the board's line. */
struct waiting {
    void (*tick)(void *context);
    void *context;
};

/* Whether the computer will answer from its book, and so at once. */
bool midend_has_book_move(const struct midend *midend);

/* Chooses the computer's move on the board, which is the first of `choice`. There is a legal move.
 * It budgets its time where the board's clock is running. `waiting` may be NULL. */
bool midend_choose_move(struct midend *midend, const struct waiting *waiting,
                        struct search_line *choice, struct error *error);

/* After the computer's move: lets the expert level think on for a few seconds, in the background,
 * so that its next search begins with what this one learns. */
void midend_ponder(struct midend *midend);

/* Thinking in the background. Any other use of the analyst stops it first. */

/* Begins to search the board's position at full strength, for its best `lines` moves and so many
 * seconds, or with 0 until it is stopped. The same search, running or done, is left as it is.
 * With several lines it is an analysis, and with one it searches as in play. */
bool midend_start_background(struct midend *midend, int lines, double seconds, struct error *error);

/* Ends any such search and forgets its result. The engine keeps what it has learned. */
void midend_stop_background(struct midend *midend);

/* Whether there is such a search, which has yet to reach its limit. */
bool midend_background_is_running(const struct midend *midend);

/* Copies its last finished depth. False if there is none yet, or the board has changed. */
bool midend_background_result(const struct midend *midend, struct search_result *result);

/* A bot as the opponent. A failure's message begins with its name. */

/* Starts a bot, to play the computer's moves in the game in play and in those after it, until a
 * level is chosen. The player's command must outlive the mid-end. */
bool midend_seat_bot(struct midend *midend, const struct player *player, struct error *error);

/* The bot, or NULL. */
struct bot *midend_bot(const struct midend *midend);

/* Reading a game */

enum {
    LOADED_WARNINGS = 2
};

/* A game in a file. */
struct game_source {
    const char *path;
    size_t number; /* from 1 */
    struct reader_options options;
};

/* A game from a file, and what there is to say of it. */
struct loaded {
    struct session session; /* at its end, or for a scenario where the steps begin */
    enum document_kind kind;
    bool alone;          /* the file holds no other game */
    struct error failed; /* has a code where a scenario's step did not hold */
    size_t warning_count;
    struct error warnings[LOADED_WARNINGS]; /* the first of them */
};

/* Reads a game, and leaves the one in play alone. A scenario is run, so that its steps become moves
 * and comments. On failure there is nothing to free, and the error's place is in the file. */
bool midend_read_game(struct midend *midend, const struct game_source *source,
                      struct loaded *loaded, struct error *error);

/* The working copy of a game that has been read: the game in play, or a kept one, which then takes
 * the place of `loaded->session` and has the ticket. NULL where it has none, as in any script. */
struct session *midend_find_copy(struct midend *midend, struct loaded *loaded,
                                 struct saved_ticket *ticket);

/* Offers to draw and to resign. One stands until the game changes. */

enum draw_answer {
    DRAW_PENDING, /* a friend has yet to answer */
    DRAW_AGREED,
    DRAW_TOO_EARLY, /* the computer finds the game level, with play left in it */
    DRAW_DECLINED   /* it stands better */
};

/* Offers a draw on the board, or accepts one that is on offer. */
bool midend_offer_draw(struct midend *midend, enum draw_answer *answer, struct error *error);

/* Lets the computer make an offer after its move, to which it gave this score. `*news` is the
 * result that it offers, if it has not offered that before in this game, or RESULT_UNFINISHED. */
bool midend_consider_offer(struct midend *midend, int score, enum result *news,
                           struct error *error);

/* Ballots. The record's tags say which it is, and which game of the pair. */

/* Begins a session with a ballot's moves played, as `ballot_draw` chooses it. */
bool session_begin_ballot(struct session *session, struct midend *midend, const struct game *game,
                          const char *text, struct error *error);

/* Begins a session with the ballot of the game in play, and its players on the other sides. */
bool session_begin_return(struct session *session, struct midend *midend, struct error *error);

/* The number of the ballot that the game was begun with and still has, or 0. */
int session_ballot(const struct session *session);

/* Whether it is the first game of such a pair. */
bool session_awaits_return(const struct session *session);

/* The player's career */

/* Enters the game in play in the career, if it has just ended for the first time, against one of
 * the levels. Returns whether it did. */
bool midend_enter_result(struct midend *midend);

/* Enters the player's mistakes, where the review is of their game against the computer. Returns how
 * many it has. */
int midend_enter_review(struct midend *midend, const struct review *review);

#endif
