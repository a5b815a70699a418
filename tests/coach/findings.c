/* What the coach finds in a position, and the themes that it names. */
#include "fixture.h"

#include "base/random.h"
#include "core/game.h"
#include "practice/theme.h"

/* Each kind of finding, in a position where it is made and a near twin where it is not. */

static const struct twins {
    enum finding_kind kind;
    enum side side;
    const char *words;
    const char *with;
    const char *without;
} twins[] = {
    {FINDING_THREAT, SIDE_BLACK, "Only a capture stops it: c1xd2 or e1xd2.",
     "pppppppp/8/8/8/8/8/3p4/PPPPPPPP w", "pppppppp/8/8/8/8/3p4/8/PPPPPPPP w"},
    {FINDING_THREAT, SIDE_BLACK, "Black threatens c3-c2, which wins by force within 2 moves.",
     "pppppppp/ppppppp1/8/8/8/2p5/3PPPPP/P1P1PPPP w",
     "pppppppp/ppppppp1/8/8/8/2p5/3PPPPP/PPP1PPPP w"},
    {FINDING_RUNNER, SIDE_WHITE,
     "on b5, which no defender can reach in time. It needs three moves. White wins the race.",
     "5pp1/8/8/1P6/8/8/8/4PP2 w", "1pp2pp1/8/8/1P6/8/8/8/4PP2 w"},
    {FINDING_RUNNER, SIDE_WHITE, "But Black is faster.", "5pp1/8/8/1P6/8/7p/8/3PP3 w",
     "1pp2pp1/8/8/1P6/8/7p/8/3PP3 w"},
    {FINDING_RUNNER, SIDE_WHITE, "runner on a5", "5p2/7p/8/P7/8/8/8/5PPP b",
     "1pp5/7p/8/P7/8/8/8/5PPP b"},
    {FINDING_HANGING, SIDE_WHITE, "on b5 is attacked and has no defender. c6xb5 wins a piece.",
     "pppppppp/pp1ppppp/2p5/1P6/8/8/P1PPPPPP/PPPPPPPP b",
     "pppppppp/pp1ppppp/2p5/1P6/P7/8/2PPPPPP/PPPPPPPP b"},
    {FINDING_EXCHANGE, SIDE_WHITE, "d5 is contested: White has two attackers against one defender.",
     "pppppppp/ppp2ppp/4p3/3p4/2P1P3/8/PP1P1PPP/PPPPPPPP w",
     "pppppppp/ppp2ppp/4p3/3p4/8/2P1P3/PP1P1PPP/PPPPPPPP w"},
    {FINDING_TEMPO, SIDE_BLACK, "Black has no safe waiting moves to choose from, and White has",
     "pppppppp/8/2p5/8/1PP5/8/7P/PPPPPPPP b", "pppppppp/5pp1/2p5/8/1PP5/8/5PP1/PPPPPPPP b"},
    {FINDING_WING, SIDE_BLACK, "no piece on files a to c", "3ppppp/3ppppp/8/8/8/8/PPPPP3/PPPPP3 w",
     "3ppppp/1p2pppp/8/8/8/8/PPPPP3/PPPPP3 w"},
    {FINDING_HOME_ROW, SIDE_BLACK, "no guard could take an intruder on a7 and c7.",
     "p1p1pppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w",
     "1ppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w"},
    {FINDING_HOME_ROW, SIDE_WHITE, "gap in the middle, on d1.",
     "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPP1PPPP w",
     "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPP1 w"},
    {FINDING_HOME_ROW, SIDE_WHITE, "no guard left", "ppppp/ppppp/5/5/PPPPP/5 w",
     "ppppp/ppppp/5/5/5/PPPPP w"},
    {FINDING_EXACT, SIDE_WHITE, "White wins at once, with a7", "1ppppppp/P7/8/8/8/8/8/PPPPPPPP w",
     "1ppppppp/8/P7/8/8/8/8/PPPPPPPP w"},

    {FINDING_CAPTURE, SIDE_BLACK, "Black must capture: 15x22.", "B:W18,25,29,30:B1,2,3,15",
     "B:W18,22,29,30:B1,2,3,15"},
    {FINDING_SHOT, SIDE_BLACK, "has a shot. 11-16 gives one man and takes two: 20x11 8x15x24.",
     SHOT, "B:W19,20,24,30,31:B1,4,8,11,12"},
    {FINDING_SHOT, SIDE_BLACK, "threatens a shot. If White ignores it, 11-16",
     "W:W19,20,29,30,31:B1,4,8,11,12", "W:W19,20,29,30,31:B1,2,8,11,12"},
    {FINDING_THREAT, SIDE_WHITE, "If Black ignores it, 18x11 wins a man.",
     "B:W18,22,29,30:B1,2,3,15", "B:W18,22,29,30:B1,2,11,15"},
    {FINDING_RUNNER, SIDE_WHITE, "on 10 has a free run to crown, in two moves.",
     "W:W10,30,31,32:B4,8,12,20", "W:W10,30,31,32:B1,2,3,20"},
    {FINDING_BACK_ROW, SIDE_WHITE, "stays filled, Black cannot crown", "B:W29,30,31,32:B1,2,3,18",
     "B:W29,30,31,32:B1,2,3,10"},
    {FINDING_BACK_ROW, SIDE_WHITE, "is open on 30, where Black", "B:W25,29,31,32:B1,2,3,17",
     "B:W28,29,30,31:B1,2,3,17"},
    {FINDING_CENTRE, SIDE_BLACK, "with two men there against none.", "W:W29,30,31,32:B1,2,14,15",
     "W:W29,30,31,32:B1,2,13,15"},
    {FINDING_TRADE, SIDE_BLACK, "Black is two men ahead", "W:W29,30,31:B1,2,3,10,11",
     "W:W25,26,29,30,31:B1,2,3,10,11"},
    {FINDING_EXACT, SIDE_WHITE, "The endgame tables show that White wins by force within",
     "W:WK19,K23:BK1", "W:WK19,K23,29,30:BK1,K5,3,4"},
    {FINDING_EXACT, SIDE_WHITE, "The endgame tables show a draw", "W:WK32:BK1",
     "W:WK32,29,30:BK1,3,4"},
};

/* The words of the findings of this kind and side, each on a line. */
static const char *said(const char *position, const struct twins *case_)
{
    struct fixture fixture = fixture_open(position, "");
    struct explanation explanation;
    coach_explain(&fixture.coach, &fixture.line, &explanation);
    fixture_close(&fixture);
    const char *words = "";
    for (int i = 0; i < explanation.count; i++) {
        const struct finding *finding = &explanation.findings[i];
        ck_assert(i == 0 || finding[-1].kind <= finding->kind);
        if (finding->kind == case_->kind && finding->side == case_->side)
            words = formatted("%s%s\n", words, finding->words.text);
    }
    return words;
}

TEST_EACH(a_finding_is_made_only_where_it_holds, COUNT_OF(twins))
{
    assert_contains(said(twins[row].with, &twins[row]), twins[row].words);
    ck_assert_str_eq(said(twins[row].without, &twins[row]), "");
}

TEST_EACH(every_kind_has_twins, FINDING_KINDS)
{
    size_t i = 0;
    while (i < COUNT_OF(twins) && (int)twins[i].kind != row)
        i++;
    ck_assert_msg(i < COUNT_OF(twins), "%s", finding_kind_name((enum finding_kind)row));
}

TEST(a_piece_is_not_said_to_be_won_where_taking_it_loses)
{
    /* c6xb5 is there to be played, but the intruder on g7 must be taken. */
    const char *words = said("pppppppp/6P1/2p5/1P6/8/8/8/PPPPPPPP b",
                             &(struct twins){.kind = FINDING_HANGING, .side = SIDE_WHITE});
    assert_contains(words, "b5 and g7 are attacked");
    assert_lacks(words, "c6xb5");
}

TEST(a_piece_is_not_said_to_be_won_where_it_is_won_back)
{
    /* After 23x30, the king forks two men with 3-7. */
    ck_assert_str_eq(said("W:WK3,17,21,26,29,31:B5,10,11,15,K19,20,23",
                          &(struct twins){.kind = FINDING_THREAT, .side = SIDE_BLACK}),
                     "");
}

static const struct {
    const char *position;
    const char *moves;
    const char *themes;
} lines[] = {
    {SHOT, "11-16 20x11 8x15x24", "shot "},
    {"checkers", "11-15 22-18 15x22", ""},
    {"W:W21-32:B1-10,12,15", "22-18 15x22 25x18", "exchange "},
    {"W:W22,29,30,31:B1,2,3,15", "22-18 15x22", "sacrifice "},
    {"W:W26:B14", "26-22 14-17 22x13", "tempo endgame "},
    {"W:WK27:B28", "27-32", "block endgame "},
    {"W:W10,30,31,32:B4,12,20", "10-6 4-8 6-1", "crowning "},
    {"ppp5/8/P1P5/8/8/7p/8/5PPP w", "a6-a7 b8xa7 c6-c7", "sacrifice runner endgame "},
    {"pppppppp/8/4p3/3p4/2P1P3/8/8/PPPPPPPP w", "c4xd5 e6xd5 e4xd5", "exchange "},
    {"breakthrough", "e2-e3", ""},
    {"breakthrough", "", ""},
};

TEST_EACH(a_line_shows_its_themes, COUNT_OF(lines))
{
    struct line line = line_from(lines[row].position);
    line_add(&line, lines[row].moves);
    struct move moves[MAX_SEARCH_PLIES];
    for (int ply = 0; ply < line.plies; ply++)
        moves[ply] = line.steps[ply + 1].move;
    const char *names = "";
    for (uint64_t rest = themes_of_line(line.game, &line.steps[0].position, moves, line.plies);
         rest;)
        names = formatted("%s%s ", names, theme_name((enum theme)bits_pop(&rest)));
    ck_assert_str_eq(names, lines[row].themes);
    line_free(&line);
}

TEST_EACH(a_theme_is_read_back_and_named_in_its_phrase, THEME_COUNT)
{
    enum theme theme;
    ck_assert(!theme_parse("fork", &theme));
    ck_assert(theme_parse(theme_name((enum theme)row), &theme));
    ck_assert_int_eq(theme, row);
    assert_contains(theme_phrase(theme), theme_name(theme));
}

/* Whether the piece gets to its far row in so many moves, by trying every defence. A defence that
 * wins the game first does not count. */
static bool gets_through(const struct game *game, const struct position *position, int square,
                         enum side side, int moves)
{
    if (!bits_has(position->pieces[side], square))
        return false;
    const bool running = position->turn == side;
    struct move_list list;
    game->rules.generate(position, &list);
    if (list.count == 0 || moves == 0)
        return list.count == 0;
    for (int i = 0; i < list.count; i++) {
        const struct move move = list.moves[i];
        const struct position after = game_after(game, position, move);
        if ((!running || move.from == square) &&
            gets_through(game, &after, running ? move.to : square, side, moves - running) ==
                running)
            return running;
    }
    return !running;
}

TEST(no_defence_stops_a_runner)
{
    struct line line = line_from("ppppp/ppppp/5/5/PPPPP/PPPPP w");
    const struct game *game = line.game;
    struct random random = {8};
    int runners = 0;
    for (int games = 0; games < 100; games++) {
        struct position position = *line_position(&line);
        struct move_list list;
        for (game->rules.generate(&position, &list); list.count > 0;
             game->rules.generate(&position, &list)) {
            for (uint64_t rest = position_occupied(&position); rest != 0;) {
                const int square = bits_pop(&rest);
                const int moves = game->advice->run_length(&position, square);
                runners += moves > 1;
                require(moves == 0 || gets_through(game, &position, square,
                                                   position_owner(&position, square), moves),
                        "game %d, square %d", games, square);
            }
            position = game_after(game, &position,
                                  list.moves[random_below(&random, (uint32_t)list.count)]);
        }
    }
    ck_assert_int_gt(runners, 100);
    line_free(&line);
}
