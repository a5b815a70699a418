/* A bot's life, and what is asked of it. */
#include "arena/bot_state.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SLOWEST_NODES_A_SECOND 1e4 /* gives a search by nodes a time to be late for */

const char *bot_command(const char *text)
{
    const size_t length = strlen(BOT_PREFIX);
    return strncasecmp(text, BOT_PREFIX, length) == 0 && text[length] ? text + length : NULL;
}

struct bot *bot_new(const struct bot_setup *setup)
{
    struct bot *bot = xcalloc(1, sizeof *bot);
    if (!bot) {
        out_of_memory();
        return NULL;
    }
    bot->setup = *setup;
    bot->process.stop = setup->stop;
    bot->process.transcript.log = setup->log;
    bot_set_label(bot, "bot");
    return bot;
}

void bot_free(struct bot *bot)
{
    if (!bot)
        return;
    process_end(&bot->process, "quit\n");
    transcript_free(&bot->process.transcript);
    buffer_free(&bot->settings);
    buffer_free(&bot->options);
    buffer_free(&bot->variants);
    free(bot);
}

void bot_set_label(struct bot *bot, const char *format, ...)
{
    char *label = bot->process.transcript.label;
    va_list values;
    va_start(values, format);
    vsnprintf(label, LABEL_SIZE, format, values);
    va_end(values);
    text_scrub(label);
}

bool bot_is_running(const struct bot *bot)
{
    return bot->process.id != 0;
}

const char *bot_name(const struct bot *bot)
{
    return bot->name;
}

char *bot_await(struct bot *bot, const char *word, double deadline, struct error *error)
{
    char *line;
    do
        line = process_read_line(&bot->process, deadline, error);
    while (line && strcmp(dialect_word(&line), word) != 0);
    return line;
}

bool bot_new_game(struct bot *bot, const struct line *line, uint32_t seed, struct error *error)
{
    const struct variant board = variant_of(line->game, line_position(line));
    if (board.game != bot->board.game || !position_equal(&board.start, &bot->board.start))
        process_end(&bot->process, "quit\n");
    bot->board = board;
    if (!bot_is_running(bot) && !bot_start(bot, error))
        return false;
    transcript_begin_exchange(&bot->process.transcript);
    return (!bot_has_option(bot, "Seed") || bot_has_setting(bot, "Seed") ||
            bot_send(bot, error, "setoption name Seed value %" PRIu32 "\n", seed)) &&
           bot_send(bot, error, "ucinewgame\nisready\n") &&
           bot_await(bot, "readyok", bot_ready_deadline(bot), error);
}

/* A time that has run out is sent as the least that there is, since 0 can mean no limit. */
static double milliseconds(double seconds)
{
    return fmax(1, 1000 * seconds);
}

static void write_limits(FILE *stream, const struct move_limits *limits)
{
    const struct time_control *clocks = limits->clocks;
    if (clocks)
        fprintf(stream, " wtime %.0f btime %.0f winc %.0f binc %.0f",
                milliseconds(clocks[SIDE_WHITE].seconds), milliseconds(clocks[SIDE_BLACK].seconds),
                1000 * clocks[SIDE_WHITE].increment, 1000 * clocks[SIDE_BLACK].increment);
    if (limits->seconds > 0)
        fprintf(stream, " movetime %.0f", milliseconds(limits->seconds));
    if (limits->nodes > 0)
        fprintf(stream, " nodes %" PRIu64, limits->nodes);
}

/* Sends the position and `go`: with the limits, or where they are NULL, for a count. */
static bool send_go(struct bot *bot, const struct line *line, const struct move_limits *limits,
                    int perft_depth, double deadline, struct error *error)
{
    assert(line->game == bot->board.game && line_position(line)->files == bot->board.start.files);
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return out_of_memory();
    dialect_write_position(stream, &bot->variant, line);
    fputs("go", stream);
    if (limits)
        write_limits(stream, limits);
    else
        fprintf(stream, " perft %d", perft_depth);
    putc('\n', stream);
    transcript_begin_exchange(&bot->process.transcript);
    const bool sent =
        fclose(stream) == 0 ? process_send(&bot->process, text, deadline, error) : out_of_memory();
    free(text);
    return sent;
}

static double longest_wait(const struct bot *bot, const struct move_limits *limits, enum side turn)
{
    assert(limits->seconds > 0 || limits->nodes > 0 || limits->clocks);
    const double on_clock =
        limits->clocks ? limits->clocks[turn].seconds + limits->margin : INFINITY;
    if (limits->seconds > 0)
        return fmin(on_clock, limits->seconds + bot->setup.timeout);
    return limits->clocks ? on_clock
                          : (double)limits->nodes / SLOWEST_NODES_A_SECOND + bot->setup.timeout;
}

const char *bot_ask_move(struct bot *bot, const struct line *line, const struct move_limits *limits,
                         struct error *error)
{
    const double deadline =
        machine_seconds() + longest_wait(bot, limits, line_position(line)->turn);
    char *answer = send_go(bot, line, limits, 0, deadline, error)
                       ? bot_await(bot, "bestmove", deadline, error)
                       : NULL;
    return answer ? dialect_word(&answer) : NULL;
}

bool bot_move(struct bot *bot, const struct line *line, const struct move_limits *limits,
              struct move *move, struct error *error)
{
    const char *word = bot_ask_move(bot, line, limits, error);
    struct error cause;
    return word &&
           (line_read_move(line, word, strlen(word), move, &cause) ||
            error_set(error, "illegal", "played the illegal move '%.40s' (%s)", word, cause.code));
}

static bool read_count(char *text, uint64_t *count)
{
    struct error ignored;
    return words_count(dialect_until(&text, ""), 0, UINT64_MAX, count, &ignored);
}

/* Takes "e2d3: 22". Every move has a digit in it, which tells it from "Time: 22". */
static void add_division_row(struct division *division, char *line)
{
    char *colon = strrchr(line, ':');
    if (!colon || division->count == MAX_DIVISION)
        return;
    *colon = '\0';
    const char *move = dialect_word(&line);
    if (*dialect_word(&line) || !strpbrk(move, "0123456789") ||
        !read_count(colon + 1, &division->rows[division->count].leaves))
        return;
    char *kept = division->rows[division->count++].move;
    snprintf(kept, MOVE_TEXT_SIZE, "%s", move);
    text_scrub(kept);
}

bool bot_perft(struct bot *bot, const struct line *line, int depth, double seconds,
               struct division *division, struct error *error)
{
    const size_t heading = strlen(DIALECT_PERFT_TOTAL);
    const double deadline = machine_seconds() + seconds;
    division->count = 0;
    if (!send_go(bot, line, NULL, depth, deadline, error))
        return false;
    for (char *text; (text = process_read_line(&bot->process, deadline, error)) != NULL;) {
        if (strncasecmp(text, DIALECT_PERFT_TOTAL, heading) == 0)
            return read_count(text + heading, &division->total) ||
                   error_set(error, "cannot-run", "gave a total that is not a whole number");
        if (dialect_begins(text, "bestmove"))
            return error_set(error, "cannot-run",
                             "does not know 'go perft': it answered with a move");
        add_division_row(division, text);
    }
    return false;
}

bool bot_is_at_fault(const struct error *error)
{
    return error_is(error, "crashed") || error_is(error, "hung") || error_is(error, "illegal");
}

char *bot_evidence(struct bot *bot, const struct line *line)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return NULL;
    if (line) {
        const struct position_name name = position_name(line->game, line_position(line));
        transcript_write_row(stream, "Position", name.text, strlen(name.text));
    }
    process_collect_errors(&bot->process);
    transcript_write(stream, &bot->process.transcript);
    fclose(stream);
    return text;
}
