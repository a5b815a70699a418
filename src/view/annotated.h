#include "view/scoresheet.h"
