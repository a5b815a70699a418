/* What passes between the reader's two halves: a game as its file has it, before any move is
 * checked. Each format's parser fills in the record's heading and lists the moves and notes as
 * tokens; the replay then plays them out. */
#ifndef BACKRANK_RECORD_READ_PARSED_GAME_H
#define BACKRANK_RECORD_READ_PARSED_GAME_H

#include "base/memory.h"
#include "record/read/repairs.h"

enum {
    QUOTED_CHARACTERS = 40, /* of a file's text in a message */
    NO_NUMBER = -1
};

struct place {
    size_t line, column;
};

enum token_kind {
    TOKEN_MOVE, /* or anything else that stands where one should */
    TOKEN_MARK,
    TOKEN_COMMENT,
    TOKEN_PREFACE,
    TOKEN_KEYS, /* those of the last move's entry that are unknown, as lines of YAML */
    TOKEN_OPEN, /* a variation, which has at least one token that is a move */
    TOKEN_CLOSE
};

struct token {
    struct place place;
    uint32_t start, length; /* in the parsed game's text */
    enum token_kind kind;
    int number; /* that is written before a move, or NO_NUMBER */
};

struct parsed_game {
    struct reader_options options;
    const struct game *game_before; /* of the last game that had one, or NULL */
    struct reading reading;
    const struct source *source; /* for the parser alone, which may be ahead of the replay */
    struct source_form form;     /* of the source, up to this game */
    double progress;
    bool game_stated;          /* the file names the game or gives a position */
    bool has_start;            /* `reading.record.start` is set */
    struct place result_place; /* of the stated result */
    const char *ending;        /* the result after the moves, as PDN writes it, or NULL */
    struct place ending_place;
    bool resigned;          /* the side to move at the end gave up */
    bool fits_pdn;          /* though it was read in another format */
    bool is_block;          /* rows of moves with no numbers, which may go down in columns */
    bool numbers_fall;      /* a number in the main line is lower than the one before it */
    bool bare_position;     /* the game is a line with a position and nothing more */
    bool result_names_side; /* it is stated as a colour */
    bool colours_swapped;   /* what the file calls White is Black here */

    /* Each of these is at line 0 unless the file has it. */
    struct place open_turn;      /* a position that does not give the side to move */
    struct place white_first;    /* a GameType that calls the first mover White */
    struct place double_forfeit; /* the result 0-0 */

    int next_number; /* for the next move */
    struct token *tokens;
    size_t token_count, token_capacity;
    struct buffer text;
    int depth;                          /* open variations */
    size_t opened[RECORD_MAX_DEPTH];    /* the token that began each */
    size_t moves[RECORD_MAX_DEPTH + 1]; /* so far in the main line and in each */

    struct fault errors[MAX_FAULTS];
    struct fault warnings[MAX_FAULTS];
};

/* Empties a parsed game, which is zeroed or was used before, for the next game. */
void parsed_reset(struct parsed_game *parsed);

/* Frees its memory. It can be reset and used again. */
void parsed_free(struct parsed_game *parsed);

static inline bool parsed_readable(const struct parsed_game *parsed)
{
    return parsed->reading.status != READING_UNREADABLE;
}

static inline bool parsed_allows(const struct parsed_game *parsed, enum repair repair)
{
    return options_allow(&parsed->options, repair);
}

static inline const char *parsed_text(const struct parsed_game *parsed, const struct token *token)
{
    return buffer_text(&parsed->text) + token->start;
}

/* Notes that the file holds something that the record will not. */
static inline void parsed_lose(struct parsed_game *parsed, enum loss loss)
{
    parsed->reading.losses |= (unsigned)loss;
}

/* Adds a token whose text is empty so far, or returns NULL once the game is unreadable. */
static inline struct token *parsed_new_token(struct parsed_game *parsed, enum token_kind kind)
{
    parsed->moves[parsed->depth] += kind == TOKEN_MOVE;
    if (!parsed_readable(parsed))
        return NULL;
    parsed->tokens = array_reserve(parsed->tokens, &parsed->token_capacity, parsed->token_count + 1,
                                   sizeof *parsed->tokens);
    struct token *token = &parsed->tokens[parsed->token_count++];
    *token = (struct token){
        .start = (uint32_t)parsed->text.length, .kind = kind, .number = parsed->next_number};
    if (kind == TOKEN_MOVE || kind == TOKEN_CLOSE)
        parsed->next_number = NO_NUMBER;
    return token;
}

/* Adds a move or a note. Like all that follow, it does nothing once the game is unreadable. */
void parsed_add(struct parsed_game *parsed, enum token_kind kind, const char *text, size_t length,
                struct place place);

/* Adds to the last token's text. */
void parsed_extend(struct parsed_game *parsed, const char *text, size_t length);

/* The same for a token whose text is the parsed game's last. */
void parsed_extend_token(struct parsed_game *parsed, struct token *token, const char *text,
                         size_t length);

/* Begin and end a variation. One with no move in it leaves only its notes. */
void parsed_open(struct parsed_game *parsed, struct place place);
void parsed_close(struct parsed_game *parsed, struct place place);

/* Set a tag or a player, with the text brought onto one line. */
void parsed_set_tag(struct parsed_game *parsed, const char *name, const char *value,
                    struct place place);
void parsed_set_player(struct parsed_game *parsed, enum side side, const char *name);

/* Reads the start, of the record's game if it has one, and else of the game that it resembles. */
void parsed_set_start(struct parsed_game *parsed, const char *text, struct place place);

/* Make the game unreadable, and return false. An error with no place gets the game's. */
bool parsed_fail(struct parsed_game *parsed, const struct error *error);
bool parsed_fail_at(struct parsed_game *parsed, struct place place, const struct error *error);
bool parsed_error(struct parsed_game *parsed, struct place place, const char *code,
                  const char *format, ...) PRINTF_LIKE(4, 5);

/* Makes the game illegal for this move. */
void parsed_refuse(struct parsed_game *parsed, const struct token *move, int ply,
                   const struct error *why);

void parsed_warn(struct parsed_game *parsed, struct place place, const char *code,
                 const char *format, ...) PRINTF_LIKE(4, 5);

/* Whether the game has a warning with this code already. */
bool parsed_warned(const struct parsed_game *parsed, const char *code);

/* Warns if text that is not played looks like moves, a position or a tag, and returns whether it
 * does. `fate` says what became of it: "was skipped". */
bool parsed_remark(struct parsed_game *parsed, const char *text, size_t length, struct place place,
                   const char *fate);

/* Warns that a line is no part of any game. */
void parsed_skip_line(struct parsed_game *parsed, const char *text, size_t line);

/* Warns, once a game, that a line was `guessed`. Does nothing for line 0. */
void parsed_note_guess(struct parsed_game *parsed, size_t line);

/* Adds to the first error, if there is one, that --from with this format may fit. */
void parsed_suggest(struct parsed_game *parsed, enum format format);

/* Refuses the game for its size. */
void parsed_too_large(struct parsed_game *parsed);

/* The bytes of a file's text to quote in a message, for "%.*s". */
int quoted_length(const char *text, size_t length);

/* The first token from `index` on that is a move of the same line, or the parsed game's token
 * count. */
size_t next_move_token(const struct parsed_game *parsed, size_t index);

/* Which game it is, where the file does not say, and whether Backrank plays that (identify.c) */

enum {
    CONVINCING_PLIES = 4 /* fewer could be a slip */
};

/* Gives the record the game and the start that it lacks. The game is the one in the options, or
 * else the one that the first move is written for, or else one that a tag names, or else that
 * of the game before. */
void identify_game(struct parsed_game *parsed);

/* The game that a first move is written for, or NULL. */
const struct game *identify_by_move(const char *text);

/* The game with this GameType, or NULL. */
const struct game *identify_by_type(long type);

/* Whether a name such as "Italian draughts" is that of another kind. */
bool identify_is_other_name(const char *name);

/* Makes the game unreadable as "other-game". `evidence` says how that is known. */
void identify_refuse(struct parsed_game *parsed, struct place place, const char *evidence);

/* Where the moves of an illegal game are those of another kind of draughts, or of chess, refuses
 * it as that. */
void identify_other_game(struct parsed_game *parsed);

/* Refuses a game whose GameType, as in "21,B,8,8,N1,0", gives it another board or numbers its
 * squares otherwise. The moves must have been parsed. */
void identify_board(struct parsed_game *parsed, const char *type, struct place place);

#endif
