#include "repl/tty.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/words.h"
#include "view/palette.h"
#include "view/style.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <term.h>

/* What terminfo says of the terminal. Its header takes common words such as `lines` for macros. */

enum {
    CAPABILITY_SIZE = 64
};

struct capabilities {
    int colours;
    bool can_fix;                /* it moves its cursor as ANSI does, and has a second screen */
    char enter[CAPABILITY_SIZE]; /* that screen */
    char leave[CAPABILITY_SIZE];
};

static bool copy_string(const char *string, char copy[CAPABILITY_SIZE])
{
    return string && snprintf(copy, CAPABILITY_SIZE, "%s", string) < CAPABILITY_SIZE;
}

/* Of standard output, which can do nothing unless it is a terminal. */
static struct capabilities find_capabilities(void)
{
    struct capabilities found = {.colours = FULL_PALETTE};
    int failure = 0;
    if (!isatty(STDOUT_FILENO) || setupterm(NULL, STDOUT_FILENO, &failure) != 0)
        return found;
    found.colours = max_colors;
    found.can_fix = cursor_address && strncmp(cursor_address, "\033[", 2) == 0 && clr_eol &&
                    copy_string(enter_ca_mode, found.enter) &&
                    copy_string(exit_ca_mode, found.leave);
    del_curterm(cur_term);
    return found;
}

int tty_colours(void)
{
    const char *claim = getenv("COLORTERM");
    const bool all = claim && words_choice("truecolor|24bit", claim) >= 0;
    return all ? FULL_PALETTE : find_capabilities().colours;
}

/* Modes and signals */

/* Presses and releases, in xterm's SGR form. */
#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1000l"
#define PASTE_ON "\033[?2004h"
#define PASTE_OFF "\033[?2004l"
/* A signal may come in the middle of a frame. */
#define FRAME_RESET "\033[0m\033[?25h\033[?2026l"

enum {
    USUAL_ROWS = 24
};

static const int caught[] = {SIGINT, SIGWINCH, SIGTSTP, SIGTERM, SIGHUP, SIGQUIT};

/* A signal handler takes no context. */
static struct {
    pthread_t thread; /* that owns the terminal */
    int alarm[2];     /* a pipe, which ends a wait that began just after a signal */
    struct sigaction found_actions[COUNT_OF(caught)];
    struct capabilities capabilities;
    struct termios found_modes;
    atomic_bool fixed;
    atomic_bool mouse;
    atomic_bool attending;
    atomic_bool interrupted;
    atomic_bool resized;
    atomic_bool disturbed;
    atomic_bool stopping;
    atomic_int ending; /* the signal, or 0 */
} tty;

/* This and all down to `on_signal` is safe in a handler. */
static void put(const char *text)
{
    for (ssize_t sent = 0; *text != '\0' && sent >= 0; text += sent > 0 ? sent : 0)
        sent = write(STDOUT_FILENO, text, strlen(text));
}

/* Without echo, what is typed or clicked while the program is busy does not spoil the screen. */
static void enter_second_screen(void)
{
    tcgetattr(STDIN_FILENO, &tty.found_modes);
    struct termios quiet = tty.found_modes;
    quiet.c_lflag &= ~(tcflag_t)(ECHO | ICANON);
    quiet.c_cc[VMIN] = 1;
    quiet.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
    tty.fixed = tty.disturbed = true;
    put(tty.capabilities.enter);
    put(tty.mouse ? PASTE_ON MOUSE_ON : PASTE_ON);
}

static void leave_second_screen(void)
{
    put(FRAME_RESET PASTE_OFF);
    put(tty.mouse ? MOUSE_OFF : "");
    put(tty.capabilities.leave);
    tcsetattr(STDIN_FILENO, TCSANOW, &tty.found_modes);
    tty.fixed = false;
}

/* Has a signal do what it would if it were not caught. */
static void obey(int signal_number)
{
    const bool fixed = tty.fixed;
    const bool attending = atomic_exchange(&tty.attending, false);
    const struct sigaction usual = {.sa_handler = SIG_DFL};
    struct sigaction own;
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal_number);
    if (fixed)
        leave_second_screen();
    sigaction(signal_number, &usual, &own);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
    raise(signal_number);
    sigaction(signal_number, &own, NULL);
    tcdrain(STDIN_FILENO); /* in the background, this stops it again before it reads the modes */
    if (fixed)
        enter_second_screen();
    if (fixed && !attending)
        put("\033[HBackrank is busy. Ctrl-C hurries it." FRAME_RESET);
    tty.attending = attending;
}

static void on_signal(int signal_number)
{
    const int saved_errno = errno;
    if (signal_number == SIGINT)
        tty.interrupted = true;
    else if (signal_number == SIGWINCH)
        tty.resized = tty.disturbed = true;
    else if (!pthread_equal(pthread_self(), tty.thread))
        pthread_kill(tty.thread, signal_number);
    else if (!tty.attending)
        obey(signal_number);
    else if (signal_number == SIGTSTP)
        tty.stopping = true;
    else
        tty.ending = signal_number;
    const ssize_t written = write(tty.alarm[1], "", 1);
    (void)written; /* a full pipe ends the wait as well */
    errno = saved_errno;
}

static void restore_terminal(void)
{
    if (tty.fixed)
        leave_second_screen();
}

void tty_open(void)
{
    memory_on_exhaustion(restore_terminal);
    tty.thread = pthread_self();
    tty.capabilities = find_capabilities();
    if (pipe(tty.alarm) != 0)
        tty.alarm[0] = tty.alarm[1] = -1;
    for (int end = 0; end < 2; end++) {
        fcntl(tty.alarm[end], F_SETFD, FD_CLOEXEC);
        fcntl(tty.alarm[end], F_SETFL, O_NONBLOCK);
    }
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(caught); i++) {
        sigaction(caught[i], NULL, &tty.found_actions[i]);
        if (tty.found_actions[i].sa_handler != SIG_IGN || caught[i] == SIGINT)
            sigaction(caught[i], &action, NULL);
    }
}

void tty_close(void)
{
    tty_unfix();
    fflush(stdout);
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        sigaction(caught[i], &tty.found_actions[i], NULL);
    close(tty.alarm[0]);
    close(tty.alarm[1]);
    if (tty.ending != 0)
        raise(tty.ending);
}

const atomic_bool *tty_interrupt(void)
{
    return &tty.interrupted;
}

struct window_size tty_size(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0)
        return (struct window_size){USUAL_ROWS, SCREEN_COLUMNS};
    return (struct window_size){size.ws_row, size.ws_col};
}

bool tty_can_fix(void)
{
    return tty.capabilities.can_fix;
}

/* Makes a change that no handler sees half done. */
static void change_modes(bool fixed, bool mouse)
{
    if (fixed == tty.fixed && mouse == tty.mouse)
        return;
    sigset_t all;
    sigset_t usual;
    sigemptyset(&all);
    for (size_t i = 0; i < COUNT_OF(caught); i++)
        sigaddset(&all, caught[i]);
    fflush(stdout);
    tcdrain(STDIN_FILENO); /* in the background it stops here, where signals still get through */
    pthread_sigmask(SIG_BLOCK, &all, &usual);
    if (fixed && !tty.fixed)
        enter_second_screen();
    if (!fixed)
        leave_second_screen();
    else if (mouse != tty.mouse)
        put(mouse ? MOUSE_ON : MOUSE_OFF);
    tty.mouse = mouse;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
}

void tty_fix(bool mouse)
{
    assert(tty_can_fix());
    change_modes(true, mouse);
}

void tty_unfix(void)
{
    change_modes(false, false);
}

void tty_write(const char *text)
{
    fflush(stdout);
    put(text);
}

bool tty_take_disturbance(void)
{
    return atomic_exchange(&tty.disturbed, false);
}

void tty_attend(bool attending)
{
    tty.interrupted = false;
    tty.attending = attending;
    if (!attending && atomic_exchange(&tty.stopping, false))
        obey(SIGTSTP);
}

/* Returns whether there is a key, or an end of the keys, to read. */
static bool await_key(double deadline)
{
    const double left = fmax(deadline - machine_seconds(), 0);
    struct timeval limit = {0};
    if (isfinite(left))
        limit = (struct timeval){(time_t)left, (suseconds_t)ceil(fmod(left, 1) * 999999)};
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(STDIN_FILENO, &ready);
    if (tty.alarm[0] >= 0)
        FD_SET(tty.alarm[0], &ready);
    const int highest = tty.alarm[0] > STDIN_FILENO ? tty.alarm[0] : STDIN_FILENO;
    if (select(highest + 1, &ready, NULL, NULL, isfinite(left) ? &limit : NULL) < 0)
        return errno != EINTR;
    char alarms[16];
    const bool alarmed = tty.alarm[0] >= 0 && FD_ISSET(tty.alarm[0], &ready) &&
                         read(tty.alarm[0], alarms, sizeof alarms) > 0;
    return !alarmed && FD_ISSET(STDIN_FILENO, &ready);
}

enum tty_news tty_wait(double deadline)
{
    for (bool waited = false;; waited = true) {
        if (tty.ending != 0)
            return TTY_END;
        if (atomic_exchange(&tty.interrupted, false))
            return TTY_INTERRUPT;
        if (atomic_exchange(&tty.stopping, false))
            return TTY_STOP;
        if (atomic_exchange(&tty.resized, false))
            return TTY_RESIZE;
        if (waited && machine_seconds() >= deadline)
            return TTY_TIME_UP;
        if (await_key(deadline))
            return TTY_KEY;
    }
}

void tty_stop(void)
{
    fflush(stdout);
    obey(SIGTSTP);
}
