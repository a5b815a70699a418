#include "common.h"

#include "core/notation.h"
#include "games/games.h"
#include "practice/attempt.h"
#include "practice/theme.h"

enum {
    LEAST_MINED = 100,
    LEAST_OF_A_THEME = 20
};

static struct puzzle_set collect(const struct game *game)
{
    struct puzzle_set set = {0};
    struct error error;
    ck_assert_msg(puzzle_set_collect(&set, game, &error), "%s", error.message);
    return set;
}

TEST(every_example_is_proven)
{
    share_tables();
    const struct run run = backrank(NULL, "run", source_path("examples"));
    assert_lacks(run.out, "not ok");
    assert_status(run, 0);
    ck_assert_int_gt(occurrences(run.out, "ok ") - occurrences(run.out, "SKIP"),
                     (intmax_t)GAME_COUNT * LEAST_MINED);
}

TEST_EACH(the_collection_is_varied_and_repeats_nothing, GAME_COUNT)
{
    struct puzzle_set set = collect(games_at(row));
    uint64_t difficulties = 0;
    int mined = 0;
    for (size_t i = 0; i < set.count; i++) {
        const struct puzzle *puzzle = &set.puzzles[i];
        require(puzzle->game == games_at(row), "%s is of another game", puzzle->name);
        struct position twin;
        puzzle->game->rules.mirror(&puzzle->position, &twin);
        for (size_t k = 0; k < i; k++)
            require(!position_equal(&set.puzzles[k].position, &puzzle->position) &&
                        !position_equal(&set.puzzles[k].position, &twin),
                    "%s repeats %s", puzzle->name, set.puzzles[k].name);
        uint64_t themes = puzzle_shown_themes(puzzle);
        if (puzzle_has_theme(puzzle, "tempo"))
            themes |= bit(THEME_TEMPO); /* which takes a proof, below */
        for (int theme = 0; theme < THEME_COUNT; theme++)
            require(puzzle_has_theme(puzzle, theme_name((enum theme)theme)) ==
                        bits_has(themes, theme),
                    "%s is mislabelled as to %s", puzzle->name, theme_name((enum theme)theme));
        require(puzzle->source || puzzle->difficulty == puzzle_rate(puzzle), "%s is misrated",
                puzzle->name);
        difficulties |= bit(puzzle->difficulty);
        mined += puzzle->source == NULL;
    }
    ck_assert_int_ge(mined, LEAST_MINED);
    ck_assert_uint_eq(difficulties, bit(MAX_DIFFICULTY + 1) - bit(1));
    puzzle_set_free(&set);
}

static const struct {
    const char *game;
    const char *themes[7];
    size_t released; /* puzzles in the first release */
    uint64_t digest; /* of their positions, in order */
} promises[GAME_COUNT] = {
    {"breakthrough",
     {"runner", "exchange", "sacrifice", "tempo", "wing", "defence"},
     120,
     UINT64_C(0x37d058fb433e1c14)},
    {"checkers",
     {"shot", "block", "crowning", "endgame", "defence"},
     125,
     UINT64_C(0xaae2d1ebeeb0f38d)},
};

TEST_EACH(each_theme_has_its_share, GAME_COUNT)
{
    struct puzzle_set set = collect(games_find(promises[row].game));
    for (const char *const *theme = promises[row].themes; *theme; theme++) {
        int count = 0;
        for (size_t i = 0; i < set.count; i++)
            count += puzzle_has_theme(&set.puzzles[i], *theme);
        ck_assert_msg(count >= LEAST_OF_A_THEME, "%s has %d", *theme, count);
    }
    puzzle_set_free(&set);
}

/* Progress knows a puzzle by its position, and a script by its number. */
TEST_EACH(a_released_puzzle_keeps_its_position_and_its_number, GAME_COUNT)
{
    struct puzzle_set set = collect(games_find(promises[row].game));
    uint64_t digest = 0;
    for (size_t i = 0; i < promises[row].released; i++) {
        const struct position_name name =
            position_name(set.puzzles[i].game, &set.puzzles[i].position);
        for (const char *letter = name.text; *letter != '\0'; letter++)
            digest = digest * 31 + (uint64_t)*letter;
    }
    ck_assert_uint_eq(digest, promises[row].digest);
    puzzle_set_free(&set);
}

/* The first move is the only one, and the solution ends just where the puzzle is solved. */
static void check_play(struct analyst *analyst, const struct puzzle *puzzle)
{
    struct line line = {0};
    struct move_list list;
    line_begin(&line, puzzle->game, &puzzle->position);
    puzzle->game->rules.generate(&puzzle->position, &list);
    require(list.count > 1, "%s is forced", puzzle->name);
    for (int i = 0; i < list.count; i++) {
        struct ruling ruling;
        attempt_judge(analyst, puzzle, &line, list.moves[i], &ruling);
        require(ruling.proven && (ruling.kind == RULING_KEPT) ==
                                     move_equal(list.moves[i], puzzle->solution.moves[0]),
                "%s has not just one first move", puzzle->name);
    }
    for (int ply = 0; ply < puzzle->solution.length; ply++) {
        require(!attempt_is_solved(analyst, puzzle, &line), "%s is solved early", puzzle->name);
        line_play(&line, puzzle->solution.moves[ply]);
    }
    require(attempt_is_solved(analyst, puzzle, &line), "%s stops short", puzzle->name);
    line_free(&line);
}

/* The miner checks them all, and the harder ones take too long to check again here. */
TEST_EACH(an_easy_puzzle_has_one_first_move_and_a_tempo_is_a_zugzwang, GAME_COUNT)
{
    share_tables();
    struct puzzle_set set = collect(games_at(row));
    struct endgames *tables = endgames_open(games_at(row));
    struct analyst analyst = {0};
    const struct analyst_limits limits = analyst_repeatable_limits();
    struct error error;
    ck_assert(analyst_prepare(&analyst, games_at(row), tables, &limits, &error));
    for (size_t i = 0; i < set.count; i++) {
        const struct puzzle *puzzle = &set.puzzles[i];
        if (puzzle->difficulty <= 2)
            check_play(&analyst, puzzle);
        if (puzzle_has_theme(puzzle, "tempo") &&
            !bits_has(puzzle_shown_themes(puzzle), THEME_TEMPO))
            require(puzzle_is_zugzwang(&analyst, puzzle, puzzle->solution.moves[0]),
                    "%s wins without zugzwang", puzzle->name);
    }
    analyst_free(&analyst);
    endgames_close(tables);
    puzzle_set_free(&set);
}

TEST(mined_puzzles_are_proven)
{
    share_tables();
    const struct run mined = run_program(
        NULL, (const char *const[]){built_path("backrank-train"), "mine", "--game", "checkers",
                                    "--games", "14", "--count", "2", "--seed", "1", NULL});
    assert_status(mined, 0);
    ck_assert_str_eq(run_text(mined.out).out, "ok 1 - Checkers 1\nok 2 - Checkers 2\n1..2\n");
}

TEST(the_miner_adds_a_theme_to_a_collection)
{
    const struct run mined =
        run_program(NULL, (const char *const[]){built_path("backrank-train"), "mine",
                                                "--game=breakthrough", "--theme=wing", "--games=60",
                                                "--count=1", "--seed=1", FROZEN_PUZZLES, NULL});
    assert_status(mined, 0);
    assert_contains(strstr(mined.out, "themes: "), "wing");
    ck_assert_str_eq(run_text(mined.out).out, "ok 1 - Breakthrough 4\n1..1\n");
}

static const struct {
    const char *position, *moves;
    bool wing;
} attacks[] = {
    {"3ppppp/7p/8/2p5/1P6/8/8/7P w", "b4-a5 h7-h6 a5-a6", true},
    {"3ppppp/7p/8/1pp5/1P6/8/8/7P w", "b4-a5 h7-h6 a5-a6", false}, /* two defenders */
    {"3pppp1/7p/8/2p5/1P6/8/8/7P w", "b4-a5 h7-h6 a5-a6", false},  /* no army elsewhere */
    {"3ppppp/7p/8/2p5/8/8/1P6/7P w", "b2-b3 d8-c7", false},        /* nothing comes of it */
    {"3ppppp/7p/P7/8/8/8/8/7P w", "a6-a7 h7-h6 a7-a8", false},     /* only the last steps */
};

TEST_EACH(a_wing_attack_goes_round_an_army, COUNT_OF(attacks))
{
    write_file("case.yaml", formatted("game: breakthrough\nname: case\ngoal: win\n"
                                      "position: \"%s\"\nsolution: %s\n",
                                      attacks[row].position, attacks[row].moves));
    struct puzzle_set set = {0};
    ck_assert(puzzle_set_read(&set, "case.yaml", NULL, NULL, NULL, &(struct error){0}));
    ck_assert(bits_has(puzzle_shown_themes(&set.puzzles[0]), THEME_WING) == attacks[row].wing);
    puzzle_set_free(&set);
}
