#include "fuzz.h"

#include "arena/uci.h"
#include "base/memory.h"
#include "games/games.h"

#include <string.h>

static void serve(FILE *in, FILE *out)
{
    struct error error;
    uci_serve(in, out, games_at(0), 1, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* These ask for what is slow or large by right. */
    if (size == 0 ||
        fuzz_mentions(data, size,
                      (const char *const[]){"perft", "bench", "hash", "threads", "endgame", NULL}))
        return -1;
    /* Every search is stopped at once, and none waits for tables. */
    static const char first[] =
        "setoption name EndgamePieces value 0\nsetoption name Hash value 1\n";
    static const char between[] = "\nstop\n";
    struct buffer input = {0};
    buffer_add(&input, first, strlen(first));
    for (size_t i = 0; i <= size; i++) {
        if (i == size || data[i] == '\n')
            buffer_add(&input, between, strlen(between));
        else
            buffer_add(&input, (const char *)data + i, 1);
    }
    fuzz_serve((const uint8_t *)input.bytes, input.length, serve);
    buffer_free(&input);
    return 0;
}
