/* The part of the Overview that collects in the background. */
#pragma once

#include "web/http/request.h"

/* The run's latest collection, under way or ended. JSON null when there has been none. */
json_t *overview_describe_collection(const WebRequest *request);

void overview_collect(WebRequest *request);
void overview_stop_collecting(WebRequest *request);
