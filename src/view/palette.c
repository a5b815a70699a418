#include "view/palette.h"

#include "base/words.h"

#include <stdlib.h>

enum basic_colour {
    BLACK,
    RED,
    GREEN,
    YELLOW,
    BLUE,
    MAGENTA,
    CYAN,
    WHITE,
    BRIGHT /* is added to one of those */
};

/* The parts of the full palette. */
enum {
    FIRST_OF_CUBE = 16,
    CUBE_SIDE = 6,
    FIRST_GREY = 232,
    FIRST_LIGHT_GREY = 244
};

/* The parameters of "select graphic rendition". Those for paper are the ink's and ten. */
enum {
    SGR_BASIC_INK = 30,
    SGR_PALETTE_INK = 38,
    SGR_BRIGHT_INK = 90,
    SGR_PAPER = 10
};

/* The nearest colours would make squares, marks and pieces alike. So the board is green and buff,
 * and no square is black, white or the dark blue on which a black piece is lost. */
static const struct substitute {
    uint8_t full, of_sixteen, of_eight;
} substitutes[] = {
    {INK_WHITE, BRIGHT + WHITE, WHITE},
    {PAPER_DARK, GREEN, GREEN},
    {PAPER_LIGHT, YELLOW, YELLOW},
    {PAPER_FRAME, BLACK, BLACK},
    {PAPER_TRAIL, CYAN, CYAN},
    {PAPER_TRAIL_DARK, CYAN, CYAN},
    {PAPER_TRAIL_LIGHT, CYAN, CYAN},
    {PAPER_TAKEN, RED, RED},
    {PAPER_MOVABLE, BRIGHT + BLUE, MAGENTA},
    {PAPER_NOTED, MAGENTA, MAGENTA},
    {PAPER_STEP, BRIGHT + BLUE, MAGENTA},
    {PAPER_CAPTURE, BRIGHT + RED, RED},
    {PAPER_SELECTED, BRIGHT + BLUE, MAGENTA},
    {PAPER_BAR_BLACK, BRIGHT + BLACK, BLUE},
};

static int palette_size = FULL_PALETTE;

void palette_set_size(int colours)
{
    palette_size = colours;
}

bool palette_is_full(void)
{
    return palette_size >= FULL_PALETTE;
}

static int nearest_basic(int colour)
{
    if (colour >= FIRST_GREY)
        return colour >= FIRST_LIGHT_GREY ? WHITE : BLACK;
    int basic = BLACK;
    for (int part = BLUE, rest = colour - FIRST_OF_CUBE; part >= RED; part /= 2, rest /= CUBE_SIDE)
        basic += rest % CUBE_SIDE >= CUBE_SIDE / 2 ? part : 0;
    return basic;
}

/* The colour that the terminal is sent. */
static int substitute(int colour)
{
    const bool sixteen = palette_size >= FIRST_OF_CUBE;
    if (palette_is_full())
        return colour;
    if (colour < FIRST_OF_CUBE)
        return sixteen ? colour : colour % BRIGHT;
    for (size_t i = 0; i < COUNT_OF(substitutes); i++)
        if (substitutes[i].full == colour)
            return sixteen ? substitutes[i].of_sixteen : substitutes[i].of_eight;
    return nearest_basic(colour);
}

static void print_colour(FILE *out, int colour, int layer)
{
    if (colour >= FIRST_OF_CUBE)
        fprintf(out, ";%d;5;%d", SGR_PALETTE_INK + layer, colour);
    else
        fprintf(out, ";%d",
                (colour < BRIGHT ? SGR_BASIC_INK : SGR_BRIGHT_INK) + layer + colour % BRIGHT);
}

void palette_print(FILE *out, uint8_t ink, uint8_t paper)
{
    const int ground = substitute(paper);
    if (ink == INK_LABEL &&
        (ground == RED || ground == MAGENTA || ground == BLUE || ground == BRIGHT + BLUE))
        ink = INK_WHITE; /* black is hard to read on these */
    if (ink != 0)
        print_colour(out, substitute(ink), 0);
    if (paper != 0)
        print_colour(out, ground, SGR_PAPER);
}

bool palette_bears_bold(uint8_t ink)
{
    return ink == 0 || substitute(ink) != BLACK;
}

int palette_read_parameter(const char **text)
{
    char *end;
    const int number = (int)strtol(*text, &end, 10);
    *text = end + (*end == ';');
    return number;
}

static void follow_layer(int parameter, const char **rest, uint8_t *colour)
{
    if (parameter == SGR_PALETTE_INK) {
        palette_read_parameter(rest); /* the 5 that stands for the palette */
        *colour = (uint8_t)palette_read_parameter(rest);
    } else if (parameter >= SGR_BASIC_INK && parameter < SGR_BASIC_INK + BASIC_COLOURS) {
        *colour = (uint8_t)(parameter == SGR_BASIC_INK ? INK_BLACK : parameter - SGR_BASIC_INK);
    } else if (parameter >= SGR_BRIGHT_INK && parameter < SGR_BRIGHT_INK + BASIC_COLOURS) {
        *colour = (uint8_t)(BRIGHT + parameter - SGR_BRIGHT_INK);
    }
}

void palette_follow(int parameter, const char **rest, uint8_t *ink, uint8_t *paper)
{
    follow_layer(parameter, rest, ink);
    follow_layer(parameter - SGR_PAPER, rest, paper);
}
