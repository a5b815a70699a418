/* Web pages and SVG diagrams. page.css and page.js are built into each page. */
#include "view/publish.h"

#include "base/embed.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "core/game.h"
#include "core/notation.h"
#include "core/proof.h"
#include "record/document.h"
#include "record/format.h"
#include "record/record.h"
#include "view/board.h"
#include "view/scoresheet.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* ---- Escaping text ---- */

enum {
    FIRST_NONCHARACTER = 0xfffe /* XML has no way to hold this and the next */
};

/* Writes `length` bytes, which end with a whole character, so that they are text in an element or
 * in an attribute's quotes. */
static void markup_part(FILE *stream, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        uint32_t code = 0;
        const size_t taken = text_decode(text, &code);
        if (*text == '\n' || *text == '\t')
            fputc(*text, stream);
        else if (taken == 0 || text_is_control(code) || (code & ~1U) == FIRST_NONCHARACTER)
            fputs("\ufffd", stream);
        else if (strchr("&<>\"'", *text) != NULL)
            fprintf(stream, "&#%d;", *text);
        else
            fwrite(text, 1, taken, stream);
        text += taken > 0 ? taken : 1;
    }
}

static void markup_text(FILE *stream, const char *text)
{
    markup_part(stream, text, strlen(text));
}

/* Writes an element of this class round the text, unless that is NULL or empty. The text's own
 * letters decide which way it runs. */
static void markup_element(FILE *stream, const char *name, const char *class, const char *text)
{
    if (text == NULL || *text == '\0')
        return;
    fprintf(stream, "<%s class=\"%s\" dir=\"auto\">", name, class);
    markup_text(stream, text);
    fprintf(stream, "</%s>\n", name);
}

/* ---- Captions ---- */

struct caption {
    char text[MOVE_TEXT_SIZE + 64];
};

/* Adds the players, as "Ada v Ben"; or else the event, or else the game's own name. */
static void caption_add_title(struct buffer *text, const struct record *record)
{
    const char *event = heading_tag(record, "Event");
    const char *title = event != NULL ? event : record->game->title;
    if (!heading_add_players(text, record))
        buffer_add(text, title, strlen(title));
}

/* The number of the move at this ply, as "12." or "12...". */
static struct caption caption_number(const struct record *record, int ply)
{
    const int half = scoresheet_half(record, ply);
    struct caption number;
    snprintf(number.text, sizeof number.text, "%d%s",
             (record->first_number > 0 ? record->first_number : 1) + half / 2,
             half % 2 == 0 ? "." : "...");
    return number;
}

/* The position after a move, or at the start: "After 12. 11-15, White to play". */
static struct caption caption_position(const struct record *record, const struct node *node,
                                       const struct position *position)
{
    const struct game *game = record->game;
    const enum result result = game->rules.outcome(position, NULL);
    const bool over = result != RESULT_UNFINISHED;
    const enum side winner = result == RESULT_WHITE ? SIDE_WHITE : SIDE_BLACK;
    struct caption caption;
    const int length =
        node->parent == NULL
            ? 0
            : snprintf(caption.text, sizeof caption.text, "After %.16s %s, ",
                       caption_number(record, node->ply).text, move_name(game, node->move).text);
    snprintf(caption.text + length, sizeof caption.text - (size_t)length, "%s %s",
             side_title(over ? winner : position->turn), over ? "has won" : "to play");
    return caption;
}

/* ---- Diagrams ---- */

/* A position in SVG. Its pieces and its empty board are defined once, and then used. */

struct drawing {
    const struct game *game;
    struct position position;
    uint64_t trail;   /* the squares that the last move passed */
    enum side bottom; /* whose home is nearest */
};

enum {
    CELL = 48,         /* page.js has it too */
    THIN_FRAME = 3,    /* where the squares bear numbers */
    WIDE_FRAME = 20,   /* with room for letters and digits */
    CAPTION_ROOM = 30, /* below the frame */
    LABEL_SIZE = 11
};

#define FONT "font-family=\"Helvetica, Arial, sans-serif\""
#define FRAME_COLOUR "#3f4a3c"
#define LIGHT_COLOUR "#f3eedd"
#define DARK_COLOUR "#9db592"
#define TRAIL_COLOUR "#f2c94c"

struct point {
    int x, y;
};

/* The upper left corner of a square. */
static struct point corner_of(const struct drawing *drawing, int square)
{
    const int file = square_file(square);
    const int rank = square_rank(square);
    if (drawing->bottom == SIDE_WHITE)
        return (struct point){file * CELL, (drawing->position.ranks - 1 - rank) * CELL};
    return (struct point){(drawing->position.files - 1 - file) * CELL, rank * CELL};
}

static int frame_of(const struct drawing *drawing)
{
    return drawing->game->notation.numbered ? THIN_FRAME : WIDE_FRAME;
}

/* The board with its frame. The squares begin at 0, 0. */
static struct point size_of(const struct drawing *drawing)
{
    return (struct point){drawing->position.files * CELL + 2 * frame_of(drawing),
                          drawing->position.ranks * CELL + 2 * frame_of(drawing)};
}

static uint64_t dark_squares(const struct position *position)
{
    uint64_t squares = 0;
    for (int rank = 0; rank < position->ranks; rank++)
        for (int file = rank % 2; file < position->files; file += 2)
            squares |= bit(square_at(file, rank));
    return squares;
}

static char letter_at(const struct position *position, int square)
{
    const char *letters = bits_has(position->kings, square) ? "WB" : "wb";
    for (int side = 0; side < SIDES; side++)
        if (bits_has(position->pieces[side], square))
            return letters[side];
    return '.';
}

/* Writes the four pieces, for `<defs>`. */
static void drawing_define_pieces(FILE *stream)
{
    static const struct {
        char man, king;
        const char *fill, *ring, *crown;
    } looks[] = {{'w', 'W', "#fffdf6", "#b9b2a0", "#25211e"},
                 {'b', 'B', "#25211e", "#6f6861", "#fffdf6"}};
    static const char disc[] = "<circle cx=\"24\" cy=\"24\" r=\"16.5\" stroke=\"#25211e\" "
                               "stroke-width=\"1.5\"";
    for (int side = 0; side < SIDES; side++) {
        fprintf(stream,
                "<g id=\"piece-%c\">%s fill=\"%s\"/><circle cx=\"24\" cy=\"24\" r=\"11\" "
                "fill=\"none\" stroke=\"%s\" stroke-width=\"1.5\"/></g>\n",
                looks[side].man, disc, looks[side].fill, looks[side].ring);
        fprintf(stream,
                "<g id=\"piece-%c\">%s fill=\"%s\"/><path d=\"M16 31l-3-13 7 5 4-9 4 9 7-5-3 13z\" "
                "fill=\"%s\"/></g>\n",
                looks[side].king, disc, looks[side].fill, looks[side].crown);
    }
}

static void write_board_name(FILE *stream, const struct drawing *drawing)
{
    fprintf(stream, "%s-%dx%d-%s", drawing->game->name, drawing->position.files,
            drawing->position.ranks, side_name(drawing->bottom));
}

static void write_numbers(FILE *stream, const struct drawing *drawing)
{
    fprintf(stream, "<g " FONT " font-size=\"%d\" fill=\"#1f2a1c\">", LABEL_SIZE);
    for (uint64_t squares = drawing->game->rules.squares; squares != 0;) {
        const int square = bits_pop(&squares);
        const struct point corner = corner_of(drawing, square);
        fprintf(stream, "<text x=\"%d\" y=\"%d\">%s</text>", corner.x + 1,
                corner.y + LABEL_SIZE - 1, square_name(drawing->game, square).text);
    }
    fputs("</g>", stream);
}

static void write_coordinates(FILE *stream, const struct drawing *drawing)
{
    const struct position *position = &drawing->position;
    fprintf(stream,
            "<g " FONT " font-size=\"%d\" fill=\"" FRAME_COLOUR "\" text-anchor=\"middle\">",
            LABEL_SIZE + 1);
    for (int file = 0; file < position->files; file++)
        fprintf(stream, "<text x=\"%d\" y=\"%d\">%c</text>",
                corner_of(drawing, square_at(file, 0)).x + CELL / 2,
                position->ranks * CELL + THIN_FRAME + LABEL_SIZE, 'a' + file);
    for (int rank = 0; rank < position->ranks; rank++)
        fprintf(stream, "<text x=\"%d\" y=\"%d\">%d</text>", -(WIDE_FRAME + THIN_FRAME) / 2,
                corner_of(drawing, square_at(0, rank)).y + (CELL + LABEL_SIZE) / 2 - 1, rank + 1);
    fputs("</g>", stream);
}

/* Writes the attribute of a path that covers these squares. */
static void write_outline(FILE *stream, const struct drawing *drawing, uint64_t squares)
{
    fputs(" d=\"", stream);
    while (squares != 0) {
        const struct point corner = corner_of(drawing, bits_pop(&squares));
        fprintf(stream, "M%d %dh%dv%dh-%dz", corner.x, corner.y, CELL, CELL, CELL);
    }
    fputc('"', stream);
}

/* The board and the margin round it, as a rectangle. */
static void write_ground(FILE *stream, const struct drawing *drawing, int margin, const char *fill)
{
    fprintf(stream, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>", -margin,
            -margin, drawing->position.files * CELL + 2 * margin,
            drawing->position.ranks * CELL + 2 * margin, fill);
}

/* Writes the empty board, for `<defs>`. The labels stand apart, so that they can lie above the
 * trail. */
static void drawing_define_board(FILE *stream, const struct drawing *drawing)
{
    fputs("<g id=\"squares-", stream);
    write_board_name(stream, drawing);
    fputs("\">", stream);
    write_ground(stream, drawing, frame_of(drawing), LIGHT_COLOUR);
    write_ground(stream, drawing, THIN_FRAME, FRAME_COLOUR);
    write_ground(stream, drawing, 0, LIGHT_COLOUR);
    fputs("<path fill=\"" DARK_COLOUR "\"", stream);
    write_outline(stream, drawing, dark_squares(&drawing->position));
    fputs("/></g>\n<g id=\"labels-", stream);
    write_board_name(stream, drawing);
    fputs("\">", stream);
    (drawing->game->notation.numbered ? write_numbers : write_coordinates)(stream, drawing);
    fputs("</g>\n", stream);
}

static void use_board(FILE *stream, const struct drawing *drawing, const char *layer)
{
    fprintf(stream, "<use class=\"%s\" xlink:href=\"#%s-", layer, layer);
    write_board_name(stream, drawing);
    fputs("\"/>", stream);
}

static void write_position(FILE *stream, const struct drawing *drawing)
{
    use_board(stream, drawing, "squares");
    fputs("<path class=\"trail\" fill=\"" TRAIL_COLOUR "\" fill-opacity=\".7\"", stream);
    write_outline(stream, drawing, drawing->trail);
    fputs("/>", stream);
    use_board(stream, drawing, "labels");
    fputs("<g class=\"pieces\">", stream);
    for (uint64_t squares = position_occupied(&drawing->position); squares != 0;) {
        const int square = bits_pop(&squares);
        const struct point corner = corner_of(drawing, square);
        fprintf(stream, "<use xlink:href=\"#piece-%c\" x=\"%d\" y=\"%d\"/>",
                letter_at(&drawing->position, square), corner.x, corner.y);
    }
    fputs("</g>", stream);
}

/* Writes an `<svg>` for a page that has those definitions. */
static void drawing_write_inline(FILE *stream, const struct drawing *drawing)
{
    const struct point size = size_of(drawing);
    fprintf(stream, "<svg class=\"board\" role=\"img\" viewBox=\"%d %d %d %d\" aria-label=\"",
            -frame_of(drawing), -frame_of(drawing), size.x, size.y);
    markup_text(stream, position_name(drawing->game, &drawing->position).text);
    fputs("\">", stream);
    write_position(stream, drawing);
    fputs("</svg>\n", stream);
}

/* Writes a whole file, with a title for those who cannot see it and a caption of one short line. */
static void drawing_write_file(FILE *stream, const struct drawing *drawing, const char *title,
                               const char *caption)
{
    const struct point size = size_of(drawing);
    const int frame = frame_of(drawing);
    const int height = size.y + CAPTION_ROOM;
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" "
            "xmlns:xlink=\"http://www.w3.org/1999/xlink\" role=\"img\" width=\"%d\" height=\"%d\" "
            "viewBox=\"%d %d %d %d\">\n<title>",
            size.x, height, -frame, -frame, size.x, height);
    markup_text(stream, title);
    fputs("</title>\n<desc>", stream);
    markup_text(stream, position_name(drawing->game, &drawing->position).text);
    fputs("</desc>\n<defs>\n", stream);
    drawing_define_pieces(stream);
    drawing_define_board(stream, drawing);
    fprintf(stream, "</defs>\n<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n",
            -frame, -frame, size.x, height);
    write_position(stream, drawing);
    fprintf(stream, "\n<text x=\"%d\" y=\"%d\" " FONT " font-size=\"14\" text-anchor=\"middle\">",
            size.x / 2 - frame, height - frame - CAPTION_ROOM / 3);
    markup_text(stream, caption);
    fputs("</text>\n</svg>\n", stream);
}

/* Writes the attributes from which the page's script draws the same: a letter for each square,
 * which names its piece's definition, and the trail. */
static void drawing_write_data(FILE *stream, const struct drawing *drawing)
{
    fputs(" data-squares=\"", stream);
    for (int square = 0; square < BOARD_SQUARES; square++)
        fputc(letter_at(&drawing->position, square), stream);
    fputs("\" data-trail=\"", stream);
    for (uint64_t squares = drawing->trail; squares != 0;) {
        fprintf(stream, "%d", bits_pop(&squares));
        fputs(squares != 0 ? " " : "", stream);
    }
    fputc('"', stream);
}

/* ---- Moves ---- */

/* A game's moves in HTML, with their marks, comments and variations. */

enum {
    PLIES_BETWEEN_DIAGRAMS = 6 /* at least */
};

struct html_pen {
    FILE *stream;
    const struct record *record;
    enum side bottom;
    size_t moves;      /* written so far */
    int diagram_ply;   /* of the last diagram */
    bool needs_number; /* the next move's, whichever side makes it */
};

/* The bytes of a command to programs, such as [%clk 0:05:00], at the start of a text; or 0. */
static size_t command_length(const char *text)
{
    const size_t length = strncmp(text, "[%", 2) == 0 ? strcspn(text, "]") : 0;
    return length > 0 && text_is_letter(text[2]) && text[length] == ']' ? length + 1 : 0;
}

static const char *skip_commands(const char *text)
{
    while (command_length(text = text_skip_spaces(text)) > 0)
        text += command_length(text);
    return text;
}

static void write_comment(struct html_pen *pen, const char *text)
{
    if (text == NULL || *(text = skip_commands(text)) == '\0')
        return;
    fputs("<span class=\"comment\" dir=\"auto\">", pen->stream);
    while (*text != '\0') {
        const size_t length = (*text == '[') + strcspn(text + (*text == '['), "[");
        markup_part(pen->stream, text, length);
        text += length;
        text = command_length(text) > 0 ? skip_commands(text) : text;
    }
    fputs("</span>\n", pen->stream);
    pen->needs_number = true;
}

/* Returns the move's place. */
static size_t write_move(struct html_pen *pen, const struct node *node,
                         const struct drawing *drawing, size_t parent)
{
    FILE *stream = pen->stream;
    const struct game *game = pen->record->game;
    write_comment(pen, node->preface);
    const bool numbered = pen->needs_number || drawing->position.turn != game->rules.start.turn;
    const struct caption number = caption_number(pen->record, node->ply);
    fprintf(stream, "<span class=\"move%s\" data-after=\"%zu\"",
            node_is_marked_bad(node) ? " mistake" : "", parent);
    drawing_write_data(stream, drawing);
    fprintf(stream, "><span class=\"number\"%s>%s </span>%s", numbered ? "" : " hidden",
            number.text, move_name(game, node->move).text);
    markup_text(stream, mark_signs(node->mark).text);
    fputs("</span>\n", stream);
    pen->needs_number = false;
    return ++pen->moves;
}

/* Paper has no board that moves, so it gets a diagram at the moves that matter: after one of the
 * main line that is marked good or bad, unless it is the last or the previous diagram is near. */
static void write_diagram(struct html_pen *pen, const struct node *node,
                          const struct drawing *drawing)
{
    const bool matters = node_is_marked_bad(node) || node_strength(node) == STRENGTH_GOOD ||
                         node_strength(node) == STRENGTH_BRILLIANT;
    if (!matters || node->next == NULL || node->ply < pen->diagram_ply + PLIES_BETWEEN_DIAGRAMS)
        return;
    fputs("<figure class=\"still\">", pen->stream);
    drawing_write_inline(pen->stream, drawing);
    fprintf(pen->stream, "<figcaption>%s</figcaption></figure>\n",
            caption_position(pen->record, node, &drawing->position).text);
    pen->diagram_ply = node->ply;
    pen->needs_number = true;
}

static void write_line(struct html_pen *pen, const struct node *node, struct position before,
                       size_t parent, bool is_main)
{
    const struct game *game = pen->record->game;
    for (pen->needs_number = true; node != NULL; node = node->next) {
        const struct drawing drawing = {game, game_after(game, &before, node->move),
                                        board_trail(node->move), pen->bottom};
        const size_t place = write_move(pen, node, &drawing, parent);
        if (is_main)
            write_diagram(pen, node, &drawing);
        write_comment(pen, node->comment);
        for (const struct node *other = node->parent->next == node ? node->alternative : NULL;
             other != NULL; other = other->alternative) {
            fputs("<div class=\"variation\">\n", pen->stream);
            write_line(pen, other, before, parent, false);
            fputs("</div>\n", pen->stream);
            pen->needs_number = true;
        }
        before = drawing.position;
        parent = place;
    }
}

/* Each move carries the position after it, and the place of the move before it among the game's
 * moves, from 1, for the page's script. */
static void moves_write_html(FILE *stream, const struct record *record, enum side bottom)
{
    struct html_pen pen = {.stream = stream, .record = record, .bottom = bottom};
    fputs("<div class=\"moves\"", stream);
    drawing_write_data(stream, &(struct drawing){record->game, record->start, 0, bottom});
    fprintf(stream, " data-turn=\"%s\">\n", side_title(record->start.turn));
    write_comment(&pen, record->root->comment);
    write_line(&pen, record->root->next, record->start, 0, true);
    fputs("</div>\n", stream);
}

/* ---- One game ---- */

/* One game on a page: its heading, its board, its graph and its moves. */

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

static void write_players(FILE *stream, const struct record *record)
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

static void write_header(FILE *stream, const struct record *record)
{
    struct buffer title = {0};
    caption_add_title(&title, record);
    fputs("<header><h1>", stream);
    if (heading_names_a_player(record))
        write_players(stream, record);
    else
        markup_text(stream, buffer_text(&title));
    fputs("</h1>\n", stream);
    write_occasion(stream, record, buffer_text(&title));
    fputs("</header>\n", stream);

    buffer_free(&title);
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
static void write_board(FILE *stream, const struct record *record, const struct line *line,
                        enum side bottom)
{
    const struct node *node =
        record_has_usual_start(record) ? node_last(record->root) : record->root;
    const struct drawing drawing = {record->game, line->steps[node->ply].position,
                                    node->parent != NULL ? board_trail(node->move) : 0, bottom};
    fputs("<figure class=\"desk\">", stream);
    drawing_write_inline(stream, &drawing);
    fprintf(stream, "<figcaption>%s</figcaption></figure>\n",
            caption_position(record, node, &drawing.position).text);
}

/* The page has defined the pieces and the board. */
static void article_write(FILE *stream, const struct record *record, enum side bottom)
{

    struct line line = {0};
    record_line(record, node_last(record->root), &line);
    fprintf(stream, "<article class=\"game\" data-files=\"%d\" data-ranks=\"%d\">\n",
            record->start.files, record->start.ranks);
    write_header(stream, record);
    write_board(stream, record, &line, bottom);

    fputs("<div class=\"text\">\n", stream);
    double *white = xcalloc((size_t)line.plies + 1, sizeof *white);
    const int reviewed = chances_read(record, &line, white);
    if (reviewed > 0)
        write_graph(stream, record, white, reviewed);
    moves_write_html(stream, record, bottom);
    if (record->result != RESULT_UNFINISHED)
        markup_element(stream, "p", "result", scoresheet_result(record->result));
    write_other_tags(stream, record);
    fputs("</div>\n</article>\n", stream);
    free(white);
    line_free(&line);
}

/* ---- The page ---- */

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

void web_page_add_game(struct web_page *page, const struct record *record, enum side bottom)
{
    if (page->games++ + page->puzzles == 0) {
        struct buffer title = {0};
        caption_add_title(&title, record);
        write_head(page->stream, buffer_text(&title));
        buffer_free(&title);
    }
    end_sheet(page);
    need_board(page, record->game, &record->start);
    article_write(page->stream, record, bottom);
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

enum {
    ANSWER_NODES = 500000, /* for one proof, of the many that a sheet may take */
    GUESSED_PLIES = 12     /* that are printed of an answer that is not proven */
};

/* A setter's moves are all printed. A win that is worked out stops, as in a book, once the winner
 * has gained a lead that stays. */
static int plies_to_print(const struct puzzle *puzzle, const struct answer *answer, bool proven)
{
    const struct line *line = &answer->line;
    const enum side side = puzzle->goal.side;
    const int start = position_lead(&puzzle->position, side);
    int plies = line->plies;
    if (puzzle->solution.length > 0 && !answer->wrong_move)
        return plies;
    if (!proven)
        return plies < GUESSED_PLIES ? plies : GUESSED_PLIES;
    if (puzzle->goal.kind != GOAL_WIN || puzzle->goal.within > 0 || game_is_finite(puzzle->game))
        return plies;
    for (int ply = plies; ply > 0; ply--) {
        const int lead = position_lead(&line->steps[ply].position, side);
        if (lead <= start || lead <= 0)
            break;
        plies = ply;
    }
    return answer->is_long ? plies : line->plies;
}

/* The player's own moves stand out. */
static void write_answer(FILE *stream, const struct puzzle *puzzle, const struct answer *answer,
                         bool proven)
{
    const struct line *line = &answer->line;
    const int plies = plies_to_print(puzzle, answer, proven);
    for (int ply = 1; ply <= plies; ply++)
        fprintf(stream, "<span class=\"%s\">%s%s</span> ",
                line->steps[ply].position.turn != puzzle->goal.side ? "own" : "reply",
                scoresheet_name_in_answer(answer, ply).text,
                ply < line->plies && !answer->is_long ? "," : "");
    if (plies < line->plies)
        fputs(proven ? "and wins. " : "and so on. ", stream);
}

/* Says all that keeps an answer from being the setter's, and proven. */
static struct sentence remark_on(const struct puzzle *puzzle, const struct answer *answer,
                                 enum proof_status status)
{
    struct sentence remark = {""};
    if (status == PROOF_FAILS)
        sentence_add(&remark, "This problem is wrong: %s cannot %s.", side_title(puzzle->goal.side),
                     goal_name(&puzzle->goal).text);
    else if (answer->wrong_move)
        sentence_add(&remark, "The setter's solution fails at %s.",
                     move_name(puzzle->game, *answer->wrong_move).text);
    else if (status == PROOF_OPEN)
        sentence_add(&remark,
                     puzzle->solution.length > 0 ? "Not proven." : "The best try, and not proven.");
    return remark;
}

static void add_answer(struct web_page *page, struct puzzle *puzzle)
{
    struct line start = {0};
    struct answer answer = {0};
    struct proof proof;
    puzzle->is_whole = true; /* a sheet has no need to play the setter's line out */
    line_begin(&start, puzzle->game, &puzzle->position);
    puzzle_ask(&page->analyst, puzzle, &puzzle->position, 0, &proof);
    if (proof.status != PROOF_FAILS)
        attempt_answer(&page->analyst, puzzle, &start, &answer);
    char *item = NULL;
    size_t length = 0;
    FILE *stream = memory_stream_open(&item, &length);
    fprintf(stream, "<li value=\"%zu\">", page->puzzles);
    write_answer(stream, puzzle, &answer, proof.status == PROOF_HOLDS);
    markup_element(stream, "span", "themes", puzzle->themes);
    markup_element(stream, "span", "themes", remark_on(puzzle, &answer, proof.status).text);
    fputs("</li>\n", stream);
    memory_stream_close(stream);
    buffer_add(&page->answers, item, length);
    free(item);
    line_free(&answer.line);
    line_free(&start);
}

static void dismiss_analyst(struct web_page *page)
{
    struct endgames *tables = page->analyst.tables;
    analyst_free(&page->analyst);
    endgames_close(tables);
}

static bool prepare_analyst(struct web_page *page, const struct game *game, struct error *error)
{
    if (page->analyst.game == game)
        return true;
    dismiss_analyst(page);
    struct analyst_limits limits = analyst_repeatable_limits();
    limits.proof_nodes = ANSWER_NODES;
    limits.proof_seconds = 1; /* with any larger tables */
    struct endgames *tables = endgames_open(game);
    if (analyst_prepare(&page->analyst, game, tables, &limits, error))
        return true;
    endgames_close(tables);
    return false;
}

bool web_page_add_puzzle(struct web_page *page, struct puzzle *puzzle, struct error *error)
{
    FILE *stream = page->stream;
    if (!prepare_analyst(page, puzzle->game, error)) {
        puzzle_free(puzzle);
        return false;
    }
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
    add_answer(page, puzzle);
    puzzle_free(puzzle);
    return true;
}

void web_page_finish(struct web_page *page)
{
    FILE *stream = page->stream;
    if (page->games + page->puzzles == 0)
        return;
    end_sheet(page);
    const char *answers = buffer_text(&page->answers);
    if (page->puzzles > 0)
        fprintf(stream,
                "<section class=\"answers\">\n<h1>Answers</h1>\n%s<ol>\n%s</ol>\n</section>\n",
                strstr(answers, "*</span>") ? "<p>A star marks an only move.</p>\n" : "", answers);
    buffer_free(&page->answers);
    dismiss_analyst(page);
    fputs("</main>\n", stream);
    if (page->games > 0)
        write_embedded(stream, "script", (struct embedded_file){page_script, page_script_end});
    fputs("</body>\n</html>\n", stream);
}

/* ---- Saving ---- */

enum medium medium_of_ending(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (dot != NULL && words_choice("html|htm", dot + 1) >= 0)
        return MEDIUM_HTML;
    return dot != NULL && words_choice("svg", dot + 1) >= 0 ? MEDIUM_SVG : MEDIUM_NONE;
}

static void write_page(FILE *stream, const struct record *record, enum side bottom)
{
    struct web_page page = {.stream = stream};
    web_page_add_game(&page, record, bottom);
    web_page_finish(&page);
}

static void write_svg(FILE *stream, const struct record *record, const struct node *node,
                      enum side bottom)
{
    struct line line = {0};
    struct buffer title = {0};
    caption_add_title(&title, record);
    record_line(record, node, &line);
    const struct drawing drawing = {record->game, *line_position(&line),
                                    node->parent != NULL ? board_trail(node->move) : 0, bottom};
    drawing_write_file(stream, &drawing, buffer_text(&title),
                       caption_position(record, node, &drawing.position).text);
    buffer_free(&title);
    line_free(&line);
}

bool publish_save(const char *path, const struct record *record, const struct node *node,
                  enum side bottom, struct receipt *receipt, struct error *error)
{
    const enum medium medium = medium_of_ending(path);
    assert(medium != MEDIUM_NONE);
    struct replacement replacement;
    if (!replacement_begin(&replacement, &(struct destination){.path = path}, error))
        return false;
    FILE *stream = replacement.file.stream;
    if (medium == MEDIUM_HTML)
        write_page(stream, record, bottom);
    else
        write_svg(stream, record, node, bottom);
    return replacement_commit(&replacement, receipt, error);
}
