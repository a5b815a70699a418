/* A position from a game seldom has a goal that can be proven, so the coach judges one move. */
#include "repl/mending.h"
#include "base/memory.h"
#include "repl/activities/guest.h"
#include "repl/advice.h"
#include "repl/games.h"
#include "repl/narration.h"

#include <stdlib.h>

enum {
    JUDGING_NODES = 300000
};

struct mending {
    const struct game *only; /* whose lapses are posed, or NULL for any */
    struct lapse lapse;      /* on the board */
    int hints;
    bool helped;   /* by a hint or a second try */
    bool finished; /* solved or shown: the board is now free to explore */
};

static const struct activity mending_activity;

static bool is_wanted(const struct lapse *lapse, const struct game *only)
{
    return !only || lapse->game == only;
}

static int count_unmended(const struct career *career, const struct game *only)
{
    int count = 0;
    for (size_t i = 0; i < career->lapse_count; i++)
        count += is_wanted(&career->lapses[i], only) && !career->lapses[i].mended;
    return count;
}

/* It goes from the latest to the earliest, and round again. The mended ones come only when no other
 * is left. */
static const struct lapse *next_lapse(const struct career *career, const struct game *only,
                                      const struct lapse *current)
{
    const size_t count = career->lapse_count;
    const bool all_mended = count_unmended(career, only) == 0;
    size_t start = 0;
    for (size_t i = 0; current && i < count; i++)
        if (lapses_share_position(&career->lapses[i], current))
            start = i;
    for (size_t back = 1; back <= count; back++) {
        const struct lapse *lapse = &career->lapses[(start + count - back) % count];
        if (is_wanted(lapse, only) && (all_mended || !lapse->mended))
            return lapse;
    }
    return NULL;
}

static bool set_board(struct repl *repl, const struct lapse *lapse)
{
    struct settings settings = repl->midend.settings;
    settings.friend = true;
    settings.side = (int)lapse->position.turn;
    struct session guest;
    session_begin(&guest, lapse->game, &lapse->position, &settings);
    midend_set_game_aside(&repl->midend, &guest);
    screen_caption(&repl->screen, STYLE_STRONG,
                   "In your game you played %s here. Find a better move for %s.",
                   move_name(lapse->game, lapse->played).text, side_title(lapse->position.turn));
    return true;
}

bool repl_is_mending(const struct repl *repl)
{
    return repl->activity == &mending_activity;
}

bool repl_pose_lapse(struct repl *repl, const struct game *game, struct error *error)
{
    const struct mending *open = repl_is_mending(repl) ? repl->activity_state : NULL;
    const struct game *only = open && !game ? open->only : game;
    career_refresh(&repl->midend.career);
    const struct lapse *lapse = next_lapse(&repl->midend.career, only, open ? &open->lapse : NULL);
    if (!lapse)
        return error_set(error, "no-game",
                         "No mistake of yours%s%s is known. `review` finds them in a game against "
                         "the computer.",
                         only ? " in " : "", only ? only->name : "");
    struct mending *state = xmalloc(sizeof *state);
    if (!state)
        return out_of_memory();
    *state = (struct mending){.only = only, .lapse = *lapse};
    if (!set_board(repl, &state->lapse)) {
        free(state);
        return false;
    }
    if (!open && !repl_is_script(repl))
        screen_caption(
            &repl->screen, STYLE_PLAIN,
            "Type your move, or `hint`, `solution`, `puzzle` for another, `resume` to stop.");
    repl_enter(repl, &mending_activity, state);
    return true;
}

static bool judge(struct repl *repl, struct move move, struct judgement *judgement,
                  struct error *error)
{
    struct analyst *coach =
        midend_coach(&repl->midend, (struct analyst_limits){.nodes = JUDGING_NODES}, error);
    if (!coach)
        return false;
    coach_judge(coach, &repl->midend.board->line, move, judgement);
    return !analyst_is_stopped(coach) ||
           error_set(error, "stopped", "Interrupted. The move was not judged.");
}

static bool finish(struct repl *repl, struct move move, struct error *error)
{
    struct mending *state = repl->activity_state;
    if (!session_play(repl->midend.board, move, error))
        return false;
    state->finished = true;
    if (!state->helped)
        career_mend_lapse(&repl->midend.career, &state->lapse);
    const int left = count_unmended(&repl->midend.career, state->only);
    if (left == 0)
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "You have put them all right. `resume` returns to your game.");
    else
        screen_caption(&repl->screen, STYLE_PLAIN, "%s`puzzle` gives the next.",
                       state->helped && !state->lapse.mended ? "This one will come again. " : "");
    return true;
}

/* The review's word holds for its own two moves, whatever a new search makes of them. */
static bool take_move(struct repl *repl, struct move move, struct error *error)
{
    struct mending *state = repl->activity_state;
    const struct lapse *lapse = &state->lapse;
    if (state->finished)
        return narrate_move(repl, move, false, error);
    struct judgement judgement = {.verdict = VERDICT_GOOD};
    if (!move_equal(move, lapse->better) && !judge(repl, move, &judgement, error))
        return false;
    const struct move_name name = move_name(lapse->game, move);
    const bool repeated = move_equal(move, lapse->played);
    if (!repeated && judgement.verdict == VERDICT_GOOD) {
        screen_caption(&repl->screen, STYLE_GOOD, "%s is a good move.", name.text);
        return finish(repl, move, error);
    }
    state->helped = true;
    const struct sentence objection = judgement_objection(lapse->game, &judgement);
    screen_caption(&repl->screen, STYLE_BAD, "%s is %s.%s%s", name.text,
                   repeated ? "what you played" : "not good enough",
                   sentence_is_empty(&objection) ? "" : " ", objection.text);
    screen_caption(&repl->screen, STYLE_PLAIN, "Try again, or type `hint`.");
    return true;
}

static bool run_hint(const struct call *call)
{
    struct mending *state = call->repl->activity_state;
    const struct lapse *lapse = &state->lapse;
    if (state->finished)
        return advice_hint(call->repl, call->error);
    state->helped = true;
    if (state->hints++ == 0) {
        screen_caption(call->screen, STYLE_PLAIN, "Hint: your mistake was %s. %s",
                       lapse_kind_phrase(lapse->kind), lapse_kind_advice(lapse->kind));
        return true;
    }
    call->screen->scene.marks[BOARD_NOTED] = bit(lapse->better.from);
    screen_caption(call->screen, STYLE_PLAIN, "Hint: move the piece on %s.",
                   square_name(lapse->game, lapse->better.from).text);
    return true;
}

static bool run_retry(const struct call *call)
{
    struct mending *state = call->repl->activity_state;
    set_board(call->repl, &state->lapse);
    state->finished = false;
    return true;
}

/* Taking the answer back poses the position again. */
static bool run_undo(const struct call *call)
{
    if (call->board->cursor->ply == 1)
        return run_retry(call);
    call->screen->board_due = true;
    return session_undo(call->board, call->error);
}

static bool run_solution(const struct call *call)
{
    struct mending *state = call->repl->activity_state;
    const struct lapse *lapse = &state->lapse;
    struct judgement judgement;
    if ((state->finished && !run_retry(call)) ||
        !judge(call->repl, lapse->played, &judgement, call->error))
        return false;
    if (judgement.verdict != VERDICT_GOOD &&
        move_equal(judgement.better.best.moves[0], lapse->better))
        screen_caption(call->screen, STYLE_PLAIN, "%s",
                       judgement_remedy(lapse->game, &judgement).text);
    else
        screen_caption(call->screen, STYLE_PLAIN, "Better was %s.",
                       move_name(lapse->game, lapse->better).text);
    state->helped = true;
    return finish(call->repl, lapse->better, call->error);
}

static const struct prompt_command own_commands[] = {
    {.name = "hint", .help = "Gives the kind of mistake, and then the piece.", .run = run_hint},
    {.name = "undo", .help = "Takes back a move.", .run = run_undo},
    {.name = "retry", .help = "Poses the position again.", .run = run_retry},
    {.name = "solution", .help = "Gives up, and shows the better move.", .run = run_solution},
    {.name = "resume", .help = "Leaves the puzzles, for your game.", .run = guest_resume},
    GUEST_REFUSALS,
    {0},
};

static void describe(const struct repl *repl, struct scene *scene)
{
    const struct mending *state = repl->activity_state;
    struct panel_row *player = scene_add_row(scene, "From your game");
    player->has_side = true;
    player->side = state->lapse.position.turn;
    scene_add_row(scene, "Better than %s", move_name(state->lapse.game, state->lapse.played).text);
    scene_add_row(scene, "%d to put right", count_unmended(&repl->midend.career, state->only));
}

static const struct activity mending_activity = {
    .take_move = take_move,
    .describe = describe,
    .commands = &(const struct command_group){"Puzzle", own_commands},
    .leave = free,
};
