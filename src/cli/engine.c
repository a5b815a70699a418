#include "arena/uci.h"
#include "cli/cli.h"
#include "games/games.h"

static enum status run_engine(const struct cli *cli)
{
    const struct game *game = cli->game ? cli->game : games_at(0);
    struct error error;
    return uci_serve(stdin, stdout, game, cli->seed, &error) ? STATUS_OK : cli_fail(cli, &error);
}

const struct command engine_command = {
    .name = "engine",
    .summary = "Speak UCI on standard input and output",
    .details = "The dialect is Fairy-Stockfish's. The option UCI_Variant chooses the game, and\n"
               "the command 'uci' lists the other options.\n",
    .run = run_engine,
};
