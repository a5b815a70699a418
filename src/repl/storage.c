#include "repl/storage.h"

#include "repl/display.h"

#include <assert.h>

void storage_warn(struct repl *repl, const struct error *warning)
{
    const bool unwritable = error_is(warning, "cannot-write") || error_is(warning, "no-cache");
    if (!unwritable || !repl->warned_of_disk)
        display_warning(repl, warning);
    repl->warned_of_disk = repl->warned_of_disk || unwritable;
}

void storage_open(struct repl *repl)
{
    assert(!repl_is_script(repl));
    struct error error;
    repl->screen.board_due = true; /* so that a warning stands below the first board */
    if (!saved_games_use_disk(repl->midend.saved, &error)) {
        error_append(&error, ". Games are not kept unless you `save` them.");
        storage_warn(repl, &error);
        repl->game_unsaved = true;
    }
    if (!midend_load_settings(&repl->midend, &error))
        display_warning(repl, &error);
}

void storage_save_settings(struct repl *repl)
{
    struct error error;
    const bool saved = midend_store_settings(&repl->midend, &error);
    if (!saved && !repl->settings_unsaved) {
        error_append(&error, ". Your settings last only until you leave.");
        storage_warn(repl, &error);
    }
    repl->settings_unsaved = !saved;
}

/* A game matters enough for a warning each time that it stops being saved. */
void storage_save_game(struct repl *repl, bool urgent)
{
    struct error error;
    const uint64_t changes = repl->midend.game.changes;
    const bool saved = midend_autosave(&repl->midend, urgent, &error);
    if (repl->midend.game.changes != changes)
        screen_caption(
            &repl->screen, STYLE_WARNING,
            "This game was also changed in another Backrank, and now has those changes.");
    if (!saved && !repl->game_unsaved) {
        error_append(&error, ". The game goes on, but is not being saved: try `save FILE`.");
        display_warning(repl, &error);
        repl->warned_of_disk = true;
    }
    repl->game_unsaved = !saved;
}

bool storage_may_leave(struct repl *repl)
{
    const struct session *game = &repl->midend.game;
    storage_save_game(repl, true);
    const bool game_at_risk =
        repl->game_unsaved &&
        (game->home.path ? session_has_unsaved_changes(game) : !session_is_blank(game));
    const int count = saved_games_at_risk(repl->midend.saved) + game_at_risk;
    if (count == 0)
        return true;
    screen_reply(&repl->screen, STYLE_WARNING,
                 "%d game%s could not be written to disk, and would be lost. `save FILE` keeps the "
                 "one on the board, and `games` lists the others.",
                 count, words_plural((uint64_t)count));
    return display_confirm_leaving(repl);
}

void storage_check_tables(struct repl *repl)
{
    for (struct error warning; endgames_take_warning(repl->midend.tables, &warning);)
        storage_warn(repl, &warning);
}
