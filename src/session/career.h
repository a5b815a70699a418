#include "coach/lapse.h"
