#include "arena/uci.h"

#include "arena/dialect.h"
#include "arena/server.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/words.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void identify(struct server *server)
{
    server_say(server, "id name " PACKAGE_STRING "\nid author the Backrank authors");
    server_list_options(server);
}

static void get_ready(struct server *server)
{
    struct error error;
    if (!server_prepare(server, &error))
        server_complain(server, &error);
}

static void set_option(struct server *server, char *words)
{
    struct error error;
    if (!server_set_option(server, words, &error))
        server_complain(server, &error);
}

static void new_game(struct server *server)
{
    struct error error;
    if (server_prepare(server, &error))
        engine_clear(server->engine);
    else
        server_complain(server, &error);
}

static void set_position(struct server *server, char *words)
{
    struct error error;
    server->line_valid = dialect_read_position(&server->variant, words, &server->line, &error);
    if (!server->line_valid)
        server_complain(server, &error);
}

static const struct uci_command {
    const char *name;
    enum effect effect;
    void (*act)(struct server *server);               /* for a command with no arguments */
    void (*obey)(struct server *server, char *words); /* for one with some */
    const char *reply; /* sent last, and during a search all that is done */
} commands[] = {
    {"uci", EFFECT_WAIT, .act = identify, .reply = "uciok"},
    {"isready", EFFECT_NONE, .act = get_ready, .reply = "readyok"},
    {"setoption", EFFECT_WAIT, .obey = set_option},
    {"ucinewgame", EFFECT_WAIT, .act = new_game},
    {"position", EFFECT_WAIT, .obey = set_position},
    {"go", EFFECT_WAIT, .obey = server_go},
    {"stop", .effect = EFFECT_STOP},
    {"ponderhit", .effect = EFFECT_PONDERHIT},
    {"debug", .effect = EFFECT_NONE},
    {"quit", .effect = EFFECT_QUIT},
};

/* Moves on to the first word that is a command, and returns that, or NULL. The protocol
 * has unknown words skipped. */
static const struct uci_command *find_command(char **words)
{
    for (; **words; *words += strcspn(*words, DIALECT_SPACES)) {
        *words += strspn(*words, DIALECT_SPACES);
        for (size_t i = 0; i < COUNT_OF(commands); i++)
            if (dialect_begins(*words, commands[i].name))
                return &commands[i];
    }
    return NULL;
}

static void obey(void *context, char *text, bool searching)
{
    struct server *server = context;
    char *words = text;
    const struct uci_command *command = find_command(&words);
    if (!command) {
        const char *name = dialect_word(&text);
        struct error error;
        error_set(&error, "usage", "unknown command '%.40s'", name);
        if (*name)
            server_complain(server, &error);
        return;
    }
    dialect_word(&words);
    assert(!searching || command->effect == EFFECT_NONE);
    if (command->act && !searching)
        command->act(server);
    if (command->obey)
        command->obey(server, words);
    if (command->reply)
        server_say(server, "%s", command->reply);
}

static void *take_commands(void *inbox)
{
    inbox_serve(inbox);
    return NULL;
}

static bool read_commands(FILE *in, struct inbox *inbox)
{
    char *text = NULL;
    size_t capacity = 0;
    bool sound = true;
    enum effect effect = EFFECT_NONE;
    while (sound && effect != EFFECT_QUIT && getline(&text, &capacity, in) >= 0) {
        char *words = text;
        const struct uci_command *command = find_command(&words);
        effect = command ? command->effect : EFFECT_NONE;
        sound = inbox_put(inbox, text, effect) || out_of_memory();
    }
    free(text);
    inbox_close(inbox);
    return sound;
}

bool uci_serve(FILE *in, FILE *out, const struct game *game, uint64_t seed, struct error *error)
{
    struct server server = {.out = out, .inbox = INBOX_INITIALIZER};
    server.inbox.obey = obey;
    server.inbox.context = &server;
    server_default_options(&server);
    server.spins[SPIN_SEED] = seed;

    pthread_t taker;
    bool sound = server_set_variant(&server, variant_usual(game)) &&
                 (parallel_start(&taker, take_commands, &server.inbox) ||
                  error_set(error, "no-memory", "cannot start a thread"));
    if (sound) {
        sound = read_commands(in, &server.inbox);
        pthread_join(taker, NULL);
    }
    server_free(&server);
    return sound;
}
