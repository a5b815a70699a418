#include "cli/walk.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct walker {
    const struct folder_walk *walk;
    bool found;
    bool stopped;
};

static void complain(struct walker *walker, const char *folder, int cause)
{
    struct error error;
    error_set(&error, "cannot-read", "cannot read %s: %s", folder, strerror(cause));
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
