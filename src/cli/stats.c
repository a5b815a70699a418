#include "session/stats.h"
#include "base/json.h"
#include "cli/cli.h"
#include "games/games.h"

enum {
    RATING_DECIMALS = 2
};

static void add_results(struct json *json, struct results_row row)
{
    json_integer(json, "wins", row.wins);
    json_integer(json, "losses", row.losses);
    json_integer(json, "draws", row.draws);
}

static void add_levels(struct json *json, const struct stats *stats)
{
    json_open_array(json, "levels");
    for (int rung = LOWEST_RUNG; rung <= TOP_RUNG; rung++) {
        if (results_row_games(stats->by_rung[rung]) == 0)
            continue;
        json_open_object(json, NULL);
        json_integer(json, "level", rung);
        add_results(json, stats->by_rung[rung]);
        json_close_object(json);
    }
    json_close_array(json);
}

static void add_puzzles(struct json *json, const char *key, struct puzzles_row row)
{
    json_open_object(json, key);
    json_integer(json, "solved", row.solved);
    json_integer(json, "total", row.total);
    json_close_object(json);
}

static void print_json(const struct stats *stats)
{
    struct json json = json_begin(stdout);
    json_string(&json, "game", stats->game->name);
    add_results(&json, stats->results);
    json_real(&json, "rating", stats->rating, RATING_DECIMALS);
    json_integer(&json, "rated", stats->rated);
    json_open_array(&json, "course");
    for (int i = 0; i < stats->course_count; i++)
        json_real(&json, NULL, stats->course[i], RATING_DECIMALS);
    json_close_array(&json);
    json_integer(&json, "auto_level", stats->fitting_rung);
    add_levels(&json, stats);
    json_open_object(&json, "lessons");
    json_integer(&json, "done", stats->lessons_done);
    json_integer(&json, "total", stats->lessons);
    json_close_object(&json);
    add_puzzles(&json, "puzzles", stats->puzzles);
    json_open_object(&json, "themes");
    for (int i = 0; i < stats->theme_count; i++)
        add_puzzles(&json, stats->by_theme[i].theme, stats->by_theme[i]);
    json_close_object(&json);
    json_integer(&json, "mistakes", stats->mistakes);
    json_string(&json, "commonest_mistake",
                stats->mistakes > 0 ? stats->commonest.kind.text : NULL);
    json_end(&json);
}

static enum status report(const struct cli *cli, const struct game *only,
                          const struct career *career)
{
    const struct surface surface = {.out = stdout,
                                    .colour = cli->colour,
                                    .columns = SCREEN_COLUMNS,
                                    .prose_columns = SCREEN_COLUMNS};
    for (int i = 0; i < (only ? 1 : GAME_COUNT); i++) {
        struct stats stats;
        struct error error;
        stats_gather(&stats, only ? only : games_at(i), career);
        if (!stats_gather_studies(&stats, true, &error))
            return cli_refuse_file(NULL, &error);
        if (options_has(&cli->options, "json")) {
            print_json(&stats);
        } else {
            fputs(i > 0 ? "\n" : "", stdout);
            stats_print(&surface, &stats);
        }
    }
    return STATUS_OK;
}

static enum status run_stats(const struct cli *cli)
{
    const struct game *only = cli->game;
    struct error error;
    if (cli->options.operand_count > 0 && !cli_parse_game(cli->options.operands[0], &only, &error))
        return cli_fail(cli, &error);
    struct career career = {.lasting = true};
    career_refresh(&career);
    const enum status status =
        career.fault.code ? cli_refuse_file(NULL, &career.fault) : report(cli, only, &career);
    career_free(&career);
    return status;
}

const struct command stats_command = {
    .name = "stats",
    .operands = "[GAME]",
    .max_operands = 1,
    .summary = "Show your rating, results, studies and commonest mistake",
    .details = "The rating is the level, from 1 to 20, against which you can expect an even\n"
               "score. A game with a hint, the coach or a take-back is counted, but not rated.\n",
    .options = (const struct option_spec[]){OPTION_JSON, {0}},
    .run = run_stats,
};
