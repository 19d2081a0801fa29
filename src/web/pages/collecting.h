/* Collecting in the background, from the Overview or the Engines page. */
#pragma once

#include "web/http/request.h"

/* The run's latest collection, under way or ended. JSON null when there has been none. */
json_t *collecting_describe(const WebRequest *request);

/* Each sends the browser back to the page that it came from. */
void collecting_start(WebRequest *request);
void collecting_stop(WebRequest *request);
