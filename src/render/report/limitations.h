/* What a comparison cannot show, in the language in use. */
#pragma once

#include "measure/comparison.h"

TextList limitations_of(const Comparison *comparison, Arena *arena);
/* The one that says that two versions of a panel were paired, or NULL. */
const char *limitation_of_panels(const Comparison *comparison, Arena *arena);
/* NULL where no answer was left out, or there is no comparison. */
const char *limitation_of_late_answers(const Comparison *comparison, Arena *arena);
