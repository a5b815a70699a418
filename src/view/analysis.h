#include "view/report.h"
