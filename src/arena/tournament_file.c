#include "arena/tournament_file.h"

#include "base/words.h"
#include "record/write/replacement.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>

#define SEED_TAG "Seed"
#define CONDITIONS_TAG "Conditions"

static bool holds_text(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

static const char *tag_text(const struct record *record, const char *name)
{
    const char *text = record_tag(record, name);
    return text ? text : "";
}

static const char *conditions_name(const char *conditions)
{
    return *conditions ? conditions : "the usual limits";
}

static struct word seed_name(uint64_t seed)
{
    struct word name;
    snprintf(name.text, sizeof name.text, "%" PRIu64, seed);
    return name;
}

void tournament_file_seed(const char *path, uint64_t *seed)
{
    struct error ignored;
    struct reader *reader = holds_text(path) ? reader_open(path, NULL, &ignored) : NULL;
    const struct reading *first = reader ? reader_next(reader) : NULL;
    if (first && first->status != READING_UNREADABLE)
        words_count(tag_text(&first->record, SEED_TAG), 0, UINT64_MAX, seed, &ignored);
    reader_close(reader);
}

static bool is_from_a_tournament(const struct reading *reading)
{
    return reading->status != READING_UNREADABLE && record_tag(&reading->record, SEED_TAG);
}

static bool is_played_out(const struct reading *reading)
{
    const struct line *line = &reading->main_line;
    if (reading->status != READING_LEGAL || reading->record.result == RESULT_UNFINISHED)
        return false;
    if (record_tag(&reading->record, MATCH_FORFEIT_TAG))
        return reading->record.result != RESULT_DRAW;
    return line_ending(line) != ENDING_NONE || line->plies == RECORD_MAX_PLIES;
}

static bool begins_with(const struct line *line, const struct line *opening)
{
    if (line->game != opening->game || line->plies < opening->plies)
        return false;
    for (int ply = 0; ply <= opening->plies; ply++)
        if (!position_equal(&line->steps[ply].position, &opening->steps[ply].position))
            return false;
    return true;
}

/* Finds the game of the schedule that a finished game is, or says how it differs. */
static bool find_fixture(const struct tournament_file *file, const struct reading *reading,
                         struct fixture *fixture, struct error *error)
{
    const struct match_plan *plan = file->plan;
    const struct record *record = &reading->record;
    int number = 0;
    if (strcmp(tag_text(record, SEED_TAG), seed_name(plan->seed).text) != 0)
        return error_set(error, "other-games", "this game was played with --seed %s",
                         tag_text(record, SEED_TAG));
    if (strcmp(tag_text(record, CONDITIONS_TAG), file->conditions) != 0)
        return error_set(error, "other-games", "this game was played with %s, and this run has %s",
                         conditions_name(tag_text(record, CONDITIONS_TAG)),
                         conditions_name(file->conditions));
    if (!words_int(tag_text(record, MATCH_NUMBER_TAG), 1, INT32_MAX, &number, error) ||
        !schedule_fixture(&plan->schedule, number, fixture))
        return error_set(error, "other-games", "these players and --games give no game %s",
                         tag_text(record, MATCH_NUMBER_TAG));
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++) {
        const char *name = match_player(plan, fixture, side)->name;
        if (record->players[side] && strcmp(record->players[side], name) != 0)
            return error_set(error, "other-games", "%s in game %d was %s, and would now be %s",
                             side_title(side), number, record->players[side], name);
    }
    return begins_with(&reading->main_line, match_opening(plan, fixture)) ||
           error_set(error, "other-games", "game %d would now have another opening", number);
}

static bool count_game(const struct tournament_file *file, const struct reading *reading,
                       struct crosstable *table, struct error *error)
{
    const struct record *record = &reading->record;
    struct fixture fixture = {0};
    if (!find_fixture(file, reading, &fixture, error))
        return false;
    if (table->played[fixture.number])
        return error_set(error, "other-games", "game %d is here twice", fixture.number);
    match_count(table, file->plan, &fixture, &reading->main_line, record->result,
                record_tag(record, MATCH_FORFEIT_TAG) != NULL);
    return true;
}

/* Whether an unfinished game may be one of this tournament's that was not written whole. */
static bool may_be_cut_short(const struct reading *reading)
{
    return is_from_a_tournament(reading) ||
           (reading->number > 1 &&
            (reading->status != READING_LEGAL || reading->main_line.plies == 0));
}

/* Says why a game cannot count, with its place. */
static void refuse_unfinished(const struct reading *reading, struct error *error)
{
    if (reading_accept(reading, error)) {
        error_set(error, "other-games", "this is not a finished game of a tournament");
        error->line = reading->line;
        error->column = 1;
    }
    error->code = "other-games";
}

/* Counts the games, and copies them. */
static bool take_games(const struct tournament_file *file, struct reader *reader,
                       struct crosstable *table, struct replacement *copy, struct error *error)
{
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        if (!is_from_a_tournament(reading) || !is_played_out(reading)) {
            refuse_unfinished(reading, error);
            if (!may_be_cut_short(reading) || reader_next(reader))
                return false;
            break;
        }
        if (!count_game(file, reading, table, error)) {
            error->line = reading->line;
            error->column = 1;
            return false;
        }
        if (!replacement_add(copy, &reading->record, error))
            return false;
    }
    if (!reader_failed(reader, error))
        return true;
    return error_is(error, "no-game") &&
           (reader_losses(reader) == 0 || error_set(error, "other-games", "this holds no games"));
}

/* The file is written anew, so that whatever an editor or a crash has made of it can be added to.
 */
static bool resume(const struct tournament_file *file, struct crosstable *table,
                   struct error *warning, struct error *error)
{
    const struct destination destination = {.path = file->path, .was_read = true};
    struct replacement copy;
    struct receipt receipt;
    if (!replacement_begin(&copy, &destination, error))
        return false;
    struct reader *reader = reader_open(file->path, NULL, error);
    bool sound = reader && take_games(file, reader, table, &copy, error);
    reader_close(reader);
    if (sound && table->games < schedule_games(&table->schedule) &&
        (sound = replacement_commit(&copy, &receipt, error)))
        *warning = receipt.warning;
    replacement_abandon(&copy);
    return sound;
}

static void let_go(struct tournament_file *file)
{
    if (file->held)
        fclose(file->held);
    file->held = NULL;
}

/* Keeps any other tournament out of the file that is now at the path. */
static bool hold(struct tournament_file *file, struct error *error)
{
    if (file->held && file_is_open_as(file->path, fileno(file->held)))
        return true;
    FILE *stream = fopen(file->path, "ae");
    if (!stream)
        return error_set(error, "cannot-write", "cannot write %s: %s", file->path, strerror(errno));
    let_go(file);
    file->held = stream;
    return !file_is_open_as(file->path, fileno(stream)) ||
           flock(fileno(stream), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_set(error, "cannot-write", "another tournament is writing %s", file->path);
}

bool tournament_file_open(struct tournament_file *file, struct crosstable *table,
                          struct error *warning, struct error *error)
{
    assert(file->path && table->games == 0);
    *warning = (struct error){0};
    if (format_for_path(file->path) == FORMAT_LINES)
        return error_set(error, "usage", "%s would hold only moves; end the name in .yaml or .pdn",
                         file->path);
    file->games = appender_open(&(struct destination){.path = file->path, .was_read = true}, error);
    if (!file->games || appender_prints(file->games))
        return file->games != NULL;
    return hold(file, error) &&
           (!holds_text(file->path) || (resume(file, table, warning, error) && hold(file, error)));
}

bool tournament_file_add(struct tournament_file *file, const struct match_game *game,
                         struct error *warning, struct error *error)
{
    struct record record;
    if (!match_record(file->plan, game, &record, error))
        return false;
    struct receipt receipt = {0};
    record_set_tag(&record, SEED_TAG, seed_name(file->plan->seed).text);
    if (*file->conditions)
        record_set_tag(&record, CONDITIONS_TAG, file->conditions);
    const bool written =
        appender_add(file->games, &record, &receipt, error) && (!file->held || hold(file, error));
    record_free(&record);
    *warning = receipt.warning;
    return written;
}

void tournament_file_close(struct tournament_file *file)
{
    appender_close(file->games);
    file->games = NULL;
    let_go(file);
}
