/* Whether a review marks a losing move, finds where a game was lost, and spares the expert level's.
 */
#include "coach/review.h"
#include "core/notation.h"
#include "record/reader.h"
#include "train/audit.h"

enum {
    CASES,
    MARKED
};

enum {
    PLAYER_NODES = 2000,
    EARLIEST_PLANT = 8, /* plies */
    PLANT_SPREAD = 40,
    TRIES_A_POSITION = 6,
    MOST_GAMES_A_CASE = 100,
    MOVES_A_GAME = 50 /* that are graded, after the random opening */
};

static const double playable_chances = 0.4;
static const double losing_chances = 0.1;
static const double least_marked = 0.95;
static const double most_blamed = 0.02;

/* The mover's chances at the end of the auditor's line, by the deeper search. */
static double deep_chances(struct auditor *auditor)
{
    return score_chances(auditor->game, auditor_search(auditor, auditor->audit->deep_nodes)->score);
}

static bool play_to(struct auditor *auditor, int plies, uint64_t nodes)
{
    while (auditor_is_playing(auditor) && auditor->line.plies < plies)
        if (!auditor_play_best(auditor, nodes))
            return false;
    return true;
}

/* Tries random moves for one that loses: the game that follows it is lost, and the deeper search
 * agrees. The line ends with that move if there is one, and is otherwise as it was. */
static bool plant(struct auditor *auditor)
{
    struct line *line = &auditor->line;
    const int plies = line->plies;
    const enum result loss = result_win_for(side_other(line_position(line)->turn));
    for (int try = 0; try < TRIES_A_POSITION; try++) {
        if (!auditor_play_random(auditor) || !play_to(auditor, INT32_MAX, PLAYER_NODES))
            return false;
        const bool lost = line_result(line) == loss;
        line_rewind(line, plies + 1);
        if (lost && 1 - deep_chances(auditor) <= losing_chances)
            return true;
        line_rewind(line, plies);
    }
    return true;
}

static void count_grade(struct auditor *auditor, const struct line *line, int ply,
                        const struct judgement *judgement, bool deserves_mark)
{
    const bool marked = judgement->verdict >= VERDICT_MISTAKE;
    auditor->counts[CASES]++;
    auditor->counts[MARKED] += marked;
    if (marked != deserves_mark)
        printf("Graded %s at %s: %s, from %d to %d\n", verdict_name(judgement->verdict),
               position_name(line->game, &line->steps[ply - 1].position).text,
               move_name(line->game, judgement->move).text, judgement->better.best.score,
               judgement->score);
}

/* The move is judged alone, without the hindsight that a whole review has. */
static bool check_planted(struct auditor *auditor)
{
    struct line *line = &auditor->line;
    for (int game = 0; game < MOST_GAMES_A_CASE; game++) {
        const int plies = EARLIEST_PLANT + (int)random_below(&auditor->random, PLANT_SPREAD);
        if (!auditor_open(auditor) || !play_to(auditor, plies, PLAYER_NODES))
            return false;
        const double rough = 1 - score_chances(line->game, auditor->result.lines[0].score);
        if (!auditor_is_playing(auditor) || rough < playable_chances ||
            deep_chances(auditor) < playable_chances)
            continue;
        if (!plant(auditor))
            return false;
        if (line->plies == plies)
            continue;
        struct line before = *line;
        before.plies = plies;
        struct judgement judgement;
        coach_judge(&auditor->coach, &before, line->steps[plies + 1].move, &judgement);
        count_grade(auditor, line, plies + 1, &judgement, true);
        return true;
    }
    return error_set(&auditor->error, "missed", "No losing move could be planted.");
}

bool audit_planted(const struct audit *audit, struct error *error)
{
    int counts[AUDIT_COUNTERS] = {0};
    return audit_games(audit, audit->wanted, check_planted, counts, error) &&
           (audit_print_share("Planted moves marked", counts[MARKED], counts[CASES]) >=
                least_marked ||
            error_set(error, "missed", "The review marks too few of the planted moves."));
}

/* Whether the game is decisive, and the deeper search finds its loser plainly lost at the end. */
static bool is_plainly_lost(struct analyst *deep, const struct reading *reading)
{
    const struct line *line = &reading->main_line;
    if (reading->status != READING_LEGAL || line->game != deep->game || line->plies == 0)
        return false;
    const enum result result = reading->record.result;
    if (result != RESULT_WHITE && result != RESULT_BLACK)
        return false;
    if (line_ending(line) != ENDING_NONE)
        return line_result(line) == result;
    const int score = analyst_best_line(deep, line, LEVEL_EXPERT, NULL).score;
    const bool winner_moves = result == result_win_for(line_position(line)->turn);
    return score_chances(line->game, winner_moves ? -score : score) <= losing_chances;
}

static bool check_lost(const struct audit *audit, const struct reading *reading,
                       int counts[AUDIT_COUNTERS], struct error *error)
{
    const struct line *line = &reading->main_line;
    const struct review_job job = {
        .limits = audit->limits, .tables = audit->tables, .jobs = audit->task->threads};
    struct review review;
    if (!review_line(&review, line, &job, error))
        return false;
    const enum result result = reading->record.result;
    bool marked = false;
    double greatest = 0;
    for (int ply = 1; ply <= line->plies; ply++) {
        const struct judgement *judgement = review_at(&review, ply);
        if (result == result_win_for(review_mover(&review, ply)))
            continue;
        marked = marked || judgement->verdict >= VERDICT_MISTAKE;
        greatest = judgement->loss > greatest ? judgement->loss : greatest;
    }
    counts[CASES]++;
    counts[MARKED] += marked;
    if (!marked)
        printf("The loser of game %zu gave up no more than %.0f%% with any move.\n",
               reading->number, 100 * greatest);
    review_free(&review);
    return true;
}

bool audit_lost(const struct audit *audit, struct error *error)
{
    const struct train_task *task = audit->task;
    if (task->options.operand_count != 2)
        return error_set(error, "usage", "Name one file of games.");
    struct reader *reader = reader_open(task->options.operands[1], NULL, error);
    const struct analyst_limits limits =
        coach_limits((struct analyst_limits){.nodes = audit->deep_nodes});
    struct analyst deep = {0};
    int counts[AUDIT_COUNTERS] = {0};
    bool sound = reader && analyst_prepare(&deep, task->game, audit->tables, &limits, error);
    while (sound && counts[CASES] < audit->wanted) {
        const struct reading *reading = reader_next(reader);
        if (reading == NULL) {
            sound = !reader_failed(reader, error);
            break;
        }
        sound = !is_plainly_lost(&deep, reading) || check_lost(audit, reading, counts, error);
    }
    analyst_free(&deep);
    reader_close(reader);
    return sound &&
           (audit_print_share("Lost games with a mistake or a blunder by the loser", counts[MARKED],
                              counts[CASES]) >= least_marked ||
            error_set(error, "missed", "The review finds where too few of the games were lost."));
}

static bool check_expert(struct auditor *auditor)
{
    const struct audit *audit = auditor->audit;
    const struct review_job job = {.limits = audit->limits, .tables = audit->tables, .jobs = 1};
    if (!auditor_open(auditor))
        return false;
    const int opening = auditor->line.plies;
    struct review review;
    if (!play_to(auditor, opening + MOVES_A_GAME, audit->deep_nodes) ||
        !review_line(&review, &auditor->line, &job, &auditor->error))
        return false;
    for (int ply = opening + 1; ply <= auditor->line.plies; ply++)
        count_grade(auditor, &auditor->line, ply, review_at(&review, ply), false);
    review_free(&review);
    return true;
}

bool audit_expert(const struct audit *audit, struct error *error)
{
    int counts[AUDIT_COUNTERS] = {0};
    const int games = (audit->wanted + MOVES_A_GAME - 1) / MOVES_A_GAME;
    return audit_games(audit, games, check_expert, counts, error) &&
           (audit_print_share("Expert moves called mistakes or blunders", counts[MARKED],
                              counts[CASES]) < most_blamed ||
            error_set(error, "missed", "The review blames too many of the expert level's moves."));
}
