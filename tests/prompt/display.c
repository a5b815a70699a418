/* What the prompt draws. */
#include "helpers.h"
#include "window.h"

#include "base/text.h"
#include "core/notation.h"
#include "games/games.h"
#include "view/board.h"
#include "view/style.h"

/* The three displays, as a real terminal emulator shows them. */

#define PAGE_UP "\033[5~"
#define KINGS "B:WK10,21,22:B1,K19,12"

static const struct place sizes[] = {{16, 40}, {24, 80}, {60, 200}, {30, 100}, {50, 60}, {18, 150}};

TEST_EACH(the_board_stays_in_one_place_with_all_else_around_it, COUNT_OF(sizes))
{
    struct window *window = window_open(sizes[row].row, sizes[row].column, "play", "breakthrough",
                                        "--clock", "2h", "--seed", "1");
    const struct place corner = window_square(window, "h1");
    const char *screen = window_press(window, "e2-e3\rmoves a2\ra2-a3\rnonsense\rb2-b3\r");
    const char *const parts[] = {"You", "Backrank", "b2-b3", "White to move", "You play b2-b3."};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(screen, parts[i]);
    ck_assert(strstr(screen, " 2:00:00 ") || strstr(screen, " 1:59:"));
    const struct place after = window_square(window, "h1");
    ck_assert(after.row == corner.row && after.column == corner.column);
    ck_assert_int_eq(window_find(window, "White>").row, sizes[row].row - 1);
    const int height = corner.row - window_square(window, "h8").row;
    const int width = corner.column - window_square(window, "a1").column;
    ck_assert(3 * height > sizes[row].row || 2 * width > sizes[row].column);
    ck_assert_int_eq(window->erasures, 0);
    window_close(window);
}

TEST(a_key_sends_only_what_changes)
{
    struct window *window = window_open(60, 200, "play", "checkers", "--color=always");
    const size_t before = window->bytes;
    window_type(window, "1");
    window_await(window, "Black> 1");
    ck_assert_uint_lt(window->bytes - before, 100);
    window_press(window, "\025");
    window_close(window);
}

TEST(a_resize_gives_the_screen_of_a_window_that_began_so)
{
    struct window *resized = window_open(24, 80, "play", "checkers", "--friend");
    window_press(resized, "11-15\r");
    window_resize(resized, 3, 9);
    window_type(resized, "x\025");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct window *fresh =
            window_open(sizes[i].row, sizes[i].column, "play", "checkers", "--friend");
        window_resize(resized, sizes[i].row, sizes[i].column);
        window_await(resized, formatted("%s", window_press(fresh, "11-15\r")));
        window_close(fresh);
    }
    window_close(resized);
}

TEST(a_window_too_small_for_the_board_still_plays)
{
    struct window *window = window_open(8, 30, "play", "checkers", "--friend");
    assert_contains(window_press(window, "11-15\r"), "Black plays 11-15.");
    assert_contains(window_text(window), "Enlarge the window");
    window_close(window);
}

/* The text with single spaces in place of all its spaces and line ends. */
static const char *run_together(const char *text)
{
    char *words = (char *)formatted("%s", text);
    char *end = words;
    for (; *text != '\0'; text++)
        if (!strchr(" \n", *text) || (end > words && end[-1] != ' '))
            *end++ = *text == '\n' ? ' ' : *text;
    *end = '\0';
    return words;
}

static const char *const long_texts[][4] = {
    {"help", "Type a move like", "goto, mainline", "Every move is saved."},
    {"rules", "Checkers (English draughts)",
     "It captures by jumping forward over an enemy piece to the empty square beyond.",
     "where that piece can go."},
    {"rules breakthrough", "Dan Troyka", "It may step straight or diagonally onto an empty square.",
     "where that piece can go."},
    {"tips", "Back row", "A man is crowned, and becomes a king, on the other side's back row.",
     "any of them"},
    {"review all " NO_TIME, "White wins |", "Black wins |", "turning point"},
};

TEST_EACH(a_long_text_is_read_whole_in_a_narrow_window, COUNT_OF(long_texts))
{
    struct window *window = window_open(16, 40, "play", "checkers", "--friend");
    window_press(window, "9-13\r22-18\r");
    const char *screen = window_press(window, formatted("%s\r", long_texts[row][0]));
    const char *all = "";
    for (; strstr(screen, " more line"); screen = window_press(window, "\r"))
        all = formatted("%s%.*s", all, (int)(strstr(screen, " Enter: ") - screen), screen);
    all = run_together(formatted("%s%s", all, screen));
    for (int i = 1; i < 4; i++)
        assert_contains(all, long_texts[row][i]);
    window_type(window, CTRL_C);
    window_await(window, "Black to move");
    window_close(window);
}

TEST_EACH(no_line_of_a_long_text_overflows_a_narrow_window, COUNT_OF(long_texts))
{
    struct window *window =
        window_open(200, 40, "play", "checkers", "--friend", "--display", "scroll");
    const char *screen = window_press(window, formatted("9-13\r%s\r", long_texts[row][0]));
    assert_contains(run_together(screen), long_texts[row][2]);
    for (int line = 0; line < 200; line++)
        require(window_cell(window, (struct place){line, 39}).chars[0] == 0,
                "line %d overflows:\n%.3000s", line, screen);
    window_close(window);
}

TEST(a_long_caption_leaves_the_board_in_sight_and_earlier_messages_can_be_scrolled_to)
{
    write_file(
        "game.yaml",
        formatted("game: checkers\nmoves:\n  - move: 9-13\n    comment: \"%0400d end\"\n", 1));
    struct window *window = window_open(24, 80, "replay", "game.yaml");
    assert_contains(window_press(window, "next\r"), "1 end");
    assert_contains(window_text(window), "~[b]~");
    assert_lacks(window_press(window, "flip\r"), "1 end");
    assert_contains(window_press(window, PAGE_UP), "1 end");
    assert_contains(window_press(window, " "), "White to move");
    window_close(window);
}

TEST(the_line_is_edited_completed_and_searched_in_place)
{
    struct window *window = window_open(24, 80, "play", "checkers", "--friend");
    assert_contains(window_press(window, "\t"), "11-15  11-16");
    window_press(window, "resign\rundo\r");
    window_type(window, CTRL_R "res");
    window_await(window, "`res': resign");
    window_type(window, CTRL_C);
    window_await(window, "Black>");
    assert_contains(window_press(window, "\r"), "Black to move");
    window_type(window, formatted("# %0200d山田", 1));
    window_await(window, "0001山田\n");
    vterm_input_write(window->emulator, "\033[Hspoilt", strlen("\033[Hspoilt"));
    assert_lacks(window_press(window, "\025\014"), "spoilt");
    assert_contains(window_press(window, "\033[200~9-13\n22-18\033[201~\r"), "White plays 22-18.");
    window_close(window);
}

TEST(a_hint_stays_marked_while_a_move_is_typed)
{
    struct window *window = window_open(24, 80, "play", "checkers", "--friend", "--time", NO_TIME);
    assert_contains(window_press(window, "hint\r"), ">[b]<");
    assert_lacks(window_press(window, "9-13\r"), ">[b]<");
    window_close(window);
}

static int paper_of(const struct window *window, const char *square)
{
    struct place place = window_square(window, square);
    place.column -= 2;
    return window_cell(window, place).bg.indexed.idx;
}

TEST(in_colour_tints_take_the_place_of_signs)
{
    struct window *window =
        window_open(24, 80, "play", "breakthrough", "--friend", "--color=always");
    const char *screen = window_press(window, "e2-e3\rd7\r");
    ck_assert(!strpbrk(screen, "~<"));
    const char *const squares[] = {"a1", "a2", "e3", "d7", "d6"};
    for (size_t i = 0; i < COUNT_OF(squares); i++)
        for (size_t j = 0; j < i; j++)
            ck_assert_int_ne(paper_of(window, squares[i]), paper_of(window, squares[j]));
    ck_assert_int_eq(paper_of(window, "d6"), paper_of(window, "c6"));
    assert_contains(window_press(window, "rules\r"), "Dan Troyka");
    window_close(window);
}

static const struct {
    const char *name;
    int colours;
} terminals[] = {{"linux", 8}, {"xterm", 8}, {"rxvt-unicode", 16}};

TEST_EACH(with_few_colours_no_other_is_sent_and_nothing_is_lost_in_its_square, COUNT_OF(terminals))
{
    window_terminal = terminals[row].name;
    struct window *window = window_open(24, 80, "play", "checkers", "--friend", "--color=always");
    window_press(window, "pieces unicode\r9-13\r22\r");
    int coloured = 0;
    for (int i = 0; i < 24 * 80; i++) {
        const VTermScreenCell cell = window_cell(window, (struct place){i / 80, i % 80});
        if (VTERM_COLOR_IS_DEFAULT_BG(&cell.bg) || VTERM_COLOR_IS_DEFAULT_FG(&cell.fg))
            continue;
        coloured++;
        ck_assert_int_lt(cell.fg.indexed.idx, terminals[row].colours);
        ck_assert_int_lt(cell.bg.indexed.idx, terminals[row].colours);
        ck_assert(cell.chars[0] <= ' ' || cell.fg.indexed.idx != cell.bg.indexed.idx);
    }
    ck_assert_int_gt(coloured, 64);
    window_close(window);
}

TEST_EACH(a_checkers_board_has_letters_only_while_it_has_no_numbers, 2)
{
    struct window *window =
        window_open(24, 80, "play", "checkers", "--display", row ? "scroll" : "fixed");
    assert_lacks(window_text(window), "h----g");
    assert_contains(window_press(window, "numbers off\r"), "h----g");
    window_close(window);
}

static bool is_ascii(const char *text)
{
    return text_characters(text, strlen(text)) == strlen(text);
}

/* What a square looks like: its middle row, with the colours. */
static const char *look_of(const struct window *window, const char *square)
{
    const char *look = "";
    struct place place = window_square(window, square);
    for (int i = 0; i < 2; i++, place.column++) {
        const VTermScreenCell cell = window_cell(window, place);
        look =
            formatted("%s %u/%d/%d", look, cell.chars[0], cell.fg.indexed.idx, cell.bg.indexed.idx);
    }
    return look;
}

TEST_EACH(men_and_kings_of_both_sides_differ_at_every_size, 8)
{
    struct window *window =
        window_open(sizes[row / 2].row, sizes[row / 2].column, "play", "checkers", "--friend",
                    "--position", KINGS, row % 2 ? "--color=always" : "--color=never");
    assert_contains(window_text(window), "32");
    assert_lacks(window_press(window, "numbers off\r"), "32");
    for (int unicode = 0; unicode < 2; unicode++) {
        const char *screen = window_press(window, unicode ? "pieces unicode\r" : "pieces ascii\r");
        ck_assert_int_eq(is_ascii(screen), !unicode);
        const char *const squares[] = {"d6", "a3", "b8", "f4", "g1"};
        for (size_t i = 0; i < COUNT_OF(squares); i++)
            for (size_t j = 0; j < i; j++)
                ck_assert_str_ne(look_of(window, squares[i]), look_of(window, squares[j]));
    }
    window_close(window);
}

TEST_EACH(analysis_and_puzzles_are_shown_beside_or_below_the_board, 2)
{
    struct window *window = window_open(sizes[row].row, sizes[row].column, "play", "checkers",
                                        "--friend", "--position", "B:W18:B14");
    window_type(window, "analysis on\r");
    window_await(window, "wins in 1 14x23");
    assert_contains(window_text(window), "########");
    assert_contains(window_press(window, "puzzle\r"), "You: ");
    window_close(window);
}

TEST(the_display_is_a_lasting_setting)
{
    struct window *window = window_open(24, 80, "play", "checkers");
    assert_contains(window_press(window, "display scroll\r"), "  +--------");
    ck_assert(!window->second_screen && !window->mouse);
    window_close(window);
    window = window_open(24, 80, NULL);
    ck_assert(!window->second_screen);
    assert_contains(window_press(window, "display fixed\r"), "Black to move");
    ck_assert(window->second_screen && window->mouse);
    window_close(window);
    window = window_open(24, 80, "--display", "words");
    assert_lacks(window_press(window, "board\r"), "|");
    window_close(window);
    assert_contains(read_file(".config/backrank/settings.yaml"), "display: words\n");
    assert_status(backrank("", "play", "--display", "large"), 2);
}

TEST(stored_settings_of_the_display_are_read)
{
    assert_status(
        shell(formatted("mkdir -p .config/backrank && cp '%s' .config/backrank/settings.yaml",
                        source_path("tests/frozen/settings-display.yaml"))),
        0);
    struct window *window = window_open(24, 80, "play", "checkers");
    ck_assert(!window->second_screen);
    assert_contains(window_press(window, "display fixed\r"), "●");
    assert_lacks(window_text(window), "32");
    ck_assert(!window->mouse);
    window_close(window);
}

TEST(a_terminal_with_no_second_screen_scrolls)
{
    struct terminal terminal = at_prompt("play", "checkers");
    assert_contains(terminal_enter(&terminal, "display fixed"), "has a second screen");
    assert_lacks(terminal.output, "\033[?1000h");
    terminal_leave(&terminal);
}

TEST(words_draw_nothing)
{
    const char *out =
        with_computer("breakthrough", "display words\nhints on\nclock 5m\ne2-e3\nrules\ntips\n"
                                      "review " NO_TIME "\npuzzle\n");
    assert_contains(out, "You move a piece from e2 to e3.\nBackrank moves a piece from ");
    assert_contains(out, " Can move: ");
    assert_contains(out, "White has ");
    ck_assert(!strpbrk(out, "|#~["));
}

/* The board, the scoresheet and wrapped text. */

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
