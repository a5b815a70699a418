/* Replays the transcripts of this folder, and fails where the program prints anything else.
 *
 *     == A title            begins a case, which is one test, in an empty folder of its own
 *     # A remark
 *     $ backrank play       a shell command; $SOURCE is the top of the source tree
 *     > 11-15               a line of its standard input
 *       Black plays 11-15.  standard output, indented
 *     ! error: ...          standard error
 *     [exit 1]              the status, unless it is 0; input below this was never read
 *
 * Today's date is shown as YYYY-MM-DD, and the case's folder as ~. CK_RUN_CASE=TOPIC replays only
 * TOPIC.txt. To add a case, write its title, commands and input. BACKRANK_RECORD=1 then fills in
 * what is printed, in every case that is run, so read the changes before you commit them. */
#include "../support/support.h"

#include "core/endgames.h"
#include "games/games.h"

#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define TITLE "== "

enum {
    MAX_CASES = 1000,
    PAUSE_NANOSECONDS = 100000,
    NOON = 12,
    SHOWN = 3000, /* bytes of a difference; Check refuses long messages */
    SIGNALLED = 128,
    NOT_STARTED = 127
};

static TTest cases[MAX_CASES];
static int case_count;

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static int line_length(const char *line)
{
    return (int)strcspn(line, "\n");
}

static const char *next_line(const char *line)
{
    line += line_length(line);
    return *line == '\0' ? line : line + 1;
}

/* What varies from run to run */

static const char *replaced(const char *text, const char *old, const char *new)
{
    const char *found = strstr(text, old);
    if (!found)
        return text;
    return formatted("%.*s%s%s", (int)(found - text), text, new,
                     replaced(found + strlen(old), old, new));
}

static const char *masked(const char *text)
{
    const time_t now = time(NULL);
    struct tm today;
    char date[sizeof "YYYY-MM-DD"];
    strftime(date, sizeof date, "%Y-%m-%d", localtime_r(&now, &today));
    text = replaced(text, date, "YYYY-MM-DD");
    text = replaced(text, replaced(date, "-", "."), "YYYY.MM.DD");
    char folder[PATH_MAX];
    require(getcwd(folder, sizeof folder), "cannot name the folder");
    return replaced(replaced(text, folder, "~"), source_path(""), "$SOURCE/");
}

/* Every case has the small endgame tables, and a time zone in which midnight is far off. */
static void fix_surroundings(void)
{
    const time_t now = time(NULL);
    struct tm utc;
    const char *top = source_path("");
    setenv("TZ", formatted("NOON%+d", gmtime_r(&now, &utc)->tm_hour - NOON), 1);
    tzset();
    setenv("LC_ALL", "C", 1);
    setenv("SOURCE", formatted("%.*s", (int)strlen(top) - 1, top), 1);
    share_tables();
}

/* A running command */

struct command {
    pid_t process; /* 0 once it has ended */
    int input[2];  /* a pipe */
    FILE *out, *err;
    off_t out_seen, err_seen;
    FILE *transcript;
};

static void start(struct command *command, const char *text)
{
    *command =
        (struct command){.out = tmpfile(), .err = tmpfile(), .transcript = command->transcript};
    require(command->out && command->err && pipe(command->input) == 0, "cannot open streams");
    command->process = fork();
    require(command->process >= 0, "cannot fork");
    if (command->process > 0)
        return;
    dup2(command->input[0], STDIN_FILENO);
    dup2(fileno(command->out), STDOUT_FILENO);
    dup2(fileno(command->err), STDERR_FILENO);
    close(command->input[0]);
    close(command->input[1]);
    execlp("sh", "sh", "-c", text, (char *)NULL);
    _exit(NOT_STARTED);
}

static void copy_news(FILE *transcript, FILE *stream, off_t *seen, char sign)
{
    const char *text = "";
    char piece[BUFSIZ];
    for (ssize_t size; (size = pread(fileno(stream), piece, sizeof piece, *seen)) > 0;
         *seen += size)
        text = formatted("%s%.*s", text, (int)size, piece);
    for (const char *line = masked(text); *line != '\0'; line = next_line(line)) {
        if (*line != '\n' || sign != ' ')
            fprintf(transcript, "%c %.*s", sign, line_length(line), line);
        fputs(line[line_length(line)] == '\n' ? "\n" : "[no newline]\n", transcript);
    }
}

static void copy_output(struct command *command)
{
    copy_news(command->transcript, command->out, &command->out_seen, ' ');
    copy_news(command->transcript, command->err, &command->err_seen, '!');
}

static void note_end(struct command *command, int status)
{
    copy_output(command);
    if (status != 0)
        fprintf(command->transcript, "[exit %d]\n",
                WIFEXITED(status) ? WEXITSTATUS(status) : SIGNALLED + WTERMSIG(status));
    close(command->input[0]);
    fclose(command->out);
    fclose(command->err);
    command->process = 0;
}

/* Waits until the command has read the text, or has ended. */
static void feed(struct command *command, const char *text)
{
    if (!command->process)
        return;
    require(write(command->input[1], text, strlen(text)) >= 0, "cannot write to the pipe");
    int status;
    for (int unread; ioctl(command->input[0], FIONREAD, &unread) == 0 && unread > 0;) {
        if (waitpid(command->process, &status, WNOHANG) == command->process) {
            close(command->input[1]);
            note_end(command, status);
            return;
        }
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
}

/* A command that reads a line's first byte has done with the line before, and prints no more until
 * it has the rest. An empty line is typed as a space, so that it has such a byte. */
static void type(struct command *command, const char *line)
{
    feed(command, *line == '\0' ? " " : formatted("%c", *line));
    if (command->process)
        copy_output(command);
    fprintf(command->transcript, *line == '\0' ? ">%s\n" : "> %s\n", line);
    feed(command, formatted("%s\n", *line == '\0' ? line : line + 1));
}

static void finish(struct command *command)
{
    if (!command->process)
        return;
    int status = 0;
    close(command->input[1]);
    require(waitpid(command->process, &status, 0) == command->process, "cannot wait");
    note_end(command, status);
}

/* The cases */

/* Runs the commands of a case, and returns the case as it has now gone. */
static const char *replay(const char *text)
{
    struct command command = {.transcript = tmpfile()};
    ck_assert_ptr_nonnull(command.transcript);
    for (; *text != '\0'; text = next_line(text)) {
        const char *line = formatted("%.*s", line_length(text), text);
        if (*line == '>') {
            type(&command, line + (line[1] == ' ' ? 2 : 1));
        } else if (*line == '$' || *line == '#' || *line == '=') {
            finish(&command);
            fprintf(command.transcript, "%s\n", line);
            if (*line == '$')
                start(&command, line + 1);
        }
    }
    finish(&command);
    return read_back(command.transcript);
}

static void run_case(__attribute__((unused)) int row)
{
    const TTest *test = cases;
    while (strcmp(test->name, tcase_name()) != 0)
        test++;
    const char *file = read_file(test->file);
    const char *title = formatted(TITLE "%s\n", test->name);
    const char *first = file;
    while (*first != '\0' && !begins(first, title))
        first = next_line(first);
    ck_assert_msg(*first != '\0', "%s:%d: the case is empty", test->file, test->line);
    const char *rest = strstr(first, "\n\n" TITLE);
    rest = rest ? rest + 1 : strchr(first, '\0');
    const char *wanted = formatted("%.*s", (int)(rest - first), first);

    fix_surroundings();
    const char *got = replay(wanted);
    if (strcmp(got, wanted) == 0)
        return;
    if (getenv("BACKRANK_RECORD")) {
        write_file(test->file, formatted("%.*s%s%s", (int)(first - file), file, got, rest));
        return;
    }
    write_file("wanted", wanted);
    write_file("got", got);
    ck_abort_msg("%s:%d: the transcript differs:\n%.*s", test->file, test->line, SHOWN,
                 shell("diff -u wanted got").out);
}

static void add_case(const char *path, int line, const char *title)
{
    bool fits = case_count < MAX_CASES;
    for (int i = 0; i < case_count; i++)
        fits = fits && strcmp(cases[i].name, title) != 0;
    if (!fits) {
        fprintf(stderr, "%s:%d: the title is taken, or there are too many cases\n", path, line);
        exit(EXIT_FAILURE);
    }
    cases[case_count] = (TTest){title, run_case, path, line};
    support_register(&cases[case_count++], 1);
}

static void add_cases(const char *path)
{
    FILE *stream = fopen(path, "r");
    if (!stream) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    char *line = NULL;
    size_t size = 0;
    for (int number = 1; getline(&line, &size, stream) > 0; number++) {
        if (begins(line, TITLE)) {
            const char *title = line + strlen(TITLE);
            add_case(path, number, formatted("%.*s", line_length(title), title));
        }
    }
    free(line);
    fclose(stream);
}

/* The tables are built first, so that no case prints something else for the lack of them. */
__attribute__((constructor)) static void find_transcripts(void)
{
    share_tables();
    for (int i = 0; i < GAME_COUNT; i++)
        endgames_close(endgames_open_ready(games_at(i)));

    glob_t paths;
    if (glob(source_path("tests/transcripts/*.txt"), 0, NULL, &paths) != 0)
        return;
    for (size_t i = 0; i < paths.gl_pathc; i++)
        add_cases(formatted("%s", paths.gl_pathv[i]));
    globfree(&paths);
}
