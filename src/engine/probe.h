/* Tablebase probes: what endgame tables tell the search. */
#ifndef BACKRANK_ENGINE_PROBE_H
#define BACKRANK_ENGINE_PROBE_H

#include "engine/engine.h"

/* Fixed during a search, and shared by its threads. */
struct tablebase_probe {
    const struct game *game;
    struct endgames *tables;
    int pieces; /* the most pieces to look up; 0 for none */
    /* The tables ignore the draw rules. Where those are near, a win that they promise is searched
     * on for so many plies from the root, or until a move that cannot be undone. */
    int doubted_plies;
};

struct probe_answer {
    bool final; /* whether `score` is the position's own, so that it needs no search */
    int score;  /* otherwise, what to add to its evaluation */
};

/* Prepares for a search of the line's last position. `tables` may be NULL. */
void probe_begin(struct tablebase_probe *probe, const struct line *line, struct endgames *tables,
                 int max_pieces);

/* Drops the root moves that the tables show to be worse than others, and leaves at least one. Of
 * moves that draw, it keeps those that leave the opponent most room to go wrong. */
void probe_choose(const struct tablebase_probe *probe, const struct line *line,
                  struct move_list *moves);

/* Where a line from `root` ends in the tables and has their score, adds their best play to it. */
void probe_extend(const struct tablebase_probe *probe, const struct position *root,
                  struct search_line *line);

static inline bool probe_covers(const struct tablebase_probe *probe,
                                const struct position *position)
{
    return probe->pieces > 0 && bits_count(position_occupied(position)) <= probe->pieces;
}

/* Looks up a covered position, `ply` plies from the root and `quiet_plies` into the draw rule. */
struct probe_answer probe_ask(const struct tablebase_probe *probe, const struct position *position,
                              int ply, int quiet_plies);

#endif
