/* `review`: of the game, on the board or as text; or of the games that were found. */
#include "base/machine.h"
#include "base/words.h"
#include "coach/player_report.h"
#include "games/games.h"
#include "repl/activities/practice.h"
#include "repl/commands/collection.h"
#include "repl/display.h"

#include <math.h>
#include <string.h>

#define REVIEW_CHOICES "all|clear|summary"

enum review_choice {
    REVIEW_ALL,
    REVIEW_CLEAR,
    REVIEW_SUMMARY
};

static void show_progress(int done, int total, void *context)
{
    progress_update(context, (double)done / total, "Reviewing. Ctrl-C stops");
}

static struct review_job prepare_job(const struct call *call, const struct game *game,
                                     double seconds, struct progress *progress)
{
    midend_stop_background(call->midend);
    struct endgames *tables = midend_tables(call->midend, game);
    endgames_wait(tables);
    *progress = display_progress(call->repl);
    return (struct review_job){.limits = {.seconds = seconds, .stop = call->midend->stop},
                               .tables = tables,
                               .jobs = machine_cores(),
                               .report = show_progress,
                               .context = progress};
}

/* Has the board's current line reviewed, and the board hold that review. */
static bool judge_moves(const struct call *call, double seconds)
{
    struct progress progress;
    const struct review_job job = prepare_job(call, session_game(call->board), seconds, &progress);
    struct line line = {0};
    struct review review;
    record_line(&call->board->record, call->board->tip, &line);
    const bool reviewed = review_line(&review, &line, &job, call->error);
    progress_clear(&progress);
    if (reviewed)
        session_hold_review(call->board, &review);
    line_free(&line);
    return reviewed;
}

static bool finds_fault(const struct review *review)
{
    for (int ply = 1; ply <= review->line->plies; ply++)
        if (review_at(review, ply)->verdict != VERDICT_GOOD)
            return true;
    return false;
}

static void print_review(const struct call *call, const struct review *review)
{
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    review_print(&page, review);
    if (review->turning_point > 0)
        screen_reply(call->screen, STYLE_PLAIN,
                     "Type `goto %d` to see the board before it, then `explain`.",
                     review->turning_point - 1);
}

/* A script's notes wait until they are asked for, so that a review changes nothing that `history`,
 * `undo` or a step prints in a script that knows of none. An exercise's board gets none. */
static bool present(const struct call *call, const struct review *review, bool in_full)
{
    const bool of_game = call->board == &call->midend->game && review->line->plies > 0;
    const bool own = of_game && midend_enter_review(call->midend, review) > 0;
    if (!of_game || repl_is_script(call->repl)) {
        print_review(call, review);
        if (!of_game)
            session_drop_review(call->board);
        return true;
    }
    if (!session_keep_review(call->board, true, call->error))
        return false;
    if (!in_full)
        return repl_open_review(call->repl, review, call->error);
    print_review(call, review);
    if (finds_fault(review))
        screen_reply(call->screen, STYLE_PLAIN,
                     "The game now has these notes. `mistake` steps from one to the next.%s",
                     own ? "\n`puzzle mine` lets you try your mistakes again." : "");
    return true;
}

static bool clear_notes(const struct call *call)
{
    const uint64_t changes = call->board->changes;
    if (call->board == &call->midend->game)
        session_drop_review(call->board);
    if (!call_begin_editing(call) || !session_clear_review(call->board, call->error))
        return false;
    if (call->board->changes == changes)
        screen_reply(call->screen, STYLE_PLAIN, "The game has no review's notes.");
    else
        screen_caption(call->screen, STYLE_PLAIN,
                       "Removed the review's notes. `undo` brings them back.");
    return true;
}

/* NULL where the player has no game of this kind among those found. */
static struct player_report *gather_games(const struct selection *found, const struct game *game)
{
    struct player_report *report = NULL;
    struct line line = {0};
    for (size_t i = 0; i < found->games.count; i++) {
        const struct hit *hit = &found->games.hits[i];
        const struct collected_game one = selection_game(found, i);
        if (one.game != game || hit->sides == 0)
            continue;
        report = report ? report : player_report_new(game);
        line_begin(&line, game, one.start);
        while (line.plies < one.plies)
            line_play(&line, one.moves[line.plies]);
        player_report_add(report, &(struct players_game){one.path, one.number, one.players,
                                                         one.event, hit->sides, one.result, &line});
    }
    line_free(&line);
    return report;
}

/* With no `seconds`, the number of games decides. */
static bool summarise(const struct call *call, double seconds)
{
    const struct explorer *explorer = call->repl->explorer;
    if (explorer && explorer->narrowed && !repl_explorer(call->repl, USE_FIND, call->error))
        return false;
    if (!explorer || !explorer->narrowed || !selection_player(&explorer->found))
        return error_set(call->error, "usage",
                         "A summary is of one player. First find their games, with `find NAME`.");
    bool done = true;
    for (int i = 0; done && i < GAME_COUNT; i++) {
        struct player_report *report = gather_games(&explorer->found, games_at(i));
        if (!report)
            continue;
        struct progress progress;
        const struct review_job job = prepare_job(call, games_at(i), seconds, &progress);
        done = player_report_review(report, &job, &progress, call->error);
        if (done) {
            const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
            player_report_print(&page, report);
        }
        player_report_free(report);
    }
    return done;
}

static bool run_review(const struct call *call)
{
    const char *word = call->count > 0 ? call->words[0] : "";
    /* `--summary` is how the command line has it. */
    const int choice = words_choice(REVIEW_CHOICES, word + strspn(word, "-"));
    const int times = call->count - (choice >= 0);
    if (times > (choice != REVIEW_CLEAR))
        return call_refuse_usage(call);
    if (choice == REVIEW_CLEAR)
        return clear_notes(call);
    const double usual = fmin(REVIEW_SECONDS, call->midend->settings.seconds);
    double seconds = choice == REVIEW_SUMMARY ? 0 : usual;
    if (times > 0 && !words_time(call->words[call->count - 1], &seconds, call->error))
        return false;
    if (choice == REVIEW_SUMMARY)
        return summarise(call, seconds);
    if (call->board == &call->midend->game)
        session_forgo_rating(call->board);
    const bool is_known =
        times == 0 && !repl_is_script(call->repl) && session_recall_review(call->board);
    return (is_known || judge_moves(call, seconds)) &&
           present(call, session_recall_review(call->board), choice == REVIEW_ALL);
}

static const struct prompt_command review_rows[] = {
    {.name = "review",
     .operands = "[all|clear] [TIME]",
     .most = 2,
     .help = "Says what decided the game, and lets you try your three worst moments again. `review "
             "all` explains every fault, as a script's review does. The game keeps the notes "
             "until `review clear`. After `find NAME`, `review summary` reports on that player. "
             "TIME is for each move.",
     .choices = REVIEW_CHOICES,
     .run = run_review},
    {0},
};

const struct command_group review_commands = {"Study", review_rows};
