#include "cli/bot_options.h"

#include "base/file.h"
#include "base/machine.h"
#include "base/words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    EVERY_PLACE = -1
};

/* Steps past "2:" or "B:", and returns that place, from 0. */
static int read_place(const char **text)
{
    const char *word = *text;
    const size_t digits = strspn(word, "0123456789");
    const size_t length = digits > 0 ? digits : *word && strchr("ABab", *word);
    if (length == 0 || word[length] != ':')
        return EVERY_PLACE;
    *text += length + 1;
    if (digits == 0)
        return *word == 'B' || *word == 'b';
    const long place = strtol(word, NULL, 10);
    return place >= 1 && place <= INT_MAX ? (int)place - 1 : INT_MAX;
}

static bool give_option(const char *given, struct entrant entrants[], int count,
                        struct error *error)
{
    const char *setting = given;
    const int place = read_place(&setting);
    int takers = 0;
    if (strcspn(setting, "=") == 0 || strpbrk(setting, "\r\n"))
        return error_set(error, "usage", "--option: '%s' is not NAME=VALUE", given);
    for (int i = 0; i < count; i++) {
        struct entrant *entrant = &entrants[i];
        if (entrant->kind != ENTRANT_BOT || (place != EVERY_PLACE && place != i))
            continue;
        if (entrant->option_count == MAX_BOT_OPTIONS)
            return error_set(error, "usage", "a bot takes at most %d options", MAX_BOT_OPTIONS);
        entrant->options[entrant->option_count++] = setting;
        takers++;
    }
    return takers > 0 || error_set(error, "usage", "--option %s: %s " BOT_PREFIX "COMMAND", given,
                                   place == EVERY_PLACE ? "no player is" : "that player is not");
}

bool bot_options_read(const struct options *options, struct entrant entrants[], int count,
                      struct error *error)
{
    const char *given;
    for (int i = 0; (given = options_nth(options, "option", i)) != NULL; i++)
        if (!give_option(given, entrants, count, error))
            return false;
    return true;
}

void bot_options_check(const struct entrant *entrant, const struct bot *bot)
{
    for (int i = 0; i < entrant->option_count; i++) {
        const char *setting = entrant->options[i];
        struct error warning;
        error_set(&warning, "unknown-option", "%.200s does not list the option '%.*s'",
                  entrant->name, (int)strcspn(setting, "="), setting);
        if (!bot_has_option(bot, setting))
            cli_warning(NULL, &warning);
    }
}

bool bot_log_open(const struct options *options, struct bot_log *log, struct error *error)
{
    static const char *const others[] = {"output", "openings"};
    const char *path = options_text(options, "log");
    *log = (struct bot_log){.opened = machine_seconds()};
    if (!path)
        return true;
    const bool is_file = strcmp(path, "-") != 0;
    for (size_t i = 0; i < COUNT_OF(others) && is_file; i++) {
        const char *other = options_text(options, others[i]);
        if (other && (strcmp(path, other) == 0 || file_same(path, other)))
            return error_set(error, "usage", "--log and --%s name the same file", others[i]);
    }
    log->stream = is_file ? fopen(path, "ae") : stderr;
    return log->stream ||
           error_set(error, "cannot-write", "cannot write %s: %s", path, strerror(errno));
}

enum status bot_log_close(const struct cli *cli, struct bot_log *log, enum status status)
{
    if (!log->stream || log->stream == stderr)
        return status;
    const bool failed = ferror(log->stream) != 0;
    if (fclose(log->stream) == 0 && !failed)
        return status;
    struct error error;
    error_set(&error, "cannot-write", "could not write all of %s",
              options_text(&cli->options, "log"));
    return cli_fail(cli, &error);
}
