/* Building a file into the program. */
#ifndef BACKRANK_BASE_EMBED_H
#define BACKRANK_BASE_EMBED_H

/* The bytes of such a file. */
struct embedded_file {
    const unsigned char *start;
    const unsigned char *end;
};

/* Mach-O has its own name for constant data, and puts an underscore before each name from C. */
#ifdef __APPLE__
#define EMBED_SECTION "__TEXT,__const"
#define EMBED_PREFIX "_"
#define EMBED_TIE(name) ".alt_entry _" name "\n"
#else
#define EMBED_SECTION ".rodata"
#define EMBED_PREFIX ""
#define EMBED_TIE(name) ""
#endif

#define EMBED_LABEL(name) ".globl " EMBED_PREFIX name "\n" EMBED_PREFIX name ":\n"

/* Defines the byte arrays `name` and `name_end` round the contents of a file, whose path is given
 * from the top of the source tree. The makefile must list the file as a dependency of the object.
 * Apple's linker moves each label's bytes as a unit, so `.alt_entry` ties the end to the start. */
/* clang-format off */
#define EMBED_FILE(name, path)                                                                     \
    __asm__(".pushsection " EMBED_SECTION "\n"                                                     \
            EMBED_LABEL(#name) ".incbin \"" SOURCE_ROOT "/" path "\"\n"                            \
            EMBED_TIE(#name "_end") EMBED_LABEL(#name "_end")                                      \
            ".popsection");                                                                        \
    extern const unsigned char name##_end[], (name)[]
/* clang-format on */

#endif
