/* Starting a bot: learning what it offers, and setting its options and its board. */
#include "arena/bot_state.h"
#include "base/file.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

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
    for (const char *item = buffer_text(list); *item && !list->failed;
         item = strchr(item, '\n') + 1)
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

bool bot_has_setting(const struct bot *bot, const char *name)
{
    return list_has(&bot->settings, name);
}

double bot_ready_deadline(const struct bot *bot)
{
    return machine_seconds() + START_SECONDS + bot->setup.timeout;
}

bool bot_send(struct bot *bot, struct error *error, const char *format, ...)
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
            return !(bot->settings.failed || bot->options.failed || bot->variants.failed) ||
                   out_of_memory();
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
    const char *word =
        line_begin(&line, game, &start) && bot_send(bot, error, "isready\n") &&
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

bool bot_start(struct bot *bot, struct error *error)
{
    if (process_start(&bot->process, bot->setup.command, error) && set_up(bot, error))
        return true;
    process_end(&bot->process, "quit\n");
    return false;
}
