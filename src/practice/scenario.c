#include "practice/scenario.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "core/notation.h"
#include "record/write/writer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A sentence for a move's comment. */
struct remark {
    struct node *node;
    size_t start; /* in the runner's `remark_text` */
};

/* A scenario as it runs. */
struct runner {
    struct analyst *analyst;
    struct line line;
    struct node *node; /* the line's last move in the record */
    int depth;         /* in variations, of that move */
    struct failure *failure;
    struct error *error; /* the failure's */
    bool checked;        /* whether any step so far could have failed */

    /* Kept until the end, since a comment that grew step by step would be measured each time. */
    struct remark *remarks;
    size_t remark_count, remark_capacity;
    struct buffer remark_text; /* each ends with a NUL */
};

/* Notes and comments */

PRINTF_LIKE(2, 0) static void note(char text[SENTENCE_SIZE], const char *format, va_list values)
{
    vsnprintf(text, SENTENCE_SIZE, format, values);
    text_scrub(text);
}

/* These two replace anything that was noted before. */
PRINTF_LIKE(2, 3) static void note_expected(struct runner *runner, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    note(runner->failure->expected.text, format, values);
    va_end(values);
}

PRINTF_LIKE(2, 3) static void note_found(struct runner *runner, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    note(runner->failure->found.text, format, values);
    va_end(values);
}

/* Adds any text to the comment on the last move. */
static void add_remark(struct runner *runner, const char *text)
{
    runner->remarks = array_reserve(runner->remarks, &runner->remark_capacity,
                                    runner->remark_count + 1, sizeof *runner->remarks);
    runner->remarks[runner->remark_count++] =
        (struct remark){runner->node, runner->remark_text.length};
    buffer_add(&runner->remark_text, text, strlen(text) + 1);
}

PRINTF_LIKE(2, 3) static void add_comment(struct runner *runner, const char *format, ...)
{
    char text[SENTENCE_SIZE];
    va_list values;
    va_start(values, format);
    note(text, format, values);
    va_end(values);
    add_remark(runner, text);
}

/* Brings each move's remarks together, in the order in which they were made. */
static int compare_remarks(const void *first, const void *second)
{
    const struct remark *a = first;
    const struct remark *b = second;
    if (a->node != b->node)
        return (uintptr_t)a->node < (uintptr_t)b->node ? -1 : 1;
    return a->start < b->start ? -1 : a->start > b->start;
}

/* Puts the comments into the record, and frees the runner's memory. */
static void finish(struct runner *runner)
{
    const size_t count = runner->remark_count;
    struct buffer comment = {0};
    if (count > 0)
        qsort(runner->remarks, count, sizeof *runner->remarks, compare_remarks);
    for (size_t i = 0; i < count; i++) {
        struct node *node = runner->remarks[i].node;
        const char *text = runner->remark_text.bytes + runner->remarks[i].start;
        buffer_add(&comment, text, strlen(text));
        if (i + 1 < count && runner->remarks[i + 1].node == node) {
            buffer_add(&comment, " ", 1);
            continue;
        }
        record_add_text(&node->comment, comment.bytes);
        buffer_cut(&comment, 0);
    }
    buffer_free(&comment);
    buffer_free(&runner->remark_text);
    free(runner->remarks);
    line_free(&runner->line);
}

/* Reads a value that must be a legal move now. */
static bool read_legal_move(struct runner *runner, const struct yaml_value *value,
                            struct move *move)
{
    struct error refusal;
    if (!yaml_expect(value, YAML_TEXT, "move", runner->error))
        return false;
    if (line_read_move(&runner->line, value->text, strlen(value->text), move, &refusal))
        return true;
    note_expected(runner, "%s is legal", value->text);
    note_found(runner, "%s: %s", refusal.code, refusal.message);
    return yaml_refuse(runner->error, value, refusal.code, "%s is refused", value->text);
}

/* Refuses a game that is over, at this value's place. */
static bool expect_live(struct runner *runner, const struct yaml_value *value)
{
    if (line_ending(&runner->line) == ENDING_NONE)
        return true;
    note_expected(runner, "a move");
    line_describe_ending(&runner->line, runner->failure->found.text, SENTENCE_SIZE);
    return yaml_refuse(runner->error, value, "game-over", "the game is over");
}

/* The step `expect`. Each expectation notes what it expected and what it found in the same form,
 * and holds where the two texts are equal. So a report can never disagree with the verdict. */

/* Each reads its value and notes the two texts, or fails where the value is malformed. */
typedef bool observation(struct runner *runner, const struct yaml_value *value);

static bool read_side(struct runner *runner, const struct yaml_value *value, enum side *side)
{
    return game_parse_side(runner->line.game, value->text, side) ||
           yaml_refuse(runner->error, value, "bad-value", "a side is white or black");
}

static bool observe_turn(struct runner *runner, const struct yaml_value *value)
{
    enum side side;
    if (!read_side(runner, value, &side))
        return false;
    note_expected(runner, "%s", side_name(side));
    note_found(runner, "%s", side_name(line_position(&runner->line)->turn));
    return true;
}

static bool observe_result(struct runner *runner, const struct yaml_value *value)
{
    enum result result;
    if (!result_parse(value->text, &result))
        return yaml_refuse(runner->error, value, "bad-value",
                           "`result` must be white, black, draw or unfinished");
    note_expected(runner, "%s", result_name(result));
    note_found(runner, "%s", result_name(line_result(&runner->line)));
    return true;
}

static bool observe_position(struct runner *runner, const struct yaml_value *value)
{
    const struct game *game = runner->line.game;
    struct position position;
    if (!yaml_expect(value, YAML_TEXT, "position", runner->error))
        return false;
    if (!game->notation.read_position(value->text, &position, runner->error))
        return yaml_place(runner->error, value);
    note_expected(runner, "%s", position_name(game, &position).text);
    note_found(runner, "%s", position_name(game, line_position(&runner->line)).text);
    return true;
}

static bool observe_pieces(struct runner *runner, const struct yaml_value *value)
{
    if (value->kind != YAML_MAP || value->count == 0)
        return yaml_refuse(runner->error, value, "bad-value",
                           "`pieces` must count a side or both, as {white: 2, black: 1}");
    const struct position *position = line_position(&runner->line);
    const int found[SIDES] = {bits_count(position->pieces[SIDE_WHITE]),
                              bits_count(position->pieces[SIDE_BLACK])};
    int wanted[SIDES] = {found[SIDE_WHITE], found[SIDE_BLACK]};
    bool counted[SIDES] = {false, false};
    for (size_t i = 0; i < value->count; i++) {
        enum side side;
        if (!read_side(runner, value->keys[i], &side) ||
            !yaml_integer(value->items[i], "pieces", 0, BOARD_SQUARES, &wanted[side],
                          runner->error))
            return false;
        if (counted[side])
            return yaml_refuse(runner->error, value->keys[i], "duplicate-key",
                               "%s is counted twice", side_title(side));
        counted[side] = true;
    }
    note_expected(runner, "%d white and %d black", wanted[SIDE_WHITE], wanted[SIDE_BLACK]);
    note_found(runner, "%d white and %d black", found[SIDE_WHITE], found[SIDE_BLACK]);
    return true;
}

static bool read_moves(struct runner *runner, const struct yaml_value *value,
                       struct move_list *list)
{
    list->count = 0;
    for (size_t i = 0; i < yaml_length(value); i++) {
        struct move move;
        if (!read_legal_move(runner, yaml_item(value, i), &move))
            return false;
        if (move_list_find(list, move) >= 0)
            return yaml_refuse(runner->error, yaml_item(value, i), "bad-value",
                               "%s is listed twice", move_name(runner->line.game, move).text);
        list->moves[list->count++] = move;
    }
    return true;
}

/* The count comes first, so that lists too long to show still differ. */
static void write_set(const struct game *game, struct move_list *list, struct sentence *text)
{
    moves_sort(game, list);
    *text = (struct sentence){0};
    sentence_add(text, "%d move%s%s", list->count, words_plural((uint64_t)list->count),
                 list->count > 0 ? ", " : "");
    sentence_add_line(text, game, list->moves, list->count);
}

static bool observe_legal(struct runner *runner, const struct yaml_value *value)
{
    const struct game *game = runner->line.game;
    struct move_list listed;
    struct move_list legal = {0};
    if (!read_moves(runner, value, &listed))
        return false;
    if (line_ending(&runner->line) == ENDING_NONE)
        game->rules.generate(line_position(&runner->line), &legal);
    write_set(game, &listed, &runner->failure->expected);
    write_set(game, &legal, &runner->failure->found);
    return true;
}

static bool observe_best(struct runner *runner, const struct yaml_value *value)
{
    const struct game *game = runner->line.game;
    struct move_list listed;
    if (!expect_live(runner, value) || !read_moves(runner, value, &listed))
        return false;
    if (listed.count == 0)
        return yaml_refuse(runner->error, value, "bad-value", "`best` must list a move");
    const struct search_line best =
        analyst_best_line(runner->analyst, &runner->line, LEVEL_EXPERT, NULL);
    note_found(runner, "%s", move_name(game, best.moves[0]).text);
    if (move_list_find(&listed, best.moves[0]) >= 0) {
        note_expected(runner, "%s", move_name(game, best.moves[0]).text);
    } else {
        sentence_add_choices(&runner->failure->expected, game, &listed);
        sentence_add_line(&runner->failure->play, game, best.moves, best.length);
    }
    return true;
}

static struct solution solve(struct runner *runner)
{
    struct solution solution;
    analyst_solve(runner->analyst, line_position(&runner->line), &solution);
    sentence_add_line(&runner->failure->play, runner->line.game, solution.line.moves,
                      solution.line.length);
    return solution;
}

static bool observe_value(struct runner *runner, const struct yaml_value *value)
{
    for (enum value wanted = VALUE_LOSS; wanted <= VALUE_WIN; wanted++) {
        if (strcasecmp(value->text, value_name(wanted)) == 0) {
            note_expected(runner, "%s", value_name(wanted));
            note_found(runner, "%s", value_name(solve(runner).value));
            return true;
        }
    }
    return yaml_refuse(runner->error, value, "bad-value", "`value` must be win, loss or draw");
}

static bool observe_plies(struct runner *runner, const struct yaml_value *value)
{
    int plies;
    if (!yaml_integer(value, "plies", 0, RECORD_MAX_PLIES, &plies, runner->error))
        return false;
    const struct solution solution = solve(runner);
    note_expected(runner, "%d", plies);
    if (solution.plies == PLIES_UNKNOWN)
        note_found(runner, "no proven length (value: %s)", value_name(solution.value));
    else
        note_found(runner, "%d", solution.plies);
    return true;
}

/* In the same order. */
static const char *const expectation_keys[] = {"turn", "result", "position", "pieces", "legal",
                                               "best", "value",  "plies",    NULL};
static observation *const observations[] = {observe_turn,   observe_result, observe_position,
                                            observe_pieces, observe_legal,  observe_best,
                                            observe_value,  observe_plies};

static bool check(struct runner *runner, size_t index, const struct yaml_value *value)
{
    struct failure *failure = runner->failure;
    if (!observations[index](runner, value))
        return false;
    if (strcmp(failure->expected.text, failure->found.text) != 0)
        return yaml_refuse(runner->error, value, "not-as-expected", "`%s` is not as expected",
                           expectation_keys[index]);
    add_comment(runner, "[%s: %s]", expectation_keys[index], failure->found.text);
    *failure = (struct failure){.error = failure->error};
    return true;
}

static bool run_expect(struct runner *runner, const struct yaml_value *map)
{
    if (yaml_is_null(map) || (map->kind == YAML_MAP && map->count == 0))
        return yaml_refuse(runner->error, map, "bad-value", "an empty `expect` checks nothing");
    if (!yaml_check_keys(map, "expect", expectation_keys, runner->error))
        return false;
    for (size_t i = 0; i < COUNT_OF(observations); i++) {
        const struct yaml_value *value = yaml_find(map, expectation_keys[i]);
        if (value && !check(runner, i, value))
            return false;
    }
    return true;
}

/* The other steps */

typedef bool step(struct runner *runner, const struct yaml_value *value);

/* `node_add`, without its walk back to the root to learn the depth. */
static struct node *add_move(struct runner *runner, struct move move)
{
    struct node *last = runner->node->next;
    if (last == NULL || runner->depth >= RECORD_MAX_DEPTH)
        return node_add(runner->node, move, runner->error);
    while (last->alternative != NULL)
        last = last->alternative;
    return node_add_beside(last, move);
}

static bool advance(struct runner *runner, struct move move, const struct yaml_value *place)
{
    struct node *next = node_find(runner->node, move);
    if (!next && runner->node->next)
        add_comment(runner, "[later, in a variation: %s]", move_name(runner->line.game, move).text);
    if (!next)
        next = add_move(runner, move);
    if (!next)
        return yaml_place(runner->error, place);
    line_play(&runner->line, move);
    runner->depth += next != runner->node->next;
    runner->node = next;
    return true;
}

static bool expect_moves(struct runner *runner, const struct yaml_value *value, const char *what)
{
    return (!yaml_is_null(value) && yaml_length(value) > 0) ||
           yaml_refuse(runner->error, value, "bad-value", "`%s` needs a move", what);
}

static bool run_play(struct runner *runner, const struct yaml_value *value)
{
    if (!expect_moves(runner, value, "play"))
        return false;
    for (size_t i = 0; i < yaml_length(value); i++) {
        const struct yaml_value *item = yaml_item(value, i);
        struct move move;
        if (!read_legal_move(runner, item, &move) || !advance(runner, move, item))
            return false;
    }
    return true;
}

static bool check_reason(struct runner *runner, const struct yaml_value *reason)
{
    static const char *const reasons[] = {
        "bad-notation",    "game-over",        "no-piece",    "not-your-piece", "ambiguous",
        "jump-unfinished", "capture-required", "unreachable", "occupied",       NULL};
    for (const char *const *known = reasons; *known; known++) {
        if (strcasecmp(reason->text, *known) == 0)
            return true;
    }
    const char *nearest = nearest_of(reason->text, reasons);
    yaml_refuse(runner->error, reason, "bad-value", "`%s` is no reason for refusing a move",
                reason->text);
    if (nearest)
        error_append(runner->error, "; did you mean `%s`?", nearest);
    return false;
}

/* `reason` may be NULL, for any but bad notation: a slip of the pen must not pass as illegal. */
static bool check_refusal(struct runner *runner, const struct yaml_value *written,
                          const struct yaml_value *reason)
{
    struct move move;
    struct error refusal;
    const bool legal =
        line_read_move(&runner->line, written->text, strlen(written->text), &move, &refusal);
    if (!legal && (reason ? strcasecmp(reason->text, refusal.code) == 0
                          : !error_is(&refusal, "bad-notation"))) {
        add_comment(runner, "[illegal: %s. %s]", written->text, refusal.message);
        return true;
    }
    note_expected(runner, "%s", reason ? reason->text : "a well-formed move that is refused");
    if (legal)
        note_found(runner, "a legal move");
    else
        note_found(runner, "%s: %s", refusal.code, refusal.message);
    return yaml_refuse(runner->error, written, "not-as-expected", "%s is %s", written->text,
                       legal ? "not refused" : "refused for another reason");
}

static bool run_one_illegal(struct runner *runner, const struct yaml_value *value)
{
    static const char *const keys[] = {"move", "reason", NULL};
    const bool has_keys = value->kind == YAML_MAP;
    const struct yaml_value *move = has_keys ? yaml_find(value, "move") : value;
    const struct yaml_value *reason = yaml_find(value, "reason");
    if (has_keys && !yaml_check_keys(value, "illegal", keys, runner->error))
        return false;
    if (yaml_is_null(move))
        return yaml_refuse(runner->error, value, "bad-value", "`illegal` needs a move");
    return yaml_expect(move, YAML_TEXT, "move", runner->error) &&
           (!reason || check_reason(runner, reason)) && check_refusal(runner, move, reason);
}

static bool run_illegal(struct runner *runner, const struct yaml_value *value)
{
    bool good = expect_moves(runner, value, "illegal");
    for (size_t i = 0; good && i < yaml_length(value); i++)
        good = run_one_illegal(runner, yaml_item(value, i));
    return good;
}

static bool run_undo(struct runner *runner, const struct yaml_value *value)
{
    int plies;
    if (!yaml_integer(value, "undo", 1, RECORD_MAX_PLIES, &plies, runner->error))
        return false;
    if (plies > runner->line.plies) {
        note_expected(runner, "%d or more plies played", plies);
        note_found(runner, "%d", runner->line.plies);
        return yaml_refuse(runner->error, value, "not-as-expected", "there is too little to undo");
    }
    add_comment(runner, "[undo: %d]", plies);
    line_rewind(&runner->line, runner->line.plies - plies);
    for (; runner->node->ply > runner->line.plies; runner->node = runner->node->parent)
        runner->depth -= runner->node != runner->node->parent->next;
    return true;
}

static bool run_computer(struct runner *runner, const struct yaml_value *value)
{
    enum level level;
    if (!level_parse(value->text, &level))
        return yaml_refuse(runner->error, value, "bad-value", "`computer` must be " LEVEL_CHOICES);
    return expect_live(runner, value) &&
           advance(runner, analyst_best_line(runner->analyst, &runner->line, level, NULL).moves[0],
                   value);
}

static bool run_say(struct runner *runner, const struct yaml_value *value)
{
    if (!yaml_expect(value, YAML_TEXT, "say", runner->error))
        return false;
    add_remark(runner, value->text);
    return true;
}

/* In the same order. */
static const char *const step_names[] = {"play",     "illegal", "expect", "undo",
                                         "computer", "say",     NULL};
static step *const steps[] = {run_play, run_illegal, run_expect, run_undo, run_computer, run_say};

static bool run_step(struct runner *runner, const struct yaml_value *map)
{
    if (map->kind != YAML_MAP || map->count != 1)
        return yaml_refuse(runner->error, map, "bad-value",
                           "a step is one of play, illegal, expect, undo, computer and say, with "
                           "its value: `- play: %s`",
                           runner->line.game->notation.move_example);
    if (!yaml_check_key(map, 0, step_names, runner->error))
        return false;
    size_t kind = 0;
    while (!yaml_find(map, step_names[kind]))
        kind++;
    runner->checked |= steps[kind] != run_say;
    return steps[kind](runner, map->items[0]);
}

static bool run_steps(struct runner *runner, const struct yaml_value *document)
{
    const struct yaml_value *list = yaml_find(document, "steps");
    if (yaml_is_null(yaml_find(document, "name")))
        return yaml_refuse(runner->error, document, "missing-key", "a scenario needs a `name`");
    if (!yaml_expect(list, YAML_LIST, "steps", runner->error))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        if (run_step(runner, list->items[i]))
            continue;
        const struct error cause = *runner->error;
        error_set(runner->error, cause.code, "step %zu: %s", i + 1, cause.message);
        runner->error->line = cause.line;
        runner->error->column = cause.column;
        runner->failure->has_position = true;
        runner->failure->position = *line_position(&runner->line);
        return false;
    }
    return runner->checked ||
           yaml_refuse(runner->error, list, "bad-value", "the scenario checks nothing");
}

bool scenario_run(struct analyst *analyst, struct reading *reading, struct failure *failure)
{
    *failure = (struct failure){0};
    struct runner runner = {.analyst = analyst,
                            .node = node_last(reading->record.root),
                            .failure = failure,
                            .error = &failure->error};
    line_copy(&runner.line, &reading->main_line);
    const bool passed = run_steps(&runner, reading->document);
    finish(&runner);
    return passed;
}

void scenario_write(FILE *stream, const char *name, const struct line *line)
{
    const struct game *game = line->game;
    fprintf(stream, "format: %d\ngame: %s\n", RECORD_FORMAT, game->name);
    yaml_write_field(stream, "name", name);
    board_write(stream, &line->steps[0].position);
    fputs("steps:\n", stream);
    for (int ply = 1; ply <= line->plies; ply++)
        fprintf(stream, "  - play: %s\n", move_name(game, line->steps[ply].move).text);
    fprintf(stream, "  - expect:\n      position: \"%s\"\n      result: %s\n",
            position_name(game, line_position(line)).text, result_name(line_result(line)));
}
