/* Breakthrough as text. `struct game_notation` says what each function promises. */
#ifndef BACKRANK_GAMES_BREAKTHROUGH_NOTATION_H
#define BACKRANK_GAMES_BREAKTHROUGH_NOTATION_H

#include "core/game.h"

void breakthrough_write_square(int square, char text[SQUARE_TEXT_SIZE]);
bool breakthrough_resembles_position(const char *text);
bool breakthrough_read_position(const char *text, struct position *position, struct error *error);
void breakthrough_write_position(const struct position *position, char text[POSITION_TEXT_SIZE]);
void breakthrough_refuse(const struct position *position, const struct route *route,
                         struct error *error);

#endif
