/* Saving, also where the system fails. */
#include "read.h"

#include "base/file.h"

#include <stdlib.h>
#include <unistd.h>

/* Writing files safely. */

static bool save(const char *path, const char *text, struct error *error)
{
    struct new_file output;
    if (!file_begin(&output, path, error))
        return false;
    fputs(text, output.stream);
    return file_commit(&output, error);
}

TEST(the_old_file_stands_until_the_commit)
{
    struct new_file output;
    struct error error;
    write_file("game", "old");
    ck_assert(file_begin(&output, "game", &error));
    fputs("new", output.stream);
    fflush(output.stream);
    ck_assert_str_eq(read_file("game"), "old");
    file_abandon(&output);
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

/* Each write, sync and rename of each command fails in turn, by way of faults.c. */

#define GAME "[Event \"Club night\"]\n1. 11-15 {A comment, so that there is more to write.} *\n"

static const struct {
    const char *input;
    const char *arguments;
    const char *backup;
} commands[] = {
    {"", "convert d/a.pdn -o d/a.pdn", "a.pdn.~1~"},
    {"", "convert many.pdn -o d/a.pdn", "a.pdn~"},
    {"", "find d --after 11-15 -o d/a.pdn", "a.pdn.~1~"},
    {"", "review d/a.pdn --number 2 --nodes 100 --jobs 1 -o d/a.pdn", "a.pdn.~1~"},
    {"", "match random random --game breakthrough --games 1 --jobs 1 --seed 1 -o d/a.pdn",
     "a.pdn~"},
    {"load d/a.pdn 2\\nsave --force d/a.pdn\\n", "play checkers --seed 1", "a.pdn.~1~"},
};

static const char *const conditions[] = {"", "FAULT_KILLS=1", "FAULT_PLAIN=1"};

static struct run run_with_fault(size_t command, const char *condition, int fault, const char *old)
{
    assert_status(shell("rm -rf d failed \"$XDG_STATE_HOME\"/backrank; mkdir d"), 0);
    write_file("d/a.pdn", old);
    return shell(formatted("printf '%s' | FAULT=%d FAULT_LOG=failed %s '%s' %s",
                           commands[command].input, fault, condition,
                           built_path("tests/backrank-faulty"), commands[command].arguments));
}

/* A match's games tell the day on which they were played. */
static const char *content(void)
{
    return shell("grep -v '^.Date' d/a.pdn").out;
}

TEST_EACH(the_old_content_outlives_every_fault, COUNT_OF(commands) * COUNT_OF(conditions))
{
    share_tables();
    const size_t command = (size_t)row / COUNT_OF(conditions);
    const char *condition = conditions[(size_t)row % COUNT_OF(conditions)];
    const bool killed = strstr(condition, "KILLS") != NULL;
    const char *old = repeated("Our games\n", GAME, 200, "");
    write_file("many.pdn", repeated("", GAME, 200, ""));
    assert_status(run_with_fault(command, condition, 0, old), 0);
    const char *complete = content();
    ck_assert_str_ne(complete, old);

    const char *calls = "";
    for (int fault = 1;; fault++) {
        const struct run run = run_with_fault(command, condition, fault, old);
        if (access("failed", F_OK) != 0)
            break;
        const char *call = read_file("failed");
        const char *files = shell("ls -A d").out;
        if (strcmp(read_file("d/a.pdn"), old) == 0) {
            calls = formatted("%s %s", calls, call);
            require(run.status != 0, "a failed %s went unreported", call);
            require(killed || strstr(run.err, "a.pdn: No space left") != NULL, "%s", run.err);
            require(killed || strcmp(files, "a.pdn\n") == 0, "a failed %s left %s", call, files);
        } else {
            require(strcmp(content(), complete) == 0, "a failed %s left a part", call);
            ck_assert_str_eq(files, formatted("a.pdn\n%s\n", commands[command].backup));
            require(strcmp(read_file(formatted("d/%s", commands[command].backup)), old) == 0,
                    "a failed %s spoilt the backup", call);
        }
    }
    assert_contains(calls, "write");
    assert_contains(calls, "sync");
    assert_contains(calls, "close");
    assert_contains(calls, "rename");
}
