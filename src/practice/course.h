#include "practice/lesson.h"
