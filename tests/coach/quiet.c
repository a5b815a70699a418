/* The reasons for quiet moves. Each move is given, so that no choice of the network's matters. */
#include "coach/evidence.h"
#include "fixture.h"

#include "base/random.h"

static const struct {
    const char *position;
    const char *line;
    const char *idea; /* or NULL for none */
    const char *words;
} quiet_moves[] = {
    {"W:W19,20,25,26,30,31,32:B2,3,5,6,7,11,12,18", "19-15 11-16", "threat",
     "threatens 15x8, which wins a man"},
    {"W:WK2,K9,16:BK14,18,24,26", "9-6 26-31", "defence", "with 14x5, by stepping away"},
    {"B:W18,20,21,24,25,26,30,31,32:B1,2,3,5,7,8,9,10,12", "8-11 26-23 10-15", "preparation",
     "prepares 10-15. Played at once, 10-15 would allow 18x11x4, which "},
    {"B:W17,22-32:B1-9,11,12,15", "6-10 17-13 1-6", "support",
     "backs up the man on 15, so that it cannot be jumped from 19"},
    {"B:W21-32:B1-7,9-12,15", "4-8 24-20 9-14", "development", "brings out the corner man"},
    {"ppppppp1/p1p2pp1/2pp2pp/4p3/3P4/1P1P1PP1/2P1PPP1/PPPPPP1P w", "e2-e3 a7-b6", "defence",
     "with e5xd4, by standing ready to take that piece"},
    {"pppppppp/ppp1pppp/3p4/8/8/1P6/P1PPPPPP/PPPPPPPP w", "b3-b4 h7-g6 h2-g3", "prevention",
     "keeps Black from playing d6-c5, for fear of b4xc5, which wins a piece"},
    {"pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w", "a2-b3 a7-b6 h2-g3", "centre",
     "in from the edge"},
    /* Nearly every move brings up a piece from the rear. */
    {"pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w", "b2-b3 a7-b6 h2-g3", NULL, ""},
    {"B:W14,21,23-32:B1-7,9,10,11,12,16", "10x17 21x14 9x18 23x14", "exchange",
     "to be rid of White's advanced man on 14"},
};

static struct reason reason_of(struct fixture *fixture, const char *moves, const char *rival)
{
    struct reason reason = {0};
    const struct move other = rival != NULL ? fixture_move(fixture, rival) : (struct move){0};
    line_add(&fixture->line, moves);
    for (int ply = 1; ply <= fixture->line.plies; ply++)
        reason.best.moves[reason.best.length++] = fixture->line.steps[ply].move;
    line_rewind(&fixture->line, 0);
    reason_find(&fixture->coach, fixture->line.steps, rival != NULL ? &other : NULL, &reason);
    return reason;
}

TEST_EACH(a_quiet_move_has_its_reason, COUNT_OF(quiet_moves))
{
    struct fixture fixture = fixture_open(quiet_moves[row].position, "");
    const struct reason reason = reason_of(&fixture, quiet_moves[row].line, NULL);
    const struct ideas ideas = reason_ideas(&reason);
    assert_contains(reason.effect.text, quiet_moves[row].words);
    ck_assert_pstr_eq(ideas.names[0], quiet_moves[row].idea);
    fixture_close(&fixture);
}

TEST(a_reason_that_fits_the_played_move_too_is_not_given)
{
    struct fixture fixture = fixture_open("breakthrough", "");
    ck_assert(bits_has(reason_of(&fixture, "a2-b3 a7-b6", "b2-b3").motives, MOTIVE_CENTRE));
    ck_assert(!bits_has(reason_of(&fixture, "a2-b3 a7-b6", "h2-g3").motives, MOTIVE_CENTRE));
    fixture_close(&fixture);
}

TEST_EACH(crowning_is_an_idea_only_where_a_move_that_is_shown_crowns, 2)
{
    struct fixture fixture = fixture_open(
        row == 0 ? "W:W10,22,30,31,32:B4,12,18,20,3" : "W:W11,22,30,31,32:B7,12,20,4,5", "");
    const struct reason reason =
        reason_of(&fixture, row == 0 ? "22x15 4-8 10-6 12-16 6-1" : "11x2 4-8", NULL);
    ck_assert_int_eq(reason.gain, 1);
    ck_assert_int_eq(bits_has(reason.themes, THEME_CROWNING), row);
    fixture_close(&fixture);
}

static const struct {
    const char *position;
    const char *move;
    bool merit;
    const char *words;
} aspects_done[] = {
    {"B:W21-32:B1-12", "11-15", true, "in the centre"},
    {"B:W21-32:B1,2,3,10", "2-7", false, "opens the back row on 2"},
    {"B:W23,30:B1,10,15", "10-14", false, "leaves a gap behind the man on 15"},
    {"B:W29:B1,19", "19-23", true, "runs for a king"},
    {"B:W29,32:B1,19", "19-23", true, "White's back row is open on 30"},
    {"W:WK1,K32:B15", "1-6", true, "closes in on Black's man on 15"},
    {"pppppppp/8/8/8/3P4/8/2P5/PPPPPPPP w", "c2-c3", true, "defends d4, which had no defender"},
    {"pppppppp/8/8/8/3P4/2P5/8/PPPPPPPP w", "c3-b4", false, "leaves d4 with no defender"},
    {"pppppppp/8/8/8/3P4/2P5/8/PPPPPPPP w", "c3-c4", true, "lines up beside d4"},
    {"pppppppp/8/8/8/3P4/8/8/PPPPPPPP w", "d4-d5", false, "goes to d5 with no defender"},
    {"pppppppp/8/8/8/2PP4/8/8/PPPPPPPP w", "d4-d5", true, "with c4 to defend it"},
    {"pppppppp/8/8/8/8/8/8/1P3PP1 w", "b1-b2", false, "to take an intruder on a2"},
    {"ppp2ppp/pp6/8/8/8/3P4/8/1P3PP1 w", "d3-c4", true, "where Black had five against one"},
    {"pppppppp/1p2pp1p/1p1p2p1/1p6/1P6/3PP2P/PP3P1P/PPPPPPPP w", "b2-c3", true,
     "prepares a step to c4, where a piece would now have one defender against one attacker"},
    {"pppppppp/8/4p3/3p4/2P5/4P3/8/PPPPPPPP w", "e3-e4", true,
     "attacks d5, which makes it two attackers against one defender"},
    {"1p3ppp/8/8/8/PP6/8/8/5PP1 w", "b4-b5", true, "where White has more pieces: two against one"},
};

TEST_EACH(a_game_describes_a_move, COUNT_OF(aspects_done))
{
    struct fixture fixture = {.line = line_from(aspects_done[row].position)};
    struct aspects aspects;
    aspects_find(&aspects, fixture.line.game, line_position(&fixture.line),
                 fixture_move(&fixture, aspects_done[row].move));
    const struct aspect_list *list = aspects_done[row].merit ? &aspects.merits : &aspects.flaws;
    const char *all = "";
    for (int i = 0; i < list->count; i++)
        all = formatted("%s%s\n", all, list->aspects[i].words.text);
    assert_contains(all, aspects_done[row].words);
    line_free(&fixture.line);
}

static const char *const starts[] = {"checkers", "breakthrough", "ppppp/ppppp/5/5/PPPPP/PPPPP w",
                                     "pp/pp/2/PP/PP w"};

TEST_EACH(any_position_gets_a_whole_hint_that_names_what_its_ideas_say, COUNT_OF(starts))
{
    struct fixture fixture = fixture_open(starts[row], "");
    struct line *line = &fixture.line;
    struct random random = {(uint64_t)row};
    fixture.coach.limits.nodes = 2000;
    while (line_ending(line) == ENDING_NONE) {
        if (line->plies % 3 == 0) {
            struct reason reason;
            coach_hint(&fixture.coach, line, &reason);
            const struct sentence hint = reason_as_hint(line->game, &reason);
            const bool worded = !sentence_is_empty(&reason.effect);
            require(worded == (reason_ideas(&reason).count > 0), "%s", hint.text);
            require(hint.text[strlen(hint.text) - 1] == '.', "%s", hint.text);
            assert_lacks(hint.text, "  ");
        }
        line_play(line, line_random_move(line, &random));
    }
    fixture_close(&fixture);
}
