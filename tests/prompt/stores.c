/* Settings and progress: two programs at once, damaged files, and what people write in them. */
#include "helpers.h"

#include "base/random.h"
#include "practice/career.h"
#include "practice/progress.h"
#include "session/explorer.h"
#include "session/settings.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define STATE ".local/state/backrank/"
#define SETTINGS ".config/backrank/settings.yaml"
#define COLLECTION ".config/backrank/collection.yaml"
#define GAME "[Event \"Club\"]\n1. 11-15 23-19 *\n"

enum {
    PROGRAMS = 4,
    CHANGES = 4 * PROGRAMS
};

static const struct game *checkers(void)
{
    return games_find("checkers");
}

/* Another for each number below 8,190, with Black to play 1-5 or 1-6. */
static struct position numbered_position(int number)
{
    const char *text = "B:B1:W";
    for (int square = 0; square < 13; square++)
        if ((number + 1) >> square & 1)
            text = formatted("%s%sK%d", text, strchr(text, 'K') ? "," : "", 13 + square);
    struct position position;
    struct error error;
    require(checkers()->notation.read_position(text, &position, &error), "%s", error.message);
    return position;
}

static struct mistake numbered_mistake(int number)
{
    struct mistake mistake = {.game = checkers(), .position = numbered_position(number)};
    struct error error;
    require(move_read(mistake.game, &mistake.position, "1-5", 3, &mistake.played, &error) &&
                move_read(mistake.game, &mistake.position, "1-6", 3, &mistake.better, &error),
            "%s", error.message);
    return mistake;
}

/* Each store makes the change of a number as a program of its own would, and counts its changes. */

static void add_result(int number)
{
    struct career career = {.lasting = true};
    career_add_past_game(&career, (struct past_game){checkers(), 1 + number, PLAYER_WIN, true});
    career_free(&career);
}

static void add_mistake(int number)
{
    struct career career = {.lasting = true};
    struct mistake mistake = numbered_mistake(number);
    career_add_mistakes(&career, &mistake, 1);
    career_free(&career);
}

static int count_career(void)
{
    struct career career = {.lasting = true};
    career_refresh(&career);
    const size_t count = career.game_count + career.mistake_count;
    career_free(&career);
    return (int)count;
}

static void solve_puzzle(int number)
{
    struct puzzle_progress progress = {0};
    const struct puzzle puzzle = {.game = checkers(), .position = numbered_position(number)};
    puzzle_progress_store(&progress, &puzzle, PUZZLE_CLEAN, &(struct error){0});
    puzzle_progress_free(&progress);
}

static int count_puzzles(void)
{
    struct puzzle_progress progress = {0};
    puzzle_progress_load(&progress, &(struct error){0});
    const size_t count = progress.solved_count;
    puzzle_progress_free(&progress);
    return (int)count;
}

static void miss_drill(int number)
{
    struct drill_progress progress = {0};
    const struct position position = numbered_position(number);
    drill_progress_store(&progress, checkers(), &position, false, &(struct error){0});
    drill_progress_free(&progress);
}

static int count_drills(void)
{
    struct drill_progress progress = {0};
    drill_progress_load(&progress, &(struct error){0});
    const int count = progress.count;
    ck_assert_int_eq(progress.answers, count);
    for (int i = 0; i < count; i++)
        ck_assert_int_eq(progress.cards[i].due, i + 1);
    drill_progress_free(&progress);
    return count;
}

static struct course read_course(void)
{
    struct course course;
    struct error error;
    require(course_read(&course, checkers(), NULL, NULL, &error), "%s", error.message);
    require(course.count >= CHANGES, "too few lessons");
    return course;
}

static void take_lesson(int number)
{
    struct course course = read_course();
    lesson_progress_add(&course, &course.lessons[number], &(struct error){0});
    course_free(&course);
}

static int count_lessons(void)
{
    struct course course = read_course();
    lesson_progress_load(&course, &(struct error){0});
    const size_t count = course_count_done(&course);
    course_free(&course);
    return (int)count;
}

static void collect_path(const char *path)
{
    struct explorer *explorer = calloc(1, sizeof *explorer);
    struct error error;
    write_file(path, GAME);
    require(explorer && file_list_add(&explorer->files, path, &error), "%s", path);
    explorer_store(explorer, &error);
    explorer_free(explorer);
}

static void collect_file(int number)
{
    collect_path(formatted("%d.pdn", number));
}

static int count_files(void)
{
    struct explorer *explorer = calloc(1, sizeof *explorer);
    struct error error;
    require(explorer && explorer_load(explorer, &error), "the collection cannot be read");
    for (size_t i = 0; i < explorer->files.count; i++)
        require(access(explorer->files.paths[i], F_OK) == 0, "%s", read_file(COLLECTION));
    const size_t count = explorer->files.count;
    explorer_free(explorer);
    return (int)count;
}

static const struct {
    const char *path;
    void (*change)(int number);
    int (*count)(void);
} stores[] = {
    {STATE "career.yaml", add_result, count_career},
    {STATE "career.yaml", add_mistake, count_career},
    {STATE "puzzles.yaml", solve_puzzle, count_puzzles},
    {STATE "drills.yaml", miss_drill, count_drills},
    {STATE "lessons.yaml", take_lesson, count_lessons},
    {COLLECTION, collect_file, count_files},
};

enum {
    PROGRESS_STORES = COUNT_OF(stores) - 1
};

/* Shares the numbers from `first` up to `end` among processes that all start at one moment. */
static void race(void (*change)(int number), int first, int end)
{
    int gate[2];
    ck_assert_int_eq(pipe(gate), 0);
    for (int program = 0; program < PROGRAMS; program++) {
        const pid_t child = fork();
        require(child >= 0, "cannot fork");
        if (child > 0)
            continue;
        close(gate[1]);
        const bool opened = read(gate[0], &(char){0}, 1) == 0;
        for (int number = first + program; opened && number < end; number += PROGRAMS)
            change(number);
        _exit(0);
    }
    close(gate[0]);
    close(gate[1]);
    for (int status = 0; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
}

TEST_EACH(programs_that_change_a_store_at_once_lose_nothing, COUNT_OF(stores))
{
    race(stores[row].change, 0, CHANGES);
    ck_assert_int_eq(stores[row].count(), CHANGES);
}

static void flip_setting(struct settings *settings, int number)
{
    bool *const switches[] = {&settings->friend,  &settings->highlight, &settings->coach,
                              &settings->numbers, &settings->mouse,     &settings->book};
    *switches[number] = !*switches[number];
}

static void store_setting(int number)
{
    const struct settings before = settings_default();
    struct settings settings = before;
    flip_setting(&settings, number);
    settings_store(&settings, &before, &(struct error){0});
}

TEST(programs_that_change_settings_at_once_lose_nothing)
{
    struct settings wanted = settings_default();
    struct settings stored = wanted;
    race(store_setting, 0, 6);
    for (int number = 0; number < 6; number++)
        flip_setting(&wanted, number);
    ck_assert(settings_load(&stored, &(struct error){0}));
    ck_assert(settings_equal(&stored, &wanted));
}

static const char *const damages[] = {"format: 2\n", "files: [\n", "words alone\n",
                                      "format: 1\nformat: 1\n"};

TEST_EACH(a_damaged_store_is_left_alone, COUNT_OF(stores))
{
    for (size_t i = 0; i < COUNT_OF(damages); i++) {
        plant(stores[row].path, damages[i]);
        stores[row].change((int)i);
        ck_assert_str_eq(read_file(stores[row].path), damages[i]);
    }
}

TEST_EACH(progress_beside_a_damaged_file_joins_it_once_that_is_mended, PROGRESS_STORES)
{
    const char *path = stores[row].path;
    race(stores[row].change, 0, 2);
    const char *sound = read_file(path);
    write_file(path, formatted("%s---\n[\n", sound));
    race(stores[row].change, 2, 7);
    ck_assert_int_eq(stores[row].count(), 5);
    write_file(path, sound);
    ck_assert_int_eq(stores[row].count(), 7);
    race(stores[row].change, 7, 11);
    ck_assert_int_eq(stores[row].count(), 11);
    ck_assert_str_eq(shell("ls " STATE).out, formatted("%s\n", path + strlen(STATE)));
}

TEST_EACH(a_comment_in_progress_stays_in_a_backup, PROGRESS_STORES)
{
    plant(stores[row].path, "# Since May\nformat: 1\n");
    stores[row].change(0);
    stores[row].change(1);
    ck_assert_str_eq(shell("cat " STATE "*~").out, "# Since May\nformat: 1\n");
}

TEST(a_result_waits_for_a_folder_that_cannot_be_written)
{
    plant(STATE "career.yaml", read_file(source_path("tests/frozen/career.yaml")));
    struct career career = {.lasting = true};
    assert_status(shell("mv .local away && touch .local"), 0);
    career_add_past_game(&career, (struct past_game){checkers(), 9, PLAYER_WIN, true});
    assert_contains(career.fault.message, "not being saved");
    assert_status(shell("rm .local && mv away .local"), 0);
    career_store(&career);
    career_store(&career);
    career_free(&career);
    ck_assert_int_eq(count_career(), 8);
}

TEST(every_mistake_is_kept)
{
    const int count = 5100;
    struct career career = {.lasting = true};
    struct mistake *mistakes = calloc(count, sizeof *mistakes);
    for (int i = 0; i < count; i++)
        mistakes[i] = numbered_mistake(i);
    career_add_mistakes(&career, mistakes, count);
    career_solve_mistake(&career, &mistakes[count - 1]);
    ck_assert_uint_eq(career.mistake_count, count);
    ck_assert(mistakes_share_position(&career.mistakes[0], &mistakes[0]));
    ck_assert(career.mistakes[count - 1].solved);
    ck_assert_int_eq(occurrences(read_file(STATE "career.yaml"), "---"), 1);
    career_free(&career);
    free(mistakes);
}

/* Every key but `level` and `coach`, one of them with a bad value. */
#define OTHERS(end)                                                                                \
    "format: 1" end "time: 2s" end "friend: no" end "side: left" end "highlight: on" end           \
    "display: words" end "pieces: ascii" end "numbers: true" end "mouse: true" end                 \
    "book: true" end

static const char *const typed_settings[][2] = {
    {"# Mine\n\nlevel: hard   # for now\n# Later\nfont: [a,  b]\n" OTHERS("\n") "# End",
     "# Mine\n\nlevel: easy   # for now\n# Later\nfont: [a,  b]\n" OTHERS(
         "\n") "coach: false\n# End"},
    {"\ufeffLevel: \"hard\" # \"Ann's\"\r\n" OTHERS("\r\n"),
     "\ufeffLevel: easy # \"Ann's\"\r\n" OTHERS("\r\n") "coach: false\r\n"},
    {"# \xcf\xf0\xe8\n---\n" OTHERS("\n") "level:\n  # why\n  hard # so\n---\nlevel: 3\n",
     "# \xcf\xf0\xe8\n---\n" OTHERS(
         "\n") "level: easy\n  # why\n # so\ncoach: false\n---\nlevel: 3\n"},
    {OTHERS("\n") "coach: off", OTHERS("\n") "coach: off\nlevel: easy\n"},
};

static void store_easy_level(void)
{
    const struct settings before = settings_default();
    struct settings settings = before;
    struct error error;
    settings.level = LEVEL_EASY;
    require(settings_store(&settings, &before, &error), "%s", error.message);
    settings = before;
    settings_load(&settings, &error);
    ck_assert_int_eq(settings.level, LEVEL_EASY);
}

TEST_EACH(a_setting_changes_its_value_and_no_other_text, COUNT_OF(typed_settings))
{
    plant(SETTINGS, typed_settings[row][0]);
    store_easy_level();
    ck_assert_str_eq(read_file(SETTINGS), typed_settings[row][1]);
    ck_assert_int_ne(access(SETTINGS ".~1~", F_OK), 0);
}

static const char *const odd_settings[] = {
    "{level: hard, font: hard} # Mine\n",
    "level: &same hard # Mine\nfont: *same\n",
    "# Mine\rlevel: hard\rfont: hard\r",
};

TEST_EACH(settings_whose_lines_cannot_be_edited_stay_in_a_backup, COUNT_OF(odd_settings))
{
    plant(SETTINGS, odd_settings[row]);
    store_easy_level();
    assert_contains(read_file(SETTINGS), "font: hard\n");
    ck_assert_str_eq(read_file(SETTINGS ".~1~"), odd_settings[row]);
}

TEST(the_collection_keeps_its_comments_and_other_keys)
{
    write_file("new.pdn", GAME);
    plant(COLLECTION, "# Mine\nfiles: # two\n- a.pdn\n- \"b #2.pdn\"\nowner: Ann\n");
    struct terminal terminal = at_prompt("play", "checkers");
    terminal_enter(&terminal, "collection new.pdn");
    terminal_leave(&terminal);
    assert_contains(read_file(COLLECTION), "# Mine\nfiles: # two\n  - \"/");
    assert_contains(read_file(COLLECTION), "/new.pdn\"\nowner: Ann\nformat: 1\n");
    ck_assert_int_eq(count_files(), 1);
}

TEST(a_damaged_collection_is_named_and_another_lasts_for_the_run)
{
    write_file("a.pdn", GAME);
    plant(COLLECTION, "files: [{}]\n");
    struct terminal terminal = at_prompt("play", "checkers");
    assert_contains(terminal_enter(&terminal, "collection a.pdn"), "collection.yaml:1:");
    assert_contains(terminal_enter(&terminal, "explore"), "1 of 1 game");
    terminal_leave(&terminal);
    ck_assert_str_eq(read_file(COLLECTION), "files: [{}]\n");
}

/* Some file systems take only UTF-8. */
static bool takes_any_name(void)
{
    return shell("touch '\xe9'").status == 0;
}

TEST(a_file_whose_name_is_not_text_is_found_after_a_restart)
{
    write_file(takes_any_name() ? "caf\xe9 100%41.pdn" : "caf\033 100%41.pdn", GAME);
    struct terminal terminal = at_prompt("play", "checkers");
    terminal_enter(&terminal, "collection caf*.pdn");
    terminal_leave(&terminal);
    terminal = at_prompt("play", "checkers");
    assert_contains(terminal_enter(&terminal, "collection"), "1 game in 1 file");
    terminal_leave(&terminal);
}

TEST(any_name_is_stored_whole)
{
    static const char *const parts[] = {"a",  "%",  "41",     " #",     " ! ",    "\"",   "\\",
                                        "\n", "\t", "\u00a0", "\u2028", "\ufeff", "\x7f", "\xff"};
    const uint32_t choices = COUNT_OF(parts) - !takes_any_name();
    struct random random = {26};
    for (int file = 0; file < 30; file++) {
        const char *name = formatted("%d.", file);
        for (int i = 0; i < 3; i++)
            name = formatted("%s%s", name, parts[random_below(&random, choices)]);
        collect_path(name);
    }
    ck_assert_int_eq(count_files(), 30);
}

TEST(a_lesson_is_known_by_any_name_of_its_file)
{
    struct course course = read_course();
    struct error error;
    course.file = strdup("le\xe7on.yaml");
    ck_assert(lesson_progress_add(&course, &course.lessons[0], &error));
    ck_assert(lesson_progress_load(&course, &error));
    ck_assert(course.lessons[0].done);
    course_free(&course);
}

static const char *const farewells[] = {"quit\n", "exit\n", CTRL_D};

TEST_EACH(leaving_the_editor_asks_once_the_position_has_changed, COUNT_OF(farewells))
{
    struct terminal terminal = at_prompt("play", "checkers");
    terminal_enter(&terminal, "setup");
    terminal_type(&terminal, farewells[row]);
    ck_assert_int_eq(terminal_wait(&terminal), 0);

    terminal = at_prompt("play", "checkers");
    terminal_enter(&terminal, "setup");
    terminal_enter(&terminal, "clear 1 2");
    terminal_type(&terminal, farewells[row]);
    terminal_expect(&terminal, "[y/N]");
    terminal_enter(&terminal, "n");
    assert_contains(terminal_enter(&terminal, "board"), "Black 10");
    terminal_type(&terminal, farewells[row]);
    terminal_expect(&terminal, "[y/N]");
    terminal_type(&terminal, "y\n");
    ck_assert_int_eq(terminal_wait(&terminal), 0);
}
