/* Who plays which side from here on, and who the record says has played. */
#include "session/session.h"

#include <assert.h>
#include <string.h>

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

/* A person's name is never replaced. */
static bool write_players(struct session *session)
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
                               !session_names_bot(*player);
        const bool is_computer = session_computer_has(session, (enum side)side);
        if (!is_person && !record_set_text(player, is_computer ? name.text : NULL))
            return false;
    }
    return document_set_computer(&session->record, session->computer);
}

bool session_record_players(struct session *session)
{
    const struct computer now = session->computer;
    const struct computer was = document_computer(&session->record);
    const char *bot = recorded_bot(&session->record);
    const bool same_bot =
        bot && session->bot ? strcmp(bot, session->bot) == 0 : bot == session->bot;
    const bool same = is_same_opponent(now, was) && (!now.plays || same_bot);
    return same || write_players(session);
}

static bool seat_computer(struct session *session, bool plays, enum side side)
{
    session->computer.plays = plays;
    session->computer.side = side;
    session->offers.result = RESULT_UNFINISHED;
    const bool finished = session->record.result != RESULT_UNFINISHED || session->result_undone;
    /* The moves so far were played by those whom the record names. */
    const bool new_kind =
        session->record.root->next && plays != document_computer(&session->record).plays;
    return finished || new_kind || write_players(session);
}

bool session_seat(struct session *session, bool against_computer)
{
    const enum side human =
        session->side_chosen ? side_other(session->computer.side) : session_position(session)->turn;
    if (against_computer || !session->record.root->next)
        session->bottom = human;
    return seat_computer(session, against_computer, side_other(human));
}

bool session_set_side(struct session *session, enum side human)
{
    session->side_chosen = true;
    session->bottom = human;
    return seat_computer(session, session->computer.plays, side_other(human));
}

bool session_set_level(struct session *session, enum level level)
{
    session->computer.level = level;
    session->own_level = false;
    return !session->computer.plays || seat_computer(session, true, session->computer.side);
}

bool session_set_bot(struct session *session, const char *name)
{
    assert(session_names_bot(name));
    session->bot = name;
    return !session->computer.plays || seat_computer(session, true, session->computer.side);
}

bool session_swap_sides(struct session *session)
{
    const enum side mover = session_position(session)->turn;
    assert(session_computer_has(session, side_other(mover)));
    session->side_chosen = false;
    session->bottom = side_other(mover);
    return seat_computer(session, true, mover);
}

bool session_pose_problem(struct session *session, enum result *goal)
{
    struct record *record = &session->record;
    *goal = document_is_problem(record) ? record->result : RESULT_UNFINISHED;
    if (*goal == RESULT_UNFINISHED)
        return true;
    const enum side mover = record->start.turn;
    session->bottom = *goal == result_win_for(side_other(mover)) ? side_other(mover) : mover;
    record->result = RESULT_UNFINISHED;
    /* Only the file still has the goal. */
    home_free(&session->home);
    memset(session->claims, 0, sizeof session->claims);
    return seat_computer(session, true, side_other(session->bottom));
}
