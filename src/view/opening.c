#include "view/opening.h"

#include "core/notation.h"
#include "opening/book.h"
#include "opening/catalogue.h"
#include "view/scoresheet.h"

#include <string.h>

static void add_title(struct sentence *words, const struct line *line)
{
    const struct opening_title title = opening_title_of(line);
    if (title.name && title.ballot > 0)
        sentence_add(words, "Opening: %s, ballot %d.", title.name, title.ballot);
    else if (title.name)
        sentence_add(words, "Opening: %s.", title.name);
    else if (title.ballot > 0)
        sentence_add(words, "Opening: ballot %d.", title.ballot);
}

static void add_exit(struct sentence *words, const struct book *book, const struct line *line)
{
    const int ply = book_exit_ply(book, line);
    if (ply == 0)
        return;
    sentence_add(words, "%s", sentence_is_empty(words) ? "" : " ");
    if (ply > line->plies) {
        sentence_add(words, "The game has not left the book.");
        return;
    }
    const struct position *before = &line->steps[ply - 1].position;
    const struct numbered_move played = scoresheet_name_ply(line, ply, "");
    struct book_moves list;
    book_list(book, before, &list);
    if (list.count == 0)
        sentence_add(words, "The game left the book at its end, with %s.", played.text);
    else
        sentence_add(words, "%s left the book with %s, where it has %s.", side_title(before->turn),
                     played.text, move_name(line->game, list.moves[0].move).text);
}

struct sentence opening_summary(const struct line *line)
{
    const struct book book = book_built_in(line->game);
    struct sentence words = {""};
    add_title(&words, line);
    add_exit(&words, &book, line);
    return words;
}

/* The name that a move gives to the opening, or NULL. */
static const char *name_after(const struct catalogue *catalogue, const struct position *position,
                              struct move move)
{
    const struct position after = game_after(catalogue->game, position, move);
    const struct known_opening *opening = catalogue_at(catalogue, &after);
    return opening ? opening->name : NULL;
}

static void print_moves(const struct surface *surface, const struct line *line,
                        const struct book_moves *list)
{
    const struct game *game = line->game;
    struct catalogue catalogue;
    catalogue_fill(&catalogue, game);
    int width = 0;
    for (int i = 0; i < list->count; i++) {
        const int length = (int)strlen(move_name(game, list->moves[i].move).text);
        width = length > width ? length : width;
    }
    fprintf(surface->out, "The book's moves for %s:\n", side_title(line_position(line)->turn));
    for (const struct book_move *row = list->moves; row < list->moves + list->count; row++) {
        const char *name = name_after(&catalogue, line_position(line), row->move);
        fprintf(surface->out, "  %s%-*s%s  %s%s%s\n", style_code(surface->colour, STYLE_STRONG),
                width, move_name(game, row->move).text, style_code(surface->colour, STYLE_PLAIN),
                score_name(game, row->score).text, name ? "  " : "", name ? name : "");
    }
}

/* All that comes before the book's moves, or in their place. */
static struct sentence introduce(const struct line *line, struct book_moves *list)
{
    const struct book book = book_built_in(line->game);
    struct sentence words = {""};
    book_list(&book, line_position(line), list);
    add_title(&words, line);
    if (list->count > 0)
        return words;
    const bool ends_here = book_exit_ply(&book, line) > line->plies;
    if (!ends_here)
        add_exit(&words, &book, line);
    sentence_add(&words,
                 ends_here ? "%sThe book ends here." : "%sThis position is not in the book.",
                 sentence_is_empty(&words) ? "" : "\n");
    return words;
}

void opening_print(const struct surface *surface, const struct line *line)
{
    struct book_moves list;
    const struct sentence words = introduce(line, &list);
    if (!sentence_is_empty(&words))
        style_print(surface->out, surface->colour, STYLE_PLAIN, surface->prose_columns, words.text);
    if (list.count > 0)
        print_moves(surface, line, &list);
}

struct sentence opening_describe(const struct line *line)
{
    struct book_moves list;
    struct sentence words = introduce(line, &list);
    if (list.count > 0)
        sentence_add(&words, "%sThe book has ", sentence_is_empty(&words) ? "" : "\n");
    for (int i = 0; i < list.count; i++) {
        const struct score_name score = score_name(line->game, list.moves[i].score);
        const char *chances = strstr(score.text, " (");
        sentence_add(&words, "%s`%s` %.*s%s", words_joint(i, list.count, " and "),
                     move_name(line->game, list.moves[i].move).text,
                     (int)(chances ? (size_t)(chances - score.text) : strlen(score.text)),
                     score.text, i == list.count - 1 ? "." : "");
    }
    return words;
}

static void add_number(struct json *json, const char *key, int number)
{
    if (number > 0)
        json_integer(json, key, number);
    else
        json_null(json, key);
}

void opening_add_title(struct json *json, const char *key, const struct line *line)
{
    const struct opening_title title = opening_title_of(line);
    json_string(json, key, title.name);
    add_number(json, "ballot", title.ballot);
}

void opening_add_exit(struct json *json, const struct line *line)
{
    const struct book book = book_built_in(line->game);
    const int ply = book_exit_ply(&book, line);
    add_number(json, "left_book", ply <= line->plies ? ply : 0);
}
