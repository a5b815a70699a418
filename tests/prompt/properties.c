/* Random sittings keep a session consistent. */
#include "../support/support.h"

#include "base/random.h"
#include "games/games.h"
#include "record/write/writer.h"
#include "session/session.h"

enum {
    SITTINGS = 8,
    ACTIONS = 400
};

static const char *written(const struct session *session)
{
    FILE *stream = tmpfile();
    record_write(stream, &session->record, FORMAT_YAML);
    return read_back(stream);
}

static void play_any(struct session *session, struct random *random)
{
    struct move_list list;
    struct error error;
    session_game(session)->rules.generate(session_position(session), &list);
    const bool over = session_is_over(session);
    if (list.count > 0) {
        const struct move move = list.moves[random_below(random, (uint32_t)list.count)];
        require(session_play(session, move, &error) != over, "a move is played unless it is over");
    }
}

static void undo_and_redo(struct session *session)
{
    const char *before = written(session);
    const struct node *cursor = session->cursor;
    const struct node *from = NULL;
    struct error error;
    if (!session_undo(session, &error))
        return;
    require(session_redo(session, &from, &error), "%s", error.message);
    require(session->cursor == cursor && strcmp(written(session), before) == 0,
            "redo did not restore:\n%s", before);
}

static void act(struct session *session, struct random *random)
{
    const struct node *from = NULL;
    struct error error;
    switch (random_below(random, 24)) {
    case 0:
    case 1:
        session_undo(session, &error);
        break;
    case 2:
        session_redo(session, &from, &error);
        break;
    case 3:
        undo_and_redo(session);
        break;
    case 4:
        session_visit_ply(session, session->tip->ply - (int)random_below(random, 4), &error);
        break;
    case 5:
        session_visit_main_line(session);
        break;
    case 6:
        session_resign(session, &error);
        break;
    case 7:
        session_seat(session, !session->computer.plays);
        break;
    default:
        play_any(session, random);
    }
}

static void check_session(const struct session *session, struct line *line)
{
    require(node_at(session->tip, session->cursor->ply) == session->cursor && !session->tip->next,
            "the cursor is off the current line");
    for (const struct node *node = session->tip; node; node = node->parent)
        require(session->nodes[node->ply] == node, "the current line is out of date");
    require(session->in_variation == (node_depth(session->tip) > 0), "the variation is misjudged");
    record_line(&session->record, session->cursor, line);
    require(position_equal(line_position(line), session_position(session)),
            "the board is not the cursor's");
    record_line(&session->record, node_last(session->record.root), line);
    require(line_ending(line) == ENDING_NONE || line_result(line) == session->record.result,
            "the result is not the board's");
}

TEST_EACH(a_session_stays_consistent, SITTINGS)
{
    const struct game *game = games_at(row % GAME_COUNT);
    const struct settings settings = settings_default();
    struct random random = {(uint64_t)row};
    struct position start = game->rules.start;
    struct session session;
    struct line line = {0};
    struct error error;
    game->rules.start_sized(3, 5, &start, &error); /* where there is one, its games soon end */
    session_begin(&session, game, &start, &settings);
    for (int i = 0; i < ACTIONS; i++) {
        act(&session, &random);
        check_session(&session, &line);
    }
    line_free(&line);
    session_free(&session);
}
