/* The result of making the demo. */
#pragma once

#include "workflow/demo/demo.h"

typedef struct {
    bool sample;
    const char *dir;
    TextList pages; /* one for each of DEMO_PAGES */

    GString *headline; /* the main report's findings */
} DemoResult;

typedef struct {
    const char *out;

    Medium medium; /* of the headline */
} DemoInput;
