#include "practice/drill.h"
