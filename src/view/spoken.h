#include "view/screen.h"
