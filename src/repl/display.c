#include "repl/display.h"

#include "base/words.h"
#include "repl/drawing.h"
#include "repl/input.h"

#include <stdlib.h>

void display_show(struct repl *repl)
{
    drawing_show(repl);
}

struct surface display_open_page(struct repl *repl, enum message_role role)
{
    struct surface page = drawing_page_surface(repl);
    page.out = screen_open_page(&repl->screen, role);
    return page;
}

static void diagnose(const struct repl *repl, const char *kind, const struct error *error)
{
    FILE *stream = repl->options.diagnostics;
    if (repl->line_number > 0)
        fprintf(stream, "<stdin>:%zu:1: ", repl->line_number);
    else
        fputs("backrank: ", stream);
    fprintf(stream, "%s: %s [%s]\n", kind, error->message, error->code);
}

void display_refusal(struct repl *repl, const struct error *error)
{
    if (!repl_is_script(repl))
        screen_refuse(&repl->screen, "%s", error->message);
    display_show(repl);
    if (repl_is_script(repl))
        diagnose(repl, "error", error);
}

void display_warning(struct repl *repl, const struct error *warning)
{
    if (repl_is_script(repl))
        diagnose(repl, "warning", warning);
    else if (repl->screen.board_due)
        screen_caption(&repl->screen, STYLE_WARNING, "Warning: %s", warning->message);
    else
        screen_reply(&repl->screen, STYLE_WARNING, "Warning: %s", warning->message);
}

static bool confirm(struct repl *repl, const char *question, bool unanswered)
{
    display_show(repl);
    if (repl_is_script(repl))
        return unanswered;
    struct sentence prompt = {""};
    sentence_add(&prompt, "%s [y/N]", question);
    char *answer = input_ask(repl, prompt.text);
    const bool yes = answer ? words_choice("y|yes", answer) >= 0 : unanswered;
    free(answer);
    return yes;
}

bool display_confirm(struct repl *repl, const char *question)
{
    return confirm(repl, question, false);
}

bool display_confirm_leaving(struct repl *repl)
{
    return confirm(repl, "Leave all the same?", true);
}

struct progress display_progress(const struct repl *repl)
{
    return progress_begin(repl_is_script(repl) ? NULL : repl->options.out);
}

void error_name_file(struct error *error, const char *path)
{
    const struct error fault = *error;
    if (fault.line > 0)
        error_set(error, fault.code, "%s:%zu:%zu: %s", path, fault.line,
                  fault.column > 0 ? fault.column : 1, fault.message);
    else if (!source_error_names_file(&fault))
        error_set(error, fault.code, "%s: %s", path, fault.message);
}
