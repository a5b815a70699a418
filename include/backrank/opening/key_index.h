#include "backrank/core/key_index.h"
