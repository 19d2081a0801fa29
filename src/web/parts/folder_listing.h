/* What a page of the served folder shows beside its form. */
#pragma once

#include "web/http/call.h"

/* Runs an operation that has no fields on the served folder. Its result, or NULL after a problem.
 * Where a refused form has left problems, they neither stop it nor are added to. */
const void *folder_listing(WebRequest *request, const Operation *operation);
