#include "arena/dialect.h"
#include "arena/server.h"
#include "base/words.h"
#include "opening/book.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
struct order {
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
static void read_go(const struct server *server, const char *word, char *words, struct order *order)
{
    bool listing_moves = false;
    for (; *word; word = dialect_word(&words)) {
        int field = 0;
        while (field < FIELD_COUNT && strcmp(word, field_names[field]) != 0)
            field++;
        if (field < FIELD_COUNT)
            read_field(server, (enum field)field, dialect_word(&words), order->fields);
        else if (strcmp(word, "infinite") == 0)
            order->task.infinite = true;
        else if (strcmp(word, "ponder") == 0)
            order->task.ponder = true;
        else if (strcmp(word, "searchmoves") == 0)
            listing_moves = true;
        else if (listing_moves)
            add_search_move(server, word, &order->only);
    }
}

static int at_most(double number, int limit)
{
    return number < limit ? (int)number : limit;
}

static struct search_request make_request(struct server *server, const struct order *order)
{
    const double *fields = order->fields;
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
        .only = order->only.count > 0 ? &order->only : NULL,
        .stop = &server->inbox.stop,
        .pondering = &server->inbox.pondering,
        .report = send_lines,
        .context = server,
    };
    const bool counted = request.depth > 0 || request.nodes > 0;
    if (!order->task.infinite && !counted && request.seconds == 0 && request.clock_seconds == 0)
        request.seconds = DEFAULT_SECONDS;
    /* Only a search against the clock is taken for a game; any other is analysis. */
    request.playing = request.level != LEVEL_EXPERT ||
                      (request.lines == 1 && (request.seconds > 0 || request.clock_seconds > 0));
    return request;
}

void server_go(struct server *server, char *words)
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
        struct order order = {.task.searching = true};
        read_go(server, first, words, &order);
        const struct search_request request = make_request(server, &order);
        send_ending(server);
        inbox_begin_task(&server->inbox, order.task);
        const struct book book = book_built_in(server->line.game);
        if (!server->own_book || order.task.infinite ||
            !book_answer(&book, &server->line, &request, &result))
            engine_search(server->engine, &server->line, &request, &result);
        inbox_end_task(&server->inbox);
    } else {
        server_complain(server, &error);
    }
    send_move(server, &result);
}
