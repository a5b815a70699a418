#include "repl/commands/analysis.h"

#include "engine/score.h"
#include "repl/command.h"
#include "repl/display.h"

enum {
    LIVE_LINES = 3,
    LIVE_PLIES = 12,   /* of each, which is more than any panel shows */
    LIVE_SECONDS = 300 /* so that a forgotten window does not keep every core busy */
};

static const double settling_seconds = 0.4;

/* A puzzle would be given away. A game that was resigned is still worth a look. */
static bool is_wanted(const struct repl *repl)
{
    const struct midend *midend = &repl->midend;
    return repl->analysis.on && midend->has_game && midend->board == &midend->game &&
           line_ending(&midend->board->line) == ENDING_NONE;
}

static void fill_outlook(const struct line *line, const struct search_result *result,
                         struct outlook *outlook)
{
    const enum side mover = line_position(line)->turn;
    const double chances = score_chances(line->game, result->lines[0].score);
    *outlook = (struct outlook){.shown = true,
                                .white_chances = mover == SIDE_WHITE ? chances : 1 - chances,
                                .line_count = result->line_count};
    snprintf(outlook->heading, sizeof outlook->heading, "Best for %s, depth %d", side_title(mover),
             result->depth);
    for (int i = 0; i < result->line_count; i++) {
        const struct search_line *found = &result->lines[i];
        struct outlook_line *shown = &outlook->lines[i];
        struct sentence moves = {""};
        sentence_add_line(&moves, line->game, found->moves,
                          found->length < LIVE_PLIES ? found->length : LIVE_PLIES);
        snprintf(shown->score, sizeof shown->score, "%s",
                 score_name(line->game, found->score).text);
        snprintf(shown->moves, sizeof shown->moves, "%.*s", (int)sizeof shown->moves - 1,
                 moves.text);
    }
}

bool analysis_serve_script(struct repl *repl, struct error *error)
{
    if (!repl_is_script(repl) || !repl->screen.board_due || !is_wanted(repl))
        return true;
    struct analyst *analyst = midend_expert(&repl->midend, repl->midend.settings.seconds, error);
    if (!analyst)
        return false;
    const struct line *line = &repl->midend.board->line;
    struct search_request request = analyst_request(analyst);
    struct search_result result;
    request.lines = LIVE_LINES;
    engine_search(analyst->engine, line, &request, &result);
    fill_outlook(line, &result, &repl->screen.scene.outlook);
    return true;
}

static bool tick(struct repl *repl)
{
    struct midend *midend = &repl->midend;
    struct live_analysis *live = &repl->analysis;
    if (!is_wanted(repl)) {
        if (live->searching)
            midend_stop_background(midend);
        live->searching = false;
        return false;
    }
    struct error error;
    live->on = live->searching = midend_start_background(midend, LIVE_LINES, LIVE_SECONDS, &error);
    if (!live->on) {
        display_warning(repl, &error);
        return false;
    }
    const bool running = midend_background_is_running(midend);
    const uint64_t position = position_hash(session_position(midend->board));
    struct search_result result;
    if (live->told != position && midend_background_result(midend, &result) &&
        (!running || result.seconds >= settling_seconds)) {
        live->told = position;
        repl->screen.outlook_due = true;
    }
    return running;
}

static void describe(const struct repl *repl, struct scene *scene)
{
    struct search_result result;
    if (!repl->analysis.searching || !is_wanted(repl))
        return;
    if (midend_background_result(&repl->midend, &result))
        fill_outlook(&repl->midend.board->line, &result, &scene->outlook);
    else if (repl->drawing.fixed) /* or the panel would jump at each step */
        scene->outlook = (struct outlook){
            .shown = true, .white_chances = 0.5, .heading = "Thinking", .line_count = LIVE_LINES};
}

const struct task analysis_task = {.tick = tick, .describe = describe};

static bool run_analysis(const struct call *call)
{
    struct live_analysis *live = &call->repl->analysis;
    if (call->count > 0 && !call_read_switch(call, &live->on))
        return false;
    live->told = 0;
    if (!live->on || midend_is_choosing(call->midend))
        screen_reply(call->screen, STYLE_PLAIN, "Analysis is %s.", live->on ? "on" : "off");
    else
        screen_caption(call->screen, STYLE_PLAIN, "Analysis is on%s.",
                       call->board == &call->midend->game ? ", until `analysis off`"
                                                          : " for your game, and not for puzzles");
    return true;
}

static const struct prompt_command commands[] = {
    {.name = "analysis",
     .operands = "on|off",
     .most = 1,
     .help = "Keeps the best lines and a bar of the chances beside the board. They deepen while "
             "you step or think. A script gets them with each board, after thinking for `time`.",
     .choices = "on|off",
     .run = run_analysis},
    {0},
};

const struct command_group analysis_commands = {"Explore", commands};
