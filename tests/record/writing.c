/* What is written reads back the same. */
#include "read.h"

#include "base/random.h"
#include "games/games.h"
#include "record/write/writer.h"

TEST(pdn_is_strict)
{
    ck_assert_str_eq(
        rewritten("[event \"x\"][Black \"Ada\"][FEN \"W:W22,32:B1,11,18\"]\n"
                  "{Start} 22-8!? $14 (22x15x8* {or}) 1-5 ({First} 1-6 32-28) 32-27 0-1",
                  FORMAT_PDN),
        "[Event \"x\"]\n[Black \"Ada\"]\n[Result \"0-1\"]\n[GameType \"21\"]\n"
        "[FEN \"W:W22,32:B1,11,18\"]\n"
        "{Start} 1... 22x15x8!? $14 (1... 22x15x8 $7 {or}) 2. 1-5 ({First} 2. 1-6 32-28)\n"
        "2... 32-27 *\n");
}

TEST(yaml_has_every_key)
{
    const char *text = read_file(source_path("tests/record/files/every-key.yaml"));
    const char *yaml = rewritten(text, FORMAT_YAML);
    ck_assert_str_eq(yaml, "format: 1\ngame: checkers\n"
                           "players: {black: \"Ada Ren\u00e9\", white: \"Backrank (medium)\"}\n"
                           "tags: {Event: \"Club night\", Date: \"2026-03-14\"}\n"
                           "moves:\n  - 11-15\n  - move: 24-20\n    mark: \"?!\"\n"
                           "    comment: \"The Ayrshire Lassie.\"\n"
                           "    variations:\n      - [23-19, 8-11]\n"
                           "result: unfinished\ncomputer: {level: medium, side: white}\n---\n"
                           "format: 1\ngame: breakthrough\nposition: \"4p2p/8/3P4/P7 w\"\n"
                           "moves: []\nresult: unfinished\n");
    char *date = strstr(yaml, "2026-03-14");
    date[4] = date[7] = '.';
    ck_assert_str_eq(rewritten(rewritten(text, FORMAT_PDN), FORMAT_YAML), yaml);
}

TEST(names_and_comments_stay_text_in_pdn)
{
    const char *pdn =
        rewritten("game: checkers\n"
                  "tags: {FEN: x, \"my tag\": \"\\\"] 1. 9-13 [A \\\"\", 2nd: y}\n"
                  "moves: [{move: 11-15, mark: \"N\", comment: \"} 1-0\\n[A \\\"b\\\"]\"}]",
                  FORMAT_PDN);
    ck_assert_str_eq(outline(pdn), "11-15");
    assert_contains(pdn, "[FEN_1 \"x\"]\n[My_tag_2 \"\\\"] 1. 9-13 [A \\\"\"]\n[Tag2nd_3 \"y\"]\n");
    assert_contains(rewritten(pdn, FORMAT_YAML), "comment: \"N } 1-0\\n [A \\\"b\\\"]\"");
}

TEST(words_that_yaml_would_misread_are_quoted)
{
    FILE *stream = tmpfile();
    static const char *const words[] = {"Event", "No", "010", "a b", "", "\t\xff"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        yaml_write_word(stream, words[i]);
    ck_assert_str_eq(read_back(stream), "Event\"No\"\"010\"\"a b\"\"\"\"\\u0009\ufffd\"");
}

TEST(the_name_tells_the_format)
{
    ck_assert(format_for_path("a.PDN") == FORMAT_PDN && format_for_path("a.pgn") == FORMAT_PDN);
    ck_assert(format_for_path("a.txt") == FORMAT_LINES &&
              format_for_path("a.lines") == FORMAT_LINES);
    ck_assert(format_for_path("a.yml") == FORMAT_YAML && format_for_path("a.pdn/b") == FORMAT_YAML);
}

static size_t pick(struct random *random, size_t count)
{
    return (size_t)(random_next(random) % count);
}

static void set_random_text(struct random *random, char **field)
{
    static const char *const texts[] = {
        "no",     "1-0", "a: b # c", "\"q\" \\", "{x} (y)", "% 11-15 *", "\u9ad8\u00a0\U0001f600",
        "--- [z]"};
    if (pick(random, 6) == 0)
        record_set_text(field, texts[pick(random, COUNT_OF(texts))]);
}

static void grow(struct random *random, const struct game *game, struct position position,
                 struct node *node, int depth)
{
    static const char *const marks[] = {"!", "?!", "*", "$14", "!! $3"};
    struct error error;
    struct move_list list;
    for (size_t plies = 1 + pick(random, 150U >> 2 * depth); plies > 0; plies--) {
        game->rules.generate(&position, &list);
        if (list.count == 0)
            return;
        struct node *parent = node;
        node = node_add(parent, list.moves[pick(random, (size_t)list.count)], &error);
        set_random_text(random, &node->comment);
        if (parent->next != node)
            set_random_text(random, &node->preface);
        if (pick(random, 6) == 0)
            record_set_text(&node->mark, marks[pick(random, COUNT_OF(marks))]);
        while (depth < 3 && parent->next == node && pick(random, 8) == 0)
            grow(random, game, position, parent, depth + 1);
        position = game_after(game, &position, node->move);
    }
}

static bool same_text(const char *a, const char *b)
{
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

static bool same_tree(const struct node *a, const struct node *b)
{
    if (a == NULL || b == NULL)
        return a == b;
    return move_equal(a->move, b->move) && same_text(a->mark, b->mark) &&
           same_text(a->comment, b->comment) && same_text(a->preface, b->preface) &&
           same_tree(a->alternative, b->alternative) && same_tree(a->next, b->next);
}

static void require_same(const struct record *a, const struct record *b, const char *how)
{
    require(a->game == b->game && position_equal(&a->start, &b->start) && a->result == b->result &&
                same_text(a->players[SIDE_WHITE], b->players[SIDE_WHITE]) &&
                same_text(a->players[SIDE_BLACK], b->players[SIDE_BLACK]) &&
                same_text(record_tag(a, "Site"), record_tag(b, "Site")) &&
                same_tree(a->root, b->root),
            "the record changed in %s", how);
}

static struct record random_record(struct random *random, const struct game *game)
{
    struct record record;
    struct line line = {0};
    record_begin(&record, game, NULL);
    record.start.turn = (uint8_t)pick(random, SIDES);
    grow(random, game, record.start, record.root, 0);
    set_random_text(random, &record.root->comment);
    set_random_text(random, &record.players[SIDE_WHITE]);
    set_random_text(random, &record.players[SIDE_BLACK]);
    record_set_tag(&record, "Site", "first");
    record_set_tag(&record, "site", "\"here\"");
    record_line(&record, node_last(record.root), &line);
    record.result =
        line_ending(&line) == ENDING_ON_BOARD ? line_result(&line) : (enum result)pick(random, 4);
    line_free(&line);
    return record;
}

TEST_EACH(random_records_survive, GAME_COUNT)
{
    struct random random = {(uint64_t)row};
    struct error error;
    for (int i = 0; i < 100; i++) {
        struct record record = random_record(&random, games_at(row));
        for (enum format format = FORMAT_YAML; format <= FORMAT_PDN; format++) {
            FILE *stream = tmpfile();
            record_write(stream, &record, format);
            const char *text = read_back(stream);
            struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
            struct record copy = reading_take(reader_seek(reader, 1, &error));
            reader_close(reader);
            require_same(&record, &copy, format_name(format));
            record_free(&copy);
        }
        record_free(&record);
    }
}
