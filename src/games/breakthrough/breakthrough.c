/* Breakthrough's table. The game was invented by Dan Troyka in 2000. */
#include "games/breakthrough/notation.h"
#include "games/breakthrough/rules.h"

extern const struct game_ladder breakthrough_ladder;
extern const struct game_evaluation breakthrough_evaluation;
extern const struct game_lesson breakthrough_lesson;
extern const struct game_proof breakthrough_proof;
extern const struct game_advice breakthrough_advice;
extern const struct game_theory breakthrough_theory;

const struct game breakthrough_game = {
    .name = "breakthrough",
    .title = "Breakthrough",
    .rules.start.pieces = {UINT64_C(0x000000000000ffff), UINT64_C(0xffff000000000000)},
    .rules.start.turn = SIDE_WHITE,
    .rules.start.files = BOARD_WIDTH,
    .rules.start.ranks = BOARD_WIDTH,
    .rules.squares = UINT64_MAX,
    .rules.squares_name = "squares",
    .rules.generate = breakthrough_generate,
    .rules.play = breakthrough_play,
    .rules.outcome = breakthrough_outcome,
    .rules.reversible = breakthrough_reversible,
    .rules.validate = breakthrough_validate,
    .rules.start_sized = breakthrough_start_sized,
    .rules.mirror = breakthrough_mirror,

    .notation.longest_route = 2,
    .notation.move_example = "e2-e3",
    .notation.read_square = square_read_algebraic,
    .notation.write_square = breakthrough_write_square,
    .notation.resembles_position = breakthrough_resembles_position,
    .notation.read_position = breakthrough_read_position,
    .notation.write_position = breakthrough_write_position,
    .notation.refuse = breakthrough_refuse,

    .ladder = &breakthrough_ladder,
    .evaluation = &breakthrough_evaluation,
    .lesson = &breakthrough_lesson,
    .proof = &breakthrough_proof,
    .advice = &breakthrough_advice,
    .theory = &breakthrough_theory,
};
