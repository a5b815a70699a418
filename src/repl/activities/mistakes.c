/* Practice at the mistakes that reviews found in the player's games. Such a position seldom has a
 * goal that can be proven, so the coach judges one move. */
#include "repl/activities/practice.h"

enum {
    JUDGING_NODES = 300000
};

struct mistake_practice {
    struct practice base;
    const struct game *only; /* whose mistakes are posed, or NULL for any */
    struct mistake mistake;  /* on the board */
};

/* Choosing a mistake */

static bool is_wanted(const struct mistake *mistake, const struct game *only)
{
    return !only || mistake->game == only;
}

static int count_unsolved(const struct career *career, const struct game *only)
{
    int count = 0;
    for (size_t i = 0; i < career->mistake_count; i++)
        count += is_wanted(&career->mistakes[i], only) && !career->mistakes[i].solved;
    return count;
}

/* It goes from the latest to the earliest, and round again. The solved ones come only when no other
 * is left. */
static const struct mistake *next_mistake(const struct career *career, const struct game *only,
                                          const struct mistake *current)
{
    const size_t count = career->mistake_count;
    const bool all_solved = count_unsolved(career, only) == 0;
    size_t start = 0;
    for (size_t i = 0; current && i < count; i++)
        if (mistakes_share_position(&career->mistakes[i], current))
            start = i;
    for (size_t back = 1; back <= count; back++) {
        const struct mistake *mistake = &career->mistakes[(start + count - back) % count];
        if (is_wanted(mistake, only) && (all_solved || !mistake->solved))
            return mistake;
    }
    return NULL;
}

bool repl_pose_mistake(struct repl *repl, const struct game *game, struct error *error)
{
    const struct mistake_practice *open = practice_current(repl, &own_mistake_kind);
    const struct game *only = open && !game ? open->only : game;
    career_refresh(&repl->midend.career);
    const struct mistake *mistake =
        next_mistake(&repl->midend.career, only, open ? &open->mistake : NULL);
    if (!mistake)
        return error_set(error, "no-game",
                         "No mistake of yours%s%s is known. `review` finds them in a game against "
                         "the computer.",
                         only ? " in " : "", only ? only->name : "");
    struct mistake_practice *state = practice_new(repl, &own_mistake_kind, sizeof *state);
    state->only = only;
    state->mistake = *mistake;
    const bool is_first = !open;
    practice_enter(&state->base);
    return practice_start(&state->base, is_first, error);
}

/* Posing it and answering moves */

static bool pose(struct practice *practice, struct error *error)
{
    (void)error;
    const struct mistake *mistake = &((struct mistake_practice *)practice)->mistake;
    practice_set_board(practice, mistake->game, &mistake->position, mistake->position.turn);
    screen_caption(practice->screen, STYLE_STRONG,
                   "In your game you played %s here. Find a better move for %s.",
                   move_name(mistake->game, mistake->played).text, side_title(practice->side));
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

static bool finish(struct mistake_practice *state, struct move move, struct error *error)
{
    struct repl *repl = state->base.repl;
    if (!session_play(repl->midend.board, move, error))
        return false;
    state->base.finished = true;
    if (!state->base.helped)
        career_solve_mistake(&repl->midend.career, &state->mistake);
    const int left = count_unsolved(&repl->midend.career, state->only);
    if (left == 0)
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "You have put them all right. `resume` returns to your game.");
    else
        screen_caption(&repl->screen, STYLE_PLAIN, "%s`puzzle` gives the next.",
                       state->base.helped && !state->mistake.solved ? "This one will come again. "
                                                                    : "");
    return true;
}

/* The review's word holds for its own two moves, whatever a new search makes of them. */
static bool take_move(struct practice *practice, struct move move, struct error *error)
{
    struct mistake_practice *state = (struct mistake_practice *)practice;
    const struct mistake *mistake = &state->mistake;
    struct judgement judgement = {.verdict = VERDICT_GOOD};
    if (!move_equal(move, mistake->better) && !judge(practice->repl, move, &judgement, error))
        return false;
    const struct move_name name = move_name(mistake->game, move);
    const bool repeated = move_equal(move, mistake->played);
    if (!repeated && judgement.verdict == VERDICT_GOOD) {
        screen_caption(practice->screen, STYLE_GOOD, "%s is a good move.", name.text);
        return finish(state, move, error);
    }
    practice->helped = true;
    const struct sentence objection = judgement_objection(mistake->game, &judgement);
    screen_caption(practice->screen, STYLE_BAD, "%s is %s.%s%s", name.text,
                   repeated ? "what you played" : "not good enough",
                   sentence_is_empty(&objection) ? "" : " ", objection.text);
    screen_caption(practice->screen, STYLE_PLAIN, "Try again, or type `hint`.");
    return true;
}

static bool find_play(struct practice *practice, struct proof_line *play, struct error *error)
{
    (void)error;
    play->length = 1;
    play->moves[0] = ((struct mistake_practice *)practice)->mistake.better;
    return true;
}

static void give_idea(struct practice *practice, const struct proof_line *play)
{
    (void)play;
    const enum mistake_kind kind = ((struct mistake_practice *)practice)->mistake.kind;
    screen_caption(practice->screen, STYLE_PLAIN, "Hint: your mistake was %s. %s",
                   mistake_kind_phrase(kind), mistake_kind_advice(kind));
}

/* Taking the answer back poses the position again. */
static bool run_undo(const struct call *call)
{
    if (call->board->cursor->ply == 1)
        return practice_retry(call);
    call->screen->board_due = true;
    return session_undo(call->board, call->error);
}

static bool run_solution(const struct call *call)
{
    struct mistake_practice *state = call->repl->activity_state;
    const struct mistake *mistake = &state->mistake;
    struct judgement judgement;
    if ((state->base.finished && !practice_retry(call)) ||
        !judge(call->repl, mistake->played, &judgement, call->error))
        return false;
    if (judgement.verdict != VERDICT_GOOD &&
        move_equal(judgement.better.best.moves[0], mistake->better))
        screen_caption(call->screen, STYLE_PLAIN, "%s",
                       judgement_remedy(mistake->game, &judgement).text);
    else
        screen_caption(call->screen, STYLE_PLAIN, "Better was %s.",
                       move_name(mistake->game, mistake->better).text);
    state->base.helped = true;
    return finish(state, mistake->better, call->error);
}

/* The kind's table */

static const struct prompt_command own_commands[] = {
    {.name = "hint",
     .help = "Gives the kind of mistake, and then the piece.",
     .run = practice_hint},
    {.name = "undo", .help = "Takes back a move.", .run = run_undo},
    {.name = "retry", .help = "Poses the position again.", .run = practice_retry},
    {.name = "solution", .help = "Gives up, and shows the better move.", .run = run_solution},
    {.name = "resume", .help = "Leaves the puzzles, for your game.", .run = practice_resume},
    PRACTICE_REFUSALS,
    {0},
};

static void describe(struct practice *practice, struct scene *scene)
{
    const struct mistake_practice *state = (const struct mistake_practice *)practice;
    practice_mark_player(practice, scene_add_row(scene, "From your game"));
    scene_add_row(scene, "Better than %s",
                  move_name(state->mistake.game, state->mistake.played).text);
    scene_add_row(scene, "%d to put right",
                  count_unsolved(&practice->repl->midend.career, state->only));
}

const struct practice_kind own_mistake_kind = {
    .commands = {"Puzzle", own_commands},
    .invitation = PUZZLE_INVITATION,
    .pose = pose,
    .take_move = take_move,
    .describe = describe,
    .hints = {HINT_IDEA, HINT_PIECE},
    .find_play = find_play,
    .give_idea = give_idea,
    .before_piece = "Hint: move the piece on ",
    .after_piece = ".",
    .coach_helps = true,
};
