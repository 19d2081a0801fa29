/* Responses that a browser saves as a file, named after the client and the cycle. */
#pragma once

#include "web/http/request.h"

/* Makes the response an attachment, like "Acme-2026-09-WHAT.html". `ending` has its dot. */
void download_name(WebRequest *request, const char *what, const char *ending);
/* Runs the call with a temporary folder for what it writes, and responds with that: the one file,
 * or a ZIP of several. Nothing stays on the server. False after a problem. */
bool download_output(WebRequest *request, OpCall *call, const char *what);
/* Whether the operation makes files for that. */
bool download_suits(const Operation *operation);
