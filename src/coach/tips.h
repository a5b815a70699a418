#include "coach/coach.h"
