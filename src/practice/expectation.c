/* Each expectation notes what it expected and what it found in the same form, and holds where the
 * two texts are equal. So a report can never disagree with the verdict. */
#include "base/words.h"
#include "core/notation.h"
#include "practice/runner.h"

#include <string.h>
#include <strings.h>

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
    runner_expected(runner, "%s", side_name(side));
    runner_found(runner, "%s", side_name(line_position(&runner->line)->turn));
    return true;
}

static bool observe_result(struct runner *runner, const struct yaml_value *value)
{
    enum result result;
    if (!result_parse(value->text, &result))
        return yaml_refuse(runner->error, value, "bad-value",
                           "`result` must be white, black, draw or unfinished");
    runner_expected(runner, "%s", result_name(result));
    runner_found(runner, "%s", result_name(line_result(&runner->line)));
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
    runner_expected(runner, "%s", position_name(game, &position).text);
    runner_found(runner, "%s", position_name(game, line_position(&runner->line)).text);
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
    runner_expected(runner, "%d white and %d black", wanted[SIDE_WHITE], wanted[SIDE_BLACK]);
    runner_found(runner, "%d white and %d black", found[SIDE_WHITE], found[SIDE_BLACK]);
    return true;
}

static bool read_moves(struct runner *runner, const struct yaml_value *value,
                       struct move_list *list)
{
    list->count = 0;
    for (size_t i = 0; i < yaml_length(value); i++) {
        struct move move;
        if (!runner_read_move(runner, yaml_item(value, i), &move))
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
    if (!runner_expect_live(runner, value) || !read_moves(runner, value, &listed))
        return false;
    if (listed.count == 0)
        return yaml_refuse(runner->error, value, "bad-value", "`best` must list a move");
    const struct search_line best =
        analyst_best_line(runner->analyst, &runner->line, LEVEL_EXPERT, NULL);
    runner_found(runner, "%s", move_name(game, best.moves[0]).text);
    if (move_list_find(&listed, best.moves[0]) >= 0) {
        runner_expected(runner, "%s", move_name(game, best.moves[0]).text);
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
            runner_expected(runner, "%s", value_name(wanted));
            runner_found(runner, "%s", value_name(solve(runner).value));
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
    runner_expected(runner, "%d", plies);
    if (solution.plies == PLIES_UNKNOWN)
        runner_found(runner, "no proven length (value: %s)", value_name(solution.value));
    else
        runner_found(runner, "%d", solution.plies);
    return true;
}

/* In the same order. */
static const char *const keys[] = {"turn", "result", "position", "pieces", "legal",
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
                           keys[index]);
    const bool noted = runner_comment(runner, "[%s: %s]", keys[index], failure->found.text);
    *failure = (struct failure){.error = failure->error};
    return noted;
}

bool runner_expect(struct runner *runner, const struct yaml_value *map)
{
    if (yaml_is_null(map) || (map->kind == YAML_MAP && map->count == 0))
        return yaml_refuse(runner->error, map, "bad-value", "an empty `expect` checks nothing");
    if (!yaml_check_keys(map, "expect", keys, runner->error))
        return false;
    for (size_t i = 0; i < COUNT_OF(observations); i++) {
        const struct yaml_value *value = yaml_find(map, keys[i]);
        if (value && !check(runner, i, value))
            return false;
    }
    return true;
}
