/* The commands about openings: their names, the book and the ballots. */
#include "core/game.h"
#include "opening/catalogue.h"
#include "repl/display.h"
#include "repl/play.h"
#include "view/report.h"

#include <strings.h>

static bool run_opening(const struct call *call)
{
    if (!call_expect_game(call))
        return false;
    /* A table would hide a fixed board. */
    if (display_in_use(call->repl) == DISPLAY_FIXED) {
        screen_reply(call->screen, STYLE_PLAIN, "%s", opening_describe(&call->board->line).text);
        return true;
    }
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    opening_print(&page, &call->board->line);
    return true;
}

static bool run_book(const struct call *call)
{
    bool *on = &call->midend->settings.book;
    if (call->count > 0 && !call_read_switch(call, on))
        return false;
    screen_reply(call->screen, STYLE_PLAIN, "%s",
                 *on ? "The book is on: from the hard level up, Backrank opens from it."
                     : "The book is off: Backrank thinks from its first move.");
    return true;
}

static void announce_ballot(struct repl *repl)
{
    const struct session *board = repl->midend.board;
    const struct opening_title title = opening_title_of(&board->line);
    struct sentence words = {""};
    sentence_add(&words, "Ballot %d%s%s:", title.ballot, title.name ? ", " : "",
                 title.name ? title.name : "");
    for (int ply = 1; ply <= board->line.plies; ply++)
        sentence_add(&words, " %s", move_name(board->line.game, board->line.steps[ply].move).text);
    sentence_add(&words, ".");
    if (board->computer.plays)
        sentence_add(&words, " You play %s.", side_title(side_other(board->computer.side)));
    screen_caption(&repl->screen, STYLE_STRONG, "%s", words.text);
    if (board->line.game->theory->ballots[title.ballot - 1].barred)
        screen_caption(&repl->screen, STYLE_WARNING, "It is barred from tournaments as one-sided.");
}

bool repl_start_ballot(struct repl *repl, const struct game *game, const char *text,
                       struct error *error)
{
    struct session session;
    if (!session_begin_ballot(&session, &repl->midend, catalogue_game(game), text, error))
        return false;
    repl_start_session(repl, &session);
    announce_ballot(repl);
    return true;
}

static bool start_return_game(const struct call *call)
{
    struct session session;
    if (!session_begin_return(&session, call->midend, call->error))
        return false;
    repl_start_session(call->repl, &session);
    announce_ballot(call->repl);
    return true;
}

static bool run_ballot(const struct call *call)
{
    const bool begun = strcasecmp(call->rest, "return") == 0
                           ? start_return_game(call)
                           : repl_start_ballot(call->repl, NULL, call->rest, call->error);
    return begun && play_computer_reply(call->repl, call->error);
}

static const struct prompt_command commands[] = {
    {.name = "opening",
     .help = "Names the opening, and shows the book's moves here with their scores.",
     .helps = true,
     .run = run_opening},
    {.name = "book",
     .operands = "on|off",
     .most = 1,
     .help = "Chooses whether the computer opens from its book, from the hard level up.",
     .choices = "on|off",
     .run = run_book},
    {.name = "ballot",
     .operands = "[NUMBER|NAME]",
     .most = FREE_TEXT,
     .help = "Starts a game of checkers from a three-move opening, drawn by lot unless you name "
             "one. `ballot return` plays the same one with the colours swapped.",
     .choices = "return",
     .run = run_ballot},
    {0},
};

const struct command_group opening_commands = {"Openings", commands};

static void describe(const struct repl *repl, struct scene *scene)
{
    const struct session *board = repl->midend.board;
    if (board != &repl->midend.game || board->line.plies == 0 ||
        !record_has_usual_start(&board->record))
        return;
    const char *name = opening_title_of(&board->line).name;
    const int ballot = session_ballot(board);
    if (name)
        scene_add_row(scene, "%s", name);
    if (ballot > 0)
        scene_add_row(scene, "Ballot %d", ballot);
}

const struct task opening_task = {.describe = describe};
