#include "record/tree_builder.h"

#include "base/memory.h"
#include "core/notation.h"
#include "record/lexeme.h"
#include "record/numbering.h"

struct tree_builder {
    struct draft *draft;
    struct interpreter interpreter;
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

static void add_note(struct buffer *note, const struct draft *draft, const struct token *token)
{
    if (note->length > 0)
        buffer_add(note, " ", 1);
    buffer_add(note, draft_text(draft, token), token->length);
}

/* Whether only comments stand between this token and a move. */
static bool leads_to_move(const struct draft *draft, size_t index)
{
    while (index < draft->token_count && draft->tokens[index].kind == TOKEN_COMMENT)
        index++;
    return index < draft->token_count && draft->tokens[index].kind == TOKEN_MOVE;
}

static void note(const struct tree_builder *builder, struct branch *branch,
                 const struct token *token)
{
    if (token->kind == TOKEN_KEYS && branch->keys.length > 0)
        draft_lose(builder->draft, LOSS_KEY); /* of a later part of a split jump */
    else if (token->kind == TOKEN_KEYS)
        add_note(&branch->keys, builder->draft, token);
    else if (token->kind == TOKEN_PREFACE || branch->prefacing)
        add_note(&branch->preface, builder->draft, token);
    else if (token->kind == TOKEN_MARK && branch->has_moves)
        add_note(&branch->mark, builder->draft, token);
    else
        add_note(&branch->comment, builder->draft, token);
}

/* Hands a note's memory over to a field that has none. */
static void store(char **field, struct buffer *note)
{
    if (note->bytes != NULL) {
        *field = note->bytes;
        *note = (struct buffer){0};
    }
}

static void store_notes(struct branch *branch)
{
    store(&branch->last->mark, &branch->mark);
    store(&branch->last->comment, &branch->comment);
    store(&branch->last->other_keys, &branch->keys);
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
    if (builder->draft->options.strict)
        return line_read_move(builder->line, draft_text(builder->draft, token), token->length,
                              &move, error);
    char ended[ERROR_MESSAGE_SIZE / 2];
    line_describe_ending(builder->line, ended, sizeof ended);
    draft_warn(builder->draft, token->place, "past-draw",
               "play goes on after ply %d, where the game was over (%s)", builder->line->plies,
               ended);
    builder->past_draw = true;
    return true;
}

static void warn_of_repairs(struct tree_builder *builder, const struct token *token,
                            const struct interpretation *found)
{
    struct draft *draft = builder->draft;
    if (found->last != builder->index)
        draft_warn(draft, token->place, "split-jump",
                   "a jump that is split over several moves was joined as %s",
                   move_name(builder->line->game, found->move).text);
    else if (found->wrong_separator && !draft_warned(draft, "separator"))
        draft_warn(draft, token->place, "separator", "%.*s is %s, and was read as %s",
                   (int)token->length, draft_text(draft, token),
                   found->move.captures > 0 ? "a capture" : "no capture",
                   move_name(builder->line->game, found->move).text);
}

static bool is_mangled(const struct draft *draft, const struct token *token)
{
    char text[FAULT_MOVE_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)token->length, draft_text(draft, token));
    return begins_mangled_move(text);
}

static void refuse(struct tree_builder *builder, const struct token *token, struct error *error)
{
    if (error_is(error, "ambiguous") && !builder->draft->options.strict)
        error_append(error, " No later move settles it.");
    else if (error_is(error, "bad-notation") && !draft_is_literal(builder->draft) &&
             is_mangled(builder->draft, token))
        error_append(error,
                     " Did a spreadsheet take the move for a date? Format its column as text.");
    else if (builder->interpreter.turned && !error_is(error, "bad-notation"))
        error_append(error, " Is this another kind of draughts? Russian and Brazilian games are "
                            "written like this one.");
    draft_refuse(builder->draft, token, builder->line->plies + 1, error);
}

static bool add_node(struct branch *branch, struct move move, struct error *error)
{
    const bool beside = !branch->has_moves && branch->replaced != NULL;
    struct node *node =
        beside ? node_add_beside(branch->replaced, move) : node_add(branch->last, move, error);
    if (node == NULL)
        return false;
    store_notes(branch);
    store(&node->preface, &branch->preface);
    branch->last = branch->youngest = node;
    return true;
}

static void play_move(struct tree_builder *builder, struct branch *branch,
                      const struct token *token)
{
    struct interpretation found;
    struct error error;
    if (token->number != NO_NUMBER && !draft_is_literal(builder->draft)) {
        numbering_check(&branch->numbering, builder->draft, token, builder->line->plies);
        if (!draft_readable(builder->draft))
            return;
    }
    if (!allow_after_draw(builder, token, &error) ||
        !interpret(&builder->interpreter, line_position(builder->line), builder->index, &found,
                   &error)) {
        refuse(builder, token, &error);
        branch->stopped = true;
        return;
    }
    warn_of_repairs(builder, token, &found);
    if (builder->builds_tree && !add_node(branch, found.move, &error))
        draft_fail_at(builder->draft, token->place, &error);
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
        draft_error(builder->draft, open->place, "bad-variation",
                    "a variation must follow the move that it replaces");
        return;
    }
    const struct node *last = branch->last;
    while (branch->youngest->alternative != NULL)
        branch->youngest = branch->youngest->alternative;
    builder->index++;
    line_rewind(builder->line, last->ply - 1);
    play_branch(builder, last->parent, branch->youngest, branch->numbering);
    branch->prefacing =
        !draft_is_literal(builder->draft) && leads_to_move(builder->draft, builder->index + 1);
    line_rewind(builder->line, last->ply - 1);
    line_play(builder->line, last->move);
}

/* Plays up to the token that closes the branch, or the end. */
static void play_branch(struct tree_builder *builder, struct node *last, struct node *replaced,
                        struct numbering numbering)
{
    struct draft *draft = builder->draft;
    struct branch branch = {.last = last,
                            .replaced = replaced,
                            .youngest = last,
                            .prefacing = replaced != NULL,
                            .numbering = numbering};
    for (int skipped = 0; builder->index < draft->token_count && draft_readable(draft);
         builder->index++) {
        const struct token *token = &draft->tokens[builder->index];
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

void tree_build(struct draft *draft, struct move_cache *cache)
{
    struct reading *reading = &draft->reading;
    struct tree_builder builder = {
        .draft = draft, .interpreter = interpreter_for(draft, cache), .line = &reading->main_line};
    /* Notes and variations hang on the tree, and it is the tree that has a limit of plies. */
    builder.builds_tree = !draft->options.main_line_only || draft->token_count != draft->moves[0] ||
                          draft->token_count > RECORD_MAX_PLIES;
    line_begin(builder.line, reading->record.game, &reading->record.start);
    if (builder.interpreter.turned)
        draft_warn(draft, draft->tokens[next_move_token(draft, 0)].place, "turned",
                   "the first move is from the bottom, so the board was read turned round%s",
                   draft->colours_swapped ? ", and what the file calls White is Black" : "");
    const bool usual = record_has_usual_start(&reading->record);
    const size_t first = next_move_token(draft, 0);
    if (!usual && first < draft->token_count && draft->tokens[first].number > 1 &&
        draft->tokens[first].number <= RECORD_MAX_NUMBER && !draft_is_literal(draft))
        reading->record.first_number = draft->tokens[first].number;
    play_branch(&builder, reading->record.root, NULL, numbering_begin(!usual));
}
