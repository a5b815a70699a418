#include "coach/phrase.h"

#include "core/notation.h"

#include <assert.h>

void phrase_line(struct sentence *words, const struct game *game, const struct search_line *line,
                 int first, int end)
{
    int last = end < line->length ? end : line->length;
    while (last > first && last < line->length && line->moves[last].captures > 0)
        last++;
    sentence_add_line(words, game, line->moves + first, last - first);
}

void phrase_win(struct sentence *words, int plies)
{
    if (plies == 0)
        sentence_add(words, "wins by force");
    else if (plies <= 2)
        sentence_add(words, "wins %s", plies == 1 ? "at once" : "on its next move");
    else
        sentence_add(words, "wins by force within %d moves", (plies + 1) / 2);
}

void phrase_gain(struct sentence *words, const char *noun, const struct gain *gain, int just_lost)
{
    assert(gain->taken > gain->given);
    if (gain->given > 0 && gain->takes_first) {
        sentence_add(words, "takes ");
        sentence_add_count(words, gain->taken, noun);
        sentence_add(words, " for %s", sentence_number(gain->given));
        return;
    }
    if (gain->given > 0) {
        sentence_add(words, "gives ");
        sentence_add_count(words, gain->given, noun);
        sentence_add(words, " and takes %s", sentence_number(gain->taken));
        return;
    }
    sentence_add(words, "%s %s", just_lost > 0 && gain->takes_first ? "takes" : "wins",
                 just_lost > 0 ? "back " : "");
    if (gain->taken == 1)
        sentence_add(words, "a %s", noun);
    else
        sentence_add_count(words, gain->taken, noun);
}

void phrase_blow(struct sentence *words, const struct game *game, const struct position *start,
                 const struct blow *blow)
{
    sentence_add(words, "%s, which ", move_name(game, blow->line.moves[0]).text);
    if (blow->deadly) {
        sentence_add(words, "wins the game");
        return;
    }
    phrase_gain(words, sentence_piece_noun(game, start), &blow->gain, 0);
    sentence_add(words, blow->gain.plies > 1 ? ": " : "");
    phrase_line(words, game, &blow->line, 1, blow->gain.plies);
}

void phrase_draw_rules(struct sentence *words, const struct game *game)
{
    sentence_add(words, "repetition or the %d-move rule", game->rules.quiet_limit / 2);
}
