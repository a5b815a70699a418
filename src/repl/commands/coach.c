/* The commands that teach. */
#include "base/machine.h"
#include "coach/review.h"
#include "coach/tips.h"
#include "repl/command.h"
#include "repl/display.h"
#include "session/edit.h"

static bool run_explain(const struct call *call)
{
    const struct line *line = &call->board->line;
    struct analyst *coach =
        midend_coach(call->midend, (struct analyst_limits){.nodes = EXPLAIN_NODES}, call->error);
    if (!coach)
        return false;
    struct explanation explanation;
    coach_explain(coach, line, &explanation);
    call->screen->scene.marks[BOARD_NOTED] = explanation_squares(&explanation);
    const struct surface page = display_open_page(call->repl, MESSAGE_CAPTION);
    explanation_print(page.out, page.colour, page.prose_columns, line, &explanation);
    return true;
}

static void show_progress(int done, int total, void *context)
{
    progress_update(context, (double)done / total, "Reviewing. Ctrl-C stops");
}

static bool print_review(const struct call *call, const struct review *review)
{
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    review_print(&page, review);
    if (review->turning_point > 0)
        screen_reply(call->screen, STYLE_PLAIN,
                     "Type `goto %d` to see the board before it, then `explain`.",
                     review->turning_point - 1);
    return true;
}

static bool finds_fault(const struct review *review)
{
    for (int ply = 1; ply <= review->line->plies; ply++)
        if (review_at(review, ply)->verdict != VERDICT_GOOD)
            return true;
    return false;
}

/* A script's review waits until notes are asked for, so that it changes nothing that `history`,
 * `undo` or a step prints in a script that knows of none. */
static bool keep_review(const struct call *call, struct review *review)
{
    if (call->board != &call->midend->game || review->line->plies == 0)
        return true;
    const bool faulty = finds_fault(review);
    const bool own = midend_enter_review(call->midend, review) > 0;
    session_hold_review(call->board, review);
    if (repl_is_script(call->repl))
        return true;
    if (!session_keep_review(call->board, true, call->error))
        return false;
    if (faulty)
        screen_reply(call->screen, STYLE_PLAIN,
                     "The game now has these notes. `mistake` steps from one to the next.%s",
                     own ? "\n`puzzle mine` lets you try your mistakes again." : "");
    return true;
}

static bool review_and_print(const struct call *call, const struct line *line, double seconds)
{
    struct progress progress = display_progress(call->repl);
    midend_stop_background(call->midend);
    const struct review_job job = {
        .limits = {.seconds = seconds, .stop = call->midend->stop},
        .tables = midend_tables(call->midend, line->game),
        .jobs = machine_cores(),
        .report = show_progress,
        .context = &progress,
    };
    endgames_wait(job.tables);
    struct review review;
    const bool reviewed = review_line(&review, line, &job, call->error);
    progress_clear(&progress);
    const bool done = reviewed && print_review(call, &review) && keep_review(call, &review);
    review_free(&review);
    return done;
}

static bool run_review(const struct call *call)
{
    double seconds = REVIEW_SECONDS;
    struct line line = {0};
    const bool done = call_read_time(call, &seconds) &&
                      record_line(&call->board->record, call->board->tip, &line) &&
                      review_and_print(call, &line, seconds);
    line_free(&line);
    return done;
}

static bool run_coach(const struct call *call)
{
    bool *on = &call->midend->settings.coach;
    if (!call_read_switch(call, on))
        return false;
    screen_reply(call->screen, STYLE_PLAIN, "%s",
                 *on ? "The coach will stop you before a move that throws a piece or the game away."
                     : "The coach will keep quiet.");
    return true;
}

static bool print_tips(const struct call *call, const char *name)
{
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    return tips_print(&page, session_game(call->board), name, call->error);
}

/* All the tips fill several screens, so a person is given one at a time. */
static bool print_next_tip(const struct call *call)
{
    const struct game *game = session_game(call->board);
    int *next = &call->repl->next_tip;
    if (!tips_name(game, *next))
        *next = 0;
    if (!print_tips(call, tips_name(game, (*next)++)))
        return false;
    if (tips_name(game, *next))
        screen_reply(call->screen, STYLE_PLAIN,
                     "\nEnter shows the next tip, and `tips IDEA` any of them: %s.",
                     tips_list(game).text);
    else
        screen_reply(call->screen, STYLE_PLAIN,
                     "\nThat was the last tip. Type `board` to see your game again.");
    return true;
}

static bool run_tips(const struct call *call)
{
    if (call->count > 0)
        return print_tips(call, call->words[0]);
    return repl_is_script(call->repl) ? print_tips(call, NULL) : print_next_tip(call);
}

static const struct prompt_command commands[] = {
    {.name = "explain",
     .help = "Says what matters in the position, most urgent first, and marks the squares.",
     .helps = true,
     .run = run_explain},
    {.name = "review",
     .operands = "[TIME]",
     .most = 1,
     .help = "Grades every move of the game, gives the better ones with their reasons, and draws "
             "how the chances went. TIME is for each move. The game keeps its notes, and `mistake` "
             "steps through them.",
     .helps = true,
     .run = run_review},
    {.name = "coach",
     .operands = "on|off",
     .most = 1,
     .help = "Stops you before a move that throws a piece or the game away, shows the reply, and "
             "lets you take it back or play on. A script gets the warning and plays on.",
     .choices = "on|off",
     .run = run_coach},
    {.name = "tips",
     .operands = "[IDEA]",
     .most = 2,
     .help = "Teaches the game's strategy, an idea at a time, and the words that the coach uses. "
             "Enter then shows the next, and `tips tempo` shows that one. A script gets them all.",
     .repeats = true,
     .run = run_tips},
    {0},
};

const struct command_group coach_commands = {"Study", commands};
