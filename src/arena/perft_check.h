#include "arena/bot.h"
