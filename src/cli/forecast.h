/* What size of change a plan can show, and what more questions or sessions would buy. */
#pragma once

#include "cli/command.h"
#include "measure/ranges.h"

#define FORECAST_OPTIONS                                                                          \
    {"baseline", "PERCENT", "the rate that you expect today, to size the change (default: 10)"},  \
        {"direction", "WAY", "of that change (default: up)", .choices = FORECAST_DIRECTIONS}, {   \
        "icc", "NUMBER", "how alike two sessions of one question are, from 0 to 1 (default: 0.3)" \
    }

extern const char *const FORECAST_DIRECTIONS[];

/* Sets the design's assumptions from those options. */
bool forecast_read(Call *call, Design *design);
void forecast_say(Call *call, Design design, size_t surfaces);
