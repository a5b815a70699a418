/* A game as its file has it, before any move is checked. Each format's reader fills in the record's
 * heading and lists the moves and notes as tokens; the tree builder then plays them out. */
#ifndef BACKRANK_RECORD_DRAFT_H
#define BACKRANK_RECORD_DRAFT_H

#include "base/buffer.h"
#include "record/reader.h"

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
    uint32_t start, length; /* in the draft's text */
    enum token_kind kind;
    int number; /* that is written before a move, or NO_NUMBER */
};

struct draft {
    struct reader_options options;
    const struct game *game_before; /* of the last game that had one, or NULL */
    struct reading reading;
    const struct source *source; /* for the drafter alone, which may be ahead of the judge */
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

/* Empties a draft, which is zeroed or was used before, for the next game. */
void draft_reset(struct draft *draft);

/* Frees its memory. It can be reset and used again. */
void draft_free(struct draft *draft);

static inline bool draft_readable(const struct draft *draft)
{
    return draft->reading.status != READING_UNREADABLE;
}

/* Whether it is read as `--from lines` promises: with none of the allowances for how people write.
 */
static inline bool reads_literally(const struct reader_options *options)
{
    return options->referee || options->format == FORMAT_LINES;
}

static inline bool draft_is_literal(const struct draft *draft)
{
    return reads_literally(&draft->options);
}

/* Whether those of the allowances apply that a strict reading does without. */
static inline bool draft_repairs(const struct draft *draft)
{
    return !draft->options.strict && !draft_is_literal(draft);
}

static inline const char *draft_text(const struct draft *draft, const struct token *token)
{
    return buffer_text(&draft->text) + token->start;
}

/* Notes that the file holds something that the record will not. */
static inline void draft_lose(struct draft *draft, enum loss loss)
{
    draft->reading.losses |= (unsigned)loss;
}

/* Adds a token whose text is empty so far, or returns NULL once the game is unreadable. */
static inline struct token *draft_new_token(struct draft *draft, enum token_kind kind)
{
    draft->moves[draft->depth] += kind == TOKEN_MOVE;
    if (!draft_readable(draft))
        return NULL;
    draft->tokens = array_reserve(draft->tokens, &draft->token_capacity, draft->token_count + 1,
                                  sizeof *draft->tokens);
    struct token *token = &draft->tokens[draft->token_count++];
    *token = (struct token){
        .start = (uint32_t)draft->text.length, .kind = kind, .number = draft->next_number};
    if (kind == TOKEN_MOVE || kind == TOKEN_CLOSE)
        draft->next_number = NO_NUMBER;
    return token;
}

/* Adds a move or a note. Like all that follow, it does nothing once the game is unreadable. */
void draft_add(struct draft *draft, enum token_kind kind, const char *text, size_t length,
               struct place place);

/* Adds to the last token's text. */
void draft_extend(struct draft *draft, const char *text, size_t length);

/* The same for a token whose text is the draft's last. */
void draft_extend_token(struct draft *draft, struct token *token, const char *text, size_t length);

/* Begin and end a variation. One with no move in it leaves only its notes. */
void draft_open(struct draft *draft, struct place place);
void draft_close(struct draft *draft, struct place place);

/* Set a tag or a player, with the text brought onto one line. */
void draft_set_tag(struct draft *draft, const char *name, const char *value, struct place place);
void draft_set_player(struct draft *draft, enum side side, const char *name);

/* Reads the start, of the record's game if it has one, and else of the game that it resembles. */
void draft_set_start(struct draft *draft, const char *text, struct place place);

/* Make the game unreadable, and return false. An error with no place gets the game's. */
bool draft_fail(struct draft *draft, const struct error *error);
bool draft_fail_at(struct draft *draft, struct place place, const struct error *error);
bool draft_error(struct draft *draft, struct place place, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Makes the game illegal for this move. */
void draft_refuse(struct draft *draft, const struct token *move, int ply, const struct error *why);

void draft_warn(struct draft *draft, struct place place, const char *code, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Whether the game has a warning with this code already. */
bool draft_warned(const struct draft *draft, const char *code);

/* Warns if text that is not played looks like moves, a position or a tag, and returns whether it
 * does. `fate` says what became of it: "was skipped". */
bool draft_remark(struct draft *draft, const char *text, size_t length, struct place place,
                  const char *fate);

/* Warns that a line is no part of any game. */
void draft_skip_line(struct draft *draft, const char *text, size_t line);

/* Warns, once a game, that a line was `guessed`. Does nothing for line 0. */
void draft_note_guess(struct draft *draft, size_t line);

/* Adds to the first error, if there is one, that --from with this format may fit. */
void draft_suggest(struct draft *draft, enum format format);

/* Refuses the game for its size. */
void draft_too_large(struct draft *draft);

/* The bytes of a file's text to quote in a message, for "%.*s". */
int quoted_length(const char *text, size_t length);

#endif
