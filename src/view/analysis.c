#include "view/analysis.h"

#include "base/words.h"
#include "core/notation.h"
#include "view/style.h"

#include <string.h>

static enum style score_style(int score)
{
    if (!score_is_decided(score))
        return STYLE_PLAIN;
    return score > 0 ? STYLE_GOOD : STYLE_BAD;
}

static void print_row(FILE *out, bool colour, const struct game *game,
                      const struct search_line *row, int score_width)
{
    const char *plain = style_code(colour, STYLE_PLAIN);
    const struct move_name first = move_name(game, row->moves[0]);
    fprintf(out, "  %s%-*s%s  %s%s%s", style_code(colour, score_style(row->score)), score_width,
            score_name(game, row->score).text, plain, style_code(colour, STYLE_STRONG), first.text,
            plain);
    size_t width = strlen("    ") + (size_t)score_width + strlen(first.text);
    for (int ply = 1; ply < row->length; ply++) {
        const struct move_name next = move_name(game, row->moves[ply]);
        width += 1 + strlen(next.text);
        if (width + strlen(" ...") >= SCREEN_COLUMNS) {
            fputs(" ...", out);
            break;
        }
        fprintf(out, " %s", next.text);
    }
    putc('\n', out);
}

void analysis_print(FILE *out, bool colour, const struct line *line,
                    const struct search_result *result)
{
    if (result->line_count == 0) {
        char ending[SCREEN_COLUMNS * 2];
        line_describe_ending(line, ending, sizeof ending);
        fprintf(out, "The game is over. %s.\n", ending);
        return;
    }
    fprintf(out, "Best for %s %s(depth %d, %s node%s, %.2f s)%s\n",
            side_title(line_position(line)->turn), style_code(colour, STYLE_FAINT), result->depth,
            words_count_name(result->nodes).text, words_plural(result->nodes), result->seconds,
            style_code(colour, STYLE_PLAIN));
    int score_width = 0;
    for (int i = 0; i < result->line_count; i++) {
        const int width = (int)strlen(score_name(line->game, result->lines[i].score).text);
        score_width = width > score_width ? width : score_width;
    }
    for (int i = 0; i < result->line_count; i++)
        print_row(out, colour, line->game, &result->lines[i], score_width);
}
