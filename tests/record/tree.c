/* Editing the tree of moves. */
#include "read.h"

#include "record/write/replacement.h"

static struct record record_of(const char *text)
{
    struct error error;
    struct reader *reader = reader_open_memory(text, strlen(text), NULL, &error);
    const struct record record = reading_take(reader_seek(reader, 1, &error));
    ck_assert_ptr_null(reader_seek(reader, 2, &error));
    assert_contains(error.message, "holds 1 game");
    reader_close(reader);
    return record;
}

static const char *moves_of(const struct record *record)
{
    struct error error;
    ck_assert(replacement_save(&(struct destination){.path = "saved", .format = FORMAT_PDN}, record,
                               &(struct receipt){0}, &error));
    return strrchr(read_file("saved"), ']') + 2;
}

TEST(a_move_is_taken_out_and_put_back)
{
    const char *text = "1. 11-15 22-18 (1... 23-19 2. 8-11) (1... 24-20) 2. 15x22 *\n";
    struct record record = record_of(text);
    struct node *node = node_at(record.root, 2);
    ck_assert_int_eq(node_detach(node), 0);
    ck_assert_str_eq(moves_of(&record), "1. 11-15 23-19 (1... 24-20) 2. 8-11 *\n");
    node_attach(node, 0);
    ck_assert_str_eq(moves_of(&record), text);

    node = node->alternative;
    ck_assert_int_eq(node_detach(node), 1);
    node_attach(node, 9);
    ck_assert_int_eq(node_detach(node), 2);
    node_free(node);
    ck_assert_str_eq(moves_of(&record), "1. 11-15 22-18 (1... 24-20) 2. 15x22 *\n");
    record_free(&record);
}

TEST(a_move_knows_where_it_stands)
{
    struct record record = record_of("1. 11-15 22-18 (23-19 8-11 (9-14 22-17)) 15x22");
    struct node *first = record.root->next;
    struct node *deepest = node_last(first->next->alternative->next->alternative);
    ck_assert_int_eq(deepest->ply, 4);
    ck_assert_int_eq(node_depth(deepest), 2);
    ck_assert_ptr_eq(node_branch_point(deepest), first);
    ck_assert_ptr_eq(node_branch_point(first->next), first->next);
    ck_assert_ptr_eq(node_find(first, node_at(deepest, 2)->move), first->next->alternative);
    ck_assert_ptr_null(node_find(first, first->move));
    ck_assert_ptr_null(node_at(deepest, 5));

    struct line line = {0};
    struct record straight;
    struct error error;
    record_line(&record, deepest, &line);
    ck_assert(record_from_line(&straight, &line, &error));
    ck_assert_str_eq(moves_of(&straight), "1. 11-15 23-19 2. 9-14 22-17 *\n");
    line_free(&line);
    record_free(&straight);
    record_free(&record);
}

TEST(no_variation_is_added_that_could_not_be_read_back)
{
    struct record record = record_of("1. 11-15");
    const struct move move = record.root->next->move;
    struct node *node = record.root;
    struct error error;
    for (int depth = 0; depth < RECORD_MAX_DEPTH; depth++) {
        node = node_add(node, move, &error);
        ck_assert_ptr_nonnull(node_add(node, move, &error));
    }
    ck_assert_ptr_null(node_add(node, move, &error));
    ck_assert(error_is(&error, "limit"));
    record_free(&record);
}
