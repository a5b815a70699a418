#include "session/settings.h"

#include "base/state_file.h"
#include "base/text.h"
#include "base/words.h"

#include <assert.h>
#include <string.h>

enum setting_type {
    SETTING_SWITCH, /* a bool */
    SETTING_CHOICE, /* an int or an enum: the value's place among the choices */
    SETTING_LEVEL,  /* an `enum level` */
    SETTING_NAME,   /* the player's */
    SETTING_TIME    /* a double, in seconds */
};

struct setting {
    const char *key;
    size_t offset; /* in `struct settings` */
    enum setting_type type;
    const char *usual;
    const char *choices;
};

#define MEMBER(name) offsetof(struct settings, name)

/* The first release kept the first six under the same keys in each autosave. */
static const struct setting rows[] = {
    {"level", MEMBER(level), SETTING_LEVEL, "medium", NULL},
    {"time", MEMBER(seconds), SETTING_TIME, "1s", NULL},
    {"friend", MEMBER(friend), SETTING_SWITCH, "false", NULL},
    {"side", MEMBER(side), SETTING_CHOICE, "first", "white|black|first"},
    {"highlight", MEMBER(highlight), SETTING_SWITCH, "false", NULL},
    {"coach", MEMBER(coach), SETTING_SWITCH, "false", NULL},
    {"display", MEMBER(display), SETTING_CHOICE, "fixed", DISPLAY_CHOICES},
    {"pieces", MEMBER(pieces), SETTING_CHOICE, "ascii", PIECES_CHOICES},
    {"numbers", MEMBER(numbers), SETTING_SWITCH, "true", NULL},
    {"mouse", MEMBER(mouse), SETTING_SWITCH, "true", NULL},
    {"book", MEMBER(book), SETTING_SWITCH, "true", NULL},
    {"name", MEMBER(name), SETTING_NAME, "", NULL},
};

static_assert(sizeof(enum display) == sizeof(int), "a choice is stored as an int");
static_assert(SIDE_WHITE == 0 && SIDE_BLACK == 1, "the choices of side are in this order");

bool settings_set_name(struct settings *settings, const char *text, struct error *error)
{
    size_t length = strlen(text);
    if (length >= 2 && text[0] == '"' && strchr(text + 1, '"') == text + length - 1) {
        text++;
        length -= 2;
    }
    if (length >= sizeof settings->name || strncmp(text_safe(text).text, text, length) != 0)
        return error_set(error, "bad-value",
                         "A name is one line of plain text, of up to %zu bytes.",
                         sizeof settings->name - 1);
    snprintf(settings->name, sizeof settings->name, "%.*s", (int)length, text);
    return true;
}

static bool read_value(struct settings *settings, const struct setting *row, const char *text,
                       struct error *error)
{
    void *member = (char *)settings + row->offset;
    if (row->type == SETTING_NAME)
        return settings_set_name(settings, text, error);
    if (row->type == SETTING_TIME)
        return words_time(text, member, error);
    if (row->type == SETTING_LEVEL)
        return level_parse_or_auto(text, member) ||
               error_set(error, "bad-value", "`%s` must be auto, " LEVEL_CHOICES, row->key);
    const char *choices = row->type == SETTING_SWITCH ? "false|true|off|on|no|yes" : row->choices;
    const int choice = words_choice(choices, text);
    if (choice < 0)
        return error_set(error, "bad-value", "`%s` must be one of %s", row->key, choices);
    if (row->type == SETTING_SWITCH)
        *(bool *)member = choice % 2 == 1;
    else
        memcpy(member, &choice, sizeof choice);
    return true;
}

/* Of any setting but the name. */
static struct word name_value(const struct settings *settings, const struct setting *row)
{
    const void *member = (const char *)settings + row->offset;
    if (row->type == SETTING_TIME)
        return words_time_name(*(const double *)member);
    if (row->type == SETTING_LEVEL)
        return words_choice_name(level_name(*(const enum level *)member), 0);
    if (row->type == SETTING_SWITCH)
        return words_choice_name("false|true", *(const bool *)member);
    int choice = 0;
    memcpy(&choice, member, sizeof choice);
    return words_choice_name(row->choices, choice);
}

static bool differs(const struct settings *a, const struct settings *b, const struct setting *row)
{
    if (row->type == SETTING_NAME)
        return strcmp(a->name, b->name) != 0;
    return strcmp(name_value(a, row).text, name_value(b, row).text) != 0;
}

struct settings settings_default(void)
{
    struct settings settings = {0};
    struct error error = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        read_value(&settings, &rows[i], rows[i].usual, &error);
    assert(!error.code);
    return settings;
}

bool settings_equal(const struct settings *a, const struct settings *b)
{
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (differs(a, b, &rows[i]))
            return false;
    return true;
}

bool settings_read(struct settings *settings, const struct yaml_value *map, struct error *error)
{
    bool good = true;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct yaml_value *value = yaml_find(map, rows[i].key);
        if (value && !read_value(settings, &rows[i], value->text, error))
            good = yaml_place(error, value);
    }
    return good;
}

/* A reading of the file, or a change of it. */
struct settings_update {
    struct settings now;
    const struct settings *before; /* NULL in a reading */
    bool named[COUNT_OF(rows)];    /* in the file */
};

/* A bad value does not stand in the way of a change, which leaves it as it is. */
static bool read_settings(void *state, const struct yaml_value *map, struct error *error)
{
    struct settings_update *update = state;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        update->named[i] = yaml_find(map, rows[i].key) != NULL;
    return update->before || settings_read(&update->now, map, error);
}

static void write_settings(FILE *stream, const void *state)
{
    const struct settings_update *update = state;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (update->named[i] && !differs(&update->now, update->before, &rows[i]))
            continue;
        if (rows[i].type != SETTING_NAME)
            fprintf(stream, "%s: %s\n", rows[i].key, name_value(&update->now, &rows[i]).text);
        else if (update->named[i] || update->now.name[0] != '\0')
            yaml_write_field(stream, rows[i].key, update->now.name);
    }
}

static const struct state_file settings_file = {
    .find_folder = file_config_folder,
    .name = "settings.yaml",
    .format = SETTINGS_FORMAT,
    .read = read_settings,
    .write = write_settings,
};

bool settings_are_stored(void)
{
    return state_file_exists(&settings_file);
}

bool settings_load(struct settings *settings, struct error *error)
{
    struct settings_update update = {.now = *settings};
    const bool good = state_file_load(&settings_file, &update, error);
    *settings = update.now;
    return good;
}

bool settings_store(const struct settings *settings, const struct settings *before,
                    struct error *error)
{
    struct settings_update update = {.now = *settings, .before = before};
    *error = (struct error){0};
    return state_file_change(&settings_file, &update, NULL, NULL, error);
}
