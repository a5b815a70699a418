#include "fixture.h"

#include "base/random.h"
#include "core/material.h"
#include "practice/theme.h"

static const struct {
    const char *position;
    const char *moves;
    const char *themes;
} lines[] = {
    {SHOT, "11-16 20x11 8x15x24", "shot "},
    {"checkers", "11-15 22-18 15x22", ""},
    {"W:W21-32:B1-10,12,15", "22-18 15x22 25x18", "exchange "},
    {"W:W22,29,30,31:B1,2,3,15", "22-18 15x22", "sacrifice "},
    {"W:W26:B14", "26-22 14-17 22x13", "tempo endgame "},
    {"W:WK27:B28", "27-32", "block endgame "},
    {"W:W10,30,31,32:B4,12,20", "10-6 4-8 6-1", "crowning "},
    {"ppp5/8/P1P5/8/8/7p/8/5PPP w", "a6-a7 b8xa7 c6-c7", "sacrifice runner endgame "},
    {"pppppppp/8/4p3/3p4/2P1P3/8/8/PPPPPPPP w", "c4xd5 e6xd5 e4xd5", "exchange "},
    {"breakthrough", "e2-e3", ""},
    {"breakthrough", "", ""},
};

TEST_EACH(a_line_shows_its_themes, COUNT_OF(lines))
{
    struct line line = line_from(lines[row].position);
    line_add(&line, lines[row].moves);
    struct move moves[MAX_SEARCH_PLIES];
    for (int ply = 0; ply < line.plies; ply++)
        moves[ply] = line.steps[ply + 1].move;
    const char *names = "";
    for (uint64_t rest = themes_of_line(line.game, &line.steps[0].position, moves, line.plies);
         rest;)
        names = formatted("%s%s ", names, theme_name((enum theme)bits_pop(&rest)));
    ck_assert_str_eq(names, lines[row].themes);
    line_free(&line);
}

TEST_EACH(a_theme_is_read_back_and_named_in_its_phrase, THEME_COUNT)
{
    enum theme theme;
    ck_assert(!theme_parse("fork", &theme));
    ck_assert(theme_parse(theme_name((enum theme)row), &theme));
    ck_assert_int_eq(theme, row);
    assert_contains(theme_phrase(theme), theme_name(theme));
}

/* Whether the piece gets to its far row in so many moves, by trying every defence. A defence that
 * wins the game first does not count. */
static bool gets_through(const struct game *game, const struct position *position, int square,
                         enum side side, int moves)
{
    if (!bits_has(position->pieces[side], square))
        return false;
    const bool running = position->turn == side;
    struct move_list list;
    game->rules.generate(position, &list);
    if (list.count == 0 || moves == 0)
        return list.count == 0;
    for (int i = 0; i < list.count; i++) {
        const struct move move = list.moves[i];
        const struct position after = game_after(game, position, move);
        if ((!running || move.from == square) &&
            gets_through(game, &after, running ? move.to : square, side, moves - running) ==
                running)
            return running;
    }
    return !running;
}

TEST(no_defence_stops_a_runner)
{
    struct line line = line_from("ppppp/ppppp/5/5/PPPPP/PPPPP w");
    const struct game *game = line.game;
    struct random random = {8};
    int runners = 0;
    for (int games = 0; games < 100; games++) {
        struct position position = *line_position(&line);
        struct move_list list;
        for (game->rules.generate(&position, &list); list.count > 0;
             game->rules.generate(&position, &list)) {
            for (uint64_t rest = position_occupied(&position); rest != 0;) {
                const int square = bits_pop(&rest);
                const int moves = game->advice->run_length(&position, square);
                runners += moves > 1;
                require(moves == 0 || gets_through(game, &position, square,
                                                   position_owner(&position, square), moves),
                        "game %d, square %d", games, square);
            }
            position = game_after(game, &position,
                                  list.moves[random_below(&random, (uint32_t)list.count)]);
        }
    }
    ck_assert_int_gt(runners, 100);
    line_free(&line);
}
