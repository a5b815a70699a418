/* `backrank drill`. */
#include "cli/open_prompt.h"
#include "core/sentence.h"

static enum status set_up(const struct cli *cli, struct repl *repl)
{
    const struct options *options = &cli->options;
    struct sentence words = {""};
    for (int i = 0; i < options->operand_count; i++)
        sentence_add(&words, "%s%s", i > 0 ? " " : "", options->operands[i]);
    const struct drill_request request = {
        .subject = options->operand_count == 1 ? options->operands[0] : words.text,
        .side = options_text(options, "side"),
        .encoding = cli->encoding,
        .game = cli->game};
    struct error error;
    if (repl_open_drill(repl, &request, &error))
        return STATUS_OK;
    return error_is(&error, "usage") ? cli_fail(cli, &error)
                                     : cli_refuse_file(request.subject, &error);
}

static enum status run(const struct cli *cli)
{
    return open_prompt(cli, set_up);
}

static const struct option_spec options[] = {
    {.name = "side", .value = "white|black", .help = "your side; otherwise the one to move"},
    OPTION_ENCODING,
    OPTION_DISPLAY,
    OPTION_KEEP_GOING,
    {0},
};

const struct command drill_command = {
    .name = "drill",
    .operands = "[OPENING|FILE]",
    .max_operands = INT_MAX,
    .summary = "Practise an opening from the book, or your own variations",
    .details = "You find your side's moves, and Backrank plays the other side's. A position that\n"
               "you miss comes back sooner. OPENING is a name, a ballot's number, some first\n"
               "moves, or a game for its whole book. Your saved game is left as it is.\n",
    .options = options,
    .run = run,
};
