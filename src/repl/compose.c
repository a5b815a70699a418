#include "repl/compose.h"

#include "base/words.h"

#include <assert.h>
#include <string.h>

enum {
    DRAW_NOTICE_MOVES = 15
};

/* Shows the piece in hand where its jump has got to, and lifts those that it has passed. */
static void carry_piece(const struct route *route, struct scene *scene)
{
    uint64_t *marks = scene->marks;
    struct position *position = &scene->position;
    const uint64_t from = bit(route->squares[0]);
    const uint64_t here = bit(route->squares[route->count - 1]);
    assert(position->pieces[position->turn] & from);
    marks[BOARD_TRAIL] = marks[BOARD_TAKEN] = 0;
    for (int i = 1; i < route->count; i++) {
        marks[BOARD_TRAIL] |= bit(route->squares[i - 1]);
        marks[BOARD_TAKEN] |= bit((route->squares[i - 1] + route->squares[i]) / 2);
    }
    marks[BOARD_CAPTURE] &= ~(marks[BOARD_TRAIL] & ~from);
    marks[BOARD_SELECTED] = here;
    position->pieces[position->turn] ^= from ^ here;
    position->pieces[side_other(position->turn)] &= ~marks[BOARD_TAKEN];
    if (position->kings & from)
        position->kings ^= from ^ here;
}

static void mark_board(const struct session *board, bool highlight, struct scene *scene)
{
    const struct line *line = &board->line;
    if (line->plies > 0)
        board_mark_played(scene->marks, line->game, &line->steps[line->plies - 1].position,
                          line->steps[line->plies].move);
    struct move_list moves;
    session_moves(board, &board->held, &moves);
    for (int i = 0; i < moves.count; i++) {
        if (board->held.count > 0)
            board_mark_offered(scene->marks, moves.moves[i]);
        else if (highlight)
            scene->marks[BOARD_MOVABLE] |= bit(moves.moves[i].from);
    }
    if (board->held.count > 1)
        carry_piece(&board->held, scene);
}

static struct sentence describe_turn(const struct session *board)
{
    struct move_list moves;
    session_moves(board, NULL, &moves);
    assert(moves.count > 0);
    const bool forced = session_game(board)->rules.must_capture && moves.moves[0].captures > 0;
    struct sentence words = {""};
    sentence_add(&words, "%s %s", side_title(session_position(board)->turn),
                 forced ? "must capture" : "to move");
    return words;
}

static void add_draw_notice(struct sentence *status, const struct line *line)
{
    const struct game_rules *rules = &line->game->rules;
    const int moves_left = (rules->quiet_limit - line_quiet_plies(line) + 1) / 2;
    if (rules->repetition_limit > 0 && line_repetitions(line) == rules->repetition_limit - 1)
        sentence_add(status, " | draw if repeated again");
    if (rules->quiet_limit > 0 && moves_left > 0 && moves_left <= DRAW_NOTICE_MOVES)
        sentence_add(status, " | draw in %d move%s", moves_left,
                     words_plural((uint64_t)moves_left));
}

static struct sentence describe_status(const struct session *board)
{
    const struct position *position = session_position(board);
    const struct computer computer = session_shown_computer(board);
    const bool over = session_is_over(board);
    struct sentence status = over ? session_ending(board) : describe_turn(board);
    sentence_add(&status, " | White %d, Black %d", bits_count(position->pieces[SIDE_WHITE]),
                 bits_count(position->pieces[SIDE_BLACK]));
    if (computer.plays && !session_shown_bot(board))
        sentence_add(&status, " | level %s", level_name(computer.level));
    if (board->cursor != board->tip)
        sentence_add(&status, " | ply %d of %d", board->cursor->ply, board->tip->ply);
    if (board->in_variation)
        sentence_add(&status, " | variation");
    if (!over)
        add_draw_notice(&status, &board->line);
    return status;
}

void compose_scene(const struct repl *repl, struct scene *scene)
{
    const struct session *board = repl->midend.board;
    if (midend_is_choosing(&repl->midend))
        return;
    scene->game = session_game(board);
    scene->position = *session_position(board);
    scene->bottom = board->bottom;
    mark_board(board, repl->midend.settings.highlight, scene);
    scene->record = &board->record;
    scene->nodes = board->nodes;
    scene->plies = board->tip->ply;
    scene->played = &board->line;
    scene->status = describe_status(board);
    repl->activity->describe(repl, scene);
    for (const struct task *const *task = repl->tasks; *task; task++)
        if ((*task)->describe)
            (*task)->describe(repl, scene);
}

void compose_replay(const struct repl *repl, int hops_left, struct scene *scene)
{
    const struct line *line = &repl->midend.board->line;
    assert(line->plies > 0 && hops_left <= line->steps[line->plies].move.jumps);
    struct route route = {0};
    route.count = move_squares(line->steps[line->plies].move, route.squares) - hops_left;
    scene->position = line->steps[line->plies - 1].position;
    memset(scene->marks, 0, sizeof scene->marks);
    carry_piece(&route, scene);
}
