/* Taking up a game from a file: `repl_load` and `repl_replay`. */
#include "repl/display.h"
#include "repl/games.h"
#include "repl/narration.h"

static void warn_of_file(struct repl *repl, const char *path, struct error warning, size_t more)
{
    error_name_file(&warning, path);
    if (more > 0)
        error_append(&warning, " (and %zu more, which backrank check lists)", more);
    display_warning(repl, &warning);
}

static void report(struct repl *repl, const struct game_source *source, const struct loaded *loaded)
{
    const struct session *game = &repl->midend.game;
    for (size_t i = 1; i <= loaded->warning_count && i <= LOADED_WARNINGS; i++)
        warn_of_file(repl, source->path, loaded->warnings[i - 1],
                     i == LOADED_WARNINGS ? loaded->warning_count - i : 0);
    const char *event = record_tag(&game->record, "Event");
    struct sentence which = {""};
    if (!loaded->alone)
        sentence_add(&which, "game %zu of ", source->number);
    screen_caption(&repl->screen, STYLE_PLAIN, "Loaded %s%s%s%.80s.", which.text, source->path,
                   event ? ": " : "", event ? event : "");
    if (!loaded->alone && source->number == 1 && !repl_is_script(repl))
        screen_caption(&repl->screen, STYLE_FAINT,
                       "The file holds more games: `load FILE N` takes up the Nth.");
    if (loaded->failed.code)
        warn_of_file(repl, source->path, loaded->failed, 0);
}

/* The place in a working copy matters only where there is unsaved work to be found. */
static bool open_copy(struct session *copy)
{
    const struct computer recorded = document_computer(&copy->record);
    if (recorded.plays && !copy->computer.plays) {
        copy->computer.plays = true;
        copy->computer.side = recorded.side;
    }
    return session_has_unsaved_changes(copy) || session_visit(copy, node_last(copy->record.root));
}

/* Brings a game into play, as its working copy if it has one. It takes the session over. */
static bool take_up(struct repl *repl, const struct game_source *source, struct loaded *loaded,
                    bool only_looking, struct error *error)
{
    struct saved_ticket ticket = {0};
    struct session *game = &repl->midend.game;
    const struct session *copy = midend_find_copy(&repl->midend, loaded, &ticket);
    ticket.only_looking = only_looking;
    if (copy == game) {
        session_free(&loaded->session);
        repl_return_to_play(repl);
    } else if (!repl_replace_game(repl, &loaded->session, ticket, error)) {
        return false;
    }
    report(repl, source, loaded);
    if (!copy)
        return true;
    repl_follow_home(repl);
    return open_copy(game);
}

static bool take_up_scenario(struct repl *repl, const struct game_source *source,
                             struct loaded *loaded, struct error *error)
{
    if (!take_up(repl, source, loaded, false, error))
        return false;
    narrate_notes(repl);
    narrate_how_to_step(repl);
    return true;
}

static bool take_up_game(struct repl *repl, const struct game_source *source, struct loaded *loaded,
                         struct error *error)
{
    const struct session *game = &repl->midend.game;
    enum result goal = RESULT_UNFINISHED;
    if (!session_pose_problem(&loaded->session, &goal)) {
        session_free(&loaded->session);
        return false;
    }
    if (!take_up(repl, source, loaded, false, error))
        return false;
    if (goal != RESULT_UNFINISHED)
        screen_caption(&repl->screen, STYLE_PLAIN, "A problem: you play %s, to %s.",
                       side_title(game->bottom), goal == RESULT_DRAW ? "draw" : "win");
    else if (session_is_over(game) && !repl_is_script(repl))
        screen_caption(&repl->screen, STYLE_PLAIN,
                       "Type `first` and then `next` to step through it.");
    return true;
}

bool repl_load(struct repl *repl, const struct game_source *source, struct error *error)
{
    struct loaded loaded;
    if (!midend_read_game(&repl->midend, source, &loaded, error))
        return false;
    if (loaded.kind == DOCUMENT_GAME)
        return take_up_game(repl, source, &loaded, error);
    if (loaded.kind == DOCUMENT_SCENARIO)
        return take_up_scenario(repl, source, &loaded, error);
    session_free(&loaded.session);
    const struct lesson_request lesson = {.game = source->options.game,
                                          .path = source->path,
                                          .encoding = source->options.encoding,
                                          .number = source->number};
    if (loaded.kind == DOCUMENT_LESSON)
        return repl_learn(repl, &lesson, error);
    const struct puzzle_request request = {
        .path = source->path, .encoding = source->options.encoding, .number = source->number};
    return repl_pose_puzzles(repl, &request, error);
}

bool repl_replay(struct repl *repl, const struct game_source *source, int ply, struct error *error)
{
    struct loaded loaded;
    if (!midend_read_game(&repl->midend, source, &loaded, error))
        return false;
    if (!session_visit_ply(&loaded.session, ply, error)) {
        session_free(&loaded.session);
        return false;
    }
    struct session *game = &repl->midend.game;
    if (!take_up(repl, source, &loaded, true, error))
        return false;
    /* A working copy's main line may be the shorter. */
    struct node *place = node_at(game->record.root, ply);
    game->computer.plays = false;
    session_follow(game, node_last(game->record.root));
    session_visit(game, place ? place : game->tip);
    if (ply > 0 || game->cursor->comment)
        narrate_notes(repl);
    narrate_how_to_step(repl);
    return true;
}
