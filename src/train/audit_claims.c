/* Whether what the coach promises is true, and whether its hints name a puzzle's theme. */
#include "core/material.h"
#include "core/notation.h"
#include "record/reader.h"
#include "train/audit.h"

#include <string.h>

enum {
    POSITIONS,
    WINS,
    WINS_PROVEN_AGAIN,
    WINS_CONTRADICTED,
    LEADS,
    LEADS_CONTRADICTED
};

enum {
    EARLIEST_LEAD = 2, /* plies: a lead must at least outlast the reply */
    LATEST_LEAD = 12,
    FOLLOWING_SHARE = 10 /* of the deeper search, where its line ends too soon */
};

static const double most_false_leads = 0.01;
static const double least_named_themes = 0.8;

/* Whether the deeper line comes to a pause in the captures with the promised lead. */
static bool reaches_lead(struct auditor *auditor, const struct promise *promise,
                         struct search_line line)
{
    for (int next = 0; auditor->line.plies <= LATEST_LEAD; next++) {
        if (line_ending(&auditor->line) != ENDING_NONE)
            return line_result(&auditor->line) == result_win_for(promise->side);
        if (next == line.length) {
            line = *auditor_search(auditor, auditor->audit->deep_nodes / FOLLOWING_SHARE + 1);
            next = 0;
        }
        if (auditor->line.plies >= EARLIEST_LEAD && line.moves[next].captures == 0 &&
            position_lead(line_position(&auditor->line), promise->side) >= promise->lead)
            return true;
        line_play(&auditor->line, line.moves[next]);
    }
    return false;
}

/* The score of the promise's side by the deeper search, whose line is written to `line`. */
static int deeper_score(struct auditor *auditor, const struct promise *promise,
                        struct search_line *line)
{
    if (line_ending(&auditor->line) != ENDING_NONE)
        return line_result(&auditor->line) == result_win_for(promise->side) ? SCORE_WIN
                                                                            : -SCORE_WIN;
    *line = *auditor_search(auditor, auditor->audit->deep_nodes);
    return promise->position.turn == promise->side ? line->score : -line->score;
}

static bool check_promise(struct auditor *auditor, const struct promise *promise, const char *words)
{
    if (promise->kind == PROMISE_NONE)
        return true;
    line_begin(&auditor->line, auditor->game, &promise->position);
    struct search_line line = {0};
    const int score = deeper_score(auditor, promise, &line);
    const bool won = score >= SCORE_DECIDED;
    const bool of_win = promise->kind == PROMISE_WIN;
    const bool contradicted = of_win ? score <= 0 : !won && !reaches_lead(auditor, promise, line);
    auditor->counts[of_win ? WINS : LEADS]++;
    auditor->counts[of_win ? WINS_CONTRADICTED : LEADS_CONTRADICTED] += contradicted;
    auditor->counts[WINS_PROVEN_AGAIN] += of_win && won;
    if (contradicted)
        printf("Contradicted at %s: %s\n", position_name(auditor->game, &promise->position).text,
               words);
    return true;
}

static bool same_promise(const struct promise *a, const struct promise *b)
{
    return a->kind == b->kind && a->side == b->side && a->lead == b->lead &&
           position_equal(&a->position, &b->position);
}

/* Checks all that the coach says of a position, and of the move that was played there. */
static bool check_position(struct auditor *auditor, const struct line *line, struct move played)
{
    struct explanation explanation;
    struct reason hint;
    struct judgement judgement;
    coach_explain(&auditor->coach, line, &explanation);
    coach_hint(&auditor->coach, line, &hint);
    coach_judge(&auditor->coach, line, played, &judgement);
    auditor->counts[POSITIONS]++;
    bool sound = check_promise(auditor, &hint.promise, reason_as_hint(line->game, &hint).text) &&
                 check_promise(auditor, &judgement.reply.promise,
                               judgement_objection(line->game, &judgement).text);
    for (int i = 0; sound && i < explanation.count; i++) {
        const struct promise *promise = &explanation.promises[i];
        bool seen = same_promise(promise, &hint.promise);
        for (int earlier = 0; earlier < i; earlier++)
            seen = seen || same_promise(promise, &explanation.promises[earlier]);
        sound = seen || check_promise(auditor, promise, explanation.findings[i].words.text);
    }
    return sound;
}

static bool check_game(struct auditor *auditor)
{
    return auditor_sample_game(auditor, check_position);
}

bool audit_claims(const struct audit *audit, struct error *error)
{
    int counts[AUDIT_COUNTERS] = {0};
    if (!audit_games(audit, audit_games_to_sample(audit), check_game, counts, error))
        return false;
    printf("Positions: %d\n", counts[POSITIONS]);
    audit_print_share("Forced wins proven again", counts[WINS_PROVEN_AGAIN], counts[WINS]);
    audit_print_share("Forced wins contradicted", counts[WINS_CONTRADICTED], counts[WINS]);
    const double share =
        audit_print_share("Gains contradicted", counts[LEADS_CONTRADICTED], counts[LEADS]);
    if (counts[WINS] == 0 || counts[LEADS] == 0)
        return error_set(error, "missed", "The coach claimed too little to check.");
    return (counts[WINS_CONTRADICTED] == 0 && share < most_false_leads) ||
           error_set(error, "missed", "The deeper search contradicts too many claims.");
}

/* The first of a puzzle's themes, or NULL. */
static const char *main_theme(const struct reading *reading)
{
    const struct yaml_value *themes = yaml_find(reading->document, "themes");
    if (themes == NULL || themes->kind != YAML_LIST || themes->count == 0)
        return NULL;
    return themes->items[0]->text;
}

static bool names_idea(const struct reason *reason, const char *name)
{
    const struct ideas ideas = reason_ideas(reason);
    for (int i = 0; i < ideas.count; i++)
        if (strcmp(ideas.names[i], name) == 0)
            return true;
    return false;
}

static bool check_puzzles(const struct game *game, struct analyst *analyst, struct reader *reader,
                          struct error *error)
{
    int puzzles = 0;
    int named = 0;
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        if (!reading_accept(reading, error))
            return false;
        const char *theme = main_theme(reading);
        if (theme == NULL || reading->record.game != game ||
            line_ending(&reading->main_line) != ENDING_NONE)
            continue;
        struct reason reason;
        coach_hint(analyst, &reading->main_line, &reason);
        const struct sentence hint = reason_as_hint(game, &reason);
        puzzles++;
        if (names_idea(&reason, theme))
            named++;
        else
            printf("Puzzle %zu shows the theme %s, but: %s\n", reading->number, theme, hint.text);
    }
    return !reader_failed(reader, error) &&
           (audit_print_share("Main themes named", named, puzzles) >= least_named_themes ||
            error_set(error, "missed", "The hints name too few of the themes."));
}

bool audit_themes(const struct audit *audit, struct error *error)
{
    const struct train_task *task = audit->task;
    if (task->options.operand_count != 2)
        return error_set(error, "usage", "Name one file of puzzles.");
    struct reader *reader = reader_open(task->options.operands[1], NULL, error);
    const struct analyst_limits limits = coach_limits(audit->limits);
    struct analyst analyst = {0};
    const bool passed = reader &&
                        analyst_prepare(&analyst, task->game, audit->tables, &limits, error) &&
                        check_puzzles(task->game, &analyst, reader, error);
    analyst_free(&analyst);
    reader_close(reader);
    return passed;
}
