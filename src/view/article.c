#include "view/article.h"

#include "base/memory.h"
#include "base/words.h"
#include "record/chances.h"
#include "record/heading.h"
#include "view/captions.h"
#include "view/drawing.h"
#include "view/markup.h"
#include "view/moves.h"
#include "view/scoresheet.h"

#include <stdlib.h>
#include <string.h>

enum {
    GRAPH_HEIGHT = 100
};

/* The tags that say where and when. */
#define OCCASION "Event|Round|Site|Date"

/* 1841.??.?? is 1841. */
static size_t known_length(const char *date)
{
    const size_t unknown = strlen(".??");
    size_t length = strlen(date);
    while (length > unknown && strchr(".-/", date[length - unknown]) != NULL &&
           strncmp(date + length - unknown + 1, "??", 2) == 0)
        length -= unknown;
    return length;
}

/* An event such as "Manchester 1841" needs no site or date after it. */
static void write_fact(FILE *stream, const char *text, size_t length, const char *said)
{
    for (; *said != '\0'; said++)
        if (strncmp(said, text, length) == 0)
            return;
    fputs("<span class=\"fact\" dir=\"auto\">", stream);
    markup_part(stream, text, length);
    fputs("</span>\n", stream);
}

static void write_occasion(FILE *stream, const struct record *record, const char *title)
{
    const char *event = heading_tag(record, "Event");
    const char *round = heading_tag(record, "Round");
    const char *site = heading_tag(record, "Site");
    const char *date = heading_tag(record, "Date");
    const char *said = event != NULL ? event : title;
    fputs("<p class=\"occasion\">", stream);
    if (event != NULL && strcmp(event, title) != 0)
        markup_element(stream, "span", "fact", event);
    if (round != NULL) {
        fputs("<span class=\"fact\">Round ", stream);
        markup_text(stream, round);
        fputs("</span>\n", stream);
    }
    if (site != NULL)
        write_fact(stream, site, strlen(site), event != NULL ? event : "");
    if (date != NULL)
        write_fact(stream, date, known_length(date), said);
    write_fact(stream, record->game->title, strlen(record->game->title), said);
    fputs("</p>\n", stream);
}

static void write_other_tags(FILE *stream, const struct record *record)
{
    size_t count = 0;
    for (const struct tag *tag = record->tags; count < record->tag_count; tag++, count++) {
        if (words_choice(OCCASION "|" CHANCES_TAG, tag->name) >= 0 ||
            !heading_says_something(tag->value))
            continue;
        fputs("<p class=\"tag\">", stream);
        markup_element(stream, "span", "name", tag->name);
        markup_element(stream, "span", "value", tag->value);
        fputs("</p>\n", stream);
    }
}

static void write_seats(FILE *stream, const struct record *record)
{
    const enum side first = record->game->rules.start.turn;
    const enum side sides[SIDES] = {first, side_other(first)};
    for (int i = 0; i < SIDES; i++) {
        const char *name = record->players[sides[i]];
        fprintf(stream, "%s<span class=\"seat %s\" title=\"%s\" dir=\"auto\">",
                i > 0 ? " <span class=\"versus\">v</span> " : "", side_name(sides[i]),
                side_title(sides[i]));
        markup_text(stream, heading_says_something(name) ? name : side_title(sides[i]));
        fputs("</span>", stream);
    }
}

static bool write_header(FILE *stream, const struct record *record)
{
    struct buffer title = {0};
    caption_add_title(&title, record);
    fputs("<header><h1>", stream);
    if (heading_names_a_player(record))
        write_seats(stream, record);
    else
        markup_text(stream, buffer_text(&title));
    fputs("</h1>\n", stream);
    write_occasion(stream, record, buffer_text(&title));
    fputs("</header>\n", stream);
    const bool failed = title.failed;
    buffer_free(&title);
    return !failed || out_of_memory();
}

static double height_of(double white)
{
    return (double)GRAPH_HEIGHT * (1 - white);
}

/* A ply is one unit wide, and the drawing is stretched to fit. A line of no length is a dot. */
static void write_graph(FILE *stream, const struct record *record, const double *white, int plies)
{
    fprintf(
        stream,
        "<figure class=\"graph\"><svg role=\"img\" aria-label=\"White's chances after each "
        "move\" viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">"
        "<rect class=\"black\" width=\"%d\" height=\"%d\"/><path class=\"white\" d=\"M0 %dV%.0f",
        plies, GRAPH_HEIGHT, plies, GRAPH_HEIGHT, GRAPH_HEIGHT, height_of(white[0]));
    for (int ply = 1; ply <= plies; ply++)
        fprintf(stream, "L%d %.0f", ply, height_of(white[ply - 1]));
    fprintf(stream, "V%dz\"/><path class=\"level\" d=\"M0 %dH%d\"/><path class=\"faults\" d=\"",
            GRAPH_HEIGHT, GRAPH_HEIGHT / 2, plies);
    for (const struct node *node = record->root->next; node != NULL && node->ply <= plies;
         node = node->next)
        if (node_is_marked_bad(node))
            fprintf(stream, "M%d %.0fh0", node->ply, height_of(white[node->ply - 1]));
    fputs("\"/><path class=\"cursor\" d=\"\"/></svg>\n<figcaption>White's chances; "
          "dots are mistakes</figcaption></figure>\n",
          stream);
}

/* Without a script there is one diagram: the start if that is unusual, and otherwise the end. */
static void write_desk(FILE *stream, const struct record *record, const struct line *line,
                       enum side bottom)
{
    const struct node *node =
        record_has_usual_start(record) ? node_last(record->root) : record->root;
    const struct drawing drawing = {record->game, line->steps[node->ply].position,
                                    node->parent != NULL ? drawing_trail(node->move) : 0, bottom};
    fputs("<figure class=\"desk\">", stream);
    drawing_write_inline(stream, &drawing);
    fprintf(stream, "<figcaption>%s</figcaption></figure>\n",
            caption_position(record, node, &drawing.position).text);
}

static void write_body(FILE *stream, const struct record *record, const struct line *line,
                       enum side bottom, double *white)
{
    write_desk(stream, record, line, bottom);
    fputs("<div class=\"text\">\n", stream);
    const int reviewed = chances_read(record, line, white);
    if (reviewed > 0)
        write_graph(stream, record, white, reviewed);
    moves_write_html(stream, record, bottom);
    if (record->result != RESULT_UNFINISHED)
        markup_element(stream, "p", "result", scoresheet_result(record->result));
    write_other_tags(stream, record);
    fputs("</div>\n", stream);
}

bool article_write(FILE *stream, const struct record *record, enum side bottom)
{
    struct line line = {0};
    if (!record_line(record, node_last(record->root), &line)) {
        line_free(&line);
        return false;
    }
    double *white = xcalloc((size_t)line.plies + 1, sizeof *white);
    fprintf(stream, "<article class=\"game\" data-files=\"%d\" data-ranks=\"%d\">\n",
            record->start.files, record->start.ranks);
    const bool good = white != NULL ? write_header(stream, record) : out_of_memory();
    if (white != NULL && good)
        write_body(stream, record, &line, bottom, white);
    fputs("</article>\n", stream);
    free(white);
    line_free(&line);
    return good;
}
