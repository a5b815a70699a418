/* Results and mistakes: which are counted, how they are kept, and `stats` and `level auto`. */
#include "helpers.h"

#include "games/games.h"
#include "session/career.h"
#include "session/lesson_progress.h"
#include "session/puzzle_progress.h"

#include <sys/wait.h>
#include <unistd.h>

#define CAREER ".local/state/backrank/career.yaml"
#define RATED "Rating "
#define UNRATED "Not rated"

static const char *json_stats(const char *game)
{
    const struct run run = backrank(NULL, "stats", game, "--json");
    assert_status(run, 0);
    return run.out;
}

static const struct {
    const char *script;
    const char *told; /* by `stats` */
} conducts[] = {
    {"9-13\nresign\n", "lost 1, drawn 0. A fair"},
    {"level 9\nside white\nside black\nnew\n9-13\nback\nlast\ncomment Hm\nresign\n",
     "lost 1, drawn 0. A fair"},
    {"9-13\nresign\nundo\nresign\nreview 1ms\n", "lost 1, drawn 0. A fair"},
    {"9-13\nnew\nload @1\nresign\n", "lost 1, drawn 0. A fair"},
    {"ballot\nresign\n", "lost 1, drawn 0. A fair"},
    {"9-13\npuzzle\nhint\nresume\nresign\n", "lost 1, drawn 0. A fair"},
    {"book off\n9-13\nresign\n", "lost 1, drawn 0. A fair"},
    {"opening\n9-13\nresign\n", "Not rated: 1."},
    {"explain\n9-13\nresign\n", "Not rated: 1."},
    {"analyze 1ms\n9-13\nresign\n", "Not rated: 1."},
    {"solve 1ms\n9-13\nresign\n", "Not rated: 1."},
    {"time 1ms\nhint\n9-13\nresign\n", "Not rated: 1."},
    {"time 1ms\nhint\n9-13\nnew\nload @1\nresign\n", "Not rated: 1."},
    {"9-13\nundo\n9-13\nresign\n", "Not rated: 1."},
    {"9-13\nundo\nredo\nresign\n", "Not rated: 1."},
    {"9-13\nfirst\n9-14\nmainline\nlast\nresign\n", "Not rated: 1."},
    {"9-13\nlevel 20\nresign\n", "Not rated: 1."},
    {"9-13\ngo\nresign\n", "Not rated: 1."},
    {"9-13\ncoach on\nresign\n", "Not rated: 1."},
    {"9-13\nsave game.yaml\nload game.yaml\nresign\n", "Not rated: 1."},
    {"position B:W18:B14\n14x23\n", "Won 1, lost 0, drawn 0. Not rated: 1."},
    {"9-13\nresign\nsave game.yaml\nload game.yaml\nundo\nresign\n", "lost 1, drawn 0. A fair"},
    {"9-13\nresult black\n", "Finish a game"},
    {"opponent friend\n9-13\nresign\n", "Finish a game"},
};

TEST_EACH(a_game_is_counted_once_and_rated_only_without_help, COUNT_OF(conducts))
{
    const char *script = formatted("%sstats checkers\n", conducts[row].script);
    assert_contains(with_computer("checkers", script), conducts[row].told);
    ck_assert_int_ne(access(CAREER, F_OK), 0);
}

TEST_EACH(results_and_help_last_from_run_to_run, 2)
{
    struct terminal terminal = at_prompt("play", "checkers", "--level", "7", "--time", "1ms");
    terminal_enter(&terminal, row == 0 ? "board" : "hint");
    terminal_enter(&terminal, "9-13");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "resign"), row == 0 ? RATED : UNRATED);
    terminal_enter(&terminal, "undo");
    terminal_leave(&terminal);
    terminal = at_prompt(NULL);
    assert_lacks(terminal_enter(&terminal, "resign"), "stats");
    terminal_leave(&terminal);
    assert_contains(json_stats("checkers"), "\"wins\":0,\"losses\":1,\"draws\":0,\"rating\":");
    assert_contains(json_stats("checkers"), row == 0 ? "\"rated\":1" : "\"rating\":null");
    assert_contains(json_stats("checkers"), "[{\"level\":7,");
    assert_contains(json_stats("breakthrough"), "\"losses\":0,\"draws\":0,\"rating\":null");
}

TEST_EACH(a_saved_game_is_rated_only_if_it_says_so, 2)
{
    plant(GAMES_FOLDER "000001.yaml", read_file(source_path("tests/frozen/autosave-worth.yaml")));
    plant(".config/backrank/settings.yaml",
          read_file(source_path("tests/frozen/settings-auto.yaml")));
    if (row == 1)
        assert_status(shell("sed -i /worth/d " GAMES_FOLDER "000001.yaml"), 0);
    struct terminal terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "level"), "follows your results. It is now 7 of");
    assert_contains(terminal_enter(&terminal, "resign"), row == 0 ? RATED : UNRATED);
    terminal_leave(&terminal);
}

TEST(the_automatic_level_follows_each_games_results)
{
    const struct run run =
        backrank("board\nposition B:W18:B14\n14x23\nnew\nhistory\nsave won.yaml\n"
                 "new breakthrough\nresign\nnew\nresign\nnew\n",
                 "play", "checkers", "--level", "auto");
    assert_status(run, 0);
    assert_contains(run.out, "Black 12 | level 3");
    assert_contains(run.out, "Next: level 5.");
    assert_contains(read_file("won.yaml"), "Backrank (level 5)");
    assert_contains(run.out, "Black 16 | level 3");
    assert_contains(last_screen(run.out), "Black 16 | level 1");
}

TEST(only_a_newcomer_is_offered_the_automatic_level)
{
    struct terminal terminal = at_prompt(NULL);
    assert_contains(terminal_enter(&terminal, "checkers"), "level auto");
    assert_contains(terminal_enter(&terminal, "resign"), "level auto");
    terminal_leave(&terminal);
    terminal = terminal_start("play", "checkers");
    assert_lacks(terminal_prompt(&terminal), "level auto");
    terminal_leave(&terminal);
    assert_lacks(backrank("resign\n", "play", "checkers").out, "level auto");
}

TEST(the_frozen_career_is_read_whole)
{
    const char *frozen = read_file(source_path("tests/frozen/career.yaml"));
    plant(CAREER, frozen);
    const char *json = json_stats("checkers");
    assert_contains(json, "\"wins\":2,\"losses\":1,\"draws\":1,\"rating\":3.");
    assert_contains(json, "{\"level\":4,\"wins\":1,\"losses\":0,\"draws\":1}");
    assert_contains(json, "\"mistakes\":1,\"commonest_mistake\":\"lost-piece\"");
    const char *text = backrank(NULL, "stats").out;
    assert_contains(text, "|###\n");
    assert_contains(text, "rated games 1 to 3");
    assert_contains(text, "  20 expert    0     1      0");
    assert_contains(text, "allowing a forced win (1 of 1)");
    struct career career = {.lasting = true};
    career_add_lapses(&career, NULL, 0);
    ck_assert_str_eq(read_file(CAREER), frozen);
    career_free(&career);
}

TEST(solved_puzzles_are_counted_by_theme)
{
    struct puzzle_set set = {0};
    struct puzzle_progress progress = {0};
    struct error error = {0};
    ck_assert(puzzle_set_collect(&set, games_find("checkers"), &error));
    for (size_t i = 0; progress.solved_count < 2; i++)
        if (puzzle_has_theme(&set.puzzles[i], "shot"))
            ck_assert(puzzle_progress_store(&progress, &set.puzzles[i], PUZZLE_CLEAN, &error));
    assert_contains(json_stats("checkers"),
                    formatted("\"puzzles\":{\"solved\":2,\"total\":%zu}", set.count));
    assert_contains(backrank(NULL, "stats", "checkers").out, "shot 2 of ");
    puzzle_progress_free(&progress);
    puzzle_set_free(&set);
}

TEST(lessons_that_are_done_are_counted)
{
    struct course course;
    struct error error;
    ck_assert(course_read(&course, games_find("checkers"), NULL, NULL, &error));
    ck_assert(lesson_progress_add(&course, &course.lessons[2], &error));
    assert_contains(json_stats("checkers"),
                    formatted("\"lessons\":{\"done\":1,\"total\":%zu}", course.count));
    assert_contains(backrank(NULL, "stats", "checkers").out, "Lessons done: 1 of ");
    assert_contains(backrank(NULL, "stats", "breakthrough").out, "Lessons done: 0 of ");
    course_free(&course);
}

#define RESULT(fields) "results:\n  - {game: checkers, " fields "}\n"
#define MISTAKE(fields) "mistakes:\n  - {game: checkers, kind: shot, solved: false, " fields "}\n"

static const char *const damaged[][2] = {
    {"\nformat: 2\n", "career.yaml:2: "},
    {"results: [\n", "career.yaml:"},
    {"results:\n  - {game: chess, level: 3, result: win, rated: true}\n", ":2: unknown game"},
    {RESULT("level: 21, result: win, rated: true"), ":2: `level` must be"},
    {RESULT("level: 3, result: won, rated: true"), ":2: `result` must be"},
    {RESULT("level: 3, result: win"), ":2: this entry has no `rated`"},
    {MISTAKE("position: nowhere, played: 9-13, better: 9-14"), "career.yaml:2: "},
    {MISTAKE("position: \"B:W32:B9\", played: 9-18, better: 9-14"), "career.yaml:2: "},
};

TEST_EACH(a_career_that_cannot_be_read_is_named_and_left_alone, COUNT_OF(damaged))
{
    plant(CAREER, damaged[row][0]);
    const struct run run = backrank(NULL, "stats");
    assert_status(run, 1);
    assert_contains(run.err, damaged[row][1]);
    struct terminal terminal = at_prompt("play", "checkers", "--level", "1");
    assert_contains(terminal_enter(&terminal, "resign"), "career.new.yaml");
    const char *later = terminal_enter(&terminal, "stats checkers");
    assert_contains(later, "lost 1");
    assert_lacks(later, "Warning");
    terminal_leave(&terminal);
    ck_assert_str_eq(read_file(CAREER), damaged[row][0]);
}

TEST(two_runs_at_once_lose_no_result)
{
    const pid_t other = fork();
    ck_assert_int_ge(other, 0);
    struct career career = {.lasting = true};
    for (int i = 0; i < 35; i++)
        career_add_encounter(&career, (struct encounter){games_find("checkers"), 1 + i % TOP_RUNG,
                                                         other ? FORTUNE_WIN : FORTUNE_LOSS, true});
    career_free(&career);
    if (other == 0)
        _exit(0);
    ck_assert_int_eq(waitpid(other, NULL, 0), other);
    assert_contains(json_stats("checkers"), "\"wins\":35,\"losses\":35,");
    assert_contains(backrank(NULL, "stats").out, "rated games 11 to 70");
}
