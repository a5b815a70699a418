#include "view/publish.h"
