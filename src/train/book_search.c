#include "train/book_search.h"

#include <assert.h>

enum {
    NODES_A_MEGABYTE = 4096, /* room for the last dozen searches or more */
    MOST_MEGABYTES = 256
};

bool book_searchers_begin(struct book_searchers *searchers, const struct game *game, int threads,
                          uint64_t nodes, struct error *error)
{
    const uint64_t wanted = nodes / NODES_A_MEGABYTE + 1;
    *searchers = (struct book_searchers){.nodes = nodes, .count = parallel_threads(threads)};
    for (int i = 0; i < searchers->count; i++) {
        searchers->engines[i] =
            engine_new(game, wanted < MOST_MEGABYTES ? (size_t)wanted : MOST_MEGABYTES, error);
        if (!searchers->engines[i] || !line_begin(&searchers->lines[i], game, &game->rules.start))
            return false;
    }
    return true;
}

void book_searchers_free(struct book_searchers *searchers)
{
    for (int i = 0; i < searchers->count; i++) {
        engine_free(searchers->engines[i]);
        line_free(&searchers->lines[i]);
    }
    searchers->count = 0;
}

struct search_line book_search(struct book_searchers *searchers, int thread,
                               const struct position *position, const struct move_list *only)
{
    assert(thread < searchers->count);
    struct line *line = &searchers->lines[thread];
    line_begin(line, line->game, position);
    const struct search_request request = {
        .level = LEVEL_EXPERT, .nodes = searchers->nodes, .only = only};
    struct search_result result;
    engine_search(searchers->engines[thread], line, &request, &result);
    assert(result.line_count > 0);
    return result.lines[0];
}
