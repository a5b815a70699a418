#include "session/midend.h"
