#include "repl/play.h"
