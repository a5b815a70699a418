/* Trying one's mistakes again: those of a review as it is made, and later as puzzles. Such a
 * position seldom has a goal that can be proven, so the coach judges one move. */
#include "base/machine.h"
#include "coach/summary.h"
#include "repl/activities/practice.h"
#include "repl/display.h"
#include "repl/play.h"
#include "view/scoresheet.h"

#include <math.h>

/* ---- One mistake ---- */

enum {
    JUDGING_NODES = 300000
};

struct mistake_practice {
    struct practice base;
    const struct game *only; /* whose mistakes are posed, or NULL for any */
    struct mistake mistake;  /* on the board */
    bool own;                /* it is the player's, and not a friend's or a stranger's */
};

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

/* Plays a good move, which finishes the exercise, and says what is wrong with any other. The
 * review's word holds for its own two moves, whatever a new search makes of them. */
static bool take_answer(struct mistake_practice *state, struct move move, struct error *error)
{
    struct practice *practice = &state->base;
    const struct mistake *mistake = &state->mistake;
    struct judgement judgement = {.verdict = VERDICT_GOOD};
    if (!move_equal(move, mistake->better) && !judge(practice->repl, move, &judgement, error))
        return false;
    const struct move_name name = move_name(mistake->game, move);
    const bool repeated = move_equal(move, mistake->played);
    if (!repeated && judgement.verdict == VERDICT_GOOD) {
        screen_caption(practice->screen, STYLE_GOOD, "%s is a good move.", name.text);
        practice->finished = session_play(practice->board, move, error);
        return practice->finished;
    }
    practice->helped = true;
    const struct sentence objection = judgement_objection(mistake->game, &judgement);
    screen_caption(practice->screen, STYLE_BAD, "%s is %s.%s%s", name.text,
                   !repeated    ? "not good enough"
                   : state->own ? "what you played"
                                : "what was played",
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
    const struct mistake_practice *state = (const struct mistake_practice *)practice;
    const enum mistake_kind kind = state->mistake.kind;
    screen_caption(practice->screen, STYLE_PLAIN, "Hint: %s mistake was %s. %s",
                   state->own ? "your" : "the", mistake_kind_phrase(kind),
                   mistake_kind_advice(kind));
}

/* ---- `puzzle mine` ---- */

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
    state->own = true;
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

static void finish(struct mistake_practice *state)
{
    struct repl *repl = state->base.repl;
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
}

static bool take_move(struct practice *practice, struct move move, struct error *error)
{
    if (!take_answer((struct mistake_practice *)practice, move, error))
        return false;
    if (practice->finished)
        finish((struct mistake_practice *)practice);
    return true;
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
    if (!session_play(state->base.board, mistake->better, call->error))
        return false;
    finish(state);
    return true;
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

/* ---- A review on the board ---- */

/* Each moment has three stages. The board is a copy of the game, so the player can look around. */

#define SLOWEST_MOVE_SECONDS 1.2
#define FASTEST_MOVE_SECONDS 0.6
#define LINE_SECONDS 9.0 /* in which a line is played out, where those allow */

enum stage {
    STAGE_TRY,
    STAGE_PUNISHMENT,
    STAGE_BETTER
};

struct moment {
    int ply;
    enum verdict verdict;
    struct mistake mistake;
    struct review_moment lines;
    struct sentence remedy;
};

struct review_practice {
    struct mistake_practice trial;
    struct record game; /* the line that was reviewed, with the review's notes */
    struct moment moments[WORST_MOMENTS];
    int count;
    int index; /* of the one on the board */
    enum stage stage;
    struct node *last; /* of the line that the stage shows; NULL while the player tries */
    bool playing;      /* that line goes on by itself */
    double due;        /* when it next does, by `machine_seconds` */
};

static const struct moment *current_moment(const struct review_practice *state)
{
    return &state->moments[state->index];
}

/* Sets the board up as it was before the moment's move. */
static bool set_stage(struct review_practice *state, enum stage stage, struct error *error)
{
    struct practice *practice = &state->trial.base;
    const struct moment *moment = current_moment(state);
    struct record copy = {0};
    if (!record_copy(&copy, &state->game, error))
        return false;
    struct session board;
    session_adopt(&board, copy);
    session_visit(&board, board.nodes[moment->ply - 1]);
    practice_adopt_board(practice, &board, moment->mistake.position.turn);
    practice->finished = stage != STAGE_TRY;
    state->trial.mistake = moment->mistake;
    state->stage = stage;
    state->last = NULL;
    state->playing = false;
    return true;
}

static bool is_at_moment(const struct practice *practice)
{
    const struct review_practice *state = (const struct review_practice *)practice;
    return position_equal(session_position(practice->board), &state->trial.mistake.position);
}

static const char *mover_name(const struct review_practice *state)
{
    return state->trial.own ? "you" : side_title(state->trial.base.side);
}

static bool pose_moment(struct practice *practice, struct error *error)
{
    struct review_practice *state = (struct review_practice *)practice;
    const struct moment *moment = current_moment(state);
    if (!set_stage(state, STAGE_TRY, error))
        return false;
    const struct record *record = &practice->board->record;
    practice->screen->pieces_due = true;
    screen_caption(practice->screen, STYLE_STRONG,
                   "At move %d %s played %s, a%s %s. Find a better move.",
                   scoresheet_half(record, moment->ply) / 2 + 1, mover_name(state),
                   move_name(record->game, moment->mistake.played).text,
                   moment->verdict == VERDICT_INACCURACY ? "n" : "", verdict_name(moment->verdict));
    screen_caption(practice->screen, STYLE_PLAIN,
                   "Or: `hint`, `solution`, `skip`, `review all`, or `resume` for the game.");
    return true;
}

static bool take_try(struct practice *practice, struct move move, struct error *error)
{
    struct review_practice *state = (struct review_practice *)practice;
    if (!is_at_moment(practice))
        return narrate_move(practice->repl, move, false, error);
    if (!take_answer(&state->trial, move, error))
        return false;
    if (!practice->finished)
        return true;
    if (!practice->helped && state->trial.own && current_moment(state)->verdict >= VERDICT_MISTAKE)
        career_solve_mistake(&practice->repl->midend.career, &state->trial.mistake);
    screen_caption(practice->screen, STYLE_PLAIN, "`continue` shows what %s leads to.",
                   move_name(state->game.game, state->trial.mistake.played).text);
    return true;
}

/* Playing a line out: by itself in the fixed display, and elsewhere a move for each Enter */

static bool has_move_to_show(const struct review_practice *state)
{
    const struct node *cursor = state->trial.base.board->cursor;
    return state->last && cursor->ply < state->last->ply &&
           node_at(state->last, cursor->ply) == cursor;
}

static void show_next_move(struct review_practice *state)
{
    struct practice *practice = &state->trial.base;
    struct session *board = practice->board;
    const struct moment *moment = current_moment(state);
    const struct position before = *session_position(board);
    session_visit(board, node_at(state->last, board->cursor->ply + 1));
    practice->screen->board_due = practice->screen->replay_due = true;
    if (state->stage == STAGE_PUNISHMENT && board->cursor == state->last)
        practice->screen->scene.marks[BOARD_NOTED] = moment->lines.squares;
    const double share = LINE_SECONDS / (state->last->ply - moment->ply + 1);
    state->due = machine_seconds() + fmax(FASTEST_MOVE_SECONDS, fmin(share, SLOWEST_MOVE_SECONDS));
    state->playing = state->playing && has_move_to_show(state);
    if (display_in_use(practice->repl) == DISPLAY_WORDS)
        screen_caption(practice->screen, STYLE_PLAIN, "%s moves %s.", side_title(before.turn),
                       spoken_move(state->game.game, &before, board->cursor->move).text);
    else if (display_in_use(practice->repl) == DISPLAY_SCROLL && board->cursor->ply > moment->ply)
        screen_caption(practice->screen, STYLE_PLAIN, "%s plays %s.", side_title(before.turn),
                       move_name(state->game.game, board->cursor->move).text);
}

static void say_what_follows(const struct review_practice *state)
{
    struct screen *screen = state->trial.base.screen;
    if (has_move_to_show(state) && !state->playing)
        screen_caption(screen, STYLE_PLAIN, "Enter plays the next move, and `skip` goes on.");
    else
        screen_caption(screen, STYLE_PLAIN, "`continue` %s, and `replay` shows this again.",
                       state->stage == STAGE_PUNISHMENT  ? "shows the better move"
                       : state->index + 1 < state->count ? "goes to the next moment"
                                                         : "ends the review");
}

static bool play_out(struct review_practice *state, enum stage stage, struct error *error)
{
    struct practice *practice = &state->trial.base;
    const struct moment *moment = current_moment(state);
    const bool punishes = stage == STAGE_PUNISHMENT;
    const struct search_line *line = punishes ? &moment->lines.punishment : &moment->lines.better;
    if (!set_stage(state, stage, error))
        return false;
    struct session *board = practice->board;
    if (punishes && !session_play(board, moment->mistake.played, error))
        return false;
    for (int i = 0; i < line->length && !session_is_over(board); i++)
        if (!session_play(board, line->moves[i], error))
            return false;
    state->last = board->cursor;
    state->playing = display_in_use(practice->repl) == DISPLAY_FIXED;
    session_visit(board, board->nodes[moment->ply - 1]);
    if (punishes)
        screen_caption(practice->screen, STYLE_BAD, "In the game %s played %s. %s",
                       mover_name(state), move_name(state->game.game, moment->mistake.played).text,
                       moment->lines.cost.text);
    else
        screen_caption(practice->screen, STYLE_GOOD, "%s", moment->remedy.text);
    show_next_move(state);
    say_what_follows(state);
    return true;
}

static const struct practice_kind review_kind;

static bool tick_line(struct repl *repl)
{
    struct review_practice *state = practice_current(repl, &review_kind);
    if (!state || !state->playing)
        return false;
    if (machine_seconds() >= state->due && repl->drawing.hops_left == 0)
        show_next_move(state);
    return true;
}

/* Whatever the player does, the board is then theirs. */
static void stop_line(struct repl *repl)
{
    struct review_practice *state = practice_current(repl, &review_kind);
    if (state)
        state->playing = false;
}

const struct task review_task = {.tick = tick_line, .pause = stop_line};

/* Its commands */

static void offer_more(struct repl *repl, const char *first)
{
    screen_caption(&repl->screen, STYLE_PLAIN, "%s`review all` has every fault%s.", first,
                   session_is_over(&repl->midend.game) ? ", and `new` plays again" : "");
}

static bool run_skip(const struct call *call)
{
    struct review_practice *state = call->repl->activity_state;
    if (state->stage == STAGE_PUNISHMENT)
        return play_out(state, STAGE_BETTER, call->error);
    if (state->index + 1 < state->count) {
        state->index++;
        state->trial.base.helped = false;
        return pose_moment(&state->trial.base, call->error);
    }
    repl_return_to_play(call->repl);
    screen_caption(call->screen, STYLE_STRONG, "That ends the review. The game keeps its notes.");
    offer_more(call->repl, "`mistake` steps through them. ");
    return true;
}

static bool run_punishment(const struct call *call)
{
    struct review_practice *state = call->repl->activity_state;
    state->trial.base.helped = true;
    return play_out(state, STAGE_PUNISHMENT, call->error);
}

static bool run_continue(const struct call *call)
{
    struct review_practice *state = call->repl->activity_state;
    if (state->stage == STAGE_TRY)
        return state->trial.base.finished ? run_punishment(call) : practice_retry(call);
    if (display_in_use(call->repl) == DISPLAY_FIXED || !has_move_to_show(state))
        return run_skip(call);
    show_next_move(state);
    if (!has_move_to_show(state))
        say_what_follows(state);
    return true;
}

static bool run_replay(const struct call *call)
{
    struct review_practice *state = call->repl->activity_state;
    return state->stage == STAGE_TRY ? practice_retry(call)
                                     : play_out(state, state->stage, call->error);
}

static bool run_hint(const struct call *call)
{
    return is_at_moment(call->repl->activity_state) ? practice_hint(call)
                                                    : play_hint(call->repl, call->error);
}

static const struct prompt_command review_rows[] = {
    {.name = "hint", .help = "Gives the kind of mistake, the piece and the move.", .run = run_hint},
    {.name = "solution",
     .help = "Gives up, and shows what the move cost and what was better.",
     .run = run_punishment},
    {.name = "continue", .help = "Goes on, as Enter does.", .run = run_continue},
    {.name = "skip", .help = "Leaves this moment or this line out.", .run = run_skip},
    {.name = "replay", .help = "Plays the line out again.", .run = run_replay},
    {.name = "retry", .alias = "undo", .help = "Poses the moment again.", .run = practice_retry},
    {.name = "resume", .help = "Leaves the review, for the game.", .run = practice_resume},
    {0},
};

static void describe_moment(struct practice *practice, struct scene *scene)
{
    const struct review_practice *state = (const struct review_practice *)practice;
    practice_mark_player(practice,
                         scene_add_row(scene, "Moment %d of %d", state->index + 1, state->count));
    scene->buttons =
        practice->finished ? "continue|replay|retry|resume" : "hint|solution|skip|resume";
}

static void clear_game(struct practice *practice)
{
    record_free(&((struct review_practice *)practice)->game);
}

static const struct practice_kind review_kind = {
    .commands = {"Review", review_rows},
    .enter = "continue",
    .outlasts = "board|moves|flip|highlight|display|pieces|numbers|mouse|first|back|next|last|goto|"
                "mainline|explain|analyze|analysis|solve|tables|tips|rules|stats|help",
    .pose = pose_moment,
    .take_move = take_try,
    .describe = describe_moment,
    .clear = clear_game,
    .hints = {HINT_IDEA, HINT_PIECE, HINT_MOVE},
    .find_play = find_play,
    .give_idea = give_idea,
    .before_piece = "Hint: move the piece on ",
    .after_piece = ".",
    .coach_helps = true,
};

static void gather_moment(struct moment *moment, const struct review *review, int ply)
{
    const struct judgement *judgement = review_at(review, ply);
    *moment = (struct moment){.ply = ply,
                              .verdict = judgement->verdict,
                              .lines = review_moment(review, ply),
                              .remedy = judgement_remedy(review->line->game, judgement)};
    mistake_from_review(review, ply, &moment->mistake);
}

bool repl_open_review(struct repl *repl, const struct review *review, struct error *error)
{
    const struct session *game = &repl->midend.game;
    const struct computer computer = document_computer(&game->record);
    const enum result result = game->in_variation ? line_result(review->line) : game->record.result;
    int plies[WORST_MOMENTS];
    const int count = review_worst_moments(review, computer, plies);
    screen_caption(&repl->screen, STYLE_PLAIN, "%s", review_verdict(review, result, computer).text);
    if (count == 0) {
        offer_more(repl, "There is no moment to try again. ");
        return true;
    }
    struct review_practice *state = practice_new(repl, &review_kind, sizeof *state);
    state->trial.own = computer.plays;
    for (; state->count < count; state->count++)
        gather_moment(&state->moments[state->count], review, plies[state->count]);
    if (!record_from_line(&state->game, review->line, error) ||
        !review_annotate(review, &state->game, error)) {
        practice_free(state);
        return false;
    }
    practice_enter(&state->trial.base);
    return practice_start(&state->trial.base, false, error);
}
