#include "fuzz.h"

#include "repl/repl.h"

static void serve(FILE *in, FILE *out)
{
    const struct repl_options options = {
        .script = in, .out = out, .diagnostics = out, .keep_going = true, .seed = 1};
    struct repl *repl = repl_new(&options);
    fuzz_require(repl != NULL, "the prompt opens");
    repl_midend(repl)->settings.seconds = 0.001;
    repl_run(repl);
    repl_free(repl);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A file's name with no slash, tilde or ".." stays in the folder that the run was given. Quotes
     * could hide a command's name. */
    static const char *const files[] = {"save", "load", "collection", "\"", "'", "\\", NULL};
    static const char *const elsewhere[] = {"/", "~", "..", NULL};
    /* These ask for long searches. */
    static const char *const slow[] = {"time", "analy",   "solve", "review", "expert", "hard",
                                       "hint", "explain", "coach", "puzzle", NULL};
    if (size == 0 || fuzz_mentions(data, size, slow) ||
        (fuzz_mentions(data, size, files) && fuzz_mentions(data, size, elsewhere)))
        return -1;
    fuzz_serve(data, size, serve);
    return 0;
}
