/* The rules between the two periods of a comparison. */
#pragma once

#include "measure/comparison.h"

bool periods_check(const ObservationSet *const attempts[PERIODS], const Period periods[PERIODS],
                   const char *const files[PERIODS], Problems *problems);
