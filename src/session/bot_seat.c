/* A bot in the computer's seat. Only the command line brings one in: a record holds its name, and
 * never its command. */
#include "arena/entrant.h"
#include "base/memory.h"
#include "session/background.h"
#include "session/midend.h"

#include <assert.h>
#include <stdlib.h>

struct bot_seat {
    struct bot *bot;
    char name[BOT_NAME_SIZE + sizeof SESSION_BOT_MARK];
    bool knows_game; /* it has been made ready for the game in play */
};

static void free_seat(struct bot_seat *seat)
{
    if (seat)
        bot_free(seat->bot);
    free(seat);
}

static bool make_ready(struct midend *midend, struct bot_seat *seat, struct error *error)
{
    if (!seat->knows_game || !bot_is_running(seat->bot))
        seat->knows_game = bot_new_game(seat->bot, &midend->game.line,
                                        random_below(&midend->random, INT32_MAX), error);
    return seat->knows_game;
}

bool midend_seat_bot(struct midend *midend, const struct entrant *entrant, struct error *error)
{
    assert(midend->has_game && !midend->bot);
    const struct bot_setup setup = {.timeout = BOT_USUAL_TIMEOUT, .stop = midend->stop};
    struct bot_seat *seat = xcalloc(1, sizeof *seat);
    if (!seat)
        return out_of_memory();
    seat->bot = entrant_new_bot(entrant, setup);
    if (!seat->bot || !(make_ready(midend, seat, error) || entrant_blame(entrant, error))) {
        free_seat(seat);
        return false;
    }
    const char *name = bot_name(seat->bot);
    snprintf(seat->name, sizeof seat->name, "%s" SESSION_BOT_MARK, *name ? name : "Nameless");
    midend->bot = seat;
    return session_set_bot(&midend->game, seat->name);
}

void midend_dismiss_bot(struct midend *midend)
{
    midend->game.bot = NULL;
    free_seat(midend->bot);
    midend->bot = NULL;
}

bool midend_bring_bot(struct midend *midend, struct session *session)
{
    session->bot = NULL;
    if (!midend->bot)
        return true;
    midend->bot->knows_game = false;
    return session_set_bot(session, midend->bot->name);
}

struct question {
    struct bot *bot;
    const struct line *line;
    struct move_limits limits;
    struct move *move;
    struct error *error;
    bool answered;
};

static void put_question(void *context)
{
    struct question *question = context;
    question->answered =
        bot_move(question->bot, question->line, &question->limits, question->move, question->error);
}

bool midend_ask_bot(struct midend *midend, const struct waiting *waiting,
                    struct search_line *choice, struct error *error)
{
    struct bot_seat *seat = midend->bot;
    assert(seat && midend->board == &midend->game);
    const struct game_clock clock = midend->game.clock; /* the game's own runs on meanwhile */
    struct question question = {
        .bot = seat->bot, .line = &midend->game.line, .move = choice->moves, .error = error};
    if (clock.running)
        question.limits.clocks = clock.left;
    else
        question.limits.seconds = midend->settings.seconds;
    *choice = (struct search_line){.length = 1};
    if (make_ready(midend, seat, error))
        background_await(put_question, &question, waiting);
    return question.answered || entrant_blame(&(struct entrant){.name = seat->name}, error);
}

struct bot *midend_bot(const struct midend *midend)
{
    return midend->bot ? midend->bot->bot : NULL;
}
