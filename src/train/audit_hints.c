/* Whether hints give reasons, and whether a win that they count comes nearer along their line. */
#include "core/notation.h"
#include "train/audit.h"

enum {
    HINTS,
    REASONED,
    FORCED,
    COUNTED_WINS,
    GROWN_WINS
};

static const double least_reasoned = 0.8;

/* Plays the hint and the reply that it expects, and asks again. */
static bool follow_win(struct auditor *auditor, const struct line *line, const struct reason *hint)
{
    if (hint->win_plies <= SIDES || hint->best.length < SIDES)
        return true;
    line_copy(&auditor->line, line);
    line_play(&auditor->line, hint->best.moves[0]);
    line_play(&auditor->line, hint->best.moves[1]);
    struct reason next;
    coach_hint(&auditor->coach, &auditor->line, &next);
    const bool grown = next.win_plies > hint->win_plies - SIDES;
    auditor->counts[COUNTED_WINS]++;
    auditor->counts[GROWN_WINS] += grown;
    if (grown)
        printf("The win came no nearer from %s\n",
               position_name(line->game, line_position(line)).text);
    return true;
}

static bool check_hint(struct auditor *auditor, const struct line *line, struct move played)
{
    (void)played;
    struct reason hint;
    coach_hint(&auditor->coach, line, &hint);
    const bool reasoned = reason_ideas(&hint).count > 0;
    auditor->counts[HINTS]++;
    auditor->counts[REASONED] += reasoned;
    auditor->counts[FORCED] += bits_has(hint.motives, MOTIVE_FORCED);
    if (!reasoned || options_has(&auditor->audit->task->options, "list"))
        printf("%s at %s: %s\n", reasoned ? "Hint" : "No reason",
               position_name(line->game, line_position(line)).text,
               reason_as_hint(line->game, &hint).text);
    return follow_win(auditor, line, &hint);
}

static bool check_game(struct auditor *auditor)
{
    return auditor_sample_game(auditor, check_hint);
}

bool audit_hints(const struct audit *audit, struct error *error)
{
    int counts[AUDIT_COUNTERS] = {0};
    if (!audit_games(audit, audit_games_to_sample(audit), check_game, counts, error))
        return false;
    audit_print_share("Hints with a reason", counts[REASONED], counts[HINTS]);
    const double share =
        audit_print_share("Where there was a choice", counts[REASONED] - counts[FORCED],
                          counts[HINTS] - counts[FORCED]);
    audit_print_share("Counted wins that came no nearer", counts[GROWN_WINS], counts[COUNTED_WINS]);
    if (counts[GROWN_WINS] > 0)
        return error_set(error, "missed", "A win grew longer along its own line.");
    return share >= least_reasoned || error_set(error, "missed", "Too few hints give a reason.");
}
