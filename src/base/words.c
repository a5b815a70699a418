#include "base/words.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

enum {
    MINUTE = 60,
    HOUR = 60 * MINUTE,
    LONGEST_TIME = 366 * 24 * HOUR,
    LONGEST_COMPARED = 40 /* a longer word is near nothing */
};

struct unit {
    const char *suffix; /* NULL ends a list */
    double factor;
};

/* What a suffix multiplies by, or 0 if it is not listed. */
static double unit_factor(const struct unit *units, const char *suffix)
{
    while (units->suffix && strcasecmp(units->suffix, suffix) != 0)
        units++;
    return units->factor;
}

bool words_time(const char *text, double *seconds, struct error *error)
{
    static const struct unit units[] = {{"", 1},         {"ms", 0.001}, {"s", 1}, {"m", MINUTE},
                                        {"min", MINUTE}, {"h", HOUR},   {NULL, 0}};
    char *end;
    const double number = strtod(text, &end);
    const double factor = unit_factor(units, end + strspn(end, " "));
    if (end == text || end != text + strspn(text, DIGITS ".") || factor == 0)
        return error_set(error, "bad-value", "'%s' is not a time such as 100ms, 2s or 5m", text);
    if (number == 0 || number * factor > LONGEST_TIME)
        return error_set(error, "bad-value", "a time must be above zero and at most a year");
    *seconds = number * factor;
    return true;
}

bool words_count(const char *text, uint64_t low, uint64_t high, uint64_t *count,
                 struct error *error)
{
    static const struct unit units[] = {{"", 1}, {"k", 1e3}, {"M", 1e6}, {"G", 1e9}, {NULL, 0}};
    const size_t digits = strspn(text, DIGITS);
    const uint64_t factor = (uint64_t)unit_factor(units, text + digits);
    bool valid = digits > 0 && factor > 0;
    uint64_t number = 0;
    for (size_t i = 0; valid && i < digits; i++)
        valid = !__builtin_mul_overflow(number, 10, &number) &&
                !__builtin_add_overflow(number, text[i] - '0', &number);
    if (!valid || __builtin_mul_overflow(number, factor, &number) || number < low || number > high)
        return error_set(error, "bad-value", "'%s' is not a whole number from %s to %s", text,
                         words_count_name(low).text, words_count_name(high).text);
    *count = number;
    return true;
}

bool words_int(const char *text, int low, int high, int *number, struct error *error)
{
    assert(low >= 0 && low <= high);
    uint64_t count = 0;
    if (!words_count(text, (uint64_t)low, (uint64_t)high, &count, error))
        return false;
    *number = (int)count;
    return true;
}

bool words_range(const char *text, int most, int *low, int *high)
{
    const char *dash = strchr(text, '-');
    struct word start;
    struct error error;
    snprintf(start.text, sizeof start.text, "%.*s", (int)strcspn(text, "-"), text);
    return words_int(start.text, 1, most, low, &error) &&
           words_int(dash ? dash + 1 : text, *low, most, high, &error);
}

bool words_real(const char *text, double *number, struct error *error)
{
    char *end;
    const double value = strtod(text, &end);
    if (end == text || *end || !isfinite(value))
        return error_set(error, "bad-value", "'%s' is not a number", text);
    *number = value;
    return true;
}

/* Reads one or two digits and steps past them, or gives -1. */
static int read_extent(const char **text)
{
    const size_t digits = strspn(*text, DIGITS);
    const int extent = digits == 1 || digits == 2 ? (int)strtol(*text, NULL, 10) : -1;
    *text += digits;
    return extent;
}

bool words_size(const char *text, int *files, int *ranks, struct error *error)
{
    const char *rest = text;
    const int width = read_extent(&rest);
    if (strncmp(rest, "×", strlen("×")) == 0)
        rest += strlen("×");
    else if (*rest == 'x' || *rest == 'X')
        rest++;
    const int height = read_extent(&rest);
    if (width < 0 || height < 0 || *rest)
        return error_set(error, "bad-value", "'%s' is not a size such as 5x6 (files x ranks)",
                         text);
    *files = width;
    *ranks = height;
    return true;
}

int words_choice(const char *choices, const char *word)
{
    for (int index = 0; *choices; index++) {
        const size_t length = strcspn(choices, "|");
        if (strlen(word) == length && strncasecmp(choices, word, length) == 0)
            return index;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

struct word words_choice_name(const char *choices, int index)
{
    for (; index > 0; index--) {
        choices += strcspn(choices, "|");
        assert(*choices == '|');
        choices++;
    }
    struct word word;
    snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(choices, "|"), choices);
    return word;
}

struct word words_time_name(double seconds)
{
    struct word word;
    if (seconds < 1)
        snprintf(word.text, sizeof word.text, "%.6gms", seconds * 1000);
    else if (fmod(seconds, MINUTE) == 0)
        snprintf(word.text, sizeof word.text, "%.0fm", seconds / MINUTE);
    else
        snprintf(word.text, sizeof word.text, "%.10gs", seconds);
    return word;
}

struct word words_duration_name(double seconds)
{
    struct word word;
    const int whole = (int)lround(fmin(seconds, LONGEST_TIME));
    if (whole < MINUTE)
        snprintf(word.text, sizeof word.text, "%d s", whole);
    else if (whole < HOUR)
        snprintf(word.text, sizeof word.text, "%d min %d s", whole / MINUTE, whole % MINUTE);
    else
        snprintf(word.text, sizeof word.text, "%d h %d min", whole / HOUR, whole % HOUR / MINUTE);
    return word;
}

struct word words_count_name(uint64_t count)
{
    struct word digits;
    struct word word = {""};
    const int length = snprintf(digits.text, sizeof digits.text, "%" PRIu64, count);
    char *next = word.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits.text[i];
    }
    return word;
}

struct word words_bytes_name(uint64_t bytes)
{
    struct word word;
    const double megabytes = ceil((double)bytes / 1e6);
    if (megabytes < 1e3)
        snprintf(word.text, sizeof word.text, "%.0f MB", megabytes);
    else
        snprintf(word.text, sizeof word.text, "%.1f GB", megabytes / 1e3);
    return word;
}

const char *words_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

const char *words_joint(int index, int count, const char *last)
{
    if (index == 0)
        return "";
    return index == count - 1 ? last : ", ";
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

/* The fewest letters to add, drop, change or swap with a neighbour to turn `a` into `b`. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                                 cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_length][b_length];
}

void nearest_offer(struct nearest *nearest, const char *candidate)
{
    const int typed = (int)strnlen(nearest->typed, LONGEST_COMPARED + 1);
    const int offered = (int)strnlen(candidate, LONGEST_COMPARED + 1);
    if (typed > LONGEST_COMPARED || offered > LONGEST_COMPARED)
        return;
    const int allowed = typed < 5 ? 1 : typed < 9 ? 2 : 3;
    int distance = edit_distance(nearest->typed, typed, candidate, offered);
    if (typed >= 2 && strncasecmp(nearest->typed, candidate, (size_t)typed) == 0)
        distance = smaller(distance, allowed); /* a word cut short */
    if (distance <= allowed && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

const char *nearest_of(const char *typed, const char *const *candidates)
{
    struct nearest nearest = {.typed = typed};
    for (; *candidates; candidates++)
        nearest_offer(&nearest, *candidates);
    return nearest.best;
}
