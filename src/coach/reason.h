#include "coach/evidence.h"
