/* Checkers as text. `struct game_notation` says what each function promises. */
#ifndef BACKRANK_GAMES_CHECKERS_NOTATION_H
#define BACKRANK_GAMES_CHECKERS_NOTATION_H

#include "core/game.h"

size_t checkers_read_square(const struct position *position, const char *text, size_t length,
                            int *square);
void checkers_write_square(int square, char text[SQUARE_TEXT_SIZE]);
void checkers_refuse(const struct position *position, const struct route *route,
                     struct error *error);

bool checkers_resembles_position(const char *text);
bool checkers_read_position(const char *text, struct position *position, struct error *error);
void checkers_write_position(const struct position *position, char text[POSITION_TEXT_SIZE]);

#endif
