/* The courses that are built in. */
#include "../puzzle/common.h"

#include "base/buffer.h"
#include "core/notation.h"
#include "games/games.h"
#include "practice/course.h"
#include "practice/tutor.h"

static struct course course_of(const struct game *game)
{
    share_tables();
    struct course course;
    struct error error;
    ck_assert_msg(course_read(&course, game, NULL, NULL, &error), "%zu: %s", error.line,
                  error.message);
    return course;
}

TEST_EACH(run_proves_a_course, GAME_COUNT)
{
    share_tables();
    const char *game = games_at(row)->name;
    const struct run run =
        backrank(NULL, "run", source_path(formatted("examples/lessons/%s-course.yaml", game)));
    assert_status(run, 0);
    const struct run list = backrank(NULL, "learn", game, "--list", "--json");
    ck_assert_int_ge(occurrences(list.out, "\n"), 12);
    ck_assert_int_eq(occurrences(run.out, "ok "), occurrences(list.out, "\n"));
    /* Only Second Position and Payne's Draw are beyond the default tables. */
    ck_assert_int_eq(occurrences(run.out, "only unrefuted"), games_at(row)->endgames ? 2 : 0);
}

/* Adds the lines that a pupil types who always follows `solution`. */
static void add_answers(struct analyst *analyst, const struct exercise *exercise,
                        struct buffer *script)
{
    struct line line = {0};
    line_begin(&line, analyst->game, &exercise->puzzle.position);
    while (exercise->kind != EXERCISE_TALK && !tutor_is_satisfied(analyst, exercise, &line)) {
        require(line_ending(&line) == ENDING_NONE, "line %zu goes wrong", exercise->source->line);
        const struct move move = tutor_move(analyst, exercise, &line);
        const char *typed = formatted("%s\n", move_name(line.game, move).text);
        if (line_position(&line)->turn == exercise->puzzle.goal.side)
            buffer_add(script, typed, strlen(typed));
        line_play(&line, move);
    }
    buffer_add(script, "next\n", strlen("next\n"));
    line_free(&line);
}

TEST_EACH(a_course_can_be_played_to_its_end, GAME_COUNT)
{
    const struct game *game = games_at(row);
    struct course course = course_of(game);
    struct analyst analyst = {0};
    const struct analyst_limits limits = analyst_repeatable_limits();
    ck_assert(analyst_prepare(&analyst, game, endgames_open(game), &limits, &(struct error){0}));
    struct buffer script = {0};
    for (size_t i = 0; i < course.count; i++)
        for (int j = 0; j < course.lessons[i].exercise_count; j++)
            add_answers(&analyst, &course.lessons[i].exercises[j], &script);
    const struct run run = backrank(buffer_text(&script), "learn", game->name);
    assert_status(run, 0);
    ck_assert_int_eq(occurrences(run.out, "That was lesson"), (int)course.count);
    assert_contains(run.out, "You have done the whole course.");
    struct endgames *tables = analyst.tables;
    analyst_free(&analyst);
    endgames_close(tables);
    buffer_free(&script);
    course_free(&course);
}

static int check_lengths(struct endgames *tables, const struct exercise *exercise)
{
    const struct puzzle *puzzle = &exercise->puzzle;
    struct position position = puzzle->position;
    int checked = 0;
    for (int ply = 0; puzzle->goal.kind == GOAL_WIN && ply < puzzle->solution.length; ply++) {
        const int before = endgames_probe(tables, &position).plies;
        position = game_after(puzzle->game, &position, puzzle->solution.moves[ply]);
        checked += before > 0;
        require(before <= 0 || endgames_probe(tables, &position).plies == before - 1,
                "line %zu, ply %d is not the best", exercise->source->line, ply + 1);
    }
    return checked;
}

TEST(in_the_endings_both_sides_play_the_best_moves)
{
    const struct game *game = games_find("checkers");
    struct course course = course_of(game);
    struct endgames *tables = endgames_open_ready(game);
    int checked = 0;
    for (size_t i = 0; i < course.count; i++)
        for (int j = 0; j < course.lessons[i].exercise_count; j++)
            checked += check_lengths(tables, &course.lessons[i].exercises[j]);
    ck_assert_int_gt(checked, 100);
    endgames_close(tables);
    course_free(&course);
}
