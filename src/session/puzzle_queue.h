#include "practice/puzzle_queue.h"
