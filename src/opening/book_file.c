#include "opening/book_file.h"

#include "base/file.h"
#include "core/theory.h"
#include "engine/score.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static const char magic[] = "BRBOOK1\n";

/* The sizes of the numbers, whose bytes go from the lowest up. The header is the magic and then
 * four words: the key of the game's start, the nodes, the network and the count. */
enum {
    WORD_BYTES = 8,
    MAGIC_BYTES = sizeof magic - 1,
    HEADER_BYTES = MAGIC_BYTES + 4 * WORD_BYTES,
    KEY_BYTES = 7,
    SCORE_BYTES = 2,
    ENTRY_BYTES = KEY_BYTES + 2 * SCORE_BYTES + 1
};

static uint64_t take_number(const unsigned char **bytes, int size)
{
    uint64_t number = 0;
    for (int i = 0; i < size; i++)
        number |= (uint64_t) * (*bytes)++ << 8 * i;
    return number;
}

static void put_number(FILE *stream, uint64_t number, int size)
{
    for (int i = 0; i < size; i++)
        fputc((int)(number >> 8 * i & UINT8_MAX), stream);
}

bool book_open(struct book *book, const struct game *game, const unsigned char *bytes, size_t size,
               struct error *error)
{
    if (size < HEADER_BYTES || memcmp(bytes, magic, MAGIC_BYTES) != 0)
        return error_set(error, "bad-book", "it is not an opening book");
    bytes += MAGIC_BYTES;
    if (take_number(&bytes, WORD_BYTES) != book_key(game, &game->rules.start))
        return error_set(error, "bad-book", "it is not a book of %s", game->name);
    const uint64_t nodes = take_number(&bytes, WORD_BYTES);
    const uint64_t network = take_number(&bytes, WORD_BYTES);
    const size_t count = (size - HEADER_BYTES) / ENTRY_BYTES;
    if (take_number(&bytes, WORD_BYTES) != count || HEADER_BYTES + count * ENTRY_BYTES != size)
        return error_set(error, "bad-book", "the book is cut short or damaged");
    *book = (struct book){game, nodes, network, count, bytes};
    return true;
}

struct book book_built_in(const struct game *game)
{
    const struct embedded_file *file = &game->theory->book;
    struct book book = {.game = game};
    struct error empty; /* as for a game that has yet to get one */
    book_open(&book, game, file->start, (size_t)(file->end - file->start), &empty);
    return book;
}

uint64_t book_key(const struct game *game, const struct position *position)
{
    struct position twin;
    game->rules.mirror(position, &twin);
    const uint64_t board = (uint64_t)square_at(position->files, position->ranks);
    return bits_mix(position_hash(position) + position_hash(&twin) + board) >>
           8 * (WORD_BYTES - KEY_BYTES);
}

void book_keys_after(const struct game *game, const struct position *position,
                     const struct move_list *list, uint64_t keys[MAX_MOVES])
{
    for (int i = 0; i < list->count; i++) {
        const struct position after = game_after(game, position, list->moves[i]);
        keys[i] = book_key(game, &after);
    }
}

int book_rank(const uint64_t keys[MAX_MOVES], int count, int index)
{
    assert(index >= 0 && index < count);
    int rank = 0;
    for (int i = 0; i < count; i++)
        rank += keys[i] < keys[index];
    return rank;
}

bool book_find(const struct book *book, uint64_t key, struct book_entry *entry)
{
    for (size_t low = 0, high = book->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const unsigned char *bytes = book->entries + middle * ENTRY_BYTES;
        const uint64_t found = take_number(&bytes, KEY_BYTES);
        if (found == key) {
            entry->key = key;
            entry->value = (int16_t)take_number(&bytes, SCORE_BYTES);
            entry->outside_score = (int16_t)take_number(&bytes, SCORE_BYTES);
            entry->outside_rank = (int)take_number(&bytes, 1);
            return true;
        }
        if (found < key)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

int book_score_before(int value)
{
    const int plies = score_win_in(value);
    return -value + (plies > 0) - (plies < 0);
}

uint64_t book_network(const struct game *game)
{
    const struct game_evaluation *evaluation = game->evaluation;
    return file_digest_bytes(
        &(struct buffer){.bytes = (char *)evaluation->weights,
                         .length = (size_t)(evaluation->weights_end - evaluation->weights)});
}

static int compare_keys(const void *a, const void *b)
{
    const uint64_t first = ((const struct book_entry *)a)->key;
    const uint64_t second = ((const struct book_entry *)b)->key;
    return (first > second) - (first < second);
}

void book_write(FILE *stream, const struct book *book, struct book_entry *entries)
{
    qsort(entries, book->count, sizeof *entries, compare_keys);
    fputs(magic, stream);
    put_number(stream, book_key(book->game, &book->game->rules.start), WORD_BYTES);
    put_number(stream, book->nodes, WORD_BYTES);
    put_number(stream, book->network, WORD_BYTES);
    put_number(stream, book->count, WORD_BYTES);
    for (const struct book_entry *entry = entries; entry < entries + book->count; entry++) {
        put_number(stream, entry->key, KEY_BYTES);
        put_number(stream, (uint16_t)entry->value, SCORE_BYTES);
        put_number(stream, (uint16_t)entry->outside_score, SCORE_BYTES);
        put_number(stream, (uint64_t)entry->outside_rank, 1);
    }
}
