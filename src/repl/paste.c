#include "repl/paste.h"

#include "record/typed.h"
#include "repl/display.h"
#include "repl/games.h"

bool paste_game(struct repl *repl, const char *text, struct error *error)
{
    const struct reader_options options = {.schema = &document_schema};
    struct typed_game typed;
    struct session session;
    repl->last_command = NULL;
    if (!typed_game(text, options, NULL, &typed, error))
        return false;
    if (!typed.record.root->next && record_has_usual_start(&typed.record)) {
        record_free(&typed.record);
        return error_set(error, "no-game", "That game has no moves. Paste all of it at once.");
    }
    if (!session_adopt(&session, typed.record) ||
        !repl_replace_game(repl, &session, (struct saved_ticket){0}, error))
        return false;
    if (typed.warning.code)
        display_warning(repl, &typed.warning);
    screen_caption(&repl->screen, STYLE_PLAIN,
                   "Took that as a game. Type `first` and then `next` to step through it.");
    return true;
}
