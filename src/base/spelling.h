#pragma once

#include "base/list.h"

/* The position of the name that is `typed` to the letter, or else of the only one that differs from
 * it in case alone. -1 where there is none. */
ptrdiff_t spelling_find(TextList names, const char *typed);
