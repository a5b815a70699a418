#include "../support/support.h"
