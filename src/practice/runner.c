#include "practice/runner.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

PRINTF_LIKE(2, 0) static void note(char text[SENTENCE_SIZE], const char *format, va_list values)
{
    vsnprintf(text, SENTENCE_SIZE, format, values);
    text_scrub(text);
}

void runner_expected(struct runner *runner, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    note(runner->failure->expected.text, format, values);
    va_end(values);
}

void runner_found(struct runner *runner, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    note(runner->failure->found.text, format, values);
    va_end(values);
}

bool runner_comment(struct runner *runner, const char *format, ...)
{
    char text[SENTENCE_SIZE];
    va_list values;
    va_start(values, format);
    note(text, format, values);
    va_end(values);
    return runner_say(runner, text);
}

bool runner_say(struct runner *runner, const char *text)
{
    struct remark *remarks = array_reserve(runner->remarks, &runner->remark_capacity,
                                           runner->remark_count + 1, sizeof *remarks);
    if (remarks == NULL)
        return out_of_memory();
    runner->remarks = remarks;
    const struct remark remark = {runner->node, runner->remark_text.length};
    buffer_add(&runner->remark_text, text, strlen(text) + 1);
    if (runner->remark_text.failed)
        return out_of_memory();
    remarks[runner->remark_count++] = remark;
    return true;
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

bool runner_finish(struct runner *runner)
{
    const size_t count = runner->remark_count;
    struct buffer comment = {0};
    bool stored = true;
    if (count > 0)
        qsort(runner->remarks, count, sizeof *runner->remarks, compare_remarks);
    for (size_t i = 0; i < count && stored; i++) {
        struct node *node = runner->remarks[i].node;
        const char *text = runner->remark_text.bytes + runner->remarks[i].start;
        buffer_add(&comment, text, strlen(text));
        if (i + 1 < count && runner->remarks[i + 1].node == node) {
            buffer_add(&comment, " ", 1);
            continue;
        }
        stored = comment.failed ? out_of_memory() : record_add_text(&node->comment, comment.bytes);
        buffer_cut(&comment, 0);
    }
    buffer_free(&comment);
    buffer_free(&runner->remark_text);
    free(runner->remarks);
    line_free(&runner->line);
    return stored;
}

bool runner_read_move(struct runner *runner, const struct yaml_value *value, struct move *move)
{
    struct error refusal;
    if (!yaml_expect(value, YAML_TEXT, "move", runner->error))
        return false;
    if (line_read_move(&runner->line, value->text, strlen(value->text), move, &refusal))
        return true;
    runner_expected(runner, "%s is legal", value->text);
    runner_found(runner, "%s: %s", refusal.code, refusal.message);
    return yaml_refuse(runner->error, value, refusal.code, "%s is refused", value->text);
}

bool runner_expect_live(struct runner *runner, const struct yaml_value *value)
{
    if (line_ending(&runner->line) == ENDING_NONE)
        return true;
    runner_expected(runner, "a move");
    line_describe_ending(&runner->line, runner->failure->found.text, SENTENCE_SIZE);
    return yaml_refuse(runner->error, value, "game-over", "the game is over");
}
