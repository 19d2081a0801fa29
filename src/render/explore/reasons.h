/* The tone of each brand's mentions, and the reasons that answers give for and against it. */
#pragma once

#include "render/explore/explorer.h"

/* What the page cannot show, and so must say how to get. */
typedef struct {
    bool tone;    /* some mention has none */
    bool reasons; /* no judge has read any */
} ToneGaps;

ToneGaps explore_reasons(Explorer *explorer);
