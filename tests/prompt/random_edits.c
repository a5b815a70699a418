/* Random edits: each is whole or absent, can be taken back, and survives YAML and PDN. */
#include "../support/support.h"

#include "base/random.h"
#include "games/games.h"
#include "record/edit.h"
#include "record/write/writer.h"
#include "session/session.h"

#include <stdlib.h>

enum {
    SITTINGS = 12,
    ACTIONS = 250
};

#define PICK(random, items) (items)[random_below(random, COUNT_OF(items))]

static const char *any_text(struct random *random)
{
    static const char *const texts[] = {
        NULL,       "Good.",         "null",   "a: b # c",    "{braces} (and) [more]",
        "1. 11-15", "\"Q\" and 'q'", "1-0",    "50% \\ up\\", ") closes",
        "- dash",   "[Event \"x\"]", "; semi", "Ünï — 象棋",  "*",
    };
    return PICK(random, texts);
}

static char *written(const struct record *record, enum format format)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    record_write(stream, record, format);
    fclose(stream);
    return text;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_tree(const struct node *a, const struct node *b)
{
    if (!a || !b)
        return a == b;
    return move_equal(a->move, b->move) && same_text(a->mark, b->mark) &&
           same_text(a->comment, b->comment) && same_text(a->preface, b->preface) &&
           same_tree(a->next, b->next) && same_tree(a->alternative, b->alternative);
}

static bool same_game(const struct record *a, const struct record *b)
{
    bool same = a->game == b->game && position_equal(&a->start, &b->start) &&
                a->result == b->result && a->tag_count == b->tag_count &&
                same_text(a->players[SIDE_WHITE], b->players[SIDE_WHITE]) &&
                same_text(a->players[SIDE_BLACK], b->players[SIDE_BLACK]);
    for (size_t i = 0; same && i < a->tag_count; i++)
        same = same_text(a->tags[i].value, record_tag(b, a->tags[i].name));
    return same && same_tree(a->root, b->root);
}

static void check_round_trip(const struct record *record, enum format format)
{
    char *text = written(record, format);
    struct error error;
    struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
    const struct reading *reading = reader_next(reader);
    require(reading && reading_accept(reading, &error), "%s\n%.3000s", error.message, text);
    require(same_game(record, &reading->record), "this reads back changed:\n%.3000s", text);
    require(!reader_next(reader), "this reads back as several games:\n%.3000s", text);
    reader_close(reader);
    free(text);
}

/* A few moves after `node`, with notes and now and then a variation. */
static void grow(const struct game *game, struct node *node, struct position position,
                 struct random *random)
{
    struct error error;
    for (uint32_t plies = 1 + random_below(random, 4); plies > 0; plies--) {
        struct move_list list;
        game->rules.generate(&position, &list);
        if (list.count == 0)
            return;
        const struct move move = list.moves[random_below(random, (uint32_t)list.count)];
        struct node *next = node_add(node, move, &error);
        if (node->next != next)
            record_set_text(&next->preface, any_text(random));
        if (random_below(random, 4) == 0)
            record_set_text(&next->comment, any_text(random));
        if (random_below(random, 6) == 0)
            grow(game, node, position, random);
        position = game_after(game, &position, move);
        node = next;
    }
}

static bool add_any_line(struct session *session, struct random *random, struct error *error)
{
    struct record moves;
    record_begin(&moves, session_game(session), session_position(session));
    grow(moves.game, moves.root, moves.start, random);
    const bool added = session_add_line(session, &moves, error);
    record_free(&moves);
    return added;
}

/* Replaces the record by another version, or by the two joined. */
static bool take_any_version(struct session *session, struct random *random, struct error *error)
{
    const struct record *record = &session->record;
    struct record other;
    struct record wanted;
    record_begin(&other, record->game, &record->start);
    grow(other.game, other.root, other.start, random);
    record_set_tag(&other, "Event", random_below(random, 2) ? "Spring" : "Autumn");
    struct record again;
    record_copy(&wanted, random_below(random, 4) > 0 ? record : &other, error);
    require(record_join(&wanted, &other, error) && record_copy(&again, &wanted, error) &&
                record_join(&again, &other, error) && same_game(&again, &wanted),
            "a second join changed the game");
    const bool replaced = session_replace_record(session, "the join", &wanted, error);
    require(replaced && same_tree(record->root, wanted.root), "the record was not replaced");
    record_free(&other);
    record_free(&wanted);
    record_free(&again);
    return replaced;
}

static bool edit(struct session *session, struct random *random)
{
    static const char *const marks[] = {NULL, "!", "?", "!!", "??", "!?", "?!", "*", "!!!"};
    static const char *const names[] = {"event", "Site", "White", "black", "My_1", "FEN", "a b"};
    struct error error;
    switch (random_below(random, 11)) {
    case 0:
        session_set_comment(session, any_text(random));
        return true;
    case 1:
        return session_set_mark(session, PICK(random, marks), &error);
    case 2: {
        const char *name = PICK(random, names);
        return session_set_tag(session, name, any_text(random), &error);
    }
    case 3:
        return session_set_result(session, (enum result)random_below(random, 4), &error);
    case 4:
    case 5:
        return session_promote(session, &error);
    case 6:
        return session_delete(session, &error);
    case 7:
        return take_any_version(session, random, &error);
    default:
        return add_any_line(session, random, &error);
    }
}

static bool edit_and_check(struct session *session, struct random *random)
{
    struct record before;
    struct record after;
    struct error error;
    const struct position board = *session_position(session);
    record_copy(&before, &session->record, &error);
    const bool done = edit(session, random);
    record_copy(&after, &session->record, &error);
    require(!done || session_edit_to_undo(session), "an edit cannot be taken back");
    if (done)
        session_undo_edit(session);
    require(same_game(&session->record, &before) &&
                position_equal(&board, session_position(session)),
            "an edit that was %s left a trace", done ? "taken back" : "refused");
    require(!done || session_edit_to_redo(session), "an edit cannot be made again");
    if (done)
        session_redo_edit(session);
    require(same_game(&session->record, &after), "redo did not restore the edit");
    record_free(&before);
    record_free(&after);
    return done;
}

/* Steps anywhere in the tree, or takes a move back or brings it back. */
static void wander(struct session *session, struct random *random)
{
    const struct node *from = NULL;
    struct error error;
    const uint32_t choice = random_below(random, 12);
    if (choice == 0)
        session_undo(session, &error);
    if (choice == 1)
        session_redo(session, &from, &error);
    if (choice < 8)
        return;
    session_visit_ply(session, (int)random_below(random, (uint32_t)session->tip->ply + 1), &error);
    if (session->cursor->alternative)
        session_visit(session, session->cursor->alternative);
}

TEST_EACH(random_edits_survive_yaml_and_pdn, SITTINGS)
{
    const struct game *game = games_at(row % GAME_COUNT);
    struct random random = {(uint64_t)row};
    struct position start = game->rules.start;
    struct record record;
    struct session session;
    struct error error;
    if (row >= SITTINGS / 2) /* where there is such a board, its games soon end */
        game->rules.start_sized(3, 5, &start, &error);
    record_begin(&record, game, &start);
    session_adopt(&session, record);
    int edits = 0;
    for (int i = 0; i < ACTIONS; i++) {
        wander(&session, &random);
        if (!edit_and_check(&session, &random))
            continue;
        edits++;
        require(session.in_variation == (node_depth(session.tip) > 0), "the line is misjudged");
        check_round_trip(&session.record, FORMAT_YAML);
        check_round_trip(&session.record, FORMAT_PDN);
    }
    ck_assert_int_gt(edits, ACTIONS / 3);
    session_free(&session);
}

/* Plays a move that the record lacks, or resigns. Tells whether it did. */
static bool play_anew(struct session *session, struct random *random)
{
    struct move_list list;
    struct error error;
    session_moves(session, NULL, &list);
    if (list.count == 0)
        return false;
    if (random_below(random, 8) == 0)
        return session_resign(session, &error);
    const struct move move = list.moves[random_below(random, (uint32_t)list.count)];
    return !node_find(session->cursor, move) && session_play(session, move, &error);
}

TEST_EACH(moves_and_edits_are_undone_and_redone_in_their_order, SITTINGS)
{
    struct random random = {(uint64_t)row};
    struct record record;
    struct session session;
    struct error error;
    record_begin(&record, games_at(row % GAME_COUNT), NULL);
    record_set_tag(&record, PLY_COUNT_TAG, "0");
    record_set_tag(&record, TERMINATION_TAG, "abandoned");
    session_adopt(&session, record);
    char *states[ACTIONS] = {written(&session.record, FORMAT_YAML)};
    struct node *cursors[ACTIONS] = {0};
    int last = 0;
    for (int i = 1; i < ACTIONS; i++) {
        if (random_below(&random, 4) == 0)
            session_visit_ply(&session, (int)random_below(&random, (uint32_t)session.tip->ply + 1),
                              &error);
        if (!(random_below(&random, 2) ? edit(&session, &random) : play_anew(&session, &random)))
            continue;
        states[++last] = written(&session.record, FORMAT_YAML);
        cursors[last] = session.cursor;
    }
    ck_assert_int_gt(last, ACTIONS / 3);
    for (int step = -last; step < last; step++) {
        const struct node *from = NULL;
        if (step < 0)
            session_visit(&session, cursors[-step]);
        if (step < 0 && session_edit_to_undo(&session))
            session_undo_edit(&session);
        else if (step < 0)
            ck_assert(session_undo(&session, &error));
        else if (session_edit_to_redo(&session))
            session_redo_edit(&session);
        else
            ck_assert(session_redo(&session, &from, &error));
        char *now = written(&session.record, FORMAT_YAML);
        require(strcmp(now, states[abs(step + 1)]) == 0, "step %d gives:\n%.3000s", step, now);
        free(now);
    }
    for (int i = 0; i <= last; i++)
        free(states[i]);
    session_free(&session);
}
