#include "arena/uci.h"

#include "games/games.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

struct variant variant_usual(const struct game *game)
{
    return (struct variant){game, game->rules.start};
}

static bool variant_sized(const struct game *game, int files, int ranks, struct variant *variant)
{
    struct error ignored;
    variant->game = game;
    return game->rules.start_sized(files, ranks, &variant->start, &ignored);
}

struct variant variant_of(const struct game *game, const struct position *position)
{
    struct variant variant;
    const bool on_a_board = variant_sized(game, position->files, position->ranks, &variant);
    assert(on_a_board);
    (void)on_a_board;
    return variant;
}

struct word variant_name(const struct variant *variant)
{
    const struct position *start = &variant->start;
    const char *game = variant->game->name;
    struct word name;
    if (position_equal(start, &variant->game->rules.start))
        snprintf(name.text, sizeof name.text, "%s", game);
    else if (start->files == start->ranks)
        snprintf(name.text, sizeof name.text, "%s%d", game, start->files);
    else
        snprintf(name.text, sizeof name.text, "%s%dx%d", game, start->files, start->ranks);
    return name;
}

bool variant_parse(const char *name, struct variant *variant)
{
    const struct game *game = games_find(name);
    if (game) {
        *variant = variant_usual(game);
        return true;
    }
    for (int i = 0; i < GAME_COUNT; i++)
        for (int files = 1; files <= BOARD_WIDTH; files++)
            for (int ranks = 1; ranks <= BOARD_WIDTH; ranks++)
                if (variant_sized(games_at(i), files, ranks, variant) &&
                    strcasecmp(name, variant_name(variant).text) == 0)
                    return true;
    return false;
}

char *dialect_word(char **rest)
{
    char *word = *rest + strspn(*rest, DIALECT_SPACES);
    *rest = word + strcspn(word, DIALECT_SPACES);
    if (**rest)
        *(*rest)++ = '\0';
    return word;
}

bool dialect_begins(const char *text, const char *word)
{
    text += strspn(text, DIALECT_SPACES);
    return strcspn(text, DIALECT_SPACES) == strlen(word) && strncmp(text, word, strlen(word)) == 0;
}

char *dialect_until(char **rest, const char *marker)
{
    char *text = *rest + strspn(*rest, DIALECT_SPACES);
    char *end = text;
    for (char *word = text; *word; word = end + strspn(end, DIALECT_SPACES)) {
        const size_t length = strcspn(word, DIALECT_SPACES);
        if (dialect_begins(word, marker)) {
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

void dialect_write_position(FILE *stream, const struct variant *variant, const struct line *line)
{
    assert(variant->game == line->game);
    const struct game *game = line->game;
    const struct position *start = &line->steps[0].position;
    if (position_equal(start, &variant->start))
        fputs("position startpos", stream);
    else /* engines that descend from chess need all six fields of a FEN */
        fprintf(stream, "position fen %s%s", position_name(game, start).text,
                game->notation.numbered ? "" : " - - 0 1");
    for (int ply = 1; ply <= line->plies; ply++)
        fprintf(stream, "%s %s", ply == 1 ? " moves" : "",
                dialect_move_name(game, line->steps[ply].move).text);
    putc('\n', stream);
}

bool dialect_read_position(const struct variant *variant, char *words, struct line *line,
                           struct error *error)
{
    const struct game *game = variant->game;
    const char *kind = dialect_word(&words);
    const char *text = dialect_until(&words, "moves");
    struct position start = variant->start;
    if (strcmp(kind, "fen") == 0) {
        if (!game->notation.read_position(text, &start, error))
            return false;
    } else if (strcmp(kind, "startpos") != 0 || *text) {
        return error_set(error, "usage", "write: position startpos|fen POSITION [moves MOVE...]");
    }
    line_begin(line, game, &start);
    for (const char *word = dialect_word(&words); *word; word = dialect_word(&words)) {
        struct move move;
        struct error cause;
        if (!move_read(game, line_position(line), word, strlen(word), &move, &cause))
            return error_set(error, cause.code, "illegal move %.40s at ply %d (%s): %s", word,
                             line->plies + 1, cause.code, cause.message);
        line_play(line, move);
    }
    return true;
}
