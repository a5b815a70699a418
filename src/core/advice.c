#include "backrank/advice.h"

int advice_runner(const struct game *game, const struct position *position, enum side side)
{
    int runner = -1;
    int fewest = BOARD_WIDTH;
    for (uint64_t rest = position->pieces[side]; rest != 0;) {
        const int square = bits_pop(&rest);
        const int moves = game->advice->run_length(position, square);
        if (moves > 0 && moves < fewest) {
            fewest = moves;
            runner = square;
        }
    }
    return runner;
}
