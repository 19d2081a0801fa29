/* Invented answers whose true rates are known, and the usual intervals to hold ours against. */
#pragma once

#include "measure/ranges.h"

#include <glib.h>

enum { QUESTIONS_MAX = 60 };

typedef struct {
    double truth;
    Range ours;
    Range pooled; /* by the usual method */
} Trial;

double draw_normal(GRand *rng);
/* One question's own chance of a hit: a beta draw with the design's mean and correlation. */
double draw_chance(GRand *rng, Design design);
Rate ask(GRand *rng, double chance, uint32_t sessions);

Range wilson(Rate rate);
/* Newcombe's difference of two Wilson intervals. */
Range wilson_change(Rate before, Rate after);
