#include "session/slots.h"

#include "base/memory.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SLOT_NAME "%06ld.yaml"

enum {
    TURN = 0, /* the byte that is locked for one */
    NAME_SIZE = 64,
    LAST_SLOT = INT_MAX / 2
};

bool slots_open(struct slots *slots, struct error *error)
{
    char path[FILE_PATH_SIZE];
    slots->locks = -1;
    if (!file_state_folder(path, error) || !file_join(slots->folder, path, "games", error) ||
        !file_make_folders(slots->folder, error) || !file_join(path, slots->folder, ".lock", error))
        return false;
    slots->locks = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    return slots->locks >= 0 ||
           error_set(error, "cannot-write", "cannot write %s: %s", slots->folder, strerror(errno));
}

void slots_close(struct slots *slots)
{
    if (slots->locks >= 0)
        close(slots->locks);
    slots->locks = -1;
}

struct slot_path slots_path(const struct slots *slots, int number)
{
    struct slot_path path;
    snprintf(path.text, sizeof path.text, "%s/" SLOT_NAME, slots->folder, (long)number);
    return path;
}

/* 0 for a file that is not a slot's. */
static int number_of(const char *name)
{
    const long number = strtol(name, NULL, 10);
    char proper[NAME_SIZE];
    snprintf(proper, sizeof proper, SLOT_NAME, number);
    return number > 0 && number < LAST_SLOT && strcmp(name, proper) == 0 ? (int)number : 0;
}

static int latest_first(const void *first, const void *second)
{
    const struct slot *a = first;
    const struct slot *b = second;
    if (a->file.st_mtim.tv_sec != b->file.st_mtim.tv_sec)
        return a->file.st_mtim.tv_sec < b->file.st_mtim.tv_sec ? 1 : -1;
    if (a->file.st_mtim.tv_nsec != b->file.st_mtim.tv_nsec)
        return a->file.st_mtim.tv_nsec < b->file.st_mtim.tv_nsec ? 1 : -1;
    return b->number - a->number;
}

struct slot *slots_list(const struct slots *slots, size_t *count)
{
    struct slot *list = NULL;
    DIR *folder = slots->locks >= 0 ? opendir(slots->folder) : NULL;
    *count = 0;
    if (!folder)
        return NULL;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        const int number = number_of(entry->d_name);
        struct stat status;
        if (number == 0 || fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
            continue;
        struct slot *longer = xrealloc(list, (*count + 1) * sizeof *list);
        if (!longer)
            break;
        list = longer;
        list[(*count)++] = (struct slot){number, status};
    }
    closedir(folder);
    if (list)
        qsort(list, *count, sizeof *list, latest_first);
    return list;
}

/* On a file system that has no locks, every slot counts as free. */
static bool set_lock(const struct slots *slots, int number, int command, short kind)
{
    assert(slots->locks >= 0);
    struct flock lock = {.l_type = kind, .l_whence = SEEK_SET, .l_start = number, .l_len = 1};
    return fcntl(slots->locks, command, &lock) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool slots_lock(const struct slots *slots, int number)
{
    assert(number != TURN);
    return set_lock(slots, number, F_SETLK, F_WRLCK);
}

void slots_unlock(const struct slots *slots, int number)
{
    set_lock(slots, number, F_SETLK, F_UNLCK);
}

void slots_take_turn(const struct slots *slots)
{
    set_lock(slots, TURN, F_SETLKW, F_WRLCK);
}

void slots_end_turn(const struct slots *slots)
{
    slots_unlock(slots, TURN);
}

int slots_lock_new(const struct slots *slots)
{
    size_t count = 0;
    struct slot *list = slots_list(slots, &count);
    int number = 1;
    for (size_t i = 0; i < count; i++)
        number = list[i].number >= number ? list[i].number + 1 : number;
    free(list);
    for (;; number++) {
        if (!slots_lock(slots, number))
            continue;
        if (access(slots_path(slots, number).text, F_OK) != 0)
            return number;
        slots_unlock(slots, number);
    }
}

struct slot_path slots_set_aside(const struct slots *slots, int number)
{
    const struct slot_path damaged = slots_path(slots, number);
    struct slot_path aside;
    int copy = 0;
    do
        snprintf(aside.text, sizeof aside.text, "%s/" SLOT_NAME ".damaged-%d", slots->folder,
                 (long)number, ++copy);
    while (access(aside.text, F_OK) == 0);
    return rename(damaged.text, aside.text) == 0 ? aside : damaged;
}
