#include "arena/time_control.h"

#include "base/text.h"
#include "engine/engine.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define LEAST_CLOCK_SECONDS 0.001 /* to the engine, 0 would mean no clock */

/* `words_time` refuses zero, which is a fine increment. */
static bool is_no_time(const char *text)
{
    const size_t zeros = strspn(text, "0.");
    return zeros > 0 && (!text[zeros] || words_choice("ms|s", text + zeros) >= 0);
}

bool time_control_parse(const char *text, struct time_control *control, struct error *error)
{
    const size_t length = strcspn(text, "+");
    const char *increment = text[length] ? text_skip_spaces(text + length + 1) : "0";
    struct word base;
    struct time_control read = {0};
    snprintf(base.text, sizeof base.text, "%.*s", (int)text_trim(text, length), text);
    if (length >= sizeof base.text || !words_time(base.text, &read.seconds, error) ||
        !(is_no_time(increment) || words_time(increment, &read.increment, error)))
        return error_set(error, "bad-value", "'%s' is not a clock such as 10s+100ms or 5m", text);
    *control = read;
    return true;
}

bool time_control_parse_or_off(const char *text, struct time_control *control, struct error *error)
{
    if (strcasecmp(text, "off") != 0)
        return time_control_parse(text, control, error);
    *control = (struct time_control){0};
    return true;
}

/* To the millisecond, with no zeros at its end. */
static struct word name_seconds(double seconds)
{
    struct word word;
    snprintf(word.text, sizeof word.text, "%.11g", fmax(round(seconds * 1000), 1) / 1000);
    return word;
}

struct word time_control_tag(const struct time_control *control)
{
    struct word tag = name_seconds(control->seconds);
    const size_t length = strlen(tag.text);
    if (control->increment > 0)
        snprintf(tag.text + length, sizeof tag.text - length, "+%.12s",
                 name_seconds(control->increment).text);
    return tag;
}

void time_control_limit(const struct time_control *left, struct search_request *request)
{
    request->clock_seconds = fmax(left->seconds, LEAST_CLOCK_SECONDS);
    request->increment = left->increment;
}
