#include "repl/activities/practice.h"
