/* The report on a player. Hundreds of games allow only a quick review of each, so a move that is to
 * be named as a habit is judged again at length. */
#include "coach/player_report.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "opening/catalogue.h"
#include "record/archive/archive.h"
#include "view/scoresheet.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Gathering the games ---- */

enum {
    NAMING_PLIES = 2, /* that stand for an opening with no name */
    OPENING_SIZE = 64
};

/* In the order in which games are reviewed. */
enum outcome {
    OUTCOME_LOST,
    OUTCOME_UNFINISHED,
    OUTCOME_DRAWN,
    OUTCOME_WON,
    OUTCOMES
};

struct tally {
    int games;
    int outcomes[OUTCOMES];
    int reviewed;        /* games */
    int moves[VERDICTS]; /* the player's, in those */
};

struct opening_row {
    enum side side;
    char name[OPENING_SIZE];
    struct tally tally;
};

struct entry {
    uint64_t digest; /* of its moves, players and event */
    char *path;
    size_t number;
    enum side side;
    enum outcome outcome;
    size_t opening; /* its row */
    struct position start;
    struct move *moves;
    int plies;
};

enum suspicion {
    UNSUSPECTED,
    SUSPECTED, /* the quick review of some game faulted this move here */
    JUDGED
};

/* The first time in a game that the player had to move in some position. */
struct visit {
    uint64_t hash;
    size_t entry;
    int ply; /* of the move that was then played */
    enum suspicion suspicion;
    enum verdict verdict; /* once judged */
};

/* A position in which the player may have gone wrong more than once. */
struct habit {
    struct visit *visits; /* all that it had */
    int count;
    int faults;
    double loss; /* of all those together */
    struct move better;
};

struct spelling {
    char *name;
    int games;
};

struct player_report {
    const struct game *game;
    struct analyst_limits limits; /* for each move */
    struct tally total;
    int copies; /* that were left out */
    struct entry *entries;
    struct opening_row *openings;
    struct spelling *spellings;
    struct visit *visits; /* sorted by position and then by game, once the review begins */
    struct habit *habits;
    size_t entry_count, opening_count, spelling_count, visit_count, habit_count;
    size_t entry_room, opening_room, spelling_room, visit_room, habit_room;
};

struct player_report *player_report_new(const struct game *game)
{
    struct player_report *report = xcalloc(1, sizeof *report);
    report->game = game;
    return report;
}

void player_report_free(struct player_report *report)
{
    if (!report)
        return;
    for (size_t i = 0; i < report->entry_count; i++) {
        free(report->entries[i].path);
        free(report->entries[i].moves);
    }
    for (size_t i = 0; i < report->spelling_count; i++)
        free(report->spellings[i].name);
    free(report->entries);
    free(report->openings);
    free(report->spellings);
    free(report->visits);
    free(report->habits);
    free(report);
}

static struct sentence name_opening(const struct line *line)
{
    const struct opening_title title = opening_title_of(line);
    struct sentence name = {""};
    if (!position_equal(&line->steps[0].position, &line->game->rules.start))
        sentence_add(&name, "A set position");
    else if (title.name || line->plies == 0)
        sentence_add(&name, "%s", title.name ? title.name : "No moves");
    else
        for (int ply = 1; ply <= line->plies && ply <= NAMING_PLIES; ply++)
            sentence_add(&name, "%s%s", ply > 1 ? " " : "",
                         move_name(line->game, line->steps[ply].move).text);
    return name;
}

static size_t find_opening(struct player_report *report, const struct line *line, enum side side)
{
    struct opening_row row = {.side = side};
    snprintf(row.name, sizeof row.name, "%.*s", OPENING_SIZE - 1, name_opening(line).text);
    for (size_t i = 0; i < report->opening_count; i++)
        if (report->openings[i].side == row.side && strcmp(report->openings[i].name, row.name) == 0)
            return i;
    report->openings = array_reserve(report->openings, &report->opening_room,
                                     report->opening_count + 1, sizeof row);
    report->openings[report->opening_count] = row;
    return report->opening_count++;
}

static void count_spelling(struct player_report *report, const char *name)
{
    size_t i = 0;
    while (i < report->spelling_count && strcmp(report->spellings[i].name, name) != 0)
        i++;
    if (i == report->spelling_count) {
        report->spellings = array_reserve(report->spellings, &report->spelling_room,
                                          ++report->spelling_count, sizeof *report->spellings);
        report->spellings[i] = (struct spelling){xstrdup(name), 0};
    }
    report->spellings[i].games++;
}

static enum outcome outcome_of(enum result result, enum side side)
{
    if (result == RESULT_UNFINISHED)
        return OUTCOME_UNFINISHED;
    if (result == RESULT_DRAW)
        return OUTCOME_DRAWN;
    return result == result_win_for(side) ? OUTCOME_WON : OUTCOME_LOST;
}

static void add_tally(struct tally *sum, const struct tally *part)
{
    sum->games += part->games;
    sum->reviewed += part->reviewed;
    for (int i = 0; i < OUTCOMES; i++)
        sum->outcomes[i] += part->outcomes[i];
    for (int i = 0; i < VERDICTS; i++)
        sum->moves[i] += part->moves[i];
}

static void count_for(struct player_report *report, const struct entry *entry,
                      const struct tally *tally)
{
    add_tally(&report->total, tally);
    add_tally(&report->openings[entry->opening].tally, tally);
}

static void add_entry(struct player_report *report, const struct players_game *game, enum side side,
                      uint64_t digest)
{
    const struct line *line = game->line;
    assert(line->game == report->game && report->total.reviewed == 0);
    const struct entry entry = {.digest = digest,
                                .path = xstrdup(game->path),
                                .number = game->number,
                                .side = side,
                                .outcome = outcome_of(game->result, side),
                                .opening = find_opening(report, line, side),
                                .start = line->steps[0].position,
                                .moves = xcalloc((size_t)line->plies + 1, sizeof(struct move)),
                                .plies = line->plies};
    for (int ply = 1; ply <= line->plies; ply++) {
        const struct position *before = &line->steps[ply - 1].position;
        entry.moves[ply - 1] = line->steps[ply].move;
        if (before->turn != side)
            continue;
        report->visits = array_reserve(report->visits, &report->visit_room, report->visit_count + 1,
                                       sizeof *report->visits);
        report->visits[report->visit_count++] =
            (struct visit){.hash = position_hash(before), .entry = report->entry_count, .ply = ply};
    }
    report->entries =
        array_reserve(report->entries, &report->entry_room, report->entry_count + 1, sizeof entry);
    report->entries[report->entry_count++] = entry;
    struct tally tally = {.games = 1};
    tally.outcomes[entry.outcome] = 1;
    count_for(report, &entry, &tally);
    count_spelling(report, game->names[side] ? game->names[side] : "?");
}

void player_report_add(struct player_report *report, const struct players_game *game)
{
    uint64_t digest = digest_text(line_digest(game->line), game->event);
    for (int side = 0; side < SIDES; side++)
        digest = digest_text(digest, game->names[side]);
    for (size_t i = 0; i < report->entry_count; i++) {
        if (report->entries[i].digest == digest) {
            report->copies++;
            return;
        }
    }
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        if (game->sides & side_bit(side))
            add_entry(report, game, side, digest);
}

/* Makes `line`, which is zeroed or was begun before, the first plies of a game. */
static void replay(const struct player_report *report, const struct entry *entry, int plies,
                   struct line *line)
{
    line_begin(line, report->game, &entry->start);
    for (int i = 0; i < plies; i++)
        line_play(line, entry->moves[i]);
}

static struct move move_of(const struct player_report *report, const struct visit *visit)
{
    return report->entries[visit->entry].moves[visit->ply - 1];
}

/* ---- Reviewing them ---- */

enum {
    TOTAL_NODES = 300 * 1000 * 1000, /* by default, shared among all the moves */
    FEWEST_NODES = 2000,
    MOST_NODES = 100000,
    HABIT_NODES = 500000
};

static uint64_t default_nodes(const struct player_report *report)
{
    uint64_t plies = 1;
    for (size_t i = 0; i < report->entry_count; i++)
        plies += (uint64_t)report->entries[i].plies;
    const uint64_t nodes = TOTAL_NODES / plies / FEWEST_NODES * FEWEST_NODES;
    return nodes < FEWEST_NODES ? FEWEST_NODES : nodes > MOST_NODES ? MOST_NODES : nodes;
}

static int compare_visits(const void *first, const void *second)
{
    const struct visit *a = first;
    const struct visit *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    if (a->entry != b->entry)
        return a->entry < b->entry ? -1 : 1;
    return a->ply - b->ply;
}

static void index_visits(struct player_report *report)
{
    struct visit *visits = report->visits;
    size_t kept = 0;
    if (report->visit_count > 0)
        qsort(visits, report->visit_count, sizeof *visits, compare_visits);
    for (size_t i = 0; i < report->visit_count; i++)
        if (kept == 0 || visits[i].hash != visits[kept - 1].hash ||
            visits[i].entry != visits[kept - 1].entry)
            visits[kept++] = visits[i];
    report->visit_count = kept;
}

/* The habit of a position in which the player has moved, begun if need be; or NULL where only one
 * game reached it. */
static struct habit *habit_at(struct player_report *report, const struct position *position)
{
    const uint64_t hash = position_hash(position);
    size_t first = 0;
    for (size_t end = report->visit_count; first < end;) {
        const size_t middle = (first + end) / 2;
        if (report->visits[middle].hash < hash)
            first = middle + 1;
        else
            end = middle;
    }
    struct habit habit = {.visits = &report->visits[first]};
    while (first + (size_t)habit.count < report->visit_count &&
           habit.visits[habit.count].hash == hash)
        habit.count++;
    if (habit.count < 2)
        return NULL;
    for (size_t i = 0; i < report->habit_count; i++)
        if (report->habits[i].visits == habit.visits)
            return &report->habits[i];
    report->habits =
        array_reserve(report->habits, &report->habit_room, report->habit_count + 1, sizeof habit);
    report->habits[report->habit_count] = habit;
    return &report->habits[report->habit_count++];
}

/* Judges the move of one visit, for all the visits that had it. */
static void judge_visit(const struct player_report *report, struct analyst *coach,
                        struct habit *habit, const struct visit *visit)
{
    const struct move move = move_of(report, visit);
    struct line line = {0};
    struct judgement judgement;
    replay(report, &report->entries[visit->entry], visit->ply - 1, &line);
    coach_judge(coach, &line, move, &judgement);
    line_free(&line);
    for (int i = 0; i < habit->count && !analyst_is_stopped(coach); i++) {
        if (!move_equal(move_of(report, &habit->visits[i]), move))
            continue;
        habit->visits[i].suspicion = JUDGED;
        habit->visits[i].verdict = judgement.verdict;
        if (judgement.verdict == VERDICT_GOOD)
            continue;
        habit->faults++;
        habit->loss += judgement.loss;
        habit->better = judgement.better.best.moves[0];
    }
}

/* A move that was faulted in one game is in doubt in all that had it there, punished or not. */
static void suspect(struct player_report *report, struct analyst *coach,
                    const struct position *position, struct move move)
{
    struct habit *habit = habit_at(report, position);
    if (!habit)
        return;
    int doubtful = habit->faults;
    for (int i = 0; i < habit->count; i++) {
        struct visit *visit = &habit->visits[i];
        if (visit->suspicion == UNSUSPECTED && move_equal(move_of(report, visit), move))
            visit->suspicion = SUSPECTED;
        doubtful += visit->suspicion == SUSPECTED;
    }
    for (int i = 0; i < habit->count && doubtful > 1; i++)
        if (habit->visits[i].suspicion == SUSPECTED)
            judge_visit(report, coach, habit, &habit->visits[i]);
}

static bool review_entry(struct player_report *report, const struct entry *entry,
                         const struct review_job *job, struct analyst *coach, struct error *error)
{
    struct line line = {0};
    struct review review;
    replay(report, entry, entry->plies, &line);
    const bool reviewed = review_line(&review, &line, job, error);
    if (reviewed) {
        struct tally tally = {.reviewed = 1};
        review_tally(&review, entry->side, tally.moves);
        count_for(report, entry, &tally);
    }
    for (int ply = 1; reviewed && ply <= line.plies; ply++)
        if (review_mover(&review, ply) == entry->side &&
            review_at(&review, ply)->verdict != VERDICT_GOOD)
            suspect(report, coach, &line.steps[ply - 1].position, line.steps[ply].move);
    review_free(&review);
    line_free(&line);
    return reviewed;
}

static int compare_habits(const void *first, const void *second)
{
    const struct habit *a = first;
    const struct habit *b = second;
    if (a->loss != b->loss)
        return a->loss > b->loss ? -1 : 1;
    return compare_visits(a->visits, b->visits);
}

/* Keeps those that proved to be habits, the costliest first. */
static void rank_habits(struct player_report *report)
{
    size_t kept = 0;
    for (size_t i = 0; i < report->habit_count; i++)
        if (report->habits[i].faults > 1)
            report->habits[kept++] = report->habits[i];
    report->habit_count = kept;
    if (kept > 0)
        qsort(report->habits, kept, sizeof *report->habits, compare_habits);
}

bool player_report_review(struct player_report *report, const struct review_job *job,
                          struct progress *progress, struct error *error)
{
    struct review_job each = {
        .limits = job->limits, .tables = job->tables, .jobs = job->jobs, .grades_only = true};
    if (each.limits.seconds == 0 && each.limits.nodes == 0)
        each.limits.nodes = default_nodes(report);
    report->limits = each.limits;
    const struct analyst_limits thorough = coach_limits((struct analyst_limits){
        .nodes = each.limits.nodes > HABIT_NODES ? each.limits.nodes : HABIT_NODES,
        .stop = job->limits.stop});
    struct analyst coach = {0};
    bool going = analyst_prepare(&coach, report->game, job->tables, &thorough, error);
    index_visits(report);
    for (enum outcome outcome = OUTCOME_LOST; outcome < OUTCOMES; outcome++) {
        for (size_t i = 0; going && i < report->entry_count; i++) {
            if (report->entries[i].outcome != outcome)
                continue;
            const int done = report->total.reviewed;
            progress_update(progress, (double)done / report->total.games,
                            "Reviewing game %d of %d. Ctrl-C stops", done + 1, report->total.games);
            going = review_entry(report, &report->entries[i], &each, &coach, error);
        }
    }
    progress_clear(progress);
    analyst_free(&coach);
    rank_habits(report);
    return going || error_is(error, "interrupted");
}

/* ---- As text ---- */

enum {
    SHOWN_SPELLINGS = 4,
    SHOWN_OPENINGS = 12, /* for each side */
    SHOWN_HABITS = 10,
    SHOWN_GAMES = 6,
    NAME_COLUMNS = 24,
    TABLE_COLUMNS = NAME_COLUMNS + 45
};

/* The share of the points in the finished games, from 0 to 1; NaN where none is. */
static double score_of(const struct tally *tally)
{
    const int finished = tally->games - tally->outcomes[OUTCOME_UNFINISHED];
    return finished > 0
               ? (tally->outcomes[OUTCOME_WON] + tally->outcomes[OUTCOME_DRAWN] / 2.0) / finished
               : NAN;
}

static void add_results(struct sentence *words, const struct tally *tally)
{
    sentence_add(words, "%s game%s: won %d, drew %d, lost %d",
                 words_count_name((uint64_t)tally->games).text,
                 words_plural((uint64_t)tally->games), tally->outcomes[OUTCOME_WON],
                 tally->outcomes[OUTCOME_DRAWN], tally->outcomes[OUTCOME_LOST]);
    if (tally->outcomes[OUTCOME_UNFINISHED] > 0)
        sentence_add(words, ", %d with no result", tally->outcomes[OUTCOME_UNFINISHED]);
    sentence_add(words, ".");
}

static void add_faults(struct sentence *words, const struct tally *tally)
{
    sentence_add(words, "%s, %s and %s.",
                 verdict_count_name(VERDICT_BLUNDER, tally->moves[VERDICT_BLUNDER]).text,
                 verdict_count_name(VERDICT_MISTAKE, tally->moves[VERDICT_MISTAKE]).text,
                 verdict_count_name(VERDICT_INACCURACY, tally->moves[VERDICT_INACCURACY]).text);
}

/* Every spelling is shown, so that a name which fits two people is seen to. */
static void print_heading(const struct surface *surface, const struct player_report *report)
{
    const struct tally *total = &report->total;
    struct sentence words = {""};
    for (size_t i = 0; i < report->spelling_count && i < SHOWN_SPELLINGS; i++) {
        sentence_add(&words, "%s%.60s", i > 0 ? "; " : "", report->spellings[i].name);
        if (report->spelling_count > 1)
            sentence_add(&words, " (%d)", report->spellings[i].games);
    }
    if (report->spelling_count > SHOWN_SPELLINGS)
        sentence_add(&words, "; and %zu more", report->spelling_count - SHOWN_SPELLINGS);
    text_scrub(words.text);
    surface_print(surface, STYLE_STRONG, words.text);
    words = (struct sentence){""};
    sentence_add(&words, "%s, ", report->game->title);
    add_results(&words, total);
    if (report->copies > 0)
        sentence_add(&words, "\nLeft out: %d second cop%s of a game.", report->copies,
                     report->copies == 1 ? "y" : "ies");
    if (total->reviewed < total->games)
        sentence_add(&words, "\nThe review was stopped after %d of them, with the losses first.",
                     total->reviewed);
    if (report->limits.nodes > 0)
        sentence_add(
            &words, "\nReviewed at %s nodes a move: ", words_count_name(report->limits.nodes).text);
    else
        sentence_add(&words,
                     "\nReviewed at %s a move: ", words_time_name(report->limits.seconds).text);
    add_faults(&words, total);
    surface_print(surface, STYLE_PLAIN, words.text);
}

static bool has_table(const struct surface *surface)
{
    return !surface->spoken && surface->columns > TABLE_COLUMNS;
}

static void print_row(const struct surface *surface, const char *name, const struct tally *tally)
{
    if (!has_table(surface)) {
        struct sentence words = {""};
        sentence_add(&words, "%s, ", name);
        add_results(&words, tally);
        if (tally->reviewed > 0) {
            sentence_add(&words, " ");
            add_faults(&words, tally);
        }
        surface_print(surface, STYLE_PLAIN, words.text);
        return;
    }
    struct word score = {"-"};
    if (!isnan(score_of(tally)))
        snprintf(score.text, sizeof score.text, "%ld%%", lround(100 * score_of(tally)));
    fprintf(surface->out, "%-*.*s%6d%6d%6d%6d%6s", NAME_COLUMNS, NAME_COLUMNS, name, tally->games,
            tally->outcomes[OUTCOME_WON], tally->outcomes[OUTCOME_DRAWN],
            tally->outcomes[OUTCOME_LOST], score.text);
    for (enum verdict verdict = VERDICT_BLUNDER; verdict > VERDICT_GOOD && tally->reviewed > 0;
         verdict--)
        fprintf(surface->out, "%5d", tally->moves[verdict]);
    fputc('\n', surface->out);
}

static int compare_openings(const void *first, const void *second)
{
    const struct opening_row *a = first;
    const struct opening_row *b = second;
    if (a->tally.games != b->tally.games)
        return b->tally.games - a->tally.games;
    return a->side != b->side ? (int)a->side - (int)b->side : strcmp(a->name, b->name);
}

/* The commonest first. The caller frees them. */
static struct opening_row *sort_openings(const struct player_report *report)
{
    struct opening_row *rows = xcalloc(report->opening_count + 1, sizeof *rows);
    for (size_t i = 0; i < report->opening_count; i++)
        rows[i] = report->openings[i];
    qsort(rows, report->opening_count, sizeof *rows, compare_openings);
    return rows;
}

static void print_openings(const struct surface *surface, const struct player_report *report,
                           enum side side)
{
    struct opening_row *rows = sort_openings(report);
    struct tally others = {0};
    int shown = 0;
    for (size_t i = 0; i < report->opening_count; i++) {
        if (rows[i].side != side)
            continue;
        if (shown == 0)
            fprintf(surface->out, "\n%sAs %-*s%s%s\n", style_code(surface->colour, STYLE_STRONG),
                    has_table(surface) ? NAME_COLUMNS - (int)strlen("As ") : 0, side_title(side),
                    has_table(surface) ? " Games   Won Drawn  Lost Score   ??    ?   ?!" : "",
                    style_code(surface->colour, STYLE_PLAIN));
        if (shown++ < SHOWN_OPENINGS)
            print_row(surface, rows[i].name, &rows[i].tally);
        else
            add_tally(&others, &rows[i].tally);
    }
    if (others.games > 0)
        print_row(surface, "All others", &others);
    free(rows);
}

static const struct visit *first_fault(const struct habit *habit)
{
    const struct visit *visit = habit->visits;
    while (visit->verdict == VERDICT_GOOD)
        visit++;
    return visit;
}

/* Adds "22-18? in games 4 and 17", for the move of this visit unless an earlier one had it. */
static void add_fault(struct sentence *words, const struct player_report *report,
                      const struct habit *habit, const struct visit *visit)
{
    const struct move move = move_of(report, visit);
    const struct entry *games[SHOWN_GAMES];
    int count = 0;
    for (const struct visit *other = habit->visits; other < habit->visits + habit->count; other++) {
        if (!move_equal(move_of(report, other), move))
            continue;
        if (other < visit)
            return;
        if (count++ < SHOWN_GAMES)
            games[count - 1] = &report->entries[other->entry];
    }
    const bool one_file =
        strcmp(report->entries[0].path, report->entries[report->entry_count - 1].path) == 0;
    sentence_add(words, " %s%s in game%s ", move_name(report->game, move).text,
                 verdict_mark(visit->verdict), words_plural((uint64_t)count));
    for (int i = 0; i < count && i < SHOWN_GAMES; i++) {
        const char *slash = strrchr(games[i]->path, '/');
        sentence_add(words, "%s%zu", words_joint(i, count, " and "), games[i]->number);
        if (!one_file)
            sentence_add(words, " of %.40s", slash ? slash + 1 : games[i]->path);
    }
    if (count > SHOWN_GAMES)
        sentence_add(words, " and %d more", count - SHOWN_GAMES);
    sentence_add(words, ".");
}

static void print_habit(const struct surface *surface, const struct player_report *report,
                        const struct habit *habit)
{
    const struct visit *first = first_fault(habit);
    const struct entry *entry = &report->entries[first->entry];
    struct line line = {0};
    replay(report, entry, first->ply, &line);
    struct sentence words = {""};
    sentence_add(
        &words, "%s, move %d as %s, in %d of %d games:", report->openings[entry->opening].name,
        scoresheet_number(&line, first->ply), side_title(entry->side), habit->faults, habit->count);
    for (int i = 0; i < habit->count; i++)
        if (habit->visits[i].verdict != VERDICT_GOOD)
            add_fault(&words, report, habit, &habit->visits[i]);
    sentence_add(&words, " Better was %s.", move_name(report->game, habit->better).text);
    text_scrub(words.text);
    fputc('\n', surface->out);
    surface_print(surface, STYLE_PLAIN, words.text);
    fprintf(surface->out, "  %s\n",
            position_name(report->game, &line.steps[first->ply - 1].position).text);
    line_free(&line);
}

void player_report_print(const struct surface *surface, const struct player_report *report)
{
    const enum side first = report->game->rules.start.turn;
    print_heading(surface, report);
    print_openings(surface, report, first);
    print_openings(surface, report, side_other(first));
    struct sentence words = {""};
    if (report->habit_count == 0)
        sentence_add(&words, "No position was found in which they went wrong more than once.");
    else
        sentence_add(&words, "They went wrong more than once in %zu position%s%s",
                     report->habit_count, words_plural(report->habit_count),
                     report->habit_count > SHOWN_HABITS ? ", of which these cost most:" : ":");
    fputc('\n', surface->out);
    surface_print(surface, STYLE_STRONG, words.text);
    for (size_t i = 0; i < report->habit_count && i < SHOWN_HABITS; i++)
        print_habit(surface, report, &report->habits[i]);
}

/* ---- As JSON ---- */

static void add_json_tally(struct json *json, const struct tally *tally)
{
    json_integer(json, "games", tally->games);
    json_integer(json, "won", tally->outcomes[OUTCOME_WON]);
    json_integer(json, "drawn", tally->outcomes[OUTCOME_DRAWN]);
    json_integer(json, "lost", tally->outcomes[OUTCOME_LOST]);
    json_real(json, "score", score_of(tally), 3);
    json_integer(json, "reviewed", tally->reviewed);
    json_open_object(json, "verdicts");
    for (enum verdict verdict = VERDICT_GOOD; verdict <= VERDICT_BLUNDER; verdict++)
        json_integer(json, verdict_name(verdict), tally->moves[verdict]);
    json_close_object(json);
}

static void add_json_habit(struct json *json, const struct player_report *report,
                           const struct habit *habit)
{
    const struct visit *first = first_fault(habit);
    struct line line = {0};
    replay(report, &report->entries[first->entry], first->ply - 1, &line);
    json_open_object(json, NULL);
    json_string(json, "position", position_name(report->game, line_position(&line)).text);
    json_integer(json, "reached", habit->count);
    json_string(json, "best", move_name(report->game, habit->better).text);
    json_open_array(json, "faults");
    for (const struct visit *visit = first; visit < habit->visits + habit->count; visit++) {
        if (visit->verdict == VERDICT_GOOD)
            continue;
        json_open_object(json, NULL);
        json_string(json, "file", report->entries[visit->entry].path);
        json_count(json, "number", report->entries[visit->entry].number);
        json_integer(json, "ply", visit->ply);
        json_string(json, "move", move_name(report->game, move_of(report, visit)).text);
        json_string(json, "verdict", verdict_name(visit->verdict));
        json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
    line_free(&line);
}

void player_report_print_json(FILE *out, const struct player_report *report)
{
    struct json json = json_begin(out);
    json_string(&json, "game", report->game->name);
    json_open_array(&json, "names");
    for (size_t i = 0; i < report->spelling_count; i++)
        json_string(&json, NULL, report->spellings[i].name);
    json_close_array(&json);
    add_json_tally(&json, &report->total);
    json_integer(&json, "copies", report->copies);
    json_open_array(&json, "openings");
    struct opening_row *rows = sort_openings(report);
    for (size_t i = 0; i < report->opening_count; i++) {
        json_open_object(&json, NULL);
        json_string(&json, "opening", rows[i].name);
        json_string(&json, "side", side_name(rows[i].side));
        add_json_tally(&json, &rows[i].tally);
        json_close_object(&json);
    }
    free(rows);
    json_close_array(&json);
    json_open_array(&json, "positions");
    for (size_t i = 0; i < report->habit_count; i++)
        add_json_habit(&json, report, &report->habits[i]);
    json_close_array(&json);
    json_end(&json);
}
