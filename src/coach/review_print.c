/* A review as a person reads it. The summary comes last, where it stays on the screen. */
#include "base/memory.h"
#include "coach/review.h"
#include "core/notation.h"
#include "view/graph.h"
#include "view/opening.h"
#include "view/scoresheet.h"
#include "view/style.h"

#include <stdlib.h>

struct page {
    const struct review *review;
    const struct surface *surface;
};

static struct numbered_move name_ply(const struct review *review, int ply)
{
    return scoresheet_name_ply(review->line, ply, verdict_mark(review_at(review, ply)->verdict));
}

static void print_fault(const struct page *page, int ply)
{
    const enum verdict verdict = review_at(page->review, ply)->verdict;
    struct sentence heading = {0};
    sentence_add(&heading, "%s  %s%s", name_ply(page->review, ply).text, verdict_name(verdict),
                 ply == page->review->turning_point ? ", and the turning point" : "");
    style_print(page->surface->out, page->surface->colour,
                verdict == VERDICT_INACCURACY ? STYLE_WARNING : STYLE_BAD,
                page->surface->prose_columns, heading.text);
    style_print(page->surface->out, page->surface->colour, STYLE_PLAIN,
                page->surface->prose_columns, review_comment(page->review, ply).text);
    fputc('\n', page->surface->out);
}

static bool print_graph(const struct page *page)
{
    const struct review *review = page->review;
    const struct line *line = review->line;
    struct graph_point *points = xcalloc((size_t)line->plies, sizeof *points);
    if (points == NULL)
        return out_of_memory();
    for (int ply = 1; ply <= line->plies; ply++) {
        const struct judgement *judgement = review_at(review, ply);
        const bool turning = ply == review->turning_point;
        points[ply - 1] = (struct graph_point){
            .white = review_white_chances(review, ply),
            .number = scoresheet_number(line, ply),
            .mark = turning                                 ? '^'
                    : judgement->verdict >= VERDICT_MISTAKE ? '?'
                                                            : '\0',
            .weight = turning,
        };
    }
    graph_draw(page->surface->out, page->surface->colour, page->surface->columns, points,
               line->plies);
    free(points);
    fputc('\n', page->surface->out);
    return true;
}

static void print_tally(const struct page *page, enum side side)
{
    static const char *const plurals[VERDICTS] = {"good", "inaccuracies", "mistakes", "blunders"};
    int counts[VERDICTS] = {0};
    for (int ply = 1; ply <= page->review->line->plies; ply++)
        counts[review_at(page->review, ply)->verdict] += review_mover(page->review, ply) == side;
    struct sentence words = {0};
    sentence_add(&words, "%s:", side_title(side));
    for (enum verdict verdict = VERDICT_GOOD; verdict <= VERDICT_BLUNDER; verdict++)
        sentence_add(&words, " %d %s%s", counts[verdict],
                     counts[verdict] == 1 ? verdict_name(verdict) : plurals[verdict],
                     verdict == VERDICT_BLUNDER ? "." : ",");
    style_print(page->surface->out, false, STYLE_PLAIN, page->surface->prose_columns, words.text);
}

static void print_turning_point(const struct page *page)
{
    const struct review *review = page->review;
    const int ply = review->turning_point;
    struct sentence words = {0};
    if (ply == 0)
        sentence_add(&words, "There was no turning point: no single move lost much.");
    else
        sentence_add(
            &words, "The turning point (^) was %s's %s, where %s was better.",
            side_title(review_mover(review, ply)), name_ply(review, ply).text,
            move_name(review->line->game, review_at(review, ply)->better.best.moves[0]).text);
    style_print(page->surface->out, page->surface->colour, STYLE_STRONG,
                page->surface->prose_columns, words.text);
}

bool review_print(const struct surface *surface, const struct review *review)
{
    const struct page page = {review, surface};
    const enum side first = review->line->game->rules.start.turn;
    if (review->line->plies == 0) {
        fputs("There is no move to review.\n", surface->out);
        return true;
    }
    for (int ply = 1; ply <= review->line->plies; ply++)
        if (review_at(review, ply)->verdict != VERDICT_GOOD)
            print_fault(&page, ply);
    if (!surface->spoken && !print_graph(&page))
        return false;
    const struct sentence opening = opening_summary(review->line);
    if (!sentence_is_empty(&opening))
        style_print(surface->out, false, STYLE_PLAIN, surface->prose_columns, opening.text);
    print_tally(&page, first);
    print_tally(&page, side_other(first));
    print_turning_point(&page);
    return true;
}
