#pragma once

#include "ops/table.h"

typedef struct {
    bool allowed;
    int64_t line; /* or 0 */
    const char *rule;
    const char *group;
    bool is_cut;
} RobotsDecided;
