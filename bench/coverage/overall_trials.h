/* Trials of the figures over several surfaces. Three engines share half of their questions'
 * chances. Each trial goes through the product's grids. */
#pragma once

#include "draws.h"

Trial try_overall_rate(GRand *rng, Design design);
/* Nothing changes, but the second time one engine answers only its better half. */
Trial try_overall_change(GRand *rng, Design design);
/* Nothing is done to the weakest fifth of the questions, while all drift together. The truth is
 * where they end up. The usual range is where they began, plus the untouched ones' change. */
Trial try_expectation(GRand *rng, Design design);
