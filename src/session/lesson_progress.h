#include "practice/progress.h"
