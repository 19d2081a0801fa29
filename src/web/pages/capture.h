/* The parts of the Capture page. */
#pragma once

#include "web/http/request.h"

/* The surface's own page, with the question in it where `filled` is set. NULL for an API. */
const char *capture_link(const WebRequest *request, const char *surface, const Prompt *prompt,
                         bool *filled);

/* The attempt that this browser filed last, for as long as it can be undone. Else null. */
json_t *capture_describe_last(const WebRequest *request);
/* Tells the next page what was filed, and gives the notice for it. */
const char *capture_note_filed(WebRequest *request, const Capture *capture);
/* Takes back the capture that the form names, and returns to its attempt, from the page `here`. */
void capture_undo(WebRequest *request, const char *here);

/* The session's conditions: as they were just sent, or else as this browser remembers them. */
json_t *capture_describe_conditions(const WebRequest *request, const char *surface);
void capture_remember_conditions(WebRequest *request, const char *surface);
