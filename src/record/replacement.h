#include "record/write/replacement.h"
