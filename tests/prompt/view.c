/* The board, the scoresheet and wrapped text. */
#include "helpers.h"

#include "core/notation.h"
#include "games/games.h"
#include "view/board.h"
#include "view/style.h"

static const char *drawn(const char *text, struct board_view view, const char *offered)
{
    const struct game *game = games_for_position(text);
    struct position position;
    struct move move;
    struct error error;
    ck_assert(game->notation.read_position(text, &position, &error));
    if (offered) {
        ck_assert(move_read(game, &position, offered, strlen(offered), &move, &error));
        board_mark_offered(view.marks, move);
    }
    FILE *stream = tmpfile();
    board_draw(stream, game, &position, &view);
    return read_back(stream);
}

TEST(a_plain_board_is_ruled_and_has_its_text_beside_it)
{
    ck_assert_str_eq(drawn("p2/1p1/P2/2P w", (struct board_view){.beside = "One\n\nTwo"}, "a2xb3"),
                     "  +-----+-----+-----+   One\n"
                     "4 | [b] |     |     |\n"
                     "  +-----+-----+-----+   Two\n"
                     "3 |     |x[b]x|     |\n"
                     "  +-----+-----+-----+\n"
                     "2 |>(w)<|     |     |\n"
                     "  +-----+-----+-----+\n"
                     "1 |     |     | (w) |\n"
                     "  +-----+-----+-----+\n"
                     "     a     b     c\n");
}

TEST(a_small_board_turns_round_and_long_text_runs_on_below_it)
{
    const struct board_view view = {.small = true, .bottom = SIDE_BLACK, .beside = "\n\n\n\n\nEnd"};
    ck_assert_str_eq(drawn("p2/1p1/P2/2P w", view, "a2-a3"), "1   w  .  .  \n"
                                                             "2   .  .  w< \n"
                                                             "3   .  b  .o \n"
                                                             "4   .  .  b  \n"
                                                             "    c  b  a\n"
                                                             "                End\n");
}

TEST_EACH(every_checkers_square_shows_its_number, 4)
{
    const struct board_view view = {.colour = row % 2 == 1, .small = row >= 2};
    const char *board = drawn("W:WK19,22:B12,K28", view, NULL);
    for (int number = 10; number <= 32; number++)
        assert_contains(board, formatted("%s%d", view.colour ? "m" : "", number));
    assert_contains(board, view.small ? "W" : "=W=");
    assert_contains(board, view.small ? "B" : "=B=");
    ck_assert_int_eq(strchr(board, '\033') != NULL, view.colour);
}

static const char *styled(bool colour, int columns, const char *text)
{
    FILE *stream = tmpfile();
    style_print(stream, colour, STYLE_PLAIN, columns, text);
    return read_back(stream);
}

TEST(text_breaks_between_words)
{
    ck_assert_str_eq(styled(false, 10, "one two three\n  four"), "one two\nthree\n  four\n");
    ck_assert_str_eq(styled(false, 10, "\u00e9\u00e9\u00e9\u00e9 \u00e9\u00e9\u00e9\u00e9"),
                     "\u00e9\u00e9\u00e9\u00e9 \u00e9\u00e9\u00e9\u00e9\n");
    ck_assert_str_eq(styled(false, 0, "type `new` now"), "type `new` now\n");
    ck_assert_str_eq(styled(true, 9, "type `new`"), "type \033[0;1;36mnew\033[0m\n");
}

TEST_EACH(the_rules_and_the_help_each_fit_one_screen, 3)
{
    static const char *const lines[] = {"rules", "rules checkers", "help"};
    struct terminal terminal = at_prompt("play", "breakthrough");
    const char *screen = strchr(terminal_enter(&terminal, lines[row]), '\n') + 1;
    ck_assert_int_ge(occurrences(screen, "\n"), 10);
    ck_assert_int_lt(occurrences(screen, "\n"), 24);
    terminal_leave(&terminal);
}

TEST_EACH(the_first_screen_fits_and_says_what_to_type, GAME_COUNT)
{
    struct terminal terminal = terminal_start("play", games_at(row)->name);
    const char *screen = terminal_prompt(&terminal);
    assert_contains(screen, formatted("a move like `%s`", games_at(row)->notation.move_example));
    ck_assert_int_lt(occurrences(screen, "\n"), 24);
    for (const char *line = screen; line; line = strchr(line + 1, '\n'))
        ck_assert_uint_lt(strcspn(line + 1, "\n"), SCREEN_COLUMNS);
    terminal_leave(&terminal);
}
