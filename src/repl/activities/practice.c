#include "repl/activities/practice.h"

#include "base/memory.h"
#include "repl/play.h"
#include "repl/welcome.h"

#include <assert.h>
#include <stdlib.h>

/* The activity */

static bool take_move(struct repl *repl, struct move move, struct error *error)
{
    struct practice *practice = repl->activity_state;
    return practice->finished ? narrate_move(repl, move, false, error)
                              : practice->kind->take_move(practice, move, error);
}

static void describe(const struct repl *repl, struct scene *scene)
{
    struct practice *practice = repl->activity_state;
    scene->buttons = "hint|solution|resume";
    practice->kind->describe(practice, scene);
}

void *practice_new(struct repl *repl, const struct practice_kind *kind, size_t size)
{
    assert(size >= sizeof(struct practice));
    struct practice *practice = xcalloc(1, size);
    practice->kind = kind;
    practice->activity = (struct activity){.take_move = take_move,
                                           .describe = describe,
                                           .commands = &kind->commands,
                                           .enter = kind->enter,
                                           .outlasts = kind->outlasts,
                                           .leave = practice_free};
    practice->repl = repl;
    practice->screen = &repl->screen;
    return practice;
}

void practice_free(void *state)
{
    struct practice *practice = state;
    if (practice->kind->clear)
        practice->kind->clear(practice);
    free(practice);
}

void practice_enter(struct practice *practice)
{
    repl_enter(practice->repl, &practice->activity, practice);
}

void *practice_current(const struct repl *repl, const struct practice_kind *kind)
{
    return repl->activity->commands == &kind->commands ? repl->activity_state : NULL;
}

bool practice_start(struct practice *practice, bool invites, struct error *error)
{
    assert(practice->repl->activity_state == practice);
    if (!practice->kind->pose(practice, error)) {
        repl_return_to_play(practice->repl);
        return false;
    }
    if (invites && !repl_is_script(practice->repl))
        screen_caption(practice->screen, STYLE_PLAIN, "%s", practice->kind->invitation);
    return true;
}

/* The board, and what every kind needs around it */

void practice_adopt_board(struct practice *practice, struct session *board, enum side side)
{
    struct midend *midend = &practice->repl->midend;
    board->bottom = side;
    midend_set_game_aside(midend, board);
    practice->board = midend->board;
    practice->screen->board_new = true;
    practice->side = side;
    practice->finished = practice->unproven = false;
}

void practice_set_board(struct practice *practice, const struct game *game,
                        const struct position *position, enum side side)
{
    struct settings settings = practice->repl->midend.settings;
    settings.friend = true; /* the activity answers the moves, where a game's computer would */
    settings.side = (int)side;
    struct session board;
    session_begin(&board, game, position, &settings);
    practice_adopt_board(practice, &board, side);
}

bool practice_is_players_turn(const struct practice *practice)
{
    return session_position(practice->board)->turn == practice->side;
}

struct analyst *practice_analyst(const struct practice *practice, uint64_t nodes,
                                 struct error *error)
{
    struct analyst_limits limits = analyst_repeatable_limits();
    limits.proof_nodes = nodes;
    limits.proof_seconds = 1; /* with any larger tables */
    return midend_analyst(&practice->repl->midend, session_game(practice->board), limits, error);
}

void practice_warn(struct practice *practice, struct error *unsaved)
{
    if (unsaved->code)
        storage_warn(practice->repl, unsaved);
    unsaved->code = NULL;
}

void practice_mark_player(const struct practice *practice, struct panel_row *row)
{
    row->has_side = true;
    row->side = practice->side;
}

/* Hints */

void practice_offer_move(struct practice *practice, struct move move)
{
    struct sentence words = {""};
    sentence_add(&words, "%s `%s`.", practice->unproven ? "Try" : "Play",
                 move_name(session_game(practice->board), move).text);
    play_offer_move(practice->repl, move, words.text);
}

static enum hint_step take_hint_step(struct practice *practice)
{
    const struct position *position = session_position(practice->board);
    if (!position_equal(&practice->hinted, position))
        practice->hints = 0;
    practice->hinted = *position;
    practice->helped = true;
    practice->hints += practice->kind->hints[practice->hints] != HINT_NONE;
    assert(practice->hints > 0);
    return practice->kind->hints[practice->hints - 1];
}

bool practice_hint(const struct call *call)
{
    struct practice *practice = call->repl->activity_state;
    const struct practice_kind *kind = practice->kind;
    if (kind->coach_helps &&
        (practice->finished || !practice_is_players_turn(practice) || session_is_over(call->board)))
        return play_hint(call->repl, call->error);
    struct proof_line play;
    if (!kind->find_play(practice, &play, call->error))
        return false;
    assert(play.length > 0);
    const struct move move = play.moves[0];
    const enum hint_step step = take_hint_step(practice);
    if (step == HINT_IDEA) {
        kind->give_idea(practice, &play);
    } else if (step == HINT_PIECE) {
        call->screen->scene.marks[BOARD_NOTED] = bit(move.from);
        screen_caption(call->screen, STYLE_PLAIN, "%s%s%s", kind->before_piece,
                       square_name(session_game(call->board), move.from).text, kind->after_piece);
    } else {
        practice_offer_move(practice, move);
    }
    return true;
}

/* The other commands */

bool practice_retry(const struct call *call)
{
    struct practice *practice = call->repl->activity_state;
    return practice->kind->pose(practice, call->error);
}

bool practice_resume(const struct call *call)
{
    struct repl *repl = call->repl;
    repl_return_to_play(repl);
    if (repl->midend.has_game) {
        screen_caption(&repl->screen, STYLE_PLAIN, "Back to your game.");
        return true;
    }
    repl_resume(repl);
    if (!repl->midend.has_game)
        welcome_ask(repl);
    return !repl->midend.has_game || play_computer_reply(repl, call->error);
}

bool practice_refuse(const struct call *call)
{
    return error_set(call->error, "usage", "`%s` is for games. `resume` returns to yours.",
                     call->command->name);
}
