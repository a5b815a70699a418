#include "arena/transcript.h"

#include "base/machine.h"
#include "base/text.h"

#include <assert.h>
#include <string.h>

enum {
    MOST_LOGGED = 1 << 20 /* bytes of one answer, so that a flood cannot fill the disk */
};

/* Writes a line with nothing in it that a terminal would obey. */
static void write_harmless(FILE *out, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        uint32_t code = 0;
        const size_t bytes = text_decode(text, &code);
        if (bytes > 0 && (code == '\t' || !text_is_control(code)))
            fwrite(text, 1, bytes, out);
        else
            putc('?', out);
        text += bytes > 0 ? bytes : 1;
    }
    putc('\n', out);
}

static void log_line(const struct transcript *transcript, char mark, const char *text,
                     size_t length)
{
    const struct bot_log *log = transcript->log;
    if (!log)
        return;
    flockfile(log->stream);
    fprintf(log->stream, "%10.6f %s %c ", machine_seconds() - log->opened, transcript->label, mark);
    write_harmless(log->stream, text, length);
    fflush(log->stream);
    funlockfile(log->stream);
}

static void hear(struct transcript *transcript, struct tail *tail, char mark, const char *line)
{
    static const char cut[] = "(the rest of this answer is not logged)";
    const size_t length = strlen(line);
    if (*line)
        snprintf(tail->lines[tail->count++ % TAIL_LINES], TAIL_LINE_SIZE, "%s", line);
    if (transcript->logged >= MOST_LOGGED)
        return;
    log_line(transcript, mark, line, length);
    transcript->logged += length + strlen(transcript->label) + 1;
    if (transcript->logged >= MOST_LOGGED)
        log_line(transcript, '#', cut, strlen(cut));
}

void transcript_begin_exchange(struct transcript *transcript)
{
    buffer_cut(&transcript->sent, 0);
    transcript->received.count = 0;
    transcript->logged = 0;
}

void transcript_sent(struct transcript *transcript, const char *text)
{
    assert(!*text || text[strlen(text) - 1] == '\n');
    buffer_add(&transcript->sent, text, strlen(text));
    for (; *text; text += strcspn(text, "\n") + 1)
        log_line(transcript, '>', text, strcspn(text, "\n"));
}

void transcript_received(struct transcript *transcript, const char *line)
{
    hear(transcript, &transcript->received, '<', line);
}

void transcript_error(struct transcript *transcript, const char *line)
{
    hear(transcript, &transcript->errors, '!', line);
}

const char *transcript_last_error(const struct transcript *transcript)
{
    const struct tail *tail = &transcript->errors;
    return tail->count > 0 ? tail->lines[(tail->count - 1) % TAIL_LINES] : "";
}

void transcript_write_row(FILE *out, const char *heading, const char *text, size_t length)
{
    fprintf(out, "  %-10s", heading);
    write_harmless(out, text, length);
}

static void write_tail(FILE *out, const char *heading, const struct tail *tail)
{
    const size_t first = tail->count > TAIL_LINES ? tail->count - TAIL_LINES : 0;
    if (tail->count == 0 || first > 0) {
        const char *note = first > 0 ? "..." : "(nothing)";
        transcript_write_row(out, heading, note, strlen(note));
    }
    for (size_t i = first; i < tail->count; i++) {
        const char *line = tail->lines[i % TAIL_LINES];
        transcript_write_row(out, i == 0 ? heading : "", line, strlen(line));
    }
}

void transcript_write(FILE *out, const struct transcript *transcript)
{
    const char *sent = buffer_text(&transcript->sent);
    for (const char *line = sent; *line; line += strcspn(line, "\n") + 1)
        transcript_write_row(out, line == sent ? "Sent" : "", line, strcspn(line, "\n"));
    write_tail(out, "Received", &transcript->received);
    if (transcript->errors.count > 0)
        write_tail(out, "Stderr", &transcript->errors);
}

void transcript_free(struct transcript *transcript)
{
    buffer_free(&transcript->sent);
}
