/* Each position is kept as a 32-bit key, in the order of play. Finding one is a scan of the keys,
 * so opening has nothing to sort. They are wide characters, since the C library scans for those
 * with vector instructions. A key that fits is confirmed by playing the game up to it. */
#include "base/file.h"
#include "base/machine.h"
#include "base/memory.h"
#include "record/archive/archive.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* Its texts are offsets into the collection's. */
struct archive_file {
    size_t path, encoding;
    struct stat status;
};

struct indexed_game {
    const struct game *game;
    struct position start;
    size_t first;  /* its place in `keys` and in `moves`, each of which has `plies` + 1 for it */
    size_t names;  /* White's, Black's and the event, one after another */
    size_t number; /* in its file */
    struct checkpoint checkpoint;
    uint32_t file;
    int plies;
    int year;
    enum result result;
};

struct collection {
    struct archive_file *files;
    struct indexed_game *games;
    wchar_t *keys;
    struct move *moves; /* each follows the position of the same place */
    size_t file_room, game_room, key_room, move_room;
    size_t positions;
    struct buffer texts;
    struct collection_size size;
};

struct collection *collection_new(void)
{
    return xcalloc(1, sizeof(struct collection));
}

void collection_free(struct collection *collection)
{
    if (collection == NULL)
        return;
    free(collection->files);
    free(collection->games);
    free(collection->keys);
    free(collection->moves);
    buffer_free(&collection->texts);
    free(collection);
}

/* Cheaper than `position_hash`, since a false match costs little. */
static wchar_t key_of(const struct position *position)
{
    return (wchar_t)bits_mix(position->pieces[SIDE_WHITE] * UINT64_C(0x9e3779b97f4a7c15) +
                             position->pieces[SIDE_BLACK] + (position->kings >> 1) +
                             position->turn);
}

static size_t add_text(struct collection *collection, const char *text)
{
    const size_t offset = collection->texts.length;
    text = text != NULL ? text : "";
    buffer_add(&collection->texts, text, strlen(text) + 1);
    return offset;
}

static void add_game(struct collection *collection, const struct reading *reading)
{
    const struct record *record = &reading->record;
    const struct line *line = &reading->main_line;
    const size_t first = collection->positions;
    const size_t positions = first + (size_t)line->plies + 1;
    assert(collection->size.games < UINT32_MAX);
    collection->games = array_reserve(collection->games, &collection->game_room,
                                      collection->size.games + 1, sizeof *collection->games);
    collection->keys =
        array_reserve(collection->keys, &collection->key_room, positions, sizeof *collection->keys);
    collection->moves = array_reserve(collection->moves, &collection->move_room, positions,
                                      sizeof *collection->moves);
    collection->games[collection->size.games++] = (struct indexed_game){
        .game = record->game,
        .start = record->start,
        .first = first,
        .names = add_text(collection, record->players[SIDE_WHITE]),
        .number = reading->number,
        .checkpoint = reading->checkpoint,
        .file = (uint32_t)collection->size.files - 1,
        .plies = line->plies,
        .year = record_year(record),
        .result = record->result,
    };
    add_text(collection, record->players[SIDE_BLACK]);
    add_text(collection, record_tag(record, "Event"));
    for (int ply = 0; ply <= line->plies; ply++) {
        collection->keys[collection->positions] = key_of(&line->steps[ply].position);
        collection->moves[collection->positions++] =
            ply < line->plies ? line->steps[ply + 1].move : (struct move){0};
    }
}

static bool add_file(struct collection *collection, const char *path, struct error *error)
{
    struct archive_file *files = array_reserve(collection->files, &collection->file_room,
                                               collection->size.files + 1, sizeof *files);
    collection->files = files;
    struct archive_file *file = &files[collection->size.files++];
    file->path = add_text(collection, path);
    /* A pipe could not be read again for one of its games. */
    if (strcmp(path, "-") == 0 ||
        (stat(path, &file->status) == 0 && !S_ISREG(file->status.st_mode)))
        return error_set(error, "cannot-read", "cannot read %s: it is no regular file", path);
    return true;
}

bool collection_add(struct collection *collection, const char *path,
                    const struct reader_options *options, const atomic_bool *interrupt,
                    struct error *error)
{
    for (size_t i = 0; i < collection->size.files; i++)
        if (file_same(collection->texts.bytes + collection->files[i].path, path))
            return true;
    struct reader_options quick = options != NULL ? *options : (struct reader_options){0};
    quick.main_line_only = true;
    quick.reads_ahead = machine_cores() > 1;
    struct reader *reader =
        add_file(collection, path, error) ? reader_open(path, &quick, error) : NULL;
    bool good = reader != NULL;
    for (const struct reading *reading; good && (reading = reader_next(reader)) != NULL;) {
        if (interrupt != NULL && *interrupt)
            good = error_set(error, "interrupted", "interrupted");
        else if (reading->status == READING_LEGAL)
            add_game(collection, reading);
        else
            collection->size.left_out++;
    }
    good = good && !reader_failed(reader, error);
    if (good)
        collection->files[collection->size.files - 1].encoding =
            add_text(collection, reader_form(reader).encoding);
    reader_close(reader);
    return good;
}

struct collection_size collection_size(const struct collection *collection)
{
    return collection->size;
}

bool collection_is_stale(const struct collection *collection)
{
    for (size_t i = 0; i < collection->size.files; i++) {
        const struct archive_file *file = &collection->files[i];
        struct stat now;
        if (stat(collection->texts.bytes + file->path, &now) != 0 ||
            !file_is_as_it_was(&file->status, &now))
            return true;
    }
    return false;
}

/* The game that has this place among the keys, which is `from` or, often soon, after it. */
static size_t game_at(const struct collection *collection, size_t place, size_t from)
{
    for (size_t stride = 1;;) {
        const bool within = from + stride < collection->size.games &&
                            collection->games[from + stride].first <= place;
        if (!within && stride == 1)
            return from;
        from += within ? stride : 0;
        stride = within ? 2 * stride : stride / 2;
    }
}

static bool reaches(const struct collection *collection, struct hit hit,
                    const struct position *position)
{
    const struct indexed_game *entry = &collection->games[hit.game];
    const struct move *moves = collection->moves + entry->first;
    struct position reached = entry->start;
    for (int ply = 0; ply < hit.ply; ply++)
        reached = game_after(entry->game, &reached, moves[ply]);
    return position_equal(&reached, position);
}

static void add_hit(const struct collection *collection, struct hit hit, enum side mover,
                    struct exploration *exploration)
{
    const struct indexed_game *entry = &collection->games[hit.game];
    const struct next_move next_move = {.game = entry->game,
                                        .mover = mover,
                                        .move = collection->moves[entry->first + (size_t)hit.ply]};
    struct hit *hits = array_reserve(exploration->hits, &exploration->capacity,
                                     exploration->count + 1, sizeof *hits);
    exploration->hits = hits;
    hits[exploration->count++] = hit;
    if (hit.ply < entry->plies)
        next_moves_count(&exploration->next_moves, &next_move, entry->result);
}

void collection_explore(const struct collection *collection, const struct game *game,
                        const struct position *position, struct exploration *exploration)
{
    const wchar_t key = key_of(position);
    size_t index = 0;
    exploration->count = exploration->next_moves.count = 0;
    for (size_t place = 0; place < collection->positions; place++) {
        const wchar_t *found =
            wmemchr(collection->keys + place, key, collection->positions - place);
        if (found == NULL)
            break;
        place = (size_t)(found - collection->keys);
        index = game_at(collection, place, index);
        const struct indexed_game *entry = &collection->games[index];
        const struct hit hit = {(uint32_t)index, (int)(place - entry->first)};
        assert(hit.ply >= 0 && hit.ply <= entry->plies);
        if (entry->game != game || !reaches(collection, hit, position))
            continue;
        add_hit(collection, hit, position->turn, exploration);
        place = entry->first + (size_t)entry->plies;
    }
}

void exploration_free(struct exploration *exploration)
{
    next_moves_free(&exploration->next_moves);
    free(exploration->hits);
    *exploration = (struct exploration){0};
}

struct collected_game collection_game(const struct collection *collection, uint32_t game)
{
    assert(game < collection->size.games);
    const struct indexed_game *entry = &collection->games[game];
    const char *white = collection->texts.bytes + entry->names;
    const char *black = white + strlen(white) + 1;
    return (struct collected_game){
        .path = collection->texts.bytes + collection->files[entry->file].path,
        .number = entry->number,
        .options = {.game = entry->game,
                    .encoding = collection->texts.bytes + collection->files[entry->file].encoding,
                    .from = entry->checkpoint},
        .players = {[SIDE_WHITE] = white, [SIDE_BLACK] = black},
        .event = black + strlen(black) + 1,
        .year = entry->year,
        .result = entry->result,
        .plies = entry->plies,
        .moves = collection->moves + entry->first,
    };
}
