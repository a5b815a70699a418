/* Words, numbers and output. */
#include "../support/support.h"

#include "base/json.h"
#include "base/progress.h"

#include <math.h>

static const struct {
    const char *text;
    double seconds; /* 0 where it is refused */
} times[] = {
    {"100ms", 0.1}, {"2s", 2},    {"5m", 300}, {"3", 3},   {"1.5S", 1.5}, {".5", 0.5},
    {"2 min", 120}, {"1h", 3600}, {"", 0},     {"0", 0},   {"-1s", 0},    {"fast", 0},
    {"1e3", 0},     {"nan", 0},   {"0x10", 0}, {"2ss", 0}, {"1.2.3", 0},  {"99999999999", 0},
};

TEST_EACH(a_time_is_read_or_refused, COUNT_OF(times))
{
    double seconds = 0;
    struct error error;
    ck_assert_int_eq(words_time(times[row].text, &seconds, &error), times[row].seconds > 0);
    ck_assert_double_eq_tol(seconds, times[row].seconds, 1e-9);
    if (seconds > 0) {
        ck_assert(words_time(words_time_name(seconds).text, &seconds, &error));
        ck_assert_double_eq_tol(seconds, times[row].seconds, 1e-9);
    }
}

static const struct {
    const char *text;
    uint64_t count; /* 0 where it is refused */
} counts[] = {
    {"7", 7},
    {"007", 7},
    {"20k", 20000},
    {"3M", 3000000},
    {"18446744073709551615", UINT64_MAX},
    {"18446744073709551617", 0},
    {"18446744073709552k", 0},
    {"0", 0},
    {"-1", 0},
    {"1.5", 0},
    {"k", 0},
    {"", 0},
};

TEST_EACH(a_count_is_read_or_refused, COUNT_OF(counts))
{
    uint64_t count = 0;
    struct error error;
    ck_assert_int_eq(words_count(counts[row].text, 1, UINT64_MAX, &count, &error),
                     counts[row].count > 0);
    ck_assert_uint_eq(count, counts[row].count);
}

TEST(a_number_out_of_range_is_told_the_range)
{
    int number = 5;
    struct error error;
    ck_assert(!words_int("1001", 1, 1000, &number, &error));
    ck_assert_int_eq(number, 5);
    assert_contains(error.message, "from 1 to 1,000");
}

TEST(a_size_is_files_by_ranks)
{
    static const char *const refused[] = {"", "5", "56", "5x", "x6", "5x6x7", "-5x6", "500x6"};
    int files = 0;
    int ranks = 0;
    struct error error;
    ck_assert(words_size("5x6", &files, &ranks, &error) && files == 5 && ranks == 6);
    ck_assert(words_size("3×7", &files, &ranks, &error) && files == 3 && ranks == 7);
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        ck_assert_msg(!words_size(refused[i], &files, &ranks, &error), "%s", refused[i]);
}

TEST(numbers_are_written_for_people)
{
    ck_assert_str_eq(formatted("%s|%s|%s", words_count_name(0).text, words_count_name(999).text,
                               words_count_name(1234567).text),
                     "0|999|1,234,567");
    ck_assert_str_eq(formatted("%s|%s|%s", words_duration_name(7.6).text,
                               words_duration_name(200).text, words_duration_name(7500).text),
                     "8 s|3 min 20 s|2 h 5 min");
}

static const char *const slips[][2] = {
    {"udno", "undo"},       {"HNIT", "hint"},  {"analyse", "analyze"}, {"hist", "history"},
    {"histroy", "history"}, {"redoo", "redo"}, {"xyzzy", NULL},        {"", NULL},
};

TEST_EACH(a_slip_suggests_the_nearest_word, COUNT_OF(slips))
{
    static const char *const known[] = {"undo", "redo", "history", "analyze", "hint", NULL};
    ck_assert_pstr_eq(nearest_of(slips[row][0], known), slips[row][1]);
}

/* JSON and the progress line. */

TEST(json_nests_and_separates_its_members)
{
    FILE *stream = tmpfile();
    struct json json = json_begin(stream);
    json_integer(&json, "a", -1);
    json_open_array(&json, "b");
    json_open_object(&json, NULL);
    json_close_object(&json);
    json_real(&json, NULL, 0.25, 2);
    json_real(&json, NULL, INFINITY, 2);
    json_bool(&json, NULL, true);
    json_close_array(&json);
    json_count(&json, "c", UINT64_MAX);
    json_end(&json);
    const char *text = read_back(stream);
    ck_assert_str_eq(text, "{\"a\":-1,\"b\":[{},0.25,null,true],\"c\":18446744073709551615}\n");
}

static const char *const strings[][2] = {
    {"a\"b\\c\n\t\033", "a\\\"b\\\\c\\n\\u0009\\u001b"},
    {"é×–😀", "é×–😀"},
    {"caf\xe9", "caf\\ufffd"},
    {"\xc0\x80", "\\ufffd\\ufffd"},
    {"\xed\xa0\x80", "\\ufffd\\ufffd\\ufffd"},
    {"\xe2\x80", "\\ufffd\\ufffd"},
};

TEST_EACH(any_bytes_make_a_valid_json_string, COUNT_OF(strings))
{
    FILE *stream = tmpfile();
    struct json json = json_begin(stream);
    json_string(&json, "s", strings[row][0]);
    json_end(&json);
    const char *text = read_back(stream);
    ck_assert_str_eq(text, formatted("{\"s\":\"%s\"}\n", strings[row][1]));
}

TEST(progress_is_silent_until_it_is_due)
{
    struct progress progress = progress_begin(tmpfile());
    ck_assert_double_eq_tol(progress.due - progress.started, 1, 1e-6);
    progress.due += 1000;
    progress_update(&progress, 0.5, "Working");
    progress_clear(&progress);
    const char *text = read_back(progress.stream);
    ck_assert_str_eq(text, "");
}

TEST(progress_tells_the_time_left_and_is_wiped)
{
    struct progress progress = progress_begin(tmpfile());
    progress.started -= 3600;
    progress.due = 0;
    progress_update(&progress, 0.25, "Game %d", 7);
    progress.due = 0;
    progress_update(&progress, PROGRESS_UNKNOWN, "Thinking");
    progress_clear(&progress);
    const char *text = read_back(progress.stream);
    assert_contains(text, "Game 7  25%, 3 h 0 min left");
    assert_contains(text, "Thinking  1 h 0 min");
    ck_assert_str_eq(strrchr(text, '\r'), "\r\033[K");
}
