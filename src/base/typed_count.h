/* A whole number as a person types it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Takes "2000", and "2,000" with a comma, point, apostrophe or space before each three digits.
 * False, with `count` untouched, for anything else or outside the bounds. */
bool typed_count_parse(const char *text, int64_t least, int64_t most, int64_t *count);
