/* The rules between the two periods of a comparison. */
#pragma once

#include "measure/comparison.h"

bool periods_check(const ObservationSet *const attempts[PERIODS], const Period periods[PERIODS],
                   const char *const files[PERIODS], Rereader earlier, Problems *problems);

/* Whether the earlier period begins before the later, and only its end reaches into it. */
bool periods_end_late(Period earlier, Period later);
