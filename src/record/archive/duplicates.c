/* A game is kept as a 64-bit hash of its moves, and a sorted list of hashes of its other facts.
 * Games that share their moves are also listed under each fact, so that a new one is held only
 * against those that have its rarest. */
#include "base/memory.h"
#include "record/archive/archive.h"

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum fact_kind {
    FACT_PLAYER,
    FACT_TAG = FACT_PLAYER + SIDES,
    FACT_RESULT,
    FACT_NUMBER,
    FACT_KEY,
    FACT_OTHER_PLAYER,
    FACT_TREE
};

struct seen_game {
    uint64_t moves;
    size_t path, number, line;
    size_t first_fact, fact_count;
    uint64_t whole;  /* a hash of the moves and all the facts */
    uint64_t sketch; /* a bit for each fact, to rule most games out at a glance */
};

/* The games that have some moves and one fact. */
struct holders {
    struct holder {
        uint64_t sketch;
        size_t game;
    } * items;
    size_t count, capacity;
    size_t most_facts; /* that any of them has */
};

static uint64_t hash_name(uint64_t hash, const char *name)
{
    for (; *name != '\0'; name++)
        hash = bits_mix(hash + (uint64_t)tolower((unsigned char)*name));
    return bits_mix(~hash);
}

static uint64_t hash_value(uint64_t hash, const struct yaml_value *value)
{
    hash = digest_text(hash + value->kind, value->text);
    for (size_t i = 0; i < value->count; i++)
        hash = hash_value(value->kind == YAML_MAP ? hash_value(hash, value->keys[i]) : hash,
                          value->items[i]);
    return bits_mix(hash + value->count);
}

/* "$4" is "??". */
static uint64_t hash_mark(uint64_t hash, const char *mark)
{
    for (struct mark_part part; *mark != '\0'; mark = part.rest) {
        part = mark_part(mark);
        hash = part.glyph >= 0 ? bits_mix(hash ^ (uint64_t)part.glyph) : digest_text(hash, mark);
    }
    return hash;
}

/* "1990-03-04" is "1990.03.04". */
static uint64_t hash_tag(const struct tag *tag)
{
    const struct pdn_form form = pdn_form_of(tag);
    return digest_text(hash_name(bits_mix(FACT_TAG), tag->name),
                       form.whole ? pdn_form_text(&form, tag) : tag->value);
}

static void add_fact(struct duplicates *duplicates, uint64_t fact)
{
    uint64_t *facts = array_reserve(duplicates->facts, &duplicates->fact_capacity,
                                    duplicates->fact_count + 1, sizeof *facts);
    duplicates->facts = facts;
    facts[duplicates->fact_count++] = fact;
}

/* `route` is a hash of the moves up to `node`. Those of the main line go without saying. */
static void add_line_facts(struct duplicates *duplicates, const struct node *node, uint64_t route,
                           bool is_main)
{
    for (;; node = node->next, route = digest_after(route, node->move)) {
        const char *const notes[] = {node->comment, node->preface, node->other_keys};
        for (size_t i = 0; i < sizeof notes / sizeof *notes; i++)
            if (notes[i] != NULL)
                add_fact(duplicates, digest_text(bits_mix(route + i), notes[i]));
        if (node->mark != NULL)
            add_fact(duplicates, hash_mark(route, node->mark));
        if (!is_main)
            add_fact(duplicates, route);
        if (node->next == NULL)
            return;
        for (const struct node *other = node->next->alternative; other != NULL;
             other = other->alternative)
            add_line_facts(duplicates, other, digest_after(route, other->move), false);
    }
}

static void add_key_facts(struct duplicates *duplicates, const struct other_key *key,
                          enum fact_kind kind)
{
    for (; key != NULL; key = key->next)
        add_fact(duplicates, hash_value(hash_name(bits_mix(kind), key->name), key->value));
}

static void add_facts(struct duplicates *duplicates, const struct record *record)
{
    for (unsigned side = 0; side < SIDES; side++)
        if (heading_says_something(record->players[side]))
            add_fact(duplicates, digest_text(bits_mix(FACT_PLAYER + side), record->players[side]));
    for (size_t i = 0; i < record->tag_count; i++)
        if (heading_says_something(record->tags[i].value))
            add_fact(duplicates, hash_tag(&record->tags[i]));
    if (record->result != RESULT_UNFINISHED)
        add_fact(duplicates, bits_mix(FACT_RESULT) + record->result);
    if (record->first_number > 1)
        add_fact(duplicates, bits_mix(FACT_NUMBER) + (unsigned)record->first_number);
    add_key_facts(duplicates, record->other_keys, FACT_KEY);
    add_key_facts(duplicates, record->other_players, FACT_OTHER_PLAYER);
    add_line_facts(duplicates, record->root, bits_mix(FACT_TREE), true);
}

static int compare_facts(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool has_facts_of(const struct duplicates *duplicates, const struct seen_game *earlier,
                         const struct seen_game *later)
{
    for (size_t i = 0; i < later->fact_count; i++)
        if (bsearch(&duplicates->facts[later->first_fact + i],
                    duplicates->facts + earlier->first_fact, earlier->fact_count, sizeof(uint64_t),
                    compare_facts) == NULL)
            return false;
    return true;
}

static struct holders *find_holders(const struct duplicates *duplicates, uint64_t key)
{
    const int place = key_index_find(&duplicates->shared, key);
    return place != NO_PLACE ? &duplicates->holders[place] : NULL;
}

static uint64_t holders_key(const struct duplicates *duplicates, const struct seen_game *game,
                            size_t fact)
{
    return game->moves ^ duplicates->facts[game->first_fact + fact];
}

/* Whether one of the listed games has the moves and every fact of this one. */
static bool is_held(const struct duplicates *duplicates, const struct seen_game *game)
{
    if (key_index_find(&duplicates->wholes, game->whole) != NO_PLACE)
        return true;
    const struct holders *fewest = NULL;
    for (size_t i = 0; i < game->fact_count; i++) {
        const struct holders *holders = find_holders(duplicates, holders_key(duplicates, game, i));
        /* With no game just like it, it takes one that has more. */
        if (holders == NULL || holders->most_facts <= game->fact_count)
            return false;
        if (fewest == NULL || holders->count < fewest->count)
            fewest = holders;
    }
    for (size_t i = 0; fewest != NULL && i < fewest->count; i++)
        if ((game->sketch & ~fewest->items[i].sketch) == 0 &&
            has_facts_of(duplicates, &duplicates->games[fewest->items[i].game], game))
            return true;
    return fewest == NULL;
}

static struct holders *new_holders(struct duplicates *duplicates, uint64_t key)
{
    const size_t place = duplicates->holders_count;
    struct holders *all =
        array_reserve(duplicates->holders, &duplicates->holders_capacity, place + 1, sizeof *all);
    duplicates->holders = all;
    assert(place < INT_MAX);
    key_index_add(&duplicates->shared, key, (int)place);
    all[duplicates->holders_count++] = (struct holders){0};
    return &all[place];
}

/* Lists a game under each of its facts, unless that is done. */
static void list_game(struct duplicates *duplicates, int index)
{
    const struct seen_game *game = &duplicates->games[index];
    if (key_index_find(&duplicates->wholes, game->whole) != NO_PLACE)
        return;
    for (size_t i = 0; i < game->fact_count; i++) {
        const uint64_t key = holders_key(duplicates, game, i);
        struct holders *holders = find_holders(duplicates, key);
        if (holders == NULL)
            holders = new_holders(duplicates, key);
        struct holder *items =
            array_reserve(holders->items, &holders->capacity, holders->count + 1, sizeof *items);
        holders->items = items;
        items[holders->count++] = (struct holder){game->sketch, (size_t)index};
        if (game->fact_count > holders->most_facts)
            holders->most_facts = game->fact_count;
    }
    key_index_add(&duplicates->wholes, game->whole, index);
}

/* Takes the facts from the game's first on as its own, in order and each once. */
static void settle_facts(struct duplicates *duplicates, struct seen_game *game)
{
    const size_t count = duplicates->fact_count - game->first_fact;
    game->whole = game->moves;
    if (count == 0)
        return;
    uint64_t *facts = duplicates->facts + game->first_fact;
    qsort(facts, count, sizeof *facts, compare_facts);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && facts[i] == facts[i - 1])
            continue;
        facts[game->fact_count++] = facts[i];
        game->whole = bits_mix(game->whole + facts[i]);
        game->sketch |= UINT64_C(1) << facts[i] % 64;
    }
}

static void note_path(struct duplicates *duplicates, const char *path)
{
    struct buffer *paths = &duplicates->paths;
    if (paths->length == 0 || strcmp(paths->bytes + duplicates->last_path, path) != 0) {
        duplicates->last_path = paths->length;
        buffer_add(paths, path, strlen(path) + 1);
    }
}

void duplicates_note(struct duplicates *duplicates, const char *path, const struct reading *reading,
                     struct repeat *repeat)
{
    const struct record *record = &reading->record;
    const int index = (int)duplicates->count;
    struct seen_game *games = array_reserve(duplicates->games, &duplicates->capacity,
                                            duplicates->count + 1, sizeof *games);
    duplicates->games = games;
    struct seen_game *game = &games[index];
    *game = (struct seen_game){
        .moves = digest_text(line_digest(&reading->main_line), record->game->name),
        .number = reading->number,
        .line = reading->line,
        .first_fact = duplicates->fact_count,
    };
    assert(index < INT_MAX);
    note_path(duplicates, path);
    add_facts(duplicates, record);
    game->path = duplicates->last_path;
    settle_facts(duplicates, game);
    /* Two forfeits have nothing in common for want of moves. */
    if (reading->main_line.plies == 0 && record_has_usual_start(record))
        game->moves = game->whole;

    const int first = key_index_find(&duplicates->firsts, game->moves);
    *repeat = (struct repeat){.found = first != NO_PLACE};
    if (!repeat->found) {
        duplicates->count++;
        key_index_add(&duplicates->firsts, game->moves, index);
        return;
    }
    repeat->first = (struct origin){duplicates->paths.bytes + games[first].path,
                                    games[first].number, games[first].line};
    list_game(duplicates, first);
    repeat->adds_nothing = is_held(duplicates, game);
    if (repeat->adds_nothing) {
        duplicates->fact_count = game->first_fact;
        return;
    }
    duplicates->count++;
    list_game(duplicates, index);
}

void duplicates_free(struct duplicates *duplicates)
{
    for (size_t i = 0; i < duplicates->holders_count; i++)
        free(duplicates->holders[i].items);
    free(duplicates->holders);
    key_index_free(&duplicates->firsts);
    key_index_free(&duplicates->wholes);
    key_index_free(&duplicates->shared);
    free(duplicates->games);
    free(duplicates->facts);
    buffer_free(&duplicates->paths);
    *duplicates = (struct duplicates){0};
}
