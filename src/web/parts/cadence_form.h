/* What the general form of an operation does besides, for a client's cadence and cap. */
#pragma once

#include "ops/client/tracking.h"
#include "render/page/page.h"
#include "web/http/request.h"

/* Gives the request today's values as its fields, unless it has some of its own. */
void cadence_form_fill(WebRequest *request);
/* For request_call. The form opens with the cap in it, so ticking it away overrules that box. */
const char *const *cadence_form_names(const WebRequest *request);
void cadence_form_put_result(Page *page, const CadenceResult *result, Arena *arena);
