/* Whether the game has ended, and how. */
#include "base/text.h"
#include "session/session.h"

#include <assert.h>
#include <strings.h>

enum result session_result(const struct session *session)
{
    /* A record may play on past a draw by rule. */
    if (session->cursor != session->tip)
        return RESULT_UNFINISHED;
    const enum result by_rule = line_result(&session->line);
    return by_rule != RESULT_UNFINISHED || session->in_variation ? by_rule : session->record.result;
}

bool session_is_over(const struct session *session)
{
    return session_result(session) != RESULT_UNFINISHED;
}

/* With no win on the board a win is a resignation, unless the Termination tag says otherwise: in
 * one of PGN's words, or as `match` does, by telling what the loser did wrong. */
static void describe_stated_result(const struct record *record, struct sentence *words)
{
    assert(record->result != RESULT_UNFINISHED);
    const char *how = record_tag(record, TERMINATION_TAG);
    const bool normal =
        !how || how[0] == '\0' || strcasecmp(how, "normal") == 0 || text_contains(how, "resign");
    const bool adjudicated = !normal && text_contains(how, "adjudicat");
    if (record->result == RESULT_DRAW) {
        sentence_add(words, "Draw: %s", adjudicated ? "by adjudication" : "agreed by the players");
        return;
    }
    const enum side loser = record->result == RESULT_WHITE ? SIDE_BLACK : SIDE_WHITE;
    sentence_add(words, "%s wins: ", side_title(side_other(loser)));
    if (normal)
        sentence_add(words, "%s resigned", side_title(loser));
    else if (adjudicated)
        sentence_add(words, "by adjudication");
    else if (strcasecmp(how, TERMINATION_ON_TIME) == 0)
        sentence_add(words, "%s ran out of time", side_title(loser));
    else
        sentence_add(words, "%s forfeited (%.300s)", side_title(loser), how);
    text_scrub(words->text);
}

struct sentence session_ending(const struct session *session)
{
    struct sentence words = {""};
    if (!session_is_over(session))
        return words;
    if (line_ending(&session->line) != ENDING_NONE)
        line_describe_ending(&session->line, words.text, sizeof words.text);
    else
        describe_stated_result(&session->record, &words);
    return words;
}

bool session_expect_live(const struct session *session, struct error *error)
{
    return !session_is_over(session) ||
           error_set(error, "game-over",
                     "The game is over. %s. Type `new` for another, or `undo` to play on.",
                     session_ending(session).text);
}

bool session_expect_end(const struct session *session, const char *deed, struct error *error)
{
    return session_expect_live(session, error) &&
           (session_at_end_of_main_line(session) ||
            error_set(error, "not-at-end", "%s at the end of the main line: type %s`last` first.",
                      deed, session->in_variation ? "`mainline` and " : ""));
}
