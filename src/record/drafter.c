#include "drafter.h"

#include "detect.h"
#include "identify.h"

bool drafter_open(struct drafter *drafter, struct source *source,
                  const struct reader_options *options, struct error *error)
{
    drafter->source = drafter->pdn.source = source;
    drafter->yaml = yaml_stream_open(source, error);
    if (options != NULL)
        drafter->options = *options;
    if (drafter->options.referee)
        drafter->format = FORMAT_LINES;
    if (!reads_literally(&drafter->options))
        source_set_filter(source, blank_direction_marks, &drafter->pdn);
    if (drafter->options.unlimited)
        source_lift_limit(source);
    source_set_stop(source, drafter->options.stop);
    return drafter->yaml != NULL && source_set_encoding(source, drafter->options.encoding, error);
}

void drafter_close(struct drafter *drafter)
{
    pdn_tags_free(&drafter->pdn.tags);
    yaml_stream_close(drafter->yaml);
    source_close(drafter->source);
}

static bool read_draft(struct drafter *drafter, struct draft *draft)
{
    if (drafter->format == FORMAT_UNKNOWN)
        drafter->format = detect_format(drafter->source, draft, drafter->yaml, &drafter->foreign);
    draft->reading.format = drafter->format;
    switch (drafter->format) {
    case FORMAT_YAML:
        source_set_filter(drafter->source, NULL, NULL);
        return read_yaml(drafter->yaml, draft);
    case FORMAT_PDN:
        return read_pdn(&drafter->pdn, draft);
    case FORMAT_LINES:
        return read_lines(&drafter->pdn, draft);
    case FORMAT_UNKNOWN:
        break;
    }
    return false;
}

bool drafter_next(struct drafter *drafter, struct draft *draft)
{
    struct source *source = drafter->source;
    const size_t mended = source_mended(source);
    const bool assumed = source_form(source).assumed;
    struct error error;
    draft_reset(draft);
    draft->options = drafter->options;
    draft->source = source;
    draft->game_before = drafter->game_before;
    const bool found = read_draft(drafter, draft) && !source_failed(source, &error);
    drafter->format = draft->reading.format;
    draft->form = source_form(source);
    draft->progress = source_progress(source);
    if (source_mended(source) > mended)
        draft_lose(draft, LOSS_CHARACTER);
    /* A game that is guessed at says so itself. This is for the text between games. */
    if (draft->form.assumed && !assumed)
        draft_lose(draft, LOSS_ENCODING);
    if (!found) {
        if (draft->token_count > 0)
            draft_lose(draft, LOSS_TEXT);
        return false;
    }
    draft->reading.number = ++drafter->games;
    if (draft_readable(draft)) {
        identify_game(draft);
        drafter->game_before = draft->reading.record.game;
    }
    return true;
}

bool drafter_failed(const struct drafter *drafter, const struct draft *last, struct error *error)
{
    const struct reader_options *options = &drafter->options;
    if (source_failed(drafter->source, error))
        return true;
    if (drafter->games > 0 || options->referee)
        return false;
    if (drafter->foreign != NULL)
        return !error_set(error, "no-game",
                          "the file is %s, which Backrank does not read; it reads PDN, YAML and "
                          "one game a line",
                          drafter->foreign);
    error_set(error, "no-game", "the file holds no game");
    if (options->format != FORMAT_UNKNOWN)
        error_append(error, " in %s; without --from, its content tells the format",
                     format_name(options->format));
    else if (last->reading.warnings.count > 0)
        error_append(error, ": no line begins with `game:`, a tag, a move number, a position or a "
                            "move");
    for (const struct fault *fault = last->warnings;
         fault < last->warnings + last->reading.warnings.count; fault++) {
        if (error_is(&fault->error, "unplayed")) {
            error_append(error, ". In line %zu, %s", fault->error.line, fault->error.message);
            break;
        }
    }
    return true;
}
