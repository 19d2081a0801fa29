/* Waiting for a page. A program waits to the end. A browser waits a moment, and is then sent to the
 * same address with a ticket, `job=TICKET`. That shows the progress and Stop while the job is under
 * way, then the page itself, once, and after that the ticket means nothing. */
#pragma once

#include "web/http/request.h"

/* The query's field that holds a ticket. */
#define TICKET_FIELD "job"

/* Answers a request that has a route. It leaves no response only after a problem. */
void waiting_serve(WebRequest *request);
