#include "view/drawing.h"

#include "core/notation.h"
#include "view/markup.h"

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

uint64_t drawing_trail(struct move move)
{
    uint8_t squares[MAX_MOVE_SQUARES];
    uint64_t trail = 0;
    for (int i = move_squares(move, squares) - 1; i >= 0; i--)
        trail |= bit(squares[i]);
    return trail;
}

void drawing_define_pieces(FILE *stream)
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

/* The labels stand apart, so that they can lie above the trail. */
void drawing_define_board(FILE *stream, const struct drawing *drawing)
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

void drawing_write_inline(FILE *stream, const struct drawing *drawing)
{
    const struct point size = size_of(drawing);
    fprintf(stream, "<svg class=\"board\" role=\"img\" viewBox=\"%d %d %d %d\" aria-label=\"",
            -frame_of(drawing), -frame_of(drawing), size.x, size.y);
    markup_text(stream, position_name(drawing->game, &drawing->position).text);
    fputs("\">", stream);
    write_position(stream, drawing);
    fputs("</svg>\n", stream);
}

void drawing_write_file(FILE *stream, const struct drawing *drawing, const char *title,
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

void drawing_write_data(FILE *stream, const struct drawing *drawing)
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
