#include "backrank/arena/tournament_file.h"

#include "backrank/base/words.h"
#include "backrank/record/replacement.h"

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
        const char *name = match_entrant(plan, fixture, side)->name;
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
    return match_count(table, file->plan, &fixture, &reading->main_line, record->result,
                       record_tag(record, MATCH_FORFEIT_TAG) != NULL, error);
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
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL; copy->kept++) {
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
static bool resume(struct tournament_file *file, struct crosstable *table, struct error *warning,
                   struct error *error)
{
    const struct destination destination = {.path = file->path, .was_read = true};
    struct replacement copy;
    struct receipt receipt;
    if (!replacement_begin(&copy, &destination, error))
        return false;
    struct reader *reader = reader_open(file->path, NULL, error);
    bool sound = reader && take_games(file, reader, table, &copy, error) &&
                 (copy.writer.layout != LAYOUT_JSON_ARRAY ||
                  error_set(error, "other-games", "games cannot be added to a JSON array"));
    reader_close(reader);
    if (sound && table->games < schedule_games(&table->schedule) &&
        (sound = replacement_commit(&copy, &receipt, error)))
        *warning = receipt.warning;
    file->writer = copy.writer;
    file->writer.stream = NULL;
    replacement_abandon(&copy);
    return sound;
}

static bool cannot_write(const struct tournament_file *file, struct error *error)
{
    return error_set(error, "cannot-write", "cannot write %s: %s",
                     file->path ? file->path : "the games", strerror(errno));
}

/* Opens the file at its end, and keeps any other tournament out of it. */
static FILE *open_alone(const struct tournament_file *file, struct error *error)
{
    struct stat status;
    FILE *stream = fopen(file->path, "ae");
    if (!stream) {
        cannot_write(file, error);
    } else if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) &&
               flock(fileno(stream), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        error_set(error, "cannot-write", "another tournament is writing %s", file->path);
        fclose(stream);
        return NULL;
    }
    return stream;
}

bool tournament_file_open(struct tournament_file *file, struct crosstable *table,
                          struct error *warning, struct error *error)
{
    assert(file->path && table->games == 0);
    *warning = (struct error){0};
    file->writer.format = format_for_path(file->path);
    if (file->writer.format == FORMAT_LINES)
        return error_set(error, "usage", "%s would hold only moves; end the name in .yaml or .pdn",
                         file->path);
    if (holds_text(file->path)) {
        FILE *held = open_alone(file, error);
        const bool resumed = held && resume(file, table, warning, error);
        if (held)
            fclose(held);
        if (!resumed)
            return false;
    }
    file->writer.stream = open_alone(file, error);
    return file->writer.stream != NULL;
}

bool tournament_file_add(struct tournament_file *file, const struct match_game *game,
                         struct error *error)
{
    struct record record;
    if (!match_record(file->plan, game, &record, error))
        return false;
    FILE *stream = file->writer.stream;
    const bool written =
        record_set_tag(&record, SEED_TAG, seed_name(file->plan->seed).text, error) &&
        (!*file->conditions || record_set_tag(&record, CONDITIONS_TAG, file->conditions, error)) &&
        writer_add(&file->writer, &record, error) &&
        ((fflush(stream) == 0 && !ferror(stream)) || cannot_write(file, error));
    record_free(&record);
    return written;
}

void tournament_file_close(struct tournament_file *file)
{
    if (file->path && file->writer.stream)
        fclose(file->writer.stream);
    file->writer.stream = NULL;
}
