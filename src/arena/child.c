#include "arena/child.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): POSIX has it in no header */

enum {
    READ_END,
    WRITE_END
};

static sigset_t broken_pipe_signal(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    return signals;
}

/* A bare word is left to the shell, which looks for it on the PATH. */
static bool names_file(const char *command)
{
    struct stat status;
    return strpbrk(command, "/ ") && stat(command, &status) == 0 && S_ISREG(status.st_mode);
}

static int spawn_shell(const char *command, pid_t *id, const int theirs[STANDARD_STREAMS])
{
    const sigset_t broken_pipe = broken_pipe_signal();
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STANDARD_STREAMS; stream++)
        posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &broken_pipe);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);

    const char *run_file = strchr(command, '/') ? "exec \"$1\"" : "exec \"./$1\"";
    const char *const for_file[] = {"sh", "-c", run_file, "sh", command, NULL};
    const char *const for_shell[] = {"sh", "-c", command, NULL};
    const char *const *words = names_file(command) ? for_file : for_shell;
    const int failure =
        posix_spawn(id, "/bin/sh", &actions, &attributes, (char *const *)words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static bool open_pipe(int stream, int *ours, int *theirs)
{
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    *ours = ends[stream == STDIN_FILENO ? WRITE_END : READ_END];
    *theirs = ends[stream == STDIN_FILENO ? READ_END : WRITE_END];
    fcntl(*theirs, F_SETFD, FD_CLOEXEC);
    fcntl(*ours, F_SETFD, FD_CLOEXEC);
    fcntl(*ours, F_SETFL, O_NONBLOCK);
#ifdef F_SETNOSIGPIPE /* macOS sends the signal to any thread, so blocking it in one is no help */
    fcntl(*ours, F_SETNOSIGPIPE, 1);
#endif
    return true;
}

int child_start(const char *command, pid_t *id, int files[STANDARD_STREAMS])
{
    /* A child that another thread started between `pipe` and `fcntl` would hold the pipe open. */
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    int theirs[STANDARD_STREAMS];
    int opened = 0;
    pthread_mutex_lock(&one_at_a_time);
    while (opened < STANDARD_STREAMS && open_pipe(opened, &files[opened], &theirs[opened]))
        opened++;
    const int failure = opened == STANDARD_STREAMS ? spawn_shell(command, id, theirs) : errno;
    pthread_mutex_unlock(&one_at_a_time);
    for (int stream = 0; stream < opened; stream++) {
        close(theirs[stream]);
        if (failure)
            close(files[stream]);
    }
    return failure;
}

ssize_t child_write(int file, const char *text, size_t length)
{
    const sigset_t broken_pipe = broken_pipe_signal();
    sigset_t before;
    sigset_t pending;
    pthread_sigmask(SIG_BLOCK, &broken_pipe, &before);
    const ssize_t written = write(file, text, length);
    const int failure = errno;
    int taken;
    if (written < 0 && sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE))
        sigwait(&broken_pipe, &taken);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = failure;
    return written;
}
