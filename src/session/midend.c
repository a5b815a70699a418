#include "session/midend.h"

#include "games/games.h"

#include <assert.h>

bool midend_begin(struct midend *midend, uint64_t seed, const atomic_bool *stop)
{
    *midend = (struct midend){.settings = settings_default(),
                              .stored = settings_default(),
                              .board = &midend->game,
                              .saved = saved_games_new(),
                              .random = {seed},
                              .stop = stop};
    return midend->saved && session_begin(&midend->game, games_at(0), NULL, &midend->settings);
}

void midend_free(struct midend *midend)
{
    midend_stop_background(midend);
    midend_dismiss_bot(midend);
    analyst_free(&midend->analyst);
    endgames_close(midend->tables);
    saved_games_free(midend->saved);
    career_free(&midend->career);
    session_free(&midend->guest);
    session_free(&midend->game);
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
    return session_set_level(game, midend_level_for(midend, session_game(game))) && read;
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
static bool settle_level(struct midend *midend, struct session *session, bool was_kept)
{
    if (session->own_level)
        return true;
    const struct computer recorded = document_computer(&session->record);
    const enum level level = midend_level_for(midend, session_game(session));
    if (midend->settings.level != LEVEL_AUTO || was_kept) {
        const bool stays = midend->settings.level == LEVEL_AUTO && recorded.plays;
        session->computer.level = stays ? recorded.level : level;
        return true;
    }
    return session_set_level(session, level);
}

bool midend_replace_game(struct midend *midend, struct session *session, struct saved_ticket ticket,
                         struct error *error)
{
    assert(session != &midend->game && session != &midend->guest);
    const bool was_kept = ticket.slot != 0 || ticket.text;
    const bool seated =
        settle_level(midend, session, was_kept) && midend_bring_bot(midend, session);
    /* Seating the players, as after a ballot's moves, is no change of opponent. */
    if (!was_kept && session->conduct.worth == WORTH_UNRATED)
        session->conduct.worth = WORTH_RATED;
    if (!seated || !saved_games_switch(midend->saved, &midend->game, session, ticket, error)) {
        session_free(session);
        return false;
    }
    session_free(&midend->game);
    midend->game = *session;
    midend->has_game = true;
    midend_bring_game_back(midend);
    return true;
}

enum resumption midend_resume(struct midend *midend, struct error *error)
{
    struct session session;
    struct saved_ticket ticket;
    const enum resumption outcome = saved_games_fetch_last(midend->saved, &session, &ticket, error);
    if (outcome == RESUMED_NOTHING || outcome == RESUME_FAILED)
        return outcome;
    return midend_replace_game(midend, &session, ticket, error) ? outcome : RESUME_FAILED;
}

bool midend_take_kept(struct midend *midend, int number, struct error *error)
{
    struct session session;
    struct saved_ticket ticket;
    return saved_games_fetch(midend->saved, number, &session, &ticket, error) &&
           midend_replace_game(midend, &session, ticket, error);
}

void midend_set_game_aside(struct midend *midend, struct session *guest)
{
    assert(guest != &midend->game && guest != &midend->guest);
    session_free(&midend->guest);
    midend->guest = *guest;
    midend->board = &midend->guest;
    midend->game.held.count = 0;
}

void midend_bring_game_back(struct midend *midend)
{
    session_free(&midend->guest);
    midend->board = &midend->game;
}

bool midend_set_level(struct midend *midend, enum level level)
{
    midend_dismiss_bot(midend);
    midend->settings.level = level;
    struct session *game = &midend->game;
    return session_set_level(game, midend_level_for(midend, session_game(game)));
}

bool midend_set_side(struct midend *midend, enum side human)
{
    midend->settings.side = (int)human;
    return session_set_side(&midend->game, human);
}

bool midend_set_friend(struct midend *midend, bool friend)
{
    midend->settings.friend = friend;
    return friend != midend->game.computer.plays || session_seat(&midend->game, !friend);
}

bool midend_swap_sides(struct midend *midend)
{
    midend->settings.side = SIDE_TO_MOVE;
    return session_swap_sides(&midend->game);
}
