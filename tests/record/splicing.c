/* One game replaced in a file or added to it, and nothing else changed. */
#include "read.h"

#include "record/write/replacement.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static struct record record_of(const char *text)
{
    struct error error;
    struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
    struct reading *reading = reader_next(reader);
    require(reading != NULL && reading_accept(reading, &error), "%s is not legal", text);
    const struct record record = reading_take(reading);
    reader_close(reader);
    return record;
}

/* Each returns the code of its error or of its warning, or "". */
static const char *replace_as_it_was(const char *path, struct bookmark *bookmark, const char *game)
{
    struct record record = record_of(game);
    struct receipt receipt;
    struct error error;
    const bool done =
        splice_replace(&(struct destination){.path = path}, &record, bookmark, &receipt, &error);
    record_free(&record);
    return !done ? error.code : receipt.warning.code != NULL ? receipt.warning.code : "";
}

static const char *replace(const char *path, size_t number, const char *game)
{
    return replace_as_it_was(path, &(struct bookmark){number, file_digest(path)}, game);
}

static const char *append(const char *path, const char *game)
{
    struct record record = record_of(game);
    struct bookmark bookmark;
    struct receipt receipt;
    struct error error;
    const bool done =
        splice_append(&(struct destination){.path = path}, &record, &bookmark, &receipt, &error);
    record_free(&record);
    return !done ? error.code : receipt.warning.code != NULL ? receipt.warning.code : "";
}

#define GAME "1. 9-13 22-18 *"
#define PDN "[Result \"*\"]\n[GameType \"21\"]\n1. 9-13 22-18 *"
#define YAML(margin)                                                                               \
    "format: 1\n" margin "game: checkers\n" margin "moves: [9-13, 22-18]\n" margin                 \
    "result: unfinished"
#define JSON                                                                                       \
    "{\"format\":1,\"game\":\"checkers\",\"moves\":[\"9-13\",\"22-18\"],\"result\":"               \
    "\"unfinished\"}"

/* The second game is `old`. */
static const struct {
    const char *before, *old, *after, *new;
} middles[] = {
    {"Club night\n\n[Event \"a\"]\n1.11-15   *\n\n% ours\n", "[Event \"b\"]\n1.10-14 *",
     "\n\n\n[Event \"c\"]\n1. 9-14 {as it was} 1-0", PDN},
    {"[Event \"a\"] 1. 11-15 * ", "[Event \"b\"] 1. 10-14 *", "[Event \"c\"] 1. 9-14 *\n", PDN},
    {"[Event \"a\"]\n1. 11-99 *\n", "[Event \"b\"]\n1. 10-14 *", "\n", PDN},
    {"# openings\n11-15  23-19\n", "10-14", "\n\n# more\n9-14", "9-13 22-18"},
    {"# mine\ngame: checkers # old\nmoves: [11-15]\n---\n# the second\n",
     "game: checkers\nmoves:\n- 10-14", "\n\n# the third\n---\ngame: checkers\nmoves: 9-14\n",
     YAML("")},
    {"# mine\n- game: checkers\n  moves: [11-15]\n# the second\n-   ",
     "game: checkers\n    moves:\n    - 10-14", "\n# the third\n-\n  game: checkers\n  moves: []\n",
     YAML("    ")},
    {"{\"game\": \"checkers\"}\n", "{\"game\": \"checkers\", \"comment\": \"\\\"}\"}",
     "\n{\"game\": \"checkers\"}\n", JSON},
    {"[{\"game\": \"checkers\"}, ", "{\n\"game\": \"checkers\",\n\"tags\": {\"a\": \"b\"}}",
     ", {\"game\": \"checkers\"}]", JSON},
    {"game: checkers\n--- ", "{game: checkers}", " # short\n", JSON},
};

TEST_EACH(a_game_is_replaced_and_no_other_byte, COUNT_OF(middles))
{
    write_file("f", formatted("%s%s%s", middles[row].before, middles[row].old, middles[row].after));
    const char *old = read_file("f");
    /* An empty game is held by any. */
    const bool held = strcmp(middles[row].old, "{game: checkers}") == 0;
    ck_assert_str_eq(replace("f", 2, GAME), held ? "" : "backup");
    ck_assert_str_eq(held ? old : read_file("f.~1~"), old);
    ck_assert_str_eq(read_file("f"), formatted("%s%s%s", middles[row].before, middles[row].new,
                                               middles[row].after));
}

TEST(two_who_saw_the_same_file_do_not_both_add_to_it)
{
    const char *const added[] = {PDN "\n", PDN "\n\n" PDN "\n"};
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        struct bookmark first = {0, file_digest("f.pdn")};
        struct bookmark second = first;
        ck_assert_str_eq(replace_as_it_was("f.pdn", &first, GAME), "");
        ck_assert_uint_eq(first.number, i + 1);
        ck_assert_str_eq(replace_as_it_was("f.pdn", &second, GAME), "changed");
        ck_assert_str_eq(read_file("f.pdn"), added[i]);
    }
}

TEST(remarks_above_the_first_game_stay)
{
    write_file("f", "# mine\n\nname_of_club: Elm\ngame: checkers\n# the end\n");
    ck_assert_str_ne(replace("f", 1, GAME), "layout");
    ck_assert_str_eq(read_file("f"), "# mine\n\n" YAML("") "\n# the end\n");
}

static const struct {
    const char *name, *old, *added, *rest;
} ends[] = {
    {"f.pdn", "", PDN "\n", ""},
    {"f.yaml", "# none yet\n", YAML("") "\n", ""},
    {"f.txt", "11-15", "\n9-13 22-18\n", ""},
    {"f.yaml", "[Event \"a\"]\n1. 11-15", "\n\n" PDN "\n", ""},
    {"f.pdn", "[Event \"a\"]\n1. 11-15 *\n\n", PDN "\n", ""},
    {"f.pdn", "[Event \"a\"]\n1. 11-15 *\n", "\n" PDN "\n", "\x1a"},
    {"f", "game: checkers\n# the end", "\n---\n" YAML("") "\n", ""},
    {"f", "game: checkers\n---\n", YAML("") "\n", ""},
    {"f", "# mine\n  - game: checkers # ours", "\n  - " YAML("    "), "\n# the end\n"},
    {"f.json", "{\"game\": \"checkers\"}\n", JSON "\n", ""},
    {"f.json", "[\n{\"game\": \"checkers\"}", ",\n" JSON, "\n]\n"},
    {"f", "{game: checkers}\n# the end\n", "---\n" JSON "\n", ""},
};

TEST_EACH(a_game_is_added_in_the_files_own_way, COUNT_OF(ends))
{
    write_file(ends[row].name, formatted("%s%s", ends[row].old, ends[row].rest));
    ck_assert_str_eq(append(ends[row].name, GAME), "");
    ck_assert_str_eq(read_file(ends[row].name),
                     formatted("%s%s%s", ends[row].old, ends[row].added, ends[row].rest));
}

static const char *const encodings[] = {"UTF-8", "UTF-16", "UTF-16BE", "UTF-32", "WINDOWS-1252"};

TEST_EACH(the_encoding_and_the_line_ends_are_kept, COUNT_OF(encodings))
{
    const char *first = "[Event \"Café\"]\n1. 11-15 *\n\n";
    const char *game = "[Result \"*\"]\n[GameType \"21\"]\n1. 9-13 {déjà vu} *\n";
    write_file("old", formatted("%s[Result \"*\"]\n1. 9-13 {déjà} *\n", first));
    write_file("new", formatted("%s%s\n%s", first, game, game));
    assert_status(shell(formatted("for f in old new; do awk '{ print $0 \"\\r\" }' $f | "
                                  "iconv -f UTF-8 -t %s >$f.pdn; done",
                                  encodings[row])),
                  0);
    ck_assert_str_eq(replace("old.pdn", 2, game), "");
    ck_assert_str_eq(append("old.pdn", game), "");
    assert_status(shell("cmp old.pdn new.pdn"), 0);
}

static const struct {
    const char *name, *old, *game, *code;
} refusals[] = {
    {"f.yaml", "game: chess\n", GAME, "no-game"},
    {"letter", "Dear Ann,\n", GAME, "no-game"},
    {"f.pdn", "PK\3\4 and so on", GAME, "no-game"},
    {"f.png", "", GAME, "bad-ending"},
};

TEST_EACH(a_refusal_leaves_the_file_alone, COUNT_OF(refusals))
{
    write_file(refusals[row].name, refusals[row].old);
    ck_assert_str_eq(append(refusals[row].name, refusals[row].game), refusals[row].code);
    ck_assert_str_eq(read_file(refusals[row].name), refusals[row].old);
}

TEST(a_file_whose_encoding_lacks_a_letter_becomes_utf8)
{
    const char *old = "Ours\r\n[Event \"Caf\xe9\"]\r\n1. 11-15 *\r\n";
    write_file("f.pdn", old);
    ck_assert_str_eq(append("f.pdn", "1. 9-13 {шашки} *"), "backup");
    assert_contains(read_file("f.pdn"), "Ours\r\n[Event \"Café\"]\r\n1. 11-15 *\r\n\r\n[");
    assert_contains(read_file("f.pdn"), "{шашки} *\r\n");
    ck_assert_str_eq(read_file("f.pdn.~1~"), old);
}

TEST(an_encoding_is_told_by_letters_far_from_the_game)
{
    const char *game = "[Event \"a\"]\n1. 11-15 *\n\n";
    write_file("f.pdn", formatted("%s[Event \"Caf\xe9\"]\n1. 9-14 *\n%s%s", game, game, game));
    ck_assert_str_eq(append("f.pdn", "1. 9-13 {déjà} *"), "");
    assert_contains(read_file("f.pdn"), "{d\xe9j\xe0}");
}

TEST(a_file_that_would_not_read_back_is_written_anew)
{
    const char *odd = "- game: checkers\n  moves: [11-15]\n- {game: checkers, comment: '{'}\n";
    write_file("f", formatted("%s- game: checkers\n", odd));
    ck_assert_str_eq(replace("f", 2, "{{} " GAME), "");
    assert_contains(shell("backrank convert f --to lines").out, "11-15\n9-13 22-18\nB:W");
    const char *faulty = formatted("%s- {game: checkers, moves: [11-18]}\n", odd);
    write_file("f", faulty);
    ck_assert_str_eq(replace("f", 2, GAME), "layout");
    ck_assert_str_eq(read_file("f"), faulty);
}

static size_t count_games(const char *text)
{
    struct reader *reader = reader_open_memory(text, strlen(text), NULL, &(struct error){0});
    size_t games = 0;
    while (reader_next(reader) != NULL)
        games++;
    reader_close(reader);
    return games;
}

/* Whatever may stand between two runs of tags. */
static const char *const pieces[] = {
    "[Event \"a\"]\n",
    "[Event \"b\"]\n[Black \"c\"]\n",
    "[Event \"a\"]\r\n",
    "[White \"]\"]\n",
    "[FEN \"B:W22:B11\"]\n",
    "[Site \"a\"] 1. 9-14 * [Site \"b\"]\n",
    "[Round 3]\n",
    "\n",
    "\n",
    "1. 11-15 22-18 ",
    "1. 11-15\n",
    "1... 22-18 ",
    "2. 15x22 25x18\n",
    "9-13 ",
    "1-0\n",
    "0-2 ",
    "1/2-1/2\n",
    "1-1",
    "*\n",
    "* ",
    "{a}\n",
    "{open\n",
    "shut}",
    "(1. 9-13 $2) ",
    "(",
    ")",
    "!?",
    "Game two\n",
    "% ours\n",
    "B:W22:B11\n",
    "1. a2-a3 a7-a6\n",
    "---\n",
};

/* The number of an added game comes from skimming, and must be the one that reading gives. */
TEST(skimming_counts_games_as_reading_does)
{
    const char *plain = "[Event \"plain\"]\n1. 11-15 {a} 1... 23-19 (1... 22-18) 2. 8-11 1-0\n\n";
    uint64_t seed = 0;
    for (int round = 0; round < 3000; round++) {
        struct buffer file = {0};
        for (int i = 0; i < 16; i++) {
            const size_t pick = bits_mix(++seed) % (COUNT_OF(pieces) + 6);
            const char *piece = pick < COUNT_OF(pieces) ? pieces[pick]
                                : pick % 2 == 0         ? plain
                                                        : "\n[Event \"c\"]\n1. 9-14 ";
            buffer_add(&file, piece, strlen(piece));
        }
        const struct excerpt excerpt = splice_excerpt(&file, NULL, 0);
        const size_t skimmed = excerpt.games_before + count_games(file.bytes + excerpt.span.start);
        require(skimmed == count_games(file.bytes), "%zu games in:\n%s", skimmed, file.bytes);
        buffer_free(&file);
    }
    const char *archive = repeated("", plain, 50, "");
    const struct excerpt excerpt = splice_excerpt(
        &(struct buffer){.bytes = (char *)archive, .length = strlen(archive)}, NULL, 20);
    ck_assert_uint_eq(excerpt.games_before, 19);
    ck_assert_uint_eq(excerpt.span.end, 20 * strlen(plain) + strlen("[Event \"plain\"]\n"));
}

TEST(a_file_that_has_changed_is_refused)
{
    write_file("f", "11-15\n9-13\n");
    struct bookmark bookmark = {2, file_digest("f")};
    ck_assert_str_eq(replace_as_it_was("f", &bookmark, GAME), "");
    ck_assert_str_eq(replace_as_it_was("f", &bookmark, "9-14"), "backup");
    write_file("f", "11-16\n9-14\n");
    ck_assert_str_eq(replace_as_it_was("f", &bookmark, GAME), "changed");
    ck_assert_str_eq(read_file("f"), "11-16\n9-14\n");
    unlink("f");
    ck_assert_str_eq(replace_as_it_was("f", &bookmark, GAME), "changed");
    ck_assert_str_eq(append("/dev/null", GAME), "cannot-write");
}

TEST(a_remark_within_the_game_is_kept_in_a_backup)
{
    const char *old = "- game: checkers\n- game: checkers\n  # a trap\n  moves: [9-13]\n";
    write_file("f", old);
    ck_assert_str_eq(replace("f", 2, GAME), "backup");
    ck_assert_str_eq(read_file("f.~1~"), old);
}

/* Adds games in a process of its own, and writes a byte to `report` after each. */
static pid_t start_adding(int author, int games, int report)
{
    const pid_t child = fork();
    ck_assert_int_ge(child, 0);
    for (int i = 0; child == 0 && i < games; i++)
        if (*append("f.pdn", formatted("[Event \"%d.%d\"]\n" GAME, author, i)) != '\0' ||
            (report >= 0 && write(report, "", 1) != 1))
            _exit(1);
    if (child == 0)
        _exit(0);
    return child;
}

TEST(programs_that_add_at_once_lose_nothing)
{
    enum {
        AUTHORS = 4,
        GAMES = 15
    };
    for (int author = 0; author < AUTHORS; author++)
        start_adding(author, GAMES, -1);
    for (int status = 0; wait(&status) > 0;)
        ck_assert_int_eq(status, 0);
    const char *text = read_file("f.pdn");
    for (int i = 0; i < AUTHORS * GAMES; i++)
        ck_assert_int_eq(occurrences(text, formatted("\"%d.%d\"", i / GAMES, i % GAMES)), 1);
}

TEST(a_kill_loses_nothing_and_holds_nobody_up)
{
    int games = 0;
    for (int round = 0; round < 20; round++) {
        int ends_of_pipe[2];
        char byte = 0;
        ck_assert_int_eq(pipe(ends_of_pipe), 0);
        const pid_t child = start_adding(round, 1000, ends_of_pipe[1]);
        close(ends_of_pipe[1]);
        ck_assert_int_eq(read(ends_of_pipe[0], &byte, 1), 1);
        usleep((useconds_t)round * 150);
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        for (games++; read(ends_of_pipe[0], &byte, 1) == 1;)
            games++;
        close(ends_of_pipe[0]);
        const char *text = read_file("f.pdn");
        ck_assert_int_ge(occurrences(text, "[Event "), games);
        games = occurrences(text, "[Event ");
        ck_assert_int_eq(occurrences(text, PDN "\n"), games);
    }
}
