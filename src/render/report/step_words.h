/* A next step in this thread's language. The texts live in `arena`. */
#pragma once

#include "measure/steps.h"

/* What to do, as a sentence. `client` is the brand's name. */
const char *step_title(const RankedStep *step, const char *client, Arena *arena);
/* Why, in a sentence or two, whose first number is that of the answers that it touches. */
const char *step_reason(const RankedStep *step, const char *client, Arena *arena);

/* How to get evidence that is missing, and what it would show. */
const char *step_lack_title(StepLack lack);
const char *step_lack_reason(StepLack lack);
