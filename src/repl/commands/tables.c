#include "repl/commands/tables.h"

#include "base/machine.h"
#include "base/memory.h"
#include "base/words.h"
#include "repl/display.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

struct larger_tables {
    const struct game *game;

    struct table_need need; /* the last; `tables` alone builds for it */
    struct position asked;
    bool answered;           /* from the values alone */
    uint64_t analysis_heard; /* the sizes that live analysis has been offered */

    int priced; /* the pieces whose cost is known, or 0; to find it takes a pass over the files */
    struct sentence price;

    struct table_build *build; /* or NULL */
    int building;              /* its pieces */
    enum build_stage stage;    /* as far as the player has been told */
};

/* The board's game has tables, and only one game has. */
static struct larger_tables *state_of(struct repl *repl)
{
    if (!repl->tables) {
        repl->tables = xcalloc(1, sizeof *repl->tables);
        repl->tables->game = session_game(repl->midend.board);
    }
    return repl->tables;
}

static int pieces_known(struct repl *repl, const struct game *game)
{
    struct endgames *tables = midend_tables(&repl->midend, game);
    endgames_wait(tables);
    return endgames_pieces(tables);
}

static void end_build(struct larger_tables *state)
{
    table_build_free(state->build);
    state->build = NULL;
    state->priced = 0;
}

void tables_close(struct repl *repl)
{
    if (repl->tables)
        end_build(repl->tables);
    free(repl->tables);
    repl->tables = NULL;
}

/* The offer */

static bool estimate(const struct game *game, int pieces, bool values_only,
                     struct table_estimate *cost, struct error *error)
{
    const struct table_job job = {
        .pieces = pieces, .threads = machine_cores(), .values_only = values_only};
    return game->endgames->estimate(game, &job, cost, error);
}

/* The time is that until the answer, and the room that of the whole build. */
static struct sentence name_price(const struct game *game, int pieces)
{
    struct sentence words = {""};
    struct table_estimate values;
    struct table_estimate whole;
    struct error error;
    if (!estimate(game, pieces, true, &values, &error) ||
        !estimate(game, pieces, false, &whole, &error))
        sentence_add(&words, "But %s.", error.message);
    else
        sentence_add(
            &words, "`tables` builds them while you go on: about %s, %s of memory and %s of disk.",
            words_duration_name(fmax(1, (values.seconds > 0 ? values : whole).seconds)).text,
            words_bytes_name(whole.memory).text, words_bytes_name(whole.disk).text);
    return words;
}

static const char *price_of(struct larger_tables *state, int pieces)
{
    if (state->priced != pieces)
        state->price = name_price(state->game, pieces);
    state->priced = pieces;
    return state->price.text;
}

int tables_wanted(struct repl *repl)
{
    const struct game *game = session_game(repl->midend.board);
    const int pieces = endgames_needed(game, session_position(repl->midend.board));
    return pieces > 0 && pieces > pieces_known(repl, game) ? pieces : 0;
}

static void say(struct screen *screen, enum style style, const char *text)
{
    (screen->board_due ? screen_caption : screen_reply)(screen, style, "%s", text);
}

void tables_offer(struct repl *repl, struct table_need need)
{
    if (repl_is_script(repl) || need.pieces == 0 ||
        need.pieces <= pieces_known(repl, session_game(repl->midend.board)))
        return;
    struct larger_tables *state = state_of(repl);
    struct sentence words = {""};
    state->need = need;
    state->asked = *session_position(repl->midend.board);
    state->answered = false;
    if (state->build && state->building >= need.pieces)
        sentence_add(&words, "The tables that are being built will %s.", need.gain);
    else
        sentence_add(&words, "The %d-piece tables would %s. %s", need.pieces, need.gain,
                     price_of(state, need.pieces));
    say(&repl->screen, STYLE_PLAIN, words.text);
}

/* Once for each size, since the position changes with every step. */
static void offer_to_analysis(struct repl *repl)
{
    if (!repl->analysis.on || repl->midend.board != &repl->midend.game)
        return;
    const int pieces = tables_wanted(repl);
    if (pieces == 0 || bits_has(state_of(repl)->analysis_heard, pieces))
        return;
    repl->tables->analysis_heard |= bit(pieces);
    if (repl->tables->need.pieces != pieces)
        tables_offer(repl, (struct table_need){pieces, "make the analysis exact", NULL});
}

/* The build */

static void take_up_tables(struct repl *repl, enum build_stage stage)
{
    struct larger_tables *state = repl->tables;
    midend_renew_tables(&repl->midend);
    repl->analysis.told = 0;
    if (state->stage == BUILD_VALUES)
        screen_reply(&repl->screen, STYLE_GOOD, "The %d-piece tables are ready.%s", state->building,
                     stage == BUILD_LENGTHS ? " The lengths of wins follow." : "");
    state->stage = stage;
    state->priced = 0;
    if (state->need.pieces > state->building)
        return;
    const bool waits = state->need.answer && session_game(repl->midend.board) == state->game &&
                       state->need.answer(repl, &state->asked, state->answered);
    state->answered = true;
    if (!waits || stage == BUILD_DONE)
        state->need = (struct table_need){0};
}

static bool tick(struct repl *repl)
{
    offer_to_analysis(repl);
    struct larger_tables *state = repl->tables;
    if (!state || !state->build)
        return false;
    const struct build_status status = table_build_status(state->build);
    if (status.stage != state->stage)
        take_up_tables(repl, status.stage);
    if (status.error)
        screen_reply(&repl->screen, STYLE_WARNING,
                     "The tables could not be finished: %s. `tables %d` goes on from there.",
                     status.error->message, state->building);
    if (status.error || status.stage == BUILD_DONE)
        end_build(state);
    return true;
}

static struct word name_progress(const struct larger_tables *state)
{
    const struct build_status status = table_build_status(state->build);
    struct word words;
    snprintf(words.text, sizeof words.text, "%d-piece %s: %d%%", state->building,
             status.stage == BUILD_VALUES ? "tables" : "lengths",
             status.stage == BUILD_DONE ? 100 : (int)(100 * status.fraction));
    return words;
}

static void describe(const struct repl *repl, struct scene *scene)
{
    if (repl->tables && repl->tables->build)
        scene_add_row(scene, "%s", name_progress(repl->tables).text);
}

const struct task tables_task = {.tick = tick, .describe = describe};

/* The command `tables` */

static bool begin_build(const struct call *call, int pieces)
{
    struct larger_tables *state = state_of(call->repl);
    if (state->build && state->building >= pieces) {
        screen_reply(call->screen, STYLE_PLAIN, "Building the %s. `tables stop` stops it.",
                     name_progress(state).text);
        return true;
    }
    struct table_estimate cost;
    struct error cause;
    const bool known = pieces <= pieces_known(call->repl, state->game);
    if (!estimate(state->game, pieces, false, &cost, &cause))
        return error_set(call->error, cause.code, "They cannot be built: %s.", cause.message);
    if (cost.seconds == 0 && known) {
        screen_reply(call->screen, STYLE_PLAIN, "The %d-piece tables are ready.", pieces);
        return true;
    }
    end_build(state);
    state->build = table_build_start(state->game, pieces, call->error);
    state->building = pieces;
    state->stage = BUILD_VALUES;
    if (state->build)
        screen_reply(call->screen, STYLE_PLAIN,
                     "Building the %d-piece tables while you go on. `tables stop` or leaving "
                     "keeps what is finished.",
                     pieces);
    return state->build != NULL;
}

/* Says what there is, and offers to finish it or to build the next size. */
static void tell_tables(const struct call *call)
{
    struct larger_tables *state = state_of(call->repl);
    const int pieces = pieces_known(call->repl, state->game);
    struct table_estimate rest;
    const bool unfinished =
        estimate(state->game, pieces, false, &rest, &(struct error){0}) && rest.seconds > 0;
    screen_reply(call->screen, STYLE_PLAIN, "Every ending of up to %d pieces is known.", pieces);
    if (unfinished) {
        state->need = (struct table_need){.pieces = pieces};
        screen_reply(call->screen, STYLE_PLAIN, "Some lengths of wins are still missing. %s",
                     price_of(state, pieces));
    } else if (pieces < state->game->endgames->max_pieces) {
        tables_offer(call->repl, (struct table_need){pieces + 1, "add to that", NULL});
    }
}

static bool stop_build(const struct call *call)
{
    struct larger_tables *state = call->repl->tables;
    if (!state || !state->build)
        return error_set(call->error, "usage", "No tables are being built.");
    end_build(state);
    midend_renew_tables(call->midend);
    screen_reply(call->screen, STYLE_PLAIN, "Stopped. `tables %d` goes on from there.",
                 state->building);
    return true;
}

static bool run_tables(const struct call *call)
{
    const struct game *game = session_game(call->board);
    const struct larger_tables *state = call->repl->tables;
    if (repl_is_script(call->repl))
        return error_set(call->error, "usage",
                         "A script does not wait for tables. Run `backrank endgames build` first.");
    if (call->count > 0 && strcasecmp(call->words[0], "stop") == 0)
        return stop_build(call);
    int pieces = !state ? 0 : state->need.pieces;
    if (state && state->build && state->building > pieces)
        pieces = state->building;
    if (call->count == 0 && pieces > 0)
        return begin_build(call, pieces);
    if (!call_expect_game(call))
        return false;
    if (!game->endgames)
        return error_set(call->error, "usage", "%s has no endgame tables.", game->title);
    if (call->count == 0) {
        tell_tables(call);
        return true;
    }
    const struct game_endgames *sizes = game->endgames;
    if (!words_int(call->words[0], 2, sizes->max_pieces, &pieces, call->error))
        return error_set(call->error, "usage", "Type `tables`, `tables stop`, or %d to %d pieces.",
                         sizes->default_pieces + 1, sizes->max_pieces);
    return begin_build(call, pieces);
}

static const struct prompt_command rows[] = {
    {.name = "tables",
     .operands = "[PIECES|stop]",
     .most = 1,
     .help = "Builds the endgame tables that were offered, or those of so many pieces, while you "
             "go on. With no offer, it says what there is. `tables stop` keeps what is finished.",
     .choices = "stop",
     .run = run_tables},
    {0},
};

const struct command_group tables_commands = {"Explore", rows};
