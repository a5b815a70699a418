#include "repl/prompt.h"
