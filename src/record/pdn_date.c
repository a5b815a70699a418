#include "record/pdn_date.h"

#include "base/text.h"
#include "base/words.h"
#include "record/lexeme.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    YEAR_DIGITS = 4,
    MONTH_AT = sizeof "YYYY." - 1,
    DAY_AT = sizeof "YYYY.MM." - 1,
    MONTHS = 12,
    DAYS = 31,
    SHORTEST_MONTH_NAME = 3
};

/* What a text has of a date, in any order. */
struct date_parts {
    const char *year;
    bool year_first;
    int named_month;
    int numbers[2]; /* the month and the day, in some order; 0 for question marks */
    int count;
    bool has_more; /* such as a time of day, or "about" */
};

bool pdn_date_is_wanted(const char *tag)
{
    return words_choice("Date|EventDate|UTCDate|PublicationDate", tag) >= 0;
}

static int month_named(const char *word, size_t length)
{
    static const char *const names[MONTHS] = {"January",   "February", "March",    "April",
                                              "May",       "June",     "July",     "August",
                                              "September", "October",  "November", "December"};
    for (int i = 0; i < MONTHS && length >= SHORTEST_MONTH_NAME; i++)
        if (strncasecmp(word, names[i], length) == 0)
            return i + 1;
    return 0;
}

static void add_number(struct date_parts *parts, const char *text, size_t length)
{
    const bool digits = strspn(text, "0123456789") == length;
    if (length == YEAR_DIGITS && parts->year == NULL && (digits || strspn(text, "?") == length)) {
        parts->year = text;
        parts->year_first = parts->count == 0;
    } else if (length <= 2 && parts->count < 2 && !parts->has_more) {
        parts->numbers[parts->count++] = digits ? (int)strtol(text, NULL, 10) : 0;
        parts->has_more = !digits && strspn(text, "?") != length;
    } else {
        parts->has_more = true;
    }
}

static struct date_parts take_apart(const char *text)
{
    struct date_parts parts = {0};
    while (*(text += strspn(text, " .,-/")) != '\0') {
        size_t length = strspn(text, "0123456789?");
        if (length > 0) {
            add_number(&parts, text, length);
        } else {
            while (text_is_letter(text[length]))
                length++;
            const int month = parts.named_month == 0 ? month_named(text, length) : 0;
            parts.named_month += month;
            parts.has_more = parts.has_more || month == 0;
        }
        text += length > 0 ? length : 1;
    }
    return parts;
}

static void put_number(char *text, int number)
{
    if (number > 0) {
        text[0] = (char)('0' + number / 10);
        text[1] = (char)('0' + number % 10);
    }
}

struct pdn_form pdn_date_of(const char *text)
{
    const struct date_parts parts = take_apart(text);
    struct pdn_form date = {.text = "????.??.??"};
    int month = parts.numbers[0];
    int day = parts.numbers[1];
    bool certain = parts.year != NULL || (month == 0 && day == 0);
    if (parts.named_month != 0) {
        certain = certain && parts.count < 2;
        day = month;
        month = parts.named_month;
    } else if (!parts.year_first && parts.count == 2) {
        /* 03/04/2026 is in March in America, and in April elsewhere. */
        certain = certain && (month == day || month > MONTHS || day > MONTHS);
        if (month > MONTHS) {
            day = parts.numbers[0];
            month = parts.numbers[1];
        }
    }
    /* 1905-06 may be a season. */
    certain =
        certain && month <= MONTHS && day <= DAYS &&
        !(parts.year != NULL && parts.year_first && parts.count == 1 && parts.named_month == 0 &&
          month == strtol(parts.year + 2, NULL, 10) + 1 && month > 1);
    if (parts.year != NULL)
        memcpy(date.text, parts.year, YEAR_DIGITS);
    if (certain) {
        put_number(date.text + MONTH_AT, month);
        put_number(date.text + DAY_AT, day);
    }
    date.whole = certain && !parts.has_more;
    return date;
}

/* Periods such as "40/7200", "600+5", "3600" or "*120", parted by colons. */
static bool is_time_control(const char *text)
{
    for (;; text++) {
        const bool sandglass = *text == '*';
        size_t digits = count_digits(text += sandglass);
        if (digits > 0 && !sandglass && (text[digits] == '/' || text[digits] == '+'))
            digits = count_digits(text += digits + 1);
        text += digits;
        if (digits == 0 || *text != ':')
            return digits > 0 && *text == '\0';
    }
}

struct pdn_form pdn_form_of(const struct tag *tag)
{
    const char *value = tag->value;
    if (*value != '\0' && pdn_date_is_wanted(tag->name))
        return pdn_date_of(value);
    if (*value != '\0' &&
        words_choice("TimeControl|TimeControlWhite|TimeControlBlack", tag->name) >= 0 &&
        words_choice("?|-", value) < 0 && !is_time_control(value))
        return (struct pdn_form){.text = "?"};
    return (struct pdn_form){.whole = true};
}
