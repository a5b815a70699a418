/* The short cuts that keep large archives quick give what the long way does. */
#include "read.h"

#include "record/archive/archive.h"
#include "record/write/writer.h"

enum {
    GAMES = 300,
    TAGS = 5
};

static bool holds_all(const int *earlier, const int *later)
{
    for (int tag = 0; tag < TAGS; tag++)
        if (later[tag] != 0 && later[tag] != earlier[tag])
            return false;
    return earlier[TAGS] == later[TAGS];
}

TEST_EACH(a_game_adds_nothing_just_where_an_earlier_one_has_it_all, 4)
{
    struct random random = {(uint64_t)row};
    struct duplicates duplicates = {0};
    int games[GAMES][TAGS + 1]; /* each tag's value or 0, and then the move */
    int held = 0;
    for (int i = 0; i < GAMES; i++) {
        const char *text = "";
        for (int tag = 0; tag < TAGS; tag++) {
            games[i][tag] = (int)random_below(&random, 3 + (unsigned)row);
            if (games[i][tag] != 0)
                text = formatted("%s[T%d \"%d\"]", text, tag, games[i][tag]);
        }
        games[i][TAGS] = (int)random_below(&random, 2);
        text = formatted("%s 1. 9-%d *", text, 13 + games[i][TAGS]);
        bool expected = false;
        for (int j = 0; j < i; j++)
            expected = expected || holds_all(games[j], games[i]);
        struct error error;
        struct repeat repeat;
        struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
        duplicates_note(&duplicates, "f", reader_next(reader), &repeat);
        require(repeat.adds_nothing == expected, "game %d: %s", i, text);
        reader_close(reader);
        held += expected;
    }
    ck_assert(held > 0 && held < GAMES);
    duplicates_free(&duplicates);
}

TEST(many_notes_on_one_move_are_merged_in_order_and_once_each)
{
    const char *pdn = "";
    const char *labels = "";
    for (int i = 0; i < GAMES; i++) {
        pdn = formatted("%s[Black \"P%d\"] 1. 9-13 {same} 22-18 *\n", pdn, i % 100);
        if (i < 100)
            labels = formatted("%s%sP%d v White.", labels, i > 0 ? " | " : "", i);
    }
    write_file("f.pdn", pdn);
    const char *tree = backrank(NULL, "convert", "f.pdn", "--merge", "--to", "pdn").out;
    assert_contains(tree, formatted("{%s}", labels));
    assert_contains(tree, "9-13 {same} ");
}

TEST(each_start_keeps_its_tree_among_many)
{
    const char *lines = "";
    for (int i = 0; i < 2 * 100; i++)
        lines =
            formatted("%sB:WK%d:B1,K%d | 1-%d\n", lines, 23 + i % 10, 7 + i / 10 % 10, 5 + i / 100);
    write_file("f.txt", lines);
    const char *trees = backrank(NULL, "convert", "f.txt", "--merge", "--to", "pdn").out;
    ck_assert_int_eq(occurrences(trees, "[FEN"), 100);
    ck_assert_int_eq(occurrences(trees, "1. 1-5 (1. 1-6) *"), 100);
}

static const struct {
    const char *text;
    size_t first; /* the game at which reading begins, for the last one */
} archives[] = {
    {"Title\n[Event \"a\"]\n1. 9-13 *\n\n[Event \"b\"]\n1. 9-14 *\n\n[Event \"c\"]\n1. 10-14 *", 3},
    {"1. 9-13 *\r\n1. 9-14 * 1. 10-14 *\r\n1. 10-15 * 1. 11-15 *", 4},
    {"[Event \"caf\xe9\"] 9-13 *\n[Event \"\xc3\xa9\"] 9-14 *\n", 2},
    {"\ufeff[Variant \"Breakthrough\"] a2-a3 *\n[Event \"x\"] 1-0\n", 2},
    {"9-13\n# note\n9-14 9-13\n10-14\ne2-e3\n", 4},
    {"9-13\nB:W22:B1\n1. 1-5\n\nB:W22:B2\n1. 2-6\n22-18\n", 3},
    {"1. 9-13 21-17 5-9\n2. 9-13 21-17 6-9\n", 1},
    {"club: x\ngame: checkers\n---\ngame: checkers\nmoves: [9-13]\n---\ngame: breakthrough\n", 3},
    {"game: checkers\n---\n- {game: checkers, moves: 9-13}\n- {game: breakthrough}\n---\n", 2},
    {"{\"game\": \"checkers\"}\n{\"game\": \"breakthrough\"}\n", 2},
};

static const char *game_of(size_t number, const struct reader_options *options)
{
    struct error error;
    struct reader *reader = reader_open("f", options, &error);
    const struct reading *reading = reader_seek(reader, number, &error);
    ck_assert_msg(reading != NULL, "%s", error.message);
    FILE *stream = fopen("game", "w");
    fprintf(stream, "%zu %zu %zu\n", reading->line, reading->span.start, reading->span.end);
    record_write(stream, &reading->record, FORMAT_YAML);
    fclose(stream);
    reader_close(reader);
    return read_file("game");
}

TEST_EACH(a_collected_game_is_read_without_those_before_it, COUNT_OF(archives))
{
    struct error error;
    write_file("f", archives[row].text);
    struct collection *collection = collection_new();
    ck_assert(collection_add(collection, "f", NULL, NULL, &error));
    struct collected_game game = {0};
    for (uint32_t i = 0; i < collection_size(collection).games; i++) {
        game = collection_game(collection, i);
        ck_assert_str_eq(game_of(game.number, &game.options), game_of(game.number, NULL));
    }
    struct reader *reader = reader_open("f", &game.options, &error);
    ck_assert_uint_eq(reader_next(reader)->number, archives[row].first);
    reader_close(reader);
    collection_free(collection);
}
