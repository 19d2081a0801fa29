#pragma once

#include "web/http/request.h"

/* Starts the cycle after the request's, or finds it started, and sends the browser there. */
void next_cycle_start(WebRequest *request);
