/* The player's results against the computer, the rating that they give, and the mistakes that
 * reviews found in the player's games. */
#ifndef BACKRANK_PRACTICE_CAREER_H
#define BACKRANK_PRACTICE_CAREER_H

#include "core/game.h"

/* Mistakes */

/* Where several fit, the first counts. */
enum mistake_kind {
    MISTAKE_SHOT,
    MISTAKE_LOST_PIECE,
    MISTAKE_LOST_GAME,
    MISTAKE_MISSED_WIN,
    MISTAKE_MISSED_GAIN,
    MISTAKE_POSITIONAL
};

enum {
    MISTAKE_KINDS = MISTAKE_POSITIONAL + 1
};

/* The kinds as files and JSON have them. */
#define MISTAKE_KIND_CHOICES "shot|lost-piece|lost-game|missed-win|missed-gain|positional"

/* A mistake or a blunder that a review found, in a form that can be kept and posed again. */
struct mistake {
    const struct game *game;
    struct position position;
    struct move played;
    struct move better;
    enum mistake_kind kind;
    bool solved; /* the player has since found a good move there, unaided */
};

bool mistakes_share_position(const struct mistake *a, const struct mistake *b);

/* "leaving a piece to be taken". */
const char *mistake_kind_phrase(enum mistake_kind kind);

/* What to ask oneself so as to avoid it, as whole sentences that give no move away. */
const char *mistake_kind_advice(enum mistake_kind kind);

/* The career */

enum {
    CAREER_FORMAT = 1
};

/* Each is the player's half points. */
enum player_result {
    PLAYER_LOSS,
    PLAYER_DRAW,
    PLAYER_WIN
};

/* A finished game. */
struct past_game {
    const struct game *game;
    int level; /* the computer's */
    enum player_result result;
    bool rated;
};

/* A zeroed one is a newcomer's, and lasts for one run. The earliest of each list is first. */
struct career {
    struct past_game *games;
    size_t game_count, game_capacity;
    struct mistake *mistakes;
    size_t mistake_count, mistake_capacity;
    bool lasting;           /* it is kept in the saved state */
    struct career *unsaved; /* what is not there yet, since it could not be written; or NULL */
    struct error fault; /* has a code where there is a fault to tell of, for the teller to clear */
};

void career_free(struct career *career);

/* Reads a lasting career afresh, since another run may have added to it. */
void career_refresh(struct career *career);

/* Tries again to write what is unsaved, if anything is. */
void career_store(struct career *career);

/* Each of these three changes a lasting career on disk too. */

void career_add_past_game(struct career *career, struct past_game past);

/* Adds those whose position is not there yet. */
void career_add_mistakes(struct career *career, struct mistake *mistakes, size_t count);

/* Notes that the player has found a better move in the mistake's position. */
void career_solve_mistake(struct career *career, const struct mistake *mistake);

/* The rating: rating.c. It is the level of the ladder against which the player can expect an even
 * score. */

enum {
    RATING_STEPS = 4, /* to a level */
    RATING_POINTS = (TOP_LEVEL + 1) * RATING_STEPS + 1
};

/* How likely each strength is, from a level below the ladder to one above it. */
struct rating {
    double weights[RATING_POINTS];
};

/* That of someone who has yet to play. */
struct rating rating_of_newcomer(void);

void rating_add(struct rating *rating, int number, enum player_result result);

/* From LOWEST_LEVEL to TOP_LEVEL. */
double rating_value(const struct rating *rating);

/* The level for `level auto`: the rating, rounded. Until there is one it follows the games that are
 * not rated, so that someone who always takes hints also comes to an even score. */
int rating_fitting_level(const struct career *career, const struct game *game);

#endif
