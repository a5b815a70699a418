/* Writing files so that a failure loses nothing, and the folders that Backrank keeps its own in.
 * Unless it says otherwise, a failure has the code "cannot-write" and names the
 * path. */
#ifndef BACKRANK_BASE_FILE_H
#define BACKRANK_BASE_FILE_H

#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
    FILE_PATH_SIZE = 4096
};

/* What becomes of a file that is replaced. */
enum backup {
    BACKUP_NONE,
    BACKUP_SIMPLE,  /* it stays as FILE~, in place of any earlier one */
    BACKUP_NUMBERED /* it stays as FILE.~N~, with the number after the highest */
};

/* A file that is being written. Until `file_commit`, whatever is at its path stays as it was. */
struct new_file {
    FILE *stream; /* write here; `file_commit` notices any failure */
    enum backup keep_old;

    char path[FILE_PATH_SIZE];   /* with symbolic links followed */
    char backup[FILE_PATH_SIZE]; /* its name, after a commit with `keep_old` */
    bool direct;        /* a device, a pipe or an open descriptor, which is written as it stands */
    bool shares_stdout; /* that descriptor is standard output */
    bool new_owner;     /* the old file's owner or group could not be kept */
    struct stat old;    /* the file at the path, when it was last seen; zeroed if there was none */

    /* Private: */
    char temporary[FILE_PATH_SIZE]; /* empty while it has no name of its own */
    int descriptor;
    int lock; /* the descriptor that holds it, if `locked` */
    bool locked;
    struct buffer view; /* mapped, for `file_view` */
};

/* Opens a temporary file beside `path`. A file that is replaced keeps its owner, permissions and
 * attributes, and one that is read-only is refused. After success, call `file_commit` or
 * `file_abandon`. */
bool file_begin(struct new_file *file, const char *path, struct error *error);

/* All that has been written to a file that is not direct, which is then complete. The bytes have
 * no NUL after them, and last until it is committed or abandoned. They are none where they cannot
 * be had. */
const struct buffer *file_view(struct new_file *file);

/* Waits for the lock of the file's folder, and holds it until the file is committed or abandoned,
 * or the program ends. Fails after half a minute; where there are no locks it does nothing. */
bool file_lock(struct new_file *file, struct error *error);

/* Locks the file, which is not direct, and adds to `bytes` what is now at its path, if anything.
 */
bool file_read_old(struct new_file *file, struct buffer *bytes, struct error *error);

/* Whether something else has written the file at the path since `file_begin` or `file_read_old`. */
bool file_changed(const struct new_file *file);

/* Syncs the file and renames it into place. On failure it is abandoned. */
bool file_commit(struct new_file *file, struct error *error);

/* Abandons the new file, and instead adds bytes to the end of the old one: all of them or none.
 * Fails with the code "changed" unless that is as it was last seen. It may be called again, to add
 * more.
 */
bool file_append(struct new_file *file, const struct buffer *bytes, bool sync, struct error *error);

/* Closes and removes the new file. Does nothing after a commit, or to a zeroed one. */
void file_abandon(struct new_file *file);

/* A hash of a file's content; 0 where it is empty, unreadable or no regular file. */
uint64_t file_digest(const char *path);

/* The same for a content that is in memory. */
uint64_t file_digest_bytes(const struct buffer *bytes);

/* Whether two results of `stat` show one file, which was not written between them. */
bool file_is_as_it_was(const struct stat *then, const struct stat *now);

/* Makes a folder and any that are missing above it, for their owner alone. */
bool file_make_folders(const char *path, struct error *error);

/* Writes "folder/name". Fails where that is too long. `path` is not one of the other two. */
bool file_join(char path[FILE_PATH_SIZE], const char *folder, const char *name,
               struct error *error);

/* Write the folder `backrank` in $XDG_STATE_HOME, $XDG_CONFIG_HOME and $XDG_CACHE_HOME, with the
 * usual defaults under $HOME. They fail where there is no home, and make nothing. */
bool file_state_folder(char path[FILE_PATH_SIZE], struct error *error);
bool file_config_folder(char path[FILE_PATH_SIZE], struct error *error);
bool file_cache_folder(char path[FILE_PATH_SIZE], struct error *error);

/* Whether both paths lead to one file that exists. */
bool file_same(const char *a, const char *b);

/* Whether the path, which is "-" for standard input, is a regular file that a descriptor has open.
 */
bool file_is_open_as(const char *path, int descriptor);

/* Call this first in `main`. Where a standard stream is closed, the next file to be opened would
 * take its number, and receive its text. */
void file_hold_standard_streams(void);

/* The files that an operand stands for: itself, or those in and below a folder */

struct folder_walk {
    /* Whether a file in a folder is wanted, by its name. */
    bool (*wants)(const char *name);

    /* Is given each file, and returns whether to go on. */
    bool (*visit)(const char *path, void *context);

    /* Is told of a folder that cannot be read, as "cannot-read", and the walk goes on; or NULL. */
    void (*complain)(const char *folder, const struct error *error, void *context);
    void *context;

    /* Is told of each folder before it is read; or NULL. */
    void (*enter)(const char *folder, void *context);
};

/* Visits the operand, or if it is a folder, the files that are wanted, in the order of their names.
 * Hidden ones are left out, and so is one that standard output is being written to. Returns false
 * where it was a folder that had nothing to visit or complain of. */
bool walk_operand(const struct folder_walk *walk, const char *operand);

#endif
