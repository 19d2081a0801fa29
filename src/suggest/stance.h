/* What an answer does with a name at one place. Only words near it are read, so that the cost of a
 * mention does not grow with the answer. */
#pragma once

#include "suggest/outline.h"

typedef enum {
    STANCE_REFERENCE, /* a contrast, a platform, a shop, or a part of something else */
    STANCE_NEUTRAL,
    STANCE_OFFERED,
    STANCE_WARNED,
} StanceKind;

typedef struct {
    StanceKind kind;
    bool firm;  /* the wording or the layout leaves little doubt */
    bool heads; /* the name is what an item, a heading or a row is about */
} Stance;

Stance stance_of(Words name, const Outline *outline);
