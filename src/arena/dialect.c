#include "dialect.h"

#include <string.h>

#define SPACES " \t\r\n"

char *dialect_word(char **rest)
{
    char *word = *rest + strspn(*rest, SPACES);
    *rest = word + strcspn(word, SPACES);
    if (**rest)
        *(*rest)++ = '\0';
    return word;
}

char *dialect_until(char **rest, const char *marker)
{
    char *text = *rest + strspn(*rest, SPACES);
    char *end = text;
    for (char *word = text; *word; word = end + strspn(end, SPACES)) {
        const size_t length = strcspn(word, SPACES);
        if (length == strlen(marker) && strncmp(word, marker, length) == 0) {
            *rest = word + length;
            *end = '\0';
            return text;
        }
        end = word + length;
    }
    *end = '\0';
    *rest = end;
    return text;
}

struct move_name dialect_move_name(const struct game *game, struct move move)
{
    if (game->notation.numbered)
        return move_name(game, move);
    struct move_name name;
    snprintf(name.text, sizeof name.text, "%s%s", square_name(game, move.from).text,
             square_name(game, move.to).text);
    return name;
}

void dialect_write_position(FILE *stream, const struct line *line)
{
    const struct game *game = line->game;
    const struct position *start = &line->steps[0].position;
    if (position_equal(start, &game->rules.start))
        fputs("position startpos", stream);
    else /* engines that descend from chess need all six fields of a FEN */
        fprintf(stream, "position fen %s%s", position_name(game, start).text,
                game->notation.numbered ? "" : " - - 0 1");
    for (int ply = 1; ply <= line->plies; ply++)
        fprintf(stream, "%s %s", ply == 1 ? " moves" : "",
                dialect_move_name(game, line->steps[ply].move).text);
    putc('\n', stream);
}

bool dialect_read_position(const struct game *game, char *words, struct line *line,
                           struct error *error)
{
    const char *kind = dialect_word(&words);
    const char *text = dialect_until(&words, "moves");
    struct position start = game->rules.start;
    if (strcmp(kind, "fen") == 0) {
        if (!game->notation.read_position(text, &start, error))
            return false;
    } else if (strcmp(kind, "startpos") != 0 || *text) {
        return error_set(error, "usage", "write: position startpos|fen POSITION [moves MOVE...]");
    }
    if (!line_begin(line, game, &start, error))
        return false;
    for (const char *word = dialect_word(&words); *word; word = dialect_word(&words)) {
        struct move move;
        struct error cause;
        if (!move_read(game, line_position(line), word, strlen(word), &move, &cause))
            return error_set(error, cause.code, "illegal move %.40s at ply %d (%s): %s", word,
                             line->plies + 1, cause.code, cause.message);
        if (!line_play(line, move, error))
            return false;
    }
    return true;
}
