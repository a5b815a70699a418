#include "../support/support.h"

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
