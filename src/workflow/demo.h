/* Two cycles and an action for invented brands, made through the same steps as real ones. */
#pragma once

#include "base/job.h"
#include "render/pages.h"

/* The pages that the demo makes, within its folder. NULL-terminated. */
extern const char *const DEMO_PAGES[];

/* Makes the folder `dir` whole, and appends the comparison's headline to `headline`. */
bool demo_make(const char *dir, Medium medium, GString *headline, const Job *job);
