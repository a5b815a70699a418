#include "view/puzzle_list.h"

#include "base/text.h"
#include "base/words.h"
#include "view/style.h"

#include <string.h>

enum {
    NUMBER_COLUMNS = 4,
    NAME_COLUMNS = 16,
    NAME_START = NUMBER_COLUMNS + 2,
    DIFFICULTY_COLUMNS = 10,
    GOAL_COLUMNS = 11
};

static struct word brief_goal(const struct goal *goal)
{
    struct word brief;
    if (goal->kind == GOAL_GAIN)
        snprintf(brief.text, sizeof brief.text, "gain %d in %d", goal->pieces, goal->within);
    else if (goal->kind == GOAL_DRAW || goal->within == 0)
        snprintf(brief.text, sizeof brief.text, "%s", goal_word(goal));
    else
        snprintf(brief.text, sizeof brief.text, "%s %s %d", goal_word(goal),
                 goal->kind == GOAL_HOLD ? "for" : "in", goal->within);
    return brief;
}

/* A long name has a line to itself. */
static void print_name(FILE *out, int columns, const struct puzzle *puzzle)
{
    struct sentence name = {""};
    sentence_add(&name, "%s", puzzle->name ? puzzle->name : "");
    text_scrub(name.text);
    const size_t length = text_fit(name.text, columns > NAME_START ? columns - NAME_START : 0);
    const int width = text_width(name.text, length);
    fprintf(out, "%.*s", (int)length, name.text);
    if (width > NAME_COLUMNS)
        fprintf(out, "\n%*s", NAME_START + NAME_COLUMNS, "");
    else
        fprintf(out, "%*s", NAME_COLUMNS - width, "");
}

static void print_row(FILE *out, int columns, const struct puzzle *puzzle, bool solved)
{
    fprintf(out, "%*zu%c ", NUMBER_COLUMNS, puzzle->number, solved ? '*' : ' ');
    print_name(out, columns, puzzle);
    fprintf(out, "  %*c", DIFFICULTY_COLUMNS,
            puzzle->difficulty > 0 ? '0' + puzzle->difficulty : '-');
    if (columns >= SCREEN_COLUMNS) {
        struct sentence themes = {""};
        if (puzzle->themes)
            sentence_add(&themes, "  %s", puzzle->themes);
        text_scrub(themes.text);
        fprintf(out, "  %-*s%s", puzzle->themes ? GOAL_COLUMNS : 0, brief_goal(&puzzle->goal).text,
                themes.text);
    }
    fputc('\n', out);
}

void puzzle_listing_print(FILE *out, int columns, const struct puzzle_queue *queue,
                          const struct puzzle_filter *filter)
{
    fprintf(out, "%*s  %-*s  Difficulty", NUMBER_COLUMNS, "No.", NAME_COLUMNS, "Name");
    if (columns >= SCREEN_COLUMNS)
        fprintf(out, "  %-*s  Themes", GOAL_COLUMNS, "Goal");
    fputc('\n', out);
    size_t count = 0;
    size_t solved = 0;
    for (size_t i = 0; i < queue->set.count; i++) {
        const struct puzzle *puzzle = &queue->set.puzzles[i];
        if (!puzzle_filter_passes(filter, puzzle))
            continue;
        const bool done = puzzle_progress_has_solved(&queue->progress, puzzle);
        print_row(out, columns, puzzle, done);
        count++;
        solved += done;
    }
    fprintf(out, "%zu puzzle%s, %zu solved%s.\n", count, words_plural(count), solved,
            solved > 0 ? " (*)" : "");
}

void puzzle_listing_print_json(FILE *out, const struct puzzle_queue *queue,
                               const struct puzzle_filter *filter)
{
    for (size_t i = 0; i < queue->set.count; i++) {
        const struct puzzle *puzzle = &queue->set.puzzles[i];
        if (!puzzle_filter_passes(filter, puzzle))
            continue;
        struct json json = json_begin(out);
        json_string(&json, "game", puzzle->game->name);
        json_count(&json, "number", puzzle->number);
        json_string(&json, "name", puzzle->name);
        puzzle_add_json(&json, puzzle);
        json_bool(&json, "solved", puzzle_progress_has_solved(&queue->progress, puzzle));
        json_end(&json);
    }
}
