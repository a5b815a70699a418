#include "record/read/reader.h"
