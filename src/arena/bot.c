/* The host's side of UCI: asking a bot, starting it, and checking its move generator. */
#include "arena/bot.h"

#include "arena/process.h"
#include "base/file.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The three buffers hold one item a line. */
struct bot {
    struct bot_setup setup;
    struct buffer settings; /* as `bot_add_option` took them */
    struct process process;

    /* From its answer to `uci`. */
    char name[BOT_NAME_SIZE];
    struct buffer options;
    struct buffer variants; /* empty where it has no such list */

    struct variant board;   /* what it was started for */
    struct variant variant; /* what it was told, which for some bots is the full board */
};

/* ---- A bot's life, and what is asked of it ---- */

#define SLOWEST_NODES_A_SECOND 1e4 /* gives a search by nodes a time to be late for */

const char *bot_command(const char *text)
{
    const size_t length = strlen(BOT_PREFIX);
    return strncasecmp(text, BOT_PREFIX, length) == 0 && text[length] ? text + length : NULL;
}

struct bot *bot_new(const struct bot_setup *setup)
{
    struct bot *bot = xcalloc(1, sizeof *bot);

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

/* Skips to the line that begins with `word`, and returns the rest of it, or NULL. */
static char *bot_await(struct bot *bot, const char *word, double deadline, struct error *error)
{
    char *line;
    do
        line = process_read_line(&bot->process, deadline, error);
    while (line && strcmp(dialect_word(&line), word) != 0);
    return line;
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
    FILE *stream = memory_stream_open(&text, &length);
    dialect_write_position(stream, &bot->variant, line);
    fputs("go", stream);
    if (limits)
        write_limits(stream, limits);
    else
        fprintf(stream, " perft %d", perft_depth);
    putc('\n', stream);
    memory_stream_close(stream);
    transcript_begin_exchange(&bot->process.transcript);
    const bool sent = process_send(&bot->process, text, deadline, error);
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

/* The move that it answers with, legal or not, which holds until it is next spoken to; or NULL. */
static const char *bot_ask_move(struct bot *bot, const struct line *line,
                                const struct move_limits *limits, struct error *error)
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

static bool bot_perft(struct bot *bot, const struct line *line, int depth, double seconds,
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
    FILE *stream = memory_stream_open(&text, &length);
    if (line) {
        const struct position_name name = position_name(line->game, line_position(line));
        transcript_write_row(stream, "Position", name.text, strlen(name.text));
    }
    process_collect_errors(&bot->process);
    transcript_write(stream, &bot->process.transcript);
    memory_stream_close(stream);
    return text;
}

/* ---- Starting: what it offers, its options and its board ---- */

#define START_SECONDS 5.0 /* to load its files, beyond the timeout */
#define TRIAL_SECONDS 0.01
#define VARIANT_OPTION "UCI_Variant"

enum {
    SETTING_SIZE = FILE_PATH_SIZE + 256,
    COMMAND_SIZE = 2 * SETTING_SIZE,
    LONGEST_LIST = 1 << 16 /* bytes that are kept of a bot that never stops listing */
};

static void list_add(struct buffer *list, const char *item)
{
    if (list->length < LONGEST_LIST) {
        buffer_add(list, item, strlen(item));
        buffer_add(list, "\n", 1);
    }
}

/* Compares in any letter case, as UCI does, and only up to an equals sign. */
static bool list_has(const struct buffer *list, const char *name)
{
    const size_t length = strcspn(name, "=");
    for (const char *item = buffer_text(list); *item; item = strchr(item, '\n') + 1)
        if (strcspn(item, "=\n") == length && strncasecmp(item, name, length) == 0)
            return true;
    return false;
}

void bot_add_option(struct bot *bot, const char *format, ...)
{
    char setting[SETTING_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(setting, sizeof setting, format, values);
    va_end(values);
    setting[strcspn(setting, "\n")] = '\0';
    list_add(&bot->settings, setting);
}

bool bot_has_option(const struct bot *bot, const char *setting)
{
    return list_has(&bot->options, setting);
}

/* Whether one of the user's settings is of this option. */
static bool bot_has_setting(const struct bot *bot, const char *name)
{
    return list_has(&bot->settings, name);
}

/* When an answer that takes no thought is due. */
static double bot_ready_deadline(const struct bot *bot)
{
    return machine_seconds() + START_SECONDS + bot->setup.timeout;
}

/* Sends lines that have no answer, or whose answer takes no thought. */
PRINTF_LIKE(3, 4)
static bool bot_send(struct bot *bot, struct error *error, const char *format, ...)
{
    char text[COMMAND_SIZE];
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(text, sizeof text, format, values);
    va_end(values);
    assert(length > 0 && length < COMMAND_SIZE);
    (void)length;
    return process_send(&bot->process, text, bot_ready_deadline(bot), error);
}

static void note_name(struct bot *bot, char *words)
{
    char *name = dialect_until(&words, "");
    for (char *tab; (tab = strchr(name, '\t')) != NULL;)
        *tab = ' ';
    text_scrub(name);
    size_t length = strnlen(name, BOT_NAME_SIZE - 1);
    while (length > 0 && text_is_continuation(name[length]))
        length--;
    snprintf(bot->name, sizeof bot->name, "%.*s", (int)text_trim(name, length), name);
}

static void note_option(struct bot *bot, char *words)
{
    const char *name = dialect_until(&words, "type");
    list_add(&bot->options, name);
    if (strcasecmp(name, VARIANT_OPTION) != 0 || strcmp(dialect_word(&words), "combo") != 0)
        return;
    for (const char *word = dialect_word(&words); *word; word = dialect_word(&words))
        list_add(&bot->variants, word);
}

static bool lists(const struct bot *bot, const struct variant *variant)
{
    return list_has(&bot->variants, variant_name(variant).text);
}

/* Whether its variants show that it is for other games, and no setting could change that. */
static bool plays_other_games(const struct bot *bot)
{
    return bot->variants.length > 0 && bot->settings.length == 0 && !lists(bot, &bot->variant) &&
           !lists(bot, &bot->board);
}

/* Sends `uci`, and reads the answer up to `uciok`, or until the rest cannot matter. */
static bool greet(struct bot *bot, struct error *error)
{
    const double deadline = bot_ready_deadline(bot);
    buffer_cut(&bot->options, 0);
    buffer_cut(&bot->variants, 0);
    transcript_begin_exchange(&bot->process.transcript);
    if (!bot_send(bot, error, "uci\n"))
        return false;
    for (char *line; (line = process_read_line(&bot->process, deadline, error)) != NULL;) {
        const char *word = dialect_word(&line);
        const bool named = strcmp(dialect_word(&line), "name") == 0;
        if (strcmp(word, "uciok") == 0)
            return true;
        if (named && strcmp(word, "id") == 0)
            note_name(bot, line);
        else if (named && strcmp(word, "option") == 0)
            note_option(bot, line);
        if (plays_other_games(bot))
            return true;
    }
    return false;
}

static bool send_settings(struct bot *bot, struct error *error)
{
    for (const char *item = buffer_text(&bot->settings); *item; item = strchr(item, '\n') + 1) {
        const int name = (int)strcspn(item, "=\n");
        const char *value = item + name + (item[name] == '=');
        if (!bot_send(bot, error, "setoption name %.*s%s%.*s\n", name, item,
                      item[name] == '=' ? " value " : "", (int)strcspn(value, "\n"), value))
            return false;
    }
    return true;
}

/* Every release of Backrank takes a board of any size from the position. */
static bool may_play_board(const struct bot *bot)
{
    const struct variant usual = variant_usual(bot->board.game);
    return bot->variants.length == 0 || lists(bot, &bot->board) ||
           (dialect_begins(bot->name, PACKAGE_NAME) && lists(bot, &usual));
}

static bool send_variant(struct bot *bot, struct error *error)
{
    const struct position *start = &bot->board.start;
    const char *game = bot->board.game->name;
    if (!may_play_board(bot) && !lists(bot, &bot->variant))
        return error_set(error, "cannot-run", "does not play %s", game);
    if (!may_play_board(bot))
        return error_set(error, "cannot-run",
                         "does not offer the %dx%d board: its " VARIANT_OPTION " has no %s",
                         start->files, start->ranks, variant_name(&bot->board).text);
    if (lists(bot, &bot->board))
        bot->variant = bot->board;
    return bot_send(bot, error, "setoption name " VARIANT_OPTION " value %s\n",
                    variant_name(&bot->variant).text);
}

static bool is_legal(const struct game *game, struct position position, enum side turn,
                     const char *word)
{
    struct move move;
    struct error ignored;
    position.turn = (uint8_t)turn;
    return move_read(game, &position, word, strlen(word), &move, &ignored);
}

/* A bot that lists no variants is asked for the second side's first move, to see whether it takes
 * a small board for the full one. */
static bool try_board(struct bot *bot, struct error *error)
{
    const struct game *game = bot->board.game;
    const struct position *full = &game->rules.start;
    struct position start = bot->board.start;
    if (bot->variants.length > 0 || position_equal(&start, full))
        return true;
    start.turn = (uint8_t)side_other(start.turn);
    struct line line = {0};
    line_begin(&line, game, &start);
    const char *word =
        bot_send(bot, error, "isready\n") &&
                bot_await(bot, "readyok", bot_ready_deadline(bot), error)
            ? bot_ask_move(bot, &line, &(struct move_limits){.seconds = TRIAL_SECONDS}, error)
            : NULL;
    line_free(&line);
    if (word && !is_legal(game, start, start.turn, word) &&
        (is_legal(game, *full, SIDE_WHITE, word) || is_legal(game, *full, SIDE_BLACK, word)))
        return error_set(
            error, "cannot-run",
            "does not offer the %dx%d board: there it played %.40s, as on the full one",
            start.files, start.ranks, word);
    return word != NULL;
}

static bool set_up(struct bot *bot, struct error *error)
{
    bot->variant = variant_usual(bot->board.game);
    if (!greet(bot, error))
        return false;
    if (bot_has_setting(bot, VARIANT_OPTION))
        return send_settings(bot, error);
    /* An option can bring more variants, as Fairy-Stockfish's VariantPath does. */
    if (!may_play_board(bot) && bot->settings.length > 0)
        return send_settings(bot, error) && greet(bot, error) && send_variant(bot, error);
    return send_variant(bot, error) && send_settings(bot, error) && try_board(bot, error);
}

/* Starts the program, and sets it up for `board`. */
static bool bot_start(struct bot *bot, struct error *error)
{
    if (process_start(&bot->process, bot->setup.command, error) && set_up(bot, error))
        return true;
    process_end(&bot->process, "quit\n");
    return false;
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

/* ---- Checking its move generator ---- */

#define SLOWEST_LEAVES_A_SECOND 1e4

enum {
    LAST_PLIES = 4,
    LAST_PLIES_ODDS = 3 /* one sample in this many is from them */
};

void perft_sample(struct line *line, struct random *random)
{
    line_rewind(line, 0);
    line_play_random(line, INT_MAX, random);
    /* A bot may rightly see no moves after a draw by rule. */
    const int last = line->plies - (line_ending(line) != ENDING_ON_BOARD);
    const bool near_end = last >= LAST_PLIES && random_below(random, LAST_PLIES_ODDS) == 0;
    assert(last >= 0);
    line_rewind(line, last - (int)random_below(random, near_end ? LAST_PLIES : (uint32_t)last + 1));
}

/* Backrank's own answer to `go perft`. */
struct true_division {
    struct move_list legal;
    uint64_t leaves[MAX_MOVES];
    uint64_t total;
};

static void divide_truly(const struct line *line, int depth, struct true_division *truth)
{
    const struct game *game = line->game;
    game->rules.generate(line_position(line), &truth->legal);
    moves_sort(game, &truth->legal);
    truth->total = 0;
    for (int i = 0; i < truth->legal.count; i++) {
        const struct position after = game_after(game, line_position(line), truth->legal.moves[i]);
        truth->leaves[i] = game_perft(game, &after, depth - 1);
        truth->total += truth->leaves[i];
    }
}

/* Notes the missing and extra moves, and gives each legal move's row in the answer, or -1. */
static void match_moves(const struct move_list *legal, const struct division *answer,
                        int rows[MAX_MOVES], struct perft_difference *difference)
{
    const struct line *line = &difference->line;
    difference->missing.count = 0;
    difference->extra.count = 0;
    for (int i = 0; i < legal->count; i++)
        rows[i] = -1;
    for (int row = 0; row < answer->count; row++) {
        const char *text = answer->rows[row].move;
        struct move move;
        struct error ignored;
        const int place =
            move_read(line->game, line_position(line), text, strlen(text), &move, &ignored)
                ? move_list_find(legal, move)
                : -1;
        if (place >= 0 && rows[place] < 0)
            rows[place] = row;
        else
            difference->extra.rows[difference->extra.count++] = answer->rows[row];
    }
    for (int i = 0; i < legal->count; i++)
        if (rows[i] < 0)
            difference->missing.moves[difference->missing.count++] = legal->moves[i];
}

static enum perft_fault judge_answer(const struct true_division *truth,
                                     const struct division *answer,
                                     struct perft_difference *difference)
{
    int rows[MAX_MOVES];
    const bool total_only = answer->count == 0 && answer->total > 0;
    difference->leaves = truth->total;
    difference->bot_leaves = answer->total;
    if (!total_only) {
        match_moves(&truth->legal, answer, rows, difference);
        if (difference->missing.count > 0 || difference->extra.count > 0)
            return PERFT_MOVES;
    }
    for (int i = 0; i < truth->legal.count && !total_only; i++) {
        if (answer->rows[rows[i]].leaves != truth->leaves[i]) {
            difference->move = truth->legal.moves[i];
            difference->leaves = truth->leaves[i];
            difference->bot_leaves = answer->rows[rows[i]].leaves;
            return PERFT_BRANCH;
        }
    }
    return answer->total == truth->total ? PERFT_AGREES : PERFT_TOTAL;
}

static bool compare_once(struct bot *bot, int depth, double seconds,
                         struct perft_difference *difference, struct error *error)
{
    assert(depth >= 1);
    struct true_division truth;
    struct division answer = {0};
    divide_truly(&difference->line, depth, &truth);
    if (seconds == 0)
        seconds = BOT_USUAL_TIMEOUT + (double)truth.total / SLOWEST_LEAVES_A_SECOND;
    if (!bot_perft(bot, &difference->line, depth, seconds, &answer, error))
        return false;
    difference->depth = depth;
    difference->missing.count = 0;
    difference->extra.count = 0;
    difference->fault = judge_answer(&truth, &answer, difference);
    return true;
}

/* Follows wrong counts down, for as long as the bot is wrong when it is asked there too. */
static bool descend(struct bot *bot, double seconds, struct perft_difference *difference,
                    struct error *error)
{
    while (difference->fault == PERFT_BRANCH && difference->depth > 1) {
        const int depth = difference->depth;
        line_play(&difference->line, difference->move);
        struct perft_difference below = *difference;
        if (!compare_once(bot, depth - 1, seconds, &below, error))
            return false;
        if (below.fault == PERFT_AGREES) {
            line_rewind(&difference->line, difference->line.plies - 1);
            break;
        }
        *difference = below;
    }
    return true;
}

/* A move that the bot plays wrongly spoils all that follows, so the first position counts. */
static bool go_back(struct bot *bot, double seconds, struct perft_difference *difference,
                    struct error *error)
{
    for (int plies = 0; plies < difference->line.plies; plies++) {
        struct perft_difference earlier = *difference;
        line_rewind(&earlier.line, plies);
        const bool asked = compare_once(bot, 1, seconds, &earlier, error);
        if (!asked || earlier.fault == PERFT_MOVES) {
            *difference = earlier;
            return asked;
        }
    }
    return true;
}

bool perft_compare(struct bot *bot, int depth, double seconds, struct perft_difference *difference,
                   struct error *error)
{
    return compare_once(bot, depth, seconds, difference, error) &&
           descend(bot, seconds, difference, error) &&
           (difference->fault != PERFT_MOVES || go_back(bot, seconds, difference, error));
}
