#include "arena/dialect.h"
#include "arena/server.h"
#include "base/words.h"
#include "engine/network.h"
#include "games/games.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#define NO_FILE "<empty>"

enum {
    MAX_HASH_MEGABYTES = 65536,
    MAX_ENDGAME_PIECES = 8,
    SMALLEST_LISTED_BOARD = 5 /* as in Fairy-Stockfish; the others are taken, but not listed */
};

static const struct spin_option {
    const char *name;
    uint64_t initial;
    uint64_t low;
    uint64_t high;
} spin_options[SPIN_COUNT] = {
    [SPIN_THREADS] = {"Threads", 1, 1, MAX_SEARCH_THREADS},
    [SPIN_HASH] = {"Hash", DEFAULT_HASH_MEGABYTES, 1, MAX_HASH_MEGABYTES},
    [SPIN_LINES] = {"MultiPV", 1, 1, MAX_SEARCH_LINES},
    [SPIN_SEED] = {"Seed", 0, 0, INT32_MAX},
    [SPIN_ENDGAME_PIECES] = {"EndgamePieces", MAX_ENDGAME_PIECES, 0, MAX_ENDGAME_PIECES},
};

void server_default_options(struct server *server)
{
    server->level = LEVEL_EXPERT;
    for (int i = 0; i < SPIN_COUNT; i++)
        server->spins[i] = spin_options[i].initial;
}

static void list_variants(FILE *out, const struct game *game)
{
    struct variant variant = {.game = game};
    struct error no_such_board;
    for (int size = SMALLEST_LISTED_BOARD; size < game->rules.start.files; size++)
        if (game->rules.start_sized(size, size, &variant.start, &no_such_board))
            fprintf(out, " var %s", variant_name(&variant).text);
}

void server_list_options(const struct server *server)
{
    fprintf(server->out, "option name UCI_Variant type combo default %s",
            variant_name(&server->variant).text);
    for (int i = 0; i < GAME_COUNT; i++)
        fprintf(server->out, " var %s", games_at(i)->name);
    for (int i = 0; i < GAME_COUNT; i++)
        list_variants(server->out, games_at(i));
    fprintf(server->out, "\noption name Level type combo default %s", level_name(LEVEL_EXPERT));
    fputs(" var easy var medium var hard var expert", server->out);
    for (int rung = LOWEST_RUNG; rung <= TOP_RUNG; rung++)
        fprintf(server->out, " var %d", rung);
    putc('\n', server->out);
    for (const struct spin_option *spin = spin_options; spin < spin_options + SPIN_COUNT; spin++)
        server_say(server,
                   "option name %s type spin default %" PRIu64 " min %" PRIu64 " max %" PRIu64,
                   spin->name, spin->initial, spin->low, spin->high);
    server_say(server, "option name EvalFile type string default " NO_FILE);
    server_say(server, "option name Ponder type check default false");
    server_say(server, "option name OwnBook type check default false");
}

/* The next search makes a new engine, which remembers nothing of the old settings. */
static void renew_engine(struct server *server)
{
    engine_free(server->engine);
    server->engine = NULL;
}

static bool set_spin(struct server *server, enum spin index, const char *value, struct error *error)
{
    const struct spin_option *spin = &spin_options[index];
    struct error cause;
    if (!words_count(value, spin->low, spin->high, &server->spins[index], &cause))
        return error_set(error, cause.code, "%s: %s", spin->name, cause.message);
    if (index == SPIN_HASH || index == SPIN_ENDGAME_PIECES)
        renew_engine(server);
    return true;
}

static bool set_weights(struct server *server, const char *path, struct error *error)
{
    const bool built_in = !*path || strcmp(path, NO_FILE) == 0;
    struct network *network = built_in ? NULL : network_load(path, error);
    if (!built_in && !network)
        return false;
    renew_engine(server);
    network_free(server->network);
    server->network = network;
    return true;
}

static bool set_check(bool *check, const char *name, const char *value, struct error *error)
{
    const int choice = words_choice("false|true", value);
    if (choice < 0)
        return error_set(error, "bad-value", "%s: '%s' is not true or false", name, value);
    *check = choice == 1;
    return true;
}

bool server_set_option(struct server *server, char *words, struct error *error)
{
    if (strcmp(dialect_word(&words), "name") != 0)
        return error_set(error, "usage", "write: setoption name NAME value VALUE");
    const char *name = dialect_until(&words, "value");
    const char *value = dialect_until(&words, "");
    for (int i = 0; i < SPIN_COUNT; i++)
        if (strcasecmp(name, spin_options[i].name) == 0)
            return set_spin(server, (enum spin)i, value, error);
    if (strcasecmp(name, "EvalFile") == 0)
        return set_weights(server, value, error);
    if (strcasecmp(name, "Ponder") == 0)
        return set_check(&server->ponder, "Ponder", value, error);
    if (strcasecmp(name, "OwnBook") == 0)
        return set_check(&server->own_book, "OwnBook", value, error);
    if (strcasecmp(name, "Level") == 0)
        return level_parse(value, &server->level) ||
               error_set(error, "bad-value", "unknown level '%s'", value);
    if (strcasecmp(name, "UCI_Variant") != 0)
        return error_set(error, "usage", "unknown option '%s'", name);
    struct variant variant;
    return variant_parse(value, &variant)
               ? server_set_variant(server, variant)
               : error_set(error, "bad-value", "unknown variant '%s'", value);
}
