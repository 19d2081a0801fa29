/* The parts of the Capture page. */
#pragma once

#include "web/http/request.h"
#include "workflow/capture/intake.h"

/* The surface's own page, with the question in it where `filled` is set. NULL for an API. */
const char *capture_link(const WebRequest *request, const char *surface, const Prompt *prompt,
                         bool *filled);

/* The session's conditions: as they were just sent, or else as this browser remembers them. */
json_t *capture_describe_conditions(const WebRequest *request, const char *surface);
/* Its surface must be set. */
bool capture_read_conditions(WebRequest *request, Circumstances *circumstances);
void capture_remember_conditions(WebRequest *request, const char *surface);
