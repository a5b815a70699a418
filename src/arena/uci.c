/* The engine's side of UCI. The table of commands is at the end. */
#include "arena/uci.h"

#include "base/machine.h"
#include "base/memory.h"
#include "engine/engine.h"
#include "engine/network.h"
#include "games/games.h"
#include "opening/book.h"

#include <assert.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ---- The inbox ---- */

/* The commands that a UCI engine has read and not yet obeyed. One thread reads and puts them here,
 * and another takes them in order. What concerns a running search acts on it at once, whatever
 * waits before it. */

/* What a command does to every search that was asked for before it. */
enum effect {
    EFFECT_NONE,      /* it is obeyed during the search */
    EFFECT_WAIT,      /* it waits, but ends a search that has no end of its own */
    EFFECT_PONDERHIT, /* it starts the search's clock */
    EFFECT_STOP,      /* it ends a search or a count */
    EFFECT_QUIT,      /* it ends a search */
    EFFECT_COUNT
};

/* What the taking thread is busy with. Zeroed, it is free. */
struct inbox_task {
    bool counting;
    bool searching;
    bool infinite;
    bool ponder;
};

/* Begin with INBOX_INITIALIZER, and set `obey` and `context`. */
struct inbox {
    /* Obeys a command. For one with no effect, either thread may call it during a search. */
    void (*obey)(void *context, char *words, bool searching);
    void *context;
    atomic_bool stop; /* for the task to watch */
    atomic_bool pondering;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    struct request *first;
    struct request *last;
    int length;
    int effects[EFFECT_COUNT]; /* how many of the requests have each */
    bool closed;
    struct inbox_task task;
};

/* clang-format off */
#define INBOX_INITIALIZER {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER}
/* clang-format on */

enum {
    READ_AHEAD = 256 /* commands; there is no limit during a task, since `stop` may come next */
};

struct request {
    struct request *next;
    enum effect effect;
    char text[];
};

static bool is_busy(const struct inbox *inbox)
{
    return inbox->task.counting || inbox->task.searching;
}

static bool is_endless(const struct inbox *inbox)
{
    return inbox->task.infinite || inbox->pondering;
}

/* Takes out the request after `before`, or with NULL, the first. */
static struct request *take_after(struct inbox *inbox, struct request *before)
{
    struct request **link = before ? &before->next : &inbox->first;
    struct request *request = *link;
    assert(request && inbox->effects[request->effect] > 0);
    *link = request->next;
    if (inbox->last == request)
        inbox->last = before;
    inbox->length--;
    inbox->effects[request->effect]--;
    return request;
}

static void obey_out_of_turn(struct inbox *inbox)
{
    struct request *before = NULL;
    while (inbox->effects[EFFECT_NONE] > 0) {
        struct request *request = before ? before->next : inbox->first;
        assert(request);
        if (request->effect == EFFECT_NONE) {
            inbox->obey(inbox->context, take_after(inbox, before)->text, true);
            free(request);
        } else {
            before = request;
        }
    }
}

/* Lets the requests act on the task, after any change. The lock is held. */
static void heed_requests(struct inbox *inbox)
{
    const int *effects = inbox->effects;
    if (inbox->task.searching) {
        obey_out_of_turn(inbox);
        if (effects[EFFECT_PONDERHIT] > 0)
            inbox->pondering = false;
        if (effects[EFFECT_QUIT] > 0 ||
            (is_endless(inbox) && (effects[EFFECT_WAIT] > 0 || inbox->closed)))
            inbox->stop = true;
    }
    if (is_busy(inbox) && effects[EFFECT_STOP] > 0)
        inbox->stop = true;
    pthread_cond_broadcast(&inbox->changed);
}

/* For the reading thread, as `inbox_close` is. */
static void inbox_put(struct inbox *inbox, const char *text, enum effect effect)
{
    const size_t size = strlen(text) + 1;
    struct request *request = xmalloc(sizeof *request + size);

    *request = (struct request){.effect = effect};
    memcpy(request->text, text, size);

    pthread_mutex_lock(&inbox->lock);
    assert(!inbox->closed);
    while (inbox->length >= READ_AHEAD && !is_busy(inbox))
        pthread_cond_wait(&inbox->changed, &inbox->lock);
    *(inbox->last ? &inbox->last->next : &inbox->first) = request;
    inbox->last = request;
    inbox->length++;
    inbox->effects[effect]++;
    heed_requests(inbox);
    pthread_mutex_unlock(&inbox->lock);
}

static void inbox_close(struct inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    inbox->closed = true;
    heed_requests(inbox);
    pthread_mutex_unlock(&inbox->lock);
}

static struct request *await_request(struct inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    assert(!is_busy(inbox));
    while (!inbox->first && !inbox->closed)
        pthread_cond_wait(&inbox->changed, &inbox->lock);
    struct request *request = inbox->first ? take_after(inbox, NULL) : NULL;
    pthread_cond_broadcast(&inbox->changed);
    pthread_mutex_unlock(&inbox->lock);
    return request;
}

/* For the taking thread: obeys each command, until the inbox is closed and empty. */
static void *inbox_serve(void *context)
{
    struct inbox *inbox = context;
    for (struct request *request; (request = await_request(inbox)) != NULL; free(request))
        inbox->obey(inbox->context, request->text, false);
    return NULL;
}

/* `obey` calls this before a long task. */
static void inbox_begin_task(struct inbox *inbox, struct inbox_task task)
{
    pthread_mutex_lock(&inbox->lock);
    assert(!is_busy(inbox) && task.counting != task.searching);
    inbox->task = task;
    inbox->stop = false;
    inbox->pondering = task.ponder;
    heed_requests(inbox);
    pthread_mutex_unlock(&inbox->lock);
}

/* Holds back the end of an infinite or a pondering search until it is asked for. */
static void inbox_end_task(struct inbox *inbox)
{
    pthread_mutex_lock(&inbox->lock);
    assert(is_busy(inbox));
    while (is_endless(inbox) && !inbox->stop)
        pthread_cond_wait(&inbox->changed, &inbox->lock);
    inbox->task = (struct inbox_task){0};
    pthread_mutex_unlock(&inbox->lock);
}

/* ---- The server's state ---- */

/* The options that are numbers. */
enum spin {
    SPIN_THREADS,
    SPIN_HASH,
    SPIN_LINES,
    SPIN_SEED,
    SPIN_ENDGAME_PIECES,
    SPIN_COUNT
};

/* All but `out` and `inbox` belong to the thread that takes the commands. */
struct server {
    FILE *out;
    struct inbox inbox;
    struct variant variant;
    enum level level;
    bool ponder; /* `bestmove` names the reply that it expects */
    bool own_book;
    uint64_t spins[SPIN_COUNT];
    struct network *network; /* from EvalFile, or NULL */
    struct engine *engine;   /* NULL until it is needed, as `tables` is */
    struct endgames *tables;

    struct line line;
    bool line_valid; /* false after a `position` that was refused */
};

/* Sends one line, whole and at once, from any thread. */
PRINTF_LIKE(2, 3)
static void server_say(const struct server *server, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    flockfile(server->out);
    vfprintf(server->out, format, values);
    putc('\n', server->out);
    fflush(server->out);
    funlockfile(server->out);
    va_end(values);
}

/* Sends an error as an `info string`. */
static void server_complain(const struct server *server, const struct error *error)
{
    server_say(server, "info string %s", error->message);
}

static void drop_engine(struct server *server)
{
    engine_free(server->engine);
    endgames_close(server->tables);
    server->engine = NULL;
    server->tables = NULL;
}

/* Changes the variant and goes to its start. */
static void server_set_variant(struct server *server, struct variant variant)
{
    if (variant.game != server->variant.game)
        drop_engine(server);
    server->variant = variant;
    line_begin(&server->line, variant.game, &variant.start);
    server->line_valid = true;
}

/* Fails after a `position` that was refused. */
static bool server_has_position(const struct server *server, struct error *error)
{
    return server->line_valid || error_set(error, "bad-position", "there is no position to search");
}

/* Makes the engine and opens the tables, as the options now stand. Once done, it costs nothing. */
static bool server_prepare(struct server *server, struct error *error)
{
    if (!server->engine) {
        if (server->network && !network_suits(server->network, server->variant.game, error))
            return false;
        server->engine = engine_new(server->variant.game, (size_t)server->spins[SPIN_HASH], error);
        if (!server->engine)
            return false;
        /* This empties the hash table, so it is not done again for each search. */
        engine_use_network(server->engine, server->network);
    }
    const int pieces = server->level == LEVEL_EXPERT ? (int)server->spins[SPIN_ENDGAME_PIECES] : 0;
    if (pieces > 0 && !server->tables)
        server->tables = endgames_open(server->variant.game);
    for (struct error warning; endgames_take_warning(server->tables, &warning);)
        server_complain(server, &warning);
    engine_use_endgames(server->engine, pieces > 0 ? server->tables : NULL, pieces);
    return true;
}

/* Frees all that the server holds. */
static void server_free(struct server *server)
{
    drop_engine(server);
    network_free(server->network);
    line_free(&server->line);
}

/* ---- Options ---- */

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

/* Gives the options their defaults. */
static void server_default_options(struct server *server)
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

/* Sends the `option` lines. */
static void server_list_options(const struct server *server)
{
    fprintf(server->out, "option name UCI_Variant type combo default %s",
            variant_name(&server->variant).text);
    for (int i = 0; i < GAME_COUNT; i++)
        fprintf(server->out, " var %s", games_at(i)->name);
    for (int i = 0; i < GAME_COUNT; i++)
        list_variants(server->out, games_at(i));
    fprintf(server->out, "\noption name Level type combo default %s", level_name(LEVEL_EXPERT));
    fputs(" var easy var medium var hard var expert", server->out);
    for (int number = LOWEST_LEVEL; number <= TOP_LEVEL; number++)
        fprintf(server->out, " var %d", number);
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

/* Obeys the words that follow `setoption`. */
static bool server_set_option(struct server *server, char *words, struct error *error)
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
    if (!variant_parse(value, &variant))
        return error_set(error, "bad-value", "unknown variant '%s'", value);
    server_set_variant(server, variant);
    return true;
}

/* ---- `go perft`, in Stockfish's format ---- */

enum {
    MAX_DEPTH = 64,
    UNWATCHED_DEPTH = 4 /* a tree this shallow is counted with no look at `stop` */
};

static uint64_t count_until_stopped(const struct server *server, const struct position *position,
                                    int depth)
{
    const struct game *game = server->variant.game;
    if (depth <= UNWATCHED_DEPTH)
        return game_perft(game, position, depth);
    struct move_list list;
    uint64_t leaves = 0;
    game->rules.generate(position, &list);
    for (int i = 0; i < list.count && !server->inbox.stop; i++) {
        const struct position after = game_after(game, position, list.moves[i]);
        leaves += count_until_stopped(server, &after, depth - 1);
    }
    return leaves;
}

/* Sends the count below each move. Returns false if it was stopped. */
static bool send_division(const struct server *server, int depth, uint64_t *total)
{
    const struct game *game = server->variant.game;
    const struct position *position = line_position(&server->line);
    struct move_list list;
    game->rules.generate(position, &list);
    moves_sort(game, &list);
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(game, position, list.moves[i]);
        const uint64_t leaves = count_until_stopped(server, &after, depth - 1);
        if (depth - 1 > UNWATCHED_DEPTH && server->inbox.stop)
            return false;
        server_say(server, "%s: %" PRIu64, dialect_move_name(game, list.moves[i]).text, leaves);
        *total += leaves;
    }
    return true;
}

/* Obeys `go perft DEPTH`. */
static void server_perft(struct server *server, const char *depth_word)
{
    struct error error;
    int depth = 0;
    if (!words_int(depth_word, 0, MAX_DEPTH, &depth, &error) ||
        !server_has_position(server, &error)) {
        server_say(server, "info string perft: %s", error.message);
        return;
    }
    uint64_t total = depth == 0;
    inbox_begin_task(&server->inbox, (struct inbox_task){.counting = true});
    const bool whole = depth == 0 || send_division(server, depth, &total);
    inbox_end_task(&server->inbox);
    if (whole)
        server_say(server, "\n" DIALECT_PERFT_TOTAL " %" PRIu64 "\n", total);
    else
        server_say(server, "info string perft: stopped");
}

/* ---- `go` ---- */

#define DEFAULT_SECONDS 1.0
#define MILLISECOND 0.001

/* The fields of `go` that take a number. */
enum field {
    FIELD_MOVE_TIME,
    FIELD_NODES,
    FIELD_DEPTH,
    FIELD_MATE,
    FIELD_MOVES_TO_GO,
    FIELD_CLOCK,                           /* one for each side */
    FIELD_INCREMENT = FIELD_CLOCK + SIDES, /* likewise */
    FIELD_COUNT = FIELD_INCREMENT + SIDES
};

static const char *const field_names[FIELD_COUNT] = {
    "movetime", "nodes", "depth", "mate", "movestogo", "wtime", "btime", "winc", "binc",
};

/* What a `go` asks for. */
struct go {
    double fields[FIELD_COUNT]; /* 0 where not given */
    struct inbox_task task;
    struct move_list only;
};

static void write_score(FILE *out, int score)
{
    const int plies = score_win_in(score);
    if (plies == 0)
        fprintf(out, " score cp %d", score);
    else
        fprintf(out, " score mate %d", (plies + (plies > 0 ? 1 : -1)) / 2);
}

static void send_lines(const struct search_result *result, void *context)
{
    const struct server *server = context;
    FILE *out = server->out;
    flockfile(out);
    for (int i = 0; i < result->line_count; i++) {
        const struct search_line *line = &result->lines[i];
        fprintf(out, "info depth %d multipv %d", result->depth, i + 1);
        write_score(out, line->score);
        fprintf(out, " nodes %" PRIu64 " nps %.0f time %.0f pv", result->nodes,
                result->seconds > 0 ? (double)result->nodes / result->seconds : 0,
                result->seconds / MILLISECOND);
        for (int ply = 0; ply < line->length; ply++)
            fprintf(out, " %s", dialect_move_name(server->variant.game, line->moves[ply]).text);
        putc('\n', out);
    }
    fflush(out);
    funlockfile(out);
}

static void send_move(struct server *server, const struct search_result *result)
{
    const struct game *game = server->variant.game;
    const struct search_line *best = &result->lines[0];
    send_lines(result, server);
    if (result->line_count == 0)
        server_say(server, "bestmove (none)");
    else if (server->ponder && best->length > 1)
        server_say(server, "bestmove %s ponder %s", dialect_move_name(game, best->moves[0]).text,
                   dialect_move_name(game, best->moves[1]).text);
    else
        server_say(server, "bestmove %s", dialect_move_name(game, best->moves[0]).text);
}

/* A draw by rule is told too, though the search goes on after it. */
static void send_ending(const struct server *server)
{
    const struct line *line = &server->line;
    char text[ERROR_MESSAGE_SIZE];
    line_describe_ending(line, text, sizeof text);
    if (*text)
        server_say(server, "info string %s", text);
    if (line_result(line) == result_win_for(side_other(line_position(line)->turn)))
        server_say(server, "info depth 0 score mate 0");
}

/* Reads a field's number. A limit that has run out is still a limit, so it is kept above zero. */
static void read_field(const struct server *server, enum field field, const char *word,
                       double fields[FIELD_COUNT])
{
    static const double largest = 1e15;
    const double least = field == FIELD_MOVES_TO_GO || field >= FIELD_INCREMENT ? 0 : 1;
    struct error error;
    double number = 0;
    if (words_real(word, &number, &error))
        fields[field] = number < least ? least : number > largest ? largest : number;
    else
        server_say(server, "info string %s: %s", field_names[field], error.message);
}

static void add_search_move(const struct server *server, const char *word, struct move_list *only)
{
    struct move move;
    struct error error;
    if (!move_read(server->variant.game, line_position(&server->line), word, strlen(word), &move,
                   &error))
        server_complain(server, &error);
    else if (move_list_find(only, move) < 0)
        only->moves[only->count++] = move;
    assert(only->count <= MAX_MOVES);
}

/* Reads on from `word`, which is the first after `go`. */
static void read_go(const struct server *server, const char *word, char *words, struct go *go)
{
    bool listing_moves = false;
    for (; *word; word = dialect_word(&words)) {
        int field = 0;
        while (field < FIELD_COUNT && strcmp(word, field_names[field]) != 0)
            field++;
        if (field < FIELD_COUNT)
            read_field(server, (enum field)field, dialect_word(&words), go->fields);
        else if (strcmp(word, "infinite") == 0)
            go->task.infinite = true;
        else if (strcmp(word, "ponder") == 0)
            go->task.ponder = true;
        else if (strcmp(word, "searchmoves") == 0)
            listing_moves = true;
        else if (listing_moves)
            add_search_move(server, word, &go->only);
    }
}

static int at_most(double number, int limit)
{
    return number < limit ? (int)number : limit;
}

static struct search_request make_request(struct server *server, const struct go *go)
{
    const double *fields = go->fields;
    const int turn = line_position(&server->line)->turn;
    const double depth = fields[FIELD_DEPTH] > 0 ? fields[FIELD_DEPTH] : 2 * fields[FIELD_MATE];
    struct search_request request = {
        .level = server->level,
        .depth = at_most(depth, MAX_SEARCH_DEPTH),
        .nodes = (uint64_t)fields[FIELD_NODES],
        .seconds = fields[FIELD_MOVE_TIME] * MILLISECOND,
        .clock_seconds = fields[FIELD_CLOCK + turn] * MILLISECOND,
        .increment = fields[FIELD_INCREMENT + turn] * MILLISECOND,
        .moves_to_go = at_most(fields[FIELD_MOVES_TO_GO], INT16_MAX),
        .lines = (int)server->spins[SPIN_LINES],
        .threads = (int)server->spins[SPIN_THREADS],
        .seed = bits_mix(server->spins[SPIN_SEED]) + (uint64_t)server->line.plies,
        .analysing = go->task.infinite,
        .only = go->only.count > 0 ? &go->only : NULL,
        .stop = &server->inbox.stop,
        .pondering = &server->inbox.pondering,
        .report = send_lines,
        .context = server,
    };
    const bool counted = request.depth > 0 || request.nodes > 0;
    if (!go->task.infinite && !counted && request.seconds == 0 && request.clock_seconds == 0)
        request.seconds = DEFAULT_SECONDS;
    /* Only a search against the clock is taken for a game; any other is analysis. */
    request.playing = request.level != LEVEL_EXPERT ||
                      (request.lines == 1 && (request.seconds > 0 || request.clock_seconds > 0));
    return request;
}

/* Runs the search or the count that the words after `go` ask for. A search ends in `bestmove`. */
static void server_go(struct server *server, char *words)
{
    const char *first = dialect_word(&words);
    if (strcmp(first, "perft") == 0) {
        server_perft(server, dialect_word(&words));
        return;
    }
    struct error error;
    struct search_result result;
    result.line_count = 0;
    if (server_has_position(server, &error) && server_prepare(server, &error)) {
        struct go go = {.task.searching = true};
        read_go(server, first, words, &go);
        const struct search_request request = make_request(server, &go);
        send_ending(server);
        inbox_begin_task(&server->inbox, go.task);
        const struct book book = book_built_in(server->line.game);
        if (!server->own_book || go.task.infinite ||
            !book_answer(&book, &server->line, &request, &result))
            engine_search(server->engine, &server->line, &request, &result);
        inbox_end_task(&server->inbox);
    } else {
        server_complain(server, &error);
    }
    send_move(server, &result);
}

/* ---- Commands ---- */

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

static void read_commands(FILE *in, struct inbox *inbox)
{
    char *text = NULL;
    size_t capacity = 0;

    enum effect effect = EFFECT_NONE;
    while (effect != EFFECT_QUIT && getline(&text, &capacity, in) >= 0) {
        char *words = text;
        const struct uci_command *command = find_command(&words);
        effect = command ? command->effect : EFFECT_NONE;
        inbox_put(inbox, text, effect);
    }
    free(text);
    inbox_close(inbox);
}

bool uci_serve(FILE *in, FILE *out, const struct game *game, uint64_t seed, struct error *error)
{
    struct server server = {.out = out, .inbox = INBOX_INITIALIZER};
    server.inbox.obey = obey;
    server.inbox.context = &server;
    server_default_options(&server);
    server.spins[SPIN_SEED] = seed;

    server_set_variant(&server, variant_usual(game));
    pthread_t taker;
    const bool started = parallel_start(&taker, inbox_serve, &server.inbox);
    if (started) {
        read_commands(in, &server.inbox);
        pthread_join(taker, NULL);
    }
    server_free(&server);
    return started || error_set(error, "no-memory", "cannot start a thread");
}
