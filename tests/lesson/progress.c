/* What is remembered of the lessons, which only a terminal does. */
#include "../puzzle/common.h"
#include "../support/terminal.h"

#include "base/file.h"

static const char *progress_path(void)
{
    char folder[FILE_PATH_SIZE];
    struct error error;
    ck_assert(file_state_folder(folder, &error) && file_make_folders(folder, &error));
    return formatted("%s/lessons.yaml", folder);
}

/* Enter goes on, also after a line that was refused. Returns what followed the last move. */
static const char *take_the_first_lesson(void)
{
    share_tables();
    struct terminal terminal = terminal_start("learn", "checkers", "1");
    terminal_prompt(&terminal);
    for (const char *const *line = (const char *const[]){"22-18", "4-8", "", "21-17", "", NULL};
         *line; line++)
        terminal_enter(&terminal, *line);
    const char *end = terminal_enter(&terminal, "11-15");
    terminal_leave(&terminal);
    return end;
}

TEST(the_course_goes_on_where_it_was_left)
{
    assert_contains(take_the_first_lesson(), "That was lesson 1.");
    take_the_first_lesson();
    ck_assert_str_eq(read_file(progress_path()),
                     "format: 1\ndone:\n  - {game: checkers, name: \"How a man moves\"}\n");
    struct terminal terminal = terminal_start("learn");
    assert_contains(terminal_prompt(&terminal), "You capture by jumping");
    terminal_leave(&terminal);
    assert_contains(backrank("", "learn", "checkers").out, "Lesson 1: ");
}

TEST(the_frozen_progress_opens_and_is_kept_whole)
{
    write_file(progress_path(), read_file(source_path("tests/frozen/lesson-progress.yaml")));
    take_the_first_lesson();
    const char *list = backrank(NULL, "learn", "--list").out;
    assert_contains(list, "Breakthrough: 1 of ");
    assert_contains(list, "Checkers: 2 of ");
    assert_contains(list, "First Position (done)");
    const char *own = source_path("tests/frozen/lesson.yaml");
    assert_contains(backrank(NULL, "learn", own, "--json").out, "\"done\":true");
    write_file("other.yaml", read_file(own));
    assert_contains(backrank(NULL, "learn", "other.yaml", "--json").out, "\"done\":false");
}

TEST(progress_that_cannot_be_read_is_left_alone)
{
    static const char *const files[] = {"format: 2\ndone: []\n", "done: [one]\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_file(progress_path(), files[i]);
        assert_contains(take_the_first_lesson(), "That was lesson 1.");
        ck_assert_str_eq(read_file(progress_path()), files[i]);
        const struct run run = backrank(NULL, "learn", "checkers", "--list");
        assert_status(run, 0);
        assert_contains(run.err, "lessons.yaml:1");
        assert_contains(run.out, "1 of ");
        ck_assert_int_eq(remove(".local/state/backrank/lessons.new.yaml"), 0);
    }
}
