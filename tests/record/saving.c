/* Writing files safely. */
#include "../support/support.h"

#include "base/file.h"

#include <stdlib.h>

static bool save(const char *path, const char *text, struct error *error)
{
    struct new_file draft;
    if (!file_begin(&draft, path, error))
        return false;
    fputs(text, draft.stream);
    return file_commit(&draft, error);
}

TEST(the_old_file_stands_until_the_commit)
{
    struct new_file draft;
    struct error error;
    write_file("game", "old");
    ck_assert(file_begin(&draft, "game", &error));
    fputs("new", draft.stream);
    fflush(draft.stream);
    ck_assert_str_eq(read_file("game"), "old");
    file_abandon(&draft);
    ck_assert_str_eq(read_file("game"), "old");
    assert_lacks(shell("ls -a").out, ".tmp");
}

TEST(links_and_permissions_are_kept)
{
    struct error error;
    assert_status(shell("mkdir in && echo old >in/game && chmod 640 in/game &&"
                        "ln -s game in/link && ln -s later in/dangling && ln -s loop loop"),
                  0);
    ck_assert(save("in/link", "new", &error) && save("in/dangling", "made", &error));
    ck_assert_str_eq(shell("stat -c %a in/game; cat in/game in/later").out, "640\nnewmade");
    ck_assert(file_same("in/link", "in/game") && !file_same("in/link", "in/later"));
    ck_assert(!save("loop", "", &error));
}

TEST(a_failure_names_the_path_and_the_cause)
{
    struct error error;
    ck_assert(!save("missing/game", "", &error));
    ck_assert_str_eq(error.message, "cannot write missing/game: No such file or directory");
    ck_assert(!save("/dev/full", "text", &error));
    ck_assert_str_eq(error.message, "cannot write /dev/full: No space left on device");
    ck_assert(!save(".", "", &error));
    ck_assert(!save(formatted("%*s", FILE_PATH_SIZE, ""), "", &error));
}

TEST(folders_are_made)
{
    struct error error;
    ck_assert(file_make_folders("a/b//c/", &error) && file_make_folders("a/b", &error));
    ck_assert(save("a/b/c/file", "", &error));
    ck_assert(!file_make_folders("a/b/c/file/d", &error));
    assert_contains(error.message, "a/b/c/file: Not a directory");
}

TEST(own_folders_follow_the_xdg_rules)
{
    char path[FILE_PATH_SIZE];
    struct error error;
    setenv("HOME", "/home/ada", 1);
    setenv("XDG_STATE_HOME", "/state", 1);
    setenv("XDG_CACHE_HOME", "relative", 1);
    ck_assert(file_state_folder(path, &error));
    ck_assert_str_eq(path, "/state/backrank");
    ck_assert(file_cache_folder(path, &error));
    ck_assert_str_eq(path, "/home/ada/.cache/backrank");
    unsetenv("HOME");
    ck_assert(!file_cache_folder(path, &error));
}
