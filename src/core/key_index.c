#include "core/key_index.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum {
    FIRST_SIZE = 64
};

struct key_slot {
    uint64_t key;
    int place;
    bool used;
};

static struct key_slot *find_slot(const struct key_index *index, uint64_t key)
{
    size_t at = key & (index->size - 1);
    while (index->slots[at].used && index->slots[at].key != key)
        at = (at + 1) & (index->size - 1);
    return &index->slots[at];
}

int key_index_find(const struct key_index *index, uint64_t key)
{
    const struct key_slot *slot = index->size > 0 ? find_slot(index, key) : NULL;
    return slot && slot->used ? slot->place : NO_PLACE;
}

static bool grow(struct key_index *index)
{
    struct key_index larger = {.size = index->size > 0 ? 2 * index->size : FIRST_SIZE,
                               .count = index->count};
    larger.slots = xcalloc(larger.size, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < index->size; i++)
        if (index->slots[i].used)
            *find_slot(&larger, index->slots[i].key) = index->slots[i];
    free(index->slots);
    *index = larger;
    return true;
}

bool key_index_add(struct key_index *index, uint64_t key, int place)
{
    assert(place >= 0 && key_index_find(index, key) == NO_PLACE);
    if (2 * index->count >= index->size && !grow(index))
        return out_of_memory();
    *find_slot(index, key) = (struct key_slot){key, place, true};
    index->count++;
    return true;
}

void key_index_free(struct key_index *index)
{
    free(index->slots);
    *index = (struct key_index){0};
}
