/* Breakthrough's openings have no settled names, and no ballots. */
#include "core/game.h"

EMBED_FILE(breakthrough_book, "src/games/breakthrough/book.bin");

const struct game_theory breakthrough_theory = {
    .book = {breakthrough_book, breakthrough_book_end},
    .book_positions = 10000,
    .book_plies = 8,
    .book_margin = 1,
    .book_ply_cost = 2,
};
