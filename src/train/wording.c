#include "train/wording.h"

#include "base/memory.h"
#include "core/notation.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The words between the phrases. The moves of a line are read by the phrase that it follows. */
static const char *const fillers[] = {
    "Best play beats every move here",
    "as the endgame tables show",
    "by repetition or the %w rule",
    "looks best",
    "is one try",
    "would lose",
    "and so on",
    "too, but",
    "which",
    "then",
    "and",
    "It",
    "%m",
};

static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789-";

static size_t read_number(const char *text, int *number)
{
    static const char *const names[] = {
        "no",   "one", "two",    "three",  "four",     "five",     "six",     "seven",  "eight",
        "nine", "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"};
    const size_t length = strspn(text, letters);
    char *end;
    *number = (int)strtol(text, &end, 10);
    if (length > 0 && end == text + length)
        return length;
    for (*number = 0; *number < (int)COUNT_OF(names); ++*number)
        if (strlen(names[*number]) == length && strncmp(text, names[*number], length) == 0)
            return length;
    *number = length == 1;
    return strncmp(text, "a ", 2) == 0 || strncmp(text, "none", strlen("none")) == 0 ? length : 0;
}

/* The bytes that a pattern's blank takes from the text, or 0. Any value is added at `*value`. */
static size_t read_blank(struct critic *critic, char blank, const char *text, int **value)
{
    const char *title = side_title(blank == 'u' ? critic->own : critic->other);
    switch (blank) {
    case 'q':
        return critic->game->notation.read_square(&critic->before, text, strlen(text), (*value)++);
    case 'n':
        return read_number(text, (*value)++);
    case 'f':
        *(*value)++ = *text - 'a';
        return *text != '\0';
    case 'm':
        critic->named = text;
        return move_text_length(text);
    case 'w':
        return strspn(text, letters);
    default:
        return strncmp(text, title, strlen(title)) == 0 ? strlen(title) : 0;
    }
}

/* Reads on past the pattern, if the words begin with it. */
static bool read_pattern(struct critic *critic, const char *pattern)
{
    struct critic read = *critic;
    memset(read.values, 0, sizeof read.values);
    for (int *value = read.values; *pattern != '\0'; pattern++) {
        assert(value < read.values + MAX_VALUES);
        const size_t length =
            *pattern == '%' ? read_blank(&read, *++pattern, read.at, &value) : *pattern == *read.at;
        if (length == 0)
            return false;
        read.at += length;
    }
    if (strspn(read.at, letters) > 0)
        return false;
    *critic = read;
    return true;
}

/* Reads one phrase or filler, and returns whether it is known and true. */
static bool read_phrase(struct critic *critic, struct wording_tally *tally)
{
    for (size_t i = 0; phrases[i].pattern != NULL; i++) {
        if (read_pattern(critic, phrases[i].pattern)) {
            tally->uses[i]++;
            critic->variant = phrases[i].variant;
            return phrases[i].check(critic);
        }
    }
    for (size_t i = 0; i < COUNT_OF(fillers); i++)
        if (read_pattern(critic, fillers[i]))
            return true;
    return false;
}

bool wording_check(struct analyst *analyst, const struct line *line, const struct move *move,
                   const char *words, struct wording_tally *tally)
{
    const struct line_step *start = &line->steps[line->plies];
    struct critic critic = {.analyst = analyst, .game = line->game, .start = start, .at = words};
    const char *phrase = words;
    bool sound = true;
    if (move != NULL) {
        critic_turn_to(&critic, start->position, *move, start->move.captures);
        critic.objecting = true;
    } else {
        const char *named = words;
        while (*named != '\0' && move_text_length(named) == 0)
            named++;
        struct move hinted;
        struct error error;
        sound = line_read_move(line, named, move_text_length(named), &hinted, &error);
        if (sound)
            critic_turn_to(&critic, start->position, hinted, start->move.captures);
    }
    /* The names of ideas are for `audit themes`. */
    while (sound && *critic.at != '\0' && strncmp(critic.at, "Idea", strlen("Idea")) != 0) {
        phrase = critic.at;
        sound = read_phrase(&critic, tally);
        critic.at += strspn(critic.at, " ,.:");
    }
    sound = sound && !critic.unexplained;
    tally->texts++;
    tally->contradicted += !sound;
    if (!sound)
        printf("Contradicted at %s%s%s: %s\n  from \"%s\"\n",
               position_name(line->game, &start->position).text, move != NULL ? ", " : "",
               move != NULL ? move_name(line->game, *move).text : "", words, phrase);
    return sound && critic.concrete;
}

void wording_tally_add(struct wording_tally *sum, const struct wording_tally *more)
{
    sum->texts += more->texts;
    sum->contradicted += more->contradicted;
    for (int i = 0; i < MAX_PHRASES; i++)
        sum->uses[i] += more->uses[i];
}

void wording_tally_print(const struct wording_tally *tally, bool list)
{
    int kinds = 0;
    for (size_t i = 0; phrases[i].pattern != NULL; i++) {
        kinds += tally->uses[i] > 0;
        if (list)
            printf("%6d  %s\n", tally->uses[i], phrases[i].pattern);
    }
    printf("Texts contradicted: %d of %d, with %d kinds of phrase\n", tally->contradicted,
           tally->texts, kinds);
}
