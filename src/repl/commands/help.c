/* Help, drawn from the commands' rows, and the way out. */
#include "core/game.h"
#include "repl/display.h"

#include <string.h>
#include <strings.h>

enum {
    TITLE_COLUMNS = 9,
    USAGE_SIZE = 64
};

static int write_usage(const struct prompt_command *command, char usage[USAGE_SIZE])
{
    return snprintf(usage, USAGE_SIZE, "%s%s%s", command->name, command->operands ? " " : "",
                    command->operands ? command->operands : "");
}

/* Begins a line with a group's title, and returns the column after it. */
static int print_title(const struct surface *page, const char *title)
{
    return fprintf(page->out, "\n%-*s", TITLE_COLUMNS, title) - 1;
}

/* Goes on from `column` with the group's commands, `whole` or by name alone, and returns the column
 * after them. */
static int print_group(const struct surface *page, const struct command_group *group, int column,
                       bool whole)
{
    const int columns = page->columns < SCREEN_COLUMNS ? page->columns : SCREEN_COLUMNS;
    for (const struct prompt_command *row = group->commands; row->name; row++) {
        if (!row->help)
            continue;
        char usage[USAGE_SIZE];
        const int width =
            whole ? write_usage(row, usage) : snprintf(usage, sizeof usage, "%s", row->name);
        if (column > TITLE_COLUMNS && column + width + (int)strlen(", ,") >= columns) {
            fputc(',', page->out);
            column = print_title(page, "");
        }
        if (column > TITLE_COLUMNS)
            column += fprintf(page->out, ", ");
        fprintf(page->out, "%s%s%s%s", style_code(page->colour, STYLE_TYPED), row->name,
                style_code(page->colour, STYLE_PLAIN), usage + strlen(row->name));
        column += width;
    }
    return column;
}

extern const struct command_group help_commands;

static void print_groups(struct repl *repl, bool all)
{
    const struct surface page = display_open_page(repl, MESSAGE_REPLY);
    const struct command_group *const *groups = repl->groups;
    for (int i = 0, column = 0; groups[i]; i++) {
        if (i == 0 || strcmp(groups[i]->title, groups[i - 1]->title) != 0)
            column = print_title(&page, groups[i]->title);
        column = print_group(&page, groups[i], column, all);
        if (groups[i] == &help_commands && !all)
            break;
    }
    const struct command_group *own = repl->activity->commands;
    if (own)
        print_group(&page, own, print_title(&page, own->title), all);
    fputc('\n', page.out);
}

static void give_essentials(const struct call *call)
{
    static const char *const essentials[][2] = {
        {"hint", "Suggests a move, and says why."},
        {"undo", "Takes your move back."},
        {"new", "Starts another game."},
        {"level", "Makes the computer easier or harder."},
        {"learn", "Teaches the game, a short lesson at a time."},
    };
    const char *example = session_game(call->board)->notation.move_example;
    screen_reply(call->screen, STYLE_PLAIN, "`%s`%*sType a move like this, or %s.", example,
                 TITLE_COLUMNS - (int)strlen(example), "",
                 display_takes_clicks(call->repl) ? "click a piece and then its square"
                                                  : "one square at a time");
    for (size_t i = 0; i < COUNT_OF(essentials); i++)
        screen_reply(call->screen, STYLE_PLAIN, "`%s`%*s%s", essentials[i][0],
                     TITLE_COLUMNS - (int)strlen(essentials[i][0]), "", essentials[i][1]);
}

static void give_overview(const struct call *call, bool all)
{
    give_essentials(call);
    print_groups(call->repl, all);
    screen_reply(call->screen, STYLE_PLAIN,
                 "\n`help undo` tells more about one command%s.\n"
                 "Ctrl-C hurries the computer, and Ctrl-D leaves. Every move is saved.",
                 all ? "" : ", and `help all` lists every one");
}

static bool run_help(const struct call *call)
{
    if (call->count == 0 || strcasecmp(call->words[0], "all") == 0) {
        give_overview(call, call->count > 0);
        return true;
    }
    const struct prompt_command *command = prompt_command_find(call->repl, call->words[0]);
    if (!command)
        return prompt_command_unknown(call->repl, call->words[0], call->error);
    char usage[USAGE_SIZE];
    write_usage(command, usage);
    if (command->alias)
        screen_reply(call->screen, STYLE_PLAIN, "`%s`, or `%s`", usage, command->alias);
    else
        screen_reply(call->screen, STYLE_PLAIN, "`%s`", usage);
    screen_reply(call->screen, STYLE_PLAIN, "%s",
                 command->help ? command->help : "It does not apply here.");
    return true;
}

static bool run_rules(const struct call *call)
{
    const struct game *game = session_game(call->board);
    if (call->count > 0 && !call_read_game(call, call->words[0], &game))
        return false;
    const struct surface surface = display_page_surface(call->repl);
    struct buffer rules = {0};
    style_unfold(&rules, game->lesson->rules, surface_layout_use(&surface));
    screen_reply(call->screen, STYLE_PLAIN, "%s", buffer_text(&rules));
    buffer_free(&rules);
    if (!repl_is_script(call->repl) && !midend_is_choosing(call->midend) && !surface.fixed)
        screen_reply(call->screen, STYLE_PLAIN, "Type `board` to see your game again.");
    return true;
}

static bool run_quit(const struct call *call)
{
    call->repl->leaving = true;
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "rules",
     .operands = "[GAME]",
     .most = 1,
     .help = "Teaches the game in one screen.",
     .completion = COMPLETE_GAMES,
     .run = run_rules},
    {.name = "help",
     .alias = "?",
     .operands = "[COMMAND]",
     .most = 1,
     .help = "Lists the usual commands, or with `all` every one, or tells what one does.",
     .completion = COMPLETE_COMMANDS,
     .run = run_help},
    {.name = "quit",
     .alias = "exit",
     .help = "Leaves, as Ctrl-D does. Running backrank again takes the game up where you left it.",
     .run = run_quit},
    {0},
};

const struct command_group help_commands = {"More", commands};
