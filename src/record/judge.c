#include "record/judge.h"

#include "record/identify.h"
#include "record/order.h"
#include "record/result.h"
#include "record/sides.h"
#include "record/tree_builder.h"

/* The token that the first error refused. */
static size_t refused_token(const struct draft *draft)
{
    const struct error *error = &draft->errors[0].error;
    size_t index = 0;
    while (index < draft->token_count && (draft->tokens[index].place.line != error->line ||
                                          draft->tokens[index].place.column != error->column))
        index++;
    return index;
}

/* Lines may be one game that was wrapped, and PDN may be one game a line. */
static void suggest_format(struct judge *judge, struct draft *draft, bool same_game)
{
    const struct reading *reading = &draft->reading;
    struct interpreter interpreter = interpreter_for(draft, &judge->cache);
    const size_t refused = refused_token(draft);
    if (reading->format == FORMAT_LINES && refused == 0 && same_game && !draft->has_start &&
        legal_run(&interpreter, judge->last_end, refused) > 0)
        draft_suggest(draft, FORMAT_PDN);
    else if (reading->format == FORMAT_PDN && draft->errors[0].error.column == 1 &&
             reading->record.tag_count == 0 &&
             legal_run(&interpreter, reading->record.start, refused) > 0)
        draft_suggest(draft, FORMAT_LINES);
}

/* Moves with no numbers below a position may be its solution. */
static void suggest_solution(struct judge *judge, struct draft *draft)
{
    struct interpreter interpreter = interpreter_for(draft, &judge->cache);
    if (draft->moves[0] > 0 && legal_run(&interpreter, judge->last_end, 0) == draft->moves[0])
        draft_warn(draft, (struct place){draft->reading.line, 1}, "layout",
                   "these moves were read as a game of their own, but fit the position above as "
                   "well; to play them from it, give --from pdn");
}

static void play_out(struct judge *judge, struct draft *draft)
{
    struct reading *reading = &draft->reading;
    const bool same_game = reading->main_line.game == reading->record.game;
    sides_settle(draft, &judge->cache);
    if (draft_readable(draft))
        order_moves(draft, &judge->cache);
    if (draft_readable(draft))
        tree_build(draft, &judge->cache);
    if (!draft_readable(draft))
        return;
    result_settle(draft);
    if (reading->status == READING_ILLEGAL)
        suggest_format(judge, draft, same_game);
    else if (judge->last_was_position && same_game && !draft->has_start && !draft_is_literal(draft))
        suggest_solution(judge, draft);
    judge->last_was_position = draft->bare_position;
    judge->last_end = *line_position(&reading->main_line);
    identify_other_game(draft);
}

void judge_draft(struct judge *judge, struct draft *draft)
{
    if (draft_readable(draft))
        play_out(judge, draft);
    if (draft->fits_pdn)
        draft_suggest(draft, FORMAT_PDN);
}
