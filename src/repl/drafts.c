#include "repl/drafts.h"

#include "base/file.h"
#include "practice/puzzle.h"
#include "practice/scenario.h"

#include <string.h>

enum {
    DRAFT_NODES = 1000000
};

struct named_line {
    char name[FILE_PATH_SIZE];
    const struct line *line;
};

static void name_after(const char *path, char name[FILE_PATH_SIZE])
{
    const char *slash = strrchr(path, '/');
    snprintf(name, FILE_PATH_SIZE, "%s", slash ? slash + 1 : path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
}

static void write_scenario(FILE *stream, const void *document)
{
    const struct named_line *scenario = document;
    scenario_write(stream, scenario->name, scenario->line);
}

bool draft_scenario(const struct call *call, const struct destination *destination,
                    struct receipt *receipt)
{
    struct named_line scenario = {.line = &call->board->line};
    name_after(destination->path, scenario.name);
    if (!replacement_save_document(destination, write_scenario, &scenario, receipt, call->error))
        return false;
    screen_reply(call->screen, STYLE_PLAIN,
                 "Saved %s as a scenario. Add steps to it, and check it with backrank run.",
                 destination->path);
    return true;
}

static void write_puzzle(FILE *stream, const void *puzzle)
{
    puzzle_write(stream, puzzle);
}

bool draft_puzzle(const struct call *call, const struct destination *destination,
                  struct receipt *receipt)
{
    char name[FILE_PATH_SIZE];
    name_after(destination->path, name);
    struct puzzle puzzle = {.game = session_game(call->board),
                            .position = *session_position(call->board),
                            .name = name};
    if (!session_expect_live(call->board, call->error))
        return false;
    struct analyst_limits limits = analyst_repeatable_limits();
    limits.proof_nodes = DRAFT_NODES;
    struct analyst *analyst = midend_analyst(call->midend, puzzle.game, limits, call->error);
    if (!analyst)
        return false;
    const bool proven = puzzle_propose(analyst, &puzzle);
    if (!replacement_save_document(destination, write_puzzle, &puzzle, receipt, call->error))
        return false;
    screen_reply(call->screen, proven ? STYLE_PLAIN : STYLE_WARNING,
                 "Saved %s as a puzzle: %s to %s. %s", destination->path,
                 side_title(puzzle.goal.side), goal_name(&puzzle.goal).text,
                 proven ? "That is proven." : "No goal could be proven, so edit that one.");
    return true;
}
