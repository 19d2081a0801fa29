#pragma once

#include "base/text.h"

/* For the middle of a sentence: "A, B and C", or "A, B and 3 more". */
const char *joined_names(TextList names, Arena *arena);
