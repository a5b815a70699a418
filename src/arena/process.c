#include "arena/process.h"

#include "arena/child.h"
#include "base/machine.h"
#include "base/words.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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
