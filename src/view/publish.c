#include "view/publish.h"

#include "base/memory.h"
#include "base/words.h"
#include "view/captions.h"
#include "view/drawing.h"
#include "view/page.h"

#include <assert.h>
#include <string.h>

enum medium medium_of_ending(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (dot != NULL && words_choice("html|htm", dot + 1) >= 0)
        return MEDIUM_HTML;
    return dot != NULL && words_choice("svg", dot + 1) >= 0 ? MEDIUM_SVG : MEDIUM_NONE;
}

static bool write_page(FILE *stream, const struct record *record, enum side bottom)
{
    struct web_page page = {.stream = stream};
    const bool added = web_page_add_game(&page, record, bottom);
    web_page_finish(&page);
    return added;
}

static bool write_diagram(FILE *stream, const struct record *record, const struct node *node,
                          enum side bottom)
{
    struct line line = {0};
    struct buffer title = {0};
    caption_add_title(&title, record);
    const bool good = record_line(record, node, &line) && (!title.failed || out_of_memory());
    if (good) {
        const struct drawing drawing = {record->game, *line_position(&line),
                                        node->parent != NULL ? drawing_trail(node->move) : 0,
                                        bottom};
        drawing_write_file(stream, &drawing, buffer_text(&title),
                           caption_position(record, node, &drawing.position).text);
    }
    buffer_free(&title);
    line_free(&line);
    return good;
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
    if (medium == MEDIUM_HTML ? write_page(stream, record, bottom)
                              : write_diagram(stream, record, node, bottom))
        return replacement_commit(&replacement, receipt, error);
    replacement_abandon(&replacement);
    return false;
}
