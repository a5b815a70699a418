#include "view/page.h"

#include "base/embed.h"
#include "core/notation.h"
#include "view/article.h"
#include "view/captions.h"
#include "view/drawing.h"
#include "view/markup.h"

#include <assert.h>

EMBED_FILE(page_style, "src/view/page.css");
EMBED_FILE(page_script, "src/view/page.js");

static void write_embedded(FILE *stream, const char *element, struct embedded_file file)
{
    fprintf(stream, "<%s>\n", element);
    fwrite(file.start, 1, (size_t)((uintptr_t)file.end - (uintptr_t)file.start), stream);
    fprintf(stream, "</%s>\n", element);
}

static void write_head(FILE *stream, const char *title)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<meta name=\"generator\" content=\"Backrank\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n<title>",
          stream);
    markup_text(stream, title);
    fputs("</title>\n", stream);
    write_embedded(stream, "style", (struct embedded_file){page_style, page_style_end});
    fputs("</head>\n<body>\n<main>\n<svg class=\"definitions\" aria-hidden=\"true\"><defs>\n",
          stream);
    drawing_define_pieces(stream);
    fputs("</defs></svg>\n", stream);
}

/* Defines the empty board, seen from either side, unless the page has it. */
static void need_board(struct web_page *page, const struct game *game,
                       const struct position *position)
{
    int index = 0;
    while (games_at(index) != game)
        index++;
    assert(index < GAME_COUNT);
    const int size = square_at(position->files - 1, position->ranks - 1);
    if (bits_has(page->boards[index], size))
        return;
    page->boards[index] |= bit(size);
    fputs("<svg class=\"definitions\" aria-hidden=\"true\"><defs>\n", page->stream);
    for (int side = 0; side < SIDES; side++)
        drawing_define_board(page->stream, &(struct drawing){game, *position, 0, (enum side)side});
    fputs("</defs></svg>\n", page->stream);
}

static void end_sheet(struct web_page *page)
{
    fputs(page->in_sheet ? "</section>\n" : "", page->stream);
    page->in_sheet = false;
}

bool web_page_add_game(struct web_page *page, const struct record *record, enum side bottom)
{
    if (page->games++ + page->puzzles == 0) {
        struct buffer title = {0};
        caption_add_title(&title, record);
        write_head(page->stream, buffer_text(&title));
        buffer_free(&title);
    }
    end_sheet(page);
    need_board(page, record->game, &record->start);
    return article_write(page->stream, record, bottom);
}

static void write_task(FILE *stream, const struct puzzle *puzzle)
{
    const enum side turn = puzzle->position.turn;
    if (puzzle->goal.side == turn)
        fprintf(stream, "%s to play and ", side_title(turn));
    else
        fprintf(stream, "%s to play, %s to ", side_title(turn), side_title(puzzle->goal.side));
    fputs(goal_name(&puzzle->goal).text, stream);
}

bool web_page_add_puzzle(struct web_page *page, struct puzzle *puzzle)
{
    FILE *stream = page->stream;
    if (page->games + page->puzzles++ == 0)
        write_head(stream, "Puzzles");
    need_board(page, puzzle->game, &puzzle->position);
    fputs(page->in_sheet ? "" : "<section class=\"sheet\">\n<h1>Puzzles</h1>\n", stream);
    page->in_sheet = true;
    fputs("<figure class=\"puzzle\">", stream);
    drawing_write_inline(stream,
                         &(struct drawing){puzzle->game, puzzle->position, 0, puzzle->goal.side});
    fprintf(stream, "<figcaption><b>%zu.</b> ", page->puzzles);
    write_task(stream, puzzle);
    markup_element(stream, "span", "name", puzzle->name);
    markup_element(stream, "span", "source", puzzle->source);
    fputs("</figcaption></figure>\n", stream);
    puzzle->number = page->puzzles;
    if (puzzle->solution.length > 0)
        return puzzle_set_add(&page->answers, puzzle);
    puzzle_free(puzzle);
    return true;
}

/* The player's own moves stand out. */
static void write_answer(FILE *stream, const struct puzzle *puzzle)
{
    fprintf(stream, "<li value=\"%zu\">", puzzle->number);
    for (int i = 0; i < puzzle->solution.length; i++) {
        const bool own = (i % 2 == 0) == (puzzle->goal.side == puzzle->position.turn);
        fprintf(stream, "<span class=\"%s\">%s%s</span> ", own ? "own" : "reply",
                move_name(puzzle->game, puzzle->solution.moves[i]).text,
                i + 1 < puzzle->solution.length ? "," : "");
    }
    markup_element(stream, "span", "themes", puzzle->themes);
    fputs("</li>\n", stream);
}

void web_page_finish(struct web_page *page)
{
    FILE *stream = page->stream;
    if (page->games + page->puzzles == 0)
        return;
    end_sheet(page);
    if (page->answers.count > 0) {
        fputs("<section class=\"answers\">\n<h1>Answers</h1>\n<ol>\n", stream);
        for (size_t i = 0; i < page->answers.count; i++)
            write_answer(stream, &page->answers.puzzles[i]);
        fputs("</ol>\n</section>\n", stream);
    }
    puzzle_set_free(&page->answers);
    fputs("</main>\n", stream);
    if (page->games > 0)
        write_embedded(stream, "script", (struct embedded_file){page_script, page_script_end});
    fputs("</body>\n</html>\n", stream);
}
