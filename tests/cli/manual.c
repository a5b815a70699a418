/* The README and the pages of doc show only what works. */
#include "../support/support.h"

#include <glob.h>
#include <regex.h>
#include <stdlib.h>
#include <unistd.h>

/* What a fenced block holds: told by its language, or where it has none, by its text. */
struct kind {
    const char *language;
    const char *pattern;
};

static const struct kind commands = {"sh", "(^|\n) *(build/|src/|backrank[ -]|parallel )"};
static const struct kind transcripts = {"console", "^\\$ "};
static const struct kind documents = {"yaml", "^(format|game): "};
static const struct kind games = {"pdn", "^(\\[[A-Z]|1\\. |[0-9]+-[0-9])"};

static bool matches(const char *text, const char *pattern)
{
    regex_t compiled;
    ck_assert_int_eq(regcomp(&compiled, pattern, REG_EXTENDED | REG_NOSUB), 0);
    const bool found = regexec(&compiled, text, 0, NULL, 0) == 0;
    regfree(&compiled);
    return found;
}

/* Returns the next block of this kind and moves `*at` past it, or returns NULL. */
static const char *next_block(const char **at, const struct kind *kind)
{
    static const char fence[] = "\n```";
    for (const char *start = strstr(*at, fence); start; start = strstr(*at, fence)) {
        start += strlen(fence);
        const char *language = formatted("%.*s", (int)strcspn(start, "\n"), start);
        const char *end = strstr(start, fence);
        ck_assert_msg(end, "this block has no end: %.60s", start);
        start += strlen(language) + 1;
        *at = end + strlen(fence);
        const char *block = formatted("%.*s", (int)(end + 1 - start), start);
        if (*language ? strcmp(language, kind->language) == 0 : matches(block, kind->pattern))
            return block;
    }
    return NULL;
}

/* Enters a new folder that desk.sh has filled, and makes it the home. */
static void sit_down(void)
{
    const char *desk = formatted("%s-desk", getenv("HOME"));
    setenv("HOME", desk, 1);
    setenv("XDG_CACHE_HOME", built_path("tests/cache"), 1);
    assert_status(shell("mkdir \"$HOME\""), 0);
    ck_assert_int_eq(chdir(desk), 0);
    const char *words[] = {source_path("tests/cli/desk.sh"), source_path("."), built_path("."),
                           NULL};
    assert_status(run_program(NULL, words), 0);
}

/* Sums what `check` returns for the text of each page. */
static int for_each_page(int (*check)(const char *page))
{
    glob_t found;
    ck_assert_int_eq(glob(source_path("doc/*.md"), 0, NULL, &found), 0);
    int count = check(read_file(source_path("README.md")));
    for (size_t i = 0; i < found.gl_pathc; i++)
        count += check(read_file(found.gl_pathv[i]));
    globfree(&found);
    return count;
}

/* Runs commands through brief.sh, as far as the first that fails. Those that build Backrank are
 * passed over: they are what runs this test, and tests/install.sh runs them too. */
static struct run run_briefly(const char *block)
{
    const char *script = "set -eo pipefail; PATH=$PWD/build:$PATH\n"
                         "trap 'echo \"This failed: $BASH_COMMAND\" >&2' ERR\n"
                         "eval \"$(grep -Ev '^(\\./bootstrap|autoreconf|make) ')\" "
                         "</dev/null >/dev/null";
    return run_program(block, (const char *const[]){"bash", "-c", script, NULL});
}

static int check_commands(const char *page)
{
    int count = 0;
    for (const char *block = NULL; (block = next_block(&page, &commands)); count++) {
        if (count == 0)
            sit_down();
        assert_status(run_briefly(block), 0);
    }
    return count;
}

TEST(the_commands_run)
{
    ck_assert_int_ge(for_each_page(check_commands), 10);
}

TEST(a_block_fails_with_any_of_its_commands)
{
    static const char *const blocks[] = {"backrank match easy easy --gamut 2\ntrue\n",
                                         "backrank review game.pdn --time soon | cat\n",
                                         "build/backrank check missing.pdn\n"};
    sit_down();
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        assert_status(run_briefly(blocks[i]), 2);
}

TEST(the_examples_of_the_manual_page_run)
{
    const char *roff = source_path("doc/manual.roff");
    const char *block = shell(formatted("sed -n 's/\\\\-/-/g; /^backrank [a-z]/p' '%s'", roff)).out;
    ck_assert_int_ge(occurrences(block, "\n"), 4);
    sit_down();
    assert_status(run_briefly(block), 0);
}

/* A transcript is "$ COMMAND", where a backslash continues a line, and what that prints in full. */
static int check_transcripts(const char *page)
{
    int count = 0;
    for (const char *block = NULL; (block = next_block(&page, &transcripts)); count++) {
        ck_assert_mem_eq(block, "$ ", 2);
        const char *end = strchr(block, '\n');
        while (end[-1] == '\\')
            end = strchr(end + 1, '\n');
        const char *command = formatted("{ %.*s; } 2>&1", (int)(end - block) - 2, block + 2);
        assert_contains(shell(command).out, end + 1);
    }
    return count;
}

TEST(the_transcripts_are_real)
{
    sit_down();
    ck_assert_int_ge(for_each_page(check_transcripts), 5);
}

/* A command within a sentence may be a mere outline, so only its name and its options are checked,
 * unless it is about one of the examples. */
static void check_mention(const char *command)
{
    if (strstr(command, " examples/") != NULL) {
        assert_status(run_briefly(command), 0);
        return;
    }
    /* Each program stops at this last option, once it has accepted the others. */
    const bool trainer = matches(command, "^backrank-train ");
    const char *line = formatted("%s %s", command, trainer ? "--game=" : "--help");
    const struct run run = run_program(NULL, (const char *const[]){"sh", "-fc", "$0", line, NULL});
    if (trainer)
        assert_contains(run.err, "Name one of the games");
    else
        assert_status(run, 0);
}

static int check_mentions(const char *page)
{
    int count = 0;
    for (const char *at = strstr(page, "`backrank"); at; at = strstr(at + 1, "`backrank")) {
        const char *command = formatted("%.*s", (int)strcspn(at + 1, "`"), at + 1);
        if (matches(command, "^backrank(-train)? [a-z]")) {
            check_mention(command);
            count++;
        }
    }
    return count;
}

TEST(the_commands_within_sentences_exist)
{
    sit_down();
    ck_assert_int_ge(for_each_page(check_mentions), 10);
}

static int check_samples(const char *page, const struct kind *kind)
{
    int count = 0;
    for (const char *block = NULL; (block = next_block(&page, kind));) {
        if (kind == &documents && strstr(block, "game:") == NULL)
            continue;
        const struct run run =
            backrank(block, matches(block, "\n(steps|goal):") ? "run" : "check", "-");
        assert_status(run, 0);
        ck_assert_str_eq(run.err, "");
        count++;
    }
    return count;
}

static int check_documents(const char *page)
{
    return check_samples(page, &documents);
}

static int check_games(const char *page)
{
    return check_samples(page, &games);
}

TEST(the_sample_files_load_and_pass)
{
    sit_down();
    ck_assert_int_ge(for_each_page(check_documents), 4);
    ck_assert_int_ge(for_each_page(check_games), 2);
}

static void run_recipe(const char *path, const char *part)
{
    const char *page = read_file(source_path(path));
    const char *block = next_block(&page, &commands);
    while (block && !(strstr(block, "parallel ") && strstr(block, part)))
        block = next_block(&page, &commands);
    ck_assert_ptr_nonnull(block);
    sit_down();
    assert_status(run_briefly(block), 0);
}

TEST(a_review_in_parallel_equals_one_in_a_single_job)
{
    run_recipe("doc/files.md", "review");
    ck_assert_int_eq(occurrences(read_file("reviewed.pdn"), "[Event "), 25);
    assert_status(run_briefly("backrank review archive.pdn --to pdn | diff -B - reviewed.pdn"), 0);
}

TEST(self_play_in_parallel_joins_different_games)
{
    run_recipe("doc/contributing.md", "selfplay");
    assert_status(run_briefly("for seed in 1 2; do\n"
                              "    backrank-train selfplay --game breakthrough --threads 1 \\\n"
                              "        --seed $seed $seed.samples\n"
                              "done\n"
                              "cat 1.samples 2.samples >start\n"
                              "cmp -n $(wc -c <start) start all.samples\n"),
                  0);
    assert_status(shell("cmp 1.samples 2.samples"), 1);
}
