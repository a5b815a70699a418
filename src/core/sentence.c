#include "core/sentence.h"

#include "base/words.h"
#include "core/notation.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void sentence_add(struct sentence *sentence, const char *format, ...)
{
    const size_t used = strlen(sentence->text);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(sentence->text + used, sizeof sentence->text - used, format, values);
    va_end(values);
}

void sentence_add_squares(struct sentence *sentence, const struct game *game, uint64_t squares)
{
    /* Numbers run from the top of the board, and ranks from the bottom. */
    const bool from_top = game->notation.numbered;
    int index = 0;
    for (int row = 0; row < BOARD_WIDTH; row++)
        for (uint64_t rest = squares & rank_squares(from_top ? BOARD_WIDTH - 1 - row : row); rest;)
            sentence_add(sentence, "%s%s", words_joint(index++, bits_count(squares), " and "),
                         square_name(game, bits_pop(&rest)).text);
}

void sentence_add_choices(struct sentence *sentence, const struct game *game,
                          const struct move_list *moves)
{
    struct move_list sorted = *moves;
    moves_sort(game, &sorted);
    for (int i = 0; i < sorted.count; i++)
        sentence_add(sentence, "%s%s", words_joint(i, sorted.count, " or "),
                     move_name(game, sorted.moves[i]).text);
}

void sentence_add_line(struct sentence *sentence, const struct game *game, const struct move *moves,
                       int length)
{
    for (int ply = 0; ply < length; ply++)
        sentence_add(sentence, "%s%s", ply > 0 ? " " : "", move_name(game, moves[ply]).text);
}

const char *sentence_number(int count)
{
    static const char *const numbers[] = {
        "no",   "one", "two",    "three",  "four",     "five",     "six",     "seven",  "eight",
        "nine", "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"};
    return (size_t)count < COUNT_OF(numbers) ? numbers[count] : "many";
}

void sentence_add_count(struct sentence *sentence, int count, const char *noun)
{
    if (count != 1 && strcmp(noun, "man") == 0)
        sentence_add(sentence, "%s men", sentence_number(count));
    else
        sentence_add(sentence, "%s %s%s", sentence_number(count), noun,
                     words_plural((uint64_t)count));
}

const char *sentence_piece_noun(const struct game *game, const struct position *position)
{
    return game->rules.has_kings && position->kings == 0 ? "man" : "piece";
}
