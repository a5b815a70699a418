#include "practice/puzzle.h"
