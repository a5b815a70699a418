#include "base/json.h"
#include "cli/cli.h"
#include "core/notation.h"

static void print_json(const struct game *game, const struct position *position, struct move move)
{
    const struct position after = game_after(game, position, move);
    struct json json = json_begin(stdout);
    json_string(&json, "move", move_name(game, move).text);
    json_string(&json, "position", position_name(game, &after).text);
    json_end(&json);
}

static enum status run_moves(const struct cli *cli)
{
    const struct game *game;
    struct position position;
    struct error error;
    if (!cli_position(cli, &game, &position, &error))
        return cli_fail(cli, &error);
    struct move_list list;
    game->rules.generate(&position, &list);
    moves_sort(game, &list);
    for (int i = 0; i < list.count; i++) {
        if (options_has(&cli->options, "json"))
            print_json(game, &position, list.moves[i]);
        else
            puts(move_name(game, list.moves[i]).text);
    }
    return STATUS_OK;
}

const struct command moves_command = {
    .name = "moves",
    .summary = "List the legal moves, one a line",
    .details = "With --json, each move comes with the position that it leads to.\n",
    .options = (const struct option_spec[]){OPTION_POSITION, OPTION_SIZE, OPTION_JSON, {0}},
    .run = run_moves,
};
