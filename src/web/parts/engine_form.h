/* The form that connects a service or changes one, and the services that there are to choose from.
 */
#pragma once

#include "web/http/request.h"
#include "workflow/capture/keys.h"

/* Like "OpenAI". An unknown adapter keeps its name. */
const char *engine_form_service_title(const char *adapter);
/* Every service, with what it collects. */
json_t *engine_form_describe_services(void);
/* Those that can collect this public page. */
json_t *engine_form_describe_vendors(const char *surface);

/* For the engine that the field `change` names, or a new one of the field `adapter`. NULL where the
 * request names neither. */
json_t *engine_form_describe(const WebRequest *request, const Keys *keys);
/* The call that saves what the form sent. The request owns it. */
OpCall *engine_form_prepare(WebRequest *request);
