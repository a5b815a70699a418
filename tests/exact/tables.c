/* What the tables hold, and how they cope with their files. */
#include "common.h"

#include "base/memory.h"
#include "games/checkers/tables/index.h"
#include "games/checkers/tables/probe.h"

#include <stdlib.h>
#include <unistd.h>

#define KINGS_TABLE "checkers-0m2k-0m1k.table"

/* CheckerBoard's counts. */
static const struct {
    int mover, other;
    uint64_t wins, draws, losses;
} published[] = {{1, 1, 716, 2370, 402},    {2, 1, 97740, 261, 15},
                 {1, 2, 2510, 8216, 87290}, {2, 2, 793856, 1694908, 174168},
                 {3, 1, 1773169, 14, 9},    {1, 3, 7279, 23000, 1742913}};

static void assert_published_counts(struct endgames *tables)
{
    for (size_t row = 0; row < COUNT_OF(published); row++) {
        struct table_summary total = {0};
        struct table_summary table;
        for (int i = 0; checkers()->endgames->summary(tables, i, &table); i++) {
            if (table.mover.men + table.mover.kings != published[row].mover ||
                table.other.men + table.other.kings != published[row].other)
                continue;
            total.wins += table.wins;
            total.draws += table.draws;
            total.losses += table.losses;
        }
        ck_assert_uint_eq(total.wins, published[row].wins);
        ck_assert_uint_eq(total.draws, published[row].draws);
        ck_assert_uint_eq(total.losses, published[row].losses);
    }
}

static void assert_knows_first_position(struct endgames *tables)
{
    const struct position position = position_from(FIRST_POSITION);
    const struct exact_value found = endgames_probe(tables, &position);
    ck_assert_int_eq(found.value, VALUE_WIN);
    ck_assert_int_eq(found.plies, 61);
}

static struct table *kings_table(struct endgames *tables)
{
    return tablebase_table((struct tablebase *)tables, (struct force){0, 2}, (struct force){0, 1});
}

/* Has the table probed as the large ones are, block by block from its file. */
static void forget_cells(struct table *table)
{
    large_free(table->cells);
    table->cells = NULL;
}

static void flip_byte(const char *path, long offset)
{
    FILE *file = fopen(path, "r+b");
    ck_assert_ptr_nonnull(file);
    fseek(file, offset, offset < 0 ? SEEK_END : SEEK_SET);
    const int byte = getc(file);
    fseek(file, -1, SEEK_CUR);
    putc(byte ^ 1, file);
    fclose(file);
}

TEST(two_builds_at_once_give_the_published_counts_and_verify)
{
    struct endgames *first = endgames_open(checkers());
    struct endgames *second = endgames_open_ready(checkers());
    endgames_wait(first);
    assert_published_counts(first);
    endgames_close(first);
    endgames_close(second);

    struct endgames *reread = endgames_open_ready(checkers());
    struct error error;
    ck_assert_int_eq(endgames_pieces(reread), 4);
    ck_assert(!endgames_take_warning(reread, &error));
    assert_published_counts(reread);
    const struct table_job job = {.pieces = 4, .threads = 2};
    uint64_t checked;
    ck_assert_msg(checkers()->endgames->verify(reread, &job, &checked, &error), "%s",
                  error.message);
    ck_assert_uint_eq(checked, 6408836);
    endgames_close(reread);
}

TEST(without_a_cache_the_tables_live_in_memory_with_one_warning)
{
    write_file(getenv("XDG_CACHE_HOME"), "not a folder");
    struct endgames *tables = endgames_open_ready(checkers());
    struct error warning;
    assert_knows_first_position(tables);
    ck_assert(endgames_take_warning(tables, &warning));
    ck_assert_str_eq(warning.code, "no-cache");
    ck_assert(!endgames_take_warning(tables, &warning));
    ck_assert(!checkers()->endgames->build(tables, &(struct table_job){.pieces = 2}, &warning));
    ck_assert_str_eq(warning.code, "cannot-write");
    endgames_close(tables);
}

TEST(closing_stops_the_background_build_and_leaves_no_damage)
{
    endgames_close(endgames_open(checkers()));
    struct tablebase *tablebase = tablebase_new(checkers(), NULL);
    for (int i = 0; i < TABLE_COUNT; i++)
        ck_assert_int_ne(tablebase_map(tablebase, &tablebase->tables[i]), TABLE_DAMAGED);
    tablebase_free(tablebase);
}

/* In the magic, the format, a count, the directory and the last block. */
static const long damaged_offsets[] = {0, 8, 24, 64, 68, -1};

TEST_EACH(a_damaged_default_table_is_noticed_and_rebuilt, COUNT_OF(damaged_offsets) + 2)
{
    const char *path = formatted("%s/" KINGS_TABLE, copy_shared_tables());
    if (row < (int)COUNT_OF(damaged_offsets))
        flip_byte(path, damaged_offsets[row]);
    else
        ck_assert_int_eq(truncate(path, row == COUNT_OF(damaged_offsets) ? 0 : 1000), 0);
    struct endgames *tables = endgames_open_ready(checkers());
    struct error warning;
    ck_assert(endgames_take_warning(tables, &warning));
    assert_contains(warning.message, KINGS_TABLE " is damaged");
    ck_assert_int_eq(endgames_pieces(tables), 4);
    endgames_close(tables);
    const char *sound = built_path("tests/cache/backrank/" KINGS_TABLE);
    assert_status(shell(formatted("cmp '%s' '%s'", path, sound)), 0);
}

TEST(probing_block_by_block_gives_the_same_values)
{
    struct endgames *whole = shared_tables();
    struct endgames *packed = shared_tables();
    for (int i = 0; i < TABLE_COUNT; i++)
        forget_cells(&((struct tablebase *)packed)->tables[i]);
    struct random random = {1};
    for (int i = 0; i < 20000; i++) {
        const int white = 1 + i % 3;
        const struct position position =
            random_position(checkers(), 8, 8, white, 4 - white, &random);
        struct position twin;
        checkers()->rules.mirror(&position, &twin);
        const struct exact_value expected = endgames_probe(whole, &position);
        const struct exact_value found = endgames_probe(packed, &twin);
        require(expected.value != VALUE_UNKNOWN && found.value == expected.value &&
                    found.plies == expected.plies,
                "%s", position_name(checkers(), &position).text);
    }
    endgames_close(whole);
    endgames_close(packed);
}

TEST(a_block_that_is_damaged_while_open_gives_no_answer)
{
    const char *path = formatted("%s/" KINGS_TABLE, copy_shared_tables());
    struct endgames *tables = endgames_open_ready(checkers());
    forget_cells(kings_table(tables));
    flip_byte(path, -1);
    const struct position direct = position_from("W:WK10,K11:BK29");
    const struct position captured = position_from("B:WK25,K10,K11:BK22");
    ck_assert_int_eq(endgames_probe(tables, &direct).value, VALUE_UNKNOWN);
    ck_assert_int_eq(endgames_probe(tables, &captured).value, VALUE_UNKNOWN);
    struct error error;
    ck_assert(endgames_take_warning(tables, &error));
    ck_assert_str_eq(error.code, "bad-table");
    uint64_t checked;
    ck_assert(
        !checkers()->endgames->verify(tables, &(struct table_job){.pieces = 3}, &checked, &error));
    assert_contains(error.message, KINGS_TABLE);
    endgames_close(tables);
}

/* As `cp` does it, the file is first emptied and then filled. */
TEST_EACH(a_table_that_is_copied_over_while_open_answers_rightly_or_not_at_all, 3)
{
    static const int lengths[] = {0, 70, 5000};
    const char *path = formatted("%s/checkers-0m2k-0m2k.table", copy_shared_tables());
    const struct position position = position_from("W:WK1,K2:BK31,K32");
    struct endgames *tables = endgames_open_ready(checkers());
    const struct exact_value known = endgames_probe(tables, &position);
    forget_cells(
        tablebase_table((struct tablebase *)tables, (struct force){0, 2}, (struct force){0, 2}));
    assert_status(
        shell(formatted("cp '%s' whole; head -c %d whole >'%s'", path, lengths[row], path)), 0);
    ck_assert_int_eq(endgames_probe(tables, &position).value, VALUE_UNKNOWN);
    struct error error;
    uint64_t checked;
    ck_assert(
        !checkers()->endgames->verify(tables, &(struct table_job){.pieces = 2}, &checked, &error));

    assert_status(shell(formatted("cp whole '%s'", path)), 0);
    ck_assert_int_ne(known.value, VALUE_UNKNOWN);
    ck_assert_int_eq(endgames_probe(tables, &position).value, known.value);
    endgames_close(tables);
}

TEST(verify_finds_a_wrong_value_and_a_wrong_count)
{
    struct endgames *tables = shared_tables();
    struct table *table = kings_table(tables);
    const struct table_job job = {.pieces = 3};
    struct error error;
    uint64_t checked;
    table->summary.draws++;
    ck_assert(!checkers()->endgames->verify(tables, &job, &checked, &error));
    assert_contains(error.message, "counts are wrong");
    table->summary.draws--;
    table->cells[0]--;
    ck_assert(!checkers()->endgames->verify(tables, &job, &checked, &error));
    assert_contains(error.message, "does not follow from its moves");
    endgames_close(tables);
}

static void stop_at_once(uint64_t done, uint64_t total, void *stop)
{
    require(done <= total, "progress beyond the end");
    atomic_store((atomic_bool *)stop, done > 0);
}

TEST(a_build_that_was_stopped_goes_on_with_what_is_missing)
{
    const char *folder = copy_shared_tables();
    struct endgames *tables = endgames_open_ready(checkers());
    const char *path = formatted("%s/checkers-1m1k-1m1k.table", folder);
    ck_assert_int_eq(unlink(path), 0);
    atomic_bool stop = false;
    const struct table_job stopped = {
        .pieces = 4, .threads = 2, .stop = &stop, .report = stop_at_once, .context = &stop};
    struct error error;
    ck_assert(!checkers()->endgames->build(tables, &stopped, &error));
    ck_assert_str_eq(error.code, "stopped");
    ck_assert_int_ne(access(path, F_OK), 0);
    ck_assert_int_eq(endgames_pieces(tables), 3);

    ck_assert(checkers()->endgames->build(tables, &(struct table_job){.pieces = 4, .threads = 2},
                                          &error));
    ck_assert_int_eq(endgames_pieces(tables), 4);
    assert_knows_first_position(tables);
    endgames_close(tables);
    assert_status(shell(formatted("diff -r '%s' '%s'", folder, built_path("tests/cache/backrank"))),
                  0);
}

TEST(positions_beyond_the_tables_are_unknown)
{
    struct endgames *tables = shared_tables();
    const struct position five = position_from("W:WK22,K23,K24:BK31,K32");
    ck_assert_int_eq(endgames_probe(tables, &five).value, VALUE_UNKNOWN);
    ck_assert_int_eq(endgames_probe(NULL, &five).value, VALUE_UNKNOWN);
    ck_assert_ptr_null(endgames_open_ready(games_find("breakthrough")));
    endgames_close(tables);
}

TEST(a_cell_steps_back_one_ply_at_every_length)
{
    for (int plies = 0; plies < MAX_CELL_PLIES; plies++) {
        const struct exact_value before = cell_value(cell_before(cell_lasting(plies)));
        ck_assert_int_eq(before.plies, plies + 1);
        ck_assert_int_eq(before.value, plies % 2 == 0 ? VALUE_WIN : VALUE_LOSS);
        ck_assert_int_eq(cell_value(cell_uncounted(cell_lasting(plies + 1))).value, before.value);
    }
}
