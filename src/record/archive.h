#include "record/archive/archive.h"
