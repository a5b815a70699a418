/* The README and the pages of doc show only what works. */
#include "../support/support.h"

static const char *const pages[] = {"README.md",      "doc/batch.md",   "doc/coach.md",
                                    "doc/formats.md", "doc/playing.md", "doc/puzzles.md"};

/* Calls `check` on each fenced block of this language, and returns how many there are. */
static int for_each_block(const char *page, const char *language, void (*check)(const char *))
{
    const char *fence = formatted("\n```%s\n", language);
    int count = 0;
    for (const char *at = strstr(read_file(source_path(page)), fence); at; at = strstr(at, fence)) {
        at += strlen(fence);
        check(formatted("%.*s", (int)(strstr(at, "\n```") + 1 - at), at));
        count++;
    }
    return count;
}

static int for_all_blocks(const char *language, void (*check)(const char *))
{
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        count += for_each_block(pages[i], language, check);
    return count;
}

/* A transcript is "$ COMMAND" and what that prints. */
static void check_transcript(const char *block)
{
    const size_t length = strcspn(block, "\n");
    ck_assert_mem_eq(block, "$ ", 2);
    const char *command = formatted("{ %.*s; } 2>&1", (int)length - 2, block + 2);
    assert_contains(shell(command).out, block + length + 1);
}

TEST(the_transcripts_are_real)
{
    ck_assert_int_ge(for_all_blocks("console", check_transcript), 2);
}

static void check_document(const char *block)
{
    if (strstr(block, "game:") == NULL)
        return;
    const bool provable = strstr(block, "\nsteps:") != NULL || strstr(block, "\ngoal:") != NULL;
    const struct run run = backrank(block, provable ? "run" : "check", "-");
    assert_status(run, 0);
    ck_assert_str_eq(run.err, "");
}

TEST(the_sample_files_load_and_pass)
{
    ck_assert_int_ge(for_all_blocks("yaml", check_document), 4);
}

static void check_commands(const char *block)
{
    const char *script = formatted("set -e; ln -s '%s' .\n%s", source_path("examples"), block);
    assert_status(shell(script), 0);
}

TEST(the_commands_of_the_readme_run)
{
    ck_assert_int_ge(for_each_block("README.md", "sh", check_commands), 1);
}
