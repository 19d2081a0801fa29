/* What an action's questions would be expected to do anyway. People act on their weakest
 * questions, and those rise by themselves, since part of being weakest was luck. So the yardstick
 * is a straight line through the untouched questions, read where the action's ones started. */
#pragma once

#include "measure/grid.h"

enum { EXPECTATION_UNTOUCHED_MIN = 6 };

typedef struct {
    uint32_t questions; /* the action's */
    uint32_t untouched;
    double before; /* these two are NaN with none of the action's questions */
    double after;
    double expected; /* NaN then too, and with too few untouched ones */
    Range range;     /* of what chance and general drift give; not of an effect */
} Expectation;

Expectation expectation_of(QuestionMeans own, QuestionMeans untouched, MainMetric metric);
