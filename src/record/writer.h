#include "record/write/writer.h"
