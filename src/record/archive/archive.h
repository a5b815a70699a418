/* Working with many games at once. */
#ifndef BACKRANK_RECORD_ARCHIVE_ARCHIVE_H
#define BACKRANK_RECORD_ARCHIVE_ARCHIVE_H

#include "base/memory.h"
#include "base/options.h"
#include "core/position.h"
#include "record/read/reader.h"

#include <stdatomic.h>
#include <stdio.h>

/* Whether a file in a folder is taken for one of games, by its name. */
static inline bool may_hold_games(const char *name)
{
    return format_of_ending(name) != FORMAT_UNKNOWN;
}

/* Searching games, and counting what was played next (search.c) */

/* A set of sides is an `unsigned`. */
static inline unsigned side_bit(enum side side)
{
    return 1U << side;
}

struct wanted_name {
    char *text;
    unsigned sides; /* of which one must have it */
};

enum wanted_result {
    WANTS_ANY_RESULT,
    WANTS_RESULT, /* the query's */
    WANTS_WIN,    /* for the player who is named first */
    WANTS_LOSS
};

/* A game must meet every part that is set. A zeroed query matches all. It owns what it points to,
 * and its texts are as `buffer_add_folded` leaves them. */
struct query {
    const struct game *game; /* or NULL */
    struct line line;        /* a position and the moves after it, of `game`; or zeroed */
    bool anywhere;           /* the line may begin at any ply, and not only at the game's start */

    struct position *openings; /* of `game`, one of which is reached within `opening_plies` */
    int opening_count, opening_plies;

    struct wanted_name *names;
    int name_count;
    char *event; /* a part of its name, or NULL */
    char *words; /* each begins a word of the heading, or is a player's forename; or NULL */

    int first_year, last_year; /* both 0 for any, and a game with no year is in no range */
    enum wanted_result wanted;
    enum result result;
    bool duplicates; /* its moves repeat an earlier game's, which is for the caller to know */
};

/* The rows of a table of options that make a query. */
/* clang-format off */
#define OPTIONS_OF_QUERY \
    {.name = "position", .value = "POSITION", .help = "games that reach it, by any moves"}, \
    {.name = "after", .value = "MOVES", .help = "games that open so, or go on so from --position"}, \
    {.name = "opening", .value = "TEXT", .help = "games with this opening's name or ballot's number"}, \
    {.name = "player", .value = "NAME", .help = "games of this player; may be repeated", .repeatable = true}, \
    {.name = "white", .value = "NAME", .help = "games with this player as White"}, \
    {.name = "black", .value = "NAME", .help = "games with this player as Black"}, \
    {.name = "event", .value = "TEXT", .help = "games with this in the event's name"}, \
    {.name = "year", .value = "YEARS", .help = "games of this year, or these: 1990-1995"}, \
    {.name = "result", .value = "RESULT", .help = "white, black, draw or unfinished; or won or lost, for the player named"}, \
    {.name = "duplicates", .help = "games whose moves repeat an earlier game's"}
/* clang-format on */

/* Reads those options into a query, and any `words`, which may be NULL. The caller reads --position
 * and --after into its line before, and --opening by `catalogue_restrict` after. */
bool query_read(struct query *query, const struct options *options, const char *words,
                struct error *error);

void query_free(struct query *query);

/* The sides of a game whose player has this name, whatever its case and accents. It may be a part
 * of the name, or its words in any order, with initials for forenames or the other way round. */
unsigned record_sides_named(const struct record *record, const char *name);

/* What a query asks of a game besides its moves. */
struct heading {
    const struct game *game;
    const char *texts; /* from `heading_fold` */
    int year;
    enum result result;
};

enum {
    HEADING_TEXTS = 4
};

/* Adds that many strings, in the form that is searched: White, Black, the event, and the values of
 * all the tags. */
void heading_fold(struct buffer *texts, const struct record *record);

struct heading_fit {
    unsigned sides; /* that the player who is named first has in this game */
    int forenames;  /* how many of the query's words had to be taken for such */
};

bool query_match_heading(const struct query *query, const struct heading *heading,
                         struct heading_fit *fit);

/* The ply at which the query's line first ends in a main line, or else its opening is reached: 0
 * where the query has neither, and -1 where the line does not match. */
int query_match_line(const struct query *query, const struct line *main_line);

/* The same for a whole game, whose heading must match too. */
int query_match(const struct query *query, const struct record *record,
                const struct line *main_line);

/* Who made a move, where a player was named. */
enum chooser {
    CHOOSER_PLAYER,
    CHOOSER_OPPONENT,
    CHOOSER_ANYONE
};

/* A move that followed a match, and how the games with it ended. */
struct next_move {
    const struct game *game;
    enum side mover;
    enum chooser chooser;
    struct move move;
    size_t games;
    size_t results[RESULT_COUNT]; /* by enum result */
};

/* A zeroed list is empty. It is kept in the order of the choosers, and then with the most played
 * first. */
struct next_moves {
    struct next_move *items;
    size_t count, capacity;
};

/* Counts the move that follows `ply` in a game with this result, if one does. */
void next_moves_add(struct next_moves *next_moves, const struct line *main_line, int ply,
                    enum result result);

/* Counts a move, which is that of `next_move`; its own counts are ignored. */
void next_moves_count(struct next_moves *next_moves, const struct next_move *next_move,
                      enum result result);

/* Prints the table of moves, with its heading and a last line that says whose results they are. */
void next_moves_print(FILE *stream, const struct next_moves *next_moves);

void next_moves_free(struct next_moves *next_moves);

/* The mover's share of the points in the finished games, from 0 to 1; negative where none is. */
double next_move_score(const struct next_move *next_move);

/* The main lines of whole archives in memory (collection.c) */

struct collection;

/* An empty collection. */
struct collection *collection_new(void);

/* Accepts NULL. */
void collection_free(struct collection *collection);

/* Adds a file's legal games, unless it has that file already. A folder stands for the files of
 * games in and below it. `options` may be NULL, and so may `interrupt`, which once set makes it
 * fail with the code "interrupted". After a failure the collection is only fit to be freed. */
bool collection_add(struct collection *collection, const char *path,
                    const struct reader_options *options, const atomic_bool *interrupt,
                    struct error *error);

struct collection_size {
    size_t files;
    size_t games;
    size_t left_out; /* games with a fault */
};

struct collection_size collection_size(const struct collection *collection);

/* Whether any of its files or folders has been written or removed since it was added. */
bool collection_is_stale(const struct collection *collection);

/* A game that reaches a position, or matches a query. */
struct hit {
    uint32_t game;  /* for `collection_game` */
    int ply;        /* at which it first does */
    unsigned sides; /* that the player who was named has in it */
};

/* A zeroed one is empty. */
struct exploration {
    struct next_moves next_moves; /* as `find --position` counts them */
    struct hit *hits;             /* in the order of the files */
    size_t count, capacity;
};

/* Each of these takes an exploration that is zeroed or was filled before, whose memory it reuses.
 */

/* Finds the games that match a query, and counts no moves. Of those that match its words, it keeps
 * the ones that take the fewest for forenames, so that "Tinsley Manchester" is not every game of
 * "Tinsley, M.". No hit has sides unless most have. */
void collection_find(const struct collection *collection, const struct query *query,
                     struct exploration *found);

/* Finds the games that reach a position by any order of moves: of those that were found before, or
 * of all where `among` is NULL. */
void collection_explore(const struct collection *collection, const struct exploration *among,
                        const struct game *game, const struct position *position,
                        struct exploration *exploration);

void exploration_free(struct exploration *exploration);

/* What lists a game, and where to read it. Its texts are the collection's, and "" where unknown. */
struct collected_game {
    const struct game *game;
    const char *path;              /* as it was added */
    size_t number;                 /* in that file, from 1 */
    struct reader_options options; /* that go straight to it, while the file is unchanged */
    const char *players[SIDES];
    const char *event;
    int year; /* or 0 */
    enum result result;
    const struct position *start;
    int plies;
    const struct move *moves; /* so the one that follows a hit is `moves[ply]`, below `plies` */
};

struct collected_game collection_game(const struct collection *collection, uint32_t game);

/* Games whose main line, from the same start, is that of an earlier one (duplicates.c) */

/* Where a game was read. */
struct origin {
    const char *path; /* holds until the next game is noted */
    size_t number, line;
};

struct repeat {
    bool found;          /* the rest is set only if so */
    struct origin first; /* the first game with these moves */
    bool adds_nothing;   /* one earlier game also has every name, tag, note and variation of it */
};

/* The games so far, as hashes. A zeroed one has seen none. */
struct duplicates {
    struct seen_game *games;
    size_t count, capacity;
    struct key_index firsts; /* by the hash of some moves, the first game with them */
    uint64_t *facts;
    size_t fact_count, fact_capacity;
    struct key_index wholes; /* by the hash of all that it has, a game whose moves recur */
    struct key_index shared; /* by the hash of such moves and a fact, its place in `holders` */
    struct holders *holders;
    size_t holders_count, holders_capacity;
    struct buffer paths;
    size_t last_path;
};

/* Notes a legal game, and tells whether it repeats one. A game that has neither a move nor a start
 * of its own repeats only one that is the same in all else. `adds_nothing` needs readings that have
 * their trees. */
void duplicates_note(struct duplicates *duplicates, const char *path, const struct reading *reading,
                     struct repeat *repeat);

void duplicates_free(struct duplicates *duplicates);

/* Folding games into trees of variations, one for each start (merge.c) */

/* Leave all but `plies` zero. */
struct merger {
    int plies;            /* how deep the trees go, or 0 for whole games */
    struct record *trees; /* in the order of their first games, which give the main lines */
    size_t count, capacity;
    struct key_index starts; /* the place of each tree */
    struct key_index notes;  /* each text that a move has been given */
    struct long_note *long_notes;
    size_t long_count, long_capacity;
    struct key_index long_places;
};

/* Adds a game's moves, marks, comments and variations. Where it ends, a comment names its players,
 * occasion and result. A failure, which may have the code "limit", can leave part of the game
 * added. */
bool merger_add(struct merger *merger, const struct record *record, struct error *error);

/* Completes the trees' comments, after the last game. */
void merger_finish(struct merger *merger);

void merger_free(struct merger *merger);

#endif
