/* A new file is written as a temporary one beside its path, which is synced and then renamed. */
#define _GNU_SOURCE /* for O_TMPFILE */
#include "base/file.h"

#include "base/bits.h"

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
    MAX_ATTEMPTS = 1000, /* at a temporary name */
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

/* Opening a new file. */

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
static int create_or_link(const struct new_file *file, const char *path)
{
    if (file->stream == NULL)
        return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
    char self[sizeof DESCRIPTORS "/-2147483648"];
    snprintf(self, sizeof self, DESCRIPTORS "/%d", file->descriptor);
    return linkat(AT_FDCWD, self, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 ? file->descriptor : -1;
}

/* Gives an open file that has no name a hidden one beside its path, or else creates it under such
 * a name. Returns the descriptor, or -1 with errno set. */
static int name_temporary(struct new_file *file)
{
    int descriptor = -1;
    errno = EEXIST;
    for (int attempt = 0; descriptor < 0 && errno == EEXIST && attempt < MAX_ATTEMPTS; attempt++) {
        char name[64];
        snprintf(name, sizeof name, ".backrank-%ld-%d.tmp", (long)getpid(), attempt);
        if (path_beside(file->temporary, file->path, name))
            descriptor = create_or_link(file, file->temporary);
    }
    if (descriptor < 0)
        file->temporary[0] = '\0';
    return descriptor;
}

/* A file with no name leaves nothing behind, however the program ends. */
static int create_temporary(struct new_file *file)
{
#ifdef O_TMPFILE
    char folder[FILE_PATH_SIZE];
    if (access(DESCRIPTORS, F_OK) == 0 && path_beside(folder, file->path, ".")) {
        const int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, NEW_FILE_MODE);
        if (descriptor >= 0)
            return descriptor;
    }
#endif
    return name_temporary(file);
}

/* Access control lists are among these. */
static void copy_extended_attributes(const char *path, int descriptor)
{
#ifdef __linux__
    char names[FILE_PATH_SIZE];
    char value[XATTR_SIZE_MAX];
    const ssize_t length = listxattr(path, names, sizeof names);
    for (ssize_t at = 0; at < length; at += (ssize_t)strlen(names + at) + 1) {
        const ssize_t size = getxattr(path, names + at, value, sizeof value);
        if (size >= 0)
            fsetxattr(descriptor, names + at, value, (size_t)size, 0);
    }
#else
    (void)path;
    (void)descriptor;
#endif
}

/* Some file systems have none of this to keep, and only root may give a file away. */
static void inherit(struct new_file *file, int descriptor)
{
    const struct stat *old = &file->old;
    struct stat made;
    if (fchown(descriptor, (uid_t)-1, old->st_gid) != 0 ||
        fchown(descriptor, old->st_uid, (gid_t)-1) != 0)
        file->new_owner = fstat(descriptor, &made) == 0 &&
                          (made.st_uid != old->st_uid || made.st_gid != old->st_gid);
    fchmod(descriptor, old->st_mode & PERMISSIONS);
    copy_extended_attributes(file->path, descriptor);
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

/* Opens what the stream writes to. Sets errno on failure. */
static int open_output(struct new_file *file, const char *path)
{
    if (!path_beside(file->path, "", strcmp(path, "-") == 0 ? "./-" : path) ||
        !follow_links(file->path))
        return -1;
    const bool existed = stat(file->path, &file->old) == 0;
    if (!existed && (errno != ENOENT || *path == '\0'))
        return -1;
    const int shared = shared_descriptor(file->path);
    file->shares_stdout = shared == STDOUT_FILENO;
    file->direct = shared >= 0 || (existed && !S_ISREG(file->old.st_mode));
    if (file->direct)
        return shared >= 0 ? share(shared) : open(path, O_WRONLY | O_CLOEXEC);
    if (existed && access(path, W_OK) != 0)
        return -1;
    const int descriptor = create_temporary(file);
    if (descriptor >= 0 && existed)
        inherit(file, descriptor);
    return descriptor;
}

bool file_begin(struct new_file *file, const char *path, struct error *error)
{
    *file = (struct new_file){0};
    file->descriptor = open_output(file, path);
    if (file->descriptor < 0)
        return cannot_write(path, errno, error);
    file->stream = fdopen(file->descriptor, "w");
    if (file->stream == NULL) {
        file_abandon(file);
        out_of_memory();
    }
    return true;
}

/* The old file: locking it, reading it, adding to it, and noticing a change. */

/* It is the folder that is locked, since the file may be absent and is replaced by another. */
bool file_lock(struct new_file *file, struct error *error)
{
    const int earlier = errno; /* of a write that failed, which the commit will report */
    char folder[FILE_PATH_SIZE];
    if (file->locked || !path_beside(folder, file->path, "."))
        return true;
    file->lock = open(folder, O_RDONLY | O_CLOEXEC);
    file->locked = file->lock >= 0;
    for (int pauses = 0; file->locked && flock(file->lock, LOCK_EX | LOCK_NB) != 0; pauses++) {
        if (errno != EWOULDBLOCK)
            break;
        if (pauses == MOST_PAUSES)
            return error_set(error, "cannot-write",
                             "cannot write %s: another program keeps its folder locked",
                             file->path);
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
    errno = earlier;
    return true;
}

static void unlock(struct new_file *file)
{
    if (file->locked) {
        /* A child process may have a copy of the descriptor. */
        flock(file->lock, LOCK_UN);
        close(file->lock);
    }
    file->locked = false;
}

bool file_read_old(struct new_file *file, struct buffer *bytes, struct error *error)
{
    assert(!file->direct);
    if (!file_lock(file, error))
        return false;
    FILE *stream = fopen(file->path, "rb");
    file->old = (struct stat){0};
    if (stream == NULL)
        return errno == ENOENT || cannot_write(file->path, errno, error);
    const bool known = fstat(fileno(stream), &file->old) == 0;
    /* With room to spare, the first round meets the end. */
    for (size_t more = (size_t)file->old.st_size + CHUNK_SIZE;
         known && !feof(stream) && !ferror(stream); more = CHUNK_SIZE) {
        bytes->bytes = array_reserve(bytes->bytes, &bytes->capacity, bytes->length + more + 1, 1);
        bytes->length += fread(bytes->bytes + bytes->length, 1, more, stream);
        bytes->bytes[bytes->length] = '\0';
    }
    const int cause = !known || ferror(stream) ? errno : 0;
    fclose(stream);
    return cause == 0 || cannot_write(file->path, cause, error);
}

bool file_is_as_it_was(const struct stat *then, const struct stat *now)
{
    return same_inode(then, now) && then->st_size == now->st_size &&
           then->st_mtim.tv_sec == now->st_mtim.tv_sec &&
           then->st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

bool file_changed(const struct new_file *file)
{
    struct stat now;
    return stat(file->path, &now) == 0 && !file_is_as_it_was(&file->old, &now);
}

/* Takes back a write that fell short. Sets errno on failure. */
static bool add_whole(struct new_file *file, int descriptor, const struct buffer *bytes, bool sync)
{
    size_t done = 0;
    while (done < bytes->length) {
        const ssize_t count = write(descriptor, bytes->bytes + done, bytes->length - done);
        if (count < 0)
            break;
        done += (size_t)count;
    }
    if (done == bytes->length && (!sync || fsync(descriptor) == 0))
        return fstat(descriptor, &file->old) == 0;
    const int cause = errno;
    if (ftruncate(descriptor, file->old.st_size) == 0)
        errno = cause;
    return false;
}

bool file_append(struct new_file *file, const struct buffer *bytes, bool sync, struct error *error)
{
    assert(!file->direct);
    bool good = file_lock(file, error);
    struct stat now;
    if (good && (stat(file->path, &now) != 0 || !file_is_as_it_was(&file->old, &now)))
        good = error_set(error, "changed", "another program has just changed %s", file->path);
    if (good) {
        const int descriptor = open(file->path, O_WRONLY | O_APPEND | O_CLOEXEC);
        good = (descriptor >= 0 && add_whole(file, descriptor, bytes, sync)) ||
               cannot_write(file->path, errno, error);
        if (descriptor >= 0)
            close(descriptor);
    }
    file_abandon(file);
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

/* Putting the new file in place, and keeping the old one beside it. */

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
static bool name_backup(struct new_file *file)
{
    errno = ENAMETOOLONG;
    if (file->keep_old == BACKUP_SIMPLE)
        return snprintf(file->backup, FILE_PATH_SIZE, "%s~", file->path) < FILE_PATH_SIZE &&
               (unlink(file->backup) == 0 || errno == ENOENT);
    DIR *folder = path_beside(file->backup, file->path, ".") ? opendir(file->backup) : NULL;
    if (folder == NULL)
        return false;
    long highest = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        const long number = backup_number(entry->d_name, path_name(file->path));
        highest = number > highest ? number : highest;
    }
    closedir(folder);
    errno = ENAMETOOLONG;
    return snprintf(file->backup, FILE_PATH_SIZE, "%s.~%ld~", file->path, highest + 1) <
           FILE_PATH_SIZE;
}

/* A second link leaves no moment without the file. Where there are no links, it is moved aside. */
static bool rename_with_backup(struct new_file *file)
{
    if (!name_backup(file))
        return false;
    const bool linked = link(file->path, file->backup) == 0;
    if (!linked && (errno == EEXIST || rename(file->path, file->backup) != 0))
        return false;
    if (rename(file->temporary, file->path) == 0)
        return true;
    const int cause = errno;
    if (linked)
        unlink(file->backup);
    else
        rename(file->backup, file->path);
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

static bool flush(const struct new_file *file)
{
    if (fflush(file->stream) != 0)
        return false;
    /* Of an earlier failure, the stream does not keep the cause. */
    if (errno != ENOSPC && errno != EFBIG && errno != EDQUOT && errno != EPIPE)
        errno = EIO;
    return !ferror(file->stream);
}

/* Has the file on the disk, under its temporary name. */
static bool sync_temporary(struct new_file *file)
{
    return fsync(file->descriptor) == 0 &&
           (file->temporary[0] != '\0' || name_temporary(file) >= 0);
}

static bool put_in_place(struct new_file *file)
{
    assert(!file->direct && file->temporary[0] != '\0');
    if (file->keep_old != BACKUP_NONE ? !rename_with_backup(file)
                                      : rename(file->temporary, file->path) != 0)
        return false;
    file->temporary[0] = '\0';
    sync_folder(file->path);
    return true;
}

const struct buffer *file_view(struct new_file *file)
{
    assert(!file->direct && file->view.bytes == NULL);
    struct stat status;
    if (flush(file) && fstat(file->descriptor, &status) == 0 && status.st_size > 0) {
        const size_t size = (size_t)status.st_size;
        void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file->descriptor, 0);
        if (bytes != MAP_FAILED)
            file->view = (struct buffer){.bytes = bytes, .length = size};
    }
    return &file->view;
}

/* Returns false, with errno set, where the last bytes could not be written. */
static bool close_stream(struct new_file *file)
{
    if (file->view.bytes != NULL)
        munmap(file->view.bytes, file->view.length);
    const bool closed = file->stream == NULL || fclose(file->stream) == 0;
    file->view = (struct buffer){0};
    file->stream = NULL;
    return closed;
}

bool file_commit(struct new_file *file, struct error *error)
{
    assert(file->stream != NULL);
    if (flush(file) && (file->direct || sync_temporary(file)) && close_stream(file) &&
        (file->direct || put_in_place(file))) {
        unlock(file);
        return true;
    }
    const int cause = errno;
    file_abandon(file);
    return cannot_write(file->path, cause, error);
}

void file_abandon(struct new_file *file)
{
    close_stream(file);
    if (file->temporary[0] != '\0')
        unlink(file->temporary);
    file->temporary[0] = file->backup[0] = '\0';
    unlock(file);
}

/* The files that an operand stands for: itself, or those in and below a folder */

struct walker {
    const struct folder_walk *walk;
    bool found;
    bool stopped;
};

static void complain(struct walker *walker, const char *folder, int cause)
{
    struct error error;
    error_set(&error, "cannot-read", "cannot read %s: %s", folder, strerror(cause));
    if (walker->walk->complain)
        walker->walk->complain(folder, &error, walker->walk->context);
    walker->found = true;
}

/* Reading a pipe could wait for ever, and reading one's own output would never end. A link that
 * leads nowhere is left for the visitor to report. */
static bool is_unfit(const char *path)
{
    struct stat file;
    struct stat output;
    if (stat(path, &file) != 0)
        return false;
    return !S_ISREG(file.st_mode) || (fstat(STDOUT_FILENO, &output) == 0 &&
                                      output.st_dev == file.st_dev && output.st_ino == file.st_ino);
}

static void walk_folder(struct walker *walker, const char *folder);

/* A link to a folder is not followed, so that the walk ends. */
static void walk_entry(struct walker *walker, const char *folder, const char *name)
{
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    char path[FILE_PATH_SIZE];
    struct stat status;
    if (snprintf(path, sizeof path, "%s%s%s", folder, slash, name) >= FILE_PATH_SIZE) {
        complain(walker, folder, ENAMETOOLONG);
    } else if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        walk_folder(walker, path);
    } else if (walker->walk->wants(name) && !is_unfit(path)) {
        walker->stopped = !walker->walk->visit(path, walker->walk->context);
        walker->found = true;
    }
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static void walk_folder(struct walker *walker, const char *folder)
{
    if (walker->walk->enter)
        walker->walk->enter(folder, walker->walk->context);
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        complain(walker, folder, errno);
        return;
    }
    for (int i = 0; i < count; i++) {
        if (!walker->stopped)
            walk_entry(walker, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free((void *)entries);
}

bool walk_operand(const struct folder_walk *walk, const char *operand)
{
    struct stat status;
    if (strcmp(operand, "-") == 0 || stat(operand, &status) != 0 || !S_ISDIR(status.st_mode)) {
        walk->visit(operand, walk->context);
        return true;
    }
    struct walker walker = {.walk = walk};
    walk_folder(&walker, operand);
    return walker.found;
}
