#include "record/format.h"
