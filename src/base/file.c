/* A file is written as a draft beside its path, which is synced and then renamed. */
#define _GNU_SOURCE /* for O_TMPFILE */
#include "base/file.h"

#include "base/bits.h"
#include "base/memory.h"

#include <assert.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

enum {
    MAX_LINKS = 40,
    MAX_ATTEMPTS = 1000, /* at a name for a draft */
    NEW_FILE_MODE = 0666,
    PERMISSIONS = 0777,
    PAUSE_NANOSECONDS = 2000000, /* in waiting for a lock */
    MOST_PAUSES = 15000,
    CHUNK_SIZE = 1 << 16 /* whole words, so that a digest does not depend on it */
};

#define DESCRIPTORS "/dev/fd"

/* Paths and folders. */

static bool same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool cannot_write(const char *path, int cause, struct error *error)
{
    return error_set(error, "cannot-write", "cannot write %s: %s", path, strerror(cause));
}

/* What follows the last slash. */
static const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

/* Writes `name` as seen from the folder that holds `neighbour`. Sets errno on failure. */
static bool path_beside(char path[FILE_PATH_SIZE], const char *neighbour, const char *name)
{
    const int folder = name[0] == '/' ? 0 : (int)(path_name(neighbour) - neighbour);
    errno = ENAMETOOLONG;
    return snprintf(path, FILE_PATH_SIZE, "%.*s%s", folder, neighbour, name) < FILE_PATH_SIZE;
}

/* Sets errno on failure. */
static bool make_folder(const char *path)
{
    if (mkdir(path, S_IRWXU) == 0)
        return true;
    const int cause = errno == EEXIST ? ENOTDIR : errno;
    struct stat status;
    const bool exists = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    errno = cause;
    return exists;
}

bool file_make_folders(const char *path, struct error *error)
{
    char part[FILE_PATH_SIZE];
    if (!path_beside(part, "", path))
        return cannot_write(path, errno, error);
    for (char *slash = strchr(part, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (slash != part && !make_folder(part))
            return cannot_write(part, errno, error);
        *slash = '/';
    }
    return make_folder(path) || cannot_write(path, errno, error);
}

bool file_join(char path[FILE_PATH_SIZE], const char *folder, const char *name, struct error *error)
{
    return snprintf(path, FILE_PATH_SIZE, "%s/%s", folder, name) < FILE_PATH_SIZE ||
           cannot_write(name, ENAMETOOLONG, error);
}

static bool own_folder(char path[FILE_PATH_SIZE], const char *variable, const char *under_home,
                       struct error *error)
{
    /* The XDG specification has a relative path ignored. */
    const char *base = getenv(variable);
    if (base != NULL && base[0] == '/')
        return file_join(path, base, "backrank", error);
    const char *home = getenv("HOME");
    if (home == NULL || home[0] == '\0')
        return error_set(error, "cannot-write", "neither %s nor HOME is set", variable);
    return file_join(path, home, under_home, error);
}

bool file_state_folder(char path[FILE_PATH_SIZE], struct error *error)
{
    return own_folder(path, "XDG_STATE_HOME", ".local/state/backrank", error);
}

bool file_config_folder(char path[FILE_PATH_SIZE], struct error *error)
{
    return own_folder(path, "XDG_CONFIG_HOME", ".config/backrank", error);
}

bool file_cache_folder(char path[FILE_PATH_SIZE], struct error *error)
{
    return own_folder(path, "XDG_CACHE_HOME", ".cache/backrank", error);
}

bool file_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && same_inode(&first, &second);
}

bool file_is_open_as(const char *path, int descriptor)
{
    struct stat named;
    struct stat opened;
    const int found = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &named) : stat(path, &named);
    return found == 0 && S_ISREG(named.st_mode) && fstat(descriptor, &opened) == 0 &&
           same_inode(&named, &opened);
}

void file_hold_standard_streams(void)
{
    /* Each is opened the wrong way round, so that using it fails as it would have. */
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* Opening a draft. */

/* The descriptor that a path such as /dev/fd/3 stands for, or -1. */
static int named_descriptor(const char *path)
{
    char folder[FILE_PATH_SIZE];
    const char *name = path_name(path);
    const size_t digits = strspn(name, "0123456789");
    return digits > 0 && digits < sizeof "1000000" && name[digits] == '\0' &&
                   path_beside(folder, path, ".") && file_same(folder, DESCRIPTORS)
               ? (int)strtol(name, NULL, 10)
               : -1;
}

/* Unlike `realpath`, this also follows a link to a file that does not exist yet, and it stops at
 * the name of a descriptor. */
static bool follow_links(char path[FILE_PATH_SIZE])
{
    for (int links = 0; links < MAX_LINKS; links++) {
        char target[FILE_PATH_SIZE];
        char followed[FILE_PATH_SIZE];
        const ssize_t length = readlink(path, target, sizeof target - 1);
        if (length < 0 || named_descriptor(path) >= 0)
            return true;
        target[length] = '\0';
        if (!path_beside(followed, path, target))
            return false;
        memcpy(path, followed, FILE_PATH_SIZE);
    }
    errno = ELOOP;
    return false;
}

/* Unlike `mkstemp`, this lets the umask decide the permissions. */
static int create_or_link(const struct new_file *draft, const char *path)
{
    if (draft->stream == NULL)
        return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    char self[sizeof DESCRIPTORS "/-2147483648"];
    snprintf(self, sizeof self, DESCRIPTORS "/%d", draft->descriptor);
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 ? draft->descriptor : -1;
}

/* Gives a draft that has no name a hidden one beside its path, or else creates the draft under such
 * a name. Returns the descriptor, or -1 with errno set. */
static int name_temporary(struct new_file *draft)
{
    int file = -1;
    errno = EEXIST;
    for (int attempt = 0; file < 0 && errno == EEXIST && attempt < MAX_ATTEMPTS; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".backrank-%ld-%d.tmp", (long)getpid(), attempt);
        if (path_beside(draft->temporary, draft->path, name))
            file = create_or_link(draft, draft->temporary);
    }
    if (file < 0)
        draft->temporary[0] = '\0';
    return file;
}

/* A file with no name leaves nothing behind, however the program ends. */
static int create_temporary(struct new_file *draft)
{
#ifdef O_TMPFILE
    char folder[FILE_PATH_SIZE];
    if (access(DESCRIPTORS, F_OK) == 0 && path_beside(folder, draft->path, ".")) {
        const int file = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, NEW_FILE_MODE);
        if (file >= 0)
            return file;
    }
#endif
    return name_temporary(draft);
}

/* Access control lists are among these. */
static void copy_extended_attributes(const char *path, int file)
{
#ifdef __linux__
    char names[FILE_PATH_SIZE];
    char value[XATTR_SIZE_MAX];
    const ssize_t length = listxattr(path, names, sizeof names);
    for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
        const ssize_t size = getxattr(path, names + at, value, sizeof value);
        if (size >= 0)
            fsetxattr(file, names + at, value, (size_t)size, 0);
    }
#else
    (void)path;
    (void)file;
#endif
}

/* Some file systems have none of this to keep, and only root may give a file away. */
static void inherit(struct new_file *draft, int file)
{
    const struct stat *old = &draft->old;
    struct stat made;
    if (fchown(file, (uid_t)-1, old->st_gid) != 0 || fchown(file, old->st_uid, (gid_t)-1) != 0)
        draft->new_owner =
            fstat(file, &made) == 0 && (made.st_uid != old->st_uid || made.st_gid != old->st_gid);
    fchmod(file, old->st_mode & PERMISSIONS);
    copy_extended_attributes(draft->path, file);
}

/* To open such a file afresh would wipe what the shell meant to add to. */
static int shared_descriptor(const char *path)
{
    const int named = named_descriptor(path);
    for (int descriptor = STDOUT_FILENO; named < 0 && descriptor <= STDERR_FILENO; descriptor++)
        if (file_is_open_as(path, descriptor))
            return descriptor;
    return named;
}

static int share(int descriptor)
{
    const int flags = fcntl(descriptor, F_GETFL);
    errno = EBADF;
    return flags < 0 || (flags & O_ACCMODE) == O_RDONLY ? -1
                                                        : fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

/* Opens what the draft is written to. Sets errno on failure. */
static int open_draft(struct new_file *draft, const char *path)
{
    if (!path_beside(draft->path, "", strcmp(path, "-") == 0 ? "./-" : path) ||
        !follow_links(draft->path))
        return -1;
    const bool existed = stat(draft->path, &draft->old) == 0;
    if (!existed && (errno != ENOENT || *path == '\0'))
        return -1;
    const int shared = shared_descriptor(draft->path);
    draft->shares_stdout = shared == STDOUT_FILENO;
    draft->direct = shared >= 0 || (existed && !S_ISREG(draft->old.st_mode));
    if (draft->direct)
        return shared >= 0 ? share(shared) : open(path, O_WRONLY | O_CLOEXEC);
    if (existed && access(path, W_OK) != 0)
        return -1;
    const int file = create_temporary(draft);
    if (file >= 0 && existed)
        inherit(draft, file);
    return file;
}

bool file_begin(struct new_file *draft, const char *path, struct error *error)
{
    *draft = (struct new_file){0};
    draft->descriptor = open_draft(draft, path);
    if (draft->descriptor < 0)
        return cannot_write(path, errno, error);
    draft->stream = fdopen(draft->descriptor, "w");
    if (draft->stream != NULL)
        return true;
    close(draft->descriptor);
    file_abandon(draft);
    return out_of_memory();
}

/* The old file: taking turns at it, reading it, adding to it, and noticing a change. */

/* It is the folder that is locked, since the file may be absent and is replaced by another. */
bool file_lock(struct new_file *draft, struct error *error)
{
    const int earlier = errno; /* of a write that failed, which the commit will report */
    char folder[FILE_PATH_SIZE];
    if (draft->locked || !path_beside(folder, draft->path, "."))
        return true;
    draft->lock = open(folder, O_RDONLY | O_CLOEXEC);
    draft->locked = draft->lock >= 0;
    for (int pauses = 0; draft->locked && flock(draft->lock, LOCK_EX | LOCK_NB) != 0; pauses++) {
        if (errno != EWOULDBLOCK)
            break;
        if (pauses == MOST_PAUSES)
            return error_set(error, "cannot-write",
                             "cannot write %s: another program keeps its folder locked",
                             draft->path);
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
    errno = earlier;
    return true;
}

static void unlock(struct new_file *draft)
{
    if (draft->locked) {
        /* A child process may have a copy of the descriptor. */
        flock(draft->lock, LOCK_UN);
        close(draft->lock);
    }
    draft->locked = false;
}

bool file_read_old(struct new_file *draft, struct buffer *bytes, struct error *error)
{
    assert(!draft->direct);
    if (!file_lock(draft, error))
        return false;
    FILE *stream = fopen(draft->path, "rb");
    draft->old = (struct stat){0};
    if (stream == NULL)
        return errno == ENOENT || cannot_write(draft->path, errno, error);
    const bool known = fstat(fileno(stream), &draft->old) == 0;
    /* With room to spare, the first round meets the end. */
    for (size_t more = (size_t)draft->old.st_size + CHUNK_SIZE;
         known && !bytes->failed && !feof(stream) && !ferror(stream); more = CHUNK_SIZE) {
        char *room = array_reserve(bytes->bytes, &bytes->capacity, bytes->length + more + 1, 1);
        bytes->failed = room == NULL;
        if (room != NULL) {
            bytes->bytes = room;
            bytes->length += fread(room + bytes->length, 1, more, stream);
            room[bytes->length] = '\0';
        }
    }
    const int cause = !known || ferror(stream) ? errno : 0;
    fclose(stream);
    if (cause != 0)
        return cannot_write(draft->path, cause, error);
    return !bytes->failed || out_of_memory();
}

bool file_is_as_it_was(const struct stat *then, const struct stat *now)
{
    return same_inode(then, now) && then->st_size == now->st_size &&
           then->st_mtim.tv_sec == now->st_mtim.tv_sec &&
           then->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

bool file_changed(const struct new_file *draft)
{
    struct stat now;
    return stat(draft->path, &now) == 0 && !file_is_as_it_was(&draft->old, &now);
}

/* Takes back a write that fell short. Sets errno on failure. */
static bool add_whole(struct new_file *draft, int file, const struct buffer *bytes, bool sync)
{
    size_t done = 0;
    for (ssize_t count = 0; count >= 0 && done<bytes->length; done += count> 0 ? (size_t)count : 0)
        count = write(file, bytes->bytes + done, bytes->length - done);
    if (done == bytes->length && (!sync || fsync(file) == 0))
        return fstat(file, &draft->old) == 0;
    const int cause = errno;
    if (ftruncate(file, draft->old.st_size) == 0)
        errno = cause;
    return false;
}

bool file_append(struct new_file *draft, const struct buffer *bytes, bool sync, struct error *error)
{
    assert(!draft->direct);
    bool good = file_lock(draft, error);
    struct stat now;
    if (good && (stat(draft->path, &now) != 0 || !file_is_as_it_was(&draft->old, &now)))
        good = error_set(error, "changed", "another program has just changed %s", draft->path);
    if (good) {
        const int file = open(draft->path, O_WRONLY | O_APPEND | O_CLOEXEC);
        good = (file >= 0 && add_whole(draft, file, bytes, sync)) ||
               cannot_write(draft->path, errno, error);
        if (file >= 0)
            close(file);
    }
    file_abandon(draft);
    return good;
}

static uint64_t digest_more(uint64_t digest, const char *bytes, size_t length)
{
    size_t at = 0;
    for (uint64_t word = 0; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        digest = bits_mix(digest + word + 1);
    }
    for (; at < length; at++)
        digest = bits_mix(~digest + (unsigned char)bytes[at]);
    return digest;
}

uint64_t file_digest_bytes(const struct buffer *bytes)
{
    return digest_more(0, bytes->bytes, bytes->length);
}

uint64_t file_digest(const char *path)
{
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (stream == NULL)
        return 0;
    uint64_t digest = 0;
    char chunk[CHUNK_SIZE];
    while (!feof(stream) && !ferror(stream))
        digest = digest_more(digest, chunk, fread(chunk, 1, sizeof chunk, stream));
    const bool failed = ferror(stream);
    fclose(stream);
    return failed ? 0 : digest;
}

/* Putting the draft in place, and keeping the old file beside it. */

/* The N of a name that is `of` followed by .~N~, or 0. */
static long backup_number(const char *name, const char *of)
{
    const size_t length = strlen(of);
    if (strncmp(name, of, length) != 0 || strncmp(name + length, ".~", 2) != 0)
        return 0;
    char *end = NULL;
    const long number = strtol(name + length + 2, &end, 10);
    return strcmp(end, "~") == 0 && number < LONG_MAX ? number : 0;
}

/* Finds a free name, or frees it. This and all that follow set errno on failure. */
static bool name_backup(struct new_file *draft)
{
    errno = ENAMETOOLONG;
    if (draft->keep_old == BACKUP_SIMPLE)
        return snprintf(draft->backup, FILE_PATH_SIZE, "%s~", draft->path) < FILE_PATH_SIZE &&
               (unlink(draft->backup) == 0 || errno == ENOENT);
    DIR *folder = path_beside(draft->backup, draft->path, ".") ? opendir(draft->backup) : NULL;
    if (folder == NULL)
        return false;
    long highest = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        const long number = backup_number(entry->d_name, path_name(draft->path));
        highest = number > highest ? number : highest;
    }
    closedir(folder);
    errno = ENAMETOOLONG;
    return snprintf(draft->backup, FILE_PATH_SIZE, "%s.~%ld~", draft->path, highest + 1) <
           FILE_PATH_SIZE;
}

/* A second link leaves no moment without the file. Where there are no links, it is moved aside. */
static bool rename_with_backup(struct new_file *draft)
{
    if (!name_backup(draft))
        return false;
    const bool linked = link(draft->path, draft->backup) == 0;
    if (!linked && (errno == EEXIST || rename(draft->path, draft->backup) != 0))
        return false;
    if (rename(draft->temporary, draft->path) == 0)
        return true;
    const int cause = errno;
    if (linked)
        unlink(draft->backup);
    else
        rename(draft->backup, draft->path);
    errno = cause;
    return false;
}

/* Makes the rename last through a power cut, where the file system can. */
static void sync_folder(const char *path)
{
    char name[FILE_PATH_SIZE];
    const int folder = path_beside(name, path, ".") ? open(name, O_RDONLY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static bool flush(const struct new_file *draft)
{
    if (fflush(draft->stream) != 0)
        return false;
    /* Of an earlier failure, the stream does not keep the cause. */
    if (errno != ENOSPC && errno != EFBIG && errno != EDQUOT && errno != EPIPE)
        errno = EIO;
    return !ferror(draft->stream);
}

/* Has the draft on the disk, under its temporary name. */
static bool settle(struct new_file *draft)
{
    return fsync(draft->descriptor) == 0 &&
           (draft->temporary[0] != '\0' || name_temporary(draft) >= 0);
}

static bool place(struct new_file *draft)
{
    assert(!draft->direct && draft->temporary[0] != '\0');
    if (draft->keep_old != BACKUP_NONE ? !rename_with_backup(draft)
                                       : rename(draft->temporary, draft->path) != 0)
        return false;
    draft->temporary[0] = '\0';
    sync_folder(draft->path);
    return true;
}

static bool fail(struct new_file *draft, struct error *error)
{
    const int cause = errno;
    file_abandon(draft);
    return cannot_write(draft->path, cause, error);
}

const struct buffer *file_view(struct new_file *draft)
{
    assert(!draft->direct && draft->view.bytes == NULL);
    struct stat status;
    if (flush(draft) && fstat(draft->descriptor, &status) == 0 && status.st_size > 0) {
        const size_t size = (size_t)status.st_size;
        void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, draft->descriptor, 0);
        if (bytes != MAP_FAILED)
            draft->view = (struct buffer){.bytes = bytes, .length = size};
    }
    return &draft->view;
}

/* Returns false, with errno set, where the last bytes could not be written. */
static bool close_draft(struct new_file *draft)
{
    if (draft->view.bytes != NULL)
        munmap(draft->view.bytes, draft->view.length);
    const bool closed = draft->stream == NULL || fclose(draft->stream) == 0;
    draft->view = (struct buffer){0};
    draft->stream = NULL;
    return closed;
}

bool file_commit(struct new_file *draft, struct error *error)
{
    assert(draft->stream != NULL);
    if (!flush(draft) || (!draft->direct && !settle(draft)))
        return fail(draft, error);
    if (!close_draft(draft) || !(draft->direct || place(draft)))
        return fail(draft, error);
    unlock(draft);
    return true;
}

void file_abandon(struct new_file *draft)
{
    close_draft(draft);
    if (draft->temporary[0] != '\0')
        unlink(draft->temporary);
    draft->temporary[0] = draft->backup[0] = '\0';
    unlock(draft);
}
