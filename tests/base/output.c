/* JSON and the progress line. */
#include "../support/support.h"

#include "base/json.h"
#include "base/progress.h"

#include <math.h>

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
