/* What a page needs to know of the cycle before the request's, to offer a comparison. */
#pragma once

#include "web/http/request.h"

typedef struct {
    bool exists;
    bool has_parent_panel;
} PreviousCycle;

PreviousCycle previous_cycle_of(const WebRequest *request);
