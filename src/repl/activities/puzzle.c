/* The puzzle activity: its table, its own commands, and the command that opens it. */
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "repl/activities/guest.h"
#include "repl/activities/puzzling.h"
#include "repl/advice.h"
#include "repl/arguments.h"
#include "repl/command.h"
#include "repl/display.h"
#include "repl/games.h"
#include "repl/mending.h"
#include "session/puzzle_listing.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool run_hint(const struct call *call)
{
    struct puzzling *state = call->repl->activity_state;
    const bool solving =
        !state->effort.finished && puzzling_is_players_turn(state) && !session_is_over(call->board);
    return solving ? puzzling_give_hint(state, call->error) : advice_hint(call->repl, call->error);
}

static bool run_undo(const struct call *call)
{
    const struct puzzling *state = call->repl->activity_state;
    if (!state->effort.finished && attempt_moves_made(state->puzzle, &call->board->line) == 0)
        return error_set(call->error, "usage", "You have made no move in this puzzle.");
    do {
        if (!session_undo(call->board, call->error))
            return false;
    } while (!state->effort.finished && !puzzling_is_players_turn(state));
    puzzling_caption_goal(state);
    return true;
}

static bool run_retry(const struct call *call)
{
    return puzzling_pose(call->repl->activity_state, call->error);
}

static bool run_solution(const struct call *call)
{
    return puzzling_show_solution(call->repl->activity_state, call->error);
}

static const struct prompt_command own_commands[] = {
    {.name = "hint", .help = "Gives the idea, then the piece, then the move.", .run = run_hint},
    {.name = "undo", .help = "Takes back your move and the reply.", .run = run_undo},
    {.name = "retry", .help = "Starts the puzzle again.", .run = run_retry},
    {.name = "solution",
     .alias = "resign",
     .help = "Gives up, and shows the solution to step through.",
     .run = run_solution},
    {.name = "resume", .help = "Leaves the puzzles, for your game.", .run = guest_resume},
    GUEST_REFUSALS,
    {0},
};

static bool take_move(struct repl *repl, struct move move, struct error *error)
{
    return puzzling_take_move(repl->activity_state, move, error);
}

static void describe(const struct repl *repl, struct scene *scene)
{
    const struct puzzling *state = repl->activity_state;
    const struct puzzle *puzzle = state->puzzle;
    scene_add_row(scene, "Puzzle %zu%s", puzzle->number,
                  puzzle_progress_has_solved(&state->queue.progress, puzzle) ? " (solved)" : "");
    if (puzzle->difficulty > 0)
        scene_add_row(scene, "Difficulty %d of %d", puzzle->difficulty, MAX_DIFFICULTY);
    struct goal goal = puzzle->goal;
    goal.within = 0;
    struct panel_row *player = scene_add_row(
        scene, "You: %s", goal.kind == GOAL_HOLD ? goal_word(&goal) : goal_name(&goal).text);
    player->has_side = true;
    player->side = goal.side;
    const int left = puzzle_claim(puzzle, attempt_moves_made(puzzle, &state->board->line)).moves;
    if (left > 0 && !state->effort.finished && goal.kind != GOAL_HOLD)
        scene_add_row(scene, "%d move%s left", left, words_plural((uint64_t)left));
}

static void leave(void *state)
{
    puzzle_queue_free(&((struct puzzling *)state)->queue);
    free(state);
}

static const struct activity puzzle_activity = {
    .take_move = take_move,
    .describe = describe,
    .commands = &(const struct command_group){"Puzzle", own_commands},
    .leave = leave,
};

static bool open_queue(struct repl *repl, struct puzzle_queue *queue, struct puzzle_request request,
                       struct error *error)
{
    if (!midend_is_choosing(&repl->midend))
        request.likely_game = session_game(repl->midend.board);
    const bool opened = puzzle_queue_open(queue, &request, !repl_is_script(repl), error);
    if (queue->left_out.code) {
        error_name_file(&queue->left_out, request.path);
        error_append(&queue->left_out, " (left out; backrank run lists any others)");
        display_warning(repl, &queue->left_out);
    }
    return opened;
}

/* Reads a set and chooses its first puzzle. The set on the board stays unless that succeeds. */
static bool open_set(struct repl *repl, struct puzzle_request request, struct error *error)
{
    struct puzzling *state = xcalloc(1, sizeof *state);
    if (!state)
        return out_of_memory();
    state->repl = repl;
    const bool opened = open_queue(repl, &state->queue, request, error);
    puzzling_check_progress(state);
    if (!opened || !puzzle_queue_advance(&state->queue, &request, error)) {
        leave(state);
        return false;
    }
    repl_enter(repl, &puzzle_activity, state);
    return true;
}

/* The state of the puzzles that are open, if the request is about those; or else NULL. */
static struct puzzling *open_for(const struct repl *repl, const struct puzzle_request *request)
{
    struct puzzling *open = repl->activity == &puzzle_activity ? repl->activity_state : NULL;
    return open && puzzle_queue_serves(&open->queue, request) ? open : NULL;
}

bool repl_pose_puzzles(struct repl *repl, const struct puzzle_request *request, struct error *error)
{
    struct puzzling *open = open_for(repl, request);
    const bool is_new = !open;
    if (is_new ? !open_set(repl, *request, error)
               : !puzzle_queue_advance(&open->queue, request, error))
        return false;
    if (!puzzling_pose(repl->activity_state, error)) {
        repl_return_to_play(repl);
        return false;
    }
    if (is_new && !repl_is_script(repl))
        screen_caption(
            &repl->screen, STYLE_PLAIN,
            "Type your move, or `hint`, `solution`, `puzzle` for another, `resume` to stop.");
    return true;
}

static bool list_puzzles(struct repl *repl, const struct puzzle_request *request,
                         struct error *error)
{
    const struct puzzling *open = open_for(repl, request);
    struct puzzle_queue fresh = {0};
    const struct puzzle_queue *queue = open ? &open->queue : &fresh;
    struct puzzle_filter filter;
    const bool good = (open || open_queue(repl, &fresh, *request, error)) &&
                      puzzle_queue_filter(queue, request, &filter, error);
    if (good) {
        const struct surface page = display_open_page(repl, MESSAGE_REPLY);
        puzzle_listing_print(page.out, page.columns, queue, &filter);
    }
    puzzle_queue_free(&fresh);
    return good;
}

/* What `puzzle` was asked for. The request points into it. */
struct order {
    struct puzzle_request request;
    bool lists;
    bool mine;
    char path[FILE_PATH_SIZE];
    struct sentence name;
};

/* Takes the words from this one on as a name. */
static void read_name(const struct call *call, int index, struct order *order)
{
    for (int i = index; i < call->count; i++)
        sentence_add(&order->name, "%s%s", i > index ? " " : "", call->words[i]);
    order->request.name = order->name.text;
}

/* A word that means nothing else is a theme, or begins a name. */
static bool read_word(const struct call *call, int index, struct order *order)
{
    struct puzzle_request *request = &order->request;
    const char *word = call->words[index];
    int number = 0;
    if (strpbrk(word, "./")) {
        request->path = order->path;
        return call_read_path(call, word, order->path);
    }
    if (games_find(word)) {
        request->game = games_find(word);
    } else if (strcasecmp(word, "list") == 0) {
        order->lists = true;
    } else if (strcasecmp(word, MENDING_WORD) == 0 && !request->name) {
        order->mine = true;
    } else if (strcasecmp(word, "all") == 0 && !request->name) {
        request->theme = "";
    } else if (!text_is_digit(word[0])) {
        request->theme = request->name || word[0] == '#' ? NULL : word;
        if (!request->name)
            read_name(call, index, order);
    } else if (words_int(word, 1, INT_MAX, &number, call->error)) {
        request->number = (size_t)number;
    } else if (!request->name) {
        return error_set(call->error, "usage", "Puzzles are numbered from 1.");
    }
    return true;
}

static bool read_difficulty(const struct call *call, int index, int *difficulty)
{
    return (index < call->count &&
            words_int(call->words[index], 1, MAX_DIFFICULTY, difficulty, call->error)) ||
           error_set(call->error, "usage",
                     "Type a difficulty from 1 to %d, as in `puzzle difficulty 2`.",
                     MAX_DIFFICULTY);
}

static bool read_order(const struct call *call, struct order *order)
{
    for (int i = 0; i < call->count; i++) {
        if (strcasecmp(call->words[i], "name") == 0 && i + 1 < call->count &&
            !order->request.name) {
            read_name(call, i + 1, order);
            return true;
        }
        const bool read = strcasecmp(call->words[i], "difficulty") == 0
                              ? read_difficulty(call, ++i, &order->request.difficulty)
                              : read_word(call, i, order);
        if (!read)
            return false;
    }
    return true;
}

static bool run_puzzle(const struct call *call)
{
    struct order order = {0};
    if (!read_order(call, &order))
        return false;
    const struct puzzle_request *request = &order.request;
    if (order.mine && call->count > (request->game ? 2 : 1))
        return error_set(call->error, "usage", "`puzzle mine` takes only a game's name.");
    if (order.mine || (call->count == 0 && repl_is_mending(call->repl)))
        return repl_pose_lapse(call->repl, request->game, call->error);
    if (order.lists ? list_puzzles(call->repl, request, call->error)
                    : repl_pose_puzzles(call->repl, request, call->error))
        return true;
    if (request->path)
        error_name_file(call->error, order.path);
    return false;
}

static bool refuse_in_games(const struct call *call)
{
    return error_set(call->error, "usage", "There is no puzzle on the board. `puzzle` poses one.");
}

static const struct prompt_command commands[] = {
    {.name = "puzzle",
     .alias = "puzzles",
     .operands = "[N]",
     .most = MAX_OPERANDS,
     .help = "Poses the next puzzle that suits you, or the one with number N or that name. `puzzle "
             "list` shows them all, and `puzzle mine` poses the mistakes that `review` found in "
             "your games. Your game waits until you type "
             "`resume`. `puzzle GAME` and `puzzle FILE` change the set; `puzzle THEME` and "
             "`puzzle difficulty N` narrow it, until `puzzle all`. In a puzzle, `hint` gives the "
             "idea, then the piece, then the move, and `retry` starts it again.",
     .completion = COMPLETE_GAMES,
     .run = run_puzzle},
    {.name = "solution",
     .help = "Gives the puzzle up and shows its solution, to step through.",
     .run = refuse_in_games},
    {0},
};

const struct command_group puzzle_commands = {"Study", commands};
