/* `backrank explain`. */
#include "base/json.h"
#include "cli/consult.h"
#include "core/notation.h"
#include "view/board.h"
#include "view/style.h"

static void print_json(const struct line *line, const struct explanation *explanation)
{
    struct json json = json_begin(stdout);
    json_string(&json, "position", position_name(line->game, line_position(line)).text);
    json_open_array(&json, "findings");
    for (int i = 0; i < explanation->count; i++) {
        const struct finding *finding = &explanation->findings[i];
        json_open_object(&json, NULL);
        json_string(&json, "kind", finding_kind_name(finding->kind));
        json_string(&json, "side", side_name(finding->side));
        json_open_array(&json, "squares");
        for (uint64_t rest = finding->squares; rest != 0;)
            json_string(&json, NULL, square_name(line->game, bits_pop(&rest)).text);
        json_close_array(&json);
        json_string(&json, "text", finding->words.text);
        json_close_object(&json);
    }
    json_close_array(&json);
    json_end(&json);
}

static void print_text(const struct cli *cli, const struct line *line,
                       const struct explanation *explanation)
{
    const struct position *position = line_position(line);
    struct board_view view = {.colour = cli->colour};
    view.marks[BOARD_NOTED] = explanation_squares(explanation);
    board_draw(stdout, line->game, position, &view);
    if (line_ending(line) == ENDING_NONE)
        printf("%s to move.\n", side_title(position->turn));
    explanation_print(stdout, cli->colour, SCREEN_COLUMNS, line, explanation);
}

static void answer(const struct cli *cli, struct analyst *coach, const struct line *line)
{
    struct explanation explanation;
    coach_explain(coach, line, &explanation);
    if (options_has(&cli->options, "json"))
        print_json(line, &explanation);
    else
        print_text(cli, line, &explanation);
}

static enum status run_explain(const struct cli *cli)
{
    return cli_consult(cli, answer);
}

const struct command explain_command = {
    .name = "explain",
    .summary = "Say what matters in a position, most urgent first",
    .details = "The squares that it speaks of are marked on the board. Whatever it says can be\n"
               "won has been proven. --json lists the less urgent findings too.\n",
    .options = consult_options,
    .run = run_explain,
};
