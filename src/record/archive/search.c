/* Searching games by their moves and their headings, and counting what was played next. */
#include "base/bits.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "core/position.h"
#include "record/archive/archive.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    BOTH_SIDES = (1 << SIDES) - 1,
    LAST_YEAR = 9999,
    MAX_WORDS = 32 /* of a name or a query; any more are passed over */
};

/* ---- Names and words, all of which are folded ---- */

struct word_list {
    int count;
    struct piece_of_text {
        const char *start;
        size_t length;
    } words[MAX_WORDS];
};

static bool is_in_word(char byte)
{
    return (byte >= 'a' && byte <= 'z') || text_is_digit(byte) || (unsigned char)byte >= 0x80;
}

static void split_words(const char *text, struct word_list *list)
{
    for (list->count = 0; *text != '\0' && list->count < MAX_WORDS;) {
        const char *start = text;
        while (is_in_word(*text))
            text++;
        if (text > start)
            list->words[list->count++] = (struct piece_of_text){start, (size_t)(text - start)};
        else
            text++;
    }
}

static bool is_initial(struct piece_of_text word)
{
    size_t length = 1;
    while (length < word.length && text_is_continuation(word.start[length]))
        length++;
    /* A character of three bytes may be a whole name, as in Chinese. */
    return length == word.length && length <= 2 && !text_is_digit(*word.start);
}

/* A number is taken whole, so that "player1" is not "player12". */
static bool begins_with(const char *text, struct piece_of_text part)
{
    return *text == *part.start && strncmp(text, part.start, part.length) == 0 &&
           !(text_is_digit(part.start[part.length - 1]) && text_is_digit(text[part.length]));
}

/* Whether the part stands in a text: anywhere, or only at the start of a word. */
static bool has_part(const char *text, struct piece_of_text part, bool anywhere)
{
    for (const char *at = text; (at = strchr(at, *part.start)) != NULL; at++)
        if ((anywhere || at == text || !is_in_word(at[-1]) || (unsigned char)*at >= 0xe0) &&
            begins_with(at, part))
            return true;
    return false;
}

/* Sets of the wanted words, by their places. No word of the name serves for two. */
struct name_fit {
    uint32_t spelt;    /* these begin a word of the name */
    uint32_t initials; /* these are an initial of it or have one there, beside some that is spelt */
};

static struct name_fit fit_name(const char *text, const struct word_list *wanted)
{
    struct name_fit fit = {0};
    struct word_list name;
    uint32_t used = 0;
    split_words(text, &name);
    for (int i = 0; i < wanted->count; i++) {
        for (int j = 0; j < name.count && !(fit.spelt >> i & 1); j++) {
            if (used >> j & 1 || !begins_with(name.words[j].start, wanted->words[i]) ||
                is_initial(wanted->words[i]))
                continue;
            fit.spelt |= 1U << i;
            used |= 1U << j;
        }
    }
    for (int i = 0; fit.spelt != 0 && i < wanted->count; i++) {
        const struct piece_of_text word = wanted->words[i];
        for (int j = 0; j < name.count && !((fit.spelt | fit.initials) >> i & 1); j++) {
            const struct piece_of_text own = name.words[j];
            if (used >> j & 1 || !((is_initial(own) && begins_with(word.start, own)) ||
                                   (is_initial(word) && begins_with(own.start, word))))
                continue;
            fit.initials |= 1U << i;
            used |= 1U << j;
        }
    }
    return fit;
}

static const char *next_text(const char *text)
{
    return text + strlen(text) + 1;
}

/* `names` are White's and then Black's. */
static unsigned sides_named(const char *names, const char *text)
{
    const struct piece_of_text whole = {text, strlen(text)};
    struct word_list wanted;
    unsigned sides = 0;
    split_words(text, &wanted);
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++, names = next_text(names)) {
        const struct name_fit fit =
            wanted.count > 1 ? fit_name(names, &wanted) : (struct name_fit){0};
        if (whole.length == 0
                ? *names != '\0'
                : has_part(names, whole, true) ||
                      (fit.spelt != 0 && bits_count(fit.spelt | fit.initials) == wanted.count))
            sides |= side_bit(side);
    }
    return sides;
}

static char *fold(const char *text)
{
    struct buffer folded = {0};
    buffer_add_folded(&folded, text);
    return folded.bytes;
}

unsigned record_sides_named(const struct record *record, const char *name)
{
    struct buffer texts = {0};
    char *wanted = fold(name);
    heading_fold(&texts, record);
    const unsigned sides = sides_named(texts.bytes, wanted);
    free(wanted);
    buffer_free(&texts);
    return sides;
}

/* Finds each word in a name or among the tags. The player is the one whose name comes first. */
static bool match_words(const char *words, const char *names, const char *tags,
                        struct heading_fit *fit)
{
    struct word_list wanted;
    split_words(words, &wanted);
    const struct name_fit white = fit_name(names, &wanted);
    const struct name_fit black = fit_name(next_text(names), &wanted);
    const uint32_t spelt = white.spelt | black.spelt;
    for (int i = 0; i < wanted.count; i++) {
        const bool initial = (white.initials | black.initials) >> i & 1;
        if (spelt >> i & 1 || (initial && is_initial(wanted.words[i])) ||
            has_part(tags, wanted.words[i], false))
            continue;
        if (!initial)
            return false;
        fit->forenames++;
    }
    const int named = (white.spelt != 0) + (black.spelt != 0);
    fit->forenames += bits_count(spelt) > named ? bits_count(spelt) - named : 0;
    const uint32_t first = spelt & -spelt;
    fit->sides = (white.spelt & first ? side_bit(SIDE_WHITE) : 0) |
                 (black.spelt & first ? side_bit(SIDE_BLACK) : 0);
    return true;
}

/* ---- Queries ---- */

static void add_name(struct query *query, const char *text, unsigned sides)
{
    if (text == NULL)
        return;
    query->names = xrealloc(query->names, (size_t)(query->name_count + 1) * sizeof *query->names);
    query->names[query->name_count++] = (struct wanted_name){fold(text), sides};
}

static bool read_result(struct query *query, const char *text, struct error *error)
{
    if (text == NULL)
        return true;
    const int own = words_choice("won|lost", text);
    query->wanted = own < 0 ? WANTS_RESULT : own == 0 ? WANTS_WIN : WANTS_LOSS;
    if (own >= 0)
        return query->name_count > 0 || query->words != NULL ||
               error_set(error, "usage", "--result %s needs a player's name", text);
    return result_parse(text, &query->result) ||
           error_set(error, "usage",
                     "--result must be white, black, draw, unfinished, won or lost");
}

bool query_read(struct query *query, const struct options *options, const char *words,
                struct error *error)
{
    const char *event = options_text(options, "event");
    const char *years = options_text(options, "year");
    for (int i = 0; options_nth(options, "player", i) != NULL; i++)
        add_name(query, options_nth(options, "player", i), BOTH_SIDES);
    add_name(query, options_text(options, "white"), side_bit(SIDE_WHITE));
    add_name(query, options_text(options, "black"), side_bit(SIDE_BLACK));
    query->event = event != NULL ? fold(event) : NULL;
    query->words = words != NULL ? fold(words) : NULL;
    query->anywhere = options_has(options, "position");
    query->duplicates = options_has(options, "duplicates");
    if (query->line.game != NULL)
        query->game = query->line.game;
    if (years != NULL && !words_range(years, LAST_YEAR, &query->first_year, &query->last_year))
        return error_set(error, "usage",
                         "--year: write a year such as 1990, or a range: 1990-1995");
    return read_result(query, options_text(options, "result"), error);
}

void query_free(struct query *query)
{
    for (int i = 0; i < query->name_count; i++)
        free(query->names[i].text);
    free(query->names);
    free(query->event);
    free(query->words);
    free(query->openings);
    line_free(&query->line);
    *query = (struct query){0};
}

static void add_folded(struct buffer *texts, const char *text, char end)
{
    buffer_add_folded(texts, text != NULL ? text : "");
    buffer_add(texts, &end, 1);
}

void heading_fold(struct buffer *texts, const struct record *record)
{
    add_folded(texts, record->players[SIDE_WHITE], '\0');
    add_folded(texts, record->players[SIDE_BLACK], '\0');
    add_folded(texts, record_tag(record, "Event"), '\0');
    for (size_t i = 0; i < record->tag_count; i++)
        add_folded(texts, record->tags[i].value, ' ');
    buffer_add(texts, "", 1);
}

static bool has_texts(const struct query *query)
{
    return query->name_count > 0 || query->event != NULL || query->words != NULL;
}

static bool match_texts(const struct query *query, const char *texts, struct heading_fit *fit)
{
    const char *event = next_text(next_text(texts));
    if ((query->event != NULL && (*event == '\0' || strstr(event, query->event) == NULL)) ||
        (query->words != NULL && !match_words(query->words, texts, next_text(event), fit)))
        return false;
    for (int i = query->name_count - 1; i >= 0; i--) {
        fit->sides = sides_named(texts, query->names[i].text) & query->names[i].sides;
        if (fit->sides == 0)
            return false;
    }
    return true;
}

bool query_match_heading(const struct query *query, const struct heading *heading,
                         struct heading_fit *fit)
{
    *fit = (struct heading_fit){0};
    if ((query->game != NULL && query->game != heading->game) ||
        (query->wanted == WANTS_RESULT && query->result != heading->result) ||
        (query->last_year > 0 &&
         (heading->year < query->first_year || heading->year > query->last_year)) ||
        (has_texts(query) && !match_texts(query, heading->texts, fit)))
        return false;
    if (query->wanted != WANTS_WIN && query->wanted != WANTS_LOSS)
        return true;
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        if (heading->result != result_win_for(query->wanted == WANTS_WIN ? side : side_other(side)))
            fit->sides &= ~side_bit(side);
    return fit->sides != 0;
}

static bool stands_at(const struct line *wanted, const struct line *played, int ply)
{
    assert(ply + wanted->plies <= played->plies);
    for (int i = 0; i <= wanted->plies; i++)
        if (!position_equal(&wanted->steps[i].position, &played->steps[ply + i].position))
            return false;
    return true;
}

static int opening_ply(const struct query *query, const struct line *main_line)
{
    for (int ply = 0; ply <= main_line->plies && ply <= query->opening_plies; ply++)
        for (int i = 0; i < query->opening_count; i++)
            if (position_equal(&query->openings[i], &main_line->steps[ply].position))
                return ply;
    return -1;
}

int query_match_line(const struct query *query, const struct line *main_line)
{
    const int opening = query->opening_count > 0 ? opening_ply(query, main_line) : 0;
    if (opening < 0 || query->line.game == NULL)
        return opening;
    const int last = main_line->plies - query->line.plies;
    for (int ply = 0; ply <= last && (ply == 0 || query->anywhere); ply++)
        if (stands_at(&query->line, main_line, ply))
            return ply + query->line.plies;
    return -1;
}

int query_match(const struct query *query, const struct record *record,
                const struct line *main_line)
{
    struct buffer texts = {0};
    struct heading_fit fit;
    if (has_texts(query))
        heading_fold(&texts, record);
    const struct heading heading = {record->game, texts.bytes,
                                    query->last_year > 0 ? record_year(record) : 0, record->result};
    const bool fits = query_match_heading(query, &heading, &fit);
    buffer_free(&texts);
    return fits ? query_match_line(query, main_line) : -1;
}

/* ---- What was played next ---- */

static bool same_move(const struct next_move *a, const struct next_move *b)
{
    return move_equal(a->move, b->move) && a->game == b->game && a->mover == b->mover &&
           a->chooser == b->chooser;
}

static bool comes_before(const struct next_move *a, const struct next_move *b)
{
    return a->chooser != b->chooser ? a->chooser < b->chooser : a->games > b->games;
}

void next_moves_count(struct next_moves *next_moves, const struct next_move *next_move,
                      enum result result)
{
    struct next_move *items = array_reserve(next_moves->items, &next_moves->capacity,
                                            next_moves->count + 1, sizeof *items);
    next_moves->items = items;
    size_t index = 0;
    while (index < next_moves->count && !same_move(&items[index], next_move))
        index++;
    if (index == next_moves->count)
        items[next_moves->count++] = (struct next_move){.game = next_move->game,
                                                        .mover = next_move->mover,
                                                        .chooser = next_move->chooser,
                                                        .move = next_move->move};
    items[index].games++;
    items[index].results[result]++;
    for (; index > 0 && comes_before(&items[index], &items[index - 1]); index--) {
        const struct next_move passed = items[index - 1];
        items[index - 1] = items[index];
        items[index] = passed;
    }
}

void next_moves_add(struct next_moves *next_moves, const struct line *main_line, int ply,
                    enum result result)
{
    if (ply >= main_line->plies)
        return;
    const struct next_move next_move = {.game = main_line->game,
                                        .mover = main_line->steps[ply].position.turn,
                                        .chooser = CHOOSER_ANYONE,
                                        .move = main_line->steps[ply + 1].move};
    next_moves_count(next_moves, &next_move, result);
}

void next_moves_print(FILE *stream, const struct next_moves *next_moves)
{
    fprintf(stream, "%-14s %7s %7s %7s %7s %6s\n", "Next move", "Games", "Won", "Drawn", "Lost",
            "Score");
    for (size_t i = 0; i < next_moves->count; i++) {
        const struct next_move *next_move = &next_moves->items[i];
        fprintf(stream, "%-14s %7zu %7zu %7zu %7zu",
                move_name(next_move->game, next_move->move).text, next_move->games,
                next_move->results[result_win_for(next_move->mover)],
                next_move->results[RESULT_DRAW],
                next_move->results[result_win_for(side_other(next_move->mover))]);
        if (next_move_score(next_move) >= 0)
            fprintf(stream, " %5.0f%%\n", 100 * next_move_score(next_move));
        else
            fprintf(stream, " %6s\n", "-");
    }
    fputs("Results are for the side that makes the move.\n", stream);
}

void next_moves_free(struct next_moves *next_moves)
{
    free(next_moves->items);
    *next_moves = (struct next_moves){0};
}

double next_move_score(const struct next_move *next_move)
{
    const size_t finished = next_move->games - next_move->results[RESULT_UNFINISHED];
    const double points = (double)next_move->results[result_win_for(next_move->mover)] +
                          (double)next_move->results[RESULT_DRAW] / 2;
    return finished > 0 ? points / (double)finished : -1;
}
