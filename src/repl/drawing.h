#include "repl/display.h"
