#include "cli/consult.h"

#include "base/machine.h"

const struct option_spec consult_options[] = {
    OPTION_POSITION,
    OPTION_SIZE,
    {.name = "time", .value = "TIME", .help = "search this long, not a short fixed amount"},
    {.name = "nodes", .value = "N", .help = "search this many positions (500k)"},
    OPTION_JSON,
    {0},
};

static bool read_limits(const struct options *options, struct analyst_limits *limits,
                        struct error *error)
{
    *limits = (struct analyst_limits){.nodes = options_has(options, "time") ? 0 : EXPLAIN_NODES};
    if (!options_time(options, "time", &limits->seconds, error) ||
        !options_count(options, "nodes", 1, UINT32_MAX, &limits->nodes, error))
        return false;
    limits->threads = limits->nodes > 0 ? 1 : machine_cores();
    *limits = coach_limits(*limits);
    return true;
}

enum status cli_consult(const struct cli *cli,
                        void (*answer)(const struct cli *cli, struct analyst *coach,
                                       const struct line *line))
{
    const struct game *game;
    struct position position;
    struct analyst_limits limits;
    struct error error;
    if (!read_limits(&cli->options, &limits, &error) ||
        !cli_position(cli, &game, &position, &error))
        return cli_fail(cli, &error);
    struct endgames *tables = endgames_open_ready(game);
    struct line line = {0};
    struct analyst coach = {0};
    const bool ready = line_begin(&line, game, &position) &&
                       analyst_prepare(&coach, game, tables, &limits, &error);
    if (ready)
        answer(cli, &coach, &line);
    analyst_free(&coach);
    line_free(&line);
    cli_close_endgames(tables);
    return ready ? STATUS_OK : cli_fail(cli, &error);
}
