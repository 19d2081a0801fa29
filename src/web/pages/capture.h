/* The parts of the Capture page. */
#pragma once

#include "web/http/request.h"

/* The surface's own page, with the question in it where `filled` is set. NULL for an API. */
const char *capture_link(const WebRequest *request, const char *surface, const Prompt *prompt,
                         bool *filled);

/* The session's conditions: as they were just sent, or else as this browser remembers them. */
json_t *capture_describe_conditions(const WebRequest *request, const char *surface);
void capture_remember_conditions(WebRequest *request, const char *surface);
