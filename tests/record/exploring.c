/* A collection in memory, held against a search of the file. */
#include "read.h"

#include "games/games.h"
#include "record/archive/archive.h"
#include "record/write/writer.h"

#include <fcntl.h>
#include <sys/stat.h>

static struct collection *collect(const char *path)
{
    struct error error;
    struct collection *collection = collection_new();
    ck_assert(collection_add(collection, path, NULL, NULL, &error));
    return collection;
}

static void play_at_random(struct line *line, const struct game *game, int plies,
                           struct random *random)
{
    line_begin(line, game, &game->rules.start);
    while (line->plies < plies && line_ending(line) == ENDING_NONE)
        line_play(line, line_random_move(line, random));
}

static void write_games(const char *path, int count, struct random *random)
{
    struct writer writer = {.stream = fopen(path, "w"), .format = FORMAT_YAML};
    struct line line = {0};
    struct error error;
    for (int i = 0; i < count; i++) {
        struct record record;
        play_at_random(&line, games_at(i % GAME_COUNT), i % 9, random);
        require(record_from_line(&record, &line, &error), "%s", error.message);
        record.result = (enum result)(i / GAME_COUNT % RESULT_DRAW);
        require(writer_add(&writer, &record, &error), "%s", error.message);
        record_free(&record);
    }
    fclose(writer.stream);
    line_free(&line);
}

static const char *table_of(const struct next_moves *next_moves)
{
    FILE *stream = tmpfile();
    next_moves_print(stream, next_moves);
    return read_back(stream);
}

static void compare_with_search(const struct collection *collection, const struct line *wanted,
                                const struct exploration *exploration)
{
    const struct query query = {.game = wanted->game, .line = *wanted, .anywhere = true};
    struct error error;
    struct next_moves next_moves = {0};
    struct reader *reader = reader_open("f.yaml", NULL, &error);
    size_t count = 0;
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        const int ply = query_match(&query, &reading->record, &reading->main_line);
        if (ply < 0)
            continue;
        require(count < exploration->count && exploration->hits[count].ply == ply &&
                    collection_game(collection, exploration->hits[count].game).number ==
                        reading->number,
                "game %zu is missing", reading->number);
        count++;
        next_moves_add(&next_moves, &reading->main_line, ply, reading->record.result);
    }
    ck_assert_uint_eq(count, exploration->count);
    ck_assert_str_eq(table_of(&exploration->next_moves), table_of(&next_moves));
    next_moves_free(&next_moves);
    reader_close(reader);
}

TEST(exploring_finds_what_a_search_does)
{
    struct random random = {16};
    write_games("f.yaml", 400, &random);
    struct collection *collection = collect("f.yaml");
    struct exploration exploration = {0};
    struct line line = {0};
    struct line wanted = {0};
    size_t hits = 0;
    for (int i = 0; i < 30; i++) {
        const struct game *game = games_at(i % GAME_COUNT);
        play_at_random(&line, game, i % 5, &random);
        line_begin(&wanted, game, line_position(&line));
        collection_explore(collection, NULL, game, line_position(&line), &exploration);
        compare_with_search(collection, &wanted, &exploration);
        hits += line.plies > 0 ? exploration.count : 0;
    }
    ck_assert_uint_gt(hits, 50);
    line_free(&line);
    line_free(&wanted);
    exploration_free(&exploration);
    collection_free(collection);
}

static size_t count_found(const struct collection *collection, const struct query *query)
{
    struct exploration found = {0};
    struct error error;
    struct reader *reader = reader_open("f.yaml", NULL, &error);
    struct duplicates duplicates = {0};
    size_t count = 0;
    collection_find(collection, query, &found);
    for (const struct reading *reading; (reading = reader_next(reader)) != NULL;) {
        struct repeat repeat;
        duplicates_note(&duplicates, "f.yaml", reading, &repeat);
        const int ply = query_match(query, &reading->record, &reading->main_line);
        if (ply < 0 || (query->duplicates && !repeat.found))
            continue;
        require(count < found.count && found.hits[count].ply == ply &&
                    found.hits[count].game + 1 == reading->number,
                "game %zu is missing", reading->number);
        count++;
    }
    ck_assert_uint_eq(count, found.count);
    duplicates_free(&duplicates);
    exploration_free(&found);
    reader_close(reader);
    return count;
}

TEST(finding_in_memory_finds_what_a_search_does)
{
    struct random random = {28};
    write_games("f.yaml", 300, &random);
    struct collection *collection = collect("f.yaml");
    struct line line = {0};
    size_t hits = 0;
    for (int i = 0; i < 24; i++) {
        const struct game *game = games_at(i % GAME_COUNT);
        play_at_random(&line, game, 1 + i / 12, &random);
        struct position position = *line_position(&line);
        struct query query = {.game = game, .duplicates = i % 5 == 0, .anywhere = i % 3 == 1};
        if (i % 3 == 0) {
            line_copy(&query.line, &line);
        } else if (query.anywhere) {
            line_begin(&query.line, game, &position);
        } else {
            query.openings = &position;
            query.opening_count = 1;
            query.opening_plies = 4;
        }
        hits += count_found(collection, &query);
        line_free(&query.line);
    }
    ck_assert_uint_gt(hits, 50);
    line_free(&line);
    collection_free(collection);
}

TEST(a_name_matches_in_any_order_and_by_initial)
{
    static const struct {
        const char *name, *wanted;
        bool fits;
    } cases[] = {
        {"Tinsley, M.F.", "Marion Tinsley", true},
        {"Tinsley, M.F.", "tinsley marion franklin", true},
        {"Marion Tinsley", "Tinsley, M.", true},
        {"Marion Tinsley", "TINSLEY, Marion", true},
        {"Tinsley, M.F.", "insle", true},
        {"\u0141\u0119cki, \u017b.", "Zaneta Lecki", true},
        {"\u0418\u0432\u043e\u0432 \u0421.", "\u0421\u0430\u0448\u0430 \u0418\u0432\u043e\u0432",
         true},
        {"player1", "player1", true},
        {"player12", "player1", false},
        {"Jordan, A.", "Richard Jordan", false},
        {"Jordan, A.", "J. Jordan", false},
        {"Tinsley, M.F.", "Marion", false},
        {"Tinsley, M.F.", "Marion Fuller", false},
        {"Mary Tinsley", "Marion Tinsley", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct record record;
        record_begin(&record, games_at(0), NULL);
        record_set_text(&record.players[SIDE_BLACK], cases[i].name);
        require(record_sides_named(&record, cases[i].wanted) ==
                    (cases[i].fits ? side_bit(SIDE_BLACK) : 0),
                "'%s' in '%s'", cases[i].wanted, cases[i].name);
        record_free(&record);
    }
}

TEST(a_collection_takes_a_folder_and_sees_it_grow)
{
    mkdir("club", S_IRWXU);
    mkdir("club/1990", S_IRWXU);
    write_file("club/a.pdn", "1. 11-15 23-19 1-0\n");
    write_file("club/1990/b.txt", "9-13\n9-14\n");
    write_file("club/empty.txt", "");
    write_file("club/photo.jpg", "11-15\n");
    const struct timespec long_ago[2] = {{.tv_sec = 1}, {.tv_sec = 1}};
    utimensat(AT_FDCWD, "club/1990", long_ago, 0);
    struct collection *collection = collect("club");
    const struct collection_size size = collection_size(collection);
    ck_assert(size.files == 2 && size.games == 3 && !collection_is_stale(collection));
    ck_assert_str_eq(collection_game(collection, 2).path, "club/a.pdn");
    write_file("club/1990/c.pdn", "1. 11-15 *\n");
    ck_assert(collection_is_stale(collection));
    collection_free(collection);
}

TEST(a_collection_lists_its_games_and_knows_its_files)
{
    write_file("f.pdn", "[Event \"x\"]\n1. 11-99 *\n[Event \"Cup\"][Date \"3 May 1990\"]"
                        "[Black \"Ann\"][Result \"1/2-1/2\"]\n1. 11-15 23-19 *\n");
    struct collection *collection = collect("f.pdn");
    struct error error;
    ck_assert(collection_add(collection, "./f.pdn", NULL, NULL, &error));
    const struct collection_size size = collection_size(collection);
    ck_assert(size.files == 1 && size.games == 1 && size.left_out == 1);
    const struct collected_game game = collection_game(collection, 0);
    ck_assert_str_eq(formatted("%s %zu %s/%s %s %d %s %d", game.path, game.number,
                               game.players[SIDE_BLACK], game.players[SIDE_WHITE], game.event,
                               game.year, result_name(game.result), game.plies),
                     "f.pdn 2 Ann/ Cup 1990 draw 2");
    ck_assert(!collection_is_stale(collection));
    write_file("f.pdn", "11-15\n");
    ck_assert(collection_is_stale(collection));
    collection_free(collection);
}

TEST(a_collection_refuses_what_it_cannot_read)
{
    const atomic_bool stop = true;
    mkdir("empty", S_IRWXU);
    const char *const paths[] = {"absent", "empty", "/dev/null", "-", "f"};
    write_file("f", "11-15\n");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct error error;
        struct collection *collection = collection_new();
        ck_assert(!collection_add(collection, paths[i], NULL, &stop, &error));
        ck_assert_str_eq(error.code, *paths[i] == 'f' ? "interrupted" : "cannot-read");
        collection_free(collection);
    }
}
