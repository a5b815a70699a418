#include "base/large_alloc.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 2 << 20
};

/* Unlike aligned_alloc, calloc gets its zeroes from the system for nothing. What it returned is
 * kept just before the aligned block. */
void *large_alloc(size_t size)
{
    const size_t alignment = size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE;
    char *memory = size < SIZE_MAX - alignment ? calloc(size + alignment, 1) : NULL;
    if (!memory)
        return NULL;
    void *block = memory + (alignment - (uintptr_t)memory % alignment);
    assert((char *)block - memory >= (ptrdiff_t)sizeof memory);
    ((void **)block)[-1] = memory;
#ifdef MADV_HUGEPAGE
    if (alignment == HUGE_PAGE)
        (void)madvise(block, size, MADV_HUGEPAGE);
#endif
    return block;
}

void large_free(void *block)
{
    assert((uintptr_t)block % CACHE_LINE == 0);
    if (block)
        free(((void **)block)[-1]);
}
