#include "cli/open_prompt.h"

#include <strings.h>
#include <unistd.h>

enum status open_prompt(const struct cli *cli, prompt_setup *set_up)
{
    const bool terminal = isatty(STDIN_FILENO);
    const char *color = options_text(&cli->options, "color");
    const struct repl_options options = {
        .script = terminal ? NULL : stdin,
        .out = stdout,
        .diagnostics = stderr,
        .colour = cli->colour && (terminal || (color && strcasecmp(color, "auto") != 0)),
        .keep_going = options_has(&cli->options, "keep-going"),
        .seed = cli->seed,
    };
    struct error error;
    int display = -1;
    if (!options_choice(&cli->options, "display", &display, &error))
        return cli_fail(cli, &error);
    struct repl *repl = repl_new(&options);
    if (!repl)
        return cli_fail(cli, &error);
    if (display >= 0)
        repl_midend(repl)->settings.display = (enum display)display;
    enum status status = set_up(cli, repl);
    if (status == STATUS_OK && !repl_run(repl))
        status = STATUS_BAD_INPUT;
    repl_free(repl);
    return status;
}
