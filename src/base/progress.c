#include "base/progress.h"

#include "base/machine.h"
#include "base/words.h"

#include <stdarg.h>

#define FIRST_DELAY 1.0
#define REDRAW_DELAY 0.2

#define ERASE_LINE "\r\033[K"
/* A line that wrapped could not be erased, so the terminal is told to cut it off. */
#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"

struct progress progress_begin(FILE *stream)
{
    const double now = machine_seconds();
    return (struct progress){.stream = stream, .started = now, .due = now + FIRST_DELAY};
}

void progress_update(struct progress *progress, double fraction, const char *format, ...)
{
    if (!progress->stream)
        return;
    const double now = machine_seconds();
    if (now < progress->due)
        return;
    progress->due = now + REDRAW_DELAY;
    progress->visible = true;

    char text[ERROR_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);

    const double spent = now - progress->started;
    if (fraction > 0 && fraction <= 1)
        fprintf(progress->stream, ERASE_LINE WRAP_OFF "%s  %d%%, %s left" WRAP_ON, text,
                (int)(100 * fraction), words_duration_name(spent / fraction - spent).text);
    else
        fprintf(progress->stream, ERASE_LINE WRAP_OFF "%s  %s" WRAP_ON, text,
                words_duration_name(spent).text);
    fflush(progress->stream);
}

void progress_clear(struct progress *progress)
{
    if (!progress->visible)
        return;
    fputs(ERASE_LINE, progress->stream);
    fflush(progress->stream);
    progress->visible = false;
}
