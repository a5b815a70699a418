/* The table of checkers, which is also called English draughts. */
#include "games/checkers/notation.h"
#include "games/checkers/rules.h"

extern const struct game_ladder checkers_ladder;
extern const struct game_evaluation checkers_evaluation;
extern const struct game_lesson checkers_lesson;
extern const struct game_proof checkers_proof;
extern const struct game_endgames checkers_endgames;
extern const struct game_advice checkers_advice;
extern const struct game_theory checkers_theory;

static int jumped_square(int from, int to)
{
    return (from + to) / 2;
}

const struct game checkers_game = {
    .name = "checkers",
    .title = "Checkers",
    .alias = "draughts",
    .rules.start = CHECKERS_START,
    .rules.squares = CHECKERS_DARK,
    .rules.squares_name = "dark squares",
    .rules.has_kings = true,
    .rules.must_capture = true,
    .rules.repetition_limit = 3,
    .rules.quiet_limit = 80,
    .rules.generate = checkers_generate,
    .rules.allows_step = checkers_allows_step,
    .rules.play = checkers_play,
    .rules.jumped_square = jumped_square,
    .rules.outcome = checkers_outcome,
    .rules.reversible = checkers_reversible,
    .rules.validate = checkers_validate,
    .rules.start_sized = checkers_start_sized,
    .rules.mirror = checkers_mirror,

    .notation.numbered = true,
    .notation.longest_route = MAX_MOVE_SQUARES,
    .notation.move_example = "11-15",
    .notation.pdn_type = 21,
    .notation.side_aliases = {{"light"}, {"dark", "red"}},
    .notation.read_square = checkers_read_square,
    .notation.write_square = checkers_write_square,
    .notation.resembles_position = checkers_resembles_position,
    .notation.read_position = checkers_read_position,
    .notation.write_position = checkers_write_position,
    .notation.refuse = checkers_refuse,

    .ladder = &checkers_ladder,
    .evaluation = &checkers_evaluation,
    .lesson = &checkers_lesson,
    .proof = &checkers_proof,
    .endgames = &checkers_endgames,
    .advice = &checkers_advice,
    .theory = &checkers_theory,
};
