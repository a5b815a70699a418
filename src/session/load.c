/* Reading a game from one of the player's files. */
#include "practice/puzzle.h"
#include "practice/scenario.h"
#include "session/midend.h"

/* Where a step does not hold, the record stops there and `failed` says why. */
static bool run_scenario(struct midend *midend, struct reading *reading, struct error *failed,
                         struct error *error)
{
    struct record *record = &reading->record;
    const char *name = reading_name(reading);
    struct analyst *analyst =
        midend_analyst(midend, record->game, analyst_repeatable_limits(), error);
    if (!analyst || (name && !record_set_tag(record, "Event", name)))
        return false;
    struct failure failure;
    if (!scenario_run(analyst, reading, &failure)) {
        *failed = failure.error;
        if (!sentence_is_empty(&failure.expected))
            error_append(failed, " (expected %s; found %s)", failure.expected.text,
                         failure.found.text);
    }
    /* The steps have become the record's moves, and must not be saved beside them. */
    record_drop_keys(record);
    return document_set_computer(record, (struct computer){0});
}

static bool take_reading(struct midend *midend, struct reading *reading, struct loaded *loaded,
                         struct error *error)
{
    if (!reading_accept(reading, error))
        return false;
    const int first_step = reading->main_line.plies;
    loaded->kind = document_kind(reading);
    const bool is_scenario = loaded->kind == DOCUMENT_SCENARIO;
    if (is_scenario && !run_scenario(midend, reading, &loaded->failed, error))
        return false;
    loaded->warning_count = reading->warnings.count + reading->warnings.omitted;
    for (size_t i = 0; i < reading->warnings.count && i < LOADED_WARNINGS; i++)
        loaded->warnings[i] = fault_describe(&reading->warnings.faults[i]);
    struct session *session = &loaded->session;
    session_adopt(session, reading_take(reading));
    /* An autosave may be loaded like any game, and the next one must not have the key twice. */
    record_drop_key(&session->record, "resume");
    if (!session->own_level)
        session->computer.level = midend_level_for(midend, session_game(session));
    return !is_scenario || session_visit_ply(session, first_step, error);
}

static bool is_at_end(struct reader *reader)
{
    struct error failure;
    return !reader_next(reader) && !reader_failed(reader, &failure);
}

bool midend_read_game(struct midend *midend, const struct game_source *source,
                      struct loaded *loaded, struct error *error)
{
    *loaded = (struct loaded){0};
    struct reader_options options = source->options;
    options.schema = &document_schema;
    options.stop = midend->stop;
    const struct bookmark bookmark = {source->number, file_digest(source->path)};
    struct reader *reader = reader_open(source->path, &options, error);
    struct reading *reading = reader ? reader_seek(reader, source->number, error) : NULL;
    const bool read = reading && take_reading(midend, reading, loaded, error) &&
                      /* Any other document holds more than its record does. */
                      (loaded->kind != DOCUMENT_GAME ||
                       session_set_home(&loaded->session, source->path, options, bookmark, error));
    /* A file whose name belies its format is not replaced unasked. */
    const bool claimable = read && loaded->kind != DOCUMENT_SCENARIO &&
                           reading->format == format_for_path(source->path);
    loaded->alone = read && source->number == 1 && is_at_end(reader);
    reader_close(reader);
    if (!read)
        session_free(&loaded->session);
    else if (loaded->alone && claimable)
        session_claim(&loaded->session, source->path);
    return read;
}

struct session *midend_find_copy(struct midend *midend, struct loaded *loaded,
                                 struct saved_ticket *ticket)
{
    struct session *original = &loaded->session;
    struct session copy;
    if (!midend->lasting || !original->home.path)
        return NULL;
    if (session_same_home(&midend->game, original))
        return &midend->game;
    if (!saved_games_fetch_copy(midend->saved, original, &copy, ticket))
        return NULL;
    session_free(original);
    *original = copy;
    return original;
}
