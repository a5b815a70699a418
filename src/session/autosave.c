#include "session/autosave.h"

#include "base/memory.h"
#include "base/state_file.h"
#include "base/words.h"
#include "games/games.h"
#include "record/record.h"
#include "record/write/writer.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGEST "\"%016" PRIx64 "\""
#define SEAT_KEY "  seat:"
#define RESUME_LINE "\nresume:\n"

enum {
    RESUME_BYTES = 4 * FILE_PATH_SIZE /* at most */
};

static const char *const own_keys[] = {"resume", NULL};
static const struct reader_options reading_options = {
    .format = FORMAT_YAML, .schema = &document_schema, .own_keys = own_keys, .unlimited = true};

/* Lists each place where the line to `node` takes a variation, as [ply, which]. */
static void write_branches(FILE *stream, struct node *node)
{
    const struct node *branches[RECORD_MAX_DEPTH + 1];
    int count = 0;
    for (; node->parent && count <= RECORD_MAX_DEPTH; node = node->parent)
        if (node->parent->next != node)
            branches[count++] = node;
    fputs("  branches: [", stream);
    while (count-- > 0) {
        int rank = 0;
        for (node = branches[count]->parent->next; node != branches[count];
             node = node->alternative)
            rank++;
        fprintf(stream, "[%d, %d]%s", node->ply, rank, count > 0 ? ", " : "");
    }
    fputs("]\n", stream);
}

/* Only what the record's own `computer` and the settings do not tell. */
static void write_opponent(FILE *stream, const struct session *session)
{
    const struct computer *computer = &session->computer;
    const struct computer recorded = document_computer(&session->record);
    if (computer->plays != recorded.plays || (computer->plays && computer->side != recorded.side))
        fprintf(stream, "  computer: %s\n", computer->plays ? side_name(computer->side) : "none");
    if (session->own_level)
        fprintf(stream, "  own_level: %s\n", level_name(computer->level));
    if (session->side_chosen)
        fprintf(stream, "  side: %s\n", side_name(side_other(computer->side)));
}

/* No flag may fall by rounding. */
static void write_clock(FILE *stream, const struct game_clock *clock)
{
    if (!game_clock_is_set(clock))
        return;
    fprintf(stream, "  clock: {control: \"%s\"", time_control_tag(&clock->control).text);
    for (int side = 0; side < SIDES; side++) {
        const double left = clock->left[side].seconds;
        fprintf(stream, ", %s: %.3f", side_name((enum side)side), left > 0 ? fmax(left, 0.001) : 0);
    }
    fputs("}\n", stream);
}

static void write_seat(FILE *stream, const struct session *session)
{
    const struct seat *seat = &session->seat;
    if (session->own_name[0] != '\0')
        yaml_write_field(stream, "  own_name", session->own_name);
    if (seat->kind != SEAT_BY_MESSAGE && !session_has_shared_seat(session))
        return;
    fprintf(stream, SEAT_KEY " {by: %s, side: %s",
            words_choice_name(SEAT_CHOICES, (int)seat->kind).text, side_name(seat->side));
    if (seat->ended != 0)
        fprintf(stream, ", ended: " DIGEST, seat->ended);
    fputs("}\n", stream);
}

static void write_home(FILE *stream, const struct session *session)
{
    const struct home *home = &session->home;
    const struct fingerprint *known = &home->known;
    if (!home->path)
        return;
    fputs("  home:\n    path: ", stream);
    state_file_write_path(stream, home->path);
    fprintf(stream, "\n    number: %zu\n    digest: " DIGEST "\n", home->bookmark.number,
            home->bookmark.digest);
    fprintf(stream,
            "    known: {record: " DIGEST ", heading: " DIGEST ", line: " DIGEST ", plies: %d}\n",
            known->record, known->heading, known->line, known->plies);
    if (session_has_unsaved_changes(session))
        fprintf(stream, "    unsaved_since: " DIGEST "\n", home->saved);
    if (home->format != FORMAT_UNKNOWN)
        fprintf(stream, "    from: %s\n", format_name(home->format));
    if (home->game)
        fprintf(stream, "    game: %s\n", home->game->name);
    if (home->encoding[0] != '\0')
        yaml_write_field(stream, "    encoding", home->encoding);
}

static void write_resume(FILE *stream, const struct session *session)
{
    fprintf(stream, "resume:\n  ply: %d\n", session->cursor->ply);
    write_branches(stream, session->tip);
    fprintf(stream, "  bottom: %s\n", side_name(session->bottom));
    write_opponent(stream, session);
    write_clock(stream, &session->clock);
    if (session->own_time_control)
        yaml_write_field(stream, "  own_time_control", session->own_time_control);
    if (session->offers.draw_offered)
        fputs("  draw_offered: true\n", stream);
    if (document_computer(&session->record).plays)
        fprintf(stream, "  worth: %s\n",
                words_choice_name(COUNTS_AS_CHOICES, (int)session_counts_as(session)).text);
    if (!session->record.root->next && !session_is_blank(session))
        fputs("  edited: true\n", stream);
    write_seat(stream, session);
    write_home(stream, session);
    fputs("  files: [", stream);
    for (int i = 0; i < SESSION_CLAIMS && session->claims[i] != 0; i++)
        fprintf(stream, "%s" DIGEST, i > 0 ? ", " : "", session->claims[i]);
    fputs("]\n", stream);
}

static char *render(const struct session *session, bool whole)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = memory_stream_open(&text, &length);
    if (whole)
        record_write(stream, &session->record, FORMAT_YAML);
    write_resume(stream, session);
    memory_stream_close(stream);
    return text;
}

char *autosave_text(const struct session *session)
{
    return render(session, true);
}

char *autosave_resume_text(const struct session *session)
{
    return render(session, false);
}

/* The game matters and the rest of `resume` is a convenience, so a value there that is missing or
 * makes no sense is passed over. */

static const char *text_of(const struct yaml_value *resume, const char *key)
{
    const struct yaml_value *value = yaml_find(resume, key);
    return value ? value->text : "";
}

static int count_of(const char *text, int otherwise)
{
    struct error ignored;
    words_int(text, 0, RECORD_MAX_PLIES, &otherwise, &ignored);
    return otherwise;
}

static struct node *read_tip(const struct yaml_value *branches, struct node *node)
{
    for (size_t i = 0; branches && i < branches->count; i++) {
        const struct yaml_value *branch = branches->items[i];
        if (branch->count != 2)
            break;
        struct node *taken = node_at(node, count_of(branch->items[0]->text, 0));
        for (int rank = count_of(branch->items[1]->text, 0); taken && rank > 0; rank--)
            taken = taken->alternative;
        if (!taken)
            break;
        node = taken;
    }
    return node_last(node);
}

static void read_opponent(const struct yaml_value *resume, struct session *session)
{
    const struct game *game = session_game(session);
    struct computer *computer = &session->computer;
    if (yaml_find(resume, "computer"))
        computer->plays = game_parse_side(game, text_of(resume, "computer"), &computer->side);
    session->own_level = level_parse(text_of(resume, "own_level"), &computer->level);
    enum side human = SIDE_WHITE;
    session->side_chosen = game_parse_side(game, text_of(resume, "side"), &human);
    if (!computer->plays)
        computer->side = side_other(human);
}

static void read_clock(const struct yaml_value *saved, struct game_clock *clock)
{
    struct error ignored;
    if (!time_control_parse(text_of(saved, "control"), &clock->control, &ignored))
        return;
    for (int side = 0; side < SIDES; side++) {
        double left = -1;
        clock->left[side] = clock->control;
        if (words_real(text_of(saved, side_name((enum side)side)), &left, &ignored) && left >= 0)
            clock->left[side].seconds =
                fmin(left, clock->control.seconds + RECORD_MAX_PLIES * clock->control.increment);
    }
}

/* A game that does not say how it was played is not rated. */
static void read_rating_state(const struct yaml_value *resume, struct session *session)
{
    struct rating_state *rating = &session->rating;
    const int counts_as = words_choice(COUNTS_AS_CHOICES, text_of(resume, "worth"));
    if (counts_as < 0 || rating->counts_as == COUNTS_AS_NOTHING)
        return;
    rating->counts_as = (enum counts_as)counts_as;
    rating->plies = node_last(session->record.root)->ply;
}

static uint64_t digest_of(const char *text)
{
    return strtoull(text, NULL, 16);
}

static void read_seat(const struct yaml_value *resume, struct session *session)
{
    const struct yaml_value *map = yaml_find(resume, "seat");
    const int kind = words_choice(SEAT_CHOICES, text_of(map, "by"));
    struct seat *seat = &session->seat;
    snprintf(session->own_name, sizeof session->own_name, "%s", text_of(resume, "own_name"));
    if (kind < 0 || !game_parse_side(session_game(session), text_of(map, "side"), &seat->side))
        return;
    seat->kind = (enum seat_kind)kind;
    seat->ended = digest_of(text_of(map, "ended"));
}

/* A working copy that knows nothing of its file's version may have unsaved changes. */
static struct home read_home(const struct yaml_value *map, const struct record *record)
{
    const struct yaml_value *known = yaml_find(map, "known");
    const char *since = text_of(map, "unsaved_since");
    struct home home = {
        .bookmark = {strtoul(text_of(map, "number"), NULL, 10), digest_of(text_of(map, "digest"))},
        .known = {digest_of(text_of(known, "record")), digest_of(text_of(known, "heading")),
                  digest_of(text_of(known, "line")), count_of(text_of(known, "plies"), 0)},
        .saved = known && *since == '\0' && record ? record_digest(record) : digest_of(since),
        .game = games_find(text_of(map, "game")),
    };
    for (enum format format = FORMAT_YAML; format <= FORMAT_LINES; format++)
        if (strcmp(text_of(map, "from"), format_name(format)) == 0)
            home.format = format;
    snprintf(home.encoding, sizeof home.encoding, "%s", text_of(map, "encoding"));
    if (home.bookmark.number > 0 && home.bookmark.digest != 0)
        home.path = state_file_read_path(text_of(map, "path"));
    return home;
}

static bool read_resume(const struct yaml_value *resume, struct session *session,
                        struct error *error)
{
    read_opponent(resume, session);
    read_rating_state(resume, session);
    read_seat(resume, session);
    read_clock(yaml_find(resume, "clock"), &session->clock);
    const char *control = text_of(resume, "own_time_control");
    if (*control != '\0')
        record_set_text(&session->own_time_control, control);
    session->offers.draw_offered = words_choice("true", text_of(resume, "draw_offered")) == 0;
    game_parse_side(session_game(session), text_of(resume, "bottom"), &session->bottom);
    session->edited = words_choice("true", text_of(resume, "edited")) == 0;

    const struct yaml_value *files = yaml_find(resume, "files");
    for (size_t i = 0; files && i < files->count && i < SESSION_CLAIMS; i++)
        session->claims[i] = digest_of(files->items[i]->text);
    session->home = read_home(yaml_find(resume, "home"), &session->record);

    session_follow(session, read_tip(yaml_find(resume, "branches"), session->record.root));
    const int last = session->tip->ply;
    const int ply = count_of(text_of(resume, "ply"), last);
    return session_visit_ply(session, ply < last ? ply : last, error);
}

static bool read_session(struct reading *reading, struct session *session, struct error *error)
{
    const struct yaml_value *resume = yaml_find(reading->document, "resume");
    /* A file that was cut short can still be a legal game, but it has lost its last key. */
    if (!resume)
        return error_set(error, "bad-value", "the file stops before its end");
    session_adopt(session, reading_take(reading));
    if (read_resume(resume, session, error))
        return true;
    session_free(session);
    return false;
}

static bool read_and_close(struct reader *reader, struct session *session, struct error *error)
{
    struct reading *reading = reader ? reader_seek(reader, 1, error) : NULL;
    const bool read =
        reading && reading_accept(reading, error) && read_session(reading, session, error);
    reader_close(reader);
    return read;
}

bool autosave_read_file(const char *path, struct session *session, struct error *error)
{
    return read_and_close(reader_open(path, &reading_options, error), session, error);
}

bool autosave_read(const char *text, struct session *session, struct error *error)
{
    return read_and_close(reader_open_memory(text, strlen(text), &reading_options, error), session,
                          error);
}

/* Reads the end of the file, and returns its key `resume` there, or NULL. */
static const char *read_tail(const char *path, char tail[RESUME_BYTES + 1])
{
    tail[0] = '\0';
    FILE *stream = fopen(path, "r");
    if (stream) {
        if (fseek(stream, -RESUME_BYTES, SEEK_END) != 0)
            rewind(stream);
        tail[fread(tail, 1, RESUME_BYTES, stream)] = '\0';
        fclose(stream);
    }
    return strstr(tail, RESUME_LINE);
}

bool autosave_has_seat(const char *path)
{
    char tail[RESUME_BYTES + 1];
    const char *resume = read_tail(path, tail);
    return resume && strstr(resume, "\n" SEAT_KEY);
}

struct home autosave_read_home(const char *path)
{
    char tail[RESUME_BYTES + 1];
    const char *resume = read_tail(path, tail);
    struct yaml_value *root =
        resume && strstr(resume, "home:") ? yaml_parse(resume, &(struct error){0}) : NULL;
    const struct home home = read_home(yaml_find(yaml_find(root, "resume"), "home"), NULL);
    free(root);
    return home;
}

void autosave_read_old_settings(const char *path, struct settings *settings)
{
    struct yaml_value *root = NULL;
    struct error ignored;
    if (state_file_read(path, &root, &ignored))
        settings_read(settings, yaml_find(root, "resume"), &ignored);
    free(root);
}
