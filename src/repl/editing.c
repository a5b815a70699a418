#include "repl/editing.h"

#include "repl/display.h"
#include "view/annotated.h"

bool editing_begin(const struct call *call)
{
    struct midend *midend = call->midend;
    if (call->board != &midend->game)
        return error_set(call->error, "usage", "`%s` is for games. `resume` returns to yours.",
                         call->command->name);
    if (midend_is_choosing(midend) && !repl_is_script(call->repl))
        return error_set(call->error, "usage", "First choose a game, by its number or its name.");
    midend->has_game = true;
    return session_keep_review(call->board, true, call->error);
}

bool editing_show_all(const struct call *call)
{
    if (!session_keep_review(call->board, true, call->error))
        return false;
    const struct surface page = display_open_page(call->repl, MESSAGE_REPLY);
    annotated_print(page.out, page.colour,
                    page.prose_columns > 0 ? page.prose_columns : page.columns,
                    &call->board->record, call->board->cursor);
    return true;
}
