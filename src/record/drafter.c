#include "record/drafter.h"

#include "record/detect.h"
#include "record/identify.h"

bool drafter_open(struct drafter *drafter, struct source *source,
                  const struct reader_options *options, struct error *error)
{
    drafter->source = drafter->pdn.source = source;
    drafter->yaml = yaml_stream_open(source);
    if (options != NULL)
        drafter->options = *options;
    if (drafter->options.referee)
        drafter->format = FORMAT_LINES;
    if (!reads_literally(&drafter->options))
        source_set_filter(source, blank_direction_marks, &drafter->pdn);
    if (drafter->options.unlimited)
        source_lift_limit(source);
    source_set_stop(source, drafter->options.stop);
    return source_set_encoding(source, drafter->options.encoding, error);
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

/* Passes over the games before the landmark of the options, where the source can. */
static void go_to_landmark(struct drafter *drafter)
{
    const struct landmark *from = &drafter->options.from;
    if (source_next(drafter->source) == NULL)
        return;
    source_again(drafter->source);
    if (!source_skip_to(drafter->source, from->offset, from->line))
        return;
    drafter->games = from->number - 1;
    drafter->format = from->format;
    drafter->pdn.begun = true;
}

/* The next line, unless the next game's reading hangs on what came before it. */
static struct landmark next_landmark(struct drafter *drafter)
{
    const struct pdn_reader *pdn = &drafter->pdn;
    if (drafter->games == 0 || !drafter->was_readable || pdn->is_list ||
        (pdn->rest != NULL && pdn->rest_place.column > 1))
        return (struct landmark){0};
    if (pdn->rest != NULL)
        return (struct landmark){drafter->games + 1, pdn->rest_place.line,
                                 source_offset(drafter->source, 1), drafter->format};
    const struct source_line *line = source_next(drafter->source);
    if (line == NULL)
        return (struct landmark){0};
    source_again(drafter->source);
    return (struct landmark){drafter->games + 1, line->number, line->span.start, drafter->format};
}

bool drafter_next(struct drafter *drafter, struct draft *draft)
{
    struct source *source = drafter->source;
    if (drafter->games == 0 && drafter->options.from.number > 1)
        go_to_landmark(drafter);
    const size_t mended = source_mended(source);
    const bool assumed = source_form(source).assumed;
    struct error error;
    draft_reset(draft);
    draft->options = drafter->options;
    draft->source = source;
    draft->game_before = drafter->game_before;
    const struct landmark landmark = next_landmark(drafter);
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
    /* The games of a YAML list were all read with its first. */
    if (landmark.number > 0 && landmark.offset <= draft->reading.span.start)
        drafter->landmark = landmark;
    draft->reading.landmark = drafter->landmark;
    drafter->was_readable = draft_readable(draft);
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
