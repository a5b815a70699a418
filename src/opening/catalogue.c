#include "opening/catalogue.h"

#include "base/text.h"
#include "base/words.h"
#include "core/game.h"
#include "core/notation.h"
#include "games/games.h"
#include "record/archive/archive.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

#define MOVE_SEPARATORS " \t,"

enum {
    LAST_NAMED_PLY = 2 * MAX_KNOWN_PLIES /* another order of captures may take longer */
};

const struct game *catalogue_game(const struct game *game)
{
    for (int i = 0; !game && i < GAME_COUNT; i++)
        if (games_at(i)->theory->ballot_count > 0)
            game = games_at(i);
    assert(game);
    return game;
}

/* Reads moves from the start, with or without their numbers. */
static bool play_out(const struct game *game, const char *text, struct known_opening *opening,
                     struct error *error)
{
    *opening = (struct known_opening){.position = game->rules.start};
    while (*(text += strspn(text, MOVE_SEPARATORS)) != '\0') {
        const size_t number = move_number_length(text);
        const size_t length = number > 0 ? number : strcspn(text, MOVE_SEPARATORS);
        if (number == 0) {
            if (opening->plies == MAX_KNOWN_PLIES)
                return error_set(error, "usage", "An opening is limited to %d plies.",
                                 MAX_KNOWN_PLIES);
            struct move *move = &opening->moves[opening->plies++];
            if (!move_read(game, &opening->position, text, length, move, error))
                return false;
            opening->position = game_after(game, &opening->position, *move);
        }
        text += length;
    }
    return true;
}

static struct known_opening play_known(const struct game *game, const char *moves)
{
    struct known_opening opening;
    struct error error = {0};
    play_out(game, moves, &opening, &error);
    assert(!error.code);
    return opening;
}

/* The place of the opening that leads to this position, or -1. */
static int find_position(const struct catalogue *catalogue, const struct position *position)
{
    for (int i = 0; i < catalogue->count; i++)
        if (position_equal(&catalogue->openings[i].position, position))
            return i;
    return -1;
}

const struct known_opening *catalogue_at(const struct catalogue *catalogue,
                                         const struct position *position)
{
    const int place = find_position(catalogue, position);
    return place < 0 ? NULL : &catalogue->openings[place];
}

void catalogue_fill(struct catalogue *catalogue, const struct game *game)
{
    const struct game_theory *theory = game->theory;
    assert(theory->ballot_count + theory->name_count <= MAX_KNOWN_OPENINGS);
    catalogue->game = game;
    catalogue->count = theory->ballot_count;
    for (int i = 0; i < theory->ballot_count; i++) {
        struct known_opening *opening = &catalogue->openings[i];
        *opening = play_known(game, theory->ballots[i].moves);
        opening->ballot = i + 1;
        opening->in_deck = !theory->ballots[i].barred;
    }
    for (int i = 0; i < theory->name_count; i++) {
        const struct known_opening named = play_known(game, theory->names[i].moves);
        int place = find_position(catalogue, &named.position);
        if (place < 0) {
            place = catalogue->count++;
            catalogue->openings[place] = named;
        }
        assert(!catalogue->openings[place].name);
        catalogue->openings[place].name = theory->names[i].name;
    }
}

/* A name's letters and digits in lower case, without its article. */
static struct word name_letters(const char *name)
{
    struct word letters = {""};
    if (strncasecmp(name, "the ", strlen("the ")) == 0)
        name += strlen("the ");
    for (size_t length = 0; *name && length < sizeof letters.text - 1; name++)
        if (text_is_letter(*name) || text_is_digit(*name))
            letters.text[length++] = (char)tolower(*name);
    return letters;
}

/* Returns whether any is left, and otherwise changes nothing. */
static bool keep_named(struct catalogue *catalogue, const char *text, bool whole)
{
    const struct word wanted = name_letters(text);
    int kept = 0;
    for (int i = 0; *wanted.text && i < catalogue->count; i++) {
        const char *name = catalogue->openings[i].name;
        const struct word letters = name_letters(name ? name : "");
        if (whole ? strcmp(letters.text, wanted.text) == 0
                  : strstr(letters.text, wanted.text) != NULL)
            catalogue->openings[kept++] = catalogue->openings[i];
    }
    if (kept > 0)
        catalogue->count = kept;
    return kept > 0;
}

static bool refuse_name(const struct catalogue *catalogue, const char *text, struct error *error)
{
    if (catalogue->count == 0)
        return error_set(error, "usage",
                         "%s's openings have no names or numbers. Give moves, such as %s.",
                         catalogue->game->title, catalogue->game->notation.move_example);
    struct nearest nearest = {.typed = text};
    for (int i = 0; i < catalogue->count; i++)
        if (catalogue->openings[i].name)
            nearest_offer(&nearest, catalogue->openings[i].name);
    error_set(error, "usage", "No opening is called '%.60s'.", text);
    if (nearest.best)
        error_append(error, " Did you mean %s?", nearest.best);
    return false;
}

static bool keep_only(struct catalogue *catalogue, struct known_opening opening)
{
    catalogue->openings[0] = opening;
    catalogue->count = 1;
    return true;
}

static bool keep_numbered(struct catalogue *catalogue, const char *text, struct error *error)
{
    const int ballots = catalogue->game->theory->ballot_count;
    int number = 0;
    if (ballots == 0)
        return refuse_name(catalogue, text, error);
    if (!words_int(text, 1, ballots, &number, error))
        return error_set(error, "usage", "The ballots are numbered from 1 to %d.", ballots);
    assert(catalogue->openings[number - 1].ballot == number);
    return keep_only(catalogue, catalogue->openings[number - 1]);
}

static bool keep_played(struct catalogue *catalogue, const char *text, struct error *error)
{
    struct known_opening played;
    if (!play_out(catalogue->game, text, &played, error)) {
        error->code = "usage";
        return false;
    }
    const struct known_opening *known = catalogue_at(catalogue, &played.position);
    return keep_only(catalogue, known ? *known : played);
}

bool catalogue_narrow(struct catalogue *catalogue, const char *text, struct error *error)
{
    static const char digits[] = "0123456789";
    text = text_skip_spaces(text);
    if (*text && strspn(text, digits) == strlen(text))
        return keep_numbered(catalogue, text, error);
    if (keep_named(catalogue, text, true) || keep_named(catalogue, text, false))
        return true;
    const bool has_moves = *text && strpbrk(text, digits) && strcspn(text, digits) < 2;
    return has_moves ? keep_played(catalogue, text, error) : refuse_name(catalogue, text, error);
}

bool catalogue_restrict(struct query *query, const char *text, struct error *error)
{
    if (!text)
        return true;
    struct catalogue catalogue;
    catalogue_fill(&catalogue, catalogue_game(query->game));
    bool known = catalogue_narrow(&catalogue, text, error);
    /* Moves tell their own game. */
    for (int i = 0; !known && !query->game && i < GAME_COUNT; i++) {
        catalogue_fill(&catalogue, games_at(i));
        known = catalogue_narrow(&catalogue, text, &(struct error){0});
    }
    if (!known)
        return options_blame("opening", error);
    query->game = catalogue.game;
    query->opening_plies = LAST_NAMED_PLY;
    query->opening_count = catalogue.count;
    query->openings = xcalloc((size_t)catalogue.count, sizeof *query->openings);
    for (int i = 0; i < catalogue.count; i++)
        query->openings[i] = catalogue.openings[i].position;
    return true;
}

struct opening_title opening_title_of(const struct line *line)
{
    struct catalogue catalogue;
    struct opening_title title = {0};
    catalogue_fill(&catalogue, line->game);
    for (int ply = 0; ply <= line->plies && ply <= LAST_NAMED_PLY; ply++) {
        const struct known_opening *passed = catalogue_at(&catalogue, &line->steps[ply].position);
        if (passed && passed->name)
            title.name = passed->name;
        if (passed && passed->ballot > 0)
            title.ballot = passed->ballot;
    }
    return title;
}

static bool passes(const struct game *game, const struct known_opening *opening,
                   const struct position *wanted)
{
    struct position position = game->rules.start;
    for (int ply = 0; ply < opening->plies && !position_equal(&position, wanted); ply++)
        position = game_after(game, &position, opening->moves[ply]);
    return position_equal(&position, wanted);
}

static bool shares_line(const struct catalogue *catalogue, const struct known_opening *ballot)
{
    for (int i = 0; i < catalogue->count; i++)
        if (passes(catalogue->game, ballot, &catalogue->openings[i].position) ||
            passes(catalogue->game, &catalogue->openings[i], &ballot->position))
            return true;
    return false;
}

bool ballot_draw(const struct game *game, const char *text, struct random *random,
                 struct known_opening *ballot, struct error *error)
{
    struct catalogue all;
    catalogue_fill(&all, game);
    struct catalogue wanted = all;
    if (game->theory->ballot_count == 0)
        return error_set(error, "usage", "%s has no ballots.", game->title);
    if (*text && !catalogue_narrow(&wanted, text, error))
        return false;
    uint32_t fitting = 0;
    for (int barred = 0; barred <= 1 && fitting == 0; barred++)
        for (int i = 0; i < game->theory->ballot_count; i++)
            if (all.openings[i].in_deck != barred && shares_line(&wanted, &all.openings[i]) &&
                random_below(random, ++fitting) == 0)
                *ballot = all.openings[i];
    return fitting > 0 || error_set(error, "usage", "No ballot begins with '%.60s'.", text);
}

void known_opening_line(const struct known_opening *opening, const struct game *game,
                        struct line *line)
{
    line_begin(line, game, &game->rules.start);
    for (int ply = 0; ply < opening->plies; ply++)
        line_play(line, opening->moves[ply]);
}
