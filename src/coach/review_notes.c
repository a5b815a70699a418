/* What a review says of each move, and how that joins a record. */
#include "base/memory.h"
#include "base/text.h"
#include "coach/review.h"
#include "core/notation.h"
#include "record/chances.h"
#include "view/scoresheet.h"

#include <assert.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#define COMMENT_HEAD "Review:"
#define AS_MARKED ", as marked"      /* follows the verdict where the move had that mark already */
#define LINE_END "The review gives " /* begins the comment that ends a better line */

/* What any release's review says of a move, as a regular expression. Where a person has changed the
 * explanation, it is theirs, and only the verdict and the chances match. */
#define REST "[^.]*\\."
#define OBJECTION "( It " REST ")?( The (likely |best )?answer is " REST ")?"
#define BETTER "Better was " REST "( (Played at once, |So does any other move)" REST ")?"
#define STILL_BETTER "[^ ]+ was still better\\."
#define REPETITION "The position and the move repeat [0-9]+\\.+ " REST
#define COMMENT_PATTERN                                                                            \
    COMMENT_HEAD " ([a-z]+)(" AS_MARKED                                                            \
                 ")?(, and the turning point)?\\. [A-Za-z]+'s chances fall " REST "(" OBJECTION    \
                 " (" BETTER "|" STILL_BETTER "|" REPETITION "))? *"

/* Its first groups. */
enum {
    GROUP_WHOLE,
    GROUP_VERDICT,
    GROUP_AS_MARKED,
    GROUPS
};

enum {
    VARIATION_PLIES = 7,
    RECALLED_PLIES = 6 /* for which a reader remembers what was said */
};

static void add_chances(struct sentence *words, const struct game *game, int score)
{
    enum {
        WHOLE = 100
    };
    const int percent = (int)(WHOLE * score_chances(game, score) + 0.5);
    if (score_is_decided(score))
        sentence_add(words, score > 0 ? "a forced win" : "a forced loss");
    else
        sentence_add(words, "%d%%", percent + (percent == 0) - (percent == WHOLE));
}

/* Whether two reasons begin with the same move, and the earlier has said all that the later would.
 */
static bool repeats(const struct reason *earlier, const struct reason *later)
{
    return earlier->best.length > 0 && move_equal(earlier->best.moves[0], later->best.moves[0]) &&
           earlier->promise.kind == later->promise.kind;
}

/* The first ply that was faulted in the position before this one, which may be this ply. With
 * `same_move`, the first that was also the same move. */
static int first_fault_here(const struct review *review, int ply, bool same_move)
{
    const struct line_step *steps = review->line->steps;
    int first = ply - steps[ply - 1].quiet_plies;
    while (first < ply && (review_at(review, first)->verdict == VERDICT_GOOD ||
                           !position_equal(&steps[first - 1].position, &steps[ply - 1].position) ||
                           (same_move && !move_equal(steps[first].move, steps[ply].move))))
        first++;
    return first;
}

/* The last fault of the side that played this ply, if that was lately; or NULL. */
static const struct judgement *recent_fault(const struct review *review, int ply)
{
    for (int earlier = ply - SIDES; earlier > 0 && earlier >= ply - RECALLED_PLIES;
         earlier -= SIDES)
        if (review_at(review, earlier)->verdict != VERDICT_GOOD)
            return review_at(review, earlier);
    return NULL;
}

static void add_criticism(struct sentence *words, const struct review *review, int ply)
{
    const struct game *game = review->line->game;
    const struct judgement *judgement = review_at(review, ply);
    const struct judgement *earlier = recent_fault(review, ply);
    const bool follows = earlier != NULL;
    sentence_add(words, "%s's chances fall from ", side_title(review_mover(review, ply)));
    add_chances(words, game, judgement->better.best.score);
    sentence_add(words, " to ");
    add_chances(words, game, judgement->score);
    sentence_add(words, ".");
    const int original = first_fault_here(review, ply, true);
    if (original < ply) {
        sentence_add(words, " The position and the move repeat %s.",
                     scoresheet_name_ply(review->line, original, "").text);
        return;
    }
    const struct reason *known = &review_at(review, first_fault_here(review, ply, false))->better;
    const struct sentence objection = judgement_objection(game, judgement);
    if (!sentence_is_empty(&objection) && follows && repeats(&earlier->reply, &judgement->reply))
        sentence_add(words, " The answer is %s again.",
                     move_name(game, judgement->reply.best.moves[0]).text);
    else if (!sentence_is_empty(&objection))
        sentence_add(words, " %s", objection.text);
    if ((follows && repeats(&earlier->better, &judgement->better)) ||
        (known != &judgement->better && repeats(known, &judgement->better)))
        sentence_add(words, " %s was still better.",
                     move_name(game, judgement->better.best.moves[0]).text);
    else
        sentence_add(words, " %s", judgement_remedy(game, judgement).text);
}

struct sentence review_comment(const struct review *review, int ply)
{
    assert(ply >= 1 && ply <= review->line->plies);
    const struct judgement *judgement = review_at(review, ply);
    const struct move best = judgement->better.best.moves[0];
    struct sentence words = {0};
    if (judgement->verdict != VERDICT_GOOD)
        add_criticism(&words, review, ply);
    else if (move_equal(best, judgement->move))
        sentence_add(&words, "No better move was found.");
    else
        sentence_add(&words, "It gives up little against %s.",
                     move_name(review->line->game, best).text);
    return words;
}

bool review_has_faulted(const struct node *node)
{
    return node->comment != NULL && strstr(node->comment, COMMENT_HEAD) != NULL;
}

static bool has_mark(const struct node *node, enum verdict verdict)
{
    return node->mark != NULL && strcmp(node->mark, verdict_mark(verdict)) == 0;
}

/* Whether the move still has the mark that it got with this comment. */
static bool has_mark_of(const struct node *node, const regmatch_t *groups)
{
    for (enum verdict verdict = VERDICT_INACCURACY; verdict <= VERDICT_BLUNDER; verdict++)
        if (has_mark(node, verdict))
            return groups[GROUP_AS_MARKED].rm_so < 0 &&
                   strncmp(node->comment + groups[GROUP_VERDICT].rm_so, verdict_name(verdict),
                           strlen(verdict_name(verdict))) == 0;
    return false;
}

static void cut(char *text, regmatch_t part)
{
    memmove(text + part.rm_so, text + part.rm_eo, strlen(text + part.rm_eo) + 1);
    text[text_trim(text, strlen(text))] = '\0';
}

/* Takes what earlier reviews said out of the move's comment, and the mark that they gave. */
static bool drop_verdicts(struct node *node, const regex_t *pattern)
{
    char *unwrapped = NULL; /* since another program may have broken the comment into lines */
    if (!record_set_text(&unwrapped, node->comment))
        return false;
    for (char *at = unwrapped; (at = strchr(at, '\n')) != NULL;)
        *at = ' ';
    bool was_marked = false;
    for (regmatch_t groups[GROUPS]; regexec(pattern, unwrapped, GROUPS, groups, 0) == 0;) {
        was_marked = was_marked || has_mark_of(node, groups);
        cut(unwrapped, groups[GROUP_WHOLE]);
        cut(node->comment, groups[GROUP_WHOLE]);
    }
    free(unwrapped);
    return (!was_marked || record_set_text(&node->mark, NULL)) &&
           (*node->comment != '\0' || record_set_text(&node->comment, NULL));
}

/* Whether a variation is just as a review left it. */
static bool is_better_line(const struct node *node)
{
    for (; node->next != NULL; node = node->next)
        if (node_has_notes(node) || node->next->alternative != NULL)
            return false;
    struct node bare = *node;
    bare.comment = NULL;
    const char *text = node->comment;
    return !node_has_notes(&bare) && text != NULL &&
           strncmp(text, LINE_END, strlen(LINE_END)) == 0 &&
           strchr(text, '.') == text + strlen(text) - 1;
}

static void drop_better_lines(const struct node *played)
{
    for (struct node *other = played->parent->next->alternative, *next; other != NULL;
         other = next) {
        next = other->alternative;
        if (other != played && is_better_line(other)) {
            node_detach(other);
            node_free(other);
        }
    }
}

/* A variation that is there already is its author's, and stays as it is. */
static bool add_better_line(const struct review *review, struct node *played, struct error *error)
{
    const struct search_line *line = &review_at(review, played->ply)->better.best;
    struct node *node = played->parent;
    if (node_find(node, line->moves[0]) != NULL)
        return true;
    for (int ply = 0; node != NULL && node->ply < RECORD_MAX_PLIES && ply < line->length &&
                      (ply < VARIATION_PLIES || line->moves[ply].captures > 0);
         ply++)
        node = node_add(node, line->moves[ply], error);
    struct sentence words = {0};
    sentence_add(&words, LINE_END "%s ", side_title(review_mover(review, played->ply)));
    add_chances(&words, review->line->game, line->score);
    sentence_add(&words, ".");
    return node != NULL && record_set_text(&node->comment, words.text);
}

static bool add_verdict(const struct review *review, struct node *node, struct error *error)
{
    const enum verdict verdict = review_at(review, node->ply)->verdict;
    if (verdict == VERDICT_GOOD)
        return true;
    struct sentence comment = {0};
    sentence_add(&comment, COMMENT_HEAD " %s%s%s. %s", verdict_name(verdict),
                 has_mark(node, verdict) ? AS_MARKED : "",
                 node->ply == review->turning_point ? ", and the turning point" : "",
                 review_comment(review, node->ply).text);
    return (node->mark != NULL || record_set_text(&node->mark, verdict_mark(verdict))) &&
           record_add_text(&node->comment, comment.text) && add_better_line(review, node, error);
}

static bool store_chances(const struct review *review, struct record *record)
{
    const int plies = review->line->plies;
    double *white = xcalloc((size_t)plies + 1, sizeof *white);
    if (white == NULL)
        return out_of_memory();
    for (int ply = 1; ply <= plies; ply++)
        white[ply - 1] = review_white_chances(review, ply);
    const bool stored = chances_store(record, white);
    free(white);
    return stored;
}

bool review_annotate(const struct review *review, struct record *record, struct error *error)
{
    assert(record->game == review->line->game);
    regex_t pattern;
    if (regcomp(&pattern, COMMENT_PATTERN, REG_EXTENDED) != 0)
        return out_of_memory();
    struct node *node = record->root;
    bool good = true;
    for (int ply = 1; good && ply <= review->line->plies; ply++) {
        node = node_find(node, review->line->steps[ply].move);
        if (node == NULL)
            break;
        if (review_has_faulted(node)) {
            drop_better_lines(node);
            good = drop_verdicts(node, &pattern);
        }
        good = good && add_verdict(review, node, error);
    }
    regfree(&pattern);
    const bool is_main_line = node == node_last(record->root) && node != record->root;
    return good && (!is_main_line || store_chances(review, record));
}
