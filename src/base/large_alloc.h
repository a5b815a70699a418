/* Large blocks of memory that are read at random. */
#ifndef BACKRANK_BASE_LARGE_ALLOC_H
#define BACKRANK_BASE_LARGE_ALLOC_H

#include <stddef.h>

/* Zeroed memory that starts on a cache line and costs nothing until it is touched, in huge pages
 * where the system has them. NULL when memory ran out. */
void *large_alloc(size_t size);

/* Accepts NULL. */
void large_free(void *block);

#endif
