#include "record/chances.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/words.h"
#include "record/archive.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PERCENT = 100
};

static struct word seal_of(const struct line *main_line, int plies)
{
    struct line reviewed = *main_line;
    struct word seal;
    reviewed.plies = plies;
    snprintf(seal.text, sizeof seal.text, "#%08x", (unsigned)(line_digest(&reviewed) & UINT32_MAX));
    return seal;
}

int chances_read(const struct record *record, const struct line *main_line, double *white)
{
    const char *text = record_tag(record, CHANCES_TAG);
    if (text == NULL)
        return 0;
    int plies = 0;
    for (; text_is_digit(*text) && plies < main_line->plies; plies++) {
        char *end = NULL;
        const long percent = strtol(text, &end, 10);
        if (percent > PERCENT)
            return 0;
        white[plies] = (double)percent / (double)PERCENT;
        text = text_skip_spaces(end);
    }
    return plies > 0 && strcmp(text, seal_of(main_line, plies).text) == 0 ? plies : 0;
}

bool chances_store(struct record *record, const double *white)
{
    struct line line = {0};
    struct buffer text = {0};
    struct word word;
    record_line(record, node_last(record->root), &line);
    for (int ply = 0; ply < line.plies; ply++) {
        snprintf(word.text, sizeof word.text, "%ld ", lround(white[ply] * (double)PERCENT));
        buffer_add(&text, word.text, strlen(word.text));
    }
    word = seal_of(&line, line.plies);
    buffer_add(&text, word.text, strlen(word.text));
    record_set_tag(record, CHANCES_TAG, text.bytes);
    buffer_free(&text);
    line_free(&line);
    return true;
}
