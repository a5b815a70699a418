#include "session/ballot.h"

#include "base/words.h"
#include "core/theory.h"
#include "opening/catalogue.h"

#include <string.h>

#define BALLOT_TAG "Ballot"
#define ROUND_TAG "Round"
#define FIRST_ROUND "1"
#define RETURN_ROUND "2"

static bool begin(struct session *session, const struct game *game,
                  const struct known_opening *ballot, const struct settings *settings,
                  const char *round, struct error *error)
{
    session_begin(session, game, NULL, settings);
    bool sound = true;
    for (int ply = 0; sound && ply < ballot->plies; ply++)
        sound = session_play(session, ballot->moves[ply], error);
    sound = sound && session_seat(session, !settings->friend) && session_record_players(session) &&
            record_set_tag(&session->record, BALLOT_TAG,
                           words_count_name((uint64_t)ballot->ballot).text) &&
            record_set_tag(&session->record, ROUND_TAG, round);
    if (!sound)
        session_free(session);
    return sound;
}

bool session_begin_ballot(struct session *session, struct midend *midend, const struct game *game,
                          const char *text, struct error *error)
{
    struct known_opening ballot;
    return ballot_draw(game, text, &midend->random, &ballot, error) &&
           begin(session, game, &ballot, &midend->settings, FIRST_ROUND, error);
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

static bool swap_names(struct session *session, const struct session *first)
{
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        if (!session_computer_has(first, side) &&
            !record_set_text(&session->record.players[side_other(side)],
                             first->record.players[side])) {
            session_free(session);
            return false;
        }
    return true;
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
    return begin(session, catalogue.game, &catalogue.openings[number - 1], &settings, RETURN_ROUND,
                 error) &&
           swap_names(session, first);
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
