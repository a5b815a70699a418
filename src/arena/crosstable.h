#include "arena/ratings.h"
