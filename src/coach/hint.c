/* A hint: the best move and its reason. */
#include "base/words.h"

#include "coach/evidence.h"
#include "core/game.h"
#include "core/notation.h"
#include "practice/theme.h"

#include <string.h>

void coach_hint(struct analyst *analyst, const struct line *line, struct reason *reason)
{
    const struct line_step *from = step_last(line);
    evidence_begin(analyst);
    *reason = (struct reason){.best = evidence_search(analyst, line, NULL, 1)};
    wins_hasten(analyst, from, &reason->best);
    reason_find(analyst, from, NULL, reason);
}

static void add_idea(struct ideas *ideas, const char *name)
{
    for (int i = 0; i < ideas->count; i++)
        if (strcmp(ideas->names[i], name) == 0)
            return;
    ideas->names[ideas->count++] = name;
}

struct ideas reason_ideas(const struct reason *reason)
{
    struct ideas ideas = {0};
    for (uint64_t rest = reason->motives; rest != 0;)
        add_idea(&ideas, motive_name((enum motive)bits_pop(&rest)));
    for (uint64_t rest = reason->themes; rest != 0;)
        add_idea(&ideas, theme_name((enum theme)bits_pop(&rest)));
    return ideas;
}

static void add_themes(struct sentence *words, uint64_t themes)
{
    const int count = bits_count(themes);
    /* That few pieces are left is no idea by itself. */
    if (count == 0 || themes == bit(THEME_ENDGAME))
        return;
    sentence_add(words, " Idea%s: ", count > 1 ? "s" : "");
    for (int i = 0; i < count; i++)
        sentence_add(words, "%s%s", words_joint(i, count, " and "),
                     theme_name((enum theme)bits_pop(&themes)));
    sentence_add(words, ".");
}

struct sentence reason_as_hint(const struct game *game, const struct reason *reason)
{
    const bool lost = reason->best.score <= -SCORE_DECIDED;
    struct sentence words = {0};
    sentence_add(&words, "%s%s ", lost ? "Best play beats every move here. " : "",
                 move_name(game, reason->best.moves[0]).text);
    if (!sentence_is_empty(&reason->effect)) {
        reason_add_effect(&words, reason);
    } else {
        sentence_add(&words, lost ? "is one try" : "looks best");
        reason_add_clause(&words, reason);
    }
    add_themes(&words, reason->themes);
    return words;
}
