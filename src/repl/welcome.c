#include "repl/welcome.h"

#include "games/games.h"
#include "practice/progress.h"
#include "repl/display.h"

#include <langinfo.h>
#include <string.h>
#include <strings.h>

static bool is_first_start(struct repl *repl)
{
    if (repl_is_script(repl) || settings_are_stored() || lesson_progress_game())
        return false;
    career_refresh(&repl->midend.career);
    return repl->midend.career.game_count == 0;
}

/* Readline has taken the locale from the environment. */
static bool could_show_round_pieces(const struct repl *repl)
{
    return display_in_use(repl) != DISPLAY_WORDS && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

static void ask_if_new(struct screen *screen)
{
    screen_caption(screen, STYLE_STRONG, "Welcome to Backrank. Are you new here?\n");
    screen_caption(screen, STYLE_PLAIN, "  `yes`  Start me off with a lesson or a gentle game.");
    screen_caption(screen, STYLE_PLAIN, "  `no`   I know my way.");
}

/* The fixed display has its samples in the place of the program's name. */
static void ask_for_pieces(struct repl *repl)
{
    static const char *const names[] = {"plain", "round"};
    static const char *const notes[] = {"These work everywhere.", "These depend on your font."};
    const bool fixed = display_in_use(repl) == DISPLAY_FIXED;
    screen_caption(&repl->screen, STYLE_STRONG, "Which pieces do you like?\n");
    for (int round = 0; round < 2; round++) {
        const char *place = !fixed ? "" : round ? "On the right. " : "On the left. ";
        screen_caption(&repl->screen, STYLE_PLAIN, "  `%s`  %s%s", names[round], place,
                       notes[round]);
        if (fixed)
            continue;
        const struct surface page = display_open_page(repl, MESSAGE_CAPTION);
        const struct board_view view = {.colour = page.colour, .unicode = round};
        fputs("         ", page.out);
        for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
            board_print_piece(page.out, side, &view);
        fputc('\n', page.out);
    }
}

static void offer_course(struct screen *screen)
{
    screen_caption(screen, STYLE_STRONG, "Would you like a lesson first, or a game?");
    for (int i = 0; i < GAME_COUNT; i++) {
        const struct game *game = games_at(i);
        screen_caption(screen, STYLE_PLAIN, "\n%s: %s.\n  `learn %s`   `play %s`", game->title,
                       game->lesson->pitch, game->name, game->name);
    }
    screen_caption(screen, STYLE_PLAIN, "\nThe computer starts gently, and improves as you do.");
}

static void offer_games(struct screen *screen)
{
    screen_caption(screen, STYLE_STRONG,
                   "Welcome to Backrank. Which game would you like to play?\n");
    for (int i = 0; i < GAME_COUNT; i++)
        screen_caption(screen, STYLE_PLAIN, "  `%d`  %-13s %s", i + 1, games_at(i)->title,
                       games_at(i)->lesson->pitch);
    screen_caption(screen, STYLE_PLAIN,
                   "\nType its number or its name. `learn` gives lessons, and `quit` leaves.");
}

void welcome_ask(struct repl *repl)
{
    if (repl->welcome.question == ASKING_IF_NEW)
        ask_if_new(&repl->screen);
    else if (repl->welcome.question == ASKING_FOR_PIECES)
        ask_for_pieces(repl);
    else if (repl->welcome.newcomer)
        offer_course(&repl->screen);
    else
        offer_games(&repl->screen);
    repl->screen.board_due = false;
}

void welcome_begin(struct repl *repl)
{
    repl->welcome.question = is_first_start(repl) ? ASKING_IF_NEW : ASKING_FOR_GAME;
    welcome_ask(repl);
}

/* Enter gives the first answer that is shown, and a click on a sample gives y for round. */
bool welcome_answer(struct repl *repl, const char *line)
{
    struct welcome *welcome = &repl->welcome;
    struct midend *midend = &repl->midend;
    if (!midend_is_choosing(midend) || welcome->question == ASKING_FOR_GAME)
        return false;
    const bool first = welcome->question == ASKING_IF_NEW;
    const char *answers = first ? "yes|no|y|n" : "plain|round|ascii|unicode|no|yes|n|y";
    const int choice = *line == '\0' ? 0 : words_choice(answers, line);
    if (choice < 0)
        return false;
    if (first)
        welcome->newcomer = choice % 2 == 0;
    else
        midend->settings.pieces = choice % 2 == 0 ? PIECES_ASCII : PIECES_UNICODE;
    if (first && welcome->newcomer && midend->settings.level == settings_default().level)
        midend_set_level(midend, LEVEL_AUTO);
    welcome->question =
        first && could_show_round_pieces(repl) ? ASKING_FOR_PIECES : ASKING_FOR_GAME;
    welcome_ask(repl);
    return true;
}

const struct game *welcome_game(const char *line)
{
    for (int i = 0; i < GAME_COUNT; i++) {
        const bool numbered = line[0] == '1' + i && line[1] == '\0';
        if (numbered || strncasecmp(line, games_at(i)->name, strlen(line)) == 0)
            return games_at(i);
    }
    return NULL;
}
