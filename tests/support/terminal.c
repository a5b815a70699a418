#include "terminal.h"

#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PATIENCE_MILLISECONDS = 40000, /* only ever used up by a test that fails */
    CHUNK_SIZE = 4096,
    QUOTED_BYTES = 2000,
    SIGNAL_STATUS = 128
};

/* Readline turns bracketed paste on for each line that it reads, and then prints the prompt. */
#define READING "\033[?2004h"
#define DONE_READING "\033[?2004l"

static void become_program(const char *device, uid_t user, gid_t group, const char *const *words)
{
    const struct winsize size = {.ws_row = 24, .ws_col = 80};
    setsid();
    const int slave = open(device, O_RDWR);
    ioctl(slave, TIOCSCTTY, 0);
    ioctl(slave, TIOCSWINSZ, &size);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(slave, stream);
    setenv("TERM", "vt100", 1);
    setenv("NO_COLOR", "1", 1);
    setenv("INPUTRC", "/dev/null", 1);
    /* The user's first group is one of their own, as on most systems. */
    if (geteuid() == 0 && user != 0 &&
        (setgroups(1, &group) != 0 || setgid((gid_t)user) != 0 || setuid(user) != 0))
        _exit(EXIT_FAILURE);
    execv(words[0], (char *const *)words);
    _exit(EXIT_FAILURE);
}

struct terminal terminal_spawn(const char *const *words)
{
    return terminal_spawn_as(0, 0, words);
}

struct terminal terminal_spawn_as(uid_t user, gid_t group, const char *const *words)
{
    struct terminal terminal = {.master = posix_openpt(O_RDWR | O_NOCTTY), .output = calloc(1, 1)};
    require(terminal.master >= 0 && grantpt(terminal.master) == 0 &&
                unlockpt(terminal.master) == 0 && terminal.output,
            "cannot open a pseudo-terminal");
    fcntl(terminal.master, F_SETFD, FD_CLOEXEC);
    terminal.process = fork();
    require(terminal.process >= 0, "cannot fork");
    if (terminal.process == 0)
        become_program(ptsname(terminal.master), user, group, words);
    return terminal;
}

void terminal_type(struct terminal *terminal, const char *keys)
{
    require(write(terminal->master, keys, strlen(keys)) == (ssize_t)strlen(keys), "cannot type");
}

static const char *latest_output(const struct terminal *terminal)
{
    return terminal->output +
           (terminal->length > QUOTED_BYTES ? terminal->length - QUOTED_BYTES : 0);
}

/* False once the program has closed the terminal. */
static bool read_more(struct terminal *terminal, const char *awaited)
{
    struct pollfd readable = {.fd = terminal->master, .events = POLLIN};
    require(poll(&readable, 1, PATIENCE_MILLISECONDS) == 1, "waited in vain for '%s' after:\n%s",
            awaited, latest_output(terminal));
    char chunk[CHUNK_SIZE];
    const ssize_t count = read(terminal->master, chunk, sizeof chunk);
    if (count <= 0)
        return false;
    char *longer = realloc(terminal->output, terminal->length + (size_t)count + 1);
    if (!longer)
        abort();
    for (ssize_t i = 0; i < count; i++)
        if (chunk[i] != '\r' && chunk[i] != '\0')
            longer[terminal->length++] = chunk[i];
    longer[terminal->length] = '\0';
    terminal->output = longer;
    return true;
}

const char *terminal_expect(struct terminal *terminal, const char *text)
{
    while (!strstr(terminal->output + terminal->seen, text))
        require(read_more(terminal, text), "the program ended before '%s':\n%s", text,
                latest_output(terminal));
    const char *start = terminal->output + terminal->seen;
    const size_t length = (size_t)(strstr(start, text) - start) + strlen(text);
    terminal->seen += length;
    return formatted("%.*s", (int)length, start);
}

const char *terminal_prompt(struct terminal *terminal)
{
    const char *before = terminal_expect(terminal, READING);
    const char *text = formatted("%.*s%s", (int)(strlen(before) - strlen(READING)), before,
                                 terminal_expect(terminal, " "));
    const char *done = strstr(text, DONE_READING);
    return done ? formatted("%.*s%s", (int)(done - text), text, done + strlen(DONE_READING)) : text;
}

const char *terminal_enter(struct terminal *terminal, const char *line)
{
    terminal_type(terminal, formatted("%s\r", line));
    return terminal_prompt(terminal);
}

int terminal_wait(struct terminal *terminal)
{
    while (read_more(terminal, "the end"))
        continue;
    int status = 0;
    waitpid(terminal->process, &status, 0);
    close(terminal->master);
    require(!strstr(terminal->output, "Sanitizer"), "%s", latest_output(terminal));
    free(terminal->output);
    *terminal = (struct terminal){0};
    return WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS + WTERMSIG(status);
}

void terminal_leave(struct terminal *terminal)
{
    terminal_type(terminal, CTRL_D);
    ck_assert_int_eq(terminal_wait(terminal), 0);
}
