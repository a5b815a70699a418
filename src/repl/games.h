/* Bringing a game into play, and what is said of that. `repl_start` and `repl_resume` are here too.
 */
#ifndef BACKRANK_REPL_GAMES_H
#define BACKRANK_REPL_GAMES_H

#include "repl/prompt.h"

/* `midend_replace_game`, which also ends any other activity, and says if the last game's file lacks
 * some of it. */
bool repl_replace_game(struct repl *repl, struct session *session, struct saved_ticket ticket,
                       struct error *error);

/* Brings the game in play up to date with its file, and says what there is to know of that. */
void repl_follow_home(struct repl *repl);

/* Says what has become of the game in play in its file, unless that is nothing. */
void repl_tell_home_news(struct repl *repl, enum home_news news);

/* What to say on leaving the game in play; nothing unless it has unsaved changes. */
struct sentence repl_unsaved_notice(const struct repl *repl);

/* The same for a session that has just begun, which gets the last game's kind of clock. */
bool repl_start_session(struct repl *repl, struct session *session, struct error *error);

/* `repl_start`, and then the computer's move if it goes first. */
bool repl_open_play(struct repl *repl, const struct game *game, const struct position *start,
                    struct error *error);

/* Takes up the kept game with this number. */
bool repl_take_kept(struct repl *repl, int number, struct error *error);

/* Ends the activity, and puts the game in play back on the board. */
void repl_return_to_play(struct repl *repl);

/* Asks which game to play. */
void repl_offer_games(struct repl *repl);

#endif
