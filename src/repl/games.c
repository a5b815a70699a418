#include "repl/games.h"

#include "core/lesson.h"
#include "games/games.h"
#include "repl/activities/play.h"
#include "repl/display.h"
#include "repl/narration.h"
#include "repl/standing.h"

void repl_return_to_play(struct repl *repl)
{
    midend_bring_game_back(&repl->midend);
    repl_enter(repl, &play_activity, NULL);
    repl->screen.board_due = repl->midend.has_game;
}

struct sentence repl_unsaved_notice(const struct repl *repl)
{
    const struct session *game = &repl->midend.game;
    struct sentence notice = {""};
    if (!repl_is_script(repl) && session_has_unsaved_changes(game))
        sentence_add(&notice,
                     "Your changes are not saved in %.80s. Loading the game brings them back.",
                     home_name(&game->home));
    return notice;
}

/* Ends any other activity once a game has come into play. */
static bool arrive(struct repl *repl, bool arrived, const struct sentence *notice)
{
    if (arrived)
        repl_return_to_play(repl);
    if (arrived && !sentence_is_empty(notice))
        screen_caption(&repl->screen, STYLE_WARNING, "%s", notice->text);
    return arrived;
}

bool repl_replace_game(struct repl *repl, struct session *session, struct saved_ticket ticket,
                       struct error *error)
{
    const struct sentence notice = repl_unsaved_notice(repl);
    return arrive(repl, midend_replace_game(&repl->midend, session, ticket, error), &notice);
}

void repl_tell_home_news(struct repl *repl, enum home_news news)
{
    const char *name = news != HOME_UNCHANGED ? home_name(&repl->midend.game.home) : NULL;
    if (news == HOME_FOLLOWED)
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "The game has changed in %s, and this is how it stands there now.", name);
    else if (news == HOME_JOINED)
        screen_caption(&repl->screen, STYLE_WARNING,
                       "The game has changed in %s too, so the two versions are joined. "
                       "`history all` shows both.",
                       name);
    else if (news == HOME_GONE)
        screen_caption(&repl->screen, STYLE_WARNING,
                       "%s no longer has this game. `save` puts it back.", name);
}

void repl_follow_home(struct repl *repl)
{
    struct session *game = &repl->midend.game;
    enum home_news news = HOME_UNCHANGED;
    struct error error;
    if (!session_follow_home(game, &news, &error))
        display_warning(repl, &error);
    repl_tell_home_news(repl, news);
    if (news != HOME_GONE && session_has_unsaved_changes(game))
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "%s lacks some of this: `save` adds it, and `revert` drops it.",
                       home_name(&game->home));
}

bool repl_start_session(struct repl *repl, struct session *session, struct error *error)
{
    if (session_set_clock(session, repl->midend.game.clock.control))
        return repl_replace_game(repl, session, (struct saved_ticket){0}, error);
    session_free(session);
    return false;
}

bool repl_start(struct repl *repl, const struct game *game, const struct position *start,
                struct error *error)
{
    struct session session;
    return session_begin(&session, game, start, &repl->midend.settings) &&
           repl_start_session(repl, &session, error);
}

bool repl_open_play(struct repl *repl, const struct game *game, const struct position *start,
                    struct error *error)
{
    const bool unfamiliar = !repl->midend.has_game || game != session_game(&repl->midend.game);
    if (!repl_start(repl, game, start, error) || !play_computer_reply(repl, error))
        return false;
    if (unfamiliar) {
        narrate_how_to_move(repl);
        standing_offer_auto(repl);
    }
    return true;
}

bool repl_take_kept(struct repl *repl, int number, struct error *error)
{
    const struct sentence notice = repl_unsaved_notice(repl);
    if (!arrive(repl, midend_take_kept(&repl->midend, number, error), &notice))
        return false;
    screen_caption(&repl->screen, STYLE_PLAIN, "Loaded the kept game.");
    repl_follow_home(repl);
    narrate_ending(repl);
    return true;
}

void repl_resume(struct repl *repl)
{
    struct error error;
    const enum resumption outcome = midend_resume(&repl->midend, &error);
    if (outcome == RESUME_FAILED)
        screen_caption(&repl->screen, STYLE_WARNING, "%s.", error.message);
    if (outcome == RESUME_FAILED || outcome == RESUMED_NOTHING)
        return;
    repl_return_to_play(repl);
    screen_caption(&repl->screen, STYLE_PLAIN, "Welcome back. %s",
                   outcome == RESUMED_COPY
                       ? "This game is also open elsewhere, so you play on in a copy."
                       : "This is the game that you left.");
    repl_follow_home(repl);
    narrate_ending(repl);
    narrate_how_to_step(repl);
}

void repl_offer_games(struct repl *repl)
{
    struct screen *screen = &repl->screen;
    screen_caption(screen, STYLE_STRONG,
                   "Welcome to Backrank. Which game would you like to play?\n");
    for (int i = 0; i < GAME_COUNT; i++)
        screen_caption(screen, STYLE_PLAIN, "  `%d`  %-13s %s", i + 1, games_at(i)->title,
                       games_at(i)->lesson->pitch);
    screen_caption(screen, STYLE_PLAIN,
                   "\nType its number or its name. `learn` gives lessons, and `quit` leaves.");
    screen->board_due = false;
}
