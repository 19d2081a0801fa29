/* The list under "All tasks": each operation that has a form, by what it is for. */
#pragma once

#include "web/http/request.h"

bool task_is_allowed(const WebRequest *request, const Operation *operation);
/* For the template "operations". A task that has a page of its own leads there, unless the caller
 * cannot open that page. */
json_t *task_list_describe(const WebRequest *request);
