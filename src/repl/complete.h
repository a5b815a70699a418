/* What Tab offers. */
#ifndef BACKRANK_REPL_COMPLETE_H
#define BACKRANK_REPL_COMPLETE_H

#include "core/game.h"

enum {
    MAX_MATCHES = 2 * MAX_MOVES
};

struct repl;

struct matches {
    const char *typed; /* what each begins with, in any letter case */
    bool files;        /* the word is a file's name, and none are listed here */
    int count;
    char words[MAX_MATCHES][MOVE_TEXT_SIZE];
};

/* Lists what `word` could become, which stands `start` bytes into the line. */
void complete_word(const struct repl *repl, const char *line, size_t start, const char *word,
                   struct matches *matches);

#endif
