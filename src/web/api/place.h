/* The folder that a call works on. It is named by ids, and found among those that are served. */
#pragma once

#include "ops/json_input.h"
#include "web/http/request.h"

/* Takes PLACE_CLIENT and PLACE_RUN out of `input`, and sets the call's `dir`. What the caller may
 * not see is as if it were not there. False after a problem. */
bool place_take(WebRequest *request, OpCall *call, json_t *input);
