/* What a client needs of a person today. */
#pragma once

#include "web/http/request.h"
#include "workflow/track/client_summary.h"

/* For the template "client_tasks": the most pressing first, each with the address of the page
 * where it is done. */
json_t *client_tasks_describe(const WebRequest *request, const History *history,
                              const ClientSummary *summary);
