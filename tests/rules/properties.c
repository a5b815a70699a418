/* What must hold in every position, tried on seeded random games and scattered boards. */
#include "../support/support.h"
#include "plain.h"

#include "base/random.h"
#include "core/notation.h"
#include "games/games.h"

#include <stdlib.h>

enum {
    WALKS = 60,
    LONGEST_WALK = 150,
    SCATTERS = 4000
};

static const struct subject {
    const char *game;
    int files;
    int ranks;
    enum result (*plain)(const struct position *position, struct plain_list *list);
} subjects[] = {
    {"checkers", 8, 8, plain_checkers},         {"breakthrough", 8, 8, plain_breakthrough},
    {"breakthrough", 2, 4, plain_breakthrough}, {"breakthrough", 2, 8, plain_breakthrough},
    {"breakthrough", 8, 4, plain_breakthrough}, {"breakthrough", 3, 7, plain_breakthrough},
    {"breakthrough", 5, 5, plain_breakthrough}, {"breakthrough", 7, 6, plain_breakthrough},
};

typedef void property(const struct subject *subject, const struct game *game,
                      const struct position *position);

static struct position scatter(const struct game *game, struct position position,
                               struct random *random)
{
    const uint32_t pieces = 1 + random_below(random, 4U * position.files);
    const uint32_t kings = game->rules.has_kings ? random_below(random, 3) : 0;
    position.pieces[SIDE_WHITE] = position.pieces[SIDE_BLACK] = 0;
    position.turn = (uint8_t)random_below(random, SIDES);
    for (uint32_t i = 0; i < pieces; i++) {
        const int file = (int)random_below(random, position.files);
        const uint64_t square = bit(square_at(file, (int)random_below(random, position.ranks))) &
                                game->rules.squares & ~position_occupied(&position);
        position.pieces[random_below(random, SIDES)] |= square;
        position.kings |= random_below(random, 2) < kings ? square : 0;
    }
    return position;
}

static void hold_everywhere(const struct subject *subject, property *hold)
{
    const struct game *game = games_find(subject->game);
    struct random random = {1};
    struct position start;
    struct error error;
    ck_assert(game->rules.start_sized(subject->files, subject->ranks, &start, &error));
    for (int walk = 0; walk < WALKS; walk++) {
        struct position position = start;
        for (int ply = 0; ply < LONGEST_WALK; ply++) {
            struct move_list list;
            hold(subject, game, &position);
            game->rules.generate(&position, &list);
            if (list.count == 0)
                break;
            position = game_after(game, &position,
                                  list.moves[random_below(&random, (uint32_t)list.count)]);
        }
    }
    int valid = 0;
    for (int i = 0; i < SCATTERS; i++) {
        const struct position position = scatter(game, start, &random);
        if (game->rules.validate(&position, &error)) {
            hold(subject, game, &position);
            valid++;
        }
    }
    ck_assert_int_gt(valid, SCATTERS / 4);
}

static bool same_move(const struct game *game, const struct position *position, struct move move,
                      const struct plain_move *plain)
{
    uint8_t squares[MAX_MOVE_SQUARES];
    if (move_squares(move, squares) != plain->count ||
        memcmp(squares, plain->squares, (size_t)plain->count) != 0)
        return false;
    const struct position after = game_after(game, position, move);
    return move.captures == plain->captures && position_equal(&after, &plain->after);
}

static void agrees_with_plain_rules(const struct subject *subject, const struct game *game,
                                    const struct position *position)
{
    struct move_list list;
    struct plain_list plain;
    game->rules.generate(position, &list);
    require(subject->plain(position, &plain) == game->rules.outcome(position, NULL),
            "the results differ in %s", position_name(game, position).text);
    require(list.count == plain.count && game_perft(game, position, 1) == (uint64_t)plain.count,
            "%d moves, not %d, in %s", list.count, plain.count, position_name(game, position).text);
    for (int i = 0; i < plain.count; i++) {
        int found = 0;
        for (int k = 0; k < list.count; k++)
            found += same_move(game, position, list.moves[k], &plain.moves[i]);
        require(found == 1, "the move from %s is there %d times in %s",
                square_name(game, plain.moves[i].squares[0]).text, found,
                position_name(game, position).text);
    }
}

TEST_EACH(the_bitboards_agree_with_plain_rules, COUNT_OF(subjects))
{
    hold_everywhere(&subjects[row], agrees_with_plain_rules);
}

static void reads_back(const struct subject *subject, const struct game *game,
                       const struct position *position)
{
    (void)subject;
    const struct position_name name = position_name(game, position);
    struct position read;
    struct error error = {0};
    require(games_for_position(name.text) == game &&
                game->notation.read_position(name.text, &read, &error) &&
                position_equal(&read, position),
            "%s does not read back: %s", name.text, error.message);
    struct move_list list;
    game->rules.generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        const struct move_name written = move_name(game, list.moves[i]);
        struct move move;
        require(move_read(game, position, written.text, strlen(written.text), &move, &error) &&
                    move_list_find(&list, move) == i,
                "%s does not read back in %s: %s", written.text, name.text, error.message);
    }
}

TEST_EACH(moves_and_positions_survive_writing_and_reading, COUNT_OF(subjects))
{
    hold_everywhere(&subjects[row], reads_back);
}

static void has_a_twin(const struct subject *subject, const struct game *game,
                       const struct position *position)
{
    (void)subject;
    struct position twin;
    struct position back;
    game->rules.mirror(position, &twin);
    game->rules.mirror(&twin, &back);
    require(position_equal(&back, position) &&
                game_perft(game, &twin, 2) == game_perft(game, position, 2),
            "%s is no twin of %s", position_name(game, &twin).text,
            position_name(game, position).text);
}

TEST_EACH(a_mirrored_position_has_as_many_moves, COUNT_OF(subjects))
{
    hold_everywhere(&subjects[row], has_a_twin);
}

/* Every diagonal step is legal in some position, if only for a king. */
static void steps_agree_with_the_list(const struct subject *subject, const struct game *game,
                                      const struct position *position)
{
    (void)subject;
    struct move_list list;
    game->rules.generate(position, &list);
    for (uint64_t starts = game->rules.squares; starts != 0;) {
        const int from = bits_pop(&starts);
        for (uint64_t ends = game->rules.squares; ends != 0;) {
            const struct move step = {.from = (uint8_t)from, .to = (uint8_t)bits_pop(&ends)};
            if (abs(square_file(step.to) - square_file(from)) == 1 &&
                abs(square_rank(step.to) - square_rank(from)) == 1)
                require(game->rules.allows_step(position, step) ==
                            (move_list_find(&list, step) >= 0),
                        "%s in %s", move_name(game, step).text, position_name(game, position).text);
        }
    }
}

TEST(a_step_is_allowed_where_the_list_has_it)
{
    hold_everywhere(&subjects[0], steps_agree_with_the_list);
}
