/* The checkers tables as the rest of the program sees them. */
#include "base/machine.h"
#include "games/checkers/tables/build.h"

#include <ctype.h>
#include <string.h>

enum {
    APPROACH_SCORE = 12 /* for a king's step toward its prey */
};

static struct tablebase *tablebase_of(struct endgames *tables)
{
    return (struct tablebase *)tables;
}

static int count_pieces(const struct endgames *tables)
{
    return atomic_load(&((const struct tablebase *)tables)->pieces);
}

static struct exact_value probe(struct endgames *tables, const struct position *position)
{
    return lookup_value(tablebase_of(tables), position);
}

/* Kings should close in on the nearest enemy. Crowning must pay more than the new king's distance
 * costs. */
static int progress(const struct position *position, enum side winner)
{
    const uint64_t enemies = position->pieces[side_other(winner)];
    int steps = 0;
    for (uint64_t kings = position->pieces[winner] & position->kings; kings;) {
        const int king = bits_pop(&kings);
        steps += BOARD_WIDTH - checkers_distance(king, checkers_nearest(enemies, king));
    }
    return APPROACH_SCORE * steps;
}

static bool read_name(const char *name, struct force *mover, struct force *other)
{
    static const char SHAPE[] = "0m0k-0m0k";
    bool shaped = strlen(name) == strlen(SHAPE);
    int *counts[] = {&mover->men, &mover->kings, &other->men, &other->kings};
    for (size_t i = 0, count = 0; shaped && SHAPE[i]; i++) {
        const int letter = tolower((unsigned char)name[i]);
        shaped = SHAPE[i] == '0' ? isdigit(letter) != 0 : letter == SHAPE[i];
        if (SHAPE[i] == '0')
            *counts[count++] = letter - '0';
    }
    return shaped;
}

static void *open_in_background(void *tablebase)
{
    build_on_opening(tablebase);
    return NULL;
}

static struct endgames *open_tables(const struct game *game, const char *folder)
{
    struct tablebase *tablebase = tablebase_new(game, folder);
    if (!tablebase)
        return NULL;
    tablebase->opening = parallel_start(&tablebase->opener, open_in_background, tablebase);
    if (!tablebase->opening)
        build_on_opening(tablebase);
    return &tablebase->handle;
}

static void wait_for_tables(struct endgames *tables)
{
    struct tablebase *tablebase = tablebase_of(tables);
    pthread_mutex_lock(&tablebase->opener_lock);
    if (tablebase->opening)
        pthread_join(tablebase->opener, NULL);
    tablebase->opening = false;
    pthread_mutex_unlock(&tablebase->opener_lock);
}

static bool take_warning(struct endgames *tables, struct error *warning)
{
    return tablebase_take_warning(tablebase_of(tables), warning);
}

static void close_tables(struct endgames *tables)
{
    atomic_store(&tablebase_of(tables)->closing, true);
    wait_for_tables(tables);
    tablebase_free(tablebase_of(tables));
}

static bool build(struct endgames *tables, const struct table_job *job, struct error *error)
{
    wait_for_tables(tables);
    return build_tables(tablebase_of(tables), job, error);
}

static bool estimate(const struct game *game, const struct table_job *job,
                     struct table_estimate *found, struct error *error)
{
    struct tablebase *tablebase = tablebase_new(game, NULL);
    if (!tablebase)
        return error_no_memory(error);
    const bool fits = build_estimate(tablebase, job, found, error);
    tablebase_free(tablebase);
    return fits;
}

static bool verify(struct endgames *tables, const struct table_job *job, uint64_t *checked,
                   struct error *error)
{
    wait_for_tables(tables);
    return verify_tables(tablebase_of(tables), job, checked, error);
}

static bool summarize(struct endgames *tables, int index, struct table_summary *summary)
{
    wait_for_tables(tables);
    for (int i = 0; i < TABLE_COUNT; i++) {
        const struct table *table = &tablebase_of(tables)->tables[i];
        if ((table->file.bytes || table->cells) && index-- == 0) {
            *summary = table->summary;
            return true;
        }
    }
    return false;
}

const struct game_endgames checkers_endgames = {
    .default_pieces = DEFAULT_TABLE_PIECES,
    .max_pieces = MAX_TABLE_PIECES,
    .name_example = "2m2k-1m2k",
    .pieces = count_pieces,
    .probe = probe,
    .progress = progress,
    .read_name = read_name,
    .open = open_tables,
    .wait = wait_for_tables,
    .take_warning = take_warning,
    .close = close_tables,
    .build = build,
    .estimate = estimate,
    .verify = verify,
    .summary = summarize,
};
