/* Who plays whom, and when. A match is the schedule of two players.
 *
 * In each round every pairing plays that round's opening twice, with the colours swapped. So a run
 * that is cut short is still fair, and a game keeps its number when more rounds are added. */
#ifndef BACKRANK_ARENA_SCHEDULE_H
#define BACKRANK_ARENA_SCHEDULE_H

#include <stdbool.h>

enum {
    SEATS = 2, /* the players of one game */
    MAX_ENTRANTS = 256,
    MAX_SCHEDULED_GAMES = 1000000
};

struct schedule {
    int entrants;
    bool gauntlet; /* the first plays the rest, who do not meet */
    int games;     /* for each pairing */
};

struct fixture {
    int number;          /* from 1 */
    int round;           /* from 0 */
    int pairing;         /* from 0 */
    int entrants[SEATS]; /* the lower first */
    bool swapped;        /* the second of them has the side that begins a game */
};

int schedule_pairings(const struct schedule *schedule);

/* The two entrants of a pairing, the lower first. */
void schedule_pairing(const struct schedule *schedule, int pairing, int entrants[SEATS]);

/* The pairing of two entrants, in either order, or -1 if they do not meet. */
int schedule_find_pairing(const struct schedule *schedule, int one, int other);

/* The games in all. */
int schedule_games(const struct schedule *schedule);

/* No game has a higher number. With an odd number of games, the last round leaves gaps. */
int schedule_last_number(const struct schedule *schedule);

/* Finds the game with this number, if there is one. */
bool schedule_fixture(const struct schedule *schedule, int number, struct fixture *fixture);

#endif
