#include "record/document.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first key of each tells the kind. */
static const char *const *const kind_keys[] = {
    [DOCUMENT_GAME] = NULL,
    [DOCUMENT_SCENARIO] = (const char *const[]){"steps", "name", NULL},
    [DOCUMENT_LESSON] = (const char *const[]){"exercises", "name", NULL},
    [DOCUMENT_PUZZLE] = (const char *const[]){"goal", "name", "pieces", "within", "solution",
                                              "hint", "themes", "difficulty", "source", NULL},
};

/* A document with a name and a misspelt `steps` is a scenario with a fault, not a game. */
static enum document_kind kind_of(const struct yaml_value *document)
{
    for (enum document_kind kind = DOCUMENT_SCENARIO; kind <= DOCUMENT_PUZZLE; kind++)
        if (yaml_find(document, kind_keys[kind][0]) != NULL)
            return kind;
    if (yaml_find(document, "name") == NULL)
        return DOCUMENT_GAME;
    for (size_t i = 0; i < document->count; i++) {
        const char *key = document->keys[i]->text;
        for (enum document_kind kind = DOCUMENT_SCENARIO; kind <= DOCUMENT_PUZZLE; kind++)
            if (!schema_is_record_key(key) &&
                nearest_of(key, (const char *const[]){kind_keys[kind][0], NULL}))
                return kind;
    }
    return DOCUMENT_GAME;
}

enum document_kind document_kind(const struct reading *reading)
{
    return kind_of(reading->document);
}

static const char *const *keys_of(const struct yaml_value *document)
{
    return kind_keys[kind_of(document)];
}

static bool read_computer(const struct game *game, const struct yaml_value *map,
                          struct computer *computer, struct error *error)
{
    const struct yaml_value *level = yaml_find(map, "level");
    const struct yaml_value *side = yaml_find(map, "side");
    if (level == NULL || !level_parse(level->text, &computer->level))
        return error_set(error, "bad-value", "the computer's level must be " LEVEL_CHOICES);
    if (side == NULL || !game_parse_side(game, side->text, &computer->side))
        return error_set(error, "bad-value", "the computer's side must be white or black");
    return true;
}

static bool check_computer(const struct game *game, const struct yaml_value *map,
                           struct error *error)
{
    return read_computer(game, map, &(struct computer){0}, error);
}

static const struct key_spec computer_key = {
    .name = "computer",
    .members = (const char *const[]){"level", "side", NULL},
    .tag = SCHEMA_TAG_PREFIX "Computer",
    .check = check_computer,
};

/* The id is the last and has all its digits, so that a key which is cut short is refused. */
static const char *const sharing_members[] = {
    "white", "white_draw", "white_undo", "black", "black_draw", "black_undo", "undone", "id", NULL};

enum {
    ID_DIGITS = 8
};

static const char *member_text(const struct yaml_value *map, const char *name)
{
    const struct yaml_value *value = yaml_find(map, name);
    return value != NULL ? value->text : "";
}

/* An id begins with a letter, so that no reader of YAML takes it for a number. */
static bool read_id(const char *text, uint32_t *id)
{
    if (text[0] != 'x' || strspn(text + 1, "0123456789abcdef") != ID_DIGITS ||
        text[1 + ID_DIGITS] != '\0')
        return false;
    *id = (uint32_t)strtoul(text + 1, NULL, 16);
    return *id != 0;
}

static bool read_sharing(const struct yaml_value *map, struct sharing *sharing, struct error *error)
{
    bool good = true;
    *sharing =
        (struct sharing){.offered = {{NOT_OFFERED, NOT_OFFERED}, {NOT_OFFERED, NOT_OFFERED}}};
    const char *const *member = sharing_members;
    for (int side = 0; side < SIDES; side++) {
        const char *text = member_text(map, *member++);
        good = good && (strcmp(text, "free") == 0 || read_id(text, &sharing->holders[side]));
        for (int offer = 0; offer < OFFERS; offer++) {
            text = member_text(map, *member++);
            good = good &&
                   (strcmp(text, "none") == 0 ||
                    words_int(text, 0, RECORD_MAX_PLIES, &sharing->offered[side][offer], error));
        }
    }
    return (good &&
            words_int(member_text(map, "undone"), 0, INT_MAX - 1, &sharing->takebacks, error) &&
            read_id(member_text(map, "id"), &sharing->id)) ||
           error_set(error, "bad-value", "`" SHARING_KEY "` is not as Backrank writes it");
}

static bool check_sharing(const struct game *game, const struct yaml_value *map,
                          struct error *error)
{
    (void)game;
    return read_sharing(map, &(struct sharing){0}, error);
}

static const struct key_spec sharing_key = {
    .name = SHARING_KEY,
    .members = sharing_members,
    .tag = SCHEMA_TAG_PREFIX "Shared",
    .check = check_sharing,
};

const struct schema document_schema = {
    .keys = (const struct key_spec *const[]){&computer_key, &sharing_key, NULL},
    .telling = (const char *const[]){"steps", "exercises", "goal", NULL},
    .keys_of = keys_of,
    .title = "the keys of a scenario or a puzzle",
};

struct computer document_computer(const struct record *record)
{
    const struct yaml_value *map = record_key(record, computer_key.name);
    struct computer computer = {0};
    computer.plays = map != NULL && read_computer(record->game, map, &computer, &(struct error){0});
    return computer;
}

void document_set_computer(struct record *record, struct computer computer)
{
    const struct computer before = document_computer(record);
    if (!computer.plays) {
        record_drop_key(record, computer_key.name);
        return;
    }
    /* What else the key holds stays for as long as it is the same opponent. */
    if (before.plays && before.level == computer.level && before.side == computer.side)
        return;
    struct word words;
    snprintf(words.text, sizeof words.text, "%s %s", level_name(computer.level),
             side_name(computer.side));
    schema_set_words(record, &computer_key, words.text);
}

struct sharing document_sharing(const struct record *record)
{
    struct sharing sharing;
    read_sharing(record_key(record, SHARING_KEY), &sharing, &(struct error){0});
    return sharing;
}

void document_set_sharing(struct record *record, const struct sharing *sharing)
{
    struct sentence words = {""};
    for (int side = 0; side < SIDES; side++) {
        if (sharing->holders[side] == 0)
            sentence_add(&words, "free ");
        else
            sentence_add(&words, "x%08" PRIx32 " ", sharing->holders[side]);
        for (int offer = 0; offer < OFFERS; offer++) {
            if (sharing->offered[side][offer] == NOT_OFFERED)
                sentence_add(&words, "none ");
            else
                sentence_add(&words, "%d ", sharing->offered[side][offer]);
        }
    }
    sentence_add(&words, "%d x%08" PRIx32, sharing->takebacks, sharing->id);
    schema_set_words(record, &sharing_key, words.text);
}

bool document_is_problem(const struct record *record)
{
    return record->result != RESULT_UNFINISHED && record->root->next == NULL &&
           !document_computer(record).plays && !record_has_usual_start(record) &&
           record->game->rules.outcome(&record->start, NULL) == RESULT_UNFINISHED;
}

/* The chances of a reviewed game */

enum {
    PERCENT = 100
};

static struct word seal_of(const struct line *main_line, int plies)
{
    struct line reviewed = *main_line;
    struct word seal;
    reviewed.plies = plies;
    snprintf(seal.text, sizeof seal.text, "#%08x", (unsigned)(line_digest(&reviewed) & UINT32_MAX));
    return seal;
}

int chances_read(const struct record *record, const struct line *main_line, double *white)
{
    const char *text = record_tag(record, CHANCES_TAG);
    if (text == NULL)
        return 0;
    int plies = 0;
    for (; text_is_digit(*text) && plies < main_line->plies; plies++) {
        char *end = NULL;
        const long percent = strtol(text, &end, 10);
        if (percent > PERCENT)
            return 0;
        white[plies] = (double)percent / (double)PERCENT;
        text = text_skip_spaces(end);
    }
    return plies > 0 && strcmp(text, seal_of(main_line, plies).text) == 0 ? plies : 0;
}

void chances_store(struct record *record, const double *white)
{
    struct line line = {0};
    struct buffer text = {0};
    struct word word;
    record_line(record, node_last(record->root), &line);
    for (int ply = 0; ply < line.plies; ply++) {
        snprintf(word.text, sizeof word.text, "%ld ", lround(white[ply] * (double)PERCENT));
        buffer_add(&text, word.text, strlen(word.text));
    }
    word = seal_of(&line, line.plies);
    buffer_add(&text, word.text, strlen(word.text));
    record_set_tag(record, CHANCES_TAG, text.bytes);
    buffer_free(&text);
    line_free(&line);
}
