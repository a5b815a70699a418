#include "view/puzzle_list.h"
