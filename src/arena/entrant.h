#include "arena/match.h"
