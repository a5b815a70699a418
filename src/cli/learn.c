#include "base/json.h"
#include "base/text.h"
#include "cli/open_prompt.h"
#include "games/games.h"
#include "session/lesson_progress.h"

#include <string.h>

static bool is_number(const char *word)
{
    return word[0] != '\0' && word[strspn(word, "0123456789")] == '\0';
}

static bool read_request(const struct cli *cli, struct lesson_request *request, struct error *error)
{
    char *const *operands = cli->options.operands;
    int count = cli->options.operand_count;
    int number = 0;
    if (count == 2 || (count == 1 && is_number(operands[0]))) {
        count--;
        if (!words_int(operands[count], 1, INT_MAX, &number, error))
            return error_set(error, "usage", "N must be a lesson's number, from 1");
    }
    const struct game *named = count > 0 ? games_find(operands[0]) : NULL;
    *request = (struct lesson_request){.game = named ? named : cli->game,
                                       .path = count > 0 && !named ? operands[0] : NULL,
                                       .encoding = cli->encoding,
                                       .number = (size_t)number};
    return true;
}

static enum status refuse(const struct cli *cli, const char *path, const struct error *error)
{
    return path && !error_is(error, "usage") ? cli_refuse_game_or_file(path, error)
                                             : cli_fail(cli, error);
}

static enum status set_up(const struct cli *cli, struct repl *repl)
{
    struct lesson_request request = {0};
    struct error error;
    if (read_request(cli, &request, &error) && repl_learn(repl, &request, &error))
        return STATUS_OK;
    return refuse(cli, request.path, &error);
}

static void write_json(const struct course *course)
{
    for (size_t i = 0; i < course->count; i++) {
        const struct lesson *lesson = &course->lessons[i];
        struct json json = json_begin(stdout);
        json_string(&json, "game", lesson->game->name);
        json_count(&json, "number", i + 1);
        json_string(&json, "name", lesson->name);
        json_integer(&json, "exercises", lesson->exercise_count);
        json_bool(&json, "done", lesson->done);
        json_end(&json);
    }
}

static enum status list_course(const struct cli *cli, const struct game *game, const char *path)
{
    struct course course;
    struct error error;
    if (!course_read(&course, game, path, cli->encoding, &error))
        return refuse(cli, path, &error);
    if (!lesson_progress_load(&course, &error))
        cli_warning(NULL, &error);
    if (options_has(&cli->options, "json"))
        write_json(&course);
    else
        course_print(stdout, &course);
    course_free(&course);
    return STATUS_OK;
}

static enum status run(const struct cli *cli)
{
    if (!options_has(&cli->options, "list") && !options_has(&cli->options, "json"))
        return open_prompt(cli, set_up);
    struct lesson_request request = {0};
    struct error error;
    if (!read_request(cli, &request, &error))
        return cli_fail(cli, &error);
    if (request.number > 0) {
        error_set(&error, "usage", "the list is of a whole course, so leave the number out");
        return cli_fail(cli, &error);
    }
    if (request.game || request.path)
        return list_course(cli, request.game, request.path);
    enum status status = STATUS_OK;
    for (int i = 0; i < GAME_COUNT && status == STATUS_OK; i++)
        status = list_course(cli, games_at(i), NULL);
    return status;
}

static const struct option_spec options[] = {
    {.name = "list", .help = "list the lessons, and which of them you have done"},
    {.name = "json", .help = "list them as one JSON object a line"},
    OPTION_ENCODING,
    OPTION_DISPLAY,
    OPTION_KEEP_GOING,
    {0},
};

const struct command learn_command = {
    .name = "learn",
    .operands = "[GAME|FILE] [N]",
    .max_operands = 2,
    .summary = "Learn a game by playing its lessons",
    .details = "The course goes on from your first open lesson, or from number N. Each lesson\n"
               "sets positions and answers your moves, and a wrong one is refuted on the board.\n"
               "Your saved game is left as it is. A FILE holds a teacher's own lessons, which\n"
               "`backrank run` proves.\n",
    .options = options,
    .run = run,
};
