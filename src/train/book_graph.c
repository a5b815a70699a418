#include "train/book_graph.h"

#include "base/file.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    UNVALUED = -SCORE_INFINITE
};

void book_graph_free(struct book_graph *graph)
{
    free(graph->nodes);
    free(graph->order);
    key_index_free(&graph->index);
    *graph = (struct book_graph){.game = graph->game};
}

int book_graph_find(const struct book_graph *graph, const struct position *position)
{
    return key_index_find(&graph->index, book_key(graph->game, position));
}

void book_graph_links(const struct book_graph *graph, int node, struct book_links *links)
{
    assert(node >= 0 && node < graph->count);
    const struct position *position = &graph->nodes[node].position;
    graph->game->rules.generate(position, &links->list);
    book_keys_after(graph->game, position, &links->list, links->keys);
    for (int i = 0; i < links->list.count; i++)
        links->nodes[i] = key_index_find(&graph->index, links->keys[i]);
}

bool book_graph_admits(const struct book_graph *graph, const struct position *position)
{
    return graph->game->rules.outcome(position, NULL) == RESULT_UNFINISHED &&
           !((position->kings & position->pieces[SIDE_WHITE]) &&
             (position->kings & position->pieces[SIDE_BLACK]));
}

static void add_node(struct book_graph *graph, const struct position *position)
{
    graph->nodes = array_reserve(graph->nodes, &graph->capacity, (size_t)graph->count + 1,
                                 sizeof *graph->nodes);
    key_index_add(&graph->index, book_key(graph->game, position), graph->count);
    graph->nodes[graph->count++] = (struct book_node){.position = *position};
}

void book_graph_add(struct book_graph *graph, struct position position)
{
    while (book_graph_admits(graph, &position) && book_graph_find(graph, &position) == NO_PLACE) {
        struct move_list list;
        add_node(graph, &position);
        graph->game->rules.generate(&position, &list);
        if (list.count == 1)
            position = game_after(graph->game, &position, list.moves[0]);
    }
}

bool book_graph_is_stale(const struct book_graph *graph, int node)
{
    const struct book_node *here = &graph->nodes[node];
    if (here->outside != OUTSIDE_FOUND)
        return here->outside == OUTSIDE_UNKNOWN;
    const struct position after = game_after(graph->game, &here->position, here->outside_move);
    return book_graph_find(graph, &after) != NO_PLACE;
}

static int evaluate(struct book_graph *graph, int node, int *ordered)
{
    struct book_node *here = &graph->nodes[node];
    if (here->value != UNVALUED)
        return here->value;
    assert(here->outside != OUTSIDE_UNKNOWN);
    struct book_links links;
    book_graph_links(graph, node, &links);
    int best = here->outside == OUTSIDE_FOUND ? here->outside_score : UNVALUED;
    for (int i = 0; i < links.list.count; i++) {
        if (links.nodes[i] == NO_PLACE)
            continue;
        const int score = book_score_before(evaluate(graph, links.nodes[i], ordered));
        best = score > best ? score : best;
    }
    assert(best != UNVALUED && *ordered < graph->count);
    graph->order[(*ordered)++] = node;
    here->value = best;
    return best;
}

void book_graph_back_up(struct book_graph *graph)
{
    assert(graph->count > 0);
    graph->order = xrealloc(graph->order, (size_t)graph->count * sizeof *graph->order);
    for (int i = 0; i < graph->count; i++)
        graph->nodes[i].value = UNVALUED;
    int ordered = 0;
    evaluate(graph, 0, &ordered);
    assert(ordered == graph->count);
}

/* Takes the node's outside move from its entry, and adds the stored positions that it leads to. */
static void load_node(struct book_graph *graph, int node, const struct book *book)
{
    const struct position position = graph->nodes[node].position;
    struct book_entry entry;
    if (!book_find(book, book_key(graph->game, &position), &entry))
        return;
    struct book_links links;
    book_graph_links(graph, node, &links);
    bool leads_outside = false;
    for (int i = 0; i < links.list.count; i++) {
        const struct position after = game_after(graph->game, &position, links.list.moves[i]);
        struct book_entry next;
        if (book_find(book, links.keys[i], &next) && book_graph_admits(graph, &after)) {
            if (book_graph_find(graph, &after) == NO_PLACE)
                add_node(graph, &after);
            continue;
        }
        leads_outside = true;
        if (book_rank(links.keys, links.list.count, i) == entry.outside_rank &&
            abs(entry.outside_score) <= SCORE_WIN)
            graph->nodes[node] = (struct book_node){position, OUTSIDE_FOUND, links.list.moves[i],
                                                    entry.outside_score, entry.value};
    }
    if (!leads_outside)
        graph->nodes[node].outside = OUTSIDE_NONE;
}

bool book_graph_load(struct book_graph *graph, const struct book *book, struct error *error)
{
    assert(graph->count == 0 && graph->game == book->game);
    add_node(graph, &graph->game->rules.start);
    size_t whole = 0;
    for (int node = 0; node < graph->count; node++) {
        load_node(graph, node, book);
        whole += graph->nodes[node].outside != OUTSIDE_UNKNOWN;
    }
    if (whole != book->count || whole != (size_t)graph->count)
        return error_set(error, "bad-book", "the book is damaged: %zu of its %zu positions hold",
                         whole, book->count);
    return true;
}

static struct book_entry make_entry(const struct book_graph *graph, int node)
{
    const struct book_node *here = &graph->nodes[node];
    struct book_entry entry = {book_key(graph->game, &here->position), here->value, NO_OUTSIDE_MOVE,
                               0};
    if (here->outside == OUTSIDE_FOUND) {
        struct book_links links;
        book_graph_links(graph, node, &links);
        entry.outside_rank = book_rank(links.keys, links.list.count,
                                       move_list_find(&links.list, here->outside_move));
        entry.outside_score = here->outside_score;
    }
    return entry;
}

bool book_graph_save(const struct book_graph *graph, uint64_t nodes, const char *path,
                     struct error *error)
{
    const struct book book = {graph->game, nodes, book_network(graph->game), (size_t)graph->count,
                              NULL};
    struct book_entry *entries = xcalloc(book.count, sizeof *entries);
    for (int node = 0; node < graph->count; node++)
        entries[node] = make_entry(graph, node);
    struct new_file file;
    const bool begun = file_begin(&file, path, error);
    if (begun)
        book_write(file.stream, &book, entries);
    free(entries);
    return begun && file_commit(&file, error);
}

bool book_read(struct book *book, const struct game *game, const char *path, struct buffer *bytes,
               struct error *error)
{
    FILE *stream = fopen(path, "rb");
    char block[BUFSIZ];
    while (stream && !feof(stream) && !ferror(stream))
        buffer_add(bytes, block, fread(block, 1, sizeof block, stream));
    const bool read = stream && !ferror(stream);
    if (!read)
        error_set(error, "cannot-read", "cannot read %s: %s", path, strerror(errno));
    if (stream)
        (void)fclose(stream);
    if (!read)
        return false;
    struct error cause;
    return book_open(book, game, (const unsigned char *)buffer_text(bytes), bytes->length,
                     &cause) ||
           error_set(error, cause.code, "%s: %s", path, cause.message);
}

int book_roots(const struct catalogue *catalogue, struct book_root roots[MAX_KNOWN_OPENINGS])
{
    const struct game *game = catalogue->game;
    int count = 0;
    for (int i = 0; i < catalogue->count; i++) {
        const struct known_opening *opening = &catalogue->openings[i];
        if (opening->in_deck)
            roots[count++] = (struct book_root){opening->position, opening->plies};
    }
    if (count > 0)
        return count;
    struct move_list first;
    game->rules.generate(&game->rules.start, &first);
    for (int i = 0; i < first.count; i++)
        roots[i] = (struct book_root){game_after(game, &game->rules.start, first.moves[i]), 1};
    return first.count;
}

/* ---- Searches, on an engine for each thread ---- */

/* A table for a thousand searches gains a fifth of a ply, and loses more to cache misses. */
enum {
    NODES_A_MEGABYTE = 8192, /* room for the last few dozen */
    MOST_MEGABYTES = 256
};

bool book_searchers_begin(struct book_searchers *searchers, const struct game *game, int threads,
                          uint64_t nodes, struct error *error)
{
    const uint64_t wanted = nodes / NODES_A_MEGABYTE + 1;
    *searchers = (struct book_searchers){.game = game,
                                         .nodes = nodes,
                                         .count = parallel_threads(threads),
                                         .tables = endgames_open_ready(game)};
    for (int i = 0; i < searchers->count; i++) {
        searchers->engines[i] =
            engine_new(game, wanted < MOST_MEGABYTES ? (size_t)wanted : MOST_MEGABYTES, error);
        if (!searchers->engines[i])
            return false;
        engine_use_endgames(searchers->engines[i], searchers->tables, BOARD_SQUARES);
    }
    return true;
}

void book_searchers_free(struct book_searchers *searchers)
{
    for (int i = 0; i < searchers->count; i++)
        engine_free(searchers->engines[i]);
    endgames_close(searchers->tables);
    *searchers = (struct book_searchers){0};
}

struct search_line book_search(struct book_searchers *searchers, int thread,
                               const struct position *position, const struct move_list *only)
{
    assert(thread < searchers->count);
    struct line line = {0};
    line_begin(&line, searchers->game, position);
    const struct search_request request = {
        .level = LEVEL_EXPERT, .nodes = searchers->nodes, .only = only};
    struct search_result result;
    engine_search(searchers->engines[thread], &line, &request, &result);
    line_free(&line);
    assert(result.line_count > 0);
    return result.lines[0];
}
