#include "backrank/keeper.h"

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

struct keeper {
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

struct keeper *keeper_new(struct error *error)
{
    struct keeper *keeper = calloc(1, sizeof *keeper);
    if (keeper)
        keeper->slots.locks = -1;
    else
        error_no_memory(error);
    return keeper;
}

bool keeper_use_disk(struct keeper *keeper, struct error *error)
{
    return slots_open(&keeper->slots, error);
}

static void drop_loose(struct keeper *keeper, struct loose_game *game)
{
    struct loose_game **link = &keeper->loose;
    while (*link != game)
        link = &(*link)->earlier;
    *link = game->earlier;
    free(game->autosave.text);
    free(game);
}

void keeper_free(struct keeper *keeper)
{
    if (!keeper)
        return;
    while (keeper->loose)
        drop_loose(keeper, keeper->loose);
    slots_close(&keeper->slots);
    free(keeper->saved.text);
    free(keeper);
}

static void remember(struct keeper *keeper, struct autosave autosave, bool holding_off)
{
    free(keeper->saved.text);
    keeper->saved = autosave;
    keeper->holding_off = holding_off;
}

static bool is_saved(const struct keeper *keeper, const struct autosave *now)
{
    const struct autosave *saved = &keeper->saved;
    if (keeper->holding_off)
        return now->record_length == saved->record_length &&
               memcmp(now->text, saved->text, now->record_length) == 0;
    return saved->text && strcmp(now->text, saved->text) == 0;
}

static bool read_slot(const struct keeper *keeper, int slot, struct session *session,
                      struct error *error)
{
    char path[FILE_PATH_SIZE];
    return slots_path(&keeper->slots, slot, path, error) &&
           autosave_read_file(path, session, error);
}

/* 0 where there is none. */
static int latest_slot(const struct keeper *keeper)
{
    size_t count = 0;
    struct slot *list = slots_list(&keeper->slots, &count);
    const int number = count > 0 ? list[0].number : 0;
    free(list);
    return number;
}

/* A blank game is saved so that it can be resumed, and then makes way for the next. */
static int take_slot(const struct keeper *keeper)
{
    const int latest = latest_slot(keeper);
    if (latest != 0 && slots_lock(&keeper->slots, latest)) {
        struct session session = {0};
        struct error error;
        const bool blank =
            read_slot(keeper, latest, &session, &error) && session_is_blank(&session);
        session_free(&session);
        if (blank)
            return latest;
        slots_unlock(&keeper->slots, latest);
    }
    return slots_lock_new(&keeper->slots);
}

static bool write_slot(struct keeper *keeper, const struct autosave *autosave, struct error *error)
{
    char path[FILE_PATH_SIZE];
    struct file_draft draft;
    if (keeper->slot == 0)
        keeper->slot = take_slot(keeper);
    if (!slots_path(&keeper->slots, keeper->slot, path, error) || !file_begin(&draft, path, error))
        return false;
    fwrite(autosave->text, 1, autosave->length, draft.stream);
    return file_commit(&draft, error);
}

static bool on_disk(const struct keeper *keeper)
{
    return keeper->slots.locks >= 0;
}

bool keeper_save(struct keeper *keeper, const struct session *session, struct error *error)
{
    struct autosave now;
    if (!on_disk(keeper))
        return true;
    if (!autosave_write(session, &now, error))
        return false;
    const bool saved = is_saved(keeper, &now);
    if (saved || !write_slot(keeper, &now, error)) {
        free(now.text);
        return saved;
    }
    remember(keeper, now, false);
    return true;
}

static bool keep_loose(struct keeper *keeper, const struct session *session, struct error *error)
{
    struct loose_game *game = malloc(sizeof *game);
    if (!game)
        return error_no_memory(error);
    *game = (struct loose_game){.earlier = keeper->loose, .played = time(NULL)};
    if (!autosave_write(session, &game->autosave, error)) {
        free(game);
        return false;
    }
    keeper->loose = game;
    return true;
}

bool keeper_keep(struct keeper *keeper, const struct session *session, struct error *error)
{
    const bool blank = session_is_blank(session);
    const bool saved = blank || (on_disk(keeper) && keeper_save(keeper, session, error));
    if (!blank && (!saved || keeper->holding_off) && !keep_loose(keeper, session, error))
        return false;
    char path[FILE_PATH_SIZE];
    if (keeper->slot != 0) {
        if (blank && slots_path(&keeper->slots, keeper->slot, path, error))
            unlink(path);
        slots_unlock(&keeper->slots, keeper->slot);
    }
    keeper->slot = 0;
    remember(keeper, (struct autosave){0}, false);
    return true;
}

bool keeper_hold_off(struct keeper *keeper, const struct session *session, struct error *error)
{
    struct autosave now;
    if (!autosave_write(session, &now, error))
        return false;
    remember(keeper, now, true);
    return true;
}

/* A file from a later version, or one that cannot be opened, is not damaged and stays in place. */
static void set_aside(const struct keeper *keeper, int slot, struct error *error)
{
    char path[FILE_PATH_SIZE] = "";
    const struct error cause = *error;
    const bool damaged = !error_is(error, "newer-format") && !error_is(error, "cannot-read") &&
                         !error_is(error, "no-memory");
    if (!damaged || !slots_set_aside(&keeper->slots, slot, path))
        slots_path(&keeper->slots, slot, path, error);
    error_set(error, cause.code, "Your last game %s, and is kept as %s (%s)",
              damaged ? "is damaged" : "cannot be read", path, cause.message);
}

enum resumption keeper_resume(struct keeper *keeper, struct session *session, struct error *error)
{
    const int slot = latest_slot(keeper);
    if (slot == 0)
        return RESUMED_NOTHING;
    const bool ours = slots_lock(&keeper->slots, slot);
    if (!read_slot(keeper, slot, session, error)) {
        set_aside(keeper, slot, error);
        slots_unlock(&keeper->slots, slot);
        return RESUMED_DAMAGED;
    }
    keeper->slot = ours ? slot : 0;
    keeper_hold_off(keeper, session, error);
    keeper->holding_off = keeper->holding_off && !ours;
    return ours ? RESUMED_GAME : RESUMED_COPY;
}

struct preferences keeper_preferences(struct keeper *keeper)
{
    const int slot = latest_slot(keeper);
    struct session session = {.preferences = preferences_default()};
    struct error error;
    if (slot == 0 || !read_slot(keeper, slot, &session, &error))
        return preferences_default();
    const struct preferences preferences = session.preferences;
    session_free(&session);
    return preferences;
}

static bool read_place(const struct keeper *keeper, struct place place, struct session *session,
                       struct error *error)
{
    return place.loose ? autosave_read(&place.loose->autosave, session, error)
                       : read_slot(keeper, place.slot, session, error);
}

/* Counts the game at `place` if it is worth listing. Returns whether to go on. */
static bool offer(const struct keeper *keeper, struct place place, int *count,
                  keeper_visitor *visit, void *context)
{
    struct session session;
    struct error error;
    if (!read_place(keeper, place, &session, &error))
        return true;
    const bool go_on =
        session_is_blank(&session) || visit(++*count, &session, place.played, context);
    session_free(&session);
    return go_on;
}

/* Returns the place at which the visitor stopped, which is all zero if it never did. */
static struct place walk(const struct keeper *keeper, keeper_visitor *visit, void *context)
{
    int offered = 0;
    for (struct loose_game *game = keeper->loose; game; game = game->earlier) {
        const struct place place = {.loose = game, .played = game->played};
        if (!offer(keeper, place, &offered, visit, context))
            return place;
    }
    size_t count = 0;
    struct slot *list = slots_list(&keeper->slots, &count);
    struct place stop = {0};
    for (size_t i = 0; i < count && stop.slot == 0; i++) {
        const struct place place = {.slot = list[i].number, .played = list[i].written.tv_sec};
        if (place.slot != keeper->slot && !offer(keeper, place, &offered, visit, context))
            stop = place;
    }
    free(list);
    return stop;
}

void keeper_browse(struct keeper *keeper, keeper_visitor *visit, void *context)
{
    walk(keeper, visit, context);
}

static bool is_before(int number, const struct session *session, time_t played, void *wanted)
{
    (void)session;
    (void)played;
    return number < *(const int *)wanted;
}

bool keeper_exchange(struct keeper *keeper, int number, struct session *session,
                     struct error *error)
{
    const struct place place = walk(keeper, is_before, &number);
    if (!place.loose && place.slot == 0)
        return error_set(error, "no-game", "No game is kept as @%d. `games` lists them.", number);
    const bool ours = place.slot != 0 && slots_lock(&keeper->slots, place.slot);
    struct session taken = {0};
    if (!read_place(keeper, place, &taken, error) || !keeper_keep(keeper, session, error)) {
        session_free(&taken);
        if (ours)
            slots_unlock(&keeper->slots, place.slot);
        return false;
    }
    if (place.loose)
        drop_loose(keeper, place.loose);
    keeper->slot = ours ? place.slot : 0;
    session_free(session);
    *session = taken;
    return true;
}
