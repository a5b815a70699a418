#include "opening/book.h"
