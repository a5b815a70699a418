#include "coach/coach.h"

#include "base/words.h"
#include "view/board.h"
#include "view/screen.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <strings.h>

#define GLOSSARY "words"

static const char glossary[] =
    "A threat is what the other side would do if you ignored it. A line is a list of\n"
    "moves, by each side in turn. A win by force, or a forced win, is proven against\n"
    "every defence; for the other side it is a forced loss. Your chances are the\n"
    "share of the points that you could expect from here, a draw being half a point.\n"
    "A move that gives up 8% is an inaccuracy (?!), 16% a mistake (?) and 30% a\n"
    "blunder (?\?). The turning point is the mistake that decided the game.\n"
    "A safe move loses no piece in the captures that follow. What is likely is not\n"
    "proven: it happens in the line that is shown, which is the best that was found.\n";

static uint64_t read_squares(const struct game *game, const struct position *position,
                             const char *text)
{
    uint64_t squares = 0;
    int square;
    for (size_t length;
         (length = game->notation.read_square(position, text, strlen(text), &square));
         text += length + (text[length] == ' '))
        squares |= bit(square);
    return squares;
}

static void print_title(FILE *out, bool colour, const char *name)
{
    fprintf(out, "\n%s%c%s%s\n", style_code(colour, STYLE_STRONG), toupper((unsigned char)*name),
            name + 1, style_code(colour, STYLE_PLAIN));
}

static void print_text(const struct surface *page, const char *text)
{
    struct buffer unfolded = {0};
    style_unfold(&unfolded, text, surface_layout_use(page));
    style_print(page->out, false, STYLE_PLAIN, page->prose_columns, buffer_text(&unfolded));
    buffer_free(&unfolded);
}

static bool print_tip(const struct surface *page, const struct game *game, const struct tip *tip,
                      struct error *error)
{
    struct position position;
    if (!game->notation.read_position(tip->position, &position, error))
        return false;
    const bool wide = surface_layout_use(page) == LAYOUT_WHOLE;
    struct board_view view = {.colour = page->colour,
                              .small = true,
                              .unicode = page->unicode,
                              .beside = wide ? tip->text : NULL};
    view.marks[BOARD_NOTED] = read_squares(game, &position, tip->squares);
    print_title(page->out, page->colour, tip->name);
    if (!wide)
        print_text(page, tip->text);
    if (page->spoken)
        print_text(page, spoken_pieces(game, &position).text);
    else
        board_draw(page->out, game, &position, &view);
    return true;
}

static bool is_wanted(const char *name, const char *wanted)
{
    return wanted == NULL || strncasecmp(name, wanted, strcspn(wanted, " -")) == 0;
}

/* With the glossary. */
static int count_tips(const struct game *game)
{
    int count = 0;
    while (game->advice->tips[count].name != NULL)
        count++;
    return count + 1;
}

const char *tips_name(const struct game *game, int index)
{
    assert(index >= 0);
    const int last = count_tips(game) - 1;
    if (index >= last)
        return index == last ? GLOSSARY : NULL;
    return game->advice->tips[index].name;
}

struct sentence tips_list(const struct game *game)
{
    struct sentence names = {0};
    for (int i = 0, count = count_tips(game); i < count; i++)
        sentence_add(&names, "%s%s", words_joint(i, count, " and "), tips_name(game, i));
    return names;
}

bool tips_print(const struct surface *page, const struct game *game, const char *name,
                struct error *error)
{
    bool found = false;
    for (const struct tip *tip = game->advice->tips; tip->name != NULL; tip++) {
        if (!is_wanted(tip->name, name))
            continue;
        found = true;
        if (!print_tip(page, game, tip, error))
            return false;
    }
    if (!is_wanted(GLOSSARY, name))
        return found || error_set(error, "usage", "%s has these tips: %s.", game->title,
                                  tips_list(game).text);
    print_title(page->out, page->colour, GLOSSARY);
    print_text(page, glossary);
    return true;
}
