/* A child program that is spoken to in lines, and may crash or hang at any time. */
#include "arena/process.h"

#include "base/machine.h"
#include "base/text.h"
#include "base/words.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* ---- The transcript ---- */

enum {
    MOST_LOGGED = 1 << 20 /* bytes of one answer, so that a flood cannot fill the disk */
};

/* Writes a line with nothing in it that a terminal would obey. */
static void write_harmless(FILE *out, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        uint32_t code = 0;
        const size_t bytes = text_decode(text, &code);
        if (bytes > 0 && (code == '\t' || !text_is_control(code)))
            fwrite(text, 1, bytes, out);
        else
            putc('?', out);
        text += bytes > 0 ? bytes : 1;
    }
    putc('\n', out);
}

static void log_line(const struct transcript *transcript, char mark, const char *text,
                     size_t length)
{
    const struct bot_log *log = transcript->log;
    if (!log)
        return;
    flockfile(log->stream);
    fprintf(log->stream, "%10.6f %s %c ", machine_seconds() - log->opened, transcript->label, mark);
    write_harmless(log->stream, text, length);
    fflush(log->stream);
    funlockfile(log->stream);
}

static void hear(struct transcript *transcript, struct tail *tail, char mark, const char *line)
{
    static const char cut[] = "(the rest of this answer is not logged)";
    const size_t length = strlen(line);
    if (*line)
        snprintf(tail->lines[tail->count++ % TAIL_LINES], TAIL_LINE_SIZE, "%s", line);
    if (transcript->logged >= MOST_LOGGED)
        return;
    log_line(transcript, mark, line, length);
    transcript->logged += length + strlen(transcript->label) + 1;
    if (transcript->logged >= MOST_LOGGED)
        log_line(transcript, '#', cut, strlen(cut));
}

void transcript_begin_exchange(struct transcript *transcript)
{
    buffer_cut(&transcript->sent, 0);
    transcript->received.count = 0;
    transcript->logged = 0;
}

/* Takes whole lines, each with its newline. */
static void transcript_sent(struct transcript *transcript, const char *text)
{
    assert(!*text || text[strlen(text) - 1] == '\n');
    buffer_add(&transcript->sent, text, strlen(text));
    for (; *text; text += strcspn(text, "\n") + 1)
        log_line(transcript, '>', text, strcspn(text, "\n"));
}

/* Takes one line of standard output, without its newline. */
static void transcript_received(struct transcript *transcript, const char *line)
{
    hear(transcript, &transcript->received, '<', line);
}

/* Likewise of standard error. */
static void transcript_error(struct transcript *transcript, const char *line)
{
    hear(transcript, &transcript->errors, '!', line);
}

/* The last line of standard error, or "". */
static const char *transcript_last_error(const struct transcript *transcript)
{
    const struct tail *tail = &transcript->errors;
    return tail->count > 0 ? tail->lines[(tail->count - 1) % TAIL_LINES] : "";
}

void transcript_write_row(FILE *out, const char *heading, const char *text, size_t length)
{
    fprintf(out, "  %-10s", heading);
    write_harmless(out, text, length);
}

static void write_tail(FILE *out, const char *heading, const struct tail *tail)
{
    const size_t first = tail->count > TAIL_LINES ? tail->count - TAIL_LINES : 0;
    if (tail->count == 0 || first > 0) {
        const char *note = first > 0 ? "..." : "(nothing)";
        transcript_write_row(out, heading, note, strlen(note));
    }
    for (size_t i = first; i < tail->count; i++) {
        const char *line = tail->lines[i % TAIL_LINES];
        transcript_write_row(out, i == 0 ? heading : "", line, strlen(line));
    }
}

void transcript_write(FILE *out, const struct transcript *transcript)
{
    const char *sent = buffer_text(&transcript->sent);
    for (const char *line = sent; *line; line += strcspn(line, "\n") + 1)
        transcript_write_row(out, line == sent ? "Sent" : "", line, strcspn(line, "\n"));
    write_tail(out, "Received", &transcript->received);
    if (transcript->errors.count > 0)
        write_tail(out, "Stderr", &transcript->errors);
}

void transcript_free(struct transcript *transcript)
{
    buffer_free(&transcript->sent);
}

/* ---- Spawning, and writing safely ---- */

enum {
    STANDARD_STREAMS = 3
};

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

/* Runs the file that `command` is the path of, or else gives it to the shell. The child leads a
 * process group of its own, so that Ctrl-C reaches only us, and so that its children can be killed
 * with it. `files` gets our ends of its streams, which never block. Returns 0 or an error number.
 */
static int child_start(const char *command, pid_t *id, int files[STANDARD_STREAMS])
{
    /* A child that another thread started between `pipe` and `fcntl` would hold the pipe open. */
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    int theirs[STANDARD_STREAMS];
    int opened = 0;
    pthread_mutex_lock(&one_at_a_time);
    while (opened < STANDARD_STREAMS && open_pipe(opened, &files[opened], &theirs[opened]))
        opened++;
    const int failure = opened == STANDARD_STREAMS ? spawn_shell(command, id, theirs) : errno;
    assert(failure || opened == STANDARD_STREAMS);
    pthread_mutex_unlock(&one_at_a_time);
    for (int stream = 0; stream < opened; stream++) {
        close(theirs[stream]);
        if (failure)
            close(files[stream]);
    }
    return failure;
}

/* `write`, where a dead reader gives EPIPE and no signal. */
static ssize_t child_write(int file, const char *text, size_t length)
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

/* ---- Lines in and out, by a deadline ---- */

#define LEAVING_SECONDS 1.0
#define GLANCE_SECONDS 0.05 /* between looks at the stop flag */

enum {
    MOST_COLLECTED = 64, /* reads of standard error in a row, which a flood would never end */
    SHELL_CANNOT_EXECUTE = 126,
    SHELL_NOT_FOUND = 127,
    SHELL_SIGNALLED = 128
};

static void outlet_close(struct outlet *outlet)
{
    if (outlet->file >= 0)
        close(outlet->file);
    outlet->file = -1;
}

/* Reads what is there without waiting, and returns whether there was anything. */
static bool outlet_fill(struct outlet *outlet)
{
    const size_t held = outlet->end - outlet->start;
    assert(held < sizeof outlet->buffer - 1);
    memmove(outlet->buffer, outlet->buffer + outlet->start, held);
    outlet->start = 0;
    outlet->end = held;
    if (outlet->file < 0)
        return false;
    const ssize_t count =
        read(outlet->file, outlet->buffer + held, sizeof outlet->buffer - 1 - held);
    if (count > 0)
        outlet->end += (size_t)count;
    else if (count == 0 || (errno != EINTR && errno != EAGAIN))
        outlet_close(outlet);
    return count > 0;
}

/* The next line of those that were read, or NULL. With `last`, it need not be ended. */
static char *outlet_line(struct outlet *outlet, bool last)
{
    char *line = outlet->buffer + outlet->start;
    const size_t held = outlet->end - outlet->start;
    const char *newline = memchr(line, '\n', held);
    if (!newline && held < sizeof outlet->buffer - 1 && !(last && held > 0))
        return NULL;
    const size_t length = newline ? (size_t)(newline - line) : held;
    line[length - (length > 0 && line[length - 1] == '\r')] = '\0';
    outlet->start += length + (newline != NULL);
    return line;
}

static bool read_errors(struct process *process)
{
    const bool any = outlet_fill(&process->errors);
    for (const char *line; (line = outlet_line(&process->errors, false)) != NULL;)
        transcript_error(&process->transcript, line);
    return any;
}

void process_collect_errors(struct process *process)
{
    for (int reads = 0; reads < MOST_COLLECTED && process->id && read_errors(process); reads++)
        continue;
    const char *unended = outlet_line(&process->errors, true);
    if (unended)
        transcript_error(&process->transcript, unended);
}

bool process_start(struct process *process, const char *command, struct error *error)
{
    assert(!process->id);
    int files[STANDARD_STREAMS];
    pid_t id = 0;
    const int failure = child_start(command, &id, files);
    if (failure)
        return error_set(error, "cannot-run", "could not be started: %s", strerror(failure));
    process->id = id;
    process->input = files[STDIN_FILENO];
    process->output = (struct outlet){.file = files[STDOUT_FILENO]};
    process->errors = (struct outlet){.file = files[STDERR_FILENO]};
    process->transcript.errors.count = 0;
    return true;
}

/* Ends the process, and says how it left by itself: `si_pid` is 0 if it did not in `seconds`. */
static siginfo_t finish(struct process *process, double seconds)
{
    assert(process->id > 0);
    siginfo_t exit = {0};
    close(process->input);
    /* It is left unreaped until its group is killed, so that the id cannot be reused. */
    const double deadline = machine_seconds() + seconds;
    while (waitid(P_PID, (id_t)process->id, &exit, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           exit.si_pid == 0 && machine_seconds() < deadline)
        if (!read_errors(process))
            poll(NULL, 0, 2);
    kill(-process->id, SIGKILL);
    waitpid(process->id, NULL, 0);
    process_collect_errors(process);
    /* An answer with no newline is a common reason for a hang. */
    for (const char *line; (line = outlet_line(&process->output, true)) != NULL;)
        transcript_received(&process->transcript, line);
    outlet_close(&process->output);
    outlet_close(&process->errors);
    process->id = 0;
    return exit;
}

void process_end(struct process *process, const char *farewell)
{
    if (!process->id)
        return;
    transcript_sent(&process->transcript, farewell);
    child_write(process->input, farewell, strlen(farewell));
    finish(process, LEAVING_SECONDS);
}

static bool report_crash(struct process *process, struct error *error)
{
    const siginfo_t exit = finish(process, LEAVING_SECONDS);
    const int status = exit.si_status;
    if (exit.si_pid == 0)
        return error_set(error, "crashed", "crashed: it closed its input or output");
    if (exit.si_code != CLD_EXITED)
        return error_set(error, "crashed", "crashed: killed by signal %d", status);
    if (status > SHELL_SIGNALLED && status < SHELL_SIGNALLED + NSIG)
        return error_set(error, "crashed", "crashed: killed by signal %d",
                         status - SHELL_SIGNALLED);
    if (status != SHELL_CANNOT_EXECUTE && status != SHELL_NOT_FOUND)
        return error_set(error, "crashed", "crashed: it exited with status %d", status);
    error_set(error, "cannot-run", "could not be started: %s",
              status == SHELL_NOT_FOUND ? "no such program" : "not executable");
    if (*transcript_last_error(&process->transcript))
        error_append(error, " (%s)", transcript_last_error(&process->transcript));
    return false;
}

static bool is_stopped(const struct process *process)
{
    return process->stop && *process->stop;
}

/* The deadline holds also for a child that never stops talking. Its standard error is read
 * meanwhile, so that it never waits for room there. */
static bool await(struct process *process, int file, short event, double deadline,
                  struct error *error)
{
    for (double left; !is_stopped(process) && (left = deadline - machine_seconds()) > 0;) {
        struct pollfd watches[] = {{.fd = file, .events = event},
                                   {.fd = process->errors.file, .events = POLLIN}};
        poll(watches, COUNT_OF(watches), (int)ceil(1000 * fmin(left, GLANCE_SECONDS)));
        if (watches[1].revents)
            read_errors(process);
        if (watches[0].revents)
            return true;
    }
    finish(process, 0);
    return is_stopped(process) ? error_set(error, "stopped", "was stopped")
                               : error_set(error, "hung", "hung: it gave no answer in time");
}

bool process_send(struct process *process, const char *text, double deadline, struct error *error)
{
    assert(process->id);
    transcript_sent(&process->transcript, text);
    while (*text) {
        if (!await(process, process->input, POLLOUT, deadline, error))
            return false;
        const ssize_t written = child_write(process->input, text, strlen(text));
        if (written >= 0)
            text += written;
        else if (errno != EAGAIN && errno != EINTR)
            return report_crash(process, error);
    }
    return true;
}

char *process_read_line(struct process *process, double deadline, struct error *error)
{
    assert(process->id);
    struct outlet *output = &process->output;
    char *line;
    while ((line = outlet_line(output, false)) == NULL) {
        if (!await(process, output->file, POLLIN, deadline, error))
            return NULL;
        if (!outlet_fill(output) && output->file < 0) {
            report_crash(process, error);
            return NULL;
        }
    }
    transcript_received(&process->transcript, line);
    return line;
}
