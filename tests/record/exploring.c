/* A collection in memory, held against a search of the file. */
#include "read.h"

#include "games/games.h"
#include "record/archive/archive.h"
#include "record/write/writer.h"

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
    const struct query query = {.game = wanted->game, .line = wanted, .anywhere = true};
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
        collection_explore(collection, game, line_position(&line), &exploration);
        compare_with_search(collection, &wanted, &exploration);
        hits += line.plies > 0 ? exploration.count : 0;
    }
    ck_assert_uint_gt(hits, 50);
    line_free(&line);
    line_free(&wanted);
    exploration_free(&exploration);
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
    const char *const paths[] = {"absent", ".", "-", "f"};
    write_file("f", "11-15\n");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct error error;
        struct collection *collection = collection_new();
        ck_assert(!collection_add(collection, paths[i], NULL, &stop, &error));
        ck_assert_str_eq(error.code, *paths[i] == 'f' ? "interrupted" : "cannot-read");
        collection_free(collection);
    }
}
