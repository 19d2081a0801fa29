/* The filter of a client's pages, which is in their address: engine, topic, tag, country, language,
 * the span's first cycle as `since`, and the basis. */
#pragma once

#include "measure/scope.h"
#include "web/http/request.h"
#include "workflow/report/results_cache.h"

/* A `since` that is not a cycle up to the history's own is left out. */
Scope client_filter_scope(const WebRequest *request, const History *history);
/* "" or "?…", with only the filter. */
const char *client_filter_query(const WebRequest *request);
/* The same, and the page's own parameters too. */
const char *client_filter_whole_query(const WebRequest *request);
/* For the template "client_frame". Null when there is nothing to choose. */
json_t *client_filter_describe(const WebRequest *request, const LentResults *lent, Scope scope);
