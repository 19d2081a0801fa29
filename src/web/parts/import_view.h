/* The dry run of an import, for its page. */
#pragma once

#include "web/http/request.h"
#include "workflow/import/history_import.h"

/* What the call of history.upload would do, and the controls that answer its questions. A problem
 * that no control answers becomes the request's. */
json_t *import_view_describe(WebRequest *request, const OpCall *call);
