#include "view/solution.h"

#include "base/words.h"
#include "core/notation.h"
#include "view/style.h"

#include <string.h>

static void print_value(FILE *out, bool colour, const struct position *position,
                        const struct solution *solution)
{
    const enum side mover = position->turn;
    const enum side winner = solution->value == VALUE_WIN ? mover : side_other(mover);
    const int moves = (solution->plies + 1) / 2;
    fputs(style_code(colour, STYLE_STRONG), out);
    if (solution->value == VALUE_UNKNOWN)
        fputs("The value is unknown: the search ended before it found a proof.", out);
    else if (solution->value == VALUE_DRAW)
        fprintf(out, "%s to move: a draw with best play.", side_title(mover));
    else if (solution->plies == 0)
        fprintf(out, "The game is over: %s has won.", side_title(winner));
    else if (solution->plies == PLIES_UNKNOWN)
        fprintf(out, "%s to move: %s wins.", side_title(mover), side_title(winner));
    else
        fprintf(out, "%s to move: %s wins in %d move%s (%d %s).", side_title(mover),
                side_title(winner), moves, words_plural((uint64_t)moves), solution->plies,
                solution->plies == 1 ? "ply" : "plies");
    fprintf(out, "%s\n", style_code(colour, STYLE_PLAIN));
}

/* Prints the line with its move numbers, breaking it only before one of those. */
static void print_line(FILE *out, const struct game *game, const struct position *position,
                       const struct proof_line *line)
{
    size_t column = 0;
    const int skipped = position->turn != game->rules.start.turn;
    for (int ply = -skipped; ply < line->length; ply += 2) {
        char turn[2 * MOVE_TEXT_SIZE + SCREEN_COLUMNS];
        const bool answered = ply + 1 < line->length;
        const struct move_name first =
            ply < 0 ? (struct move_name){"..."} : move_name(game, line->moves[ply]);
        snprintf(turn, sizeof turn, "%d. %s%s%s", (ply + skipped) / 2 + 1, first.text,
                 answered ? " " : "", answered ? move_name(game, line->moves[ply + 1]).text : "");
        if (column > 0 && column + strlen("  ") + strlen(turn) >= SCREEN_COLUMNS) {
            putc('\n', out);
            column = 0;
        }
        column += (size_t)fprintf(out, "  %s", turn);
    }
    putc('\n', out);
}

void solution_print(FILE *out, bool colour, const struct game *game,
                    const struct position *position, const struct solution *solution)
{
    char note[2 * SCREEN_COLUMNS];
    print_value(out, colour, position, solution);
    if (solution->line.length > 0)
        print_line(out, game, position, &solution->line);
    if (solution->tables_wanted > 0) {
        snprintf(note, sizeof note,
                 "The %d-piece tables would settle it: `backrank endgames build %d`.",
                 solution->tables_wanted, solution->tables_wanted);
        style_print(out, colour, STYLE_PLAIN, SCREEN_COLUMNS, note);
    }
    const bool decided = solution->value == VALUE_WIN || solution->value == VALUE_LOSS;
    snprintf(note, sizeof note, "%s%s node%s, %.2f s.",
             decided && solution->plies == PLIES_UNKNOWN ? "The win is proven, but not its length. "
                                                         : "",
             words_count_name(solution->nodes).text, words_plural(solution->nodes),
             solution->seconds);
    style_print(out, colour, STYLE_FAINT, SCREEN_COLUMNS, note);
}
