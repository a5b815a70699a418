/* Each position is kept as a 32-bit key, in the order of play. Finding one is a scan of the keys,
 * so opening has nothing to sort. They are wide characters, since the C library scans for those
 * with vector instructions. A key that fits is confirmed by playing the game up to it. */
#include "base/file.h"
#include "base/machine.h"
#include "base/memory.h"
#include "record/archive/archive.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

/* A file, or a folder that is only watched for changes. Its texts are offsets into the
 * collection's. */
struct archive_file {
    size_t path, encoding;
    struct stat status;
};

/* What a scan reads of each game, kept apart so that it stays in the cache. */
struct indexed_line {
    const struct game *game;
    size_t first; /* its place in `keys` and in `moves`, each of which has `plies` + 1 for it */
    int plies;
    enum result result;
    uint32_t start; /* its place in `starts` */
};

struct indexed_game {
    size_t names;  /* White's, Black's and the event, one after another */
    size_t folded; /* its heading, as it is searched */
    size_t number; /* in its file */
    struct checkpoint checkpoint;
    uint32_t file;
    int year;
};

struct collection {
    struct archive_file *files;
    struct indexed_line *lines;
    struct indexed_game *games;
    struct position *starts; /* games that follow each other share theirs */
    wchar_t *keys;
    struct move *moves; /* each follows the position of the same place */
    size_t file_room, line_room, game_room, start_room, key_room, move_room;
    size_t file_count, start_count, positions;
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
    free(collection->lines);
    free(collection->starts);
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

static uint32_t add_start(struct collection *collection, const struct position *start)
{
    const size_t count = collection->start_count;
    if (count == 0 || !position_equal(&collection->starts[count - 1], start)) {
        collection->starts =
            array_reserve(collection->starts, &collection->start_room, count + 1, sizeof *start);
        collection->starts[collection->start_count++] = *start;
    }
    return (uint32_t)collection->start_count - 1;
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
    collection->lines = array_reserve(collection->lines, &collection->line_room,
                                      collection->size.games + 1, sizeof *collection->lines);
    collection->lines[collection->size.games] = (struct indexed_line){
        record->game, first, line->plies, record->result, add_start(collection, &record->start)};
    struct indexed_game *entry = &collection->games[collection->size.games++];
    *entry = (struct indexed_game){
        .names = add_text(collection, record->players[SIDE_WHITE]),
        .number = reading->number,
        .checkpoint = reading->checkpoint,
        .file = (uint32_t)collection->file_count - 1,
        .year = record_year(record),
    };
    add_text(collection, record->players[SIDE_BLACK]);
    add_text(collection, record_tag(record, "Event"));
    entry->folded = collection->texts.length;
    heading_fold(&collection->texts, record);
    for (int ply = 0; ply <= line->plies; ply++) {
        collection->keys[collection->positions] = key_of(&line->steps[ply].position);
        collection->moves[collection->positions++] =
            ply < line->plies ? line->steps[ply + 1].move : (struct move){0};
    }
}

/* The addition of one file or folder. */
struct addition {
    struct collection *collection;
    struct reader_options options;
    const atomic_bool *interrupt;
    bool in_folder;
    bool failed;
    struct error *error;
};

/* Notes how a file or a folder now is. False where it has that one already. */
static bool watch(struct collection *collection, const char *path)
{
    struct archive_file file = {0};
    const bool exists = stat(path, &file.status) == 0;
    for (size_t i = 0; exists && i < collection->file_count; i++)
        if (collection->files[i].status.st_ino == file.status.st_ino &&
            collection->files[i].status.st_dev == file.status.st_dev)
            return false;
    file.path = add_text(collection, path);
    collection->files = array_reserve(collection->files, &collection->file_room,
                                      collection->file_count + 1, sizeof file);
    collection->files[collection->file_count++] = file;
    return true;
}

static bool read_games(const struct addition *addition, const char *path)
{
    struct collection *collection = addition->collection;
    struct archive_file *file = &collection->files[collection->file_count - 1];
    struct error *error = addition->error;
    /* A pipe could not be read again for one of its games. */
    if (strcmp(path, "-") == 0 || (file->status.st_mode != 0 && !S_ISREG(file->status.st_mode)))
        return error_set(error, "cannot-read", "cannot read %s: it is no regular file", path);
    struct reader *reader = reader_open(path, &addition->options, error);
    bool good = reader != NULL;
    for (const struct reading *reading; good && (reading = reader_next(reader)) != NULL;) {
        if (addition->interrupt != NULL && *addition->interrupt)
            good = error_set(error, "interrupted", "interrupted");
        else if (reading->status == READING_LEGAL)
            add_game(collection, reading);
        else
            collection->size.left_out++;
    }
    good = good && !reader_failed(reader, error);
    if (good)
        file->encoding = add_text(collection, reader_form(reader).encoding);
    collection->size.files += good;
    reader_close(reader);
    return good;
}

/* A folder may well have a text that is no game. */
static bool add_file(const char *path, void *context)
{
    struct addition *addition = context;
    if (!addition->failed && watch(addition->collection, path) && !read_games(addition, path))
        addition->failed = !addition->in_folder || !error_is(addition->error, "no-game");
    return !addition->failed;
}

static void enter_folder(const char *folder, void *context)
{
    struct addition *addition = context;
    addition->in_folder = true;
    watch(addition->collection, folder);
}

static void refuse_folder(const char *folder, const struct error *error, void *context)
{
    (void)folder;
    struct addition *addition = context;
    *addition->error = *error;
    addition->failed = true;
}

bool collection_add(struct collection *collection, const char *path,
                    const struct reader_options *options, const atomic_bool *interrupt,
                    struct error *error)
{
    struct addition addition = {.collection = collection, .interrupt = interrupt, .error = error};
    if (options != NULL)
        addition.options = *options;
    addition.options.main_line_only = true;
    addition.options.reads_ahead = machine_cores() > 1;
    const struct folder_walk walk = {may_hold_games, add_file, refuse_folder, &addition,
                                     enter_folder};
    return walk_operand(&walk, path)
               ? !addition.failed
               : error_set(error, "cannot-read",
                           "cannot read %s: the folder has no .yaml, .pdn or .txt file", path);
}

struct collection_size collection_size(const struct collection *collection)
{
    return collection->size;
}

bool collection_is_stale(const struct collection *collection)
{
    for (size_t i = 0; i < collection->file_count; i++) {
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
                            collection->lines[from + stride].first <= place;
        if (!within && stride == 1)
            return from;
        from += within ? stride : 0;
        stride = within ? 2 * stride : stride / 2;
    }
}

static bool reaches(const struct collection *collection, struct hit hit,
                    const struct position *position)
{
    const struct indexed_line *entry = &collection->lines[hit.game];
    const struct move *moves = collection->moves + entry->first;
    struct position reached = collection->starts[entry->start];
    for (int ply = 0; ply < hit.ply; ply++)
        reached = game_after(entry->game, &reached, moves[ply]);
    return position_equal(&reached, position);
}

static void add_hit(struct exploration *exploration, struct hit hit)
{
    exploration->hits = array_reserve(exploration->hits, &exploration->capacity,
                                      exploration->count + 1, sizeof hit);
    exploration->hits[exploration->count++] = hit;
}

static void count_move(const struct collection *collection, struct hit hit, enum side mover,
                       struct next_moves *next_moves)
{
    const struct indexed_line *entry = &collection->lines[hit.game];
    const struct next_move next_move = {.game = entry->game,
                                        .mover = mover,
                                        .chooser = hit.sides == 0                ? CHOOSER_ANYONE
                                                   : hit.sides & side_bit(mover) ? CHOOSER_PLAYER
                                                                                 : CHOOSER_OPPONENT,
                                        .move = collection->moves[entry->first + (size_t)hit.ply]};
    if (hit.ply < entry->plies)
        next_moves_count(next_moves, &next_move, entry->result);
}

/* Early in the opening most games are hits, and each would wait for its moves to come from memory.
 * So those of a few games, this far ahead, are fetched meanwhile. */
enum {
    PREFETCH_DISTANCE = 16,
    PREFETCH_GAMES = 3
};

/* Explores the games from that of `hit` to just before `end`, for which its sides hold. */
static void explore_games(const struct collection *collection, struct hit hit, size_t end,
                          const struct game *game, const struct position *position,
                          struct exploration *exploration)
{
    const wchar_t key = key_of(position);
    const size_t limit =
        end < collection->size.games ? collection->lines[end].first : collection->positions;
    for (size_t place = collection->lines[hit.game].first; place < limit; place++) {
        const wchar_t *found = wmemchr(collection->keys + place, key, limit - place);
        if (found == NULL)
            break;
        place = (size_t)(found - collection->keys);
        hit.game = (uint32_t)game_at(collection, place, hit.game);
        const struct indexed_line *entry = &collection->lines[hit.game];
        hit.ply = (int)(place - entry->first);
        assert(hit.ply >= 0 && hit.ply <= entry->plies);
        const size_t ahead = hit.game + PREFETCH_DISTANCE;
        for (size_t i = ahead; i < ahead + PREFETCH_GAMES && i < collection->size.games; i++) {
            __builtin_prefetch(collection->keys + collection->lines[i].first);
            __builtin_prefetch(collection->moves + collection->lines[i].first);
        }
        if (entry->game != game || !reaches(collection, hit, position))
            continue;
        add_hit(exploration, hit);
        count_move(collection, hit, position->turn, &exploration->next_moves);
        place = entry->first + (size_t)entry->plies;
    }
}

void collection_explore(const struct collection *collection, const struct exploration *among,
                        const struct game *game, const struct position *position,
                        struct exploration *exploration)
{
    exploration->count = exploration->next_moves.count = 0;
    if (among == NULL && collection->size.games > 0)
        explore_games(collection, (struct hit){0}, collection->size.games, game, position,
                      exploration);
    for (size_t i = 0; among != NULL && i < among->count; i++)
        explore_games(collection, among->hits[i], among->hits[i].game + 1, game, position,
                      exploration);
}

/* The last ply, up to `plies`, at which a game has the key of one of these positions; or -1. */
static int last_ply_with(const wchar_t *keys, int plies, const struct position *positions,
                         int count)
{
    int last = -1;
    for (int i = 0; i < count; i++) {
        const wchar_t key = key_of(&positions[i]);
        for (const wchar_t *found;
             (found = wmemchr(keys + last + 1, key, (size_t)(plies - last))) != NULL;)
            last = (int)(found - keys);
    }
    return last;
}

static int least(int a, int b)
{
    return a < b ? a : b;
}

/* `query_match_line`, for which the game is played on `line` only as far as its keys may match. */
static int match_moves(const struct collection *collection, const struct indexed_line *entry,
                       const struct query *query, struct line *line)
{
    const wchar_t *keys = collection->keys + entry->first;
    const int opening = query->opening_count == 0
                            ? 0
                            : last_ply_with(keys, least(entry->plies, query->opening_plies),
                                            query->openings, query->opening_count);
    const int end =
        query->line.game == NULL
            ? 0
            : last_ply_with(keys,
                            query->anywhere ? entry->plies : least(entry->plies, query->line.plies),
                            line_position(&query->line), 1);
    if (opening < 0 || end < 0)
        return -1;
    line_begin(line, entry->game, &collection->starts[entry->start]);
    while (line->plies < opening || line->plies < end)
        line_play(line, collection->moves[entry->first + (size_t)line->plies]);
    return query_match_line(query, line);
}

/* Notes a game among those `seen`, and tells whether it repeats one, as `duplicates_note` does. */
static bool repeats(const struct collection *collection, size_t index, struct key_index *seen)
{
    const struct indexed_line *entry = &collection->lines[index];
    const struct position *start = &collection->starts[entry->start];
    uint64_t digest = digest_text(position_key(start), entry->game->name);
    for (int ply = 0; ply < entry->plies; ply++)
        digest = digest_after(digest, collection->moves[entry->first + (size_t)ply]);
    if (entry->plies == 0 && position_equal(start, &entry->game->rules.start)) {
        const char *text = collection->texts.bytes + collection->games[index].folded;
        for (int i = 0; i < HEADING_TEXTS; i++, text += strlen(text) + 1)
            digest = digest_text(digest + entry->result, text);
    }
    const bool found = key_index_find(seen, digest) != NO_PLACE;
    if (!found)
        key_index_add(seen, digest, 0);
    return found;
}

void collection_find(const struct collection *collection, const struct query *query,
                     struct exploration *found)
{
    struct line line = {0};
    struct key_index seen = {0};
    int fewest = INT_MAX;
    found->count = found->next_moves.count = 0;
    for (size_t i = 0; i < collection->size.games; i++) {
        const struct indexed_line *entry = &collection->lines[i];
        const struct indexed_game *game = &collection->games[i];
        const struct heading heading = {entry->game, collection->texts.bytes + game->folded,
                                        game->year, entry->result};
        struct heading_fit fit;
        if ((query->duplicates && !repeats(collection, i, &seen)) ||
            !query_match_heading(query, &heading, &fit) || fit.forenames > fewest)
            continue;
        if (fit.forenames < fewest)
            found->count = 0;
        fewest = fit.forenames;
        const int ply = match_moves(collection, entry, query, &line);
        if (ply >= 0)
            add_hit(found, (struct hit){(uint32_t)i, ply, fit.sides});
    }
    size_t named = 0;
    for (size_t i = 0; i < found->count; i++)
        named += found->hits[i].sides != 0;
    for (size_t i = 0; 2 * named <= found->count && i < found->count; i++)
        found->hits[i].sides = 0;
    key_index_free(&seen);
    line_free(&line);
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
    const struct indexed_line *line = &collection->lines[game];
    const char *white = collection->texts.bytes + entry->names;
    const char *black = white + strlen(white) + 1;
    return (struct collected_game){
        .game = line->game,
        .path = collection->texts.bytes + collection->files[entry->file].path,
        .number = entry->number,
        .options = {.game = line->game,
                    .encoding = collection->texts.bytes + collection->files[entry->file].encoding,
                    .from = entry->checkpoint},
        .players = {[SIDE_WHITE] = white, [SIDE_BLACK] = black},
        .event = black + strlen(black) + 1,
        .year = entry->year,
        .result = line->result,
        .start = &collection->starts[line->start],
        .plies = line->plies,
        .moves = collection->moves + line->first,
    };
}
