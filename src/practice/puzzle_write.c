/* A puzzle as YAML and as JSON. */
#include "core/notation.h"
#include "practice/puzzle.h"

#include <string.h>

static void write_themes(FILE *stream, const char *themes)
{
    fputs("themes: [", stream);
    for (const char *letter = themes; *letter != '\0'; letter++) {
        if (*letter == ' ')
            fputc(',', stream);
        fputc(*letter, stream);
    }
    fputs("]\n", stream);
}

static void write_solution(FILE *stream, const struct puzzle *puzzle)
{
    for (int i = 0; i < puzzle->solution.length; i++)
        fprintf(stream, "%s%s", i == 0 ? "solution: [" : ", ",
                move_name(puzzle->game, puzzle->solution.moves[i]).text);
    fputs("]\n", stream);
}

void puzzle_write(FILE *stream, const struct puzzle *puzzle)
{
    const struct goal *goal = &puzzle->goal;
    fprintf(stream, "format: %d\ngame: %s\n", RECORD_FORMAT, puzzle->game->name);
    yaml_write_field(stream, "name", puzzle->name);
    yaml_write_field(stream, "position", position_name(puzzle->game, &puzzle->position).text);
    fprintf(stream, "goal: %s\n", goal_word(goal));
    if (goal->pieces > 0)
        fprintf(stream, "pieces: %d\n", goal->pieces);
    if (goal->within > 0)
        fprintf(stream, "within: %d\n", goal->within);
    if (puzzle->solution.length > 0)
        write_solution(stream, puzzle);
    if (puzzle->themes)
        write_themes(stream, puzzle->themes);
    if (puzzle->difficulty > 0)
        fprintf(stream, "difficulty: %d\n", puzzle->difficulty);
}

/* Zero stands for none. */
static void add_number(struct json *json, const char *key, int number)
{
    if (number > 0)
        json_integer(json, key, number);
    else
        json_null(json, key);
}

void puzzle_add_json(struct json *json, const struct puzzle *puzzle)
{
    json_string(json, "position", position_name(puzzle->game, &puzzle->position).text);
    json_string(json, "side", side_name(puzzle->goal.side));
    json_string(json, "goal", goal_word(&puzzle->goal));
    add_number(json, "pieces", puzzle->goal.pieces);
    add_number(json, "within", puzzle->goal.within);
    json_open_array(json, "themes");
    for (const char *word = puzzle->themes; word && *(word += strspn(word, " ")) != '\0';) {
        struct sentence theme = {""};
        const size_t length = strcspn(word, " ");
        sentence_add(&theme, "%.*s", (int)length, word);
        json_string(json, NULL, theme.text);
        word += length;
    }
    json_close_array(json);
    add_number(json, "difficulty", puzzle->difficulty);
    json_string(json, "source", puzzle->source);
}
