/* Plays out a parsed game: checks its numbers, builds its tree and settles its result. */
#include "record/read/replay.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "record/read/lexer.h"

#include <assert.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

/* Move numbers as evidence: one that is not due tells of a missing move, or of a slip */

/* A move's number is half of its ply plus an offset, rounded down. Files differ in the offset: they
 * count from 0, from 1 or from midway, and a problem's first pair may begin with either side. */
struct offsets {
    int low, high;
};

/* What the numbers so far in one line of play allow for the next. */
struct numbering {
    struct offsets due;
    struct offsets former;     /* before the last wrong number, which may have been a slip */
    int last_number, last_ply; /* NO_NUMBER and 0 before the first */
    bool counts_plies;         /* every move so far had a number of its own */
};

/* For a line whose first number may be any, or else must be that of a game's first move. */
static struct numbering numbering_begin(bool any)
{
    const struct offsets due = any ? (struct offsets){INT_MIN, INT_MAX} : (struct offsets){0, 2};
    return (struct numbering){
        .due = due, .former = due, .last_number = NO_NUMBER, .counts_plies = true};
}

/* Keeps of `offsets` those that are `allowed` as well, and returns whether any are. */
static bool narrow(struct offsets *offsets, struct offsets allowed)
{
    if (allowed.low > offsets->high || allowed.high < offsets->low)
        return false;
    offsets->low = allowed.low > offsets->low ? allowed.low : offsets->low;
    offsets->high = allowed.high < offsets->high ? allowed.high : offsets->high;
    return true;
}

static void report_number(const struct numbering *numbering, struct parsed_game *parsed,
                          const struct token *move, int plies)
{
    struct error error;
    error_set(&error, "move-number", "this move is numbered %d, where %d is due; ", move->number,
              (plies + numbering->due.high) / 2);
    error_append(&error, numbering->last_number == NO_NUMBER
                             ? "are the first moves missing, or the position?"
                             : "is a move missing, or the number wrong?");
    if (!parsed_allows(parsed, REPAIR_WRONG_NUMBERS)) {
        parsed_fail_at(parsed, move->place, &error);
    } else {
        parsed_lose(parsed, LOSS_NUMBERS);
        parsed_warn(parsed, move->place, error.code, "%s", error.message);
    }
}

/* The rare half of `numbering_check`. */
static void numbering_weigh(struct numbering *numbering, struct parsed_game *parsed,
                            const struct token *move, int plies)
{
    const struct offsets allowed = {2 * move->number - plies, 2 * move->number - plies + 1};
    const bool is_first = numbering->last_number == NO_NUMBER;
    const int step = plies - numbering->last_ply;
    if (!is_first && (step > 1 || move->number - numbering->last_number != step))
        numbering->counts_plies = false;
    if (narrow(&numbering->due, allowed)) {
        numbering->former = numbering->due;
    } else if (narrow(&numbering->former, allowed)) {
        numbering->due = numbering->former;
    } else {
        if (is_first || !numbering->counts_plies)
            report_number(numbering, parsed, move, plies);
        numbering->former = numbering->due;
        numbering->due = allowed;
    }
    numbering->last_number = move->number;
    numbering->last_ply = plies;
}

/* Warns of a move whose number is not due after so many plies; a strict reading fails. */
static inline void numbering_check(struct numbering *numbering, struct parsed_game *parsed,
                                   const struct token *move, int plies)
{
    const int offset = 2 * move->number - plies;
    if (numbering->counts_plies || numbering->former.low != offset ||
        numbering->due.low != offset || numbering->due.high != offset)
        numbering_weigh(numbering, parsed, move, plies);
}

/* The tree, built from the legal moves */

struct tree_builder {
    struct parsed_game *parsed;
    struct resolver resolver;
    struct line *line; /* the play up to the last move that was accepted */
    size_t index;      /* of the next token */
    bool builds_tree;
    bool past_draw; /* already warned of */
};

/* The main line or a variation, while it is being played. */
struct branch {
    struct node *last;     /* its last move, or else the move that it follows */
    struct node *replaced; /* what its first move stands beside; NULL in the main line */
    struct node *youngest; /* the last variation so far beside `last`, or `last` */
    bool has_moves;
    bool stopped;   /* by a refused move */
    bool prefacing; /* notes belong to the move that comes next */
    struct numbering numbering;
    size_t joined_until;                        /* tokens before this one are parts of `last` */
    struct buffer mark, comment, preface, keys; /* not yet in the tree */
};

static void add_note(struct buffer *note, const struct parsed_game *parsed,
                     const struct token *token)
{
    if (note->length > 0)
        buffer_add(note, " ", 1);
    buffer_add(note, parsed_text(parsed, token), token->length);
}

/* Whether only comments stand between this token and a move. */
static bool leads_to_move(const struct parsed_game *parsed, size_t index)
{
    while (index < parsed->token_count && parsed->tokens[index].kind == TOKEN_COMMENT)
        index++;
    return index < parsed->token_count && parsed->tokens[index].kind == TOKEN_MOVE;
}

static void note(const struct tree_builder *builder, struct branch *branch,
                 const struct token *token)
{
    if (token->kind == TOKEN_KEYS && branch->keys.length > 0)
        parsed_lose(builder->parsed, LOSS_KEY); /* of a later part of a split jump */
    else if (token->kind == TOKEN_KEYS)
        add_note(&branch->keys, builder->parsed, token);
    else if (token->kind == TOKEN_PREFACE || branch->prefacing)
        add_note(&branch->preface, builder->parsed, token);
    else if (token->kind == TOKEN_MARK && branch->has_moves)
        add_note(&branch->mark, builder->parsed, token);
    else
        add_note(&branch->comment, builder->parsed, token);
}

/* Hands a note's memory over to a field that has none. */
static void store_note(char **field, struct buffer *note)
{
    if (note->bytes != NULL) {
        *field = note->bytes;
        *note = (struct buffer){0};
    }
}

static void store_notes(struct branch *branch)
{
    store_note(&branch->last->mark, &branch->mark);
    store_note(&branch->last->comment, &branch->comment);
    store_note(&branch->last->other_keys, &branch->keys);
}

/* A move after a draw by rule is refused where the reading is strict, and else warned of once. */
static bool allow_after_draw(struct tree_builder *builder, const struct token *token,
                             struct error *error)
{
    if (builder->past_draw || line_quiet_plies(builder->line) == 0)
        return true;
    const enum ending ending = line_ending(builder->line);
    if (ending == ENDING_NONE || ending == ENDING_ON_BOARD)
        return true;
    struct move move;
    if (!parsed_allows(builder->parsed, REPAIR_PLAY_AFTER_DRAW))
        return line_read_move(builder->line, parsed_text(builder->parsed, token), token->length,
                              &move, error);
    char ended[ERROR_MESSAGE_SIZE / 2];
    line_describe_ending(builder->line, ended, sizeof ended);
    parsed_warn(builder->parsed, token->place, "past-draw",
                "play goes on after ply %d, where the game was over (%s)", builder->line->plies,
                ended);
    builder->past_draw = true;
    return true;
}

static void warn_of_repairs(struct tree_builder *builder, const struct token *token,
                            const struct resolved *found)
{
    struct parsed_game *parsed = builder->parsed;
    if (found->last != builder->index)
        parsed_warn(parsed, token->place, "split-jump",
                    "a jump that is split over several moves was joined as %s",
                    move_name(builder->line->game, found->move).text);
    else if (found->wrong_separator && !parsed_warned(parsed, "separator"))
        parsed_warn(parsed, token->place, "separator", "%.*s is %s, and was read as %s",
                    (int)token->length, parsed_text(parsed, token),
                    found->move.captures > 0 ? "a capture" : "no capture",
                    move_name(builder->line->game, found->move).text);
}

static bool is_mangled(const struct parsed_game *parsed, const struct token *token)
{
    char text[FAULT_MOVE_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)token->length, parsed_text(parsed, token));
    return begins_mangled_move(text);
}

static void refuse(struct tree_builder *builder, const struct token *token, struct error *error)
{
    if (error_is(error, "ambiguous") && parsed_allows(builder->parsed, REPAIR_SHORT_CAPTURES))
        error_append(error, " No later move settles it.");
    else if (error_is(error, "bad-notation") && parsed_allows(builder->parsed, REPAIR_HINTS) &&
             is_mangled(builder->parsed, token))
        error_append(error,
                     " Did a spreadsheet take the move for a date? Format its column as text.");
    else if (builder->resolver.turned && !error_is(error, "bad-notation"))
        error_append(error, " Is this another kind of draughts? Russian and Brazilian games are "
                            "written like this one.");
    parsed_refuse(builder->parsed, token, builder->line->plies + 1, error);
}

static bool add_node(struct branch *branch, struct move move, struct error *error)
{
    const bool beside = !branch->has_moves && branch->replaced != NULL;
    struct node *node =
        beside ? node_add_beside(branch->replaced, move) : node_add(branch->last, move, error);
    if (node == NULL)
        return false;
    store_notes(branch);
    store_note(&node->preface, &branch->preface);
    branch->last = branch->youngest = node;
    return true;
}

static void play_move(struct tree_builder *builder, struct branch *branch,
                      const struct token *token)
{
    struct resolved found;
    struct error error;
    if (token->number != NO_NUMBER && parsed_allows(builder->parsed, REPAIR_NUMBERS)) {
        numbering_check(&branch->numbering, builder->parsed, token, builder->line->plies);
        if (!parsed_readable(builder->parsed))
            return;
    }
    if (!allow_after_draw(builder, token, &error) ||
        !resolve_move(&builder->resolver, line_position(builder->line), builder->index, &found,
                      &error)) {
        refuse(builder, token, &error);
        branch->stopped = true;
        return;
    }
    warn_of_repairs(builder, token, &found);
    if (builder->builds_tree && !add_node(branch, found.move, &error))
        parsed_fail_at(builder->parsed, token->place, &error);
    else
        line_play(builder->line, found.move);
    if (found.last != builder->index)
        branch->numbering = numbering_begin(true);
    branch->has_moves = true;
    branch->prefacing = false;
    branch->joined_until = found.last + 1;
}

static void play_branch(struct tree_builder *builder, struct node *last, struct node *replaced,
                        struct numbering numbering);

static void play_variation(struct tree_builder *builder, struct branch *branch,
                           const struct token *open)
{
    if (!branch->has_moves) {
        parsed_error(builder->parsed, open->place, "bad-variation",
                     "a variation must follow the move that it replaces");
        return;
    }
    const struct node *last = branch->last;
    while (branch->youngest->alternative != NULL)
        branch->youngest = branch->youngest->alternative;
    builder->index++;
    line_rewind(builder->line, last->ply - 1);
    play_branch(builder, last->parent, branch->youngest, branch->numbering);
    branch->prefacing = parsed_allows(builder->parsed, REPAIR_PREFACES) &&
                        leads_to_move(builder->parsed, builder->index + 1);
    line_rewind(builder->line, last->ply - 1);
    line_play(builder->line, last->move);
}

/* Plays up to the token that closes the branch, or the end. */
static void play_branch(struct tree_builder *builder, struct node *last, struct node *replaced,
                        struct numbering numbering)
{
    struct parsed_game *parsed = builder->parsed;
    struct branch branch = {.last = last,
                            .replaced = replaced,
                            .youngest = last,
                            .prefacing = replaced != NULL,
                            .numbering = numbering};
    for (int skipped = 0; builder->index < parsed->token_count && parsed_readable(parsed);
         builder->index++) {
        const struct token *token = &parsed->tokens[builder->index];
        if (token->kind == TOKEN_CLOSE && skipped-- == 0)
            break;
        if (branch.stopped)
            skipped += token->kind == TOKEN_OPEN;
        else if (token->kind == TOKEN_OPEN)
            play_variation(builder, &branch, token);
        else if (token->kind != TOKEN_MOVE)
            note(builder, &branch, token);
        else if (builder->index >= branch.joined_until)
            play_move(builder, &branch, token);
    }
    store_notes(&branch);
    buffer_free(&branch.preface);
}

/* Completes the reading of a readable parsed game whose record has its game and start. */
static void tree_build(struct parsed_game *parsed, struct move_cache *cache)
{
    struct reading *reading = &parsed->reading;
    assert(parsed_readable(parsed) && reading->record.game != NULL);
    struct tree_builder builder = {
        .parsed = parsed, .resolver = resolver_for(parsed, cache), .line = &reading->main_line};
    /* Notes and variations hang on the tree, and it is the tree that has a limit of plies. */
    builder.builds_tree = !parsed->options.main_line_only ||
                          parsed->token_count != parsed->moves[0] ||
                          parsed->token_count > RECORD_MAX_PLIES;
    line_begin(builder.line, reading->record.game, &reading->record.start);
    if (builder.resolver.turned)
        parsed_warn(parsed, parsed->tokens[next_move_token(parsed, 0)].place, "turned",
                    "the first move is from the bottom, so the board was read turned round%s",
                    parsed->colours_swapped ? ", and what the file calls White is Black" : "");
    const bool usual = record_has_usual_start(&reading->record);
    const size_t first = next_move_token(parsed, 0);
    if (!usual && first < parsed->token_count && parsed->tokens[first].number > 1 &&
        parsed->tokens[first].number <= RECORD_MAX_NUMBER && parsed_allows(parsed, REPAIR_NUMBERS))
        reading->record.first_number = parsed->tokens[first].number;
    play_branch(&builder, reading->record.root, NULL, numbering_begin(!usual));
}

/* The result, out of all that the file and the board say */

enum {
    SHORTEST_NAME = 3,
    LONGEST_NAME = 200 /* bytes that are searched, since a name is searched for each claim */
};

static size_t bare_word_length(const char *word)
{
    return strcspn(word, " \t\n.,;:!?\"()");
}

static bool has_word(const char *name, const char *word, size_t length)
{
    if (name == NULL || strnlen(name, LONGEST_NAME) == LONGEST_NAME)
        return false;
    for (; *name != '\0'; name = next_word(name))
        if (bare_word_length(name) == length && strncasecmp(name, word, length) == 0)
            return true;
    return false;
}

/* Whether the word names one side, by its colour or by its player. */
static bool names_side(const struct parsed_game *parsed, const char *word, enum side *side)
{
    char *const *players = parsed->reading.record.players;
    const size_t length = bare_word_length(word);
    if (length < SHORTEST_NAME)
        return false;
    if (lex_side(word, side) == length) {
        *side = parsed->colours_swapped ? side_other(*side) : *side;
        return true;
    }
    const bool white = has_word(players[SIDE_WHITE], word, length);
    *side = white ? SIDE_WHITE : SIDE_BLACK;
    return white != has_word(players[SIDE_BLACK], word, length);
}

/* What the last of the text's claims, such as "Black resigns", comes to; or else `result`. */
static enum result claimed_result(const struct parsed_game *parsed, const char *text,
                                  enum result result)
{
    const char *subject = NULL;
    for (text = text_skip_spaces(text); *text != '\0'; text = next_word(text)) {
        struct word verb;
        snprintf(verb.text, sizeof verb.text, "%.*s", (int)bare_word_length(text), text);
        const bool wins = words_choice("wins|won", verb.text) >= 0;
        const bool loses =
            words_choice("resigns|resigned|loses|lost|forfeits|forfeited", verb.text) >= 0;
        enum side side = SIDE_WHITE;
        if ((wins || loses) && subject != NULL && names_side(parsed, subject, &side))
            result = result_win_for(wins ? side : side_other(side));
        if (strcasecmp(verb.text, "has") != 0)
            subject = text;
    }
    return result;
}

/* What the Termination tag or the comments after the last move say. */
static enum result result_in_words(const struct parsed_game *parsed)
{
    size_t first = parsed->token_count;
    while (first > 0 && (parsed->tokens[first - 1].kind == TOKEN_COMMENT ||
                         parsed->tokens[first - 1].kind == TOKEN_MARK))
        first--;
    struct buffer words = {0};
    for (size_t i = first; i < parsed->token_count; i++) {
        buffer_add(&words, parsed_text(parsed, &parsed->tokens[i]), parsed->tokens[i].length);
        buffer_add(&words, " ", 1);
    }
    const enum result closing = claimed_result(parsed, buffer_text(&words), RESULT_UNFINISHED);
    buffer_free(&words);
    const char *termination = record_tag(&parsed->reading.record, "Termination");
    return termination != NULL ? claimed_result(parsed, termination, closing) : closing;
}

static void compare_with_words(struct parsed_game *parsed)
{
    const struct record *record = &parsed->reading.record;
    if (record->result == RESULT_UNFINISHED || record->result == RESULT_DRAW ||
        parsed->reading.format == FORMAT_YAML || !parsed_allows(parsed, REPAIR_HINTS))
        return;
    const enum result claimed = result_in_words(parsed);
    if (claimed != RESULT_UNFINISHED && claimed != record->result)
        parsed_warn(parsed, parsed->result_place, "result",
                    "the words say that %s won, but the result, %s, counts: in %s, 1-0 is a win "
                    "for %s, who moves first",
                    side_title(claimed == RESULT_WHITE ? SIDE_WHITE : SIDE_BLACK),
                    result_to_pdn(record->game, record->result), record->game->name,
                    side_title(record->game->rules.start.turn));
}

static void keep_double_forfeit(struct parsed_game *parsed)
{
    parsed_warn(parsed, parsed->double_forfeit, "result",
                "0-0, a loss for both, is no result that Backrank has, and was kept as the tag "
                "StatedResult");
    if (record_tag(&parsed->reading.record, "StatedResult") == NULL)
        parsed_set_tag(parsed, "StatedResult", "0-0", parsed->double_forfeit);
}

static void compare_with_ending(struct parsed_game *parsed)
{
    struct record *record = &parsed->reading.record;
    const enum result ending =
        parsed->ending != NULL ? result_from_pdn(record->game, parsed->ending) : RESULT_UNFINISHED;
    if (record->result == RESULT_UNFINISHED) {
        record->result = ending;
        parsed->result_place = parsed->ending_place;
    } else if (ending != RESULT_UNFINISHED && ending != record->result) {
        parsed_lose(parsed, LOSS_RESULT);
        parsed_warn(parsed, parsed->ending_place, "result",
                    "the moves end with %s, but the stated result, %s, counts", parsed->ending,
                    result_to_pdn(record->game, record->result));
    }
}

/* For a parsed game that has been played out. The stated result comes first, then the one after the
 * moves; a win on the board overrules both. Warns wherever two of them disagree. */
static void result_settle(struct parsed_game *parsed)
{
    struct record *record = &parsed->reading.record;
    compare_with_ending(parsed);
    if (parsed->double_forfeit.line != 0)
        keep_double_forfeit(parsed);
    if (parsed->reading.status != READING_LEGAL)
        return;
    const struct position *end = line_position(&parsed->reading.main_line);
    const enum result board = record->game->rules.outcome(end, NULL);
    if (board == RESULT_UNFINISHED) {
        compare_with_words(parsed);
        if (record->result == RESULT_UNFINISHED && parsed->resigned)
            record->result = result_win_for(side_other(end->turn));
        return;
    }
    if (record->result != RESULT_UNFINISHED && board != record->result) {
        parsed_lose(parsed, LOSS_RESULT);
        parsed_warn(parsed, parsed->result_place, "result",
                    "the result is given as %s, but %s has won on the board, which counts",
                    result_name(record->result), result_name(board));
    }
    record->result = board;
}

/* The whole game */

/* The token that the first error refused. */
static size_t refused_token(const struct parsed_game *parsed)
{
    const struct error *error = &parsed->errors[0].error;
    size_t index = 0;
    while (index < parsed->token_count && (parsed->tokens[index].place.line != error->line ||
                                           parsed->tokens[index].place.column != error->column))
        index++;
    return index;
}

/* Lines may be one game that was wrapped, and PDN may be one game a line. */
static void suggest_format(struct replay *replay, struct parsed_game *parsed, bool same_game)
{
    const struct reading *reading = &parsed->reading;
    struct resolver resolver = resolver_for(parsed, &replay->cache);
    const size_t refused = refused_token(parsed);
    if (reading->format == FORMAT_LINES && refused == 0 && same_game && !parsed->has_start &&
        legal_run(&resolver, replay->last_end, refused) > 0)
        parsed_suggest(parsed, FORMAT_PDN);
    else if (reading->format == FORMAT_PDN && parsed->errors[0].error.column == 1 &&
             reading->record.tag_count == 0 &&
             legal_run(&resolver, reading->record.start, refused) > 0)
        parsed_suggest(parsed, FORMAT_LINES);
}

/* Moves with no numbers below a position may be its solution. */
static void suggest_solution(struct replay *replay, struct parsed_game *parsed)
{
    struct resolver resolver = resolver_for(parsed, &replay->cache);
    if (parsed->moves[0] > 0 && legal_run(&resolver, replay->last_end, 0) == parsed->moves[0])
        parsed_warn(parsed, (struct place){parsed->reading.line, 1}, "layout",
                    "these moves were read as a game of their own, but fit the position above as "
                    "well; to play them from it, give --from pdn");
}

static void play_out(struct replay *replay, struct parsed_game *parsed)
{
    struct reading *reading = &parsed->reading;
    const bool same_game = reading->main_line.game == reading->record.game;
    sides_settle(parsed, &replay->cache);
    if (parsed_readable(parsed))
        order_moves(parsed, &replay->cache);
    if (parsed_readable(parsed))
        tree_build(parsed, &replay->cache);
    if (!parsed_readable(parsed))
        return;
    result_settle(parsed);
    if (reading->status == READING_ILLEGAL)
        suggest_format(replay, parsed, same_game);
    else if (replay->last_was_position && same_game && !parsed->has_start &&
             parsed_allows(parsed, REPAIR_HINTS))
        suggest_solution(replay, parsed);
    replay->last_was_position = parsed->bare_position;
    replay->last_end = *line_position(&reading->main_line);
    identify_other_game(parsed);
}

void replay_game(struct replay *replay, struct parsed_game *parsed)
{
    if (parsed_readable(parsed))
        play_out(replay, parsed);
    if (parsed->fits_pdn)
        parsed_suggest(parsed, FORMAT_PDN);
}
