#include "backrank/shelf.h"

#include "autosave.h"
#include "slots.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A game that is kept in memory. */
struct loose_game {
    struct loose_game *earlier;
    struct autosave autosave;
    time_t played;
};

struct shelf {
    struct slots slots;
    struct loose_game *loose; /* the latest first */
    int slot;                 /* of the game in play, and locked; 0 while it has none */
    struct autosave saved;    /* the game in play, as it was last saved or held off */
    bool holding_off;
};

/* Where a kept game lies: in memory, or else in a slot. */
struct place {
    struct loose_game *loose;
    int slot;
    time_t played;
};

struct shelf *shelf_new(struct error *error)
{
    struct shelf *shelf = calloc(1, sizeof *shelf);
    if (shelf)
        shelf->slots.locks = -1;
    else
        error_no_memory(error);
    return shelf;
}

bool shelf_use_disk(struct shelf *shelf, struct error *error)
{
    return slots_open(&shelf->slots, error);
}

static void drop_loose(struct shelf *shelf, struct loose_game *game)
{
    struct loose_game **link = &shelf->loose;
    while (*link != game)
        link = &(*link)->earlier;
    *link = game->earlier;
    free(game->autosave.text);
    free(game);
}

void shelf_free(struct shelf *shelf)
{
    if (!shelf)
        return;
    while (shelf->loose)
        drop_loose(shelf, shelf->loose);
    slots_close(&shelf->slots);
    free(shelf->saved.text);
    free(shelf);
}

static void remember(struct shelf *shelf, struct autosave autosave, bool holding_off)
{
    free(shelf->saved.text);
    shelf->saved = autosave;
    shelf->holding_off = holding_off;
}

static bool is_saved(const struct shelf *shelf, const struct autosave *now)
{
    const struct autosave *saved = &shelf->saved;
    if (shelf->holding_off)
        return now->record_length == saved->record_length &&
               memcmp(now->text, saved->text, now->record_length) == 0;
    return saved->text && strcmp(now->text, saved->text) == 0;
}

static bool read_slot(const struct shelf *shelf, int slot, struct session *session,
                      struct error *error)
{
    char path[FILE_PATH_SIZE];
    return slots_path(&shelf->slots, slot, path, error) && autosave_read_file(path, session, error);
}

/* 0 where there is none. */
static int latest_slot(const struct shelf *shelf)
{
    size_t count = 0;
    struct slot *list = slots_list(&shelf->slots, &count);
    const int number = count > 0 ? list[0].number : 0;
    free(list);
    return number;
}

/* A blank game is saved so that it can be resumed, and then makes way for the next. */
static int take_slot(const struct shelf *shelf)
{
    const int latest = latest_slot(shelf);
    if (latest != 0 && slots_lock(&shelf->slots, latest)) {
        struct session session = {0};
        struct error error;
        const bool blank = read_slot(shelf, latest, &session, &error) && session_is_blank(&session);
        session_free(&session);
        if (blank)
            return latest;
        slots_unlock(&shelf->slots, latest);
    }
    return slots_lock_new(&shelf->slots);
}

static bool write_slot(struct shelf *shelf, const struct autosave *autosave, struct error *error)
{
    char path[FILE_PATH_SIZE];
    struct file_draft draft;
    if (shelf->slot == 0)
        shelf->slot = take_slot(shelf);
    if (!slots_path(&shelf->slots, shelf->slot, path, error) || !file_begin(&draft, path, error))
        return false;
    fwrite(autosave->text, 1, autosave->length, draft.stream);
    return file_commit(&draft, error);
}

static bool on_disk(const struct shelf *shelf)
{
    return shelf->slots.locks >= 0;
}

bool shelf_save(struct shelf *shelf, const struct session *session, struct error *error)
{
    struct autosave now;
    if (!on_disk(shelf))
        return true;
    if (!autosave_write(session, &now, error))
        return false;
    const bool saved = is_saved(shelf, &now);
    if (saved || !write_slot(shelf, &now, error)) {
        free(now.text);
        return saved;
    }
    remember(shelf, now, false);
    return true;
}

static bool keep_loose(struct shelf *shelf, const struct session *session, struct error *error)
{
    struct loose_game *game = malloc(sizeof *game);
    if (!game)
        return error_no_memory(error);
    *game = (struct loose_game){.earlier = shelf->loose, .played = time(NULL)};
    if (!autosave_write(session, &game->autosave, error)) {
        free(game);
        return false;
    }
    shelf->loose = game;
    return true;
}

bool shelf_keep(struct shelf *shelf, const struct session *session, struct error *error)
{
    const bool blank = session_is_blank(session);
    const bool saved = blank || (on_disk(shelf) && shelf_save(shelf, session, error));
    if (!blank && (!saved || shelf->holding_off) && !keep_loose(shelf, session, error))
        return false;
    char path[FILE_PATH_SIZE];
    if (shelf->slot != 0) {
        if (blank && slots_path(&shelf->slots, shelf->slot, path, error))
            unlink(path);
        slots_unlock(&shelf->slots, shelf->slot);
    }
    shelf->slot = 0;
    remember(shelf, (struct autosave){0}, false);
    return true;
}

bool shelf_hold_off(struct shelf *shelf, const struct session *session, struct error *error)
{
    struct autosave now;
    if (!autosave_write(session, &now, error))
        return false;
    remember(shelf, now, true);
    return true;
}

/* A file from a later version, or one that cannot be opened, is not damaged and stays in place. */
static void set_aside(const struct shelf *shelf, int slot, struct error *error)
{
    char path[FILE_PATH_SIZE] = "";
    const struct error cause = *error;
    const bool damaged = !error_is(error, "newer-format") && !error_is(error, "cannot-read") &&
                         !error_is(error, "no-memory");
    if (!damaged || !slots_set_aside(&shelf->slots, slot, path))
        slots_path(&shelf->slots, slot, path, error);
    error_set(error, cause.code, "Your last game %s, and is kept as %s (%s)",
              damaged ? "is damaged" : "cannot be read", path, cause.message);
}

enum resumption shelf_resume(struct shelf *shelf, struct session *session, struct error *error)
{
    const int slot = latest_slot(shelf);
    if (slot == 0)
        return RESUMED_NOTHING;
    const bool ours = slots_lock(&shelf->slots, slot);
    if (!read_slot(shelf, slot, session, error)) {
        set_aside(shelf, slot, error);
        slots_unlock(&shelf->slots, slot);
        return RESUMED_DAMAGED;
    }
    shelf->slot = ours ? slot : 0;
    shelf_hold_off(shelf, session, error);
    shelf->holding_off = shelf->holding_off && !ours;
    return ours ? RESUMED_GAME : RESUMED_COPY;
}

struct preferences shelf_preferences(struct shelf *shelf)
{
    const int slot = latest_slot(shelf);
    struct session session = {.preferences = preferences_default()};
    struct error error;
    if (slot == 0 || !read_slot(shelf, slot, &session, &error))
        return preferences_default();
    const struct preferences preferences = session.preferences;
    session_free(&session);
    return preferences;
}

static bool read_place(const struct shelf *shelf, struct place place, struct session *session,
                       struct error *error)
{
    return place.loose ? autosave_read(&place.loose->autosave, session, error)
                       : read_slot(shelf, place.slot, session, error);
}

/* Counts the game at `place` if it is worth listing. Returns whether to go on. */
static bool offer(const struct shelf *shelf, struct place place, int *count, shelf_visitor *visit,
                  void *context)
{
    struct session session;
    struct error error;
    if (!read_place(shelf, place, &session, &error))
        return true;
    const bool go_on = session_is_blank(&session) || visit(++*count, &session, place.played, context);
    session_free(&session);
    return go_on;
}

/* Returns the place at which the visitor stopped, which is all zero if it never did. */
static struct place walk(const struct shelf *shelf, shelf_visitor *visit, void *context)
{
    int offered = 0;
    for (struct loose_game *game = shelf->loose; game; game = game->earlier) {
        const struct place place = {.loose = game, .played = game->played};
        if (!offer(shelf, place, &offered, visit, context))
            return place;
    }
    size_t count = 0;
    struct slot *list = slots_list(&shelf->slots, &count);
    struct place stop = {0};
    for (size_t i = 0; i < count && stop.slot == 0; i++) {
        const struct place place = {.slot = list[i].number, .played = list[i].written.tv_sec};
        if (place.slot != shelf->slot && !offer(shelf, place, &offered, visit, context))
            stop = place;
    }
    free(list);
    return stop;
}

void shelf_browse(struct shelf *shelf, shelf_visitor *visit, void *context)
{
    walk(shelf, visit, context);
}

static bool is_before(int number, const struct session *session, time_t played, void *wanted)
{
    (void)session;
    (void)played;
    return number < *(const int *)wanted;
}

bool shelf_exchange(struct shelf *shelf, int number, struct session *session, struct error *error)
{
    const struct place place = walk(shelf, is_before, &number);
    if (!place.loose && place.slot == 0)
        return error_set(error, "no-game", "No game is kept as @%d. `games` lists them.", number);
    const bool ours = place.slot != 0 && slots_lock(&shelf->slots, place.slot);
    struct session taken = {0};
    if (!read_place(shelf, place, &taken, error) || !shelf_keep(shelf, session, error)) {
        session_free(&taken);
        if (ours)
            slots_unlock(&shelf->slots, place.slot);
        return false;
    }
    if (place.loose)
        drop_loose(shelf, place.loose);
    shelf->slot = ours ? place.slot : 0;
    session_free(session);
    *session = taken;
    return true;
}
