#include "games/checkers/tables/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

static const struct timespec LOCK_PAUSE = {.tv_nsec = 20000000};

static bool cannot_write(const struct journal *journal, struct error *error)
{
    return error_set(error, "cannot-write", "cannot write %s: %s", journal->path, strerror(errno));
}

static bool write_at(const struct journal *journal, size_t offset, struct image image,
                     struct error *error)
{
    for (size_t done = 0; done < image.size;) {
        const ssize_t written = pwrite(journal->descriptor, image.bytes + done, image.size - done,
                                       (off_t)(offset + done));
        if (written < 0 && errno != EINTR)
            return cannot_write(journal, error);
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

/* The program that held the lock may have renamed or removed the file, so it is opened afresh for
 * each try. A file system with no locks is used without. */
static bool open_alone(struct journal *journal, const struct work *work, struct error *error)
{
    for (; work_goes_on(work, error); nanosleep(&LOCK_PAUSE, NULL)) {
        journal->descriptor = open(journal->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (journal->descriptor < 0)
            return cannot_write(journal, error);
        const bool busy =
            flock(journal->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        if (!busy && file_is_open_as(journal->path, journal->descriptor))
            return true;
        close(journal->descriptor);
    }
    return false;
}

static size_t directory_end(const struct journal *journal)
{
    return slice_entry_offset(table_slices(journal->table));
}

/* Finds the slices that are whole, and cuts off what follows them. */
static bool recover(struct journal *journal, struct error *error)
{
    struct table *table = journal->table;
    const bool begun = table_map_open(table, journal->descriptor, journal->summary.bytes);
    for (uint32_t number = 0; begun && number < table_slices(table); number++)
        journal->done[number] = table_count_slice(table, number, &journal->summary);
    return ftruncate(journal->descriptor, (off_t)journal->summary.bytes) == 0
               ? journal_publish(journal, error)
               : cannot_write(journal, error);
}

bool journal_open(struct journal *journal, struct work *work, struct table *table,
                  struct error *error)
{
    table_unmap(table);
    table_set_format(table, true);
    *journal =
        (struct journal){.summary = {.mover = table->summary.mover, .other = table->summary.other}};
    char name[TABLE_NAME_SIZE + sizeof ".part"];
    snprintf(name, sizeof name, "%s.part", table->name);
    if (!tablebase_path(work->tablebase, name, journal->path, error) ||
        !file_make_folders(work->tablebase->folder, error) || !open_alone(journal, work, error))
        return false;
    journal->table = table;
    journal->summary.bytes = directory_end(journal);
    journal->done = calloc(table_slices(table), sizeof *journal->done);
    return journal->done ? recover(journal, error) : error_no_memory(error);
}

bool journal_add(struct journal *journal, uint32_t number, struct image packed, struct error *error)
{
    assert(!journal->done[number]);
    uint8_t entry[SLICE_ENTRY_BYTES];
    table_write_slice_entry(journal->table, number, journal->summary.bytes, packed, entry);
    if (!write_at(journal, journal->summary.bytes, packed, error) ||
        !write_at(journal, slice_entry_offset(number), (struct image){entry, sizeof entry}, error))
        return false;
    journal->done[number] = true;
    packed_slice_count(packed, journal->summary.bytes, &journal->summary);
    return true;
}

bool journal_publish(struct journal *journal, struct error *error)
{
    return table_map_open(journal->table, journal->descriptor, journal->summary.bytes) ||
           error_no_memory(error);
}

bool journal_commit(struct journal *journal, struct tablebase *tablebase, struct error *error)
{
    uint8_t header[TABLE_HEADER_BYTES];
    char path[FILE_PATH_SIZE];
    table_write_header(journal->table, &journal->summary, header);
    if (!tablebase_path(tablebase, journal->table->name, path, error) ||
        !write_at(journal, 0, (struct image){header, sizeof header}, error))
        return false;
    return (fsync(journal->descriptor) == 0 && rename(journal->path, path) == 0) ||
           cannot_write(journal, error);
}

void journal_close(struct journal *journal)
{
    if (!journal->table)
        return;
    if (journal->done && journal->summary.bytes == directory_end(journal))
        unlink(journal->path);
    table_unmap(journal->table);
    close(journal->descriptor);
    free(journal->done);
    journal->table = NULL;
}
