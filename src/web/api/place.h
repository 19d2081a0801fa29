/* The folder that a call works on. It is named by ids, and found among those that are served. */
#pragma once

#include "web/http/request.h"

#define PLACE_CLIENT "clientId"
#define PLACE_RUN "runId"

/* Takes those two members out of `input`, and sets the call's `dir`. What the caller may not see
 * is as if it were not there. False after a problem. */
bool place_take(WebRequest *request, OpCall *call, json_t *input);
