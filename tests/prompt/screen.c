/* What the screen says of a game and its players. */
#include "helpers.h"

#include "base/text.h"
#include "view/renderer.h"

TEST(a_name_in_a_wide_script_keeps_to_the_panel)
{
    write_file("game.yaml", "game: breakthrough\nplayers:\n"
                            "  white: 山田太郎山田太郎山田太郎山田太郎\n"
                            "  black: E\u0301E\u0301E\u0301E\u0301E\u0301 abcdefghijklmnop\n");
    const char *out = with_friend("checkers", "load game.yaml\n");
    assert_contains(out, "(w) 山田太郎山田太郎山田\n");
    assert_contains(out, "E\u0301 abcdefghijklmn\n");
    for (const char *line = out; *line != '\0'; line = strchr(line, '\n') + 1)
        ck_assert_int_le(text_width(line, strcspn(line, "\n")), SCREEN_COLUMNS);
}

static const char *const spellings[][2] = {
    {"E\u0301lise", "\u00c9lise"}, {"\u00c9lise", "e\u0301lise"}, {"E\u0301lise", "elise"},
    {"Straßer", "STRASSER"},       {"Strasser", "Straßer"},       {"Møller", "MOLLER"},
};

TEST_EACH(a_player_is_found_however_the_name_is_spelt, COUNT_OF(spellings))
{
    write_file("game.pdn", formatted("[Black \"%s\"]\n1. 9-13 *\n", spellings[row][0]));
    assert_contains(backrank("", "find", "game.pdn", "--player", spellings[row][1]).out, "game 1:");
    assert_lacks(backrank("", "find", "game.pdn", "--player", "Élias").out, "game 1:");
}

TEST(a_screen_holds_its_messages_until_a_renderer_places_them)
{
    struct screen screen;
    screen_begin(&screen);
    screen_refuse(&screen, "refusal");
    screen_reply(&screen, STYLE_PLAIN, "one \033two three");
    ck_assert(!screen.board_due);
    fputs("a longer caption\n", screen_open_page(&screen, MESSAGE_CAPTION));
    fputs("`page` as is\n", screen_open_page(&screen, MESSAGE_REPLY));
    screen_close_page(&screen);
    ck_assert(screen.board_due);
    const struct surface surface = {.out = tmpfile(), .prose_columns = 10};
    scroll_renderer.draw(&screen, &surface);
    screen_free(&screen);
    ck_assert_str_eq(read_back(surface.out),
                     "one ?two\nthree\n`page` as is\na longer caption\nrefusal\n");
}

TEST(the_place_in_a_long_game_is_saved_on_leaving)
{
    const char *moves = "1-5, 32-28, 5-1, 28-32, ";
    for (int i = 0; i < 10; i++)
        moves = formatted("%s%s", moves, moves);
    write_file("game.yaml",
               formatted("game: checkers\nposition: B:WK32:BK1\nmoves: [%s]\n", moves));
    struct terminal terminal = at_prompt("play", "game.yaml");
    terminal_enter(&terminal, "goto 7");
    assert_contains(read_file(GAMES_FOLDER "000001.yaml"), "  ply: 4096\n");
    terminal_leave(&terminal);
    assert_contains(read_file(GAMES_FOLDER "000001.yaml"), "  ply: 7\n");
}
