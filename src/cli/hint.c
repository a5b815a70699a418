/* `backrank hint`. */
#include "base/json.h"
#include "cli/consult.h"
#include "core/notation.h"
#include "view/style.h"

static void print_json(const struct line *line, const struct reason *reason, const char *text)
{
    const struct ideas ideas = reason_ideas(reason);
    struct json json = json_begin(stdout);
    json_string(&json, "position", position_name(line->game, line_position(line)).text);
    if (reason->best.length > 0)
        json_string(&json, "move", move_name(line->game, reason->best.moves[0]).text);
    else
        json_null(&json, "move");
    json_open_array(&json, "ideas");
    for (int i = 0; i < ideas.count; i++)
        json_string(&json, NULL, ideas.names[i]);
    json_close_array(&json);
    json_string(&json, "text", text);
    json_end(&json);
}

static void answer(const struct cli *cli, struct analyst *coach, const struct line *line)
{
    struct reason reason = {0};
    struct sentence words = {0};
    if (line_ending(line) == ENDING_NONE) {
        coach_hint(coach, line, &reason);
        words = reason_as_hint(line->game, &reason);
    } else {
        line_describe_ending(line, words.text, sizeof words.text);
        sentence_add(&words, ".");
    }
    if (options_has(&cli->options, "json"))
        print_json(line, &reason, words.text);
    else
        style_print(stdout, cli->colour, STYLE_PLAIN, SCREEN_COLUMNS, words.text);
}

static enum status run_hint(const struct cli *cli)
{
    return cli_consult(cli, answer);
}

const struct command hint_command = {
    .name = "hint",
    .summary = "Suggest a move, and give the reason for it",
    .details = "It says what the move wins, defends, attacks, prepares or prevents, and what is\n"
               "wrong with the natural move. --json names those reasons as ideas.\n",
    .options = consult_options,
    .run = run_hint,
};
