/* Checking the tables against the rules. This shares nothing with the builders but the look-up:
 * moves come from the rules.
 *
 * Positions are checked in patches of neighbouring armies against neighbouring armies, whose
 * successors lie in few blocks. A sample is a random choice of patches. */
#include "base/machine.h"
#include "base/random.h"
#include "core/notation.h"
#include "games/checkers/tables/build.h"

enum {
    PATCH_ARMIES = 64, /* of each side */
    SAMPLE_ROUND = 256 /* patches between looks at whether the sample is large enough */
};

struct patch {
    const struct table *table;
    uint64_t number;
};

struct check {
    struct work *work;
    struct table *tables[TABLE_COUNT]; /* those that the job covers */
    int count;
    const struct table *first_lacking; /* that is yet to get its lengths, or NULL */
    const struct table *whole;         /* the table that is being checked in full, or NULL */
    struct patch sample[SAMPLE_ROUND]; /* otherwise, the patches to check */
    pthread_mutex_t lock;              /* guards the rest */
    struct table_summary found;
    const struct table *faulty; /* NULL while all is well */
    struct position fault;
};

static uint64_t summary_positions(const struct table_summary *summary)
{
    return summary->wins + summary->draws + summary->losses;
}

static uint32_t count_armies(const struct table *table, enum group men, enum group kings)
{
    return table->layout.sets[men] * table->layout.sets[kings];
}

static uint64_t patches_along(const struct table *table, enum group men, enum group kings)
{
    return (count_armies(table, men, kings) + PATCH_ARMIES - 1) / PATCH_ARMIES;
}

static uint64_t count_patches(const struct table *table)
{
    return patches_along(table, MOVER_MEN, MOVER_KINGS) *
           patches_along(table, OTHER_MEN, OTHER_KINGS);
}

/* Lists one side of a patch as White to move sees it, and returns how many armies it has. */
static int list_armies(const struct work *work, struct patch patch, enum side side,
                       struct army armies[PATCH_ARMIES])
{
    const struct table_layout *layout = &patch.table->layout;
    const enum group men = side == SIDE_WHITE ? MOVER_MEN : OTHER_MEN;
    const enum group kings = side == SIDE_WHITE ? MOVER_KINGS : OTHER_KINGS;
    const uint64_t across = patches_along(patch.table, OTHER_MEN, OTHER_KINGS);
    const uint64_t first =
        PATCH_ARMIES * (side == SIDE_WHITE ? patch.number / across : patch.number % across);
    int count = 0;
    for (uint64_t i = first; i < first + PATCH_ARMIES && i < count_armies(patch.table, men, kings);
         i++) {
        armies[count] = (struct army){
            work->lists.of_size[layout->pieces[men]].squares[side][i / layout->sets[kings]],
            work->lists.of_size[layout->pieces[kings]].squares[side][i % layout->sets[kings]]};
        count += !(armies[count].men & armies[count].kings);
    }
    return count;
}

static uint8_t best_move(struct tablebase *tablebase, const struct position *position)
{
    struct move_list list;
    checkers_generate(position, &list);
    uint8_t best = CELL_LOSS;
    for (int i = 0; i < list.count; i++) {
        struct position after;
        checkers_play(position, list.moves[i], &after);
        const uint8_t cell = after.pieces[after.turn] ? lookup_cell(tablebase, &after) : CELL_LOSS;
        best = cell_better(best, cell_before(cell));
    }
    return best;
}

/* Returns the value that follows from the position's moves. */
static uint8_t check_position(struct check *check, const struct table *table,
                              const struct position *position)
{
    struct tablebase *tablebase = check->work->tablebase;
    const uint8_t best = best_move(tablebase, position);
    if (checkers_jumpers(position, SIDE_WHITE))
        return best;
    /* A length follows only from other lengths, and moves lead to earlier tables or the twin. */
    const struct table *lacking = check->first_lacking;
    const bool counted =
        table->counted &&
        (!lacking || (table < lacking && tablebase_twin(tablebase, table) < lacking));
    const uint8_t stored = lookup_cell(tablebase, position);
    if (counted ? stored != best : cell_uncounted(stored) != cell_uncounted(best)) {
        pthread_mutex_lock(&check->lock);
        check->faulty = table;
        check->fault = *position;
        pthread_mutex_unlock(&check->lock);
    }
    return best;
}

static void check_patch(void *context, size_t item, int thread)
{
    struct check *check = context;
    if (table_job_is_stopped(check->work->job))
        return;
    const struct patch patch =
        check->whole ? (struct patch){check->whole, item} : check->sample[item];
    struct army movers[PATCH_ARMIES];
    struct army others[PATCH_ARMIES];
    const int mover_count = list_armies(check->work, patch, SIDE_WHITE, movers);
    const int other_count = list_armies(check->work, patch, SIDE_BLACK, others);
    uint64_t counts[CELL_COUNT] = {0};
    uint64_t positions = 0;
    for (const struct army *other = others; other < others + other_count; other++) {
        for (const struct army *mover = movers; mover < movers + mover_count; mover++) {
            const struct position position = {
                .pieces = {mover->men | mover->kings, other->men | other->kings},
                .kings = mover->kings | other->kings,
                .turn = SIDE_WHITE,
                .files = BOARD_WIDTH,
                .ranks = BOARD_WIDTH};
            if (position.pieces[SIDE_WHITE] & position.pieces[SIDE_BLACK])
                continue;
            counts[check_position(check, patch.table, &position)]++;
            positions++;
        }
    }
    pthread_mutex_lock(&check->lock);
    for (int cell = 0; cell < CELL_COUNT; cell++)
        summary_add(&check->found, (uint8_t)cell, counts[cell]);
    pthread_mutex_unlock(&check->lock);
    work_advance(check->work, positions, thread);
}

static bool check_patches(struct check *check, uint64_t count, struct error *error)
{
    const struct tablebase *tablebase = check->work->tablebase;
    parallel_each(check->work->threads, count, check_patch, check);
    if (!check->faulty)
        return table_job_goes_on(check->work->job, error);
    return error_set(error, "bad-table",
                     "%s/%s: the value of %s does not follow from its moves; delete the file and "
                     "build it again",
                     tablebase->folder, check->faulty->name,
                     position_name(tablebase->handle.game, &check->fault).text);
}

static bool check_whole(struct check *check, struct table *table, struct error *error)
{
    struct work *work = check->work;
    if (!table->counted)
        work_drop_cells(work);
    else if (!work_unpack_successors(work, table, error) || !work_unpack(work, table, error) ||
             !work_unpack(work, tablebase_twin(work->tablebase, table), error))
        return false;
    check->whole = table;
    check->found = (struct table_summary){0};
    if (!check_patches(check, count_patches(table), error))
        return false;
    const struct table_summary *stated = &table->summary;
    return (check->found.wins == stated->wins && check->found.draws == stated->draws &&
            check->found.losses == stated->losses) ||
           error_set(error, "bad-table",
                     "%s/%s: its counts are wrong; delete the file and build it again",
                     work->tablebase->folder, table->name);
}

/* Every patch is as likely as any other, and so is every position. */
static bool check_sample(struct check *check, struct error *error)
{
    struct work *work = check->work;
    struct random random = {work->job->seed};
    uint64_t patches = 0;
    for (int i = 0; i < check->count; i++)
        patches += count_patches(check->tables[i]);
    assert(patches > 0);
    while (work->done < work->job->sample) {
        const uint64_t wanted = (work->job->sample - work->done) / PATCH_ARMIES / PATCH_ARMIES + 1;
        const uint64_t count = wanted < SAMPLE_ROUND ? wanted : SAMPLE_ROUND;
        for (uint64_t i = 0; i < count; i++) {
            uint64_t number = random_next(&random) % patches;
            struct table *const *table = check->tables;
            for (; number >= count_patches(*table); table++)
                number -= count_patches(*table);
            check->sample[i] = (struct patch){*table, number};
        }
        if (!check_patches(check, count, error))
            return false;
    }
    return true;
}

static bool is_covered(const struct table_job *job, const struct table *table)
{
    const struct table_summary *summary = &table->summary;
    if (force_size(job->mover) == 0)
        return layout_pieces(&table->layout) <= job->pieces;
    return summary->mover.men == job->mover.men && summary->mover.kings == job->mover.kings &&
           summary->other.men == job->other.men && summary->other.kings == job->other.kings;
}

/* Checks the files' checksums, which is quick, and lists the work ahead. */
static bool check_files(struct check *check, struct error *error)
{
    struct work *work = check->work;
    struct tablebase *tablebase = work->tablebase;
    for (int i = 0; i < TABLE_COUNT; i++) {
        struct table *table = &tablebase->tables[i];
        const bool damaged = table->file.bytes ? !table_is_intact(table)
                                               : tablebase_map(tablebase, table) == TABLE_DAMAGED;
        if (damaged)
            return tablebase_damaged(tablebase, table, error);
        if (table->wants_lengths && !table->counted && !check->first_lacking)
            check->first_lacking = table;
        if (is_covered(work->job, table)) {
            check->tables[check->count++] = table;
            work->total += summary_positions(&table->summary);
        }
    }
    return work->job->pieces <= atomic_load(&tablebase->pieces) ||
           error_set(error, "no-table", "the tables of %d pieces are not built", work->job->pieces);
}

bool verify_tables(struct tablebase *tablebase, const struct table_job *job, uint64_t *checked,
                   struct error *error)
{
    struct work work;
    struct check check = {.work = &work};
    pthread_mutex_init(&check.lock, NULL);
    bool sound = work_begin(&work, tablebase, job, error) && check_files(&check, error);
    if (sound && job->sample > 0 && job->sample < work.total) {
        work.total = job->sample + (uint64_t)PATCH_ARMIES * PATCH_ARMIES;
        sound = check_sample(&check, error);
    } else {
        for (int i = 0; sound && i < check.count; i++)
            sound = check_whole(&check, check.tables[i], error);
    }
    *checked = work.done;
    pthread_mutex_destroy(&check.lock);
    work_end(&work);
    return sound;
}
