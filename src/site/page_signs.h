/* What gives away a test for robots, or a page that is missing. The lists are in data/site/.
 * Each function lends the sign that it found, or gives NULL. A heading may be NULL. */
#pragma once

#include "base/arena.h"

const char *page_signs_challenge_mark(const char *markup, Arena *arena);
const char *page_signs_challenge_heading(const char *heading, Arena *arena);
const char *page_signs_missing_heading(const char *heading, Arena *arena);
