#include "practice/scenario.h"

#include "base/words.h"
#include "core/notation.h"
#include "practice/runner.h"
#include "record/writer.h"

#include <string.h>
#include <strings.h>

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
    if (!next && runner->node->next &&
        !runner_comment(runner, "[later, in a variation: %s]",
                        move_name(runner->line.game, move).text))
        return false;
    if (!next)
        next = add_move(runner, move);
    if (!next || !line_play(&runner->line, move))
        return yaml_place(runner->error, place);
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
        if (!runner_read_move(runner, item, &move) || !advance(runner, move, item))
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
                          : !error_is(&refusal, "bad-notation")))
        return runner_comment(runner, "[illegal: %s. %s]", written->text, refusal.message);
    runner_expected(runner, "%s", reason ? reason->text : "a well-formed move that is refused");
    if (legal)
        runner_found(runner, "a legal move");
    else
        runner_found(runner, "%s: %s", refusal.code, refusal.message);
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
        runner_expected(runner, "%d or more plies played", plies);
        runner_found(runner, "%d", runner->line.plies);
        return yaml_refuse(runner->error, value, "not-as-expected", "there is too little to undo");
    }
    if (!runner_comment(runner, "[undo: %d]", plies))
        return false;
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
    return runner_expect_live(runner, value) &&
           advance(runner, analyst_best_line(runner->analyst, &runner->line, level, NULL).moves[0],
                   value);
}

static bool run_say(struct runner *runner, const struct yaml_value *value)
{
    return yaml_expect(value, YAML_TEXT, "say", runner->error) && runner_say(runner, value->text);
}

/* In the same order. */
static const char *const step_names[] = {"play",     "illegal", "expect", "undo",
                                         "computer", "say",     NULL};
static step *const steps[] = {run_play, run_illegal,  runner_expect,
                              run_undo, run_computer, run_say};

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
    const bool passed =
        line_copy(&runner.line, &reading->main_line) && run_steps(&runner, reading->document);
    return runner_finish(&runner) && passed;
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
