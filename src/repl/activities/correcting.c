/* Showing a pupil what is wrong with a move. */
#include "base/text.h"
#include "repl/activities/learning.h"

#include <assert.h>
#include <string.h>

void learning_quote(const struct learning *state, const char *text)
{
    const int length = text ? (int)text_trim(text, strlen(text)) : 0;
    if (length > 0)
        screen_caption(&state->repl->screen, STYLE_PLAIN, "%.*s", length, text);
}

/* Two plies at a time, so that the pupil's side is always the one to move. */
static void show_more(struct learning *state)
{
    const int left = state->refutation.length - state->plies_shown;
    state->plies_shown += left > 1 ? 2 : left;
    screen_caption(&state->repl->screen, STYLE_FAINT, "%s",
                   left > 2 ? "Enter or `next` shows more, or type another move."
                            : "Enter or `next` takes it back, to try again.");
}

void learning_step_refutation(struct learning *state)
{
    const struct proof_line *line = &state->refutation;
    const enum side side = state->exercise->puzzle.goal.side;
    const int shown = state->plies_shown;
    assert(shown > 0 && shown < line->length);
    struct sentence words = {""};
    sentence_add(&words, "%s play %s", shown + 1 < line->length ? "If you" : "You",
                 move_name(state->lesson->game, line->moves[shown]).text);
    if (shown + 1 < line->length)
        sentence_add(&words, ", %s answers %s", side_title(side_other(side)),
                     move_name(state->lesson->game, line->moves[shown + 1]).text);
    screen_caption(&state->repl->screen, STYLE_PLAIN, "%s.", words.text);
    show_more(state);
}

void learning_draw_refutation(const struct learning *state, struct scene *scene)
{
    const struct game *game = state->lesson->game;
    scene->position = *session_position(state->board);
    for (int ply = 0; ply < state->plies_shown; ply++) {
        memset(scene->marks, 0, sizeof scene->marks);
        board_mark_played(scene->marks, game, &scene->position, state->refutation.moves[ply]);
        scene->position = game_after(game, &scene->position, state->refutation.moves[ply]);
    }
    scene->status = (struct sentence){""};
    sentence_add(&scene->status, "What %s allows | White %d, Black %d",
                 move_name(game, state->refutation.moves[0]).text,
                 bits_count(scene->position.pieces[SIDE_WHITE]),
                 bits_count(scene->position.pieces[SIDE_BLACK]));
}

void learning_correct(struct learning *state, const struct marking *marking)
{
    screen_caption(&state->repl->screen, STYLE_BAD, "%s", marking->words.text);
    learning_quote(state, marking->objection);
    state->refutation = marking->refutation;
    if (state->refutation.length > 1)
        show_more(state);
    else
        screen_caption(&state->repl->screen, STYLE_FAINT,
                       "Try again. Enter repeats the task, and `hint` helps.");
}
