#include "repl/capabilities.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <term.h>

static bool copy_string(const char *string, char copy[CAPABILITY_SIZE])
{
    return string && snprintf(copy, CAPABILITY_SIZE, "%s", string) < CAPABILITY_SIZE;
}

struct capabilities capabilities_find(void)
{
    struct capabilities found = {0};
    int failure = 0;
    if (!isatty(STDOUT_FILENO) || setupterm(NULL, STDOUT_FILENO, &failure) != 0)
        return found;
    found.can_fix = cursor_address && strncmp(cursor_address, "\033[", 2) == 0 && clr_eol &&
                    copy_string(enter_ca_mode, found.enter) &&
                    copy_string(exit_ca_mode, found.leave);
    del_curterm(cur_term);
    return found;
}
