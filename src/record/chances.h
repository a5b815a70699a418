#include "record/document.h"
